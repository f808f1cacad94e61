//! Writes what one motif finds in a position or a collection, and the results of motifs' tests.

use serde_json::{Map, Value, json};

use super::style::{self, FAINT, GOOD, HEADING, WARNING, paint};
use super::{caption, table};
use crate::batch::commands::try_motif::{Example, MotifReport};
use crate::play::Evidence;
use crate::scoring::about::Case;
use crate::scoring::cases::CaseResult;
use crate::scoring::trial::{MAX_OCCURRENCES, Occurrence};
use crate::scoring::{About, TestReport};
use crate::task::{Letters, notation, position};
use crate::text;

/// The most findings that text shows of a single position, and of each example from a collection.
const MAX_FINDINGS: usize = 40;
const MAX_FINDINGS_OF_EXAMPLE: usize = 2;

impl MotifReport {
    /// The findings, or for a collection the counts and the examples. If `styled`, with a
    /// terminal's colours.
    pub fn to_text(&self, styled: bool) -> String {
        let about = &self.motif.about;
        let mut text = String::new();
        if self.tally.records > 1 {
            text += &self.counts();
            for example in &self.examples {
                let name = text::one_line(&example.from.id);
                text += &format!("\n{}  {}\n", paint(HEADING, name), describe(example));
                text += &list_findings(example, MAX_FINDINGS_OF_EXAMPLE);
            }
        } else if let Some(example) = self.examples.first() {
            let findings = match example.result.occurrences.len() {
                0 => "not found".into(),
                MAX_OCCURRENCES => format!("{MAX_OCCURRENCES} findings or more"),
                count => text::counted(count, "finding"),
            };
            let title = paint(HEADING, &about.title);
            text += &format!("{title}: {findings} in {}\n", describe(example));
            text += &list_findings(example, MAX_FINDINGS);
        } else if self.tally.unsolvable > 0 {
            text += "It has no solution, so give a line to look along.\n";
        }
        if self.tried > 0 {
            let note = format!(
                "Settings and points are those of {}.",
                text::one_line(&self.weights)
            );
            text += &format!("\n{}\n", paint(FAINT, note));
        }
        if self.is_beyond_aims {
            let note = format!(
                "When scoring, `{}` sees only play that ends in mate, as its aims say.",
                about.id
            );
            text += &format!("{}\n", paint(FAINT, note));
        }
        style::finish(text, styled)
    }

    /// How often the motif is found, and each of its terms if it has several.
    fn counts(&self) -> String {
        let about = &self.motif.about;
        let share =
            |count: usize| format!("{:.1}%", 100.0 * count as f64 / self.tried.max(1) as f64);
        let title = paint(HEADING, &about.title);
        let tried = text::counted(self.tried, "position");
        let mut text = format!(
            "{title}: found in {} of {tried} ({})\n",
            self.found,
            share(self.found)
        );
        if about.terms.len() > 1 && self.found > 0 {
            let mut rows = Vec::new();
            for (term, &count) in about.terms.iter().zip(&self.term_counts) {
                let name = format!("{} ({})", about.title_of(term), term.key);
                rows.push(vec![name, count.to_string(), share(count)]);
            }
            text += &table::plain(&rows);
        }
        text
    }

    /// The counts and the examples as one object of JSON.
    pub fn to_json(&self) -> String {
        let about = &self.motif.about;
        let counts = about.terms.iter().zip(&self.term_counts);
        let terms: Map<String, Value> = counts
            .map(|(term, &count)| (term.key.clone(), count.into()))
            .collect();
        let examples: Vec<Value> = self
            .examples
            .iter()
            .map(|example| example_json(about, example))
            .collect();
        let object = json!({
            "motif": about.id,
            "weights": self.weights,
            "tried": self.tried,
            "found": self.found,
            "terms": terms,
            "examples": examples,
        });
        text::to_json(&object) + "\n"
    }
}

fn format_line(example: &Example, line: &[shakmaty::Move]) -> String {
    let stipulation = Some(example.result.stipulation);
    caption::format_line_from(&example.position, stipulation, line, Letters::ENGLISH)
}

/// What was looked at, and what that rests on.
fn describe(example: &Example) -> String {
    let result = &example.result;
    let line = format_line(example, &result.line);
    let fen = position::write_fen(&example.position);
    let task = match result.key_count {
        1 => result.stipulation.to_string(),
        count => format!("{} with {count} keys", result.stipulation),
    };
    match &result.evidence {
        Evidence::Proof if line.is_empty() => format!("{fen}, {task}"),
        Evidence::Proof => format!("{fen}, {task}, along {line}"),
        Evidence::Engine(engine) => {
            format!(
                "{fen}, along {line} (unproved: it rests on the engine {})",
                text::one_line(&engine.name)
            )
        }
        Evidence::Line => {
            format!("{fen}, along {line} (unproved: no engine has judged these moves)")
        }
    }
}

