//! Finds the bishop's sacrifice on the rook's pawn of a castled king.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope};
use krasa::shakmaty::{Position, Role, Square};
use krasa::task::Aim;

use super::common::{Turn, hangs, turns};

struct GreekGift;
krasa::register_motif!(GreekGift);

impl Motif for GreekGift {
    fn about(&self) -> About {
        let description = "A bishop takes the rook's pawn in front of the castled king with check, \
                           and a knight follows on the knight's file, as in Bxh7+ and Ng5.";
        About::new("greek-gift", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for the sacrifice")
            .aims(Aim::OPEN)
            .example_play(
                "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ",
                "+",
                "Bxh7+ Kxh7 Ng5+ Kg8 Qh5",
            )
            .hit(
                "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ",
                "+: Bxh7+ Kxh7 Ng5+ Kg8 Qh5",
                "1.Bxh7+ is the Greek gift, followed by 2.Ng5+.",
            )
            .miss(
                "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ",
                "+: Bxh7+ Kxh7 Qd3+ Kg8 O-O",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [attack, _, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let relative = |square: Square| attack.mover().fold_wb(square, square.flip_vertical());
            let is_gift = attack.role() == Role::Bishop
                && attack.played().capture() == Some(Role::Pawn)
                && attack.after().is_check()
                && hangs(attack.problem(), attack.after().board(), attack.to());
            let squares = (relative(attack.to()), relative(next.to()));
            let follows = next.role() == Role::Knight
                && matches!(squares, (Square::H7, Square::G5) | (Square::A7, Square::B5));
            if is_gift && follows && attack.is_sound() {
                found.finding().at(&attack).count("points").note(|| {
                    Note::new(format!(
                        "{} is the Greek gift, followed by {}",
                        attack.name(),
                        next.name()
                    ))
                    .gist("the Greek gift")
                    .arrows(attack.from(), [attack.to()])
                    .arrows(next.from(), [next.to()])
                });
            }
        }
    }
}
