//! The solver's own position, for copy-make: it fills one cache line, and is copied on each move.
//!
//! The attacker always plays up the board, so a position in which Black attacks is mirrored.
//! The board does not store whose turn it is. That follows from the function that is running.

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, rook_attacks};
use shakmaty::{Bitboard, Chess, Color, EnPassantMode, Position, Rank, Square};

use super::king_zone::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use super::packed_move::{MoveKind, PackedMove, oriented};
use crate::solver::bitboards::{
    ATTACKER, DEFENDER, bishop_rays, bit, lowest, only_if, pawn_attacks, pawn_pushes, rank,
    rook_rays,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// All the men of each side.
    pub men: [Bitboard; 2],
    pub pawns: Bitboard,
    pub knights: Bitboard,
    /// Bishops and queens.
    pub diagonal: Bitboard,
    /// Rooks and queens.
    pub straight: Bitboard,
    /// The rooks that may still castle.
    pub castling: Bitboard,
    pub king: [Square; 2],
    /// The square that a pawn has just passed over, if an enemy pawn attacks it.
    pub en_passant: Option<Square>,
}

impl Board {
    /// Converts a shakmaty position, flipped if need be so that the attacker plays up the board.
    pub fn new(position: &Chess, attacker: Color) -> Board {
        let castling = position.castles().castling_rights();
        let en_passant = position.ep_square(EnPassantMode::PseudoLegal);
        Board {
            castling: attacker.fold_wb(castling, castling.flip_vertical()),
            en_passant: en_passant.map(|square| oriented(square, attacker)),
            ..Board::of_men(position.board(), attacker)
        }
    }

    /// Like [`Board::new`], with no right to castle or to capture en passant. Each side needs a king.
    #[inline]
    pub fn of_men(board: &shakmaty::Board, attacker: Color) -> Board {
        let orient = |set: Bitboard| attacker.fold_wb(set, set.flip_vertical());
        let men = [attacker, !attacker].map(|side| orient(board.by_color(side)));
        Board {
            men,
            pawns: orient(board.pawns()),
            knights: orient(board.knights()),
            diagonal: orient(board.bishops_and_queens()),
            straight: orient(board.rooks_and_queens()),
            castling: Bitboard::EMPTY,
            king: men.map(|side| lowest(side & orient(board.kings()))),
            en_passant: None,
        }
    }

    /// A board without men, on which both kings are said to stand on this square until they are put.
    pub fn empty(kings: Square) -> Board {
        Board {
            men: [Bitboard::EMPTY; 2],
            pawns: Bitboard::EMPTY,
            knights: Bitboard::EMPTY,
            diagonal: Bitboard::EMPTY,
            straight: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            king: [kings; 2],
            en_passant: None,
        }
    }

    /// Puts a man on an empty square.
    #[inline]
    pub fn put(&mut self, side: usize, kind: usize, square: Square) {
        let man = bit(square);
        self.men[side] |= man;
        self.pawns |= only_if(kind == PAWN, man);
        self.knights |= only_if(kind == KNIGHT, man);
        self.diagonal |= only_if(kind == BISHOP || kind == QUEEN, man);
        self.straight |= only_if(kind == ROOK || kind == QUEEN, man);
        if kind == KING {
            self.king[side] = square;
        }
    }

    #[inline]
    pub fn men_of_kind(&self, side: usize, kind: usize) -> Bitboard {
        let of_both_sides = match kind {
            KNIGHT => self.knights,
            BISHOP => self.diagonal & !self.straight,
            ROOK => self.straight & !self.diagonal,
            QUEEN => self.diagonal & self.straight,
            PAWN => self.pawns,
            _ => bit(self.king[side]),
        };
        of_both_sides & self.men[side]
    }

