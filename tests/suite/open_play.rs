//! Combinations and studies, with no outside engine.

use serde_json::{Value, json};

use crate::support::{Folder, Outcome, assert_has, in_project, json, run};

const MARSHALL: &str = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - 0 1";
const FORK: &str =
    "PuzzleId,FEN,Moves,Themes\nfork,r2k4/8/8/1N6/8/8/6PP/4K3 b - - 0 1,d8e8 b5c7 e8d7 c7a8,fork\n";
/// Only 1.Kd6 wins.
const OPPOSITION: &str = "3k4/8/4P3/3K4/8/8/8/8 w - - 0 1";

fn fragment(fen: &str, moves: &str) -> String {
    format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n{moves}\n")
}

fn olive(stipulation: &str, solution: &str) -> String {
    let men = "algebraic:\n  white: [Kb6, Pc6]\n  black: [Ka1, Rd5]";
    let solution = solution.replace('\n', "\n  ");
    format!("---\n{men}\nstipulation: \"{stipulation}\"\nsolution: |\n  {solution}\n")
}

fn untested_study(input: &str) -> Outcome {
    json(&["score", "-", "--weights=study", "--no-tables"], input)
}

/// The kind of each variation, with the move that it is about.
fn variations(row: &Value) -> Vec<String> {
    let describe = |variation: &Value| {
        let ply = variation["ply"].as_u64().unwrap() as usize;
        format!("{} {}", variation["kind"], variation["moves"][ply - 1]).replace('"', "")
    };
    let variations = row["variations"].as_array().into_iter().flatten();
    variations.map(describe).collect()
}

#[test]
fn a_puzzle_is_scored_along_its_line_with_no_engine() {
    let row = &json(&["score", "-", "--weights=brilliancy"], FORK).rows()[0];
    assert_eq!(row["status"], "unproved");
    assert_eq!(
        (&row["evidence"], &row["engine"]),
        (&json!("line"), &Value::Null)
    );
    assert_has(
        &row["findings"].to_string(),
        "forks the rook on a8 and the king on e8",
    );
    assert_eq!(json(&["score", "-"], FORK).column("status"), ["skipped"]);
}

#[test]
fn every_format_says_that_it_is_not_proved() {
    for format in ["text", "json", "csv", "epd", "pgn", "html", "svg", "latex"] {
        for command in ["score", "rank"] {
            let arguments = [command, "-", "--weights=brilliancy", "--format", format];
            let written = Folder::new().feed(&arguments, FORK).out;
            let lower = written.to_lowercase().replace('\n', " ");
            assert!(
                lower.contains("unproved") || lower.contains("not proved"),
                "{command} {format}:\n{written}"
            );
            assert!(!written.contains("C+") && !written.contains("Computerproof"));
        }
    }
}

#[test]
fn a_line_that_mates_by_force_is_proved_and_one_that_needs_help_is_not() {
    let fen = "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 0 1";
    let input = ["1. Qd8+ Bxd8 2. Re8# *", "1. a3 Bd8 2. Re8# *"].map(|moves| fragment(fen, moves));
    let outcome = json(&["score", "-", "--weights=brilliancy"], input.concat());
    assert_eq!(outcome.column("status"), ["mate", "unproved"]);
}

#[test]
fn the_own_player_shows_an_offer_taken_and_declined() {
    let report = run(&["score", MARSHALL, "--line=Qg3", "--weights=brilliancy"]).out;
    assert_has(&report, "Stockfish would see more");
    assert_has(&report, "If the offer is taken: 2.hxg3 Ne2#");
    assert_has(&report, "If it is declined: 2.");
}

#[test]
fn a_man_thrown_away_in_a_lost_game_is_no_sacrifice() {
    let lost = fragment(
        "8/p4k2/6p1/1P6/5p2/PQ5P/3r1PP1/6K1 b - - 0 1",
        "1...Kg7 2.Qe6 Rd1+ 3.Kh2 Rh1+ 4.Kxh1",
    );
    let motifs = |flags: &[&str]| {
        let arguments = [&["score", "-", "--weights=brilliancy"], flags].concat();
        json(&arguments, &lost).rows()[0]["motifs"].clone()
    };
    let unchecked = motifs(&[]);
    let checked = motifs(&["--engine=builtin"]);
    for id in ["sacrifice", "further-offer"] {
        assert!(unchecked[id].is_number() && checked[id].is_null(), "{id}");
    }
}

