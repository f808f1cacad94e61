//! Stipulations such as `#3`, `h#2.5`, `s=4`, `ser-h#9` and `+`: what they ask for, and how they are written.

use std::fmt;
use std::str::FromStr;

use shakmaty::Color;

use crate::error::{Error, MAX_MATE};
use crate::text;

/// The most moves of a series.
const MAX_SERIES: u32 = 250;

/// The kind of play: which side wants the aim, and which side gives the mate or stalemate.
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
    /// The first side plays a series of moves, of which the last reaches the aim.
    Series,
    /// The first side plays a series of moves, after which the other reaches the aim in one.
    SeriesHelp,
    /// The first side plays a series of moves that ends in a selfmate in one.
    SeriesSelf,
}

impl Genre {
    /// Every genre.
    pub const ALL: &[Genre] = &[
        Genre::Direct,
        Genre::Selfmate,
        Genre::Reflex,
        Genre::SemiReflex,
        Genre::Help,
        Genre::HelpSelf,
        Genre::Series,
        Genre::SeriesHelp,
        Genre::SeriesSelf,
    ];
    /// Those in which the first side forces the play.
    pub const FORCED: &[Genre] = Genre::ALL.split_at(4).0;
    /// Those in which nobody resists: help play and series-movers.
    pub const HELPED: &[Genre] = Genre::ALL.split_at(4).1;

    /// Whether nobody resists, so that a solution is a line and not a tree. That is so in help play
    /// and in series-movers.
    pub fn is_help(self) -> bool {
        self.is_help_in_turns() || self.is_series()
    }

    /// Whether the sides work together, and take turns.
    pub(crate) fn is_help_in_turns(self) -> bool {
        matches!(self, Genre::Help | Genre::HelpSelf)
    }

    /// Whether the first side plays all its moves in a row. Only the last of them may give check.
    pub fn is_series(self) -> bool {
        matches!(self, Genre::Series | Genre::SeriesHelp | Genre::SeriesSelf)
    }

    /// Whether a solution is a line whose last move is forced, and may be any of several.
    pub fn ends_with_forced_move(self) -> bool {
        matches!(self, Genre::HelpSelf | Genre::SeriesSelf)
    }

    /// A whole line without its forced last move, if it has one. Lines that differ only in that
    /// move are one solution.
    pub(crate) fn free_moves<M>(self, line: &[M]) -> &[M] {
        &line[..line.len() - usize::from(self.ends_with_forced_move())]
    }

    /// "direct", "help", "self", "reflex", "semi-reflex", "helpself", "series", "serieshelp" or
    /// "seriesself".
    pub fn name(self) -> &'static str {
        match self {
            Genre::Direct => "direct",
            Genre::Help => "help",
            Genre::Selfmate => "self",
            Genre::Reflex => "reflex",
            Genre::SemiReflex => "semi-reflex",
            Genre::HelpSelf => "helpself",
            Genre::Series => "series",
            Genre::SeriesHelp => "serieshelp",
            Genre::SeriesSelf => "seriesself",
        }
    }

    /// What stands before the sign of the aim in a stipulation, as `h` does in `h#2`.
    fn prefix(self) -> &'static str {
        match self {
            Genre::Direct => "",
            Genre::Help => "h",
            Genre::Selfmate => "s",
            Genre::Reflex => "r",
            Genre::SemiReflex => "semi-r",
            Genre::HelpSelf => "hs",
            Genre::Series => "ser-",
            Genre::SeriesHelp => "ser-h",
            Genre::SeriesSelf => "ser-s",
        }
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
    /// A win, in any number of moves.
    Win,
    /// A draw, in any number of moves.
    Draw,
}

impl Aim {
    /// Both aims of problems, which are reached on the board.
    pub const ALL: &[Aim] = &[Aim::Mate, Aim::Stalemate];
    /// The aims of combinations and studies, which leave the length of the play open.
    pub const OPEN: &[Aim] = &[Aim::Win, Aim::Draw];
    /// Those, and mate.
    pub const MATE_OR_OPEN: &[Aim] = &[Aim::Mate, Aim::Win, Aim::Draw];
    /// Every aim there is.
    pub const ANY: &[Aim] = &[Aim::Mate, Aim::Stalemate, Aim::Win, Aim::Draw];

