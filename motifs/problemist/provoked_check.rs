//! Finds the checks that a move of the attacker's newly allows.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::Position;

use super::common::what_if::after_same_move;

struct ProvokedCheck;
krasa::register_motif!(ProvokedCheck);

impl Motif for ProvokedCheck {
    fn about(&self) -> About {
        let description = "A move of the attacker's lets the defender give a check that he did \
                           not have before it.";
        About::new("provoked-check", Scope::Line, description)
            .family(Family::Key)
            .term("points", "for each check")
            .term("key", "besides, if it is the key that allows it")
            .term_title("key", "Key that provokes a check")
            .example("8/8/8/8/1BB5/NN6/krQ5/7K w", 2)
            .hit(
                "8/8/8/8/1BB5/NN6/krQ5/7K w",
                "Qh7 Rb1+ Qxb1#",
                "1.Qh7 has allowed the check 1...Rb1+.",
            )
            .miss("5K1k/5Q1B/3n2r1/8/8/8/8/8 w", "Qxg6 Nb5 Qg7#")
            .miss("8/3PK3/5R2/4k3/3n4/3Q4/8/8 w", "d8=N Nc6+ Nxc6#")
            .miss("5K1k/5Q1B/6r1/8/8/8/8/8 w", "Bg8 Rxg8+ Qxg8#")
    }

    fn on_ply(&self, check: &Ply, found: &mut Findings) {
        if check.is_attack() || !check.after().is_check() {
            return;
        }
        let Some(attack) = check.previous() else {
            return;
        };
        // An attacker in check provokes nothing: he does what he must.
        let Ok(passed) = attack.before().clone().swap_turn() else {
            return;
        };
        if after_same_move(&passed, check.played()).is_some_and(|after| after.is_check()) {
            return;
        }
        let finding = found.finding().by(attack.mover()).count("points");
        finding.count_if("key", attack.number() == 1).note(|| {
            Note::new(format!(
                "{} has allowed the check {}",
                attack.name(),
                check.name()
            ))
            .squares(check.after().checkers())
        });
    }
}
