//! The fast solver against a slow, obvious one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use krasa::shakmaty::{Chess, Move, Position};
use krasa::solver::{Explorer, Solver};
use krasa::task::parse_fen;
use krasa::{Error, Limit};

use crate::generate::{Positions, fen};
use crate::support::WORKED;

pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
}

fn is_key(position: &Chess, played: Move, moves: u32) -> bool {
    let next = after(position, played);
    if moves == 1 || next.is_checkmate() || next.is_stalemate() {
        return next.is_checkmate();
    }
    next.legal_moves().into_iter().all(|defence| {
        let next = after(&next, defence);
        next.legal_moves()
            .into_iter()
            .any(|attack| is_key(&next, attack, moves - 1))
    })
}

fn naive_keys(position: &Chess, moves: u32) -> Vec<Move> {
    let mut keys: Vec<Move> = position
        .legal_moves()
        .into_iter()
        .filter(|&m| is_key(position, m, moves))
        .collect();
    keys.sort_by_key(|key| key.to_uci(position.castles().mode()).to_string());
    keys
}

fn naive_lines(position: &Chess, moves: u32) -> u32 {
    let lines_after = |key| {
        let next = after(position, key);
        next.legal_moves()
            .into_iter()
            .map(|defence| naive_lines(&after(&next, defence), moves - 1))
            .sum::<u32>()
            .max(1)
    };
    naive_keys(position, moves)
        .into_iter()
        .map(lines_after)
        .sum()
}

/// `KRASA_POSITIONS=1000000` makes this the long check.
#[test]
fn keys_equal_those_of_a_naive_solver() {
    let count = std::env::var("KRASA_POSITIONS").map_or(4000, |count| count.parse().unwrap());
    // A tiny table is overwritten all the time.
    let solver = Solver::with_hash(1).unwrap();
    let (mut castlings, mut en_passants, mut promotions) = (0, 0, 0);
    for (index, position) in Positions(1).take(count).enumerate() {
        let mut shortest = None;
        for moves in 1..=if index % 25 == 0 { 3 } else { 2 } {
            let (expected, solution) = (
                naive_keys(&position, moves),
                solver.solve(&position, moves).unwrap(),
            );
            assert_eq!(
                solution.as_ref().map_or(&[][..], |s| s.keys()),
                expected,
                "{} in {moves}",
                fen(&position)
            );
            shortest = shortest.or((!expected.is_empty()).then_some(moves));
            assert_eq!(
                solution.map(|solution| solution.shortest()),
                shortest,
                "{}",
                fen(&position)
            );
            castlings += expected.iter().filter(|key| key.is_castle()).count();
            en_passants += expected.iter().filter(|key| key.is_en_passant()).count();
            promotions += expected.iter().filter(|key| key.is_promotion()).count();
        }
    }
    assert!(
        castlings > 0 && en_passants > 0 && promotions > 0,
        "{castlings} {en_passants} {promotions}"
    );
}

