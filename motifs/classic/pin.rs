//! Finds a slider that pins an enemy man to a more valuable one.

use krasa::motif::{
    About, Alignment, Findings, Line, MatePicture, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
use krasa::shakmaty::{Bitboard, Position, Role};

struct Pin;
krasa::register_motif!(Pin);

impl Motif for Pin {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly lines up with two enemy men, and the \
                           one in front is worth less. Walking into a pin counts too.";
        About::new("pin", Scope::Ply, description)
            .role_terms("rear", &Role::ALL, "if a {} stands behind")
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() {
            return;
        }
        let board = ply.after().board();
        let problem = ply.problem();
        for alignment in ply.new_alignments() {
            let Alignment {
                slider,
                front,
                rear,
                ..
            } = *alignment;
            let owner = slider.piece.color;
            let are_enemies = front.piece.color != owner && rear.piece.color != owner;
            if are_enemies && problem.value(front.piece.role) < problem.value(rear.piece.role) {
                let finding = found.finding().by(owner);
                finding.count_role("rear", rear.piece.role).note(|| {
                    let pinner = owned_man(board, slider.square);
                    let pinned = man(board, front.square);
                    let behind = man(board, rear.square);
                    Note::new(format!("{pinner} pins {pinned} to {behind}"))
                        .squares([slider.square, front.square])
                        .arrows(slider.square, [rear.square])
                });
            }
        }
    }

    /// When strict, a pin counts only if it keeps a defender from parrying a check, and only once
    /// for each square.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if !found.is_strict() {
            return;
        }
        let mut counted = Bitboard::EMPTY;
        for ply in line.plies() {
            if !ply.is_attack() || !ply.after().is_check() {
                continue;
            }
            let picture = MatePicture::of(ply.after());
            let board = ply.after().board();
            for &(pinned, pinner) in picture.needed_pins() {
                if !counted.insert(pinned) {
                    continue;
                }
                let finding = found.finding().at(&ply);
                finding.count_role("rear", Role::King).note(|| {
                    let text = format!(
                        "{} cannot parry {}, for {} pins it",
                        owned_man(board, pinned),
                        ply.name(),
                        man(board, pinner)
                    );
                    Note::new(text)
                        .squares([pinned])
                        .arrows(pinner, [picture.king()])
                });
            }
        }
    }
}
