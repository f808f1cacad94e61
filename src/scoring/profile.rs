//! A profile: which motifs are scored, and what each of their terms is worth.

use std::path::Path;
use std::sync::Arc;

use shakmaty::{ByRole, Role};

use super::about::{About, MOTIF_SETTINGS, SECTIONS, Scope};
use super::findings::Sides;
use super::hooks::Motif;
use super::profile_value::Value;
use super::registry::{self, DescribedMotif};
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::task::Stipulation;
use crate::text;

/// The values of `scoring.lines`.
pub(super) const SCORED_PLAY_NAMES: [(&str, ScoredPlay); 2] = [
    ("all", ScoredPlay::All),
    ("variations", ScoredPlay::Variations),
];

/// What a profile is made for, besides the problems that every profile scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// Nothing else.
    #[default]
    Problems,
    /// Moves and lines from games, whose first move is examined.
    Games,
    /// Endgame studies, whose whole solution is tested.
    Studies,
}

/// The values of `scoring.play`.
pub(super) const SUBJECT_NAMES: [(&str, Subject); 3] = [
    ("problems", Subject::Problems),
    ("games", Subject::Games),
    ("studies", Subject::Studies),
];

/// What two entries must share to have the same idea.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdeaKind {
    /// The man that the main line gives up, and its mate.
    #[default]
    Line,
    /// The theme that earns most.
    Theme,
}

/// The values of `scoring.idea`.
pub(super) const IDEA_NAMES: [(&str, IdeaKind); 2] =
    [("line", IdeaKind::Line), ("theme", IdeaKind::Theme)];

/// The roles that have a value in `[piece-values]`. The king's is always infinite.
pub(super) const VALUED_ROLES: [Role; 5] = [
    Role::Pawn,
    Role::Knight,
    Role::Bishop,
    Role::Rook,
    Role::Queen,
];

/// A motif with its table of weights.
#[derive(Clone)]
pub struct WeightedMotif {
    pub motif: Arc<dyn Motif>,
    pub about: Arc<About>,
    /// One for each of the motif's terms.
    pub weights: Vec<f64>,
    pub enabled: bool,
    /// The sides whose moves are passed to the motif.
    pub plies: Sides,
    pub reads_mating_ply: bool,
    /// Whose findings count.
    pub made_by: Sides,
    /// Whether the motif should report only what the mate depends on.
    pub is_strict: bool,
    /// Whether it counts in full in each variation that shows it, instead of as a mean.
    pub is_theme: bool,
    /// Whether a fit to published problems leaves its weights alone, as it does those of a theme.
    pub is_fixed: bool,
    /// The script that defines it, unless it is compiled in.
    pub script: Option<ScriptSource>,
}

/// The text of a scripted motif.
#[derive(Clone, Debug)]
pub struct ScriptSource {
    /// The file name that messages show.
    pub file: String,
    pub source: String,
}

/// The id of the motif in a `.rhai` file, which is the file's name without that. Other paths have none.
pub fn script_id(path: &Path) -> Option<String> {
    let is_script = path.extension()?.eq_ignore_ascii_case("rhai");
    let stem = path.file_stem().filter(|_| is_script)?;
    Some(stem.to_string_lossy().into_owned())
}

/// The message for an id that no motif has, with what may have been meant.
pub(super) fn unknown_motif<'a>(id: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let advice = match script_id(id.as_ref()) {
        Some(id) => format!(
            "a script is added in the `extends` of a weights file, and is then called `{}`",
            text::excerpt(&id)
        ),
        None => text::suggestion(id, known),
    };
    format!("there is no motif `{}`; {advice}", text::excerpt(id))
}

impl std::fmt::Debug for WeightedMotif {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple(&self.about.id).field(&self.weights).finish()
    }
}

