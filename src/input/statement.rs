//! What a record states about a problem besides its diagram, whatever the format.

use shakmaty::{Bitboard, Square};

use super::twinning::Twinning;
use crate::error::Error;
use crate::task::Stipulation;

/// A problem's stipulation, twins, options and own solution, as a parser found them.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub stipulation: Option<Stipulation>,
    /// Each twin, or the reason why it cannot be read.
    pub twins: Vec<Result<Twinning, Error>>,
    /// Whether the diagram itself is not to be solved, so that the first twin is part a.
    pub is_zero_position: bool,
    /// Whether each position is solved a second time, with the sides' roles exchanged.
    pub duplex: bool,
    /// Whether each position is solved only with the sides' roles exchanged.
    pub half_duplex: bool,
    /// Whether help play loses its first ply, so that the other side starts.
    pub white_to_play: bool,
    /// Whether the set play is asked for.
    pub set_play: bool,
    /// The squares of the kings and rooks that may not castle.
    pub no_castling: Bitboard,
    /// The square on which a pawn may be taken en passant.
    pub en_passant: Option<Square>,
    /// The number of solutions that the author intends.
    pub solutions: Option<u32>,
    /// The record's own solution as one line of moves.
    pub line: Option<String>,
    /// The record's own keys, with spaces between them.
    pub keys: Option<String>,
    /// The record's own solution as free text. If it is given, `line` and `keys` are not used.
    pub prose: Option<String>,
}

/// Parses a number of solutions: `2`, or `2.1.1.1` as help play counts its branches at each ply.
pub fn parse_solution_count(text: &str) -> Option<u32> {
    let branch_counts = text
        .split(['.', ';', '+', ' '])
        .map_while(|count| count.parse::<u32>().ok());
    branch_counts
        .reduce(u32::saturating_mul)
        .filter(|&count| count > 0)
}

/// What may stand before "mate in". A word comes before any other that it ends with.
const MATE_PREFIXES: [&str; 7] = [
    "helpself",
    "helpstale",
    "selfstale",
    "help",
    "self",
    "reflex",
    "stale",
];

/// Finds a stipulation such as "Mate in 3" or "helpmate in 2" anywhere in a title.
pub fn find_stipulation(title: &str) -> Option<Stipulation> {
    let title = title.to_lowercase();
    let (before, after) = title.split_once("mate in ")?;
    let number = after
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?;
    let length = number.trim_end_matches('.');
    let before = before.trim_end_matches([' ', '-']);
    let prefix = MATE_PREFIXES
        .into_iter()
        .find(|prefix| before.ends_with(prefix))
        .unwrap_or("");
    format!("{prefix}mate in {length}").parse().ok()
}
