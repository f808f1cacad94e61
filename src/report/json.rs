//! JSON Lines: one object a record.

use shakmaty::{Chess, Move};

use super::{advice, tree_json};
use crate::batch::outcome::Outcome;
use crate::input::stored::{Beauty, InGame, Remark, Stored};
use crate::scoring::Evaluation;
use crate::scoring::Finding;
use crate::scoring::Profile;
use crate::task::notation::{uci, uci_line};

/// With a profile, it gives the amounts of that profile's terms too.
pub fn line(outcome: &Outcome, amounts_of: Option<&Profile>) -> String {
    serde_json::to_string(&stored(outcome, amounts_of)).expect("an outcome is plain data") + "\n"
}

fn stored(outcome: &Outcome, amounts_of: Option<&Profile>) -> Stored {
    let is_twin = outcome.twin.is_some();
    let game = outcome.game.clone().map(|game| InGame {
        game: game.game,
        ply: game.ply,
        played: game.played,
        outcome: game.fate,
        lead_up: game.lead_up,
        continuation: game.continuation,
        whole: game.is_whole,
    });
    let mut stored = Stored {
        id: outcome.from.id.clone(),
        twin: outcome.twin.clone(),
        change: Some(outcome.change.clone()).filter(|change| !change.is_empty()),
        fen: outcome.fen(),
        stipulation: outcome
            .stipulation()
            .map(|stipulation| stipulation.to_string()),
        status: outcome.status,
        message: outcome.message.clone(),
        mate: outcome.mate(),
        shortest: outcome.shortest,
        complete: outcome.proof.as_ref().map(|_| false),
        game,
        suggestions: outcome
            .suggestions
            .as_ref()
            .map(|all| all.iter().map(advice::suggestion).collect()),
        similar: outcome
            .forerunners
            .as_ref()
            .map(|all| all.iter().map(advice::forerunner).collect()),
        twins: outcome
            .twins
            .iter()
            .map(|twin| stored(twin, amounts_of))
            .collect(),
        meta: if is_twin {
            Default::default()
        } else {
            outcome.from.fields.clone()
        },
        warnings: outcome.from.warnings.clone(),
        index: outcome.index,
        shard: outcome.shard.clone(),
        ..Stored::default()
    };
    let Some(start) = outcome.position() else {
        return stored;
    };
    let joined = |lines: &[Vec<Move>]| {
        lines
            .iter()
            .map(|line| uci_line(start, line).join(" "))
            .collect()
    };
    let is_helped = outcome
        .stipulation()
        .is_some_and(|stipulation| stipulation.genre().is_help());
    stored.keys = uci_line(start, &outcome.keys);
    stored.solutions = is_helped.then(|| joined(&outcome.solutions));
    stored.set_play = outcome.set_play.as_deref().map(joined);
    stored.pv = outcome.proof.as_ref().map(|line| uci_line(start, line));
    stored.tree = outcome
        .analysis
        .as_ref()
        .map(|analysis| tree_json::write(start, analysis));
    stored.beauty = outcome
        .evaluation
        .as_ref()
        .map(|evaluation| beauty(start, evaluation, &outcome.weights, amounts_of));
    if let Some(verdict) = &outcome.verdict {
        (stored.sound, stored.faults) = (Some(verdict.is_sound()), Some(verdict.faults.clone()));
        stored.intended = Some(verdict.intended).filter(|&count| count != 1);
        stored.wrong_keys = verdict
            .wrong_keys
            .iter()
            .map(|(key, defences)| (uci(start, *key), uci_line(start, defences)))
            .collect();
    }
    stored
}

fn beauty(
    start: &Chess,
    evaluation: &Evaluation,
    weights: &str,
    amounts_of: Option<&Profile>,
) -> Beauty {
    let remark = |finding: &Finding| Remark {
        motif: finding.motif.clone(),
        ply: finding.ply,
        points: finding.points,
        text: finding.text.clone(),
        squares: finding.squares.iter().map(ToString::to_string).collect(),
    };
    Beauty {
        lines: evaluation.line_counts.0,
        scored_lines: evaluation.line_counts.1,
        score: evaluation.score,
        percentile: evaluation.percentile,
        summary: evaluation.summary.clone(),
        motifs: evaluation
            .motifs
            .iter()
            .map(|motif| (motif.id.clone(), motif.points))
            .collect(),
        amounts: amounts_of.map(|profile| profile.amounts(evaluation).into_iter().collect()),
        main_line: uci_line(start, &evaluation.main_line),
        main_line_score: evaluation.main_line_score,
        findings: evaluation.findings.iter().map(remark).collect(),
        weights: weights.to_owned(),
    }
}
