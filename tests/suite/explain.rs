//! `explain`, and percentiles that compare like with like.

use serde_json::Value;

use crate::support::{Folder, MORPHY, WORKED, assert_has, in_project, json, run};

const MARSHALL: &str = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b";
const HANGING_ROOK: &str = "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w";

fn explanation(arguments: &[&str]) -> Value {
    let mut rows = json(&[&["explain"], arguments].concat(), "").rows();
    rows[0]["explanation"].take()
}

/// The text of an explanation, as one line.
fn prose(arguments: &[&str]) -> String {
    let printed = run(&[&["explain"], arguments].concat()).out;
    printed.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_of_record_gets_the_weights_that_suit_it() {
    let studies = in_project("samples/studies.pgn");
    let games = in_project("samples/games.pgn");
    let helpmate = "4B3/3r1N2/4k3/3n1N2/4K3/8/8/8";
    let cases: [(&[&str], &str, &str); 9] = [
        (&[MORPHY], "problem", "problemist"),
        (&[helpmate, "--stipulation=h#2"], "problem", "problemist"),
        (&[WORKED], "game-mate", "tactics"),
        (&[HANGING_ROOK], "game-mate", "tactics"),
        (
            &["kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 61"],
            "game-mate",
            "tactics",
        ),
        (&[MARSHALL, "--line=Qg3"], "game-position", "brilliancy"),
        (&[&games], "game-position", "brilliancy"),
        (&[&studies, "--no-tables"], "study", "study"),
        // The tables show that only 1.Kc2 wins.
        (&["5k2/8/8/8/8/2P5/8/3K4 w"], "study", "study"),
    ];
    for (arguments, kind, profile) in cases {
        let explanation = explanation(arguments);
        assert_eq!(explanation["kind"], kind, "{arguments:?}");
        assert_eq!(explanation["profile"], profile, "{arguments:?}");
        let sentences = explanation["sentences"].as_array().unwrap();
        let last = sentences.last().unwrap().as_str().unwrap();
        assert_has(last, &format!("by the {profile} weights"));
        assert!((2..=4).contains(&sentences.len()), "{sentences:?}");
    }
}

#[test]
fn a_study_with_an_author_is_one_even_if_black_starts() {
    let study = "---\nauthors: [Réti]\nalgebraic: {white: [Kh8, Pc6], black: [Ka6, Ph6]}\n\
                 stipulation: = black to move\nsolution: 1...h5 2.Kg7 h4 3.Kf6 Kb6 4.Ke5\n";
    let rows = json(&["explain", "-", "--no-tables"], study).rows();
    assert_eq!(rows[0]["explanation"]["kind"], "study");
}

#[test]
fn named_weights_and_changes_are_obeyed() {
    assert_has(
        &prose(&[MORPHY, "--weights=classic"]),
        "It scores 10.7 by the classic weights",
    );
    assert_has(
        &prose(&[WORKED, "--set=sacrifice.any=0"]),
        "by the changed tactics weights.",
    );
    let refused = run(&["explain", MORPHY, "--format=pgn"]);
    assert_eq!(refused.code, 2);
    assert_has(&refused.err, "text or json");
}

#[test]
fn a_dull_move_is_not_praised_and_an_unproved_one_says_so() {
    let dull = prose(&["r5k1/5pp1/7p/8/8/8/5PPP/R5K1 w"]);
    assert_has(&dull, "Nothing in it stands out as beautiful.");
    assert_has(&dull, "Not proved: this rests on krasa's own player");
    let cooked = prose(&["kbK5/pp6/1P6/4Q3/8/8/8/R7 w - - dm 2; bm Ra6;"]);
    assert_has(&cooked, "Cooked by");
    assert_has(&cooked, "On the other hand");
}

#[test]
fn a_game_gives_one_entry_whatever_is_in_it() {
    let games = "1. e4 e5 2. Nf3 Nc6 1/2-1/2\n\n[Result \"*\"]\n\n1. e4 e9 *\n";
    let outcome = Folder::new().feed(&["explain", "-", "--input-format=pgn"], games);
    assert_has(&outcome.out, "The final position");
    assert_has(
        &outcome.out,
        "No combination or forced mate in this game stands out",
    );
    assert_has(&outcome.out, "e9");
    assert_eq!(outcome.code, 1);

    let opera = prose(&[&in_project("samples/games.pgn")]);
    assert_has(&opera, "Played in the game");
    assert_has(&opera, "16.Qb8+ gives up White's queen on b8.");
}

#[test]
fn a_long_solution_and_a_long_name_still_fit_the_screen() {
    let babson = "Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6";
    let name = "a very long name \u{1b}[2J ".repeat(40);
    let record = format!("{babson} w - - dm 4; id \"{name}\"; c0 \"{name}\";");
    let printed = run(&["explain", &record]).out;
    assert!(printed.lines().count() <= 35, "{printed}");
    assert!(
        printed.lines().all(|line| line.chars().count() <= 80),
        "{printed}"
    );
    assert!(!printed.contains('\u{1b}'));
    assert_has(&printed, "1.a7!");
}

#[test]
fn a_percentile_compares_like_with_like() {
    let among = |fen| json(&["score", fen], "").rows()[0]["percentile_among"].clone();
    assert_eq!(among(MORPHY), "problems");
    assert_eq!(among(WORKED), "puzzles");
    assert_eq!(among(HANGING_ROOK), Value::Null);
    let takes_rook = "r2r2k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w";
    let report = run(&["score", takes_rook, "--weights=tactics"]).out;
    assert_has(&report, "% of Lichess puzzles of this length");
}

#[test]
fn a_plain_mate_from_a_game_is_told_by_its_men() {
    let scholars_mate = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4";
    let sentence =
        "In 4.Qxf7#, the mate is given by the queen on f7, with the help of the bishop on c4.";
    assert_has(&prose(&[scholars_mate]), sentence);
}
