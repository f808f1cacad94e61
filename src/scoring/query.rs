//! Answers questions about the motifs of one scored problem. A motif that the profile does not
//! score is tried when it is asked for.

use super::catalogue::{Catalogue, CatalogueEntry};
use super::context::Problem;
use super::evaluation::Evaluation;
use super::findings::ThemeLine;
use super::profile::Profile;
use super::trial::Occurrence;
use crate::error::Error;
use crate::solver::Explorer;
use crate::text;

/// A scored problem, with what its record says.
pub struct ScoredProblem<'a> {
    pub solution: &'a Explorer,
    pub evaluation: &'a Evaluation,
    pub id: &'a str,
    pub is_sound: bool,
    /// The value of one of the record's fields, or the empty string.
    pub field: &'a dyn Fn(&str) -> String,
}

pub struct Query<'a> {
    pub scored: ScoredProblem<'a>,
    pub profile: &'a Profile,
    pub catalogue: &'a Catalogue,
}

impl Catalogue {
    /// The motif of a name such as `dual` or `dual.thematic`, with the indices of the terms that the
    /// name picks out. A name without a dot picks out none.
    pub(crate) fn resolve(&self, name: &str) -> Result<(&CatalogueEntry, Vec<usize>), Error> {
        let Some((id, key)) = name.split_once('.') else {
            return Ok((self.find(name)?, Vec::new()));
        };
        let motif = self.find(id)?;
        let terms = &motif.weighted.about.terms;
        let mut picked: Vec<usize> = (0..terms.len()).collect();
        picked.retain(|&index| terms[index].member_of(key).is_some());
        if picked.is_empty() {
            let keys = text::list(terms.iter().map(|term| &term.key));
            let key = text::excerpt(key);
            return Err(Error::Settings(format!(
                "`{id}` has no term `{key}`, only {keys}"
            )));
        }
        Ok((motif, picked))
    }
}

impl Query<'_> {
    pub fn problem(&self) -> Problem<'_> {
        Problem::new(self.scored.solution, self.profile.piece_values)
    }

    /// What a motif earns, or 0 if it is not found.
    pub fn points(&self, id: &str) -> Result<f64, Error> {
        let points = self.scored_points(id);
        if points.is_none() {
            self.catalogue.find(id)?;
        }
        Ok(points.unwrap_or(0.0))
    }

    fn scored_points(&self, id: &str) -> Option<f64> {
        let mut motifs = self.scored.evaluation.motifs.iter();
        motifs
            .find(|motif| motif.id == id)
            .map(|motif| motif.points)
    }

    /// Whether a motif, or a term of one, is found.
    pub fn has(&self, name: &str) -> Result<bool, Error> {
        if self.scored_points(name).is_some() {
            return Ok(true);
        }
        Ok(self.profile.weights(name).is_none() && !self.occurrences(name)?.is_empty())
    }

    /// The findings of a motif, or those with a term of it, in all the lines that count.
    pub fn occurrences(&self, name: &str) -> Result<Vec<Occurrence>, Error> {
        let (motif, terms) = self.catalogue.resolve(name)?;
        let solution = self.scored.solution;
        let mut occurrences = if solution.stipulation().is_open() {
            self.along_main_line(&motif.weighted.about.id)?
        } else {
            motif.trial().on_solution(solution, None)?.occurrences
        };
        if !terms.is_empty() {
            occurrences.retain(|found| terms.iter().any(|&term| found.finding.has_term(term)));
        }
        Ok(occurrences)
    }

    /// The findings of a motif in a combination or a study, which cannot be looked for again
    /// without its engine.
    fn along_main_line(&self, id: &str) -> Result<Vec<Occurrence>, Error> {
        let evaluation = self.scored.evaluation;
        if self.profile.weights(id).is_none() && self.scored_points(id).is_none() {
            return Err(Error::UnscoredMotif {
                profile: self.profile.name().to_owned(),
                motif: id.to_owned(),
            });
        }
        let mut occurrences = Vec::new();
        for finding in evaluation
            .findings
            .iter()
            .filter(|finding| finding.motif == id)
        {
            let line = evaluation.main_line.iter().take(finding.ply.unwrap_or(0));
            occurrences.push(Occurrence {
                line: line.copied().collect(),
                finding: finding.clone(),
            });
        }
        Ok(occurrences)
    }

    /// The variations that show a motif, or a term of one.
    pub fn variations(&self, name: &str) -> Result<Vec<ThemeLine>, Error> {
        let occurrences = self.occurrences(name)?.into_iter();
        Ok(occurrences
            .flat_map(|found| found.finding.shown_in(&found.line))
            .collect())
    }

    /// Whether one line of play shows both.
    pub fn are_together(&self, one: &str, other: &str) -> Result<bool, Error> {
        let ones = self.variations(one)?;
        if ones.is_empty() {
            return Ok(false);
        }
        let meets_one = |line: &ThemeLine| {
            ones.iter()
                .any(|one| one.starts_with(line) || line.starts_with(one))
        };
        Ok(self.variations(other)?.iter().any(meets_one))
    }
}
