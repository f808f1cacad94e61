//! Geometry that several mate patterns share.

use krasa::motif::Line;
use krasa::shakmaty::{Bitboard, Position, Role, Square, attacks};

/// The square of the man that made the mating move, if it has one of these roles and gives check.
pub fn direct_checker(line: &Line, roles: &[Role]) -> Option<Square> {
    let mate = line.mate();
    let gives_check = mate.after().checkers().contains(mate.to());
    (gives_check && roles.contains(&mate.role())).then(|| mate.to())
}

/// The mating side's men that attack or guard a square in the final position.
pub fn attackers_of(line: &Line, square: Square) -> Bitboard {
    let board = line.board();
    board.attacks_to(square, line.mate().mover(), board.occupied())
}

/// Two bishops that mate with no help from other men.
pub struct BishopPair {
    pub bishops: Bitboard,
    /// The bishop that gives check.
    pub checker: Square,
    /// Whether their diagonals cross at a right angle.
    pub diagonals_cross: bool,
}

impl BishopPair {
    /// The pair, if just two bishops attack the mated king and the squares beside it.
    pub fn of(line: &Line) -> Option<BishopPair> {
        let board = line.board();
        let king = line.king();
        let king_field = attacks::king_attacks(king);
        let mut attackers = Bitboard::EMPTY;
        for square in king_field.with(king) {
            attackers |= attackers_of(line, square);
        }
        if attackers.count() != 2 || !attackers.is_subset(board.bishops()) {
            return None;
        }
        let checker = line.mate().after().checkers().single_square()?;
        let guard = attackers.without(checker).first()?;
        let guarded = board.attacks_from(guard) & king_field;
        let diagonals_cross = guarded
            .into_iter()
            .all(|flight| is_rising_diagonal(guard, flight) != is_rising_diagonal(checker, king));
        Some(BishopPair {
            bishops: attackers,
            checker,
            diagonals_cross,
        })
    }
}

/// Whether the diagonal through these two squares is parallel to a1-h8.
fn is_rising_diagonal(a: Square, b: Square) -> bool {
    (a.file() < b.file()) == (a.rank() < b.rank())
}
