//! A position as it was written, which may leave the side to move and the castling rights open.

use shakmaty::fen::Fen;
use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, File, Role, Setup, Square};

use super::piece_list;
use super::position::{self, CASTLING_FIELD, PositionWarning};
use super::stipulation::Stipulation;
use crate::error::Error;

/// A board with whatever its source says of the rest of the position.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub setup: Setup,
    /// Whether the source says who is to move. If not, the stipulation decides.
    pub has_turn: bool,
    /// Whether the source gives the castling rights. If not, the rights in `setup` hold wherever
    /// king and rook stand at home, as the Codex of chess composition has it.
    pub has_castling_rights: bool,
    /// Whether castling follows the rules of Chess960.
    pub chess960: bool,
}

impl Diagram {
    /// A diagram of which only the board is known.
    pub fn from_board(board: Board) -> Diagram {
        let setup = Setup {
            board,
            castling_rights: Bitboard::CORNERS,
            ..Setup::empty()
        };
        Diagram {
            setup,
            has_turn: false,
            has_castling_rights: false,
            chess960: false,
        }
    }

    /// Parses a list of pieces, or a FEN of which all but the board may be left out.
    pub fn parse(text: &str) -> Result<Diagram, Error> {
        if piece_list::starts_with_list(text) {
            return piece_list::parse(text).map(Diagram::from_board);
        }
        let mut fields: Vec<&str> = text.split_whitespace().collect();
        // Problemists write S for the knight.
        let written_board = fields.first().unwrap_or(&"");
        let board = written_board.replace('S', "N").replace('s', "n");
        check_ranks(&board).map_err(Error::Position)?;
        fields[0] = &board;
        let mut setup = Fen::from_ascii(fields.join(" ").as_bytes())
            .map_err(|error| Error::Position(format!("{error}: `{}`", crate::text::excerpt(text))))?
            .into_setup();
        let rights = fields.get(CASTLING_FIELD);
        if rights.is_none() {
            setup.castling_rights = Bitboard::CORNERS;
        }
        let names_rook_files =
            rights.is_some_and(|rights| rights.contains(|c| !"KQkq-".contains(c)));
        Ok(Diagram {
            setup,
            has_turn: fields.len() > 1,
            has_castling_rights: rights.is_some(),
            chess960: names_rook_files,
        })
    }

    /// The side that starts: the one that the source names, or else the usual one for
    /// `stipulation`.
    pub fn first_to_move(&self, stipulation: Option<Stipulation>) -> Color {
        let usual = stipulation.map_or(Color::White, Stipulation::usual_first);
        if self.has_turn {
            self.setup.turn
        } else {
            usual
        }
    }

    /// The position with `turn` to move. Each flaw that was tolerated is added to `warnings`.
    pub fn position(
        &self,
        turn: Color,
        warnings: &mut Vec<PositionWarning>,
    ) -> Result<Chess, Error> {
        let mut setup = Setup {
            turn,
            ..self.setup.clone()
        };
        if !self.has_castling_rights {
            setup.castling_rights &= rooks_at_home(&setup.board);
        }
        position::from_setup(setup, CastlingMode::from_chess960(self.chess960), warnings)
    }
}

/// The rooks in the corners of their own back rank whose king stands on its first square.
pub fn rooks_at_home(board: &Board) -> Bitboard {
    let of_side = |side: Color| {
        let is_home = board.king_of(side) == Some(Square::from_coords(File::E, side.backrank()));
        let rooks = board.by_piece(Role::Rook.of(side)) & Bitboard::CORNERS & side.backrank();
        if is_home { rooks } else { Bitboard::EMPTY }
    };
    of_side(Color::White) | of_side(Color::Black)
}

/// Reads a FEN as people write them, or a list of men.
///
/// Everything after the board may be left out. Then White is to move, and a king and rook at home
/// may castle. `S` is a knight. Extra men are accepted, and castling or en passant rights that the
/// board rules out are dropped. Castling rights given as files (`HAha`) mean Chess960.
///
/// ```
/// let position = krasa::task::parse_fen("kbK5/pp6/1P6/8/8/8/8/R7")?;
/// assert_eq!(krasa::task::parse_fen("White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7 b7")?, position);
/// let error = krasa::task::parse_fen("8/8/8/8/8/8/8/K7 w - -").unwrap_err();
/// assert_eq!(error.to_string(), "Black has no king");
/// # Ok::<(), krasa::Error>(())
/// ```
pub fn parse_fen(fen: &str) -> Result<Chess, Error> {
    let diagram = Diagram::parse(fen)?;
    diagram.position(diagram.first_to_move(None), &mut Vec::new())
}

/// Checks the board of a FEN, to give a more exact message than shakmaty's parser would.
fn check_ranks(board: &str) -> Result<(), String> {
    let ranks: Vec<&str> = board.split('/').collect();
    if ranks.len() != 8 {
        let board = crate::text::excerpt(board);
        return Err(format!(
            "a board has 8 ranks, but `{board}` has {}",
            ranks.len()
        ));
    }
    for (rank, text) in (1..=8).rev().zip(ranks) {
        if let Some(stray) = text.chars().find(|c| !"KQRBNPkqrbnp123456789".contains(*c)) {
            return Err(format!("`{stray}` on rank {rank} is not a chessman"));
        }
        let squares: u32 = text.chars().map(|c| c.to_digit(10).unwrap_or(1)).sum();
        if squares != 8 {
            return Err(format!("rank {rank} has {squares} squares, not 8"));
        }
    }
    Ok(())
}
