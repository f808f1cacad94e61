//! `similar` with a pattern: the problems of a collection that hold a group of men.

use shakmaty::Position;

use super::solve::Solve;
use crate::batch::judge::answering::Judge;
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Listing;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Setup};
use crate::compose::Pattern;
use crate::error::Error;
use crate::input::{Record, RecordKind};

/// Solves the records whose diagram holds the pattern, and passes over the others.
pub struct PatternSearch {
    pub pattern: Pattern,
    pub solve: Solve,
}

impl RecordCommand for PatternSearch {
    fn setup(&self) -> Result<Setup, Error> {
        self.solve.setup()
    }

    fn listing(&self) -> Listing {
        Listing::Solutions
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let placement = match &record.content {
            Ok(content) if content.kind == RecordKind::Game => None,
            Ok(content) => self.pattern.find_in(content.first.position.board()),
            Err(error) => {
                let mut answer = Answer::new(Origin::derived_from(&record.from));
                answer.fail(error.clone());
                log.add_answer(&answer);
                None
            }
        };
        if placement.is_none() {
            return Vec::new();
        }
        let mut entries = self.solve.entries(judge, record, log);
        for entry in &mut entries {
            entry.placement.clone_from(&placement);
        }
        entries
    }
}
