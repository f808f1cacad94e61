//! What can be wrong with a setting, what that costs, and how it is told.

use shakmaty::{Chess, Color, Move, Position};

use super::scheme::SchemePart;
use crate::solver::{PackedMove, SolverBoard};
use crate::task::notation::{self, Numbering};
use crate::task::position;
use crate::text;

const MAX_MOVES_NAMED: usize = 5;

/// The kinds of fault. Each says what the fault's moves are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A king is attacked in the diagram, by these captures of him.
    Check,
    /// The position does not look as if it came from a game.
    Unreachable,
    /// The next move of a line is not legal.
    Unplayable,
    /// The line's last move should mate and gives no check, or should stalemate and gives one.
    WrongEnding,
    /// These defences escape.
    Refuted,
    /// A try has these refutations besides the one that it should have.
    FurtherRefutation,
    /// A try succeeds, or these moves answer the defence that should refute it.
    Unrefuted,
    /// These first moves solve too. In help play they are the moves of some further solutions,
    /// and the fault's line is one of those.
    Cook,
    /// The solution ends too soon.
    Short,
    /// There are fewer solutions than intended.
    MissingSolution,
    /// A twin has the solution of an earlier part.
    RepeatedSolution,
    /// A first move that should wait has these threats.
    Threat,
    /// A first move that should wait gives check.
    CheckingKey,
    /// These moves do as well as the one that a line gives.
    Dual,
    /// These moves are a dual outside the given lines, or promote to a lesser piece.
    MinorDual,
}

impl FaultKind {
    /// What a search pays for a fault of this kind with so many moves. The first move costs most, so
    /// that one fault with several moves is nearer to sound than several faults.
    pub fn cost(self, count: usize) -> f64 {
        use FaultKind::*;
        let (first, further) = match self {
            Check => (100.0, 5.0),
            Unplayable => (8.0, 0.0),
            WrongEnding | MissingSolution => (4.0, 3.0),
            Unreachable | Short | RepeatedSolution | CheckingKey => (2.5, 0.0),
            Refuted => (1.6, 1.3),
            FurtherRefutation | Unrefuted | Cook | Threat => (1.2, 0.8),
            Dual => (1.0, 0.6),
            MinorDual => (0.35, 0.15),
        };
        first + further * (count.max(1) as f64).log2()
    }

    /// Whether a problem with it is still sound, and shows its scheme.
    pub fn is_minor(self) -> bool {
        self == FaultKind::MinorDual
    }
}

/// One thing that is wrong with a setting. Its moves and its board are the solver's.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The index of the scheme's part.
    pub part: usize,
    /// The side that plays up the solver's board.
    pub attacker: Color,
    /// The moves that lead to it. [`PackedMove::NONE`] is a pass.
    pub line: Vec<PackedMove>,
    /// The men after those moves.
    pub board: SolverBoard,
    /// The moves that should not be possible there.
    pub moves: Vec<PackedMove>,
}

impl Fault {
    /// A phrase such as "1.Qe2 is refuted by 1...Kd4". `start` is the position of its part.
    pub fn describe(&self, start: &Chess, part: &SchemePart) -> String {
        use FaultKind::*;
        let numbering = Numbering::new(start, part.stipulation);
        let (line, end) = self.replay(start, numbering);
        let is_help_play = part.stipulation.genre().is_help();
        let follows_pass = self.line.last() == Some(&PackedMove::NONE);
        let moves = || self.list_moves(&end, numbering);
        let aim = part.stipulation.aim().name();
        match self.kind {
            Check => "a king is in check".into(),
            Unreachable => "the position does not look as if it came from a game".into(),
            Unplayable if line.is_empty() => "the first move of a line is not legal".into(),
            Unplayable => format!("after {line}, the next move of the line is not legal"),
            WrongEnding => format!("{line} is no {aim}"),
            Refuted if self.moves.is_empty() => format!("{line} ends the play in the wrong way"),
            Refuted => format!("{line} fails to {}", moves()),
            FurtherRefutation => format!("the try {line} fails also to {}", moves()),
            Unrefuted if self.moves.is_empty() => format!("the try {line} has no refutation"),
            Unrefuted => format!("{line} is no refutation, because of {}", moves()),
            Cook if is_help_play && line.is_empty() => "it has further solutions".into(),
            Cook if is_help_play => format!("it is also solved by {line}"),
            Cook => format!("it is cooked by {}", moves()),
            Short => format!("{line} solves it in fewer moves"),
            MissingSolution if line.is_empty() => "a solution is missing".into(),
            MissingSolution => format!("{line} leads to no solution"),
            RepeatedSolution => "it repeats the solution of an earlier part".into(),
            Threat => format!("{line} threatens {}", moves()),
            CheckingKey => format!("{line} gives check"),
            Dual if follows_pass => format!("{line} also threatens {}", moves()),
            MinorDual if follows_pass => format!("{line} has several threats, such as {}", moves()),
            Dual | MinorDual => format!("{line} has the dual {}", moves()),
        }
    }

    /// The line in words, and the position after it.
    fn replay(&self, start: &Chess, numbering: Numbering) -> (String, Chess) {
        let mut position = start.clone();
        let mut words = Vec::new();
        let mut follows_move = false;
        for (ply, &packed) in self.line.iter().enumerate() {
            if packed == PackedMove::NONE {
                position = position::after_pass(&position).unwrap_or(position);
                follows_move = false;
                continue;
            }
            let played = packed.to_move(&position, self.attacker);
            let before = notation::before(&position, played);
            let label = numbering.label_of(before.turn(), ply);
            let is_implied = follows_move && label.ends_with("...");
            let number = if is_implied { "" } else { &label };
            words.push(format!("{number}{}", notation::san(&before, played)));
            notation::play(&mut position, played);
            follows_move = true;
        }
        (words.join(" "), position)
    }

    /// Lists the first few of its moves, which are played in `position`.
    fn list_moves(&self, position: &Chess, numbering: Numbering) -> String {
        let name = |played: Move| {
            let before = notation::before(position, played);
            numbering.label(self.line.len()) + &*notation::san(&before, played)
        };
        let moves = self.moves.iter();
        let names = moves.map(|packed| name(packed.to_move(position, self.attacker)));
        text::short_list(names.collect(), MAX_MOVES_NAMED)
    }
}