    /// The kind of the man on an occupied square.
    #[inline]
    pub fn kind_on(&self, square: Square) -> usize {
        match (
            self.diagonal.contains(square),
            self.straight.contains(square),
        ) {
            (true, true) => QUEEN,
            (true, false) => BISHOP,
            (false, true) => ROOK,
            _ if self.knights.contains(square) => KNIGHT,
            _ if self.pawns.contains(square) => PAWN,
            _ => KING,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.men[ATTACKER] | self.men[DEFENDER]
    }

    /// The same position with the roles of attacker and defender exchanged.
    #[inline(always)]
    pub fn flipped(&self) -> Board {
        Board {
            men: [
                self.men[DEFENDER].flip_vertical(),
                self.men[ATTACKER].flip_vertical(),
            ],
            pawns: self.pawns.flip_vertical(),
            knights: self.knights.flip_vertical(),
            diagonal: self.diagonal.flip_vertical(),
            straight: self.straight.flip_vertical(),
            castling: self.castling.flip_vertical(),
            king: [
                self.king[DEFENDER].flip_vertical(),
                self.king[ATTACKER].flip_vertical(),
            ],
            en_passant: self.en_passant.map(Square::flip_vertical),
        }
    }

    /// The position after a null move.
    pub fn pass(&self) -> Board {
        Board {
            en_passant: None,
            ..*self
        }
    }

    /// The position after a move of `SIDE`, which must be pseudo-legal.
    #[inline(always)]
    pub fn play<const SIDE: usize>(&self, mv: PackedMove) -> Board {
        let from = bit(mv.from());
        let to = bit(mv.to());
        // A set loses both squares, and gets the target back if the man that moves belongs to it.
        let after_move = |set: Bitboard| (set & !(from | to)) | only_if(set.intersects(from), to);
        let mut next = Board {
            men: self.men,
            pawns: after_move(self.pawns),
            knights: after_move(self.knights),
            diagonal: after_move(self.diagonal),
            straight: after_move(self.straight),
            castling: self.castling & !(from | to),
            king: self.king,
            en_passant: None,
        };
        next.men[SIDE] ^= from | to;
        next.men[1 - SIDE] &= !to;
        let is_king_move = mv.from() == self.king[SIDE];
        let back_rank = if SIDE == ATTACKER {
            Rank::First
        } else {
            Rank::Eighth
        };
        next.king[SIDE] = if is_king_move {
            mv.to()
        } else {
            self.king[SIDE]
        };
        next.castling &= !only_if(is_king_move, rank(back_rank));
        let kind = mv.kind();
        if kind != MoveKind::Normal {
            next.finish_special_move::<SIDE>(mv, kind);
        }
        next
    }

    /// Does the rest of a move whose man has already been put on its target.
    #[inline(always)]
    fn finish_special_move<const SIDE: usize>(&mut self, mv: PackedMove, kind: MoveKind) {
        use MoveKind::*;
        let to = bit(mv.to());
        match kind {
            DoublePush => {
                let passed = pawn_pushes(SIDE, bit(mv.from()));
                let captors = pawn_attacks(SIDE, passed) & self.pawns & self.men[1 - SIDE];
                self.en_passant = captors.any().then_some(lowest(passed));
            }
            EnPassant => {
                let captured = pawn_pushes(1 - SIDE, to);
                self.pawns ^= captured;
                self.men[1 - SIDE] ^= captured;
            }
            Castle => {
                // The king's move onto its own rook has taken both off the board.
                let (king, rook) = mv.castling_targets();
                self.men[SIDE] |= bit(king) | bit(rook);
                self.straight |= bit(rook);
                self.king[SIDE] = king;
            }
            _ => {
                self.pawns ^= to;
                self.knights |= only_if(kind == KnightPromotion, to);
                self.diagonal |= only_if(matches!(kind, BishopPromotion | QueenPromotion), to);
                self.straight |= only_if(matches!(kind, RookPromotion | QueenPromotion), to);
            }
        }
    }

    /// The men of `SIDE` that attack `target`, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attackers<const SIDE: usize>(&self, target: Square, occupied: Bitboard) -> Bitboard {
        let of_both_sides = (pawn_attacks(1 - SIDE, bit(target)) & self.pawns)
            | (knight_attacks(target) & self.knights)
            | (bishop_attacks(target, occupied) & self.diagonal)
            | (rook_attacks(target, occupied) & self.straight)
            | (king_attacks(target) & bit(self.king[SIDE]));
        of_both_sides & self.men[SIDE]
    }

