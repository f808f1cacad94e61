//! `#3`, `h#2.5`, `s=4` and the like.

use std::fmt;
use std::str::FromStr;

use shakmaty::Color;

use crate::error::{Error, MAX_MATE};
use crate::text;

/// Who wants the aim, and who reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Genre {
    /// The first side forces it against every defence.
    Direct,
    /// Both sides work together.
    Help,
    /// The first side forces the other to give it.
    Selfmate,
    /// As a selfmate, but either side must give it on the move if it can.
    Reflex,
    /// As a reflexmate, but that duty binds the second side alone.
    SemiReflex,
    /// Both sides work together to reach a selfmate in one.
    HelpSelf,
}

const PREFIXES: [(&str, Genre); 6] = [
    ("", Genre::Direct),
    ("h", Genre::Help),
    ("s", Genre::Selfmate),
    ("r", Genre::Reflex),
    ("semi-r", Genre::SemiReflex),
    ("hs", Genre::HelpSelf),
];

impl Genre {
    /// Every genre.
    pub const ALL: &[Genre] = &[
        Genre::Direct,
        Genre::Selfmate,
        Genre::Reflex,
        Genre::SemiReflex,
        Genre::Help,
        Genre::HelpSelf,
    ];
    /// Those in which the first side forces the play.
    pub const FORCED: &[Genre] = Genre::ALL.split_at(4).0;
    /// Those in which the sides work together.
    pub const HELPED: &[Genre] = Genre::ALL.split_at(4).1;

    /// Whether the sides work together, so that a solution is a line and not a tree.
    pub fn is_help(self) -> bool {
        matches!(self, Genre::Help | Genre::HelpSelf)
    }

    /// "direct", "help", "self", "reflex", "semi-reflex" or "helpself".
    pub fn name(self) -> &'static str {
        [
            "direct",
            "help",
            "self",
            "reflex",
            "semi-reflex",
            "helpself",
        ][self as usize]
    }
}

/// What the play ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// Checkmate.
    Mate,
    /// Stalemate.
    Stalemate,
}

impl Aim {
    /// Both aims.
    pub const ALL: &[Aim] = &[Aim::Mate, Aim::Stalemate];

    /// "mate" or "stalemate".
    pub fn name(self) -> &'static str {
        ["mate", "stalemate"][self as usize]
    }
}

/// What a problem asks for.
///
/// ```
/// let stipulation: krasa::task::Stipulation = "h#2.5".parse()?;
/// assert_eq!((stipulation.moves(), stipulation.plies()), (3, 5));
/// # Ok::<(), krasa::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stipulation {
    genre: Genre,
    aim: Aim,
    plies: u8,
}

impl Stipulation {
    /// A directmate in at most this many moves.
    pub fn mate(moves: u32) -> Result<Stipulation, Error> {
        Stipulation::new(Genre::Direct, Aim::Mate, moves, false)
    }

    fn new(genre: Genre, aim: Aim, moves: u32, and_a_half: bool) -> Result<Stipulation, Error> {
        if moves > MAX_MATE || (moves == 0 && !(and_a_half && genre == Genre::Help)) {
            return Err(Error::MateLength(moves));
        }
        let plies = 2 * moves + u32::from(and_a_half) - u32::from(genre == Genre::Direct);
        Ok(Stipulation {
            genre,
            aim,
            plies: plies as u8,
        })
    }

    /// The kind of play.
    pub fn genre(self) -> Genre {
        self.genre
    }

    /// What the play ends in.
    pub fn aim(self) -> Aim {
        self.aim
    }

    /// The most moves that the side which starts may make.
    pub fn moves(self) -> u32 {
        self.plies().div_ceil(2)
    }

    /// The most moves of both sides together.
    pub fn plies(self) -> u32 {
        self.plies.into()
    }

    /// Whether it is `#N`.
    pub fn is_directmate(self) -> bool {
        (self.genre, self.aim) == (Genre::Direct, Aim::Mate)
    }

    /// The same play in another number of plies.
    pub(crate) fn with_plies(self, plies: u8) -> Stipulation {
        Stipulation { plies, ..self }
    }

