//! A profile: which motifs are scored, and what each of their terms is worth.

use std::sync::Arc;

use shakmaty::{ByRole, Role};

use super::about::{About, MOTIF_SETTINGS, SECTIONS, Scope};
use super::findings::{MAX_MAGNITUDE, Sides};
use super::hooks::Motif;
use super::registry::{self, Known};
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::task::Stipulation;
use crate::text;

pub(super) const LINE_NAMES: [(&str, ScoredPlay); 2] = [
    ("all", ScoredPlay::All),
    ("variations", ScoredPlay::Variations),
];

/// A motif with its table of weights.
#[derive(Clone)]
pub struct Priced {
    pub motif: Arc<dyn Motif>,
    pub about: Arc<About>,
    /// One for each of the motif's terms.
    pub weights: Vec<f64>,
    pub enabled: bool,
    pub plies: Sides,
    pub mating_ply: bool,
    pub made_by: Sides,
    pub is_strict: bool,
    pub script: Option<ScriptText>,
}

#[derive(Clone, Debug)]
pub struct ScriptText {
    /// What messages call it.
    pub file: String,
    pub source: String,
}

impl std::fmt::Debug for Priced {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple(&self.about.id).field(&self.weights).finish()
    }
}

impl Priced {
    pub fn new(Known { motif, about }: Known) -> Priced {
        let weights = vec![0.0; about.terms.len()];
        let (plies, made_by) = (Sides::Both, Sides::Both);
        Priced {
            motif,
            about,
            weights,
            enabled: true,
            plies,
            mating_ply: true,
            made_by,
            is_strict: false,
            script: None,
        }
    }

    fn assign(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let reads_plies = self.about.scope == Scope::Ply;
        let keys = self.about.terms.iter().map(|term| &*term.key);
        match key {
            "enabled" => self.enabled = value.flag()?,
            "made-by" => self.made_by = value.choice(&Sides::NAMES)?,
            "plies" if reads_plies => self.plies = value.choice(&Sides::NAMES)?,
            "mating-ply" if reads_plies => self.mating_ply = value.flag()?,
            // A motif may have a term of this name, which then comes first.
            "strict" if keys.clone().all(|term| term.split('.').next() != Some(key)) => {
                self.is_strict = value.flag()?
            }
            "script" => return Err("can be set only in a weights file".into()),
            "plies" | "mating-ply" => return Err("applies only to motifs of one ply".into()),
            "extends" | "format" => return Err("must come before the first [table]".into()),
            _ if keys
                .clone()
                .any(|term| term.starts_with(&format!("{key}."))) =>
            {
                return Err(format!(
                    "is a group of weights: set {}",
                    text::list(keys.filter(|term| term.starts_with(key)))
                ));
            }
            _ => match keys.clone().position(|term| term == key) {
                Some(term) => self.weights[term] = value.number()?,
                None => return Err(unknown_key(key, keys.chain(MOTIF_SETTINGS))),
            },
        }
        Ok(())
    }
}

/// A value as a user wrote it.
pub(super) enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
    /// Anything else, by the name of its type.
    Other(&'static str),
}

impl Value {
    fn refuse<T>(&self, wanted: &str) -> Result<T, String> {
        let given = match self {
            Value::Number(number) => format!("{number:?}"),
            Value::Flag(flag) => flag.to_string(),
            Value::Text(text) => format!("\"{}\"", text::excerpt(text)),
            Value::Other(kind) => format!("a TOML {kind}"),
        };
        Err(format!("must be {wanted}, not {given}"))
    }

    pub fn number(&self) -> Result<f64, String> {
        match *self {
            Value::Number(number) if number.abs() <= MAX_MAGNITUDE => Ok(number),
            Value::Number(_) => self.refuse("a finite number of at most 1e9 in size"),
            _ => self.refuse("a number, such as 2.5"),
        }
    }

    pub fn text(&self) -> Result<&str, String> {
        if let Value::Text(text) = self {
            Ok(text)
        } else {
            self.refuse("text in quotes")
        }
    }

    fn flag(&self) -> Result<bool, String> {
        if let Value::Flag(flag) = self {
            Ok(*flag)
        } else {
            self.refuse("true or false")
        }
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        match choices.iter().find(|(name, _)| self.text() == Ok(name)) {
            Some((_, choice)) => Ok(*choice),
            None => {
                let names: Vec<_> = choices
                    .iter()
                    .map(|(name, _)| format!("\"{name}\""))
                    .collect();
                self.refuse(&names.join(" or "))
            }
        }
    }
}

#[cfg(feature = "scripts")]
fn compiled(id: &str, script: &ScriptText) -> Result<Arc<dyn Motif>, String> {
    Ok(Arc::new(super::script::hooks::Script::compile(
        id,
        &script.file,
        &script.source,
    )?))
}

#[cfg(not(feature = "scripts"))]
fn compiled(_: &str, script: &ScriptText) -> Result<Arc<dyn Motif>, String> {
    Err(format!(
        "{} needs a build of krasa with the feature `scripts`",
        script.file
    ))
}

fn unknown_key<'a>(key: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    format!("is not a known key; {}", text::suggestion(key, valid))
}

