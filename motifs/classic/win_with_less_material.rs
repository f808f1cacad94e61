use krasa::motif::{About, Findings, Motif, Note, Problem, Reach, Scope};

struct WinWithLessMaterial;
krasa::register_motif!(WinWithLessMaterial);

impl Motif for WinWithLessMaterial {
    fn about(&self) -> About {
        About::new(
            "win-with-less-material",
            Scope::Problem,
            "The attacker starts with less material.",
        )
        .term("points", "for each point of the difference")
        .reach(Reach::Ply)
        .example("5r1k/2r2P2/3qbRPp/1p1n4/p2pB3/4p1NP/PP6/6RK w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let material = |side| -> f64 {
            let counts = problem
                .board()
                .material_side(side)
                .zip_role()
                .into_iter()
                .take(5);
            counts
                .map(|(role, count)| problem.value(role) * f64::from(count))
                .fold(0.0, |a, b| a + b)
        };
        let (own, theirs) = (material(problem.attacker()), material(!problem.attacker()));
        if own < theirs {
            found.finding().amount("points", theirs - own).note(|| {
                let side = problem.attacker();
                Note::new(format!(
                    "{side} wins though behind in material, {own} to {theirs}"
                ))
            });
        }
    }
}
