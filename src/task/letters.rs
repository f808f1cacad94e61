//! The letters that stand for the pieces in each language.

use std::str::FromStr;

use shakmaty::Role;

use crate::error::Error;
use crate::text;

/// A set of letters for the men, by its name: `english`, `problemist` (S for the knight),
/// `german`, `french`, `spanish`, `italian`, `dutch`, `czech`, `polish` or `russian`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters(usize);

/// Each language's name, with its letters for pawn, knight, bishop, rook, queen and king.
/// [`Letters`] is an index into this table.
const SETS: [(&str, [&str; 6]); 10] = [
    ("english", ["P", "N", "B", "R", "Q", "K"]),
    ("problemist", ["P", "S", "B", "R", "Q", "K"]),
    ("german", ["B", "S", "L", "T", "D", "K"]),
    ("french", ["P", "C", "F", "T", "D", "R"]),
    ("spanish", ["P", "C", "A", "T", "D", "R"]),
    ("italian", ["P", "C", "A", "T", "D", "R"]),
    ("dutch", ["I", "P", "L", "T", "D", "K"]),
    ("czech", ["P", "J", "S", "V", "D", "K"]),
    ("polish", ["P", "S", "G", "W", "H", "K"]),
    ("russian", ["П", "К", "С", "Л", "Ф", "Кр"]),
];

impl Letters {
    pub(crate) const ENGLISH: Letters = Letters(0);
    pub(crate) const PROBLEMIST: Letters = Letters(1);
    pub(crate) const GERMAN: Letters = Letters(2);
    pub(crate) const FRENCH: Letters = Letters(3);

    /// The letter for a piece.
    pub(crate) fn letter(self, role: Role) -> &'static str {
        let (_, letters) = SETS[self.0];
        letters[role as usize - Role::Pawn as usize]
    }

    /// Splits a piece's letter off the start of `text`, and returns that piece and the rest.
    pub(crate) fn strip_letter(self, text: &str) -> Option<(Role, &str)> {
        // The king is tried first, because its Russian `Кр` starts with the knight's `К`.
        Role::ALL
            .into_iter()
            .rev()
            .find_map(|role| Some((role, text.strip_prefix(self.letter(role))?)))
    }

    /// The piece that this letter stands for. ASCII letters may be in either case.
    pub(crate) fn role(self, letter: &str) -> Option<Role> {
        Role::ALL
            .into_iter()
            .find(|&role| self.letter(role).eq_ignore_ascii_case(letter))
    }

    /// Whether `text` starts with the letter of a piece in any of the languages.
    pub(crate) fn starts_with_any_letter(text: &str) -> bool {
        (0..SETS.len()).any(|set| Letters(set).strip_letter(text).is_some())
    }
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(name: &str) -> Result<Letters, Error> {
        let name = if name.eq_ignore_ascii_case("s") {
            "problemist"
        } else {
            name
        };
        let names = SETS.map(|(name, _)| name);
        let index = names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name));
        index.map(Letters).ok_or_else(|| {
            let names = text::list(names);
            Error::Settings(format!("the letters that krasa knows are {names}"))
        })
    }
}
