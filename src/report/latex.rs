//! A LaTeX document for the `diagram` package, with the solutions after the diagrams.

use shakmaty::Position;

use super::{solution, style, verdict};
use crate::batch::results::answer::Answer;
use crate::task::Letters;
use crate::text;

pub const HEADER: &str = include_str!("preamble.tex");
pub const FOOTER: &str = "\n\\putsol\n\\end{document}\n";

fn escaped(text: &str) -> String {
    let spelt = |c: char| match c {
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{c}"),
        // Alone in braces, these make no ligature and end no argument.
        '[' | ']' | '<' | '>' | '`' => format!("{{{c}}}"),
        _ => c.to_string(),
    };
    text::one_line(text).chars().map(spelt).collect()
}

pub fn diagram(answer: &Answer, twins: &[Answer], letters: Letters) -> String {
    let parts = || std::iter::once(answer).chain(twins);
    let Some((start, (white, black))) = answer.position().zip(answer.count_of_men()) else {
        return format!("% {}\n", answer.excuse());
    };
    let man = |(square, piece): (shakmaty::Square, shakmaty::Piece)| {
        format!(
            "{}{}{square}",
            piece.color.fold_wb('w', 's'),
            Letters::GERMAN.letter(piece.role)
        )
    };
    let men: Vec<String> = start.board().iter().map(man).collect();
    let fields = &answer.origin.record.fields;
    let players = fields.players();
    let author = players
        .as_deref()
        .or(fields.known("authors"))
        .or(fields.known("c0"))
        .or(answer.origin.record.title());
    // The package takes lists apart at semicolons, but not inside braces.
    let twin_names: Vec<String> = twins
        .iter()
        .filter_map(Answer::twin_name)
        .map(|twin| format!("{{{}}}", escaped(&twin)))
        .collect();
    let solution: Vec<String> = parts()
        .flat_map(|part| solution_lines(part, letters))
        .map(|line| escaped(&line))
        .collect();
    let is_sound = |part: &Answer| part.verdict.as_ref().is_some_and(|it| it.is_sound());
    let commands = [
        ("author", author.map(escaped)),
        (
            "source",
            fields
                .known("source")
                .or(fields.known("Event"))
                .map(escaped),
        ),
        ("year", fields.year().map(escaped)),
        ("award", fields.known("award").map(escaped)),
        (&*format!("pieces[{white}+{black}]"), Some(men.join(", "))),
        ("stipulation", Some(escaped(&answer.printed_stipulation()))),
        ("Co", parts().all(is_sound).then(|| "+".into())),
        ("twins", Some(twin_names.join("; "))),
        ("solution", Some(solution.join("\\newline{}\n    "))),
    ];
    let command = |(name, value): &(&str, Option<String>)| {
        Some(format!(
            "  \\{name}{{{}}}\n",
            value.as_ref().filter(|v| !v.is_empty())?
        ))
    };
    format!(
        "\\begin{{diagram}}\n{}\\end{{diagram}}\n\\quad\n",
        commands.iter().filter_map(command).collect::<String>()
    )
}

fn solution_lines(answer: &Answer, letters: Letters) -> Vec<String> {
    let mut lines: Vec<String> = answer
        .twin_name()
        .into_iter()
        .chain(answer.message.clone())
        .collect();
    let sections = solution::sections(answer, letters);
    if answer.analysis.is_some() {
        let titled = sections.into_iter().flat_map(|(section, lines)| {
            [format!("{}:", section.title())].into_iter().chain(lines)
        });
        lines.extend(titled.map(|line| style::finish(line, false).trim().to_owned()));
    } else if !answer.solution.help_lines.is_empty() {
        lines.extend(
            verdict::set_play(answer, letters)
                .into_iter()
                .chain(
                    answer
                        .solution
                        .help_lines
                        .iter()
                        .map(|line| answer.name_line(line, letters)),
                )
                .take(50),
        );
    } else if !answer.line().is_empty() {
        lines.push(answer.name_line(answer.line(), letters));
    } else {
        lines.extend(
            answer
                .solution
                .keys
                .iter()
                .map(|&key| answer.name_line(&[key], letters) + "!"),
        );
    }
    lines.extend(
        verdict::faults(answer, letters)
            .into_iter()
            .map(|(label, text)| format!("{label}: {text}")),
    );
    lines
}