#[test]
fn mates_in_four_equal_those_of_a_naive_solver_on_several_threads() {
    let sparse = |position: &Chess| {
        position.board().occupied().count() <= 5 && position.legal_moves().len() <= 16
    };
    let (solver, mut counts) = (Solver::with_hash(1).unwrap().threads(3), [0; 2]);
    for position in Positions(4).filter(sparse).take(24) {
        let (expected, solution) = (
            naive_keys(&position, 4),
            solver.solve(&position, 4).unwrap(),
        );
        assert_eq!(
            solution.as_ref().map_or(&[][..], |s| s.keys()),
            expected,
            "{}",
            fen(&position)
        );
        counts[0] += usize::from(solution.is_none());
        counts[1] += usize::from(solution.is_some_and(|solution| solution.shortest() == 4));
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn tries_threats_and_set_play_equal_those_of_a_naive_solver() {
    let sorted = |moves: Vec<Move>| {
        moves
            .iter()
            .map(|played| format!("{played:?}"))
            .collect::<std::collections::BTreeSet<_>>()
    };
    let passed = |position: &Chess| position.clone().swap_turn().ok();
    let (solver, mut counts) = (Solver::new(), [0; 3]);
    for position in Positions(5).take(600) {
        let Some(solution) = solver.solve(&position, 2).unwrap() else {
            continue;
        };
        let analysis = solution.analysis().unwrap();
        let defences = |at: &Chess, is_mated: bool| -> Vec<Move> {
            at.legal_moves()
                .into_iter()
                .filter(|&m| naive_keys(&after(at, m), 1).is_empty() != is_mated)
                .collect()
        };
        let tries = position
            .legal_moves()
            .into_iter()
            .filter(|&m| defences(&after(&position, m), false).len() == 1);
        assert_eq!(
            sorted(analysis.tries.iter().map(|tried| tried.played).collect()),
            sorted(tries.collect())
        );
        for attack in analysis.tries.iter().chain(&analysis.keys) {
            assert_eq!(
                Vec::from_iter(attack.refutation),
                defences(&attack.after, false)
            );
            if let Some(passed) = passed(&attack.after).filter(|_| !attack.after.is_game_over()) {
                assert_eq!(
                    sorted(attack.threats.iter().map(|threat| threat.played).collect()),
                    sorted(naive_keys(&passed, 1))
                );
                counts[0] += attack.threats.len();
            }
        }
        if let Some(passed) = passed(&position) {
            assert_eq!(
                sorted(analysis.set_play.iter().map(|set| set.played).collect()),
                sorted(defences(&passed, true))
            );
        }
        (counts[1], counts[2]) = (
            counts[1] + analysis.tries.len(),
            counts[2] + analysis.set_play.len(),
        );
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_worker_gives_the_keys_and_scores_of_the_long_way() {
    for name in ["classic", "problemist", "tactics"] {
        let (solver, profile) = (Solver::new(), krasa::scoring::Profile::load(name).unwrap());
        let (mut worker, mut unique) = (
            krasa::scoring::Worker::new(solver.clone(), profile.clone()),
            0,
        );
        for position in Positions(6).take(300) {
            let solution = solver.solve(&position, 2).unwrap();
            match worker
                .test(&krasa::task::Task::new(position, "#2".parse().ok()))
                .unwrap()
            {
                krasa::solver::Uniqueness::Unsolvable => assert!(solution.is_none()),
                krasa::solver::Uniqueness::Unique(quick) => {
                    let solution = solution.unwrap();
                    assert_eq!(
                        (quick.keys(), quick.shortest()),
                        (solution.keys(), solution.shortest())
                    );
                    assert!(
                        (worker.score(&quick).unwrap() - profile.score(&solution).unwrap().score)
                            .abs()
                            < 1e-9
                    );
                    unique += 1;
                }
                _ => assert!(solution.unwrap().keys().len() > 1),
            }
        }
        assert!(unique > 10);
    }
}

#[test]
fn trees_have_the_lines_of_a_naive_solver() {
    let solver = Solver::new();
    for position in Positions(2).take(400) {
        let lines = solver
            .solve(&position, 2)
            .unwrap()
            .map_or(0, |solution| solution.tree().unwrap().lines());
        assert_eq!(lines, naive_lines(&position, 2), "{}", fen(&position));
    }
}

#[test]
fn proof_numbers_and_threads_agree_with_the_full_width_search() {
    let count =
        std::env::var("KRASA_POSITIONS").map_or(150, |count| count.parse::<usize>().unwrap() / 200);
    let (plain, threaded, prover) = (
        Solver::new(),
        Solver::new().threads(3),
        Solver::with_hash(1).unwrap(),
    );
    let mut long_mates = 0;
    for (index, position) in Positions(3).take(count).enumerate() {
        let moves = if index % 10 == 0 { 5 } else { 4 };
        let (solution, proof) = (
            plain.solve(&position, moves).unwrap(),
            prover.first_mate(&position, moves).unwrap(),
        );
        assert_eq!(solution.is_some(), proof.is_some(), "{}", fen(&position));
        let keys = |solution: Option<&Explorer>| solution.map(|solution| solution.keys().to_vec());
        assert_eq!(
            keys(threaded.solve(&position, moves).unwrap().as_ref()),
            keys(solution.as_ref())
        );
        let (Some(solution), Some(proof)) = (solution, proof) else {
            continue;
        };
        assert!(
            solution.keys().contains(&proof.line[0])
                && (solution.shortest()..=moves).contains(&proof.moves)
        );
        assert_eq!(proof.line.len() as u32, 2 * proof.moves - 1);
        assert!(
            proof
                .line
                .iter()
                .fold(position, |at, &played| at.play(played).unwrap())
                .is_checkmate()
        );
        long_mates += usize::from(solution.shortest() > 3);
    }
    assert!(long_mates > 0);
}

#[test]
fn a_limit_is_an_error_and_leaves_no_false_entry() {
    let (solver, position) = (Solver::new(), parse_fen("8/8/8/8/3k4/8/2R5/KR6 w").unwrap());
    let stopped = solver.clone().stop_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(
        stopped.solve(&position, 6).err(),
        Some(Error::Limit(Limit::Stopped))
    );
    let late = solver.clone().deadline(Instant::now());
    assert_eq!(
        late.solve(&position, 6).err(),
        Some(Error::Limit(Limit::Time))
    );
    let keys = |solver: &Solver| {
        solver
            .solve(&position, 6)
            .unwrap()
            .map(|solution| solution.keys().to_vec())
    };
    assert_eq!(keys(&solver), keys(&Solver::new()));

    let cramped = solver
        .max_lines(2006)
        .solve(&parse_fen(WORKED).unwrap(), 3)
        .unwrap()
        .unwrap();
    assert_eq!(cramped.tree().err(), Some(Error::Limit(Limit::Lines(2006))));
}

/// A change that is meant to leave the search alone must leave this count alone.
#[test]
fn the_benchmark_searches_a_fixed_number_of_nodes() {
    assert_eq!(
        crate::support::run(&["bench"]).out.lines().next(),
        Some("1838956 nodes")
    );
}
