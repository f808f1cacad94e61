//! Lists the pictures of a mate or a stalemate, by placing men until nothing is wrong with them.
//!
//! A sketch starts with the defender's king. Each step finds one flaw among the men placed so far,
//! such as a flight, and branches on every placement of another man that could mend it. Any real
//! final position mends it in one of those ways, so it fits one of the pictures that are listed.
//! A flaw that goes unnoticed only makes a picture vaguer.
//!
//! A placement that has had its branch is ruled out in the later ones, which spares most
//! repeats. The flaws of only one aim are in `mate_sketch` and `stalemate_sketch`.

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};
use shakmaty::{Bitboard, Square};

use super::batch::{Batch, BatchIsFull};
use super::distance::{Distances, FARTHEST, NEVER, Placement};
use super::men::{MAX_MEN, ManSet, Men};
use super::picture::Picture;
use crate::solver::bitboards::{bit, only_if, pawn_attacks};
use crate::solver::board::king_zone::{
    BISHOP, ByKind, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks_of,
};
use crate::solver::board::{ATTACKER, Board, DEFENDER};

/// The flaws that belong to one aim.
pub trait Flaws: Sized {
    /// Branches on a flaw that the placed men have, and returns whether there was one.
    fn mend(sketcher: &mut Sketcher<Self>, sketch: &Sketch) -> Result<bool, BatchIsFull>;

    /// Branches on the fate of a man whom every picture must account for, if one is left.
    fn decide_fate(_sketcher: &mut Sketcher<Self>, _sketch: &Sketch) -> Result<bool, BatchIsFull> {
        Ok(false)
    }

    /// The men who would spoil the aim on `whole`, which has the idle men besides the placed ones.
    fn spoilers(&self, sketch: &Sketch, whole: &Board) -> Bitboard;
}

/// A picture in the making.
#[derive(Clone, Copy)]
pub struct Sketch {
    /// The placed men. Until the attacker's king is placed, its square is that of the other king.
    pub board: Board,
    /// These three are as in a [`Picture`].
    pub placed: ManSet,
    pub captured: ManSet,
    pub checker: ManSet,
    /// The moves that each side has left for more men.
    pub moves: [i32; 2],
    /// The captures that each side's pawns need.
    pawn_captures: [i32; 2],
    /// The squares on which no man may stand.
    pub kept_empty: Bitboard,
    /// The squares on which a defender must stand, and none has been placed yet.
    pub to_block: Bitboard,
}

impl Sketch {
    #[inline]
    pub fn king(&self) -> Square {
        self.board.king[DEFENDER]
    }

    /// The squares that are known to hold a man in the end.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.board.occupied() | self.to_block
    }

    /// The squares from which each kind of attacker would attack `target`, through the king.
    #[inline]
    pub fn squares_attacking(&self, target: Square) -> ByKind {
        let occupied = self.occupied() & !bit(self.king());
        let diagonal = bishop_attacks(target, occupied);
        let straight = rook_attacks(target, occupied);
        [
            knight_attacks(target),
            diagonal,
            straight,
            diagonal | straight,
            pawn_attacks(DEFENDER, bit(target)),
            king_attacks(target),
        ]
    }

    /// The squares from which each kind of attacker would pin the defender on this square.
    #[inline]
    pub fn squares_pinning(&self, square: Square) -> ByKind {
        let mut squares = [Bitboard::EMPTY; 6];
        let gap = between(self.king(), square);
        if !gap.intersects(self.occupied()) {
            let beyond = ray(self.king(), square) & !gap;
            squares[BISHOP] = bishop_attacks(square, self.occupied()) & beyond;
            squares[ROOK] = rook_attacks(square, self.occupied()) & beyond;
            squares[QUEEN] = squares[BISHOP] | squares[ROOK];
        }
        squares
    }
}

/// The squares next to the defender's king that the attacker does not guard, and that hold no
/// defender. Lines are closed by `occupied`.
#[inline]
fn flights(board: &Board, occupied: Bitboard) -> Bitboard {
    let own = board.men[ATTACKER];
    let king = board.king[DEFENDER];
    let occupied = occupied ^ bit(king);
    let mut guarded = pawn_attacks(ATTACKER, board.pawns & own);
    for (kind, men) in [
        (KNIGHT, board.knights),
        (BISHOP, board.diagonal),
        (ROOK, board.straight),
        (KING, bit(board.king[ATTACKER])),
    ] {
        for from in men & own {
            guarded |= attacks_of(kind, from, occupied);
        }
    }
    king_attacks(king) & !guarded & !board.men[DEFENDER]
}

