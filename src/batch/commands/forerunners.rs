//! Finds forerunners with an inverted index. The problems that are sought are indexed by fragments
//! of their positions and by their play, and the collection streams past the index.

use std::collections::HashMap;

use shakmaty::Chess;

use crate::batch::results::entry::Forerunner;
use crate::batch::runner::notice::Notice;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::Runner;
use crate::batch::runner::tally::Tally;
use crate::compose::{Distance, MAX_EDITS, Shape, play, transformation_text};
use crate::error::Error;
use crate::hash::BuildStableHasher;
use crate::input::{Input, Provenance, RawRecord};
use crate::solver::{Solver, Uniqueness};
use crate::status::Status;
use crate::task::Task;
use crate::text;

/// The play of longer problems is not compared, since all of the collection would have to be solved.
const MAX_MOVES_COMPARED: u32 = 3;

/// A problem whose forerunners are sought.
pub struct Query {
    shape: Shape,
    /// Its file and line, so that it is not found as its own forerunner.
    place: String,
    /// A hash of its key and mates. See [`play_hash`].
    play_hash: Option<u64>,
}

impl Query {
    pub fn new(position: &Chess, place: String, play_hash: Option<u64>) -> Query {
        Query {
            shape: Shape::of(position),
            place,
            play_hash,
        }
    }
}

/// A hash of the key and the mates of a short, sound problem. It is the same for a mirrored or
/// shifted setting. Other problems have none.
pub fn play_hash(task: &Task, solver: &Solver) -> Option<u64> {
    let stipulation = task.stipulation?;
    if stipulation.moves() > MAX_MOVES_COMPARED {
        return None;
    }
    let solver = solver.within(task.limits);
    let Ok(Uniqueness::Unique(solution)) = solver.uniqueness(&task.position, stipulation) else {
        return None;
    };
    let variations = play::continuations(&solution).ok()?;
    Shape::of(&task.position).play_hash(solution.keys()[0], &variations)
}

/// For each query, its `top` nearest problems in the `known` collection, nearest first.
pub fn find(
    runner: &Runner,
    queries: &[Query],
    known: &Input,
    top: usize,
) -> Result<Vec<Vec<Forerunner>>, Error> {
    let postings = postings(queries);
    let index = Index::new(queries, &postings);
    let mut nearest = vec![Vec::<Forerunner>::new(); queries.len()];
    let mut tally = Tally::default();
    runner.map_in_order(
        known.records(&runner.setup.reading),
        |record| index.compare_record(runner, record),
        |(matches, log)| {
            for Match { query, forerunner } in matches {
                let list = &mut nearest[query];
                let rank = list.partition_point(|other| other.edits <= forerunner.edits);
                list.insert(rank, forerunner);
                list.truncate(top.max(1));
            }
            log.flush(&mut tally, runner.context.observer);
            Ok(())
        },
    )?;
    Ok(nearest)
}

/// Says that the query with this number has a fragment, or a play, with this hash.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Posting {
    hash: u64,
    query: u32,
}

/// The postings of all queries, sorted by hash.
fn postings(queries: &[Query]) -> Vec<Posting> {
    let mut postings = Vec::new();
    for (number, query) in (0..).zip(queries) {
        let hashes = query
            .shape
            .fragments(true)
            .into_iter()
            .chain(query.play_hash);
        postings.extend(hashes.map(|hash| Posting {
            hash,
            query: number,
        }));
    }
    postings.sort_unstable();
    postings
}

struct Index<'a> {
    queries: &'a [Query],
    by_hash: HashMap<u64, &'a [Posting], BuildStableHasher>,
    /// Whether any query has a play hash. If none has, the collection need not be solved.
    compares_play: bool,
}

/// A known problem that is like the query with this number.
struct Match {
    query: usize,
    forerunner: Forerunner,
}

impl<'a> Index<'a> {
    fn new(queries: &'a [Query], postings: &'a [Posting]) -> Index<'a> {
        let groups = postings.chunk_by(|a, b| a.hash == b.hash);
        Index {
            queries,
            by_hash: groups.map(|group| (group[0].hash, group)).collect(),
            compares_play: queries.iter().any(|query| query.play_hash.is_some()),
        }
    }

    /// Compares a known record's diagram and twins with the queries.
    fn compare_record(&self, runner: &Runner, record: RawRecord) -> (Vec<Match>, RecordLog) {
        let record = record.parse(&runner.setup.reading);
        let mut matches = Vec::new();
        let mut log = RecordLog::default();
        for task in record.tasks(runner.setup.limits) {
            match task {
                Ok(task) => matches.extend(self.compare(&task, &record.from, &runner.judge.solver)),
                Err(Error::Unsupported(_)) => {}
                Err(error) => log.add_notice(Notice::Unanswered {
                    place: record.from.place.clone(),
                    status: Status::Error,
                    error,
                }),
            }
        }
        (matches, log)
    }

    /// The queries that are within a few edits of a known problem, or have the same play.
    fn compare(&self, task: &Task, from: &Provenance, solver: &Solver) -> Vec<Match> {
        let shape = Shape::of(&task.position);
        let own_play = if self.compares_play {
            play_hash(task, solver)
        } else {
            None
        };
        let mut matches = Vec::new();
        for number in self.candidates(&shape, own_play) {
            let query = &self.queries[number];
            if query.place == from.place {
                continue;
            }
            let distance = query.shape.distance(&shape);
            let has_same_play = own_play.is_some() && own_play == query.play_hash;
            if distance.edits <= MAX_EDITS || has_same_play {
                let forerunner = Forerunner {
                    from: from.clone(),
                    position: task.position.clone(),
                    edits: distance.edits,
                    reason: reason(distance, has_same_play),
                };
                matches.push(Match {
                    query: number,
                    forerunner,
                });
            }
        }
        matches
    }

    /// The numbers of the queries that share a fragment or the play with a problem, in order.
    fn candidates(&self, shape: &Shape, play_hash: Option<u64>) -> Vec<usize> {
        let hashes = shape.fragments(false).into_iter().chain(play_hash);
        let postings = hashes.filter_map(|hash| self.by_hash.get(&hash).copied());
        let mut numbers: Vec<usize> = postings
            .flatten()
            .map(|posting| posting.query as usize)
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

/// In what way two problems are alike, such as "2 edits apart, mirrored".
fn reason(distance: Distance, has_same_play: bool) -> String {
    let transformation = transformation_text(distance.is_mirrored, distance.is_shifted);
    match distance.edits {
        0 => format!("the same position{transformation}"),
        edits @ ..=MAX_EDITS => {
            let edits = text::counted(edits, "edit");
            let play = if has_same_play {
                ", with the same play"
            } else {
                ""
            };
            format!("{edits} apart{transformation}{play}")
        }
        _ => "the same key and mates in another setting".into(),
    }
}
