//! The goal-directed search against the plain one. A bound that is too strong would lose a cook.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use shakmaty::{Chess, Color, Position, Square};

use super::batch::Batch;
use super::cursor::Span;
use super::distance::{Distances, Placement};
use super::goal_directed::{GoalDirected, list_pictures};
use super::guide::PictureGuide;
use super::lines::{Guide, LineSearch};
use super::men::Men;
use super::picture::Picture;
use super::play::Play;
use super::solutions::Solutions;
use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove, scatter};
use crate::solver::search::budget::Budget;
use crate::solver::search::state::Search;
use crate::solver::search::table::{Key, Table};
use crate::task::{Stipulation, notation, parse_fen};

const MAX_LINES: u32 = 3000;

type Line = Vec<PackedMove>;

/// The side that makes each move of a line.
fn movers(play: Play, line: &Line) -> impl Iterator<Item = usize> {
    let last = line.len() - 1;
    (0..=last).map(move |index| match play.series_side() {
        _ if index == last => ATTACKER,
        Some(side) => side,
        None => (play.first_side() + index) % 2,
    })
}

/// The castling that each side plays in a line.
fn castling_in(play: Play, line: &Line) -> [Option<PackedMove>; 2] {
    let mut castling = [None; 2];
    for (side, &mv) in movers(play, line).zip(line) {
        if mv.kind() == MoveKind::Castle {
            castling[side] = Some(mv);
        }
    }
    castling
}

/// The men before each move of a line and after the last, and the board at the end.
fn follow(start: &Board, play: Play, line: &Line) -> (Vec<Men>, Board) {
    let mut board = *start;
    let mut men = Men::new(start, castling_in(play, line));
    let mut steps = vec![men];
    for (side, &mv) in movers(play, line).zip(line) {
        if side == ATTACKER {
            men.play::<ATTACKER>(&board, mv);
            board = board.play::<ATTACKER>(mv);
        } else {
            men.play::<DEFENDER>(&board, mv);
            board = board.play::<DEFENDER>(mv);
        }
        steps.push(men);
    }
    (steps, board)
}

fn all_pictures(men: &Men, play: Play, king: Square) -> Vec<Picture> {
    let mut pictures = Vec::new();
    let mut spans = vec![Span::default()];
    while let Some(span) = spans.pop() {
        let mut batch = Batch::new(span);
        if list_pictures(men, play, king, &mut batch).is_err() {
            spans.extend(batch.cursor.rest());
        }
        pictures.append(&mut batch.pictures);
    }
    pictures
}

/// Whether a line ends in the picture, and the bound leaves it enough moves all the way.
fn accounts_for(picture: &Picture, play: Play, steps: &[Men]) -> bool {
    let (end, earlier) = steps.split_last().unwrap();
    let is_on_goal = |man: usize| end.placements[man] == picture.goals[man];
    let has_slack = |(ply, men): (usize, &Men)| {
        let moves = men.moves_besides_castling(play.moves((earlier.len() - ply) as u8));
        picture.slack(men, moves, Distances::get()).is_some()
    };
    picture.placed.into_iter().all(is_on_goal)
        && !picture.away.into_iter().any(is_on_goal)
        && picture
            .captured
            .into_iter()
            .all(|man| end.placements[man] == Placement::CAPTURED)
        && earlier.iter().enumerate().all(has_slack)
}

/// What the solutions of a test have shown, so that it is known to have tested something.
#[derive(Debug, Default)]
struct Seen {
    lines: usize,
    castling: usize,
    en_passant: usize,
    promotions: usize,
    double_checks: usize,
}

struct Comparison {
    table: Table,
    seen: Seen,
}

impl Comparison {
    fn new() -> Comparison {
        Comparison {
            table: Table::new(4).unwrap(),
            seen: Seen::default(),
        }
    }

    /// Solves a problem both ways. Other pictures could lead the search to a line by chance, so it
    /// also checks that each line has a picture of its own.
    fn check(&mut self, position: &Chess, written: &str) {
        let stipulation: Stipulation = written.parse().unwrap();
        let play = Play::of(stipulation);
        let board = Board::new(position, stipulation.finisher(position.turn()));
        let budget = Budget::default();
        let mut search = Search::new(&self.table, &budget, play.rules, 0);
        let expected = Solutions::new(MAX_LINES);
        let result = LineSearch::new(&mut search, play, (), &expected).run(&board);
        if result == Err(Limit::Lines(MAX_LINES)) {
            return;
        }
        let found = Solutions::new(MAX_LINES);
        let goal_directed = GoalDirected::new(&board, play, &self.table);
        goal_directed.run(&mut search, &found).unwrap();
        let [expected, found] = [expected, found].map(Solutions::into_lines);
        let fen = crate::task::position::write_fen(position);
        assert!(
            HashSet::<&Line>::from_iter(&found) == HashSet::from_iter(&expected),
            "{fen} {written}"
        );
        let mut pictures = HashMap::new();
        for line in &expected {
            let (steps, end) = follow(&board, play, line);
            let king = end.king[DEFENDER];
            let of_job = pictures
                .entry((steps[0].castling, king))
                .or_insert_with(|| all_pictures(&steps[0], play, king));
            assert!(
                of_job
                    .iter()
                    .any(|picture| accounts_for(picture, play, &steps)),
                "{fen} {written} {:?}",
                PackedMove::to_line(line, position, stipulation.finisher(position.turn()))
            );
            let count = |kind| line.iter().filter(|mv| mv.kind() == kind).count();
            self.seen.lines += 1;
            self.seen.castling += count(MoveKind::Castle);
            self.seen.en_passant += count(MoveKind::EnPassant);
            self.seen.promotions += count(MoveKind::KnightPromotion);
            self.seen.double_checks += usize::from(end.checkers::<DEFENDER>().more_than_one());
        }
    }

