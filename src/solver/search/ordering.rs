//! Which moves to try first. Nothing here can change a result, only its cost.

use arrayvec::ArrayVec;

use crate::solver::bits::{self, bit, squares};
use crate::solver::board::movegen::{MAX_MOVES, Sink, Steps};
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

/// Searches with more moves left than this share one set of remembered moves.
const LEVELS: usize = 8;

/// The moves that worked most recently, by the number of moves left.
pub struct Hints {
    attacks: [Step; LEVELS],
    defences: [Step; LEVELS],
    /// The last refutation of each attack: next to mate, and earlier.
    replies: [[Step; 4096]; 2],
    sweeping_reply: Step,
}

impl Default for Hints {
    fn default() -> Hints {
        Hints {
            attacks: [Step::NONE; LEVELS],
            defences: [Step::NONE; LEVELS],
            replies: [[Step::NONE; 4096]; 2],
            sweeping_reply: Step::NONE,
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
        [
            self.replies[usize::from(moves > 1)][attack.route()],
            self.defences[level(moves)],
        ]
    }

    #[inline(always)]
    pub fn remember_defence(&mut self, moves: u8, attack: Step, defence: Step) {
        self.replies[usize::from(moves > 1)][attack.route()] = defence;
        self.defences[level(moves)] = defence;
    }

    /// A way out of check is seldom a move at all after another attack.
    #[inline(always)]
    pub fn remember_evasion(&mut self, attack: Step, evasion: Step) {
        self.replies[0][attack.route()] = evasion;
    }

    /// The last reply that refuted a set of attacks, and the last that refuted one.
    #[inline(always)]
    pub fn sweeping_replies(&self) -> [Step; 2] {
        [self.sweeping_reply, self.defences[1]]
    }

    #[inline(always)]
    pub fn remember_sweeping_reply(&mut self, reply: Step) {
        (self.sweeping_reply, self.defences[1]) = (reply, reply);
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
        let mut ranked = Ranked::new();
        for &step in &steps {
            let replies = board.play::<ATTACKER>(step).mobility::<DEFENDER>() as i32;
            let rank = if step == self.attack(moves) {
                1
            } else {
                -replies
            };
            ranked.push(step, if reversed { -rank } else { rank });
        }
        ranked
    }
}

/// Moves with ranks, given out best first. The first is usually enough, so nothing is sorted.
pub struct Ranked(ArrayVec<i32, MAX_MOVES>);

impl Ranked {
    #[inline(always)]
    pub fn new() -> Ranked {
        Ranked(ArrayVec::new())
    }

    #[inline(always)]
    pub fn push(&mut self, step: Step, rank: i32) {
        self.0.push(rank << 16 | i32::from(step.0));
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
const HELD_OUT_LAST_TIME: i32 = 10;
const PER_DEFENDING_MOVE: i32 = 4;
const PER_ATTACKING_MOVE: i32 = -7;
const PER_CHECK_IN_HAND: i32 = 18;
const PER_SAFE_CHECK_IN_HAND: i32 = 45;

/// What speaks for a defence beyond its rank: the position after it, which has no mate within
/// `held` of the `moves` that are left. Checks in hand make the rest of a refutation short.
#[inline(always)]
pub fn prospects(after: &Board, held: u8, moves: u8) -> i32 {
    let (men, occupied) = (after.men[DEFENDER], after.occupied());
    let guarded = after.attacked_by(ATTACKER, occupied ^ bit(after.king[DEFENDER]));
    let (posts, mut checks, mut safe_checks, mut replies) = (check_posts(after), 0, 0, 0u32);
    for from in squares(men & (after.knights | after.diagonal | after.straight)) {
        let targets =
            after.piece_attacks(from, from, occupied) & checks_by(after, from, posts) & !men;
        checks += targets.count_ones();
        safe_checks += (targets & !guarded).count_ones();
    }
    after.generate_within::<DEFENDER>(guarded, &mut replies);
    HELD_OUT_LAST_TIME * i32::from(held.saturating_sub(1)) / i32::from(moves - 1)
        + PER_DEFENDING_MOVE * replies as i32
        + PER_ATTACKING_MOVE * after.mobility::<ATTACKER>() as i32
        + PER_CHECK_IN_HAND * checks.min(4) as i32
        + PER_SAFE_CHECK_IN_HAND * safe_checks.min(3) as i32
}

/// From where a knight, a bishop and a rook of the defender's give check.
#[inline(always)]
fn check_posts(board: &Board) -> [u64; 3] {
    let (king, occupied) = (board.king[ATTACKER], board.occupied());
    [
        bits::knight(king),
        bits::bishop(king, occupied),
        bits::rook(king, occupied),
    ]
}

/// Those of the posts that suit the piece on this square.
#[inline(always)]
fn checks_by(board: &Board, square: u8, [knight, bishop, rook]: [u64; 3]) -> u64 {
    bits::when(board.knights & bit(square) != 0, knight)
        | bits::when(board.diagonal & bit(square) != 0, bishop)
        | bits::when(board.straight & bit(square) != 0, rook)
}

/// The defender's moves, the likeliest refutation first. Those with nothing to recommend them are
/// not even listed until the others have failed.
pub struct Defences<'a> {
    board: &'a Board,
    guesses: [Step; 2],
    guarded: u64,
    checks: [u64; 3],
    /// All ones while the moves that are not promising are listed.
    inversion: u64,
    rounds: u8,
    ranked: Ranked,
}

impl<'a> Defences<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, guesses: [Step; 2]) -> Defences<'a> {
        Defences {
            board,
            guesses,
            guarded: 0,
            checks: [0; 3],
            inversion: 0,
            rounds: 0,
            ranked: Ranked::new(),
        }
    }

    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        while self.ranked.0.is_empty() && self.rounds < 2 {
            self.list();
        }
        self.ranked.0.is_empty()
    }

