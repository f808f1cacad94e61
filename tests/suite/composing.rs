//! Composing, improving and looking for forerunners.

use krasa::shakmaty::{Board, Position, Role};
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
            .all(|row| board(row).rooks().contains(krasa::shakmaty::Square::B5))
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
