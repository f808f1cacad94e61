//! What is said of the mates in played games.

use crate::support::{Folder, assert_has, in_project, json};

const OPENING: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1";
const LASKER: &str = "1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O \
    9. Bd3 Bb7 10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 \
    17. Rh2+ Kg1 18. Kd2# 1-0";

fn game(white: &str, ending: &str) -> String {
    format!(
        "[Event \"Club night\"]\n[Site \"https://lichess.org/x\"]\n[White \"{white}\"]\n[Black \"Bo\"]\n\n{OPENING} {ending}\n\n"
    )
}

#[test]
fn each_mate_has_its_outcome() {
    for (ending, outcome) in [
        ("6. Bxf7+ Ke7 7. Nd5# 1-0", "mated"),
        ("6. Bxf7+ 1-0", "resigned"),
        ("6. Bxf7+ Ke7 7. a3 a6 8. Nd5# 1-0", "slower"),
        ("1-0", "unplayed"),
        ("6. Bxf7+ Ke7 0-1", "unplayed"),
        ("6. Bxf7+ Ke7 7. Kxd1 dxe5 1-0", "spoiled"),
        ("6. Kxd1 1-0", "missed"),
    ] {
        let row = json(&["mine", "-"], game("Ann", ending)).rows().remove(0);
        assert_eq!(
            (&row["outcome"], &row["played"]),
            (&outcome.into(), &(outcome == "mated").into()),
            "{ending}"
        );
        for format in ["text", "csv", "epd", "pgn", "svg"] {
            assert_has(
                &Folder::new()
                    .feed(&["mine", "-", "--format", format], game("Ann", ending))
                    .out,
                outcome,
            );
        }
    }
}

#[test]
fn a_coach_gets_one_pupils_missed_mates_as_a_study() {
    let games = [
        game("Anna Lee", "6. Kxd1 *"),
        game("Lee, Ann", "6. Bxf7+ 1-0"),
        game("Lee, Ann", "6. Kxd1 dxe5 *"),
    ]
    .concat();
    let flags = [
        "mine",
        "-",
        "--player=ann lee",
        "--outcome=missed",
        "--one-key",
    ];
    assert_eq!(json(&flags, &games).column("game"), ["3"]);
    assert_has(
        &json(&["mine", "-", "--player=Bo"], &games).err,
        "nothing was kept for that --player",
    );
    let study = Folder::new()
        .feed(&[&flags[..], &["--format=pgn"]].concat(), &games)
        .out
        .replace('\n', " ");
    for part in [
        "Lee, Ann – Bo, Club night.",
        "After 3.Bc4 Bg4 4.Nc3 g6 5.Nxe5 Bxd1.",
        "( 6. Kxd1 dxe5 {",
        "6. Bxf7+",
        "https://lichess.org/x#10",
    ] {
        assert_has(&study, part);
    }
    let mined = json(&["mine", "-"], &games).out;
    assert_eq!(
        json(&["rank", "-", "--outcome=resigned"], mined).column("game"),
        ["2"]
    );
}

#[test]
fn mates_in_one_are_mined_on_request() {
    let missed = json(&["mine", "-", "--mate=1"], "1. f3 e5 2. g4 a6 *");
    assert_eq!(
        (missed.column("keys"), missed.column("outcome")),
        (vec![r#"["d8h4"]"#.into()], vec!["missed".into()])
    );
}

#[test]
fn a_whole_combination_is_scored_from_its_first_move() {
    for (moves, outcome) in [
        (LASKER, "slower"),
        (
            &LASKER.replace("Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# ", ""),
            "resigned",
        ),
    ] {
        let mined = json(&["mine", "-", "--whole"], moves);
        let [row] = &mined.rows()[..] else {
            panic!("{}", mined.out)
        };
        assert_eq!(
            (&row["ply"], &row["main_line"][0], &row["outcome"]),
            (&20.into(), &"h5h7".into(), &outcome.into())
        );
        assert!(
            row["motifs"]["sacrifice"].as_f64() >= Some(8.0) && row["mate"] == 7,
            "{row}"
        );
        assert_has(
            &Folder::new()
                .feed(&["rank", "-", "--format=pgn"], &mined.out)
                .out,
            "Qxh7+",
        );
    }
}

#[test]
fn variety_limits_each_idea() {
    let idea = |row: &serde_json::Value| row["idea"].as_str().unwrap().to_owned();
    let problems = std::fs::read_to_string(in_project("samples/problems.epd"))
        .unwrap()
        .repeat(8);
    let (mut expected, mut seen) = (json(&["rank", "-"], &problems).rows(), Vec::new());
    expected.retain(|row| {
        seen.push(idea(row));
        seen.iter().filter(|other| **other == idea(row)).count() <= 2
    });
    assert_eq!(
        json(&["rank", "-", "--variety=2"], &problems).rows(),
        expected
    );
    assert_eq!(
        json(&["rank", "-", "--variety=2", "--top=5"], &problems).rows(),
        expected[..5]
    );
}

#[test]
fn a_player_is_found_with_or_without_his_accents() {
    let games = game("Réti, Richard", "6. Bxf7+ Ke7 7. Nd5# 1-0");
    for (name, count) in [("reti", 1), ("RÉTI", 1), ("Reta", 0)] {
        let found = json(&["mine", "-", "--player", name], &games).rows();
        assert_eq!(found.len(), count, "{name}");
    }
}

#[test]
fn every_mate_has_the_mates_in_one_and_the_mate_after_a_miss() {
    let scholar = "[White \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 Nh5 5. Qxf7# 1-0\n";
    assert!(json(&["mine", "-"], scholar).rows().is_empty());
    let outcomes = |games: &str| json(&["mine", "-", "--every-mate"], games).column("outcome");
    assert_eq!(outcomes(scholar), ["missed", "mated"]);
    // The mate in one at the end of a mate in two is no second find.
    assert_eq!(
        outcomes(&game("Ann", "6. Bxf7+ Ke7 7. Nd5# 1-0")),
        ["mated"]
    );
}
