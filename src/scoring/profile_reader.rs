//! Reads profiles from TOML, following `extends`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::about::SECTIONS;
use super::profile::{Profile, ScriptSource, WeightedMotif, script_id};
use super::profile_value::Value;
use super::registry;
use crate::error::Error;
use crate::task::Stipulation;
use crate::{files, text};

/// The version of the weights format.
pub(super) const FORMAT: f64 = 1.0;
/// The longest chain of files that extend each other.
const MAX_EXTENDS: usize = 32;
/// The most files that one profile is read from.
const MAX_FILES: usize = 1000;

/// The weights from which `problemist` is fitted. They load by name, but are not listed.
const PRIOR: (&str, &str) = (
    "problemist-prior",
    include_str!("../../weights/problemist-prior.toml"),
);

/// The name of the weights from which a taste is fitted. They too load by name, but are not listed.
pub const EVERY_MOTIF: &str = "every-motif";
const FIT_START: (&str, &str) = (EVERY_MOTIF, include_str!("../../weights/every-motif.toml"));

/// The profile from which a file without `extends` takes its settings.
const CLASSIC: (&str, &str) = ("classic", include_str!("../../weights/classic.toml"));

/// The name and the text of each built-in profile.
pub const BUILT_IN: [(&str, &str); 5] = [
    CLASSIC,
    ("problemist", include_str!("../../weights/problemist.toml")),
    ("tactics", include_str!("../../weights/tactics.toml")),
    ("brilliancy", include_str!("../../weights/brilliancy.toml")),
    ("study", include_str!("../../weights/study.toml")),
];

impl Profile {
    /// Loads a built-in profile (`classic`, `problemist`, `tactics`, `brilliancy`, `study`), a TOML
    /// file, or a `.rhai` script as the only motif.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Profile, Error> {
        let name = name_or_path.as_ref();
        let mut reader = Reader::new(name.display().to_string())?;
        reader.read(name, Path::new("")).map_err(Error::Weights)?;
        Ok(reader.profile)
    }

    /// Reads the text of a weights file. Paths in it start from the working directory.
    pub fn from_toml(text: &str) -> Result<Profile, Error> {
        let source = Source {
            name: "weights",
            text,
            folder: Path::new(""),
        };
        let mut reader = Reader::new(source.name.to_owned())?;
        source.apply(&mut reader).map_err(Error::Weights)?;
        Ok(reader.profile)
    }

    /// Adds each registered motif of directmates that it lacks, with weights of 0 and the settings
    /// of the first built-in profile that scores it.
    fn add_other_motifs(&mut self) -> Result<(), Error> {
        let mut tables = Vec::new();
        for (name, _) in BUILT_IN {
            tables.extend(Profile::load(name)?.enabled().cloned());
        }
        tables.extend(registry::all()?.iter().cloned().map(WeightedMotif::new));
        let mate = Stipulation::mate(2)?;
        for mut weighted in tables {
            let about = &weighted.about;
            let is_new = self.motifs.iter().all(|known| known.about.id != about.id);
            // Where every motif is a theme, one that only judges themes says nothing.
            let has_own_terms = about.theme_terms.len() < about.terms.len();
            if is_new && has_own_terms && about.covers(mate) {
                weighted.weights.fill(0.0);
                // A theme is sought in the variations alone, which are far fewer than all lines.
                weighted.is_theme = true;
                weighted.is_fixed = false;
                self.motifs.push(weighted);
            }
        }
        Ok(())
    }

    /// Adds the script in this file as a motif, unless the profile has it already.
    pub(crate) fn add_script_file(&mut self, path: &Path) -> Result<(), String> {
        let id = script_id(path).unwrap_or_default();
        let script = read_script_file(path)?;
        // A profile that has this very script has its own price for it.
        let is_priced = self.motifs.iter().any(|weighted| {
            let own = weighted.script.as_ref();
            weighted.about.id == id && own.is_some_and(|own| own.source == script.source)
        });
        if is_priced {
            return Ok(());
        }
        self.add_lone_script(&id, script)
    }

    /// Adds a script that is in no file as the motif with this id.
    #[cfg(all(feature = "workbench", feature = "scripts"))]
    pub(crate) fn add_script_text(&mut self, id: &str, source: &str) -> Result<(), String> {
        let script = ScriptSource {
            file: id.into(),
            source: source.into(),
        };
        self.add_lone_script(id, script)
    }

    /// Adds a script that has no table. If it suggests no weights, it has them all at 1.
    fn add_lone_script(&mut self, id: &str, script: ScriptSource) -> Result<(), String> {
        let weighted = self.add_script(id, script)?;
        if weighted.about.suggested_weights.is_empty() {
            weighted.weights.fill(1.0);
        }
        Ok(())
    }
}

