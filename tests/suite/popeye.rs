//! Popeye's input language, and lists of men.

use crate::support::{assert_has, json};

const MEN: &str = "White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7 b7";

fn problem(body: &str) -> String {
    format!("BeginProblem\n{body}\nEndProblem\n")
}

#[test]
fn both_languages_and_their_abbreviations_give_the_same_problem() {
    for text in [
        problem(&format!(
            "Author Morphy\nPieces {MEN}\nStipulation #2\nOption Variation NoBoard"
        )),
        "beg pie whi kc8 ra1 pb6 bla ka8 bb8 pa7b7 sti #2 opt try end".into(),
        problem("Forsyth kbK5/pp6/1P6/8/8/8/8/R7\nStipulation #2"),
        problem(&format!(
            "LaTeX a.tex\n n SU rider\nLaTeXPieces\n eq DL hopper\n be SR beast\npi {MEN}\nsti #2"
        )),
        "AnfangProblem\nSteine weiss Kc8 Ta1 Bb6 schwarz Ka8 Lb8 Ba7b7\nForderung #2\nEndeProblem"
            .into(),
        format!("{MEN} #2"),
    ] {
        assert_eq!(
            json(&["solve", "-"], &text).column("keys"),
            [r#"["a1a6"]"#],
            "{text}"
        );
    }
    let words: Vec<&str> = ["solve"].into_iter().chain(MEN.split(' ')).collect();
    assert_eq!(json(&words, "").column("keys"), [r#"["a1a6"]"#]);
}

#[test]
fn what_krasa_lacks_is_named_and_spoils_one_problem() {
    for (extra, cause) in [
        ("Condition Circe", "Circe"),
        ("Pieces White Gh4", "G"),
        ("Option Quodlibet", "Quodlibet"),
    ] {
        let sound = format!("Pieces {MEN}\nStipulation #2");
        let outcome = json(
            &["solve", "-"],
            problem(&format!("{sound}\n{extra}\nNextProblem\n{sound}")),
        );
        assert_eq!(outcome.column("status"), ["skipped", "mate"], "{extra}");
        assert_has(&outcome.column("message")[0], cause);
    }
}

#[test]
fn zero_positions_duplex_and_set_play() {
    let zero = problem(&format!(
        "Pieces {MEN}\nStipulation #2\nZeroposition Move a1 a2\nTwin Shift a1 a1 Rotate 180"
    ));
    let row = &json(&["solve", "-"], zero).rows()[0];
    assert_eq!(
        (row["keys"][0].as_str(), row["twins"][0]["twin"].as_str()),
        (Some("a2a6"), Some("b"))
    );
    let help = |option| {
        json(
            &["solve", "-"],
            problem(&format!(
                "Pieces White Kb6 Rh1 Black Ka8\nStipulation h#2\nOption {option}"
            )),
        )
        .rows()
        .remove(0)
    };
    assert_eq!(help("Duplex")["twins"][0]["status"], "no-solution");
    assert_eq!(
        help("SetPlay")["set_play"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|line| *line == "h1h8")
            .count(),
        1
    );
    assert_eq!(help("WhiteToPlay")["stipulation"], "h#1.5");
}

#[test]
fn another_goal_and_a_hunter_are_skipped_and_not_misread() {
    for rest in ["Stipulation 002", "Pieces White s/bb8\nStipulation #2"] {
        let text = format!("BeginProblem\nPieces White Ke1 Rh1 Black Ke8\n{rest}\nEndProblem\n");
        assert_eq!(
            json(&["solve", "-"], text).column("status"),
            ["skipped"],
            "{rest}"
        );
    }
}
