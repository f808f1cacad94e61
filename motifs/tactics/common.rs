//! Geometry that several mate patterns share.

use krasa::motif::Line;
use krasa::shakmaty::{Bitboard, Position, Role, Square, attacks};

/// The square of the man that has just moved, if it is of one of these kinds and gives check.
pub fn checker(line: &Line, roles: &[Role]) -> Option<Square> {
    let mate = line.mate();
    (roles.contains(&mate.role()) && mate.after().checkers().contains(mate.to())).then(|| mate.to())
}

/// The attacker's men that bear on a square at the mate.
pub fn bearing_on(line: &Line, square: Square) -> Bitboard {
    line.board()
        .attacks_to(square, line.mate().mover(), line.board().occupied())
}

/// Two bishops that mate with no help from other men.
pub struct BishopPair {
    pub bishops: Bitboard,
    pub checker: Square,
    /// Whether their diagonals cross at a right angle.
    pub cross: bool,
}

impl BishopPair {
    pub fn of(line: &Line) -> Option<BishopPair> {
        let (board, king) = (line.board(), line.king());
        let field = attacks::king_attacks(king);
        let bishops: Bitboard = field
            .with(king)
            .into_iter()
            .flat_map(|square| bearing_on(line, square))
            .collect();
        if bishops.count() != 2 || !bishops.is_subset(board.bishops()) {
            return None;
        }
        let checker = line.mate().after().checkers().single_square()?;
        let other = bishops.without(checker).first()?;
        let rises = |a: Square, b: Square| (a.file() < b.file()) == (a.rank() < b.rank());
        let mut taken = (board.attacks_from(other) & field).into_iter();
        let cross = taken.all(|flight| rises(other, flight) != rises(checker, king));
        Some(BishopPair {
            bishops,
            checker,
            cross,
        })
    }
}