fn read_script_file(path: &Path) -> Result<ScriptSource, String> {
    let file = path.display().to_string();
    let source = files::read_small(path).map_err(|error| format!("cannot read {file}: {error}"))?;
    Ok(ScriptSource { file, source })
}

/// The name and the text of the built-in profile with this name.
fn built_in(name: &Path) -> Option<(&'static str, &'static str)> {
    let mut profiles = BUILT_IN.into_iter().chain([PRIOR, FIT_START]);
    profiles.find(|(built_in, _)| name.as_os_str() == *built_in)
}

/// What tells one profile from another: a built-in name, or a file's canonical path.
fn identity(name: &Path, folder: &Path) -> PathBuf {
    if built_in(name).is_some() {
        return name.to_owned();
    }
    let path = folder.join(name);
    path.canonicalize().unwrap_or(path)
}

/// Applies files to a profile, one after another.
struct Reader {
    profile: Profile,
    /// The files that are being read, each of which extends the next.
    chain: Vec<PathBuf>,
    /// The files that have been read to their end.
    applied: HashSet<PathBuf>,
    file_count: usize,
}

impl Reader {
    /// Starts with no motifs, and with the settings of `classic`. A file on its own still needs
    /// piece values and a way to choose the main line.
    fn new(name: String) -> Result<Reader, Error> {
        let mut reader = Reader {
            profile: Profile::blank(),
            chain: Vec::new(),
            applied: HashSet::new(),
            file_count: 0,
        };
        let (classic, _) = CLASSIC;
        let result = reader.read(classic.as_ref(), Path::new(""));
        result.map_err(Error::Weights)?;
        reader.applied.clear();
        reader.profile.motifs.clear();
        reader.profile.name = name;
        Ok(reader)
    }

    /// Applies a built-in profile by its name, or a file by its path from `folder`.
    fn read(&mut self, name: &Path, folder: &Path) -> Result<(), String> {
        self.enter(identity(name, folder))?;
        let path = folder.join(name);
        if let Some((name, text)) = built_in(name) {
            Source { name, text, folder }.apply(self)?;
            if name == EVERY_MOTIF {
                self.profile
                    .add_other_motifs()
                    .map_err(|error| error.to_string())?;
            }
        } else if script_id(&path).is_some() {
            self.profile.add_script_file(&path)?;
        } else {
            let file_name = path.display().to_string();
            let text = files::read_small(&path).map_err(|error| {
                let built_in = text::list(BUILT_IN.map(|(name, _)| name));
                format!("cannot read {file_name}: {error} (the built-in profiles are {built_in})")
            })?;
            let source = Source {
                name: &file_name,
                text: &text,
                folder: path.parent().unwrap_or(folder),
            };
            source.apply(self)?;
        }
        self.applied.extend(self.chain.pop());
        Ok(())
    }

    /// Adds a file to the chain. It fails on a cycle, and beyond the limits.
    fn enter(&mut self, file: PathBuf) -> Result<(), String> {
        let start_of_cycle = self.chain.iter().position(|earlier| *earlier == file);
        self.chain.push(file);
        self.file_count += 1;
        if let Some(start) = start_of_cycle {
            let cycle: Vec<_> = self.chain[start..]
                .iter()
                .map(|file| file.display().to_string())
                .collect();
            return Err(format!(
                "`extends` goes round in a cycle: {}",
                cycle.join(" -> ")
            ));
        }
        let files = self.chain.iter().filter(|file| built_in(file).is_none());
        if files.count() > MAX_EXTENDS {
            return Err(format!(
                "`extends` goes through more than {MAX_EXTENDS} files"
            ));
        }
        if self.file_count > MAX_FILES {
            return Err(format!("`extends` names more than {MAX_FILES} files"));
        }
        Ok(())
    }
}

/// The text of a weights file, with its name for messages and the folder that its paths start from.
struct Source<'a> {
    name: &'a str,
    text: &'a str,
    folder: &'a Path,
}

