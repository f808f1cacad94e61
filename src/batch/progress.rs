//! What a run has to say besides its outcomes.

use std::fmt;

use super::outcome::Outcome;
use crate::error::Error;
use crate::status::Status;
use crate::text;

/// Something that the user of a run should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// At this place, something was mended or left out.
    Warning(String, String),
    /// The record at this place has no answer, or no score.
    Unanswered(String, Status, Error),
    /// A ranking holds scores from different weights.
    MixedWeights,
    /// The format holds only so many of the outcomes that there are.
    PageFull(usize, usize),
    /// The FEN and the score of the best problem that has been composed so far.
    BestSoFar(String, f64),
    /// Something is amiss with the input as a whole.
    Doubt(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Warning(place, text) => write!(f, "warning: {place}: {text}"),
            Notice::Unanswered(place, Status::Solved, error) => {
                write!(f, "no score: {place}: {error}")
            }
            Notice::Unanswered(place, status, error) => {
                write!(f, "{}: {place}: {error}", status.name())
            }
            Notice::MixedWeights => write!(f, "warning: these were scored with different weights"),
            Notice::PageFull(shown, all) => {
                write!(
                    f,
                    "warning: this format holds the best {shown} of the {all}"
                )
            }
            Notice::BestSoFar(fen, score) => write!(f, "best so far: {score:.2}  {fen}"),
            Notice::Doubt(text) => write!(f, "warning: {text}"),
        }
    }
}

/// Hears how a run goes, in the order of the input. `()` hears nothing.
pub trait Observer: Sync {
    /// Another record is done.
    fn progress(&self, _tally: &Tally) {}

    /// There is something to tell.
    fn notice(&self, _notice: &Notice) {}
}

impl Observer for () {}

/// What became of the records of a run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The records, or games, that were read.
    pub records: usize,
    /// The positions that have a solution. Twins count one each.
    pub solved: usize,
    /// Those that have none.
    pub unsolvable: usize,
    /// Those that the job does not handle.
    pub skipped: usize,
    /// Those that ran into a limit.
    pub unknown: usize,
    /// Those that are faulty.
    pub failed: usize,
    /// The outcomes that the selection admitted.
    pub selected: usize,
    /// Whether the stop flag ended the run.
    pub was_stopped: bool,
    /// Whether some input broke off, or could not be read at all.
    pub broke_off: bool,
}

impl Tally {
    pub(super) fn add(&mut self, status: Status) {
        *match status {
            Status::Mate | Status::Solved => &mut self.solved,
            Status::NoMate | Status::NoSolution => &mut self.unsolvable,
            Status::Skipped => &mut self.skipped,
            Status::Unknown => &mut self.unknown,
            Status::Error => &mut self.failed,
        } += 1;
    }

    /// Whether no record gave any answer. That a game has no mate is one.
    pub fn is_in_vain(&self) -> bool {
        self.solved + self.unsolvable == 0
            && self.records <= self.unknown + self.skipped + self.failed
    }

    /// The counts in words.
    pub fn summary(&self, of_games: bool) -> String {
        let Tally {
            solved,
            unsolvable,
            skipped,
            unknown,
            failed,
            ..
        } = self;
        let (noun, outcome) = match of_games {
            true => ("game", format!("{} found", text::counted(solved, "mate"))),
            false => (
                "record",
                format!("{solved} solved, {unsolvable} with no mate"),
            ),
        };
        let records = text::counted(self.records, noun);
        format!("{records}: {outcome}, {skipped} skipped, {unknown} unknown, {failed} failed")
    }
}

/// The part of a record's outcomes that goes to the tally and the observer.
#[derive(Default)]
pub(super) struct Account {
    statuses: Vec<Status>,
    pub notices: Vec<Notice>,
    pub breaks_off: bool,
}

impl Account {
    pub fn warn(&mut self, place: &str, warnings: &[String]) {
        self.notices.extend(
            warnings
                .iter()
                .map(|text| Notice::Warning(place.into(), text.clone())),
        );
    }

    pub fn add(&mut self, outcome: &Outcome) {
        for part in outcome.parts() {
            let place = || match (&part.twin, &part.game) {
                (Some(twin), _) => format!("{}, twin {twin}", part.from.place),
                (_, Some(_)) => part.from.id.clone(),
                _ => part.from.place.clone(),
            };
            self.statuses.push(part.status);
            self.notices.extend(
                part.error
                    .clone()
                    .map(|error| Notice::Unanswered(place(), part.status, error)),
            );
        }
    }

    pub fn settle(self, tally: &mut Tally, observer: &dyn Observer) {
        (tally.records, tally.broke_off) = (tally.records + 1, tally.broke_off || self.breaks_off);
        self.statuses
            .into_iter()
            .for_each(|status| tally.add(status));
        self.notices
            .iter()
            .for_each(|notice| observer.notice(notice));
        observer.progress(tally);
    }
}
