//! "Can the attacker mate at once?", answered without a move list.
//!
//! A direct check mates only from a square that also covers the flights that no other man
//! covers. That leaves few candidates, most often none, and each is then played and verified.

use super::king_zone::{BISHOP, ByPiece, Guards, KNIGHT, PAWN, QUEEN, ROOK, attacks_of, covering};
use super::movegen::Steps;
use super::position::{ATTACKER, Board, DEFENDER, Step};
use crate::solver::bits::{self, bit, squares, when};

/// What the attacker's men bear on as they stand.
struct Siege<'a> {
    board: &'a Board,
    guards: Guards,
    on_diagonals: u64,
    on_straights: u64,
    /// From where each piece gives check.
    checks: ByPiece,
    /// Every man who may be pinned, or may uncover a check.
    screens: u64,
    /// Every piece but a queen that can give check.
    checkers: u64,
}

impl<'a> Siege<'a> {
    #[inline(always)]
    fn of(board: &'a Board) -> Siege<'a> {
        let (own, king, occupied) = (board.men[ATTACKER], board.king[DEFENDER], board.occupied());
        let [west, east] = bits::pawn_captures(ATTACKER, board.pawns & own);
        let (diagonal, straight) = (bits::bishop(king, occupied), bits::rook(king, occupied));
        let mut siege = Siege {
            board,
            guards: Guards {
                once: west | east,
                twice: west & east,
            },
            on_diagonals: 0,
            on_straights: 0,
            checks: [bits::knight(king), diagonal, straight, diagonal | straight]
                .map(|set| set & !own),
            screens: 0,
            checkers: 0,
        };
        siege.guards.add(bits::king(board.king[ATTACKER]));
        siege.add::<KNIGHT>(board.knights & own);
        siege.on_diagonals = siege.add::<BISHOP>(board.diagonal & !board.straight & own);
        siege.on_straights = siege.add::<ROOK>(board.straight & !board.diagonal & own);
        for from in squares(board.straight & board.diagonal & own) {
            let (diagonal, straight) = (bits::bishop(from, occupied), bits::rook(from, occupied));
            siege.guards.add(diagonal | straight);
            siege.on_diagonals |= diagonal;
            siege.on_straights |= straight;
        }
        siege.screens = (diagonal & siege.on_diagonals) | (straight & siege.on_straights);
        siege
    }

    /// Returns all that these pieces attack.
    #[inline(always)]
    fn add<const KIND: usize>(&mut self, pieces: u64) -> u64 {
        let mut all = 0;
        for from in squares(pieces) {
            let attacks = attacks_of(KIND, from, self.board.occupied());
            self.guards.add(attacks);
            self.checkers |= when(attacks & self.checks[KIND] != 0, bit(from));
            all |= attacks;
        }
        all
    }

    /// All that the others may guard once the man with these attacks has left.
    #[inline(always)]
    fn guarded_without(&self, from: u8, attacks: u64) -> u64 {
        self.guards.without(attacks)
            | when(self.on_diagonals & bit(from) != 0, bits::diagonals(from))
            | when(self.on_straights & bit(from) != 0, bits::straights(from))
    }

    #[inline(always)]
    fn mates_by<const KIND: usize>(
        &self,
        pieces: u64,
        suffices: &mut impl FnMut(Step) -> bool,
    ) -> bool {
        let (board, king, occupied) =
            (self.board, self.board.king[DEFENDER], self.board.occupied());
        let ring = bits::king(king);
        for from in squares(pieces) {
            let attacks = attacks_of(KIND, from, occupied);
            let guarded = self.guarded_without(from, attacks);
            let flights = ring & !board.men[DEFENDER] & !guarded;
            let posts = self.checks[KIND] & covering(king, flights)[KIND] & (guarded | !ring);
            for to in squares(attacks & posts) {
                let covered = attacks_of(KIND, to, occupied ^ bit(from) ^ bit(king));
                let unpinned = !(self.screens | bit(king) | bits::line(king, from));
                let captors = board.attackers::<DEFENDER>(to, occupied) & unpinned;
                if (flights & !covered) | captors == 0
                    && board.mates_with_any(&[Step::new(from, to, Step::PLAIN)], suffices)
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn mates_by_discovery(&self, suffices: &mut impl FnMut(Step) -> bool) -> bool {
        let (board, own, king) = (
            self.board,
            self.board.men[ATTACKER],
            self.board.king[DEFENDER],
        );
        let discoverers = board.shields(DEFENDER) & own;
        for from in squares(discoverers & !board.pawns) {
            let is_king = from == board.king[ATTACKER];
            let attacks = |post: u8, occupied: u64| {
                if is_king {
                    bits::king(post)
                } else {
                    board.piece_attacks(from, post, occupied)
                }
            };
            let reach = attacks(from, board.occupied());
            // The uncovered slider also guards the square behind the king.
            let guarded = self.guarded_without(from, reach) | bits::line(king, from);
            let flights = bits::king(king) & !board.men[DEFENDER] & !guarded;
            for to in squares(reach & !own) {
                if flights & !attacks(to, 0) == 0
                    && board.mates_with_any(&[Step::new(from, to, Step::PLAIN)], suffices)
                {
                    return true;
                }
            }
        }
        let mut steps = Steps::new();
        board.pawn_moves::<ATTACKER>(discoverers & board.pawns, !0, &mut steps);
        board.mates_with_any(&steps, suffices)
    }

    #[inline(always)]
    fn mates_by_pawn(&self, suffices: &mut impl FnMut(Step) -> bool) -> bool {
        let (board, foe, king) = (
            self.board,
            self.board.men[DEFENDER],
            self.board.king[DEFENDER],
        );
        let (pawns, empty) = (board.pawns & board.men[ATTACKER], !board.occupied());
        let pushed = pawns << 8 & empty;
        let reach = pushed
            | ((pushed & bits::rank(2)) << 8 & empty)
            | (bits::pawn_attacks(ATTACKER, pawns) & foe);
        let promotions =
            bits::rank(7) & (bits::knight(king) | bits::diagonals(king) | bits::straights(king));
        for to in squares(reach & (promotions | bits::pawn_attacks(DEFENDER, bit(king)))) {
            let (origins, kind) = match bit(to) {
                square if square & foe != 0 => (bits::pawn_attacks(DEFENDER, square), Step::PLAIN),
                square if square & pushed != 0 => (square >> 8, Step::PLAIN),
                square => (square >> 16, Step::DOUBLE_PUSH),
            };
            let (checker, kinds): (usize, &[u16]) = match bit(to) {
                square if square & promotions == 0 => (PAWN, &[kind]),
                square if square & bits::knight(king) != 0 => (KNIGHT, &[Step::TO_KNIGHT]),
                _ => (QUEEN, &[Step::TO_QUEEN, Step::TO_ROOK, Step::TO_BISHOP]),
            };
            for from in squares(origins & pawns) {
                let guarded = self.guarded_without(from, attacks_of(PAWN, from, 0));
                let flights = bits::king(king) & (!foe | bit(to)) & !guarded;
                let covered = attacks_of(checker, to, !empty ^ bit(from) ^ bit(king));
                let mut steps = kinds.iter().map(|&kind| Step::new(from, to, kind));
                if (flights | bit(king)) & !covered == 0
                    && steps.any(|step| board.mates_with(step) && suffices(step))
                {
                    return true;
                }
            }
        }
        false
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

    #[inline(never)]
    pub fn some_mate_in_one(&self) -> Option<Step> {
        let mut mate = None;
        self.any_mate(&mut |step| mate.replace(step).is_none());
        mate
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
        if self.en_passant != 0 || self.may_castle_with_check() {
            return self.mates_with_any(&self.steps::<ATTACKER>(), suffices);
        }
        let (siege, own) = (Siege::of(self), self.men[ATTACKER]);
        siege.mates_by::<QUEEN>(own & self.straight & self.diagonal, suffices)
            || siege.mates_by::<ROOK>(siege.checkers & self.straight, suffices)
            || siege.mates_by::<BISHOP>(siege.checkers & self.diagonal, suffices)
            || siege.mates_by::<KNIGHT>(siege.checkers & self.knights, suffices)
            || siege.mates_by_pawn(suffices)
            || (siege.screens & own != 0 && siege.mates_by_discovery(suffices))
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
    fn mates_with_any(&self, steps: &[Step], suffices: &mut impl FnMut(Step) -> bool) -> bool {
        steps
            .iter()
            .any(|&step| self.mates_with(step) && suffices(step))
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
