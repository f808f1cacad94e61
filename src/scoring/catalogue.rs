//! Every motif that can be used, with the profiles that score it.

use shakmaty::Chess;

use super::evaluation::Evaluation;
use super::profile::{Priced, Profile};
use super::profile_reader::BUILT_IN;
use super::registry;
use crate::error::Error;
use crate::solver::Solver;
use crate::task::Diagram;
use crate::task::Stipulation;
use crate::text;

/// The registered motifs, and those of a profile's scripts.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(crate) motifs: Vec<Listed>,
    /// Whether it is about one motif that was asked for.
    pub(crate) is_page: bool,
}

/// A motif, with the profiles that score it and its table in the first of them.
#[derive(Clone, Debug)]
pub struct Listed {
    pub priced: Priced,
    pub profiles: Vec<String>,
    pub example: Option<(Chess, Stipulation, Option<Evaluation>)>,
}

impl Catalogue {
    /// All motifs, with this profile's weights where it has them.
    pub fn new(profile: &Profile) -> Result<Catalogue, Error> {
        let mut profiles = vec![profile.clone()];
        for (name, _) in BUILT_IN.iter().filter(|(name, _)| *name != profile.name) {
            profiles.push(Profile::load(name)?);
        }
        let scripted = profile
            .motifs
            .iter()
            .filter(|priced| priced.script.is_some())
            .cloned();
        let known = registry::all()?
            .iter()
            .cloned()
            .map(Priced::new)
            .chain(scripted);
        let listed = |unpriced: Priced| {
            let table = |profile: &Profile| {
                profile
                    .enabled()
                    .find(|p| p.about.id == unpriced.about.id)
                    .cloned()
            };
            let names = profiles.iter().filter(|profile| table(profile).is_some());
            let names = names
                .map(|profile| text::one_line(profile.name()))
                .collect();
            Listed {
                priced: profiles.iter().find_map(table).unwrap_or(unpriced),
                profiles: names,
                example: None,
            }
        };
        Ok(Catalogue {
            motifs: known.map(listed).collect(),
            is_page: false,
        })
    }

    /// Just one motif, with what it finds in its example.
    pub fn only(self, id: &str) -> Result<Catalogue, Error> {
        let Some(mut motif) = self
            .motifs
            .iter()
            .find(|motif| motif.priced.about.id == id)
            .cloned()
        else {
            let suggestion =
                text::suggestion(id, self.motifs.iter().map(|motif| &*motif.priced.about.id));
            return Err(Error::Settings(format!(
                "there is no motif `{}`; {suggestion}",
                text::excerpt(id)
            )));
        };
        if let Some((fen, stipulation)) = &motif.priced.about.example {
            let (diagram, stipulation) = (Diagram::read(fen)?, stipulation.parse()?);
            let position = diagram.position(diagram.first(Some(stipulation)), &mut Vec::new())?;
            let lines = if motif.profiles.iter().any(|name| name == "classic") {
                "all"
            } else {
                "variations"
            };
            let mut alone = Profile::from_toml(&format!(
                "[scoring]\nstipulations = 'all'\nlines = '{lines}'\n[main-line]\nthematic = true"
            ))?;
            alone.motifs.push(Priced {
                enabled: true,
                ..motif.priced.clone()
            });
            let solution = Solver::new().solve_for(&position, stipulation)?;
            let evaluation = solution
                .map(|solution| alone.score(&solution))
                .transpose()?;
            motif.example = Some((position, stipulation, evaluation));
        }
        Ok(Catalogue {
            motifs: vec![motif],
            is_page: true,
        })
    }
}
