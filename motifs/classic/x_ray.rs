//! Finds a slider that guards a friend through the enemy man that attacks it.

use krasa::motif::{
    About, Alignment, Family, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
use krasa::shakmaty::{Position, Role};

struct XRay;
krasa::register_motif!(XRay);

impl Motif for XRay {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly guards a friend, other than its king, \
                           through the enemy man that attacks that friend.";
        About::new("x-ray", Scope::Ply, description)
            .title("X-ray")
            .family(Family::Tactics)
            .term("points", "for each man guarded so")
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
            .hit(
                "1K6/8/1B6/1B6/1k6/1n6/1Q6/8 w",
                "Kb7 Kxb5 Qxb3#",
                "White's queen on b3 guards the bishop on b6 through the king on b5.",
            )
            .miss("1K6/8/1BB5/8/1k6/1n6/1Q6/8 w", "Bd4 Ka5 Qa3#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() {
            return;
        }
        for alignment in ply.new_alignments() {
            report_if_x_ray(ply, alignment, found);
        }
    }

    /// When strict, an x-ray counts only if the friend is captured and the slider recaptures.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if !found.is_strict() {
            return;
        }
        let plies: Vec<Ply> = line.plies().collect();
        for [attack, reply, next_attack] in plies.array_windows().step_by(2) {
            for alignment in attack.new_alignments() {
                let friend = alignment.rear.square;
                let is_captured = reply.from() == alignment.front.square && reply.to() == friend;
                let recaptures =
                    next_attack.from() == alignment.slider.square && next_attack.to() == friend;
                if is_captured && recaptures {
                    report_if_x_ray(attack, alignment, found);
                }
            }
        }
    }
}

/// Reports the alignment if the front man is an enemy that attacks the slider's friend behind it.
fn report_if_x_ray(ply: &Ply, alignment: &Alignment, found: &mut Findings) {
    let Alignment {
        slider,
        front,
        rear,
        ..
    } = *alignment;
    let board = ply.after().board();
    let owner = slider.piece.color;
    if front.piece.color != owner
        && rear.piece.color == owner
        && rear.piece.role != Role::King
        && board.attacks_from(front.square).contains(rear.square)
    {
        found.finding().at(ply).by(owner).count("points").note(|| {
            let guard = owned_man(board, slider.square);
            let friend = man(board, rear.square);
            let enemy = man(board, front.square);
            Note::new(format!("{guard} guards {friend} through {enemy}"))
                .arrows(slider.square, [rear.square])
                .squares([front.square])
        });
    }
}
