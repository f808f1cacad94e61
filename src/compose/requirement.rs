//! The motifs that a problem must show, and how near it comes to showing them.

use std::sync::Arc;

use super::scheme::Scheme;
use crate::error::Error;
use crate::scoring::variations::ScoredPlay;
use crate::scoring::{About, Profile, Worker};
use crate::solver::{Explorer, Solver};
use crate::text;

/// The term under which a motif reports a theme that lies outside the solution.
const VIRTUAL: &str = "virtual";

/// How near a problem can come to a requirement without meeting it, which is 1.
const MAX_NEARNESS: f64 = 0.9;
/// The theme in a try or the set play.
const NEARNESS_OF_VIRTUAL: f64 = 0.2;
/// Each of the first showings of a motif that it includes.
const NEARNESS_OF_PART: f64 = 0.08;
const PARTS_COUNTED: f64 = 2.0;

/// A motif that must be shown. It is written `ID`, `ID=N`, `ID.TERM` or `ID.TERM=N`.
#[derive(Clone, Debug)]
pub struct Requirement {
    written: String,
    about: Arc<About>,
    /// The index of the term that is asked for. Without one, any term but `virtual` will do.
    term: Option<usize>,
    /// The least amount of that term.
    amount: Option<f64>,
}

impl Requirement {
    /// Reads requirements, and refuses one that the profile does not score.
    pub fn parse_all(written: &[String], profile: &Profile) -> Result<Vec<Requirement>, Error> {
        written
            .iter()
            .map(|one| Requirement::parse(one, profile))
            .collect()
    }

    fn parse(written: &str, profile: &Profile) -> Result<Requirement, Error> {
        let (name, amount) = match written.split_once('=') {
            Some((name, amount)) => (name, Some(parse_amount(amount)?)),
            None => (written, None),
        };
        let (id, key) = match name.split_once('.') {
            Some((id, key)) => (id, Some(key)),
            None => (name, None),
        };
        profile.about(id).map_err(Error::Settings)?;
        let weighted = profile.enabled().find(|weighted| weighted.about.id == id);
        let about = weighted
            .map(|weighted| weighted.about.clone())
            .ok_or_else(|| {
                Error::Settings(format!(
                    "the {} weights do not score `{id}`",
                    profile.name()
                ))
            })?;
        let term = match key {
            Some(key) => Some(term_index(&about, key)?),
            None => amount.map(|_| 0),
        };
        Ok(Requirement {
            written: written.to_owned(),
            about,
            term,
            amount,
        })
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// Refuses a motif that is not looked for in any part of a scheme.
    pub fn check_against(&self, scheme: &Scheme) -> Result<(), String> {
        if scheme
            .parts
            .iter()
            .any(|part| self.about.covers(part.stipulation))
        {
            return Ok(());
        }
        let id = &self.about.id;
        let stipulation = scheme.diagram().stipulation;
        Err(format!("`{id}` is not looked for in a {stipulation}"))
    }

    /// How near a motif with these amounts comes to meeting it, from 0 to 1.
    fn nearness(&self, amounts: &[f64]) -> f64 {
        if let Some(term) = self.term {
            let found = amounts.get(term).copied().unwrap_or(0.0);
            return match self.amount {
                Some(wanted) if found < wanted => found.max(0.0) / wanted,
                _ => f64::from(found != 0.0),
            };
        }
        let terms = self.about.terms.iter().zip(amounts);
        let mut found = terms.filter(|(_, amount)| **amount != 0.0).peekable();
        if found.peek().is_some() && found.all(|(term, _)| term.key == VIRTUAL) {
            NEARNESS_OF_VIRTUAL
        } else {
            1.0
        }
    }
}

fn parse_amount(written: &str) -> Result<f64, Error> {
    let amount = written.parse::<f64>().ok();
    amount
        .filter(|amount| amount.is_finite() && *amount > 0.0)
        .ok_or_else(|| {
            let written = text::excerpt(written);
            Error::Settings(format!(
                "`{written}` is not a number above 0; write it like model-mate=3"
            ))
        })
}

fn term_index(about: &About, key: &str) -> Result<usize, Error> {
    let keys = about.terms.iter().map(|term| &*term.key);
    keys.clone().position(|known| known == key).ok_or_else(|| {
        let known = text::list(keys);
        let key = text::excerpt(key);
        Error::Settings(format!("`{}` has no term `{key}`, only {known}", about.id))
    })
}

/// How far a problem meets the requirements.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// For each requirement, from 0 to 1, which is where it is met.
    nearness: Vec<f64>,
    /// What the required motifs earn.
    pub points: f64,
}

