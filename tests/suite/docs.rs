//! The manual tells the truth.

use std::process::Command;

use crate::support::{BINARY, Folder, assert_has, in_project, run};

fn read(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// Runs a script in a folder with the samples and the weights, and `krasa` on the path.
fn shell(script: &str) -> String {
    let path = std::path::Path::new(BINARY).parent().unwrap().display();
    let prelude = format!(
        "PATH=\"{path}:$PATH\"; cp -r '{}' '{}' .",
        in_project("samples"),
        in_project("weights")
    );
    let script = format!(
        "{prelude}\n{}",
        script.replace("cargo run --release --", "krasa")
    );
    let folder = Folder::new();
    let output = Command::new("sh")
        .current_dir(folder.path(""))
        .args(["-ec", &script])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{script}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// `sh` blocks are run, and must print the `text` blocks. `console` blocks need more than krasa.
#[cfg(unix)]
#[test]
fn the_commands_in_the_guides_run() {
    let guides = std::fs::read_dir(in_project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in guides
        .chain([in_project("README.md").into()])
        .filter(|path| path.extension().unwrap() == "md")
    {
        let page = std::fs::read_to_string(path).unwrap();
        let printed = shell(&blocks(&page, "sh").collect::<String>());
        blocks(&page, "text")
            .flat_map(str::lines)
            .for_each(|line| assert_has(&printed, line));
    }
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_help_run() {
    assert_has(&shell(&read("docs/examples.txt")), "Beauty: 58.57");
    assert_has(
        &run(&["mine", "--help"]).out,
        "krasa mine samples/games.pgn",
    );
}

#[test]
fn generated_pages_are_fresh() {
    assert!(
        read("docs/motifs.md") == run(&["motifs", "--format=markdown"]).out,
        "run `krasa motifs --format markdown > docs/motifs.md`"
    );
    let diagram = run(&["score", crate::support::WORKED, "--format=svg"]).out;
    assert!(
        read("docs/diagram.svg") == diagram,
        "write docs/diagram.svg again with `krasa score`"
    );
}

#[test]
fn the_guide_shows_the_example_crate_as_it_is() {
    let guide = read("docs/writing-a-motif.md");
    assert_eq!(
        blocks(&guide, "rust").next().unwrap(),
        read("examples/outside-motif/src/main.rs")
    );
}
