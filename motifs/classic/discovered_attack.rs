//! Finds an attack that a move uncovers. When strict, only a discovered check counts.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role, Square, attacks};
use krasa::task::Aim;

use super::super::combination::common::{Turn, hangs, turns};

struct DiscoveredAttack;
krasa::register_motif!(DiscoveredAttack);

impl Motif for DiscoveredAttack {
    fn about(&self) -> About {
        let description =
            "A move opens the line from one of the mover's other men to an enemy man.";
        About::new("discovered-attack", Scope::Ply, description)
            .family(Family::Tactics)
            .role_terms("target", &Role::ALL, "for each {} newly attacked")
            .term_title("target", "Discovered attack on a {}")
            .aims(Aim::MATE_OR_OPEN)
            .reach(Reach::Ply)
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
            .hit(
                "7k/7b/5Kp1/8/8/8/8/5Q2 w",
                "Qa1 g5 Kf7#",
                "uncovers an attack by White's queen on a1 on the king on h8.",
            )
            .miss("6k1/7b/5Kp1/8/8/8/8/5Q2 w", "Qa1 g5 Qa8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.problem().play().is_some() {
            return;
        }
        for discovery in discoveries(ply) {
            if !found.is_strict() || discovery.role == Role::King {
                report(ply, discovery, found);
            }
        }
    }

    /// In a combination or a study, it counts if it is a check or wins material: either the man that
    /// was uncovered takes its target, or the man that moved takes while that target is saved.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let problem = line.last().problem();
        if problem.play().is_none() {
            return;
        }
        for Turn {
            attack,
            reply,
            next,
        } in turns(line)
        {
            let capture = next.filter(|next| next.played().is_capture());
            let works = |discovery: &Discovery| {
                let takes_target = capture.is_some_and(|next| {
                    next.from() == discovery.slider && next.to() == discovery.target
                });
                let gains_time = hangs(problem, attack.after().board(), discovery.target)
                    && discovery.role != Role::Pawn
                    && reply.is_some_and(|reply| {
                        reply.from() == discovery.target && !reply.played().is_capture()
                    })
                    && capture.is_some_and(|next| next.from() == attack.to());
                discovery.role == Role::King || takes_target || gains_time
            };
            if let Some(discovery) = discoveries(&attack).into_iter().find(works)
                && attack.is_needed()
            {
                report(&attack, discovery, found);
            }
        }
    }
}

/// A slider, and the enemy man that a move has let it attack.
#[derive(Clone, Copy)]
struct Discovery {
    slider: Square,
    target: Square,
    role: Role,
}

/// Each attack that this move uncovers.
fn discoveries(ply: &Ply) -> Vec<Discovery> {
    let before = ply.before().board();
    let board = ply.after().board();
    let vacated = before.occupied() & !board.occupied();
    let mut discoveries = Vec::new();
    for slider in board.sliders() & board.by_color(ply.mover()) {
        let is_in_line = vacated
            .into_iter()
            .any(|square| attacks::ray(slider, square).any());
        if !is_in_line || ply.lands_on(slider) {
            continue;
        }
        let newly_attacked = board.attacks_from(slider) & !before.attacks_from(slider);
        for target in newly_attacked & board.by_color(!ply.mover()) {
            if let Some(role) = board.role_at(target) {
                discoveries.push(Discovery {
                    slider,
                    target,
                    role,
                });
            }
        }
    }
    discoveries
}

/// Reports one discovery, by the kind of man that it attacks.
fn report(ply: &Ply, discovery: Discovery, found: &mut Findings) {
    let Discovery {
        slider,
        target,
        role,
    } = discovery;
    found.finding().at(ply).count_role("target", role).note(|| {
        let board = ply.after().board();
        let attacker = owned_man(board, slider);
        let victim = man(board, target);
        let name = ply.name();
        Note::new(format!(
            "{name} uncovers an attack by {attacker} on {victim}"
        ))
        .arrows(slider, [target])
    });
}
