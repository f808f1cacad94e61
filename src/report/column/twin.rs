//! Twins as columns write them, such as `b) Qa6→R`.

use shakmaty::{Board, Color, Piece, Position, Square};

use crate::batch::results::answer::Answer;
use crate::input::popeye::parse_lone_twin;
use crate::task::{Change, Letters, Symmetry};
use crate::text;

/// The names that are printed under a diagram.
pub fn names(answer: &Answer, twins: &[Answer], letters: Letters) -> Vec<String> {
    let original = &answer.origin.record.original;
    if let Some(posed) = &original.posed {
        let name = |(label, change)| format!("{label}) {change}");
        return posed.twins.iter().map(name).collect();
    }
    let is_diagram_solved = original.zero_position.is_none();
    let names = names_of_parts(answer, twins, letters).into_iter();
    names.skip(is_diagram_solved.into()).flatten().collect()
}

/// The name of the first part and of each twin. A problem without twins has none.
pub fn names_of_parts(answer: &Answer, twins: &[Answer], letters: Letters) -> Vec<Option<String>> {
    let diagram = answer.printed_board();
    let mut previous = diagram.as_ref();
    let mut names = Vec::new();
    for part in std::iter::once(answer).chain(twins) {
        let change = describe(part.change(), diagram.as_ref(), previous, letters);
        let name = |label| format!("{label}) {change}").trim_end().to_owned();
        names.push(part.twin_label().map(name));
        if !part.is_duplex() {
            previous = part.position().map(Position::board);
        }
    }
    names
}

/// A change that is given in Popeye's words. One that cannot be made keeps those words.
fn describe(
    words: &str,
    diagram: Option<&Board>,
    previous: Option<&Board>,
    letters: Letters,
) -> String {
    let in_signs = || {
        let twinning = parse_lone_twin(words).ok()?;
        let is_continued = twinning.is_continued && !twinning.changes.is_empty();
        let start = if is_continued { previous } else { diagram };
        let mut board = start?.clone();
        let mut signs = Vec::new();
        for change in twinning.changes {
            signs.push(in_signs(change, &board, letters));
            board = change.apply(&board).ok()?;
        }
        signs.extend(twinning.stipulation.map(|own| own.to_string()));
        let prefix = if is_continued { "further " } else { "" };
        Some(format!("{prefix}{}", signs.join(", ")))
    };
    in_signs().unwrap_or_else(|| text::one_line(words))
}

/// One change to this board.
fn in_signs(change: Change, board: &Board, letters: Letters) -> String {
    let man = |square: Square| {
        let letter = board.role_at(square).map(|role| letters.letter(role));
        format!("{}{square}", letter.unwrap_or(""))
    };
    let with_colour = |Piece { color, role }| {
        let side = Color::fold_wb(color, 'w', 'b');
        format!("{side}{}", letters.letter(role))
    };
    match change {
        Change::Move(from, to) => format!("{}→{to}", man(from)),
        Change::Exchange(one, other) => format!("{}↔{}", man(one), man(other)),
        Change::Add(piece, square) => match board.color_at(square) {
            None => format!("+{}{square}", with_colour(piece)),
            Some(color) if color == piece.color => {
                format!("{}→{}", man(square), letters.letter(piece.role))
            }
            Some(_) => format!("{}→{}", man(square), with_colour(piece)),
        },
        Change::Remove(square) => format!("−{}", man(square)),
        Change::Substitute(old, new) => {
            format!("each {}→{}", letters.letter(old), letters.letter(new))
        }
        Change::Transform(Symmetry::Rotate(quarters)) => {
            format!("rotate {}°", 90 * u32::from(quarters))
        }
        Change::Transform(Symmetry::Mirror(one, other)) => format!("mirror {one}↔{other}"),
        Change::Shift(from, to) => format!("shift {from}→{to}"),
        Change::Polish => "colours reversed".into(),
    }
}
