//! Popeye's input language, and lists of men.

use serde_json::{Value, json};

use crate::support::{Folder, MORPHY, assert_has, json};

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

/// The result of one problem that has these commands after Morphy's men.
fn morphy_with(commands: &str) -> Value {
    solved(&format!("Pieces {MEN}\n{commands}"))
}

fn solved(body: &str) -> Value {
    json(&["solve", "-"], problem(body)).rows().remove(0)
}

#[test]
fn a_twin_starts_from_the_diagram_unless_it_is_continued() {
    let twins = "Twin Stipulation s#1 Remove b7\nTwin Move a1 a3\nTwin Continued Stipulation #1";
    let row = morphy_with(&format!(
        "Stipulation #2\n{twins}\nTwin Continued Move a3 a4"
    ));
    let expected = [
        ("s#1", "kbK5/p7/1P6/8/8/8/8/R7"),
        ("#2", "kbK5/pp6/1P6/8/8/R7/8/8"),
        ("#1", "kbK5/pp6/1P6/8/8/R7/8/8"),
        ("#1", "kbK5/pp6/1P6/8/R7/8/8/8"),
    ];
    for (index, (stipulation, board)) in expected.into_iter().enumerate() {
        assert_eq!(row["twins"][index]["stipulation"], stipulation);
        assert_has(&row["twins"][index]["fen"].to_string(), board);
    }
    assert_eq!(row["twins"][1]["keys"], json!(["a3a6"]));
}

#[test]
fn a_condition_reaches_only_its_twin_and_those_that_continue_it() {
    let twins = "Twin Condition Madrasi\nTwin Continued Move a1 a2\nTwin Move a1 a3";
    let row = morphy_with(&format!("Stipulation #2\n{twins}"));
    for twin in 0..2 {
        assert_eq!(row["twins"][twin]["status"], "skipped");
        assert_has(&row["twins"][twin]["message"].to_string(), "Madrasi");
    }
    assert_eq!(row["twins"][2]["keys"], json!(["a3a6"]));
}

#[test]
fn a_command_after_a_twin_changes_nothing_and_says_so() {
    for command in [
        "Option HalfDuplex",
        "Pieces Black Pa2",
        "Forsyth 8/8/8/8/8/8/p7/8",
    ] {
        let row = morphy_with(&format!(
            "Stipulation #2\nTwin Move a1 a3\nRemark -\n{command}"
        ));
        assert_eq!(row["keys"], json!(["a1a6"]), "{command}");
        assert_eq!(row["twins"][0]["keys"], json!(["a3a6"]), "{command}");
        assert_has(
            &row["warnings"].to_string(),
            &format!("`{command}` is not used"),
        );
    }
}

#[test]
fn every_command_for_men_adds_to_those_before_it() {
    for men in [
        "Pieces White Ra1\nForsyth kbK5/pp6/1P6/8/8/8/8/8",
        "Forsyth kbK5/pp6/1P6/8/8/8/8/8\nPieces White Ra1",
        "Forsyth kbK5/8/8/8/8/8/8/8\nForsyth 8/pp6/1P6/8/8/8/8/R7",
    ] {
        let row = solved(&format!("{men}\nStipulation #2"));
        assert_has(&row["fen"].to_string(), MORPHY);
    }
}

#[test]
fn a_square_without_a_letter_is_a_pawn_with_a_warning() {
    let row = solved("Pieces White Ra1 b6 Kc8 Black Ka8 Pa7b7 Bb8\nStipulation #2");
    assert_has(&row["fen"].to_string(), MORPHY);
    assert_eq!(
        row["warnings"],
        json!(["b6 has no letter, and is taken for a pawn"])
    );
}

#[test]
fn a_helpmate_in_one_has_set_play() {
    let row = solved("Pieces White Kb6 Rh1 Black Ka8 Pe5\nStipulation h#1\nOption SetPlay");
    assert_eq!(row["set_play"], json!(["h1h8"]));
}

