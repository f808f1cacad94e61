//! The shards of a command that answers records. Each reads the whole input, and takes every Nth record.
//! Together they write just what one run would.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::held_notices::{HeldNotice, HeldNotices};
use crate::batch::runner::ranking::{self, Ranked};
use crate::batch::runner::run::{RecordCommand, Runner, Setup, Shortlist};
use crate::command::{Command, Context, Entry, Notice, Results, Shard, Tally, write};
use crate::error::Error;
use crate::input::RawRecord;
use crate::report::omissions::Omissions;
use crate::report::{Document, Format, Writer, html};
use crate::status::Status;
use crate::workbench::events::{EventQueue, notice_json};
use crate::workbench::request::Job;

/// Into how many shards the records can be cut. It is `None` for a single record, and for the jobs that
/// need all entries in one place.
pub fn shard_count(command: &Command, job: &Job, cores: usize) -> Option<usize> {
    let batch = Batch::new(command, job, Shard::WHOLE).ok()?;
    let needs_all_entries = match job.writer.format {
        Format::Svg => true,
        Format::Csv => job.writer.needs_all_entries() || batch.shortlist.is_some(),
        _ => false,
    };
    if needs_all_entries || batch.setup.shard.is_some() {
        return None;
    }
    let reading = &batch.setup.reading;
    let mut records = job.input.records(reading).take(cores.max(2));
    let first = records.next()?;
    let count = 1 + records.count();
    if count == 1 {
        return None;
    }
    // Only one who sees all the shards of an earlier run can tell whether they are complete.
    let is_from_shard = first
        .parse(reading)
        .stored
        .is_some_and(|stored| stored.shard.is_some());
    (!is_from_shard).then_some(count.min(cores))
}

/// What decides the place of one of a shard's entries in the whole ranking.
#[derive(Deserialize, Serialize)]
pub struct Candidate {
    score: Option<f64>,
    place_in_input: (Option<u64>, Option<usize>),
    idea: Option<String>,
    /// The number of its shard.
    part: u64,
    /// Its index among the entries of its shard.
    index: usize,
}

impl Ranked for Candidate {
    fn score(&self) -> f64 {
        self.score.unwrap_or(f64::NEG_INFINITY)
    }

    fn place_in_input(&self) -> (Option<u64>, Option<usize>) {
        self.place_in_input
    }

    fn idea(&self) -> Option<&str> {
        self.idea.as_deref()
    }
}

/// One shard's part of the output.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Piece {
    /// The text of each entry, after a number by which those of all shards are sorted.
    items: Vec<(u64, String)>,
    /// The data of the entries if the output is a page, where they have no text.
    page: Value,
    #[serde(with = "TallyFields")]
    tally: Tally,
    notices: Vec<HeldNotice>,
    omissions: Omissions,
}

/// Lets serde reach a tally, without making that part of the API.
#[derive(Deserialize, Serialize)]
#[serde(remote = "Tally")]
struct TallyFields {
    records: usize,
    solved: usize,
    unproved: usize,
    unsolvable: usize,
    skipped: usize,
    unknown: usize,
    failed: usize,
    selected: usize,
    was_stopped: bool,
    broke_off: bool,
    is_of_open_play: bool,
}

/// What a shard keeps between its first two steps.
#[derive(Debug, Default)]
pub struct Held {
    /// The best entries of a ranking, which are written once it is known which of them win.
    best: Vec<Entry>,
    piece: Piece,
}

/// One shard of a command.
pub struct Batch<'a> {
    command: &'a Command,
    records: &'a dyn RecordCommand,
    job: &'a Job,
    writer: &'a Writer,
    shard: Shard,
    setup: Setup,
    /// `None` if the entries are written in the order of the input.
    shortlist: Option<Shortlist>,
    doubts: Vec<Notice>,
}

