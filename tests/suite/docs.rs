//! The manual tells the truth.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, assert_has, in_project, run};

fn read(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// The README and the pages of the manual, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = files_in(Path::new(&in_project("docs")), "md");
    paths.push(in_project("README.md").into());
    let with_text = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        (path, text)
    };
    paths.into_iter().map(with_text).collect()
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

/// Runs a script in a folder with the samples and the weights, and `krasa` on the path.
fn shell(folder: &Folder, script: &str) -> String {
    let path = Path::new(BINARY).parent().unwrap().display();
    let prelude = format!(
        "PATH=\"{path}:$PATH\"; cp -r '{}' '{}' .",
        in_project("samples"),
        in_project("weights")
    );
    let script = format!(
        "{prelude}\n{}",
        script.replace("cargo run --release --", "krasa")
    );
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

/// `sh` blocks are run. They must print the `text` blocks, and draw the pictures that are in SVG.
/// `console` blocks need more than krasa.
#[cfg(unix)]
#[test]
fn the_commands_in_the_guides_run() {
    let mut drawn = HashMap::new();
    for (_, page) in pages() {
        let folder = Folder::new();
        let printed = shell(&folder, &blocks(&page, "sh").collect::<String>());
        for line in blocks(&page, "text").flat_map(str::lines) {
            assert_has(&printed, line);
        }
        for picture in files_in(&folder.path(""), "svg") {
            let name = picture.file_name().unwrap().to_owned();
            drawn.insert(name, std::fs::read(&picture).unwrap());
        }
    }
    for picture in files_in(Path::new(&in_project("docs/pictures")), "svg") {
        let is_fresh =
            drawn.get(picture.file_name().unwrap()) == std::fs::read(&picture).ok().as_ref();
        assert!(
            is_fresh,
            "draw {picture:?} again with the command on its page"
        );
    }
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let kept = words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
    kept.replace(' ', "-")
}

#[test]
fn the_links_lead_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split_once(')'));
        for (link, _) in links.filter(|(link, _)| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => path.with_file_name(file),
            };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|heading| anchor(heading) == wanted)
            };
            if !(target.exists() && (wanted.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_help_run() {
    assert_has(
        &shell(&Folder::new(), &read("docs/examples.txt")),
        "Beauty: 58.57",
    );
    assert_has(
        &run(&["mine", "--help"]).out,
        "krasa mine samples/games.pgn",
    );
}

#[test]
fn the_motif_reference_is_fresh() {
    assert!(
        read("docs/motifs.md") == run(&["motifs", "--format=markdown"]).out,
        "run `krasa motifs --format markdown > docs/motifs.md`"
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
