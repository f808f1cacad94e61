//! Compares the inspection with the solver's own answers and analysis.

use shakmaty::{Board, Position};

use super::Inspector;
use crate::compose::draft::Draft;
use crate::compose::edit::{Edit, EditKind};
use crate::compose::fault::FaultKind;
use crate::compose::scheme::Scheme;
use crate::rng::Rng;
use crate::scoring::phase::{has_dual_threat, is_dual};
use crate::solver::{Attack, Explorer, Solver};
use crate::task::Stipulation;

/// Sound problems, near which there are both sound and unsound ones. Each has its number of solutions.
const PROBLEMS: [(&str, usize, &str); 8] = [
    ("#2", 1, "2brrb2/p7/p7/7Q/1p1kpPp1/1P1pN1P1/3K4/8"),
    ("#2", 1, "3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8"),
    ("#3", 1, "7k/8/1K3P2/1n6/8/2Q2p2/5P2/8"),
    ("s#2", 1, "6Q1/8/3r4/1P1N1P2/5p2/3Ppk1B/5p1P/5K2"),
    ("=2", 1, "k7/8/8/1K6/8/8/8/2R5"),
    ("h#2", 2, "2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5"),
    ("h#2", 2, "8/7r/7R/8/4N3/8/8/5k1K"),
    ("ser-h#2", 1, "8/8/8/8/8/1K6/7R/3k4"),
];

/// Whether the play of full length after an attack has a dual, or threats that are not separated.
fn has_dual(attack: &Attack, left: u32) -> bool {
    let has_later_dual = |attacks: &[Attack]| attacks.iter().any(|next| has_dual(next, left - 1));
    let mut defences = attack
        .variations
        .iter()
        .filter(|defence| defence.mate_in == left);
    left > 0
        && (defences
            .any(|defence| is_dual(None, defence) || has_later_dual(&defence.continuations))
            || attack.threat_length() == left
                && (has_dual_threat(attack) || has_later_dual(&attack.threats)))
}

/// Whether a defence that ignores the threat allows another answer too.
fn has_idle_dual(solution: &Explorer) -> bool {
    let key = &solution.analyse(true).unwrap().keys[0];
    key.idle_play
        .iter()
        .any(|defence| is_dual(Some(key), defence))
}

#[test]
fn it_finds_a_fault_wherever_the_solver_does() {
    let solver = Solver::with_hash(4).unwrap();
    let mut rng = Rng::new(1);
    let mut counts = [0; 3];
    for (stipulation, solutions, men) in PROBLEMS {
        let stipulation: Stipulation = stipulation.parse().unwrap();
        let mut scheme = Scheme::new(stipulation);
        scheme.parts[0].solutions = solutions;
        scheme.tolerance.unreachable = true;
        let mut inspector = Inspector::new(&scheme, &solver);
        let mut board: Board = men.parse().unwrap();
        for _ in 0..500 {
            let mut edited = board.clone();
            if let Some(edit) = Edit::random(EditKind::ALL[rng.below(4)], &edited, &mut rng) {
                edit.apply(&mut edited);
            }
            let position = scheme.position(edited.clone(), stipulation.usual_first());
            let inspection = inspector
                .inspect(&Draft::new(edited.clone()), f64::INFINITY)
                .unwrap();
            let solution = position.filter(|position| !position.is_check());
            let solution =
                solution.and_then(|position| solver.solve_for(&position, stipulation).unwrap());
            let sound = solution
                .filter(|found| found.count() == solutions && found.shortest() == found.moves());
            assert_eq!(
                inspection.is_sound(),
                sound.is_some(),
                "{stipulation} {edited}"
            );
            let Some(solution) = sound else {
                counts[0] += 1;
                continue;
            };
            let found = &inspector.solutions(&inspection)[0];
            assert_eq!(
                (found.keys(), found.help_lines()),
                (solution.keys(), solution.help_lines())
            );
            let has_duals = solution.analysis().unwrap().keys.iter().any(|key| {
                has_dual(key, solution.moves() - 1)
                    || solution.moves() == 2 && has_idle_dual(&solution)
            });
            let is_dual = |fault: &crate::compose::fault::Fault| fault.kind == FaultKind::MinorDual;
            assert_eq!(
                inspection.faults.iter().any(is_dual),
                has_duals,
                "{stipulation} {edited}"
            );
            counts[1 + usize::from(has_duals)] += 1;
            board = edited;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
