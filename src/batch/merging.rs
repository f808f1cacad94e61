//! Takes over the answers of earlier runs, and checks that their shards are all there.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use super::outcome::{GameContext, Outcome};
use super::verdict::Verdict;
use crate::input::Provenance;
use crate::input::stored::{Beauty, Remark, ShardMark, Stored};
use crate::scoring::Finding;
use crate::scoring::{Evaluation, MotifScore};
use crate::task::Stipulation;
use crate::task::Task;
use crate::task::parse_fen;
use crate::task::{notation, position};
use crate::text;

fn line<'a>(start: &Chess, words: impl IntoIterator<Item = &'a str>) -> Option<Vec<Move>> {
    let mut position = start.clone();
    let play = |word: &str| {
        word.parse::<UciMove>()
            .ok()?
            .to_move(&position)
            .ok()
            .inspect(|&played| position.play_unchecked(played))
    };
    words.into_iter().map(play).collect()
}

fn lines(start: &Chess, texts: &[String]) -> Option<Vec<Vec<Move>>> {
    texts
        .iter()
        .map(|text| line(start, text.split(' ')))
        .collect()
}

fn evaluation(start: &Chess, beauty: &Beauty) -> Option<Evaluation> {
    let motif = |(id, points): (&String, &f64)| MotifScore {
        id: id.clone(),
        points: *points,
        by_ply: Vec::new(),
        amounts: Vec::new(),
    };
    let finding = |remark: &Remark| Finding {
        motif: remark.motif.clone(),
        ply: remark.ply,
        points: remark.points,
        text: remark.text.clone(),
        squares: remark
            .squares
            .iter()
            .filter_map(|square| square.parse().ok())
            .collect(),
        arrows: Vec::new(),
        gist: None,
        shown_by: Vec::new(),
        amounts: Vec::new(),
    };
    Some(Evaluation {
        score: beauty.score,
        lines: beauty.lines.try_into().unwrap_or(u32::MAX),
        scored_lines: beauty.scored_lines.try_into().unwrap_or(u32::MAX),
        line_counts: (beauty.lines, beauty.scored_lines),
        motifs: beauty.motifs.iter().map(motif).collect(),
        main_line: line(start, beauty.main_line.iter().map(String::as_str))?,
        main_line_score: beauty.main_line_score,
        findings: beauty.findings.iter().map(finding).collect(),
        percentile: beauty.percentile,
        summary: beauty.summary.clone(),
    })
}

pub fn occasion(stored: &Stored) -> Option<GameContext> {
    stored.game.clone().map(|game| GameContext {
        game: game.game,
        ply: game.ply,
        played: game.played,
        fate: game.outcome,
        lead_up: game.lead_up,
        continuation: game.continuation,
        is_whole: game.whole,
    })
}

/// The outcome that was stored, unless its moves do not fit its position.
pub fn restored(stored: &Stored, from: &Provenance) -> Option<Outcome> {
    let mut outcome = Outcome::of(Provenance {
        warnings: Vec::new(),
        ..from.clone()
    });
    (outcome.status, outcome.message, outcome.shortest) =
        (stored.status, stored.message.clone(), stored.shortest);
    (outcome.twin, outcome.change) = (
        stored.twin.clone(),
        stored.change.clone().unwrap_or_default(),
    );
    outcome.twins = stored
        .twins
        .iter()
        .map(|twin| restored(twin, from))
        .collect::<Option<_>>()?;
    outcome.game = occasion(stored);
    let Some(fen) = &stored.fen else {
        return stored.beauty.is_none().then_some(outcome);
    };
    let start = parse_fen(fen).ok()?;
    let named = || stored.stipulation.as_deref().map(str::parse);
    let stipulation = stored
        .mate
        .map(Stipulation::mate)
        .or_else(named)
        .transpose()
        .ok()?;
    outcome.keys = lines(&start, &stored.keys)?.concat();
    outcome.solutions = lines(&start, stored.solutions.as_deref().unwrap_or(&[]))?;
    outcome.set_play = stored.set_play.as_ref().map(|set| {
        position::after_pass(&start)
            .and_then(|at| lines(&at, set))
            .unwrap_or_default()
    });
    outcome.proof = stored
        .pv
        .as_ref()
        .and_then(|pv| line(&start, pv.iter().map(String::as_str)));
    if let Some(faults) = stored.faults.clone() {
        let refuted = |(key, defences): (&String, &Vec<String>)| {
            let key = line(&start, [&**key])?[0];
            Some((
                key,
                lines(&notation::after(&start, key), defences)?.concat(),
            ))
        };
        let wrong_keys = stored
            .wrong_keys
            .iter()
            .map(refuted)
            .collect::<Option<_>>()?;
        outcome.verdict = Some(Verdict {
            faults,
            intended: stored.intended.unwrap_or(1),
            wrong_keys,
            ..Verdict::default()
        });
    }
    if let Some(beauty) = &stored.beauty {
        (outcome.evaluation, outcome.weights) =
            (Some(evaluation(&start, beauty)?), beauty.weights.clone());
    }
    outcome.task = Some(Task::new(start, stipulation));
    Some(outcome)
}

/// The shards that a merge has met, by their run.
#[derive(Default)]
pub struct Shards(BTreeMap<(String, u64), BTreeMap<u64, Seen>>);

#[derive(Default)]
struct Seen {
    entries: BTreeSet<u64>,
    last: Option<u64>,
    is_repeated: bool,
}

impl Shards {
    /// Whether this entry is new.
    pub fn note(&mut self, mark: ShardMark) -> bool {
        let seen = self
            .0
            .entry((mark.run, mark.of))
            .or_default()
            .entry(mark.part)
            .or_default();
        seen.last = seen.last.or(mark.last.then_some(mark.entry));
        let is_new = seen.entries.insert(mark.entry);
        seen.is_repeated |= !is_new;
        is_new
    }

    pub fn faults(&self) -> Vec<String> {
        const NAMED: usize = 20;
        let mut faults = Vec::new();
        for ((_, of), parts) in &self.0 {
            let missing = (1..=*of)
                .filter(|part| !parts.contains_key(part))
                .take(NAMED + 1);
            let missing = missing.enumerate().map(|(i, part)| {
                if i < NAMED {
                    format!("{part}/{of}")
                } else {
                    "more".into()
                }
            });
            match text::list(missing) {
                list if list.contains(' ') => {
                    faults.push(format!("shards {list} are missing, or found nothing"))
                }
                list if !list.is_empty() => {
                    faults.push(format!("shard {list} is missing, or found nothing"))
                }
                _ => {}
            }
            for (part, seen) in parts {
                if seen.is_repeated {
                    faults.push(format!(
                        "shard {part}/{of} is given twice; its entries count once"
                    ));
                }
                if seen.last != Some(seen.entries.len() as u64) {
                    faults.push(format!("shard {part}/{of} is cut short"));
                }
            }
        }
        faults
    }
}
