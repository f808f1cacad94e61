//! The trait that a motif implements.

use super::about::About;
use super::context::{Line, Ply, Problem};
use super::findings::{Findings, ThematicVariation};

/// Something worth noticing in a solution. It reports amounts of named terms and no points:
/// a profile prices the terms.
///
/// What the ply and line hooks find is averaged over the scored lines, unless the profile makes the
/// motif a theme. What the other hooks find counts once.
pub trait Motif: Send + Sync + 'static {
    /// The motif's id, description, terms and example.
    fn about(&self) -> About;

    /// Looks at one ply, which knows the plies before it.
    fn on_ply(&self, _ply: &Ply, _found: &mut Findings) {}

    /// Looks at one whole line. It ends in mate, unless the motif names other
    /// [aims](About::aims).
    fn on_line(&self, _line: &Line, _found: &mut Findings) {}

    /// Looks at the position and its whole solution.
    fn on_problem(&self, _problem: &Problem, _found: &mut Findings) {}

    /// Looks at the variations in which the profile's themes are shown, once all have been found.
    fn on_themes(
        &self,
        _problem: &Problem,
        _variations: &[ThematicVariation],
        _found: &mut Findings,
    ) {
    }

    /// How near the solution comes to showing the motif, from 0 to 1. It is never scored. `compose`
    /// follows it towards a theme that is too rare to be met by chance.
    fn nearness(&self, _problem: &Problem) -> f64 {
        0.0
    }
}
