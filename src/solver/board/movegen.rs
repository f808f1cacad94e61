//! Legal moves on a [`Board`].

use arrayvec::ArrayVec;

use super::position::{Board, Step, castled_squares};
use crate::solver::bits::{self, BACK_RANKS, bit, squares, when};

/// No arrangement of men, however unreachable, has more than 271 moves.
pub const MAX_MOVES: usize = 288;
pub type Steps = ArrayVec<Step, MAX_MOVES>;

/// Receives moves a set at a time, so that counting them needs no list.
pub trait Sink {
    fn piece(&mut self, from: u8, targets: u64);
    /// Pawn moves that each advance the square number by `delta`.
    fn pawns(&mut self, targets: u64, delta: i8, kind: u16);
    fn single(&mut self, step: Step);
}

impl Sink for Steps {
    #[inline(always)]
    fn piece(&mut self, from: u8, targets: u64) {
        for to in squares(targets) {
            self.push(Step::new(from, to, Step::PLAIN));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, delta: i8, kind: u16) {
        for to in squares(targets) {
            self.push(Step::new(to.wrapping_add_signed(-delta), to, kind));
        }
    }

    #[inline(always)]
    fn single(&mut self, step: Step) {
        self.push(step);
    }
}

impl Sink for u32 {
    #[inline(always)]
    fn piece(&mut self, _: u8, targets: u64) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, _: i8, _: u16) {
        *self += targets.count_ones();
    }

    #[inline(always)]
    fn single(&mut self, _: Step) {
        *self += 1;
    }
}

impl Board {
    pub fn steps<const SIDE: usize>(&self) -> Steps {
        let mut steps = Steps::new();
        self.generate::<SIDE>(&mut steps);
        steps
    }

    #[inline(always)]
    pub fn mobility<const SIDE: usize>(&self) -> u32 {
        let mut count = 0;
        self.generate::<SIDE>(&mut count);
        count
    }

    #[inline(always)]
    pub fn generate<const SIDE: usize>(&self, sink: &mut impl Sink) {
        self.generate_within::<SIDE>(
            self.attacked_by(1 - SIDE, self.occupied() ^ bit(self.king[SIDE])),
            sink,
        );
    }

    /// `guarded` is what the other side attacks, through the king too.
    #[inline(always)]
    pub fn generate_within<const SIDE: usize>(&self, guarded: u64, sink: &mut impl Sink) {
        let (own, king, occupied) = (self.men[SIDE], self.king[SIDE], self.occupied());
        sink.piece(king, bits::king(king) & !own & !guarded);
        let mut allowed = !own;
        if guarded & bit(king) != 0 {
            let checkers = self.checkers::<SIDE>();
            if bits::several(checkers) {
                return;
            }
            allowed = checkers | bits::between(king, bits::first(checkers));
        } else if self.castling & own != 0 {
            self.castlings::<SIDE>(guarded, sink);
        }
        let pinned = self.shields(SIDE) & own;
        let free = own & !pinned;
        for from in squares(self.straight & free) {
            sink.piece(from, bits::rook(from, occupied) & allowed);
        }
        for from in squares(self.diagonal & free) {
            sink.piece(from, bits::bishop(from, occupied) & allowed);
        }
        for from in squares(self.knights & free) {
            sink.piece(from, bits::knight(from) & allowed);
        }
        self.pawn_moves::<SIDE>(self.pawns & free, allowed, sink);
        for from in squares(pinned) {
            let allowed = allowed & bits::line(king, from);
            sink.piece(from, self.piece_attacks(from, from, occupied) & allowed);
            self.pawn_moves::<SIDE>(self.pawns & bit(from), allowed, sink);
        }
        if self.en_passant != 0 {
            let takers = bits::pawn_attacks(1 - SIDE, bit(self.en_passant)) & self.pawns & own;
            for from in squares(takers) {
                let step = Step::new(from, self.en_passant, Step::EN_PASSANT);
                if self.play::<SIDE>(step).checkers::<SIDE>() == 0 {
                    sink.single(step);
                }
            }
        }
    }

