//! Writes a profile as a complete, commented TOML file.

use std::path::Path;

use super::about::{Scope, Term};
use super::findings::Sides;
use super::profile::{
    IDEA_NAMES, IdeaKind, Profile, SCORED_PLAY_NAMES, SUBJECT_NAMES, ScriptSource, VALUED_ROLES,
    WeightedMotif,
};
use super::profile_reader::FORMAT;
use crate::text;

impl Profile {
    /// The settings and weights, with comments, as a file that loads to the same profile. Some
    /// settings are left out when they are off.
    pub fn to_toml(&self) -> String {
        let mut sections = vec![self.settings_toml()];
        sections.extend(self.motifs.iter().map(WeightedMotif::to_toml));
        sections.join("\n")
    }

    /// All of the file but the motifs' tables.
    pub(crate) fn settings_toml(&self) -> String {
        self.settings_toml_with(false)
    }

    /// With `shows_all`, it also has the settings that are off.
    pub(super) fn settings_toml_with(&self, shows_all: bool) -> String {
        let mut scoring = choice_line(
            "lines",
            &SCORED_PLAY_NAMES,
            self.scored_play,
            "\"all\", or only the real \"variations\"",
        );
        scoring += &line(&format!("floor = {}", self.floor), "no score is lower");
        // The other settings are left out when they are off, so that a profile keeps the
        // fingerprint that its stored scores carry.
        if shows_all || self.repeat != 0.0 {
            let comment =
                "what a theme earns in each further variation, as a share of the one before";
            scoring += &line(&format!("repeat = {}", self.repeat), comment);
        }
        if shows_all || self.reads_short_lines {
            scoring += &line(
                &format!("short-lines = {}", self.reads_short_lines),
                "themes count in short variations too",
            );
        }
        if shows_all || self.idea_kind != IdeaKind::Line {
            let comment =
                "entries repeat an idea if they share the main \"line\" or the leading \"theme\"";
            scoring += &choice_line("idea", &IDEA_NAMES, self.idea_kind, comment);
        }
        if self.covers_all_stipulations {
            scoring += &line("stipulations = \"all\"", "or only \"directmates\"");
        } else if shows_all {
            scoring += &line("stipulations = \"directmates\"", "");
        }
        if shows_all || self.scores_open_play() {
            let comment = "\"problems\" alone, or also \"games\" or \"studies\"";
            scoring += &choice_line("play", &SUBJECT_NAMES, self.subject, comment);
            scoring += &line(
                &format!("threshold = {}", self.mining_threshold),
                "what a mined combination must score",
            );
        }

        let mut main_line = line(&format!("check = {}", self.check_appeal), "for a check");
        main_line += &line(
            &format!("capture = {}", self.capture_appeal),
            "times the value captured",
        );
        if shows_all || self.has_thematic_main_line {
            main_line += &line(
                &format!("thematic = {}", self.has_thematic_main_line),
                "but first, it shows the leading theme",
            );
        }

        let values = VALUED_ROLES
            .map(|role| format!("{} = {}\n", text::role(role), self.piece_values.get(role)))
            .concat();
        format!(
            "format = {FORMAT}\n\n\
             [scoring]\n{scoring}\n\
             # For sacrifices, pins and material. In comparisons the king outranks them all.\n\
             [piece-values]\n{values}\n\
             # Between equally good moves, the main line takes the one that earns most here.\n\
             [main-line]\n{main_line}"
        )
    }

    /// A checksum that differs between profiles that score differently. Comments and the file
    /// names of scripts do not affect it.
    pub(crate) fn fingerprint(&self) -> String {
        let mut toml = self.settings_toml();
        for weighted in &self.motifs {
            toml += &weighted.table_toml(|term, weight| !term.is_added || weight != 0.0);
        }
        let mut checksum = crc32fast::Hasher::new();
        for line in toml.lines() {
            let code = line.split('#').next().unwrap_or(line);
            checksum.update(code.trim().as_bytes());
        }
        for weighted in &self.motifs {
            if let Some(script) = &weighted.script {
                checksum.update(script.source.as_bytes());
            }
        }
        format!("{:08x}", checksum.finalize())
    }
}

