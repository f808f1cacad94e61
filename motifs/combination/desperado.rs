//! Finds a piece that is lost anyway, and sells itself dearly.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::Position;
use krasa::task::Aim;

use super::common::{Turn, hangs, turns};

struct Desperado;
krasa::register_motif!(Desperado);

impl Motif for Desperado {
    fn about(&self) -> About {
        let description = "Both sides have a piece hanging. The attacker's first takes a lesser \
                           man and is taken, and then he takes the defender's.";
        About::new("desperado", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::OPEN)
            .example_play(
                "2Q1r1k1/p1p2p1p/1p5p/6b1/8/2N2B1P/PP3PP1/4qRK1 b",
                "+",
                "Qxf1+ Kxf1 Rxc8",
            )
            .hit(
                "2Q1r1k1/p1p2p1p/1p5p/6b1/8/2N2B1P/PP3PP1/4qRK1 b",
                "+: Qxf1+ Kxf1 Rxc8",
                "Black's queen on e1 is attacked anyway, and sells itself with 1...Qxf1+ before \
                 2...Rxc8.",
            )
            .miss(
                "2Q1r1k1/p1p2p1p/1p5p/6b1/8/2N2B1P/Pq3PP1/5RK1 b",
                "+: Qxf2+ Kxf2 Rxc8",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let problem = attack.problem();
            let board = attack.before().board();
            let value = problem.value(attack.played().role());
            let sells_itself = attack
                .played()
                .capture()
                .is_some_and(|victim| problem.value(victim) < value)
                && reply.to() == attack.to();
            let takes_as_much = next.to() != attack.to()
                && problem.values().gain(next.played()) >= value
                && hangs(problem, board, next.to());
            let was_attacked = board
                .attacks_to(attack.from(), reply.mover(), board.occupied())
                .any();
            // It is doomed if it hangs, or would be exchanged for the piece that is then taken.
            let was_doomed = hangs(problem, board, attack.from())
                || (was_attacked && board.attacks_from(next.to()).contains(attack.from()));
            if sells_itself && takes_as_much && was_doomed && attack.is_needed() {
                found.finding().at(&attack).count("points").note(|| {
                    Note::new(format!(
                        "{} is attacked anyway, and sells itself with {} before {}",
                        owned_man(board, attack.from()),
                        attack.name(),
                        next.name()
                    ))
                    .gist("a desperado")
                    .arrows(attack.from(), [attack.to()])
                });
            }
        }
    }
}
