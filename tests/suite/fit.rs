//! Learning weights.

use krasa::shakmaty::Position;
use krasa::solver::Solver;

use crate::generate::{Positions, fen};
use crate::support::{Folder, MORPHY, Outcome, assert_has, in_project, run};

/// Mates in two, with whether their only key is quiet.
fn examples() -> Vec<(String, bool)> {
    let solver = Solver::new();
    let labelled = Positions(7)
        .filter(|position| position.castles().is_empty())
        .filter_map(|position| {
            let [key] = *solver.solve(&position, 2).unwrap()?.keys() else {
                return None;
            };
            Some((fen(&position), !position.play(key).unwrap().is_check()))
        });
    labelled.take(150).collect()
}

#[test]
fn a_planted_taste_is_learned_the_same_way_each_time() {
    let examples = examples();
    let lines = |wanted: &[bool]| -> String {
        let chosen = examples.iter().filter(|(_, quiet)| wanted.contains(quiet));
        chosen
            .map(|(fen, quiet)| format!("{fen} dm 2; stars {};\n", u8::from(*quiet)))
            .collect()
    };
    let folder = (Folder::new()
        .with("all.epd", lines(&[true, false]))
        .with("good.epd", lines(&[true])))
    .with("bad.epd", lines(&[false]))
    .with(
        "start.toml",
        "[scoring]\nfloor = -100\n[checking-key]\npoints = 5\n[fork]",
    );
    let by_label = folder.run(&[
        "fit",
        "all.epd",
        "--label=stars",
        "--group=mate",
        "--weights=start.toml",
        "-o",
        "fitted.toml",
    ]);
    assert_has(&by_label.err, "against 0.000");
    assert_has(&by_label.err, "AUC 1.000");
    assert!(
        folder
            .run(&["score", "good.epd", "--weights=fitted.toml"])
            .code
            == 0
    );
    assert_has(&folder.read("fitted.toml"), "points = -");

    let by_files = |threads| {
        folder.run(&[
            "fit",
            "--liked",
            "good.epd",
            "--disliked",
            "bad.epd",
            "--weights=start.toml",
            threads,
        ])
    };
    assert_has(&by_files("--threads=1").out, "points = -");
    assert_eq!(by_files("--threads=1").out, by_files("--threads=3").out);
    let kept = folder.run(&[
        "fit",
        "all.epd",
        "--label=stars",
        "--weights=start.toml",
        "--keep-signs",
    ]);
    let weights: toml::Table = kept.out.parse().unwrap();
    assert!(
        weights["checking-key"]["points"]
            .clone()
            .try_into::<f64>()
            .unwrap()
            > 0.0
    );
    let commas = Folder::new().with("all.epd", lines(&[true, false]).replace(" 1;", " 4,5;"));
    assert_has(
        &commas.run(&["fit", "all.epd", "--label=stars"]).err,
        "of 150 examples",
    );
    assert_has(
        &folder.run(&["fit", "all.epd", "--label=star"]).err,
        "only dm and stars",
    );
}

#[test]
fn too_little_data_is_refused() {
    let outcome = Folder::new().run(&["fit", "--liked", MORPHY, "--disliked", MORPHY]);
    assert_eq!((outcome.code, &*outcome.out), (2, ""));
    assert_has(&outcome.err, "too little data");
}

fn fit_samples(flags: &[&str]) -> Outcome {
    run(&[
        &["fit", &in_project("samples/problems.epd"), "--label=c1"],
        flags,
    ]
    .concat())
}

#[test]
fn a_misspelt_label_and_a_useless_fit_are_pointed_out() {
    assert_has(
        &fit_samples(&["--liked-values=Composed"]).err,
        "the labels are `composed` and `played`",
    );
    assert!(
        !fit_samples(&["--liked-values=composed"])
            .err
            .contains("warning")
    );
    assert_has(
        &fit_samples(&["--liked-values=played", "--caution=1e9"]).err,
        "no better than the starting",
    );
}

/// A classic weight after a fit to the samples, which contradict that profile.
fn contradicted(flag: &str, motif: &str, target: &str) -> f64 {
    let outcome = fit_samples(&["--liked-values=composed", flag]);
    let weights: toml::Table = outcome.out.parse().unwrap();
    weights[motif]["target"][target].clone().try_into().unwrap()
}

#[test]
fn a_rare_term_gets_no_huge_weight() {
    let queen = contradicted("--caution=10", "discovered-attack", "queen");
    assert!(queen.abs() < 30.0, "{queen}");
}

#[test]
fn great_caution_keeps_the_starting_weights() {
    assert_eq!(contradicted("--caution=1e9", "fork", "king"), 3.0);
}

