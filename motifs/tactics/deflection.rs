//! Finds a defender that is forced away from a square that it guarded.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role, attacks};
use krasa::task::Aim;

use super::super::combination::common::{Turn, turns};

struct Deflection;
krasa::register_motif!(Deflection);

impl Motif for Deflection {
    fn about(&self) -> About {
        let description = "A check or an offer drags a defender away from a square on which he \
                           could have captured, and the attacker's next move takes, promotes or \
                           mates there. Found on the check or the offer.";
        About::new("deflection", Scope::Ply, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::MATE_OR_OPEN)
            .example("kbQ5/Np6/bK6/8/8/8/8/8 w", 2)
            .hit(
                "kbQ5/Np6/bK6/8/8/8/8/8 w",
                "Nb5 Bxb5 Qxb7#",
                "1.Nb5 draws Black's bishop on a6 away, so that 2.Qxb7# is possible.",
            )
            .miss("kbQ5/Np6/pK6/8/8/8/8/8 w", "Nb5 axb5 Qxb7#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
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
            // A king that merely runs from checks leaves squares behind all the time.
            let is_mere_flight = reply.role() == Role::King
                && !next.played().is_capture()
                && !next.played().is_promotion();
            if gains
                && !is_mere_flight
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
    was_forced && lost_guard && square != reply.to() && was_real_guard(reply, next)
}

/// Whether the man that made `reply`, had he stayed where he was, would have counted against the
/// `next` move.
fn was_real_guard(reply: &Ply, next: &Ply) -> bool {
    let mut replies = next.after().legal_moves().into_iter();
    // Beside another guard he adds to the count of captures, even if he cannot be the first to take.
    let has_other_guard = replies.any(|other| other.to() == next.to());
    let only_wins_material = reply.role() != Role::King && !next.after().is_checkmate();
    has_other_guard || only_wins_material || could_have_taken(reply, next)
}

/// Whether the man that made `reply` could legally take the man that makes the `next` move.
fn could_have_taken(reply: &Ply, next: &Ply) -> bool {
    let mut board = next.after().board().clone();
    let Some(guard) = board.remove_piece_at(reply.to()) else {
        return false;
    };
    board.set_piece_at(next.to(), guard);
    let king = board.king_of(guard.color);
    // In a double check, or with a king that takes a guarded man, the guard was worth nothing.
    king.is_some_and(|king| {
        board
            .attacks_to(king, !guard.color, board.occupied())
            .is_empty()
    })
}