#[test]
fn french_has_its_own_words_and_letters() {
    for text in [
        "DebutProbleme Pieces Blanc Rc8 Ta1 Pb6 Noir Ra8 Fb8 Pa7b7 Enonce #2 \
         Jumeau Deplacement a1 a3 FinProbleme",
        "deb for rfR5/pp6/1P6/8/8/8/8/T7 eno #2 jum dep a1 a3 finp",
    ] {
        let row = &json(&["solve", "-"], text).rows()[0];
        assert_eq!(row["keys"], json!(["a1a6"]), "{text}");
        assert_eq!(row["twins"][0]["keys"], json!(["a3a6"]), "{text}");
    }
}

#[test]
fn a_mirror_reads_with_any_arrow_or_none() {
    for corners in ["a1<-->h1", "a1 <--> h1", "a1 h1", "h1<->a1", "a8 h8"] {
        let row = morphy_with(&format!("Stipulation #2\nTwin Mirror {corners}"));
        assert_eq!(row["twins"][0]["keys"], json!(["h1h6"]), "{corners}");
    }
}

#[test]
fn an_oversized_problem_is_one_error_and_its_tail_is_not_solved() {
    let remarks = "Remark and so on\n".repeat(5000);
    let sound = format!("Pieces {MEN}\nStipulation #2");
    let text = problem(&format!(
        "Condition Circe\n{remarks}{sound}\nNextProblem\n{sound}"
    ));
    let outcome = json(&["solve", "-"], text);
    assert_eq!(outcome.column("status"), ["error", "mate"]);
    assert_has(&outcome.column("message")[0], "64 KiB");
}

#[test]
fn help_play_has_any_number_of_solutions_unless_a_remark_states_one() {
    let helpmate = "Forsyth 4B3/3r1S2/4k3/3s1S2/4K3/8/8/8\nStipulation h#2";
    let open = solved(helpmate);
    assert_eq!(
        (&open["sound"], &open["any_count"]),
        (&json!(true), &json!(true))
    );
    assert_has(&open["warnings"].to_string(), "it has 2 solutions");
    let typeset = Folder::new().feed(&["solve", "-", "--format=latex"], problem(helpmate));
    assert_has(&typeset.out, "2 solutions");
    assert!(!typeset.out.contains("Cooked"), "{}", typeset.out);

    for (remark, is_sound) in [
        ("2 solutions", true),
        ("2.1.1.1", true),
        ("one solution", false),
    ] {
        let row = solved(&format!("Remark {remark}\n{helpmate}"));
        assert_eq!(
            (&row["sound"], &row["warnings"]),
            (&json!(is_sound), &Value::Null),
            "{remark}"
        );
    }
    let two_problems = format!("Remark 1 solution\n{helpmate}\nNextProblem\n{helpmate}");
    let outcome = json(&["solve", "-"], problem(&two_problems));
    assert_eq!(outcome.column("sound"), ["false", "true"]);
}

#[test]
fn a_second_key_of_a_directmate_is_still_a_cook() {
    let row = solved("Pieces White Kb6 Rg1h2 Black Ka8\nStipulation #1");
    assert_eq!(row["faults"], json!(["cook"]));
}

#[test]
fn men_between_commas_are_not_taken_for_a_table() {
    let outcome = json(
        &["solve", "-"],
        "be\nc circe pie black Ka8, white Kb6, sti #1 end",
    );
    assert_has(&outcome.err, "see --input-format");
}

#[test]
fn what_popeye_would_take_otherwise_gets_a_message() {
    for (commands, message) in [
        ("Twin R b7", "`R` is short for Remove and Rotate alike"),
        ("Option EnPassant b7b6b5 EnPassant c2c3c4", "c3 replaces b6"),
        (
            "Pieces Black Ph7 ne Stipulation #1",
            "where Popeye sees a colour",
        ),
    ] {
        let row = morphy_with(&format!("Stipulation #2\n{commands}"));
        assert_has(&row.to_string(), message);
    }
}
