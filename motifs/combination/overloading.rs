//! Finds a defender that has two jobs and cannot do both.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Position};
use krasa::task::Aim;

use super::common::{Turn, hangs, turns};

struct Overloading;
krasa::register_motif!(Overloading);

impl Motif for Overloading {
    fn about(&self) -> About {
        let description = "One piece guards two things. The attacker takes the first, only that \
                           piece can recapture, and he then wins the second or mates there.";
        About::new("overloading", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::OPEN)
            .example_play(
                "6r1/kn4Q1/1pp5/7p/1Nq5/8/P5P1/1R5K w",
                "+",
                "Nxc6+ Qxc6 Qxg8",
            )
            .hit(
                "6r1/kn4Q1/1pp5/7p/1Nq5/8/P5P1/1R5K w",
                "+: Nxc6+ Qxc6 Qxg8",
                "Black's queen on c4 cannot guard both c6 and g8, as 1.Nxc6+ shows.",
            )
            .miss(
                "6r1/kn4Q1/1pp5/7p/1N6/2q5/P5P1/1R5K w",
                "+: Nxc6+ Qxc6 Qxg8",
            )
            .miss(
                "r6k/pp4pp/3q2r1/1Pn2p2/2B1p3/B1Qn4/3P1PPP/R4RK1 w",
                "+: Bxd3 Qxd3 Bxc5",
            )
            .miss(
                "k2r4/pp6/1p6/4P2p/8/2P2QqP/P2r2P1/3R1R1K b",
                "+: Qxf3 Rxf3 Rxd1+",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let board = attack.before().board();
            let guard = reply.from();
            let jobs = Bitboard::from(attack.to()).with(next.to());
            let is_exchange = attack.played().is_capture() && reply.to() == attack.to();
            let had_both = jobs.more_than_one() && jobs.is_subset(board.attacks_from(guard));
            let has_left = !next
                .after()
                .board()
                .attacks_from(reply.to())
                .contains(next.to());
            let wins_man = next.played().is_capture() && !hangs(attack.problem(), board, next.to());
            let recaptures = attack.after().capture_moves();
            let had_to_leave = recaptures
                .iter()
                .all(|other| other.to() != attack.to() || other.from() == Some(guard));
            // A first capture that pays even after the recapture needs no second.
            let pays_anyway = attack.problem().values().gain(attack.played())
                > attack.problem().value(attack.role());
            if is_exchange
                && had_to_leave
                && !pays_anyway
                && had_both
                && has_left
                && (wins_man || next.after().is_checkmate())
                && attack.is_needed()
            {
                found.finding().at(&attack).count("points").note(|| {
                    Note::new(format!(
                        "{} cannot guard both {} and {}, as {} shows",
                        owned_man(board, guard),
                        attack.to(),
                        next.to(),
                        attack.name()
                    ))
                    .gist("an overloaded defender")
                    .arrows(guard, jobs)
                });
            }
        }
    }
}
