//! Every stipulation against a slow, obvious solver, and the verdict on problems.

use krasa::shakmaty::{Chess, Move, Position};
use krasa::solver::Solver;
use krasa::task::{Aim, Genre, Stipulation, Task};
use serde_json::json as value;

use crate::formats::OLIVE;
use crate::generate::{Positions, fen};
use crate::solver::after;
use crate::support::{MORPHY, assert_has, json, run};

#[derive(Clone, Copy)]
struct Naive(Genre, Aim);

impl Naive {
    fn is_over(self, position: &Chess) -> bool {
        if self.1 == Aim::Mate {
            position.is_checkmate()
        } else {
            position.is_stalemate()
        }
    }

    fn can_end(self, position: &Chess) -> bool {
        position
            .legal_moves()
            .into_iter()
            .any(|played| self.is_over(&after(position, played)))
    }

    fn is_key(self, position: &Chess, played: Move, moves: u32) -> bool {
        let (next, is_direct) = (after(position, played), self.0 == Genre::Direct);
        let goes_on = |at: &Chess| {
            moves > 1
                && at
                    .legal_moves()
                    .into_iter()
                    .any(|m| self.is_key(at, m, moves - 1))
        };
        let is_beaten = |defence| {
            let at = after(&next, defence);
            (!is_direct && self.is_over(&at)) || goes_on(&at)
        };
        match self.0 {
            Genre::Reflex if self.can_end(position) => false,
            Genre::Reflex | Genre::SemiReflex if self.can_end(&next) => true,
            _ if next.legal_moves().is_empty() => is_direct && self.is_over(&next),
            _ => next.legal_moves().into_iter().all(is_beaten),
        }
    }

    fn lines(self, position: &Chess, plies: u32) -> Vec<Vec<Move>> {
        let mut lines = Vec::new();
        for played in position.legal_moves() {
            let next = after(position, played);
            let rests = if self.0 == Genre::Help && plies % 2 == 1 && self.is_over(&next) {
                vec![Vec::new()]
            } else if self.0 == Genre::HelpSelf
                && plies.is_multiple_of(2)
                && Naive(Genre::Selfmate, self.1).is_key(position, played, 1)
            {
                next.legal_moves()
                    .into_iter()
                    .map(|last| vec![last])
                    .collect()
            } else if plies > 1 + u32::from(self.0 == Genre::HelpSelf) {
                self.lines(&next, plies - 1)
            } else {
                Vec::new()
            };
            lines.extend(rests.into_iter().map(|rest| [vec![played], rest].concat()));
        }
        lines
    }
}

/// Solves each position both ways, with one small table for all stipulations.
fn compare(solver: &Solver, written: &str, positions: impl Iterator<Item = Chess>) {
    let stipulation: Stipulation = written.parse().unwrap();
    let (naive, mut solved) = (Naive(stipulation.genre(), stipulation.aim()), 0);
    let sorted = |lines: Vec<Vec<Move>>| {
        lines
            .iter()
            .map(|line| format!("{line:?}"))
            .collect::<std::collections::BTreeSet<_>>()
    };
    for position in positions {
        let solution = solver
            .answer(&Task::new(position.clone(), Some(stipulation)))
            .unwrap();
        let (found, expected) = if stipulation.genre().is_help() {
            (
                solution.map(|s| s.help_lines().to_vec()),
                naive.lines(&position, stipulation.plies()),
            )
        } else {
            let keys = position
                .legal_moves()
                .into_iter()
                .filter(|&m| naive.is_key(&position, m, stipulation.moves()));
            (
                solution.map(|s| s.keys().iter().map(|&key| vec![key]).collect()),
                keys.map(|key| vec![key]).collect(),
            )
        };
        solved += usize::from(!expected.is_empty());
        assert_eq!(
            sorted(found.unwrap_or_default()),
            sorted(expected),
            "{} {written}",
            fen(&position)
        );
    }
    assert!(solved > 0, "no position has a {written}");
}

/// The positions in which the strong side has just moved, so that the weak one starts.
fn reversed(seed: u64) -> impl Iterator<Item = Chess> {
    Positions(seed).filter_map(|position| Some(after(&position, *position.legal_moves().last()?)))
}