    /// "mate", "stalemate", "win" or "draw".
    pub fn name(self) -> &'static str {
        match self {
            Aim::Mate => "mate",
            Aim::Stalemate => "stalemate",
            Aim::Win => "win",
            Aim::Draw => "draw",
        }
    }

    /// The sign for this aim in a stipulation.
    fn sign(self) -> char {
        match self {
            Aim::Mate => '#',
            Aim::Stalemate | Aim::Draw => '=',
            Aim::Win => '+',
        }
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
    /// `+`: the side to move wins.
    pub const WIN: Stipulation = Stipulation::open(Aim::Win);
    /// `=`: the side to move draws.
    pub const DRAW: Stipulation = Stipulation::open(Aim::Draw);

    const fn open(aim: Aim) -> Stipulation {
        Stipulation {
            genre: Genre::Direct,
            aim,
            plies: 0,
        }
    }

    /// A directmate in at most this many moves.
    pub fn mate(moves: u32) -> Result<Stipulation, Error> {
        Stipulation::new(Genre::Direct, Aim::Mate, moves, false)
    }

    /// A stipulation of `moves` moves, or with `and_a_half` of one ply more, as in `h#2.5`.
    fn new(genre: Genre, aim: Aim, moves: u32, and_a_half: bool) -> Result<Stipulation, Error> {
        if genre.is_series() {
            return Stipulation::series(genre, aim, moves);
        }
        // `h#0.5` is the only kind of problem that is shorter than one move.
        let is_too_short = moves == 0 && !(and_a_half && genre == Genre::Help);
        if moves > MAX_MATE || is_too_short {
            return Err(Error::MateLength(moves));
        }
        let mut plies = 2 * moves + u32::from(and_a_half);
        // Direct play ends with the first side's move, so its last move has no reply.
        if genre == Genre::Direct {
            plies -= 1;
        }
        Ok(Stipulation {
            genre,
            aim,
            plies: plies as u8,
        })
    }

    /// A series of `moves` moves, with the other side's one move if the genre has it.
    fn series(genre: Genre, aim: Aim, moves: u32) -> Result<Stipulation, Error> {
        if !(1..=MAX_SERIES).contains(&moves) {
            return Err(Error::Input(format!(
                "a series of {moves} is out of range: the length must be 1 to {MAX_SERIES}"
            )));
        }
        let plies = moves as u8 + u8::from(genre != Genre::Series);
        Ok(Stipulation { genre, aim, plies })
    }

    /// The kind of play.
    pub fn genre(self) -> Genre {
        self.genre
    }

    /// What the play ends in.
    pub fn aim(self) -> Aim {
        self.aim
    }

    /// The most moves that the side which starts may make. It is 0 for `+` and `=`.
    pub fn moves(self) -> u32 {
        self.moves_in(self.plies.into())
    }

    /// The moves that the side which starts makes in a solution of so many plies.
    pub(crate) fn moves_in(self, plies: usize) -> u32 {
        let moves = match self.genre {
            Genre::Series => plies,
            Genre::SeriesHelp | Genre::SeriesSelf => plies.saturating_sub(1),
            _ => plies.div_ceil(2),
        };
        moves as u32
    }

    /// The most moves of both sides together.
    pub fn plies(self) -> u32 {
        self.plies.into()
    }

    /// Whether it is `#N`.
    pub fn is_directmate(self) -> bool {
        self.genre == Genre::Direct && self.aim == Aim::Mate
    }

    /// Whether it is a series-mover.
    pub(crate) fn is_series(self) -> bool {
        self.genre.is_series()
    }

    /// How many more moves the side that starts may make, after so many plies.
    pub(crate) fn moves_left_after(self, plies: usize) -> u32 {
        let made = if self.is_series() {
            plies
        } else {
            plies.div_ceil(2)
        };
        self.moves().saturating_sub(made as u32)
    }

    /// Whether it is `+` or `=`, which set no number of moves.
    pub fn is_open(self) -> bool {
        Aim::OPEN.contains(&self.aim)
    }

    /// Whether its moves are numbered from 1 whichever side starts, and not as the FEN says.
    pub(crate) fn is_numbered_from_one(self) -> bool {
        !self.is_directmate() && !self.is_open()
    }

    /// The error for `+` or `=` where only problems are handled.
    pub(crate) fn not_a_problem(self) -> Error {
        Error::Unsupported(format!(
            "`{self}` is a study: the study weights score it, and an engine tests it"
        ))
    }

    /// The same help play without its first ply: `h#1.5` for `h#2`. It is `None` for other genres,
    /// and where no free move would be left.
    pub(crate) fn without_first_ply(self) -> Option<Stipulation> {
        let forced_plies = u8::from(self.genre == Genre::HelpSelf);
        let is_long_enough = self.genre.is_help_in_turns() && self.plies > 1 + forced_plies;
        is_long_enough.then(|| Stipulation {
            plies: self.plies - 1,
            ..self
        })
    }

    /// What the other side must do in the set play of help play or a series-mover, if it has any.
    /// After a series it has only its last move.
    pub(crate) fn of_set_play(self) -> Option<Stipulation> {
        match self.genre {
            Genre::SeriesHelp | Genre::SeriesSelf => {
                Stipulation::new(Genre::Help, self.aim, 0, true).ok()
            }
            _ => self.without_first_ply(),
        }
    }

    /// The side that gives the mate or stalemate, if `first` starts.
    pub(crate) fn finisher(self, first: Color) -> Color {
        match self.genre {
            Genre::Series => first,
            Genre::SeriesHelp | Genre::SeriesSelf => !first,
            _ if self.plies.is_multiple_of(2) => !first,
            _ => first,
        }
    }

    /// Whether it is help play whose length is written with a half, as in `h#2.5`.
    fn has_half_move(self) -> bool {
        self.genre.is_help_in_turns() && self.plies % 2 == 1
    }

    /// How many plies the numbering skips: 1 where the first move is written `1...`, as in
    /// `h#2.5`, and otherwise 0.
    pub(crate) fn skipped_plies(self) -> usize {
        usize::from(self.has_half_move())
    }

    /// The length as it is written: `3`, or `2.5`.
    fn written_length(self) -> String {
        if self.has_half_move() {
            format!("{}.5", self.plies / 2)
        } else {
            self.moves().to_string()
        }
    }

    /// The side that starts where a diagram names none.
    pub fn usual_first(self) -> Color {
        // White gives the mate in a helpmate, and Black in a helpselfmate.
        match self.genre {
            Genre::Help | Genre::SeriesHelp => self.finisher(Color::White),
            Genre::HelpSelf => !self.finisher(Color::White),
            _ => Color::White,
        }
    }

    /// The stipulation in English, such as "White to play and mate in 3", if `first` starts.
    pub(crate) fn in_words(self, first: Color) -> String {
        let side = text::side(first);
        let aim = self.aim.name();
        let length = self.written_length();
        match self.genre {
            _ if self.is_open() => format!("{side} to play and {aim}"),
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
        let prefix = self.genre.prefix();
        let sign = self.aim.sign();
        if self.is_open() {
            return write!(f, "{sign}");
        }
        write!(f, "{prefix}{sign}{}", self.written_length())
    }
}

impl FromStr for Stipulation {
    type Err = Error;

    /// Also reads `3`, `3#`, `H# 2`, `h#2*`, `mate in 3 moves`, `helpmate in 2`, `Ser.H#9`,
    /// `serieshelpmate in 9`, `win` and `draw`.
    fn from_str(written: &str) -> Result<Stipulation, Error> {
        let quoted = text::excerpt(written);
        let unsupported = |why: &str| Error::Unsupported(format!("`{quoted}` {why}"));
        let not_orthodox = || unsupported("is not an orthodox stipulation");

        let short = to_short_form(written);
        if short.is_empty() {
            return Err(Error::Input(
                "the stipulation is empty; in YAML, `#2` needs quotes".into(),
            ));
        }
        let without_remark = short.split('(').next().unwrap_or("");
        match without_remark {
            "+" | "win" => return Ok(Stipulation::WIN),
            "=" | "draw" => return Ok(Stipulation::DRAW),
            _ => {}
        }
        let (prefix, length) = short.split_once(['#', '=']).ok_or_else(not_orthodox)?;
        let is_mate = short[prefix.len()..].starts_with(Aim::Mate.sign());
        let aim = if is_mate { Aim::Mate } else { Aim::Stalemate };
        let genre = Genre::ALL.iter().find(|genre| genre.prefix() == prefix);
        let genre = *genre.ok_or_else(not_orthodox)?;

        let (whole, fraction) = length.split_once('.').unwrap_or((length, "0"));
        let moves: i64 = whole.parse().map_err(|_| not_orthodox())?;
        if moves < 0 {
            return Err(Error::Unsupported(format!(
                "the side to move is the one mated ({quoted})"
            )));
        }
        let and_a_half = match fraction {
            "0" => false,
            "5" if genre.is_help_in_turns() => true,
            _ => return Err(not_orthodox()),
        };
        let moves = u32::try_from(moves).unwrap_or(u32::MAX);
        Stipulation::new(genre, aim, moves, and_a_half)
    }
}

/// Brings the many ways to write a stipulation into the form `h#2.5`.
fn to_short_form(written: &str) -> String {
    let mut short = written
        .to_lowercase()
        .replace(char::is_whitespace, "")
        .replace(',', ".");
    // `3` and `3#` mean `#3`, but Popeye's `002` asks for castling in two.
    if short.starts_with(|c: char| c.is_ascii_digit()) && !short.starts_with("00") {
        short = format!("#{}", short.replacen('#', "", 1));
    }
    if let Some(rest) = short.strip_prefix("series").or(short.strip_prefix("ser")) {
        short = format!("ser-{}", rest.trim_start_matches(['-', '.']));
    }
    for (word, abbreviation) in ABBREVIATIONS {
        short = short.replace(word, abbreviation);
    }
    short
}

/// The replacements that make the short form, in order: a word comes before any that is part of it.
const ABBREVIATIONS: [(&str, &str); 14] = [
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
