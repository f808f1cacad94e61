//! The opening of a text report: the position, its keys, its faults and its score.

use std::fmt;

use shakmaty::{Move, Position};

use super::play;
use super::style::{FAINT, GOOD, HEADING, WARNING, paint};
use crate::batch::results::answer::Answer;
use crate::batch::results::verdict::Verdict;
use crate::input::statement::SolutionCount;
use crate::play::Variation;
use crate::scoring::{Evaluation, Profile};
use crate::status::{Fault, Status};
use crate::task::notation::{self, Numbering};
use crate::task::{Letters, position};
use crate::text;

/// More lines of help play are only counted, unless all the play is asked for.
const MAX_LINES_SHOWN: usize = 50;
const MAX_REFUTATIONS_SHOWN: usize = 3;

const COOKED: &str = "Cooked";
const OPEN_PLAY_HINT: &str =
    "If no mate is meant, try `score` with `--weights brilliancy` or `--weights study`.";

/// The opening lines of the report on one diagram or twin.
pub fn write(answer: &Answer, profile: &Profile, letters: Letters) -> String {
    let mut lines = Vec::new();
    if answer.origin.record.title().is_some() && answer.origin.twin.is_none() {
        lines.push(title_line(answer));
    }
    if let Some(twin) = answer.twin_name() {
        lines.push(paint(HEADING, text::one_line(&twin)));
    }
    lines.extend(answer.fen().map(|fen| paint(FAINT, fen)));
    if answer.play.is_some() {
        lines.extend(answer.task_in_words());
        if answer.mate().is_some() || answer.solution.proof.is_some() {
            lines.extend(key_lines(answer, letters));
        }
        lines.extend(play::assessment(answer));
    } else if !answer.solution.keys.is_empty() {
        lines.extend(answer.task_in_words());
        if answer.solution.help_lines.is_empty() {
            lines.extend(key_lines(answer, letters));
        } else {
            lines.extend(help_play_lines(answer, letters));
        }
        if let Some(evaluation) = &answer.evaluation {
            let main_line = answer.format_line(&evaluation.main_line, letters);
            lines.push(format!("Main line: {main_line}"));
        }
    }
    if answer.status == Status::Unproved {
        lines.extend(
            answer
                .message_as_sentence()
                .map(|sentence| paint(WARNING, sentence)),
        );
    } else if let Some(message) = &answer.message {
        let sentence = text::one_line(message) + ".";
        lines.push(warning_line(message_label(answer.status), &sentence));
    }
    for fault in faults(answer, letters) {
        lines.push(warning_line(fault.label, &fault.evidence));
    }
    if answer.is_mate_assumed
        && answer
            .position()
            .is_some_and(|position| !position.is_game_over())
    {
        lines.push(paint(FAINT, OPEN_PLAY_HINT));
    }
    lines.extend(answer.game_story());
    if let Some(evaluation) = &answer.evaluation {
        lines.push(score_line(evaluation, profile));
        if let Some(summary) = &evaluation.summary {
            lines.push(text::wrapped(summary, "").trim_end().into());
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The record's id, with its credit and its link.
fn title_line(answer: &Answer) -> String {
    let record = &answer.origin.record;
    let mut line = paint(HEADING, text::one_line(&record.id));
    for detail in [record.fields.credit(), answer.link().unwrap_or_default()] {
        if !detail.is_empty() {
            line += &format!("  {}", text::one_line(&detail));
        }
    }
    line
}

/// The label before an answer's message. A solved problem has a message only if it was not scored.
fn message_label(status: Status) -> &'static str {
    match status {
        Status::Mate | Status::Solved => "No score",
        Status::NoMate => "No mate",
        Status::NoSolution => "No solution",
        Status::Unproved => "Unproved",
        Status::Unknown => "Unknown",
        Status::Skipped => "Skipped",
        Status::Error => "Error",
    }
}

fn warning_line(label: &str, text: &str) -> String {
    format!("{} {text}", paint(WARNING, format!("{label}:")))
}

fn score_line(evaluation: &Evaluation, profile: &Profile) -> String {
    let score = paint(GOOD, format!("{:.2}", evaluation.score));
    let name = text::one_line(profile.name());
    let mut line = format!("Beauty: {score} by the {name} weights");
    if let Some(percentile) = evaluation.percentile {
        line += &format!(", {}", evaluation.peers.standing(percentile));
    }
    line
}

/// The lines that name the keys of forced play, and say how much has been proved.
fn key_lines(answer: &Answer, letters: Letters) -> Vec<String> {
    let solution = &answer.solution;
    let format_key = |&key: &Move| paint(GOOD, answer.format_line(&[key], letters));
    let keys = text::list(solution.keys.iter().map(format_key));
    if let Some(line) = &solution.proof {
        vec![
            format!("Key: {keys}, proved against every defence"),
            format!("Line: {}", answer.format_line(line, letters)),
            paint(
                WARNING,
                "Not complete: other keys and shorter mates were not looked for",
            ),
        ]
    } else if solution.keys.len() == 1 {
        vec![format!("Key: {keys}, the only first move that forces it")]
    } else {
        vec![format!("Keys: {keys}")]
    }
}

/// The lines that list the set play and the solutions of help play.
fn help_play_lines(answer: &Answer, letters: Letters) -> Vec<String> {
    let limit = if answer.is_unfolded {
        usize::MAX
    } else {
        MAX_LINES_SHOWN
    };
    let mut lines = Vec::new();
    let set_play = set_play(answer, letters);
    if set_play.len() > 0 {
        lines.extend(titled_list("Set play", set_play, limit));
    }
    let solutions = answer.format_help_lines(letters);
    let is_count_open = answer.stated.intent.solutions == Some(SolutionCount::Any);
    let title = match solutions.len() {
        1 => "Solution".into(),
        count if is_count_open => format!("{count} solutions"),
        _ => "Solutions".into(),
    };
    lines.extend(titled_list(&title, solutions, limit));
    lines
}

/// A title, then a line for each of the first `limit` items, then the count of any others.
fn titled_list(
    title: &str,
    items: impl ExactSizeIterator<Item = String>,
    limit: usize,
) -> Vec<String> {
    let mut lines = vec![format!("{title}:")];
    let count = items.len();
    for item in items.take(limit) {
        lines.push(format!("  {}", paint(GOOD, item)));
    }
    if count > limit {
        lines.push(format!("  and {} more", count - limit));
    }
    lines
}

/// Each line of the set play of a help problem, in SAN with move numbers.
pub fn set_play(answer: &Answer, letters: Letters) -> impl ExactSizeIterator<Item = String> {
    let passed = answer.position().and_then(position::after_pass);
    let lines = answer
        .solution
        .set_play
        .as_deref()
        .filter(|_| passed.is_some());
    let passed = passed.unwrap_or_default();
    let numbering = answer
        .stipulation()
        .map_or(Numbering::alternating(1), Numbering::of_set_play);
    let format_line =
        move |line: &Vec<Move>| notation::in_letters(&numbering.line(&passed, line, 0), letters);
    lines.unwrap_or_default().iter().map(format_line)
}

/// One fault of a problem in words. It is displayed as `label: evidence`.
pub struct FaultText {
    label: &'static str,
    evidence: String,
}

impl FaultText {
    /// Whether it says that a problem has too many solutions.
    pub fn is_cook(&self) -> bool {
        self.label == COOKED
    }
}

impl fmt::Display for FaultText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.evidence)
    }
}

