//! Material and piece-square tables.

use std::path::Path;

use serde::Deserialize;
use shakmaty::{Chess, Color, Position, Role};

use crate::error::Error;
use crate::{files, text};

/// The knights, bishops, rooks and queens at the start of a game.
const PIECES_AT_START: i32 = 14;

/// The value of one kind of man, and his bonus on each square as White sees the board.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    value: i16,
    squares: [[i16; 8]; 8],
    endgame: Option<[[i16; 8]; 8]>,
}

/// What each man is worth on each square, for the playing search.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceSquares {
    pawn: Table,
    knight: Table,
    bishop: Table,
    rook: Table,
    queen: Table,
    king: Table,
}

impl Default for PieceSquares {
    fn default() -> PieceSquares {
        toml::from_str(include_str!("../../../weights/piece-squares.toml"))
            .expect("the built-in tables are valid")
    }
}

impl PieceSquares {
    /// Reads a file like `weights/piece-squares.toml`.
    pub fn load(path: &Path) -> Result<PieceSquares, Error> {
        let name = path.display().to_string();
        let text = files::read_small(path)
            .map_err(|error| Error::Weights(format!("cannot read {name}: {error}")))?;
        toml::from_str(&text)
            .map_err(|error| Error::Weights(text::toml_error_message(&name, &text, &error)))
    }

    fn table(&self, role: Role) -> &Table {
        match role {
            Role::Pawn => &self.pawn,
            Role::Knight => &self.knight,
            Role::Bishop => &self.bishop,
            Role::Rook => &self.rook,
            Role::Queen => &self.queen,
            Role::King => &self.king,
        }
    }

    /// A man's material value, in centipawns.
    pub(crate) fn value(&self, role: Role) -> i32 {
        self.table(role).value.into()
    }

    /// The score in centipawns for the side to move, tapered between the opening and the endgame
    /// tables.
    pub(crate) fn evaluate(&self, position: &Chess) -> i32 {
        let board = position.board();
        let mut opening = 0;
        let mut ending = 0;
        for role in Role::ALL {
            let table = self.table(role);
            let endgame = table.endgame.as_ref().unwrap_or(&table.squares);
            for color in Color::ALL {
                let sign = if color == position.turn() { 1 } else { -1 };
                for square in board.by_piece(role.of(color)) {
                    let row = (!color).relative_rank(square.rank()) as usize;
                    let file = square.file() as usize;
                    opening += sign * (self.value(role) + i32::from(table.squares[row][file]));
                    ending += sign * (self.value(role) + i32::from(endgame[row][file]));
                }
            }
        }
        let pieces = ((board.sliders() | board.knights()).count() as i32).min(PIECES_AT_START);
        (opening * pieces + ending * (PIECES_AT_START - pieces)) / PIECES_AT_START
    }
}
