//! Finds Turton doubling: one slider withdraws so that another can step in front of it on the line.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, attacks};
use krasa::task::Genre;

use super::common::what_if::without;
use super::common::{Shown, SolutionLine, by_manoeuvre, is_collinear, is_slider, origin};

struct Turton;
krasa::register_motif!(Turton);

impl Motif for Turton {
    fn about(&self) -> About {
        let description = "A line piece withdraws across a square. Another steps onto that \
                           square in front of it, and then advances along the line. The advance \
                           would fail without the support from behind.";
        About::new("turton", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each withdrawal")
            .genres(&[Genre::Direct, Genre::Help])
            .example("5R2/1kp2BP1/8/2P5/2K5/8/8/8 w", 3)
            .hit(
                "5R2/1kp2BP1/8/2P5/2K5/8/8/8 w",
                "Rh8 Ka6 g8=Q c6 Qa8#",
                "White's rook on h8 has withdrawn across g8, to double from behind: after 1.Rh8 \
                 Kc6 2.g8=Q, 2...Kb7 3.Qa8#.",
            )
            .miss("6R1/1kp2BP1/8/2P5/2K5/8/8/8 w", "Rh8 Ka6 g8=Q Ka5 Qa8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for (withdrawal, lines) in by_manoeuvre(problem, |line| withdrawal_behind(problem, line)) {
            found
                .finding()
                .count("points")
                .shown_along(&lines)
                .note(|| {
                    let advance = &lines[0];
                    let square = origin(advance.last);
                    let rear = owned_man(advance.end.board(), withdrawal.to());
                    let text = format!(
                        "{rear} has withdrawn across {square}, to double from behind: {}",
                        advance.name(problem)
                    );
                    Note::new(text)
                        .gist("Turton")
                        .arrows(origin(withdrawal), [withdrawal.to()])
                });
        }
    }
}

/// The earlier move by which a piece withdrew across the square that the line's last move starts
/// from, and now supports it from behind. The advancing piece must have just come there.
fn withdrawal_behind(problem: &Problem, advance: &SolutionLine) -> Option<Move> {
    let played = advance.last;
    let square = origin(played);
    let mut earlier = advance.earlier_moves();
    let doubling = earlier.next()?;
    if !is_slider(played.role()) || doubling.to() != square {
        return None;
    }
    let board = advance.end.board();
    let supporters = board.attacks_to(played.to(), !advance.end.turn(), board.occupied());
    earlier.find(|&withdrawal| {
        is_collinear(withdrawal, played)
            && attacks::between(origin(withdrawal), withdrawal.to()).contains(square)
            && attacks::between(withdrawal.to(), played.to()).contains(square)
            && supporters.contains(withdrawal.to())
            && is_support_needed(problem, advance, withdrawal) == Some(true)
    })
}

/// Whether, without the piece that withdrew, a capture of the advancing piece would refute it.
fn is_support_needed(problem: &Problem, advance: &SolutionLine, withdrawal: Move) -> Option<bool> {
    let unsupported = without(advance.end.board(), withdrawal.to(), advance.end.turn())?;
    let refutes = |capture: Move| {
        let after = unsupported.clone().play(capture).ok();
        let wins = after.and_then(|after| problem.wins_in(&after, advance.moves_left(problem)));
        advance.end.is_checkmate() || wins == Some(false)
    };
    let captures = unsupported.capture_moves().into_iter();
    Some(
        captures
            .filter(|capture| capture.to() == advance.last.to())
            .any(refutes),
    )
}
