//! Writes a profile as a complete, commented TOML file.

use shakmaty::Role;

use super::about::Scope;
use super::findings::Sides;
use super::profile::{LINE_NAMES, Priced, Profile};
use super::profile_reader::FORMAT;
use crate::text;

impl Profile {
    /// Every setting and weight, with comments, as a file that loads to the same profile.
    pub fn to_toml(&self) -> String {
        let mut sections = vec![self.settings_toml()];
        sections.extend(self.motifs.iter().map(Priced::to_toml));
        sections.join("\n")
    }

    /// All of the file but the motifs' tables.
    pub(crate) fn settings_toml(&self) -> String {
        let values: String = (Role::ALL[..5].iter())
            .map(|&role| format!("{} = {}\n", text::role(role), self.piece_values.get(role)))
            .collect();
        // Left out where they are off, so that a profile keeps the fingerprint that its scores carry.
        let only_if = |is_on: bool, code: &str, comment| {
            commented(&[(code.into(), comment)][..usize::from(is_on)])
        };
        format!(
            "format = {FORMAT}\n\n\
             [scoring]\n{}\n\
             # For sacrifices, pins and material. In comparisons the king outranks them all.\n\
             [piece-values]\n{values}\n\
             # Between equally good moves, the main line takes the one that earns most here.\n\
             [main-line]\n{}",
            commented(&[
                (
                    setting("lines", &LINE_NAMES, self.scored_play),
                    "\"all\", or only the real \"variations\""
                ),
                (format!("floor = {}", self.floor), "no score is lower"),
            ]) + &*only_if(
                self.covers_all,
                "stipulations = \"all\"",
                "or only \"directmates\""
            ),
            commented(&[
                (format!("check = {}", self.check_appeal), "for a check"),
                (
                    format!("capture = {}", self.capture_appeal),
                    "times the value captured"
                ),
            ]) + &*only_if(
                self.is_thematic,
                "thematic = true",
                "but first, it shows the leading theme"
            ),
        )
    }

    /// A short text that differs between profiles that score differently.
    pub(crate) fn fingerprint(&self) -> String {
        let mut checksum = crc32fast::Hasher::new();
        let tables = self.motifs.iter().map(|priced| {
            Priced {
                script: None,
                ..priced.clone()
            }
            .to_toml()
        });
        let toml = self.settings_toml() + &*tables.collect::<String>();
        for line in toml.lines() {
            checksum.update(line.split('#').next().unwrap_or(line).trim().as_bytes());
        }
        for script in self
            .motifs
            .iter()
            .filter_map(|priced| priced.script.as_ref())
        {
            checksum.update(script.source.as_bytes());
        }
        format!("{:08x}", checksum.finalize())
    }
}

impl Priced {
    pub fn to_toml(&self) -> String {
        let mut lines = Vec::new();
        lines.push((format!("enabled = {}", self.enabled), ""));
        if self.about.scope == Scope::Ply {
            let whose = "whose plies it reads: \"both\", \"attacker\" or \"defender\"";
            lines.push((setting("plies", &Sides::NAMES, self.plies), whose));
            lines.push((
                format!("mating-ply = {}", self.mating_ply),
                "whether it reads that too",
            ));
        }
        if self.about.scope == Scope::Ply || self.made_by != Sides::Both {
            lines.push((
                setting("made-by", &Sides::NAMES, self.made_by),
                "whose findings count",
            ));
        }
        if self.is_strict {
            lines.push(("strict = true".into(), "only where the mate depends on it"));
        }
        let terms = self.about.terms.iter().zip(&self.weights);
        lines.extend(
            terms.map(|(term, weight)| (format!("{} = {weight}", term.key), &*term.meaning)),
        );
        let description = text::wrapped(&self.about.description, "# ");
        // The script itself, so that the file works on any machine.
        let script = self.script.as_ref().map_or(String::new(), |script| {
            let name = std::path::Path::new(&script.file)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let [name, source] = [&*name, &*script.source].map(toml::Value::from);
            format!("script.name = {name}\nscript.source = {source}\n")
        });
        format!(
            "{description}[{}]\n{}{script}",
            self.about.id,
            commented(&lines)
        )
    }
}

fn setting<T: PartialEq>(key: &str, names: &[(&str, T)], chosen: T) -> String {
    let name = names
        .iter()
        .find(|(_, choice)| *choice == chosen)
        .map_or("", |(name, _)| name);
    format!("{key} = \"{name}\"")
}

fn commented(lines: &[(String, &str)]) -> String {
    let line = |(code, comment): &(String, &str)| match text::one_line(comment) {
        comment if comment.is_empty() => format!("{code}\n"),
        comment => format!("{code:27} # {comment}\n"),
    };
    lines.iter().map(line).collect()
}
