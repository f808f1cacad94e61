//! Facts about single moves.

use krasa::shakmaty::{Bitboard, Color, Move, Rank, Role, Square};

pub const PROMOTION_ROLES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The square that a move leaves.
pub fn origin(played: Move) -> Square {
    played.from().expect("orthodox chess has no drops")
}

/// A move without what it captures, by which it is recognised in another position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub from: Square,
    pub to: Square,
    promotion: Option<Role>,
}

/// The squares and the promotion of a move.
pub fn route(played: Move) -> Route {
    Route {
        from: origin(played),
        to: played.to(),
        promotion: played.promotion(),
    }
}

/// The pawn of `side` that makes most moves from its home rank among `moves`, with their number. Both
/// steps and both captures make four.
pub fn busiest_home_pawn(
    moves: impl IntoIterator<Item = Move>,
    side: Color,
) -> Option<(Square, usize)> {
    let mut targets_by_file = [Bitboard::EMPTY; 8];
    let mut busiest = None;
    for played in moves {
        let from = origin(played);
        if played.role() == Role::Pawn && side.relative_rank(from.rank()) == Rank::Second {
            let targets = &mut targets_by_file[from.file() as usize];
            targets.add(played.to());
            if busiest.is_none_or(|(_, most)| targets.count() > most) {
                busiest = Some((from, targets.count()));
            }
        }
    }
    busiest
}
