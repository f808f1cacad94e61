//! Sifts the attacks of a mate in two, eight at a time.
//!
//! Each attack is played with one guessed reply, and is refuted if that reply is legal and plainly
//! leaves no mate in one. In any doubt it is left to the exact search. There are no branches and
//! no loops over men, so that the compiler gives each attack a lane of a vector register.

use super::bits::{self, FILE_A, FILE_H, bit, when};
use super::board::{ATTACKER, Board, DEFENDER, Step};

pub const LANES: usize = 8;
pub type Lanes = [u64; LANES];

// No corner lies between two squares, so their bits can say what kind of way it is.
const DIAGONAL: u64 = bit(0);
const STRAIGHT: u64 = bit(7);
const LEAP: u64 = bit(56);
const NEAR: u64 = bit(63);
const KINDS: u64 = DIAGONAL | STRAIGHT | LEAP | NEAR;

/// By a step's route: the squares that it passes over, and its kind.
static WAYS: [u64; 4096] = {
    let (mut ways, mut route) = ([0; 4096], 0);
    while route < 4096 {
        let (from, to) = (route as u8 & 63, (route >> 6) as u8);
        let (start, end) = (bit(from), bit(to));
        let (diagonal, straight) = (bits::bishop(from, end), bits::rook(from, end));
        ways[route] = when(diagonal & end != 0, DIAGONAL | (diagonal & bits::bishop(to, start)))
            | when(straight & end != 0, STRAIGHT | (straight & bits::rook(to, start)))
            | when(bits::knight(from) & end != 0, LEAP)
            | when(bits::king(from) & end != 0, NEAR);
        route += 1;
    }
    ways
};

#[inline(always)]
const fn shifted(set: u64, by: i32) -> u64 {
    if by > 0 { set << by } else { set >> -by }
}

/// The squares that a step in this direction can reach without leaving the board's side.
const fn landings(direction: i32) -> u64 {
    match direction {
        1 | 9 | -7 => !FILE_A,
        -1 | -9 | 7 => !FILE_H,
        _ => !0,
    }
}

#[inline(always)]
fn sideways(set: u64) -> u64 {
    (set << 1 & !FILE_A) | (set >> 1 & !FILE_H)
}

#[inline(always)]
fn upright(set: u64) -> u64 {
    set << 8 | set >> 8
}

#[inline(always)]
fn leaps(set: u64) -> u64 {
    let (one, two) =
        (sideways(set), (set << 2 & !(FILE_A * 3)) | (set >> 2 & !(FILE_H | FILE_H >> 1)));
    one << 16 | one >> 16 | upright(two)
}

/// What these men attack in one direction (a Kogge-Stone fill).
#[inline(always)]
fn slide<const STEP: i32>(mut men: u64, empty: u64) -> u64 {
    let one = empty & const { landings(STEP) };
    let two = one & shifted(one, STEP);
    men |= one & shifted(men, STEP);
    men |= two & shifted(men, 2 * STEP);
    men |= two & shifted(two, 2 * STEP) & shifted(men, 4 * STEP);
    shifted(men, STEP) & const { landings(STEP) }
}

#[inline(always)]
fn both_ways<const ON: i32, const BACK: i32>(men: u64, empty: u64) -> u64 {
    slide::<ON>(men, empty) | slide::<BACK>(men, empty)
}

/// What the attacker's sliders reach along two axes.
#[derive(Default)]
struct Fire {
    by_queens: u64,
    by_others: u64,
    twice: u64,
    /// What they would reach if one of the attacker's men left their way.
    opened: u64,
}

impl Fire {
    #[inline(always)]
    fn add<const STEP: i32>(&mut self, queens: u64, others: u64, own: u64, empty: u64) {
        let (queens, others) = (slide::<STEP>(queens, empty), slide::<STEP>(others, empty));
        self.twice |= self.once() & (queens | others);
        self.opened |= slide::<STEP>((queens | others) & own, empty);
        self.by_queens |= queens;
        self.by_others |= others;
    }

