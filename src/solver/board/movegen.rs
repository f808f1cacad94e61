//! Generates the legal moves of a [`Board`], by masks for checks and pins.

use arrayvec::ArrayVec;
use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};
use shakmaty::{Bitboard, Rank, Square};

use super::packed_move::{MoveKind, PackedMove};
use super::position::Board;
use crate::solver::bitboards::{
    ATTACKER, bit, lowest, only_if, pawn_attacks, pawn_captures, pawn_pushes, rank,
};

/// No arrangement of men, however unreachable, has more than 271 moves.
pub const MAX_MOVES: usize = 288;
pub type MoveList = ArrayVec<PackedMove, MAX_MOVES>;

/// The order in which promotions are generated.
const PROMOTIONS: [MoveKind; 4] = [
    MoveKind::QueenPromotion,
    MoveKind::KnightPromotion,
    MoveKind::RookPromotion,
    MoveKind::BishopPromotion,
];

/// Receives moves a set at a time, so that counting them needs no list.
pub trait MoveSink {
    /// The normal moves of the piece or king on `from`.
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard);
    /// Pawn moves that each add `delta` to the number of their square.
    fn add_pawn_moves(&mut self, targets: Bitboard, delta: i32, kind: MoveKind);
    /// Castling or en passant.
    fn add_move(&mut self, mv: PackedMove);
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(PackedMove::normal(from, to));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, delta: i32, kind: MoveKind) {
        for to in targets {
            self.push(PackedMove::of_pawn(to, delta, kind));
        }
    }

    #[inline(always)]
    fn add_move(&mut self, mv: PackedMove) {
        self.push(mv);
    }
}

/// A sink that only counts.
#[derive(Default)]
pub struct MoveCounter(pub u32);

impl MoveSink for MoveCounter {
    #[inline(always)]
    fn add_piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count() as u32;
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, _: i32, _: MoveKind) {
        self.0 += targets.count() as u32;
    }

    #[inline(always)]
    fn add_move(&mut self, _: PackedMove) {
        self.0 += 1;
    }
}

impl Board {
    pub fn legal_moves<const SIDE: usize>(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_moves::<SIDE>(&mut moves);
        moves
    }

    /// Appends the legal moves to a list, which the search then need not copy. The generator is
    /// large, so all callers share one copy of it.
    #[inline(never)]
    pub fn list_moves<const SIDE: usize>(&self, moves: &mut MoveList) {
        self.generate::<SIDE>(moves);
    }

    /// The number of legal moves.
    #[inline(never)]
    pub fn mobility<const SIDE: usize>(&self) -> u32 {
        let mut counter = MoveCounter::default();
        self.generate::<SIDE>(&mut counter);
        counter.0
    }

    /// Gives the legal moves of `SIDE` to a sink.
    #[inline(always)]
    pub fn generate<const SIDE: usize>(&self, sink: &mut impl MoveSink) {
        self.generate_with::<SIDE>(self.king_danger_squares(SIDE), sink);
    }

    /// Like [`Board::generate`], for a caller that already has the king's danger squares.
    #[inline(always)]
    pub fn generate_with<const SIDE: usize>(&self, danger: Bitboard, sink: &mut impl MoveSink) {
        let own = self.men[SIDE];
        let king = self.king[SIDE];
        let occupied = self.occupied();
        sink.add_piece_moves(king, king_attacks(king) & !own & !danger);
        // Where the other men may go. In check, they must capture the checker or block it.
        let mut allowed = !own;
        if danger.contains(king) {
            let checkers = self.checkers::<SIDE>();
            if checkers.more_than_one() {
                return;
            }
            allowed = checkers | between(king, lowest(checkers));
        } else if self.castling.intersects(own) {
            self.generate_castling::<SIDE>(danger, sink);
        }
        let pinned = self.slider_blockers(SIDE) & own;
        let unpinned = own & !pinned;
        for from in self.straight & unpinned {
            sink.add_piece_moves(from, rook_attacks(from, occupied) & allowed);
        }
        for from in self.diagonal & unpinned {
            sink.add_piece_moves(from, bishop_attacks(from, occupied) & allowed);
        }
        for from in self.knights & unpinned {
            sink.add_piece_moves(from, knight_attacks(from) & allowed);
        }
        self.generate_pawn_moves::<SIDE>(self.pawns & unpinned, allowed, sink);
        for from in pinned {
            let along_pin = allowed & ray(king, from);
            sink.add_piece_moves(from, self.piece_attacks(from, from, occupied) & along_pin);
            self.generate_pawn_moves::<SIDE>(self.pawns & bit(from), along_pin, sink);
        }
        if let Some(target) = self.en_passant {
            for from in pawn_attacks(1 - SIDE, bit(target)) & self.pawns & own {
                let capture = PackedMove::new(from, target, MoveKind::EnPassant);
                if self.is_king_safe_after::<SIDE>(capture) {
                    sink.add_move(capture);
                }
            }
        }
    }

    /// Tests a rare move by playing it.
    #[cold]
    fn is_king_safe_after<const SIDE: usize>(&self, mv: PackedMove) -> bool {
        !self.play::<SIDE>(mv).is_in_check::<SIDE>()
    }

