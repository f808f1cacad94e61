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

fn printed(folder: &Folder, file: &str) -> toml::Table {
    let outcome = folder.run(&["weights", file]);
    outcome.out.parse().expect(&outcome.err)
}

#[test]
fn of_several_bases_the_later_wins_and_a_shared_one_counts_once() {
    let folder = Folder::new()
        .with(
            "a.toml",
            "extends = 'classic'\n[sacrifice]\npoints = 7\nany = 1",
        )
        .with(
            "b/b.toml",
            "extends = 'classic'\n[sacrifice]\nany = 2\n[quiet-key]\npoints = 3",
        )
        .with("bare.toml", "[x-ray]\npoints = 9")
        .with(
            "both.toml",
            "extends = ['a.toml', 'b/b.toml']\n[quiet-key]\nlength = 4",
        )
        .with("reset.toml", "extends = ['a.toml', 'classic']")
        .with("packed.toml", "extends = ['tactics', 'bare.toml']");
    let both = printed(&folder, "both.toml");
    assert_eq!(both["sacrifice"]["points"], 7.into());
    assert_eq!(both["sacrifice"]["any"], 2.into());
    assert_eq!(both["quiet-key"]["points"], 3.into());
    assert_eq!(both["quiet-key"]["length"], 4.into());
    assert_eq!(
        printed(&folder, "reset.toml")["sacrifice"]["points"],
        1.into()
    );
    let packed = printed(&folder, "packed.toml");
    assert_eq!(packed["scoring"]["lines"], "variations".into());
    assert_eq!(packed["x-ray"]["points"], 9.into());
}

#[test]
fn a_script_is_a_pack_with_the_weights_that_it_suggests() {
    let hook = "fn on_problem(p) { #{ points: 1, text: `x` } }";
    let about = "fn about() { #{ weights: #{ points: 2.5, theme: true } } }";
    let folder = Folder::new()
        .with("priced.rhai", format!("{about} {hook}"))
        .with("changed.rhai", format!("{about} {hook}"))
        .with("plain.rhai", hook)
        .with(
            "w.toml",
            "extends = ['priced.rhai', 'changed.rhai', 'plain.rhai']\n[changed]\npoints = 6",
        );
    let weights = printed(&folder, "w.toml");
    assert_eq!(weights["priced"]["points"], 2.5.into());
    assert_eq!(weights["priced"]["theme"], true.into());
    assert_eq!(weights["changed"]["points"], 6.into());
    assert_eq!(weights["plain"]["points"], 1.into());
}

#[test]
fn a_bad_list_of_bases_names_its_place() {
    let many = format!("extends = [{}]", "'empty.toml', ".repeat(2000));
    for (text, cause) in [
        (
            "extends = ['classic',\n3]",
            "w.toml:2: `extends` must be text",
        ),
        (
            "extends = ['classic',\n'gone.toml']",
            "w.toml:2: cannot read gone.toml",
        ),
        ("extends = ['classic', 'w.toml']", "cycle"),
        ("extends = ['fork.rhai']", "`fork` is already a motif"),
        (&many, "more than 1000 files"),
    ] {
        let folder = Folder::new()
            .with("w.toml", text)
            .with("empty.toml", "")
            .with("fork.rhai", "fn on_ply(ply) {}");
        let outcome = folder.run(&["weights", "w.toml"]);
        assert_eq!(outcome.code, 2);
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn a_diff_names_the_weights_and_the_terms_that_move_entries() {
    let samples = in_project("samples/problems.epd");
    let folder = Folder::new().with(
        "new.toml",
        "extends = 'classic'\n[quiet-key]\npoints = 500\n[x-ray]\nplies = 'attacker'",
    );
    let arguments = [
        "weights",
        "classic",
        "--diff",
        "new.toml",
        "--on",
        &samples,
        "--format=json",
    ];
    let report = &folder.run(&arguments).rows()[0];
    let keys = report["differences"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["key"].as_str().unwrap());
    assert_eq!(
        keys.collect::<Vec<_>>(),
        ["x-ray.plies", "quiet-key.points"]
    );

    let ranking = |weights| {
        folder
            .run(&["rank", &samples, "--weights", weights, "--format=json"])
            .rows()
    };
    let riser = &report["rise"][0];
    for (side, weights) in ["classic", "new.toml"].into_iter().enumerate() {
        let rows = ranking(weights);
        let row = rows.iter().find(|row| row["id"] == riser["id"]).unwrap();
        assert_eq!(riser["scores"][side], row["score"]);
        let rank = riser["ranks"][side].as_u64().unwrap() as usize;
        assert_eq!(rows[rank - 1]["score"], row["score"]);
    }
    assert_eq!(riser["terms"][0]["key"], "quiet-key.points");
    assert_eq!(riser["terms"][0]["change"], 500.0);
    assert_eq!(report["fall"][0]["terms"][0]["change"], 0.0);

    assert_has(
        &folder
            .run(&["weights", "new.toml", "--diff", "new.toml"])
            .out,
        "No weight differs",
    );
    let replacing = folder.run(&["weights", "classic", "--diff", "new.toml", "-o", "new.toml"]);
    assert_has(&replacing.err, "would replace");
}

#[test]
fn contributions_add_up_and_show_what_is_paid_twice() {
    let samples = in_project("samples/problems.epd");
    let weights = "[scoring]\nfloor = -99\n[quiet-key]\npoints = 4\n[surprise]\nquiet = 2\n[x-ray]\npoints = 1\n[babson]";
    let folder = Folder::new().with("w.toml", weights);
    let report = &folder
        .run(&["weights", "w.toml", "--on", &samples, "--format=json"])
        .rows()[0];
    let rows = folder
        .run(&["score", &samples, "--weights=w.toml", "--format=json"])
        .rows();
    let mean = rows
        .iter()
        .map(|row| row["score"].as_f64().unwrap())
        .sum::<f64>()
        / rows.len() as f64;
    let total = |field: &str| -> f64 {
        let motifs = report["motifs"].as_array().unwrap().iter();
        motifs.map(|motif| motif[field].as_f64().unwrap()).sum()
    };
    assert!((total("mean") - mean).abs() < 1e-3);
    assert!((total("spread_share") - 1.0).abs() < 1e-9);
    assert_eq!(
        report["overlaps"][0]["motifs"],
        serde_json::json!(["quiet-key", "surprise"])
    );
    assert_has(
        &folder
            .run(&["motifs", "--weights=w.toml", "--on", &samples])
            .out,
        "Never found: babson.",
    );
}