    #[inline(always)]
    fn along<const A: i32, const B: i32, const C: i32, const D: i32>(
        queens: u64,
        others: u64,
        own: u64,
        empty: u64,
    ) -> Fire {
        let mut fire = Fire::default();
        fire.add::<A>(queens, others, own, empty);
        fire.add::<B>(queens, others, own, empty);
        fire.add::<C>(queens, others, own, empty);
        fire.add::<D>(queens, others, own, empty);
        fire
    }

    #[inline(always)]
    fn once(&self) -> u64 {
        self.by_queens | self.by_others
    }
}

/// A board whose kings are sets too.
#[derive(Clone, Copy)]
struct Men {
    own: u64,
    foe: u64,
    kings: u64,
    pawns: u64,
    knights: u64,
    diagonal: u64,
    straight: u64,
}

impl Men {
    #[inline(always)]
    fn after(self, from: u64, to: u64) -> Men {
        let carry = |set: u64| (set & !(from | to)) | when(set & from != 0, to);
        let Men { own, foe, kings, pawns, knights, diagonal, straight } = self;
        Men {
            own: carry(own),
            foe: carry(foe),
            kings: carry(kings),
            pawns: carry(pawns),
            knights: carry(knights),
            diagonal: carry(diagonal),
            straight: carry(straight),
        }
    }

    /// Whether the defender can make this move, checks aside, and it neither promotes nor allows en passant.
    #[inline(always)]
    fn allows(&self, from: u64, to: u64, way: u64) -> bool {
        let kinds = when(self.knights & from != 0, LEAP)
            | when(self.diagonal & from != 0, DIAGONAL)
            | when(self.straight & from != 0, STRAIGHT)
            | when(self.kings & from != 0, NEAR);
        let pawn = self.pawns & from & !bits::rank(1);
        let double =
            when(sideways(pawn >> 16) & self.pawns & self.own == 0, (pawn & bits::rank(6)) >> 16);
        let pawn_reach = ((pawn >> 8 | double) & !self.own) | (sideways(pawn >> 8) & self.own);
        let is_open =
            ((way & !KINDS & (self.own | self.foe)) | (to & self.foe) | (from & !self.foe)) == 0;
        is_open & ((way & kinds) | (pawn_reach & to) != 0)
    }

