//! Composing, improving and looking for forerunners.

use krasa::shakmaty::{Board, Position, Role, Square};
use serde_json::Value;

use crate::support::{Folder, MORPHY, assert_has, json, run};

fn compose(flags: &[&str]) -> Vec<Value> {
    let found = json(&[&["compose"], flags].concat(), "");
    assert_eq!(found.code, 0, "{}", found.err);
    found.rows()
}

fn board(row: &Value) -> Board {
    krasa::task::parse_fen(row["fen"].as_str().unwrap())
        .unwrap()
        .board()
        .clone()
}

#[test]
fn a_seed_composes_the_same_sound_problems_on_any_number_of_threads() {
    let flags = [
        "--mate=2",
        "--motif=model-mate",
        "--max-men=6",
        "--candidates=150000",
        "--seed=5",
    ];
    let problems = compose(&[&flags[..], &["--threads=1"]].concat());
    assert_eq!(problems, compose(&[&flags[..], &["--threads=3"]].concat()));
    assert!(problems.len() > 1 && problems.is_sorted_by_key(|row| -row["score"].as_f64().unwrap()));
    for problem in problems {
        let fen = problem["fen"].as_str().unwrap();
        let again = &json(&["score", fen, "--weights=problemist"], "").rows()[0];
        assert_eq!(
            (again["keys"].as_array().unwrap().len(), &again["mate"]),
            (1, &2.into())
        );
        assert!(
            again["motifs"].get("model-mate").is_some() && again["motifs"].get("dual").is_none()
        );
        assert!(board(&problem).occupied().count() <= 6);
    }
}

#[test]
fn every_genre_is_composed_and_a_force_is_kept() {
    for (stipulation, men) in [
        ("h#2", "KRB-kr"),
        ("=2", "KQ-kp"),
        ("#3", "KQ-kp"),
        ("h=2", "KQ-kp"),
    ] {
        let flags = [
            "--stipulation",
            stipulation,
            "--men",
            men,
            "--candidates=20000",
        ];
        let problem = &compose(&flags)[0];
        assert_eq!(
            (&problem["sound"], &problem["stipulation"]),
            (&true.into(), &stipulation.into())
        );
        assert_eq!(board(problem).occupied().count(), men.len() - 1);
        assert_eq!(board(problem).by_role(Role::Queen).any(), men.contains('Q'));
    }
}

#[test]
fn a_motif_is_shown_in_the_solution_as_often_as_is_asked() {
    let amount = |row: &Value, term: &str| row["amounts"][term].as_f64().unwrap_or(0.0);
    let effort = ["--candidates=100000", "--amounts", "--max-men=9"];
    for problem in compose(&[&effort[..], &["--motif=y-flight"]].concat()) {
        assert_eq!(amount(&problem, "y-flight.points"), 1.0);
    }
    for problem in compose(&[&effort[..], &["--motif=y-flight.virtual"]].concat()) {
        assert_eq!(amount(&problem, "y-flight.virtual"), 1.0);
    }
    let flags = ["--motif=model-mate.different=2", "--min-men=6"];
    for problem in compose(&[&effort[..], &flags].concat()) {
        assert!(amount(&problem, "model-mate.different") >= 2.0);
        assert!(board(&problem).occupied().count() >= 6);
    }
}

#[test]
fn a_heavy_theme_is_composed_from_nothing() {
    let problem = &compose(&["--motif=novotny", "--candidates=200000", "--amounts"])[0];
    assert_eq!(problem["amounts"]["novotny.points"], 1.0);
    assert_eq!(problem["sound"], true);
}

#[test]
fn help_play_gets_matching_solutions_or_matching_twins() {
    let flags = [
        "--stipulation=h#2",
        "--motif=matching-solutions",
        "--max-men=7",
        "--candidates=12000",
    ];
    let problem = &compose(&flags)[0];
    assert_eq!(problem["solutions"].as_array().unwrap().len(), 2);
    assert!(problem["sound"] == true && problem["motifs"].get("matching-solutions").is_some());

    let written = run(&[
        &["compose", "--parts=2", "--top=1", "--format=olv"],
        &flags[..],
    ]
    .concat());
    let again = json(
        &["score", "-", "--input-format=olv", "--weights=problemist"],
        written.out,
    );
    let diagram = &again.rows()[0];
    let twin = &diagram["twins"][0];
    assert!(diagram["sound"] == true && twin["sound"] == true);
    assert!(twin["motifs"].get("matching-solutions").is_some());
}