impl Source<'_> {
    /// Puts the file and the line of this byte offset before a message.
    fn error_at(&self, offset: usize, cause: &str) -> String {
        format!(
            "{}:{}: {cause}",
            self.name,
            text::line_number(self.text, offset)
        )
    }

    /// Parses the text, and applies what it extends, and then its own tables in order.
    fn apply(&self, reader: &mut Reader) -> Result<(), String> {
        let document = DeTable::parse(self.text)
            .map_err(|error| text::toml_error_message(self.name, self.text, &error))?;
        let document = document.get_ref();
        if let Some(format) = document.get("format")
            && to_value(format).number() != Ok(FORMAT)
        {
            let cause = format!("this version of krasa reads `format = {FORMAT}` only");
            return Err(self.error_at(format.span().start, &cause));
        }
        if let Some(extends) = document.get("extends") {
            self.apply_bases(extends, reader)?;
        }
        let profile = &mut reader.profile;
        for Entry { offset, key, item } in entries_in_file_order(document) {
            if matches!(key, "format" | "extends") {
                continue;
            }
            let DeValue::Table(table) = item.get_ref() else {
                let name = text::excerpt(key);
                let cause = format!(
                    "`{name}` must stand under a [table]; \
                     only `extends` and `format` stand before the first"
                );
                return Err(self.error_at(offset, &cause));
            };
            if let Some(script) = table.get("script") {
                self.read_script(script)
                    .and_then(|source| profile.add_script(key, source).map(drop))
                    .map_err(|cause| self.error_at(script.span().start, &cause))?;
            } else if !SECTIONS.contains(&key) {
                // Even an empty table adds its motif to the profile.
                profile
                    .motif_or_insert(key)
                    .map_err(|cause| self.error_at(offset, &cause))?;
            }
            self.assign_all(profile, key, "", table)?;
        }
        Ok(())
    }

    /// Applies the file or the files that `extends` names. A base that an earlier file has brought
    /// in already is not applied again, since that would undo the changes of that file.
    fn apply_bases(&self, extends: &Spanned<DeValue>, reader: &mut Reader) -> Result<(), String> {
        let bases = match extends.get_ref() {
            DeValue::Array(items) => &items[..],
            _ => std::slice::from_ref(extends),
        };
        let applied_before = reader.applied.clone();
        for base in bases {
            let error = |cause: String| self.error_at(base.span().start, &cause);
            let value = to_value(base);
            let name = value
                .text()
                .map_err(|cause| error(format!("`extends` {cause}")))?;
            if !applied_before.contains(&identity(name.as_ref(), self.folder)) {
                reader.read(name.as_ref(), self.folder).map_err(error)?;
            }
        }
        Ok(())
    }

    /// Reads the value of `script`: a path, or a table with the script's `name` and `source`.
    fn read_script(&self, item: &Spanned<DeValue>) -> Result<ScriptSource, String> {
        if let DeValue::Table(table) = item.get_ref() {
            let part = |key| {
                let part = table
                    .get(key)
                    .ok_or_else(|| format!("`script.{key}` is missing"))?;
                to_value(part)
                    .text()
                    .map(str::to_owned)
                    .map_err(|cause| format!("`script.{key}` {cause}"))
            };
            return Ok(ScriptSource {
                file: part("name")?,
                source: part("source")?,
            });
        }
        read_script_file(&self.folder.join(to_value(item).text()?))
    }

    /// Assigns every key of a table but `script`. A nested table's keys get its name as a dotted
    /// `prefix`, as in `target.rook`.
    fn assign_all(
        &self,
        profile: &mut Profile,
        table_name: &str,
        prefix: &str,
        table: &DeTable,
    ) -> Result<(), String> {
        for Entry { offset, key, item } in entries_in_file_order(table) {
            let key = format!("{prefix}{key}");
            if key == "script" {
                continue;
            }
            if let DeValue::Table(inner) = item.get_ref()
                && !inner.is_empty()
            {
                self.assign_all(profile, table_name, &format!("{key}."), inner)?;
            } else {
                profile
                    .assign(table_name, &key, &to_value(item))
                    .map_err(|cause| self.error_at(offset, &cause))?;
            }
        }
        Ok(())
    }
}

/// One key of a TOML table.
struct Entry<'t, 'i> {
    /// Where the key starts in the text, in bytes.
    offset: usize,
    key: &'t str,
    item: &'t Spanned<DeValue<'i>>,
}

fn entries_in_file_order<'t, 'i>(table: &'t DeTable<'i>) -> Vec<Entry<'t, 'i>> {
    let mut entries: Vec<Entry> = table
        .iter()
        .map(|(key, item)| Entry {
            offset: key.span().start,
            key: key.get_ref(),
            item,
        })
        .collect();
    entries.sort_by_key(|entry| entry.offset);
    entries
}

/// Converts a TOML value. A number that cannot be represented becomes one that is refused later.
fn to_value(item: &Spanned<DeValue>) -> Value {
    match item.get_ref() {
        DeValue::Integer(integer) => {
            let number = i64::from_str_radix(integer.as_str(), integer.radix());
            Value::Number(number.map_or(f64::INFINITY, |number| number as f64))
        }
        DeValue::Float(float) => Value::Number(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::String(text) => Value::Text(text.to_string()),
        other => Value::Other(other.type_str()),
    }
}
