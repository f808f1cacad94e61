use krasa::motif::{
    About, Alignment, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
use krasa::shakmaty::{Position, Role};

struct XRay;
krasa::register_motif!(XRay);

impl Motif for XRay {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly guards a friend, other than its king, \
                           through the enemy man that attacks that friend.";
        About::new("x-ray", Scope::Ply, description)
            .term("points", "for each man guarded so")
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if !found.is_strict() {
            report(ply, found, |_| true);
        }
    }

    /// An x-ray is decisive where the friend is taken, and the man that guarded him takes back.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let plies: Vec<Ply> = line.plies().filter(|_| found.is_strict()).collect();
        for [ply, reply, next] in plies.array_windows().step_by(2) {
            report(ply, found, |row| {
                (reply.from(), reply.to()) == (row.front.square, row.rear.square)
                    && (next.from(), next.to()) == (row.slider.square, row.rear.square)
            });
        }
    }
}

fn report(ply: &Ply, found: &mut Findings, counts: impl Fn(&Alignment) -> bool) {
    let board = ply.after().board();
    for &Alignment {
        slider,
        front,
        rear,
        ..
    } in ply.new_alignments().iter().filter(|row| counts(row))
    {
        let owner = slider.piece.color;
        if front.piece.color != owner
            && rear.piece.color == owner
            && rear.piece.role != Role::King
            && board.attacks_from(front.square).contains(rear.square)
        {
            found.finding().at(ply).by(owner).count("points").note(|| {
                let (guard, friend) = (owned_man(board, slider.square), man(board, rear.square));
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
