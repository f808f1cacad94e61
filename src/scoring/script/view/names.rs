//! The fixed words that scripts get and give: squares, colours, roles and the like.
//!
//! Each is handed out as one shared string. So a comparison can tell krasa's own `"rook"` from any
//! other text, and knows that its other side should be a role.

use rhai::{Array, Dynamic, ImmutableString};
use shakmaty::{Color, Role, Square};

use crate::scoring::script::current::ScriptResult;
use crate::task::{Aim, Genre, Letters};
use crate::text;

/// A set of words, of which a field holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Square,
    Color,
    Role,
    Stage,
    Aim,
    Genre,
}

thread_local! {
    /// The words of each kind, in the order of [`Kind::ALL`]. Each list ends with an empty string.
    static WORDS: [Vec<ImmutableString>; Kind::ALL.len()] = Kind::ALL.map(|kind| {
        let words = kind.words().into_iter().chain([String::new()]);
        words.map(ImmutableString::from).collect()
    });
}

impl Kind {
    pub const ALL: [Kind; 6] = [
        Kind::Square,
        Kind::Color,
        Kind::Role,
        Kind::Stage,
        Kind::Aim,
        Kind::Genre,
    ];

    /// The valid words.
    pub fn words(self) -> Vec<String> {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        match self {
            Kind::Square => Square::ALL.map(|square| square.to_string()).into(),
            Kind::Color => Color::ALL.map(|color| color.to_string()).into(),
            Kind::Role => owned(&Role::ALL.map(text::role)),
            Kind::Stage => owned(&["solution", "tries", "set"]),
            Kind::Aim => Aim::ANY.iter().map(|aim| aim.name().into()).collect(),
            Kind::Genre => Genre::ALL.iter().map(|genre| genre.name().into()).collect(),
        }
    }

    /// The kind of a string that krasa handed out.
    pub fn of(string: &ImmutableString) -> Option<Kind> {
        WORDS.with(|words| {
            let holds = |kind: &Kind| words[*kind as usize].iter().any(|word| word.ptr_eq(string));
            Kind::ALL.into_iter().find(holds)
        })
    }

    /// The shared string for one of the valid words, or for the empty string.
    pub fn word(self, word: &str) -> Dynamic {
        WORDS.with(|words| {
            let shared = words[self as usize].iter().find(|shared| *shared == word);
            shared.expect("the word is of this kind").clone().into()
        })
    }

    /// The message for a word that is not of this kind, with what to write instead.
    pub fn refusal(self, word: &str) -> String {
        let noun = match self {
            Kind::Square => "a square",
            Kind::Color => "a colour",
            Kind::Role => "a kind of man",
            Kind::Stage => "a stage",
            Kind::Aim => "an aim",
            Kind::Genre => "a genre",
        };
        let advice = match self.meant_by(word) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None if self == Kind::Square => "squares run from \"a1\" to \"h8\"".into(),
            None => {
                let quoted = self.words().into_iter().map(|word| format!("\"{word}\""));
                format!("there are {}", text::list(quoted))
            }
        };
        if word.is_empty() {
            return format!("the empty string, which means none, is not {noun}; test for it first");
        }
        format!("`{}` is not {noun}; {advice}", text::excerpt(word))
    }

    /// The valid word that a wrong one plainly stands for.
    fn meant_by(self, word: &str) -> Option<String> {
        let word = text::excerpt(word).to_lowercase();
        let role = Letters::PROBLEMIST.role(&word.to_uppercase());
        let role = role.or(Letters::ENGLISH.role(&word.to_uppercase()));
        if let Some(role) = role.filter(|_| self == Kind::Role) {
            return Some(text::role(role).into());
        }
        if word == "none" && matches!(self, Kind::Square | Kind::Color | Kind::Role) {
            return Some(String::new());
        }
        let words = self.words();
        if self == Kind::Square {
            // Every square is close to many others, so only the case is mended.
            return words.contains(&word).then_some(word);
        }
        text::near_miss(&word, words.iter().map(String::as_str)).map(str::to_owned)
    }
}

pub fn square(square: impl Into<Option<Square>>) -> Dynamic {
    match square.into() {
        Some(square) => {
            WORDS.with(|words| words[Kind::Square as usize][square as usize].clone().into())
        }
        None => Kind::Square.word(""),
    }
}

pub fn squares(squares: impl IntoIterator<Item = Square>) -> Dynamic {
    array(squares.into_iter().map(square))
}

pub fn color(color: impl Into<Option<Color>>) -> Dynamic {
    let name = color.into().map(|color| color.fold_wb("white", "black"));
    Kind::Color.word(name.unwrap_or(""))
}

pub fn role(role: impl Into<Option<Role>>) -> Dynamic {
    Kind::Role.word(role.into().map_or("", text::role))
}

pub fn array(items: impl IntoIterator<Item = impl Into<Dynamic>>) -> Dynamic {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub fn parse_square(name: &str) -> ScriptResult<Square> {
    name.parse().map_err(|_| Kind::Square.refusal(name).into())
}

pub fn parse_color(name: &str) -> ScriptResult<Color> {
    name.parse().map_err(|_| Kind::Color.refusal(name).into())
}

pub fn parse_role(name: &str) -> ScriptResult<Role> {
    let role = Role::ALL.into_iter().find(|&role| text::role(role) == name);
    role.ok_or_else(|| Kind::Role.refusal(name).into())
}
