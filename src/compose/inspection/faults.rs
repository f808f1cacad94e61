//! What the inspection of one part works with: its lines, and the list of its faults.

use shakmaty::Color;

use crate::compose::fault::{Fault, FaultKind};
use crate::compose::scheme::Line;
use crate::error::Limit;
use crate::solver::{ATTACKER, DEFENDER, PackedMove, SolverBoard};
use crate::task::Aim;

/// So many cooks are counted. More are no worse.
const MAX_COOKS: usize = 256;

/// A [`Line`] in the solver's moves. [`PackedMove::NONE`] is a pass.
pub struct PackedLine {
    pub moves: Vec<PackedMove>,
    pub line: Line,
}

impl PackedLine {
    pub fn new(line: &Line, attacker: Color) -> PackedLine {
        let pack = |played| PackedMove::from_move(played, attacker);
        let moves = line.moves.iter();
        PackedLine {
            moves: moves
                .map(|played| played.map_or(PackedMove::NONE, pack))
                .collect(),
            line: line.clone(),
        }
    }

    /// Whether its move at this ply is marked as the mate.
    pub fn ends_at(&self, ply: usize) -> bool {
        self.line.ends_in_mate && self.moves.len() == ply + 1
    }
}

/// Why an inspection ends early.
pub enum Stop {
    /// The faults cost more than the bound.
    TooCostly,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

/// The faults that have been found, and where the inspection stands.
pub struct Faults {
    pub list: Vec<Fault>,
    pub cost: f64,
    /// The most that they may cost.
    pub bound: f64,
    /// Whether minor faults cost anything.
    pub counts_minor: bool,
    pub part: usize,
    pub attacker: Color,
    /// The moves to the position that is being looked at.
    pub line: Vec<PackedMove>,
}

impl Faults {
    /// Adds a fault of the current position, which is `board`.
    pub fn add(
        &mut self,
        kind: FaultKind,
        board: &SolverBoard,
        moves: Vec<PackedMove>,
    ) -> Result<(), Stop> {
        self.add_counted(kind, moves.len(), board, moves)
    }

    /// Like [`Faults::add`], where the number of moves is not what grades the fault.
    pub fn add_counted(
        &mut self,
        kind: FaultKind,
        count: usize,
        board: &SolverBoard,
        moves: Vec<PackedMove>,
    ) -> Result<(), Stop> {
        if self.counts_minor || !kind.is_minor() {
            self.cost += kind.cost(count);
        }
        self.list.push(Fault {
            kind,
            part: self.part,
            attacker: self.attacker,
            line: self.line.clone(),
            board: *board,
            moves,
        });
        if self.cost > self.bound {
            return Err(Stop::TooCostly);
        }
        Ok(())
    }

    /// How many cooks the bound leaves room for. One more need be sought, and no further.
    pub fn affordable_cooks(&self) -> usize {
        let is_affordable = |&count: &usize| self.cost + FaultKind::Cook.cost(count) <= self.bound;
        (1..MAX_COOKS).take_while(is_affordable).count()
    }

    /// Adds what keeps `SIDE`, who is to move, from being mated or stalemated as the aim asks.
    pub fn expect_end<const SIDE: usize>(
        &mut self,
        board: &SolverBoard,
        aim: Aim,
    ) -> Result<(), Stop> {
        let mut escapes = board.legal_moves::<SIDE>().to_vec();
        if board.is_in_check::<SIDE>() != (aim == Aim::Mate) {
            // The side that is not in check has many moves, but only its king's are a guide.
            escapes.retain(|escape| escape.from() == board.king[SIDE]);
            self.add(FaultKind::WrongEnding, board, Vec::new())?;
        }
        if escapes.is_empty() {
            return Ok(());
        }
        self.add(FaultKind::Refuted, board, escapes)
    }
}

/// The board after a move of either side, if it is legal.
pub fn play_if_legal(board: &SolverBoard, mv: PackedMove) -> Option<SolverBoard> {
    if board.men[ATTACKER].contains(mv.from()) {
        board.play_if_legal::<ATTACKER>(mv)
    } else {
        board.play_if_legal::<DEFENDER>(mv)
    }
}
