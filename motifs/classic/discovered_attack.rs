//! Finds an attack that a move uncovers. When strict, only a discovered check counts.

use krasa::motif::{About, Findings, Motif, Note, Ply, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role, attacks};

struct DiscoveredAttack;
krasa::register_motif!(DiscoveredAttack);

impl Motif for DiscoveredAttack {
    fn about(&self) -> About {
        let description =
            "A move opens the line from one of the mover's other men to an enemy man.";
        About::new("discovered-attack", Scope::Ply, description)
            .role_terms("target", &Role::ALL, "for each {} newly attacked")
            .reach(Reach::Ply)
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let before = ply.before().board();
        let board = ply.after().board();
        let vacated = before.occupied() & !board.occupied();
        for slider in board.sliders() & board.by_color(ply.mover()) {
            let is_in_line = vacated
                .into_iter()
                .any(|square| attacks::ray(slider, square).any());
            if !is_in_line || ply.lands_on(slider) {
                continue;
            }
            let newly_attacked = board.attacks_from(slider) & !before.attacks_from(slider);
            for target in newly_attacked & board.by_color(!ply.mover()) {
                let Some(role) = board.role_at(target) else {
                    continue;
                };
                if found.is_strict() && role != Role::King {
                    continue;
                }
                found.finding().count_role("target", role).note(|| {
                    let attacker = owned_man(board, slider);
                    let victim = man(board, target);
                    Note::new(format!(
                        "the move uncovers an attack by {attacker} on {victim}"
                    ))
                    .arrows(slider, [target])
                });
            }
        }
    }
}
