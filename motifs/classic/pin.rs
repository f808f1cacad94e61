use krasa::motif::{
    About, Alignment, Findings, Line, MatePicture, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
use krasa::shakmaty::{Bitboard, Position, Role};

struct Pin;
krasa::register_motif!(Pin);

impl Motif for Pin {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly lines up with two enemy men, and the one \
                           in front is worth less. Walking into a pin counts too.";
        About::new("pin", Scope::Ply, description)
            .role_terms("rear", &Role::ALL, "if a {} stands behind")
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() {
            return;
        }
        let (board, problem) = (ply.after().board(), ply.problem());
        for &Alignment {
            slider,
            front,
            rear,
            ..
        } in ply.new_alignments()
        {
            let owner = slider.piece.color;
            if front.piece.color != owner
                && rear.piece.color != owner
                && problem.value(front.piece.role) < problem.value(rear.piece.role)
            {
                found
                    .finding()
                    .by(owner)
                    .count_role("rear", rear.piece.role)
                    .note(|| {
                        let (pinned, behind) = (man(board, front.square), man(board, rear.square));
                        Note::new(format!(
                            "{} pins {pinned} to {behind}",
                            owned_man(board, slider.square)
                        ))
                        .squares([slider.square, front.square])
                        .arrows(slider.square, [rear.square])
                    });
            }
        }
    }

    /// A pin is decisive where it keeps a defender from parrying a check.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mut counted = Bitboard::EMPTY;
        for ply in line
            .plies()
            .filter(|ply| ply.is_attack() && ply.after().is_check())
            .filter(|_| found.is_strict())
            .collect::<Vec<_>>()
        {
            let (picture, board) = (MatePicture::of(ply.after()), ply.after().board());
            for &(pinned, pinner) in picture
                .needed_pins()
                .iter()
                .filter(|(pinned, _)| counted.insert(*pinned))
            {
                found
                    .finding()
                    .at(&ply)
                    .count_role("rear", Role::King)
                    .note(|| {
                        Note::new(format!(
                            "{} cannot parry {}, for {} pins it",
                            owned_man(board, pinned),
                            ply.name(),
                            man(board, pinner)
                        ))
                        .squares([pinned])
                        .arrows(pinner, [picture.king()])
                    });
            }
        }
    }
}
