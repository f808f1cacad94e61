//! What became of a record.

use shakmaty::{Chess, Move};

use super::study::AnnotatedTree;
use super::verdict::Verdict;
use crate::error::Error;
use crate::input::Provenance;
use crate::input::stored::ShardMark;
use crate::scoring::Evaluation;
use crate::solver::Analysis;
use crate::status::{GameOutcome, Status};
use crate::task::Stipulation;
use crate::task::Task;

/// The answer to a record, to one of its twins, or to a position from a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// The record's name, place and fields.
    pub from: Provenance,
    /// Whether it was solved, and if not in what way.
    pub status: Status,
    /// Why it has no solution, no answer or no score.
    pub message: Option<String>,
    /// The same as a type, where something stood in the way.
    pub error: Option<Error>,
    /// What was asked. Where the shortest mate was sought, its length is the stipulation.
    pub task: Option<Task>,
    /// The length of the quickest solution.
    pub shortest: Option<u32>,
    /// Every key, in the order of their UCI text.
    pub keys: Vec<Move>,
    /// Every line of help play.
    pub solutions: Vec<Vec<Move>>,
    /// The line of a single proof. With it, there may be other keys and shorter mates.
    pub proof: Option<Vec<Move>>,
    /// Whether it is as its author meant.
    pub verdict: Option<Verdict>,
    /// Threats, variations, tries and set play, if they were asked for.
    pub analysis: Option<Analysis>,
    /// Its score.
    pub evaluation: Option<Evaluation>,
    /// Where in a game it arose.
    pub game: Option<GameContext>,
    /// The letter of a twin.
    pub twin: Option<String>,
    /// The further parts of a record with twins.
    pub twins: Vec<Outcome>,
    /// Better settings, best first, if they were asked for.
    pub suggestions: Option<Vec<Suggestion>>,
    /// Problems like it, nearest first, if they were asked for.
    pub forerunners: Option<Vec<Forerunner>>,
    /// What makes this twin of the diagram.
    pub(crate) change: String,
    /// The lines of help play in which the other side starts, if the record asks for them.
    pub(crate) set_play: Option<Vec<Vec<Move>>>,
    pub(crate) is_unfolded: bool,
    pub(crate) study: Option<AnnotatedTree>,
    /// The fingerprint of the profile that scored it.
    pub(crate) weights: String,
    /// The record's place in the whole input.
    pub(crate) index: Option<u64>,
    pub(crate) shard: Option<ShardMark>,
}

/// A sound setting within a few edits of a record's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is changed.
    pub edits: Vec<String>,
    /// What that stops, and what it does to the score.
    pub effects: Vec<String>,
    /// The new problem, solved and scored.
    pub outcome: Outcome,
}

/// A problem in a collection that is like another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forerunner {
    /// Its name, place and fields.
    pub from: Provenance,
    /// Its position.
    pub position: Chess,
    /// How many edits apart the two are, once one is mirrored and shifted.
    pub edits: usize,
    /// In what way they are alike.
    pub reason: String,
}

/// A forced mate in a played game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameContext {
    /// The game's number in its file, from 1.
    pub game: u64,
    /// The plies played before the position.
    pub ply: usize,
    /// Whether the game then reached mate in time.
    pub played: bool,
    /// What the player made of it.
    pub fate: Option<GameOutcome>,
    /// The game's moves just before the position, and from it on, in SAN.
    pub(crate) lead_up: String,
    pub(crate) continuation: String,
    /// Whether it is scored along the game's own line alone.
    pub(crate) is_whole: bool,
}

impl GameContext {
    /// The word for what happened. Entries from before there were fates know only of `played`.
    pub(crate) fn word(&self) -> &'static str {
        self.fate.map_or(
            if self.played { "mated" } else { "not mated" },
            GameOutcome::name,
        )
    }
}

impl Outcome {
    pub(super) fn of(from: Provenance) -> Outcome {
        Outcome {
            from,
            ..Outcome::default()
        }
    }

    /// The position that was asked about.
    pub fn position(&self) -> Option<&Chess> {
        self.task.as_ref().map(|task| &task.position)
    }

    /// The stipulation.
    pub fn stipulation(&self) -> Option<Stipulation> {
        self.task.as_ref()?.stipulation
    }

    /// The total of its evaluation.
    pub fn score(&self) -> Option<f64> {
        self.evaluation.as_ref().map(|evaluation| evaluation.score)
    }

    /// The main line, or else the line of a proof or the first of help play.
    pub fn line(&self) -> &[Move] {
        let main_line = self
            .evaluation
            .as_ref()
            .map(|evaluation| &evaluation.main_line);
        main_line
            .or(self.proof.as_ref())
            .or(self.solutions.first())
            .map_or(&[], Vec::as_slice)
    }

    /// Itself, then its further twins.
    pub fn parts(&self) -> impl Iterator<Item = &Outcome> {
        [self].into_iter().chain(&self.twins)
    }

    /// Its parts, then its suggestions: each diagram that there is to show.
    pub(crate) fn diagrams(&self) -> impl Iterator<Item = &Outcome> {
        self.parts().chain(
            self.suggestions
                .iter()
                .flatten()
                .map(|suggestion| &suggestion.outcome),
        )
    }

    /// The motif that earns most.
    pub fn leading_motif(&self) -> Option<&str> {
        let motifs = self.evaluation.as_ref()?.motifs.iter().rev();
        motifs
            .max_by(|a, b| a.points.total_cmp(&b.points))
            .map(|motif| &*motif.id)
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.status = match error {
            Error::Limit(_) => Status::Unknown,
            Error::Unsupported(_) => Status::Skipped,
            _ => Status::Error,
        };
        (self.evaluation, self.message, self.error) =
            (None, Some(error.command_line_message()), Some(error));
    }
}
