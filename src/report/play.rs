//! The words for a combination or a study: its variations, its flaws and its text report.

use shakmaty::{Bitboard, Chess, Move, Position};

use super::line::Line;
use super::style::{FAINT, GOOD, HEADING, paint};
use super::text_board;
use crate::batch::results::answer::Answer;
use crate::engine::Score;
use crate::play::verdict::reaches;
use crate::play::{Evidence, Play, Variation, VariationKind};
use crate::scoring::Finding;
use crate::task::{Letters, notation};
use crate::text;

/// The spaces before a variation that branches from another.
const NESTED_INDENT: usize = 2;

/// The words that stand before a variation.
pub fn label(kind: VariationKind) -> &'static str {
    match kind {
        VariationKind::Accepted => "If the offer is taken",
        VariationKind::Declined => "If it is declined",
        VariationKind::Defence => "The best defence",
        VariationKind::Refutation => "Refutation",
        VariationKind::Alternative => "The best other move",
        VariationKind::Try => "Try",
        VariationKind::Sideline => "Variation",
        VariationKind::NotedFlaw => "The record notes a flaw",
        VariationKind::Cook => "Cook",
        VariationKind::Dual => "Dual",
        VariationKind::LateDual => "Dual after the point",
        VariationKind::Bust => "Bust",
        VariationKind::Correction => "Right instead is",
    }
}

/// A score for the side that starts, in words: "White mates in 3" or "+1.25 for White".
fn worth(start: &Chess, score: Score, is_proved: bool) -> String {
    let side = text::side(start.turn());
    let opponent = text::side(!start.turn());
    match score {
        Score::Mate(moves @ 1..) => format!("{side} mates in {moves}"),
        Score::Mate(moves) => format!("{opponent} mates in {}", -moves),
        Score::Centipawns(0) if is_proved => "a draw".into(),
        Score::Centipawns(0) => "level".into(),
        Score::Centipawns(1..) => format!("{score} for {side}"),
        Score::Centipawns(_) => format!("{} for {opponent}", score.for_opponent()),
    }
}

/// The worth of a variation, and whether that is proved or an engine's opinion.
pub fn verdict(start: &Chess, variation: &Variation) -> Option<String> {
    let worth = worth(start, variation.score?, variation.is_proved);
    let source = if variation.is_proved {
        "proved"
    } else {
        "by the engine"
    };
    Some(format!("{worth}, {source}"))
}

/// The moves of a variation that starts in `before`. The first move of a try gets a question mark.
pub fn marked_moves(
    before: &Chess,
    moves: &[Move],
    kind: VariationKind,
    letters: Letters,
) -> String {
    let mut text = notation::san_line(before, moves);
    if kind == VariationKind::Try {
        text.insert(text.find(' ').unwrap_or(text.len()), '?');
    }
    notation::in_letters(&text, letters)
}

/// A variation's own moves, with its verdict in brackets.
pub fn moves_with_verdict(start: &Chess, variation: &Variation, letters: Letters) -> Line {
    let earlier = &variation.moves[..variation.branch];
    let position = notation::end_of(start, earlier);
    let moves = marked_moves(&position, variation.own_moves(), variation.kind, letters);
    let mut line = Line::of_moves(&moves, earlier, variation.own_moves());
    if let Some(verdict) = verdict(start, variation) {
        line.push_text(format!(" ({verdict})"));
    }
    line
}

/// The same, after the words that say what kind of variation it is.
pub fn labelled_line(start: &Chess, variation: &Variation, letters: Letters) -> Line {
    let mut line = Line::of_text(label(variation.kind));
    line.append(": ", moves_with_verdict(start, variation, letters));
    line
}

/// A line for each variation that is not a flaw. One that branches from another is indented below it.
pub fn variation_lines(start: &Chess, play: &Play, letters: Letters) -> Vec<Line> {
    let shown = play.variations.iter();
    let shown = shown.filter(|variation| variation.kind.fault().is_none());
    let line = |variation: &Variation| {
        let is_nested = !play
            .main_line
            .starts_with(&variation.moves[..variation.branch]);
        Line {
            indent: if is_nested { NESTED_INDENT } else { 0 },
            ..labelled_line(start, variation, letters)
        }
    };
    shown.map(line).collect()
}

/// What the tables or the engine make of the first move, as a sentence.
pub fn assessment(answer: &Answer) -> Option<String> {
    let start = answer.position()?;
    let play = answer.play.as_ref()?;
    let score = play.score?;
    let first = notation::san_line(start, &play.main_line[..1]);
    let is_proved = play.evidence == Evidence::Proof;
    let worth = worth(start, score, is_proved);
    if !matches!(play.evidence, Evidence::Engine(_)) {
        return Some(format!("After {first}: {worth}, proved."));
    }
    let aim = answer
        .stipulation()
        .filter(|stipulation| stipulation.is_open());
    let unseen = aim
        .map(|stipulation| stipulation.aim())
        .filter(|&aim| reaches(aim, score, false) != Some(true));
    Some(match unseen {
        Some(aim) => format!(
            "After {first}: {worth}, so the engine sees no clear {}.",
            aim.name()
        ),
        None => format!("After {first}: {worth}, by the engine."),
    })
}

/// The part of the text report that follows the score: the board, the main line with what was
/// found along it, and the variations.
pub fn text(answer: &Answer, start: &Chess, play: &Play, letters: Letters) -> String {
    let mut report = String::from("\n");
    for line in text_board::lines(start.board(), start.turn(), Bitboard::EMPTY) {
        report += &format!("  {line}\n");
    }
    let main_line = answer.format_line(&play.main_line, letters);
    report += &format!("\n{}\n", paint(HEADING, "Main line"));
    report += &text::wrapped(&main_line, "  ");
    if !answer.findings().is_empty() {
        report += &format!("\n{}\n", paint(HEADING, "Findings"));
        report += &list_findings(answer.findings());
    }
    let variations = variation_lines(start, play, letters);
    if !variations.is_empty() {
        report += &format!("\n{}\n", paint(HEADING, "Variations"));
        report.extend(variations.iter().map(|line| format!("  {line}\n")));
    }
    report
}

/// A line for each finding, with its points and its motif.
fn list_findings(findings: &[Finding]) -> String {
    let id_lengths = findings.iter().map(|finding| finding.motif.len());
    let width = id_lengths.max().unwrap_or(0);
    let line = |finding: &Finding| {
        let points = paint(GOOD, format!("{:+7.2}", finding.points));
        let motif = paint(FAINT, format!("{:width$}", finding.motif));
        format!("{points}  {motif}  {}\n", text::one_line(&finding.text))
    };
    findings.iter().map(line).collect()
}
