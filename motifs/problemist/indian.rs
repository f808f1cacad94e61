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
            .hit(
                "8/8/1p6/8/K1B1R3/2k5/4R3/8 w",
                "Ba6 b5+ Kxb5 Kd3 Kb4#",
                "White's bishop on a6 crosses b5 and is shut off there, for the discovery: after \
                 1.Ba6 b5+ 2.Kxb5, 2...Kd3 3.Kb4#.",
            )
            .hit(
                "8/8/8/8/4p3/2N3R1/5p2/K2Rbk2 w",
                "Ka2 e3 Ra1 e2 Nb1 Ba5 Nd2#",
                "White's rook on a1 crosses b1 and is shut off there, for the discovery: after \
                 1.Ka2 e3 2.Ra1 e2 3.Nb1, the threat 4.Nd2#.",
            )
            .hit(
                "3b1q2/1r5p/K3k2r/n3B2p/4BP2/3P4/4R3/8 w",
                "h#2.5: Bh1 Qc5 Rg2 Kd5+ Rg6#",
                "White's bishop on h1 crosses g2 and is shut off there, for the discovery: \
                 1...Bh1 2.Qc5 Rg2 3.Kd5+ Rg6#.",
            )
            .miss("8/8/8/8/K1B1R3/2k5/4R3/8 w", "Re1 Kb2 Kb4 Kc2 R4e2#")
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
