//! Finds the ideas of the defender, by which both sides play.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role};
use krasa::task::Aim;

use super::super::combination::common::{after, hangs, stops_promotion};

/// More offers than this are the same idea again.
const MAX_OFFERS: usize = 3;

struct Counterplay;
krasa::register_motif!(Counterplay);

impl Motif for Counterplay {
    fn about(&self) -> About {
        let description = "The defender fights back in the main line: he offers a piece that \
                           has a safe square. To take the man that has just moved, or a pawn \
                           that is about to promote, is no offer.";
        About::new("counterplay", Scope::Line, description)
            .family(Family::Studies)
            .term("offer", "for each piece that he offers, up to three")
            .term_title("offer", "Offer by the defender")
            .aims(Aim::OPEN)
            .example_play(
                "8/8/1P6/8/2N1k3/2K3p1/6r1/8 w",
                "+",
                "b7 Rc2+ Kxc2 g2 Nd2+ Ke3 b8=B",
            )
            .hit(
                "8/8/1P6/8/2N1k3/2K3p1/6r1/8 w",
                "+: b7 Rc2+ Kxc2 g2 Nd2+ Ke3 b8=B",
                "1...Rc2+ offers Black's rook on c2.",
            )
            .miss("8/8/1P6/8/2N1k3/2K3p1/6r1/8 w", "+: b7 Rh2 b8=Q")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mut offered = Bitboard::EMPTY;
        for defence in line.plies().filter(|ply| !ply.is_attack()) {
            let problem = defence.problem();
            let offer = problem.values().offer(defence.before(), defence.played());
            let is_piece_moved_there = offer.is_some_and(|offer| {
                offer.size > problem.value(Role::Pawn) && offer.square == defence.to()
            });
            // A piece that is lost on every square, or is put in the way of a check, is not
            // offered.
            let had_choice = !defence.before().is_check()
                && !hangs(problem, defence.before().board(), defence.from())
                && !stops_promotion(&defence)
                && defence
                    .previous()
                    .is_none_or(|attack| attack.to() != defence.to())
                && has_safe_square(&defence);
            if is_piece_moved_there
                && had_choice
                && offered.count() < MAX_OFFERS
                && offered.insert(defence.home_of(defence.to()))
            {
                found.finding().at(&defence).count("offer").note(|| {
                    Note::new(format!(
                        "{} offers {}",
                        defence.name(),
                        owned_man(defence.after().board(), defence.to())
                    ))
                    .gist("play by both sides")
                    .squares([defence.to()])
                });
            }
        }
    }
}

/// Whether the moved piece could have gone where it cannot be won at once.
fn has_safe_square(defence: &Ply) -> bool {
    let values = defence.problem().values();
    let mut moves = defence.before().legal_moves().into_iter();
    moves.any(|other| {
        let loss = || values.best_exchange(&after(defence.before(), other), Some(other.to()));
        other.from() == Some(defence.from()) && loss() <= values.gain(other)
    })
}
