//! Restores the entries that an earlier run wrote as JSON.
//!
//! Each function gives `None` if a stored move is not legal in the stored position.

use shakmaty::{Chess, Move, Square};

use super::answer::{Answer, Origin, SolutionSummary, StatedSolution, TwinName};
use super::entry::Entry;
use super::game_context::GameContext;
use super::verdict::Verdict;
use crate::input::stored::{Beauty, Stored, StoredFinding};
use crate::input::{Intent, Provenance};
use crate::scoring::{Evaluation, Finding, MotifScore, registry};
use crate::task::{Stipulation, Task, notation, parse_fen, position};

/// The stored entry, with its twins.
pub fn restore_entry(stored: &Stored, record: &Provenance) -> Option<Entry> {
    let mut answer = restore_answer(stored, record)?;
    answer.origin.record.original = record.original.clone();
    let mut twins = Vec::new();
    for twin in &stored.twins {
        let mut twin = restore_answer(twin, record)?;
        twin.follow(twins.last().unwrap_or(&answer));
        twins.push(twin);
    }
    Some(Entry::with_twins(answer, twins))
}

/// Where in a game the stored position arose, if it is from a game.
pub fn restore_game_context(stored: &Stored) -> Option<GameContext> {
    let game = stored.game.clone()?;
    Some(GameContext {
        game: game.game,
        ply: game.ply,
        played: game.played,
        outcome: game.outcome,
        lead_up: game.lead_up,
        continuation: game.continuation,
        is_whole: game.whole,
        moves: None,
    })
}

/// Rebuilds an answer from its JSON without solving. It gives `None` if the position, the
/// stipulation or a needed move does not parse, or if there is a score but no position.
fn restore_answer(stored: &Stored, record: &Provenance) -> Option<Answer> {
    let mut answer = Answer::new(Origin::derived_from(record));
    answer.origin.game = restore_game_context(stored);
    answer.origin.twin = stored.twin.clone().map(|label| TwinName {
        label,
        change: stored.change.clone().unwrap_or_default(),
        is_duplex: stored.is_duplex(),
    });
    answer.status = stored.status;
    answer.message.clone_from(&stored.message);
    let Some(fen) = &stored.fen else {
        return stored.beauty.is_none().then_some(answer);
    };
    let start = parse_fen(fen).ok()?;
    let stipulation = match (stored.mate, &stored.stipulation) {
        (Some(moves), _) => Some(Stipulation::mate(moves).ok()?),
        (None, Some(text)) => Some(text.parse().ok()?),
        (None, None) => None,
    };
    answer.solution = restore_solution(&start, stipulation, stored)?;
    answer.stated = restore_stated_solution(&start, stipulation, stored)?;
    if let Some(faults) = &stored.faults {
        let found = stored.solutions.as_ref().map_or(1, Vec::len);
        answer.verdict = Some(Verdict {
            faults: faults.clone(),
            intended: answer.stated.intent.count(found),
            wrong_keys: restore_wrong_keys(&start, stored)?,
            ..Verdict::default()
        });
    }
    if let Some(play) = &stored.play {
        answer.play = Some(play.restore(&start, stored.status)?);
    }
    if let Some(beauty) = &stored.beauty {
        let evaluation = answer
            .evaluation
            .insert(restore_evaluation(&start, stipulation, beauty)?);
        if stored.play.is_some() {
            restore_amounts(evaluation)?;
        }
        answer.fingerprint.clone_from(&beauty.weights);
    }
    answer.task = Some(Task::new(start, stipulation));
    Some(answer)
}

/// Parses the stored moves. A bad key or help solution gives `None`, while bad set play or a bad
/// proof line is left out.
fn restore_solution(
    start: &Chess,
    stipulation: Option<Stipulation>,
    stored: &Stored,
) -> Option<SolutionSummary> {
    let set_play = stored.set_play.as_ref().map(|lines| {
        position::after_pass(start)
            .and_then(|passed| parse_lines(&passed, lines))
            .unwrap_or_default()
    });
    let parse_solution =
        |text: &String| notation::parse_uci_solution(start, stipulation, text.split(' '));
    let proof = stored.pv.as_ref();
    Some(SolutionSummary {
        shortest: stored.shortest,
        keys: parse_lines(start, &stored.keys)?.concat(),
        help_lines: stored
            .solutions
            .iter()
            .flatten()
            .map(parse_solution)
            .collect::<Option<_>>()?,
        proof: proof
            .and_then(|words| notation::parse_uci_line(start, words.iter().map(String::as_str))),
        set_play,
    })
}

