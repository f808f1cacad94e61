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
            report(ply, found);
        }
    }

    /// A fork is decisive where it gives check, and the same man then takes another of its targets.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let plies: Vec<Ply> = line.plies().filter(|_| found.is_strict()).collect();
        for [ply, _, next] in plies.array_windows().step_by(2) {
            if ply.after().checkers().contains(ply.to())
                && next.from() == ply.to()
                && next.played().is_capture()
                && ply
                    .after()
                    .board()
                    .attacks_from(ply.to())
                    .contains(next.to())
                && ply.after().board().piece_at(next.to())
                    == next.before().board().piece_at(next.to())
            {
                report(ply, found);
            }
        }
    }
}

fn report(ply: &Ply, found: &mut Findings) {
    let (board, forker) = (ply.after().board(), ply.to());
    let targets = board.attacks_from(forker) & board.by_color(!ply.mover());
    if !targets.more_than_one() {
        return;
    }
    let mut finding = found.finding().at(ply).count_role("forker", ply.role());
    for role in targets
        .into_iter()
        .filter_map(|target| board.role_at(target))
    {
        finding = finding.count_role("target", role);
    }
    finding
        .amount("extra-target", targets.count() as f64 - 2.0)
        .note(|| {
            Note::new(format!(
                "{} forks {}",
                owned_man(board, forker),
                men(board, targets)
            ))
            .arrows(forker, targets)
        });
}
