//! Finds an attacker that starts with less material than the defender.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Reach, Scope};
use krasa::shakmaty::{Color, Role};

struct WinWithLessMaterial;
krasa::register_motif!(WinWithLessMaterial);

impl Motif for WinWithLessMaterial {
    fn about(&self) -> About {
        About::new(
            "win-with-less-material",
            Scope::Problem,
            "The attacker starts with less material.",
        )
        .family(Family::Combinations)
        .commonplace()
        .term("points", "for each point of the difference")
        .reach(Reach::Ply)
        .example("5r1k/2r2P2/3qbRPp/1p1n4/p2pB3/4p1NP/PP6/6RK w", 3)
        .hit(
            "5K1k/8/6Pr/8/8/8/8/8 w",
            "g7+ Kh7 g8=Q#",
            "White wins though behind in material, 1 to 5.",
        )
        .miss("5K1k/8/6Pp/8/8/8/8/8 w", "g7+ Kh7 g8=Q#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let side = problem.attacker();
        let own = material(problem, side);
        let theirs = material(problem, !side);
        if own < theirs {
            found.finding().amount("points", theirs - own).note(|| {
                Note::new(format!(
                    "{side} wins though behind in material, {own} to {theirs}"
                ))
            });
        }
    }
}

/// The value of one side's men in the diagram, without the king.
fn material(problem: &Problem, side: Color) -> f64 {
    let mut total = 0.0;
    for (role, count) in problem.board().material_side(side).zip_role() {
        if role != Role::King {
            total += problem.value(role) * f64::from(count);
        }
    }
    total
}
