//! One output: its items, and what stands before, between and after them.

use indexmap::IndexSet;

use super::csv::Columns;
use super::omissions::{self, Omissions};
use super::writer::{Format, Writer};
use super::{
    advice, annotated_game, column, diagram_sheet, epd, evaluation, explanation, extras, html,
    json, latex, olive, pgn, play, ranking, solution, style, svg, verdict,
};
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Observer;
use crate::batch::runner::run::Results;
use crate::scoring::Profile;
use crate::text;

pub struct Document<'a> {
    writer: &'a Writer,
    profile: &'a Profile,
    listing: Listing,
    columns: Columns,
    pub omissions: Omissions,
}

impl<'a> Document<'a> {
    /// `entries` are all of the entries, or none if they are written as they are found.
    pub fn new(
        writer: &'a Writer,
        profile: &'a Profile,
        listing: Listing,
        entries: &[Entry],
    ) -> Document<'a> {
        Document {
            writer,
            profile,
            listing,
            columns: csv_columns(writer, profile, listing, entries),
            omissions: Omissions::default(),
        }
    }

    /// Whether it is text with a row for each entry, and not a report on each.
    fn is_text_table(&self) -> bool {
        self.writer.format == Format::Text
            && !self.listing.has_every_record()
            && !self.writer.column
    }

    pub fn header(&self) -> String {
        let bom = if self.writer.bom { "\u{feff}" } else { "" };
        let header = match self.writer.format {
            _ if self.is_text_table() => style::finish(ranking::header(), self.writer.styled),
            Format::Csv => self.columns.header(),
            Format::Latex => latex::HEADER.into(),
            _ => String::new(),
        };
        format!("{bom}{header}")
    }

    pub fn footer(&self) -> &'static str {
        match self.writer.format {
            Format::Latex => latex::FOOTER,
            _ => "",
        }
    }

    /// What stands before the item with this number, counted from 1.
    pub fn prefix(&self, number: usize) -> String {
        match self.writer.format {
            _ if self.is_text_table() => ranking::number(number),
            Format::Text if number > 1 => "\n".into(),
            _ => String::new(),
        }
    }

    /// The text of one entry. The formats that make one page of all entries have none.
    pub fn item(&self, entry: &Entry) -> String {
        let writer = self.writer;
        if let Some(game) = &entry.annotated {
            return annotated_game::write(game, self.profile.mining_threshold);
        }
        for omission in omissions::of_entry(entry, writer.format) {
            self.omissions.add(omission, entry);
        }
        let rows = || extras::rows(entry, writer.format).into_iter();
        match writer.format {
            _ if self.is_text_table() => {
                let row = ranking::row(&entry.answer, writer.letters);
                style::finish(row + &*ranking::new_position(entry), writer.styled)
            }
            Format::Text if let Some(standard) = &entry.standard => {
                let text = explanation::text(entry, standard, writer.letters);
                style::finish(text, writer.styled)
            }
            Format::Text if writer.column => writer.column_text(entry),
            Format::Text => writer.entry_text(entry, self.profile),
            Format::Json => json::line(entry, writer, self.profile),
            Format::Csv => {
                let line = |(answer, extras)| self.columns.row(answer, &extras, self.profile);
                rows().map(line).collect()
            }
            Format::Epd => rows()
                .map(|(answer, extras)| epd::line(answer, &extras))
                .collect(),
            Format::Pgn => rows()
                .map(|(answer, extras)| pgn::game(answer, &extras))
                .collect(),
            Format::Olive => {
                olive::documents(entry, &|omission| self.omissions.add(omission, entry))
            }
            Format::Latex => {
                let mut text = latex::diagram(&entry.answer, &entry.twins, writer.letters);
                for suggestion in entry.suggestions.iter().flatten() {
                    text += &latex::diagram(&suggestion.answer, &suggestion.twins, writer.letters);
                }
                text
            }
            Format::Html | Format::Svg => String::new(),
        }
    }

    /// Warns of each kind of thing that the items so far had no place for.
    pub fn tell_omissions(&self, observer: &dyn Observer) {
        for notice in self.omissions.notices() {
            observer.notice(&notice);
        }
    }

    /// The whole output. `offered` is how many entries there were to choose from.
    pub fn whole(&self, entries: &[Entry], offered: usize) -> String {
        let offered = offered.max(entries.len());
        let body = match self.writer.format {
            Format::Html => html::page(entries, self.profile, offered, self.writer),
            Format::Svg if self.listing.has_scores() => svg::sheet(entries, self.writer.letters),
            Format::Svg => diagram_sheet::sheet(entries, self.writer.letters),
            _ => (1..)
                .zip(entries)
                .map(|(number, entry)| self.prefix(number) + &*self.item(entry))
                .collect(),
        };
        self.header() + &*body + self.footer()
    }
}

