//! Boards in SVG, and a sheet of diagrams as a magazine prints them.

use shakmaty::{Bitboard, Board, Color, Position, Square};

use super::markup::Element;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::text;

pub const PIECES: &str = include_str!("page/pieces.svg");
/// The pieces are drawn on a square of this size.
pub const SQUARE: f64 = 45.0;
const MARGIN: f64 = 20.0;
const WIDTH: usize = 400;
const HEIGHT: usize = 520;
const CAPTION_HEIGHT: usize = 44;
const ACROSS: usize = 3;
const COLUMNS_OF_TEXT: usize = 48;

pub fn canvas(width: usize, height: usize, parts: impl IntoIterator<Item = Element>) -> String {
    let paper = Element::new("rect")
        .with("width", width)
        .with("height", height)
        .with("rx", 8)
        .with("fill", "#fbf8f2");
    (Element::new("svg").with("xmlns", "http://www.w3.org/2000/svg"))
        .with("width", width)
        .with("height", height)
        .with("viewBox", format!("0 0 {width} {height}"))
        .with("font-family", "Georgia, 'Times New Roman', serif")
        .with("fill", "#26211c")
        .artwork(PIECES)
        .children([paper].into_iter().chain(parts))
        .finish()
}

pub fn moved(x: usize, y: usize, parts: impl IntoIterator<Item = Element>) -> Element {
    Element::new("g")
        .with("transform", format!("translate({x} {y})"))
        .children(parts)
}

pub fn corner(square: Square, viewer: Color) -> (f64, f64) {
    let seen = viewer.fold_wb(square.flip_vertical(), square.flip_horizontal());
    (
        MARGIN + SQUARE * f64::from(seen.file() as u8),
        MARGIN + SQUARE * f64::from(seen.rank() as u8),
    )
}

fn centred(x: f64, y: f64, size: u32, text: impl std::fmt::Display) -> Element {
    Element::new("text")
        .at(x, y)
        .with("font-size", size)
        .with("text-anchor", "middle")
        .text(text)
}

pub fn board(board: &Board, viewer: Color, marked: Bitboard) -> Vec<Element> {
    let mut parts = Vec::new();
    for square in Square::ALL {
        let (x, y) = corner(square, viewer);
        let fill = [["#b58f68", "#eedfc2"], ["#bfae55", "#e9dd8c"]]
            [usize::from(marked.contains(square))][usize::from(square.is_light())];
        parts.push(
            Element::new("rect")
                .at(x, y)
                .with("width", SQUARE)
                .with("height", SQUARE)
                .with("fill", fill),
        );
        let piece = board
            .piece_at(square)
            .map(|piece| format!("#{}-{}", piece.color, piece.role.char()));
        parts.extend(piece.map(|name| Element::new("use").with("href", name).at(x, y)));
        if square.file() as u8 == square.rank() as u8 {
            parts.push(centred(
                x + SQUARE / 2.0,
                MARGIN + 8.0 * SQUARE + 13.0,
                11,
                square.file(),
            ));
            parts.push(centred(
                MARGIN / 2.0,
                y + SQUARE / 2.0 + 4.0,
                11,
                square.rank(),
            ));
        }
    }
    parts
}

/// Diagrams that give nothing away.
pub fn sheet(entries: &[Entry]) -> String {
    let place = |(index, entry)| {
        moved(
            index % ACROSS * WIDTH,
            index / ACROSS * HEIGHT,
            printed(entry),
        )
    };
    let count = entries.len().max(1);
    canvas(
        WIDTH * count.min(ACROSS),
        HEIGHT * count.div_ceil(ACROSS),
        entries.iter().enumerate().map(place),
    )
}

fn printed(entry: &Entry) -> Vec<Element> {
    let answer = &entry.answer;
    let paragraph = |text: &str, top: usize, most: usize| -> Vec<Element> {
        let text = text::shortened(text, most * (COLUMNS_OF_TEXT - 6));
        let lines = textwrap::wrap(&text, COLUMNS_OF_TEXT)
            .into_iter()
            .zip((top..).step_by(17));
        lines
            .map(|(line, y)| centred(WIDTH as f64 / 2.0, y as f64, 14, line))
            .collect()
    };
    let credit = Some(answer.origin.record.fields.credit()).filter(|credit| !credit.is_empty());
    let mut parts = paragraph(
        credit
            .as_deref()
            .or(answer.origin.record.title())
            .unwrap_or(""),
        22,
        2,
    );
    let Some((start, (white, black))) = answer.position().zip(answer.count_of_men()) else {
        parts.extend(paragraph(answer.message.as_deref().unwrap_or(""), 100, 8));
        return parts;
    };
    parts.push(moved(
        0,
        CAPTION_HEIGHT - 10,
        board(start.board(), Color::White, Bitboard::EMPTY),
    ));
    let below = |x: f64, text: String| {
        Element::new("text")
            .at(x, 450)
            .with("font-size", 16)
            .text(text)
    };
    parts.push(below(MARGIN, answer.printed_stipulation()));
    parts.push(
        below(MARGIN + 8.0 * SQUARE, format!("({white}+{black})")).with("text-anchor", "end"),
    );
    let twins: Vec<String> = entry.twins.iter().filter_map(Answer::twin_name).collect();
    parts.extend(paragraph(&twins.join("   "), 472, 3));
    parts
}
