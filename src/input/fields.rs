//! A record's own tags, columns or opcodes, and what they say of its source.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::text;

/// A record's own tags, columns or opcodes, in their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub(crate) IndexMap<String, String>);

impl Fields {
    /// The field of this name, or else one that differs in case, spaces, hyphens or underscores.
    pub fn get(&self, name: &str) -> Option<&str> {
        let alike = || {
            self.iter()
                .find(|(other, _)| text::is_same_name(name, other))
        };
        self.exactly(name).or_else(|| Some(alike()?.1))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    pub(crate) fn exactly(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn insert(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.insert(name.into(), value.into());
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<String> {
        self.0.shift_remove(name)
    }

    /// A field, unless it is empty or PGN's `?`.
    pub(crate) fn known(&self, name: &str) -> Option<&str> {
        let alike = self
            .iter()
            .filter(|(other, _)| text::is_same_name(name, other));
        alike
            .map(|(_, value)| value.trim())
            .find(|v| !v.is_empty() && !v.starts_with('?'))
    }

    pub(crate) fn players(&self) -> Option<String> {
        match (self.known("White"), self.known("Black")) {
            (Some(white), Some(black)) => Some(format!("{white} – {black}")),
            (white, black) => white.or(black).map(str::to_owned),
        }
    }

    pub(crate) fn year(&self) -> Option<&str> {
        let date = self.known("date").or(self.known("UTCDate"))?;
        date.split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.get(..4))
    }

    /// Who made it and where, as far as the record tells.
    pub fn credit(&self) -> String {
        let players = self.players();
        let named = ["authors", "c0", "source"].map(|name| self.known(name));
        let parts = named.into_iter().chain([self.year(), self.known("award")]);
        // A PGN file of krasa's has the credit in the place of White.
        let is_new = |part: &&str| {
            players
                .as_ref()
                .is_none_or(|players| !players.contains(part))
        };
        let parts = players
            .as_deref()
            .into_iter()
            .chain(parts.flatten().filter(is_new));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// The web address of the game.
    pub(crate) fn address(&self) -> Option<&str> {
        let mut addresses = ["GameUrl", "Link", "Site"]
            .into_iter()
            .filter_map(|n| self.known(n));
        addresses.find(|url| url.starts_with("https://") || url.starts_with("http://"))
    }
}