/// Chooses the CSV columns that vary: those of games, one for each motif, and those for terms and
/// the records' own fields if the writer asks for them.
fn csv_columns(writer: &Writer, profile: &Profile, listing: Listing, entries: &[Entry]) -> Columns {
    let answers = || entries.iter().map(|entry| &entry.answer);
    let mut motifs = IndexSet::new();
    let mut terms = Vec::new();
    if listing.has_scores() {
        for weighted in profile.enabled() {
            let about = &weighted.about;
            motifs.insert(&about.id);
            if writer.amounts {
                terms.extend(
                    about
                        .terms
                        .iter()
                        .map(|term| format!("{}.{}", about.id, term.key)),
                );
            }
        }
    }
    // Entries from an earlier run may have motifs that this profile does not score.
    for evaluation in answers().flat_map(|answer| &answer.evaluation) {
        motifs.extend(evaluation.motifs.iter().map(|motif| &motif.id));
    }
    let fields: IndexSet<String> = match &writer.fields {
        Some(named) if named.is_empty() => answers()
            .flat_map(|answer| answer.origin.record.fields.iter())
            .map(|(name, _)| name.into())
            .collect(),
        named => named.iter().flatten().cloned().collect(),
    };
    Columns {
        is_of_games: listing.is_of_games() || answers().any(|answer| answer.origin.game.is_some()),
        motifs: motifs.into_iter().cloned().collect(),
        terms,
        fields: fields.into_iter().collect(),
    }
}

impl Writer {
    /// The whole output for the results of a command.
    ///
    /// Results hold only main lines. For the variations that PGN and HTML can show, use
    /// [`Command::write`](crate::command::Command::write), which asks for them before it solves.
    /// That also warns of anything in the records that the format has no place for.
    pub fn render<T: Clone + Into<Entry>>(&self, results: &Results<T>) -> String {
        let entries: Vec<Entry> = results.items.iter().cloned().map(Into::into).collect();
        let document = Document::new(self, &results.profile, results.listing, &entries);
        document.whole(&entries, entries.len())
    }

    /// The text report on one answer, whatever the writer's format.
    pub fn answer_text(&self, answer: &Answer, profile: &Profile) -> String {
        style::finish(self.part_text(answer, profile, true), self.styled)
    }

    /// The text report on a diagram and its twins, and then its suggestions or forerunners.
    pub(crate) fn entry_text(&self, entry: &Entry, profile: &Profile) -> String {
        // Beside suggestions, a table of the original's findings would be in the way.
        let shows_beauty = entry.suggestions.is_none();
        let mut text = self.part_text(&entry.answer, profile, shows_beauty);
        text += &advice::placement_text(entry);
        for twin in &entry.twins {
            text.push('\n');
            text += &self.part_text(twin, profile, shows_beauty);
        }
        text += &advice::text(entry, self.letters);
        style::finish(text, self.styled)
    }

    /// The solution as a column prints it, below the record's name and stipulation if it has a name.
    fn column_text(&self, entry: &Entry) -> String {
        let answer = &entry.answer;
        let mut text = String::new();
        if let Some(name) = answer.full_name() {
            let heading = format!(
                "{}  {}",
                style::paint(style::HEADING, text::one_line(&name)),
                answer.printed_stipulation()
            );
            text = format!("{}\n", heading.trim_end());
        }
        text += &column::text(answer, &entry.twins, self.letters, column::Room::USUAL);
        text += &advice::placement_text(entry);
        text += &advice::text(entry, self.letters);
        style::finish(text, self.styled)
    }

    /// The verdict, the score and the solution of a diagram or a twin, with its styles still in.
    fn part_text(&self, answer: &Answer, profile: &Profile, shows_beauty: bool) -> String {
        let mut text = verdict::write(answer, profile, self.letters);
        if let (Some(start), Some(play)) = (answer.position(), &answer.play) {
            return text + &*play::text(answer, start, play, self.letters);
        }
        if shows_beauty
            && let (Some(position), Some(evaluation)) = (answer.position(), &answer.evaluation)
        {
            text += &evaluation::write(position, answer.stipulation(), evaluation, self.letters);
        }
        text + &*solution::text(answer, self.letters)
    }
}
