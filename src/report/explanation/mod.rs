//! An entry on one screen: its board, its solution as a column prints it, and a few sentences.

mod sentences;

use serde_json::{Value, json};
use shakmaty::{Bitboard, Color};

use super::column::{self, Room};
use super::style::{FAINT, HEADING, WARNING, paint};
use super::{caption, text_board};
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::kind::Standard;
use crate::status::{GameOutcome, Status};
use crate::task::Letters;
use crate::text;

/// The lines of one screen. Only a problem with many twins takes more.
const MAX_LINES: usize = 35;
/// The columns beside the board.
const CAPTION_WIDTH: usize = 48;
/// The most lines beside the board for a name, and for a credit.
const MAX_NAME_LINES: usize = 2;

/// The explanation as text, with a terminal's styles.
pub fn text(entry: &Entry, standard: &Standard, letters: Letters) -> String {
    let diagram = diagram(&entry.answer);
    let sentences = sentences::of(entry, standard).join(" ");
    let mut prose = String::new();
    if !sentences.is_empty() {
        prose = format!("\n{}", text::wrapped_for_screen(&sentences, ""));
    }
    if entry.answer.status == Status::Unproved
        && let Some(caveat) = entry.answer.message_as_sentence()
    {
        let caveat = text::wrapped_for_screen(&caveat, "");
        prose += &format!("{}\n", paint(WARNING, caveat.trim_end()));
    }
    let mut room = Room::USUAL;
    loop {
        let solution = column::text(&entry.answer, &entry.twins, letters, room);
        let text = format!("{diagram}\n{solution}{prose}");
        match room.reduced() {
            Some(less) if text.lines().count() > MAX_LINES => room = less,
            _ => return text,
        }
    }
}

/// The field `explanation` of the JSON.
pub fn json(entry: &Entry, standard: &Standard) -> Value {
    json!({
        "kind": standard.kind,
        "profile": standard.profile.name(),
        "sentences": sentences::of(entry, standard),
    })
}

/// The board with its caption beside it. A record that has no board has the caption alone.
fn diagram(answer: &Answer) -> String {
    let mut caption = caption_lines(answer);
    let Some(board) = answer.printed_board() else {
        return caption.into_iter().map(|line| line + "\n").collect();
    };
    let start = answer.position();
    let viewer = start.map_or(Color::White, |start| {
        caption::viewer(start, answer.stipulation())
    });
    let rows = text_board::lines(&board, viewer, Bitboard::EMPTY);
    let counts = caption::piece_counts(&board);
    caption.resize(rows.len() - 2, String::new());
    caption.push(paint(FAINT, format!("{counts} men; capitals are White's")));
    caption.push(String::new());
    let beside = |(row, words): (&String, &String)| match &**words {
        "" => format!("{row}\n"),
        _ => format!("{row}   {words}\n"),
    };
    rows.iter().zip(&caption).map(beside).collect()
}

/// The name and the credit, what is asked, and what became of it in a game.
fn caption_lines(answer: &Answer) -> Vec<String> {
    let credit = answer.origin.record.fields.credit();
    let mut lines = Vec::new();
    for line in wrapped(answer.name().unwrap_or(""), MAX_NAME_LINES) {
        lines.push(paint(HEADING, line));
    }
    lines.extend(wrapped(&credit, MAX_NAME_LINES));
    let task = match answer.task_in_words() {
        Some(task) => task + answer.count_of_solutions().as_deref().unwrap_or(""),
        None if answer.status == Status::NoSolution => "The final position".into(),
        None => answer.printed_stipulation(),
    };
    lines.extend(wrapped(&task, 1));
    lines.extend(wrapped(&outcome(answer).unwrap_or_default(), 2));
    lines
}

/// What the player made of a position from a game.
fn outcome(answer: &Answer) -> Option<String> {
    let game = answer.origin.game.as_ref()?;
    let played = game.continuation.split(' ').next().unwrap_or("");
    Some(match game.outcome? {
        GameOutcome::Missed => format!("Missed in the game, which went {played}"),
        GameOutcome::Spoiled => "Begun in the game, but not carried out".into(),
        GameOutcome::Unplayed => "The game ended before it was played out".into(),
        _ => "Played in the game".into(),
    })
}

/// A user's text in at most so many lines of the caption's width.
fn wrapped(words: &str, max_lines: usize) -> Vec<String> {
    let words = text::shortened(words, CAPTION_WIDTH * max_lines);
    let lines = textwrap::wrap(&words, CAPTION_WIDTH).into_iter();
    let lines = lines.filter(|line| !line.is_empty()).take(max_lines);
    lines.map(Into::into).collect()
}
