//! The letters for the men in each language.

use std::str::FromStr;

use shakmaty::Role;

use crate::error::Error;
use crate::text;

/// A set of letters for the men, by its name: `english`, `problemist` (S for the knight),
/// `german`, `french`, `spanish`, `italian`, `dutch`, `czech`, `polish` or `russian`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters(usize);

/// Pawn, knight, bishop, rook, queen and king.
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

    pub(crate) fn of(self, role: Role) -> &'static str {
        SETS[self.0].1[role as usize - 1]
    }

    /// The man whose letter begins this text, and the rest of it.
    pub(crate) fn split(self, text: &str) -> Option<(Role, &str)> {
        Role::ALL
            .into_iter()
            .rev()
            .find_map(|role| Some((role, text.strip_prefix(self.of(role))?)))
    }

    /// The man with this letter, in either case.
    pub(crate) fn role(self, letter: &str) -> Option<Role> {
        Role::ALL
            .into_iter()
            .find(|&role| self.of(role).eq_ignore_ascii_case(letter))
    }

    /// Whether some language begins a move so.
    pub(crate) fn is_known_start(text: &str) -> bool {
        (0..SETS.len()).any(|set| Letters(set).split(text).is_some())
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
        SETS.iter()
            .position(|set| set.0.eq_ignore_ascii_case(name))
            .map(Letters)
            .ok_or_else(|| {
                let names = text::list(SETS.map(|set| set.0));
                Error::Settings(format!("the letters that krasa knows are {names}"))
            })
    }
}
