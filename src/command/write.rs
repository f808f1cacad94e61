//! Joins a run to a writer. It tells the run what the format will need, so that the writer is
//! given finished entries and never solves.

use std::io::Write;

use crate::batch::judge::question::Depth;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::{Detail, Listing};
use crate::batch::runner::context::Observer;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::ranking;
use crate::batch::runner::run::{RawRecords, RecordCommand, Results, Runner, Shortlist};
use crate::batch::runner::tally::Tally;
use crate::error::{Error, OptionError};
use crate::input::Input;
use crate::input::stored::ShardMark;
use crate::report::{Document, Format, Writer};

type Output<'a> = &'a mut (dyn Write + Send);

/// Refuses a format that has no place for variations, if `depth` asks for them.
pub fn check_shows_tree(depth: Depth, writer: &Writer) -> Result<(), Error> {
    let has_tree = matches!(depth, Depth::Tree | Depth::FullTree);
    if has_tree && writer.column {
        return Err(OptionError::Conflict("column", "tree").into());
    }
    if has_tree && matches!(writer.format, Format::Csv | Format::Epd | Format::Svg) {
        let cause = "the tree needs the format text, json, pgn, latex or olv";
        return Err(Error::Settings(cause.into()));
    }
    Ok(())
}

/// Refuses a format that has no place for a column, if the writer asks for one.
pub fn check_shows_column(writer: &Writer) -> Result<(), Error> {
    if writer.column && !matches!(writer.format, Format::Text | Format::Json | Format::Latex) {
        let cause = "it needs the format text, json or latex";
        return Err(OptionError::invalid("column", cause).into());
    }
    Ok(())
}

/// Refuses any format but text and JSON, since the others have no place for `what`.
pub fn check_text_or_json(what: &str, writer: &Writer) -> Result<(), Error> {
    if !matches!(writer.format, Format::Text | Format::Json) {
        let cause = format!("{what} needs the format text or json");
        return Err(Error::Settings(cause));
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
        Format::Latex => Detail::Column,
        _ if writer.column => Detail::Column,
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
    let mut records = input.records(&runner.setup.reading);
    if let Some(shortlist) = shortlist_that_fits(command, writer) {
        let mut results = ranking::best(&runner, command, &mut records, shortlist)?;
        let shown = results.items.len();
        count_shown(&mut results.tally, shown, command, writer, observer);
        if let Some(mark) = first_mark {
            mark_entries(&mut results, mark);
        }
        complete_winners(runner, &mut results, writer, shown)?;
        return write_results(results, writer, out, observer);
    }
    if runner.setup.detail == Detail::MainLine {
        runner.judge.set_detail(detail_for(listing, writer), 1);
    }
    if writer.needs_all_entries() {
        return write_results(runner.collect(command, input)?, writer, out, observer);
    }
    let document = Document::new(writer, &runner.setup.profile, listing, &[]);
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

/// How many of the best entries the command wants and the format has room for. It is `None` if all
/// entries are written, in the order of the input.
pub fn shortlist_that_fits(command: &dyn RecordCommand, writer: &Writer) -> Option<Shortlist> {
    let Some(capacity) = writer.format.capacity() else {
        return command.shortlist();
    };
    let mut shortlist = command.shortlist().unwrap_or_default();
    shortlist.top = Some(shortlist.top.unwrap_or(capacity).min(capacity));
    Some(shortlist)
}

/// Counts as selected the entries of a ranking that are shown. If the format has no room for all that
/// are wanted, it counts those, and says so.
pub fn count_shown(
    tally: &mut Tally,
    shown: usize,
    command: &dyn RecordCommand,
    writer: &Writer,
    observer: &dyn Observer,
) {
    let wanted = command.shortlist().and_then(|shortlist| shortlist.top);
    let total = tally.selected.min(wanted.unwrap_or(usize::MAX));
    if Some(shown) == writer.format.capacity() && shown < total {
        tally.selected = total;
        observer.notice(&Notice::PageFull { shown, total });
    } else {
        tally.selected = shown;
    }
}

/// Gives the winners of a ranking all that the format shows of them, when it shows so many in all.
pub fn complete_winners(
    runner: Runner,
    results: &mut Results<Entry>,
    writer: &Writer,
    shown: usize,
) -> Result<(), Error> {
    // The observer has heard these, and they would differ after a merge of shards.
    for entry in &mut results.items {
        entry.answer.origin.clear_warnings();
    }
    let is_unscored_page = writer.format == Format::Html && !results.listing.has_scores();
    let depth = if is_unscored_page {
        Depth::Keys
    } else {
        Depth::Score
    };
    let detail = detail_for(results.listing, writer);
    ranking::add_detail(runner, results, depth, detail, shown)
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
