//! Builds endgame tables ahead of need.

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use krasa::solver::{TableBuilder, TableInfo};
use krasa::{Error, Limit, text};

use super::console::{self, tell};
use super::output::Output;

/// Builds the tables of either game, and prints a row for each. `describe_longest` puts the plies
/// of a longest win into the game's own words.
pub fn build<E: Display>(
    endings: &[E],
    threads: Option<u16>,
    bytes: impl Fn(&E) -> usize,
    build: impl Fn(&E, &TableBuilder) -> Result<TableInfo, Error>,
    describe_longest: impl Fn(u8) -> String,
) -> Result<ExitCode, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    let start = Instant::now();
    console::stop_on_signals(stop.clone());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(endings.len() as u64).with_style(style);
    let progress = |name: &str, plies: usize| bar.set_message(format!("{name}, ply {plies}"));
    let mut builder = TableBuilder::new(&stop);
    builder.threads = threads.map_or(builder.threads, usize::from);
    builder.progress = &progress;
    let folder = TableBuilder::folder().unwrap_or_default();
    let megabytes = endings.iter().map(bytes).sum::<usize>() as f64 / 1e6;
    tell(&format!(
        "{} of {megabytes:.0} MB in all, in {}",
        text::counted(endings.len(), "table"),
        folder.display()
    ));
    for ending in endings {
        let info = match build(ending, &builder) {
            Err(Error::Limit(Limit::Stopped)) => return Ok(ExitCode::from(console::INTERRUPTED)),
            other => other?,
        };
        if let Some(trouble) = info.trouble {
            return Err(Error::Settings(format!(
                "cannot keep tables in {}: {trouble}; KRASA_CACHE names another folder",
                folder.display()
            )));
        }
        let longest = info.longest.map_or("no win".into(), &describe_longest);
        let megabytes = info.bytes as f64 / 1e6;
        let row = format!("{:<14}{megabytes:>9.1} MB  {longest}\n", ending.to_string());
        bar.suspend(|| Output::print(None, &row))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    tell(&format!(
        "ready after {:.1} s",
        start.elapsed().as_secs_f64()
    ));
    Ok(ExitCode::SUCCESS)
}
