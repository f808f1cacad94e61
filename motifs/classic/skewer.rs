use krasa::motif::{About, Alignment, Findings, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role};

struct Skewer;
krasa::register_motif!(Skewer);

impl Motif for Skewer {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly lines up with two enemy men, and the one \
                           in front is worth at least as much as the one behind.";
        About::new("skewer", Scope::Ply, description)
            .term("front.king", "if the king stands in front")
            .role_terms("rear", &Role::ALL[..5], "otherwise, if a {} stands behind")
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let (board, problem) = (ply.after().board(), ply.problem());
        for &Alignment { slider, front, rear, .. } in ply.new_alignments() {
            let enemies = [front, rear].iter().all(|man| man.piece.color != slider.piece.color);
            if !enemies || problem.value(front.piece.role) < problem.value(rear.piece.role) {
                continue;
            }
            let finding = found.finding().by(slider.piece.color);
            let finding = match front.piece.role {
                Role::King => finding.count("front.king"),
                _ => finding.count_role("rear", rear.piece.role),
            };
            finding.note(|| {
                let [first, second] = [front, rear].map(|target| man(board, target.square));
                let skewerer = owned_man(board, slider.square);
                Note::new(format!("{skewerer} skewers {first} and, behind it, {second}"))
                    .squares([slider.square, front.square])
                    .arrows(slider.square, [rear.square])
            });
        }
    }
}
