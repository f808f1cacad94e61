//! Move ordering, with staged generation for the defender. It cannot change a result, only its cost.

use arrayvec::ArrayVec;
use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};
use shakmaty::{Bitboard, Square};

use super::killers::LikelyDefences;
use crate::solver::bitboards::{bit, only_if, pawn_attacks};
use crate::solver::board::movegen::{MAX_MOVES, MoveList, MoveSink};
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove};

/// Moves with scores, given out best first. The first is usually enough, so nothing is sorted.
///
/// An entry has the score in its high half and the move in its low half.
pub struct ScoredMoves(ArrayVec<i32, MAX_MOVES>);

impl ScoredMoves {
    #[inline(always)]
    pub fn new() -> ScoredMoves {
        ScoredMoves(ArrayVec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, mv: PackedMove, score: i32) {
        self.0.push(score << 16 | i32::from(mv.0));
    }
}

impl Iterator for ScoredMoves {
    type Item = PackedMove;

    #[inline(always)]
    fn next(&mut self) -> Option<PackedMove> {
        let best = *self.0.iter().max()?;
        let index = self.0.iter().position(|&entry| entry == best)?;
        Some(PackedMove(self.0.swap_remove(index) as u16))
    }
}

/// The attacker's moves: the killer, then those that leave the fewest replies.
#[inline(never)]
pub fn ordered_attacks(board: &Board, killer: PackedMove) -> ScoredMoves {
    let mut attacks = MoveList::new();
    board.list_moves::<ATTACKER>(&mut attacks);
    let mut scored = ScoredMoves::new();
    for &attack in &attacks {
        let replies = board.play::<ATTACKER>(attack).mobility::<DEFENDER>() as i32;
        let score = if attack == killer { 1 } else { -replies };
        scored.push(attack, score);
    }
    scored
}

// How likely a defence is to refute, by what the move does.
const CHECK: i32 = 100;
const CHECK_ON_GUARDED_SQUARE: i32 = 90;
const TAKES_PAWN: i32 = 10;
const TAKES_MINOR_PIECE: i32 = 40;
const TAKES_ROOK: i32 = 60;
const COUNTER_MOVE: i32 = 30;
const KILLER: i32 = 20;
const QUEEN_PROMOTION: i32 = 30;
const KING_MOVE: i32 = 20;
const PER_FLIGHT: i32 = 10;

/// The squares from which the defender's pieces would check the attacker's king.
#[derive(Default)]
struct CheckSquares {
    knight: Bitboard,
    bishop: Bitboard,
    rook: Bitboard,
}

impl CheckSquares {
    #[inline(always)]
    fn new(board: &Board) -> CheckSquares {
        let king = board.king[ATTACKER];
        CheckSquares {
            knight: knight_attacks(king),
            bishop: bishop_attacks(king, board.occupied()),
            rook: rook_attacks(king, board.occupied()),
        }
    }

    /// Those for the piece that stands on this square.
    #[inline(always)]
    fn for_piece(&self, board: &Board, piece: Square) -> Bitboard {
        only_if(board.knights.contains(piece), self.knight)
            | only_if(board.diagonal.contains(piece), self.bishop)
            | only_if(board.straight.contains(piece), self.rook)
    }
}

/// The last group of defences that has been generated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    NotStarted,
    /// King moves, checks, captures, queen promotions, and moves to where a likely defence goes.
    Promising,
    /// All the others.
    Quiet,
}

/// The defender's moves, the likeliest refutation first. The quiet ones are not even generated until
/// the others have failed.
pub struct DefencePicker<'a> {
    board: &'a Board,
    likely: LikelyDefences,
    /// The danger squares of the defender's king.
    danger: Bitboard,
    check_squares: CheckSquares,
    stage: Stage,
    /// Full in the quiet stage and otherwise empty. An XOR with it selects a stage's targets.
    quiet_mask: Bitboard,
    moves: ScoredMoves,
}

