//! The `motifs` and `weights` commands.

use super::Failure;
use super::arguments::{MotifFormat, Taste};
use crate::report::motifs::{self, Listed};
use crate::scoring::{BUILT_IN, Priced, registry};
use crate::{Profile, text};

pub fn motifs(id: Option<&str>, taste: &Taste, format: MotifFormat) -> Result<String, Failure> {
    let mut profiles = vec![taste.profile()?];
    for (name, _) in BUILT_IN {
        if name != profiles[0].name {
            profiles.push(Profile::load(name)?);
        }
    }
    let scripted = profiles[0].motifs.iter().filter(|priced| priced.script.is_some()).cloned();
    let known = registry::all()?.iter().cloned().map(Priced::new).chain(scripted);
    let listed = |unpriced: Priced| {
        let table = |profile: &Profile| {
            profile.enabled().find(|p| p.about.id == unpriced.about.id).cloned()
        };
        let names = profiles.iter().filter(|profile| table(profile).is_some());
        let names = names.map(|profile| text::one_line(&profile.name)).collect();
        Listed { priced: profiles.iter().find_map(table).unwrap_or(unpriced), profiles: names }
    };
    let mut all: Vec<Listed> = known.map(listed).collect();
    if let Some(id) = id {
        let suggestion = text::suggestion(id, all.iter().map(|motif| &*motif.priced.about.id));
        all.retain(|motif| motif.priced.about.id == id);
        if all.is_empty() {
            return Err(Failure::Usage(format!("there is no motif `{id}`; {suggestion}")));
        }
    }
    Ok(match format {
        MotifFormat::Text if id.is_some() => motifs::page(&all[0])?,
        MotifFormat::Text => motifs::list(&all),
        MotifFormat::Json => all.iter().map(motifs::json).collect(),
        MotifFormat::Markdown => motifs::markdown(&all),
    })
}

pub fn weights(profile: &Profile) -> String {
    let advice = format!(
        "The {} weights. Edit them, and give the file to --weights. A motif with no table is not \
         scored; `krasa motifs` lists them all.",
        profile.name
    );
    format!("{}\n{}", text::wrapped(&advice, "# "), profile.to_toml())
}
