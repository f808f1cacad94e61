//! Data flows one way through the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::in_project;

/// Each may use only those before it. The player is used by no folder.
const LAYERS: [&str; 22] = [
    "error",
    "text",
    "hash",
    "interrupt",
    "rng",
    "status",
    "files",
    "retro",
    "banqi",
    "task",
    "solver",
    "engine",
    "play",
    "scoring",
    "motif",
    "compose",
    "input",
    "batch",
    "report",
    "command",
    "player",
    "workbench",
];
const FRONT_ENDS: [&str; 3] = ["cli", "serve", "uci"];

/// Each module's path, with its code but for comments, tests and the names of earlier releases.
fn modules(folder: &Path, prefix: &str, found: &mut BTreeMap<String, String>) {
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap());
        if path.is_dir() {
            modules(&path, &format!("{name}::"), found);
        } else if path.extension().unwrap() == "rs" {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            found.insert(
                name,
                lines
                    .filter(|line| !line.trim_start().starts_with("//"))
                    .filter(|line| !line.contains("crate::deprecated::"))
                    .collect(),
            );
        }
    }
}

/// The paths after `crate::` and `super::`, from the crate's root, with one level of braces opened.
fn paths(module: &str, code: &str) -> Vec<String> {
    let parent = module
        .trim_end_matches("::mod")
        .rsplit_once("::")
        .map_or(String::new(), |(parent, _)| format!("{parent}::"));
    let mut paths = Vec::new();
    for (start, root) in [("crate::", ""), ("super::", &*parent)] {
        for (at, _) in code
            .match_indices(start)
            .filter(|(at, _)| !code[..*at].ends_with('$'))
        {
            let rest = &code[at + start.len()..];
            let (path, rest) = rest.split_at(
                rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                    .unwrap(),
            );
            let names = rest
                .strip_prefix('{')
                .filter(|_| path.is_empty() || path.ends_with("::"));
            let names = names.map_or("", |names| names.split('}').next().unwrap());
            paths.extend(
                names
                    .split(',')
                    .map(|name| format!("{root}{path}{}", name.trim())),
            );
        }
    }
    paths
}

fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut code = BTreeMap::new();
    modules(in_project("src").as_ref(), "", &mut code);
    code.retain(|name, _| !["lib", "main", "fuzzing"].contains(&&**name));
    code.retain(|name, _| !name.starts_with("deprecated::"));
    let owner = |path: String| {
        let owns = |module: &&String| {
            format!("{path}::").starts_with(&format!("{}::", module.trim_end_matches("::mod")))
        };
        code.keys()
            .filter(owns)
            .max_by_key(|module| module.trim_end_matches("::mod").len())
            .expect(&path)
            .clone()
    };
    code.iter()
        .map(|(name, text)| {
            (
                name.clone(),
                paths(name, text).into_iter().map(owner).collect(),
            )
        })
        .collect()
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let folder = |module: &str| module.split("::").next().unwrap().to_owned();
    let layer = |module: &str| LAYERS.iter().position(|name| *name == folder(module));
    for (module, used) in imports() {
        for other in used {
            let is_allowed = match layer(&module) {
                Some(own) => layer(&other).is_some_and(|theirs| theirs <= own),
                // A front end reaches the library as `krasa::`, where only what is public has a short path.
                None => [&module, &other]
                    .iter()
                    .all(|name| FRONT_ENDS.contains(&&*folder(name))),
            };
            assert!(is_allowed, "{module} may not use {other}");
        }
    }
}

#[test]
fn no_import_goes_round_in_a_circle() {
    let mut left = imports();
    let judge = &left["batch::judge::answering"];
    assert!(judge.contains("solver::mod") && judge.contains("batch::judge::question"));
    while let Some(leaf) = left.iter().find(|(name, used)| {
        used.iter()
            .all(|other| other == *name || !left.contains_key(other))
    }) {
        left.remove(&leaf.0.clone());
    }
    assert!(
        left.is_empty(),
        "a circle runs through some of {:?}",
        left.keys()
    );
}
