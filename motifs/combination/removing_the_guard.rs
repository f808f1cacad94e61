//! Finds the capture of a defender, after which what it guarded falls.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, man};
use krasa::shakmaty::Position;
use krasa::task::Aim;

use super::common::{Turn, hangs, takes_interposed_man, turns};

struct RemovingTheGuard;
krasa::register_motif!(RemovingTheGuard);

impl Motif for RemovingTheGuard {
    fn about(&self) -> About {
        let description = "The attacker takes a defender. With his next move he wins a man that it \
                           guarded, or mates on a square that it guarded.";
        About::new("removing-the-guard", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::OPEN)
            .example_play(
                "2q1r3/2Q1nk2/8/2P1R1p1/4p2p/8/5P1P/5K2 w",
                "+",
                "Rxe7+ Rxe7 Qxc8",
            )
            .hit(
                "2q1r3/2Q1nk2/8/2P1R1p1/4p2p/8/5P1P/5K2 w",
                "+: Rxe7+ Rxe7 Qxc8",
                "1.Rxe7+ removes the knight on e7, which guarded c8 against 2.Qxc8.",
            )
            .miss(
                "2q1r3/2Q1bk2/8/2P1R1p1/4p2p/8/5P1P/5K2 w",
                "+: Rxe7+ Rxe7 Qxc8",
            )
            .miss(
                "r1b2rk1/5pp1/p2p1q2/2nPp1b1/1pP4R/3B2P1/PPQN1P1P/R5K1 w",
                "Bh7+ Kh8 Bg8+ Qh6 Rxh6+ gxh6 Qh7#",
            )
            .miss(
                "r5k1/p1p2p1b/1p4nQ/2q2n2/3R3N/4P1P1/5P1P/3R2K1 w",
                "Nxf5 Qxf5 Rd8+ Rxd8 Rxd8+ Nf8 Qxf8#",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let board = attack.before().board();
            let guard = attack.to();
            let target = next.to();
            let was_guard =
                attack.played().is_capture() && board.attacks_from(guard).contains(target);
            let wins_man = next.played().is_capture()
                && reply.to() != target
                && board.color_at(target) == Some(reply.mover())
                && next.from() != guard
                && !hangs(attack.problem(), board, target)
                && hangs(attack.problem(), next.before().board(), target);
            let succeeds = wins_man || (next.after().is_checkmate() && next.from() != guard);
            // In a run of checks and blocks, men are taken for no other purpose than to go on.
            let is_in_passing = takes_interposed_man(&attack) || takes_interposed_man(&next);
            if was_guard && succeeds && !is_in_passing && attack.is_needed() {
                found.finding().at(&attack).count("points").note(|| {
                    Note::new(format!(
                        "{} removes {}, which guarded {target} against {}",
                        attack.name(),
                        man(board, guard),
                        next.name()
                    ))
                    .gist("removing the guard")
                    .arrows(guard, [target])
                });
            }
        }
    }
}
