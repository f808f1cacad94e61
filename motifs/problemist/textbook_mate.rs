//! Finds the elementary mates of a bare king, which a beginner learns and no composer publishes.

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Role};
use krasa::text;

use super::common::solution_phases;

struct TextbookMate;
krasa::register_motif!(TextbookMate);

impl Motif for TextbookMate {
    fn about(&self) -> About {
        let description = "A bare king is mated on the edge by a force whose method every \
                           textbook teaches: one or two queens and rooks, two bishops, or a \
                           bishop and a knight. No pawn takes part.";
        About::new("textbook-mate", Scope::Problem, description)
            .family(Family::MatePictures)
            .term("points", "for the problem")
            .example("8/8/8/8/6K1/8/R7/6k1 w", 3)
            .hit(
                "8/8/8/1RKR4/8/8/8/4k3 w",
                "Rb2 Kf1 Rd1#",
                "This is the textbook mate of a bare king by rook and rook.",
            )
            .miss("8/7k/8/5K2/8/3R4/8/1B6 w", "Kf6 Kg8 Rd8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let board = problem.board();
        if board.by_color(!problem.attacker()).more_than_one() {
            return;
        }
        let pieces = board.occupied() & !board.kings() & !board.pawns();
        let mut roles: Vec<Role> = pieces
            .into_iter()
            .filter_map(|square| board.role_at(square))
            .collect();
        roles.sort_unstable();
        let is_elementary = matches!(
            roles[..],
            [Role::Rook | Role::Queen]
                | [Role::Rook | Role::Queen, Role::Rook | Role::Queen]
                | [Role::Knight | Role::Bishop, Role::Bishop]
        );
        if is_elementary && problem.mates().iter().all(is_plain) && !pawn_moves(problem) {
            found.finding().count("points").note(|| {
                let force = text::list(roles.iter().map(|&role| text::role(role)));
                Note::new(format!(
                    "this is the textbook mate of a bare king by {force}"
                ))
                .gist("a textbook mate")
                .squares(pieces)
            });
        }
    }
}

/// Whether the king is mated on the edge, with no help from a pawn.
fn is_plain(mate: &MatePicture) -> bool {
    let is_on_edge = Bitboard::EDGES.contains(mate.king());
    is_on_edge && mate.participants().is_disjoint(mate.board().pawns())
}

/// Whether the solution has a pawn's move before the mate.
fn pawn_moves(problem: &Problem) -> bool {
    let mut attacks = solution_phases(problem).filter_map(|phase| phase.attack());
    attacks.any(|attack| attack.played.role() == Role::Pawn)
}
