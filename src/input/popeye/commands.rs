//! The commands of Popeye's input language.

use super::words::{self, Language, Vocabulary, Words};
use crate::error::Error;
use crate::text;

/// What a command does.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    BeginProblem,
    /// Ends the problem and the input.
    EndProblem,
    /// Ends the problem and starts another.
    NextProblem,
    Twin,
    /// Starts the first twin of a diagram that is not to be solved as it stands.
    ZeroPosition,
    Pieces,
    Forsyth,
    /// Sets up the position at the start of a game.
    GameArray,
    Stipulation,
    Option,
    Condition,
    /// Gives a stipulation by its structure, which only fairy problems need.
    StructuredStipulation,
    Remark,
    Latex,
    /// Puts the rest of the line into the record's field of this name.
    Field(&'static str),
}

const BEGINNING: &Vocabulary<Command> = &[(
    Command::BeginProblem,
    ["BeginProblem", "AnfangProblem", "DebutProbleme"],
)];
const ENDINGS: &Vocabulary<Command> = &[
    (
        Command::EndProblem,
        ["EndProblem", "EndeProblem", "FinProbleme"],
    ),
    (
        Command::NextProblem,
        ["NextProblem", "WeiteresProblem", "ASuivre"],
    ),
];
const TWIN_STARTS: &Vocabulary<Command> = &[
    (Command::Twin, ["Twin", "Zwilling", "Jumeau"]),
    (
        Command::ZeroPosition,
        ["ZeroPosition", "NullStellung", "ZeroPosition"],
    ),
];
/// The commands that describe the diagram. The first is the only one that may also follow a twin.
const DESCRIPTIONS: &Vocabulary<Command> = &[
    (Command::Remark, ["Remark", "Bemerkung", "Remarque"]),
    (Command::Pieces, ["Pieces", "Steine", "Pieces"]),
    (Command::Forsyth, ["Forsyth", "Forsyth", "Forsyth"]),
    (
        Command::GameArray,
        [
            "InitialGameArray",
            "PartieAnfangsStellung",
            "PositionInitialePartie",
        ],
    ),
    (Command::Stipulation, ["Stipulation", "Forderung", "Enonce"]),
    (Command::Option, ["Option", "Option", "Option"]),
    (Command::Condition, ["Condition", "Bedingung", "Condition"]),
    (
        Command::StructuredStipulation,
        ["SStipulation", "SForderung", "SEnonce"],
    ),
    (Command::Field("authors"), ["Author", "Autor", "Auteur"]),
    (Command::Field("source"), ["Origin", "Quelle", "Source"]),
    (Command::Field("title"), ["Title", "Titel", "Titre"]),
    (Command::Field("award"), ["Award", "Auszeichnung", "Prix"]),
    (
        Command::Field("protocol"),
        ["Protocol", "Protokoll", "Protocol"],
    ),
    (Command::Latex, ["LaTeX", "LaTeX", "LaTeX"]),
    (
        Command::Latex,
        ["LaTeXPieces", "LaTeXSteine", "PiecesLaTeX"],
    ),
];

/// Where in a problem a word stands. An abbreviation need be unique only among the commands that
/// Popeye looks for first there: `t` is `Title` before the twins, and `Twin` after one.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Diagram,
    AfterTwin,
}

impl Command {
    /// The command that a word stands for.
    pub fn parse(word: &str, language: Language, place: Place) -> Result<Command, Error> {
        let vocabularies: &[&Vocabulary<Command>] = match place {
            Place::Diagram => &[DESCRIPTIONS, ENDINGS, TWIN_STARTS, BEGINNING],
            Place::AfterTwin => &[
                &DESCRIPTIONS[..1],
                TWIN_STARTS,
                ENDINGS,
                DESCRIPTIONS,
                BEGINNING,
            ],
        };
        for vocabulary in vocabularies {
            if let Some(command) = words::look_up(vocabulary, language, word) {
                return Ok(command);
            }
            let mut completions = words::completions(vocabulary, language, word).peekable();
            if completions.peek().is_some() {
                return Err(words::ambiguity(word, completions));
            }
        }
        let quoted = text::excerpt(word);
        let cause = "is no keyword that can stand here, or is cut too short to tell which";
        Err(Error::Input(format!("`{quoted}` {cause}")))
    }

    pub fn ends_problem(self) -> bool {
        matches!(self, Command::EndProblem | Command::NextProblem)
    }
}

/// Whether a word is short for at least one of the commands that describe a diagram.
pub fn starts_command(word: &str, language: Language) -> bool {
    words::completions(DESCRIPTIONS, language, word)
        .next()
        .is_some()
}

/// The language in which a word is `BeginProblem`. Its first letter is enough to tell.
pub fn language_of_beginning(word: &str) -> Option<Language> {
    let begins = |&language: &Language| words::look_up(BEGINNING, language, word).is_some();
    Language::ALL.into_iter().find(begins)
}

/// Takes the text that follows the command `Stipulation`: `h#2`, or `h# 2`.
pub fn take_stipulation(words: &mut Words) -> Result<String, Error> {
    let first = words.expect("a stipulation", Some)?;
    let is_length = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let lacks_length = !first.contains(|c: char| c.is_ascii_digit());
    let length = words.next_if(|word| lacks_length && is_length(word));
    Ok(format!("{first}{}", length.unwrap_or("")))
}

/// Takes the words up to the next command, and at least one. krasa does not know the names and the
/// arguments of fairy rules.
pub fn take_fairy_rule(words: &mut Words) -> String {
    let start = *words;
    let is_argument = |word: &str| Command::parse(word, start.language, Place::Diagram).is_err();
    words.next();
    while words.next_if(is_argument).is_some() {}
    words.taken_since(start)
}