impl<'a> DefencePicker<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, likely: LikelyDefences) -> DefencePicker<'a> {
        DefencePicker {
            board,
            likely,
            danger: Bitboard::EMPTY,
            check_squares: CheckSquares::default(),
            stage: Stage::NotStarted,
            quiet_mask: Bitboard::EMPTY,
            moves: ScoredMoves::new(),
        }
    }

    /// Whether no defence is left. It generates further stages to find out.
    #[inline(always)]
    pub fn is_exhausted(&mut self) -> bool {
        while self.moves.0.is_empty() && self.stage != Stage::Quiet {
            self.generate_next_stage();
        }
        self.moves.0.is_empty()
    }

    /// Takes all the defences that are left, with their scores, in no order.
    pub fn drain_scored(&mut self) -> impl Iterator<Item = (PackedMove, i32)> {
        while self.stage != Stage::Quiet {
            self.generate_next_stage();
        }
        let entries = self.moves.0.drain(..);
        entries.map(|entry| (PackedMove(entry as u16), entry >> 16))
    }

    #[inline(never)]
    fn generate_next_stage(&mut self) {
        let board = self.board;
        if self.stage == Stage::NotStarted {
            self.danger = board.king_danger_squares(DEFENDER);
            self.check_squares = CheckSquares::new(board);
            self.stage = Stage::Promising;
        } else {
            self.quiet_mask = Bitboard::FULL;
            self.stage = Stage::Quiet;
        }
        board.generate_with::<DEFENDER>(self.danger, self);
    }

    /// The targets that belong to this stage, for a man whose moves to `good_targets` are promising.
    #[inline(always)]
    fn stage_targets(&self, good_targets: Bitboard) -> Bitboard {
        let likely_targets = bit(self.likely.counter_move.to()) | bit(self.likely.killer.to());
        (good_targets | self.board.men[ATTACKER] | likely_targets) ^ self.quiet_mask
    }

    /// Scores and keeps a move of a man who gives check from the squares of `checks`.
    #[inline(always)]
    fn score_and_push(&mut self, mv: PackedMove, checks: Bitboard, bonus: i32) {
        let board = self.board;
        let to = bit(mv.to());
        let captured = to & board.men[ATTACKER];
        let is_any = |set: Bitboard| i32::from(set.any());
        // A queen counts as a bishop and a rook.
        let score = CHECK * is_any(checks & to & !self.danger)
            + CHECK_ON_GUARDED_SQUARE * is_any(checks & to & self.danger)
            + TAKES_PAWN * is_any(captured & board.pawns)
            + TAKES_MINOR_PIECE * is_any(captured & (board.knights | board.diagonal))
            + TAKES_ROOK * is_any(captured & board.straight)
            + COUNTER_MOVE * i32::from(mv == self.likely.counter_move)
            + KILLER * i32::from(mv == self.likely.killer);
        self.moves.push(mv, score + bonus);
    }
}

impl MoveSink for DefencePicker<'_> {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard) {
        let board = self.board;
        if from == board.king[DEFENDER] {
            let other_men = board.men[DEFENDER] ^ bit(from);
            for to in targets & !self.quiet_mask {
                let flights = king_attacks(to) & !self.danger & !other_men;
                let bonus = KING_MOVE + PER_FLIGHT * flights.count() as i32;
                self.score_and_push(PackedMove::normal(from, to), Bitboard::EMPTY, bonus);
            }
            return;
        }
        let checks = self.check_squares.for_piece(board, from);
        for to in targets & self.stage_targets(checks) {
            self.score_and_push(PackedMove::normal(from, to), checks, 0);
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, delta: i32, kind: MoveKind) {
        let checks = pawn_attacks(ATTACKER, bit(self.board.king[ATTACKER]));
        let makes_queen = kind == MoveKind::QueenPromotion;
        let good_targets = if makes_queen { Bitboard::FULL } else { checks };
        let bonus = if makes_queen { QUEEN_PROMOTION } else { 0 };
        for to in targets & self.stage_targets(good_targets) {
            self.score_and_push(PackedMove::of_pawn(to, delta, kind), checks, bonus);
        }
    }

    #[inline(always)]
    fn add_move(&mut self, mv: PackedMove) {
        if self.stage == Stage::Quiet {
            self.score_and_push(mv, Bitboard::EMPTY, 0);
        }
    }
}

impl Iterator for DefencePicker<'_> {
    type Item = PackedMove;

    #[inline(always)]
    fn next(&mut self) -> Option<PackedMove> {
        if self.is_exhausted() {
            None
        } else {
            self.moves.next()
        }
    }
}
