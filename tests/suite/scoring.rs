//! Properties that every score must have.

use krasa::shakmaty::{Chess, EnPassantMode, Position};
use krasa::{Evaluation, Profile, Solver, parse_fen};

use crate::generate::{Positions, fen};
use crate::support::WORKED;

fn mates(seed: u64) -> impl Iterator<Item = (Chess, u32)> {
    let solver = Solver::new();
    Positions(seed).filter_map(move |position| {
        let moves = solver.solve_shortest(&position, 3).unwrap()?.moves();
        (moves > 1).then_some((position, moves))
    })
}

fn score(profile: &Profile, position: &Chess, moves: u32) -> Evaluation {
    profile.score(&Solver::new().solve(position, moves).unwrap().unwrap()).unwrap()
}

#[test]
fn the_worked_example_scores_as_published() {
    let evaluation = score(&Profile::load("classic").unwrap(), &parse_fen(WORKED).unwrap(), 3);
    assert_eq!((evaluation.lines, evaluation.scored_lines), (2007, 1955));
    assert_eq!(evaluation.main_line_score, 53.0);
    assert_eq!(format!("{:.2}", evaluation.score), "58.57");
}

#[test]
fn mirroring_the_colours_changes_no_score() {
    for name in ["classic", "tactics", "problemist"] {
        let profile = Profile::load(name).unwrap();
        for (position, moves) in mates(4).take(100) {
            let mirrored = position.to_setup(EnPassantMode::Legal).into_mirrored();
            let mirrored: Chess = mirrored.position(position.castles().mode()).unwrap();
            let [one, other] =
                [&position, &mirrored].map(|position| score(&profile, position, moves).score);
            assert!((one - other).abs() < 1e-9, "{name}: {one} and {other} for {}", fen(&position));
        }
    }
}

#[test]
fn swapping_left_and_right_changes_no_score() {
    let profile = Profile::load("problemist").unwrap();
    let [one, other] =
        ["8/KN5b/pR6/8/k1p1Q2r/4n3/PPp5/3r1nbq", "8/b5NK/6Rp/8/r2Q1p1k/3n4/5pPP/qbn1r3"]
            .map(|fen| score(&profile, &parse_fen(fen).unwrap(), 2).score);
    assert!((one - other).abs() < 1e-9, "{one} and {other}");
}

#[test]
fn doubling_every_weight_doubles_the_score() {
    let single = Profile::load("tactics").unwrap();
    let (mut double, mut table) = (single.clone(), "");
    let toml = single.to_toml();
    for line in toml.lines() {
        table = line.strip_prefix('[').map_or(table, |name| name.trim_end_matches(']'));
        if let [key, "=", value, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
            && let Ok(weight) = value.parse::<f64>()
            && !["", "piece-values", "main-line"].contains(&table)
        {
            double.set(&format!("{table}.{key}={}", 2.0 * weight)).unwrap();
        }
    }
    let mut total = 0.0;
    for (position, moves) in mates(5).take(100) {
        let once = score(&single, &position, moves).score;
        assert_eq!(score(&double, &position, moves).score, 2.0 * once, "{}", fen(&position));
        total += once;
    }
    assert!(total > 0.0);
}

/// The walk scores a shared prefix once. Here each line is scored by itself.
#[test]
fn the_score_is_the_mean_of_the_longest_lines() {
    fn collect(
        node: &krasa::Node,
        line: &mut Vec<krasa::shakmaty::Move>,
        lines: &mut Vec<Vec<krasa::shakmaty::Move>>,
    ) {
        lines.extend((node.plies_to_mate() == 0).then(|| line.clone()));
        for (played, child) in node.children() {
            line.push(played);
            collect(&child, line, lines);
            line.pop();
        }
    }
    let profile = Profile::load("tactics").unwrap();
    let solutions =
        mates(6).map(|(position, moves)| Solver::new().solve(&position, moves).unwrap().unwrap());
    for solution in solutions.filter(|solution| solution.tree().unwrap().lines() < 60).take(60) {
        let mut lines = Vec::new();
        collect(&solution.tree().unwrap().root(), &mut Vec::new(), &mut lines);
        lines.retain(|line| line.len() as u32 == 2 * solution.moves() - 1);
        let sum: f64 = lines
            .iter()
            .map(|line| profile.score_with_line(&solution, line).unwrap().main_line_score)
            .sum();
        assert!(
            (sum / lines.len() as f64 - profile.score(&solution).unwrap().score).abs() < 1e-9,
            "{}",
            fen(solution.position())
        );
    }
}
