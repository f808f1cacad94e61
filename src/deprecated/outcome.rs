//! `Outcome`, which held an entry and its answers in one struct, and its conversions.

use std::mem::take;

use shakmaty::{Chess, Move};

use crate::command::{Answer, BetterSetting, Entry, Forerunner, GameContext, TwinName, Verdict};
use crate::error::Error;
use crate::input::Provenance;
use crate::scoring::Evaluation;
use crate::solver::Analysis;
use crate::status::{GameOutcome, Status};
use crate::task::{Stipulation, Task};

/// The answer to a record, to one of its twins, or to a position from a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::Entry`")]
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
    pub game: Option<Occasion>,
    /// The letter of a twin.
    pub twin: Option<String>,
    /// The further parts of a record with twins.
    pub twins: Vec<Outcome>,
    /// Better settings, best first, if they were asked for.
    pub suggestions: Option<Vec<Suggestion>>,
    /// Problems like it, nearest first, if they were asked for.
    pub forerunners: Option<Vec<Forerunner>>,
    /// The entry that it was made from, less what has moved into the fields above.
    rest: Box<Entry>,
}

/// A sound setting within a few edits of a record's.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::BetterSetting`")]
pub struct Suggestion {
    /// What is changed.
    pub edits: Vec<String>,
    /// What that stops, and what it does to the score.
    pub effects: Vec<String>,
    /// The new problem, solved and scored.
    pub outcome: Outcome,
    is_transformed: bool,
}

/// A forced mate in a played game.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `krasa::command::GameContext`")]
pub struct Occasion {
    /// The game's number in its file, from 1.
    pub game: u64,
    /// The plies played before the position.
    pub ply: usize,
    /// Whether the game then reached mate in time.
    pub played: bool,
    /// What the player made of it.
    pub fate: Option<GameOutcome>,
    /// The context that it was made from.
    rest: GameContext,
}

impl Outcome {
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

    /// The motif that earns most.
    pub fn leading_motif(&self) -> Option<&str> {
        let motifs = self.evaluation.as_ref()?.motifs.iter().rev();
        motifs
            .max_by(|a, b| a.points.total_cmp(&b.points))
            .map(|motif| &*motif.id)
    }
}

impl From<Answer> for Outcome {
    fn from(answer: Answer) -> Outcome {
        Entry::new(answer).into()
    }
}

impl From<Entry> for Outcome {
    fn from(mut entry: Entry) -> Outcome {
        let answer = &mut entry.answer;
        let suggestions = entry.suggestions.take();
        Outcome {
            from: take(&mut answer.origin.record),
            status: answer.status,
            message: answer.message.take(),
            error: answer.error.take(),
            task: answer.task.take(),
            shortest: answer.solution.shortest,
            keys: take(&mut answer.solution.keys),
            solutions: take(&mut answer.solution.help_lines),
            proof: answer.solution.proof.take(),
            verdict: answer.verdict.take(),
            analysis: answer.analysis.take(),
            evaluation: answer.evaluation.take(),
            game: answer.origin.game.take().map(Occasion::from),
            twin: answer.origin.twin.as_ref().map(|twin| twin.label.clone()),
            twins: entry.twins.drain(..).map(Outcome::from).collect(),
            suggestions: suggestions.map(|all| all.into_iter().map(Suggestion::from).collect()),
            forerunners: entry.forerunners.take(),
            rest: Box::new(entry),
        }
    }
}

impl From<Outcome> for Entry {
    fn from(outcome: Outcome) -> Entry {
        let mut entry = *outcome.rest;
        let answer = &mut entry.answer;
        let twin_name = answer.origin.twin.take().unwrap_or_default();
        answer.origin.record = outcome.from;
        answer.origin.game = outcome.game.map(GameContext::from);
        answer.origin.twin = outcome.twin.map(|label| TwinName { label, ..twin_name });
        answer.origin.has_twins = !outcome.twins.is_empty();
        answer.status = outcome.status;
        answer.message = outcome.message;
        answer.error = outcome.error;
        answer.task = outcome.task;
        answer.solution.shortest = outcome.shortest;
        answer.solution.keys = outcome.keys;
        answer.solution.help_lines = outcome.solutions;
        answer.solution.proof = outcome.proof;
        answer.verdict = outcome.verdict;
        answer.analysis = outcome.analysis;
        answer.evaluation = outcome.evaluation;
        let twins = outcome.twins.into_iter();
        entry.twins = twins.map(|twin| Entry::from(twin).answer).collect();
        entry.suggestions = outcome
            .suggestions
            .map(|all| all.into_iter().map(BetterSetting::from).collect());
        entry.forerunners = outcome.forerunners;
        entry
    }
}

impl From<BetterSetting> for Suggestion {
    fn from(setting: BetterSetting) -> Suggestion {
        Suggestion {
            edits: setting.edits,
            is_transformed: setting.is_transformed,
            effects: setting.effects,
            outcome: Entry::with_twins(setting.answer, setting.twins).into(),
        }
    }
}

impl From<Suggestion> for BetterSetting {
    fn from(suggestion: Suggestion) -> BetterSetting {
        let entry = Entry::from(suggestion.outcome);
        BetterSetting {
            edits: suggestion.edits,
            is_transformed: suggestion.is_transformed,
            effects: suggestion.effects,
            answer: entry.answer,
            twins: entry.twins,
        }
    }
}

impl From<GameContext> for Occasion {
    fn from(context: GameContext) -> Occasion {
        Occasion {
            game: context.game,
            ply: context.ply,
            played: context.played,
            fate: context.outcome,
            rest: context,
        }
    }
}

impl From<Occasion> for GameContext {
    fn from(occasion: Occasion) -> GameContext {
        GameContext {
            game: occasion.game,
            ply: occasion.ply,
            played: occasion.played,
            outcome: occasion.fate,
            ..occasion.rest
        }
    }
}
