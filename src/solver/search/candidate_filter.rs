//! Refutes the attacks of a mate in two in sets.
//!
//! One reply is played first, as if the attacker had passed. Each check that he could then give
//! fails for some reason: a flight, a parry, or a man of his own in the way. An attack is in doubt
//! if it might mend all that is wrong with one check, or spoil the reply. The reply refutes the rest.
//!
//! Every estimate here errs on the attacker's side. His men, two of whom may move, are seen through.

use crate::solver::bits::{self, FILE_A, bit, squares, when};
use crate::solver::board::king_zone::{
    BISHOP, Guards, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks_of, covering,
};
use crate::solver::board::movegen::{Sink, Steps};
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

type ByKind = [u64; 6];

const ANYWHERE: u64 = !0;
/// Where the defender's king may get a check from castling.
const CASTLING_LINES: u64 = bits::rank(0) | FILE_A << 3 | FILE_A << 5;

#[derive(Clone, Copy, Default)]
struct Man {
    attacks: u64,
    /// Where he could go if the attacker's other men were away.
    reach: u64,
    /// The squares by the king that others may guard once he has left.
    opens: u64,
    /// Where his moves are in doubt.
    doubts: u64,
}

/// The attacker's men by square. The other squares hold what earlier positions left.
pub struct Doubts {
    men: [Man; 64],
    kinds: [u8; 64],
}

impl Default for Doubts {
    fn default() -> Doubts {
        Doubts {
            men: [Man::default(); 64],
            kinds: [0; 64],
        }
    }
}

impl Doubts {
    /// Works out what this reply leaves in doubt, unless it is illegal or of no use.
    /// Neither side may be in check.
    #[inline(never)]
    pub fn find(&mut self, before: &Board, reply: Step) -> bool {
        let Some(board) = &before.try_play::<DEFENDER>(reply) else {
            return false;
        };
        let may_castle = board.castling & board.men[ATTACKER] != 0;
        if board.en_passant != 0 || (may_castle && bit(board.king[DEFENDER]) & CASTLING_LINES != 0)
        {
            return false;
        }
        let mut inquiry = Inquiry::of(board, self);
        inquiry.doubt_what_spoils(reply);
        inquiry.doubt_batteries();
        inquiry.doubt_checks_by::<KNIGHT>();
        inquiry.doubt_checks_by::<BISHOP>();
        inquiry.doubt_checks_by::<ROOK>();
        inquiry.doubt_checks_by::<QUEEN>();
        inquiry.doubt_checks_by_pawns();
        let by_kind = inquiry.doubts;
        for square in squares(board.men[ATTACKER]).map(usize::from) {
            self.men[square].doubts |= by_kind[usize::from(self.kinds[square])];
        }
        // The reply may have taken a man, who can then have moved first.
        self.men[usize::from(reply.to())].doubts = ANYWHERE;
        true
    }

    /// Lists the attacks that were found to be in doubt, and counts them all.
    #[inline(always)]
    pub fn list(&self, board: &Board, steps: &mut Steps) -> u32 {
        let mut doubted = Doubted {
            men: &self.men,
            steps,
            count: 0,
        };
        board.generate::<ATTACKER>(&mut doubted);
        doubted.count
    }
}

struct Doubted<'a> {
    men: &'a [Man; 64],
    steps: &'a mut Steps,
    count: u32,
}

impl Sink for Doubted<'_> {
    #[inline(always)]
    fn piece(&mut self, from: u8, targets: u64) {
        self.count += targets.count_ones();
        self.steps
            .piece(from, targets & self.men[usize::from(from & 63)].doubts);
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, delta: i8, kind: u16) {
        for to in squares(targets) {
            let step = Step::new(to.wrapping_add_signed(-delta), to, kind);
            self.count += 1;
            if (self.men[usize::from(step.from())].doubts | bits::rank(7)) & bit(to) != 0 {
                self.steps.push(step);
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, step: Step) {
        self.count += 1;
        self.steps.push(step);
    }
}

/// The work on one reply. Its board has the reply played and no attack yet.
struct Inquiry<'a> {
    board: &'a Board,
    known: &'a mut Doubts,
    own: u64,
    foe: u64,
    king: u8,
    men: ByKind,
    /// From where each kind may give check.
    checks: ByKind,
    /// Where any man of each kind may go, and where he is in doubt.
    reached: ByKind,
    doubts: ByKind,
    guards: Guards,
    /// The reach of the attacker's sliders.
    lines: Guards,
    /// The men who open a line to a square by the king, and those squares.
    openers: u64,
    opened: u64,
    /// The defenders that no slider can pin from where it stands.
    unpinned: u64,
    /// The sliders that have no defender between them and the king.
    batteries: u64,
    /// Where the mating move must land, if the reply gives check.
    allowed: u64,
}

