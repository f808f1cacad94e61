//! The board at a terminal.

use anstyle::{AnsiColor, Style};
use krasa::banqi::{Cell, Colour, Man, Position};

/// The board and the face-down men as text, with each square three columns wide. Black's Chinese
/// characters differ from Red's, so the picture needs no colour.
pub fn draw(position: &Position, is_chinese: bool) -> String {
    let show = |man: Man| {
        let style = Style::new()
            .bold()
            .fg_color((man.colour() == Colour::Red).then_some(AnsiColor::Red.into()));
        let sign = if is_chinese {
            man.character().to_string()
        } else {
            format!("{} ", man.letter())
        };
        format!("{style}{sign}{style:#}")
    };
    let cell = |cell: &Cell| match *cell {
        Cell::Empty => ". ".into(),
        Cell::FaceDown => "# ".into(),
        Cell::FaceUp(man) => show(man),
    };
    let row = |(rank, cells): (usize, &[Cell])| {
        format!(
            "{rank}  {}\n",
            cells.iter().map(cell).collect::<Vec<_>>().join(" ")
        )
    };
    let rows: String = position
        .cells()
        .chunks(8)
        .enumerate()
        .rev()
        .map(row)
        .collect();
    let pool: String = position.pool().into_iter().map(show).collect();
    let pool = if pool.is_empty() {
        pool
    } else {
        format!("\nFace down: {pool}")
    };
    format!("{rows}   a  b  c  d  e  f  g  h{pool}")
}
