//! Weights files.

use krasa::scoring::Profile;

use crate::support::{Folder, WORKED, assert_has, in_project, json, run};

fn motifs_with(toml: &str, fen: &str) -> serde_json::Value {
    let folder = Folder::new().with("w.toml", toml);
    folder
        .run(&["score", fen, "--weights=w.toml", "--format=json"])
        .rows()[0]["motifs"]
        .clone()
}

#[test]
fn an_edit_changes_the_score() {
    let tidy = motifs_with(
        "extends = \"classic\"\n[x-ray]\npoints = 20\n[fork]\nenabled = false\n",
        WORKED,
    );
    assert_eq!(format!("{:.2}", tidy["x-ray"].as_f64().unwrap()), "67.69");
    assert!(tidy["fork"].is_null() && tidy["pin"].is_number());
    let untidy =
        "\u{feff}extends = \"classic\"\r\n[x-ray]\r\npoints = 20.0\r\n[fork]\r\nenabled = false";
    assert_eq!(motifs_with(untidy, WORKED), tidy);
    assert_eq!(
        json(
            &[
                "score",
                WORKED,
                "--set=x-ray.points=20",
                "--set=fork.enabled=false"
            ],
            ""
        )
        .rows()[0]["motifs"],
        tidy
    );
}

#[test]
fn a_profile_chooses_the_plies() {
    let forks = |settings: &str| {
        motifs_with(&format!("extends = 'classic'\n[fork]\n{settings}"), WORKED)["fork"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(
        format!(
            "{:.3} {:.3}",
            forks("plies = 'attacker'"),
            forks("plies = 'defender'")
        ),
        "10.009 3.715"
    );
    assert!(forks("mating-ply = true") > forks(""));
    let promotes = |name: &str| {
        motifs_with(&format!("extends = '{name}'"), "7k/5P2/6K1/8/8/8/8/8")["promotion"].is_number()
    };
    assert!(promotes("tactics") && !promotes("classic"));
}

#[test]
fn faults_have_a_file_a_line_and_a_cause() {
    for (text, cause) in [
        ("\n[forks]", "did you mean `fork`?"),
        ("[x-ray]\npoint = 3", "did you mean `points`?"),
        ("[x-ray]\npoints = \"high\"", "must be a number"),
        ("[x-ray]\npoints = nan", "finite"),
        ("[x-ray]\npoints = inf", "finite"),
        ("[x-ray]\npoints = 2,5", "`points = 2,5`"),
        ("\nformat = 2", "`format = 1` only"),
        ("\nextends = 'w.toml'", "w.toml -> "),
        ("\nextends = 'gone.toml'", "cannot read gone.toml"),
    ] {
        let outcome =
            Folder::new()
                .with("w.toml", text)
                .run(&["score", WORKED, "--weights=w.toml"]);
        assert_eq!(outcome.code, 2);
        assert_has(&outcome.err, "w.toml:2: ");
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn printed_profiles_load_unchanged() {
    for name in [
        "classic",
        "problemist",
        "tactics",
        &in_project("weights/scripted.toml"),
    ] {
        assert_eq!(
            Profile::from_toml(&run(&["weights", name]).out)
                .unwrap()
                .to_toml(),
            Profile::load(name).unwrap().to_toml()
        );
    }
}

/// These files stand for what users have stored. Never edit them; add a folder for each new format.
#[test]
fn files_of_format_1_still_open() {
    let row = &json(
        &[
            "score",
            "3rkr2/8/8/8/8/1Q6/8/4K3",
            "--weights",
            &in_project("tests/format-1/weights.toml"),
        ],
        "",
    )
    .rows()[0];
    assert_eq!(row["motifs"], serde_json::json!({ "long-move": 7.5 }));
}

#[test]
fn problemist_keeps_the_signs_of_its_prior() {
    let signs = |name: &str| -> Vec<bool> {
        let motifs = json(&["motifs", "--weights", name], "")
            .rows()
            .into_iter()
            .filter(|motif| name.ends_with(motif["profiles"][0].as_str().unwrap_or("none")));
        motifs
            .flat_map(|motif| motif["terms"].as_array().unwrap().clone())
            .map(|term| term["weight"].as_f64().unwrap() > 0.0)
            .collect()
    };
    assert!(signs("problemist").contains(&false));
    assert_eq!(
        signs("problemist"),
        signs(&in_project("weights/problemist-prior.toml"))
    );
}
