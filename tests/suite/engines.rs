//! Outside engines: scripts that misbehave, and Stockfish.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, Outcome, assert_has, in_project, json};

const MARSHALL: &str = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - bm Qg3;\n";
/// The engine of one test is made to quit at this position.
const FATAL: &str = "r3k3/p7/8/8/8/8/1P4P1/1R2K3 w - - bm Rd1;\n";

/// A folder with an engine `fake` that runs `on_go` for each search.
fn with_engine(on_go: &str) -> Folder {
    let script = format!(
        r#"#!/bin/sh
while read -r line; do
  case "$line" in
    uci) echo "id name Fake"; echo uciok;;
    isready) echo readyok;;
    go*) {on_go};;
  esac
done
"#
    );
    let folder = Folder::new().with("fake", script);
    let permissions = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(folder.path("fake"), permissions).unwrap();
    folder
}

fn score(folder: &Folder, engine: &str, input: &str) -> Outcome {
    let flags = ["--weights=brilliancy", "--format=json", "--threads=1"];
    let arguments = [&["score", "-", "--engine", engine], &flags[..]].concat();
    folder.feed(&arguments, input)
}

#[test]
fn an_engine_that_cannot_start_ends_the_run_at_once() {
    for (engine, cause) in [
        ("no-such-engine", "cannot start the engine no-such-engine"),
        ("true", "has crashed or quit; does it speak UCI?"),
    ] {
        let outcome = score(&Folder::new(), engine, MARSHALL);
        assert_eq!((outcome.code, &*outcome.out), (2, ""));
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn an_engine_that_crashes_or_talks_nonsense_is_named() {
    for (on_go, cause) in [
        ("exit 3", "the engine Fake has crashed or quit"),
        ("echo bestmove a1a8", "`a1a8`, which is not a legal move"),
        ("echo info score cp much", "a score that makes no sense"),
        ("echo bestmove", "is not a legal move"),
    ] {
        let outcome = score(&with_engine(on_go), "./fake", MARSHALL);
        assert_eq!(outcome.code, 1);
        assert_eq!(outcome.column("status"), ["error"]);
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn an_engine_that_always_fails_is_not_started_for_ever() {
    let outcome = score(&with_engine("exit"), "./fake", &MARSHALL.repeat(5));
    assert_has(&outcome.column("message")[4], "after 3 failures in a row");
}

#[test]
#[ignore = "waits for half a minute"]
fn an_engine_may_hang_with_or_without_answering_isready() {
    for (on_go, cause) in [
        ("exec sleep 60", "hangs: it gave no answer in 10 seconds"),
        (":", "hangs: its search was silent for 10 seconds"),
    ] {
        let flags = [
            "--weights=brilliancy",
            "--engine=./fake",
            "--engine-nodes=1000",
        ];
        let arguments = [&["score", "-"], &flags[..]].concat();
        let outcome = with_engine(on_go).feed(&arguments, MARSHALL);
        assert_eq!(outcome.code, 1);
        assert_has(&outcome.out, cause);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn work_before_and_after_a_crash_is_kept() {
    let script = "#!/bin/sh\nPATH=$PATH:/usr/games\nsed -u '/fen r3k3/Q' | stockfish\n";
    let folder = with_engine(":").with("fake", script);
    let outcome = score(&folder, "./fake", &[MARSHALL, FATAL, MARSHALL].concat());
    assert_eq!(outcome.column("status"), ["unproved", "error", "unproved"]);
    let scores = outcome.column("score");
    assert_eq!(scores[0], scores[2]);
}

#[test]
#[ignore = "needs Stockfish"]
fn the_famous_moves_are_found_and_explained_on_any_number_of_threads() {
    let games = in_project("samples/brilliancies.pgn");
    let mine = |threads| {
        let flags = ["--weights=brilliancy", "--engine=stockfish", threads];
        json(&[&["mine", &games], &flags[..]].concat(), "")
    };
    let outcome = mine("--threads=2");
    assert_eq!(outcome.out, mine("--threads=1").out);
    let rows = outcome.rows();
    for (game, key, sentence) in [
        (1, "c3g3", "23...Qg3 offers Black's queen on g3."),
        (2, "d1d4", "24.Rxd4 offers White's rook on d4."),
        (3, "g4e6", "17...Be6 offers Black's queen on b6."),
        (4, "c8c3", "22...Rxc3 offers Black's queen on h4."),
        (5, "a1d1", "19.Rad1 offers White's knight on f3."),
        (6, "g1h2", "With 31.Kh2, White's king on g1 sets out for"),
    ] {
        let of_game = rows.iter().filter(|row| row["game"] == game);
        let score = |row: &&serde_json::Value| row["score"].as_f64().unwrap();
        let best = of_game
            .max_by(|a, b| score(a).total_cmp(&score(b)))
            .unwrap();
        assert_eq!(best["keys"][0], key);
        assert_eq!(best["outcome"], "played");
        // Short could repeat the position first, which is no better way.
        assert!(!best["findings"].to_string().contains("31.Qf4"));
        assert_has(&best["findings"].to_string(), sentence);
    }
}

#[test]
#[ignore = "needs Stockfish"]
fn a_blunder_that_looks_like_a_sacrifice_earns_nothing() {
    let blunder = "r1bqkbnr/pppp1ppp/2n5/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - bm Qxf7+;";
    let row = &score(&Folder::new(), "stockfish", blunder).rows()[0];
    assert_eq!(row["score"], 0.0);
    assert_has(&row["findings"].to_string(), "is refuted by 1...Kxf7");
}

#[test]
#[ignore = "needs Stockfish"]
fn an_engine_finds_a_cook_and_a_bust_but_proves_neither() {
    let study = |fen, moves| format!("[FEN \"{fen}\"]\n[Result \"1-0\"]\n\n{moves} 1-0\n\n");
    let cooked = study(
        "8/p7/1p2k1P1/1R6/8/7P/r5PK/8 w - - 0 1",
        "1. Rf5 Kxf5 2. g7",
    );
    let busted = study(
        "8/7N/2Q1p3/2K1k2q/8/6p1/4P3/7n w - - 0 1",
        "1. Kb4 Kf5 2. Qc2+ Ke5 3. Qc5+",
    );
    let flags = ["--weights=study", "--engine=stockfish", "--no-tables"];
    let outcome = json(
        &[&["score", "-"], &flags[..]].concat(),
        [cooked, busted].concat(),
    );
    assert_eq!(outcome.column("status"), ["unproved", "unproved"]);
    let findings = outcome.column("findings");
    assert_has(&findings[0], "The engine finds that 1.Rg5 is a cook.");
    assert_has(&findings[1], "The engine finds that 1...Qxh7 is a bust.");
}