    /// The men that give check to the king of `SIDE`.
    #[inline(always)]
    pub fn checkers<const SIDE: usize>(&self) -> Bitboard {
        self.enemy_attackers::<SIDE>(self.king[SIDE], self.occupied())
    }

    #[inline(always)]
    pub fn is_in_check<const SIDE: usize>(&self) -> bool {
        self.checkers::<SIDE>().any()
    }

    /// The enemies of `SIDE` that attack `target`.
    #[inline(always)]
    pub fn enemy_attackers<const SIDE: usize>(
        &self,
        target: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        if SIDE == ATTACKER {
            self.attackers::<DEFENDER>(target, occupied)
        } else {
            self.attackers::<ATTACKER>(target, occupied)
        }
    }

    /// Every square that the enemies of `side` attack, looking through its king.
    #[inline(always)]
    pub fn king_danger_squares(&self, side: usize) -> Bitboard {
        self.attacked_by(1 - side, self.occupied() ^ bit(self.king[side]))
    }

    /// Every square that the men of `side` attack, with sliders stopped by `occupied`.
    #[inline(always)]
    pub fn attacked_by(&self, side: usize, occupied: Bitboard) -> Bitboard {
        let men = self.men[side];
        let mut attacked = pawn_attacks(side, self.pawns & men) | king_attacks(self.king[side]);
        for from in self.knights & men {
            attacked |= knight_attacks(from);
        }
        for from in self.diagonal & men {
            attacked |= bishop_attacks(from, occupied);
        }
        for from in self.straight & men {
            attacked |= rook_attacks(from, occupied);
        }
        attacked
    }

    /// The squares to which the king of `side` can move.
    #[inline(always)]
    pub fn flights(&self, side: usize) -> Bitboard {
        king_attacks(self.king[side]) & !self.men[side] & !self.king_danger_squares(side)
    }

    /// The enemy sliders that would attack the king of `side` on an empty board.
    #[inline(always)]
    pub fn snipers(&self, side: usize) -> Bitboard {
        let king = self.king[side];
        let aligned = (bishop_rays(king) & self.diagonal) | (rook_rays(king) & self.straight);
        aligned & self.men[1 - side]
    }

    /// The men that stand alone between the king of `side` and an enemy slider. Its own are pinned,
    /// and the enemy's can give a discovered check.
    #[inline(always)]
    pub fn slider_blockers(&self, side: usize) -> Bitboard {
        self.slider_blockers_among(side, self.occupied())
    }

    /// Like [`Board::slider_blockers`], if the squares of `occupied` hold men.
    #[inline(always)]
    pub fn slider_blockers_among(&self, side: usize, occupied: Bitboard) -> Bitboard {
        let mut blockers = Bitboard::EMPTY;
        for sniper in self.snipers(side) {
            let men_between = between(self.king[side], sniper) & occupied;
            if !men_between.more_than_one() {
                blockers |= men_between;
            }
        }
        blockers
    }

    /// What the knight, bishop, rook or queen that stands on `piece` would attack from `from`.
    #[inline(always)]
    pub fn piece_attacks(&self, piece: Square, from: Square, occupied: Bitboard) -> Bitboard {
        only_if(self.knights.contains(piece), knight_attacks(from))
            | only_if(
                self.diagonal.contains(piece),
                bishop_attacks(from, occupied),
            )
            | only_if(self.straight.contains(piece), rook_attacks(from, occupied))
    }
}
