//! A diagram with the key and its findings.

use shakmaty::{Color, Position, Square};

use crate::entry::Answer;
use crate::{Finding, notation, text};

pub const PIECES: &str = include_str!("page/pieces.svg");
/// The pieces are drawn on a square of this size.
const SQUARE: f64 = 45.0;
const MARGIN: f64 = 20.0;
const WIDTH: usize = 780;
const HEIGHT: usize = 400;
const COLUMNS_OF_TEXT: usize = 50;
const LINE_HEIGHT: usize = 18;

pub fn sheet(diagrams: &[String]) -> String {
    let height = HEIGHT * diagrams.len().max(1);
    let placed = |(index, diagram)| {
        format!("<g transform=\"translate(0 {})\">\n{diagram}</g>\n", index * HEIGHT)
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"Georgia, 'Times New Roman', serif\" fill=\"#26211c\">\n{PIECES}\
         <rect width=\"{WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"#fbf8f2\"/>\n{}</svg>\n",
        diagrams.iter().enumerate().map(placed).collect::<String>()
    )
}

fn escaped(text: &str) -> String {
    let text = text::one_line(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn diagram(answer: &Answer) -> String {
    let findings = answer.evaluation.iter().flat_map(|evaluation| &evaluation.findings);
    let mut findings: Vec<&Finding> =
        findings.filter(|finding| finding.ply.is_none_or(|ply| ply == 1)).collect();
    findings.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
    board(answer, &findings) + &*caption(answer, &findings)
}

fn board(answer: &Answer, findings: &[&Finding]) -> String {
    let Some(position) = answer.entry.position() else { return String::new() };
    let corner = |square: Square| {
        let seen = if position.turn() == Color::White {
            square.flip_vertical()
        } else {
            square.flip_horizontal()
        };
        (
            MARGIN + SQUARE * f64::from(seen.file() as u8),
            MARGIN + SQUARE * f64::from(seen.rank() as u8),
        )
    };
    let of_key = || findings.iter().filter(|finding| finding.ply.is_some());
    let mut drawing = String::new();
    for square in Square::ALL {
        let ((x, y), is_marked) =
            (corner(square), of_key().any(|finding| finding.squares.contains(&square)));
        let fill = [["#b58f68", "#eedfc2"], ["#bfae55", "#e9dd8c"]][usize::from(is_marked)]
            [usize::from(square.is_light())];
        drawing += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{SQUARE}\" height=\"{SQUARE}\" fill=\"{fill}\"/>"
        );
        if let Some(piece) = position.board().piece_at(square) {
            drawing += &format!(
                "<use href=\"#{}-{}\" x=\"{x}\" y=\"{y}\"/>\n",
                piece.color,
                piece.role.char()
            );
        }
        if square.file() as u8 == square.rank() as u8 {
            let label = |x, y, name| {
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"11\" text-anchor=\"middle\">{name}</text>"
                )
            };
            drawing += &label(x + SQUARE / 2.0, MARGIN + 8.0 * SQUARE + 13.0, square.file().char());
            drawing += &label(MARGIN / 2.0, y + SQUARE / 2.0 + 4.0, square.rank().char());
        }
    }
    let arrow = |(from, to): (Square, Square), colour: &str, tip: &str| {
        let ((x, y), (to_x, to_y), half) = (corner(from), corner(to), SQUARE / 2.0);
        let kept = 1.0 - half / (to_x - x).hypot(to_y - y).max(SQUARE);
        format!(
            "<path d=\"M{} {}l{:.1} {:.1}\" stroke=\"{colour}\" stroke-width=\"5\" opacity=\".8\" marker-end=\"url(#{tip})\"/>\n",
            x + half,
            y + half,
            (to_x - x) * kept,
            (to_y - y) * kept
        )
    };
    let key = answer
        .entry
        .line(&position)
        .first()
        .map(|&key| (notation::origin(key), notation::landing(key)));
    let arrows = of_key().flat_map(|finding| &finding.arrows).filter(|&&ends| Some(ends) != key);
    drawing.extend(arrows.map(|&ends| arrow(ends, "#1c7a4b", "tip")));
    drawing.extend(key.map(|ends| arrow(ends, "#c8401f", "key-tip")));
    drawing
}

fn caption(answer: &Answer, findings: &[&Finding]) -> String {
    let entry = &answer.entry;
    let (heading, plain, faint) = (
        "font-size=\"18\" font-weight=\"bold\"",
        "font-size=\"13\"",
        "font-size=\"13\" fill=\"#6d6357\"",
    );
    let name = Some(entry.credit()).filter(|credit| !credit.is_empty()).unwrap_or(entry.id.clone());
    let line =
        entry.position().map(|position| notation::san_line(&position, &entry.line(&position)));
    let paragraphs = [
        (heading, entry.task()),
        (
            faint,
            Some(text::shortened(&name, 2 * COLUMNS_OF_TEXT))
                .filter(|_| !name.starts_with("argument:")),
        ),
        (plain, entry.message.clone()),
        ("font-size=\"13\" font-weight=\"bold\"", line.filter(|line| !line.is_empty())),
        (plain, entry.score().map(|score| format!("Beauty {score:.2}"))),
    ];
    let sentences =
        findings.iter().map(|f| (plain, format!("{:+.1} {}: {}", f.points, f.motif, f.text)));
    let (mut caption, mut y) = (String::new(), 2 * LINE_HEIGHT);
    for (style, paragraph) in
        paragraphs.into_iter().filter_map(|(style, text)| Some((style, text?))).chain(sentences)
    {
        let mut lines = textwrap::wrap(&paragraph, COLUMNS_OF_TEXT);
        let overflows = y + lines.len() * LINE_HEIGHT > HEIGHT - LINE_HEIGHT;
        if overflows {
            lines = vec!["…and more".into()];
        }
        for line in lines {
            caption += &format!("<text x=\"400\" y=\"{y}\" {style}>{}</text>\n", escaped(&line));
            y += LINE_HEIGHT;
        }
        if overflows {
            break;
        }
        y += LINE_HEIGHT / 2;
    }
    caption
}
