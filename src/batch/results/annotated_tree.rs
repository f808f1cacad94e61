//! The part of a solution that a game file or a page has room for, with the findings at each move.

use shakmaty::Move;

use crate::play::VariationKind;
use crate::scoring::Finding;
use crate::solver::Analysis;

#[derive(Clone, Debug, Default)]
pub struct AnnotatedTree {
    /// The first moves, the main line's first.
    pub branches: Vec<Branch>,
    /// Whether some moves were left out for lack of room.
    pub is_pruned: bool,
    /// The threats, tries and set play that a page prints.
    pub analysis: Option<Analysis>,
    /// Whether the branches have every correct move against the best defence.
    pub has_every_choice: bool,
    /// A tree that has them, where the branches follow only the line of a game.
    pub choices: Option<Box<AnnotatedTree>>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub played: Move,
    pub findings: Vec<Finding>,
    pub replies: Vec<Branch>,
    /// 0 on the main line. The higher it is, the less the move would be missed.
    pub order: usize,
    /// Why each variation that starts with this move is given.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: VariationKind,
    /// A sentence, or nothing.
    pub text: String,
}

impl Branch {
    /// A move with nothing after it.
    pub fn new(played: Move, order: usize) -> Branch {
        Branch {
            played,
            findings: Vec::new(),
            replies: Vec::new(),
            order,
            remarks: Vec::new(),
        }
    }
}
