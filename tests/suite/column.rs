//! The solution as a problem column prints it.

use krasa::shakmaty::san::SanPlus;
use krasa::shakmaty::{Chess, Position};

use crate::support::{Folder, LOVE_CHASE, MORPHY, WORKED, assert_has, in_project, json, run};

fn column(arguments: &[&str]) -> String {
    run(&[&["solve", "--column"], arguments].concat()).out
}

#[test]
fn like_defences_are_joined_and_idle_ones_left_out() {
    assert_eq!(
        column(&[LOVE_CHASE]),
        "1.Qd3? threat 2.Qxh7#, but 1...g6!\n\
         1.Qf1! threat 2.Qb1 (3.Qxh7#) g6 3.Qxa1#\n\
         1...Bc3/Bd4 2.Qd3 (3.Qxh7#) g6 3.QxB#\n\
         1...Be5/Bf6 2.Qf5 (3.Qxh7#) g6 3.QxB#\n\
         1...g3 2.Ng6+ hxg6 3.Qh3#\n"
    );
    assert_eq!(
        column(&[MORPHY, "--letters=german"]),
        "1.Ta5? zugzwang, but 1...a6!\n1.Ta6! zugzwang\n1...L~ 2.Txa7#\n1...bxa6 2.b7#\n"
    );
}

#[test]
fn variations_with_a_dual_are_by_play() {
    assert_eq!(
        column(&[WORKED]),
        "1.Re8! threat 2.Rgxg8#/Qg7#\n1...Qxe8 2.Qf6+ Rg7 3.Qxg7#\n"
    );
}

#[test]
fn set_play_is_printed_only_where_the_key_changes_it() {
    let printed = column(&["3Q1br1/8/8/6Pk/8/4B2K/8/8"]);
    assert!(
        printed.starts_with("Set: 1...Rg6 2.Qd1#, 1...Rh8 2.Qe8#\n"),
        "{printed}"
    );
    assert_has(&printed, "\n1...Rg6 2.Qf3#\n");
}

#[test]
fn a_cook_is_named_after_the_records_own_key() {
    let printed = column(&["kbK5/pp6/1P6/4Q3/8/8/8/R7 w - - dm 2; bm Ra6;"]);
    assert_has(&printed, "1.Ra6!");
    assert_has(&printed, "\nCooked by 1.");
    assert_has(&printed, "1.Qxb8#");
    assert_eq!(
        column(&[WORKED, "--mate=2"]),
        "White has no forced mate in 2 or fewer.\n"
    );
}

#[test]
fn twins_are_written_in_signs() {
    let twins = [
        ("add white Qa1", "b) Ra1→Q"),
        ("move a1 a2", "b) Ra1→a2"),
        ("add black Sa1", "b) Ra1→bN"),
        ("add black Ph4", "b) +bPh4"),
        ("remove b8", "b) −Bb8"),
        ("exchange a1 b6", "b) Ra1↔Pb6"),
        ("mirror a1<-->h1", "b) mirror a1↔h1"),
        ("stipulation #3", "b) #3"),
    ];
    for (twin, name) in twins {
        assert_has(&column(&[MORPHY, "--mate=2", "--twin", twin]), name);
    }
    let continued = [MORPHY, "--twin=move a1 a2", "--twin=continued move a2 a3"];
    assert_has(&column(&continued), "c) further Ra2→a3");
}

#[test]
fn other_genres_have_their_columns() {
    let helpmate = [
        "4B3/3r1N2/4k3/3n1N2/4K3/8/8/8",
        "--stipulation=h#2",
        "--solutions=2",
    ];
    assert_eq!(column(&helpmate).lines().count(), 2);
    let studies = column(&[
        &in_project("samples/studies.pgn"),
        "--engine=builtin",
        "--no-tables",
    ]);
    assert_has(&studies, "2.Kb5 (2.Kc5? Rd1) 2...Rd5+");
    assert_has(&studies, "(6.c8=Q? Rc4+ 7.Qxc4 stalemate)");
}

#[test]
fn latex_and_json_have_the_column_and_other_formats_refuse_it() {
    let latex = run(&["solve", LOVE_CHASE, "--twin=move h1 g1", "--format=latex"]).out;
    assert_has(&latex, "1...Bc3/Bd4 2.Qd3 (3.Qxh7\\#) g6 3.QxB\\#");
    assert_has(&latex, "\\twins{{b) Kh1\\ensuremath{\\rightarrow}g1}}");
    assert!(!latex.contains("idle"), "{latex}");
    let ranked = run(&["rank", MORPHY, "--format=latex"]).out;
    assert_has(&ranked, "1...bxa6 2.b7\\#");

    let rows = json(&["solve", MORPHY, "--column"], "").rows();
    assert_eq!(rows[0]["column"][1], "1.Ra6! zugzwang");
    for flag in ["--format=pgn", "--tree"] {
        let refused = run(&["solve", MORPHY, "--column", flag]);
        assert_eq!(refused.code, 2);
        assert_has(&refused.err, "--column");
    }
}

/// Each printed variation of a two-mover, whichever defence it joins, is played out on a board.
#[test]
fn every_printed_variation_mates() {
    let problems = std::fs::read_to_string(in_project("samples/problems.epd")).unwrap();
    let two_movers: Vec<&str> = problems
        .lines()
        .filter(|line| line.contains("dm 2"))
        .collect();
    let arguments = ["solve", "-", "--column", "--format=json"];
    let play = |position: &Chess, name: &str| {
        let san: SanPlus = name.trim_end_matches('!').parse().expect(name);
        let played = san.san.to_move(position).expect(name);
        position.clone().play(played).unwrap()
    };
    let mut checked = 0;
    for row in Folder::new().feed(&arguments, two_movers.join("\n")).rows() {
        let start = krasa::parse_fen(row["fen"].as_str().unwrap()).unwrap();
        if start.turn().is_black() {
            continue;
        }
        let lines = row["column"].as_array().unwrap().iter();
        let mut lines = lines.map(|line| line.as_str().unwrap());
        let first_word = |line: &str| line.split(' ').next().unwrap().to_owned();
        let key = lines
            .by_ref()
            .map(first_word)
            .find(|word| word.ends_with('!'));
        let after_key = play(&start, &key.unwrap()["1.".len()..]);
        for line in lines.filter_map(|line| line.strip_prefix("1...")) {
            let (defences, mate) = line.split_once(" 2.").unwrap();
            let names_square = mate.contains(|c: char| c.is_ascii_digit());
            let is_move = |name: &&str| !name.contains(['~', '…']) && *name != "any";
            for defence in defences.split('/').filter(is_move).filter(|_| names_square) {
                assert!(
                    play(&play(&after_key, defence), mate).is_checkmate(),
                    "{line}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn a_line_with_a_dual_is_still_followed_to_the_mate() {
    let printed = column(&["8/8/1pPR4/1P1P3r/N1k1P3/5N2/2B5/1RQK4", "--mate=3"]);
    assert_has(&printed, "1.Ne5+! Kd4 2.Rb4+ (or Qd2+) Kxe5 3.Re6#");
}
