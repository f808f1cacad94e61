//! A sheet of scored problems in SVG, each a board with its key, and beside that its findings.

use shakmaty::{Bitboard, Color, Position, Square};

use super::caption;
use super::svg_board::{self, SQUARE_SIZE};
use super::xml::Element;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::scoring::Finding;
use crate::task::{Letters, notation};
use crate::text;

const PANEL_WIDTH: usize = 780;
const PANEL_HEIGHT: usize = 400;
/// The x at which the text beside a board starts.
const TEXT_LEFT: usize = 400;
const CHARS_PER_LINE: usize = 50;
const LINE_HEIGHT: usize = 18;
const HEADING_FONT_SIZE: u32 = 18;
const BODY_FONT_SIZE: u32 = 13;
const FAINT_COLOUR: &str = "#6d6357";

struct ArrowStyle {
    colour: &'static str,
    /// The id of its tip in [`svg_board::PIECES`].
    tip: &'static str,
}

const KEY_ARROW: ArrowStyle = ArrowStyle {
    colour: "#c8401f",
    tip: "key-tip",
};
const FINDING_ARROW: ArrowStyle = ArrowStyle {
    colour: "#1c7a4b",
    tip: "tip",
};

#[derive(Clone, Copy)]
enum TextStyle {
    Heading,
    Bold,
    Plain,
    Faint,
}

/// The SVG document with a panel for each diagram and each twin, one below the other.
pub fn sheet(entries: &[Entry], letters: Letters) -> String {
    let mut panels = Vec::new();
    for (index, answer) in entries.iter().flat_map(Entry::diagrams).enumerate() {
        let findings = shown_findings(answer);
        let mut elements = board_with_arrows(answer, &findings);
        elements.extend(lay_out(&paragraphs(answer, &findings, letters)));
        panels.push(svg_board::translated(0, index * PANEL_HEIGHT, elements));
    }
    let height = PANEL_HEIGHT * panels.len().max(1);
    svg_board::document(PANEL_WIDTH, height, panels)
}

/// The findings with the weightiest first. Those of later moves have no room in the picture, so
/// they are told only if they are about the mate.
fn shown_findings(answer: &Answer) -> Vec<&Finding> {
    let last_ply = answer.line().len();
    let is_shown = |finding: &&Finding| finding.ply.is_none_or(|ply| ply == 1 || ply == last_ply);
    let mut findings: Vec<&Finding> = answer.findings().iter().filter(is_shown).collect();
    findings.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
    findings
}

/// The board, with an arrow for the key and with the squares and arrows of the key's findings.
fn board_with_arrows(answer: &Answer, findings: &[&Finding]) -> Vec<Element> {
    let Some(position) = answer.position() else {
        return Vec::new();
    };
    let viewer = caption::viewer(position, answer.stipulation());
    let key_findings = || findings.iter().filter(|finding| finding.ply == Some(1));
    let marked: Bitboard = key_findings()
        .flat_map(|finding| finding.squares.clone())
        .collect();
    let mut elements = svg_board::board(position.board(), viewer, marked);

    let key = answer.line().first();
    let key_squares = key.map(|&key| (notation::origin(key), notation::destination(key)));
    for &(from, to) in key_findings().flat_map(|finding| &finding.arrows) {
        if Some((from, to)) != key_squares {
            elements.push(arrow(from, to, viewer, FINDING_ARROW));
        }
    }
    if let Some((from, to)) = key_squares {
        elements.push(arrow(from, to, viewer, KEY_ARROW));
    }
    elements
}

/// An arrow between the middles of two squares. Its line stops half a square short, for the tip.
fn arrow(from: Square, to: Square, viewer: Color, style: ArrowStyle) -> Element {
    const HALF_SQUARE: f64 = SQUARE_SIZE / 2.0;
    let (from_x, from_y) = svg_board::top_left(from, viewer);
    let (to_x, to_y) = svg_board::top_left(to, viewer);
    let dx = to_x - from_x;
    let dy = to_y - from_y;
    let scale = 1.0 - HALF_SQUARE / dx.hypot(dy).max(SQUARE_SIZE);
    let path = format!(
        "M{} {}l{:.1} {:.1}",
        from_x + HALF_SQUARE,
        from_y + HALF_SQUARE,
        dx * scale,
        dy * scale
    );
    Element::new("path")
        .with("d", path)
        .with("stroke", style.colour)
        .with("stroke-width", 5)
        .with("opacity", ".8")
        .with("marker-end", format!("url(#{})", style.tip))
}

/// The text beside a board: the task, the source, the main line, the score and the findings.
fn paragraphs(
    answer: &Answer,
    findings: &[&Finding],
    letters: Letters,
) -> Vec<(TextStyle, String)> {
    let mut paragraphs = Vec::new();
    let mut add = |style, text: Option<String>| paragraphs.extend(text.map(|text| (style, text)));
    let credit = answer.credit_or_title();
    let main_line = answer.format_line(answer.line(), letters);
    add(TextStyle::Heading, answer.task_in_words());
    add(
        TextStyle::Faint,
        credit.map(|credit| text::shortened(&credit, 2 * CHARS_PER_LINE)),
    );
    add(TextStyle::Faint, answer.twin_name());
    add(TextStyle::Faint, answer.game_story().pop());
    add(TextStyle::Plain, answer.message.clone());
    add(
        TextStyle::Bold,
        (!main_line.is_empty()).then_some(main_line),
    );
    add(
        TextStyle::Plain,
        answer.score().map(|score| format!("Beauty {score:.2}")),
    );
    for finding in findings {
        let title = answer.motif_title(finding);
        let sentence = format!("{:+.1} {title}: {}", finding.points, finding.text);
        add(TextStyle::Plain, Some(sentence));
    }
    paragraphs
}

/// Sets paragraphs one below the other, as far as they fit into the panel.
fn lay_out(paragraphs: &[(TextStyle, String)]) -> Vec<Element> {
    let mut elements = Vec::new();
    let mut y = 2 * LINE_HEIGHT;
    for (style, paragraph) in paragraphs {
        let lines = textwrap::wrap(paragraph, CHARS_PER_LINE);
        if y + lines.len() * LINE_HEIGHT > PANEL_HEIGHT - LINE_HEIGHT {
            elements.push(text_line(y, *style, "…and more"));
            break;
        }
        for line in lines {
            elements.push(text_line(y, *style, &line));
            y += LINE_HEIGHT;
        }
        y += LINE_HEIGHT / 2;
    }
    elements
}

/// One line beside the board, with its baseline at `y`.
fn text_line(y: usize, style: TextStyle, text: &str) -> Element {
    let in_size = |size: u32| {
        Element::new("text")
            .at(TEXT_LEFT, y)
            .with("font-size", size)
    };
    let element = match style {
        TextStyle::Heading => in_size(HEADING_FONT_SIZE).with("font-weight", "bold"),
        TextStyle::Bold => in_size(BODY_FONT_SIZE).with("font-weight", "bold"),
        TextStyle::Plain => in_size(BODY_FONT_SIZE).with("font-weight", "normal"),
        TextStyle::Faint => in_size(BODY_FONT_SIZE).with("fill", FAINT_COLOUR),
    };
    element.text(text)
}
