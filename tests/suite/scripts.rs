//! Scripted motifs and their sandbox.

use crate::support::{Folder, MORPHY, Outcome, WORKED, assert_has, in_project, json};

fn with_script(script: &str) -> Outcome {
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
        let row =
            &json(&["score", fen, "--weights", &in_project("weights/scripted.toml")], "").rows()[0];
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
        ("sleep(100)", "may not sleep"),
        ("timestamp()", "not found"),
        ("distanse(\"a1\", \"a2\")", "distanse (string, string)"),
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
        ("fn on_ply(ply) {} fn on_line() {}", "on_line must have one parameter"),
        ("fn on_ply(ply) {} fn on_lines(line) {}", "never called; did you mean `on_line`?"),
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
