//! The solver's own position: one cache line, copied on each move.
//!
//! The attacker always plays up the board, so a position in which Black attacks is mirrored.
//! Whose turn it is follows from the function that is running.

use shakmaty::{Bitboard, Chess, Color, EnPassantMode, Move, Position, Role};

use crate::solver::bits::{self, bit, squares, when};

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// A move in 16 bits. Castling is written as the king taking its rook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step(pub u16);

impl Step {
    pub const NONE: Step = Step(0);
    pub const PLAIN: u16 = 0;
    pub const DOUBLE_PUSH: u16 = 1;
    pub const EN_PASSANT: u16 = 2;
    pub const CASTLE: u16 = 3;
    pub const TO_KNIGHT: u16 = 4;
    pub const TO_BISHOP: u16 = 5;
    pub const TO_ROOK: u16 = 6;
    pub const TO_QUEEN: u16 = 7;

    #[inline(always)]
    pub const fn new(from: u8, to: u8, kind: u16) -> Step {
        Step(from as u16 | (to as u16) << 6 | kind << 12)
    }

    #[inline(always)]
    pub const fn from(self) -> u8 {
        (self.0 & 63) as u8
    }

    #[inline(always)]
    pub const fn to(self) -> u8 {
        (self.0 >> 6 & 63) as u8
    }

    #[inline(always)]
    pub const fn kind(self) -> u16 {
        self.0 >> 12
    }

    /// A number below 4096 for the pair of squares.
    #[inline(always)]
    pub const fn route(self) -> usize {
        (self.0 & 4095) as usize
    }

    /// The same move in shakmaty's terms, in the real (unmirrored) position.
    pub fn to_move(self, position: &Chess, attacker: Color) -> Move {
        let mirror = attacker.fold_wb(0, 56);
        let from = bits::square(self.from() ^ mirror);
        let to = bits::square(self.to() ^ mirror);
        match self.kind() {
            Step::EN_PASSANT => Move::EnPassant { from, to },
            Step::CASTLE => Move::Castle {
                king: from,
                rook: to,
            },
            kind => Move::Normal {
                role: position
                    .board()
                    .role_at(from)
                    .expect("a step starts at a man"),
                from,
                capture: position.board().role_at(to),
                to,
                promotion: kind
                    .checked_sub(Step::TO_KNIGHT)
                    .map(|i| Role::ALL[usize::from(i) + 1]),
            },
        }
    }

    pub fn to_line(steps: &[Step], start: &Chess, attacker: Color) -> Vec<Move> {
        let mut position = start.clone();
        let play = |step: &Step| {
            let played = step.to_move(&position, attacker);
            position.play_unchecked(played);
            played
        };
        steps.iter().map(play).collect()
    }