    fn check_seeded(&mut self, written: &str, men: Range<usize>, count: usize) {
        let seed = crate::hash::stable_hash(written);
        self.check_all(written, scatter::positions(seed, men), count);
    }

    fn check_all(&mut self, written: &str, positions: impl Iterator<Item = Chess>, count: usize) {
        let lines_before = self.seen.lines;
        for position in positions.take(scatter::count(count)) {
            self.check(&position, written);
        }
        assert!(
            self.seen.lines > lines_before,
            "no position has a {written}"
        );
    }
}

#[test]
fn pictures_of_mates_lose_no_line() {
    let mut comparison = Comparison::new();
    comparison.check_seeded("h#1", 4..20, 1000);
    comparison.check_seeded("h#1.5", 3..16, 200);
    comparison.check_seeded("h#2", 2..12, 100);
    comparison.check_seeded("h#2.5", 1..5, 10);
    comparison.check_seeded("h#3", 1..3, 8);
    comparison.check_seeded("ser-#3", 2..12, 100);
    comparison.check_seeded("ser-#5", 1..4, 30);
    comparison.check_seeded("ser-h#3", 2..12, 100);
    comparison.check_seeded("ser-h#5", 2..6, 40);
    let seen = comparison.seen;
    let rarest = [seen.castling, seen.promotions, seen.double_checks];
    assert!(rarest.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn pictures_of_stalemates_lose_no_line() {
    let mut comparison = Comparison::new();
    comparison.check_seeded("h=1", 2..10, 2000);
    comparison.check_seeded("h=1.5", 2..9, 500);
    comparison.check_seeded("h=2", 2..8, 100);
    comparison.check_seeded("h=3", 1..3, 8);
    comparison.check_seeded("ser-=4", 2..7, 50);
    comparison.check_seeded("ser-h=4", 2..7, 50);
    comparison.check_seeded("ser-h=7", 1..4, 10);
    let seen = comparison.seen;
    assert!(seen.castling > 10 && seen.promotions > 10, "{seen:?}");
}

#[test]
fn pictures_allow_for_captures_en_passant() {
    let can_capture = |position: &Chess| position.legal_ep_square().is_some();
    let can_offer = |position: &Chess| {
        let mut moves = position.legal_moves().into_iter();
        moves.any(|played| can_capture(&notation::after(position, played)))
    };
    let mut comparison = Comparison::new();
    for written in ["h#0.5", "h=0.5", "h#1.5", "h=1.5", "ser-#2", "ser-=3"] {
        comparison.check_all(
            written,
            scatter::positions(4, 2..7).filter(can_capture),
            100,
        );
    }
    for written in ["h#1", "h#2", "h=2", "ser-h#3", "ser-h=3"] {
        comparison.check_all(written, scatter::positions(5, 2..7).filter(can_offer), 100);
    }
    assert!(comparison.seen.en_passant > 100, "{:?}", comparison.seen);
}

#[test]
fn a_capture_en_passant_may_uncover_two_checks() {
    let mut comparison = Comparison::new();
    comparison.check(
        &parse_fen("B3R3/3p4/8/4Pr2/3rkp2/3p4/8/K7 b").unwrap(),
        "h#1",
    );
    assert!(comparison.seen.en_passant > 0, "{:?}", comparison.seen);
}

#[test]
fn a_piece_may_be_shut_in_by_its_own_men() {
    let mut comparison = Comparison::new();
    comparison.check(&parse_fen("k7/8/8/2Q5/3b4/1p6/8/1K6 b").unwrap(), "ser-h=2");
    assert!(comparison.seen.lines > 0);
}

/// Pictures name the man who goes to each square, so two rooks that have changed places may no
/// longer have the moves to reach one.
#[test]
fn a_dead_end_is_none_for_like_men_who_have_changed_places() {
    let board = Board::new(&parse_fen("7k/8/8/8/8/8/1R6/R3K3 w").unwrap(), Color::White);
    let play = Play::of("ser-#5".parse().unwrap());
    let men_after = |line: [(Square, Square); 2]| {
        let mut men = Men::new(&board, [None; 2]);
        let mut board = board;
        for (from, to) in line {
            men.play::<ATTACKER>(&board, PackedMove::normal(from, to));
            board = board.play::<ATTACKER>(PackedMove::normal(from, to));
        }
        (men, Key::new(&board, ATTACKER))
    };
    let key = |(men, of_board): (Men, Key)| {
        PictureGuide::new(&[], Key::of_words([0; 8]), &men, play.moves(3)).key(of_board)
    };
    let one = men_after([(Square::A1, Square::A2), (Square::B2, Square::B1)]);
    let other = men_after([(Square::A1, Square::B1), (Square::B2, Square::A2)]);
    assert!(one.1 == other.1 && key(one) != key(other));
}
