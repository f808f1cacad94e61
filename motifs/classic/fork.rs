//! Finds a man that attacks two or more enemy men at once.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Reach, Scope, men, owned_man};
use krasa::shakmaty::{Position, Role};

struct Fork;
krasa::register_motif!(Fork);

impl Motif for Fork {
    fn about(&self) -> About {
        About::new(
            "fork",
            Scope::Ply,
            "The moved man attacks two or more enemy men.",
        )
        .role_terms("forker", &Role::ALL, "if a {} forks")
        .role_terms("target", &Role::ALL, "for each {} attacked")
        .term("extra-target", "for each target after the second")
        .reach(Reach::Ply)
        .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if !found.is_strict() {
            report_fork(ply, found);
        }
    }

    /// When strict, a fork counts only if it gives check and the forker then takes another target.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if !found.is_strict() {
            return;
        }
        let plies: Vec<Ply> = line.plies().collect();
        for [attack, _, next_attack] in plies.array_windows().step_by(2) {
            if attack.after().checkers().contains(attack.to())
                && captures_target(attack, next_attack)
            {
                report_fork(attack, found);
            }
        }
    }
}

/// Whether the man that moved in `fork` next captures a man that it attacked from there.
fn captures_target(fork: &Ply, next_attack: &Ply) -> bool {
    let board = fork.after().board();
    let target = next_attack.to();
    next_attack.from() == fork.to()
        && next_attack.played().is_capture()
        && board.attacks_from(fork.to()).contains(target)
        && board.piece_at(target) == next_attack.before().board().piece_at(target)
}

/// Reports a finding if the moved man attacks two or more enemy men.
fn report_fork(ply: &Ply, found: &mut Findings) {
    let board = ply.after().board();
    let forker = ply.to();
    let targets = board.attacks_from(forker) & board.by_color(!ply.mover());
    if !targets.more_than_one() {
        return;
    }
    let mut finding = found.finding().at(ply).count_role("forker", ply.role());
    for target in targets {
        if let Some(role) = board.role_at(target) {
            finding = finding.count_role("target", role);
        }
    }
    let extra_targets = targets.count() - 2;
    finding
        .amount("extra-target", extra_targets as f64)
        .note(|| {
            let text = format!("{} forks {}", owned_man(board, forker), men(board, targets));
            Note::new(text).arrows(forker, targets)
        });
}
