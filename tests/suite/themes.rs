//! How themes are counted, and where that puts well-known problems and combinations.

use serde_json::Value;

use crate::support::{json, run};

const ORGAN_PIPES: &str = "2brrb2/p7/p7/7Q/1p1kpPp1/1P1pN1P1/3K4/8";
const STEINITZ_GAMBIT: &str = "4r1b1/1p4B1/pN2pR2/RB2k3/1P2N2p/2p3b1/n2P1p1r/5K1n";
const EXCELSIOR: &str = "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k";
const GOETHART: &str = "1R6/Kbrn4/8/5B2/N7/2p5/P1q5/rkN2R1Q";
const SMOTHERED: &str = "5r1k/6pp/7N/3Q4/8/8/8/K7";

fn scored(profile: &str, fen: &str, flags: &[&str]) -> Value {
    let arguments = [&["score", fen, "--amounts", "--weights", profile], flags].concat();
    json(&arguments, "").rows().remove(0)
}

fn problem(fen: &str) -> Value {
    scored("problemist", fen, &[])
}

fn puzzle(fen: &str) -> Value {
    scored("tactics", fen, &[])
}

fn amount(row: &Value, term: &str) -> f64 {
    row["amounts"][term].as_f64().unwrap()
}

fn sentences<'a>(row: &'a Value, motif: &str) -> Vec<&'a str> {
    let findings = row["findings"].as_array().unwrap().iter();
    findings
        .filter(|finding| finding["motif"] == motif)
        .map(|finding| finding["text"].as_str().unwrap())
        .collect()
}

fn main_line(row: &Value) -> String {
    let moves = row["main_line"].as_array().unwrap().iter();
    let moves: Vec<&str> = moves.map(|played| played.as_str().unwrap()).collect();
    moves.join(" ")
}

#[test]
fn a_theme_counts_in_full_though_few_lines_show_it() {
    assert_eq!(amount(&problem(EXCELSIOR), "excelsior.points"), 1.0);
    let averaged = scored("problemist", EXCELSIOR, &["--set=excelsior.theme=false"]);
    assert!(amount(&averaged, "excelsior.points") < 0.5);
}

#[test]
fn each_repetition_adds_a_share_of_the_one_before() {
    let batteries = |repeat: &str| {
        let setting = format!("--set=scoring.repeat={repeat}");
        amount(
            &scored("problemist", GOETHART, &[&setting]),
            "battery.points",
        )
    };
    assert_eq!(["0", "0.5", "1"].map(batteries), [1.0, 1.5, 2.0]);
}

#[test]
fn the_parts_of_a_theme_are_not_paid_again() {
    let pipes = problem(ORGAN_PIPES);
    assert_eq!(amount(&pipes, "grimshaw.points"), 4.0);
    assert_eq!(amount(&pipes, "interference.points"), 0.0);
    let parts = scored("problemist", ORGAN_PIPES, &["--set=grimshaw.enabled=false"]);
    assert!(amount(&parts, "interference.points") > 1.0);

    let smothered = puzzle(SMOTHERED);
    assert_eq!(amount(&smothered, "sacrifice.points"), 9.0);
    assert_eq!(amount(&smothered, "deflection.points"), 0.0);
    assert_eq!(smothered["motifs"]["surprise"], 0.0);
}

#[test]
fn famous_problems_rank_high_for_their_real_point() {
    for (fen, idea) in [
        (STEINITZ_GAMBIT, "cross-check"),
        (EXCELSIOR, "excelsior"),
        (ORGAN_PIPES, "grimshaw"),
        (GOETHART, "goethart"),
        ("5N1k/5Ppp/8/8/2Q3p1/8/8/b6K", "duel"),
    ] {
        let row = problem(fen);
        assert_eq!(row["idea"], idea);
        assert!(row["percentile"].as_u64() > Some(75), "{row}");
    }
    assert!(main_line(&problem(STEINITZ_GAMBIT)).starts_with("f1e2 f2f1q e2e3"));
    let textbook = problem("8/8/8/8/6K1/8/R7/6k1");
    assert!(textbook["percentile"].as_u64().unwrap() < 10);
}

