//! Snapshots of whole reports.

use crate::support::{Folder, LOVE_CHASE, MORPHY, WORKED, in_project};

fn snapshot(name: &str, arguments: &[&str]) {
    let sample = |name: &str| std::fs::read(in_project(&format!("samples/{name}"))).unwrap();
    let outcome = Folder::new()
        .with("games.pgn", sample("games.pgn"))
        .run(arguments);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, outcome.out);
    });
}

#[test]
fn classic() {
    snapshot("classic_worked_example", &["score", WORKED]);
    snapshot(
        "classic_floored",
        &["score", "4k3/2Q5/5K2/8/8/8/8/8", "--mate", "3"],
    );
}

#[test]
fn problemist() {
    snapshot("explanation", &["explain", LOVE_CHASE]);
    snapshot("tree", &["solve", MORPHY, "--tree"]);
    snapshot("tree_with_threat", &["solve", WORKED, "--tree"]);
}

#[test]
fn collections() {
    snapshot("mined", &["mine", "games.pgn", "--weights", "tactics"]);
    for format in ["pgn", "epd", "csv", "json"] {
        snapshot(format, &["score", MORPHY, "--format", format]);
    }
}
