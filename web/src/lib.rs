//! krasa for a worker in a browser. `site/workers/worker.js` is the only caller.
//!
//! A request is the same JSON as the server takes, and becomes the same typed command. A function that
//! fails throws the JSON of the server's refusal.

#![cfg(target_family = "wasm")]

mod allocator;
mod host;
mod watch;

use std::rc::Rc;

use krasa::Error;
use krasa::command::Context;
use krasa::solver::Solver;
use krasa::workbench::{self, GAMES, Job, ShardRun};
use wasm_bindgen::prelude::*;

use watch::Watch;

/// The shards of a job divide one hash table's memory among them, but each has at least so many MiB.
const MIN_HASH: usize = 16;

unsafe extern "C" {
    fn __wasm_call_ctors();
}

#[wasm_bindgen(start)]
fn start() {
    // SAFETY: this runs once, before anything else. The constructors are those that register the motifs.
    unsafe { __wasm_call_ctors() };
    std::panic::set_hook(Box::new(|panic| host::note_panic(&panic.to_string())));
    workbench::set_poll(watch::poll);
}

/// Answers a request that needs no progress, as JSON: what the forms offer, or a turn of a game.
#[wasm_bindgen]
pub fn ask(route: &str, body: &str) -> Result<String, String> {
    let watch = Watch::start(None);
    let answer = if GAMES.contains(&route) {
        workbench::play(route, body.as_bytes(), watch.flags.stop.clone())
    } else {
        workbench::choices(None)
    };
    answer.map_err(refusal)
}

/// A saved page, with all but its data.
#[wasm_bindgen(js_name = savedPage)]
pub fn saved_page() -> String {
    workbench::saved_page()
}

/// Into how many shards a job can be cut for so many cores, unless it must run whole.
#[wasm_bindgen(js_name = countShards)]
pub fn count_shards(name: &str, body: &str, cores: usize) -> Result<Option<usize>, String> {
    Ok(ShardRun::count(&parse(name, body)?, cores))
}

/// Runs a whole job, and gives its last event.
#[wasm_bindgen]
pub fn run(name: &str, body: &str) -> Result<String, String> {
    let job = parse(name, body)?;
    let watch = Watch::start(Some(job.input.clone()));
    let finished = job.run(&watch.context());
    watch.tell();
    Ok(workbench::output_event(finished.map_err(refusal)?).to_string())
}

/// How many records the job at hand has done. It may be asked after a trap.
#[wasm_bindgen(js_name = recordsDone)]
pub fn records_done() -> usize {
    watch::records_done()
}

/// This worker's shard of a job. [`ShardRun`] describes its three steps.
#[wasm_bindgen]
pub struct Shard {
    run: ShardRun,
    watch: Rc<Watch>,
    hash: usize,
}

#[wasm_bindgen]
impl Shard {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, body: &str, index: usize, count: usize) -> Result<Shard, String> {
        let job = parse(name, body)?;
        Ok(Shard {
            watch: Watch::start(Some(job.input.clone())),
            run: ShardRun::new(job, index, count),
            hash: (Solver::DEFAULT_HASH / count).max(MIN_HASH),
        })
    }

    pub fn search(&mut self, too_large: &[usize]) -> Result<String, String> {
        let summary = self.run.search(too_large, &context(&self.watch, self.hash));
        self.watch.tell();
        summary.map_err(refusal)
    }

    pub fn write(&mut self, summaries: Vec<String>) -> Result<String, String> {
        let context = context(&self.watch, self.hash);
        self.run.write(&summaries, &context).map_err(refusal)
    }

    /// Gives the job's last event.
    pub fn join(&self, pieces: Vec<String>) -> Result<String, String> {
        let context = context(&self.watch, self.hash);
        let finished = self.run.join(&pieces, &context, &self.watch.events);
        self.watch.tell();
        Ok(workbench::output_event(finished.map_err(refusal)?).to_string())
    }
}

fn context(watch: &Watch, hash: usize) -> Context<'_> {
    let mut context = watch.context();
    context.resources.hash = hash;
    context
}

/// The job of a request. Its input is the host's file, if that has one.
fn parse(name: &str, body: &str) -> Result<Job, String> {
    let job = match host::file() {
        Some(file) => Job::parse_with_file(name, body.as_bytes(), file),
        None => Job::parse(name, body.as_bytes(), None),
    };
    job.map_err(refusal)
}

fn refusal(error: Error) -> String {
    let error = match error {
        Error::Option(error) if error.option().starts_with("engine") => Error::Settings(
            "an engine can be chosen only in the installed program; a browser has krasa's own"
                .into(),
        ),
        error => error,
    };
    workbench::error_event(error).to_string()
}
