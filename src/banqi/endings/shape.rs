//! All that matters of a set of men: their sides, who captures whom, who jumps and who is face down.
//!
//! Many sets have the same shape, and share one table. Each man of a shape has a numbered slot.

use arrayvec::ArrayVec;

use crate::banqi::board::{Board, squares};
use crate::banqi::men::{self, CANNON, KINDS};

pub const MAX_MEN: usize = 5;

/// The square of the man in each slot.
pub type Squares = [u8; MAX_MEN];
/// For each slot of a shape, the slot that its man had in another.
pub type Permutation = ArrayVec<usize, MAX_MEN>;
/// A set of slots, with one bit for each.
pub type SlotSet = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    /// The number of men.
    pub count: usize,
    pub hidden: SlotSet,
    pub second_side: SlotSet,
    pub cannons: SlotSet,
    /// For each man, those that he can capture.
    pub prey: [SlotSet; MAX_MEN],
}

/// The arrangement of a shape that has a table, and how it follows from the shape.
pub struct Canonical {
    pub shape: Shape,
    pub permutation: Permutation,
    pub swaps_sides: bool,
}

impl Shape {
    /// The shape of these men. If one of them is face down, he must be the first.
    pub fn of(men: &[usize], has_hidden: bool) -> Shape {
        let slots_where = |holds: &dyn Fn(usize) -> bool| {
            men.iter()
                .rev()
                .fold(0, |set, &man| set << 1 | u8::from(holds(man)))
        };
        let mut prey = [0; MAX_MEN];
        for (slot, &hunter) in men.iter().enumerate() {
            let is_enemy = |man| man / KINDS != hunter / KINDS;
            prey[slot] =
                slots_where(&|man| is_enemy(man) && men::captures(hunter % KINDS, man % KINDS));
        }
        Shape {
            count: men.len(),
            hidden: has_hidden.into(),
            second_side: slots_where(&|man| man >= KINDS),
            cannons: slots_where(&|man| man % KINDS == CANNON),
            prey,
        }
    }

    /// Whether tables cover this board: it has few enough men, and at most one is face down.
    pub fn covers(board: &Board) -> bool {
        let has_several_hidden = board.hidden & board.hidden.wrapping_sub(1) != 0;
        !has_several_hidden && board.occupied().count_ones() as usize <= MAX_MEN
    }

    /// The shape of a board that tables cover.
    pub fn of_board(board: &Board) -> Shape {
        let face_down = board.outcomes().map(|(man, _)| man);
        let face_up_squares = board
            .men
            .as_flattened()
            .iter()
            .flat_map(|&set| squares(set));
        let face_up = face_up_squares.map(|square| board.man(square));
        let men: ArrayVec<usize, MAX_MEN> = face_down.chain(face_up).collect();
        Shape::of(&men, board.hidden != 0)
    }

    /// The squares of its men, in the slots that [`Shape::of_board`] gives them.
    #[inline]
    pub fn squares(board: &Board) -> Squares {
        let mut by_slot = [0; MAX_MEN];
        let sets = std::iter::once(&board.hidden).chain(board.men.as_flattened());
        for (slot, square) in by_slot.iter_mut().zip(sets.flat_map(|&set| squares(set))) {
            *slot = square;
        }
        by_slot
    }

    /// The men of one side.
    pub fn side(&self, side: usize) -> SlotSet {
        let all = (1 << self.count) - 1;
        if side == 1 {
            self.second_side
        } else {
            all & !self.second_side
        }
    }

    /// Whether the game is over, or will be after any move.
    pub fn needs_no_table(&self) -> bool {
        self.hidden == 0 && (self.side(0) == 0 || self.side(1) == 0)
    }

    /// The shape of just the men in these slots, in this order.
    fn permuted(&self, old_slots: &[usize], swaps_sides: bool) -> Shape {
        let renumber = |set: SlotSet| {
            old_slots
                .iter()
                .rev()
                .fold(0, |new, &old| new << 1 | set >> old & 1)
        };
        let mut prey = [0; MAX_MEN];
        for (slot, &old) in old_slots.iter().enumerate() {
            prey[slot] = renumber(self.prey[old]);
        }
        Shape {
            count: old_slots.len(),
            hidden: renumber(self.hidden),
            second_side: renumber(self.side(if swaps_sides { 0 } else { 1 })),
            cannons: renumber(self.cannons),
            prey,
        }
    }

    /// The least of all the arrangements of this shape, which is the one that has a table. The man
    /// in the slot `without`, if one is given, is left out.
    pub fn canonical(&self, without: Option<usize>) -> Canonical {
        let mut permutations = vec![Permutation::new()];
        for slot in (0..self.count).filter(|&slot| Some(slot) != without) {
            let insertions = |shorter: Permutation| {
                (0..=shorter.len()).map(move |index| {
                    let mut longer = shorter.clone();
                    longer.insert(index, slot);
                    longer
                })
            };
            permutations = permutations.into_iter().flat_map(insertions).collect();
        }
        let arrangements = permutations.into_iter().flat_map(|permutation| {
            [false, true].map(|swaps_sides| Canonical {
                shape: self.permuted(&permutation, swaps_sides),
                permutation: permutation.clone(),
                swaps_sides,
            })
        });
        arrangements
            .min_by_key(|arrangement| arrangement.shape)
            .expect("there is a permutation")
    }
}
