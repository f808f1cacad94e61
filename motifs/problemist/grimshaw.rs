//! Finds the Grimshaw: a rook and a bishop, or men that move like them, interfere with each other
//! on one square.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Move, Position, Role, Square};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::super::help::common::solutions;
use super::common::interferences::exploits_interference;
use super::common::what_if::is_shut_off;
use super::common::{
    Shown, is_just_taken, is_orthogonal, origin, thematic_phases, thematic_solution_phases,
};

struct Grimshaw;
krasa::register_motif!(Grimshaw);

impl Motif for Grimshaw {
    fn about(&self) -> About {
        let description = "Two defenders that move on unlike lines, as a rook and a bishop do, \
                           each shut the other off on the same square, and the play after each \
                           closing needs it. A pawn whose double step is barred can take the \
                           rook's part.";
        About::new("grimshaw", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each square, in the solution at any depth")
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Grimshaw outside the solution")
            .includes(&["interference"])
            .genres(&[Genre::Direct, Genre::Help])
            .example("3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8 w", 2)
            .hit(
                "3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8 w",
                "Qd7 Bb6+ c7#",
                "After 1.Qd7, the bishop on a7 and the pawn on b7 shut each other off on b6: \
                 1...b6 2.Qg4# and 1...Bb6+ 2.c7#.",
            )
            .miss("3K4/bpQ5/2P5/p1PN2p1/k7/3B4/PP6/8 w", "Qd7 Bb6+ c7#")
            .miss("5NKR/7N/4p2k/8/5Rp1/5r2/3q4/8 w", "Rxg4 Qf4 Ng5#")
            .miss(
                "K2Q4/N1Rn1k1r/P1p2PNb/2n1pP2/B7/3p1b2/4qrp1/6R1 w",
                "#3: Nc8 Bf8 Qxf8#",
            )
            .miss(
                "4nK2/5N2/1BP1R1p1/N1P1P3/B4p2/4kP2/b1P5/1rnQ1Rb1 w",
                "Nd6 Nxd6 Bb3 Rxb3 exd6#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        report_help_play(problem, found);
        let mut squares = Bitboard::EMPTY;
        let mut pairs = Vec::new();
        for phase in thematic_phases(problem) {
            // The solution comes first. Another phase counts only if that has none.
            if phase.is_actual() || pairs.is_empty() {
                pairs.extend(
                    mutual_interferences(problem, phase)
                        .into_iter()
                        .map(|pair| (phase, pair)),
                );
            }
        }
        for &(phase, pair) in &pairs {
            let square = pair[0].played.to();
            if !squares.insert(square) {
                continue;
            }
            if !phase.is_actual() {
                found
                    .finding()
                    .count("virtual")
                    .note(|| describe_grimshaw(phase, pair));
                return;
            }
            let mut finding = found.finding().count("points");
            for &(phase, pair) in pairs
                .iter()
                .filter(|(_, pair)| pair[0].played.to() == square)
            {
                finding = finding.shown_after(phase, pair);
            }
            finding.note(|| describe_grimshaw(phase, pair));
        }
    }

    /// Two moves must cross. Each must then defend, and each must shut the other man off.
    fn nearness(&self, problem: &Problem) -> f64 {
        let mut most_steps = 0;
        for phase in thematic_solution_phases(problem) {
            let steps = |played: Move, other: Move| {
                let mut defences = phase.defences().iter();
                match defences.find(|defence| defence.played == played) {
                    Some(defence) if shuts_off(problem, phase, defence, origin(other)) => 4,
                    Some(_) => 1,
                    None => 0,
                }
            };
            let moves = phase.position().legal_moves();
            for &first in &moves {
                for &second in moves.iter().filter(|&&second| cross(first, second)) {
                    if is_long_range(first) && is_long_range(second) {
                        most_steps =
                            most_steps.max(1 + steps(first, second) + steps(second, first));
                    }
                }
            }
        }
        f64::from(most_steps) / 9.0
    }
}

fn describe_grimshaw(phase: &Phase, [orthogonal, diagonal]: [&Defence; 2]) -> Note {
    let square = orthogonal.played.to();
    let pair = Bitboard::from(origin(orthogonal.played)).with(origin(diagonal.played));
    let text = format!(
        "{}, {} shut each other off on {square}: {} and {}",
        phase.name(),
        men(phase.board(), pair),
        phase.variation_name(orthogonal),
        phase.variation_name(diagonal)
    );
    with_arrows(Note::new(text), pair, square)
}

fn with_arrows(note: Note, pair: Bitboard, square: Square) -> Note {
    let note = note.gist("Grimshaw");
    pair.into_iter()
        .fold(note, |note, from| note.arrows(from, [square]))
}

/// Whether the first move comes along a rank or file, and the second along a diagonal, to one empty
/// square.
fn cross(orthogonal: Move, diagonal: Move) -> bool {
    orthogonal.to() == diagonal.to()
        && !orthogonal.is_capture()
        && !diagonal.is_capture()
        && is_orthogonal(orthogonal)
        && !is_orthogonal(diagonal)
}

/// Whether the man that makes a move has a line that could be closed.
fn is_long_range(played: Move) -> bool {
    matches!(played.role(), Role::Bishop | Role::Rook | Role::Queen)
}

/// The pairs of defences that shut each other off: the one along a rank or file first.
fn mutual_interferences<'a>(problem: &Problem, phase: &Phase<'a>) -> Vec<[&'a Defence; 2]> {
    let mut pairs = Vec::new();
    for first in phase.defences() {
        for second in phase.defences() {
            if cross(first.played, second.played)
                && shuts_off(problem, phase, first, origin(second.played))
                && shuts_off(problem, phase, second, origin(first.played))
            {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

/// Whether each answer to `defence` needs it to stand in the way of the man on `victim`.
/// Outside the solution the defence must also be free of duals.
fn shuts_off(problem: &Problem, phase: &Phase, defence: &Defence, victim: Square) -> bool {
    let square = defence.played.to();
    // A queen takes over the line that she closes, unless a pin keeps her from stopping the mate.
    let takes_over = defence.played.role() == Role::Queen && defence.mate_in > 1;
    if takes_over || is_just_taken(defence) {
        return false;
    }
    let mut answers = defence.continuations.iter();
    (phase.is_actual() || !phase.is_dual(defence))
        && answers.all(|answer| {
            exploits_interference(problem, answer, phase.number() + 1, victim, square)
        })
}

/// Reports two solutions of help play in which the same two men shut each other off from the mate.
fn report_help_play(problem: &Problem, found: &mut Findings) {
    let solutions = solutions(problem);
    let mut squares = Bitboard::EMPTY;
    let closings: Vec<(&[Move], usize)> = solutions
        .iter()
        .flat_map(|&line| {
            (0..line.len())
                .rev()
                .skip(1)
                .step_by(2)
                .map(move |ply| (line, ply))
        })
        .collect();
    let shuts_off = |(line, ply): (&[Move], usize), victim: Move| {
        let mate = problem.position_after(line);
        mate.us().contains(line[ply].to())
            && is_shut_off(problem, &mate, 0, origin(victim), line[ply].to())
    };
    for &first in &closings {
        for &second in &closings {
            let [orthogonal, diagonal] = [first, second].map(|(line, ply)| line[ply]);
            let square = orthogonal.to();
            if !cross(orthogonal, diagonal)
                || !shuts_off(first, diagonal)
                || !shuts_off(second, orthogonal)
                || !squares.insert(square)
            {
                continue;
            }
            let mut finding = found.finding().count("points");
            for (line, ply) in [first, second] {
                finding = finding.shown_in(line[..=ply].iter().copied().map(Some));
            }
            finding.note(|| {
                let text = format!(
                    "two men shut each other off on {square}: {} and {}",
                    problem.line_name(first.0),
                    problem.line_name(second.0)
                );
                with_arrows(
                    Note::new(text),
                    Bitboard::from(origin(orthogonal)).with(origin(diagonal)),
                    square,
                )
            });
        }
    }
}
