//! Finds a defender that is forced away from a square that it guarded.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role, attacks};
use krasa::task::Aim;

use super::super::combination::common::{Turn, turns};

struct Deflection;
krasa::register_motif!(Deflection);

impl Motif for Deflection {
    fn about(&self) -> About {
        let description = "A check or an offer drags a defender away, and the attacker moves to \
                           a square that it guarded. Found on that move.";
        About::new("deflection", Scope::Ply, description)
            .term("points", "for each")
            .aims(Aim::MATE_OR_OPEN)
            .example("kbQ5/Np6/bK6/8/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_problem = ply.problem().play().is_none();
        let Some(reply) = ply.previous().filter(|_| is_problem && ply.is_attack()) else {
            return;
        };
        let square = ply.to();
        let board = ply.before().board();
        // A king that merely runs from checks leaves squares behind all the time.
        let is_significant = reply.role() != Role::King || ply.played().is_capture();
        if is_deflected(&reply, ply) && is_significant {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} was deflected from guarding {square}",
                    owned_man(board, reply.to())
                ))
                .arrows(reply.from(), [reply.to()])
                .squares([square])
            });
        }
    }

    /// In a combination or a study it is found on the check or the offer, and the next move must
    /// take, promote or mate.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.last().problem().play().is_none() {
            return;
        }
        for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let gains = next.played().is_capture()
                || next.played().is_promotion()
                || next.after().is_checkmate();
            // A king that steps off the line of a skewer was not guarding what stood behind it.
            let is_skewer = attacks::between(next.from(), next.to()).contains(reply.from());
            let leaves_pawn = next.played().is_promotion()
                && reply
                    .before()
                    .board()
                    .attacks_from(reply.from())
                    .contains(next.from())
                && reply.to() == attack.to();
            if gains
                && !is_skewer
                && (is_deflected(&reply, &next) || leaves_pawn)
                && attack.is_needed()
            {
                found.finding().at(&attack).count("points").note(|| {
                    let guard = owned_man(reply.before().board(), reply.from());
                    Note::new(format!(
                        "{} draws {guard} away, so that {} is possible",
                        attack.name(),
                        next.name()
                    ))
                    .arrows(reply.from(), [reply.to()])
                    .squares([next.to()])
                });
            }
        }
    }
}

/// Whether `reply` answers a check or takes an offer, and so gives up its guard of the square that
/// the `next` move goes to.
fn is_deflected(reply: &Ply, next: &Ply) -> bool {
    let square = next.to();
    let captured_offer = reply
        .previous()
        .is_some_and(|offer| offer.to() == reply.to());
    let was_forced = reply.before().is_check() || captured_offer;
    let guarded_before = reply.before().board().attacks_from(reply.from());
    let guarded_now = next.after().board().attacks_from(reply.to());
    let lost_guard = guarded_before.contains(square) && !guarded_now.contains(square);
    was_forced && lost_guard && square != reply.to()
}
