//! Validates positions, more leniently than a game would, and writes them as FEN.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, Position, PositionError,
    PositionErrorKinds, Setup,
};

use crate::error::Error;

/// Beyond these, a position may have more moves than a move list holds.
const MAX_MEN: usize = 24;
const MAX_QUEENS_AND_PAWNS: usize = 18;

/// The index of the castling rights among the fields of a FEN.
pub const CASTLING_FIELD: usize = 2;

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

/// Makes a position of `setup`, unless it cannot be played at all.
///
/// A problem need not be reachable in a game, so extra material is accepted. The flaws that
/// [`PositionWarning`] lists are accepted too, and added to `warnings`.
pub fn from_setup(
    mut setup: Setup,
    mode: CastlingMode,
    warnings: &mut Vec<PositionWarning>,
) -> Result<Chess, Error> {
    check_pieces(&setup.board).map_err(Error::Position)?;
    let flaws = match setup.clone().position::<Chess>(mode) {
        Ok(position) => return Ok(position),
        Err(error) => error.kinds(),
    };
    if flaws.contains(PositionErrorKinds::OPPOSITE_CHECK) {
        let waiting = crate::text::side(!setup.turn);
        return Err(Error::Position(format!(
            "{waiting} is in check but is not to move"
        )));
    }
    if flaws.contains(PositionErrorKinds::INVALID_CASTLING_RIGHTS) {
        warnings.push(PositionWarning::CastlingRightsDropped);
    }
    if flaws.contains(PositionErrorKinds::INVALID_EP_SQUARE) {
        warnings.push(PositionWarning::EnPassantSquareDropped);
    }
    if flaws.contains(PositionErrorKinds::IMPOSSIBLE_CHECK) {
        warnings.push(PositionWarning::ImpossibleCheck);
        setup.ep_square = None;
    }
    to_position_leniently(setup, mode)
}

/// Makes a position in spite of extra material, impossible rights or an impossible check.
fn to_position_leniently(setup: Setup, mode: CastlingMode) -> Result<Chess, Error> {
    match setup.position(mode) {
        Ok(position) => Ok(position),
        Err(error) => PositionError::ignore_too_much_material(error)
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_invalid_ep_square)
            .or_else(PositionError::ignore_impossible_check)
            .map_err(|error| Error::Position(error.to_string())),
    }
}

/// Checks that each side has one king and not too many pieces, and that no pawn is on a back rank.
fn check_pieces(board: &Board) -> Result<(), String> {
    for color in Color::ALL {
        let side = crate::text::side(color);
        let men = board.by_color(color);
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
    pass(position, 0)
}

/// Like [`after_pass`], but Black's pass ends a move, as `--` does in PGN.
pub(crate) fn after_null_move(position: &Chess) -> Option<Chess> {
    pass(position, position.turn().is_black().into())
}

/// The position after a pass, by which the number of the move rises by `moves`.
fn pass(position: &Chess, moves: u32) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.swap_turn();
    setup.ep_square = None;
    setup.fullmoves = setup.fullmoves.saturating_add(moves);
    to_position_leniently(setup, position.castles().mode()).ok()
}

/// The Zobrist hash by which repetitions are told.
pub fn hash(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

/// A FEN with all six fields. Chess960 castling rights are written as files, so they read back as
/// such.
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
    fields[CASTLING_FIELD] = &files;
    fields.join(" ")
}
