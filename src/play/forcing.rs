//! Decides where in a line of play a combination ends.

use shakmaty::{Chess, Move, Position, Role, Square};

use super::material::PieceValues;
use crate::task::notation;

/// The fewest and the most plies of a combination, where the line has so many.
const MIN_PLIES: usize = 5;
const MAX_PLIES: usize = 31;
/// How many quiet moves in a row an attacker who is behind in material may make in a combination.
const MAX_QUIET_MOVES: usize = 2;

/// How many plies at the start of a line belong to one combination. It lasts while the attacker
/// keeps up the pressure, or has yet to get back what he gave. Once he has won material, only
/// checks carry it on.
pub fn forcing_length(start: &Chess, line: &[Move], values: PieceValues) -> usize {
    let attacker = start.turn();
    let lead = |position: &Chess| values.lead(position.board(), attacker);
    let mut length = 1;
    let mut quiet_moves = 0;
    let plies = notation::replay(start, line).take(MAX_PLIES);
    for (index, (position, played)) in plies.enumerate().step_by(2).skip(1) {
        let has_won_material = lead(&position) - lead(start) > values.of(Role::Pawn);
        let checks = notation::after(&position, played).is_check();
        if has_won_material && !checks {
            break;
        }
        if is_forcing(&position, played, values) {
            length = index + 1;
            quiet_moves = 0;
            continue;
        }
        quiet_moves += 1;
        let is_behind = lead(start) - lead(&position) > values.of(Role::Pawn);
        if !(is_behind || position.is_check()) || quiet_moves > MAX_QUIET_MOVES {
            break;
        }
    }
    length = length.max(MIN_PLIES);
    // A line must not stop in the middle of an exchange.
    while let Some(next) = line.get(length)
        && next.is_capture()
        && (next.to() == line[length - 1].to() || length % 2 == 1)
    {
        length += 1;
    }
    length.min(line.len())
}

/// Whether a move checks, takes, promotes, offers more than a pawn, or takes the king forward
/// in the face of a queen.
pub fn is_forcing(position: &Chess, played: Move, values: PieceValues) -> bool {
    let rank = |square: Square| position.turn().relative_rank(square.rank());
    let king_advances = played.role() == Role::King
        && rank(played.to()) > rank(notation::origin(played))
        && position.their(Role::Queen).any();
    let offers_piece = || {
        let offer = values.en_prise(position, played);
        offer.is_some_and(|offer| offer.size > values.of(Role::Pawn))
    };
    values.gain(played) > 0.0
        || notation::after(position, played).is_check()
        || king_advances
        || offers_piece()
}