impl<'a> Inquiry<'a> {
    #[inline(always)]
    fn of(board: &'a Board, known: &'a mut Doubts) -> Inquiry<'a> {
        let Board {
            men: [own, foe],
            pawns,
            knights,
            diagonal,
            straight,
            king: [own_king, king],
            ..
        } = *board;
        let (diagonals, straights) = (bits::bishop(king, foe), bits::rook(king, foe));
        let pawn_checks = bits::pawn_attacks(DEFENDER, bit(king));
        let mut inquiry = Inquiry {
            board,
            known,
            own,
            foe,
            king,
            men: [
                knights,
                diagonal & !straight,
                straight & !diagonal,
                diagonal & straight,
                pawns,
                bit(own_king),
            ]
            .map(|men| men & own),
            checks: [
                bits::knight(king),
                diagonals,
                straights,
                diagonals | straights,
                pawn_checks,
                bits::king(king),
            ],
            reached: [0; 6],
            doubts: [0; 6],
            guards: Guards::default(),
            lines: Guards::default(),
            openers: 0,
            opened: 0,
            unpinned: foe & !bit(king),
            batteries: 0,
            allowed: ANYWHERE,
        };
        inquiry.add::<KNIGHT>();
        inquiry.add::<PAWN>();
        inquiry.add::<KING>();
        let masked = inquiry.add::<BISHOP>() | inquiry.add::<ROOK>() | inquiry.add::<QUEEN>();
        squares(masked).for_each(|slider| inquiry.note_openers(slider));
        let aimed = (bits::diagonals(king) & diagonal) | (bits::straights(king) & straight);
        for slider in squares(aimed & own) {
            let defenders = bits::between(king, slider) & foe;
            inquiry.unpinned &= !when(!bits::several(defenders), defenders);
            inquiry.batteries |= when(defenders == 0, bit(slider));
        }
        inquiry
    }

    #[inline(always)]
    fn man(&mut self, square: u8) -> &mut Man {
        &mut self.known.men[usize::from(square & 63)]
    }

    #[inline(always)]
    fn kind(&self, square: u8) -> usize {
        self.known.kinds[usize::from(square & 63)].into()
    }

    /// Returns those of the kind whom their own men keep from guarding a square by the king.
    #[inline(always)]
    fn add<const KIND: usize>(&mut self) -> u64 {
        let mut masked = 0;
        for from in squares(self.men[KIND]) {
            let attacks = attacks_of(KIND, from, self.own | self.foe);
            let mut reach = attacks_of(KIND, from, self.foe);
            if KIND == PAWN {
                let pushed = bit(from) << 8 & !self.foe;
                reach = (attacks & self.foe) | pushed | ((pushed & bits::rank(2)) << 8 & !self.foe);
            } else if matches!(KIND, BISHOP | ROOK | QUEEN) {
                self.lines.add(reach);
                masked |= when(reach & !attacks & self.checks[KING] != 0, bit(from));
            }
            self.guards.add(attacks);
            self.reached[KIND] |= !self.own & if KIND == PAWN { reach } else { attacks };
            *self.man(from) = Man {
                attacks,
                reach,
                opens: 0,
                doubts: 0,
            };
            self.known.kinds[usize::from(from & 63)] = KIND as u8;
        }
        masked
    }

    #[inline(always)]
    fn note_openers(&mut self, slider: u8) {
        let Man { attacks, reach, .. } = *self.man(slider);
        for flight in squares(reach & !attacks & self.checks[KING]) {
            let blockers = bits::between(slider, flight) & self.own;
            if are_two_at_most(blockers) {
                squares(blockers).for_each(|blocker| self.man(blocker).opens |= bit(flight));
                self.openers |= blockers;
                self.opened |= bit(flight);
            }
        }
    }

    /// Doubts the attacks that may make the reply illegal, or change too much to be followed:
    /// they meet its check beforehand, aim at the king, or take a man off a line that matters.
    #[inline(always)]
    fn doubt_what_spoils(&mut self, reply: Step) {
        let (from, to) = (reply.from(), reply.to());
        let mut spoiling = bit(from) | bit(to) | bits::between(from, to);
        let (own_king, checkers) = (self.board.king[ATTACKER], self.board.checkers::<ATTACKER>());
        if checkers != 0 {
            self.allowed = checkers | bits::between(bits::first(checkers), own_king);
            spoiling |= self.allowed;
            self.man(own_king).doubts = ANYWHERE;
        }
        // An attack comes first, and so may cross the square that the reply has closed.
        let beyond = when(
            self.lines.once & bit(to) != 0,
            bits::diagonals(to) | bits::straights(to),
        );
        self.reached[PAWN] |= bit(to) << 8;
        for kind in KNIGHT..=KING {
            let mut lines_of_others = self.lines.once;
            if matches!(kind, BISHOP | ROOK | QUEEN) {
                self.reached[kind] |= beyond;
                lines_of_others &= self.lines.twice | beyond;
            }
            let prey = self.foe & (lines_of_others | self.checks[QUEEN]);
            self.doubts[kind] = spoiling | self.checks[kind] | prey;
        }
        // A pawn that comes near may take en passant.
        self.doubts[PAWN] |= when(reply.kind() == Step::DOUBLE_PUSH, bits::king(to));
    }

    #[inline(always)]
    fn doubt_batteries(&mut self) {
        for slider in squares(self.batteries) {
            let blockers = bits::between(self.king, slider) & self.own;
            if are_two_at_most(blockers) {
                squares(blockers).for_each(|blocker| self.man(blocker).doubts = ANYWHERE);
                if !bits::several(blockers) {
                    self.doubt_discoveries(slider, bits::first(blockers));
                }
            }
        }
    }

    #[inline(always)]
    fn doubt_discoveries(&mut self, slider: u8, from: u8) {
        let (kind, reach) = (self.kind(from), self.man(from).reach);
        let guarded = self.guarded_without(from) | bits::line(self.king, slider);
        let spoiling = self.spoiling_a_parry(slider);
        for to in squares(reach & (self.allowed | when(kind == KING, ANYWHERE))) {
            let obstacles = (bits::between(from, to) | bit(to)) & self.own;
            // Nothing is assumed of a new piece, a double check, or a move that spoils the parry itself.
            let promotes = kind == PAWN && to >= 56;
            let flights = when(!promotes, self.flights_after(kind, to, guarded));
            let is_unparried = promotes || (self.checks[kind] | spoiling) & bit(to) != 0;
            self.doubt_helpers(obstacles, flights, |_| {
                spoiling | when(is_unparried, ANYWHERE)
            });
        }
    }

    #[inline(always)]
    fn doubt_checks_by<const KIND: usize>(&mut self) {
        let (ring, targets) = (self.checks[KING], self.checks[KIND] & self.allowed);
        for from in squares(self.men[KIND]) {
            let (guarded, others) = (self.guarded_without(from), self.own ^ bit(from));
            // The same man may make both moves.
            let posts = covering(self.king, ring & !self.foe & !guarded)[KIND] & (guarded | !ring);
            for to in squares(targets & posts & !self.own) {
                let stops = attacks_of(KIND, to, self.foe | others);
                if stops & self.undoubted(KIND) != 0 && bits::between(to, self.king) & others == 0 {
                    let spoiling = self.spoiling_a_parry(to);
                    let useful = if spoiling == ANYWHERE {
                        ANYWHERE
                    } else {
                        spoiling & self.foe
                    };
                    self.man(from).doubts |= stops & useful;
                }
            }
            for to in squares(targets & self.man(from).reach) {
                self.doubt_check::<KIND>(from, to, guarded);
            }
        }
    }

    #[inline(always)]
    fn doubt_checks_by_pawns(&mut self) {
        let (checks, last_rank) = (self.checks[PAWN], bits::rank(7));
        let one_step_off =
            bits::rank(6) | checks >> 8 | bits::pawn_attacks(DEFENDER, checks & self.foe);
        self.doubts[PAWN] |= one_step_off;
        for from in squares(self.men[PAWN] & (one_step_off | checks >> 16)) {
            let (guarded, targets) = (
                self.guarded_without(from),
                self.man(from).reach & self.allowed,
            );
            for to in squares(targets & checks) {
                self.doubt_check::<PAWN>(from, to, guarded);
            }
            for to in squares(targets & last_rank & self.checks[KNIGHT]) {
                self.doubt_check::<KNIGHT>(from, to, guarded);
            }
            for to in squares(targets & last_rank & self.checks[QUEEN]) {
                self.doubt_check::<QUEEN>(from, to, guarded);
            }
        }
    }

    #[inline(always)]
    fn doubt_check<const KIND: usize>(&mut self, from: u8, to: u8, guarded: u64) {
        let way = bits::between(from, to) | bit(to) | bits::between(to, self.king);
        let (obstacles, flights) = (
            way & self.own & !bit(from),
            self.flights_after(KIND, to, guarded),
        );
        self.doubt_helpers(obstacles, flights, |inquiry| inquiry.spoiling_a_parry(to));
    }

    /// Doubts each move that clears the way for a check, takes its flights and spoils its parry.
    #[inline(always)]
    fn doubt_helpers(&mut self, obstacles: u64, flights: u64, spoiling: impl Fn(&Inquiry) -> u64) {
        if bits::several(obstacles) {
            return;
        }
        let openers = when(flights & self.opened != 0, self.openers);
        for helper in squares(if obstacles == 0 { openers } else { obstacles }) {
            let (man, kind) = (*self.man(helper), self.kind(helper));
            let posts = guarding(self.king, flights & !man.opens)[kind];
            if posts & self.undoubted(kind) & !man.doubts != 0 {
                self.man(helper).doubts |= posts & spoiling(self);
            }
        }
        if obstacles == 0 {
            let posts = guarding(self.king, flights);
            if (0..6).fold(0, |new, kind| new | (posts[kind] & self.undoubted(kind))) != 0 {
                let spoiling = spoiling(self);
                (0..6).for_each(|kind| self.doubts[kind] |= posts[kind] & spoiling);
            }
        }
    }

    #[inline(always)]
    fn undoubted(&self, kind: usize) -> u64 {
        self.reached[kind] & !self.doubts[kind]
    }

    #[inline(always)]
    fn guarded_without(&mut self, square: u8) -> u64 {
        let Man { attacks, opens, .. } = *self.man(square);
        self.guards.without(attacks) | opens
    }

    #[inline(always)]
    fn flights_after(&self, kind: usize, to: u8, guarded: u64) -> u64 {
        let covered = attacks_of(kind, to, self.foe ^ bit(self.king));
        self.checks[KING] & (!self.foe | bit(to)) & !guarded & !covered
    }

    /// Where a man must go to take, shut off or pin one defender who parries a check from this
    /// square. Anywhere will do if there is none.
    #[inline(always)]
    fn spoiling_a_parry(&self, checker: u8) -> u64 {
        let (board, defenders) = (self.board, self.unpinned & !bit(checker));
        let spoiling = |parriers: u64, to: u8| {
            let from = bits::first(parriers);
            let pinning = when(
                self.checks[QUEEN] & bit(from) != 0,
                bits::line(self.king, from),
            );
            bit(from) | bits::between(from, to) | pinning
        };
        let captors = board.attackers::<DEFENDER>(checker, board.occupied()) & defenders;
        if captors != 0 {
            return spoiling(captors, checker);
        }
        for to in squares(bits::between(self.king, checker)) {
            let pieces = board.attackers::<DEFENDER>(to, board.occupied()) & !board.pawns;
            let blockers = (pieces | (bit(to) << 8 & board.pawns)) & defenders;
            if blockers != 0 {
                return spoiling(blockers, to);
            }
        }
        ANYWHERE
    }
}