impl<'a> Batch<'a> {
    pub fn new(command: &'a Command, job: &'a Job, shard: Shard) -> Result<Batch<'a>, Error> {
        command.check_format(&job.writer)?;
        let records = command.as_record_command()?;
        let setup = records.setup()?;
        Ok(Batch {
            command,
            records,
            job,
            writer: &job.writer,
            shard,
            shortlist: write::shortlist_that_fits(records, &job.writer),
            doubts: command.doubts_about_filters(&setup, &job.input)?,
            setup,
        })
    }

    fn document(&self) -> Document<'_> {
        Document::new(
            self.writer,
            &self.setup.profile,
            self.records.listing(),
            &[],
        )
    }

    fn runner<'b>(
        &self,
        context: &Context<'b>,
        notices: &'b HeldNotices,
    ) -> Result<Runner<'b>, Error> {
        let mut context = context.clone();
        context.observer = notices;
        Runner::new(self.setup.clone(), context)
    }

    /// Answers the shard's records, but for those that are `too_large`, and gives its candidates for
    /// a ranking.
    pub fn search(
        &self,
        held: &mut Held,
        too_large: &[usize],
        context: &Context,
    ) -> Result<Vec<Candidate>, Error> {
        let notices = HeldNotices::new(context.observer, 0);
        let mut runner = self.runner(context, &notices)?;
        let mut left_out = Vec::new();
        let mut taken = 0;
        let mut takes = |record: &RawRecord| {
            if too_large.get(left_out.len()) == Some(&taken) {
                left_out.push((taken, record.clone()));
                return false;
            }
            taken += 1;
            true
        };
        let all = self.job.input.records(&self.setup.reading);
        let mut records = all.filter(|record| self.shard.contains(record.index) && takes(record));

        let piece = &mut held.piece;
        if let Some(shortlist) = self.shortlist {
            let results = ranking::best(&runner, self.records, &mut records, shortlist)?;
            held.best = results.items;
            piece.tally = results.tally;
        } else {
            let detail = write::detail_for(self.records.listing(), self.writer);
            runner.judge.set_detail(detail, 1);
            let document = self.document();
            let render = |entry: Entry| (entry.index.unwrap_or_default(), document.item(&entry));
            piece.tally = runner.stream(self.records, &mut records, &render, &mut |item| {
                piece.items.push(item);
                Ok(())
            })?;
            piece.omissions = document.omissions;
        }
        piece.notices = notices.take();
        for (records_done, record) in left_out {
            self.count_as_too_large(record, records_done, piece);
        }
        let candidate = |(index, entry): (usize, &Entry)| Candidate {
            score: entry.answer.score(),
            place_in_input: entry.place_in_input(),
            idea: entry.idea().map(str::to_owned),
            part: self.shard.part,
            index,
        };
        Ok(held.best.iter().enumerate().map(candidate).collect())
    }

    fn count_as_too_large(&self, record: RawRecord, records_done: usize, piece: &mut Piece) {
        let cause = "it needs more memory than a browser gives, so it is left out";
        let notice = Notice::Unanswered {
            place: record.parse(&self.setup.reading).from.place,
            status: Status::Unknown,
            error: Error::Input(cause.into()),
        };
        piece.notices.push((records_done, notice_json(&notice)));
        piece.tally.records += 1;
        piece.tally.unknown += 1;
    }

    /// Writes those of the shard's entries that win against the `candidates` of all shards.
    pub fn write(
        &self,
        held: Held,
        candidates: Vec<Vec<Candidate>>,
        context: &Context,
    ) -> Result<Piece, Error> {
        let Held { best, mut piece } = held;
        let Some(shortlist) = self.shortlist else {
            return Ok(piece);
        };
        let mut winners: Vec<Candidate> = candidates.into_iter().flatten().collect();
        ranking::trim(&mut winners, shortlist);
        let mut best: Vec<Option<Entry>> = best.into_iter().map(Some).collect();
        let mut ranks = Vec::new();
        let mut results = Results {
            items: Vec::new(),
            tally: piece.tally,
            profile: self.setup.profile.clone(),
            listing: self.records.listing(),
        };
        for (rank, winner) in (0..).zip(&winners) {
            if winner.part == self.shard.part {
                ranks.push(rank);
                results.items.extend(best[winner.index].take());
            }
        }

        // These come after the notices of all records.
        let notices = HeldNotices::new(context.observer, usize::MAX);
        let runner = self.runner(context, &notices)?;
        write::complete_winners(runner, &mut results, self.writer, winners.len())?;
        piece.notices.extend(notices.take());
        let document = self.document();
        let texts = results.items.iter().map(|entry| document.item(entry));
        piece.items = ranks.into_iter().zip(texts).collect();
        if self.writer.format == Format::Html {
            piece.page = html::data(&results.items, winners.len(), &results.profile, self.writer);
        }
        piece.omissions = document.omissions;
        piece.tally = results.tally;
        Ok(piece)
    }

    /// The whole output and its tally, from the pieces of all shards in their order.
    pub fn join(&self, pieces: Vec<Piece>, events: &EventQueue) -> Result<(String, Tally), Error> {
        let document = self.document();
        let mut tally = Tally::default();
        let mut items = Vec::new();
        let mut pages = Vec::new();
        let mut notices = Vec::new();
        for (shard, piece) in pieces.into_iter().enumerate() {
            tally.add(&piece.tally);
            items.extend(
                piece
                    .items
                    .into_iter()
                    .map(|(order, text)| (order, shard, text)),
            );
            pages.push(piece.page);
            notices.extend(piece.notices);
            document.omissions.merge(piece.omissions);
        }
        items.sort_by_key(|&(order, ..)| order);
        notices.sort_by_key(|&(records_done, _)| records_done);
        for (_, notice) in notices {
            events.add_notice(notice);
        }
        if self.shortlist.is_some() {
            write::count_shown(&mut tally, items.len(), self.records, self.writer, events);
        }
        document.tell_omissions(events);
        self.command.tell_doubts(&self.doubts, &tally, events);

        let mut output = document.header();
        if self.writer.format == Format::Html {
            let sources: Vec<usize> = items.iter().map(|&(_, shard, _)| shard).collect();
            let data = html::merge::merge(pages, &sources);
            output += &*html::render(data, tally.selected, self.writer);
        } else {
            for (number, (_, _, text)) in (1..).zip(items) {
                output += &*document.prefix(number);
                output += &*text;
            }
        }
        Ok((output + document.footer(), tally))
    }
}
