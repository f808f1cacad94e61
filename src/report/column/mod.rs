//! The solution as a problem column prints it: the point of the problem, without the by-play.
//!
//! `solution.rs` writes the whole of the play instead.

mod open_play;
mod twin;
mod variation;
mod virtual_play;

use shakmaty::{Chess, Move, Position};

pub use twin::{names as twin_names, names_of_parts};

use self::variation::Printer;
use super::verdict;
use crate::batch::results::answer::Answer;
use crate::solver::{Analysis, Attack};
use crate::status::Status;
use crate::task::Letters;
use crate::task::notation::Numbering;
use crate::text;

const MAX_COOKS_NAMED: usize = 6;

/// How much of each part is printed.
#[derive(Clone, Copy)]
pub struct Room {
    /// The most variations after a key, solutions of help play, or variations of a study.
    pub variations: usize,
    /// The most tries. With none, the set play is left out too.
    pub tries: usize,
}

impl Room {
    /// What a magazine would give a problem.
    pub const USUAL: Room = Room {
        variations: 16,
        tries: 3,
    };

    /// The next smaller room, if there is one. The tries go before the last few variations do.
    pub fn reduced(self) -> Option<Room> {
        const FEW_VARIATIONS: usize = 6;
        let mut room = self;
        if room.variations <= FEW_VARIATIONS && room.tries > 0 {
            room.tries -= 1;
        } else {
            room.variations -= 1;
        }
        (room.variations > 0).then_some(room)
    }
}

/// The lines as text for a terminal. One that is too long goes on below, indented.
pub fn text(answer: &Answer, twins: &[Answer], letters: Letters, room: Room) -> String {
    let lines = lines(answer, twins, letters, room);
    let wrap = |line: &String| text::wrapped_for_screen(line, "    ");
    lines.iter().map(wrap).collect()
}

/// The lines for a diagram and its twins. Each part starts with its name, if there are several.
pub fn lines(answer: &Answer, twins: &[Answer], letters: Letters, room: Room) -> Vec<String> {
    let parts = std::iter::once(answer).chain(twins);
    let mut lines = Vec::new();
    for (part, name) in parts.zip(names_of_parts(answer, twins, letters)) {
        let mut own = part_lines(part, letters, room);
        match (name, &mut own[..]) {
            (Some(name), [first, ..]) if name.ends_with(')') => *first = format!("{name} {first}"),
            (Some(name), [only]) => *only = format!("{name}: {only}"),
            (name, _) => lines.extend(name),
        }
        lines.extend(own);
    }
    lines
}

/// The play of one part, and then whatever is wrong with it.
fn part_lines(answer: &Answer, letters: Letters, room: Room) -> Vec<String> {
    let mut lines = Vec::new();
    let mut cooks = Vec::new();
    let solution = &answer.solution;
    match (answer.position(), &answer.play, answer.printed_analysis()) {
        (Some(start), Some(play), _) => {
            lines.push(open_play::line(start, play, letters, room.variations));
        }
        _ if !solution.help_lines.is_empty() => lines = help_play(answer, letters, room),
        (Some(start), None, Some(analysis)) => {
            let keys = printed_keys(answer, analysis);
            lines = forced_play(answer, start, analysis, &keys, letters, room);
            cooks = solution.keys.clone();
            cooks.retain(|&cook| keys.iter().all(|key| key.played != cook));
        }
        // Of a solution that is too large to analyse, only one line or the keys are known.
        _ if !answer.line().is_empty() => lines.push(answer.format_line(answer.line(), letters)),
        _ => {
            let name = |&key: &Move| answer.format_line(&[key], letters) + "!";
            lines.extend(solution.keys.iter().map(name));
        }
    }
    if answer.status != Status::Unproved {
        lines.extend(answer.message_as_sentence());
    }
    lines.extend(fault_lines(answer, &cooks, letters));
    lines
}

/// The keys whose play is printed: as many as the problem is meant to have. The record's own come
/// first. After them come those that look most like a composer's, with long, quiet and varied play.
fn printed_keys<'a>(answer: &Answer, analysis: &'a Analysis) -> Vec<&'a Attack> {
    let mut keys: Vec<&Attack> = analysis.keys.iter().collect();
    keys.sort_by_key(|key| {
        std::cmp::Reverse((
            answer.stated.intent.keys.contains(&key.played),
            answer.line().first() == Some(&key.played),
            key.length(),
            !key.after.is_check(),
            key.variations.len(),
        ))
    });
    keys.truncate(answer.stated.intent.count(keys.len()) as usize);
    keys
}

/// The thematic set play and tries, and then each key with its variations.
fn forced_play(
    answer: &Answer,
    start: &Chess,
    analysis: &Analysis,
    keys: &[&Attack],
    letters: Letters,
    room: Room,
) -> Vec<String> {
    let Some(stipulation) = answer.stipulation() else {
        return Vec::new();
    };
    let printer = Printer {
        start,
        numbering: Numbering::new(start, stipulation),
        letters,
    };
    let mut lines = Vec::new();
    if let [key] = keys
        && room.tries > 0
        && answer.origin.game.is_none()
    {
        lines = virtual_play::lines(&printer, analysis, key, room.tries);
    }
    for key in keys {
        lines.extend(printer.key_lines(key, room.variations));
    }
    lines
}

/// The set play and the solutions of help play.
fn help_play(answer: &Answer, letters: Letters, room: Room) -> Vec<String> {
    let set_play = verdict::set_play(answer, letters).take(room.variations);
    let mut lines: Vec<String> = set_play.map(|line| format!("Set: {line}")).collect();
    let solutions = answer.format_help_lines(letters);
    let left_out = solutions.len().saturating_sub(room.variations);
    lines.extend(solutions.take(room.variations));
    if left_out > 0 {
        lines.push(format!("and {}", text::counted(left_out, "more solution")));
    }
    lines
}

/// A line for each fault. The `cooks` are keys whose play is not printed, so they are named here.
fn fault_lines(answer: &Answer, cooks: &[Move], letters: Letters) -> Vec<String> {
    let mut faults = verdict::faults(answer, letters);
    let mut lines = Vec::new();
    if !cooks.is_empty() {
        faults.retain(|fault| !fault.is_cook());
        let name = |&cook: &Move| answer.format_line(&[cook], letters);
        let names = text::short_list(cooks.iter().map(name).collect(), MAX_COOKS_NAMED);
        lines.push(if answer.is_composition() {
            format!("Cooked by {names}")
        } else {
            format!("Also {names}")
        });
    }
    lines.extend(faults.iter().map(ToString::to_string));
    lines
}
