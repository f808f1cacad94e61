//! Finds the checks that the attacker allows the defender to give.

use krasa::motif::{About, Findings, Line, Motif, Note, Scope};
use krasa::shakmaty::Position;

struct ProvokedCheck;
krasa::register_motif!(ProvokedCheck);

impl Motif for ProvokedCheck {
    fn about(&self) -> About {
        let description = "The attacker lets his own king be checked on the way to mate.";
        About::new("provoked-check", Scope::Line, description)
            .term("points", "for each check")
            .example("5K1k/5Q1B/6r1/8/8/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let attacker = line.mate().mover();
        let checks = line
            .plies()
            .filter(|ply| !ply.is_attack() && ply.after().is_check());
        for check in checks {
            let finding = found.finding().at(&check).by(attacker);
            finding.count("points").note(|| {
                Note::new(format!("the attacker has allowed {}", check.name()))
                    .squares(check.after().checkers())
            });
        }
    }
}
