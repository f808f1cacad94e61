//! All that matters of a set of men: their sides, who captures whom, who jumps and who is face down.

use arrayvec::ArrayVec;

use crate::banqi::board::{Board, squares};
use crate::banqi::men::{self, CANNON, KINDS};

pub const MAX_MEN: usize = 5;

/// The square of the man in each place.
pub type Squares = [u8; MAX_MEN];
/// For each place of a shape, the place that its man had in another.
pub type Places = ArrayVec<usize, MAX_MEN>;

/// Sets are of the men's places, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub count: usize,
    pub hidden: u8,
    pub second_side: u8,
    pub cannons: u8,
    pub prey: [u8; MAX_MEN],
}

impl Shape {
    /// If one of the men is face down, he is the first.
    pub fn of(men: &[usize], has_hidden: bool) -> Shape {
        let set = |holds: &dyn Fn(usize) -> bool| {
            men.iter()
                .rev()
                .fold(0, |set, &man| set << 1 | u8::from(holds(man)))
        };
        let (second_side, cannons) = (set(&|man| man >= KINDS), set(&|man| man % KINDS == CANNON));
        let mut shape = Shape {
            count: men.len(),
            hidden: has_hidden.into(),
            second_side,
            cannons,
            prey: [0; MAX_MEN],
        };
        for (prey, &hunter) in shape.prey.iter_mut().zip(men) {
            *prey = set(&|man| {
                man / KINDS != hunter / KINDS && men::captures(hunter % KINDS, man % KINDS)
            });
        }
        shape
    }

    pub fn covers(board: &Board) -> bool {
        board.hidden & board.hidden.wrapping_sub(1) == 0
            && board.occupied().count_ones() as usize <= MAX_MEN
    }

    /// The squares of a board that tables cover, in the order of [`Shape::on`].
    #[inline]
    pub fn squares(board: &Board) -> Squares {
        let mut all = [0; MAX_MEN];
        let sets = std::iter::once(&board.hidden).chain(board.men.as_flattened());
        all.iter_mut()
            .zip(sets.flat_map(|&set| squares(set)))
            .for_each(|(slot, square)| *slot = square);
        all
    }

    pub fn on(board: &Board) -> Shape {
        let face_up = board
            .men
            .as_flattened()
            .iter()
            .flat_map(|&set| squares(set))
            .map(|square| board.man(square));
        let men: Places = board
            .outcomes()
            .map(|(man, _)| man)
            .chain(face_up)
            .collect();
        Shape::of(&men, board.hidden != 0)
    }

    pub fn side(&self, side: usize) -> u8 {
        if side == 1 {
            self.second_side
        } else {
            !self.second_side & ((1 << self.count) - 1)
        }
    }

    /// Whether the game is over, or will be after any move.
    pub fn needs_no_table(&self) -> bool {
        self.hidden == 0 && (self.side(0) == 0 || self.side(1) == 0)
    }

    fn arranged(&self, places: &[usize], swaps_sides: bool) -> Shape {
        let moved = |set: u8| {
            places
                .iter()
                .rev()
                .fold(0, |moved, &place| moved << 1 | set >> place & 1)
        };
        let prey =
            std::array::from_fn(|place| places.get(place).map_or(0, |&old| moved(self.prey[old])));
        let second_side = moved(self.side(usize::from(!swaps_sides)));
        Shape {
            count: places.len(),
            hidden: moved(self.hidden),
            second_side,
            cannons: moved(self.cannons),
            prey,
        }
    }

    /// Without the man in this place, or with none taken away: the least of all its arrangements,
    /// which is the one that has a table. Also its places, and whether the sides are swapped.
    pub fn canonical(&self, without: Option<usize>) -> (Shape, Places, bool) {
        let mut orders = vec![Places::new()];
        for place in (0..self.count).filter(|&place| Some(place) != without) {
            let grown = |order: Places| {
                (0..=order.len()).map(move |at| {
                    order[..at]
                        .iter()
                        .chain([&place])
                        .chain(&order[at..])
                        .copied()
                        .collect()
                })
            };
            orders = orders.into_iter().flat_map(grown).collect();
        }
        let all = orders.iter().flat_map(|order| {
            [false, true].map(|swaps| (self.arranged(order, swaps), order, swaps))
        });
        all.min_by_key(|&(shape, ..)| shape)
            .map(|(shape, order, swaps)| (shape, order.clone(), swaps))
            .expect("there is an order")
    }
}
