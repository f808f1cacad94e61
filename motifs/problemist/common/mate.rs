//! What makes a mate pure, and who takes part in it.

use krasa::motif::Problem;
use krasa::shakmaty::{Bitboard, Chess, Position, Rank, Role, Square, attacks};

use super::{all_attacks, guards, pins};

/// A position in which the side to move is mated.
#[derive(Clone, Copy)]
pub struct Mate<'a>(pub &'a Chess);

impl Mate<'_> {
    pub fn king(self) -> Square {
        self.0.board().king_of(self.0.turn()).expect("each side has a king")
    }

    /// The pinned men that could otherwise capture the checker or step in its way, with their pinners.
    pub fn needed_pins(self) -> Vec<(Square, Square)> {
        let (board, king) = (self.0.board(), self.king());
        let Some(checker) = self.0.checkers().single_square() else { return Vec::new() };
        let gap = attacks::between(king, checker);
        let could_help = |man: Square| match board.role_at(man) {
            Some(Role::Pawn) => {
                let step =
                    |from: Bitboard| from.shift(self.0.turn().fold_wb(8, -8)) & !board.occupied();
                let third_rank = self.0.turn().relative_rank(Rank::Third);
                let first = step(man.into());
                board.attacks_from(man).contains(checker)
                    || gap.intersects(first | step(first & third_rank))
            }
            _ => board.attacks_from(man).intersects(gap.with(checker)),
        };
        pins(board, self.0.turn()).into_iter().filter(|&(man, _)| could_help(man)).collect()
    }

    /// Whether the king's square and each one beside it is denied for exactly one reason.
    /// A needed pin excuses the guard on the pinned man, and a needed double check is one reason.
    pub fn is_pure(self) -> bool {
        let (board, side) = (self.0.board(), self.0.turn());
        let pins = self.needed_pins();
        let is_pure = |square| {
            let guards = guards(board, side, square);
            match self.0.us().contains(square) {
                true => guards.into_iter().all(|guard| pins.contains(&(square, guard))),
                false => guards.count() == 1,
            }
        };
        attacks::king_attacks(self.king()).into_iter().all(is_pure) && self.needs_every_check()
    }

    /// In a double check, whether either check alone could be parried.
    fn needs_every_check(self) -> bool {
        let (board, king, checkers) = (self.0.board(), self.king(), self.0.checkers());
        let defenders =
            |square| board.attacks_to(square, self.0.turn(), board.occupied()).without(king);
        let can_be_parried = |checker| {
            let gap = attacks::between(king, checker);
            let pawn_steps = (board.pawns() & self.0.us()).shift(self.0.turn().fold_wb(8, -8));
            defenders(checker).any()
                || gap.intersects(pawn_steps)
                || gap.into_iter().any(|square| (defenders(square) & !board.pawns()).any())
        };
        !checkers.more_than_one() || checkers.into_iter().all(can_be_parried)
    }

    /// The men, of both sides, that check, guard, block, pin or are pinned.
    pub fn participants(self) -> Bitboard {
        let (board, field) = (self.0.board(), attacks::king_attacks(self.king()).with(self.king()));
        let open = (field & !self.0.us()).with(self.king());
        let guards = open.into_iter().flat_map(|square| guards(board, self.0.turn(), square));
        let pins = self.needed_pins().into_iter().flat_map(|(man, pinner)| [man, pinner]);
        guards.chain(pins).chain(field & self.0.us()).collect()
    }

    pub fn is_model(self) -> bool {
        let board = self.0.board();
        self.is_pure()
            && (self.0.them() & !board.kings() & !board.pawns()).is_subset(self.participants())
    }
}

/// The mates of the solution and its threats.
pub fn mates<'a>(problem: &Problem<'a>) -> Vec<Mate<'a>> {
    let attacks = all_attacks(problem.analysis().map_or(&[], |analysis| &analysis.keys));
    let ends =
        attacks.into_iter().filter(|attack| attack.variations.is_empty() && attack.idle.is_empty());
    ends.map(|attack| Mate(&attack.after)).collect()
}