    pub fn from_move(played: Move, attacker: Color) -> Step {
        let kind = match played {
            Move::EnPassant { .. } => Step::EN_PASSANT,
            Move::Castle { .. } => Step::CASTLE,
            Move::Normal {
                promotion: Some(role),
                ..
            } => Step::TO_KNIGHT + (role as u16 - Role::Knight as u16),
            Move::Normal {
                role: Role::Pawn,
                from,
                to,
                ..
            } if from.distance(to) == 2 => Step::DOUBLE_PUSH,
            _ => Step::PLAIN,
        };
        let mirror = attacker.fold_wb(0, 56);
        let from = crate::task::notation::origin(played);
        Step::new(from as u8 ^ mirror, played.to() as u8 ^ mirror, kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub men: [u64; 2],
    pub pawns: u64,
    pub knights: u64,
    /// Bishops and queens.
    pub diagonal: u64,
    /// Rooks and queens.
    pub straight: u64,
    /// The rooks that may still castle.
    pub castling: u64,
    pub king: [u8; 2],
    /// The square that a pawn has just passed over, or 0.
    pub en_passant: u8,
}

impl Board {
    pub fn new(position: &Chess, attacker: Color) -> Board {
        let turned = |set: Bitboard| attacker.fold_wb(set, set.flip_vertical()).0;
        let board = position.board();
        let men = [attacker, !attacker].map(|side| turned(board.by_color(side)));
        let passed = position.ep_square(EnPassantMode::PseudoLegal);
        Board {
            men,
            pawns: turned(board.pawns()),
            knights: turned(board.knights()),
            diagonal: turned(board.bishops_and_queens()),
            straight: turned(board.rooks_and_queens()),
            castling: turned(position.castles().castling_rights()),
            king: men.map(|side| bits::first(side & turned(board.kings()))),
            en_passant: passed.map_or(0, |square| bits::first(turned(square.into()))),
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.men[ATTACKER] | self.men[DEFENDER]
    }

    /// The same position with the parts of the two sides exchanged.
    #[inline(always)]
    pub fn flipped(&self) -> Board {
        Board {
            men: [self.men[1].swap_bytes(), self.men[0].swap_bytes()],
            pawns: self.pawns.swap_bytes(),
            knights: self.knights.swap_bytes(),
            diagonal: self.diagonal.swap_bytes(),
            straight: self.straight.swap_bytes(),
            castling: self.castling.swap_bytes(),
            king: [self.king[1] ^ 56, self.king[0] ^ 56],
            en_passant: if self.en_passant == 0 {
                0
            } else {
                self.en_passant ^ 56
            },
        }
    }

    /// The position if the side to move could pass.
    pub fn pass(&self) -> Board {
        Board {
            en_passant: 0,
            ..*self
        }
    }

    #[inline(always)]
    pub fn play<const SIDE: usize>(&self, step: Step) -> Board {
        let (from, to) = (bit(step.from()), bit(step.to()));
        let carry = |set: u64| (set & !(from | to)) | when(set & from != 0, to);
        let mut next = Board {
            men: self.men,
            pawns: carry(self.pawns),
            knights: carry(self.knights),
            diagonal: carry(self.diagonal),
            straight: carry(self.straight),
            castling: self.castling & !(from | to),
            king: self.king,
            en_passant: 0,
        };
        next.men[SIDE] ^= from | to;
        next.men[1 - SIDE] &= !to;
        let king_moves = step.from() == self.king[SIDE];
        next.king[SIDE] = if king_moves {
            step.to()
        } else {
            self.king[SIDE]
        };
        next.castling &= !when(king_moves, bits::rank(7 * SIDE as u8));
        match step.kind() {
            Step::PLAIN => {}
            Step::DOUBLE_PUSH => {
                let passed = bits::ahead(SIDE, from);
                let takers = bits::pawn_attacks(SIDE, passed) & self.pawns & self.men[1 - SIDE];
                next.en_passant = if takers == 0 { 0 } else { bits::first(passed) };
            }
            Step::EN_PASSANT => {
                let taken = bits::ahead(1 - SIDE, to);
                next.pawns ^= taken;
                next.men[1 - SIDE] ^= taken;
            }
            Step::CASTLE => {
                let (king, rook) = castled_squares(step);
                next.men[SIDE] |= bit(king) | bit(rook);
                next.straight |= bit(rook);
                next.king[SIDE] = king;
            }
            promotion => {
                next.pawns ^= to;
                next.knights |= when(promotion == Step::TO_KNIGHT, to);
                next.diagonal |= when(matches!(promotion, Step::TO_BISHOP | Step::TO_QUEEN), to);
                next.straight |= when(promotion >= Step::TO_ROOK, to);
            }
        }
        next
    }

    /// The men of `SIDE` that attack `target`, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attackers<const SIDE: usize>(&self, target: u8, occupied: u64) -> u64 {
        let all = (bits::pawn_attacks(1 - SIDE, bit(target)) & self.pawns)
            | (bits::knight(target) & self.knights)
            | (bits::bishop(target, occupied) & self.diagonal)
            | (bits::rook(target, occupied) & self.straight)
            | (bits::king(target) & bit(self.king[SIDE]));
        all & self.men[SIDE]
    }

    /// The men that give check to the king of `SIDE`.
    #[inline(always)]
    pub fn checkers<const SIDE: usize>(&self) -> u64 {
        self.enemies_on::<SIDE>(self.king[SIDE], self.occupied())
    }

    /// The enemies of `SIDE` that attack `target`.
    #[inline(always)]
    pub fn enemies_on<const SIDE: usize>(&self, target: u8, occupied: u64) -> u64 {
        if SIDE == ATTACKER {
            self.attackers::<DEFENDER>(target, occupied)
        } else {
            self.attackers::<ATTACKER>(target, occupied)
        }
    }

    /// Every square that `side` attacks, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attacked_by(&self, side: usize, occupied: u64) -> u64 {
        let men = self.men[side];
        let mut all = bits::pawn_attacks(side, self.pawns & men) | bits::king(self.king[side]);
        for from in squares(self.knights & men) {
            all |= bits::knight(from);
        }
        for from in squares(self.diagonal & men) {
            all |= bits::bishop(from, occupied);
        }
        for from in squares(self.straight & men) {
            all |= bits::rook(from, occupied);
        }
        all
    }

    /// The squares to which the king of `side` can move.
    #[inline(always)]
    pub fn flights(&self, side: usize) -> u64 {
        let king = self.king[side];
        let guarded = self.attacked_by(1 - side, self.occupied() ^ bit(king));
        bits::king(king) & !self.men[side] & !guarded
    }

    /// The men, of either side, that alone stand between the king of `side` and an enemy slider.
    #[inline(always)]
    pub fn shields(&self, side: usize) -> u64 {
        let king = self.king[side];
        let aimed =
            (bits::diagonals(king) & self.diagonal) | (bits::straights(king) & self.straight);
        let mut shields = 0;
        for slider in squares(aimed & self.men[1 - side]) {
            let between = bits::between(king, slider) & self.occupied();
            shields |= when(!bits::several(between), between);
        }
        shields
    }

    /// What the knight, bishop, rook or queen on `origin` would attack from `from`.
    #[inline(always)]
    pub fn piece_attacks(&self, origin: u8, from: u8, occupied: u64) -> u64 {
        let man = bit(origin);
        when(self.knights & man != 0, bits::knight(from))
            | when(self.diagonal & man != 0, bits::bishop(from, occupied))
            | when(self.straight & man != 0, bits::rook(from, occupied))
    }
}

/// Where the king and the rook land.
#[inline(always)]
pub fn castled_squares(castle: Step) -> (u8, u8) {
    let corner = castle.from() & 56;
    if castle.to() > castle.from() {
        (corner + 6, corner + 5)
    } else {
        (corner + 2, corner + 3)
    }
}
