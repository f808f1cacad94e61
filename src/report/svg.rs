//! Scored diagrams, each with its key and its findings.

use shakmaty::{Position, Square};

use super::caption;
use super::diagram::{self, SQUARE};
use super::markup::Element;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::scoring::Finding;
use crate::task::Letters;
use crate::task::notation;
use crate::text;

const WIDTH: usize = 780;
const HEIGHT: usize = 400;
const COLUMNS_OF_TEXT: usize = 50;
const LINE_HEIGHT: usize = 18;

pub fn sheet(entries: &[Entry], letters: Letters) -> String {
    let parts: Vec<&Answer> = entries.iter().flat_map(Entry::diagrams).collect();
    let drawn = |(index, answer): (usize, &&Answer)| {
        let findings = answer
            .evaluation
            .iter()
            .flat_map(|evaluation| &evaluation.findings);
        let mut findings: Vec<&Finding> = findings
            .filter(|finding| finding.ply.is_none_or(|ply| ply == 1))
            .collect();
        findings.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
        diagram::moved(
            0,
            index * HEIGHT,
            board(answer, &findings)
                .into_iter()
                .chain(words(answer, &findings, letters)),
        )
    };
    diagram::canvas(
        WIDTH,
        HEIGHT * parts.len().max(1),
        parts.iter().enumerate().map(drawn),
    )
}

fn board(answer: &Answer, findings: &[&Finding]) -> Vec<Element> {
    let Some(position) = answer.position() else {
        return Vec::new();
    };
    let viewer = caption::viewer(position, answer.stipulation());
    let of_key = || findings.iter().filter(|finding| finding.ply.is_some());
    let mut parts = diagram::board(
        position.board(),
        viewer,
        of_key().flat_map(|f| f.squares.clone()).collect(),
    );
    let arrow = |(from, to): (Square, Square), colour: &str, tip: &str| {
        let ([(x, y), (to_x, to_y)], half) = (
            [from, to].map(|end| diagram::corner(end, viewer)),
            SQUARE / 2.0,
        );
        let kept = 1.0 - half / (to_x - x).hypot(to_y - y).max(SQUARE);
        let path = format!(
            "M{} {}l{:.1} {:.1}",
            x + half,
            y + half,
            (to_x - x) * kept,
            (to_y - y) * kept
        );
        (Element::new("path").with("d", path).with("stroke", colour))
            .with("stroke-width", 5)
            .with("opacity", ".8")
            .with("marker-end", format!("url(#{tip})"))
    };
    let key = answer
        .line()
        .first()
        .map(|&key| (notation::origin(key), notation::landing(key)));
    let arrows = of_key()
        .flat_map(|finding| &finding.arrows)
        .filter(|&&ends| Some(ends) != key);
    parts.extend(arrows.map(|&ends| arrow(ends, "#1c7a4b", "tip")));
    parts.extend(key.map(|ends| arrow(ends, "#c8401f", "key-tip")));
    parts
}

fn words(answer: &Answer, findings: &[&Finding], letters: Letters) -> Vec<Element> {
    let [heading, bold, plain, faint] = [
        (18, "font-weight", "bold"),
        (13, "font-weight", "bold"),
        (13, "font-weight", "normal"),
        (13, "fill", "#6d6357"),
    ];
    let credit = Some(answer.origin.record.fields.credit()).filter(|credit| !credit.is_empty());
    let name = credit
        .as_deref()
        .or(answer.origin.record.title())
        .map(|name| text::shortened(name, 2 * COLUMNS_OF_TEXT));
    let paragraphs = [
        (heading, answer.task_in_words()),
        (faint, name),
        (faint, answer.twin_name()),
        (faint, answer.game_story().pop()),
        (plain, answer.message.clone()),
        (
            bold,
            Some(answer.name_line(answer.line(), letters)).filter(|line| !line.is_empty()),
        ),
        (
            plain,
            answer.score().map(|score| format!("Beauty {score:.2}")),
        ),
    ];
    let sentences = findings
        .iter()
        .map(|f| (plain, format!("{:+.1} {}: {}", f.points, f.motif, f.text)));
    let (mut parts, mut y) = (Vec::new(), 2 * LINE_HEIGHT);
    for ((size, attribute, value), paragraph) in paragraphs
        .into_iter()
        .filter_map(|(style, text)| Some((style, text?)))
        .chain(sentences)
    {
        let lines = textwrap::wrap(&paragraph, COLUMNS_OF_TEXT);
        let overflows = y + lines.len() * LINE_HEIGHT > HEIGHT - LINE_HEIGHT;
        for line in if overflows {
            vec!["…and more".into()]
        } else {
            lines
        } {
            parts.push(
                Element::new("text")
                    .at(400, y)
                    .with("font-size", size)
                    .with(attribute, value)
                    .text(line),
            );
            y += LINE_HEIGHT;
        }
        if overflows {
            break;
        }
        y += LINE_HEIGHT / 2;
    }
    parts
}
