//! Public problems, puzzles and games with known answers. `KRASA_DATA` names their folder.

use krasa::shakmaty::{Chess, Position};
use krasa::task::parse_fen;
use serde_json::Value;

use crate::generate::{fen, left_to_right};
use crate::pages::{check_accepted_moves, page_data};
use crate::support::{in_project, json, run};

fn path(name: &str) -> String {
    format!(
        "{}/{name}",
        std::env::var("KRASA_DATA").expect("KRASA_DATA names the corpus")
    )
}

fn expected(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(path(&format!("expected/{name}.jsonl"))).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
#[ignore = "needs the corpus"]
fn classic_scores() {
    for file in [
        "corner-cases.epd",
        "composed-2.epd",
        "composed-3.epd",
        "lichess-3.csv",
        "lichess-4.csv",
    ] {
        let expected = expected(&file[..file.len() - 4]);
        let text = std::fs::read_to_string(path(file)).unwrap();
        let records: Vec<&str> = text
            .lines()
            .take(expected.len() + usize::from(file.ends_with("csv")))
            .collect();
        let rows = json(&["score", "-"], records.join("\n")).rows();
        assert_eq!(rows.len(), expected.len());
        for (row, expected) in rows.iter().zip(&expected) {
            let is_near = |a: &Value, b: &Value| {
                (a.as_f64().unwrap_or(0.0) - b.as_f64().unwrap_or(0.0)).abs() < 1e-4
            };
            let is_right = |(field, value): (&String, &Value)| match &**field {
                "score" => is_near(value, &row[field]),
                "motifs" => [value, &row[field]]
                    .iter()
                    .flat_map(|motifs| motifs.as_object().unwrap().keys())
                    .all(|id| is_near(&value[id], &row[field][id])),
                _ => *value == row[field],
            };
            assert!(
                expected.as_object().unwrap().iter().all(is_right),
                "{row}\n{expected}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn mined_mates() {
    let rows = json(&["mine", &path("files/lichess_db_1000k.pgn")], "").rows();
    let essence = |row: &Value| ["game", "ply", "fen", "mate"].map(|field| row[field].clone());
    let found: Vec<_> = rows
        .iter()
        .filter(|row| row["game"].as_u64() <= Some(200))
        .map(essence)
        .collect();
    assert_eq!(
        found,
        expected("mine-lichess")
            .iter()
            .map(essence)
            .collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn every_record_is_read() {
    let folders = ["", "files"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(path(folder)).unwrap());
    let mut files = 0;
    for file in folders
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.is_file())
    {
        let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
        let records = match file.extension().unwrap().to_str().unwrap() {
            "epd" => text.lines().count(),
            "csv" => text.lines().count() - 1,
            "pgn" => text.matches("[Event \"").count(),
            "olv" => text
                .lines()
                .filter(|line| line.starts_with("algebraic:"))
                .count(),
            _ => continue,
        };
        let statuses = json(&["solve", file.to_str().unwrap(), "--mate=1"], "").column("status");
        // Three diagrams have the wrong side in check for a directmate, and one entry is not YAML.
        let errors = [("bron.olv", 2), ("cheron.olv", 1), ("genres.olv", 1)]
            .iter()
            .find(|(name, _)| file.ends_with(name))
            .map_or(0, |known| known.1);
        assert_eq!(
            (
                statuses.len(),
                statuses.iter().filter(|status| *status == "error").count()
            ),
            (records, errors),
            "{file:?}"
        );
        files += 1;
    }
    assert!(files > 20);
}

#[test]
#[ignore = "needs the corpus"]
fn genres_equal_popeyes() {
    // Popeye passes over a twin that is written as magazines print it, such as `Kb8-g8`, and
    // answers the diagram again. These are the twins' own answers.
    let printed_twins = [
        (76, "h3h7"),
        (77, "a8e4 e6e7 e4h7 h1d5"),
        (78, "h2h1b h7h8q h1f3 h8h2"),
    ];
    let (rows, mut expected) = (
        json(&["solve", &path("genres.olv")], "").rows(),
        expected("genres"),
    );
    for (row, answer) in printed_twins {
        assert_eq!(expected[row]["phases"][0], expected[row]["phases"][1]);
        expected[row]["phases"][1]
            .as_object_mut()
            .unwrap()
            .values_mut()
            .for_each(|list| *list = vec![answer].into());
    }
    assert_eq!(rows.len(), expected.len());
    for (row, expected) in rows.iter().zip(expected) {
        let field = if row["solutions"].is_null() {
            "keys"
        } else {
            "solutions"
        };
        let parts = [row]
            .into_iter()
            .chain(row["twins"].as_array().into_iter().flatten());
        let phases: Value = parts
            .map(|part| serde_json::json!({ field: part[field] }))
            .collect();
        assert_eq!(
            (&row["stipulation"], &phases),
            (&expected["stipulation"], &expected["phases"]),
            "{}",
            row["id"]
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_tactics_of_lichess_are_recalled_without_an_engine() {
    let flags = ["--weights=brilliancy", "--no-tables"];
    let puzzles = path("lichess-tactics.csv");
    let rows = json(&[&["score", &puzzles], &flags[..]].concat(), "").rows();
    for (theme, motif) in [
        ("fork", "fork"),
        ("pin", "pin"),
        ("skewer", "skewer"),
        ("discoveredAttack", "discovered-attack"),
        ("sacrifice", "sacrifice"),
        ("attraction", "attraction"),
        ("deflection", "deflection"),
        ("trappedPiece", "trapped-piece"),
        ("intermezzo", "zwischenzug"),
    ] {
        let is_tagged = |row: &&Value| {
            let themes = row["meta"]["Themes"].as_str().unwrap();
            themes.split(' ').any(|tag| tag == theme)
        };
        let is_found = |row: &&Value| row["motifs"].get(motif).is_some();
        let tagged = rows.iter().filter(is_tagged).count();
        let recalled = rows.iter().filter(is_tagged).filter(is_found).count();
        assert!(
            recalled * 100 >= tagged * 85,
            "{theme}: {recalled} of {tagged}"
        );
        assert!(
            rows.iter().filter(is_found).count() <= 2 * tagged,
            "{theme}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn studies_are_scored_or_their_bad_move_is_named() {
    let studies = path("studies.olv");
    let rows = json(&["score", &studies, "--weights=study", "--no-tables"], "").rows();
    let failed: Vec<&Value> = rows.iter().filter(|row| row["score"].is_null()).collect();
    assert!(failed.len() * 100 < rows.len(), "{} failed", failed.len());
    for row in failed {
        assert!(row["message"].as_str().unwrap().contains('`'), "{row}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn no_problem_scores_otherwise_when_mirrored() {
    let problems = json(
        &["score", &path("composed-2.epd"), "--weights=problemist"],
        "",
    )
    .rows();
    let position = |row: &Value| parse_fen(row["fen"].as_str()?).ok();
    let problems: Vec<(Chess, f64)> = problems
        .iter()
        .filter_map(|row| Some((position(row)?, row["score"].as_f64()?)))
        .filter(|(position, _)| position.castles().is_empty())
        .collect();
    let mirrored: String = problems
        .iter()
        .map(|(position, _)| fen(&left_to_right(position)) + " dm 2;\n")
        .collect();
    let rows = json(&["score", "-", "--weights=problemist"], mirrored).rows();
    assert!(rows.len() > 1000);
    for ((position, score), row) in problems.iter().zip(rows) {
        let difference = score - row["score"].as_f64().unwrap();
        assert!(difference.abs() < 1e-6, "{}", fen(position));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_teaching_scripts_agree_with_the_compiled_motifs() {
    let problems = path("composed-2.epd");
    let pack = in_project("weights/teaching.toml");
    let weights =
        crate::support::Folder::new().with("w.toml", format!("extends = ['problemist', '{pack}']"));
    // Each problem's findings, as the line that leads to each with its amounts.
    let findings = |id: &str| {
        let arguments = [
            "motifs",
            id,
            "--on",
            &problems,
            "--weights=w.toml",
            "--top=2000",
            "--format=json",
        ];
        let outcome = weights.run(&arguments);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        let mut found = Vec::new();
        for example in outcome.rows()[0]["examples"].as_array().unwrap() {
            for finding in example["findings"].as_array().unwrap() {
                found.push(format!(
                    "{} {} {}",
                    example["fen"], finding["line"], finding["amounts"]
                ));
            }
        }
        found.sort();
        found
    };
    for id in ["grimshaw", "banny", "model-mate"] {
        let compiled = findings(id);
        assert!(!compiled.is_empty());
        assert_eq!(findings(&format!("scripted-{id}")), compiled, "{id}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn puzzle_pages_accept_what_the_solver_proves() {
    let games = path("awkward/whole-puzzles.pgn");
    let problems = path("composed-3.epd");
    for arguments in [
        &["mine", &games, "--whole", "--weights=tactics"][..],
        &["rank", &problems, "--shard=1/20"],
    ] {
        let data = page_data(&[arguments, &["--puzzle"]].concat(), "");
        let entries = data["entries"].as_array().unwrap();
        assert!(entries.len() > 1);
        for entry in entries {
            assert!(check_accepted_moves(entry) > 0);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn explanations_fit_a_screen_and_columns_are_short() {
    let file = path("composed-3.epd");
    let explanations = run(&["explain", &file]).out;
    // Each starts with the top rank of its board, and a blank line stands between two.
    let lengths = explanations
        .split("\n\n8 ")
        .map(|text| text.lines().count());
    let lengths: Vec<usize> = lengths.collect();
    assert_eq!(lengths.len(), 816);
    assert!(lengths.iter().all(|&length| length <= 35));

    let columns = run(&["solve", &file, "--column"]).out;
    let mut lengths: Vec<usize> = columns
        .split("\n\n")
        .map(|text| text.lines().count())
        .collect();
    lengths.sort();
    assert_eq!(lengths.len(), 816);
    assert!(lengths[lengths.len() / 2] <= 10);
}
