//! Which moves to try first. Nothing here can change a result, only its cost.

use arrayvec::ArrayVec;

use super::bits::{self, bit};
use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::moves::{MAX_MOVES, Steps};

/// Searches with more moves left than this share one set of remembered moves.
const LEVELS: usize = 8;

/// The moves that worked most recently, by the number of moves left.
pub struct Hints {
    attacks: [Step; LEVELS],
    defences: [Step; LEVELS],
    /// The last refutation of each attack: next to mate, and earlier.
    replies: [[Step; 4096]; 2],
}

impl Default for Hints {
    fn default() -> Hints {
        Hints {
            attacks: [Step::NONE; LEVELS],
            defences: [Step::NONE; LEVELS],
            replies: [[Step::NONE; 4096]; 2],
        }
    }
}

#[inline(always)]
fn level(moves: u8) -> usize {
    usize::from(moves).min(LEVELS - 1)
}

impl Hints {
    #[inline(always)]
    pub fn attack(&self, moves: u8) -> Step {
        self.attacks[level(moves)]
    }

    #[inline(always)]
    pub fn remember_attack(&mut self, moves: u8, attack: Step) {
        self.attacks[level(moves)] = attack;
    }

    /// The last refutation of this attack, and the last of any.
    #[inline(always)]
    pub fn guesses(&self, moves: u8, attack: Step) -> [Step; 2] {
        [self.replies[usize::from(moves > 1)][attack.route()], self.defences[level(moves)]]
    }

    #[inline(always)]
    pub fn remember_defence(&mut self, moves: u8, attack: Step, defence: Step) {
        self.replies[usize::from(moves > 1)][attack.route()] = defence;
        self.defences[level(moves)] = defence;
    }

    #[inline(always)]
    pub fn remember_last_defence(&mut self, defence: Step) {
        self.defences[0] = defence;
    }

    /// The attacker's moves: the last winner, then those that leave the fewest replies.
    #[inline(never)]
    pub fn attacks(&self, board: &Board, moves: u8, reversed: bool) -> Ranked {
        let mut steps = Steps::new();
        board.generate::<ATTACKER>(&mut steps);
        let mut ranked = Ranked::default();
        for step in steps {
            let replies = board.play::<ATTACKER>(step).mobility::<DEFENDER>() as i32;
            let rank = if step == self.attack(moves) { 1 } else { -replies };
            ranked.push(step, if reversed { -rank } else { rank });
        }
        ranked
    }
}

/// Moves with ranks, given out best first. The first is usually enough, so nothing is sorted.
#[derive(Default)]
pub struct Ranked(ArrayVec<i32, MAX_MOVES>);

impl Ranked {
    #[inline(always)]
    fn push(&mut self, step: Step, rank: i32) {
        self.0.push(rank << 16 | i32::from(step.0));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for Ranked {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let best = *self.0.iter().max()?;
        let index = self.0.iter().position(|&entry| entry == best)?;
        Some(Step(self.0.swap_remove(index) as u16))
    }
}

// How likely a defence is to refute, by what it does.
const CHECK: i32 = 100;
const CHECK_ON_GUARDED_SQUARE: i32 = 90;
const TAKES_PAWN: i32 = 10;
const TAKES_MINOR_PIECE: i32 = 40;
const TAKES_ROOK: i32 = 60;
const REFUTED_THIS_ATTACK: i32 = 30;
const REFUTED_LAST: i32 = 20;
const QUEENS: i32 = 30;
const KING_MOVE: i32 = 20;
const PER_FLIGHT_GAINED: i32 = 10;

impl Hints {
    /// The defender's moves, the likeliest refutation of `attack` first.
    #[inline(always)]
    pub fn defences(&self, board: &Board, attack: Step, moves: u8) -> Ranked {
        let mut steps = Steps::new();
        board.generate::<DEFENDER>(&mut steps);
        let guesses = self.guesses(moves, attack);
        let (occupied, enemy_king) = (board.occupied(), board.king[ATTACKER]);
        let (diagonal, straight) =
            (bits::bishop(enemy_king, occupied), bits::rook(enemy_king, occupied));
        let guarded = board.attacked_by(ATTACKER, occupied ^ bit(board.king[DEFENDER]));
        let mut ranked = Ranked::default();
        for step in steps {
            let (from, to) = (bit(step.from()), bit(step.to()));
            let checks = bits::when(board.knights & from != 0, bits::knight(enemy_king))
                | bits::when(board.diagonal & from != 0, diagonal)
                | bits::when(board.straight & from != 0, straight)
                | bits::when(
                    board.pawns & from != 0,
                    bits::pawn_attacks(ATTACKER, bit(enemy_king)),
                );
            let prey = to & board.men[ATTACKER];
            let has = |set: u64| i32::from(set != 0);
            // A queen counts as a bishop and a rook.
            let mut rank = CHECK * has(checks & to & !guarded)
                + CHECK_ON_GUARDED_SQUARE * has(checks & to & guarded)
                + TAKES_PAWN * has(prey & board.pawns)
                + TAKES_MINOR_PIECE * has(prey & (board.knights | board.diagonal))
                + TAKES_ROOK * has(prey & board.straight)
                + REFUTED_THIS_ATTACK * i32::from(step == guesses[0])
                + REFUTED_LAST * i32::from(step == guesses[1])
                + QUEENS * i32::from(step.kind() == Step::TO_QUEEN);
            if step.from() == board.king[DEFENDER] {
                let room = bits::king(step.to()) & !guarded & !(board.men[DEFENDER] ^ from);
                rank += KING_MOVE + PER_FLIGHT_GAINED * room.count_ones() as i32;
            }
            ranked.push(step, rank);
        }
        ranked
    }
}
