//! The data of the HTML page: what it accepts from a pupil, and where its printed moves lead.

use std::collections::BTreeSet;

use krasa::shakmaty::uci::UciMove;
use krasa::shakmaty::{Chess, Position};
use krasa::solver::Solver;
use serde_json::Value;

use crate::support::{Folder, assert_has, in_project, json};

/// A game whose winner misses many mates before he gives one.
const SLOW_WIN: &str = "[Event \"Club night\"]\n[Site \"Brno\"]\n[Date \"2020.03.??\"]\n[Round \"4\"]\n\
    [White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n[FEN \"7k/8/8/8/8/8/R7/KR6 w - - 0 1\"]\n\n\
    1. Rb6 Kg7 2. Ra7+ Kf8 3. Rh6 Kg8 4. Rb6 Kh8 5. Rc7 Kg8 6. Rd7 Kh8 7. Re7 Kg8 8. Ra7 Kh8 \
    9. Rc6 Kg8 10. Rd6 Kh8 11. Rb6 Kg8 12. Rb8# 1-0\n";

/// The data of the page that a command writes.
pub fn page_data(arguments: &[&str], input: &str) -> Value {
    let page = Folder::new().feed(&[arguments, &["--format=html"]].concat(), input);
    let (_, rest) = page.out.split_once(r#"id="data">"#).expect(&page.err);
    rest.split_once("</script>").unwrap().0.parse().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The moves from the diagram to a step.
fn path_to(entry: &Value, step: usize) -> Vec<&str> {
    if step == 0 {
        return Vec::new();
    }
    let step = &entry["steps"][step];
    let mut path = path_to(entry, step["parent"].as_u64().unwrap() as usize);
    path.push(step["uci"].as_str().unwrap());
    path
}

fn right_moves_after(entry: &Value, parent: usize) -> BTreeSet<&str> {
    let steps = list(&entry["steps"]).iter();
    let right = steps.filter(|step| step["parent"] == parent && step["right"] == true);
    right.map(|step| step["uci"].as_str().unwrap()).collect()
}

/// Compares what a directmate's page accepts with the solver, wherever it asks for a move. Returns
/// at how many places that is.
pub fn check_accepted_moves(entry: &Value) -> usize {
    let steps = list(&entry["steps"]).iter().enumerate();
    let asked: Vec<usize> = steps
        .filter(|(_, step)| step["legal"].is_string())
        .map(|(index, _)| index)
        .collect();
    let solver = Solver::new();
    for &step in &asked {
        let path = path_to(entry, step);
        let mut position: Chess = krasa::task::parse_fen(entry["fen"].as_str().unwrap()).unwrap();
        for uci in &path {
            position.play_unchecked(uci.parse::<UciMove>().unwrap().to_move(&position).unwrap());
        }
        // Without every choice, a page calls no move wrong, and must only accept the mates.
        let is_exhaustive = entry["exhaustive"] == true;
        let moves_left = if is_exhaustive {
            entry["mate"].as_u64().unwrap() as usize - path.len() / 2
        } else {
            1
        };
        let solution = solver.solve(&position, moves_left as u32).unwrap();
        let keys = solution.iter().flat_map(|solution| solution.keys());
        let keys: Vec<String> = keys
            .map(|key| key.to_uci(position.castles().mode()).to_string())
            .collect();
        let keys: BTreeSet<&str> = keys.iter().map(String::as_str).collect();
        let accepted = right_moves_after(entry, step);
        assert!(
            accepted.is_superset(&keys),
            "{} after {path:?}",
            entry["fen"]
        );
        assert!(
            !is_exhaustive || accepted == keys,
            "{} after {path:?}",
            entry["fen"]
        );
    }
    asked.len()
}

#[test]
fn a_puzzle_accepts_just_the_moves_that_the_solver_proves() {
    let problems = in_project("samples/problems.epd");
    let games = in_project("samples/games.pgn");
    for arguments in [
        &["rank", &problems][..],
        &["solve", &problems],
        &["mine", &games, "--every-mate"],
        &["mine", &games, "--whole"],
        &["mine", "-", "--whole"],
        &[
            "mine",
            &games,
            "--weights=brilliancy",
            "--engine-nodes=20000",
        ],
    ] {
        let data = page_data(&[arguments, &["--puzzle"]].concat(), SLOW_WIN);
        assert!(!list(&data["entries"]).is_empty(), "{arguments:?}");
        for entry in list(&data["entries"]) {
            assert!(check_accepted_moves(entry) > 0, "{arguments:?}");
        }
    }
}

#[test]
fn a_whole_combination_accepts_a_key_that_the_game_did_not_play() {
    let game = "[White \"Ann\"]\n[Result \"1-0\"]\n[FEN \"7k/8/8/8/8/8/R7/KR6 w - - 0 1\"]\n\n1. Ra7 Kg8 2. Rb8# 1-0\n";
    let entry = &page_data(&["mine", "-", "--whole", "--puzzle"], game)["entries"][0];
    assert_eq!(entry["exhaustive"], true);
    assert!(right_moves_after(entry, 0).is_superset(&["a2a7", "b1b7"].into()));
    assert_eq!(entry["faults"], serde_json::json!([]));
    assert!(!entry["sections"].to_string().contains("cook"));
}

#[test]
fn help_play_with_no_score_accepts_just_its_solutions() {
    for (fen, stipulation) in [
        ("k7/8/1r5R/3K4/8/8/8/8", "h#2"),
        ("k7/8/1K6/8/8/8/8/7R", "h#1.5"),
        ("8/p7/8/2N5/8/8/8/k1K5", "ser-h#4"),
        ("8/p7/8/2N5/8/8/8/k1K5", "ser-h#5"),
        ("k7/8/1K6/8/8/8/8/7R", "h#2"),
    ] {
        let arguments = ["score", fen, "--stipulation", stipulation];
        let entry = &page_data(&[&arguments[..], &["--puzzle"]].concat(), "")["entries"][0];
        assert_eq!(
            (&entry["beauty"], &entry["exhaustive"]),
            (&Value::Null, &true.into())
        );
        let steps = list(&entry["steps"]).iter().enumerate();
        let ends = steps.filter(|(_, step)| step["right"] == true && step["ends"] == true);
        let accepted: BTreeSet<String> = ends
            .map(|(index, _)| path_to(entry, index).join(" "))
            .collect();
        let solutions = json(&arguments, "").rows().remove(0)["solutions"].take();
        assert_eq!(
            accepted,
            serde_json::from_value(solutions).unwrap(),
            "{fen}"
        );
    }
}

#[test]
fn each_printed_move_leads_to_a_step_with_its_name_and_number() {
    let problems = in_project("samples/problems.epd");
    let set_play =
        "k7/8/1K6/8/8/8/8/7R b - - h#1*;\nKB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - s#2;\n";
    let data = page_data(&["score", &problems, "-", "--weights=problemist"], set_play);
    let mut titles = BTreeSet::new();
    for entry in list(&data["entries"]) {
        for section in list(&entry["sections"])
            .iter()
            .filter(|section| section["title"] != "Duals")
        {
            let spans = list(&section["lines"])
                .iter()
                .flat_map(|line| list(&line["spans"]));
            for span in spans.filter(|span| span.is_array()) {
                titles.insert(section["title"].as_str().unwrap());
                let name = span[0].as_str().unwrap().replace("...", "…");
                let name = name.trim_end_matches(['!', '?']);
                for step in list(&span[1]) {
                    let step = &entry["steps"][step.as_u64().unwrap() as usize];
                    let played = format!(
                        "{}{}",
                        step["number"].as_str().unwrap(),
                        step["san"].as_str().unwrap()
                    );
                    let is_random_move = name.ends_with('~')
                        && played.contains(name.chars().find(char::is_ascii_uppercase).unwrap());
                    assert!(
                        played.ends_with(name) || is_random_move,
                        "{name} is not {played}"
                    );
                }
            }
        }
    }
    assert_eq!(titles, ["Set play", "Solution", "Tries"].into());
}

#[test]
fn a_mined_position_has_its_occasion_and_its_place_in_the_whole_game() {
    let data = page_data(&["mine", "-", "--every-mate", "--mate=1"], SLOW_WIN);
    let game = &data["games"][0];
    assert_eq!(
        path_to(game, game["mainLine"].as_u64().unwrap() as usize).len(),
        23
    );
    assert_has(
        &game["sections"].to_string(),
        "White has a mate in 1. White missed it.",
    );
    let won = list(&data["entries"])
        .iter()
        .find(|entry| entry["game"]["move"] == 12)
        .unwrap();
    assert_eq!(won["occasion"], "Club night, Brno, round 4, 2020.03");
    assert_eq!(won["game"]["outcome"], "White gave mate");
    assert_eq!(
        game["steps"][won["game"]["ply"].as_u64().unwrap() as usize + 1]["san"],
        "Rb8#"
    );
}
