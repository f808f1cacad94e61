//! A fixed set of searches. Its node count changes only when the search does.

use std::time::Instant;

use krasa::Error;
use krasa::solver::Solver;

/// A position, its mate, and whether all keys are sought or one proof.
const POSITIONS: [(&str, u32, bool); 6] = [
    ("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 4, true),
    ("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 5, true),
    ("2k4r/ppp3p1/3p2q1/3P4/2P1p3/1P6/P3QbNB/R4R1K b", 4, true),
    ("8/8/8/8/3k4/8/2R5/KR6 w", 6, true),
    (
        "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
        7,
        false,
    ),
    ("8/8/8/4k3/8/8/8/KQ6 w", 9, false),
];

/// Runs the searches, and returns the text to print.
pub fn run() -> Result<String, Error> {
    let solver = Solver::new().tables(false);
    let start = Instant::now();
    for (fen, moves, all_keys) in POSITIONS {
        let position = krasa::task::parse_fen(fen)?;
        if all_keys {
            solver.solve(&position, moves)?;
        } else {
            solver.first_mate(&position, moves)?;
        }
    }
    let nodes = solver.nodes();
    let seconds = start.elapsed().as_secs_f64();
    Ok(format!(
        "{nodes} nodes\n{seconds:.3} s\n{:.1} million nodes a second\n",
        nodes as f64 / seconds / 1e6
    ))
}
