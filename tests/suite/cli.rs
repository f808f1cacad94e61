//! Positions as people type them, limits, exit codes and long runs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json as value;

use crate::support::{BINARY, Folder, MORPHY, WORKED, assert_has, in_project, json, run};

#[test]
fn untidy_fens_read_like_clean_ones() {
    let board = "kbK5/pp6/1P6/8/8/8/8/R7";
    let (spaced, zero) = (
        format!("  {board}   w  -  - "),
        format!("{board} w - - 0 0"),
    );
    for words in [
        &[board][..],
        &[MORPHY],
        &[&spaced],
        &[&zero],
        &[board, "w", "-", "-", "0", "1"],
    ] {
        let outcome = json(&[&["solve"], words].concat(), "");
        assert_eq!(outcome.column("fen"), [format!("{board} w - - 0 1")]);
        assert_eq!(outcome.rows()[0]["keys"], value!(["a1a6"]));
    }
    assert_has(
        &json(&["solve", "8/8/8/8/2Sp4/3S4/k1K5/8"], "").out,
        "2Np4/3N4",
    );
    let rights = json(
        &[
            "solve",
            "2r5/5p1k/p4b2/2Rp1pr1/1Pn1q3/2P3PP/P4P2/2RQ2K1 b KQkq - 0 1",
            "--max-mate=2",
        ],
        "",
    );
    assert_has(&rights.err, "castling rights were dropped");
    for fen in [
        "k7/8/1K6/8/8/P7/PPPPPPPP/6QQ b",
        "kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 80",
    ] {
        assert_eq!(json(&["solve", fen, "--max-mate=2"], "").code, 0);
    }
    assert_eq!(
        json(&["solve", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 80"], "").column("status"),
        ["mate"]
    );
    let three = json(
        &[
            "solve",
            "6k1/pp3ppp/4b3/2p5/2n1P3/1Pq2P2/P3BQ1P/1K5R b - -",
            "--mate=1",
        ],
        "",
    );
    assert_eq!(three.rows()[0]["keys"], value!(["c3b2", "c4a3", "c4d2"]));
}

#[test]
fn faults_are_named() {
    for (fen, status, cause) in [
        ("8/8/8/8/8/8/8/K7 w", "error", "Black has no king"),
        ("k7/8/8/8/8/8/8/K1K5 w", "error", "White has 2 kings"),
        ("k7/8/8/8/8/8/8/K1P5 w", "error", "a pawn stands on c1"),
        (
            "k7/8/8/8/8/8/8/R1K5 w",
            "error",
            "Black is in check but is not to move",
        ),
        ("k7/8/8/8/8/8/8/K8 w", "error", "rank 1 has 9 squares"),
        ("k7/8/8/8/8/8/8/K7 x", "error", "the side to move"),
        (
            "k7/8/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/8/8/K7 b",
            "error",
            "too many men",
        ),
        ("k7/1Q6/1K6/8/8/8/8/8 b", "no-mate", "already checkmated"),
        ("k7/2Q5/1K6/8/8/8/8/8 b", "no-mate", "already stalemated"),
    ] {
        let outcome = json(&["score", fen], "");
        assert_eq!(
            (outcome.column("status"), outcome.code),
            (vec![status.into()], i32::from(status == "error"))
        );
        assert_has(&outcome.column("message")[0], cause);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for (arguments, cause) in [
        (&["score", MORPHY, "--mate", "0"][..], "1..=127"),
        (&["score", MORPHY, "--mate", "9999"], "1..=127"),
        (&["score", "missing.epd"], "cannot open missing.epd"),
        (
            &["score", MORPHY, "-o", "no/such/folder.txt"],
            "cannot write",
        ),
        (
            &["rank", MORPHY, "--motif", "forks"],
            "did you mean `fork`?",
        ),
        (&["rank", MORPHY, "--shard", "3/2"], "I from 1 to N"),
    ] {
        let outcome = run(arguments);
        assert_eq!(outcome.code, 2, "{arguments:?}");
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn limits_give_unknown() {
    let large = json(
        &[
            "score",
            "8/8/8/4k3/8/8/8/KQ6",
            "--mate=12",
            "--max-lines=5000",
        ],
        "",
    );
    assert_eq!(
        (large.column("status"), large.column("score"), large.code),
        (vec!["unknown".into()], vec!["null".into()], 1)
    );
    assert_ne!(large.rows()[0]["keys"], value!([]));
    assert_has(
        &json(&["solve", WORKED, "--mate=30", "--time=0.05"], "").column("message")[0],
        "time limit",
    );
}

#[test]
fn a_first_proof_is_marked_incomplete() {
    let row = &json(
        &[
            "solve",
            "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
            "--mate=7",
            "--first",
        ],
        "",
    )
    .rows()[0];
    assert_eq!(
        (&row["keys"], &row["complete"], &row["shortest"]),
        (&value!(["h5h7"]), &value!(false), &value!(null))
    );
}

#[test]
fn a_lone_bishop_is_known_not_to_mate() {
    let lone = json(
        &["solve", "8/8/8/4k3/8/8/8/KB6", "--mate=127", "--first"],
        "",
    );
    assert_eq!(lone.column("status"), ["no-mate"]);
}

#[test]
fn even_a_single_idle_defence_is_unfolded() {
    let tree = [
        "solve",
        "B1N5/2p5/4P3/1p6/P1k5/Qp2P3/1p1K4/1N6",
        "--tree",
        "--all-defences",
    ];
    assert_has(&run(&tree).out, "1 idle defence:\n      1...bxa4 2.");
}

#[test]
fn a_given_line_becomes_the_main_line_if_it_is_in_the_tree() {
    let with = |line| json(&["score", MORPHY, "--line", line], "");
    assert_eq!(
        with("1.Ra6 Bc7").rows()[0]["main_line"],
        value!(["a1a6", "b8c7", "a6a7"])
    );
    assert_has(&with("Ra5").err, "1.Ra5 does not mate in 2");
    assert_has(&with("Qa5").column("message")[0], "not a legal move");
}

#[test]
fn threads_and_shards_change_no_ranking() {
    let problems = std::fs::read_to_string(in_project("samples/problems.epd"))
        .unwrap()
        .repeat(3);
    let whole = json(&["rank", "-", "--threads=1", "--top=30"], &problems);
    assert_eq!(whole.rows().len(), 30);
    assert_eq!(
        json(
            &["rank", "-", "--threads=5", "--hash=1", "--top=30"],
            &problems
        )
        .out,
        whole.out
    );
    let shards: String = ["3/3", "1/3", "2/3"]
        .map(|shard| json(&["score", "-", "--shard", shard], &problems).out)
        .concat();
    // With no time at all, solving again would fail.
    assert_eq!(
        json(&["rank", "-", "--top=30", "--time=1e-9"], shards).out,
        whole.out
    );
}

#[test]
fn the_top_few_begin_the_whole_ranking() {
    let problems = std::fs::read_to_string(in_project("samples/problems.epd"))
        .unwrap()
        .repeat(3);
    let whole = json(&["rank", "-"], &problems).rows();
    for top in [1, 2, 4, 7] {
        let few = json(
            &["rank", "-", "--threads=3", &format!("--top={top}")],
            &problems,
        );
        assert_eq!(few.rows(), whole[..top]);
    }
}

#[test]
fn merged_shards_keep_their_own_weights() {
    let shard = json(&["score", MORPHY, "--weights=problemist"], "").out;
    let merged = json(&["rank", "-", "--motif=zugzwang"], &shard);
    assert_eq!(
        (&merged.out, merged.err.contains("warning")),
        (&shard, false)
    );
    assert_has(
        &json(&["rank", "-", "--motif=zugzwang"], MORPHY).err,
        "do not score `zugzwang`",
    );
    assert_has(
        &Folder::new()
            .feed(&["rank", "-", "--format=pgn"], &shard)
            .err,
        "give them with --weights",
    );
    let mixed = shard + &*json(&["score", MORPHY], "").out;
    assert_has(
        &json(&["rank", "-", "--top=1"], mixed).err,
        "scored with different weights",
    );
}

#[test]
fn the_output_replaces_no_input() {
    let folder = Folder::new().with("a.epd", MORPHY).with("w.toml", "");
    for target in ["a.epd", "w.toml"] {
        assert_has(
            &folder
                .run(&["score", "a.epd", "--weights=w.toml", "-o", target])
                .err,
            "would replace",
        );
    }
}

#[test]
fn a_run_that_can_score_nothing_keeps_the_old_file() {
    let folder = Folder::new()
        .with("best.csv", "old")
        .with("game.pgn", "1. e4 e5 *\n");
    let slip = folder.run(&["rank", "game.pgn", "-o", "best.csv"]);
    assert_eq!((slip.code, &*folder.read("best.csv")), (2, "old"));
    assert_has(&slip.err, "best.csv is unchanged");
    // That a game has no mate is a result.
    assert_eq!(folder.run(&["mine", "game.pgn", "-o", "best.csv"]).code, 0);
    assert_has(&folder.read("best.csv"), "score");
}

#[test]
fn only_a_run_that_read_all_its_input_replaces_a_file() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(format!("{MORPHY}\n").repeat(50).as_bytes())
        .unwrap();
    let cut = &gzip.finish().unwrap()[..1000];
    for command in ["rank", "score"] {
        let folder = Folder::new()
            .with("best.csv", "old")
            .with("empty.epd", "")
            .with("cut.gz", cut);
        assert_eq!(
            folder.run(&[command, "empty.epd", "-o", "best.csv"]).code,
            2
        );
        assert_eq!(folder.run(&[command, "cut.gz", "-o", "best.csv"]).code, 1);
        assert_has(&folder.read("best.partial.csv"), "Ra6");
        let mut permissions = folder.path("best.csv").metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(folder.path("best.csv"), permissions).unwrap();
        assert_has(
            &folder.run(&[command, MORPHY, "-o", "best.csv"]).err,
            "read-only",
        );
        assert_eq!(folder.read("best.csv"), "old");
    }
}

#[cfg(unix)]
#[test]
fn no_temporary_file_outlives_a_signal() {
    for signals in [&["TERM"][..], &["INT", "INT"]] {
        let folder = Folder::new();
        let mut command = Command::new(BINARY);
        command
            .args(["score", "-", "-o"])
            .arg(folder.path("out.json"));
        let mut child = command
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The input stays open, so that the run cannot end by itself.
        let mut input = child.stdin.take().unwrap();
        write!(input, "8/8/8/8/8/8/8/8 w\n{MORPHY}\n{MORPHY}\n").unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap());
        for signal in signals {
            messages.read_line(&mut String::new()).unwrap();
            assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap();
        }
        assert!(!child.wait().unwrap().success());
        // A run that sees the first Ctrl-C before it waits for input saves what it has.
        let is_saved = signals[0] == "INT" && folder.path("out.json").exists();
        assert_eq!(
            folder.path("").read_dir().unwrap().count(),
            usize::from(is_saved)
        );
    }
}

#[test]
fn a_first_proof_does_not_depend_on_other_work() {
    let problems: String = [
        "8/8/8/4k3/8/8/8/KQ6",
        "8/8/8/3k4/8/8/8/KQ6",
        "8/8/4k3/8/8/8/8/KQ6",
    ]
    .map(|fen| format!("{fen} w - - dm 12;\n"))
    .concat();
    let lines = |flags: &[&str], input: &str| {
        json(
            &[&["solve", "-", "--first", "--no-tables"], flags].concat(),
            input,
        )
        .column("pv")
    };
    let alone: Vec<String> = problems
        .lines()
        .flat_map(|problem| lines(&["--threads=1"], problem))
        .collect();
    assert_eq!(lines(&["--threads=1", "--hash=256"], &problems), alone);
    assert!(alone.iter().all(|line| line.len() > 50));
}

#[test]
fn shards_that_are_missing_repeated_or_cut_are_named() {
    let problems = std::fs::read_to_string(in_project("samples/problems.epd")).unwrap();
    let [a, b, c] =
        ["1/3", "2/3", "3/3"].map(|shard| json(&["score", "-", "--shard", shard], &problems).out);
    let merged = |parts: &[&str]| json(&["rank", "-"], parts.concat());
    assert!(!merged(&[&a, &b, &c]).err.contains("warning"));
    assert_has(&merged(&[&a, &c]).err, "shard 2/3 is missing");
    assert_has(&merged(&[&a, &b, &c, &c]).err, "shard 3/3 is given twice");
    assert_eq!(merged(&[&a, &b, &c, &c]).out, merged(&[&a, &b, &c]).out);
    assert_has(
        &merged(&[&b, &c, a.lines().next().unwrap()]).err,
        "shard 1/3 is cut short",
    );
}

#[test]
fn filters_select() {
    let problems = in_project("samples/problems.epd");
    let rows = json(
        &[
            "rank",
            &problems,
            "--motif=pin",
            "--motif=skewer",
            "--min-score=10",
        ],
        "",
    )
    .rows();
    let mut expected = json(&["rank", &problems], "").rows();
    for id in ["pin", "skewer"] {
        expected.retain(|row| row["score"].as_f64().unwrap() >= 10.0);
        let before = expected.len();
        expected.retain(|row| row["motifs"][id].is_number());
        assert!(
            (1..before).contains(&expected.len()),
            "{id} does not narrow it"
        );
    }
    assert_eq!(rows, expected);
    let games = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0\n\n\
                 1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Kxd1 *\n";
    assert_eq!(
        json(&["mine", "-"], games).column("played"),
        ["true", "false"]
    );
    assert_eq!(
        json(&["mine", "-", "--played"], games).column("ply"),
        ["10"]
    );
    assert_has(
        &json(&["rank", MORPHY, "--played"], "").err,
        "only `mine` and its JSON",
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new().with("many.epd", format!("{MORPHY}\n").repeat(2000));
    let mut child = Command::new(BINARY)
        .arg("score")
        .arg(folder.path("many.epd"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_finished_and_the_old_file() {
    let folder = Folder::new().with("out.json", "old");
    let mut command = Command::new(BINARY);
    command
        .args(["rank", "-", "--threads=1", "-o"])
        .arg(folder.path("out.json"));
    let mut child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(
        child.stdin.take().unwrap(),
        "{MORPHY}\n8/8/8/8/8/8/8/8 w\n{WORKED} dm 40;\n"
    )
    .unwrap();
    // The second record's error shows that the first is done.
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    messages.read_line(&mut String::new()).unwrap();
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.read("out.json"), "old");
    assert_has(&folder.read("out.partial.json"), "a1a6");
}