/// Describes each fault of an answer.
///
/// An answer without a verdict counts as cooked if it has several keys. A position from a game
/// never does, since nobody meant it to have just one.
pub fn faults(answer: &Answer, letters: Letters) -> Vec<FaultText> {
    if let (Some(start), Some(play), None) = (answer.position(), &answer.play, answer.mate()) {
        let describe = |flaw: &Variation| FaultText {
            label: play::label(flaw.kind),
            evidence: play::moves_with_verdict(start, flaw, letters).to_string(),
        };
        return play.flaws().map(describe).collect();
    }
    let default_verdict = Verdict {
        intended: 1,
        ..Verdict::default()
    };
    let verdict = answer.verdict.as_ref().unwrap_or(&default_verdict);
    let key_count = answer.solution.keys.len();
    // Where there is no key at all, the answer's message says so.
    let has_fault = |fault| key_count > 0 && verdict.faults.contains(&fault);

    let mut faults = Vec::new();
    let has_extra_keys = has_fault(Fault::Cook) || (answer.verdict.is_none() && key_count > 1);
    if has_extra_keys && answer.origin.game.is_none() {
        faults.push(describe_cook(answer, verdict, letters));
    }
    if has_fault(Fault::NoSolution) {
        faults.push(FaultText {
            label: "Too few solutions",
            evidence: describe_intended_count(verdict),
        });
    }
    if has_fault(Fault::Short)
        && let Some(length) = answer.solution.shortest
    {
        faults.push(describe_short_solution(
            answer,
            length,
            &verdict.short_line,
            letters,
        ));
    }
    for (key, refutations) in &verdict.wrong_keys {
        faults.push(describe_wrong_key(answer, *key, refutations, letters));
    }
    faults
}

