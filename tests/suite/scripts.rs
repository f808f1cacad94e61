//! Scripted motifs and their sandbox.

use crate::support::{Folder, MORPHY, Outcome, WORKED, assert_has, in_project, json};

pub fn with_script(script: &str) -> Outcome {
    let folder = Folder::new()
        .with("w/w.toml", "[mine]\nscript = 's.rhai'\npoints = 2")
        .with("w/s.rhai", script);
    folder.feed(
        &["score", "-", "--weights=w/w.toml", "--format=json"],
        format!("{MORPHY}\n{WORKED}\n"),
    )
}

#[test]
fn the_shipped_scripts_hit_and_miss() {
    for (id, fen, is_hit) in [
        ("epaulette-mate", "3rkr2/8/8/8/8/1Q6/8/4K3", true),
        ("epaulette-mate", "3rk3/8/7B/8/8/1Q6/8/4K3", false),
        ("kill-box-mate", "4k3/8/1Q6/8/8/8/8/3RK3", false),
        ("kill-box-mate", "4k3/8/5Q2/8/8/8/8/3RK3", true),
    ] {
        let row = &json(
            &[
                "score",
                fen,
                "--weights",
                &in_project("weights/scripted.toml"),
            ],
            "",
        )
        .rows()[0];
        assert_eq!(
            (row["score"].is_number(), row["motifs"][id].is_number()),
            (true, is_hit),
            "{id} in {fen}"
        );
    }
}

#[test]
fn a_failing_script_is_reported_with_its_line_and_spoils_one_record() {
    for (code, cause) in [
        ("loop {}", "endless loop"),
        ("let s = \"x\"; loop { s += s; }", "too large"),
        ("let a = [1]; loop { a += a; }", "too large"),
        ("on_problem(problem)", "Stack overflow"),
        ("sleep(100)", "`sleep` not found"),
        ("timestamp()", "not found"),
        ("distanse(\"a1\", \"a2\")", "`distanse` not found"),
        ("\"ab\".pad(50, \"\")", "something to pad with"),
        ("let s = \"ab\"; s.pad(5000000000, \"x\")", "too large"),
        (
            "let s = \"a\"; s.pad(9000, \"a\"); s.replace(\"a\", s)",
            "too large",
        ),
        (
            "let f = Fn(\"on_problem\"); loop { f = Fn(\"two\").curry(f, f); }",
            "too large",
        ),
        ("let f = || 1; loop { let g = f; f = || g; }", "too large"),
        (
            "let m = #{}; let k = \"\"; k.pad(16000, \"k\"); for i in 0..4000 { m[k + i] = 1; }",
            "too large",
        ),
        ("problem.bored", "bored"),
        ("problem.board.role(\"z9\")", "`z9` is not a square"),
    ] {
        let outcome = with_script(&format!(
            "fn on_problem(problem) {{\n if problem.moves == 2 {{ {code} }}\n #{{ points: 1, text: \"x\" }} }}"
        ));
        assert_eq!(outcome.column("score"), ["null", "2.0"], "{code}");
        assert_has(&outcome.err, "s.rhai:2: ");
        assert_has(&outcome.err, cause);
    }
    assert_has(
        &with_script("fn on_line(line) { #{ pints: 1, text: \"x\" } }").err,
        "no term `pints`, only points",
    );
}

