use krasa::motif::{
    About, Alignment, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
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
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if !found.is_strict() {
            report(ply, found, |_| true);
        }
    }

    /// A skewer is decisive where it drives the king off, and the man behind is taken next.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let plies: Vec<Ply> = line.plies().filter(|_| found.is_strict()).collect();
        for [ply, _, next] in plies.array_windows().step_by(2) {
            report(ply, found, |row| {
                row.front.piece.role == Role::King
                    && (next.from(), next.to()) == (row.slider.square, row.rear.square)
                    && next.played().is_capture()
            });
        }
    }
}

fn report(ply: &Ply, found: &mut Findings, counts: impl Fn(&Alignment) -> bool) {
    let (board, problem) = (ply.after().board(), ply.problem());
    for &Alignment {
        slider,
        front,
        rear,
        ..
    } in ply.new_alignments().iter().filter(|row| counts(row))
    {
        let enemies = [front, rear]
            .iter()
            .all(|man| man.piece.color != slider.piece.color);
        if !enemies || problem.value(front.piece.role) < problem.value(rear.piece.role) {
            continue;
        }
        let finding = found.finding().at(ply).by(slider.piece.color);
        let finding = match front.piece.role {
            Role::King => finding.count("front.king"),
            _ => finding.count_role("rear", rear.piece.role),
        };
        finding.note(|| {
            let [first, second] = [front, rear].map(|target| man(board, target.square));
            let skewerer = owned_man(board, slider.square);
            Note::new(format!(
                "{skewerer} skewers {first} and, behind it, {second}"
            ))
            .squares([slider.square, front.square])
            .arrows(slider.square, [rear.square])
        });
    }
}
