//! The shards of a search for problems. Each takes walks of its own for the whole time. At the end, one
//! worker proves the best settings of all again, and chooses among them.

use serde::{Deserialize, Serialize};
use shakmaty::Board;

use crate::batch::commands::compose::{best_entries, checked_walks};
use crate::batch::runner::run::Runner;
use crate::command::{Compose, Context, Listing, Shard, Tally, write};
use crate::compose::{Draft, Findings};
use crate::error::Error;
use crate::input::popeye::parse_lone_twin;
use crate::report::Writer;

/// How far apart the numbers of the shards' first walks are. As a prime, it starts each shard on another
/// placement of the scheme.
const WALKS_PER_SHARD: u64 = 1_000_003;

/// A search that counts its candidates must give the same on any number of cores.
pub fn can_be_sharded(compose: &Compose) -> bool {
    compose.search.candidates.is_none()
}

/// What a shard has found: its best problems, or else its nearest setting.
#[derive(Deserialize, Serialize)]
pub struct Summary {
    settings: Vec<Setting>,
    was_stopped: bool,
}

/// A draft as text, with the place of its scheme.
#[derive(Deserialize, Serialize)]
struct Setting {
    board: String,
    twinnings: Vec<Option<String>>,
    placement: usize,
}

impl Setting {
    fn new(draft: &Draft, placement: usize) -> Setting {
        let twinnings = draft.twinnings.iter();
        Setting {
            board: draft.board.to_string(),
            twinnings: twinnings
                .map(|change| Some(change.as_ref()?.to_string()))
                .collect(),
            placement,
        }
    }

    fn to_draft(&self) -> Draft {
        let board: Board = self.board.parse().expect("a board reads back");
        let change = |text: &String| parse_lone_twin(text).expect("a change reads back").changes[0];
        let twinnings = self.twinnings.iter();
        Draft {
            twinnings: twinnings.map(|text| text.as_ref().map(change)).collect(),
            ..Draft::new(board)
        }
    }
}

pub fn search(compose: &Compose, shard: Shard, context: &Context) -> Result<Summary, Error> {
    let runner = Runner::new(compose.setup()?, context.clone())?;
    let (spec, placements) = compose.spec_and_placements(&runner.setup.profile)?;
    let walks = checked_walks(&runner, &spec, &placements, compose.plan())?;
    let (found, tally) = walks.run((shard.part - 1) * WALKS_PER_SHARD)?;
    let best = found.problems.iter().take(walks.plan.top);
    let mut settings: Vec<Setting> = best
        .map(|problem| Setting::new(&problem.draft, problem.placement))
        .collect();
    if let Some(nearest) = found.nearest.filter(|_| settings.is_empty()) {
        settings.push(Setting::new(&nearest.draft, nearest.placement));
    }
    Ok(Summary {
        settings,
        was_stopped: tally.was_stopped,
    })
}

/// The output and its tally, from what all shards have found.
pub fn join(
    compose: &Compose,
    summaries: Vec<Summary>,
    writer: &Writer,
    context: &Context,
) -> Result<(String, Tally), Error> {
    let runner = Runner::new(compose.setup()?, context.for_finishing())?;
    let (spec, placements) = compose.spec_and_placements(&runner.setup.profile)?;
    let walks = checked_walks(&runner, &spec, &placements, compose.plan())?;
    let mut found = Findings::default();
    let mut tally = Tally::default();
    for summary in summaries {
        tally.was_stopped |= summary.was_stopped;
        for setting in summary.settings {
            walks.merge(
                walks.examine(setting.to_draft(), setting.placement)?,
                &mut found,
            );
        }
    }
    walks.tell_nearest(&found);
    let detail = write::detail_for(Listing::Ranking, writer);
    let results = best_entries(
        runner,
        found,
        tally,
        &placements[0],
        compose.plan(),
        None,
        detail,
    )?;
    Ok((writer.render(&results), results.tally))
}