/// The defenders that attack the attacker's king, if he is on the board.
#[inline]
fn checkers_of_attacker(board: &Board, occupied: Bitboard) -> Bitboard {
    let king = board.king[ATTACKER];
    if !board.men[ATTACKER].contains(king) {
        return Bitboard::EMPTY;
    }
    board.attackers::<DEFENDER>(king, occupied)
}

/// The work on all sketches with the defender's king on one square.
pub struct Sketcher<'a, F> {
    pub flaws: F,
    /// Where the men start.
    pub men: &'a Men,
    /// The moves that each side has in all.
    pub moves: [i32; 2],
    pub distances: &'static Distances,
    /// For each man, where he may still be placed.
    allowed: [ByKind; MAX_MEN],
    /// A stack of earlier values of `allowed`, by man and kind.
    saved: Vec<(usize, usize, Bitboard)>,
    /// For each square and number of moves, the defenders who can get there in time.
    arrivals: [[ManSet; FARTHEST + 1]; 64],
    goals: [Placement; MAX_MEN],
    batch: &'a mut Batch,
}

impl<'a, F: Flaws> Sketcher<'a, F> {
    pub fn new(flaws: F, men: &'a Men, moves: [i32; 2], batch: &'a mut Batch) -> Self {
        let distances = Distances::get();
        let mut arrivals = [[ManSet::EMPTY; FARTHEST + 1]; 64];
        for square in Square::ALL {
            for man in men.but_the_king(DEFENDER) {
                let moves = distances.to_nearest(men.placements[man], bit(square));
                for in_time in arrivals[square as usize].iter_mut().skip(moves as usize) {
                    *in_time |= ManSet::of(man);
                }
            }
        }
        Sketcher {
            flaws,
            men,
            moves: men.moves_besides_castling(moves),
            distances,
            allowed: [[Bitboard::FULL; 6]; MAX_MEN],
            saved: Vec::new(),
            arrivals,
            goals: men.placements,
            batch,
        }
    }

    /// The sketch with only the defender's king, if he can get to this square.
    pub fn start(&mut self, king: Square) -> Option<Sketch> {
        self.allowed[self.men.kings[ATTACKER]][KING] = !king_attacks(king);
        let blank = Sketch {
            board: Board::empty(king),
            placed: ManSet::EMPTY,
            captured: ManSet::EMPTY,
            checker: ManSet::EMPTY,
            moves: self.moves,
            pawn_captures: [0; 2],
            kept_empty: Bitboard::EMPTY,
            to_block: Bitboard::EMPTY,
        };
        self.place(&blank, self.men.kings[DEFENDER], KING, king)
    }

    /// The men of a side whose fate is still open.
    #[inline]
    pub fn undecided(&self, sketch: &Sketch, side: usize) -> ManSet {
        self.men.of_side[side] & !sketch.placed & !sketch.captured
    }