/// A taste: a set of motifs with their weights.
///
/// ```
/// let mut profile = krasa::scoring::Profile::load("classic")?;
/// profile.set("piece-values.bishop=3.25")?;
/// assert!(profile.to_toml().contains("bishop = 3.25"));
/// # Ok::<(), krasa::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) name: String,
    pub(crate) motifs: Vec<Priced>,
    pub(crate) piece_values: ByRole<f64>,
    pub(crate) floor: f64,
    pub(crate) scored_play: ScoredPlay,
    /// Whether it scores other stipulations than the directmate.
    pub(super) covers_all: bool,
    /// Whether the main line is the one that shows most.
    pub(super) is_thematic: bool,
    pub(super) check_appeal: f64,
    pub(super) capture_appeal: f64,
}

impl Profile {
    pub(super) fn blank() -> Profile {
        Profile {
            name: String::new(),
            motifs: Vec::new(),
            piece_values: ByRole {
                king: f64::INFINITY,
                ..ByRole::default()
            },
            floor: 0.0,
            scored_play: ScoredPlay::All,
            covers_all: false,
            is_thematic: false,
            check_appeal: 0.0,
            capture_appeal: 0.0,
        }
    }

    /// Changes one value, given as `TABLE.KEY=VALUE`. A motif that had no table gets one.
    pub fn set(&mut self, assignment: &str) -> Result<(), Error> {
        let fail = |cause| Error::Weights(format!("`{}`: {cause}", text::excerpt(assignment)));
        let parts = assignment
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim().split_once('.')?, value.trim())));
        let ((table, key), value) =
            parts.ok_or_else(|| fail("write it as MOTIF.KEY=VALUE".into()))?;
        let value = (value.parse().map(Value::Number).ok())
            .or(value.parse().map(Value::Flag).ok())
            .unwrap_or_else(|| Value::Text(value.trim_matches('"').into()));
        let mut changed = self.clone();
        changed.assign(table, key, &value).map_err(fail)?;
        *self = changed;
        Ok(())
    }

    /// The built-in name or the file that it was loaded from, without the folders of a full path.
    pub fn name(&self) -> &str {
        text::without_folders(&self.name)
    }

    /// Gives it another name for reports.
    pub fn rename(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// Whether it scores problems with this stipulation.
    pub fn covers(&self, stipulation: Stipulation) -> bool {
        self.covers_all || stipulation.is_directmate()
    }

    /// The weights of a motif, by their keys, if the profile scores it.
    pub fn weights(&self, id: &str) -> Option<Vec<(&str, f64)>> {
        let priced = self.enabled().find(|priced| priced.about.id == id)?;
        Some(
            priced
                .about
                .terms
                .iter()
                .map(|term| &*term.key)
                .zip(priced.weights.iter().copied())
                .collect(),
        )
    }

    pub(crate) fn enabled(&self) -> impl Iterator<Item = &Priced> + Clone {
        self.motifs.iter().filter(|priced| priced.enabled)
    }

    /// The table of a motif, which is added if it is not there yet.
    pub(crate) fn table(&mut self, id: &str) -> Result<&mut Priced, String> {
        if let Some(index) = self.motifs.iter().position(|priced| priced.about.id == id) {
            return Ok(&mut self.motifs[index]);
        }
        let registered = registry::all().map_err(|error| error.to_string())?;
        let Some(known) = registered.iter().find(|known| known.about.id == id) else {
            let abouts = registered
                .iter()
                .map(|k| &k.about)
                .chain(self.motifs.iter().map(|p| &p.about));
            let suggestion = text::suggestion(id, abouts.map(|about| &*about.id).chain(SECTIONS));
            return Err(format!(
                "there is no motif `{}`; {suggestion}",
                text::excerpt(id)
            ));
        };
        Ok(self.motifs.push_mut(Priced::new(known.clone())))
    }

    /// Makes a script the motif with this id. It may replace another script, but no compiled motif.
    pub(super) fn add_script(&mut self, id: &str, script: ScriptText) -> Result<(), String> {
        if registry::all().is_ok_and(|all| all.iter().any(|known| known.about.id == id)) {
            return Err(format!(
                "`{id}` is already a motif; give the script's table another name"
            ));
        }
        let known = Known::new(compiled(id, &script)?)?;
        self.motifs.retain(|priced| priced.about.id != id);
        self.motifs.push(Priced {
            script: Some(script),
            ..Priced::new(known)
        });
        Ok(())
    }

    pub(super) fn assign(&mut self, table: &str, key: &str, value: &Value) -> Result<(), String> {
        let men = &Role::ALL[..5];
        let assigned = match (table, key) {
            ("scoring", "floor") => value.number().map(|floor| self.floor = floor),
            ("scoring", "lines") => value
                .choice(&LINE_NAMES)
                .map(|lines| self.scored_play = lines),
            ("scoring", "stipulations") => value
                .choice(&[("directmates", false), ("all", true)])
                .map(|all| self.covers_all = all),
            ("scoring", _) => Err(unknown_key(key, ["floor", "lines", "stipulations"])),
            ("main-line", "thematic") => value.flag().map(|flag| self.is_thematic = flag),
            ("main-line", "check") => value.number().map(|appeal| self.check_appeal = appeal),
            ("main-line", "capture") => value.number().map(|appeal| self.capture_appeal = appeal),
            ("main-line", _) => Err(unknown_key(key, ["check", "capture", "thematic"])),
            ("piece-values", _) => match men.iter().find(|&&role| text::role(role) == key) {
                Some(&role) => value
                    .number()
                    .map(|value| *self.piece_values.get_mut(role) = value),
                None => Err(unknown_key(key, men.iter().map(|&role| text::role(role)))),
            },
            _ => self.table(table)?.assign(key, value),
        };
        assigned.map_err(|cause| format!("`{table}.{}` {cause}", text::excerpt(key)))
    }
}
