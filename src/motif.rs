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
//!             .hit("kbK5/pp6/1P6/8/8/8/8/R7", "Ra6 bxa6 b7#", "dies in the corner")
//!             .miss("6k1/5ppp/8/8/8/8/8/R3K3", "Ra8#")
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
use crate::play::Evidence;
use crate::scoring::about::Case;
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
use crate::scoring::{Catalogue, Finding, Profile, cases};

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
    let catalogue = Catalogue::new(&Profile::load("classic")?)?;
    let motif = catalogue.find(id)?;
    let trial = cases::plain_trial(&motif.host, &motif.weighted);
    let case = Case::new(true, fen, line, "");
    let is_open = matches!(case.stipulation.as_deref(), Some("+" | "="));
    let result = match case.run(&trial) {
        // Play that the motif is not made for has no findings.
        Err(Error::Unsupported(_)) if case.stipulation.is_some() => return Ok(Vec::new()),
        result => result?,
    };
    if !is_open && result.evidence != Evidence::Proof {
        return Err(Error::Line(format!("{line} is not forced")));
    }
    let occurrences = result.occurrences.into_iter();
    Ok(occurrences.map(|found| found.finding).collect())
}
