//! Plain reasons why a position cannot arise in a game. Each is a proof; deeper retro analysis is
//! left to people.

use shakmaty::{Bitboard, Board, Chess, Color, File, Position, Rank, Role, Square, attacks};

use super::position::PositionWarning;
use super::retraction;
use crate::text;

const PAWNS_OF_SIDE: usize = 8;
const MEN_OF_SIDE: usize = 16;

/// Why the position cannot arise in a game, if one of the quick tests shows that.
pub fn obstacle(position: &Chess) -> Option<String> {
    let board = position.board();
    // In Chess960 a bishop may start anywhere.
    let is_standard = position.castles().mode().is_standard();
    let of_side = |side| {
        let of_bishops = || bishop_obstacle(board, side).filter(|_| is_standard);
        obstacle_of_side(board, side).or_else(of_bishops)
    };
    let of_check = || {
        let is_possible =
            !position.is_check() || retraction::can_have_given_check(board, !position.turn());
        (!is_possible).then(|| PositionWarning::ImpossibleCheck.to_string())
    };
    Color::ALL.into_iter().find_map(of_side).or_else(of_check)
}

/// Why a side cannot have these men, or have its pawns and its king where they are.
pub fn obstacle_of_side(board: &Board, side: Color) -> Option<String> {
    let name = text::side(side);
    let pawns = board.by_piece(Role::Pawn.of(side));
    if pawns.count() > PAWNS_OF_SIDE {
        return Some(format!("{name} has {} pawns", pawns.count()));
    }
    let promoted = promoted_count(board, side);
    if promoted + pawns.count() > PAWNS_OF_SIDE {
        let force = text::counted(promoted, "promotion");
        let pawns = text::counted(pawns.count(), "pawn");
        return Some(format!(
            "{name}'s promoted force takes {force}, and he still has {pawns}"
        ));
    }
    let Some(captures) = min_pawn_captures(pawns, side) else {
        return Some(format!(
            "{name}'s pawns cannot all have come from their home squares"
        ));
    };
    let missing = MEN_OF_SIDE.saturating_sub(board.by_color(!side).count());
    if captures > missing {
        let captures = text::counted(captures, "capture");
        let enemy = text::side(!side);
        return Some(format!(
            "{name}'s pawns have made {captures}, but {enemy} has lost only {missing}"
        ));
    }
    let is_shut_out = !can_king_have_arrived(board, side);
    is_shut_out.then(|| format!("{name}'s king cannot have got past the unmoved pawns"))
}

/// Names a bishop that can have come neither from home nor from a promotion.
fn bishop_obstacle(board: &Board, side: Color) -> Option<String> {
    let origins = bishop_homes(side) | (!side).backrank();
    let square = bishops_cut_off_from(origins, board, side).first()?;
    Some(format!(
        "the bishop on {square} cannot have got past the unmoved pawns"
    ))
}

/// How many men a side has beyond those of a full set.
pub fn promoted_count(board: &Board, side: Color) -> usize {
    let full_set = [
        (board.queens(), 1),
        (board.rooks(), 2),
        (board.bishops() & Bitboard::LIGHT_SQUARES, 1),
        (board.bishops() & Bitboard::DARK_SQUARES, 1),
        (board.knights(), 2),
        (board.pawns(), 8),
    ];
    let surplus = |(men, usual): (Bitboard, usize)| {
        (men & board.by_color(side)).count().saturating_sub(usual)
    };
    full_set.into_iter().map(surplus).sum()
}

/// The fewest captures that bring these pawns from different home files to where they stand, by
/// dynamic programming over the sets of files. It is `None` if there is no way.
fn min_pawn_captures(pawns: Bitboard, side: Color) -> Option<usize> {
    let has_doubled_pawns = File::ALL
        .into_iter()
        .any(|file| (pawns & file).more_than_one());
    if !has_doubled_pawns {
        return Some(0);
    }
    // Each set of home files that the pawns so far can have come from, with its fewest captures.
    let mut cheapest = vec![(0_u8, 0_usize)];
    for pawn in pawns {
        let ranks_advanced = side.relative_rank(pawn.rank()) as u32 - 1;
        let mut next = Vec::new();
        for home in File::ALL {
            let captures = home.distance(pawn.file());
            let home_bit = 1 << home as u8;
            for &(files, cost) in &cheapest {
                if captures <= ranks_advanced && files & home_bit == 0 {
                    next.push((files | home_bit, cost + captures as usize));
                }
            }
        }
        next.sort_unstable();
        next.dedup_by_key(|(files, _)| *files);
        cheapest = next;
    }
    cheapest.into_iter().map(|(_, cost)| cost).min()
}

pub fn bishop_homes(side: Color) -> Bitboard {
    [File::C, File::F]
        .into_iter()
        .map(|file| Square::from_coords(file, side.backrank()))
        .collect()
}

/// The bishops of a side that cannot have come from any of `origins`, past the pawns of both sides
/// that have never moved.
pub fn bishops_cut_off_from(origins: Bitboard, board: &Board, side: Color) -> Bitboard {
    let unmoved =
        |side: Color| board.by_piece(Role::Pawn.of(side)) & side.relative_rank(Rank::Second);
    let walls = unmoved(side) | unmoved(!side);
    let bishops = board.by_piece(Role::Bishop.of(side));
    let mut reached = origins;
    let mut newest = origins;
    while newest.any() && !bishops.is_subset(reached) {
        let steps = newest
            .into_iter()
            .flat_map(|from| attacks::bishop_attacks(from, walls));
        newest = steps.collect::<Bitboard>() & !walls & !reached;
        reached |= newest;
    }
    bishops & !reached
}

/// Whether the king can have got where he is.
/// A king behind the enemy's unmoved pawns needs a square on their third rank that they do not guard.
fn can_king_have_arrived(board: &Board, side: Color) -> bool {
    let unmoved = board.by_piece(Role::Pawn.of(!side)) & side.relative_rank(Rank::Seventh);
    let guarded: Bitboard = unmoved
        .into_iter()
        .flat_map(|pawn| attacks::pawn_attacks(!side, pawn))
        .collect();
    let is_behind = board
        .king_of(side)
        .is_some_and(|king| side.relative_rank(king.rank()) >= Rank::Seventh);
    !is_behind || !Bitboard::from(side.relative_rank(Rank::Sixth)).is_subset(guarded)
}
