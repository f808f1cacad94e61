//! How a search tells of its progress.

use shakmaty::Color;

use crate::solver::board::PackedMove;
use crate::task::Stipulation;

/// Hears from every thread of a search.
pub trait Watcher: Sync {
    /// A search begins, in which this side is the attacker.
    fn start(&self, stipulation: Stipulation, attacker: Color);

    /// The search goes on. This is called some thousand times a second.
    fn tick(&self);

    /// About this share of the work is done, from 0 to 1.
    fn advance(&self, share: f64);

    /// A key or a line solves the problem. Each is told once.
    fn find(&self, moves: &[PackedMove]);
}

impl Watcher for () {
    fn start(&self, _: Stipulation, _: Color) {}
    fn tick(&self) {}
    fn advance(&self, _: f64) {}
    fn find(&self, _: &[PackedMove]) {}
}
