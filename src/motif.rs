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

pub use crate::scoring::about::{About, Motif, Scope};
pub use crate::scoring::alignment::{Alignment, Man};
pub use crate::scoring::context::{Line, Ply, Problem};
pub use crate::scoring::findings::{Draft, Findings, Note, man, men, owned_man};
use crate::{Error, Finding, Profile, Solver};

/// For tests: asserts that a registered motif is found in a mating line or its problem, and
/// returns the findings. Every term is priced at 1, and every ply is read.
///
/// # Panics
/// If it is not found, or if the line is not a forced mate from this position.
#[track_caller]
pub fn assert_hit(id: &str, fen: &str, line: &str) -> Vec<Finding> {
    let found = findings(id, fen, line).expect("the line can be scored");
    assert!(!found.is_empty(), "`{id}` is not found in {line} from {fen}");
    found
}

/// For tests: asserts that a registered motif is not found in a mating line or its problem.
///
/// # Panics
/// If it is found, or if the line is not a forced mate from this position.
#[track_caller]
pub fn assert_miss(id: &str, fen: &str, line: &str) {
    let found = findings(id, fen, line).expect("the line can be scored");
    assert!(found.is_empty(), "`{id}` is found in {line} from {fen}: {}", found[0].text);
}

fn findings(id: &str, fen: &str, line: &str) -> Result<Vec<Finding>, Error> {
    let position = crate::parse_fen(fen)?;
    let line = crate::parse_line(&position, line)?;
    let moves = line.len().div_ceil(2) as u32;
    let solution = Solver::new().solve(&position, moves)?;
    let solution = solution.ok_or_else(|| Error::Line(format!("there is no mate in {moves}")))?;
    let mut profile = Profile::from_toml("")?;
    profile.table(id).map_err(Error::Weights)?.weights.fill(1.0);
    Ok(profile.score_with_line(&solution, &line)?.findings)
}
