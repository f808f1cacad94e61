//! The groups in which motifs are listed.

/// The group of related motifs that a motif is listed under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Family {
    /// Devices that players know, such as the fork.
    Tactics,
    /// Mating patterns that have a name.
    NamedMates,
    /// What makes a move from a game brilliant or dull.
    Combinations,
    /// The qualities of a problem's first move.
    Key,
    /// Themes of lines that are opened and closed, and of pins.
    LinePlay,
    /// Themes of the defences, and of what one man does in several variations.
    Variations,
    /// Themes that compare the solution with the tries or the set play.
    ChangedPlay,
    /// The qualities of a final position.
    MatePictures,
    /// Soundness, economy and difficulty.
    Construction,
    /// How the solutions of help play relate to each other.
    HelpPlay,
    /// The ideas and flaws of endgame studies.
    Studies,
    /// The motifs that name no family.
    #[default]
    Other,
}

impl Family {
    /// Every family, in the order in which they are listed.
    pub const ALL: &[Family] = &[
        Family::Tactics,
        Family::NamedMates,
        Family::Combinations,
        Family::Key,
        Family::LinePlay,
        Family::Variations,
        Family::ChangedPlay,
        Family::MatePictures,
        Family::Construction,
        Family::HelpPlay,
        Family::Studies,
        Family::Other,
    ];

    /// Its heading in a list, by which a script names it too.
    pub fn title(self) -> &'static str {
        match self {
            Family::Tactics => "Tactics",
            Family::NamedMates => "Named mates",
            Family::Combinations => "Combinations",
            Family::Key => "The key",
            Family::LinePlay => "Line play",
            Family::Variations => "Variations",
            Family::ChangedPlay => "Changed play",
            Family::MatePictures => "Mate pictures",
            Family::Construction => "Construction",
            Family::HelpPlay => "Help play",
            Family::Studies => "Studies",
            Family::Other => "Other motifs",
        }
    }
}
