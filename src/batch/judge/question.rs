//! What a command asks about each record.

/// How far a problem is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// One proof of a directmate. This reaches long mates.
    FirstProof,
    /// Every key, and a verdict.
    Keys,
    /// That, with threats, variations, tries and set play.
    Tree,
    /// That, with every try and the play after the defences that ignore a threat.
    FullTree,
    /// Every key, a verdict and the score.
    Score,
}

#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub depth: Depth,
    /// Moves with which the main line of the diagram is to start.
    pub line: Option<&'a str>,
    /// Whether the play of an unsound problem is analysed, so that its duals can be shown.
    pub analyses_unsound: bool,
    /// Whether a stipulation that the profile cannot score is skipped without being solved.
    pub skips_unscorable: bool,
    /// Whether a position that cannot arise in a game gets a warning.
    pub checks_legality: bool,
    /// Whether a long search reports how it goes.
    pub is_watched: bool,
}

impl Question<'_> {
    pub const fn new(depth: Depth) -> Question<'static> {
        Question {
            depth,
            line: None,
            analyses_unsound: false,
            skips_unscorable: false,
            checks_legality: false,
            is_watched: false,
        }
    }

    /// The question for a report on one record's score, whose main line starts with `line`.
    pub fn for_score_report(line: Option<&str>) -> Question<'_> {
        Question {
            line,
            checks_legality: true,
            is_watched: true,
            ..Question::new(Depth::Score)
        }
    }
}
