//! Composing from a scheme. What comes out is checked by `solve`.

use krasa::shakmaty::{Board, Position, Square};
use serde_json::Value;

use crate::support::{assert_has, json, run};

/// The men of a Grimshaw on g7, and its two variations.
const MEN: &str = "--from=White Qd8 Black Kh5 Bf8 Rg8";
const GRIMSHAW: [&str; 3] = [MEN, "--play=1.Qf6 Rg7 2.Qh6#", "--play=d8f6 f8g7 f6f7"];

fn compose(scheme: &[&str], flags: &[&str]) -> Vec<Value> {
    let found = json(&[&["compose"], scheme, flags].concat(), "");
    assert_eq!(found.code, 0, "{}", found.err);
    found.rows()
}

fn board(row: &Value) -> Board {
    let position = krasa::task::parse_fen(row["fen"].as_str().unwrap());
    position.unwrap().board().clone()
}

/// The answers that `solve` finds after these moves of a two-mover. `--` is a pass.
fn answers(row: &Value, moves: &str) -> Vec<String> {
    let mut position = krasa::task::parse_fen(row["fen"].as_str().unwrap()).unwrap();
    for word in moves.split(' ') {
        match word {
            "--" => position = position.swap_turn().unwrap(),
            _ => position.play_unchecked(krasa::task::parse_line(&position, word).unwrap()[0]),
        }
    }
    let mates = position.legal_moves().into_iter();
    let mates = mates.filter(|&played| position.clone().play(played).unwrap().is_checkmate());
    mates
        .map(|played| played.to_uci(position.castles().mode()).to_string())
        .collect()
}