impl WeightedMotif {
    /// The motif's table. It holds any script in full, so that the file works on any machine.
    pub fn to_toml(&self) -> String {
        let mut toml = self.table_toml(|_, _| true);
        if let Some(script) = &self.script {
            toml += &script_toml(script);
        }
        toml
    }

    /// The settings that decide what it finds. A script stands as its checksum.
    pub(super) fn settings(&self) -> Vec<(&'static str, toml::Value)> {
        let mut settings = vec![
            ("plies", name_of(&Sides::NAMES, self.plies).into()),
            ("mating-ply", self.reads_mating_ply.into()),
            ("made-by", name_of(&Sides::NAMES, self.made_by).into()),
            ("strict", self.is_strict.into()),
            ("theme", self.is_theme.into()),
        ];
        if let Some(script) = &self.script {
            let checksum = crc32fast::hash(script.source.as_bytes());
            settings.push(("script", format!("version {checksum:08x}").into()));
        }
        settings
    }

    /// The motif's description, settings, and the weights that are wanted.
    fn table_toml(&self, is_wanted: impl Fn(&Term, f64) -> bool) -> String {
        let is_ply_motif = self.about.scope == Scope::Ply;
        let mut toml = text::wrapped(&self.about.description, "# ");
        toml += &format!("[{}]\nenabled = {}\n", self.about.id, self.enabled);
        if is_ply_motif {
            let comment = "whose plies it reads: \"both\", \"attacker\" or \"defender\"";
            toml += &choice_line("plies", &Sides::NAMES, self.plies, comment);
            toml += &line(
                &format!("mating-ply = {}", self.reads_mating_ply),
                "whether it reads that too",
            );
        }
        if is_ply_motif || self.made_by != Sides::Both {
            toml += &choice_line(
                "made-by",
                &Sides::NAMES,
                self.made_by,
                "whose findings count",
            );
        }
        if self.is_strict {
            toml += &line("strict = true", "only where the mate depends on it");
        }
        if self.is_theme {
            toml += &line(
                "theme = true",
                "it counts in full in a variation that shows it",
            );
        }
        if self.is_fixed {
            toml += &line(
                "fixed = true",
                "a fit to published problems leaves it alone",
            );
        }
        let terms = self.about.terms.iter().zip(&self.weights);
        for (term, weight) in terms.filter(|&(term, &weight)| is_wanted(term, weight)) {
            toml += &line(&format!("{} = {weight}", term.key), &term.meaning);
        }
        toml
    }
}

/// The lines `script.name` and `script.source`. The name has no folders.
fn script_toml(script: &ScriptSource) -> String {
    let file_name = Path::new(&script.file).file_name().unwrap_or_default();
    let name = toml::Value::from(&*file_name.to_string_lossy());
    let source = toml::Value::from(&*script.source);
    format!("script.name = {name}\nscript.source = {source}\n")
}

/// The line that sets `key` to the name of `chosen`.
fn choice_line<T: PartialEq>(key: &str, names: &[(&str, T)], chosen: T, comment: &str) -> String {
    line(&format!("{key} = \"{}\"", name_of(names, chosen)), comment)
}

fn name_of<'a, T: PartialEq>(names: &[(&'a str, T)], chosen: T) -> &'a str {
    let found = names.iter().find(|(_, choice)| *choice == chosen);
    found.map_or("", |(name, _)| name)
}

/// One line of the file, with its comment, if any, in a column.
fn line(code: &str, comment: &str) -> String {
    let comment = text::one_line(comment);
    if comment.is_empty() {
        format!("{code}\n")
    } else {
        format!("{code:27} # {comment}\n")
    }
}
