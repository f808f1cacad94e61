//! What a format has no place for. Each kind is counted, so that a run warns of it once.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::writer::Format;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::runner::notice::Notice;
use crate::input::csv_schema;
use crate::text;

/// Something that a record has, and will lack when the output is read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Omission {
    Record,
    Twin,
    ControlCharacters,
    SolutionText,
    Variations,
    MoveNumber,
    /// An Olive entry reads back as another problem.
    Setting,
}

impl Omission {
    fn description(self) -> &'static str {
        match self {
            Omission::Record => "a problem that krasa could not set up",
            Omission::Twin => "a twin that krasa could not set up",
            Omission::ControlCharacters => {
                "line breaks and control characters in the id or the fields"
            }
            Omission::SolutionText => "the text of the record's own solution",
            Omission::Variations => "the variations of the record's own solution",
            Omission::MoveNumber => "the move counters of the position",
            Omission::Setting => {
                "a twin, a right to castle or a number of solutions that it cannot state"
            }
        }
    }
}

/// What a format leaves out of an entry, as far as that is known before it is written.
pub fn of_entry(entry: &Entry, format: Format) -> Vec<Omission> {
    let record = &entry.answer.origin.record;
    let is_unset = |answer: &Answer| answer.position().is_none();
    let has_control = |text: &str| text.contains(text::is_command);
    let has_solution_text = record.fields.known("solution").is_some();
    let loses_variations = |answer: &Answer| {
        let shows_play = answer.play.is_some() && !matches!(format, Format::Epd | Format::Csv);
        answer.stated.has_variations && !shows_play
    };
    let mut omissions = Vec::new();
    let mut add = |omission, applies: bool| omissions.extend(applies.then_some(omission));
    match format {
        Format::Epd | Format::Pgn if is_unset(&entry.answer) => return vec![Omission::Record],
        Format::Epd | Format::Pgn => {
            let drops_solution = format == Format::Pgn && has_solution_text;
            let mut fields = record.fields.iter();
            let has_control_in_field = fields
                .any(|(name, value)| has_control(value) && !(drops_solution && name == "solution"));
            add(Omission::Twin, entry.twins.iter().any(is_unset));
            add(
                Omission::ControlCharacters,
                has_control(&record.id) || has_control_in_field,
            );
            add(Omission::SolutionText, drops_solution);
        }
        Format::Csv => {
            add(Omission::Record, record.original.posed.is_some());
            add(
                Omission::ControlCharacters,
                csv_schema::without_commands(&record.id) != record.id,
            );
        }
        Format::Olive if has_solution_text => return omissions,
        Format::Json | Format::Olive => {}
        // These are for people, and are never read back.
        Format::Text | Format::Html | Format::Svg | Format::Latex => return omissions,
    }
    add(Omission::Variations, entry.parts().any(loses_variations));
    omissions
}

/// The records that have one kind of omission.
#[derive(Debug, Deserialize, Serialize)]
struct Affected {
    count: usize,
    /// The index in the input of the first, with its place.
    first: (Option<u64>, String),
}

/// The omissions of one output, to which any thread may add.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Omissions(Mutex<BTreeMap<Omission, Affected>>);

impl Omissions {
    pub fn add(&self, omission: Omission, entry: &Entry) {
        let first = (entry.index, entry.answer.origin.record.place.clone());
        self.add_affected(omission, Affected { count: 1, first });
    }

    /// Adds those of another part of the output.
    #[cfg(feature = "workbench")]
    pub fn merge(&self, other: Omissions) {
        let others = other.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (omission, affected) in others {
            self.add_affected(omission, affected);
        }
    }

    fn add_affected(&self, omission: Omission, more: Affected) {
        let mut omissions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let affected = omissions.entry(omission).or_insert_with(|| Affected {
            count: 0,
            first: more.first.clone(),
        });
        affected.count += more.count;
        if more.first < affected.first {
            affected.first = more.first;
        }
    }

    pub fn notices(&self) -> Vec<Notice> {
        let omissions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let notice = |(omission, affected): (&Omission, &Affected)| Notice::NotWritten {
            what: omission.description(),
            count: affected.count,
            example: affected.first.1.clone(),
        };
        omissions.iter().map(notice).collect()
    }
}
