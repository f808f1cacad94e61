//! Static detection of a mate in one, without a list of moves.
//!
//! A direct check mates only from a square that also covers the flights that no other man
//! covers. That leaves few candidates, most often none, and each is then played and verified.
//!
//! The functions that look for mates give each one to `accept`, and return true as soon as it does.

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};
use shakmaty::{Bitboard, Rank, Square};

use super::king_zone::{
    AttackCounts, BISHOP, ByPiece, KNIGHT, PAWN, QUEEN, ROOK, attacks_of, covering_squares,
};
use super::movegen::MoveList;
use super::packed_move::{MoveKind, PackedMove};
use super::position::Board;
use crate::solver::bitboards::{
    ATTACKER, DEFENDER, bishop_rays, bit, lowest, only_if, pawn_attacks, pawn_captures,
    pawn_pushes, rank, rook_rays,
};

/// What the attacker's men attack as they stand.
struct AttackInfo<'a> {
    board: &'a Board,
    guards: AttackCounts,
    /// What his sliders attack along diagonals, and along ranks and files.
    diagonal_attacks: Bitboard,
    straight_attacks: Bitboard,
    /// The squares from which each piece would give check.
    check_squares: ByPiece,
    /// Every man that may be pinned or may uncover a check, and perhaps some more.
    possible_blockers: Bitboard,
    /// The knights, bishops and rooks that can move to give check.
    can_check: Bitboard,
}

