//! The endgame tables of chess, and their cache.

use std::sync::atomic::AtomicBool;

use krasa::shakmaty::{Chess, Position};
use krasa::solver::{Ending, Solver, TableBuilder};
use krasa::task::parse_fen;

use crate::generate::{Positions, fen};
use crate::support::{Folder, assert_has, json};

fn longest_mate(ending: &str) -> Option<u8> {
    let built = ending
        .parse::<Ending>()
        .unwrap()
        .build(&TableBuilder::new(&AtomicBool::new(false)));
    built.unwrap().longest.map(|plies| plies.div_ceil(2))
}

/// Holds a solver that reads the tables against one that does not, and counts the mates.
fn compare(positions: impl Iterator<Item = Chess>) -> usize {
    let (with, without) = (Solver::new(), Solver::new().tables(false));
    let answer = |solver: &Solver, position: &Chess| {
        solver
            .solve(position, 6)
            .unwrap()
            .map(|solution| (solution.keys().to_vec(), solution.shortest()))
    };
    let mates = positions.filter(|position| {
        let expected = answer(&without, position);
        assert_eq!(answer(&with, position), expected, "{}", fen(position));
        expected.is_some()
    });
    let mates = mates.count();
    assert!(
        10 * with.nodes() < without.nodes(),
        "the tables were not read"
    );
    mates
}

/// With the black king near an edge, and the others near him.
fn placed(men: &'static str, seed: u64) -> impl Iterator<Item = Chess> {
    let mut chance = Positions(seed);
    let attempt = move || {
        let (mut cells, file, rank) = (['1'; 64], 4 * chance.below(2), 4 * chance.below(2));
        men.chars().for_each(|man| {
            cells[(file + chance.below(4) + 8 * (rank + chance.below(4))) as usize] = man
        });
        let rows: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
        parse_fen(&format!(
            "{} {}",
            rows.join("/"),
            ["w", "b"][chance.below(4) as usize / 3]
        ))
        .ok()
    };
    std::iter::repeat_with(attempt)
        .flatten()
        .filter(move |position| position.board().occupied().count() == men.len())
}

#[test]
fn three_men_mate_as_published_and_as_the_search_finds() {
    assert_eq!(
        ["KQK", "KRK", "KPK", "KBK"].map(longest_mate),
        [Some(10), Some(16), Some(28), None]
    );
    assert!(
        compare(
            ["KQk", "KRk", "KPk", "Kkr", "Kkp"]
                .into_iter()
                .flat_map(|men| placed(men, 1).take(40))
        ) > 20
    );
}

#[test]
#[ignore = "it builds every table that two pawns lead to"]
fn four_men_mate_as_published_and_as_the_search_finds() {
    assert_eq!(
        ["KBNK", "KQKR", "KRKN", "KPKP"].map(longest_mate),
        [33, 35, 40, 33].map(Some)
    );
    assert!(
        compare(
            ["KBNk", "KQkr", "KRkn", "KPkp", "KQkp"]
                .into_iter()
                .flat_map(|men| placed(men, 2).take(30))
        ) > 20
    );
    // Only the capture en passant wins, and a double step that allows it throws a win away.
    let status = |fen: &str| {
        json(&["solve", fen, "--mate=30"], "")
            .column("keys")
            .remove(0)
    };
    assert_eq!(
        [
            status("8/8/8/Pp6/8/8/7k/K7 w - b6"),
            status("8/8/8/Pp6/8/8/7k/1K6 w - -")
        ]
        .map(|keys| keys.contains("a5b6")),
        [true, false]
    );
    assert_eq!(status("7k/8/8/8/1p6/8/P7/7K w - -"), "[]");
}

#[test]
fn a_damaged_table_is_built_again() {
    let folder = Folder::new().with("cache/readme", "");
    let solve = || {
        folder
            .run(&[
                "solve",
                "8/8/8/8/3k4/8/2R5/K7 w",
                "--mate=16",
                "--format=json",
            ])
            .column("shortest")
    };
    assert_has(&folder.run(&["tables", "KRK"]).out, "longest mate 16");
    let (path, expected) = (folder.path("cache/tables/KRK.table"), solve());
    let whole = std::fs::read(&path).unwrap();
    let changed: Vec<u8> = whole
        .iter()
        .enumerate()
        .map(|(at, &byte)| if at > 100 && byte > 4 { byte - 2 } else { byte })
        .collect();
    for damaged in [&changed[..], &whole[..1000], &[]] {
        std::fs::write(&path, damaged).unwrap();
        assert_eq!(solve(), expected);
        assert!(std::fs::read(&path).unwrap() == whole);
    }
    // A file stands where the folder should be.
    let blocked = Folder::new().with("cache", "");
    assert_eq!(
        blocked
            .run(&[
                "solve",
                "8/8/8/8/3k4/8/2R5/K7 w",
                "--mate=16",
                "--format=json"
            ])
            .column("shortest"),
        expected
    );
    assert_has(&blocked.run(&["tables", "KRK"]).err, "cannot keep tables");
}

#[test]
fn hopeless_men_are_refused_at_once() {
    let solver = Solver::new().tables(false);
    for fen in [
        "4k3/pppp4/8/8/8/8/8/4K3 w",
        "4k3/8/8/8/8/8/8/2B1K3 w",
        "4k3/8/8/8/8/8/8/1N2K3 w",
    ] {
        assert!(
            solver
                .solve(&parse_fen(fen).unwrap(), 100)
                .unwrap()
                .is_none()
        );
    }
    assert!(solver.nodes() < 100);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_in_the_cache_is_passed_over() {
    let folder = Folder::new().with("cache/keep", "");
    let solve = || folder.run(&["solve", "8/8/8/4k3/8/8/8/KQ6", "--mate=10", "--format=json"]);
    let first = solve();
    let tables: Vec<_> = folder.path("cache/tables").read_dir().unwrap().collect();
    assert!(!tables.is_empty());
    for table in tables {
        let path = table.unwrap().path();
        std::fs::remove_file(&path).unwrap();
        let made = std::process::Command::new("mkfifo").arg(&path).status();
        assert!(made.unwrap().success());
    }
    assert_eq!(solve().out, first.out);
}
