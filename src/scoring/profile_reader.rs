//! Reads profiles from TOML, following `extends`.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::about::SECTIONS;
use super::profile::{Profile, ScriptSource};
use super::profile_value::Value;
use crate::error::Error;
use crate::{files, text};

/// The version of the weights format.
pub(super) const FORMAT: f64 = 1.0;
/// The longest chain of files that extend each other.
const MAX_EXTENDS: usize = 32;

/// The weights from which `problemist` is fitted. They load by name, but are not listed.
const PRIOR: (&str, &str) = (
    "problemist-prior",
    include_str!("../../weights/problemist-prior.toml"),
);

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
    /// Loads a built-in profile (`classic`, `problemist`, `tactics`, `brilliancy`, `study`) or a
    /// TOML file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Profile, Error> {
        let name = name_or_path.as_ref();
        let mut profile = load(name, Path::new(""), &mut Vec::new()).map_err(Error::Weights)?;
        profile.name = name.display().to_string();
        Ok(profile)
    }

    /// Reads the text of a weights file. Paths in it start from the working directory.
    pub fn from_toml(text: &str) -> Result<Profile, Error> {
        let source = Source {
            name: "weights",
            text,
            folder: Path::new(""),
        };
        let profile = source.read(&mut Vec::new()).map_err(Error::Weights)?;
        Ok(Profile {
            name: source.name.to_owned(),
            ..profile
        })
    }
}

/// Loads a built-in profile by name, or a file by its path from `folder`. `chain` holds the files
/// that extend this one, so that a cycle is noticed.
fn load(name: &Path, folder: &Path, chain: &mut Vec<PathBuf>) -> Result<Profile, String> {
    if let Some((name, text)) = BUILT_IN
        .iter()
        .chain([&PRIOR])
        .find(|(built_in, _)| name.as_os_str() == *built_in)
    {
        return Source { name, text, folder }.read(chain);
    }
    let path = folder.join(name);
    let file_name = path.display().to_string();
    let unreadable = |error| {
        let built_in = text::list(BUILT_IN.map(|(name, _)| name));
        format!("cannot read {file_name}: {error} (the built-in profiles are {built_in})")
    };
    let text = files::read_small(&path).map_err(unreadable)?;
    let canonical_path = path.canonicalize().unwrap_or_else(|_| path.clone());
    let start_of_cycle = chain.iter().position(|earlier| *earlier == canonical_path);
    chain.push(canonical_path);
    if let Some(start) = start_of_cycle {
        let cycle: Vec<_> = chain[start..]
            .iter()
            .map(|file| file.display().to_string())
            .collect();
        return Err(format!(
            "`extends` goes round in a cycle: {}",
            cycle.join(" -> ")
        ));
    }
    if chain.len() > MAX_EXTENDS {
        return Err(format!(
            "`extends` goes through more than {MAX_EXTENDS} files"
        ));
    }
    Source {
        name: &file_name,
        text: &text,
        folder: path.parent().unwrap_or(folder),
    }
    .read(chain)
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

    /// Parses the text, and applies its tables in order to the profile that it extends.
    fn read(&self, chain: &mut Vec<PathBuf>) -> Result<Profile, String> {
        let document = DeTable::parse(self.text)
            .map_err(|error| text::toml_error_message(self.name, self.text, &error))?;
        let document = document.get_ref();
        if let Some(format) = document.get("format")
            && to_value(format).number() != Ok(FORMAT)
        {
            let cause = format!("this version of krasa reads `format = {FORMAT}` only");
            return Err(self.error_at(format.span().start, &cause));
        }
        let mut profile = self.base_profile(document, chain)?;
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
                    .and_then(|source| profile.add_script(key, source))
                    .map_err(|cause| self.error_at(script.span().start, &cause))?;
            } else if !SECTIONS.contains(&key) {
                // Even an empty table adds its motif to the profile.
                profile
                    .motif_or_insert(key)
                    .map_err(|cause| self.error_at(offset, &cause))?;
            }
            self.assign_all(&mut profile, key, "", table)?;
        }
        Ok(profile)
    }

    /// The profile that this file's tables change.
    fn base_profile(
        &self,
        document: &DeTable,
        chain: &mut Vec<PathBuf>,
    ) -> Result<Profile, String> {
        if let Some(extends) = document.get("extends") {
            return to_value(extends)
                .text()
                .map_err(|cause| format!("`extends` {cause}"))
                .and_then(|base| load(Path::new(base), self.folder, chain))
                .map_err(|cause| self.error_at(extends.span().start, &cause));
        }
        let (classic_name, classic_text) = CLASSIC;
        if self.text == classic_text {
            return Ok(Profile::blank());
        }
        // A file on its own still needs piece values and a way to choose the main line.
        let mut profile = load(Path::new(classic_name), self.folder, chain)?;
        profile.motifs.clear();
        Ok(profile)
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
        let path = self.folder.join(to_value(item).text()?);
        let file = path.display().to_string();
        let source =
            files::read_small(&path).map_err(|error| format!("cannot read {file}: {error}"))?;
        Ok(ScriptSource { file, source })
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
