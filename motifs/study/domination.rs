//! Finds a piece with many squares, on each of which it is lost.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role, Square};
use krasa::task::Aim;

use super::super::combination::common::{after, threatens_mate, wins_within};

/// A piece with fewer squares is only trapped.
const MIN_SQUARES: usize = 6;

struct Domination;
krasa::register_motif!(Domination);

impl Motif for Domination {
    fn about(&self) -> About {
        let description = "A piece has six squares or more, and on each it is taken at once or \
                           after one check, such as a fork or a skewer. No mate is threatened, \
                           and the attacker then wins it.";
        About::new("domination", Scope::Line, description)
            .family(Family::Studies)
            .term("points", "for each piece")
            .term("squares", "for each of its squares")
            .term(
                "indirect",
                "for each square on which it takes a check to win it",
            )
            .term_title("squares", "Dominated squares")
            .term_title("indirect", "Squares dominated by a check")
            .aims(Aim::OPEN)
            .example_play("8/1B3N2/6k1/8/8/1N3K2/8/3r4 w", "+", "Ke2 Rg1 Kf2 Rd1 Bf3")
            .hit(
                "8/1B3N2/6k1/8/8/1N3K2/8/3r4 w",
                "+: Ke2 Rg1 Kf2 Rd1 Bf3",
                "After 3.Bf3, Black's rook on d1 has 14 squares, and none of them is safe.",
            )
            .miss("8/1B3N2/6k1/8/8/5K2/8/3r4 w", "+: Ke2 Rg1 Kf2 Rd1 Bf3")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mut reported = Bitboard::EMPTY;
        for attack in line
            .plies()
            .step_by(2)
            .filter(|ply| !ply.after().is_check())
        {
            let position = attack.after();
            let board = position.board();
            for piece in position.us() & !board.pawns() & !board.kings() {
                let mut moves = position.legal_moves();
                moves.retain(|played| played.from() == Some(piece));
                let is_won =
                    || wins_within(line, &attack, piece.into(), 3) && !threatens_mate(&attack);
                if moves.len() < MIN_SQUARES
                    || reported.contains(attack.home_of(piece))
                    || !is_won()
                {
                    continue;
                }
                let Some(indirect) = count_indirect(attack.problem(), position, &moves) else {
                    continue;
                };
                reported.add(attack.home_of(piece));
                let finding = found.finding().at(&attack).count("points");
                finding
                    .amount("squares", moves.len() as f64)
                    .amount("indirect", indirect as f64)
                    .note(|| {
                        Note::new(format!(
                            "after {}, {} has {} squares, and none of them is safe",
                            attack.name(),
                            owned_man(board, piece),
                            moves.len()
                        ))
                        .gist("domination")
                        .squares([piece])
                        .squares(moves.iter().map(|played| played.to()))
                    });
            }
        }
    }
}

/// On how many of its squares a piece is not lost at once. It is `None` if it is safe on one.
fn count_indirect(problem: &Problem, position: &Chess, moves: &[Move]) -> Option<usize> {
    let mut indirect = 0;
    for &played in moves {
        let moved = after(position, played);
        let paid = problem.values().gain(played);
        if is_lost(problem, &moved, played.to(), paid) {
            continue;
        }
        indirect += 1;
        let checks = moved
            .legal_moves()
            .into_iter()
            .map(|check| after(&moved, check));
        let checks: Vec<Chess> = checks.filter(Chess::is_check).collect();
        let wins_it = |checked: &Chess| {
            let loses_it = |reply: Move| {
                let has_moved = reply.from() == Some(played.to());
                let square = if has_moved { reply.to() } else { played.to() };
                is_lost(
                    problem,
                    &after(checked, reply),
                    square,
                    paid + problem.values().gain(reply),
                )
            };
            let replies = checked.legal_moves();
            // A piece that falls only because it must stop a mate is not dominated.
            let is_attacked = checked
                .board()
                .attacks_to(played.to(), !checked.turn(), checked.board().occupied())
                .any();
            let king_can_move = replies.iter().any(|reply| reply.role() == Role::King);
            !replies.is_empty()
                && (is_attacked || king_can_move)
                && replies.into_iter().all(loses_it)
        };
        if !checks.iter().any(wins_it) {
            return None;
        }
    }
    Some(indirect)
}

/// Whether the side to move wins more on a square than it has `paid` to get there.
fn is_lost(problem: &Problem, position: &Chess, square: Square, paid: f64) -> bool {
    problem.values().best_exchange(position, Some(square)) > paid
}
