//! Draws boards in SVG, and the document that holds them.

use std::fmt::Display;

use shakmaty::{Bitboard, Board, Color, Square};

use super::xml::Element;

/// The definitions of the pieces and of the arrows' tips.
pub const PIECES: &str = include_str!("page/pieces.svg");
/// The pieces are drawn on a square of this size.
pub const SQUARE_SIZE: f64 = 45.0;
pub const BOARD_SIZE: f64 = 8.0 * SQUARE_SIZE;
/// The space around a board, which holds the names of its files and ranks.
pub const MARGIN: f64 = 20.0;

const PAPER_COLOUR: &str = "#fbf8f2";
const TEXT_COLOUR: &str = "#26211c";
const LIGHT_COLOUR: &str = "#eedfc2";
const DARK_COLOUR: &str = "#b58f68";
const MARKED_LIGHT_COLOUR: &str = "#e9dd8c";
const MARKED_DARK_COLOUR: &str = "#bfae55";

const LABEL_FONT_SIZE: u32 = 11;
/// How far the baseline of a file's name lies below the board.
const FILE_LABEL_DROP: f64 = 13.0;
/// How far the baseline of a rank's name lies below the middle of the rank.
const RANK_LABEL_DROP: f64 = 4.0;

/// A whole SVG document of this size, with `elements` on a sheet of paper.
pub fn document(width: usize, height: usize, elements: Vec<Element>) -> String {
    let paper = Element::new("rect")
        .with("width", width)
        .with("height", height)
        .with("rx", 8)
        .with("fill", PAPER_COLOUR);
    Element::new("svg")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("width", width)
        .with("height", height)
        .with("viewBox", format!("0 0 {width} {height}"))
        .with("font-family", "Georgia, 'Times New Roman', serif")
        .with("fill", TEXT_COLOUR)
        .raw_markup(PIECES)
        .children([paper])
        .children(elements)
        .finish()
}

/// A group of elements, moved right by `x` and down by `y`.
pub fn translated(x: usize, y: usize, elements: Vec<Element>) -> Element {
    Element::new("g")
        .with("transform", format!("translate({x} {y})"))
        .children(elements)
}

/// The x and y of a square's top left corner, on a board with `viewer` at the bottom.
pub fn top_left(square: Square, viewer: Color) -> (f64, f64) {
    // After this flip, the file counts from the left and the rank from the top.
    let on_screen = viewer.fold_wb(square.flip_vertical(), square.flip_horizontal());
    let x = MARGIN + SQUARE_SIZE * f64::from(on_screen.file() as u8);
    let y = MARGIN + SQUARE_SIZE * f64::from(on_screen.rank() as u8);
    (x, y)
}

/// A line of text with its middle at `x` and its baseline at `y`.
pub fn centred_text(x: f64, y: f64, font_size: u32, text: impl Display) -> Element {
    Element::new("text")
        .at(x, y)
        .with("font-size", font_size)
        .with("text-anchor", "middle")
        .text(text)
}

/// The squares, pieces and coordinates of a board with `viewer` at the bottom.
pub fn board(board: &Board, viewer: Color, marked: Bitboard) -> Vec<Element> {
    let mut elements = Vec::new();
    for square in Square::ALL {
        let (x, y) = top_left(square, viewer);
        let fill = match (marked.contains(square), square.is_light()) {
            (true, true) => MARKED_LIGHT_COLOUR,
            (true, false) => MARKED_DARK_COLOUR,
            (false, true) => LIGHT_COLOUR,
            (false, false) => DARK_COLOUR,
        };
        elements.push(
            Element::new("rect")
                .at(x, y)
                .with("width", SQUARE_SIZE)
                .with("height", SQUARE_SIZE)
                .with("fill", fill),
        );
        if let Some(piece) = board.piece_at(square) {
            let definition = format!("#{}-{}", piece.color, piece.role.char());
            elements.push(Element::new("use").with("href", definition).at(x, y));
        }
        // The long diagonal meets each file and each rank once, so its squares draw their names.
        if square.file() as u8 == square.rank() as u8 {
            let file_x = x + SQUARE_SIZE / 2.0;
            let file_y = MARGIN + BOARD_SIZE + FILE_LABEL_DROP;
            elements.push(centred_text(file_x, file_y, LABEL_FONT_SIZE, square.file()));
            let rank_x = MARGIN / 2.0;
            let rank_y = y + SQUARE_SIZE / 2.0 + RANK_LABEL_DROP;
            elements.push(centred_text(rank_x, rank_y, LABEL_FONT_SIZE, square.rank()));
        }
    }
    elements
}
