//! One output: what stands before, between and after its items.

use indexmap::IndexSet;

use super::csv::Columns;
use super::writer::{Format, Writer};
use super::{
    advice, beauty, diagram, epd, html, json, latex, pgn, ranking, solution, style, svg, verdict,
};
use crate::batch::job::Goal;
use crate::batch::outcome::Outcome;
use crate::scoring::Profile;

pub struct Document<'a> {
    writer: &'a Writer,
    profile: &'a Profile,
    goal: Goal,
    columns: Columns,
}

impl<'a> Document<'a> {
    /// `known` are the outcomes, if they are all there yet. Merged ones bring their own motifs.
    pub fn new(
        writer: &'a Writer,
        profile: &'a Profile,
        goal: Goal,
        known: &[Outcome],
    ) -> Document<'a> {
        let scored = profile.enabled().filter(|_| goal.scores());
        let found = known
            .iter()
            .flat_map(|outcome| &outcome.evaluation)
            .flat_map(|evaluation| &evaluation.motifs);
        let motifs: IndexSet<&String> = scored
            .clone()
            .map(|priced| &priced.about.id)
            .chain(found.map(|motif| &motif.id))
            .collect();
        let terms = scored.filter(|_| writer.amounts).flat_map(|priced| {
            priced
                .about
                .terms
                .iter()
                .map(|term| format!("{}.{}", priced.about.id, term.key))
        });
        let fields: IndexSet<String> = match &writer.fields {
            Some(named) if named.is_empty() => known
                .iter()
                .flat_map(|outcome| outcome.from.fields.iter())
                .map(|(name, _)| name.into())
                .collect(),
            named => named.iter().flatten().cloned().collect(),
        };
        let columns = Columns {
            of_games: goal.reads_games() || known.iter().any(|outcome| outcome.game.is_some()),
            motifs: motifs.into_iter().cloned().collect(),
            terms: terms.collect(),
            fields: fields.into_iter().collect(),
        };
        Document {
            writer,
            profile,
            goal,
            columns,
        }
    }

    pub fn header(&self) -> String {
        let header = match self.writer.format {
            Format::Text if !self.goal.lists_records() => {
                style::finish(ranking::header(), self.writer.styled)
            }
            Format::Csv => self.columns.header(),
            Format::Latex => latex::HEADER.into(),
            _ => String::new(),
        };
        if self.writer.bom {
            format!("\u{feff}{header}")
        } else {
            header
        }
    }

    pub fn footer(&self) -> &'static str {
        if self.writer.format == Format::Latex {
            latex::FOOTER
        } else {
            ""
        }
    }

    /// What stands before the item with this number, counted from 1.
    pub fn lead(&self, number: usize) -> String {
        match self.writer.format {
            Format::Text if !self.goal.lists_records() => ranking::number(number),
            Format::Text if number > 1 => "\n".into(),
            _ => String::new(),
        }
    }

    pub fn item(&self, outcome: &Outcome) -> String {
        let Writer {
            letters,
            styled,
            amounts,
            ..
        } = *self.writer;
        let parts = |write: &dyn Fn(&Outcome) -> String| outcome.diagrams().map(write).collect();
        match self.writer.format {
            Format::Text if !self.goal.lists_records() => {
                style::finish(ranking::row(outcome, letters), styled)
            }
            Format::Text => self.writer.report(outcome, self.profile),
            Format::Json => json::line(outcome, amounts.then_some(self.profile)),
            Format::Csv => parts(&|part| self.columns.row(part, self.profile)),
            Format::Epd => parts(&epd::line),
            Format::Pgn => parts(&pgn::game),
            Format::Latex => {
                let suggested = outcome
                    .suggestions
                    .iter()
                    .flatten()
                    .map(|suggestion| &suggestion.outcome);
                [outcome]
                    .into_iter()
                    .chain(suggested)
                    .map(|shown| latex::diagram(shown, letters))
                    .collect()
            }
            Format::Html | Format::Svg => String::new(),
        }
    }

    /// All of it. `offered` is how many outcomes there were to choose from.
    pub fn whole(&self, outcomes: &[Outcome], offered: usize) -> String {
        let body = match self.writer.format {
            Format::Html => html::page(outcomes, self.profile, offered, self.writer),
            Format::Svg if self.goal.scores() => svg::sheet(outcomes, self.writer.letters),
            Format::Svg => diagram::sheet(outcomes),
            _ => (1..)
                .zip(outcomes)
                .map(|(number, outcome)| self.lead(number) + &*self.item(outcome))
                .collect(),
        };
        self.header() + &*body + self.footer()
    }
}

impl Writer {
    /// The text report on one outcome, whatever the writer's format.
    pub fn report(&self, outcome: &Outcome, profile: &Profile) -> String {
        let part = |part: &Outcome| {
            let mut report = verdict::write(part, profile, self.letters);
            if let Some((position, evaluation)) = part
                .position()
                .zip(part.evaluation.as_ref())
                .filter(|_| outcome.suggestions.is_none())
            {
                report += &beauty::write(position, part.stipulation(), evaluation, self.letters);
            }
            report + &*solution::text(part, self.letters) + &*advice::text(part, self.letters)
        };
        style::finish(
            outcome.parts().map(part).collect::<Vec<_>>().join("\n"),
            self.styled,
        )
    }

    /// A whole output, for outcomes that a job with this goal and profile gave.
    /// [`Job::write`](crate::Job::write) also gets the variations that PGN and HTML can show.
    pub fn write(&self, outcomes: &[Outcome], goal: Goal, profile: &Profile) -> String {
        Document::new(self, profile, goal, outcomes).whole(outcomes, outcomes.len())
    }
}
