//! What is to be composed, and how long the search goes on.

use std::str::FromStr;
use std::time::Duration;

use shakmaty::{Board, Color, Piece, Role};

use crate::error::Error;
use crate::task::Stipulation;

/// How long a search for problems goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effort {
    /// For this time.
    Time(Duration),
    /// For so many positions. A seed then gives the same result on any number of threads.
    Candidates(u64),
}

/// The men of a problem, as in `KQS-kp`: White's, a hyphen, and Black's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force(pub(super) Vec<Piece>);

impl FromStr for Force {
    type Err = Error;

    fn from_str(written: &str) -> Result<Force, Error> {
        let fault = |cause: &str| Error::Settings(format!("{cause}; write it like KQS-kp"));
        let (white, black) = written
            .split_once(['-', '+'])
            .ok_or_else(|| fault("a hyphen parts White's men from Black's"))?;
        let mut men = Vec::new();
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            let role =
                |letter: char| Role::from_char(if "Ss".contains(letter) { 'n' } else { letter });
            let roles: Vec<Role> = letters
                .trim()
                .chars()
                .map(role)
                .collect::<Option<_>>()
                .ok_or_else(|| fault("the letters are K, Q, R, B, S or N, and P"))?;
            if roles.iter().filter(|&&role| role == Role::King).count() != 1 || roles.len() > 16 {
                return Err(fault("each side needs one king, and at most 16 men"));
            }
            men.extend(roles.into_iter().map(|role| role.of(color)));
        }
        men.sort_by_key(|piece| piece.role != Role::King);
        Ok(Force(men))
    }
}

impl Force {
    /// Its men that are not on a board, unless the board has one that it lacks.
    pub(crate) fn beyond(&self, board: &Board) -> Option<Vec<Piece>> {
        let mut rest = self.0.clone();
        for (_, piece) in board {
            rest.remove(rest.iter().position(|&own| own == piece)?);
        }
        Some(rest)
    }

    /// Whether a board has just these men.
    pub(crate) fn is_that_of(&self, board: &Board) -> bool {
        self.beyond(board).is_some_and(|rest| rest.is_empty())
    }
}

/// What is to be composed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComposeSpec {
    /// The stipulation.
    pub stipulation: Stipulation,
    /// The motifs that must all be shown. Each is an id, which may have a term and an amount, as in
    /// `model-mate.different=3`.
    pub motifs: Vec<String>,
    /// The most men, kings included: 14.
    pub max_men: usize,
    /// The fewest men, kings included: 0.
    pub min_men: usize,
    /// Exactly these men.
    pub force: Option<Force>,
    /// Whether there may be men beyond those of a full set.
    pub allows_promoted: bool,
}

impl ComposeSpec {
    /// Any problem with this stipulation.
    pub fn new(stipulation: Stipulation) -> ComposeSpec {
        ComposeSpec {
            stipulation,
            motifs: Vec::new(),
            max_men: 14,
            min_men: 0,
            force: None,
            allows_promoted: false,
        }
    }
}
