//! What krasa's own EPD, PGN, CSV and Olive files add to a position, so that a record reads back
//! whole. Their writers and readers share this.

use std::fmt;

use indexmap::IndexMap;

use super::fields::Fields;
use super::statement::{self, Statement};
use super::twinning::MAX_TWINS;

/// Stands for the keys of a record that gives none.
pub const NO_KEYS: &str = "-";
/// The opcode of EPD that lists the fields whose names an opcode cannot have.
pub const NAMES_OPCODE: &str = "krasa_names";
/// The diagram and each twin may have a duplex.
const MAX_PARTS: usize = 2 * (MAX_TWINS + 1);

/// One opcode, tag or stored field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extra {
    /// A [`PartMark`].
    Part,
    /// The board of a zero position, beside part a.
    ZeroPosition,
    /// `true` if the set play is asked for.
    SetPlay,
    /// The intended number of solutions, unless that is 1.
    Solutions,
    /// The record's own keys in SAN, where the solution as written would suggest others.
    OwnKeys,
    /// The record's own line in SAN, where the solution as written does not start with it.
    OwnLine,
}

impl Extra {
    pub const ALL: [Extra; 6] = [
        Extra::Part,
        Extra::ZeroPosition,
        Extra::SetPlay,
        Extra::Solutions,
        Extra::OwnKeys,
        Extra::OwnLine,
    ];

    /// Its opcode in EPD, and its name among the stored fields of CSV and Olive.
    pub fn name(self) -> &'static str {
        match self {
            Extra::Part => "krasa_part",
            Extra::ZeroPosition => "krasa_zero_position",
            Extra::SetPlay => "krasa_set_play",
            Extra::Solutions => "krasa_solutions",
            Extra::OwnKeys => "krasa_own_keys",
            Extra::OwnLine => "krasa_own_line",
        }
    }

    /// Its tag in PGN.
    pub fn tag(self) -> &'static str {
        match self {
            Extra::Part => "KrasaPart",
            Extra::ZeroPosition => "KrasaZeroPosition",
            Extra::SetPlay => "KrasaSetPlay",
            Extra::Solutions => "Solutions",
            Extra::OwnKeys => "KrasaOwnKeys",
            Extra::OwnLine => "KrasaOwnLine",
        }
    }
}

/// The extras of one position.
#[derive(Clone, Debug, Default)]
pub struct Extras(pub IndexMap<Extra, String>);

impl Extras {
    /// Takes the extras out of a record's fields, in which each has this `name`. The number of
    /// solutions is also a field of other people's files, so it stays one.
    pub(super) fn take(fields: &mut Fields, name: fn(Extra) -> &'static str) -> Extras {
        let take_one = |extra| {
            let value = match extra {
                Extra::Solutions => fields.get_exact(name(extra))?.to_owned(),
                _ => fields.remove(name(extra))?,
            };
            Some((extra, value))
        };
        Extras(Extra::ALL.into_iter().filter_map(take_one).collect())
    }

    pub fn get(&self, extra: Extra) -> Option<&str> {
        self.0.get(&extra).map(String::as_str)
    }

    /// Adds the options to what the rest of the record states.
    pub(super) fn add_options(&self, statement: &mut Statement) {
        // A spreadsheet saves it as `TRUE`.
        let set_play = self.get(Extra::SetPlay);
        statement.set_play |= set_play.is_some_and(|value| value.eq_ignore_ascii_case("true"));
        let count = self
            .get(Extra::Solutions)
            .and_then(statement::parse_solution_count);
        statement.solutions = count.or(statement.solutions);
    }

    /// The record's own keys with spaces between them, if they are given. There may be none.
    pub(super) fn own_keys(&self) -> Option<&str> {
        let keys = self.get(Extra::OwnKeys)?;
        Some(if keys == NO_KEYS { "" } else { keys })
    }
}

/// The place of a position among the parts of one problem: `2/3 9f3a1c2e b) move a1 a2`.
#[derive(Clone, Debug)]
pub struct PartMark {
    /// From 1.
    pub number: usize,
    /// How many parts were written.
    pub count: usize,
    /// A word that only the parts of this problem share, so that sorting a table joins no others.
    pub problem: String,
    /// The twin's label.
    pub label: String,
    /// What makes this twin of the diagram.
    pub change: String,
}

impl PartMark {
    pub(super) fn parse(text: &str) -> Option<PartMark> {
        let (number, rest) = text.split_once('/')?;
        let (count, rest) = rest.split_once(char::is_whitespace)?;
        let (problem, rest) = rest.split_once(char::is_whitespace)?;
        let (label, change) = rest.split_once(')')?;
        Some(PartMark {
            number: number.parse().ok()?,
            count: count.parse().ok().filter(|&count| count <= MAX_PARTS)?,
            problem: problem.into(),
            label: label.into(),
            change: change.trim().into(),
        })
    }

    /// Whether this is a later part of the same problem as `earlier`.
    pub(super) fn follows(&self, earlier: &PartMark) -> bool {
        self.problem == earlier.problem
            && earlier.number < self.number
            && self.number <= earlier.count
    }
}

impl fmt::Display for PartMark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let PartMark {
            number,
            count,
            problem,
            label,
            change,
        } = self;
        let text = format!("{number}/{count} {problem} {label}) {change}");
        f.write_str(text.trim_end())
    }
}
