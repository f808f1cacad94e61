//! The picture of a mate: whether it is pure, and which men take part in it.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Rank, Role, Square, attacks};

/// The squares to which the king of `side` could move.
pub fn flights(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else {
        return Bitboard::EMPTY;
    };
    let unblocked = attacks::king_attacks(king) & !board.by_color(side);
    unblocked
        .into_iter()
        .filter(|&square| guards(board, side, square).is_empty())
        .collect()
}

/// The enemies of `side` that would attack its king on `square`.
pub fn guards(board: &Board, side: Color, square: Square) -> Bitboard {
    // The king does not shield the squares behind it.
    let king = board.kings() & board.by_color(side);
    board.attacks_to(square, !side, board.occupied() & !king)
}

/// The men of `side` that are pinned to their king, each with its pinner.
pub fn pins(board: &Board, side: Color) -> Vec<(Square, Square)> {
    let Some(king) = board.king_of(side) else {
        return Vec::new();
    };
    let snipers = board.attacks_to(king, !side, Bitboard::EMPTY) & board.sliders();
    let mut pins = Vec::new();
    for sniper in snipers {
        let blockers = attacks::between(king, sniper) & board.occupied();
        if let Some(blocker) = blockers.single_square()
            && board.by_color(side).contains(blocker)
        {
            pins.push((blocker, sniper));
        }
    }
    pins
}

/// A mate or stalemate, as problemists look at it.
#[derive(Clone, Debug)]
pub struct MatePicture {
    board: Board,
    mated: Color,
    king: Square,
    checkers: Bitboard,
    needed_pins: Vec<(Square, Square)>,
    participants: Bitboard,
    is_pure: bool,
}

impl MatePicture {
    /// The picture of a position in which the side to move is mated or stalemated.
    pub fn of(position: &Chess) -> MatePicture {
        let board = position.board();
        let mated = position.turn();
        let checkers = position.checkers();
        let king = board.king_of(mated).expect("each side has a king");
        let mut needed_pins = pins(board, mated);
        needed_pins.retain(|&(man, _)| {
            if checkers.is_empty() {
                could_move(position, man)
            } else {
                could_parry(position, king, man)
            }
        });
        let mut participants = checkers.with(king);
        participants.extend(needed_pins.iter().flat_map(|&(man, pinner)| [man, pinner]));
        let mut is_pure = true;
        for square in attacks::king_attacks(king) {
            let guards = guards(board, mated, square);
            if position.us().contains(square) {
                // A blocked square must have no guard, other than its man's needed pinner.
                participants.add(square);
                is_pure &= guards
                    .into_iter()
                    .all(|guard| needed_pins.contains(&(square, guard)));
            } else {
                participants |= guards;
                is_pure &= guards.count() == 1;
            }
        }
        is_pure = is_pure && needs_every_check(position, king);
        MatePicture {
            board: board.clone(),
            mated,
            king,
            checkers,
            needed_pins,
            participants,
            is_pure,
        }
    }

    /// The final board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side that cannot move.
    pub fn mated(&self) -> Color {
        self.mated
    }

    /// The square of the mated king.
    pub fn king(&self) -> Square {
        self.king
    }

    /// The men that give check.
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The pinned men that could otherwise capture or block the checker, each with its pinner.
    pub fn needed_pins(&self) -> &[(Square, Square)] {
        &self.needed_pins
    }

    /// The men, of both sides, that check, guard, block, pin or are pinned, and the mated king.
    pub fn participants(&self) -> Bitboard {
        self.participants
    }

    /// Whether the king's square and each one beside it is denied for exactly one reason.
    /// A needed pin excuses the guard on the pinned man, and a needed double check is one reason.
    pub fn is_pure(&self) -> bool {
        self.is_pure
    }

    /// Whether it is pure and all the mating side's men take part, except perhaps the king and
    /// pawns.
    pub fn is_model(&self) -> bool {
        let board = &self.board;
        let officers = board.by_color(!self.mated) & !board.kings() & !board.pawns();
        self.is_pure && officers.is_subset(self.participants)
    }
}

/// Whether the man on this square would have a move if it were not pinned.
fn could_move(position: &Chess, man: Square) -> bool {
    let board = position.board();
    if board.role_at(man) != Some(Role::Pawn) {
        return !board.attacks_from(man).is_subset(position.us());
    }
    let push = pawn_pushes(man.into(), position.turn());
    !push.is_subset(board.occupied()) || board.attacks_from(man).intersects(position.them())
}

/// Whether the man on this square, if it were not pinned, could capture or block a single checker.
fn could_parry(position: &Chess, king: Square, man: Square) -> bool {
    let board = position.board();
    let side = position.turn();
    let Some(checker) = position.checkers().single_square() else {
        return false;
    };
    let gap = attacks::between(king, checker);
    if board.role_at(man) != Some(Role::Pawn) {
        return board.attacks_from(man).intersects(gap.with(checker));
    }
    let push = |pawns| pawn_pushes(pawns, side) & !board.occupied();
    let single_push = push(man.into());
    let double_push = push(single_push & side.relative_rank(Rank::Third));
    board.attacks_from(man).contains(checker) || gap.intersects(single_push | double_push)
}

/// Whether each check of a double check could be parried alone. True if there is no double check.
fn needs_every_check(position: &Chess, king: Square) -> bool {
    let board = position.board();
    let side = position.turn();
    let checkers = position.checkers();
    let defenders = |square| {
        board
            .attacks_to(square, side, board.occupied())
            .without(king)
    };
    let can_be_parried = |checker| {
        let gap = attacks::between(king, checker);
        let pawn_steps = pawn_pushes(board.pawns() & position.us(), side);
        defenders(checker).any()
            || gap.intersects(pawn_steps)
            || gap
                .into_iter()
                .any(|square| (defenders(square) & !board.pawns()).any())
    };
    !checkers.more_than_one() || checkers.into_iter().all(can_be_parried)
}

/// The squares one step ahead of these pawns of `side`, whether empty or not.
pub(super) fn pawn_pushes(pawns: Bitboard, side: Color) -> Bitboard {
    pawns.shift(side.fold_wb(8, -8))
}
