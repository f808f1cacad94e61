//! Finds a defence that unpins the man who then makes the attacker's move.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, owned_man, pins};
use krasa::shakmaty::{Position, Square, attacks};
use krasa::task::Genre;

use super::common::mating_side;

struct Unpin;
krasa::register_motif!(Unpin);

impl Motif for Unpin {
    fn about(&self) -> About {
        let description = "A defence unpins one of the attacker's men, who then makes a move \
                           that the pin forbade.";
        About::new("unpin", Scope::Ply, description)
            .family(Family::LinePlay)
            .term("direct", "if the pinning piece leaves the line")
            .term("indirect", "if another defender steps into the line")
            .term_title("direct", "Direct unpin")
            .term_title("indirect", "Indirect unpin")
            .genres(&[Genre::Direct, Genre::Help])
            .example("8/8/8/4B3/8/1B6/rPK5/k7 w", 2)
            .hit(
                "8/8/8/4B3/8/1B6/rPK5/k7 w",
                "Bd5 Ra3 bxa3#",
                "1...Ra3 unpins White's pawn on b2, for 2.bxa3#.",
            )
            .miss("8/3PK3/5R2/4k3/3n4/3Q4/8/8 w", "d8=N Kd5 Rf5#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let freed = ply.from();
        let earlier = std::iter::successors(ply.previous(), Ply::previous);
        let mut since_its_arrival = earlier.take_while(|earlier| !earlier.lands_on(freed));
        let Some((unpinning, pinner)) =
            since_its_arrival.find_map(|earlier| Some((earlier, pinner_before(&earlier, freed)?)))
        else {
            return;
        };
        let leaves_line = !attacks::ray(pinner, freed).contains(ply.to());
        let is_by_defender = unpinning.mover() != ply.mover();
        if !leaves_line || !is_by_defender || ply.mover() != mating_side(ply.problem()) {
            return;
        }
        let term = if unpinning.from() == pinner {
            "direct"
        } else {
            "indirect"
        };
        let finding = found.finding().at(&unpinning).by(ply.mover());
        finding.count(term).note(|| {
            Note::new(format!(
                "{} unpins {}, for {}",
                unpinning.name(),
                owned_man(ply.before().board(), freed),
                ply.name()
            ))
            .arrows(pinner, [freed])
        });
    }
}

/// The piece that pins the man on `square` just before this ply.
fn pinner_before(ply: &Ply, square: Square) -> Option<Square> {
    let board = ply.before().board();
    let pins = pins(board, board.color_at(square)?);
    let &(_, pinner) = pins.iter().find(|&&(pinned, _)| pinned == square)?;
    Some(pinner)
}
