//! Reads records without solving them: to see what a file holds, to take its problems into the
//! library, and to write those as a collection again.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shakmaty::Position;

use crate::batch::options::values;
use crate::batch::options::weights::CLASSIC;
use crate::batch::results::answer::{Answer, Origin, StatedSolution};
use crate::batch::runner::record_log::RecordLog;
use crate::command::write::write_results;
use crate::command::{Context, Entry, Listing, Results, Tally};
use crate::error::Error;
use crate::input::setting::Setting;
use crate::input::{Charset, Input, Part, RawRecord, ReadOptions, Record, RecordKind};
use crate::report::{Format, Writer, setting};
use crate::scoring::{Profile, Subject};
use crate::status::Status;
use crate::task::{Limits, Stipulation, notation};
use crate::text;

/// The most problems that one file may bring into the library.
const MAX_PROBLEMS: usize = 5000;
/// A survey looks at no more records than this.
const MAX_SURVEYED: usize = 5000;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    #[serde(deserialize_with = "values::parsed")]
    encoding: Charset,
    /// Whether only the counts and the players are wanted, of the start of the input.
    survey: bool,
}

/// What the page is told of an input.
#[derive(Default, Serialize)]
struct Contents {
    games: usize,
    studies: usize,
    /// The positions that are no studies.
    positions: usize,
    players: BTreeSet<String>,
    problems: Vec<Problem>,
}

/// A problem for the library.
#[derive(Serialize)]
struct Problem {
    setting: Setting,
    /// Its entry in Olive's format, where that may hold more than the setting does.
    original: Option<String>,
    /// Whether it has fairy men or conditions, for which a setting has no place.
    fairy: bool,
}

impl Reading {
    /// Writes the contents of the input as JSON for a bare writer, and else its records unsolved.
    pub fn write(
        &self,
        input: &Input,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        context: &Context,
    ) -> Result<Tally, Error> {
        let mut contents = Contents::default();
        let mut results = Results {
            items: Vec::new(),
            tally: Tally::default(),
            profile: Arc::new(Profile::load(CLASSIC)?),
            listing: Listing::Solutions,
        };
        let limit = if self.survey {
            MAX_SURVEYED
        } else {
            usize::MAX
        };
        for raw in input.records(&self.options(Subject::Games)).take(limit) {
            if context.is_stopped() {
                results.tally.was_stopped = true;
                break;
            }
            let record = self.parse(raw);
            let is_position = contents.count(&record);
            let entry = unsolved_entry(record);
            let mut log = RecordLog::default();
            log.add_warnings_of(&entry);
            log.add_answer(&entry.answer);
            log.flush(&mut results.tally, context.observer);
            if is_position && !self.survey {
                results.items.push(entry);
            }
            if writer.bare && results.items.len() > MAX_PROBLEMS {
                let cause = format!(
                    "the library takes up to {MAX_PROBLEMS} problems from one file, and this has more"
                );
                return Err(Error::Input(cause));
            }
        }
        if !writer.bare {
            return write_results(results, writer, out, context.observer);
        }
        for entry in std::mem::take(&mut results.items) {
            contents.problems.extend(problem_of(entry, &results));
        }
        out.write_all(text::to_json(&contents).as_bytes())?;
        Ok(results.tally)
    }

    fn options(&self, subject: Subject) -> ReadOptions {
        ReadOptions {
            encoding: self.encoding,
            subject,
            ..ReadOptions::default()
        }
    }

    /// Parses a record of any genre. A study in PGN has no stipulation but its result, and its
    /// moves are kept as text, with their variations.
    fn parse(&self, raw: RawRecord) -> Record {
        let record = raw.clone().parse(&self.options(Subject::Games));
        if !is_study_in_pgn(&record) {
            return record;
        }
        let mut study = raw.parse(&self.options(Subject::Studies));
        let lines = study.pgn.iter().flat_map(|pgn| pgn.lines());
        let movetext: Vec<&str> = lines.skip_while(|line| line.starts_with('[')).collect();
        study
            .from
            .fields
            .insert("solution", movetext.join("\n").trim());
        study
    }
}

/// Whether it is a set-up position from move 1 with a result, and with play that does not mate.
fn is_study_in_pgn(record: &Record) -> bool {
    let Ok(content) = &record.content else {
        return false;
    };
    let part = &content.first;
    record.pgn.is_some()
        && content.kind != RecordKind::Game
        && content.result.is_some()
        && part.stipulation.is_none_or(Stipulation::is_open)
        && part.position.fullmoves().get() == 1
        && !notation::end_of(&part.position, &part.moves).is_checkmate()
}

impl Contents {
    /// Counts a record, and returns whether it is anything but a game.
    fn count(&mut self, record: &Record) -> bool {
        match &record.content {
            Ok(content) if content.kind == RecordKind::Game => {
                let fields = &record.from.fields;
                let names = [fields.known("White"), fields.known("Black")];
                self.players
                    .extend(names.into_iter().flatten().map(str::to_owned));
                self.games += 1;
                return false;
            }
            Ok(content) if content.first.stipulation.is_some_and(Stipulation::is_open) => {
                self.studies += 1;
            }
            Ok(_) => self.positions += 1,
            Err(_) => {}
        }
        true
    }
}

/// An entry that states a record's problem, and has no answer to it.
fn unsolved_entry(record: Record) -> Entry {
    let origin = Origin::new(record.from, record.warnings);
    let content = match record.content {
        Ok(content) => content,
        Err(error) => return Entry::new(unsolved_answer(origin, Err(error))),
    };
    let mut twins = Vec::new();
    for twin in content.twins {
        let twin_origin = Origin::of_twin(&origin.record, &twin);
        twins.push(unsolved_answer(twin_origin, twin.part));
    }
    Entry::with_twins(unsolved_answer(origin, Ok(content.first)), twins)
}

fn unsolved_answer(origin: Origin, part: Result<Part, Error>) -> Answer {
    let mut answer = Answer::new(origin);
    match part {
        Ok(part) => {
            answer.status = Status::Unknown;
            answer.task = Some(part.task(Limits::default()));
            answer.stated = StatedSolution::of(&part);
        }
        Err(error) => answer.fail(error),
    }
    answer
}

/// The problem of an entry, unless it has no diagram. `empty` lends its profile to the writer.
fn problem_of(entry: Entry, empty: &Results<Entry>) -> Option<Problem> {
    let setting = setting::of_entry(&entry)?;
    let original = &entry.answer.origin.record.original;
    let posed = original.posed.as_deref();
    let fairy =
        posed.is_some_and(|posed| !posed.fairy_men.is_empty() || !posed.conditions.is_empty());
    let original = match &original.olive {
        Some(document) => Some(format!("---\n{document}")),
        None if fairy => {
            let mut alone = empty.clone();
            alone.items.push(entry);
            Some(Writer::new(Format::Olive).render(&alone))
        }
        None => None,
    };
    Some(Problem {
        setting,
        original,
        fairy,
    })
}
