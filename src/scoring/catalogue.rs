//! Every motif that can be used, with the profiles that score it.

use std::sync::Arc;

use shakmaty::Chess;

use super::cases::{self, CaseResult};
use super::evaluation::Evaluation;
use super::profile::{Profile, WeightedMotif, unknown_motif};
use super::profile_reader::BUILT_IN;
use super::registry;
use super::trial::Trial;
use crate::error::Error;
use crate::solver::Solver;
use crate::task::{Diagram, Stipulation};
use crate::text;

/// The registered motifs, and those of a profile's scripts.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(crate) motifs: Vec<CatalogueEntry>,
    /// Whether [`Catalogue::only`] made it, so that its one motif is shown in full.
    pub(crate) is_page: bool,
}

/// A motif, with the profiles that score it and its table in the first of them.
#[derive(Clone, Debug)]
pub struct CatalogueEntry {
    pub weighted: WeightedMotif,
    /// The names of the profiles.
    pub profiles: Vec<String>,
    /// The first of them, or the catalogue's own profile if there is none.
    pub host: Arc<Profile>,
    /// The motif's example and what it finds there. Only [`Catalogue::only`] fills it in.
    pub example: Option<(Chess, Stipulation, Option<Evaluation>)>,
}

/// The results of the hits and misses that motifs declare.
#[derive(Clone, Debug)]
pub struct TestReport {
    /// Each motif's id, with its cases.
    pub(crate) motifs: Vec<(String, Vec<CaseResult>)>,
}

impl TestReport {
    /// How many cases fail.
    pub fn failure_count(&self) -> usize {
        let results = self.motifs.iter().flat_map(|(_, results)| results);
        results.filter(|result| result.failure.is_some()).count()
    }
}

impl Catalogue {
    /// All motifs, with this profile's weights where it has them.
    pub fn new(profile: &Profile) -> Result<Catalogue, Error> {
        let mut profiles = vec![Arc::new(profile.clone())];
        for (name, _) in BUILT_IN.iter().filter(|(name, _)| *name != profile.name) {
            profiles.push(Arc::new(Profile::load(name)?));
        }
        let scripted = profile
            .motifs
            .iter()
            .filter(|weighted| weighted.script.is_some())
            .cloned();
        let registered = registry::all()?.iter().cloned().map(WeightedMotif::new);
        let motifs = registered
            .chain(scripted)
            .map(|motif| CatalogueEntry::new(motif, &profiles))
            .collect();
        Ok(Catalogue {
            motifs,
            is_page: false,
        })
    }

    /// Just one motif, with what it finds in its example.
    pub fn only(self, id: &str) -> Result<Catalogue, Error> {
        let mut motif = self.find(id)?.clone();
        motif.score_example()?;
        Ok(Catalogue {
            motifs: vec![motif],
            is_page: true,
        })
    }

    /// Runs the example, the hits and the misses of one motif, or of all.
    pub fn test(&self, id: Option<&str>) -> Result<TestReport, Error> {
        let motifs = match id {
            Some(id) => std::slice::from_ref(self.find(id)?),
            None => &self.motifs,
        };
        let test = |motif: &CatalogueEntry| {
            let id = motif.weighted.about.id.clone();
            (id, cases::run_all(&motif.host, &motif.weighted))
        };
        Ok(TestReport {
            motifs: motifs.iter().map(test).collect(),
        })
    }

    /// The motif with this id.
    pub(crate) fn find(&self, id: &str) -> Result<&CatalogueEntry, Error> {
        let ids = || self.motifs.iter().map(|motif| &*motif.weighted.about.id);
        let index = ids().position(|known| known == id);
        let index = index.ok_or_else(|| Error::Settings(unknown_motif(id, ids())))?;
        Ok(&self.motifs[index])
    }
}

impl CatalogueEntry {
    /// Looks the motif up in each profile. `fallback` gives its weights if none scores it.
    fn new(fallback: WeightedMotif, profiles: &[Arc<Profile>]) -> CatalogueEntry {
        let id = &fallback.about.id;
        let mut first = None;
        let mut names = Vec::new();
        for profile in profiles {
            if let Some(table) = profile.enabled().find(|weighted| weighted.about.id == *id) {
                first.get_or_insert((table, profile));
                names.push(text::one_line(profile.name()));
            }
        }
        let (weighted, host) = first.unwrap_or((&fallback, &profiles[0]));
        CatalogueEntry {
            weighted: weighted.clone(),
            profiles: names,
            host: host.clone(),
            example: None,
        }
    }

    /// A trial of the motif with its table.
    pub fn trial(&self) -> Trial {
        Trial::new(&self.host, self.weighted.clone())
    }

    /// Solves the motif's example, if it has one, and scores it with this motif alone.
    fn score_example(&mut self) -> Result<(), Error> {
        let Some((fen, stipulation)) = &self.weighted.about.example else {
            return Ok(());
        };
        let diagram = Diagram::parse(fen)?;
        let stipulation = stipulation.parse()?;
        let position =
            diagram.position(diagram.first_to_move(Some(stipulation)), &mut Vec::new())?;
        let mut profile = self.host.reduced_to(self.weighted.clone());
        profile.has_thematic_main_line = true;
        let mut evaluation = match &self.weighted.about.example_play {
            Some(moves) => Some(profile.score_example(&position, stipulation, moves)?),
            None => {
                let solution = Solver::new().solve_for(&position, stipulation)?;
                solution
                    .map(|solution| profile.score(&solution))
                    .transpose()?
            }
        };
        if let Some(evaluation) = &mut evaluation {
            let id = &self.weighted.about.id;
            evaluation.findings.retain(|finding| finding.motif == *id);
        }
        self.example = Some((position, stipulation, evaluation));
        Ok(())
    }
}