/// "1 is intended" or "2 are intended".
fn describe_intended_count(verdict: &Verdict) -> String {
    let verb = if verdict.intended == 1 { "is" } else { "are" };
    format!("{} {verb} intended", verdict.intended)
}

/// Says that a problem is cooked. It names the extra keys if the record's own key also solves, and
/// otherwise counts the solutions.
fn describe_cook(answer: &Answer, verdict: &Verdict, letters: Letters) -> FaultText {
    let keys = &answer.solution.keys;
    let key_count = keys.len();
    let line_count = answer.solution.help_lines.len();
    let cooks: Vec<String> = keys
        .iter()
        .filter(|key| !verdict.own_keys.contains(key))
        .map(|&key| answer.format_line(&[key], letters))
        .collect();
    let intended = describe_intended_count(verdict);
    let evidence = if line_count > 0 {
        format!("it has {line_count} solutions, where {intended}")
    } else if (1..key_count).contains(&cooks.len()) {
        format!("{} as well as the record's own key", text::list(cooks))
    } else if verdict.intended == 1 {
        format!("{key_count} first moves force it, where a sound problem has one")
    } else {
        format!("{key_count} first moves force it, where {intended}")
    };
    FaultText {
        label: COOKED,
        evidence,
    }
}

/// Describes a solution of only `length` moves. `example` is such a line, or else empty.
fn describe_short_solution(
    answer: &Answer,
    length: u32,
    example: &[Move],
    letters: Letters,
) -> FaultText {
    let mut fault = match answer.mate() {
        Some(_) => FaultText {
            label: "Shorter mate",
            evidence: format!("it can be forced in {length}"),
        },
        None => FaultText {
            label: "Short solution",
            evidence: format!("it can be done in {length}"),
        },
    };
    if !example.is_empty() {
        fault.evidence += &format!(", as in {}", answer.format_line(example, letters));
    }
    fault
}

/// Says that the record's key fails, and names the first few defences that refute it.
fn describe_wrong_key(
    answer: &Answer,
    key: Move,
    refutations: &[Move],
    letters: Letters,
) -> FaultText {
    // A refutation is written as the second word of its line, so that it is numbered as it is
    // there.
    let format_refutation = |&defence: &Move| {
        let line = answer.format_line(&[key, defence], letters);
        line.split_once(' ')
            .map_or(String::new(), |(_, reply)| format!("{reply}!"))
    };
    let key = answer.format_line(&[key], letters);
    let evidence = if refutations.is_empty() {
        format!("the record's {key} does not solve it")
    } else {
        let shown = refutations.iter().take(MAX_REFUTATIONS_SHOWN);
        let shown = text::list(shown.map(format_refutation));
        format!("the record's {key} fails to {shown}")
    };
    FaultText {
        label: "Wrong key",
        evidence,
    }
}
