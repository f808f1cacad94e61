//! Guesses how much work it takes to show that the attacker cannot win from a position. Of several
//! defences that refute, the search should try the cheapest, and the gain multiplies with each move.
//!
//! A refutation is cheap while the attacker has few moves, so a run of checks is best of all. The
//! weights come from a fit to the measured cost of every defence in some 15,000 positions, which
//! arose in searches for mates in 6 to 12. A guess cannot change a result, only its cost.

use shakmaty::Bitboard;

use crate::solver::bitboards::{bit, pawn_attacks, pawn_pushes};
use crate::solver::board::king_zone::{BISHOP, KNIGHT, PAWN, QUEEN, ROOK, attacks_of};
use crate::solver::board::{ATTACKER, Board, DEFENDER};

/// What makes a refutation easier. A count of moves or checks is weighed for each time it doubles.
pub struct Weights {
    /// The moves of the attacker's men, as if he were not in check.
    mobility: i32,
    /// The checks that the defender has in hand, and those of them on unguarded squares.
    checks: i32,
    safe_checks: i32,
    /// For each of the defender's queens, and each of his pieces that is attacked.
    queen: i32,
    attacked_piece: i32,
    /// If the attacker is not in check: his legal moves, and that he can be checked next.
    legal_moves: i32,
    first_check: i32,
    /// If he is in check: that itself, his evasions, that the checker is attacked, that another
    /// check is in hand, and his moves after the next defence.
    check: i32,
    evasions: i32,
    attacked_checker: i32,
    further_check: i32,
    moves_after_evasions: i32,
}

/// With three moves left, a guess must be quick, and material hardly matters.
pub const NEAR_THE_END: Weights = Weights {
    mobility: -47,
    checks: 22,
    safe_checks: 0,
    queen: 20,
    attacked_piece: -3,
    legal_moves: -52,
    first_check: 46,
    check: 87,
    evasions: -39,
    attacked_checker: -42,
    further_check: 7,
    moves_after_evasions: 0,
};

pub const FAR_FROM_THE_END: Weights = Weights {
    mobility: -52,
    checks: 19,
    safe_checks: 10,
    queen: 51,
    attacked_piece: -10,
    legal_moves: -48,
    first_check: 53,
    check: 108,
    evasions: -11,
    attacked_checker: -36,
    further_check: 18,
    moves_after_evasions: -17,
};

// About how many legal moves the attacker has after the defender's best check of each kind.
const AFTER_A_SAFE_CHECK: usize = 3;
const AFTER_A_CHOICE_OF_SACRIFICES: usize = 4;
const AFTER_THE_LAST_SACRIFICE: usize = 7;
/// What [`rough_mobility`] leaves out.
const KING_MOVES: usize = 4;

impl Weights {
    /// How easy the position looks to refute, with the attacker to move. More is easier.
    #[inline]
    pub fn ease(&self, board: &Board) -> i32 {
        let guarded = board.king_danger_squares(DEFENDER);
        let checks = Checks::new(board, guarded);
        let has_check = i32::from(checks.all > 0);
        let pieces = board.men[DEFENDER] & !board.pawns & !bit(board.king[DEFENDER]);
        let mut ease = by_doublings(self.mobility, rough_mobility(board));
        ease += by_doublings(self.checks, checks.all);
        ease += by_doublings(self.safe_checks, checks.safe);
        ease += self.queen * board.men_of_kind(DEFENDER, QUEEN).count() as i32;
        ease += self.attacked_piece * (pieces & guarded).count() as i32;
        let legal_count = board.mobility::<ATTACKER>() as usize;
        let checkers = board.checkers::<ATTACKER>();
        if checkers.is_empty() {
            return ease
                + by_doublings(self.legal_moves, legal_count)
                + self.first_check * has_check;
        }
        ease += self.check + by_doublings(self.evasions, legal_count);
        ease += self.attacked_checker * i32::from(checkers.intersects(guarded));
        ease += self.further_check * has_check;
        if self.moves_after_evasions != 0 {
            ease += by_doublings(self.moves_after_evasions, moves_after_evasions(board));
        }
        ease
    }
}

/// The weight times the binary logarithm of one more than the count. Between two powers of two, a
/// straight line stands for the logarithm.
#[inline]
fn by_doublings(weight: i32, count: usize) -> i32 {
    let number = count as i32 + 1;
    let whole = number.ilog2() as i32;
    let sixteenths = (number << 4 >> whole) - 16;
    weight * (16 * whole + sixteenths) / 16
}

/// The moves of the attacker's pieces and the single steps of his pawns, legal or not.
#[inline]
fn rough_mobility(board: &Board) -> usize {
    let own = board.men[ATTACKER];
    let occupied = board.occupied();
    let mut count = (pawn_pushes(ATTACKER, board.pawns & own) & !occupied).count();
    for (kind, men) in [
        (KNIGHT, board.knights),
        (BISHOP, board.diagonal),
        (ROOK, board.straight),
    ] {
        for from in men & own {
            count += (attacks_of(kind, from, occupied) & !own).count();
        }
    }
    count
}

/// The attacker's moves at his next turn, summed over his evasions, if the defender checks again
/// wherever he can.
fn moves_after_evasions(board: &Board) -> usize {
    let mut total = 0;
    for evasion in board.legal_moves::<ATTACKER>() {
        let next = board.play::<ATTACKER>(evasion);
        let guarded = next.king_danger_squares(DEFENDER);
        let checks = Checks::new(&next, guarded);
        total += if checks.all == 0 || guarded.contains(next.king[DEFENDER]) {
            rough_mobility(&next) + KING_MOVES
        } else if checks.safe > 0 {
            AFTER_A_SAFE_CHECK
        } else if checks.men > 1 {
            AFTER_A_CHOICE_OF_SACRIFICES
        } else {
            AFTER_THE_LAST_SACRIFICE
        };
    }
    total
}

/// The direct checks that the defender could give if it were his move, legal or not.
#[derive(Default)]
struct Checks {
    all: usize,
    /// Those on squares that the attacker does not guard.
    safe: usize,
    /// How many men give them. All pawns count as one.
    men: usize,
}

impl Checks {
    #[inline]
    fn new(board: &Board, guarded: Bitboard) -> Checks {
        let own = board.men[DEFENDER];
        let king = board.king[ATTACKER];
        let occupied = board.occupied();
        let mut checks = Checks::default();
        let mut add = |targets: Bitboard| {
            if targets.any() {
                checks.all += targets.count();
                checks.safe += (targets & !guarded).count();
                checks.men += 1;
            }
        };
        let mut promotion_checks = Bitboard::EMPTY;
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN] {
            let check_squares = attacks_of(kind, king, occupied) & !own;
            promotion_checks |= check_squares & Bitboard::BACKRANKS;
            for from in board.men_of_kind(DEFENDER, kind) {
                add(attacks_of(kind, from, occupied) & check_squares);
            }
        }
        let pawns = board.pawns & own;
        let pushes = pawn_pushes(DEFENDER, pawns) & !occupied;
        let captures = pawn_attacks(DEFENDER, pawns) & board.men[ATTACKER];
        add((pushes | captures) & (attacks_of(PAWN, king, occupied) | promotion_checks));
        checks
    }
}