/// Random positions seldom hold a selfmate, so these are what is left of some that do.
fn near(fen: &str) -> impl Iterator<Item = Chess> {
    let start = krasa::task::parse_fen(fen).unwrap();
    let replies = |at: Chess| {
        at.legal_moves()
            .into_iter()
            .map(move |played| after(&at, played))
    };
    [start.clone()]
        .into_iter()
        .chain(replies(start).flat_map(replies).step_by(3))
}

const SELFMATE: &str = "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w";

#[test]
fn forced_play_equals_a_naive_solvers() {
    let solver = Solver::with_hash(1).unwrap().threads(2);
    for written in ["=1", "=2"] {
        compare(&solver, written, Positions(11).take(300));
    }
    for written in ["r#1", "r#2", "semi-r#2", "r=1"] {
        compare(&solver, written, reversed(12).take(300));
    }
    for written in ["s#1", "s#2"] {
        compare(
            &solver,
            written,
            reversed(13).take(600).chain(near(SELFMATE)),
        );
    }
    compare(
        &solver,
        "s=1",
        near("7k/7p/8/8/8/1q6/8/K5Q1 w")
            .chain(near("6rk/6pp/8/8/8/1q6/8/K4Q2 w"))
            .chain(reversed(14).take(2000)),
    );
    let small = |position: &Chess| {
        position.board().occupied().count() <= 5 && position.legal_moves().len() < 9
    };
    // From four moves on, the first moves are shared among threads.
    let long = |fen| reversed(15).filter(small).take(3).chain(near(fen).take(2));
    compare(&solver, "=4", long("8/8/8/8/8/3k4/8/K1b5 b"));
    compare(&solver, "r#4", long("8/8/8/8/P7/6k1/5p2/7K w"));
}

#[test]
fn help_play_equals_a_naive_solvers() {
    let solver = Solver::with_hash(1).unwrap();
    for written in ["h#1", "h#2", "h=1", "h=2"] {
        compare(
            &solver,
            written,
            reversed(21).take(if written.ends_with('1') { 400 } else { 25 }),
        );
    }
    compare(&solver, "h#1.5", Positions(22).take(100));
    compare(
        &solver,
        "hs#2",
        reversed(23).take(20).chain(near(SELFMATE).take(5)),
    );
    compare(
        &solver,
        "h#3",
        near("k7/p7/8/1K6/8/8/8/1N6 b")
            .take(2)
            .chain(near("k7/8/8/1K6/8/8/1P6/7R b").take(1)),
    );
}