/// From where each kind might guard all these flights.
#[inline(always)]
fn guarding(king: u8, flights: u64) -> ByKind {
    let [knight, bishop, rook, queen] = covering(king, flights);
    let ends = [
        bits::first(flights),
        63u8.wrapping_sub(flights.leading_zeros() as u8),
    ];
    let near =
        |around: fn(u8) -> u64| when(flights == 0, ANYWHERE) | (around(ends[0]) & around(ends[1]));
    [
        knight,
        bishop,
        rook,
        queen,
        near(|end| bits::pawn_attacks(DEFENDER, bit(end))),
        near(bits::king),
    ]
}

#[inline(always)]
fn are_two_at_most(men: u64) -> bool {
    !bits::several(men & men.wrapping_sub(1))
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, Chess, Color, FromSetup, Piece, Position, PositionError, Setup};

    use super::*;
    use crate::rng::Rng;

    /// Few squares or many men make mates, pins and batteries common.
    fn scatter(rng: &mut Rng) -> Option<Chess> {
        let (mut setup, side) = (Setup::empty(), 5 + rng.below(4));
        let (file, rank) = (rng.below(9 - side), rng.below(9 - side));
        let others = (0..3 + rng.below(20)).map(|_| b"QRRBBNNPPPqrbnpppp"[rng.below(18)]);
        for man in others.collect::<Vec<u8>>().into_iter().chain(*b"Kk") {
            let square = file + rng.below(side) + 8 * (rank + rng.below(side));
            if !b"Pp".contains(&man) || (8..56).contains(&square) {
                setup
                    .board
                    .set_piece_at(bits::square(square as u8), Piece::from_char(man.into())?);
            }
        }
        setup.castling_rights = setup.board.rooks() & shakmaty::Bitboard::BACKRANKS;
        setup.turn = Color::Black;
        let mut position = Chess::from_setup(setup, CastlingMode::Chess960)
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_too_much_material)
            .ok()?;
        // A last move can leave the right to take en passant.
        let moves = position.legal_moves();
        position.play_unchecked(*moves.get(rng.below(moves.len().max(1)))?);
        Some(position)
    }

    fn mates(board: &Board) -> Vec<Step> {
        let is_mate =
            |next: Board| next.steps::<DEFENDER>().is_empty() && next.checkers::<DEFENDER>() != 0;
        let steps = board.steps::<ATTACKER>().into_iter();
        steps
            .filter(|&step| is_mate(board.play::<ATTACKER>(step)))
            .collect()
    }

    #[test]
    fn an_attack_that_is_not_in_doubt_is_refuted() {
        let count = std::env::var("KRASA_POSITIONS")
            .map_or(2000, |count| count.parse::<usize>().unwrap() / 10);
        let (mut rng, mut doubts, mut dropped, mut with_mate) =
            (Rng::new(1), Doubts::default(), 0, 0);
        for position in std::iter::repeat_with(|| scatter(&mut rng))
            .flatten()
            .take(count)
        {
            let board = Board::new(&position, Color::White);
            let (listed, all) = (board.mates_in_one(), mates(&board));
            assert!(
                listed.len() == all.len() && all.iter().all(|mate| listed.contains(mate)),
                "{position:?}"
            );
            with_mate += usize::from(!all.is_empty());
            for reply in board.pass().steps::<DEFENDER>() {
                if position.is_check() || !doubts.find(&board, reply) {
                    continue;
                }
                let (attacks, mut doubted) = (board.steps::<ATTACKER>(), Steps::new());
                assert_eq!(doubts.list(&board, &mut doubted) as usize, attacks.len());
                for attack in attacks
                    .into_iter()
                    .filter(|attack| !doubted.contains(attack))
                {
                    let next = board.play::<ATTACKER>(attack);
                    assert!(
                        next.steps::<DEFENDER>().contains(&reply)
                            && mates(&next.play::<DEFENDER>(reply)).is_empty(),
                        "{attack:?} {reply:?} {position:?}"
                    );
                    dropped += 1;
                }
            }
        }
        assert!(
            dropped > 50 * count && with_mate > count / 20,
            "{dropped} {with_mate}"
        );
    }
}
