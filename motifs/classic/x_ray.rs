use krasa::motif::{About, Alignment, Findings, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role};

struct XRay;
krasa::register_motif!(XRay);

impl Motif for XRay {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly guards a friend, other than its king, \
                           through the enemy man that attacks that friend.";
        About::new("x-ray", Scope::Ply, description)
            .term("points", "for each man guarded so")
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let board = ply.after().board();
        for &Alignment { slider, front, rear, .. } in ply.new_alignments() {
            let owner = slider.piece.color;
            if front.piece.color != owner
                && rear.piece.color == owner
                && rear.piece.role != Role::King
                && board.attacks_from(front.square).contains(rear.square)
            {
                found.finding().by(owner).count("points").note(|| {
                    let (guard, friend) =
                        (owned_man(board, slider.square), man(board, rear.square));
                    Note::new(format!(
                        "{guard} guards {friend} through {}",
                        man(board, front.square)
                    ))
                    .arrows(slider.square, [rear.square])
                    .squares([front.square])
                });
            }
        }
    }
}
