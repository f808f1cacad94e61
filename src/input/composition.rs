//! Tells a composed position from one that arose in a game, where the record does not say.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Rank, Role, Square, attacks};

use super::fields::Fields;
use crate::play::PieceValues;
use crate::scoring::Profile;
use crate::task::notation;

/// The guess must not change with the user's weights, so it goes by the built-in values of the men.
static VALUES: LazyLock<PieceValues> =
    LazyLock::new(|| Profile::load("classic").expect("it is built in").values());

const FEW_PAWNS_AT_HOME: usize = 3;
const MANY_ODD_PAWNS: usize = 2;
/// How many of the four signs of a composition the board must show. Composers want one quiet key,
/// and a mate from a game nearly always starts with a check.
const SIGNS_WITH_ONE_QUIET_KEY: usize = 1;
const SIGNS_WITH_OTHER_KEYS: usize = 2;
const SIGNS_WITH_FORCING_KEYS: usize = 3;
/// Few studies have more men.
const MAX_STUDY_MEN: usize = 16;

/// Whether a directmate looks composed. `keys` may be empty if they are not known yet.
pub fn is_composed_mate(position: &Chess, keys: &[Move], fields: &Fields) -> bool {
    if has_author(fields) {
        return true;
    }
    if is_from_game(position, fields) {
        return false;
    }
    let is_forcing = |&key: &Move| {
        let takes_piece = key.capture().is_some_and(|role| role != Role::Pawn);
        takes_piece || notation::after(position, key).is_check()
    };
    let needed = match keys {
        [key] if !is_forcing(key) => SIGNS_WITH_ONE_QUIET_KEY,
        [_, ..] if keys.iter().all(is_forcing) => SIGNS_WITH_FORCING_KEYS,
        _ => SIGNS_WITH_OTHER_KEYS,
    };
    count_signs(position.board()) >= needed
}

/// Whether a set-up position with a solution that wins or draws looks like an endgame study.
pub fn is_study(position: &Chess, fields: &Fields) -> bool {
    let has_few_men = position.board().occupied().count() <= MAX_STUDY_MEN;
    has_author(fields) || (has_few_men && !has_signs_of_play(position, fields))
}

fn has_author(fields: &Fields) -> bool {
    fields.known("authors").is_some()
}

/// Whether a directmate is plainly from a game. In a composed one, White starts.
fn is_from_game(position: &Chess, fields: &Fields) -> bool {
    position.turn().is_black() || has_signs_of_play(position, fields)
}

/// Whether moves have been counted before the position, or its players are rated.
fn has_signs_of_play(position: &Chess, fields: &Fields) -> bool {
    position.fullmoves().get() > 1 || fields.known("WhiteElo").is_some()
}

/// How many things the board shows that are common in problems and rare in games.
fn count_signs(board: &Board) -> usize {
    let pawns = |color: Color| board.by_piece(color.pawn());
    let pawns_at_home = |color: Color| (pawns(color) & first_ranks(color)).count();
    // Doubled pawns, and those on the last ranks.
    let odd_pawns = |color: Color| {
        let files: Bitboard = pawns(color)
            .into_iter()
            .map(|pawn| Square::from_coords(pawn.file(), Rank::First))
            .collect();
        let doubled = pawns(color).count() - files.count();
        doubled + (pawns(color) & first_ranks(!color)).count()
    };
    let is_sheltered = |color: Color| {
        let king = board.king_of(color);
        let king = king.filter(|&king| first_ranks(color).contains(king));
        king.is_some_and(|king| attacks::king_attacks(king).intersects(pawns(color)))
    };
    let signs = [
        VALUES.lead(board, Color::White) >= VALUES.of(Role::Knight),
        !Color::ALL.into_iter().any(is_sheltered),
        Color::ALL.into_iter().map(pawns_at_home).sum::<usize>() <= FEW_PAWNS_AT_HOME,
        Color::ALL.into_iter().map(odd_pawns).sum::<usize>() >= MANY_ODD_PAWNS,
    ];
    signs.into_iter().filter(|&is_shown| is_shown).count()
}

/// The three ranks nearest to a side.
fn first_ranks(color: Color) -> Bitboard {
    let ranks = [Rank::First, Rank::Second, Rank::Third];
    ranks
        .into_iter()
        .flat_map(|rank| Bitboard::from_rank(color.relative_rank(rank)))
        .collect()
}
