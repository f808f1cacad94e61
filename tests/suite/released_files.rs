//! Output that a release wrote. The files stand for what users have stored, and are never edited.

use serde_json::Value;

use crate::support::{Folder, in_project, json};

#[test]
fn what_the_first_release_wrote_reads_back_whole() {
    let stored = |name: &str| in_project(&format!("tests/format-1/{name}"));
    let written = std::fs::read_to_string(stored("scored.json")).unwrap();
    let written: Vec<serde_json::Value> =
        written.lines().map(|line| line.parse().unwrap()).collect();
    for format in ["json", "csv", "epd", "pgn"] {
        let rows = json(&["score", &stored(&format!("scored.{format}"))], "").rows();
        assert_eq!(rows.len(), written.len(), "{format}");
        for (row, old) in rows.iter().zip(&written) {
            for field in ["id", "fen", "mate", "keys", "score", "main_line"] {
                assert_eq!(row[field], old[field], "{format}: {field}");
            }
            assert_eq!(row["meta"]["c0"], old["meta"]["c0"], "{format}");
        }
    }
    let merged = json(
        &["rank", &stored("shard-1.json"), &stored("shard-2.json")],
        "",
    );
    assert_eq!(
        (merged.column("game"), merged.err.contains("warning")),
        (["2", "3", "1"].map(String::from).into(), false)
    );
}

/// A file of the second release. It made the others of `problems.olv`, and wrote to `as-read` what
/// its `solve` found in each.
fn second_release(name: &str) -> String {
    in_project(&format!("tests/format-2/{name}"))
}

fn stored_rows(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(second_release(name)).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// Checks every field of an old result. A new one may have more.
fn assert_keeps(new: &Value, old: &Value, place: &str) {
    match old {
        Value::Object(fields) => {
            // A blank cell of a table is no field, and `meta.` is only the name of its column.
            for (name, value) in fields.iter().filter(|(_, value)| *value != "") {
                let name = name.trim_start_matches("meta.");
                assert_keeps(&new[name], value, &format!("{place}: {name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&new[index], item, &format!("{place} {index}"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn what_the_second_release_wrote_reads_as_it_did() {
    for command in ["solved", "scored"] {
        for format in ["json", "csv", "epd", "pgn"] {
            let name = format!("{command}.{format}");
            let rows = json(&["solve", &second_release(&name)], "").rows();
            let expected = stored_rows(&format!("as-read/{name}.json"));
            assert_keeps(&rows.into(), &expected.into(), &name);
        }
    }
}

#[test]
fn the_second_releases_shards_merge_under_its_weights() {
    let [first, second, weights] =
        ["shard-1.json", "shard-2.json", "problemist.toml"].map(second_release);
    let merged = json(&["rank", &first, &second, "--weights", &weights], "");
    assert!(!merged.err.contains("shard"), "{}", merged.err);
    let rows = merged.rows();
    let stored = [stored_rows("shard-1.json"), stored_rows("shard-2.json")].concat();
    assert_eq!(rows.len(), stored.len());
    for old in stored {
        let new = rows.iter().find(|row| row["id"] == old["id"]).unwrap();
        for field in ["fen", "stipulation", "keys", "faults", "meta"] {
            assert_eq!(new[field], old[field], "{field}");
        }
        assert_eq!(new["twins"][0]["fen"], old["twins"][0]["fen"]);
    }
}

#[test]
fn a_script_that_used_all_the_steps_of_the_second_release_still_runs() {
    let body = "if line.mate.after.role(line.mate.to) == \"rook\" { n += line.plies.len(); }";
    let script = format!("fn on_line(line) {{ let n = 0; for i in 0..3950 {{ {body} }} }}");
    let folder = Folder::new().with("s.rhai", script);
    let outcome = folder.run(&["score", "6k1/5ppp/8/8/8/8/8/R3K3", "--weights=s.rhai"]);
    assert_eq!(outcome.code, 0, "{}", outcome.err);
}