impl Progress {
    /// The number of requirements that are not met, less how near it comes to each.
    pub fn shortfall(&self) -> f64 {
        self.nearness.iter().map(|nearness| 1.0 - nearness).sum()
    }

    pub fn is_complete(&self) -> bool {
        self.nearness.iter().all(|&nearness| nearness == 1.0)
    }
}

/// Looks for the required motifs alone, and for those that they include. That is far quicker than
/// scoring.
pub struct MotifFinder<'a> {
    requirements: &'a [Requirement],
    profile: Arc<Profile>,
    worker: Worker,
}

impl<'a> MotifFinder<'a> {
    pub fn new(
        requirements: &'a [Requirement],
        solver: &Solver,
        profile: &Profile,
    ) -> MotifFinder<'a> {
        let is_needed = |id: &String| {
            let mut abouts = requirements.iter().map(|requirement| &requirement.about);
            abouts.any(|about| about.id == *id || about.parts.contains(id))
        };
        let mut profile = profile.clone();
        profile
            .motifs
            .retain(|weighted| weighted.enabled && is_needed(&weighted.about.id));
        // Each showing counts in full, even where it is part of a larger theme.
        profile.repeat = 1.0;
        // A key that is still refuted has variations, but no tree of all its lines.
        profile.scored_play = ScoredPlay::Variations;
        for weighted in &mut profile.motifs {
            Arc::make_mut(&mut weighted.about).parts.clear();
        }
        let profile = Arc::new(profile);
        MotifFinder {
            requirements,
            worker: Worker::new(solver.clone(), profile.clone()),
            profile,
        }
    }

    /// The progress of a problem that shows nothing.
    pub fn nothing(&self) -> Progress {
        Progress {
            nearness: vec![0.0; self.requirements.len()],
            points: 0.0,
        }
    }

    /// The requirements that are not met, as the user wrote them.
    pub fn missing(&self, progress: &Progress) -> Vec<String> {
        let pairs = self.requirements.iter().zip(&progress.nearness);
        let unmet = pairs.filter(|(_, nearness)| **nearness < 1.0);
        unmet
            .map(|(requirement, _)| requirement.written.clone())
            .collect()
    }

    /// The progress of a problem with these parts. A motif may be shown in any of them.
    pub fn progress(&mut self, parts: &[Explorer]) -> Result<Progress, Error> {
        let mut progress = self.nothing();
        for solution in parts.iter().filter(|_| !self.requirements.is_empty()) {
            let amounts = self.worker.amounts_by_motif(solution)?;
            for (requirement, best) in self.requirements.iter().zip(&mut progress.nearness) {
                *best = best.max(self.nearness(requirement, solution, &amounts)?);
                let index = self
                    .index_of(&requirement.about.id)
                    .expect("it is in the profile");
                let terms = self.profile.motifs[index]
                    .weights
                    .iter()
                    .zip(amounts[index].iter().flatten());
                progress.points += terms.map(|(weight, amount)| weight * amount).sum::<f64>();
            }
        }
        Ok(progress)
    }

    fn index_of(&self, id: &str) -> Option<usize> {
        self.profile
            .motifs
            .iter()
            .position(|weighted| weighted.about.id == id)
    }

    /// How near a solution, in which the motifs have these amounts, comes to a requirement. Short of
    /// meeting it, that is what the motif itself says, or else what its parts show.
    fn nearness(
        &self,
        requirement: &Requirement,
        solution: &Explorer,
        amounts: &[Option<Vec<f64>>],
    ) -> Result<f64, Error> {
        let index = self
            .index_of(&requirement.about.id)
            .expect("it is in the profile");
        let by_amounts = amounts[index]
            .as_ref()
            .map_or(0.0, |found| requirement.nearness(found));
        if by_amounts == 1.0 {
            return Ok(1.0);
        }
        let parts = requirement
            .about
            .parts
            .iter()
            .filter_map(|id| amounts[self.index_of(id)?].as_ref());
        let showings = parts.map(|found| found.iter().sum::<f64>().clamp(0.0, PARTS_COUNTED));
        let by_parts = NEARNESS_OF_PART * showings.sum::<f64>();
        let by_motif = self.worker.nearness(solution, index)?;
        Ok(MAX_NEARNESS * by_amounts.max(by_parts).max(by_motif).min(1.0))
    }
}
