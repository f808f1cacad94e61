//! The men, and who captures whom.

use std::fmt;

/// The kinds, from the highest rank down. A man's number is his kind, plus seven if he is black.
pub const KINDS: usize = 7;
pub const GENERAL: usize = 0;
pub const CANNON: usize = 5;
pub const SOLDIER: usize = 6;
pub const IN_A_SET: [u8; KINDS] = [1, 2, 2, 2, 2, 2, 5];

const LETTERS: &str = "GAERHCSgaerhcs";
const CHARACTERS: &str = "帥仕相俥傌炮兵將士象車馬包卒";
const NAMES: [&str; KINDS] = [
    "general", "advisor", "elephant", "chariot", "horse", "cannon", "soldier",
];

/// Whether one kind can capture another: a cannon by his jump, and the others by a step.
pub const fn captures(hunter: usize, prey: usize) -> bool {
    match (hunter, prey) {
        (CANNON, _) | (SOLDIER, GENERAL) => true,
        (GENERAL, SOLDIER) => false,
        _ => hunter <= prey,
    }
}

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// It is written in capitals.
    Red,
    /// It is written in small letters.
    Black,
}

impl Colour {
    pub(super) fn of(side: usize) -> Colour {
        [Colour::Red, Colour::Black][side]
    }

    /// The enemy.
    #[must_use]
    pub fn other(self) -> Colour {
        Colour::of(1 - self as usize)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["red", "black"][*self as usize])
    }
}

/// A kind of man, of one colour. He is shown as "red cannon".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man(pub(super) usize);

impl Man {
    /// The man of one of the letters `GAERHCS`, which are small for black.
    pub fn from_letter(letter: char) -> Option<Man> {
        LETTERS.find(letter).map(Man)
    }

    /// His Latin letter.
    pub fn letter(self) -> char {
        LETTERS.as_bytes()[self.0].into()
    }

    /// His Chinese character.
    pub fn character(self) -> char {
        CHARACTERS.chars().nth(self.0).expect("each man has one")
    }

    /// His side.
    pub fn colour(self) -> Colour {
        Colour::of(self.0 / KINDS)
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.colour(), NAMES[self.0 % KINDS])
    }
}
