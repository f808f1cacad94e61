//! Questions over a collection: `--without`, `--where` and `similar --pattern`.

use crate::support::{Folder, MORPHY, Outcome, assert_has, in_project, json, run};

/// A Grimshaw with no changed mate, one whose mates change, changed mates with no Grimshaw, and a
/// Grimshaw beside changed mates.
const PROBLEMS: &str = "\
3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8 w - - dm 2; id \"plain\"; c0 \"Anon\";
8/1K2p3/pPR1P1p1/3k4/r5N1/1P2Q3/8/b7 w - - dm 2; id \"changed\";
7k/7b/5Kp1/8/8/8/8/5Q2 w - - dm 2; id \"no-grimshaw\";
R2Bk2n/3p2Kp/8/5N2/6Q1/3rp3/1r6/7b w - - dm 2; id \"apart\";
";

fn rank(flags: &[&str]) -> Outcome {
    json(&[&["rank", "-"], flags].concat(), PROBLEMS)
}

fn kept(flags: &[&str]) -> Vec<String> {
    let outcome = rank(flags);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let mut ids = outcome.column("id");
    ids.sort();
    ids
}

#[test]
fn an_expression_knows_the_variations_of_findings() {
    for weights in ["--weights=classic", "--weights=problemist"] {
        let ask = |expression| kept(&[weights, "--where", expression]);
        assert_eq!(
            ask(r#"has("grimshaw") && has("changed-mates.set")"#),
            ["apart", "changed"]
        );
        assert_eq!(
            ask(r#"together("grimshaw", "changed-mates.set")"#),
            ["changed"]
        );
        let by_hand = r#"variations("grimshaw").some(|v| v in variations("changed-mates.set"))"#;
        assert_eq!(ask(by_hand), ["changed"]);
        assert_eq!(
            ask(r#"men == 5 && key == "Qa1" && line.mate.check && sound"#),
            ["no-grimshaw"]
        );
        assert_eq!(
            ask(r#"field("c0") == "Anon" && problem.tries.len() > 0"#),
            ["plain"]
        );
    }
}

#[test]
fn without_is_the_opposite_of_motif() {
    assert_eq!(
        kept(&["--weights=problemist", "--without=grimshaw"]),
        ["no-grimshaw"]
    );
    // These weights would never find it, so every record would pass.
    assert_has(
        &rank(&["--without=grimshaw"]).err,
        "do not score `grimshaw`",
    );
}

#[test]
fn stored_results_and_games_can_be_asked_too() {
    let stored = rank(&["--weights=problemist"]).out;
    let expression = r#"together("grimshaw", "changed-mates.set") && points("grimshaw") > 0"#;
    let merged = json(&["rank", "-", "--where", expression], &stored);
    assert_eq!(merged.column("id"), ["changed"]);
    let old = stored
        .lines()
        .find(|line| line.contains("\"changed\""))
        .unwrap();
    assert_eq!(merged.out.trim_end(), old);

    let games = in_project("samples/games.pgn");
    let mined = json(&["mine", &games, "--where", r#"key.role == "knight""#], "");
    assert_eq!(mined.column("game"), ["3"]);
    let annotated = |expression| {
        run(&[
            "mine",
            &games,
            "--annotate",
            "--weights=tactics",
            "--where",
            expression,
        ])
        .out
    };
    assert!(annotated("false").len() < annotated("true").len());
}

#[test]
fn a_wrong_expression_is_refused_with_its_cause() {
    for (expression, code, cause) in [
        (r#"has("grimshw")"#, 2, "did you mean `grimshaw`?"),
        (r#"has("dual.all")"#, 2, "no term `all`, only share"),
        (r#"hass("fork")"#, 2, "did you mean `has`?"),
        ("has(grimshaw)", 2, "text needs \"quotes\""),
        ("men <", 2, "--where"),
        (r#"key.role == "Rook""#, 1, "did you mean \"rook\"?"),
        ("men = 7", 1, "true or false"),
        ("loop {}", 1, "endless loop"),
    ] {
        let outcome = rank(&["--where", expression]);
        assert_eq!((outcome.code, &*outcome.out), (code, ""), "{expression}");
        assert_eq!(outcome.err.matches(cause).count(), 1, "{}", outcome.err);
    }
}

#[test]
fn a_pattern_is_found_shifted_and_mirrored_but_pawns_keep_their_way() {
    let collection = format!(
        "5Kbk/6pp/6P1/8/8/8/8/7R w - - id \"mirrored\";\n\
         1kbK4/1pp5/2P5/8/8/8/8/1R6 w - - id \"shifted\";\n\
         8/8/8/8/8/1P6/8/kbK5 w - - id \"upside-down\";\n\
         8/8/8/8/8/8/8/8 w - -\n\
         {MORPHY} id \"exact\";\n"
    );
    let folder = Folder::new().with("all.epd", collection);
    let find = |pattern| {
        folder.run(&[
            "similar",
            "--pattern",
            pattern,
            "--in",
            "all.epd",
            "--mate=2",
            "--format=json",
        ])
    };
    let with_pawn = find("White Pb6 Black Ka8 Bb8");
    assert_eq!(with_pawn.column("id"), ["exact", "shifted", "mirrored"]);
    assert_eq!(
        with_pawn.rows()[2]["pattern"]["squares"],
        serde_json::json!(["g6", "g8", "h8"])
    );
    assert_has(&with_pawn.err, "all.epd:4");
    assert_eq!(find("White Kc8 Black Ka8 Bb8").rows().len(), 4);
    assert_eq!(find("Black Kc8 White Ka8").rows().len(), 4);
    assert!(find("White Bb8").rows().is_empty());
    assert_has(&find("Bb8").err, "must be a side and its men");
}
