//! Writes JSON Lines, with one object for each record.

use shakmaty::{Chess, Move};

use super::writer::Writer;
use super::{advice, column, explanation, tree_json};
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::input::statement::SolutionCount;
use crate::input::stored::{Beauty, InGame, Stored, StoredFinding, StoredPlay, StoredVariation};
use crate::play::{Evidence, Play, Variation};
use crate::scoring::{Evaluation, Finding, Profile};
use crate::status::Status;
use crate::task::notation::{uci, uci_line, uci_with_passes};
use crate::text;

/// One line of JSON, for an entry that `profile` has scored.
pub fn line(entry: &Entry, writer: &Writer, profile: &Profile) -> String {
    let standard = entry.standard.as_ref();
    let profile = standard.map_or(profile, |standard| &standard.profile);
    let amounts_of = writer.amounts.then_some(profile);
    let mut stored = to_stored(&entry.answer, amounts_of);
    stored.explanation = standard.map(|standard| explanation::json(entry, standard));
    if writer.column || standard.is_some() {
        let room = column::Room::USUAL;
        stored.column = Some(column::lines(
            &entry.answer,
            &entry.twins,
            writer.letters,
            room,
        ));
    }
    stored.meta = entry.answer.origin.record.fields.clone();
    let original = &entry.answer.origin.record.original;
    stored.posed = original.posed.as_deref().cloned();
    stored.zero_position = original
        .zero_position
        .as_ref()
        .map(|zero| zero.board.to_string());
    stored.twins = entry
        .twins
        .iter()
        .map(|twin| to_stored(twin, amounts_of))
        .collect();
    if let Some(suggestions) = &entry.suggestions {
        stored.suggestions = Some(suggestions.iter().map(advice::suggestion_json).collect());
    }
    if let Some(forerunners) = &entry.forerunners {
        stored.similar = Some(forerunners.iter().map(advice::forerunner_json).collect());
    }
    stored.pattern = entry.placement.as_ref().map(advice::placement_json);
    stored.index = entry.index;
    stored.shard = entry.shard.clone();
    text::to_json(&stored) + "\n"
}

/// The stored form of an answer, with only the fields that both a diagram and a twin have.
fn to_stored(answer: &Answer, amounts_of: Option<&Profile>) -> Stored {
    let twin = answer.origin.twin.as_ref();
    let game = answer.origin.game.clone().map(|game| InGame {
        game: game.game,
        ply: game.ply,
        played: game.played,
        outcome: game.outcome,
        lead_up: game.lead_up,
        continuation: game.continuation,
        whole: game.is_whole,
    });
    let mut stored = Stored {
        id: answer.origin.record.id.clone(),
        twin: twin.map(|twin| twin.label.clone()),
        change: Some(answer.change().to_owned()).filter(|change| !change.is_empty()),
        duplex: answer.is_duplex(),
        fen: answer.fen(),
        legal: answer.is_illegal.then_some(false),
        stipulation: answer
            .stipulation()
            .map(|stipulation| stipulation.to_string()),
        status: answer.status,
        message: answer.message.clone(),
        mate: answer.mate(),
        shortest: answer.solution.shortest,
        complete: answer.solution.proof.as_ref().map(|_| false),
        game,
        warnings: answer.origin.record.warnings.clone(),
        ..Stored::default()
    };
    if let Some(start) = answer.position() {
        add_solution(&mut stored, answer, start, amounts_of);
        add_stated_solution(&mut stored, answer, start);
    }
    stored
}

