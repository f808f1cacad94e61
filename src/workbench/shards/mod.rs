//! Runs one job on several workers that share no memory, as those of a browser are.
//!
//! Each worker takes one shard of the job through three steps. The host only passes texts between them.
//!
//! 1. Each searches its shard, and gives a summary of what it has found.
//! 2. Each gets all the summaries, and writes its piece of the output.
//! 3. The first gets all the pieces, and joins them.

mod batch;
mod composing;
mod held_notices;
mod run;

pub use run::ShardRun;
