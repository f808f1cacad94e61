//! The three steps of one shard, whatever its job.

use serde::de::DeserializeOwned;

use super::{batch, composing};
use crate::command::{Command, Context, Shard, Tally};
use crate::error::Error;
use crate::text;
use crate::workbench::events::EventQueue;
use crate::workbench::request::{Finished, Job};

/// One worker's shard of a job.
#[derive(Debug)]
pub struct ShardRun {
    job: Job,
    shard: Shard,
    /// What a batch keeps between its steps.
    held: batch::Held,
}

impl ShardRun {
    /// Into how many shards a job can be cut for so many cores. It is `None` if it must run whole.
    pub fn count(job: &Job, cores: usize) -> Option<usize> {
        match job.command()? {
            Command::Compose(compose) => composing::can_be_sharded(compose).then_some(cores),
            command => batch::shard_count(command, job, cores),
        }
    }

    /// The shard with this index, from 0, of as many as [`ShardRun::count`] has given.
    pub fn new(job: Job, index: usize, count: usize) -> ShardRun {
        let shard = Shard {
            part: index as u64 + 1,
            of: count as u64,
        };
        ShardRun {
            job,
            shard,
            held: batch::Held::default(),
        }
    }

    /// The first step, which gives this shard's summary. `too_large` has the records on which earlier
    /// attempts ran out of memory, each as the number of records that were done by then.
    pub fn search(&mut self, too_large: &[usize], context: &Context) -> Result<String, Error> {
        match command_of(&self.job)? {
            Command::Compose(compose) => Ok(text::to_json(&composing::search(
                compose, self.shard, context,
            )?)),
            command => {
                let batch = batch::Batch::new(command, &self.job, self.shard)?;
                Ok(text::to_json(&batch.search(
                    &mut self.held,
                    too_large,
                    context,
                )?))
            }
        }
    }

    /// The second step, which gives this shard's piece of the output.
    pub fn write(&mut self, summaries: &[String], context: &Context) -> Result<String, Error> {
        match command_of(&self.job)? {
            // The few problems that are kept are not worth spreading, so they go on to the last step.
            Command::Compose(_) => Ok(summaries[self.shard.part as usize - 1].clone()),
            command => {
                let batch = batch::Batch::new(command, &self.job, self.shard)?;
                let held = std::mem::take(&mut self.held);
                Ok(text::to_json(&batch.write(
                    held,
                    parse_all(summaries)?,
                    context,
                )?))
            }
        }
    }

    /// The last step. The notices of all shards go to `events`, which is the context's observer too.
    pub fn join(
        &self,
        pieces: &[String],
        context: &Context,
        events: &EventQueue,
    ) -> Result<Finished, Error> {
        let (output, tally): (String, Tally) = match command_of(&self.job)? {
            Command::Compose(compose) => {
                composing::join(compose, parse_all(pieces)?, &self.job.writer, context)?
            }
            command => batch::Batch::new(command, &self.job, self.shard)?
                .join(parse_all(pieces)?, events)?,
        };
        Ok(self.job.finished(output, &tally))
    }
}

fn command_of(job: &Job) -> Result<&Command, Error> {
    let cause = || Error::Settings("this job cannot be cut into shards".into());
    job.command().ok_or_else(cause)
}

/// Parses what each shard has given.
fn parse_all<T: DeserializeOwned>(texts: &[String]) -> Result<Vec<T>, Error> {
    let parse = |text: &String| serde_json::from_str(text).map_err(std::io::Error::from);
    Ok(texts.iter().map(parse).collect::<Result<_, _>>()?)
}