impl WeightedMotif {
    /// The motif with every weight at 0 and the default settings.
    pub fn new(DescribedMotif { motif, about }: DescribedMotif) -> WeightedMotif {
        WeightedMotif {
            motif,
            weights: vec![0.0; about.terms.len()],
            about,
            enabled: true,
            plies: Sides::Both,
            reads_mating_ply: true,
            made_by: Sides::Both,
            is_strict: false,
            is_theme: false,
            is_fixed: false,
            script: None,
        }
    }

    /// Whether its points depend on which other motifs are themes.
    fn pays_for_themes(&self) -> bool {
        let mut terms = self.about.terms.iter().zip(&self.weights);
        terms.any(|(term, &weight)| weight != 0.0 && self.about.theme_terms.contains(&term.key))
    }

    /// Sets one setting or weight of the motif's table. An error is the rest of a sentence, which
    /// the caller starts with the key's name.
    fn assign(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let is_ply_motif = self.about.scope == Scope::Ply;
        // A motif may have a term or a group of terms named like one of the later settings, and
        // then the term takes the key.
        let mut terms = self.about.terms.iter();
        let is_term = terms.any(|term| term.key.split('.').next() == Some(key));
        match key {
            "enabled" => self.enabled = value.flag()?,
            "made-by" => self.made_by = value.choice(&Sides::NAMES)?,
            "plies" if is_ply_motif => self.plies = value.choice(&Sides::NAMES)?,
            "mating-ply" if is_ply_motif => self.reads_mating_ply = value.flag()?,
            "strict" if !is_term => self.is_strict = value.flag()?,
            "theme" if !is_term => self.is_theme = value.flag()?,
            "fixed" if !is_term => self.is_fixed = value.flag()?,
            "script" => return Err("can be set only in a weights file".into()),
            "plies" | "mating-ply" => return Err("applies only to motifs of one ply".into()),
            "extends" | "format" => return Err("must come before the first [table]".into()),
            _ => {
                let term = self.term_index(key)?;
                self.weights[term] = value.number()?;
            }
        }
        Ok(())
    }

    /// The index of the term with this key, or an error that suggests the keys that were meant.
    fn term_index(&self, key: &str) -> Result<usize, String> {
        let keys = self.about.terms.iter().map(|term| &*term.key);
        let group_prefix = format!("{key}.");
        if keys.clone().any(|term| term.starts_with(&group_prefix)) {
            let members = text::list(keys.filter(|term| term.starts_with(key)));
            return Err(format!("is a group of weights: set {members}"));
        }
        let index = keys.clone().position(|term| term == key);
        index.ok_or_else(|| unknown_key(key, keys.chain(MOTIF_SETTINGS)))
    }
}

#[cfg(feature = "scripts")]
fn compile_script(id: &str, script: &ScriptSource) -> Result<Arc<dyn Motif>, String> {
    let motif = super::script::hooks::Script::compile(id, &script.file, &script.source)?;
    Ok(Arc::new(motif))
}

#[cfg(not(feature = "scripts"))]
fn compile_script(_: &str, script: &ScriptSource) -> Result<Arc<dyn Motif>, String> {
    Err(format!(
        "{} needs a build of krasa with the feature `scripts`",
        script.file
    ))
}

/// The error for a misspelt key, with the nearest valid one.
fn unknown_key<'a>(key: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    format!("is not a known key; {}", text::suggestion(key, valid))
}

/// A set of motifs with their weights, and the settings by which a solution is scored.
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
    pub(crate) motifs: Vec<WeightedMotif>,
    pub(crate) piece_values: ByRole<f64>,
    /// The lowest score that it gives.
    pub(crate) floor: f64,
    pub(crate) scored_play: ScoredPlay,
    /// What each further variation with a theme earns, as a share of the one before.
    pub(crate) repeat: f64,
    /// Whether themes also count in lines that are shorter than the longest.
    pub(super) reads_short_lines: bool,
    pub(super) idea_kind: IdeaKind,
    /// Whether it scores other stipulations than the directmate.
    pub(super) covers_all_stipulations: bool,
    pub(crate) subject: Subject,
    /// What a line of a game must score to be mined as a combination.
    pub(crate) mining_threshold: f64,
    /// Whether the main line shows the leading theme, and the evaluation has a summary.
    pub(super) has_thematic_main_line: bool,
    /// What a check is worth in choosing the main line between equally good moves.
    pub(super) check_appeal: f64,
    /// The same for each point of material captured.
    pub(super) capture_appeal: f64,
}