/// Fills in the fields that need a position: the moves, the score and the verdict.
fn add_solution(stored: &mut Stored, answer: &Answer, start: &Chess, amounts_of: Option<&Profile>) {
    let to_uci_lines = |lines: &[Vec<Move>]| {
        lines
            .iter()
            .map(|line| uci_line(start, line).join(" "))
            .collect()
    };
    stored.keys = uci_line(start, &answer.solution.keys);
    stored.solutions = answer
        .is_help_play()
        .then(|| to_uci_lines(&answer.solution.help_lines));
    stored.set_play = answer.solution.set_play.as_deref().map(to_uci_lines);
    stored.pv = answer
        .solution
        .proof
        .as_ref()
        .map(|line| uci_line(start, line));
    stored.tree = answer
        .analysis
        .as_ref()
        .map(|analysis| tree_json::write(start, analysis));
    stored.beauty = answer
        .evaluation
        .as_ref()
        .map(|evaluation| to_beauty(start, evaluation, &answer.fingerprint, amounts_of));
    if let Some(play) = &answer.play {
        stored.play = Some(to_stored_play(start, play, answer.status));
        let stored_findings = stored
            .beauty
            .iter_mut()
            .flat_map(|beauty| &mut beauty.findings);
        for (stored, finding) in stored_findings.zip(answer.findings()) {
            let arrows = finding.arrows.iter();
            stored.arrows = arrows.map(|(from, to)| format!("{from}{to}")).collect();
            let amounts = finding.amounts.iter();
            stored.terms = amounts
                .filter_map(|&(term, amount)| Some((term.try_into().ok()?, amount)))
                .collect();
        }
    }
    if let Some(verdict) = &answer.verdict {
        stored.sound = Some(verdict.is_sound());
        stored.faults = Some(verdict.faults.clone());
        stored.wrong_keys = verdict
            .wrong_keys
            .iter()
            .map(|(key, defences)| (uci(start, *key), uci_line(start, defences)))
            .collect();
    }
}

/// Fills in what the record itself says of the solution, where the other fields do not show it.
fn add_stated_solution(stored: &mut Stored, answer: &Answer, start: &Chess) {
    let intent = &answer.stated.intent;
    match intent.solutions {
        None | Some(SolutionCount::Exactly(1)) => {}
        Some(SolutionCount::Exactly(count)) => stored.intended = Some(count),
        Some(SolutionCount::Any) => stored.any_count = true,
    }
    stored.asks_set_play = intent.set_play && stored.set_play.is_none();
    let has_line = stored.beauty.is_some() || stored.pv.is_some();
    let line = if has_line { answer.line() } else { &[] };
    let own_keys = answer.own_keys_unlike(line.get(..1).unwrap_or_default());
    stored.own_keys = own_keys.map(|keys| uci_line(start, keys));
    stored.own_line = answer
        .own_line_unlike(line)
        .map(|line| uci_line(start, line));
}

/// The stored form of a combination or a study, for an answer with this status.
fn to_stored_play(start: &Chess, play: &Play, status: Status) -> StoredPlay {
    let engine = match &play.evidence {
        Evidence::Engine(engine) => Some(engine),
        _ => None,
    };
    let to_stored_variation = |variation: &Variation| StoredVariation {
        kind: variation.kind,
        ply: variation.branch + 1,
        moves: uci_line(start, &variation.moves),
        assessment: variation.score.map(|score| score.to_string()),
        proved: variation.is_proved,
    };
    StoredPlay {
        evidence: (status == Status::Unproved).then(|| play.evidence.name().into()),
        engine: engine.map(|engine| engine.name.clone()),
        engine_nodes: engine.map(|engine| engine.nodes),
        line: uci_line(start, &play.main_line),
        assessment: play.score.map(|score| score.to_string()),
        variations: play.variations.iter().map(to_stored_variation).collect(),
        last_capture: play.last_capture.map(|square| square.to_string()),
    }
}

/// The stored form of an evaluation. `weights` is the fingerprint of the profile that made it.
fn to_beauty(
    start: &Chess,
    evaluation: &Evaluation,
    weights: &str,
    amounts_of: Option<&Profile>,
) -> Beauty {
    let to_remark = |finding: &Finding| StoredFinding {
        motif: finding.motif.clone(),
        ply: finding.ply,
        points: finding.points,
        text: finding.text.clone(),
        squares: finding.squares.iter().map(ToString::to_string).collect(),
        variations: finding
            .variations
            .iter()
            .map(|line| uci_with_passes(start, line))
            .collect(),
        arrows: Vec::new(),
        terms: Vec::new(),
    };
    let (lines, scored_lines) = evaluation.line_counts;
    Beauty {
        lines,
        scored_lines,
        score: evaluation.score,
        percentile: evaluation.percentile,
        percentile_among: evaluation.percentile.map(|_| evaluation.peers),
        summary: evaluation.summary.clone(),
        idea: evaluation.idea.clone(),
        motifs: evaluation
            .motifs
            .iter()
            .map(|motif| (motif.id.clone(), motif.points))
            .collect(),
        amounts: amounts_of.map(|profile| profile.amounts(evaluation).into_iter().collect()),
        main_line: uci_line(start, &evaluation.main_line),
        main_line_score: evaluation.main_line_score,
        findings: evaluation.findings.iter().map(to_remark).collect(),
        weights: weights.to_owned(),
    }
}
