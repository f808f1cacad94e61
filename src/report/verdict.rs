//! The opening of a text report: the position, its keys, its faults and its score.

use shakmaty::Move;

use super::style::{FAINT, GOOD, HEADING, WARNING, paint};
use crate::batch::results::answer::Answer;
use crate::batch::results::verdict::Verdict;
use crate::scoring::Profile;
use crate::status::{Fault, Status};
use crate::task::Letters;
use crate::task::{notation, position};
use crate::text;

/// More lines of help play are only counted, unless all the play is asked for.
const MAX_LINES_SHOWN: usize = 50;

pub fn write(answer: &Answer, profile: &Profile, letters: Letters) -> String {
    let mut lines = Vec::new();
    if answer.origin.record.title().is_some() && answer.origin.twin.is_none() {
        let about = [Some(answer.origin.record.fields.credit()), answer.link()]
            .into_iter()
            .flatten()
            .filter(|s| !s.is_empty());
        let about = about
            .map(|part| format!("  {}", text::one_line(&part)))
            .collect::<String>();
        lines.push(paint(HEADING, text::one_line(&answer.origin.record.id)) + &*about);
    }
    lines.extend(
        answer
            .twin_name()
            .map(|twin| paint(HEADING, text::one_line(&twin))),
    );
    lines.extend(answer.fen().map(|fen| paint(FAINT, fen)));
    if !answer.solution.keys.is_empty() {
        lines.extend(answer.task_in_words());
        lines.extend(if answer.solution.help_lines.is_empty() {
            keys(answer, letters)
        } else {
            help_lines(answer, letters)
        });
    }
    if let Some(message) = &answer.message {
        let label = match answer.status {
            Status::Mate | Status::Solved => "No score",
            Status::NoMate => "No mate",
            Status::NoSolution => "No solution",
            Status::Unknown => "Unknown",
            Status::Skipped => "Skipped",
            Status::Error => "Error",
        };
        lines.push(flagged(label, &format!("{}.", text::one_line(message))));
    }
    lines.extend(
        faults(answer, letters)
            .into_iter()
            .map(|(label, text)| flagged(label, &text)),
    );
    lines.extend(answer.game_story());
    if let Some(evaluation) = &answer.evaluation {
        let (score, name) = (
            paint(GOOD, format!("{:.2}", evaluation.score)),
            text::one_line(profile.name()),
        );
        let rank = evaluation
            .percentile
            .map(|share| format!(", above {share}% of published problems of this length"));
        lines.push(format!(
            "Beauty: {score} by the {name} weights{}",
            rank.unwrap_or_default()
        ));
        lines.extend(
            evaluation
                .summary
                .as_ref()
                .map(|summary| text::wrapped(summary, "").trim_end().into()),
        );
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn flagged(label: &str, text: &str) -> String {
    format!("{} {text}", paint(WARNING, format!("{label}:")))
}

fn keys(answer: &Answer, letters: Letters) -> Vec<String> {
    let keys = text::list(
        answer
            .solution
            .keys
            .iter()
            .map(|&key| paint(GOOD, answer.name_line(&[key], letters))),
    );
    match (&answer.solution.proof, answer.solution.keys.len()) {
        (Some(line), _) => vec![
            format!("Key: {keys}, proved against every defence"),
            format!("Line: {}", answer.name_line(line, letters)),
            paint(
                WARNING,
                "Not complete: other keys and shorter mates were not looked for",
            ),
        ],
        (None, 1) => vec![format!("Key: {keys}, the only first move that forces it")],
        _ => vec![format!("Keys: {keys}")],
    }
}

fn help_lines(answer: &Answer, letters: Letters) -> Vec<String> {
    let most = if answer.is_unfolded {
        usize::MAX
    } else {
        MAX_LINES_SHOWN
    };
    let listed = |title: &str, names: Vec<String>| {
        let rest = names
            .len()
            .checked_sub(most)
            .filter(|&rest| rest > 0)
            .map(|rest| format!("and {rest} more"));
        let shown = names
            .into_iter()
            .take(most)
            .map(|name| paint(GOOD, name))
            .chain(rest);
        [format!("{title}:")]
            .into_iter()
            .chain(shown.map(|line| format!("  {line}")))
            .collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    let set = set_play(answer, letters);
    if !set.is_empty() {
        lines = listed("Set play", set);
    }
    let names = answer
        .solution
        .help_lines
        .iter()
        .map(|line| answer.name_line(line, letters))
        .collect();
    lines.extend(listed(
        if answer.solution.help_lines.len() == 1 {
            "Solution"
        } else {
            "Solutions"
        },
        names,
    ));
    lines
}

pub fn set_play(answer: &Answer, letters: Letters) -> Vec<String> {
    let Some(passed) = answer.position().and_then(position::after_pass) else {
        return Vec::new();
    };
    let skipped = 1 - answer
        .stipulation()
        .map_or(0, |stipulation| stipulation.skipped_plies());
    let name = |line: &Vec<Move>| {
        notation::in_letters(&notation::problem_line(&passed, line, skipped), letters)
    };
    answer
        .solution
        .set_play
        .iter()
        .flatten()
        .map(name)
        .collect()
}

/// Each fault with a label and its evidence.
pub fn faults(answer: &Answer, letters: Letters) -> Vec<(&'static str, String)> {
    let name = |line: &[Move]| answer.name_line(line, letters);
    let of_game = Verdict {
        intended: 1,
        ..Verdict::default()
    };
    let verdict = answer.verdict.as_ref().unwrap_or(&of_game);
    let has = |fault| verdict.faults.contains(&fault) && !answer.solution.keys.is_empty();
    let (count, intended, mut faults) = (answer.solution.keys.len(), verdict.intended, Vec::new());
    let meant = format!(
        "{intended} {} intended",
        if intended == 1 { "is" } else { "are" }
    );
    if has(Fault::Cook) || (answer.verdict.is_none() && count > 1) {
        let cooks = answer
            .solution
            .keys
            .iter()
            .filter(|key| !verdict.own_keys.contains(key));
        let cooks: Vec<String> = cooks.map(|&key| name(&[key])).collect();
        faults.push((
            "Cooked",
            match answer.solution.help_lines.len() {
                0 if cooks.len() < count => {
                    format!("{} as well as the record's own key", text::list(cooks))
                }
                0 if intended == 1 => {
                    format!("{count} first moves force it, where a sound problem has one")
                }
                0 => format!("{count} first moves force it, where {meant}"),
                lines => format!("it has {lines} solutions, where {meant}"),
            },
        ));
    }
    if has(Fault::NoSolution) {
        faults.push(("Too few solutions", meant));
    }
    if let Some(shortest) = answer.solution.shortest.filter(|_| has(Fault::Short)) {
        let line = Some(&verdict.short_line)
            .filter(|line| !line.is_empty())
            .map(|line| format!(", as in {}", name(line)));
        let (label, verb) = if answer.mate().is_some() {
            ("Shorter mate", "forced")
        } else {
            ("Short solution", "done")
        };
        faults.push((
            label,
            format!("it can be {verb} in {shortest}{}", line.unwrap_or_default()),
        ));
    }
    for (key, refutations) in &verdict.wrong_keys {
        let refuted = refutations.iter().take(3).map(|&defence| {
            name(&[*key, defence])
                .split_once(' ')
                .map_or(String::new(), |(_, reply)| format!("{reply}!"))
        });
        let why = if refutations.is_empty() {
            "does not solve it".into()
        } else {
            format!("fails to {}", text::list(refuted))
        };
        faults.push(("Wrong key", format!("the record's {} {why}", name(&[*key]))));
    }
    faults
}