    /// Empty if the defender is not in check and no move can mate him. `lines` are his king's
    /// diagonals and straights on an empty board.
    #[inline(always)]
    fn doubts(&self, king: u64, lines: [u64; 2], may_castle: bool) -> u64 {
        let Men { own, foe, kings, pawns, knights, diagonal, straight } = *self;
        let (empty, queens) = (!(own | foe), diagonal & straight & own);
        let rooks = Fire::along::<1, -1, 8, -8>(queens, straight & own & !queens, own, empty);
        let bishops = Fire::along::<9, -9, 7, -7>(queens, diagonal & own & !queens, own, empty);
        let around = |king: u64| sideways(king) | upright(sideways(king) | king);
        let (captures, knight_reach) = (sideways((pawns & own) << 8), leaps(knights & own));
        let support = captures | knight_reach | around(kings & own) | rooks.opened | bishops.opened;
        let guarded = support | rooks.once() | bishops.once();
        let support = support | rooks.twice | bishops.twice | (rooks.once() & bishops.once());

        // A check is parried by a man who cannot be pinned, if he can take it or step between.
        let free = foe
            & !(((bishops.once() | bishops.opened) & lines[0])
                | ((rooks.once() | rooks.opened) & lines[1]));
        // One who looks along the king's line cannot step between if the check takes him.
        let free = free & !(guarded & ((diagonal & lines[0]) | ((straight | pawns) & lines[1])));
        let reached = leaps(knights & free)
            | both_ways::<1, -1>(straight & free, empty)
            | both_ways::<8, -8>(straight & free, empty)
            | both_ways::<9, -9>(diagonal & free, empty)
            | both_ways::<7, -7>(diagonal & free, empty);
        let (covered, open) =
            (reached | sideways((pawns & free) >> 8), empty & !reached & !((pawns & free) >> 8));
        let (rank, file) = (both_ways::<1, -1>(king, open), both_ways::<8, -8>(king, open));
        let (rising, falling) = (both_ways::<9, -9>(king, open), both_ways::<7, -7>(king, open));

        // The man that checks must himself cover the flights that nobody else can.
        let (field, beside, above) = (around(king), sideways(king), upright(king));
        let posts = |flights: u64| {
            let from_afar = |line: u64, neighbours: u64| when(flights & !neighbours == 0, line);
            let from_near = when(flights & above == 0, rank & (beside | sideways(beside)))
                | when(flights & beside == 0, file & (above | upright(above)));
            let on_diagonals = from_afar(rising, king << 9 | king >> 9)
                | from_afar(falling, king << 7 | king >> 7);
            (
                from_afar(rank, beside) | from_afar(file, above),
                on_diagonals,
                from_near,
                leaps(flights),
            )
        };
        let (flights, queen_reach) = (field & !foe & !guarded, rooks.by_queens | bishops.by_queens);
        let (on_straights, on_diagonals, from_near, leap_away) = posts(flights);
        let knight_checks = leaps(king);
        let checks = (rooks.by_others & (on_straights | (from_near & field & !leap_away)))
            | (bishops.by_others & on_diagonals)
            | (knight_reach & knight_checks & (leap_away | when(flights == 0, !0)));
        // A queen gives up what she alone guards.
        let given_up = when(!bits::several(queens), field & !foe & queen_reach & !support);
        let (on_straights, on_diagonals, from_near, leap_away) = posts(flights | given_up);
        let checks = checks
            | (queen_reach
                & (on_straights | on_diagonals | (field & !leap_away) | (from_near & !field)));
        let pushed = (pawns & own) << 8 & empty;
        let pawn_reach = pushed | ((pushed & bits::rank(2)) << 8 & empty) | (captures & foe);
        let pawn_checks = when(flights == 0, sideways(king >> 8))
            | (bits::rank(7) & (lines[0] | lines[1] | knight_checks));
        let checks = (checks & !own & (support | !field)) | (pawn_reach & pawn_checks);

        // If such a man gives check, he must be taken.
        let allowed = foe | when(covered & kings & own == 0, !0);
        let castling = when(
            may_castle & (rooks.by_others & kings & own != 0),
            bits::rank(0) | FILE_A << 3 | FILE_A << 5,
        );
        // A guard on the king's own square is a check, or one that can be uncovered.
        (checks & allowed & !covered) | (king & (guarded | castling))
    }
}

/// Zero for each of the legal attacks that this reply surely refutes.
#[inline(always)]
pub fn sift(board: &Board, attacks: &Lanes, reply: Step) -> Lanes {
    let Board { men: [own, foe], pawns, knights, diagonal, straight, king, .. } = *board;
    let men = Men {
        own,
        foe,
        kings: bit(king[ATTACKER]) | bit(king[DEFENDER]),
        pawns,
        knights,
        diagonal,
        straight,
    };
    let (from, to, way) = (bit(reply.from()), bit(reply.to()), WAYS[reply.route()]);
    let king = if reply.from() == king[DEFENDER] { reply.to() } else { king[DEFENDER] };
    let lines = [bits::diagonals(king), bits::straights(king)];
    let mut doubts = [0; LANES];
    for (doubts, attack) in doubts.iter_mut().zip(attacks) {
        let men = men.after(1 << (attack & 63), 1 << (attack >> 6 & 63));
        let is_plain = (attack >> 12 <= u64::from(Step::DOUBLE_PUSH)) & men.allows(from, to, way);
        *doubts = men.after(from, to).doubts(bit(king), lines, board.castling & own != 0)
            | u64::from(!is_plain);
    }
    doubts
}
