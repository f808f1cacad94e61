//! Holds back what there is to count and to tell about a record, so that the observer hears of
//! records in the order of the input, whichever thread finished first.

use super::context::Observer;
use super::notice::Notice;
use super::tally::Tally;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::input::Warning;
use crate::status::Status;

#[derive(Default)]
pub struct RecordLog {
    statuses: Vec<Status>,
    notices: Vec<Notice>,
    /// Whether the input broke off at this record.
    pub breaks_off: bool,
}

impl RecordLog {
    pub fn add_notice(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub fn add_warnings(&mut self, place: &str, warnings: &[Warning]) {
        for warning in warnings {
            self.add_notice(Notice::Input {
                place: place.into(),
                warning: warning.clone(),
            });
        }
    }

    /// Adds the warnings of a diagram and its twins.
    pub fn add_warnings_of(&mut self, entry: &Entry) {
        for part in entry.parts() {
            let origin = &part.origin;
            match origin.twin {
                Some(_) if origin.warnings.is_empty() => {}
                Some(_) => self.add_warnings(&origin.place(), &origin.warnings),
                None => self.add_warnings(&origin.record.place, &origin.warnings),
            }
        }
    }

    /// Adds the status of an answer, and its error if it has one.
    pub fn add_answer(&mut self, answer: &Answer) {
        self.statuses.push(answer.status);
        if let Some(error) = &answer.error {
            self.add_notice(Notice::Unanswered {
                place: answer.origin.place(),
                status: answer.status,
                error: error.clone(),
            });
        }
    }

    /// Adds the answers of an entry. Those of an annotated game have been added one by one.
    pub fn add_entry(&mut self, entry: &Entry) {
        if entry.annotated.is_some() {
            return;
        }
        for part in entry.parts() {
            self.add_answer(part);
        }
    }

    /// Counts the record in `tally`, and gives its notices to the observer.
    pub fn flush(self, tally: &mut Tally, observer: &dyn Observer) {
        tally.records += 1;
        tally.broke_off |= self.breaks_off;
        for status in self.statuses {
            tally.count(status);
        }
        for notice in &self.notices {
            observer.notice(notice);
        }
        observer.progress(tally);
    }
}