#[test]
fn published_problems_teach_without_labels() {
    let published: String = examples()
        .iter()
        .map(|(fen, _)| format!("{fen} dm 2;\n"))
        .collect();
    let folder = Folder::new().with("all.epd", published).with(
        "start.toml",
        "[scoring]\nfloor = -99\n[economy]\nspared = 1\nuseless = -1\n[fork]\n\
         [quiet-key]\nfixed = true\npoints = 3\n[sacrifice]\ntheme = true\npoints = 2",
    );
    let fit = |threads| {
        folder.run(&[
            "fit",
            "--published",
            "all.epd",
            "--weights=start.toml",
            threads,
        ])
    };
    let outcome = fit("--threads=1");
    assert_eq!((outcome.code, &outcome.out), (0, &fit("--threads=3").out));
    let weights: toml::Table = outcome.out.parse().unwrap();
    let weight = |motif: &str, key: &str| weights[motif][key].clone().try_into::<f64>().unwrap();
    assert!(weight("economy", "spared") > 0.0 && weight("economy", "useless") < 0.0);
    assert!(weight("economy", "spared") != 1.0 && weight("fork", "extra-target") == 0.0);
    assert_eq!(weight("quiet-key", "points"), 3.0);
    assert_eq!(weight("sacrifice", "points"), 2.0);
}

#[test]
fn with_no_flags_a_fit_finds_the_motif_and_says_so() {
    let examples = examples();
    let lines = |examples: &[(String, bool)]| -> String {
        let line = |(fen, quiet): &(String, bool)| format!("{fen} dm 2; id \"{quiet}\";\n");
        examples.iter().map(line).collect()
    };
    let (seen, unseen) = examples.split_at(100);
    let checks: Vec<_> = seen.iter().filter(|(_, quiet)| !quiet).cloned().collect();
    let folder = Folder::new()
        .with("checks.epd", lines(&checks))
        .with("seen.epd", lines(seen))
        .with("unseen.epd", lines(unseen));
    let best = |weights| {
        let flags = [
            "rank",
            "unseen.epd",
            "--top=10",
            "--format=json",
            "--weights",
            weights,
        ];
        folder.run(&flags).column("id")
    };

    // The collection holds the liked ones too.
    let outcome = folder.run(&["fit", "seen.epd", "--liked", "checks.epd", "-o", "own.toml"]);
    assert_has(&outcome.err, "of 100 examples");
    assert_has(&outcome.err, "pay more for:\n  Checking key");
    assert_has(
        &outcome.err,
        "found in 100% of the better examples, and 0% of the worse",
    );
    assert_has(&outcome.err, "The best of the others are now:");
    assert_eq!(best("own.toml"), ["false"; 10]);
    assert!(!folder.read("own.toml").contains("[babson]"));

    let alone = folder.run(&[
        "fit",
        "--liked",
        "checks.epd",
        "--norms=composed",
        "-o",
        "alone.toml",
    ]);
    assert_has(&alone.err, "norms of composed mates");
    assert_has(&alone.err, "Checking key");
    assert_eq!(best("alone.toml"), ["false"; 10]);
}

#[test]
fn the_norms_are_those_of_the_kind_that_the_examples_resemble() {
    let samples = std::fs::read_to_string(in_project("samples/problems.epd")).unwrap();
    for kind in ["played", "composed"] {
        let lines = samples
            .lines()
            .filter(|line| line.contains(&format!("\"{kind}\";")));
        let folder = Folder::new().with("liked.epd", lines.collect::<Vec<_>>().join("\n"));
        for weights in ["every-motif", "problemist", "tactics"] {
            let outcome = folder.run(&["fit", "--liked", "liked.epd", "--weights", weights]);
            assert_has(&outcome.err, &format!("norms of {kind} mates"));
        }
        let outcome = folder.run(&["fit", "--liked", "liked.epd", "--weights=brilliancy"]);
        assert_has(&outcome.err, "no norms for the brilliancy weights");
    }
}

#[test]
fn the_best_that_a_fit_shows_have_those_scores_under_its_weights() {
    let samples = in_project("samples/problems.epd");
    let folder = Folder::new();
    let outcome = folder.run(&[
        "fit",
        &samples,
        "--label=c1",
        "--liked-values=composed",
        "-o",
        "w.toml",
    ]);
    let best = folder
        .run(&[
            "rank",
            &samples,
            "--weights=w.toml",
            "--top=5",
            "--format=json",
        ])
        .rows();
    assert_eq!(best.len(), 5);
    for row in best {
        let shown = outcome
            .err
            .lines()
            .find(|line| line.ends_with(row["id"].as_str().unwrap()));
        assert_has(
            shown.unwrap(),
            &format!("{:.2}", row["score"].as_f64().unwrap()),
        );
    }
}