    /// Pushes, captures and promotions, but not en passant.
    #[inline(always)]
    pub fn pawn_moves<const SIDE: usize>(&self, pawns: u64, allowed: u64, sink: &mut impl Sink) {
        let (empty, prey) = (!self.occupied(), self.men[1 - SIDE]);
        let (forward, third_rank) = if SIDE == 0 { (8, 2) } else { (-8, 5) };
        let pushed = bits::ahead(SIDE, pawns) & empty;
        let [west, east] = bits::pawn_captures(SIDE, pawns);
        for (targets, delta) in [
            (west & prey, forward - 1),
            (east & prey, forward + 1),
            (pushed, forward),
        ] {
            let targets = targets & allowed;
            sink.pawns(targets & !BACK_RANKS, delta, Step::PLAIN);
            if targets & BACK_RANKS != 0 {
                for kind in [
                    Step::TO_QUEEN,
                    Step::TO_KNIGHT,
                    Step::TO_ROOK,
                    Step::TO_BISHOP,
                ] {
                    sink.pawns(targets & BACK_RANKS, delta, kind);
                }
            }
        }
        let doubled = bits::ahead(SIDE, pushed & bits::rank(third_rank)) & empty;
        sink.pawns(doubled & allowed, 2 * forward, Step::DOUBLE_PUSH);
    }

    #[inline(always)]
    fn castlings<const SIDE: usize>(&self, guarded: u64, sink: &mut impl Sink) {
        let king = self.king[SIDE];
        for rook in squares(self.castling & self.men[SIDE]) {
            let step = Step::new(king, rook, Step::CASTLE);
            let (king_to, rook_to) = castled_squares(step);
            let king_path = bits::between(king, king_to) | bit(king_to);
            let paths = king_path | bits::between(rook, rook_to) | bit(rook_to);
            let others = self.occupied() ^ bit(king) ^ bit(rook);
            // In Chess960 the rook may have been shielding the king's landing square.
            if paths & others == 0
                && king_path & guarded == 0
                && self.enemies_on::<SIDE>(king_to, others) == 0
            {
                sink.single(step);
            }
        }
    }

    /// Plays a step remembered from another position, if it is legal here too.
    /// Castling and en passant are always declined.
    #[inline(always)]
    pub fn try_play<const SIDE: usize>(&self, step: Step) -> Option<Board> {
        let (from, occupied) = (bit(step.from()), self.occupied());
        let reach = if self.pawns & from != 0 {
            let pushed = bits::ahead(SIDE, from) & !occupied;
            let near = pushed | (bits::pawn_attacks(SIDE, from) & self.men[1 - SIDE]);
            match step.kind() {
                Step::PLAIN => near & !BACK_RANKS,
                Step::DOUBLE_PUSH => bits::ahead(SIDE, pushed) & !occupied,
                Step::EN_PASSANT | Step::CASTLE => 0,
                _ => near & BACK_RANKS,
            }
        } else if step.from() == self.king[SIDE] {
            when(step.kind() == Step::PLAIN, bits::king(step.from()))
        } else {
            when(
                step.kind() == Step::PLAIN,
                self.piece_attacks(step.from(), step.from(), occupied),
            )
        };
        if self.men[SIDE] & from == 0 || reach & !self.men[SIDE] & bit(step.to()) == 0 {
            return None;
        }
        let next = self.play::<SIDE>(step);
        (next.checkers::<SIDE>() == 0).then_some(next)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Color, Position};

    use super::super::position::{ATTACKER, Board, DEFENDER, Step};
    use crate::task::{notation, parse_fen};

    /// Compares every move and every position with shakmaty's, and counts the leaves.
    fn perft(position: &Chess, board: &Board, attacker: Color, depth: u32) -> u64 {
        let men = |board: &Board| Board {
            en_passant: 0,
            ..*board
        };
        assert_eq!(men(board), men(&Board::new(position, attacker)));
        assert_eq!(men(&board.flipped()), men(&Board::new(position, !attacker)));
        if depth == 0 {
            return 1;
        }
        let attacks = position.turn() == attacker;
        let steps = if attacks {
            board.steps::<ATTACKER>()
        } else {
            board.steps::<DEFENDER>()
        };
        assert_eq!(steps.len(), position.legal_moves().len(), "{position:?}");
        let below = |played| {
            let step = Step::from_move(played, attacker);
            assert!(steps.contains(&step) && step.to_move(position, attacker) == played);
            let next = if attacks {
                board.play::<ATTACKER>(step)
            } else {
                board.play::<DEFENDER>(step)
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
