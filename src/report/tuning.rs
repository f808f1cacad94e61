//! Writes the feedback for tuning: how two profiles differ, and what each motif contributes.

use serde_json::{Value, json};

use super::style::{self, FAINT, HEADING, paint};
use super::table;
use crate::batch::commands::compare_weights::{Cause, Mover, WeightsComparison};
use crate::batch::commands::contributions::{Contribution, ContributionReport, Overlap};
use crate::scoring::profile_diff::Difference;
use crate::text;

impl WeightsComparison {
    /// The weights that differ, then the entries that rise and fall. If `styled`, with a terminal's
    /// colours.
    pub fn to_text(&self, styled: bool) -> String {
        let [old, new] = self
            .profiles
            .each_ref()
            .map(|profile| text::one_line(profile.name()));
        let mut text = if self.differences.is_empty() {
            format!("No weight differs between {old} and {new}.\n")
        } else {
            let mut rows = vec![vec![String::new(), old, new]];
            rows.extend(self.differences.iter().map(difference_row));
            table::with_header(&rows)
        };
        if self.tally.records == 0 {
            return style::finish(text, styled);
        }
        let entries = text::counted(self.compared, "position");
        if self.risers.is_empty() && self.fallers.is_empty() {
            text += &format!("\nThe order of the {entries} that both score is the same.\n");
        }
        for (verb, movers) in [("rise", &self.risers), ("fall", &self.fallers)] {
            if !movers.is_empty() {
                let title = format!("Of {entries}, these {verb} most");
                text += &format!("\n{}\n", paint(HEADING, title));
                text.extend(movers.iter().map(mover_text));
            }
        }
        style::finish(text, styled)
    }

    /// The same as one object of JSON.
    pub fn to_json(&self) -> String {
        let difference_json = |Difference {
                                   key,
                                   title,
                                   old,
                                   new,
                               }: &Difference| {
            json!({ "key": key, "title": title, "old": old, "new": new })
        };
        let object = json!({
            "old": self.profiles[0].name(),
            "new": self.profiles[1].name(),
            "differences": self.differences.iter().map(difference_json).collect::<Vec<_>>(),
            "compared": self.compared,
            "rise": self.risers.iter().map(mover_json).collect::<Vec<_>>(),
            "fall": self.fallers.iter().map(mover_json).collect::<Vec<_>>(),
        });
        text::to_json(&object) + "\n"
    }
}

fn difference_row(difference: &Difference) -> Vec<String> {
    let cell = |value: &Option<toml::Value>| match value {
        Some(toml::Value::Float(number)) => number.to_string(),
        Some(value) => value.to_string(),
        None => "not scored".into(),
    };
    let name = match &*difference.title {
        "" => difference.key.clone(),
        title => format!("{title} ({})", difference.key),
    };
    vec![name, cell(&difference.old), cell(&difference.new)]
}

fn mover_text(mover: &Mover) -> String {
    let [old_rank, new_rank] = mover.ranks;
    let [old_score, new_score] = mover.scores;
    let name = text::one_line(&mover.brief.id);
    let mut text = format!(
        "  {name}, {}: from rank {old_rank} to {new_rank}, and from {old_score:.2} to {new_score:.2} points\n",
        mover.brief.first_move
    );
    for Cause {
        title,
        change,
        mean_change,
        ..
    } in &mover.causes
    {
        let mean = paint(FAINT, format!("(the mean is {mean_change:+.1})"));
        text += &format!("    {change:+7.1}  {title} {mean}\n");
    }
    text
}

fn mover_json(mover: &Mover) -> Value {
    let cause_json = |cause: &Cause| json!({ "key": cause.key, "title": cause.title, "change": cause.change, "mean_change": cause.mean_change });
    json!({
        "id": mover.brief.id,
        "fen": mover.brief.fen,
        "ranks": mover.ranks,
        "scores": mover.scores,
        "terms": mover.causes.iter().map(cause_json).collect::<Vec<_>>(),
    })
}

impl ContributionReport {
    /// A row for each motif that is found, then the pairs that overlap. If `styled`, with a
    /// terminal's colours.
    pub fn to_text(&self, styled: bool) -> String {
        if self.scored == 0 {
            return "No position has a score.\n".into();
        }
        let name = text::one_line(self.profile.name());
        let entries = text::counted(self.scored, "position");
        let mut text = format!("What the motifs of {name} contribute to {entries}\n\n");
        let header = [
            "",
            "found in",
            "points there",
            "mean points",
            "share of spread",
        ];
        let mut rows = vec![header.map(String::from).to_vec()];
        let found = self.motifs.iter().filter(|motif| motif.found > 0);
        rows.extend(found.map(|motif| self.row(motif)));
        text += &table::with_header(&rows);
        let note =
            "The share of spread is how much of the differences between scores a motif makes.";
        text += &format!("  {}\n", paint(FAINT, note));

        let missing = self.motifs.iter().filter(|motif| motif.found == 0);
        let missing: Vec<&str> = missing.map(|motif| &*motif.about.id).collect();
        if !missing.is_empty() {
            text += "\n";
            text += &text::wrapped(&format!("Never found: {}.", text::list(missing)), "");
        }
        if self.overlaps.is_empty() {
            text += "\nNo two motifs pay for the same thing.\n";
        } else {
            text += &format!(
                "\n{}\n",
                paint(HEADING, "These pay for much the same thing")
            );
            text.extend(self.overlaps.iter().map(overlap_text));
        }
        style::finish(text, styled)
    }

    fn row(&self, motif: &Contribution) -> Vec<String> {
        let share = motif.found as f64 / self.scored as f64;
        vec![
            format!("{} ({})", motif.about.title, motif.about.id),
            format!("{:.1}%", 100.0 * share),
            format!("{:+.2}", motif.mean / share),
            format!("{:+.2}", motif.mean),
            format!("{:.1}%", 100.0 * motif.spread_share),
        ]
    }

    /// The same as one object of JSON.
    pub fn to_json(&self) -> String {
        let motif_json = |motif: &Contribution| {
            json!({
                "id": motif.about.id,
                "title": motif.about.title,
                "found": motif.found,
                "mean": motif.mean,
                "spread_share": motif.spread_share,
            })
        };
        let overlap_json = |overlap: &Overlap| {
            json!({
                "motifs": overlap.motifs.each_ref().map(|about| &about.id),
                "correlation": overlap.correlation,
                "found_together": overlap.found_together,
            })
        };
        let object = json!({
            "weights": self.profile.name(),
            "scored": self.scored,
            "motifs": self.motifs.iter().map(motif_json).collect::<Vec<_>>(),
            "overlaps": self.overlaps.iter().map(overlap_json).collect::<Vec<_>>(),
        });
        text::to_json(&object) + "\n"
    }
}

fn overlap_text(overlap: &Overlap) -> String {
    let [one, other] = overlap.motifs.each_ref().map(|about| &about.title);
    let together = match overlap.found_together {
        0 => "one is found where the other is not".into(),
        count => format!("both are found in {count}"),
    };
    format!(
        "  {one} and {other}: their points correlate at {:.2}, and {together}\n",
        overlap.correlation
    )
}
