//! Inspects each part of a setting in turn.

use shakmaty::{Board, Chess, Color};

use super::faults::{Faults, PackedLine, Stop};
use super::forced_play::{ForcedPlay, Play};
use super::help_play::HelpPlay;
use crate::compose::draft::Draft;
use crate::compose::fault::{Fault, FaultKind};
use crate::compose::pseudo_legal;
use crate::compose::scheme::{Scheme, SchemePart};
use crate::error::Limit;
use crate::solver::{Explorer, PackedMove, Search, Solution, Solver, SolverBoard, oriented};

/// What is wrong with a setting, and what it has.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    pub faults: Vec<Fault>,
    /// What the faults cost together.
    pub cost: f64,
    /// Whether it went to the end. If not, the last fault passed the bound, or a part is not legal.
    pub is_complete: bool,
    /// The parts that have been solved.
    pub parts: Vec<SolvedPart>,
}

/// The diagram or a twin, with its intended solutions.
#[derive(Clone, Debug)]
pub struct SolvedPart {
    pub position: Chess,
    /// Help play has only `is_solved`.
    pub play: Play,
    /// Forced play has none.
    help_lines: Vec<Vec<PackedMove>>,
}

impl Inspection {
    /// Whether it has no fault but minor ones.
    pub fn is_sound(&self) -> bool {
        self.is_complete && self.faults.iter().all(|fault| fault.kind.is_minor())
    }

    /// Whether every part has play in which motifs can be sought: an intended solution, or a key that
    /// is refuted but has a variation.
    pub fn has_play(&self) -> bool {
        let has_play = |part: &SolvedPart| part.play.is_solved || part.play.defenders.any();
        let is_unplayable = |fault: &Fault| fault.kind == FaultKind::Unplayable;
        self.is_complete
            && self.parts.iter().all(has_play)
            && !self.faults.iter().any(is_unplayable)
    }

    /// The keys of each part of forced play.
    pub fn keys(&self) -> Vec<Vec<PackedMove>> {
        self.parts
            .iter()
            .map(|part| part.play.keys.clone())
            .collect()
    }

    /// Whether its intended solutions are those of another: the same keys, or the same lines.
    pub fn has_solutions_of(&self, other: &Inspection) -> bool {
        let mut pairs = self.parts.iter().zip(&other.parts);
        pairs.all(|(a, b)| a.play.keys == b.play.keys && a.help_lines == b.help_lines)
    }

    /// The number of different threats and dual-free answers after its keys.
    pub fn answer_count(&self) -> usize {
        self.parts.iter().map(|part| part.play.answers.len()).sum()
    }

    /// A phrase for one of the faults of a complete inspection.
    pub fn describe(&self, fault: &Fault, scheme: &Scheme) -> String {
        fault.describe(&self.parts[fault.part].position, &scheme.parts[fault.part])
    }
}

/// A part of the scheme, ready for the solver.
struct PreparedPart<'a> {
    part: &'a SchemePart,
    attacker: Color,
    /// Sorted, so that lines which start alike are neighbours.
    lines: Vec<PackedLine>,
    search: Search<'a>,
}

pub struct Inspector<'a> {
    scheme: &'a Scheme,
    solver: &'a Solver,
    parts: Vec<PreparedPart<'a>>,
}

