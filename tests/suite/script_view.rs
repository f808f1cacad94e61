//! What scripts see, and what they are told when they go wrong.

use crate::scripts::with_script;
use crate::support::{Folder, MORPHY, WORKED, assert_has, in_project, json};

/// What a script prints when it is tried on a position.
fn printed_by(code: &str, fen: &str) -> String {
    let folder = Folder::new().with(
        "s.rhai",
        format!("fn on_problem(p) {{ print({{ {code} }}); }}"),
    );
    let outcome = folder.run(&["motifs", "s.rhai", "--on", fen]);
    let printed = outcome.err.trim_end().strip_prefix("printed: argument:1: ");
    printed.unwrap_or(&outcome.err).to_owned()
}

#[test]
fn scripts_see_phases_the_tree_and_changed_boards() {
    const BANNY: &str = "k7/b5R1/1p3Q2/1p6/1K6/1P6/6b1/8";
    for (fen, code, expected) in [
        (
            MORPHY,
            "p.tries.map(|t| [t.first_move, t.refutations])",
            "[[1.Ra5, [1...a6]], [1.Rxa7+, [1...Bxa7]]]",
        ),
        (
            MORPHY,
            "[p.solution.zugzwang, p.solution.threats, p.set_play.first_move]",
            "[true, [], ()]",
        ),
        (
            WORKED,
            "p.solution.threats.map(|threat| threat.san)",
            r#"["Rgxg8#", "Qg7#"]"#,
        ),
        (
            MORPHY,
            "let d = p.solution.defences.find(|d| d == `bxa6`); [d.answer, d.dual, d.mate_in]",
            "[2.b7#, false, 1]",
        ),
        // The analysis does not hold the play after a move that is no try, so the solver is asked.
        (
            MORPHY,
            "p.position.play(`Ra2`).legal_moves().filter(|d| d.mate_in == ()).len()",
            "2",
        ),
        (
            BANNY,
            "let a = p.solution.defences.find(|d| d == `Bb7`).answer; [a, a.phase.number, a.phase.defences.len() > 0]",
            "[2.Qe7, 2, true]",
        ),
        (
            BANNY,
            "p.solution.defences.find(|d| d == `Bb7`).answer in p.tries.map(|t| t.first_move)",
            "true",
        ),
        (
            MORPHY,
            "let after = p.key.position; [after.home(`a6`), after.square_of(`a1`)]",
            r#"["a1", "a6"]"#,
        ),
        (
            MORPHY,
            "p.board.pins(`black`).map(|pin| [pin.pinned, pin.pinner])",
            r#"[["a7", "a1"]]"#,
        ),
        (
            MORPHY,
            "p.board.alignments().map(|line| [line.slider, line.front, line.rear])",
            r#"[["a1", "a7", "a8"]]"#,
        ),
        (
            MORPHY,
            "[p.board.material(`white`), p.board.material(`black`), p.key.offer]",
            "[6.0, 5.0, 5.0]",
        ),
        (
            MORPHY,
            "[p.position.wins_in(2), p.position.without(`b6`).wins_in(2), p.key.wins_in(1)]",
            "[true, false, false]",
        ),
        (
            MORPHY,
            "[p.position.without(`a8`), p.position.play(`Ra8`), p.position.moved(`a1`, `a5`).turn]",
            r#"[(), (), "black"]"#,
        ),
        (
            MORPHY,
            "[p.position.solution_count(), p.position.put(`h1`, `white`, `queen`).solution_count()]",
            "[1, 2]",
        ),
        (MORPHY, "p.board.reach(`a7`)", r#"["a5", "a6", "b6"]"#),
    ] {
        assert_eq!(printed_by(code, fen), expected, "{code}");
    }
}

#[test]
fn a_closure_can_read_the_variable_that_its_chain_starts_with() {
    for (code, expected) in [
        (
            "let b = p.board; b.men(`white`).filter(|s| b.role(s) == `rook`)",
            r#"["a1"]"#,
        ),
        (
            "let b = p.board; let is_rook = |s| b.role(s) == `rook`; b.men().some(is_rook)",
            "true",
        ),
        (
            "p.tries.map(|t| p.tries.filter(|u| u != t).len())",
            "[1, 1]",
        ),
        (
            "let a = []; a.push(1); a.push(2); let b = a.filter(|x| a.some(|y| y > x)); a.push(3); [a, b]",
            "[[1, 2, 3], [1]]",
        ),
        ("let n = 0; [1, 2].for_each(|| n += this); n", "3"),
        (
            "let a = [[1], [2]]; let f = || a; a.pop().map(|x| x); f.call()",
            "[[1]]",
        ),
        (
            "let e = \"é\"; let a = [1]; `é ${a.map(|x| a.len())}`",
            "é [1]",
        ),
    ] {
        assert_eq!(printed_by(code, MORPHY), expected, "{code}");
    }
}

#[test]
fn objects_can_be_used_as_the_maps_of_earlier_releases_were() {
    for (code, expected) in [
        (
            "let m = p.key; m.mine = 2; [m.mine, m[`to`], `mine` in m, `other` in m]",
            r#"[2, "a6", true, false]"#,
        ),
        ("p.keys.push(`x`); p.keys", r#"["a1a6", "x"]"#),
        (
            "let first = p.phases[0].name; p.phases.reverse(); first == p.phases[-1].name",
            "true",
        ),
        ("(p.key + #{ to: 1 }).to", "1"),
    ] {
        assert_eq!(printed_by(code, MORPHY), expected, "{code}");
    }
}

#[test]
fn a_wrong_name_is_an_error_with_the_line_and_the_right_name() {
    for (code, advice) in [
        (r#"ply.role == "Rook""#, r#"did you mean "rook"?"#),
        (
            r#"let taken = ply.capture; "R" != taken"#,
            r#"did you mean "rook"?"#,
        ),
        (
            r#"ply.role in ["queen", "rock"]"#,
            r#"did you mean "rook"?"#,
        ),
        (
            r#"let heavy = ["Queen"]; ply.role in heavy"#,
            r#"did you mean "queen"?"#,
        ),
        (
            r#"switch ply.role { "Rook" => true, _ => false }"#,
            r#"did you mean "rook"?"#,
        ),
        (r#"ply.mover == "White""#, r#"did you mean "white"?"#),
        (r#"ply.to == "a9""#, r#"squares run from "a1" to "h8""#),
        (r#"ply.after.men("blak")"#, r#"did you mean "black"?"#),
        ("ply.form", "did you mean `from`?"),
        ("ply.earlier.any(|p| true)", "did you mean `some`?"),
        ("let try = 1;", "keyword"),
    ] {
        let outcome = with_script(&format!("fn on_ply(ply) {{\n{code};\n}}"));
        assert_ne!(outcome.code, 0, "{code}");
        assert_has(&outcome.err, &format!("s.rhai:2: in `{code};`"));
        assert_has(&outcome.err, advice);
    }
}

#[test]
fn a_script_may_compare_its_own_strings() {
    let code = r#"let best = "none"; best = p.key.role; let side = "White";
        [best == "none", side == "White", p.key.san == "Qh8#", p.key.role == "pawn"]"#;
    assert_eq!(printed_by(code, MORPHY), "[false, true, false, false]");
}

#[test]
fn printing_is_limited_and_shown_only_in_a_trial() {
    let script = "fn on_problem(p) { for i in 0..5000 { print(`\x1b[2Jline ${i}`); } }";
    let scored = with_script(script);
    assert!(scored.code == 0 && !scored.err.contains("line 0") && !scored.out.contains("line 0"));
    let folder = Folder::new().with("s.rhai", script);
    let tried = folder.run(&["motifs", "s.rhai", "--on", MORPHY]);
    assert_eq!(tried.err.lines().count(), 201);
    assert!(tried.err.contains("line 199") && !tried.err.contains('\x1b'));
}

#[test]
fn the_limits_hold_for_objects() {
    for (code, cause) in [
        (
            "let q = p.position; loop { q = q.pass(); }",
            "600 moves deep",
        ),
        ("let m = p.key; loop { m.a = m; m.b = m; }", "too large"),
        (
            "let a = []; loop { a += p.position.legal_moves(); }",
            "too large",
        ),
        ("loop { p.position.wins_in(2); }", "endless loop"),
        ("p.position.wins_in(99)", "0 to 2 moves"),
        (
            "let q = p.position; for s in neighbours(`e3`) { for t in neighbours(s) { q = q.put(t, `white`, `queen`); q.fen; } }",
            "`()`",
        ),
    ] {
        assert_has(&printed_by(code, MORPHY), cause);
    }
}

#[test]
fn a_scripted_theme_names_its_variations_and_reads_those_of_others() {
    let reader = "fn on_themes(p, variations) { \
        variations.map(|v| #{ points: 1, text: `${v.last} ${v.themes}` }) }";
    let teaching = in_project("weights/scripts/scripted-grimshaw.rhai");
    let folder = Folder::new()
        .with("reader.rhai", reader)
        .with("w.toml", format!("extends = ['{teaching}', 'reader.rhai']"));
    let fen = "3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8";
    let row = &folder
        .run(&["score", fen, "--weights=w.toml", "--format=json"])
        .rows()[0];
    let compiled = &json(&["score", fen, "--weights=problemist"], "").rows()[0];
    let variations = |row: &serde_json::Value, id: &str| {
        let findings = row["findings"].as_array().unwrap();
        findings
            .iter()
            .find(|finding| finding["motif"] == id)
            .unwrap()["variations"]
            .clone()
    };
    assert_eq!(
        variations(row, "scripted-grimshaw"),
        variations(compiled, "grimshaw")
    );
    assert_eq!(
        variations(compiled, "grimshaw").as_array().unwrap().len(),
        2
    );
    assert_eq!(row["motifs"]["reader"], 2.0);
}