#[test]
fn the_men_stay_and_the_lines_are_the_solution() {
    let settings = compose(&GRIMSHAW, &["--candidates=100000", "--motif=grimshaw"]);
    for setting in &settings {
        let given: Board = "3Q1br1/8/8/7k/8/8/8/8".parse().unwrap();
        assert!(
            given
                .iter()
                .all(|(square, piece)| board(setting).piece_at(square) == Some(piece))
        );
        let solved = json(&["solve", setting["fen"].as_str().unwrap()], "");
        assert_eq!(solved.column("keys"), [r#"["d8f6"]"#]);
        assert_eq!(solved.column("mate"), ["2"]);
        assert_eq!(answers(setting, "Qf6 Rg7"), ["f6h6"]);
        assert_eq!(answers(setting, "Qf6 Bg7"), ["f6f7"]);
    }
    assert_eq!(board(&settings[0]).occupied().count(), 7);
}

#[test]
fn a_line_may_be_set_play_a_threat_or_a_try() {
    let flags = [
        "--play=1...Rg6 2.Qd1#",
        "--play=1.Qf6! zugzwang",
        "--candidates=100000",
    ];
    let setting = &compose(&GRIMSHAW, &flags)[0];
    assert_eq!(answers(setting, "-- Rg6"), ["d8d1"]);
    assert!(answers(setting, "Qf6 --").is_empty());

    let scheme = [
        "--from=White Qb8 Ne5 Rh7 Black Ke6 Ba3 Pd7 e7",
        "--play=1.Qb7! (2.Qxd7#) Bd6 2.Qb3#",
        "--play=1.Qb5? threat: 2.Qxd7#",
        "--play=1.Qb5? d6!",
    ];
    let setting = &compose(&scheme, &["--candidates=100000"])[0];
    assert_eq!(answers(setting, "Qb7 --"), ["b7d7"]);
    assert_eq!(answers(setting, "Qb7 Bd6"), ["b7b3"]);
    assert_eq!(answers(setting, "Qb5 --"), ["b5d7"]);
    let play = run(&["solve", setting["fen"].as_str().unwrap(), "--tree"]).out;
    let after_try = play.split("1.Qb5?").nth(1).unwrap();
    assert!(
        after_try
            .split("but ")
            .nth(1)
            .unwrap()
            .starts_with("1...d6!"),
        "{play}"
    );
}

#[test]
fn what_is_forbidden_is_not_added() {
    for setting in compose(
        &GRIMSHAW,
        &["--forbid=P,p", "--forbid=h3", "--candidates=100000"],
    ) {
        let men = board(&setting);
        assert!(men.pawns().is_empty() && !men.occupied().contains(Square::H3));
    }
}

#[test]
fn a_scheme_shifts_only_if_it_may() {
    // Morphy's problem, one file from the corner, with no man to spare.
    let scheme = [
        "compose",
        "--from=White Kd8 Rb1 Pc6 Black Kb8 Bc8 Pb7 c7",
        "--play=1.Rb6 cxb6 2.c7#",
        "--max-men=7",
        "--candidates=800000",
    ];
    let fixed = json(&scheme, "");
    assert_eq!((fixed.code, &*fixed.out), (1, ""));
    let shifted = json(&[&scheme[..], &["--shift"]].concat(), "");
    assert_has(&shifted.column("fen")[0], "kbK5/pp6/1P6/8/8/8/8/R7");
}

#[test]
fn the_nearest_setting_comes_with_what_is_wrong() {
    let men = "--from=White Kc8 Ra1 Qe5 Pb6 Black Ka8 Bb8 Pa7 b7";
    let found = json(
        &[
            "compose",
            men,
            "--play=1.Ra6 bxa6 2.b7#",
            "--max-men=8",
            "--candidates=100",
        ],
        "",
    );
    assert_eq!((found.code, &*found.out), (1, ""));
    assert_has(&found.err, "nearest setting: kbK5/pp6/1P6/4Q3/8/8/8/R7 w");
    assert_has(
        &found.err,
        "1.Ra6 bxa6 has the dual 2.Qe4#, 2.Qd5# and 2.Qxb8#",
    );
    assert_has(&found.err, "it is cooked by");
}

#[test]
fn help_play_keeps_its_solutions_in_one_part_or_in_twins() {
    let scheme = [
        "--stipulation=h#2",
        "--from=White Rh6 Se4 Black Kf1 Rh7",
        "--play=1.Re7 Sc3 2.Re1 Rf6#",
    ];
    let first = "h7e7 e4c3 e7e1 h6f6";
    let second = "h7f7 h6e6 f7f2 e4g3";
    let setting = &compose(
        &scheme,
        &["--play=1.Rf7 Re6 2.Rf2 Sg3#", "--candidates=1000"],
    )[0];
    assert_eq!(setting["solutions"], serde_json::json!([first, second]));
    let setting = &compose(
        &scheme,
        &["--play=b) 1.Rf7 Re6 2.Rf2 Sg3#", "--candidates=5000"],
    )[0];
    assert_eq!(setting["solutions"], serde_json::json!([first]));
    assert_eq!(
        setting["twins"][0]["solutions"],
        serde_json::json!([second])
    );
}

#[test]
fn a_selfmate_and_a_series_are_set() {
    for (stipulation, men, line, key) in [
        (
            "s#2",
            "White Kb1 Qc1 Rc2 Black Kb3 Sf3 Pa3",
            "1.Qg1 Sd2+ 2.Rxd2 a2#",
            "c1g1",
        ),
        (
            "ser-h#3",
            "White Rh2 Black Kd1",
            "1.Kc1 2.Kb1 3.Ka1 Rh1#",
            "d1c1",
        ),
    ] {
        let scheme = ["--stipulation", stipulation, "--from", men, "--play", line];
        let effort = if key == "c1g1" {
            "--candidates=200000"
        } else {
            "--candidates=2000"
        };
        let setting = &compose(&scheme, &[effort])[0];
        assert_eq!(setting["sound"], true);
        assert_eq!(setting["keys"], serde_json::json!([key]));
    }
}

#[test]
fn a_scheme_that_makes_no_sense_is_refused_with_its_cause() {
    for (flags, cause) in [
        (&["--play=Qf6"][..], "the men that play it must be given"),
        (
            &[MEN, "--play=1.Qf6 Rg7 2.Nf4#"],
            "none of White's men can play `Nf4#`",
        ),
        (&[MEN, "--play=1.Qf6 Rg7/Bg7"], "it has alternatives"),
        (
            &[MEN, "--play=1.Qf6 Rg7 2.Qh6# Kg4"],
            "`Kg4` comes after the mate",
        ),
        (&[MEN, "--play=Qf6 Rg7 Qh6 Kg4"], "one move too many for #2"),
        (&[MEN, "--play=1.Qf6 (2.Qh4#"], "a bracket is not closed"),
        (&[MEN, "--play=Qf6", "--play=Qd7"], "mark each try with `?`"),
        (
            &[MEN, "--play=Qf6", "--play=Qf6? Rg6"],
            "a try in one line and a key in another",
        ),
        (
            &[MEN, "--play=Qf6? Rg7", "--play=Qf6? Rg6"],
            "a try must have one refutation",
        ),
        (&[MEN, "--play=b) Qf6", "--parts=1"], "there is no part b)"),
        (&[MEN, "--twin=move a1 a2"], "no man stands on a1"),
        (
            &[MEN, "--forbid=g8"],
            "one of the scheme's men stands on g8",
        ),
        (&[MEN, "--forbid=K"], "neither a square nor"),
        (&[MEN, "--max-men=4"], "the scheme has 5 men with the kings"),
        (&[MEN, "--men=KR-k"], "the force lacks"),
        (
            &["--from=White Sf6 Black Kh5"],
            "would check the king on h5",
        ),
        (&["--from=White Pa8"], "a pawn cannot stand on a8"),
    ] {
        let refused = run(&[&["compose"], flags].concat());
        assert_eq!(refused.code, 2, "{flags:?}");
        assert_has(&refused.err, cause);
    }
}
