//! The kinds of list that a command gives, and how much of each solution they keep.

/// What kind of list a command gives. It decides the layout of text and the columns of CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// One entry for each record, with no score.
    Solutions,
    /// One entry for each record, with its score if it has one.
    Scores,
    /// The problems that have a score, best first.
    Ranking,
    /// The mates that were found in games.
    GameMates,
}

impl Listing {
    /// Whether each record gives exactly one entry, whatever became of it.
    pub fn has_every_record(self) -> bool {
        matches!(self, Listing::Solutions | Listing::Scores)
    }

    /// Whether the entries are scored.
    pub fn has_scores(self) -> bool {
        self != Listing::Solutions
    }

    /// Whether the records are games.
    pub fn is_of_games(self) -> bool {
        self == Listing::GameMates
    }
}

/// How much of each solution an answer keeps. It is chosen before solving, since a writer never
/// solves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The main line and the score.
    #[default]
    MainLine,
    /// Also the amounts and arrows of the findings. Only answers read from a file lack these.
    Amounts,
    /// Also the threats, the variations, the tries and the set play, from which a column chooses.
    Column,
    /// The same for a problem collection, unless the record has its author's solution.
    Analysis,
    /// Also the variations, as a game file shows them.
    Variations,
    /// Also every correct move that a page has room for, so that a reader can solve it there.
    Choices,
}