#[test]
fn a_selfmate_is_composed_from_nothing() {
    let problem = &compose(&["--stipulation=s#2", "--candidates=200000"])[0];
    let fen = problem["fen"].as_str().unwrap();
    assert_eq!(
        json(&["solve", fen, "--stipulation=s#2"], "").column("sound"),
        ["true"]
    );
}

#[test]
fn a_script_that_the_end_of_the_search_cuts_short_is_no_error() {
    let script = "fn on_problem(problem) { let sum = 0; for i in 0..5000 { sum += i; } }";
    let folder = Folder::new()
        .with("slow.rhai", script)
        .with("own.toml", "extends = [\"problemist\", \"slow.rhai\"]");
    for command in [&["compose", "--motif=slow"][..], &["improve", MORPHY]] {
        let done = folder.run(&[command, &["--weights=own.toml", "--seconds=0.3"]].concat());
        assert!(done.code < 2 && !(done.err + &*done.out).contains("ran out of time"));
    }
}

#[test]
fn a_script_need_not_cope_with_an_unsound_position() {
    let script =
        "fn on_problem(problem) { if problem.solution.defences.len() > 1 { #{ text: \"two\" } } }";
    let found = Folder::new()
        .with("busy.rhai", script)
        .with("own.toml", "extends = [\"problemist\", \"busy.rhai\"]")
        .run(&[
            "compose",
            "--motif=busy",
            "--weights=own.toml",
            "--candidates=20000",
        ]);
    assert_eq!(found.code, 0, "{}", found.err);
}

#[test]
fn a_known_problem_is_not_composed_again() {
    let flags = ["compose", "--men=KR-k", "--candidates=9000", "--format=epd"];
    let first = run(&flags).out;
    let again = Folder::new()
        .with("known.epd", &first)
        .run(&[&flags[..], &["--known=known.epd"]].concat());
    assert_has(&first, "dm 2");
    assert_eq!((again.code, &*again.out), (1, ""));
}

#[test]
fn a_brief_that_cannot_be_met_is_refused_with_its_cause() {
    for (flag, cause) in [
        ("--motif=grimshow", "grimshaw"),
        ("--motif=repeated-move", "not looked for in a #2"),
        ("--motif=model-mate=none", "not a number above 0"),
        ("--motif=model-mate.many", "only points and different"),
        ("--men=KQ", "a hyphen"),
        ("--men=Q-k", "one king"),
    ] {
        let refused = run(&["compose", flag]);
        assert_eq!(refused.code, 2);
        assert_has(&refused.err, cause);
    }
}

fn suggestions(record: &str, flags: &[&str]) -> Vec<Value> {
    let found = json(
        &[&["improve", record, "--candidates=3000"], flags].concat(),
        "",
    );
    found.rows()[0]["suggestions"].as_array().unwrap().clone()
}

#[test]
fn a_useless_man_is_taken_away_unless_he_is_kept() {
    let heavy = "kbK5/pp6/1P6/1R6/8/8/8/R7";
    let best = &suggestions(heavy, &[])[0];
    assert_eq!(
        best["edits"],
        serde_json::json!(["remove the white rook from b5"])
    );
    assert_has(best["fen"].as_str().unwrap(), MORPHY);
    let kept = suggestions(heavy, &["--keep=b5"]);
    assert!(
        kept.iter()
            .all(|row| board(row).rooks().contains(Square::B5))
    );
}