impl Profile {
    /// A profile with no motifs, and every number at 0 but the king's value, which is infinite.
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
            repeat: 0.0,
            reads_short_lines: false,
            idea_kind: IdeaKind::Line,
            covers_all_stipulations: false,
            subject: Subject::Problems,
            mining_threshold: 0.0,
            has_thematic_main_line: false,
            check_appeal: 0.0,
            capture_appeal: 0.0,
        }
    }

    /// Changes one value, given as `TABLE.KEY=VALUE`. A motif that had no table gets one.
    pub fn set(&mut self, assignment: &str) -> Result<(), Error> {
        let fail = |cause| Error::Weights(format!("`{}`: {cause}", text::excerpt(assignment)));
        let malformed = || fail("write it as MOTIF.KEY=VALUE".into());
        let (name, value) = assignment.split_once('=').ok_or_else(malformed)?;
        let (table, key) = name.trim().split_once('.').ok_or_else(malformed)?;
        let value = Value::parse(value.trim());
        // A failed assignment may have added a table already, so it is made on a copy.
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
        if stipulation.is_open() {
            return self.scores_open_play();
        }
        self.covers_all_stipulations || stipulation.is_directmate()
    }

    /// Whether it scores combinations or studies: play that ends in a win or a draw.
    pub fn scores_open_play(&self) -> bool {
        self.subject != Subject::Problems
    }

    /// The weights of a motif, by their keys, if the profile scores it.
    pub fn weights(&self, id: &str) -> Option<Vec<(&str, f64)>> {
        let weighted = self.enabled().find(|weighted| weighted.about.id == id)?;
        let keys = weighted.about.terms.iter().map(|term| &*term.key);
        Some(keys.zip(weighted.weights.iter().copied()).collect())
    }

    /// The motifs that are scored.
    pub(crate) fn enabled(&self) -> impl Iterator<Item = &WeightedMotif> + Clone {
        self.motifs.iter().filter(|weighted| weighted.enabled)
    }

    /// Drops the motifs that `base` lacks and that earn nothing, unless the amounts of those that
    /// stay depend on them.
    pub(crate) fn drop_idle_motifs_beyond(&mut self, base: &Profile) {
        let is_wanted = |weighted: &WeightedMotif| {
            base.weights(&weighted.about.id).is_some()
                || weighted.weights.iter().any(|&weight| weight != 0.0)
        };
        let wanted: Vec<WeightedMotif> = self
            .motifs
            .iter()
            .filter(|weighted| is_wanted(weighted))
            .cloned()
            .collect();
        let is_needed = |weighted: &WeightedMotif| {
            let depends = |other: &WeightedMotif| {
                let is_its_part = other.is_theme && weighted.about.parts.contains(&other.about.id);
                is_its_part || other.pays_for_themes()
            };
            weighted.is_theme && wanted.iter().any(depends)
        };
        self.motifs
            .retain(|weighted| is_wanted(weighted) || is_needed(weighted));
    }

    /// The motif with this id and its weights. It is added to the profile if it is not there yet.
    pub(crate) fn motif_or_insert(&mut self, id: &str) -> Result<&mut WeightedMotif, String> {
        if let Some(index) = self
            .motifs
            .iter()
            .position(|weighted| weighted.about.id == id)
        {
            return Ok(&mut self.motifs[index]);
        }
        let known = self.registered_motif(id)?;
        Ok(self.motifs.push_mut(WeightedMotif::new(known.clone())))
    }

    /// The description of a motif of the profile or of the registry, whether it is scored or not.
    pub(crate) fn about(&self, id: &str) -> Result<&About, String> {
        match self.motifs.iter().find(|weighted| weighted.about.id == id) {
            Some(weighted) => Ok(&weighted.about),
            None => Ok(&self.registered_motif(id)?.about),
        }
    }

    /// The compiled motif with this id. The error suggests a similar id, which may be that of one
    /// of the profile's scripts.
    fn registered_motif(&self, id: &str) -> Result<&'static DescribedMotif, String> {
        let registered = registry::all().map_err(|error| error.to_string())?;
        if let Some(known) = registered.iter().find(|known| known.about.id == id) {
            return Ok(known);
        }
        let registered_ids = registered.iter().map(|known| &*known.about.id);
        let own_ids = self.motifs.iter().map(|weighted| &*weighted.about.id);
        Err(unknown_motif(
            id,
            registered_ids.chain(own_ids).chain(SECTIONS),
        ))
    }

    /// Makes a script the motif with this id. It may replace another script, whose weights and
    /// settings are then dropped, but no compiled motif.
    pub(super) fn add_script(
        &mut self,
        id: &str,
        script: ScriptSource,
    ) -> Result<&mut WeightedMotif, String> {
        if registry::all().is_ok_and(|all| all.iter().any(|known| known.about.id == id)) {
            return Err(format!(
                "`{id}` is already a motif; give the script's table or file another name"
            ));
        }
        let mut weighted = WeightedMotif::new(DescribedMotif::new(compile_script(id, &script)?)?);
        for (key, value) in &weighted.about.clone().suggested_weights {
            weighted
                .assign(key, value)
                .map_err(|cause| format!("{}: about(): `weights.{key}` {cause}", script.file))?;
        }
        weighted.script = Some(script);
        self.motifs.retain(|other| other.about.id != id);
        Ok(self.motifs.push_mut(weighted))
    }

    /// Sets one key of one table: a section of settings, or a motif's.
    pub(super) fn assign(&mut self, table: &str, key: &str, value: &Value) -> Result<(), String> {
        let result = match table {
            "scoring" => self.assign_scoring(key, value),
            "main-line" => self.assign_main_line(key, value),
            "piece-values" => self.assign_piece_value(key, value),
            _ => self.motif_or_insert(table)?.assign(key, value),
        };
        result.map_err(|cause| format!("`{table}.{}` {cause}", text::excerpt(key)))
    }

    /// Sets one key of the `scoring` table.
    fn assign_scoring(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "floor" => self.floor = value.number()?,
            "lines" => self.scored_play = value.choice(&SCORED_PLAY_NAMES)?,
            "repeat" => match value.number()? {
                share @ 0.0..=1.0 => self.repeat = share,
                _ => return Err("must be from 0 to 1".into()),
            },
            "short-lines" => self.reads_short_lines = value.flag()?,
            "idea" => self.idea_kind = value.choice(&IDEA_NAMES)?,
            "stipulations" => {
                self.covers_all_stipulations =
                    value.choice(&[("directmates", false), ("all", true)])?;
            }
            "play" => self.subject = value.choice(&SUBJECT_NAMES)?,
            "threshold" => self.mining_threshold = value.number()?,
            _ => {
                let keys = [
                    "floor",
                    "lines",
                    "repeat",
                    "short-lines",
                    "idea",
                    "stipulations",
                    "play",
                    "threshold",
                ];
                return Err(unknown_key(key, keys));
            }
        }
        Ok(())
    }

    fn assign_main_line(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "thematic" => self.has_thematic_main_line = value.flag()?,
            "check" => self.check_appeal = value.number()?,
            "capture" => self.capture_appeal = value.number()?,
            _ => return Err(unknown_key(key, ["check", "capture", "thematic"])),
        }
        Ok(())
    }

    fn assign_piece_value(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let role = VALUED_ROLES
            .into_iter()
            .find(|&role| text::role(role) == key)
            .ok_or_else(|| unknown_key(key, VALUED_ROLES.map(text::role)))?;
        *self.piece_values.get_mut(role) = value.number()?;
        Ok(())
    }
}
