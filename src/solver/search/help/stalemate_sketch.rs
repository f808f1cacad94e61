//! What a picture of a stalemate needs besides guarded flights: no check, and every other defender
//! captured, pinned or blocked.

use shakmaty::attacks::{between, ray};
use shakmaty::{Bitboard, Square};

use super::batch::{Batch, BatchIsFull};
use super::men::{ManSet, Men};
use super::sketch::{Flaws, Sketch, Sketcher};
use crate::solver::bitboards::{bishop_rays, bit, pawn_attacks, pawn_pushes, rook_rays};
use crate::solver::board::king_zone::{BISHOP, KNIGHT, PAWN, QUEEN, ROOK, attacks_of};
use crate::solver::board::{ATTACKER, Board, DEFENDER};

struct Stalemate;

/// Adds to the batch every picture of a stalemate with the king on this square.
pub fn list_stalemates(
    men: &Men,
    moves: [i32; 2],
    king: Square,
    batch: &mut Batch,
) -> Result<(), BatchIsFull> {
    let mut sketcher = Sketcher::new(Stalemate, men, moves, batch);
    match sketcher.start(king) {
        Some(sketch) => sketcher.refine(&sketch),
        None => Ok(()),
    }
}

/// The first square of each line of a piece.
#[inline]
fn first_steps(kind: usize, from: Square) -> Bitboard {
    attacks_of(kind, from, Bitboard::FULL)
}

/// The squares on which a pin by some attacker would leave a piece of this kind no move.
#[inline]
fn where_a_pin_holds(kind: usize, king: Square) -> Bitboard {
    match kind {
        KNIGHT => bishop_rays(king) | rook_rays(king),
        BISHOP => rook_rays(king),
        ROOK => bishop_rays(king),
        _ => Bitboard::EMPTY,
    }
}

impl Sketcher<'_, Stalemate> {
    /// Branches on the ways to stop a piece that may go to `allowed`, if it has a move.
    #[inline]
    fn stop_piece(
        &mut self,
        sketch: &Sketch,
        from: Square,
        allowed: Bitboard,
    ) -> Result<bool, BatchIsFull> {
        let kind = sketch.board.kind_on(from);
        let targets = first_steps(kind, from) & !sketch.board.men[DEFENDER] & !sketch.to_block;
        if !targets.intersects(allowed) {
            return Ok(false);
        }
        if where_a_pin_holds(kind, sketch.king()).contains(from) {
            self.try_men(sketch, ATTACKER, sketch.squares_pinning(from))?;
        }
        self.try_blocks(sketch, targets)?;
        Ok(true)
    }

    /// Branches on the ways to stop a pawn that may go to `allowed`, if it has a move.
    #[inline]
    fn stop_pawn(
        &mut self,
        sketch: &Sketch,
        from: Square,
        allowed: Bitboard,
    ) -> Result<bool, BatchIsFull> {
        let captures = pawn_attacks(DEFENDER, bit(from)) & sketch.board.men[ATTACKER] & allowed;
        let push = pawn_pushes(DEFENDER, bit(from)) & !sketch.occupied() & allowed;
        let targets = captures | push;
        if targets.is_empty() {
            return Ok(false);
        }
        let line_of_pin = ray(sketch.king(), from);
        if !targets.is_subset(line_of_pin) {
            self.try_men(sketch, ATTACKER, sketch.squares_pinning(from))?;
        }
        if captures.is_empty() {
            self.try_men(sketch, ATTACKER, [push; 6])?;
            self.try_blocks(sketch, push)?;
        }
        Ok(true)
    }

    /// An undecided defender who cannot stay at home, or has a move if all stay at home who can.
    fn first_mobile_defender(&self, sketch: &Sketch) -> Option<usize> {
        let mut undecided = self.undecided(sketch, DEFENDER);
        let mut defenders = sketch.board.men[DEFENDER] | sketch.to_block;
        for man in undecided {
            if !self.may_stay(sketch, man) {
                return Some(man);
            }
            defenders |= bit(self.men.placements[man].square());
        }
        let attackers = sketch.board.men[ATTACKER];
        undecided.find(|&man| {
            let home = self.men.placements[man];
            let from = home.square();
            if home.kind() != PAWN {
                return !first_steps(home.kind(), from).is_subset(defenders);
            }
            !pawn_pushes(DEFENDER, bit(from)).is_subset(defenders | attackers)
                || pawn_attacks(DEFENDER, bit(from)).intersects(attackers)
        })
    }

    /// The squares on which a piece of this kind might be left without a move.
    fn where_a_piece_may_stop(&self, sketch: &Sketch, kind: usize, among: Bitboard) -> Bitboard {
        let may_be_pinned = where_a_pin_holds(kind, sketch.king());
        let other_defenders = self.undecided(sketch, DEFENDER).size() as usize - 1;
        let may_be_shut_in = |&square: &Square| {
            let open = first_steps(kind, square) & !sketch.board.men[DEFENDER];
            open.count() <= other_defenders && !open.intersects(sketch.board.men[ATTACKER])
        };
        let others = (among & !may_be_pinned).into_iter();
        (among & may_be_pinned) | others.filter(may_be_shut_in).collect::<Bitboard>()
    }
}

impl Flaws for Stalemate {
    #[inline]
    fn mend(sketcher: &mut Sketcher<Stalemate>, sketch: &Sketch) -> Result<bool, BatchIsFull> {
        let board = &sketch.board;
        let king = sketch.king();
        if let Some(checker) = board.attackers::<ATTACKER>(king, sketch.occupied()).first() {
            sketcher.try_any_man(sketch, between(checker, king))?;
            return Ok(true);
        }
        let pinned = board.slider_blockers_among(DEFENDER, sketch.occupied());
        for from in board.men[DEFENDER] ^ bit(king) {
            let allowed = if pinned.contains(from) {
                ray(king, from)
            } else {
                Bitboard::FULL
            };
            let had_move = if board.pawns.contains(from) {
                sketcher.stop_pawn(sketch, from, allowed)?
            } else {
                sketcher.stop_piece(sketch, from, allowed)?
            };
            if had_move {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn decide_fate(
        sketcher: &mut Sketcher<Stalemate>,
        sketch: &Sketch,
    ) -> Result<bool, BatchIsFull> {
        let Some(man) = sketcher.first_mobile_defender(sketch) else {
            return Ok(false);
        };
        if !sketcher.is_in_reach(&sketcher.picture(sketch)) {
            return Ok(true);
        }
        if sketch.captured.size() < sketcher.moves[ATTACKER] {
            let mut next = *sketch;
            next.captured |= ManSet::of(man);
            sketcher.refine(&next)?;
        }
        for &kind in sketcher.kinds_of(man) {
            let mut squares = sketcher.options(sketch, man, kind, sketch.moves[DEFENDER]);
            if kind <= QUEEN {
                squares = sketcher.where_a_piece_may_stop(sketch, kind, squares);
            }
            sketcher.try_squares(sketch, man, kind, squares)?;
        }
        Ok(true)
    }

    fn spoilers(&self, sketch: &Sketch, whole: &Board) -> Bitboard {
        let pawns = whole.men_of_kind(DEFENDER, PAWN) & !whole.slider_blockers(DEFENDER);
        let prey = pawn_attacks(DEFENDER, pawns) & whole.men[ATTACKER];
        prey | whole.attackers::<ATTACKER>(sketch.king(), whole.occupied())
    }
}