    /// The kinds that a man can have in the end.
    #[inline]
    pub fn kinds_of(&self, man: usize) -> &'static [usize] {
        static KINDS: [usize; 6] = [KNIGHT, BISHOP, ROOK, QUEEN, PAWN, KING];
        match self.men.placements[man].kind() {
            PAWN => &[QUEEN, ROOK, BISHOP, KNIGHT, PAWN],
            kind => &KINDS[kind..=kind],
        }
    }

    /// The squares on which a man can be placed as this kind, with so many moves.
    #[inline]
    pub fn options(&self, sketch: &Sketch, man: usize, kind: usize, moves: i32) -> Bitboard {
        let mut taken = sketch.board.occupied() | sketch.kept_empty;
        taken |= only_if(self.men.side_of(man) == ATTACKER, sketch.to_block);
        let reach = self.distances.reach(self.men.placements[man], kind, moves);
        reach & self.allowed[man][kind] & !taken
    }

    /// Whether a man may end where he starts.
    #[inline]
    pub fn may_stay(&self, sketch: &Sketch, man: usize) -> bool {
        let home = self.men.placements[man];
        self.options(sketch, man, home.kind(), 0).any()
    }

    /// The sketch with one more man, unless his side lacks the moves, or pawns lack men to capture.
    #[inline]
    pub fn place(
        &mut self,
        sketch: &Sketch,
        man: usize,
        kind: usize,
        square: Square,
    ) -> Option<Sketch> {
        let side = self.men.side_of(man);
        let from = self.men.placements[man];
        let goal = Placement::new(side, kind, square);
        let mut next = *sketch;
        next.placed |= ManSet::of(man);
        let victims = |side: usize| (self.men.but_the_king(side) & !next.placed).size();
        let mut moves = self.distances.between(from, goal);
        if kind == PAWN {
            next.pawn_captures[side] += from.square().file().distance(square.file()) as i32;
        } else if from.kind() == PAWN && next.pawn_captures[side] == victims(1 - side) {
            moves = self.distances.without_captures(side, from, goal);
        }
        next.moves[side] -= moves;
        let lacks_victims = |side: usize| next.pawn_captures[side] > victims(1 - side);
        if next.moves[side] < 0 || lacks_victims(ATTACKER) || lacks_victims(DEFENDER) {
            return None;
        }
        next.board.put(side, kind, square);
        next.to_block &= !bit(square);
        self.goals[man] = goal;
        Some(next)
    }

    /// Refines a sketch with this man on each of these squares.
    #[inline]
    pub fn try_squares(
        &mut self,
        sketch: &Sketch,
        man: usize,
        kind: usize,
        squares: Bitboard,
    ) -> Result<(), BatchIsFull> {
        for square in squares {
            if let Some(next) = self.place(sketch, man, kind, square) {
                self.refine(&next)?;
            }
        }
        Ok(())
    }

    /// Refines a sketch with each man of `side` on each of the `wanted` squares, and rules these
    /// placements out for the rest of the step.
    pub fn try_men(
        &mut self,
        sketch: &Sketch,
        side: usize,
        wanted: ByKind,
    ) -> Result<(), BatchIsFull> {
        self.try_these_men(
            sketch,
            self.undecided(sketch, side),
            wanted,
            sketch.moves[side],
        )
    }

    /// Like [`Sketcher::try_men`], for some men who may each make so many moves.
    fn try_these_men(
        &mut self,
        sketch: &Sketch,
        men: ManSet,
        wanted: ByKind,
        moves: i32,
    ) -> Result<(), BatchIsFull> {
        for man in men {
            for &kind in self.kinds_of(man) {
                let squares = wanted[kind] & self.options(sketch, man, kind, moves);
                if squares.any() {
                    self.try_squares(sketch, man, kind, squares)?;
                    self.rule_out(man, kind, squares);
                }
            }
        }
        Ok(())
    }

    /// Refines a sketch with any man on any of these squares.
    pub fn try_any_man(&mut self, sketch: &Sketch, squares: Bitboard) -> Result<(), BatchIsFull> {
        if squares.is_empty() {
            return Ok(());
        }
        self.try_men(sketch, ATTACKER, [squares; 6])?;
        self.try_men(sketch, DEFENDER, [squares; 6])
    }

    /// Refines a sketch in which defenders must also stand on these squares, if they can.
    pub fn try_blocks(&mut self, sketch: &Sketch, squares: Bitboard) -> Result<(), BatchIsFull> {
        let mut next = *sketch;
        next.to_block |= squares;
        let is_free = !squares.intersects(sketch.board.men[ATTACKER] | sketch.kept_empty);
        if is_free && self.moves_to_block(&next, next.to_block) <= next.moves[DEFENDER] {
            self.refine(&next)?;
        }
        Ok(())
    }

    /// Refines a sketch with each defender who can fill the square that is hardest to block.
    fn block(&mut self, sketch: &Sketch) -> Result<(), BatchIsFull> {
        let spare = sketch.moves[DEFENDER] - self.moves_to_block(sketch, sketch.to_block);
        if spare < 0 {
            return Ok(());
        }
        let undecided = self.undecided(sketch, DEFENDER);
        let choices = sketch.to_block.into_iter().map(|square| {
            let moves = spare + self.moves_to_block(sketch, bit(square));
            let in_time = self.arrivals[square as usize][(moves as usize).min(FARTHEST)];
            (square, in_time & undecided, moves)
        });
        match choices.min_by_key(|(_, blockers, _)| blockers.size()) {
            Some((square, blockers, moves)) => {
                self.try_these_men(sketch, blockers, [bit(square); 6], moves)
            }
            None => Ok(()),
        }
    }

    /// A lower bound on the moves that bring a defender to each of these squares.
    #[inline]
    fn moves_to_block(&self, sketch: &Sketch, squares: Bitboard) -> i32 {
        let blockers = self.undecided(sketch, DEFENDER);
        if squares.count() as i32 > blockers.size() {
            return NEVER;
        }
        let mut moves = 0;
        for square in squares {
            let mut arrivals = self.arrivals[square as usize].iter();
            let soonest = arrivals.position(|&men| !(men & blockers).is_empty());
            moves += soonest.map_or(NEVER, |moves| moves as i32);
        }
        moves
    }

    #[inline]
    fn rule_out(&mut self, man: usize, kind: usize, squares: Bitboard) {
        self.saved.push((man, kind, self.allowed[man][kind]));
        self.allowed[man][kind] &= !squares;
    }

    /// Lists the pictures that a sketch leads to.
    pub fn refine(&mut self, sketch: &Sketch) -> Result<(), BatchIsFull> {
        if !self.batch.enter()? {
            return Ok(());
        }
        let saved_before = self.saved.len();
        self.branch(sketch)?;
        for (man, kind, allowed) in self.saved.drain(saved_before..).rev() {
            self.allowed[man][kind] = allowed;
        }
        self.batch.cursor.leave();
        Ok(())
    }

    /// Branches on the first flaw, or adds a picture to the batch if there is none.
    #[inline]
    fn branch(&mut self, sketch: &Sketch) -> Result<(), BatchIsFull> {
        let board = &sketch.board;
        if F::mend(self, sketch)? {
            return Ok(());
        }
        if let Some(flight) = (flights(board, sketch.occupied()) & !sketch.to_block).first() {
            self.try_men(sketch, ATTACKER, sketch.squares_attacking(flight))?;
            return self.try_blocks(sketch, bit(flight));
        }
        if let Some(checker) = checkers_of_attacker(board, sketch.occupied()).first() {
            return self.try_any_man(sketch, between(checker, board.king[ATTACKER]));
        }
        if sketch.to_block.any() {
            return self.block(sketch);
        }
        if F::decide_fate(self, sketch)? {
            return Ok(());
        }
        self.finish(sketch)
    }

    /// What a sketch says of the placed and the captured men.
    pub fn picture(&self, sketch: &Sketch) -> Picture {
        Picture {
            goals: self.goals,
            placed: sketch.placed,
            away: ManSet::EMPTY,
            captured: sketch.captured,
            checker: sketch.checker,
        }
    }

    pub fn is_in_reach(&self, picture: &Picture) -> bool {
        picture
            .slack(self.men, self.moves, self.distances)
            .is_some()
    }

    /// Looks at the idle men, who are not placed and may stay where they start. If one of them would
    /// spoil the picture there, he either stays all the same, which is a flaw, or goes away.
    fn finish(&mut self, sketch: &Sketch) -> Result<(), BatchIsFull> {
        let mut picture = self.picture(sketch);
        let undecided = self.undecided(sketch, ATTACKER) | self.undecided(sketch, DEFENDER);
        let mut whole = sketch.board;
        let mut idle_men = [0u8; 64];
        for man in undecided {
            let home = self.men.placements[man];
            let square = home.square();
            picture.goals[man] = home;
            if !self.may_stay(sketch, man) {
                picture.away |= ManSet::of(man);
            } else if !whole.occupied().contains(square) {
                whole.put(self.men.side_of(man), home.kind(), square);
                idle_men[square as usize] = man as u8;
            }
        }
        if !self.is_in_reach(&picture) {
            return Ok(());
        }
        let idle = whole.occupied() ^ sketch.board.occupied();
        let Some(square) = (self.spoilers(sketch, &whole) & idle).first() else {
            self.batch.pictures.push(picture);
            return Ok(());
        };
        let man = usize::from(idle_men[square as usize]);
        let kind = self.men.placements[man].kind();
        self.try_squares(sketch, man, kind, bit(square))?;
        self.rule_out(man, kind, bit(square));
        self.refine(sketch)
    }

    /// The men on `whole` who close the line of a guard, take part in a check to the attacker's
    /// king, or spoil the aim in its own way.
    fn spoilers(&self, sketch: &Sketch, whole: &Board) -> Bitboard {
        let mut spoilers = self.flaws.spoilers(sketch, whole);
        let see_through_king = sketch.occupied() ^ bit(sketch.king());
        for flight in flights(whole, whole.occupied()) {
            for guard in sketch.board.attackers::<ATTACKER>(flight, see_through_king) {
                spoilers |= between(guard, flight);
            }
        }
        let checkers = checkers_of_attacker(whole, whole.occupied());
        if checkers.any() {
            spoilers |= checkers | bit(whole.king[ATTACKER]);
        }
        spoilers
    }
}