/// Up to `limit` findings, each under the line that leads to it.
fn list_findings(example: &Example, limit: usize) -> String {
    let occurrences = &example.result.occurrences;
    let mut text = String::new();
    let mut last_line = &Vec::new();
    for Occurrence { line, finding } in occurrences.iter().take(limit) {
        if line != last_line {
            text += &format!("  {}\n", format_line(example, line));
        }
        last_line = line;
        let points = paint(GOOD, format!("{:+9.2}", finding.points));
        text += &format!("{points}  {}\n", text::one_line(&finding.text));
    }
    if occurrences.len() == MAX_OCCURRENCES {
        text += "  and many more\n";
    } else if occurrences.len() > limit {
        text += &format!("  and {} more\n", occurrences.len() - limit);
    }
    text
}

fn example_json(about: &About, example: &Example) -> Value {
    let start = &example.position;
    let finding_json = |Occurrence { line, finding }: &Occurrence| {
        let amounts = finding.amounts.iter();
        let amounts: Map<String, Value> = amounts
            .map(|&(term, amount)| (about.terms[term].key.clone(), amount.into()))
            .collect();
        let variations = finding.variations.iter();
        json!({
            "line": notation::uci_line(start, line),
            "ply": finding.ply,
            "points": finding.points,
            "text": finding.text,
            "squares": finding.squares.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "amounts": amounts,
            "variations": variations.map(|line| notation::uci_with_passes(start, line)).collect::<Vec<_>>(),
        })
    };
    let result = &example.result;
    json!({
        "id": example.from.id,
        "fen": position::write_fen(start),
        "stipulation": result.stipulation.to_string(),
        "evidence": result.evidence.name(),
        "findings": result.occurrences.iter().map(finding_json).collect::<Vec<_>>(),
    })
}

impl TestReport {
    /// Each case that fails or prints, and the counts. Of a single motif, every case is shown. If
    /// `styled`, with a terminal's colours.
    pub fn to_text(&self, styled: bool) -> String {
        let mut text = String::new();
        for (id, results) in &self.motifs {
            if results.is_empty() {
                text += &format!(
                    "{}  {id} declares no hits or misses\n",
                    paint(WARNING, "none")
                );
            }
            for result in results {
                if self.motifs.len() == 1 || result.failure.is_some() || !result.printed.is_empty()
                {
                    text += &case_text(id, result);
                }
            }
        }
        let count = self
            .motifs
            .iter()
            .map(|(_, results)| results.len())
            .sum::<usize>();
        let cases = text::counted(count, "case");
        let motifs = text::counted(self.motifs.len(), "motif");
        let failed = self.failure_count();
        text += &format!(
            "{cases} of {motifs}: {} passed, {failed} failed\n",
            count - failed
        );
        style::finish(text, styled)
    }

    /// One object a case, each on a line.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        for (id, results) in &self.motifs {
            for CaseResult {
                case,
                failure,
                printed,
            } in results
            {
                let object = json!({
                    "motif": id,
                    "expected": expectation(case),
                    "position": case.position,
                    "stipulation": case.stipulation,
                    "line": case.line,
                    "passed": failure.is_none(),
                    "message": failure,
                    "printed": printed,
                });
                text += &format!("{}\n", text::to_json(&object));
            }
        }
        text
    }
}

fn expectation(case: &Case) -> &'static str {
    if case.is_hit { "hit" } else { "miss" }
}

fn case_text(
    id: &str,
    CaseResult {
        case,
        failure,
        printed,
    }: &CaseResult,
) -> String {
    let mark = match failure {
        Some(_) => paint(WARNING, "FAIL"),
        None => paint(GOOD, "ok  "),
    };
    let mut parts = vec![
        &*case.position,
        case.stipulation.as_deref().unwrap_or(""),
        &case.line,
    ];
    parts.retain(|part| !part.is_empty());
    let mut text = format!(
        "{mark}  {id}, {}: {}\n",
        expectation(case),
        text::one_line(&parts.join(", "))
    );
    for line in printed {
        text += &format!("      printed: {line}\n");
    }
    if let Some(failure) = failure {
        text += &format!("      {}\n", text::one_line(failure));
    }
    text
}
