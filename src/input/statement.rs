//! What a record states about a problem besides its diagram, whatever the format.

use std::fmt;

use shakmaty::{Bitboard, Square};

use super::fairy_man::FairyMan;
use super::twinning::{FailedTwin, Twinning};
use crate::error::Error;
use crate::task::Stipulation;
use crate::text;

/// The word for [`SolutionCount::Any`] in krasa's own files.
const ANY_COUNT: &str = "any";

/// How many solutions a problem is meant to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionCount {
    Exactly(u32),
    /// As many as it has. Popeye's language has no command for the number, and help play often has
    /// several.
    Any,
}

impl fmt::Display for SolutionCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SolutionCount::Exactly(count) => count.fmt(f),
            SolutionCount::Any => f.write_str(ANY_COUNT),
        }
    }
}

/// A problem's stipulation, twins, options and own solution, as a parser found them.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub stipulation: Option<Stipulation>,
    /// The text of the stipulation, if `stipulation` cannot hold all that it says.
    pub written_stipulation: String,
    pub fairy_men: Vec<FairyMan>,
    /// Whether the fairy men are named in another language than English.
    pub has_foreign_names: bool,
    /// Fairy conditions, and options that change the rules.
    pub conditions: Vec<String>,
    /// The first reason why the problem cannot be solved. Parsing goes on after it, so that the
    /// diagram can still be printed.
    pub refusal: Option<Error>,
    pub twins: Vec<Result<Twinning, FailedTwin>>,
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
    pub solutions: Option<SolutionCount>,
    /// Whether help play may have any number of solutions, unless `solutions` says otherwise.
    pub leaves_count_open: bool,
    /// Whether a study starts with a move of the defender.
    pub defender_starts: bool,
    /// The record's own solution as one line of moves.
    pub line: Option<String>,
    /// The record's own keys, with spaces between them.
    pub keys: Option<String>,
    /// The record's own solution as free text. If it is given, `line` and `keys` are not used.
    pub prose: Option<String>,
}

impl Statement {
    /// Notes why the problem cannot be solved, unless there is an earlier reason.
    pub fn refuse(&mut self, error: Error) {
        self.refusal.get_or_insert(error);
    }

    /// Sets the stipulation from its text. A star in it asks for the set play.
    pub fn set_stipulation(&mut self, written: &str) {
        self.set_play |= written.contains('*');
        match written.parse() {
            Ok(stipulation) => self.stipulation = Some(stipulation),
            Err(error) => {
                self.written_stipulation = written.replace('*', "");
                self.refuse(error);
            }
        }
    }

    pub fn add_fairy_man(&mut self, man: FairyMan) {
        self.refuse(man.refusal());
        self.fairy_men.push(man);
    }

    pub fn add_condition(&mut self, condition: &str) {
        self.refuse(condition_error(condition));
        self.conditions.push(condition.into());
    }

    /// The options that krasa obeys, in Popeye's words.
    pub fn options(&self) -> Vec<String> {
        let switches = [
            ("SetPlay", self.set_play),
            ("WhiteToPlay", self.white_to_play),
            ("Duplex", self.duplex),
            ("HalfDuplex", self.half_duplex),
        ];
        let chosen = switches.into_iter().filter(|&(_, is_set)| is_set);
        let mut options: Vec<String> = chosen.map(|(name, _)| name.into()).collect();
        if self.no_castling.any() {
            let squares: String = self
                .no_castling
                .into_iter()
                .map(|s| s.to_string())
                .collect();
            options.push(format!("NoCastling {squares}"));
        }
        if let Some(passed) = self.en_passant {
            let file = passed.file();
            let ranks = if passed < Square::A5 { 2..=4 } else { 5..=7 };
            let mut squares: Vec<String> = ranks.map(|rank| format!("{file}{rank}")).collect();
            if passed >= Square::A5 {
                squares.reverse();
            }
            options.push(format!("EnPassant {}", squares.concat()));
        }
        options
    }
}

pub fn condition_error(condition: &str) -> Error {
    let condition = text::excerpt(condition);
    Error::Unsupported(format!("`{condition}` is not orthodox chess"))
}

/// Parses a number of solutions: `2`, or `2.1.1.1` as help play counts its branches at each ply.
pub fn parse_solution_count(text: &str) -> Option<SolutionCount> {
    if text == ANY_COUNT {
        return Some(SolutionCount::Any);
    }
    parse_branch_counts(text).map(SolutionCount::Exactly)
}

/// The product of the numbers in a text such as `2.1.1.1`.
pub fn parse_branch_counts(text: &str) -> Option<u32> {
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
