//! A sheet of diagrams in SVG as a magazine prints them, without their solutions.

use shakmaty::{Bitboard, Color};

use super::svg_board::{self, BOARD_SIZE, MARGIN};
use super::xml::Element;
use super::{caption, column};
use crate::batch::results::entry::Entry;
use crate::task::Letters;
use crate::text;

const DIAGRAM_WIDTH: usize = 400;
const DIAGRAM_HEIGHT: usize = 520;
const DIAGRAMS_PER_ROW: usize = 3;
/// The top of the board's margin, measured like every height here from the top of the diagram.
const BOARD_TOP: usize = 34;
const STIPULATION_BASELINE: usize = 450;
const STIPULATION_FONT_SIZE: u32 = 16;

const TEXT_FONT_SIZE: u32 = 14;
const LINE_HEIGHT: usize = 17;
const CHARS_PER_LINE: usize = 48;
/// What a line holds on average, since it is broken between words.
const USUAL_CHARS_PER_LINE: usize = 42;

/// The place of a paragraph in a diagram.
struct TextArea {
    first_baseline: usize,
    /// The text is shortened to about this many lines.
    line_count: usize,
}

const CREDIT_AREA: TextArea = TextArea {
    first_baseline: 22,
    line_count: 2,
};
/// Takes the place of the board where a record has no position.
const MESSAGE_AREA: TextArea = TextArea {
    first_baseline: 100,
    line_count: 8,
};
const TWINS_AREA: TextArea = TextArea {
    first_baseline: 472,
    line_count: 3,
};

/// The SVG document with a diagram for each entry.
pub fn sheet(entries: &[Entry], letters: Letters) -> String {
    let mut diagrams = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let x = index % DIAGRAMS_PER_ROW * DIAGRAM_WIDTH;
        let y = index / DIAGRAMS_PER_ROW * DIAGRAM_HEIGHT;
        diagrams.push(svg_board::translated(x, y, diagram(entry, letters)));
    }
    let count = entries.len().max(1);
    let width = DIAGRAM_WIDTH * count.min(DIAGRAMS_PER_ROW);
    let height = DIAGRAM_HEIGHT * count.div_ceil(DIAGRAMS_PER_ROW);
    svg_board::document(width, height, diagrams)
}

/// One board, with its credit above it, and its stipulation, piece counts and twins below.
fn diagram(entry: &Entry, letters: Letters) -> Vec<Element> {
    let answer = &entry.answer;
    let mut elements = paragraph(&answer.credit_or_title().unwrap_or_default(), CREDIT_AREA);
    // Fairy men have no pictures here.
    let posed = answer.origin.record.original.posed.as_deref();
    let is_orthodox = posed.is_none_or(|posed| posed.fairy_men.is_empty());
    let Some(men) = answer.printed_board().filter(|_| is_orthodox) else {
        let message = answer.message.as_deref().unwrap_or("");
        elements.extend(paragraph(message, MESSAGE_AREA));
        return elements;
    };
    let board = svg_board::board(&men, Color::White, Bitboard::EMPTY);
    elements.push(svg_board::translated(0, BOARD_TOP, board));

    let below_board = |x: f64, text: String| {
        Element::new("text")
            .at(x, STIPULATION_BASELINE)
            .with("font-size", STIPULATION_FONT_SIZE)
            .text(text)
    };
    elements.push(below_board(MARGIN, answer.printed_stipulation()));
    let counts = format!("({})", caption::piece_counts(&men));
    elements.push(below_board(MARGIN + BOARD_SIZE, counts).with("text-anchor", "end"));

    let mut notes = posed
        .map(|posed| posed.conditions.clone())
        .unwrap_or_default();
    notes.extend(column::twin_names(answer, &entry.twins, letters));
    elements.extend(paragraph(&notes.join("   "), TWINS_AREA));
    elements
}

/// The text in centred lines, shortened to fit its area.
fn paragraph(text: &str, area: TextArea) -> Vec<Element> {
    let text = text::shortened(text, area.line_count * USUAL_CHARS_PER_LINE);
    let middle = DIAGRAM_WIDTH as f64 / 2.0;
    let baselines = (area.first_baseline..).step_by(LINE_HEIGHT);
    textwrap::wrap(&text, CHARS_PER_LINE)
        .into_iter()
        .zip(baselines)
        .map(|(line, y)| svg_board::centred_text(middle, y as f64, TEXT_FONT_SIZE, line))
        .collect()
}
