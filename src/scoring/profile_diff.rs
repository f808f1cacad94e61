//! The weights and settings in which two profiles differ.

use indexmap::IndexMap;

use super::profile::{Profile, WeightedMotif};

/// One key whose value differs. `None` is the value in a profile that does not score the motif.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Such as `fork.target.rook`.
    pub key: String,
    /// The title of a weight. A setting has that of its motif, if any.
    pub title: String,
    pub old: Option<toml::Value>,
    pub new: Option<toml::Value>,
}

impl Profile {
    /// What changes from this profile to `new`.
    pub(crate) fn differences(&self, new: &Profile) -> Vec<Difference> {
        let mut differences = Vec::new();
        for ((key, old), (_, new)) in self.settings().into_iter().zip(new.settings()) {
            differences.push(Difference {
                key,
                title: String::new(),
                old: Some(old),
                new: Some(new),
            });
        }
        let mut motifs: IndexMap<&str, [Option<&WeightedMotif>; 2]> = IndexMap::new();
        for (side, profile) in [self, new].into_iter().enumerate() {
            for weighted in profile.enabled() {
                motifs.entry(&weighted.about.id).or_default()[side] = Some(weighted);
            }
        }
        for (id, tables) in motifs {
            differences.extend(compare_tables(id, tables));
        }
        differences.retain(|difference| difference.old != difference.new);
        differences
    }

    /// Every setting outside the motifs' tables, by its key.
    fn settings(&self) -> Vec<(String, toml::Value)> {
        let document: toml::Table = self
            .settings_toml_with(true)
            .parse()
            .expect("it is valid TOML");
        let mut settings = Vec::new();
        for (section, table) in &document {
            for (key, value) in table.as_table().into_iter().flatten() {
                settings.push((format!("{section}.{key}"), value.clone()));
            }
        }
        settings
    }
}

/// Every key of a motif's table, with its old and its new value. Of a motif that only one profile
/// scores, just the weights other than 0 are of interest.
fn compare_tables(id: &str, tables: [Option<&WeightedMotif>; 2]) -> Vec<Difference> {
    let is_in_both = tables.iter().all(Option::is_some);
    let mut rows: IndexMap<String, Difference> = IndexMap::new();
    for (is_new, weighted) in [false, true].into_iter().zip(tables) {
        let Some(weighted) = weighted else {
            continue;
        };
        let about = &weighted.about;
        let mut values = Vec::new();
        for (term, &weight) in about.terms.iter().zip(&weighted.weights) {
            if is_in_both || weight != 0.0 {
                values.push((&*term.key, about.title_of(term), toml::Value::from(weight)));
            }
        }
        if is_in_both {
            let settings = weighted.settings().into_iter();
            values.extend(settings.map(|(key, value)| (key, about.title.clone(), value)));
        }
        for (key, title, value) in values {
            let row = rows.entry(key.to_owned()).or_insert_with(|| Difference {
                key: format!("{id}.{key}"),
                title,
                old: None,
                new: None,
            });
            if is_new {
                row.new = Some(value);
            } else {
                row.old = Some(value);
            }
        }
    }
    rows.into_values().collect()
}
