//! Series-movers: solved against a slow, obvious solver, and then read, judged, scored and printed.

use krasa::shakmaty::{Chess, Move, Position, PositionError};
use krasa::solver::Solver;
use krasa::task::{Aim, Genre, Stipulation, Task, parse_fen};
use serde_json::json as value;

use crate::generate::{Positions, fen};
use crate::solver::after;
use crate::support::{Folder, assert_has, json, run};

/// 1.a5 2.a4 3.a3 4.a2 Nb3# is its only ser-h#4.
const PAWN_RUN: &str = "8/p7/8/2N5/8/8/8/k1K5";
const SOLUTION: &str = "1.a5 2.a4 3.a3 4.a2 Nb3#";

/// Every solution in at most so many moves of the side to move.
fn naive_lines(position: &Chess, stipulation: Stipulation, moves: u32) -> Vec<Vec<Move>> {
    let is_over = |end: &Chess| match stipulation.aim() {
        Aim::Mate => end.is_checkmate(),
        _ => end.is_stalemate(),
    };
    let mut lines = Vec::new();
    for played in position.legal_moves() {
        let next = after(position, played);
        let mut endings = next.legal_moves();
        endings.retain(|reply| is_over(&after(&next, *reply)));
        let is_forced = endings.len() == next.legal_moves().len();
        match stipulation.genre() {
            Genre::Series if is_over(&next) => lines.push(vec![played]),
            Genre::Series => {}
            Genre::SeriesSelf if !is_forced => {}
            _ => lines.extend(endings.into_iter().map(|reply| vec![played, reply])),
        }
        if moves > 1 && !next.is_check() {
            let passed = next
                .swap_turn()
                .or_else(PositionError::ignore_too_much_material);
            let rests = naive_lines(&passed.unwrap(), stipulation, moves - 1);
            lines.extend(rests.into_iter().map(|rest| [vec![played], rest].concat()));
        }
    }
    lines
}

fn compare(written: &str, positions: impl Iterator<Item = Chess>) {
    let solver = Solver::with_hash(1).unwrap();
    let stipulation: Stipulation = written.parse().unwrap();
    let sorted = |lines: &[Vec<Move>]| {
        let mut texts: Vec<String> = lines.iter().map(|line| format!("{line:?}")).collect();
        texts.sort();
        texts
    };
    let mut solved = 0;
    for position in positions {
        let task = Task::new(position.clone(), Some(stipulation));
        let solution = solver.answer(&task).unwrap();
        let found = solution
            .as_ref()
            .map_or(&[][..], |found| found.help_lines());
        let expected = naive_lines(&position, stipulation, stipulation.moves());
        assert_eq!(
            sorted(found),
            sorted(&expected),
            "{} {written}",
            fen(&position)
        );
        solved += usize::from(!expected.is_empty());
    }
    assert!(solved > 0, "no position has a {written}");
}

#[test]
fn series_equal_those_of_a_naive_solver() {
    let few_moves = |position: &Chess| position.legal_moves().len() < 12;
    let weak_side_starts = |seed| {
        let reply = |position: Chess| Some(after(&position, *position.legal_moves().last()?));
        Positions(seed).filter_map(reply).filter(few_moves)
    };
    for written in ["ser-#2", "ser-=2"] {
        compare(written, Positions(31).take(100));
    }
    compare("ser-#4", Positions(32).filter(few_moves).take(20));
    for written in ["ser-h#1", "ser-h#2", "ser-h=2"] {
        compare(written, weak_side_starts(33).take(100));
    }
    for written in ["ser-h#4", "ser-h=4"] {
        compare(written, weak_side_starts(34).take(10));
    }
    let selfmate = parse_fen("KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w").unwrap();
    compare("ser-s#3", weak_side_starts(35).take(100).chain([selfmate]));
}

#[test]
fn a_stipulation_is_read_as_people_write_it() {
    for written in [
        "ser-h#9",
        "Ser.H#9",
        "SER-H# 9",
        "serh#9",
        "series helpmate in 9",
    ] {
        let stipulation: Stipulation = written.parse().unwrap();
        assert_eq!(
            (stipulation.to_string(), stipulation.moves()),
            ("ser-h#9".into(), 9)
        );
    }
    let error = |written: &str| written.parse::<Stipulation>().unwrap_err().to_string();
    assert_has(&error("ser-#251"), "1 to 250");
    assert_has(&error("ser-#0"), "1 to 250");
    assert_has(&error("ser-h#2.5"), "not an orthodox stipulation");
    assert_has(&error("ser-r#2"), "not an orthodox stipulation");
}