    /// The side that gives the mate or stalemate, if `first` starts.
    pub(crate) fn finisher(self, first: Color) -> Color {
        first ^ self.plies.is_multiple_of(2)
    }

    /// 1 where the first move is written `1...`, as in `h#2.5`.
    pub(crate) fn skipped_plies(self) -> usize {
        usize::from(self.genre.is_help() && self.plies % 2 == 1)
    }

    /// The side that starts where a diagram names none.
    pub fn usual_first(self) -> Color {
        match self.genre {
            Genre::Help => self.finisher(Color::White),
            Genre::HelpSelf => !self.finisher(Color::White),
            _ => Color::White,
        }
    }

    /// "White to play and mate in 3".
    pub(crate) fn in_words(self, first: Color) -> String {
        let (side, aim) = (text::side(first), self.aim.name());
        let length = self.to_string();
        let length = length.rsplit(['#', '=']).next().unwrap_or_default();
        match self.genre {
            Genre::Direct => format!("{side} to play and {aim} in {length}"),
            genre => {
                let kind = text::capitalised(format!("{}{aim}", genre.name()));
                format!("{kind} in {length}, {side} to play")
            }
        }
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (prefix, sign) = (
            PREFIXES[self.genre as usize].0,
            ["#", "="][self.aim as usize],
        );
        match self.genre.is_help() && self.plies % 2 == 1 {
            true => write!(f, "{prefix}{sign}{}.5", self.plies / 2),
            false => write!(f, "{prefix}{sign}{}", self.moves()),
        }
    }
}

impl FromStr for Stipulation {
    type Err = Error;

    /// Also reads `3`, `3#`, `H# 2`, `h#2*`, `mate in 3 moves` and `helpmate in 2`.
    fn from_str(written: &str) -> Result<Stipulation, Error> {
        let quoted = text::excerpt(written);
        let unsupported = |why: &str| Error::Unsupported(format!("`{quoted}` {why}"));
        let mut short = written
            .to_lowercase()
            .replace(char::is_whitespace, "")
            .replace(',', ".");
        // Popeye's `002` asks for castling in two.
        if short.starts_with(|c: char| c.is_ascii_digit()) && !short.starts_with("00") {
            short = format!("#{}", short.replacen('#', "", 1));
        }
        for (word, sign) in WORDS {
            short = short.replace(word, sign);
        }
        if short.is_empty() {
            return Err(Error::Input(
                "the stipulation is empty; in YAML, `#2` needs quotes".into(),
            ));
        } else if ["+", "=", "win", "draw"].contains(&short.split('(').next().unwrap_or("")) {
            return Err(unsupported("is a study, which krasa does not solve"));
        }
        let foreign = || unsupported("is not an orthodox stipulation");
        let sign = short.find(['#', '=']).ok_or_else(foreign)?;
        let aim = if short[sign..].starts_with('#') {
            Aim::Mate
        } else {
            Aim::Stalemate
        };
        let genre = PREFIXES
            .iter()
            .find(|(prefix, _)| *prefix == &short[..sign]);
        let (genre, length) = (genre.ok_or_else(foreign)?.1, &short[sign + 1..]);
        let (whole, fraction) = length.split_once('.').unwrap_or((length, "0"));
        match (whole.parse::<i64>(), fraction) {
            (Ok(..0), _) => Err(Error::Unsupported(format!(
                "the side to move is the one mated ({quoted})"
            ))),
            (Ok(moves), "0" | "5") if fraction == "0" || genre.is_help() => {
                let moves = u32::try_from(moves).unwrap_or(u32::MAX);
                Stipulation::new(genre, aim, moves, fraction == "5")
            }
            _ => Err(foreign()),
        }
    }
}

const WORDS: [(&str, &str); 14] = [
    ("stalematein", "="),
    ("checkmatein", "#"),
    ("matein", "#"),
    ("help-", "h"),
    ("help", "h"),
    ("self-", "s"),
    ("self", "s"),
    ("reflex-", "r"),
    ("reflex", "r"),
    ("moves", ""),
    ("move", ""),
    ("‡", "#"),
    ("≠", "#"),
    ("*", ""),
];