impl<'a> AttackInfo<'a> {
    /// Works out the squares that the attacker guards, and those from which each of his pieces
    /// would check.
    #[inline(always)]
    fn new(board: &'a Board) -> AttackInfo<'a> {
        let own = board.men[ATTACKER];
        let king = board.king[DEFENDER];
        let occupied = board.occupied();
        let [west, east] = pawn_captures(ATTACKER, board.pawns & own);
        let bishop_checks = bishop_attacks(king, occupied);
        let rook_checks = rook_attacks(king, occupied);
        let mut info = AttackInfo {
            board,
            guards: AttackCounts {
                once: west | east,
                twice: west & east,
            },
            diagonal_attacks: Bitboard::EMPTY,
            straight_attacks: Bitboard::EMPTY,
            check_squares: [
                knight_attacks(king) & !own,
                bishop_checks & !own,
                rook_checks & !own,
                (bishop_checks | rook_checks) & !own,
            ],
            possible_blockers: Bitboard::EMPTY,
            can_check: Bitboard::EMPTY,
        };
        info.guards.add(king_attacks(board.king[ATTACKER]));
        info.add_pieces::<KNIGHT>(board.knights & own);
        info.diagonal_attacks = info.add_pieces::<BISHOP>(board.diagonal & !board.straight & own);
        info.straight_attacks = info.add_pieces::<ROOK>(board.straight & !board.diagonal & own);
        for queen in board.straight & board.diagonal & own {
            let diagonal = bishop_attacks(queen, occupied);
            let straight = rook_attacks(queen, occupied);
            info.guards.add(diagonal | straight);
            info.diagonal_attacks |= diagonal;
            info.straight_attacks |= straight;
        }
        info.possible_blockers =
            (bishop_checks & info.diagonal_attacks) | (rook_checks & info.straight_attacks);
        info
    }

    /// Adds the attacks of these pieces, and returns their union.
    #[inline(always)]
    fn add_pieces<const KIND: usize>(&mut self, pieces: Bitboard) -> Bitboard {
        let mut all_attacks = Bitboard::EMPTY;
        for from in pieces {
            let attacks = attacks_of(KIND, from, self.board.occupied());
            self.guards.add(attacks);
            self.can_check |= only_if(attacks.intersects(self.check_squares[KIND]), bit(from));
            all_attacks |= attacks;
        }
        all_attacks
    }

    /// All that the other men may guard once the man on `from`, who has these attacks, has left.
    #[inline(always)]
    fn guarded_without(&self, from: Square, attacks: Bitboard) -> Bitboard {
        self.guards.without(attacks)
            | only_if(self.diagonal_attacks.contains(from), bishop_rays(from))
            | only_if(self.straight_attacks.contains(from), rook_rays(from))
    }

    /// Looks for mates by a direct check of one of these pieces.
    #[inline(always)]
    fn find_piece_mates<const KIND: usize>(
        &self,
        pieces: Bitboard,
        accept: &mut impl FnMut(PackedMove) -> bool,
    ) -> bool {
        let board = self.board;
        let king = board.king[DEFENDER];
        let occupied = board.occupied();
        let king_ring = king_attacks(king);
        for from in pieces {
            let attacks = attacks_of(KIND, from, occupied);
            let guarded = self.guarded_without(from, attacks);
            let flights = king_ring & !board.men[DEFENDER] & !guarded;
            let safe_from_king = guarded | !king_ring;
            let targets = self.check_squares[KIND] & covering_squares(king, flights)[KIND];
            for to in attacks & targets & safe_from_king {
                let covered = attacks_of(KIND, to, occupied ^ bit(from) ^ bit(king));
                let surely_unpinned = !(self.possible_blockers | bit(king) | ray(king, from));
                let captors = board.attackers::<DEFENDER>(to, occupied) & surely_unpinned;
                let mv = PackedMove::normal(from, to);
                if ((flights & !covered) | captors).is_empty() && board.mates_with(mv) && accept(mv)
                {
                    return true;
                }
            }
        }
        false
    }

    /// Looks for mates by a discovered check.
    #[inline(always)]
    fn find_discovered_mates(&self, accept: &mut impl FnMut(PackedMove) -> bool) -> bool {
        let board = self.board;
        let own = board.men[ATTACKER];
        let king = board.king[DEFENDER];
        let front_pieces = board.slider_blockers(DEFENDER) & own;
        for from in front_pieces & !board.pawns {
            let is_king = from == board.king[ATTACKER];
            let attacks_from = |square: Square, occupied: Bitboard| {
                if is_king {
                    king_attacks(square)
                } else {
                    board.piece_attacks(from, square, occupied)
                }
            };
            let attacks = attacks_from(from, board.occupied());
            // The uncovered slider also guards the square behind the king.
            let guarded = self.guarded_without(from, attacks) | ray(king, from);
            let flights = king_attacks(king) & !board.men[DEFENDER] & !guarded;
            for to in attacks & !own {
                let may_cover_flights = flights.is_subset(attacks_from(to, Bitboard::EMPTY));
                let mv = PackedMove::normal(from, to);
                if may_cover_flights && board.mates_with(mv) && accept(mv) {
                    return true;
                }
            }
        }
        let mut moves = MoveList::new();
        board.generate_pawn_moves::<ATTACKER>(
            front_pieces & board.pawns,
            Bitboard::FULL,
            &mut moves,
        );
        board.find_mates_among(&moves, accept)
    }

    /// Looks for mates by a direct check of a pawn, or of the piece that it promotes to.
    #[inline(always)]
    fn find_pawn_mates(&self, accept: &mut impl FnMut(PackedMove) -> bool) -> bool {
        use MoveKind::*;
        let board = self.board;
        let enemies = board.men[DEFENDER];
        let king = board.king[DEFENDER];
        let pawns = board.pawns & board.men[ATTACKER];
        let occupied = board.occupied();
        let pushed = pawn_pushes(ATTACKER, pawns) & !occupied;
        let pushed_twice = pawn_pushes(ATTACKER, pushed & rank(Rank::Third)) & !occupied;
        let targets = pushed | pushed_twice | (pawn_attacks(ATTACKER, pawns) & enemies);
        let promotion_checks =
            rank(Rank::Eighth) & (knight_attacks(king) | bishop_rays(king) | rook_rays(king));
        for to in targets & (promotion_checks | pawn_attacks(DEFENDER, bit(king))) {
            let (origins, kind) = if enemies.contains(to) {
                (pawn_attacks(DEFENDER, bit(to)), Normal)
            } else if pushed.contains(to) {
                (bit(to).shift(-8), Normal)
            } else {
                (bit(to).shift(-16), DoublePush)
            };
            let (checker, kinds): (usize, &[MoveKind]) = if !promotion_checks.contains(to) {
                (PAWN, &[kind])
            } else if knight_attacks(king).contains(to) {
                (KNIGHT, &[KnightPromotion])
            } else {
                (QUEEN, &[QueenPromotion, RookPromotion, BishopPromotion])
            };
            for from in origins & pawns {
                let guarded = self.guarded_without(from, pawn_attacks(ATTACKER, bit(from)));
                let flights = king_attacks(king) & (!enemies | bit(to)) & !guarded;
                let covered = attacks_of(checker, to, occupied ^ bit(from) ^ bit(king));
                let mut moves = kinds.iter().map(|&kind| PackedMove::new(from, to, kind));
                if (flights | bit(king)).is_subset(covered)
                    && moves.any(|mv| board.mates_with(mv) && accept(mv))
                {
                    return true;
                }
            }
        }
        false
    }
}

impl Board {
    /// Whether the attacker, to move, can mate. The test is large, so its callers share one copy.
    #[inline(never)]
    pub fn has_mate_in_one(&self) -> bool {
        self.find_mates(&mut |_| true)
    }

