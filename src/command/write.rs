//! Joins a run to a writer. It tells the run what the format will need, so that the writer is
//! given finished entries and never solves.

use std::io::Write;

use crate::batch::judge::question::Depth;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::{Detail, Listing};
use crate::batch::runner::context::Observer;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::ranking;
use crate::batch::runner::run::{RawRecords, RecordCommand, Results, Runner};
use crate::batch::runner::tally::Tally;
use crate::error::Error;
use crate::input::Input;
use crate::input::stored::ShardMark;
use crate::report::{Document, Format, Writer};

type Output<'a> = &'a mut (dyn Write + Send);

/// Refuses a format that has no place for variations, if `depth` asks for them.
pub fn check_shows_tree(depth: Depth, writer: &Writer) -> Result<(), Error> {
    let has_tree = matches!(depth, Depth::Tree | Depth::FullTree);
    if has_tree && matches!(writer.format, Format::Csv | Format::Epd | Format::Svg) {
        let cause = "the tree needs the format text, json, pgn, latex or olv";
        return Err(Error::Settings(cause.into()));
    }
    Ok(())
}

/// Refuses a format that has no place for similar problems.
pub fn check_shows_forerunners(writer: &Writer) -> Result<(), Error> {
    if !matches!(writer.format, Format::Text | Format::Json) {
        let cause = "what is similar needs the format text or json";
        return Err(Error::Settings(cause.into()));
    }
    Ok(())
}

/// How much of each solution this writer shows in such a list.
pub fn detail_for(listing: Listing, writer: &Writer) -> Detail {
    match writer.format {
        Format::Html if listing.has_scores() || writer.puzzle => Detail::Choices,
        Format::Pgn => Detail::Variations,
        Format::Olive => Detail::Analysis,
        Format::Svg => Detail::Amounts,
        _ if writer.amounts => Detail::Amounts,
        _ => Detail::MainLine,
    }
}

/// Writes the results of a run that has ended.
pub fn write_results(
    results: Results<Entry>,
    writer: &Writer,
    out: Output,
    observer: &dyn Observer,
) -> Result<Tally, Error> {
    let document = Document::new(writer, &results.profile, results.listing, &results.items);
    out.write_all(
        document
            .whole(&results.items, results.tally.selected)
            .as_bytes(),
    )?;
    document.tell_omissions(observer);
    Ok(results.tally)
}

/// Runs a command over an input, and writes its entries as early as the format allows.
pub fn write_entries(
    mut runner: Runner,
    command: &dyn RecordCommand,
    input: &Input,
    writer: &Writer,
    out: Output,
) -> Result<Tally, Error> {
    let listing = command.listing();
    let observer = runner.context.observer;
    let first_mark = first_shard_mark(&runner, input, writer);
    if command.shortlist().is_some() || writer.format.capacity().is_some() {
        let mut results = best_that_fit(&runner, command, input, writer)?;
        if let Some(mark) = first_mark {
            mark_entries(&mut results, mark);
        }
        let is_unscored_page = writer.format == Format::Html && !listing.has_scores();
        let depth = if is_unscored_page {
            Depth::Keys
        } else {
            Depth::Score
        };
        ranking::add_detail(runner, &mut results, depth, detail_for(listing, writer))?;
        return write_results(results, writer, out, observer);
    }
    runner.judge.set_detail(detail_for(listing, writer), 1);
    if writer.needs_all_entries() {
        return write_results(runner.collect(command, input)?, writer, out, observer);
    }
    let document = Document::new(writer, &runner.setup.profile, listing, &[]);
    let mut records = input.records(&runner.setup.reading);
    out.write_all(document.header().as_bytes())?;
    let tally = match first_mark {
        Some(mark) => write_shard(&runner, command, &mut records, mark, &document, out)?,
        None => write_items(&runner, command, &mut records, writer, out)?,
    };
    out.write_all(document.footer().as_bytes())?;
    Ok(tally)
}

/// Writes each entry as soon as those before it are written, with no header or footer.
pub fn write_items(
    runner: &Runner,
    command: &dyn RecordCommand,
    records: RawRecords,
    writer: &Writer,
    out: Output,
) -> Result<Tally, Error> {
    let document = Document::new(writer, &runner.setup.profile, command.listing(), &[]);
    let mut count = 0;
    let render = |entry: Entry| document.item(&entry);
    let tally = runner.stream(command, records, &render, &mut |item: String| {
        count += 1;
        let text = document.prefix(count) + &*item;
        Ok(out.write_all(text.as_bytes())?)
    })?;
    document.tell_omissions(runner.context.observer);
    Ok(tally)
}

/// The best entries, as many as the command wants and the format has room for.
fn best_that_fit(
    runner: &Runner,
    command: &dyn RecordCommand,
    input: &Input,
    writer: &Writer,
) -> Result<Results<Entry>, Error> {
    let mut shortlist = command.shortlist().unwrap_or_default();
    let wanted = shortlist.top.unwrap_or(usize::MAX);
    let capacity = writer.format.capacity().unwrap_or(usize::MAX);
    shortlist.top = Some(wanted.min(capacity));
    let mut results = ranking::best(runner, command, input, shortlist)?;
    let shown = results.items.len();
    let total = results.tally.selected.min(wanted);
    if shown == capacity && shown < total {
        results.tally.selected = total;
        runner
            .context
            .observer
            .notice(&Notice::PageFull { shown, total });
    } else {
        results.tally.selected = shown;
    }
    // The observer has heard these, and they would differ after a merge of shards.
    for entry in &mut results.items {
        entry.answer.origin.clear_warnings();
    }
    Ok(results)
}

/// The mark of a shard's first entry, if a shard is written as JSON. The name of the run in it is
/// the same for all shards of one input, on any machine.
fn first_shard_mark(runner: &Runner, input: &Input, writer: &Writer) -> Option<ShardMark> {
    let shard = runner
        .setup
        .shard
        .filter(|_| writer.format == Format::Json)?;
    Some(ShardMark {
        run: format!("{:08x}", input.fingerprint() as u32),
        part: shard.part,
        of: shard.of,
        entry: 1,
        last: false,
    })
}

/// Numbers the entries of a shard. The last is marked as such only if the run was complete.
fn mark_entries(results: &mut Results<Entry>, mut mark: ShardMark) {
    let count = results.items.len() as u64;
    for entry in &mut results.items {
        mark.last = mark.entry == count && results.tally.is_complete();
        entry.shard = Some(mark.clone());
        mark.entry += 1;
    }
}

/// Writes the entries of a shard with their marks. Each waits for the next, so that the last can be
/// marked as such.
fn write_shard(
    runner: &Runner,
    command: &dyn RecordCommand,
    records: RawRecords,
    mut mark: ShardMark,
    document: &Document,
    out: Output,
) -> Result<Tally, Error> {
    let mut write = |mut entry: Entry, is_last: bool| -> Result<(), Error> {
        mark.last = is_last;
        entry.shard = Some(mark.clone());
        mark.entry += 1;
        Ok(out.write_all(document.item(&entry).as_bytes())?)
    };
    let mut waiting = None;
    let mut write_previous = |entry| match waiting.replace(entry) {
        Some(previous) => write(previous, false),
        None => Ok(()),
    };
    let tally = runner.stream(command, records, &|entry| entry, &mut write_previous)?;
    if let Some(last) = waiting {
        write(last, tally.is_complete())?;
    }
    document.tell_omissions(runner.context.observer);
    Ok(tally)
}
