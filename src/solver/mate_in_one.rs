//! "Can the attacker mate at once?", answered without a move list.
//!
//! A direct check mates only from a square that also covers the flights that no other man
//! covers. That leaves few candidates, most often none, and each is then played and verified.

use super::bits::{self, bit, squares, when};
use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::moves::Steps;

/// For a knight, a bishop, a rook and a queen: a set of squares each.
pub type ByPiece = [u64; 4];

/// By king's square, row of its field (below, beside, above) and subset of that row:
/// the squares from which each piece reaches the whole subset on an empty board.
static COVERING: [[[ByPiece; 8]; 3]; 64] = {
    let mut table = [[[[!0; 4]; 8]; 3]; 64];
    let mut index = 0;
    while index < 64 * 3 * 8 * 3 {
        let (king, row, subset, column) = (index / 72, index / 24 % 3, index / 3 % 8, index % 3);
        if subset >> column & 1 == 1 {
            let flight = ((king + 55 + 8 * row + column) % 64) as u8;
            let (bishop, rook) = (bits::bishop(flight, 0), bits::rook(flight, 0));
            let entry = &mut table[king][row][subset];
            entry[0] &= bits::knight(flight);
            entry[1] &= bishop;
            entry[2] &= rook;
            entry[3] &= bishop | rook;
        }
        index += 1;
    }
    table
};

/// The squares from which each piece could cover all of `field`, a part of the king's field.
#[inline(always)]
pub fn covering(king: u8, field: u64) -> ByPiece {
    let rows = field.rotate_right(u32::from(king) + 55) as usize;
    let table = &COVERING[usize::from(king & 63)];
    let (a, b, c) = (&table[0][rows & 7], &table[1][rows >> 8 & 7], &table[2][rows >> 16 & 7]);
    [a[0] & b[0] & c[0], a[1] & b[1] & c[1], a[2] & b[2] & c[2], a[3] & b[3] & c[3]]
}

/// The squares that the attacker guards at least once, and at least twice.
#[derive(Default)]
pub struct Guards {
    pub once: u64,
    pub twice: u64,
}

impl Guards {
    #[inline(always)]
    pub fn add(&mut self, attacks: u64) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    /// What stays guarded without a man that has these attacks.
    #[inline(always)]
    pub fn without(&self, attacks: u64) -> u64 {
        self.twice | (self.once & !attacks)
    }
}

/// The test is large, so its many callers share one copy.
#[inline(never)]
pub fn mate_in_one(board: &Board) -> bool {
    board.has_mate_in_one()
}

impl Board {
    #[inline(always)]
    pub fn has_mate_in_one(&self) -> bool {
        self.any_mate(&mut |_| true)
    }

    /// The mating moves, in no order.
    #[inline(always)]
    pub fn mates_in_one(&self) -> Steps {
        let mut mates = Steps::new();
        self.any_mate(&mut |step| {
            if !mates.contains(&step) {
                mates.push(step);
            }
            false
        });
        mates
    }

    /// Shows each mate to `suffices`, perhaps twice, until that says yes.
    #[inline(always)]
    fn any_mate(&self, suffices: &mut impl FnMut(Step) -> bool) -> bool {
        let (own, king, occupied) = (self.men[ATTACKER], self.king[DEFENDER], self.occupied());
        let pawns = self.pawns & own;
        let mut guards = Guards::default();
        let [west, east] = bits::pawn_captures(ATTACKER, pawns);
        guards.add(west);
        guards.add(east);
        guards.add(bits::king(self.king[ATTACKER]));
        let mut reach: ByPiece = [0; 4];
        let mut open_lines = 0;
        for from in squares(self.knights & own) {
            guards.add(bits::knight(from));
            reach[0] |= bits::knight(from);
        }
        for from in squares(self.diagonal & !self.straight & own) {
            let attacks = bits::bishop(from, occupied);
            guards.add(attacks);
            reach[1] |= attacks;
            open_lines |= bits::bishop(from, occupied & !(attacks & own)) & !attacks;
        }
        for from in squares(self.straight & !self.diagonal & own) {
            let attacks = bits::rook(from, occupied);
            guards.add(attacks);
            reach[2] |= attacks;
            open_lines |= bits::rook(from, occupied & !(attacks & own)) & !attacks;
        }
        for from in squares(self.straight & self.diagonal & own) {
            let attacks = bits::bishop(from, occupied) | bits::rook(from, occupied);
            guards.add(attacks);
            reach[3] |= attacks;
            let thinned = occupied & !(attacks & own);
            open_lines |= (bits::bishop(from, thinned) | bits::rook(from, thinned)) & !attacks;
        }

        // Castling, en passant, promotion and discovered checks are rare: try them one by one.
        let discoverers =
            if open_lines & bit(king) != 0 { self.shields(DEFENDER) & own } else { 0 };
        let promoters = pawns & bits::rank(6);
        if self.en_passant != 0 || self.may_castle_with_check() {
            return self.mates_with_any(&self.steps::<ATTACKER>(), suffices);
        }
        let field = bits::king(king) & !self.men[DEFENDER];
        let unguarded = field & !guards.once & !open_lines;
        if discoverers | promoters != 0
            && self.mates_by_unusual_check(discoverers, promoters, unguarded, suffices)
        {
            return true;
        }

        let (diagonal, straight) = (bits::bishop(king, occupied), bits::rook(king, occupied));
        let checks = [bits::knight(king), diagonal, straight, diagonal | straight];
        let covers = covering(king, unguarded);
        let kinds = [
            self.knights,
            self.diagonal & !self.straight,
            self.straight & !self.diagonal,
            self.diagonal & self.straight,
        ];
        let slider_reach = reach[1] | reach[2] | reach[3];
        for piece in (0..4).rev() {
            let targets = reach[piece] & checks[piece] & covers[piece] & !own;
            if targets == 0 {
                continue;
            }
            for from in squares(kinds[piece] & own) {
                let attacks = match piece {
                    0 => bits::knight(from),
                    1 => bits::bishop(from, occupied),
                    2 => bits::rook(from, occupied),
                    _ => bits::bishop(from, occupied) | bits::rook(from, occupied),
                };
                let lines = bits::diagonals(from) | bits::straights(from);
                let guarded = guards.without(attacks)
                    | when(slider_reach & bit(from) != 0, open_lines & lines);
                let hanging = bits::king(king) & !guarded;
                let covers = covering(king, field & !guarded)[piece];
                for to in squares(attacks & targets & covers & !hanging) {
                    if self.mates_with_any(&[Step::new(from, to, Step::PLAIN)], suffices) {
                        return true;
                    }
                }
            }
        }

        let pushed = bits::ahead(ATTACKER, pawns) & !occupied;
        let pawn_reach = pushed
            | bits::ahead(ATTACKER, pushed & bits::rank(2))
            | ((west | east) & self.men[DEFENDER]);
        let targets = bits::pawn_attacks(DEFENDER, bit(king)) & pawn_reach;
        if targets == 0 || unguarded != 0 {
            return false;
        }
        let mut steps = Steps::new();
        self.pawn_moves::<ATTACKER>(pawns, targets, &mut steps);
        self.mates_with_any(&steps, suffices)
    }