#[test]
fn a_dual_weighs_more_in_thematic_play() {
    let by_play = problem(STEINITZ_GAMBIT);
    assert!(amount(&by_play, "dual.share") > 0.0);
    assert_eq!(amount(&by_play, "dual.thematic"), 0.0);
    let babson = problem("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6");
    assert!(amount(&babson, "dual.thematic") > 0.0);
}

#[test]
fn taking_a_man_is_neither_a_cross_check_nor_the_answer_to_a_correction() {
    let capture = problem("6N1/5KPk/6rp/4Q3/8/6n1/8/8");
    assert_eq!(amount(&capture, "cross-check.points"), 0.0);
    let corrections = problem("b2qN3/2R5/Q4P2/2Bk1Pp1/n1pP1n2/3p1PN1/8/KB6");
    assert_eq!(amount(&corrections, "black-correction.points"), 0.0);
}

#[test]
fn helpmate_solutions_are_matched_in_pairs() {
    let flags = ["--stipulation=h#2.5", "--solutions=4"];
    let row = scored(
        "problemist",
        "3b1q2/1r5p/K3k2r/n3B2p/4BP2/3P4/4R3/8",
        &flags,
    );
    assert_eq!(sentences(&row, "matching-solutions").len(), 2);
    assert_eq!(row["idea"], "indian");
}

#[test]
fn a_stronger_man_never_costs_less() {
    let weights: toml::Table = run(&["weights", "problemist"]).out.parse().unwrap();
    for side in ["attacking", "defending"] {
        let points = ["knight", "bishop", "rook", "queen"].map(|role| {
            weights["economy"][side][role]
                .clone()
                .try_into::<f64>()
                .unwrap()
        });
        assert!(
            points.is_sorted_by(|weaker, stronger| weaker >= stronger),
            "{points:?}"
        );
    }
}

#[test]
fn a_flourish_that_is_not_needed_earns_nothing() {
    let promotion = puzzle("5b1r/2Q3pp/2n2nk1/8/3p4/N4qPN/PPPB1p1P/R1K4R b");
    assert_eq!(amount(&promotion, "promotion.to.rook"), 0.0);
    assert!(main_line(&promotion).starts_with("f2f1q"));
    let duals = puzzle("2Q2n2/2R4p/1p1qpp1k/8/3P3P/3B2P1/5PK1/r7 w");
    assert_eq!(main_line(&duals), "c8f8 d6f8 c7h7");
}

#[test]
fn ordinary_play_is_not_praised() {
    let open_king = puzzle("1k5r/p4p2/1p2p2p/2B1P2P/2QK4/PR3qp1/5r2/1R6 b");
    assert_eq!(amount(&open_king, "breakthrough.shelter"), 0.0);
    let hanging_rook = puzzle("r4k1r/p3bnpp/6q1/3Q1R2/4pB2/4P2P/2P2PP1/5RK1 w");
    assert!(hanging_rook["score"].as_f64().unwrap() < 0.0);
    let won_rook = puzzle("8/3n1Q2/3P1Pp1/1RkPp2p/4P2P/6q1/2r3B1/6K1 b");
    assert_eq!(amount(&won_rook, "sacrifice.points"), 0.0);
}

#[test]
fn findings_number_moves_as_the_game_does() {
    let row = puzzle("8/7R/2r5/8/P3n3/8/3nk1PP/R5K1 b - - 4 39");
    assert_eq!(
        sentences(&row, "sacrifice"),
        ["39...Nf3+ gives up Black's knight on f3."]
    );
}

#[test]
fn one_combination_in_two_settings_is_one_idea() {
    let idea = "queen offered, knight mates, smothered-mate";
    assert_eq!(puzzle(SMOTHERED)["idea"], idea);
    assert_eq!(puzzle("k7/8/8/8/3q4/7n/6PP/5R1K b")["idea"], idea);
}

#[test]
fn promotions_that_all_serve_alike_are_no_allumwandlung() {
    let flags = ["--stipulation=h#2", "--solutions=22"];
    let row = scored("problemist", "k7/8/1K6/8/8/8/7p/7R", &flags);
    assert_eq!(row["sound"], true);
    assert_eq!(amount(&row, "allumwandlung.points"), 0.0);
}