#[test]
fn each_genre_has_its_own_status_and_first_side() {
    let row = &json(&["solve", "k7/8/1K6/8/8/8/8/7R", "--stipulation=h#1"], "").rows()[0];
    assert_eq!(
        (&row["status"], &row["mate"], &row["solutions"]),
        (&value!("solved"), &value!(null), &value!(["a8b8 h1h8"]))
    );
    assert_eq!(
        json(&["solve", SELFMATE, "--stipulation=s#2"], "").column("keys"),
        [r#"["c7c8n"]"#]
    );
    assert_eq!(
        json(&["solve", SELFMATE, "--stipulation=s#1"], "").column("status"),
        ["no-solution"]
    );
    let late = json(
        &[
            "solve",
            "rnbqkbnr/pppppppp/8/8/8/8/8/RNBQKBNR",
            "--stipulation=h#9",
            "--time=0.05",
        ],
        "",
    );
    assert_eq!(
        (late.column("status"), late.code),
        (vec!["unknown".into()], 1)
    );
    assert_has(
        &run(&["score", SELFMATE, "--stipulation=s#2"]).out,
        "classic weights cover directmates alone",
    );
}

#[test]
fn twins_are_parts_of_one_record() {
    let twins = "twins:\n  b: Mirror a1<-->h1\n  c: Continued Move h1 h2\n  d: Remove b6 Stipulation =1\n  e: Move h5 h6\n";
    let outcome = json(&["solve", "-"], format!("{OLIVE}{twins}"));
    let [row] = &outcome.rows()[..] else {
        panic!("{}", outcome.out)
    };
    let part = |index: usize, field: &str| row["twins"][index][field].clone();
    assert_eq!(
        [part(0, "twin"), part(0, "keys"), part(1, "keys")],
        [value!("b"), value!(["h1h6"]), value!(["h2h6"])]
    );
    assert_eq!([part(2, "stipulation"), part(3, "status")], ["=1", "error"]);
    assert_has(
        &outcome.err,
        "twin e: cannot move h5 h6: no man stands on h5",
    );
    let again = json(&["solve", "-"], &outcome.out).rows();
    assert_eq!(again[0]["twins"][1], row["twins"][1]);
}

#[test]
fn the_verdict_holds_a_problem_against_its_record() {
    let records = [
        (format!("{MORPHY} dm 2; bm Ra6;"), value!([])),
        (format!("{MORPHY} dm 2; bm Ra5;"), value!(["wrong-key"])),
        (format!("{MORPHY} dm 1;"), value!(["no-solution"])),
        ("8/8/8/8/2R5/k7/2K5/8 w - - dm 2;".into(), value!(["cook"])),
        (
            format!("{MORPHY} dm 2; krasa_solutions 2;"),
            value!(["no-solution"]),
        ),
        (
            "k7/8/1K6/8/8/8/8/7R w - - dm 2; bm Rh8;".into(),
            value!(["cook", "short"]),
        ),
    ];
    let text: String = records
        .iter()
        .map(|(record, _)| format!("{record}\n"))
        .collect();
    for (row, (_, faults)) in json(&["solve", "-"], &text).rows().iter().zip(&records) {
        assert_eq!(
            (&row["faults"], &row["sound"]),
            (faults, &value!(*faults == value!([]))),
            "{row}"
        );
    }
    let listed = crate::support::Folder::new()
        .feed(&["solve", "-", "--unsound"], &text)
        .out;
    assert!(!listed.contains("stdin:1\n"));
    for evidence in [
        "the record's 1.Ra5 fails to a6!",
        "forced in 1, as in 1.Rh8#",
        "as well as the record's own key",
    ] {
        assert_has(&listed, evidence);
    }
}

#[test]
fn lines_of_help_play_are_in_the_order_of_their_text() {
    let arguments = [
        "solve",
        "3k4/P7/2Q5/8/8/8/8/R3K2R b KQ -",
        "--stipulation=h#2",
    ];
    let row = &json(&arguments, "").rows()[0];
    let lines: Vec<String> = serde_json::from_value(row["solutions"].clone()).unwrap();
    assert!(lines.iter().any(|line| line.contains("e1c1")));
    assert!(lines.iter().any(|line| line.contains("a7a8r")));
    assert!(lines.is_sorted());
}

#[test]
fn no_sentence_calls_a_stalemate_a_mate() {
    for (board, stipulation, expected) in [
        ("8/8/8/8/8/6p1/5prb/3K1Nkb", "ser-h=5", "A model stalemate"),
        (
            "8/8/8/8/8/6p1/5prb/3K1Nkb",
            "ser-h=6",
            "Stalemate can be reached in 5",
        ),
        ("k7/8/2K5/8/8/8/8/1R6", "=1", "An ideal stalemate"),
        ("7k/8/5K2/8/8/8/8/Q7", "=2", "different stalemates"),
    ] {
        let arguments = [
            "score",
            board,
            "--stipulation",
            stipulation,
            "--weights=problemist",
        ];
        let row = &json(&arguments, "").rows()[0];
        let findings = row["findings"].as_array().unwrap().iter();
        let texts = findings
            .map(|finding| &finding["text"])
            .chain([&row["summary"]]);
        let sentences: String = texts.map(|text| text.to_string()).collect();
        assert_has(&sentences, expected);
        assert!(
            !sentences.contains(" mat") && !sentences.contains("Mate"),
            "{sentences}"
        );
    }
}

#[test]
fn the_men_who_force_a_selfmate_are_not_idle() {
    let board = "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b";
    let arguments = ["score", board, "--stipulation=s#2", "--weights=problemist"];
    let pauly = json(&arguments, "").rows()[0]["findings"].to_string();
    assert!(
        pauly.contains("The position has 14 men") && !pauly.contains("no work"),
        "{pauly}"
    );
}
