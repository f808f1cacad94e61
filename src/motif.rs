//! All that is needed to write a motif.
//!
//! ```
//! use krasa::motif::{About, Findings, Line, Motif, Note, Scope};
//! use krasa::shakmaty::Bitboard;
//!
//! struct CornerMate;
//! krasa::register_motif!(CornerMate);
//!
//! impl Motif for CornerMate {
//!     fn about(&self) -> About {
//!         About::new("corner-mate", Scope::Line, "The king is mated in a corner.")
//!             .term("points", "for each such mate")
//!     }
//!
//!     fn on_line(&self, line: &Line, found: &mut Findings) {
//!         if Bitboard::CORNERS.contains(line.king()) {
//!             let note = || Note::new("the king dies in the corner").squares([line.king()]);
//!             found.finding().count("points").note(note);
//!         }
//!     }
//! }
//!
//! krasa::motif::assert_hit("corner-mate", "kbK5/pp6/1P6/8/8/8/8/R7", "Ra6 bxa6 b7#");
//! krasa::motif::assert_miss("corner-mate", "6k1/5ppp/8/8/8/8/8/R3K3", "Ra8#");
//! ```

use crate::error::Error;
pub use crate::scoring::about::{About, Reach, Scope};
pub use crate::scoring::alignment::{Alignment, Man};
pub use crate::scoring::context::{Line, Ply, Problem};
pub use crate::scoring::family::Family;
pub use crate::scoring::findings::{Draft, Findings, ThematicVariation};
pub use crate::scoring::hooks::Motif;
pub use crate::scoring::note::{Note, man, men, owned_man};
pub use crate::scoring::phase::{Phase, Stage};
pub use crate::scoring::picture::{MatePicture, flights, guards, pins};
pub use crate::scoring::questions::Choice;
use crate::scoring::{Finding, Profile};
use crate::solver::Solver;
use crate::task::{Diagram, Stipulation, parse_line};

/// For tests: asserts that a registered motif is found in a mating line or its problem, and
/// returns the findings. Every term is priced at 1, and every ply is read. A line of another
/// kind of problem starts with its stipulation, as in `h#1: Kb8 Rh8#`. After `+` or `=` it
/// may have variations, and is checked only by the solver and the tables of three men. A single
/// move is examined by krasa's own player.
///
/// # Panics
/// If it is not found, or if the line is not a forced mate from this position.
#[track_caller]
pub fn assert_hit(id: &str, fen: &str, line: &str) -> Vec<Finding> {
    let found = findings(id, fen, line).expect("the line can be scored");
    assert!(
        !found.is_empty(),
        "`{id}` is not found in {line} from {fen}"
    );
    found
}

/// For tests: asserts that a registered motif is not found in a mating line or its problem.
///
/// # Panics
/// If it is found, or if the line is not a forced mate from this position.
#[track_caller]
pub fn assert_miss(id: &str, fen: &str, line: &str) {
    let found = findings(id, fen, line).expect("the line can be scored");
    assert!(
        found.is_empty(),
        "`{id}` is found in {line} from {fen}: {}",
        found[0].text
    );
}

/// Solves the position, and returns what one motif finds in the problem and in this line.
fn findings(id: &str, fen: &str, line: &str) -> Result<Vec<Finding>, Error> {
    let (stated, moves) = match line.split_once(": ") {
        Some((stipulation, moves)) => (Some(stipulation.parse::<Stipulation>()?), moves),
        None => (None, line),
    };
    let diagram = Diagram::parse(fen)?;
    let position = diagram.position(diagram.first_to_move(stated), &mut Vec::new())?;
    let mut profile =
        Profile::from_toml("scoring = { stipulations = 'all', lines = 'variations' }")?;
    profile
        .motif_or_insert(id)
        .map_err(Error::Weights)?
        .weights
        .fill(1.0);
    if let Some(open) = stated.filter(|stated| stated.is_open()) {
        return Ok(profile.score_example(&position, open, moves)?.findings);
    }
    let line = parse_line(&position, moves)?;
    let stipulation = match stated {
        Some(stipulation) => stipulation,
        None => Stipulation::mate(line.len().div_ceil(2) as u32)?,
    };
    let solution = Solver::new().solve_for(&position, stipulation)?;
    let solution = solution.ok_or_else(|| Error::Line(format!("there is no {stipulation}")))?;
    Ok(profile.score_with_line(&solution, &line)?.findings)
}