    /// Whether castling is unobstructed and might check: by the rook, or from behind the king.
    #[inline(always)]
    fn may_castle_with_check(&self) -> bool {
        squares(self.castling & self.men[ATTACKER])
            .any(|rook| bits::between(rook, self.king[ATTACKER]) & self.occupied() == 0)
            && {
                let king = self.king[DEFENDER];
                let rook_squares = bit(3) | bit(5);
                king < 8 || bits::rook(king, self.occupied() & !bits::rank(0)) & rook_squares != 0
            }
    }

    #[inline(always)]
    fn mates_by_unusual_check(
        &self,
        discoverers: u64,
        promoters: u64,
        unguarded: u64,
        suffices: &mut impl FnMut(Step) -> bool,
    ) -> bool {
        let (own, king, occupied) = (self.men[ATTACKER], self.king[DEFENDER], self.occupied());
        // The uncovered slider also guards the square behind the king.
        for from in squares(discoverers & !self.pawns) {
            let needed = unguarded & !bits::line(king, from);
            let is_king = from == self.king[ATTACKER];
            let reach =
                if is_king { bits::king(from) } else { self.piece_attacks(from, from, occupied) };
            for to in squares(reach & !own) {
                let covered =
                    if is_king { bits::king(to) } else { self.piece_attacks(from, to, 0) };
                if needed & !covered == 0
                    && self.mates_with_any(&[Step::new(from, to, Step::PLAIN)], suffices)
                {
                    return true;
                }
            }
        }
        let mut steps = Steps::new();
        self.pawn_moves::<ATTACKER>(discoverers & self.pawns, !0, &mut steps);
        let covers = covering(king, unguarded | bit(king));
        self.pawn_moves::<ATTACKER>(promoters & !discoverers, covers[0] | covers[3], &mut steps);
        self.mates_with_any(&steps, suffices)
    }

    #[inline(always)]
    fn mates_with_any(&self, steps: &[Step], suffices: &mut impl FnMut(Step) -> bool) -> bool {
        steps.iter().any(|&step| self.mates_with(step) && suffices(step))
    }

    /// Whether a step, which may leave the attacker's own king in check, is a legal mate.
    #[inline(never)]
    pub fn mates_with(&self, step: Step) -> bool {
        let next = self.play::<ATTACKER>(step);
        next.is_mate() && next.checkers::<ATTACKER>() == 0
    }

    /// Whether the defender, to move, is mated.
    #[inline(always)]
    pub fn is_mate(&self) -> bool {
        let (king, occupied) = (self.king[DEFENDER], self.occupied());
        let checkers = self.checkers::<DEFENDER>();
        if checkers == 0 {
            return false;
        }
        if !bits::several(checkers) {
            let checker = bits::first(checkers);
            let free = !self.shields(DEFENDER) & !bit(king);
            if self.attackers::<DEFENDER>(checker, occupied) & free != 0 {
                return false;
            }
            let gap = bits::between(king, checker);
            let pushed = bits::ahead(DEFENDER, self.pawns & self.men[DEFENDER] & free) & !occupied;
            if gap & (pushed | bits::ahead(DEFENDER, pushed & bits::rank(5))) != 0 {
                return false;
            }
            if squares(gap)
                .any(|to| self.attackers::<DEFENDER>(to, occupied) & free & !self.pawns != 0)
            {
                return false;
            }
        }
        self.flights(DEFENDER) == 0 && (self.en_passant == 0 || self.steps::<DEFENDER>().is_empty())
    }
}
