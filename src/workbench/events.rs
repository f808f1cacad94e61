//! What the page hears of a job: its progress, its notices, and at last its output or its error.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::request::Finished;
use crate::command::{Find, Notice, Observer, SearchProgress, Tally, TwinName};
use crate::error::{Error, OptionError, Remedy};
use crate::input::Input;

pub const MAX_NOTICES: usize = 200;

/// The last event of a job that has ended well.
pub fn output_event(finished: Finished) -> Value {
    json!({ "output": finished.output, "summary": finished.summary, "stopped": finished.was_stopped })
}

/// The last event of a job that has failed. A faulty option is also named by itself, so that the page
/// can call it by its own label.
pub fn error_event(error: Error) -> Value {
    let Error::Option(error) = error else {
        return json!({ "error": error.to_string() });
    };
    let message = error.message(|option| format!("`{option}`"));
    let mut event = json!({ "error": format!("the field {message}"), "option": error.option() });
    if let OptionError::Invalid { cause, .. } = error {
        event["cause"] = cause.into();
    }
    event
}

/// The notices and the progress of a run that have not yet been sent to the page.
#[derive(Debug, Default)]
pub struct EventQueue(Mutex<Pending>);

#[derive(Debug, Default)]
struct Pending {
    records: usize,
    /// How much of a long search is done, until its record is.
    searched: Option<f64>,
    notices: usize,
    events: Vec<Value>,
}

impl Pending {
    fn add_notice(&mut self, notice: Value) {
        if self.notices < MAX_NOTICES {
            self.notices += 1;
            self.events.push(json!({ "notice": notice }));
        }
    }
}

impl Observer for EventQueue {
    fn progress(&self, tally: &Tally) {
        if let Ok(mut pending) = self.0.lock() {
            pending.records = tally.records;
            pending.searched = None;
        }
    }

    fn searching(&self, progress: &SearchProgress) {
        if let Ok(mut pending) = self.0.lock() {
            pending.searched = Some(progress.share_done);
            let solved = |find: &Find| json!({ "solved": find.to_string() });
            pending.events.extend(progress.finds.iter().map(solved));
        }
    }

    fn notice(&self, notice: &Notice) {
        let Ok(mut pending) = self.0.lock() else {
            return;
        };
        match notice {
            Notice::BestSoFar {
                fen,
                twins,
                solutions,
                score,
                tier,
            } => {
                let found = composed_json(fen, twins, *solutions);
                pending
                    .events
                    .push(json!({ "found": found, "score": score, "tier": tier }));
            }
            Notice::NearestSetting {
                fen,
                twins,
                solutions,
                faults,
                ..
            } => {
                let nearest = composed_json(fen, twins, *solutions);
                pending
                    .events
                    .push(json!({ "nearest": nearest, "faults": faults }));
            }
            _ => pending.add_notice(notice_json(notice)),
        }
    }
}

/// What the page needs, besides the stipulation, to open a composed setting in the editor.
fn composed_json(fen: &str, twins: &[TwinName], solutions: usize) -> Value {
    let lettered = twins.iter().filter(|twin| !twin.is_duplex);
    json!({
        "fen": fen,
        "twins": lettered.map(|twin| &twin.change).collect::<Vec<_>>(),
        "duplex": twins.iter().any(|twin| twin.is_duplex),
        "solutions": solutions,
    })
}

/// A notice with its heading and place, and as its bare cause. The page words the remedy itself.
pub fn notice_json(notice: &Notice) -> Value {
    let (kind, cause) = match notice {
        Notice::Unanswered { error, .. } => ("unanswered", error.to_string()),
        Notice::Input { warning, .. } => ("warning", warning.to_string()),
        Notice::Printed { text, .. } => ("printed", text.clone()),
        _ => ("warning", notice.to_string()),
    };
    json!({
        "text": format!("{}: {notice}", notice.heading()),
        "kind": kind,
        "cause": cause,
        "needsEncoding": notice.remedy() == Some(Remedy::NameEncoding),
    })
}

impl EventQueue {
    /// How many records are done. This needs no memory, so it still works when that has run out.
    pub fn records_done(&self) -> usize {
        self.0.try_lock().map_or(0, |pending| pending.records)
    }

    /// Adds a notice that has been turned into JSON already.
    pub(super) fn add_notice(&self, notice: Value) {
        if let Ok(mut pending) = self.0.lock() {
            pending.add_notice(notice);
        }
    }

    /// The new events and the progress, as lines of JSON.
    pub fn take(&self, id: u64, input: &Input) -> String {
        let Ok(mut pending) = self.0.lock() else {
            return String::new();
        };
        let progress = json!({ "id": id, "records": pending.records, "share": input.share_read(), "searched": pending.searched });
        pending
            .events
            .drain(..)
            .chain([progress])
            .map(|event| format!("{event}\n"))
            .collect()
    }
}
