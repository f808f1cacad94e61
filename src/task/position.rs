//! What makes a position playable, and its FEN.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, Position, PositionError,
    PositionErrorKinds as Fault, Setup,
};

use crate::error::Error;

/// Beyond these, a position may have more moves than a move list holds.
const MAX_MEN: usize = 24;
const MAX_QUEENS_AND_PAWNS: usize = 18;

/// Something impossible in a position that is accepted all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionWarning {
    /// Castling rights that the board rules out were dropped.
    CastlingRightsDropped,
    /// An en passant square that no double step can have left was dropped.
    EnPassantSquareDropped,
    /// The side to move is in a check that no move can have given.
    ImpossibleCheck,
}

impl fmt::Display for PositionWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::CastlingRightsDropped => "impossible castling rights were dropped",
            Self::EnPassantSquareDropped => "an impossible en passant square was dropped",
            Self::ImpossibleCheck => "no move could have given this check",
        })
    }
}

pub fn from_setup(
    setup: Setup,
    mode: CastlingMode,
    warnings: &mut Vec<PositionWarning>,
) -> Result<Chess, Error> {
    check_men(&setup.board).map_err(Error::Position)?;
    let waiting = crate::text::side(!setup.turn);
    let faults = match setup.clone().position::<Chess>(mode) {
        Ok(position) => return Ok(position),
        Err(error) => error.kinds(),
    };
    if faults.contains(Fault::OPPOSITE_CHECK) {
        return Err(Error::Position(format!(
            "{waiting} is in check but is not to move"
        )));
    }
    let forgiven = [
        (
            Fault::INVALID_CASTLING_RIGHTS,
            PositionWarning::CastlingRightsDropped,
        ),
        (
            Fault::INVALID_EP_SQUARE,
            PositionWarning::EnPassantSquareDropped,
        ),
        (Fault::IMPOSSIBLE_CHECK, PositionWarning::ImpossibleCheck),
    ];
    let found = forgiven.iter().filter(|(fault, _)| faults.contains(*fault));
    warnings.extend(found.map(|(_, warning)| *warning));
    let ep_square = setup
        .ep_square
        .filter(|_| !faults.contains(Fault::IMPOSSIBLE_CHECK));
    lenient(Setup { ep_square, ..setup }, mode)
}

fn lenient(setup: Setup, mode: CastlingMode) -> Result<Chess, Error> {
    match setup.position(mode) {
        Ok(position) => Ok(position),
        Err(error) => PositionError::ignore_too_much_material(error)
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_invalid_ep_square)
            .or_else(PositionError::ignore_impossible_check)
            .map_err(|error| Error::Position(error.to_string())),
    }
}

fn check_men(board: &Board) -> Result<(), String> {
    for color in Color::ALL {
        let (side, men) = (crate::text::side(color), board.by_color(color));
        match (men & board.kings()).count() {
            0 => return Err(format!("{side} has no king")),
            1 => {}
            kings => return Err(format!("{side} has {kings} kings")),
        }
        let queens_and_pawns = men & (board.queens() | board.pawns());
        if men.count() > MAX_MEN || queens_and_pawns.count() > MAX_QUEENS_AND_PAWNS {
            return Err(format!(
                "{side} has too many men: the limit is {MAX_MEN}, \
                 of which {MAX_QUEENS_AND_PAWNS} queens and pawns"
            ));
        }
    }
    match (board.pawns() & Bitboard::BACKRANKS).first() {
        Some(square) => Err(format!(
            "a pawn stands on {square}, on the first or last rank"
        )),
        None => Ok(()),
    }
}

/// The same position with the other side to move, unless the side to move is in check.
pub fn after_pass(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.swap_turn();
    setup.ep_square = None;
    lenient(setup, position.castles().mode()).ok()
}

/// A FEN with all six fields. Chess960 castling rights are written as files, so they read back as such.
pub fn write_fen(position: &Chess) -> String {
    let fen = Fen::from_position(position, EnPassantMode::Legal).to_string();
    let rights = position.castles().castling_rights();
    if position.castles().mode().is_standard() || rights.is_empty() {
        return fen;
    }
    let files = |color: Color| {
        let rooks = (rights & color.backrank()).into_iter().rev();
        rooks.map(move |rook| color.fold_wb(rook.file().upper_char(), rook.file().char()))
    };
    let files: String = files(Color::White).chain(files(Color::Black)).collect();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    fields[2] = &files;
    fields.join(" ")
}
