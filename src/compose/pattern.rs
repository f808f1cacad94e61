//! A group of men that is sought in positions, wherever on the board it stands.

use std::str::FromStr;

use shakmaty::{Board, File, Rank, Square};

use crate::error::Error;
use crate::task::piece_list;
use crate::text;

/// The symmetries of the board. Only the first two keep pawns going the same way.
const SYMMETRIES: [fn(Square) -> Square; 8] = [
    |square| square,
    Square::flip_horizontal,
    Square::flip_vertical,
    Square::rotate_180,
    Square::flip_diagonal,
    Square::flip_anti_diagonal,
    Square::rotate_90,
    Square::rotate_270,
];
const PAWN_SYMMETRIES: usize = 2;

/// One man or more, who need not make a position.
#[derive(Clone, Debug)]
pub struct Pattern(Board);

/// Where a position holds a pattern.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    /// Whether it is mirrored or rotated.
    pub is_mirrored: bool,
    pub is_shifted: bool,
    pub squares: Vec<Square>,
}

impl FromStr for Pattern {
    type Err = Error;

    /// Parses a list of men, such as `Black Bc8 Rd8 Re8 Bf8`.
    fn from_str(list: &str) -> Result<Pattern, Error> {
        if !piece_list::starts_with_list(list) {
            let list = text::excerpt(list);
            return Err(Error::Position(format!(
                "`{list}` must be a side and its men, as in \"White Qd1 Black Bc8 Rd8\""
            )));
        }
        piece_list::parse(list).map(Pattern)
    }
}

impl Pattern {
    /// The nearest placement of the pattern on a board: as it is, else shifted, else mirrored.
    pub fn find_in(&self, board: &Board) -> Option<Placement> {
        let count = if self.0.pawns().any() {
            PAWN_SYMMETRIES
        } else {
            SYMMETRIES.len()
        };
        let (anchor, anchor_piece) = self.0.iter().next()?;
        let mut placements = Vec::new();
        for (index, transform) in SYMMETRIES[..count].iter().enumerate() {
            for target in board.by_piece(anchor_piece) {
                let place = |square| shifted(transform(square), transform(anchor), target);
                let squares = self.0.iter().map(|(square, piece)| {
                    place(square).filter(|&square| board.piece_at(square) == Some(piece))
                });
                if let Some(mut squares) = squares.collect::<Option<Vec<Square>>>() {
                    squares.sort_unstable();
                    placements.push(Placement {
                        is_mirrored: index > 0,
                        is_shifted: transform(anchor) != target,
                        squares,
                    });
                }
            }
        }
        placements.into_iter().min()
    }
}

/// Where `square` goes under the shift that takes `from` to `to`, if it stays on the board.
fn shifted(square: Square, from: Square, to: Square) -> Option<Square> {
    let file: File = square.file().offset(to.file() - from.file())?;
    let rank: Rank = square.rank().offset(to.rank() - from.rank())?;
    Some(Square::from_coords(file, rank))
}
