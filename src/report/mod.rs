//! Answers in, text out: one writer a format.

mod beauty;
mod board;
mod csv;
mod epd;
mod html;
mod html_tree;
pub mod motifs;
mod pgn;
mod ranking;
mod solution;
mod svg;
mod table;
mod verdict;

use crate::entry::{Answer, Entry};
use crate::{Error, Profile};
pub use csv::is_csv_column;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    Csv,
    Epd,
    Pgn,
    #[value(alias = "htm")]
    Html,
    Svg,
}

impl Format {
    /// Whether it shows more of a solution than an entry holds.
    pub fn needs_solution(self) -> bool {
        matches!(self, Format::Pgn | Format::Html | Format::Svg)
    }

    /// How many entries fit, for the formats that make one page of them.
    pub fn capacity(self) -> Option<usize> {
        match self {
            Format::Html => Some(1000),
            Format::Svg => Some(100),
            _ => None,
        }
    }
}

/// Writes answers in one format. Text carries terminal styles, which the output strips as needed.
pub struct Writer<'a> {
    pub format: Format,
    pub profile: &'a Profile,
    /// The motifs that get a column in CSV.
    pub motif_columns: Vec<String>,
    /// Whether text is one row of a table for each entry.
    pub as_rows: bool,
    /// Whether the entries come from games.
    pub of_games: bool,
    /// How many entries are written, and how many there were to choose from, if that is known.
    pub count: usize,
    pub offered: usize,
}

impl<'a> Writer<'a> {
    pub fn new(format: Format, profile: &'a Profile) -> Writer<'a> {
        let motif_columns = profile.enabled().map(|priced| priced.about.id.clone()).collect();
        Writer {
            format,
            profile,
            motif_columns,
            as_rows: false,
            of_games: false,
            count: 1,
            offered: 1,
        }
    }

    pub fn header(&self) -> String {
        match self.format {
            Format::Text if self.as_rows => ranking::header(),
            Format::Csv => csv::header(&self.motif_columns, self.of_games),
            _ => String::new(),
        }
    }

    pub fn item(&self, answer: &Answer) -> Result<String, Error> {
        let entry = &answer.entry;
        Ok(match self.format {
            Format::Text if self.as_rows => ranking::row(entry),
            Format::Text => text(answer, self.profile),
            Format::Json => {
                let with_tree;
                let entry = match answer.solution.as_ref().zip(answer.analysis.as_ref()) {
                    Some((solved, analysis)) => {
                        let tree = Some(solution::json(solved.position(), analysis));
                        with_tree = Entry { tree, ..entry.clone() };
                        &with_tree
                    }
                    None => entry,
                };
                serde_json::to_string(entry).expect("an entry is plain data") + "\n"
            }
            Format::Csv => csv::row(entry, &self.motif_columns, self.of_games),
            Format::Epd => epd::line(entry),
            Format::Pgn => pgn::game(answer, self.profile)?,
            Format::Html => html::item(answer, self.profile, self.count)?,
            Format::Svg => svg::diagram(answer),
        })
    }

    /// What stands before the item with this number, counted from 1.
    pub fn lead(&self, number: usize) -> String {
        match self.format {
            Format::Text if self.as_rows => ranking::number(number),
            Format::Text if number > 1 => "\n".into(),
            _ => String::new(),
        }
    }

    /// The whole page, for the formats that have a capacity.
    pub fn page(&self, items: &[String]) -> String {
        match self.format {
            Format::Svg => svg::sheet(items),
            _ => html::page(items, self.profile, self.offered),
        }
    }
}

/// The report on one answer, with terminal styles.
pub fn text(answer: &Answer, profile: &Profile) -> String {
    let mut report = verdict::write(answer, profile);
    if let Some((solved, evaluation)) = answer.scored() {
        report += &beauty::write(solved.position(), evaluation);
    }
    if let Some((solved, analysis)) = answer.solution.as_ref().zip(answer.analysis.as_ref()) {
        report += &solution::text(solved, analysis);
    }
    report
}

mod style {
    use anstyle::{AnsiColor, Style};

    pub const HEADING: Style = Style::new().bold();
    pub const FAINT: Style = Style::new().dimmed();
    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    pub const WARNING: Style = AnsiColor::Yellow.on_default();

    pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
        format!("{style}{text}{style:#}")
    }
}