    /// One mating move of the attacker's, if he has any.
    #[inline(never)]
    pub fn some_mate_in_one(&self) -> Option<PackedMove> {
        let mut mate = None;
        self.find_mates(&mut |mv| {
            mate = Some(mv);
            true
        });
        mate
    }

    /// All the attacker's mating moves, in no order.
    #[inline(never)]
    pub fn mates_in_one(&self) -> MoveList {
        let mut mates = MoveList::new();
        self.find_mates(&mut |mv| {
            if !mates.contains(&mv) {
                mates.push(mv);
            }
            false
        });
        mates
    }

    /// Looks for every kind of mate. A double check may be given to `accept` twice.
    #[inline(always)]
    fn find_mates(&self, accept: &mut impl FnMut(PackedMove) -> bool) -> bool {
        if self.en_passant.is_some() || self.may_castle_with_check() {
            return self.find_mates_among(&self.legal_moves::<ATTACKER>(), accept);
        }
        let info = AttackInfo::new(self);
        let own = self.men[ATTACKER];
        info.find_piece_mates::<QUEEN>(own & self.straight & self.diagonal, accept)
            || info.find_piece_mates::<ROOK>(info.can_check & self.straight, accept)
            || info.find_piece_mates::<BISHOP>(info.can_check & self.diagonal, accept)
            || info.find_piece_mates::<KNIGHT>(info.can_check & self.knights, accept)
            || info.find_pawn_mates(accept)
            || (info.possible_blockers.intersects(own) && info.find_discovered_mates(accept))
    }

    /// Whether castling is unobstructed and might give check, by the rook or along the first rank.
    #[inline(always)]
    fn may_castle_with_check(&self) -> bool {
        let has_open_path = |rook| !between(rook, self.king[ATTACKER]).intersects(self.occupied());
        let rooks = self.castling & self.men[ATTACKER];
        if !rooks.into_iter().any(has_open_path) {
            return false;
        }
        let king = self.king[DEFENDER];
        let rook_targets = bit(Square::D1) | bit(Square::F1);
        let rook_checks = rook_attacks(king, self.occupied() & !rank(Rank::First));
        king.rank() == Rank::First || rook_checks.intersects(rook_targets)
    }

    #[inline(always)]
    fn find_mates_among(
        &self,
        moves: &[PackedMove],
        accept: &mut impl FnMut(PackedMove) -> bool,
    ) -> bool {
        moves.iter().any(|&mv| self.mates_with(mv) && accept(mv))
    }

    /// Whether a pseudo-legal move of the attacker's is legal and mates.
    #[inline(never)]
    pub fn mates_with(&self, mv: PackedMove) -> bool {
        let next = self.play::<ATTACKER>(mv);
        next.is_mate() && !next.is_in_check::<ATTACKER>()
    }

    /// Whether the defender, to move, is mated.
    #[inline(always)]
    pub fn is_mate(&self) -> bool {
        let checkers = self.checkers::<DEFENDER>();
        checkers.any() && !self.has_evasion(checkers)
    }

    /// Whether the defender has a legal move out of the check of these men.
    #[inline(never)]
    fn has_evasion(&self, checkers: Bitboard) -> bool {
        if !checkers.more_than_one() && self.can_capture_or_block(lowest(checkers)) {
            return true;
        }
        self.flights(DEFENDER).any()
            || (self.en_passant.is_some() && !self.legal_moves::<DEFENDER>().is_empty())
    }

    /// Whether a defender other than the king can meet a single check, not counting en passant.
    #[inline(always)]
    fn can_capture_or_block(&self, checker: Square) -> bool {
        let king = self.king[DEFENDER];
        let occupied = self.occupied();
        let unpinned = !self.slider_blockers(DEFENDER) & !bit(king);
        if self
            .attackers::<DEFENDER>(checker, occupied)
            .intersects(unpinned)
        {
            return true;
        }
        let gap = between(king, checker);
        let pushed = pawn_pushes(DEFENDER, self.pawns & self.men[DEFENDER] & unpinned) & !occupied;
        let pushed_twice = pawn_pushes(DEFENDER, pushed & rank(Rank::Sixth));
        let pieces = unpinned & !self.pawns;
        let piece_reaches = |to| self.attackers::<DEFENDER>(to, occupied).intersects(pieces);
        gap.intersects(pushed | pushed_twice) || gap.into_iter().any(piece_reaches)
    }
}
