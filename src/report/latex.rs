//! A LaTeX document for the `diagram` package, with the solutions after the diagrams.

use super::line::Line;
use super::{column, latex_pieces, solution, style, verdict};
use crate::batch::results::answer::Answer;
use crate::batch::results::verdict::Verdict;
use crate::input::statement::SolutionCount;
use crate::task::Letters;
use crate::text;

/// The most lines of help play, with its set play, that are printed for one part.
const MAX_HELP_LINES: usize = 50;

pub const HEADER: &str = include_str!("preamble.tex");
pub const FOOTER: &str = "\n\\putsol\n\\end{document}\n";

/// The text on one line, with every character that LaTeX would interpret made harmless.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '→' => "\\ensuremath{\\rightarrow}".into(),
        '↔' => "\\ensuremath{\\leftrightarrow}".into(),
        '−' => "\\ensuremath{-}".into(),
        '^' => "\\textasciicircum{}".into(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{c}"),
        // Alone in braces, these make no ligature and end no argument.
        '[' | ']' | '<' | '>' | '`' => format!("{{{c}}}"),
        _ => c.to_string(),
    };
    text::one_line(text).chars().map(escape).collect()
}

/// The `diagram` environment for a problem and its twins, or a comment if its men cannot be
/// drawn. A problem that krasa does not solve has its diagram all the same.
pub fn diagram(answer: &Answer, twins: &[Answer], letters: Letters) -> String {
    let posed = answer.origin.record.original.posed.as_deref();
    let board = answer.printed_board();
    let Some(men) = board.and_then(|board| latex_pieces::placements(&board, posed)) else {
        return format!("% {}\n", answer.failure_line());
    };
    let parts = || std::iter::once(answer).chain(twins);
    let fields = &answer.origin.record.fields;
    let players = fields.players();
    let author = players
        .as_deref()
        .or(fields.known("authors"))
        .or(fields.known("c0"))
        .or(answer.origin.record.title());
    let source = fields.known("source").or(fields.known("Event"));
    let solution: Vec<String> = solution_lines(answer, twins, letters)
        .iter()
        .map(|line| escaped(line))
        .collect();

    let mut body = String::new();
    let mut add_command = |name: &str, argument: &str| {
        if !argument.is_empty() {
            body += &format!("  \\{name}{{{argument}}}\n");
        }
    };
    add_command("author", &escaped(author.unwrap_or("")));
    add_command("source", &escaped(source.unwrap_or("")));
    add_command("year", &escaped(fields.year().unwrap_or("")));
    add_command("award", &escaped(fields.award().unwrap_or("")));
    add_command(
        &format!("pieces[{}]", latex_pieces::counts(&men)),
        &men.join(", "),
    );
    add_command("stipulation", &escaped(&answer.printed_stipulation()));
    // "C+" is the problemists' mark for a problem that a computer has found sound.
    if parts().all(is_tested_and_sound) {
        add_command("Co", "+");
    }
    if let Some(posed) = posed {
        add_command("condition", &list(&posed.conditions));
        add_command(
            "remark",
            &escaped(&latex_pieces::legend(posed)).replace(';', ","),
        );
    }
    add_command("twins", &list(&column::twin_names(answer, twins, letters)));
    add_command("solution", &solution.join("\\newline{}\n    "));
    format!("\\begin{{diagram}}\n{body}\\end{{diagram}}\n\\quad\n")
}

/// Whether it has no fault. Where the record does not say how many solutions it intends, all but
/// one may be cooks.
fn is_tested_and_sound(answer: &Answer) -> bool {
    let is_count_open = answer.stated.intent.solutions == Some(SolutionCount::Any);
    let may_be_cooked = is_count_open && answer.solution.help_lines.len() > 1;
    answer.verdict.as_ref().is_some_and(Verdict::is_sound) && !may_be_cooked
}

/// A list as the package takes it apart: at semicolons, but not inside braces.
fn list(items: &[String]) -> String {
    let items = items.iter().map(|item| format!("{{{}}}", escaped(item)));
    items.collect::<Vec<_>>().join("; ")
}

/// The lines printed for a problem that krasa does not solve, with the author's solution if any.
fn untested_lines(solution: Option<&str>) -> Vec<String> {
    let Some(solution) = solution else {
        return vec!["Not tested.".into()];
    };
    let mut lines = vec!["The author's solution, not tested:".into()];
    let written = solution
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    lines.extend(written.map(str::to_owned));
    lines
}

/// The lines of the solution of a diagram and its twins. They are those of a column, unless the
/// whole of the play was asked for.
fn solution_lines(answer: &Answer, twins: &[Answer], letters: Letters) -> Vec<String> {
    let record = &answer.origin.record;
    if record.original.posed.is_some() {
        return untested_lines(record.fields.known("solution"));
    }
    let parts = || std::iter::once(answer).chain(twins);
    if parts().all(|part| part.analysis.is_none()) {
        return column::lines(answer, twins, letters, column::Room::USUAL);
    }
    let names = column::names_of_parts(answer, twins, letters);
    let mut lines = Vec::new();
    for (part, name) in parts().zip(names) {
        lines.extend(name);
        lines.extend(whole_play(part, letters));
    }
    lines
}

/// Any message about one part, each section of its play, and its faults.
fn whole_play(answer: &Answer, letters: Letters) -> Vec<String> {
    let mut lines = Vec::from_iter(answer.message.clone());
    if answer.solution.help_lines.is_empty() {
        for (section, section_lines) in solution::sections(answer, letters) {
            let plain = |line: &Line| style::strip(&line.to_string()).trim().to_owned();
            lines.push(format!("{}:", section.title()));
            lines.extend(section_lines.iter().map(plain));
        }
    } else {
        let set_play = verdict::set_play(answer, letters);
        let solutions = answer.format_help_lines(letters);
        lines.extend(set_play.chain(solutions).take(MAX_HELP_LINES));
    }
    let faults = verdict::faults(answer, letters);
    lines.extend(faults.iter().map(ToString::to_string));
    lines
}
