//! The material signature of an ending: how many men of each kind each side has.

use arrayvec::ArrayVec;
use shakmaty::Bitboard;

use crate::solver::board::{Board, DEFENDER};

pub const MAX_MEN: usize = 5;

// The kinds of men besides kings, in the order in which a table's name lists them.
pub const LETTERS: [char; 5] = ['Q', 'R', 'B', 'N', 'P'];
pub const QUEEN: usize = 0;
pub const ROOK: usize = 1;
pub const BISHOP: usize = 2;
pub const KNIGHT: usize = 3;
pub const PAWN: usize = 4;

/// A man other than a king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Man {
    pub side: usize,
    pub kind: usize,
}

impl Man {
    /// Each kind of each side.
    pub fn all() -> impl Iterator<Item = Man> {
        (0..2).flat_map(|side| (0..LETTERS.len()).map(move |kind| Man { side, kind }))
    }
}

/// For each side, how many men it has of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature(pub [[u8; 5]; 2]);

/// The squares of the men of each kind, of both sides.
#[inline(always)]
pub fn squares_by_kind(board: &Board) -> [Bitboard; 5] {
    let queens = board.diagonal & board.straight;
    [
        queens,
        board.straight ^ queens,
        board.diagonal ^ queens,
        board.knights,
        board.pawns,
    ]
}

impl Signature {
    #[inline]
    pub fn of(board: &Board) -> Signature {
        let mut signature = Signature::default();
        for (kind, squares) in squares_by_kind(board).into_iter().enumerate() {
            for square in squares {
                let side = usize::from(board.men[DEFENDER].contains(square));
                signature.0[side][kind] += 1;
            }
        }
        signature
    }

    /// Whether the side with more men, or else with better ones, is first, as it is in a table.
    pub fn is_normalised(self) -> bool {
        let [first, second] = self.0.map(|side| (side.iter().sum::<u8>(), side));
        first >= second
    }

    /// The same men with the stronger side first.
    pub fn normalised(self) -> Signature {
        if self.is_normalised() {
            self
        } else {
            Signature([self.0[1], self.0[0]])
        }
    }

    /// Each man but the kings.
    pub fn men(self) -> ArrayVec<Man, { MAX_MEN - 2 }> {
        let copies = |man: Man| std::iter::repeat_n(man, self.0[man.side][man.kind].into());
        Man::all().flat_map(copies).collect()
    }

    pub fn pawn_count(self) -> usize {
        usize::from(self.0[0][PAWN] + self.0[1][PAWN])
    }

    pub fn with(mut self, man: Man) -> Signature {
        self.0[man.side][man.kind] += 1;
        self
    }

    pub fn without(mut self, man: Man) -> Signature {
        self.0[man.side][man.kind] -= 1;
        self
    }
}
