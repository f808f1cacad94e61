//! Hits and near misses, from `tests/motifs.txt`.

use krasa::motif::{assert_hit, assert_miss};

use crate::support::{in_project, json, run};

fn cases() -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_project("tests/motifs.txt")).unwrap();
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| line.split(" | ").map(str::to_owned).collect())
        .collect()
}

#[test]
fn hits_are_found_and_near_misses_are_not() {
    for case in cases() {
        match &case[..] {
            [id, fen, line, sentence] => assert_eq!(assert_hit(id, fen, line)[0].text, *sentence),
            [id, fen, line] => assert_miss(id, fen, line),
            _ => panic!("{case:?}"),
        }
    }
}

#[test]
fn every_motif_has_cases_a_profile_and_a_true_example() {
    let cases = cases();
    for motif in json(&["motifs"], "").rows() {
        let id = motif["id"].as_str().unwrap();
        let has = |fields| {
            cases
                .iter()
                .any(|case| case[0] == id && case.len() == fields)
        };
        // These describe every problem, so they cannot be missed.
        let is_always_found = ["economy", "difficulty", "surprise", "study-economy"].contains(&id);
        // This finds nothing without other motifs, so its cases are in `themes.rs`.
        let needs_others = id == "blend";
        assert!(
            needs_others || has(4) && (has(3) || is_always_found),
            "{id} lacks cases"
        );
        assert_ne!(motif["profiles"], serde_json::json!([]), "{id}");
        let page = run(&["motifs", id]).out;
        // A finding's line starts with its points, as in `+1.50`.
        let is_finding = |line: &str| {
            let first_word = line.split_whitespace().next().unwrap_or("");
            first_word.starts_with(['+', '-']) && first_word.parse::<f64>().is_ok()
        };
        assert!(
            page.lines().last().is_some_and(is_finding),
            "the example of {id} shows no finding:\n{page}"
        );
    }
}

#[test]
fn the_framework_names_no_motif() {
    let ids = json(&["motifs"], "").column("id");
    let mut paths = vec![std::path::PathBuf::from(in_project("src"))];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if ![
            "report/solution.rs",
            "tree_json.rs",
            "script/view.rs",
            "stored.rs",
            "status.rs",
            "play/lines.rs",
            "task/legality.rs",
            "task/stipulation.rs",
            "prose.rs",
            "prose_comments.rs",
            "workbench.html",
            "options/filters.rs",
            "commands/mine.rs",
            "task/solution_text.rs",
            "player/game_request.rs",
        ]
        .iter()
        .any(|name| path.ends_with(name))
        {
            // Those use "cook", "try", "promotion" and the like as plain words of chess, or "variety" as a flag.
            let text = std::fs::read_to_string(&path).unwrap();
            let text = text.split("#[cfg(test)]").next().unwrap();
            assert!(
                ids.iter().all(|id| !text.contains(&format!("\"{id}\""))),
                "{}",
                path.display()
            );
        }
    }
}
