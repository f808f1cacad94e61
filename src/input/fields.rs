//! A record's own tags, columns or opcodes, and what they say of its source.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::task::Stipulation;
use crate::text;

/// A record's own tags, columns or opcodes, in their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(pub(crate) IndexMap<String, String>);

impl Fields {
    /// The field of this name, or else one that differs in case, spaces, hyphens or underscores.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.get_exact(name)
            .or_else(|| self.values_named_like(name).next())
    }

    /// The values of the fields whose names differ from `name` at most as [`Fields::get`] allows.
    fn values_named_like(&self, name: &str) -> impl Iterator<Item = &str> {
        self.iter()
            .filter(move |(other, _)| text::is_same_name(name, other))
            .map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The field of exactly this name.
    pub(crate) fn get_exact(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn insert(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.insert(name.into(), value.into());
    }

    /// Removes the field of exactly this name, and returns its value.
    pub(crate) fn remove(&mut self, name: &str) -> Option<String> {
        self.0.shift_remove(name)
    }

    /// Whether a field is a stipulation such as `#3` or `h#2`, which EPD's reader took for an opcode.
    pub(crate) fn is_bare_stipulation(name: &str, value: &str) -> bool {
        let has_no_value = value.is_empty() || name.ends_with(['#', '=']);
        let text = format!("{name}{value}");
        has_no_value && name.contains(['#', '=']) && text.parse::<Stipulation>().is_ok()
    }

    /// Gives fields back the names that a format had no way to spell. `renamings` is what
    /// [`Fields::write_renamings`] made.
    pub(crate) fn restore_names(&mut self, renamings: &str) {
        let pairs = renamings.split('|').filter_map(|pair| pair.split_once('='));
        let plain = || {
            pairs
                .map(|(written, name)| (written.into(), name.into()))
                .collect()
        };
        let renamings: IndexMap<String, String> =
            serde_json::from_str(renamings).unwrap_or_else(|_| plain());
        for (written, name) in renamings {
            if let Some(index) = self.0.get_index_of(&written) {
                // If another field has that name already, this one keeps the written name.
                let _ = self.0.replace_index(index, name);
            }
        }
    }

    /// Lists each written name with the real one, as `a_b=a-b|…`, or as JSON if a name could not be
    /// told apart in that.
    pub(crate) fn write_renamings(renamings: &IndexMap<String, &str>) -> String {
        let is_plain = |name: &&str| !name.contains(|c| c == '|' || text::is_command(c));
        if !renamings.values().all(is_plain) {
            return text::to_json(renamings);
        }
        let pairs = renamings
            .iter()
            .map(|(written, name)| format!("{written}={name}"));
        pairs.collect::<Vec<_>>().join("|")
    }

    /// The trimmed value of a field, unless that is empty or starts with PGN's `?` for unknown.
    pub(crate) fn known(&self, name: &str) -> Option<&str> {
        self.values_named_like(name)
            .map(str::trim)
            .find(|value| !value.is_empty() && !value.starts_with('?'))
    }

    /// The names of White and Black, or of the one that is known.
    pub(crate) fn players(&self) -> Option<String> {
        match (self.known("White"), self.known("Black")) {
            (Some(white), Some(black)) => Some(format!("{white} – {black}")),
            (white, black) => white.or(black).map(str::to_owned),
        }
    }

    /// The year in the record's date: the start of its first number of at least four digits.
    pub(crate) fn year(&self) -> Option<&str> {
        let date = self.known("date").or(self.known("UTCDate"))?;
        date.split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.get(..4))
    }

    /// Its distinction in a tourney, under the name that new or old files of Olive's give it.
    pub(crate) fn award(&self) -> Option<&str> {
        self.known("award").or(self.known("distinction"))
    }

    /// Who made it and where, as far as the record tells.
    pub fn credit(&self) -> String {
        let players = self.players();
        let details = [
            self.known("authors"),
            self.known("c0"),
            self.known("source"),
            self.year(),
            self.award(),
        ];
        let mut parts = Vec::from_iter(players.as_deref());
        for detail in details.into_iter().flatten() {
            // A PGN file of krasa's has the whole credit in the place of White.
            let is_repeated = players
                .as_ref()
                .is_some_and(|players| players.contains(detail));
            if !is_repeated {
                parts.push(detail);
            }
        }
        parts.join(", ")
    }

    /// The event, the site, the round and the date of a game, as far as its tags tell.
    pub(crate) fn occasion(&self) -> String {
        let Some(event) = self.known("Event") else {
            return String::new();
        };
        let site = self
            .known("Site")
            .filter(|&site| Some(site) != self.game_url());
        let round = self.known("Round").filter(|&round| round != "-");
        let date = self.known("Date").or(self.known("UTCDate"));
        let parts = [
            Some(event.to_owned()),
            site.map(str::to_owned),
            round.map(|round| format!("round {round}")),
            date.map(|date| date.trim_end_matches(['?', '.']).to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The web address of the game.
    pub(crate) fn game_url(&self) -> Option<&str> {
        let mut addresses = ["GameUrl", "Link", "Site"]
            .into_iter()
            .filter_map(|name| self.known(name));
        addresses.find(|url| url.starts_with("https://") || url.starts_with("http://"))
    }
}
