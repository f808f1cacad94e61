//! Who has which men.

use arrayvec::ArrayVec;

use crate::solver::board::Board;

pub const MAX_MEN: usize = 5;
pub const LETTERS: [char; 5] = ['Q', 'R', 'B', 'N', 'P'];
pub const PAWN: usize = 4;

/// For each side, how many it has of each of the `LETTERS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Force(pub [[u8; 5]; 2]);

/// The men of each of the `LETTERS`, of both sides.
#[inline(always)]
pub fn kinds(board: &Board) -> [u64; 5] {
    let queens = board.diagonal & board.straight;
    [
        queens,
        board.straight ^ queens,
        board.diagonal ^ queens,
        board.knights,
        board.pawns,
    ]
}

impl Force {
    #[inline]
    pub fn of(board: &Board) -> Force {
        let mut force = Force::default();
        for (kind, men) in kinds(board).into_iter().enumerate() {
            for square in crate::solver::bits::squares(men) {
                force.0[(board.men[1] >> square & 1) as usize][kind] += 1;
            }
        }
        force
    }

    /// A table has the side with more men, or else with better ones, first.
    pub fn is_upright(self) -> bool {
        let [first, second] = self.0.map(|side| (side.iter().sum::<u8>(), side));
        first >= second
    }

    pub fn upright(self) -> Force {
        if self.is_upright() {
            self
        } else {
            Force([self.0[1], self.0[0]])
        }
    }

    /// The side and the kind of each man but the kings.
    pub fn men(self) -> ArrayVec<(usize, usize), { MAX_MEN - 2 }> {
        let all = (0..2).flat_map(|side| (0..LETTERS.len()).map(move |kind| (side, kind)));
        all.flat_map(|(side, kind)| std::iter::repeat_n((side, kind), self.0[side][kind].into()))
            .collect()
    }

    pub fn pawns(self) -> usize {
        usize::from(self.0[0][PAWN] + self.0[1][PAWN])
    }

    pub fn with(mut self, (side, kind): (usize, usize), change: i8) -> Force {
        self.0[side][kind] = self.0[side][kind].wrapping_add_signed(change);
        self
    }
}