#[test]
fn stored_play_is_ranked_and_weighed_anew() {
    let stored = json(
        &["score", MARSHALL, "--line=Qg3", "--weights=brilliancy"],
        "",
    );
    let again = json(&["rank", "-"], &stored.out);
    for field in ["status", "engine", "score", "variations", "findings"] {
        assert_eq!(again.column(field), stored.column(field));
    }
    let flags = ["--weights=brilliancy", "--set=soundness.sound=101"];
    let weighed = json(&[&["rank", "-"], &flags[..]].concat(), &stored.out);
    let score = |outcome: &Outcome| outcome.rows()[0]["score"].as_f64().unwrap();
    assert!((score(&weighed) - score(&stored) - 100.0).abs() < 1e-3);
}

#[test]
fn mining_finds_a_combination_from_its_first_move_and_one_that_was_missed() {
    let opening = "1. e4 e5 2. Nf3 d6 3. Bc4 Nc6 4. Nc3 Bg4 5. h3 Bh5";
    let played = format!("{opening} 6. Nxe5 Bxd1 7. Bxf7+ Ke7 8. Nd5# 1-0\n");
    let mined = json(&["mine", "-", "--weights=brilliancy"], played);
    assert_eq!(mined.column("keys"), [r#"["f3e5"]"#]);
    assert_eq!(mined.column("outcome"), ["played"]);

    let opening = "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5";
    let missed = format!("{opening} 8. O-O-O Nxe4 9. Nf3 Nxd2 0-1\n");
    let flags = ["--weights=brilliancy", "--outcome=missed"];
    let mined = json(&[&["mine", "-"], &flags[..]].concat(), missed);
    assert_eq!(mined.column("keys"), [r#"["d3d8"]"#]);
    assert_eq!(mined.column("status"), ["mate"]);
}

#[test]
fn annotating_keeps_what_the_user_wrote_and_adds_nothing_twice() {
    let own = [
        "[Event \"Mine\"]",
        "{Before all.} 1. e4 c6 $5 2. d4 (2. Nc3 {aside}) 2... d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5",
        "6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O",
        "Nxe4?? ; greedy",
        "{Wow [%clk 0:01:00]}",
        "[Event \"Broken\"]\n\n1. e4 e5 2. Ke3 *",
    ];
    let [tags, first, second, third, comment, broken] = own;
    let games = format!(
        "{tags}\n\n{first}\n{second} {third}\n9. Qd8+ {comment} Kxd8 10. Bg5+ Kc7 11. Bd8# 1-0\n\n{broken}\n"
    );
    let annotate = |games: &str| Folder::new().feed(&["mine", "-", "--annotate"], games);
    let once = annotate(&games);
    assert_eq!(once.code, 1);
    assert_has(&once.err, "2.Ke3 is illegal");
    own.iter().for_each(|part| assert_has(&once.out, part));
    assert_has(&once.out, "8. O-O-O $3");
    assert_has(
        &once.out.replace('\n', " "),
        "9.Qd8+ gives up White's queen",
    );
    assert_eq!(annotate(&once.out).out, once.out);
}

#[test]
fn the_famous_studies_get_their_points() {
    let studies = std::fs::read_to_string(in_project("samples/studies.pgn")).unwrap();
    let outcome = untested_study(&studies);
    assert_eq!(outcome.column("stipulation"), ["+", "="]);
    let findings = outcome.column("findings");
    assert_has(
        &findings[0],
        "6.c8=R promotes to a rook, since 6.c8=Q Rc4+ 7.Qxc4 would be stalemate.",
    );
    assert_has(&findings[1], "Réti's manoeuvre");
}

#[test]
fn a_solution_is_read_however_it_is_typed() {
    let main_line = json!(["c6c7", "d5d6", "b6b5", "d6d5", "b5b4"]);
    for solution in [
        "1. c7 Rd6+ 2. Kb5 (2. Kc5? Rd1) 2... Rd5+ 3. Kb4 1-0",
        "1. c7 $1 1... Rd6+ 2. Kb5 (2. Kc5 $2 2... Rd1) Rd5+ 3.\nKb4",
        "1.c6-c7! Rd5-d6+ 2.Kb6-b5! [2.Kb6-c5? Rd6-d1] Rd6-d5+ 3.Kb5-b4 and wins",
        "1.c7 Td6+ 2.Kb5 Td5+ 3.Kb4 +-\n2.Kc5? Td1",
    ] {
        let row = &untested_study(&olive("+", solution)).rows()[0];
        assert_eq!(row["main_line"], main_line, "{solution}");
        assert_eq!(variations(row), ["try b6c5"], "{solution}");
    }
}

#[test]
fn a_bad_move_is_named() {
    let outcome = untested_study(&olive("+", "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb3"));
    assert_eq!(outcome.column("status"), ["error"]);
    assert_has(&outcome.err, "`3.Kb3` is not a legal move");
    let outcome = untested_study(&olive("+", "1.c7 Rd6+ 2.Kb5 (2.Kc5? Re1) Rd5+"));
    assert_eq!(outcome.column("status"), ["unproved"]);
    assert_has(&outcome.err, "a variation is cut short: `2...Re1`");
}

#[test]
fn too_long_a_line_is_refused() {
    let moves = "Kb7 Ka2 Kb6 Ka1 ".repeat(63);
    assert_has(
        &untested_study(&olive("+", &format!("1.{moves}"))).err,
        "250",
    );
}

#[test]
fn the_tables_prove_a_study_or_its_flaw() {
    let test = |fen, moves| {
        let folder = Folder::new().with("cache/empty", "");
        let arguments = ["score", "-", "--weights=study", "--format=json"];
        folder
            .feed(&arguments, fragment(fen, moves))
            .rows()
            .remove(0)
    };
    let sound = test(OPPOSITION, "1. Kd6 Ke8 2. e7 1-0");
    assert_eq!(
        (&sound["status"], &sound["sound"]),
        (&json!("solved"), &json!(true))
    );
    let busted = test(OPPOSITION, "1. Ke5 Ke8 2. Kd6 Kf8 3. Kd7 1-0");
    assert_eq!(busted["sound"], false);
    assert!(
        variations(&busted).contains(&"correction d5d6".to_owned()),
        "{busted}"
    );
    assert_has(&busted["findings"].to_string(), "is a bust");
    let drawn = test("3k4/8/3KP3/8/8/8/8/8 w - - 0 1", "1. e7+ Ke8 2. Ke6 1-0");
    assert_eq!(drawn["status"], "no-solution");
}

#[test]
fn a_script_sees_open_play_only_if_it_asks_to() {
    let hook = "fn on_line(line) { #{ points: 1, text: `a ${line.ending} by ${line.last.san}` } }";
    for (about, is_found) in [("", false), (r#"fn about() { #{ aims: ["win"] } }"#, true)] {
        let weights = "extends = 'brilliancy'\n[own]\nscript = 'own.rhai'\npoints = 1";
        let folder = Folder::new()
            .with("own.rhai", format!("{about}\n{hook}"))
            .with("own.toml", weights);
        let outcome = folder.feed(&["score", "-", "--weights=own.toml"], FORK);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        assert_eq!(
            outcome.out.contains("A win by Nxa8."),
            is_found,
            "{}",
            outcome.out
        );
    }
}

#[test]
fn weights_are_learned_from_open_play() {
    let liked = fragment(
        "r3k3/8/8/1N6/8/8/6PP/4K3 w - - 0 1",
        "1. Nc7+ Kd7 2. Nxa8 *",
    );
    let disliked = fragment(MARSHALL, "1... Qg3 2. Qxg3 Ne2+ *");
    let folder = Folder::new()
        .with("liked.pgn", liked.repeat(10))
        .with("disliked.pgn", disliked.repeat(10));
    let examples = ["--liked=liked.pgn", "--disliked=disliked.pgn"];
    let fitted = folder.run(
        &[
            &["fit", "--weights=brilliancy", "-o=own.toml"],
            &examples[..],
        ]
        .concat(),
    );
    assert_eq!(fitted.code, 0, "{}", fitted.err);
    let best = |weights| {
        let arguments = [
            "rank",
            "liked.pgn",
            "disliked.pgn",
            weights,
            "--format=json",
        ];
        folder.run(&arguments).column("keys").remove(0)
    };
    assert_has(&best("--weights=brilliancy"), "c3g3");
    assert_has(&best("--weights=own.toml"), "b5c7");
}

#[test]
fn a_stored_failure_does_not_come_back_with_other_moves() {
    let failed = untested_study(&olive("+", "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb3"));
    let again = untested_study(&failed.out);
    assert_eq!(again.column("status"), ["error"]);
    assert_has(&again.err, "`3.Kb3` is not a legal move");
    assert_eq!(failed.rows()[0]["own_line"], serde_json::Value::Null);
}

#[test]
fn the_wrong_weights_lead_to_the_right_ones() {
    let hint = "--weights brilliancy";
    assert_has(&run(&["score", MARSHALL, "--line=Qg3"]).out, hint);
    assert!(!run(&["score", MARSHALL, "--mate=2"]).out.contains(hint));
    let games = in_project("samples/games.pgn");
    assert_has(
        &run(&["score", &games, "--weights=brilliancy"]).out,
        "mine it with the brilliancy weights",
    );
    assert_has(&run(&["mine", &games, "--weights=study"]).err, "brilliancy");
}