#[test]
fn a_cook_is_stopped_and_named_and_the_key_stays() {
    let all = suggestions("kbK5/pp6/1P6/4Q3/8/8/8/R7 w - - dm 2; bm Ra6;", &[]);
    assert_has(
        all[0]["effects"][0].as_str().unwrap(),
        "stops the cooks 1.Ra2",
    );
    for suggestion in all {
        let solved = json(&["solve", suggestion["fen"].as_str().unwrap()], "");
        assert_eq!(solved.column("keys"), [r#"["a1a6"]"#]);
    }
}

#[test]
fn an_unsolvable_setting_is_given_its_key() {
    let best = &suggestions("kbK5/pp6/8/8/8/8/8/R7 w - - dm 2; bm Ra6;", &[])[0];
    assert_eq!(best["keys"], serde_json::json!(["a1a6"]));
    assert_has(best["effects"][0].as_str().unwrap(), "stops the refutation");
}

#[test]
fn a_quiet_key_does_not_become_a_capture_or_a_check() {
    let cooked = "3K4/1pp4b/2pNk1p1/1q1R2P1/5P2/4N3/B2P1Q2/8 w - - dm 2; bm Qe2;";
    let is_on_e2 = |row: &Value| board(row).occupied().contains(Square::E2);
    assert!(!suggestions(cooked, &[]).iter().any(is_on_e2));

    let all = suggestions("8/8/8/8/8/1K6/7R/k7 w - - dm 2; bm Rc2;", &[]);
    assert!(!all.is_empty());
    for suggestion in all {
        let solved = run(&["solve", suggestion["fen"].as_str().unwrap()]).out;
        let key = solved.split("Key: ").nth(1).unwrap().split(',').next();
        assert!(!key.unwrap().contains(['x', '+']), "{solved}");
    }
}

#[test]
fn no_force_is_added_for_by_play() {
    let organ_pipes = "2brrb2/p7/p7/7Q/1p1kpPp1/1P1pN1P1/3K4/8";
    assert_eq!(suggestions(organ_pipes, &[]), [] as [Value; 0]);
}

#[test]
fn every_twin_and_every_solution_stays() {
    let solutions = |row: &Value, flags: &[&str]| {
        let fen = row["fen"].as_str().unwrap();
        let solved = json(&[&["solve", fen], flags].concat(), "")
            .rows()
            .remove(0);
        assert_eq!(solved["sound"], true);
        [
            solved["solutions"].clone(),
            solved["twins"][0]["solutions"].clone(),
        ]
    };
    for (fen, flag) in [
        ("8/8/5n2/1N1Rrk2/8/3KB3/8/8", "--twin=move e3 f2"),
        ("2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5", "--solutions=2"),
    ] {
        let flags = ["--stipulation=h#2", flag];
        let original = solutions(&serde_json::json!({ "fen": fen }), &flags);
        let all = suggestions(fen, &flags);
        assert!(!all.is_empty());
        for suggestion in all {
            assert_eq!(solutions(&suggestion, &flags), original);
        }
    }
}

#[test]
fn a_second_solution_can_be_given_a_twin() {
    let all = suggestions("2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5", &["--stipulation=h#2"]);
    let cure = all.last().unwrap();
    let twin = format!("--twin={}", cure["twins"][0]["change"].as_str().unwrap());
    let solved = json(
        &[
            "solve",
            cure["fen"].as_str().unwrap(),
            "--stipulation=h#2",
            &twin,
        ],
        "",
    );
    let diagram = &solved.rows()[0];
    assert_eq!(diagram["keys"], serde_json::json!(["d5c4"]));
    assert_eq!(diagram["twins"][0]["keys"], serde_json::json!(["d5c5"]));
}

#[test]
fn a_shift_is_offered_where_it_is_the_cure() {
    // Morphy's problem, one file from the corner.
    let best = &suggestions("1kbK4/1pp5/2P5/8/8/8/8/1R6 w - - dm 2; bm Rb6;", &[])[0];
    assert_eq!(best["edits"], serde_json::json!(["shift the men left"]));
}

#[test]
fn suggestions_show_the_motif_and_keep_off_what_is_forbidden() {
    let cooked = "3Q1br1/8/8/6Pk/8/7K/8/8 w - - dm 2; bm Qf6;";
    let all = suggestions(cooked, &["--motif=grimshaw", "--forbid=B,h4"]);
    assert!(!all.is_empty());
    for suggestion in all {
        let men = board(&suggestion);
        assert!((men.bishops() & men.white()).is_empty());
        assert!(!men.occupied().contains(Square::H4));
        let scored = json(
            &[
                "score",
                suggestion["fen"].as_str().unwrap(),
                "--weights=problemist",
            ],
            "",
        );
        assert!(scored.rows()[0]["motifs"].get("grimshaw").is_some());
    }
    assert!(suggestions(cooked, &["--motif=albino"]).is_empty());
}

#[test]
fn forerunners_come_nearest_first_with_their_reasons() {
    let collection = "5Kbk/6pp/6P1/8/8/8/7R/8 w - - dm 2; id \"moved\";\n\
                      8/8/8/8/8/6Kn/6R1/7k w - - dm 2; id \"other\";\n\
                      1kbK4/1pp5/2P5/8/8/8/8/1R6 w - - dm 2; id \"shifted\";\n\
                      r7/8/8/8/8/1p6/PP6/KBk5 b - - dm 2; id \"black\";\n";
    let found = Folder::new().with("all.epd", collection).run(&[
        "similar",
        MORPHY,
        "--in=all.epd",
        "--format=json",
    ]);
    let row = &found.rows()[0];
    let reasons = row["similar"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| [&it["id"], &it["reason"]]);
    assert_eq!(
        reasons.collect::<Vec<_>>(),
        [
            ["shifted", "the same position, shifted"],
            ["black", "the same position, mirrored"],
            ["moved", "1 edit apart, mirrored, with the same play"],
        ]
    );
}