/// What the record itself said. Its own key is the first move of the main line, unless others are
/// stored.
fn restore_stated_solution(
    start: &Chess,
    stipulation: Option<Stipulation>,
    stored: &Stored,
) -> Option<StatedSolution> {
    let main_line = stored.beauty.as_ref().map(|beauty| &beauty.main_line);
    let first_move = main_line.and_then(|line| line.get(..1));
    let keys = stored
        .own_keys
        .as_deref()
        .or(first_move)
        .unwrap_or_default();
    let line = stored.own_line.iter().flatten().map(String::as_str);
    Some(StatedSolution {
        intent: Intent {
            keys: parse_lines(start, keys)?.concat(),
            solutions: stored.solution_count(),
            set_play: stored.wants_set_play(),
        },
        line: notation::parse_uci_solution(start, stipulation, line)?,
        has_variations: false,
    })
}

/// Each key of the author's that fails, with its refutations.
fn restore_wrong_keys(start: &Chess, stored: &Stored) -> Option<Vec<(Move, Vec<Move>)>> {
    let mut wrong_keys = Vec::new();
    for (key, refutations) in &stored.wrong_keys {
        let key = notation::parse_uci(start, key)?;
        let after_key = notation::after(start, key);
        wrong_keys.push((key, parse_lines(&after_key, refutations)?.concat()));
    }
    Some(wrong_keys)
}

/// Rebuilds a score, without amounts or points by ply. A main line that does not parse gives
/// `None`.
fn restore_evaluation(
    start: &Chess,
    stipulation: Option<Stipulation>,
    beauty: &Beauty,
) -> Option<Evaluation> {
    let motifs = beauty.motifs.iter().map(|(id, &points)| MotifScore {
        id: id.clone(),
        title: registry::title_of(id),
        points,
        by_ply: Vec::new(),
        amounts: Vec::new(),
    });
    Some(Evaluation {
        score: beauty.score,
        lines: beauty.lines.try_into().unwrap_or(u32::MAX),
        scored_lines: beauty.scored_lines.try_into().unwrap_or(u32::MAX),
        line_counts: (beauty.lines, beauty.scored_lines),
        motifs: motifs.collect(),
        main_line: notation::parse_uci_solution(
            start,
            stipulation,
            beauty.main_line.iter().map(String::as_str),
        )?,
        main_line_score: beauty.main_line_score,
        findings: beauty
            .findings
            .iter()
            .map(|finding| restore_finding(start, finding))
            .collect(),
        percentile: beauty.percentile,
        peers: beauty.percentile_among.unwrap_or_default(),
        summary: beauty.summary.clone(),
        idea: beauty.idea.clone(),
        has_themes: false,
    })
}

/// Adds up each motif's amounts from the findings of a single line. A finding that lies beyond the
/// line gives `None`.
fn restore_amounts(evaluation: &mut Evaluation) -> Option<()> {
    let plies = evaluation.findings.iter().filter_map(|finding| finding.ply);
    if plies.max() > Some(evaluation.main_line.len()) {
        return None;
    }
    for motif in &mut evaluation.motifs {
        *motif = MotifScore::of_findings(&motif.id, &motif.title, &evaluation.findings);
    }
    Some(())
}

fn parse_arrow(arrow: &str) -> Option<(Square, Square)> {
    let (from, to) = arrow.split_at_checked(2)?;
    Some((from.parse().ok()?, to.parse().ok()?))
}

/// Rebuilds a finding. What the JSON does not hold stays empty.
fn restore_finding(start: &Chess, remark: &StoredFinding) -> Finding {
    let squares = remark.squares.iter();
    Finding {
        motif: remark.motif.clone(),
        ply: remark.ply,
        points: remark.points,
        text: remark.text.clone(),
        squares: squares.filter_map(|square| square.parse().ok()).collect(),
        arrows: remark
            .arrows
            .iter()
            .filter_map(|arrow| parse_arrow(arrow))
            .collect(),
        variations: remark
            .variations
            .iter()
            .filter_map(|line| notation::parse_uci_with_passes(start, line))
            .collect(),
        gist: None,
        shown_by: Vec::new(),
        amounts: remark
            .terms
            .iter()
            .map(|&(term, amount)| (term.into(), amount))
            .collect(),
    }
}

/// Parses lines that all start from `start`, each with spaces between its moves.
fn parse_lines(start: &Chess, texts: &[String]) -> Option<Vec<Vec<Move>>> {
    texts
        .iter()
        .map(|text| notation::parse_uci_line(start, text.split(' ')))
        .collect()
}