#[test]
fn a_script_that_cannot_run_is_refused_at_once() {
    for (script, cause) in [
        ("\nimport \"other\";", "s.rhai:2"),
        ("fn on_ply(ply) {\n1 +", "s.rhai:2"),
        ("", "defines none"),
        ("fn on_ply() {}", "one parameter"),
        (
            "fn on_ply(ply) {} fn on_line() {}",
            "on_line must have one parameter",
        ),
        (
            "fn on_ply(ply) {} fn on_lines(line) {}",
            "never called; did you mean `on_line`?",
        ),
    ] {
        let outcome = with_script(script);
        assert_eq!(outcome.code, 2);
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn a_helper_may_be_named_like_a_hook() {
    let outcome = with_script(
        "fn on_time(p) { p.moves == 2 } fn on_problem(p) { #{ points: on_time(p), text: \"x\" } }",
    );
    assert_eq!(outcome.column("score"), ["2.0", "0.0"]);
}

#[test]
fn slow_steps_end_with_the_time() {
    let script = "fn on_ply(p) { let a = []; a.pad(4000, 1); loop { let b = a; b.sort(); } }";
    let folder = Folder::new()
        .with("w.toml", "[mine]\nscript = 's.rhai'")
        .with("s.rhai", script);
    let outcome = folder.run(&["score", MORPHY, "--weights=w.toml", "--time=0.05"]);
    assert_has(&outcome.err, "ran out of time");
}

#[test]
fn a_missing_field_can_have_a_default() {
    let outcome = with_script("fn on_problem(p) { #{ points: p.bonus ?? () ?? 3, text: \"x\" } }");
    assert_eq!(outcome.column("score"), ["6.0", "6.0"]);
}

#[test]
fn a_script_that_always_fails_is_reported_once() {
    let outcome = with_script("fn on_line(line) { line.bored }");
    assert_eq!(
        (
            outcome.err.matches("no field `bored`").count(),
            outcome.code
        ),
        (1, 1)
    );
}

#[test]
fn scripts_see_legal_moves_phases_and_mates() {
    for (amount, expected) in [
        ("p.position.legal_moves().len()", "32.0"),
        (
            "p.position.legal_moves().filter(|m| m.capture != \"\").len()",
            "4.0",
        ),
        (
            "p.phases.filter(|phase| phase.stage == \"tries\").len()",
            "4.0",
        ),
        (
            "p.phases[0].defences.filter(|d| d.answers[0].san == \"b7#\").len()",
            "2.0",
        ),
        ("p.mates.len()", "14.0"),
    ] {
        let outcome = with_script(&format!(
            "fn on_problem(p) {{ #{{ points: {amount}, text: \"x\" }} }}"
        ));
        assert_eq!(
            outcome.column("score")[0],
            expected,
            "{amount}: {}",
            outcome.err
        );
    }
}

#[test]
fn printed_weights_carry_their_scripts() {
    let (folder, weights) = (Folder::new(), in_project("weights/scripted.toml"));
    assert_eq!(folder.run(&["weights", &weights, "-o", "own.toml"]).code, 0);
    assert!(!folder.read("own.toml").contains(&in_project("")));
    let score = |weights| {
        folder
            .run(&[
                "score",
                "3rkr2/8/8/8/8/1Q6/8/4K3",
                "--format=json",
                "--weights",
                weights,
            ])
            .out
    };
    assert_has(&score("own.toml"), "epaulette-mate");
    assert_eq!(score("own.toml"), score(&weights));
}

#[test]
fn sorting_is_stable_and_survives_an_inconsistent_comparison() {
    let items = "let a = []; for i in 0..60 { a.push(i * 37 % 61); }";
    let sorts = "let b = a.order(|x, y| x % 2 - y % 2); a.sort(|x, y| x > y); \
        if b[0] != 0 || b[1] != 50 || a[0] != 60 { throw `${b[1]} ${a[0]}`; } \
        a.sort(|x, y| (x * 7 + y * 13) % 3 - 1);";
    let outcome = with_script(&format!("fn on_problem(problem) {{ {items} {sorts} }}"));
    assert_eq!(outcome.column("status"), ["mate"; 2], "{}", outcome.err);
    assert!(!outcome.err.contains("panicked"));
    let failing = with_script("fn on_problem(problem) { [1, 2].order(|x, y| `text`); }");
    assert_has(&failing.err, "a comparison must give a number");
}

#[test]
fn a_script_that_is_tried_keeps_the_price_that_the_weights_give_it() {
    let folder = Folder::new()
        .with(
            "any.rhai",
            "fn on_problem(problem) { #{ points: 1, text: `here` } }",
        )
        .with(
            "mine.toml",
            "extends = [\"classic\", \"any.rhai\"]\n[any]\npoints = 20\n",
        );
    let tried = folder.run(&["motifs", "any.rhai", "--on", MORPHY, "--weights=mine.toml"]);
    assert_has(&tried.out, "+20.00  Here.");
}

#[test]
fn a_word_of_pythons_gets_its_translation() {
    for (body, advice) in [
        (
            "let both = true and false;",
            "for Python's `and`, Rhai has `&&`",
        ),
        (
            "if problem.key == None { }",
            "for Python's `None`, Rhai has `()`",
        ),
    ] {
        let script = format!("fn on_problem(problem) {{\n{body}\n}}");
        let folder = Folder::new().with("habit.rhai", script);
        assert_has(
            &folder.run(&["motifs", "habit.rhai", "--on", MORPHY]).err,
            advice,
        );
    }
}