    /// All that are left, in no order.
    pub fn with_ranks(&mut self) -> impl Iterator<Item = (Step, i32)> {
        while self.rounds < 2 {
            self.list();
        }
        self.ranked
            .0
            .drain(..)
            .map(|entry| (Step(entry as u16), entry >> 16))
    }

    #[inline(never)]
    fn list(&mut self) {
        let board = self.board;
        if self.rounds == 0 {
            self.guarded =
                board.attacked_by(ATTACKER, board.occupied() ^ bit(board.king[DEFENDER]));
            self.checks = check_posts(board);
        }
        (self.inversion, self.rounds) = (bits::when(self.rounds == 1, !0), self.rounds + 1);
        board.generate_within::<DEFENDER>(self.guarded, self);
    }

    #[inline(always)]
    fn promising(&self, checks: u64) -> u64 {
        (checks | self.board.men[ATTACKER] | bit(self.guesses[0].to()) | bit(self.guesses[1].to()))
            ^ self.inversion
    }

    #[inline(always)]
    fn add(&mut self, step: Step, checks: u64, bonus: i32) {
        let (board, to, has) = (self.board, bit(step.to()), |set: u64| i32::from(set != 0));
        let prey = to & board.men[ATTACKER];
        // A queen counts as a bishop and a rook.
        let rank = CHECK * has(checks & to & !self.guarded)
            + CHECK_ON_GUARDED_SQUARE * has(checks & to & self.guarded)
            + TAKES_PAWN * has(prey & board.pawns)
            + TAKES_MINOR_PIECE * has(prey & (board.knights | board.diagonal))
            + TAKES_ROOK * has(prey & board.straight)
            + REFUTED_THIS_ATTACK * i32::from(step == self.guesses[0])
            + REFUTED_LAST * i32::from(step == self.guesses[1]);
        self.ranked.push(step, rank + bonus);
    }
}

impl Sink for Defences<'_> {
    #[inline(always)]
    fn piece(&mut self, from: u8, targets: u64) {
        let (board, man) = (self.board, bit(from));
        if from == board.king[DEFENDER] {
            for to in squares(targets & !self.inversion) {
                let room = bits::king(to) & !self.guarded & !(board.men[DEFENDER] ^ man);
                self.add(
                    Step::new(from, to, Step::PLAIN),
                    0,
                    KING_MOVE + PER_FLIGHT_GAINED * room.count_ones() as i32,
                );
            }
            return;
        }
        let checks = checks_by(board, from, self.checks);
        for to in squares(targets & self.promising(checks)) {
            self.add(Step::new(from, to, Step::PLAIN), checks, 0);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, delta: i8, kind: u16) {
        let (checks, queens) = (
            bits::pawn_attacks(ATTACKER, bit(self.board.king[ATTACKER])),
            kind == Step::TO_QUEEN,
        );
        for to in squares(targets & self.promising(checks | bits::when(queens, !0))) {
            self.add(
                Step::new(to.wrapping_add_signed(-delta), to, kind),
                checks,
                QUEENS * i32::from(queens),
            );
        }
    }

    #[inline(always)]
    fn single(&mut self, step: Step) {
        if self.inversion != 0 {
            self.add(step, 0, 0);
        }
    }
}

impl Iterator for Defences<'_> {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        if self.is_spent() {
            None
        } else {
            self.ranked.next()
        }
    }
}
