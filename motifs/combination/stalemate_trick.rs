//! A small search for the stalemate by which a defender saves himself.

use krasa::shakmaty::{Chess, Move, Position, Role};

use super::common::after;

/// How many men he may give up for it.
const MAX_OFFERS: u32 = 2;

/// The line in which the side to move is stalemated now, or gets itself stalemated by offering its
/// men with check. Taking the offer need not be the only reply, if the others lose the queen.
pub fn forced_stalemate(position: &Chess) -> Option<Vec<Move>> {
    search(position, MAX_OFFERS)
}

/// [`forced_stalemate`] with so many offers left.
fn search(position: &Chess, moves: u32) -> Option<Vec<Move>> {
    if position.is_stalemate() {
        return Some(Vec::new());
    }
    let moves_left = moves.checked_sub(1)?;
    for offer in position.legal_moves() {
        let checked = after(position, offer);
        let (captures, others): (Vec<Move>, Vec<Move>) = checked
            .legal_moves()
            .into_iter()
            .partition(|reply| reply.to() == offer.to());
        let loses_queen = |&reply: &Move| {
            let mut answers = after(&checked, reply).capture_moves().into_iter();
            answers.any(|answer| answer.capture() == Some(Role::Queen))
        };
        if !checked.is_check() || captures.is_empty() || !others.iter().all(loses_queen) {
            continue;
        }
        let line_after = |&capture: &Move| {
            let rest = search(&after(&checked, capture), moves_left)?;
            Some([&[offer, capture], &rest[..]].concat())
        };
        if let Some(mut lines) = captures.iter().map(line_after).collect::<Option<Vec<_>>>() {
            return lines.pop();
        }
    }
    None
}
