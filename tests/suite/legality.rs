//! The warning that a position cannot arise in a game.

use krasa::shakmaty::{Chess, Position};
use serde_json::{Value, json};

use crate::generate::{Positions, fen};
use crate::support::{assert_has, json};

fn checked(command: &str, position: &str) -> Value {
    json(&[command, position, "--mate=2"], "").rows().remove(0)
}

#[test]
fn an_impossible_position_is_solved_with_a_warning_that_names_the_cause() {
    for (position, cause) in [
        ("kbK5/pp6/1P6/8/8/8/P1P5/R7 w", None),
        (
            "kbK5/pp6/1P6/8/8/P7/PP6/7R w",
            Some("White's pawns cannot all have come"),
        ),
        ("k7/8/K7/8/8/P7/PPPPPPPP/8 w", Some("White has 9 pawns")),
        (
            "k7/8/K7/8/8/8/PPPPPPPP/NNN5 w",
            Some("promoted force takes 1 promotion"),
        ),
        (
            "rnbqkbnr/pppppppp/8/8/8/4P3/4P3/4K3 w - -",
            Some("White's pawns have made 1 capture, but Black has lost only 0"),
        ),
        ("k7/8/K7/8/8/8/1P6/B7 w", Some("the bishop on a1")),
        (
            "k6K/pppppppp/8/8/8/8/8/8 w",
            Some("White's king cannot have got past"),
        ),
        ("7k/p7/1K6/8/8/8/8/8 w", Some("check")),
    ] {
        for command in ["solve", "score"] {
            let row = checked(command, position);
            assert!(
                row["status"] == "mate" || row["status"] == "no-mate",
                "{row}"
            );
            assert_eq!(row["legal"].as_bool(), cause.map(|_| false), "{position}");
            assert_has(&row["warnings"].to_string(), cause.unwrap_or("null"));
        }
    }
}

#[test]
fn an_illegal_problem_keeps_its_key_and_its_verdict() {
    let outcome = json(&["solve", "kbK5/pp6/1P6/8/8/7P/6PP/R7", "--mate=2"], "");
    let row = &outcome.rows()[0];
    assert_eq!(
        (&row["keys"], &row["sound"]),
        (&json!(["a1a6"]), &json!(true))
    );
    assert_has(&outcome.err, "cannot arise in a game");
    assert_eq!(outcome.code, 0);
}

#[test]
fn promoted_force_is_named_in_a_composition_but_is_legal() {
    let composed = checked("solve", "k7/8/K7/8/8/8/8/6QQ b - - 0 1");
    assert_eq!(composed["warnings"], json!(["White has promoted force"]));
    assert_eq!(composed["legal"], Value::Null);
    let played = checked("solve", "k7/8/K7/8/8/8/8/6QQ b - - 0 60");
    assert_eq!(played["warnings"], Value::Null);
}

#[test]
fn a_twin_is_checked_by_itself() {
    let arguments = [
        "solve",
        "k7/8/K7/8/8/8/1P6/2B5",
        "--mate=1",
        "--twin=move c1 a1",
    ];
    let row = &json(&arguments, "").rows()[0];
    assert_eq!(
        (&row["legal"], &row["twins"][0]["legal"]),
        (&Value::Null, &json!(false))
    );
}

#[test]
fn no_position_of_a_random_game_is_called_illegal() {
    let mut random = Positions(25);
    let mut lines = String::new();
    for _ in 0..150 {
        let mut position = Chess::default();
        for ply in 0..160 {
            let moves = position.legal_moves();
            let Some(&played) = moves.get(random.below(moves.len().max(1) as u32) as usize) else {
                break;
            };
            position.play_unchecked(played);
            if position.is_check() || played.is_capture() || ply % 16 == 0 {
                lines += &format!("{}\n", fen(&position));
            }
        }
    }
    let rows = json(&["solve", "-", "--mate=1", "--no-tables"], lines).rows();
    assert!(rows.iter().filter(|row| row["fen"].is_string()).count() > 4000);
    for row in rows {
        assert_eq!(row["legal"], Value::Null, "{row}");
    }
}
