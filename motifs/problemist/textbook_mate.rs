//! Finds the elementary mates of a bare king, which a beginner learns and no composer publishes.

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::{Bitboard, Role};
use krasa::text;

use super::common::solution_phases;

struct TextbookMate;
krasa::register_motif!(TextbookMate);

impl Motif for TextbookMate {
    fn about(&self) -> About {
        let description = "A bare king is mated by a force whose method every textbook teaches: \
                           one or two queens and rooks, two bishops, or a bishop and a knight. \
                           At least one mate is on the edge. No pawn takes part, but to become \
                           such a queen with the key.";
        About::new("textbook-mate", Scope::Problem, description)
            .family(Family::MatePictures)
            .term("points", "for the problem")
            .example("8/8/8/8/6K1/8/R7/6k1 w", 3)
            .hit(
                "8/8/8/1RKR4/8/8/8/4k3 w",
                "Rb2 Kf1 Rd1#",
                "This is the textbook mate of a bare king by rook and rook.",
            )
            .hit("8/4R1K1/8/4R3/7k/8/8/8 w", "#3:", "by rook and rook.")
            .hit("8/6P1/8/k1K5/8/8/8/8 w", "#2:", "by queen.")
            .miss("8/5P1k/5K2/8/8/8/8/8 w", "#2:")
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
        let keys = problem.solution().keys();
        if keys.iter().any(|key| key.promotion() == Some(Role::Queen)) {
            roles.push(Role::Queen);
        }
        roles.sort_unstable();
        let is_elementary = matches!(
            roles[..],
            [Role::Rook | Role::Queen]
                | [Role::Rook | Role::Queen, Role::Rook | Role::Queen]
                | [Role::Knight | Role::Bishop, Role::Bishop]
        );
        if is_elementary && problem.mates().iter().any(is_on_edge) && !has_pawn_play(problem) {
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

fn is_on_edge(mate: &MatePicture) -> bool {
    Bitboard::EDGES.contains(mate.king())
}

/// Whether a pawn takes part in a mate, or moves before it. A key that queens is no play of the pawn's.
fn has_pawn_play(problem: &Problem) -> bool {
    let has_pawn = |mate: &MatePicture| mate.participants().intersects(mate.board().pawns());
    let moves_pawn = |phase: &Phase| {
        phase.attack().is_some_and(|attack| {
            let is_queening_key =
                phase.number() == 1 && attack.played.promotion() == Some(Role::Queen);
            attack.played.role() == Role::Pawn && !is_queening_key
        })
    };
    problem.mates().iter().any(has_pawn) || solution_phases(problem).any(moves_pawn)
}
