//! Writes a profile as a complete, commented TOML file.

use shakmaty::Role;

use super::about::Scope;
use super::profile::{LINE_NAMES, Priced, Profile, Sides};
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
        format!(
            "format = {FORMAT}\n\n\
             [scoring]\n{}\n\
             # For sacrifices, pins and material. In comparisons the king outranks them all.\n\
             [piece-values]\n{values}\n\
             # Between equally good moves, the main line takes the one that earns most here.\n\
             [main-line]\n{}",
            commented(&[
                (
                    setting("lines", &LINE_NAMES, self.lines),
                    "\"all\", or only the real \"variations\""
                ),
                (format!("floor = {}", self.floor), "no score is lower"),
            ]),
            commented(&[
                (format!("check = {}", self.check_appeal), "for a check"),
                (format!("capture = {}", self.capture_appeal), "times the value captured"),
            ]),
        )
    }

    /// A short text that differs between profiles that score differently.
    pub(crate) fn fingerprint(&self) -> String {
        let mut checksum = flate2::Crc::new();
        let toml = self.to_toml();
        for line in toml.lines().filter(|line| !line.starts_with("script =")) {
            checksum.update(line.split('#').next().unwrap_or(line).trim().as_bytes());
        }
        for script in self.motifs.iter().filter_map(|priced| priced.script.as_ref()) {
            checksum.update(crate::files::read_small(script).unwrap_or_default().as_bytes());
        }
        format!("{:08x}", checksum.sum())
    }
}

impl Priced {
    pub fn to_toml(&self) -> String {
        let mut lines = Vec::new();
        if let Some(script) = &self.script {
            let path = toml::Value::from(script.to_string_lossy().into_owned());
            lines.push((format!("script = {path}"), ""));
        }
        lines.push((format!("enabled = {}", self.enabled), ""));
        if self.about.scope == Scope::Ply {
            let whose = "whose plies it reads: \"both\", \"attacker\" or \"defender\"";
            lines.push((setting("plies", &Sides::NAMES, self.plies), whose));
            lines.push((format!("mating-ply = {}", self.mating_ply), "whether it reads that too"));
        }
        if self.about.scope == Scope::Ply || self.made_by != Sides::Both {
            lines.push((setting("made-by", &Sides::NAMES, self.made_by), "whose findings count"));
        }
        let terms = self.about.terms.iter().zip(&self.weights);
        lines.extend(
            terms.map(|(term, weight)| (format!("{} = {weight}", term.key), &*term.meaning)),
        );
        let description = text::wrapped(&self.about.description, "# ");
        format!("{description}[{}]\n{}", self.about.id, commented(&lines))
    }
}

fn setting<T: PartialEq>(key: &str, names: &[(&str, T)], chosen: T) -> String {
    let name = names.iter().find(|(_, choice)| *choice == chosen).map_or("", |(name, _)| name);
    format!("{key} = \"{name}\"")
}

fn commented(lines: &[(String, &str)]) -> String {
    let line = |(code, comment): &(String, &str)| match text::one_line(comment) {
        comment if comment.is_empty() => format!("{code}\n"),
        comment => format!("{code:27} # {comment}\n"),
    };
    lines.iter().map(line).collect()
}
