//! Finds the Indian theme: a critical move, a self-interference, and then a discovered check.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, owned_man, pins};
use krasa::shakmaty::{Move, Position, Role, attacks};
use krasa::task::Genre;

use super::common::{Shown, SolutionLine, by_manoeuvre, origin};

struct Indian;
krasa::register_motif!(Indian);

impl Motif for Indian {
    fn about(&self) -> About {
        let description = "A line piece crosses a critical square. Another man shuts it off \
                           there, so that the king can step onto its line or the defender is \
                           not stalemated, and then moves away with discovered check.";
        About::new("indian", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each critical move")
            .includes(&["battery"])
            .genres(&[Genre::Direct, Genre::Help])
            .example("8/8/1p6/8/K1B1R3/2k5/4R3/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for (critical, lines) in by_manoeuvre(problem, |line| critical_move(problem, line)) {
            found
                .finding()
                .count("points")
                .shown_along(&lines)
                .note(|| {
                    let discovery = &lines[0];
                    let square = origin(discovery.last);
                    let rear = owned_man(discovery.end.board(), critical.to());
                    let text = format!(
                        "{rear} crosses {square} and is shut off there, for the discovery: {}",
                        discovery.name(problem)
                    );
                    Note::new(text)
                        .gist("Indian")
                        .arrows(origin(critical), [critical.to()])
                        .squares([square])
                });
        }
    }
}

/// The earlier move by which the checking piece crossed the square that the line's last move
/// leaves. The move before that one must have shut it off there, and so let the defender move.
fn critical_move(problem: &Problem, discovery: &SolutionLine) -> Option<Move> {
    let square = origin(discovery.last);
    let mut earlier = discovery.earlier_moves();
    if earlier.next()?.to() != square {
        return None;
    }
    let board = discovery.end.board();
    let king = board.king_of(discovery.end.turn())?;
    let critical = earlier.find(|&played| {
        board.piece_at(played.to()) == Some(played.role().of(!discovery.end.turn()))
            && attacks::between(origin(played), played.to()).contains(square)
            && attacks::between(played.to(), king).contains(square)
    })?;
    let is_check = discovery.end.checkers().contains(critical.to());
    let reply = discovery.reply();
    let steps_onto_line = reply.is_some_and(|reply| reply.role() == Role::King);
    // In a threat, the man that was unpinned has not yet left the line.
    let mut pins = pins(board, discovery.end.turn()).into_iter();
    let is_pin = reply.is_none() && pins.any(|(_, pinner)| pinner == critical.to());
    let was_stalemate = || {
        let before = discovery.position_before(problem, 3);
        before.is_some_and(|before| before.swap_turn().is_ok_and(|passed| passed.is_stalemate()))
    };
    let is_indian = (is_check && steps_onto_line) || ((is_check || is_pin) && was_stalemate());
    is_indian.then_some(critical)
}
