//! Reads profiles from TOML, following `extends`.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::about::SECTIONS;
use super::profile::{Profile, ScriptText, Value};
use crate::error::Error;
use crate::{files, text};

/// The version of the weights format.
pub(super) const FORMAT: f64 = 1.0;
const MAX_EXTENDS: usize = 32;

/// Where the fit of `problemist` starts. It loads by name, but is no taste of its own.
const PRIOR: (&str, &str) = (
    "problemist-prior",
    include_str!("../../weights/problemist-prior.toml"),
);

pub const BUILT_IN: [(&str, &str); 3] = [
    ("classic", include_str!("../../weights/classic.toml")),
    ("problemist", include_str!("../../weights/problemist.toml")),
    ("tactics", include_str!("../../weights/tactics.toml")),
];

impl Profile {
    /// Loads a built-in profile (`classic`, `problemist`, `tactics`) or a TOML file.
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

/// `chain` holds the files that are waiting for this one.
fn load(name: &Path, folder: &Path, chain: &mut Vec<PathBuf>) -> Result<Profile, String> {
    if let Some((name, text)) = BUILT_IN
        .iter()
        .chain([&PRIOR])
        .find(|(built_in, _)| name.as_os_str() == *built_in)
    {
        return Source { name, text, folder }.read(chain);
    }
    let path = folder.join(name);
    let shown = path.display().to_string();
    let unreadable = |error| {
        let built_in = text::list(BUILT_IN.map(|(name, _)| name));
        format!("cannot read {shown}: {error} (the built-in profiles are {built_in})")
    };
    let text = files::read_small(&path).map_err(unreadable)?;
    let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
    let start_of_cycle = chain.iter().position(|earlier| *earlier == identity);
    chain.push(identity);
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
        name: &shown,
        text: &text,
        folder: path.parent().unwrap_or(folder),
    }
    .read(chain)
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
    folder: &'a Path,
}

impl Source<'_> {
    fn fault_at(&self, offset: usize, cause: &str) -> String {
        format!(
            "{}:{}: {cause}",
            self.name,
            text::line_number(self.text, offset)
        )
    }

    fn read(&self, chain: &mut Vec<PathBuf>) -> Result<Profile, String> {
        let document =
            DeTable::parse(self.text).map_err(|e| text::toml_fault(self.name, self.text, &e))?;
        let document = document.get_ref();
        if let Some(format) = document.get("format")
            && value(format).number() != Ok(FORMAT)
        {
            let cause = format!("this version of krasa reads `format = {FORMAT}` only");
            return Err(self.fault_at(format.span().start, &cause));
        }
        let mut profile = match document.get("extends") {
            Some(base) => (value(base)
                .text()
                .map_err(|cause| format!("`extends` {cause}")))
            .and_then(|base| load(Path::new(base), self.folder, chain))
            .map_err(|cause| self.fault_at(base.span().start, &cause))?,
            None if self.text == BUILT_IN[0].1 => Profile::blank(),
            // A file on its own still needs piece values and a way to choose the main line.
            None => Profile {
                motifs: Vec::new(),
                ..load(Path::new(BUILT_IN[0].0), self.folder, chain)?
            },
        };
        for (offset, name, table) in in_file_order(document) {
            match table.get_ref() {
                _ if ["format", "extends"].contains(&name) => {}
                DeValue::Table(table) => {
                    if let Some(script) = table.get("script") {
                        (self
                            .script(script)
                            .and_then(|script| profile.add_script(name, script)))
                        .map_err(|cause| self.fault_at(script.span().start, &cause))?;
                    } else if !SECTIONS.contains(&name) {
                        profile
                            .table(name)
                            .map_err(|cause| self.fault_at(offset, &cause))?;
                    }
                    self.assign_all(&mut profile, name, "", table)?;
                }
                _ => {
                    let name = text::excerpt(name);
                    let cause = format!(
                        "`{name}` must stand under a [table]; \
                         only `extends` and `format` stand before the first"
                    );
                    return Err(self.fault_at(offset, &cause));
                }
            }
        }
        Ok(profile)
    }

    /// A path, or a table with the script's `name` and its `source`.
    fn script(&self, item: &Spanned<DeValue>) -> Result<ScriptText, String> {
        if let DeValue::Table(table) = item.get_ref() {
            let part = |key| {
                let text = table
                    .get(key)
                    .map(|part| value(part).text().map(str::to_owned));
                text.unwrap_or(Err("is missing".into()))
                    .map_err(|cause| format!("`script.{key}` {cause}"))
            };
            return Ok(ScriptText {
                file: part("name")?,
                source: part("source")?,
            });
        }
        let path = self.folder.join(value(item).text()?);
        let file = path.display().to_string();
        let source =
            files::read_small(&path).map_err(|error| format!("cannot read {file}: {error}"))?;
        Ok(ScriptText { file, source })
    }

    fn assign_all(
        &self,
        profile: &mut Profile,
        name: &str,
        prefix: &str,
        table: &DeTable,
    ) -> Result<(), String> {
        for (offset, key, item) in in_file_order(table) {
            let key = format!("{prefix}{key}");
            match item.get_ref() {
                _ if key == "script" => {}
                DeValue::Table(inner) if !inner.is_empty() => {
                    self.assign_all(profile, name, &format!("{key}."), inner)?;
                }
                _ => (profile.assign(name, &key, &value(item)))
                    .map_err(|cause| self.fault_at(offset, &cause))?,
            }
        }
        Ok(())
    }
}

fn in_file_order<'t, 'i>(
    table: &'t DeTable<'i>,
) -> Vec<(usize, &'t str, &'t Spanned<DeValue<'i>>)> {
    let mut items: Vec<_> = table
        .iter()
        .map(|(key, item)| (key.span().start, &**key.get_ref(), item))
        .collect();
    items.sort_by_key(|item| item.0);
    items
}

fn value(item: &Spanned<DeValue>) -> Value {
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
