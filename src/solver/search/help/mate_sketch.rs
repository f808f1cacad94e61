//! What a picture of a mate needs besides guarded flights: a check that cannot be parried.

use shakmaty::attacks::between;
use shakmaty::{Bitboard, Rank, Square};

use super::batch::{Batch, BatchIsFull};
use super::men::{ManSet, Men};
use super::sketch::{Flaws, Sketch, Sketcher};
use crate::solver::bitboards::{bit, pawn_attacks, pawn_pushes, rank};
use crate::solver::board::king_zone::{ByKind, KING, KNIGHT, PAWN, attacks_of};
use crate::solver::board::{ATTACKER, Board, DEFENDER};

/// The check that all sketches in hand have.
struct Check {
    checker: Square,
    /// Where a man of each kind could stand who joins it in a double check.
    partners: ByKind,
}

/// Adds to the batch every picture of a mate with the king on this square.
pub fn list_mates(
    men: &Men,
    moves: [i32; 2],
    king: Square,
    batch: &mut Batch,
) -> Result<(), BatchIsFull> {
    let no_check = Check {
        checker: king,
        partners: [Bitboard::EMPTY; 6],
    };
    let mut sketcher = Sketcher::new(no_check, men, moves, batch);
    let Some(sketch) = sketcher.start(king) else {
        return Ok(());
    };
    let check_squares = sketch.squares_attacking(king);
    let has_pawns = |side: usize| {
        let mut men_of_side = men.of_side[side];
        men_of_side.any(|man| men.placements[man].kind() == PAWN)
    };
    let may_take_en_passant = has_pawns(ATTACKER) && has_pawns(DEFENDER);
    for man in men.but_the_king(ATTACKER) {
        for &kind in sketcher.kinds_of(man) {
            let options = sketcher.options(&sketch, man, kind, sketch.moves[ATTACKER]);
            for checker in options & check_squares[kind] {
                let Some(mut next) = sketcher.place(&sketch, man, kind, checker) else {
                    continue;
                };
                next.kept_empty = between(checker, king);
                next.checker = ManSet::of(man);
                if !sketcher.is_in_reach(&sketcher.picture(&next)) {
                    continue;
                }
                let first = Checker::new(kind, checker, king);
                let mut partners = [Bitboard::EMPTY; 6];
                for kind in KNIGHT..KING {
                    for square in check_squares[kind] {
                        let second = Checker::new(kind, square, king);
                        if first.can_check_with(&second, may_take_en_passant) {
                            partners[kind] |= bit(square);
                        }
                    }
                }
                sketcher.flaws = Check { checker, partners };
                sketcher.refine(&next)?;
            }
        }
    }
    Ok(())
}

/// A man who gives check.
struct Checker {
    /// The squares between him and the king.
    line: Bitboard,
    /// The squares that he may just have come from.
    origins: Bitboard,
}

impl Checker {
    fn new(kind: usize, square: Square, king: Square) -> Checker {
        let one_back = pawn_pushes(DEFENDER, bit(square));
        let as_pawn = pawn_attacks(DEFENDER, bit(square)) | one_back;
        let origins = match kind {
            PAWN => as_pawn | pawn_pushes(DEFENDER, one_back),
            _ if square.rank() == Rank::Eighth => as_pawn | attacks_of(kind, square, bit(king)),
            _ => attacks_of(kind, square, bit(king)),
        };
        Checker {
            line: between(square, king),
            origins,
        }
    }

    /// Whether one move can give both checks. One man must uncover the other, or a capture en
    /// passant must uncover both.
    fn can_check_with(&self, other: &Checker, may_take_en_passant: bool) -> bool {
        let on_fifth_rank = self.line & rank(Rank::Fifth);
        let beside = on_fifth_rank.shift(1) | on_fifth_rank.shift(-1);
        self.origins.intersects(other.line)
            || other.origins.intersects(self.line)
            || (may_take_en_passant && beside.intersects(other.line))
    }
}

impl Check {
    /// The other men who give check on `board`.
    #[inline]
    fn other_checkers(&self, board: &Board, occupied: Bitboard) -> Bitboard {
        board.attackers::<ATTACKER>(board.king[DEFENDER], occupied) & !bit(self.checker)
    }

    /// The squares on which the defender on `from` could capture the checker or close its `line`.
    #[inline]
    fn parries(&self, board: &Board, from: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
        if !board.pawns.contains(from) {
            return board.piece_attacks(from, from, occupied) & (line | bit(self.checker));
        }
        let pushed = pawn_pushes(DEFENDER, bit(from)) & !occupied;
        let pushed_twice = pawn_pushes(DEFENDER, pushed & rank(Rank::Sixth));
        let captures = pawn_attacks(DEFENDER, bit(from)) & bit(self.checker);
        captures | ((pushed | pushed_twice) & line)
    }
}

/// The defenders besides the king who are not pinned.
#[inline]
fn free_defenders(board: &Board, occupied: Bitboard) -> Bitboard {
    board.men[DEFENDER]
        & !bit(board.king[DEFENDER])
        & !board.slider_blockers_among(DEFENDER, occupied)
}

impl Flaws for Check {
    #[inline]
    fn mend(sketcher: &mut Sketcher<Check>, sketch: &Sketch) -> Result<bool, BatchIsFull> {
        let board = &sketch.board;
        let occupied = sketch.occupied();
        let check = &sketcher.flaws;
        let other_checkers = check.other_checkers(board, occupied);
        for other in other_checkers {
            if !check.partners[board.kind_on(other)].contains(other) {
                sketcher.try_any_man(sketch, between(other, sketch.king()))?;
                return Ok(true);
            }
        }
        if other_checkers.any() {
            return Ok(false);
        }
        for from in free_defenders(board, occupied) {
            let parries = check.parries(board, from, sketch.kept_empty, occupied);
            let Some(to) = parries.first() else {
                continue;
            };
            // The parry is stopped by a pin, a double check, or a man in its way.
            let mut wanted = sketch.squares_pinning(from);
            let check_squares = sketch.squares_attacking(sketch.king());
            for kind in KNIGHT..KING {
                wanted[kind] |= check.partners[kind] & check_squares[kind];
            }
            sketcher.try_men(sketch, ATTACKER, wanted)?;
            sketcher.try_any_man(sketch, between(from, to))?;
            return Ok(true);
        }
        Ok(false)
    }

    fn spoilers(&self, sketch: &Sketch, whole: &Board) -> Bitboard {
        let occupied = whole.occupied();
        if self.other_checkers(whole, occupied).any() {
            return Bitboard::EMPTY;
        }
        let can_parry =
            |&from: &Square| self.parries(whole, from, sketch.kept_empty, occupied).any();
        let defenders = free_defenders(whole, occupied).into_iter();
        defenders.filter(can_parry).collect()
    }
}