#[test]
fn each_move_of_a_series_has_a_number() {
    let arguments = ["solve", PAWN_RUN, "--stipulation=ser-h#4"];
    let report = run(&arguments).out;
    assert_has(&report, "Serieshelpmate in 4, Black to play");
    assert_has(&report, SOLUTION);
    let row = &json(&arguments, "").rows()[0];
    assert_eq!(row["solutions"], value!(["a7a5 a5a4 a4a3 a3a2 c5b3"]));
    assert_eq!(
        (&row["shortest"], &row["sound"]),
        (&value!(4), &value!(true))
    );
    for (format, moves) in [
        ("pgn", "1... a5 2. -- a4 3. -- a3 4. -- a2 5.\nNb3#"),
        ("olv", "1.a7-a5 2.a5-a4 3.a4-a3 4.a3-a2 Sc5-b3 #"),
        ("csv", SOLUTION),
    ] {
        assert_has(
            &run(&[&arguments[..], &["--format", format]].concat()).out,
            moves,
        );
    }
}

#[test]
fn a_series_with_a_move_to_spare_is_short_and_cooked() {
    let arguments = ["solve", PAWN_RUN, "--stipulation=ser-h#5"];
    assert_eq!(
        json(&arguments, "").rows()[0]["faults"],
        value!(["cook", "short"])
    );
    assert_has(
        &run(&arguments).out,
        &format!("it can be done in 4, as in {SOLUTION}"),
    );
}

#[test]
fn the_longest_series_ends_in_an_answer_or_a_limit() {
    let status = |board| {
        json(
            &["solve", board, "--stipulation=ser-h#250", "--max-lines=99"],
            "",
        )
        .column("status")
    };
    assert_eq!(status("k7/8/8/8/8/8/8/2K3B1"), ["no-solution"]);
    assert_eq!(status("7R/8/8/8/8/8/k7/2K5"), ["unknown"]);
}

#[test]
fn a_records_own_series_is_read_in_every_format() {
    let olive = "---\nalgebraic:\n  white: [Kc1, Sc5]\n  black: [Ka1, Pa7]\nstipulation: ser-h#4\n";
    let pgn = format!("[FEN \"{PAWN_RUN} b - - 0 1\"]\n[Stipulation \"ser-h#4\"]\n\n");
    for record in [
        format!("{olive}solution: \"1.a7-a5 2.a5-a4 3.a4-a3 4.a3-a2 Sc5-b3 #\"\n"),
        format!("{pgn}1... a5 2. -- a4 3. -- a3 4. -- a2 5. Nb3# *\n"),
        format!("{pgn}{SOLUTION} *\n"),
        format!("{PAWN_RUN} b - - ser-h#4; pv a5 a4 a3 a2 Nb3#;\n"),
        format!("fen,stipulation,moves\n{PAWN_RUN},ser-h#4,a5 a4 a3 a2 Nb3#\n"),
    ] {
        let outcome = json(&["solve", "-"], &record);
        assert_eq!(outcome.err, "", "{record}");
        let own_line = value!(["a7a5", "a5a4", "a4a3", "a3a2", "c5b3"]);
        assert_eq!(outcome.rows()[0]["own_line"], own_line, "{record}");
    }
}

#[test]
fn set_play_is_the_other_sides_move_at_once() {
    let input = "beg pie whi kb6 rc1 bla ka8 ph3 sti ser-h#1 opt set end";
    let report = Folder::new().feed(&["solve", "-"], input).out;
    assert_has(&report, "Set play:\n  1...Rc8#\nSolution:\n  1.h2 Rc8#");
}

#[test]
fn a_series_is_scored_move_by_move_and_read_back() {
    let arguments = ["score", "k7/8/1K6/8/8/8/3P4/8", "--stipulation=ser-#5"];
    let arguments = [
        &arguments[..],
        &["--weights=problemist", "--line=d4 d5 d6 d7 d8=R"],
    ]
    .concat();
    assert_has(&run(&arguments).out, "has gone all the way, to 5.d8=R#");
    let scored = json(&arguments, "");
    let merged = json(&["rank", "-"], &scored.out);
    assert_eq!(merged.rows()[0]["beauty"], scored.rows()[0]["beauty"]);
}