impl<'a> Inspector<'a> {
    pub fn new(scheme: &'a Scheme, solver: &'a Solver) -> Inspector<'a> {
        let prepare = |part: &'a SchemePart| {
            let attacker = if part.stipulation.genre().is_help() {
                !part.doomed_side()
            } else {
                part.turn
            };
            let lines = part
                .lines
                .iter()
                .map(|line| PackedLine::new(line, attacker));
            let mut lines: Vec<PackedLine> = lines.collect();
            lines.sort_by(|a, b| a.moves.cmp(&b.moves));
            PreparedPart {
                part,
                attacker,
                lines,
                search: solver.search(part.stipulation),
            }
        };
        Inspector {
            scheme,
            solver,
            parts: scheme.parts.iter().map(prepare).collect(),
        }
    }

    /// Finds the faults of a draft, until they cost more than `bound`.
    pub fn inspect(&mut self, draft: &Draft, bound: f64) -> Result<Inspection, Limit> {
        self.run(draft, bound, true)
    }

    /// Finds the faults of a draft, up to the first that is not a minor one.
    pub fn inspect_while_sound(&mut self, draft: &Draft) -> Result<Inspection, Limit> {
        self.run(draft, 0.0, false)
    }

    fn run(&mut self, draft: &Draft, bound: f64, counts_minor: bool) -> Result<Inspection, Limit> {
        let mut faults = Faults {
            list: Vec::new(),
            cost: 0.0,
            bound,
            counts_minor,
            part: 0,
            attacker: Color::White,
            line: Vec::new(),
        };
        let mut parts = Vec::new();
        let is_complete = match self.inspect_parts(draft, &mut faults, &mut parts) {
            Ok(()) => parts.len() == self.parts.len(),
            Err(Stop::TooCostly) => false,
            Err(Stop::Limit(limit)) => return Err(limit),
        };
        Ok(Inspection {
            faults: faults.list,
            cost: faults.cost,
            is_complete,
            parts,
        })
    }

    fn inspect_parts(
        &mut self,
        draft: &Draft,
        faults: &mut Faults,
        solved: &mut Vec<SolvedPart>,
    ) -> Result<(), Stop> {
        let mut positions = Vec::new();
        for (index, prepared) in self.parts.iter().enumerate() {
            faults.part = index;
            faults.attacker = prepared.attacker;
            let Some(board) = draft.board_of(self.scheme, index) else {
                return Ok(());
            };
            add_checks(&board, prepared, self.scheme.tolerance.check, faults)?;
            positions.extend(self.scheme.position(board, prepared.part.turn));
        }
        if !faults.list.is_empty() || positions.len() < self.parts.len() {
            return Ok(());
        }
        for (index, position) in positions.into_iter().enumerate() {
            let prepared = &mut self.parts[index];
            faults.part = index;
            faults.attacker = prepared.attacker;
            let board = SolverBoard::new(&position, prepared.attacker);
            let earlier_keys = draft.keys.get(index).map_or(&[][..], Vec::as_slice);
            let part = prepared.solve(position, &board, earlier_keys, faults)?;
            if prepared.lines.is_empty() && solved.iter().any(|earlier| part.repeats(earlier)) {
                faults.add(FaultKind::RepeatedSolution, &board, Vec::new())?;
            }
            if !self.scheme.is_reachable(&part.position) {
                faults.add(FaultKind::Unreachable, &board, Vec::new())?;
            }
            solved.push(part);
        }
        Ok(())
    }

    /// The intended solutions of each part, as if there were no others. The inspection must have found
    /// that they work.
    pub fn solutions(&self, inspection: &Inspection) -> Vec<Explorer> {
        let mut solutions: Vec<Explorer> = Vec::new();
        for (solved, prepared) in inspection.parts.iter().zip(&self.parts) {
            let stipulation = prepared.part.stipulation;
            let position = &solved.position;
            let solution = if stipulation.genre().is_help() {
                let unpack = |line: &Vec<_>| PackedMove::to_line(line, position, prepared.attacker);
                let lines = solved.help_lines.iter().map(unpack).collect();
                Solution::from_lines(position, stipulation, lines)
            } else {
                let moves = stipulation.moves() as u8;
                Solution::from_keys(position, stipulation, moves, &solved.play.keys)
            };
            let earlier = solutions.iter().map(|earlier| Solution::clone(earlier));
            let solution = self.solver.explore(solution).following(earlier);
            solutions.push(solution.intending(prepared.part.solutions));
        }
        solutions
    }
}

impl PreparedPart<'_> {
    fn solve(
        &mut self,
        position: Chess,
        board: &SolverBoard,
        earlier_keys: &[PackedMove],
        faults: &mut Faults,
    ) -> Result<SolvedPart, Stop> {
        let stipulation = self.part.stipulation;
        let search = &mut self.search;
        let mut play = Play::default();
        let mut help_lines = Vec::new();
        if stipulation.genre().is_help() {
            let mut help_play = HelpPlay {
                search,
                faults,
                stipulation,
            };
            help_lines = help_play.inspect(board, &self.lines, self.part.solutions)?;
            play.is_solved = !help_lines.is_empty();
        } else {
            let mut forced_play = ForcedPlay {
                search,
                faults,
                play: &mut play,
            };
            forced_play.inspect(board, &self.lines, self.part.solutions, earlier_keys)?;
        }
        Ok(SolvedPart {
            position,
            play,
            help_lines,
        })
    }
}

impl SolvedPart {
    /// Whether it has a key of another part, or starts or ends one of its lines alike.
    fn repeats(&self, other: &SolvedPart) -> bool {
        let shares_an_end = |own: &Vec<PackedMove>| {
            let mut others = other.help_lines.iter();
            others.any(|other| own.first() == other.first() || own.last() == other.last())
        };
        let mut keys = self.play.keys.iter();
        keys.any(|key| other.play.keys.contains(key)) || self.help_lines.iter().any(shares_an_end)
    }
}

/// Adds a fault for each king that is attacked in the diagram, and may not be.
fn add_checks(
    board: &Board,
    prepared: &PreparedPart,
    may_start_in_check: bool,
    faults: &mut Faults,
) -> Result<(), Stop> {
    for side in Color::ALL {
        let checkers = pseudo_legal::checkers(board, side);
        let is_allowed = may_start_in_check && side == prepared.part.turn;
        if let Some(king) = board
            .king_of(side)
            .filter(|_| checkers.any() && !is_allowed)
        {
            let orient = |square| oriented(square, prepared.attacker);
            let capture = |from| PackedMove::normal(orient(from), orient(king));
            let captures = checkers.into_iter().map(capture).collect();
            let board = SolverBoard::of_men(board, prepared.attacker);
            faults.add(FaultKind::Check, &board, captures)?;
        }
    }
    Ok(())
}
