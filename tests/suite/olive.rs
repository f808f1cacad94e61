//! Olive's collections, read and written.

use serde_json::{Value, json};

use crate::support::{Folder, MORPHY, Outcome, assert_has, json};

const MORPHY_MEN: &str = "algebraic:\n  white: [Kc8, Ra1, Pb6]\n  black: [Ka8, Bb8, Pa7, Pb7]\n";
const HELPMATE: &str = "algebraic:\n  white: [Ke4, Be8, Sf7, Sf5]\n  black: [Ke6, Rd7, Sd5]\n\
                        stipulation: h#2\n";

fn solved(entry: &str) -> Value {
    json(&["solve", "-"], format!("---\n{entry}"))
        .rows()
        .remove(0)
}

fn written(input: &str, options: &[&str]) -> Outcome {
    Folder::new().feed(&[&["solve", "-", "--format=olv"], options].concat(), input)
}

#[test]
fn a_comment_in_a_solution_is_neither_play_nor_a_verdict() {
    for comment in [
        "{(Sc3?)}",
        "{not 1.Rd8? Kd4}",
        "{an earlier version was cooked}",
        "{over\n  two lines, 2.Rd6?}",
    ] {
        let first = format!("1.Sd5-f6 + {comment} Ke4-f4 2.Rd7-d5 Sf7-g5 #");
        let second = "1.Rd7-e7 Ke4-d4 2.Sd5-f6 Sf5-g7 #";
        let row = solved(&format!("{HELPMATE}solution: |\n  {first}\n  {second}\n"));
        assert_eq!(
            (&row["sound"], &row["intended"]),
            (&json!(true), &json!(2)),
            "{comment}"
        );
    }
}

#[test]
fn a_line_that_is_marked_as_a_cook_is_not_intended() {
    let first = "1.Sd5-f6 + Ke4-f4 2.Rd7-d5 Sf7-g5 #";
    let second = "1.Rd7-e7 Ke4-d4 2.Sd5-f6 Sf5-g7 #";
    for rest in [
        format!("{second} {{(Cook)}}"),
        format!("{{Cooks:}}\n  {second}"),
    ] {
        let row = solved(&format!("{HELPMATE}solution: |\n  {first}\n  {rest}\n"));
        assert_eq!(row["faults"], json!(["cook"]), "{rest}");
    }
}

#[test]
fn twins_start_from_the_diagram_and_take_olives_arrows() {
    let twins = "twins:\n  b: Stipulation h#1\n  c: Mirror a1 <--> h1\n  d: Shift a1 ==> b1\n";
    let row = solved(&format!("{MORPHY_MEN}stipulation: '#2'\n{twins}"));
    assert_eq!(row["twins"][1]["stipulation"], "#2");
    assert_eq!(row["twins"][1]["keys"], json!(["h1h6"]));
    assert_has(
        &row["twins"][2]["fen"].to_string(),
        "1kbK4/1pp5/2P5/8/8/8/8/1R6 w",
    );
}

#[test]
fn an_entry_keeps_all_its_keys_and_gains_the_solution() {
    let entry = format!(
        "---\nauthors:\n  - Morphy, Paul\nsource:\n  name: New York Clipper\n  date:\n    \
         year: 1856\n{MORPHY_MEN}stipulation: \"#2\"\nkeywords: [Sacrifice]\nshelf:\n  box: 7\n"
    );
    let solution = "solution: |\n  1.Ra1-a6 ! zugzwang.\n";
    let output = written(&entry, &[]).out;
    assert!(
        output.starts_with(&format!("{entry}{solution}")),
        "{output}"
    );
    assert_has(&output, "1...b7*a6\n      2.b6-b7 #\n");
    assert_eq!(written(&output, &[]).out, output);
}

#[test]
fn the_authors_solution_is_never_replaced() {
    let entry = format!("---\n{MORPHY_MEN}stipulation: \"#2\"\nsolution: \"1.Ra5! (I think)\"\n");
    assert_eq!(written(&entry, &[]).out, entry);
}

#[test]
fn a_fairy_entry_passes_through_and_survives_json() {
    let entry = "---\nalgebraic:\n  white: [Kc8, Ga1]\n  black: [Ka8]\n  neutral: [Nb6]\n\
                 stipulation: \"ser-h#7\"\noptions: [Circe]\ntwins:\n  b: Move a1 a2\n";
    assert_eq!(written(entry, &[]).out, entry);
    assert_has(&written(&json(&["solve", "-"], entry).out, &[]).out, entry);
}

#[test]
fn popeyes_input_becomes_an_entry_with_its_twins_and_options() {
    let input = "beg author Anna\npie whi kb6 rh1 bla ka8 pe5 sti h#1 opt set twin move e5 e4 end";
    let output = written(input, &[]).out;
    for part in [
        "authors: [Anna]\n",
        "  white: [Kb6, Rh1]\n  black: [Ka8, Pe5]\n",
        "options: [SetPlay]\n",
        "twins:\n  b: Move e5 e4\n",
        "  b) bPe5-->e4\n  1...Rh1-h8 #\n",
    ] {
        assert_has(&output, part);
    }
}

#[test]
fn a_twin_from_the_command_line_is_added_to_an_entry() {
    let entry = format!("---\n{MORPHY_MEN}stipulation: '#2'\n");
    let output = written(&entry, &["--twin=move a1 a3"]).out;
    assert_has(&output, "twins:\n  b: Move a1 a3\n");
    assert_has(&output, "  b) wRa1-->a3\n  1.Ra3-a6 !");
}

#[test]
fn what_olive_cannot_state_gets_a_warning() {
    assert_eq!(written(MORPHY, &[]).err.matches("warning").count(), 0);
    let chess960 = written("5k2/8/8/8/8/8/8/1R4KR w HB - dm 1;", &[]);
    assert_has(&chess960.err, "a right to castle");
}
