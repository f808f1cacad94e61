//! From an input to a written output, in one call.

use std::io::Write;

use crate::batch::job::{Goal, Job};
use crate::batch::outcome::Outcome;
use crate::batch::progress::{Notice, Observer, Tally};
use crate::batch::study::Detail;
use crate::error::Error;
use crate::input::Input;
use crate::input::stored::ShardMark;
use crate::report::Document;
use crate::report::{Format, Writer};

/// The moves on a page are shared among its entries, within these bounds for each.
const MOVES_PER_PAGE: usize = 30_000;
const MOVES_PER_ENTRY: (usize, usize) = (100, 5000);

type Sink<'a> = &'a mut (dyn Write + Send);

impl Job {
    /// Whether the writer's format can show what this job finds.
    pub fn check(&self, writer: &Writer) -> Result<(), Error> {
        let refusal = match (self.goal, writer.format) {
            (goal, Format::Html) if !goal.scores() && !writer.bare => {
                "HTML shows a score: use `krasa score`"
            }
            (Goal::Tree | Goal::FullTree, Format::Csv | Format::Epd | Format::Svg) => {
                "the tree needs the format text, json, pgn or latex"
            }
            (Goal::Similar, format) if !matches!(format, Format::Text | Format::Json) => {
                "what is similar needs the format text or json"
            }
            _ => return Ok(()),
        };
        Err(Error::Settings(refusal.into()))
    }

    /// Runs the job and writes what it selects. A ranking, a selection of the best and a page are
    /// written best first; everything else streams in the order of the input.
    pub fn write(
        &self,
        input: &Input,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        observer: &dyn Observer,
    ) -> Result<Tally, Error> {
        self.check(writer)?;
        if self.goal == Goal::Similar {
            let (outcomes, mut tally) = self.similar(input, observer)?;
            return self
                .write_outcomes(outcomes, writer, out, observer, &mut tally)
                .map(|()| tally);
        }
        let is_selective =
            !self.goal.lists_records() && self.selection.top.or(self.selection.variety).is_some();
        let wants_best = self.goal == Goal::Rank || is_selective;
        let detail = if writer.format == Format::Pgn {
            Detail::Variations
        } else {
            Detail::Line
        };
        let job = Job {
            detail,
            ..self.clone()
        };
        if wants_best || writer.format.capacity().is_some() {
            return job.write_best(input, writer, out, observer);
        } else if writer.format == Format::Csv && writer.fields.as_ref().is_some_and(Vec::is_empty)
        {
            // The columns are known only when every record has been read.
            let mut outcomes = Vec::new();
            let tally = job.run(
                input,
                observer,
                |outcome| outcome,
                |outcome| {
                    outcomes.push(outcome);
                    Ok::<_, Error>(())
                },
            )?;
            out.write_all(writer.write(&outcomes, self.goal, &self.profile).as_bytes())?;
            return Ok(tally);
        }
        let (document, mut count) = (Document::new(writer, &self.profile, self.goal, &[]), 0);
        out.write_all(document.header().as_bytes())?;
        let tally = match self.shard_mark(input, writer) {
            Some(mark) => job.write_marked(input, mark, &document, out, observer)?,
            None => job.run(
                input,
                observer,
                |outcome| document.item(&outcome),
                |item| {
                    count += 1;
                    Ok::<_, Error>(out.write_all((document.lead(count) + &*item).as_bytes())?)
                },
            )?,
        };
        out.write_all(document.footer().as_bytes())?;
        Ok(tally)
    }

    /// The same for the shards of one run, on any machine.
    fn shard_mark(&self, input: &Input, writer: &Writer) -> Option<ShardMark> {
        let (part, of) = self.shard.filter(|_| writer.format == Format::Json)?;
        let run = format!("{:08x}", input.fingerprint() as u32);
        Some(ShardMark {
            run,
            part,
            of,
            entry: 0,
            last: false,
        })
    }

    /// Each outcome waits for the next, so that the last can be marked.
    fn write_marked(
        &self,
        input: &Input,
        mut mark: ShardMark,
        document: &Document,
        out: Sink,
        observer: &dyn Observer,
    ) -> Result<Tally, Error> {
        let mut waiting: Option<Outcome> = None;
        let mut write = |outcome: Option<Outcome>, last: bool| {
            let Some(outcome) = outcome else {
                return Ok(());
            };
            (mark.entry, mark.last) = (mark.entry + 1, last);
            Ok::<_, Error>(
                out.write_all(
                    document
                        .item(&Outcome {
                            shard: Some(mark.clone()),
                            ..outcome
                        })
                        .as_bytes(),
                )?,
            )
        };
        let tally = self.run(
            input,
            observer,
            |outcome| outcome,
            |outcome| write(waiting.replace(outcome), false),
        )?;
        write(waiting, !tally.was_stopped && !tally.broke_off)?;
        Ok(tally)
    }

    fn write_best(
        &self,
        input: &Input,
        writer: &Writer,
        out: Sink,
        observer: &dyn Observer,
    ) -> Result<Tally, Error> {
        let (top, capacity) = (
            self.selection.top.filter(|_| !self.goal.lists_records()),
            writer.format.capacity(),
        );
        let (mut outcomes, mut tally) =
            self.best(input, top.into_iter().chain(capacity).min(), observer)?;
        tally.selected = tally.selected.min(top.unwrap_or(usize::MAX));
        match Some(outcomes.len()) == capacity && outcomes.len() < tally.selected {
            true => observer.notice(&Notice::PageFull(outcomes.len(), tally.selected)),
            false => tally.selected = outcomes.len(),
        }
        if let Some(mark) = self.shard_mark(input, writer) {
            let count = outcomes.len() as u64;
            for (entry, outcome) in (1..).zip(&mut outcomes) {
                let last = entry == count && !tally.was_stopped && !tally.broke_off;
                outcome.shard = Some(ShardMark {
                    entry,
                    last,
                    ..mark.clone()
                });
            }
        }
        outcomes
            .iter_mut()
            .for_each(|outcome| outcome.from.warnings.clear());
        self.write_outcomes(outcomes, writer, out, observer, &mut tally)
            .map(|()| tally)
    }

    /// Writes outcomes of this job. It solves them again where the format shows more than they hold.
    pub fn write_outcomes(
        &self,
        mut outcomes: Vec<Outcome>,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        observer: &dyn Observer,
        tally: &mut Tally,
    ) -> Result<(), Error> {
        let room =
            (MOVES_PER_PAGE / outcomes.len().max(1)).clamp(MOVES_PER_ENTRY.0, MOVES_PER_ENTRY.1);
        let detail = match writer.format {
            Format::Html => self.goal.scores().then_some(Detail::Choices(room)),
            Format::Pgn => Some(Detail::Variations),
            // Stored outcomes have neither arrows nor amounts.
            format => ((writer.amounts || format == Format::Svg)
                && outcomes.iter().any(lacks_amounts))
            .then_some(Detail::Line),
        };
        if let Some(detail) = detail {
            outcomes = self.elaborate(outcomes, detail, observer, tally)?;
        }
        let document = Document::new(writer, &self.profile, self.goal, &outcomes);
        Ok(out.write_all(
            document
                .whole(&outcomes, tally.selected.max(outcomes.len()))
                .as_bytes(),
        )?)
    }
}

fn lacks_amounts(outcome: &Outcome) -> bool {
    outcome
        .evaluation
        .iter()
        .flat_map(|evaluation| &evaluation.motifs)
        .any(|motif| motif.amounts.is_empty())
}
