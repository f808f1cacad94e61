//! Works out what a line, a game or a row must add to krasa's answer, so that it reads back as the
//! record that was asked about.

use shakmaty::{Chess, Move};

use super::writer::Format;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::hash::stable_hash;
use crate::input::extras::{Extra, Extras, NO_KEYS, PartMark};
use crate::input::statement::SolutionCount;
use crate::input::twinning::TwinLabel;
use crate::status::Status;
use crate::task::notation;

/// Each diagram of an entry, with its extras in EPD, PGN or CSV.
pub fn rows(entry: &Entry, format: Format) -> Vec<(&Answer, Extras)> {
    // Only a table has a row that reads back for a twin with no position.
    let is_written = |answer: &&Answer| format == Format::Csv || answer.position().is_some();
    let count = entry.parts().filter(is_written).count();
    let mut number = 0;
    let mut rows = Vec::new();
    for answer in entry.diagrams() {
        let mut extras = Extras::default();
        if count > 1 && number < count && is_written(&answer) {
            number += 1;
            extras.0.insert(
                Extra::Part,
                part_mark(entry, answer, number, count).to_string(),
            );
            if let Some(zero) = &answer.origin.record.original.zero_position {
                extras.0.insert(Extra::ZeroPosition, zero.board.to_string());
            }
        }
        add_options(answer, &mut extras);
        add_own_solution(
            answer,
            implied_keys(answer, format),
            answer.line(),
            &mut extras,
        );
        rows.push((answer, extras));
    }
    rows
}

fn part_mark(entry: &Entry, answer: &Answer, number: usize, count: usize) -> PartMark {
    let problem = stable_hash((entry.answer.shared_id(), entry.answer.fen()));
    let twin = answer.origin.twin.as_ref();
    PartMark {
        number,
        count,
        problem: format!("{:08x}", problem as u32),
        label: twin.map_or_else(|| TwinLabel::FIRST.to_string(), |twin| twin.label.clone()),
        change: answer.change().into(),
    }
}

fn add_options(answer: &Answer, extras: &mut Extras) {
    let intent = &answer.stated.intent;
    if intent.set_play {
        extras.0.insert(Extra::SetPlay, true.to_string());
    }
    if let Some(count) = intent
        .solutions
        .filter(|&count| count != SolutionCount::Exactly(1))
    {
        extras.0.insert(Extra::Solutions, count.to_string());
    }
}

/// The moves that the reader of a format takes for the record's own keys, unless it is told others.
fn implied_keys(answer: &Answer, format: Format) -> &[Move] {
    let keys = &answer.solution.keys[..];
    let line_or_keys = match (format, answer.line()) {
        (Format::Epd, _) if !keys.is_empty() => return keys,
        (Format::Pgn, []) => keys,
        (_, line) => line,
    };
    line_or_keys.get(..1).unwrap_or_default()
}

/// Adds the record's own keys and line, where a reader would find these others in what is written.
pub fn add_own_solution(
    answer: &Answer,
    found_keys: &[Move],
    found_line: &[Move],
    extras: &mut Extras,
) {
    let Some(start) = answer.position() else {
        return;
    };
    if let Some(keys) = answer.own_keys_unlike(found_keys) {
        let names: Vec<String> = keys.iter().map(|&key| notation::san(start, key)).collect();
        let names = if names.is_empty() {
            NO_KEYS.into()
        } else {
            names.join(" ")
        };
        extras.0.insert(Extra::OwnKeys, names);
    }
    if let Some(line) = answer.own_line_unlike(found_line) {
        extras.0.insert(Extra::OwnLine, san_words(start, line));
    }
}

/// A line in SAN without move numbers.
pub fn san_words(start: &Chess, line: &[Move]) -> String {
    let words =
        notation::replay(start, line).map(|(before, played)| notation::san(&before, played));
    words.collect::<Vec<_>>().join(" ")
}

impl Answer {
    /// Whether the record's own moves may be stored beside the answer. Those of a combination or a
    /// study are the answer, and where that failed, the few that were read must not pass for all.
    fn needs_own_moves(&self) -> bool {
        let is_problem = self.stipulation().is_some_and(|asked| !asked.is_open());
        self.play.is_none() && (is_problem || self.status != Status::Error)
    }

    /// The record's own keys, unless they are `implied`. A sound problem that gave none may gain
    /// them, but a cook must not pass for the author's key.
    pub(super) fn own_keys_unlike(&self, implied: &[Move]) -> Option<&[Move]> {
        let own = &self.stated.intent.keys[..];
        let is_unsound = self
            .verdict
            .as_ref()
            .is_some_and(|verdict| !verdict.is_sound());
        let matters = self.needs_own_moves() && (!own.is_empty() || is_unsound);
        (matters && own != implied).then_some(own)
    }

    /// The record's own line, unless `written` starts with it or it is just a key.
    pub(super) fn own_line_unlike(&self, written: &[Move]) -> Option<&[Move]> {
        let own = &self.stated.line[..];
        let matters = self.needs_own_moves() && (own.len() > 1 || self.solution.keys.is_empty());
        (matters && !written.starts_with(own)).then_some(own)
    }
}