    /// The pushes, captures and promotions of these pawns onto `allowed` squares, but not en passant.
    #[inline(always)]
    pub fn generate_pawn_moves<const SIDE: usize>(
        &self,
        pawns: Bitboard,
        allowed: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let empty = !self.occupied();
        let enemies = self.men[1 - SIDE];
        let forward = if SIDE == ATTACKER { 8 } else { -8 };
        let third_rank = if SIDE == ATTACKER {
            Rank::Third
        } else {
            Rank::Sixth
        };
        let pushed = pawn_pushes(SIDE, pawns) & empty;
        let [west, east] = pawn_captures(SIDE, pawns);
        for (targets, delta) in [
            (west & enemies, forward - 1),
            (east & enemies, forward + 1),
            (pushed, forward),
        ] {
            let targets = targets & allowed;
            sink.add_pawn_moves(targets & !Bitboard::BACKRANKS, delta, MoveKind::Normal);
            let promotions = targets & Bitboard::BACKRANKS;
            if promotions.any() {
                for kind in PROMOTIONS {
                    sink.add_pawn_moves(promotions, delta, kind);
                }
            }
        }
        let pushed_twice = pawn_pushes(SIDE, pushed & rank(third_rank)) & empty;
        sink.add_pawn_moves(pushed_twice & allowed, 2 * forward, MoveKind::DoublePush);
    }

    /// Adds each legal castling, in Chess960 too. `danger` holds the squares that the enemy
    /// attacks.
    #[inline(always)]
    fn generate_castling<const SIDE: usize>(&self, danger: Bitboard, sink: &mut impl MoveSink) {
        let king = self.king[SIDE];
        for rook in self.castling & self.men[SIDE] {
            let castle = PackedMove::new(king, rook, MoveKind::Castle);
            let (king_to, rook_to) = castle.castling_targets();
            let king_path = between(king, king_to) | bit(king_to);
            let both_paths = king_path | between(rook, rook_to) | bit(rook_to);
            let others = self.occupied() ^ bit(king) ^ bit(rook);
            // In Chess960 the rook may have been shielding the king's landing square.
            if !both_paths.intersects(others)
                && !king_path.intersects(danger)
                && self.enemy_attackers::<SIDE>(king_to, others).is_empty()
            {
                sink.add_move(castle);
            }
        }
    }

    /// Plays any move, if it is legal.
    pub fn play_if_legal<const SIDE: usize>(&self, mv: PackedMove) -> Option<Board> {
        match mv.kind() {
            MoveKind::Castle | MoveKind::EnPassant => {
                let is_legal = self.legal_moves::<SIDE>().contains(&mv);
                is_legal.then(|| self.play::<SIDE>(mv))
            }
            _ => self.try_play::<SIDE>(mv),
        }
    }

    /// Plays a move that was remembered from another position, if it is legal here too.
    /// Castling and en passant are always declined.
    #[inline(always)]
    pub fn try_play<const SIDE: usize>(&self, mv: PackedMove) -> Option<Board> {
        let from = mv.from();
        let occupied = self.occupied();
        let is_normal = mv.kind() == MoveKind::Normal;
        let targets = if self.pawns.contains(from) {
            let pushed = pawn_pushes(SIDE, bit(from)) & !occupied;
            let one_step = pushed | (pawn_attacks(SIDE, bit(from)) & self.men[1 - SIDE]);
            match mv.kind() {
                MoveKind::Normal => one_step & !Bitboard::BACKRANKS,
                MoveKind::DoublePush => pawn_pushes(SIDE, pushed) & !occupied,
                MoveKind::EnPassant | MoveKind::Castle => Bitboard::EMPTY,
                _ => one_step & Bitboard::BACKRANKS,
            }
        } else if from == self.king[SIDE] {
            only_if(is_normal, king_attacks(from))
        } else {
            only_if(is_normal, self.piece_attacks(from, from, occupied))
        };
        let own = self.men[SIDE];
        if !own.contains(from) || !(targets & !own).contains(mv.to()) {
            return None;
        }
        let next = self.play::<SIDE>(mv);
        (!next.is_in_check::<SIDE>()).then_some(next)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Color, Position};

    use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
    use crate::task::{notation, parse_fen};

    /// Compares every move and every position with shakmaty's, and counts the leaves.
    fn perft(position: &Chess, board: &Board, attacker: Color, depth: u32) -> u64 {
        let men = Board::pass;
        assert_eq!(men(board), men(&Board::new(position, attacker)));
        assert_eq!(men(&board.flipped()), men(&Board::new(position, !attacker)));
        if depth == 0 {
            return 1;
        }
        let attacks = position.turn() == attacker;
        let move_list = if attacks {
            board.legal_moves::<ATTACKER>()
        } else {
            board.legal_moves::<DEFENDER>()
        };
        assert_eq!(
            move_list.len(),
            position.legal_moves().len(),
            "{position:?}"
        );
        let below = |played| {
            let mv = PackedMove::from_move(played, attacker);
            assert!(move_list.contains(&mv) && mv.to_move(position, attacker) == played);
            let next = if attacks {
                board.play::<ATTACKER>(mv)
            } else {
                board.play::<DEFENDER>(mv)
            };
            perft(
                &notation::after(position, played),
                &next,
                attacker,
                depth - 1,
            )
        };
        position.legal_moves().into_iter().map(below).sum()
    }

    #[test]
    fn the_board_plays_as_shakmaty_does() {
        for (fen, depth) in [
            (
                "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
                3,
            ),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4),
            (
                "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
                3,
            ),
            ("1r2k1r1/1P4P1/8/8/8/8/1p4p1/qRK4R w HBgb -", 3),
            ("2rkr3/8/8/2pP4/8/8/8/5RKR w HFec c6", 4),
        ] {
            let position = parse_fen(fen).unwrap();
            for attacker in Color::ALL {
                let leaves = perft(&position, &Board::new(&position, attacker), attacker, depth);
                assert_eq!(leaves, shakmaty::perft(&position, depth), "{fen}");
            }
        }
    }
}
