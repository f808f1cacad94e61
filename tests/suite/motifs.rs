//! The hits and near misses that motifs declare.

use crate::support::{Folder, MORPHY, assert_has, in_project, json, run};

#[test]
fn every_motif_passes_its_cases_and_has_a_profile_and_a_true_example() {
    let cases = json(&["motifs", "--test"], "").rows();
    let failed: Vec<_> = cases.iter().filter(|case| case["passed"] != true).collect();
    assert!(failed.is_empty(), "{failed:#?}");
    for motif in json(&["motifs"], "").rows() {
        let id = motif["id"].as_str().unwrap();
        let count = |expected| {
            let own = cases.iter().filter(|case| case["motif"] == id);
            own.filter(|case| case["expected"] == expected).count()
        };
        // These describe every problem, so they cannot be missed.
        let is_always_found = ["economy", "difficulty", "surprise", "study-economy"].contains(&id);
        // The example is the first hit.
        assert!(count("hit") > 1, "{id} has no hit");
        assert!(count("miss") > 0 || is_always_found, "{id} has no miss");
        assert_ne!(motif["family"], "Other motifs", "{id}");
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
            "view/moves.rs",
            "view/phases.rs",
            "view/positions.rs",
            "script/errors.rs",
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

#[test]
fn the_teaching_scripts_pass_their_cases_and_are_short() {
    let pack = in_project("weights/teaching.toml");
    for id in [
        "long-retreat",
        "scripted-model-mate",
        "scripted-banny",
        "scripted-grimshaw",
    ] {
        let outcome = run(&["motifs", id, "--test", "--weights", &pack]);
        assert_has(&outcome.out, "2 passed, 0 failed");
        let source = std::fs::read_to_string(in_project(&format!("weights/scripts/{id}.rhai")));
        assert!(source.unwrap().lines().count() < 40, "{id}");
    }
}

#[test]
fn a_case_that_fails_says_why() {
    let hook = std::fs::read_to_string(in_project("weights/scripts/corner-mate.rhai")).unwrap();
    let edge = "6k1/5ppp/8/8/8/8/8/R3K3";
    for (cases, cause) in [
        (format!("hits: [`{edge}`]"), "nothing is found"),
        (
            format!("misses: [`{MORPHY}`]"),
            "it is found: The king is mated in the corner",
        ),
        (
            format!("hits: [#{{ position: `{MORPHY}`, text: `on h8` }}]"),
            "no finding says \"on h8\"",
        ),
        (
            format!("hits: [#{{ position: `{MORPHY}`, line: `Ra8` }}]"),
            "Ra8",
        ),
        // A miss that the motif never looks at would prove nothing.
        (
            format!("misses: [#{{ position: `{MORPHY}`, line: `Ra2 Bc7` }}]"),
            "only at play that ends in mate",
        ),
        (
            format!("misses: [#{{ position: `{MORPHY}`, stipulation: `#1` }}]"),
            "it has no solution",
        ),
    ] {
        let folder =
            Folder::new().with("s.rhai", format!("fn about() {{ #{{ {cases} }} }} {hook}"));
        let outcome = folder.run(&["motifs", "s.rhai", "--test"]);
        assert_eq!(outcome.code, 1, "{cases}");
        assert_has(&outcome.out, cause);
        assert_has(&outcome.out, "0 passed, 1 failed");
    }
}

#[test]
fn a_motif_is_tried_on_lines_that_do_not_mate() {
    let knight = "r3k2r/ppp2ppp/8/3N4/8/8/PPP2PPP/R3K2R w";
    let guarded = "r2qk2r/ppp2ppp/8/3N4/8/8/PPP2PPP/R3K2R w";
    let on_line = |id, fen, line, weights| {
        run(&[
            "motifs",
            id,
            "--on",
            fen,
            "--line",
            line,
            "--weights",
            weights,
        ])
    };
    assert_has(
        &on_line("fork", knight, "Nxc7+", "classic").out,
        "knight on c7 forks",
    );
    assert_has(&on_line("fork", knight, "Nxc7+", "classic").out, "unproved");
    // For games, a fork counts only if it wins something.
    assert_has(
        &on_line("fork", guarded, "Nxc7+ Qxc7", "brilliancy").out,
        "not found",
    );
    assert_has(
        &on_line("fork", knight, "Nxc7+ Kd7 Nxa8", "brilliancy").out,
        "knight on c7 forks",
    );
    let promoted = on_line(
        "promotion",
        "7k/P7/8/8/8/8/r7/4K3 w",
        "a8=Q+ Rxa8",
        "classic",
    );
    assert_has(&promoted.out, "is promoted");
    assert_has(&promoted.out, "sees only play that ends in mate");
    assert_has(
        &on_line("model-mate", knight, "Nxc7+", "classic").err,
        "this line does not",
    );
    assert_eq!(on_line("fork", knight, "Nxc8", "classic").code, 1);
}

#[test]
fn over_a_collection_a_motif_is_counted_as_scoring_finds_it() {
    let samples = in_project("samples/problems.epd");
    for id in ["sacrifice", "pin", "switchback"] {
        let report = &json(&["motifs", id, "--on", &samples, "--top=2"], "").rows()[0];
        let ranked = json(&["rank", &samples, "--motif", id], "").rows();
        assert_eq!(report["found"], ranked.len(), "{id}");
        assert_eq!(report["examples"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_script_is_tried_with_changed_weights_and_tested_with_the_engine() {
    let knight = "r3k2r/ppp2ppp/8/3N4/8/8/PPP2PPP/R3K2R w";
    let script = format!(
        "fn about() {{ #{{
            hits: [#{{ position: `{knight}`, line: `Nxc7+ Kd7`, engine: true }}],
            misses: [#{{ position: `{knight}`, line: `Nxc7+ Kd7` }}],
        }} }}
        fn on_ply(ply) {{
            if ply.number == 1 && ply.wins_in(1) == () && ply.assessment != () {{ #{{ points: 1, text: `judged` }} }}
        }}"
    );
    let folder = Folder::new().with("judged.rhai", script);
    assert_has(
        &folder.run(&["motifs", "judged.rhai", "--test"]).out,
        "2 passed, 0 failed",
    );
    let on_line = [
        "motifs",
        "judged.rhai",
        "--on",
        knight,
        "--line=Nxc7+ Kd7",
        "--engine=builtin",
    ];
    let changed = folder.run(&[&on_line[..], &["--set=judged.points=7"]].concat());
    assert_has(&changed.out, "+7.00  Judged.");
    let ranked = folder.run(&["rank", MORPHY, "--motif", "judged.rhai"]);
    assert_has(
        &ranked.err,
        "`extends` of a weights file, and is then called `judged`",
    );
}
