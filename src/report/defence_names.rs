//! Names the defences that share an answer, with a random move such as `B~` where that is true.

use indexmap::IndexMap;
use shakmaty::{Chess, Move, Position, Role};

use crate::task::{Letters, notation};

/// The fewest moves of one piece that are written together as its random move.
const MIN_RANDOM_MOVES: usize = 3;

/// Each name with those of `moves` that it stands for.
///
/// A random move stands for most of a piece's moves, if all the rest are in `listed`: the defences
/// that the reader is shown.
pub fn grouped(
    before: &Chess,
    moves: &[Move],
    listed: &[Move],
    letters: Letters,
) -> IndexMap<String, Vec<Move>> {
    let legal_moves = before.legal_moves();
    let mut moves_by_name: IndexMap<String, Vec<Move>> = IndexMap::new();
    for &played in moves {
        let count_by_same_piece = |moves: &[Move]| {
            moves
                .iter()
                .filter(|other| other.from() == played.from())
                .count()
        };
        let shared_count = count_by_same_piece(moves);
        let legal_count = count_by_same_piece(&legal_moves);
        let is_random = played.role() != Role::Pawn
            && shared_count >= MIN_RANDOM_MOVES
            && 2 * shared_count > legal_count
            && count_by_same_piece(listed) == legal_count;
        let name = if is_random {
            random_move_name(before, played, letters)
        } else {
            notation::san_in(before, played, letters)
        };
        moves_by_name.entry(name).or_default().push(played);
    }
    moves_by_name
}

/// `B~` for any move of the piece that makes `played`, or `Bc8~` if its side has another like it.
fn random_move_name(before: &Chess, played: Move, letters: Letters) -> String {
    let letter = letters.letter(played.role());
    let like_pieces = before.board().by_piece(played.role().of(before.turn()));
    if like_pieces.more_than_one() {
        format!("{letter}{}~", notation::origin(played))
    } else {
        format!("{letter}~")
    }
}
