//! Output that other programs accept.

use crate::formats::OLIVE;
use crate::support::{Folder, MORPHY, assert_has, in_project, json, run};

#[test]
fn pgn_fits_a_lichess_study_and_loses_no_field() {
    let note = "% [a] very long remark, ".repeat(20);
    let fields = serde_json::json!({ "c0": note, "source-id": "7", "автор": "Морфи" });
    let input = serde_json::json!({ "fen": "8/8/8/3k4/8/8/1R6/KQ6 w", "mate": 5, "meta": fields })
        .to_string();
    let chapter = Folder::new()
        .feed(
            &["score", "-", "--weights=problemist", "--format=pgn"],
            input,
        )
        .out;
    assert!(
        (50_000..100_000).contains(&chapter.len()),
        "{}",
        chapter.len()
    );
    assert_eq!(
        chapter
            .lines()
            .find(|line| line.len() > 79 || line.starts_with('%')),
        None
    );
    for tag in chapter.lines().filter_map(|line| line.strip_prefix('[')) {
        assert!(
            tag.split(' ')
                .next()
                .unwrap()
                .chars()
                .all(|c| c.is_ascii_alphabetic()),
            "{tag}"
        );
    }
    let again = json(&["solve", "-", "--mate=1"], chapter).rows();
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(&again[0]["meta"][name], value);
    }
}

#[test]
fn flags_add_a_byte_order_mark_fields_and_amounts() {
    let record = format!("{MORPHY} c0 \"Dluhoš\"; stars -2;");
    let table = |flags: &[&str]| {
        Folder::new()
            .feed(&[&["score", "-", "--format=csv"], flags].concat(), &record)
            .out
    };
    assert_eq!(table(&["--bom"]), format!("\u{feff}{}", table(&[])));
    assert_has(&table(&["--fields"]), ",solutions,c0,stars\n");
    assert!(table(&["--fields=stars"]).ends_with(",,-2\n"));
    assert_has(&table(&["--amounts"]), ",pin.rear.king,");
    assert_eq!(
        json(&["score", MORPHY, "--amounts"], "").rows()[0]["amounts"]["pin.rear.king"],
        1.0
    );
    assert_eq!(
        json(&["solve", "-"], table(&["--bom", "--fields", "--amounts"])).rows()[0]["meta"],
        json(&["solve", "-"], &record).rows()[0]["meta"]
    );
}

#[test]
fn nothing_that_is_shared_holds_a_full_path() {
    let folder = Folder::new().with("a.epd", MORPHY);
    let (input, weights) = (folder.path("a.epd"), in_project("weights/scripted.toml"));
    for format in ["html", "pgn", "svg", "latex", "epd"] {
        let written = run(&[
            "score",
            input.to_str().unwrap(),
            "--weights",
            &weights,
            "--format",
            format,
        ])
        .out;
        assert_has(&written, if format == "html" { "kbK5" } else { "a.epd:1" });
        assert!(
            !written.contains(folder.path("").to_str().unwrap())
                && !written.contains(&in_project("")),
            "{format}"
        );
    }
}

#[test]
fn diagrams_have_a_caption_a_stipulation_and_a_count() {
    let record = format!(
        "{}twins:\n  b: Move a1 a2\n",
        OLIVE.replace("Morphy, Paul", "A & <b> \\input{x}% #1")
    );
    let write = |flags: &[&str]| {
        Folder::new()
            .feed(&[&["solve", "-"], flags].concat(), &record)
            .out
    };
    let svg = write(&["--format=svg"]);
    for part in [">A &amp; &lt;b&gt;", ">#2<", ">(3+4)<", ">b) Ra1→a2<"] {
        assert_has(&svg, part);
    }
    assert!(!svg.contains("Ra6"));
    let latex = write(&["--format=latex", "--tree", "--letters=german"]);
    for part in [
        "\\pieces[3+4]{wTa1, wBb6, sBa7,",
        "\\textbackslash{}input\\{x\\}\\%",
        "\\stipulation{\\#2}",
        "\\normalnames",
        "1...L\\textasciitilde{} 2.Txa7\\#",
    ] {
        assert_has(&latex, part);
    }
}

#[test]
fn a_study_and_a_fairy_problem_keep_their_diagrams_without_a_claim() {
    let study = "---\nalgebraic: {white: [Kh8, Pc6], black: [Ka6, Ph5]}\nstipulation: '='\n";
    let fairy = "---\nalgebraic: {white: [Kc8, Ga1], black: [Ka8]}\nstipulation: h#4\n\
                 options: [Circe]\n";
    let write = |format| {
        let arguments = ["solve", "-", "--format", format];
        Folder::new()
            .feed(&arguments, format!("{study}{fairy}"))
            .out
    };
    let latex = write("latex");
    assert_eq!(latex.matches("\\begin{diagram}").count(), 2);
    for part in ["wBc6", "\\stipulation{=}", "wDUa1", "Circe"] {
        assert_has(&latex, part);
    }
    let tested = "\\Co{+}";
    assert!(!latex.contains(tested), "{latex}");
    assert_has(&run(&["solve", MORPHY, "--format=latex"]).out, tested);
    assert_has(&write("svg"), ">(2+2)<");
}

#[test]
fn pgn_starts_with_a_game_even_if_the_first_record_is_skipped() {
    let input = "beg cond circe pie whi kc8 bla ka8 sti #2 next pie whi kb6 rh1 bla ka8 sti #1 end";
    let outcome = Folder::new().feed(&["solve", "-", "--format=pgn"], input);
    assert!(outcome.out.starts_with("[Event "), "{}", outcome.out);
    assert_eq!(outcome.out.matches("[Event ").count(), 1);
    assert_has(
        &outcome.err,
        "leaves out a problem that krasa could not set up",
    );
}

#[test]
fn help_play_gets_no_mark_of_soundness_until_its_solutions_are_counted() {
    let latex = |flags: &[&str]| {
        let problem =
            "BeginProblem\nForsyth 4B3/3r1S2/4k3/3s1S2/4K3/8/8/8\nStipulation h#2\nEndProblem\n";
        let arguments = [&["solve", "-", "--format=latex"], flags].concat();
        Folder::new().feed(&arguments, problem).out
    };
    assert!(!latex(&[]).contains("\\Co{+}"));
    assert_has(&latex(&["--solutions=2"]), "\\Co{+}");
}

#[test]
fn the_intended_key_is_never_called_a_cook() {
    let sketch = "3Q1br1/8/8/6Pk/8/7K/3B4/8 w - - dm 2;";
    let tree = run(&["solve", &format!("{sketch} bm Qf6;"), "--tree"]).out;
    assert_has(&tree, "1.Qe8+!  [cook]\n");
    assert_has(&tree, "1.Qf6! zugzwang\n");

    let mended = run(&["improve", sketch, "--candidates=20000"]).out;
    assert_has(&mended, "Shift the men down, and then ");
    assert!(!mended.contains("1.Qf5; stops the cooks"), "{mended}");
}
