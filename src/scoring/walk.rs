//! Steps through the lines of a solution and shows each ply to a profile's motifs.

use shakmaty::{Chess, Move, Position};

use super::context::{Frame, Line, Ply, Problem};
use super::evaluation::Finding;
use super::findings::{Findings, Sheet};
use super::profile::{Priced, Profile};
use crate::{Error, Node, Solution};

pub struct Walk<'a> {
    profile: &'a Profile,
    problem: Problem<'a>,
    frames: Vec<Frame>,
    pub(super) sheet: Sheet,
    plies_seen: u32,
}

impl<'a> Walk<'a> {
    pub(super) fn new(profile: &'a Profile, solution: &'a Solution, explains: bool) -> Walk<'a> {
        let problem = Problem::new(solution, profile.piece_values);
        let sheet = Sheet::new(profile, explains);
        Walk { profile, problem, frames: Vec::new(), sheet, plies_seen: 0 }
    }

    /// A walk that writes a sentence for each finding.
    pub fn explaining(profile: &'a Profile, solution: &'a Solution) -> Walk<'a> {
        Walk::new(profile, solution, true)
    }

    /// Goes one ply deeper, and returns what is found there.
    pub fn explain(&mut self, played: Move, after: &Chess) -> Result<Vec<Finding>, Error> {
        self.enter(played, after, after.is_checkmate(), 1.0)?;
        Ok(self.take_explained())
    }

    /// Goes one ply back.
    pub fn leave(&mut self) {
        self.frames.pop();
    }

    pub(super) fn take_explained(&mut self) -> Vec<Finding> {
        self.sheet.explained.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn visit_problem(&mut self) -> Result<(), Error> {
        let problem = &self.problem;
        show(self.profile, &mut self.sheet, problem, 0, 1.0, |priced, found| {
            priced.motif.on_problem(problem, found);
        })
    }

    /// Visits the longest lines below `node`, a shared prefix once for all its lines.
    pub(super) fn visit_longest_lines(&mut self, node: &Node) -> Result<(), Error> {
        for (played, child) in node.children() {
            if child.height() + 1 == node.height() {
                let lines = child.longest_lines().into();
                self.enter(played, child.position(), child.height() == 0, lines)?;
                self.visit_longest_lines(&child)?;
                self.leave();
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        played: Move,
        after: &Chess,
        mates: bool,
        weight: f64,
    ) -> Result<(), Error> {
        self.plies_seen += 1;
        if self.plies_seen.is_multiple_of(16) {
            self.problem.solution().check_limits()?;
        }
        self.frames.push(Frame::new(played, after.clone()));
        let ply = Ply { problem: &self.problem, frames: &self.frames };
        show(self.profile, &mut self.sheet, &self.problem, ply.number(), weight, |priced, found| {
            if priced.plies.includes(ply.is_attack()) && (priced.mating_ply || !mates) {
                priced.motif.on_ply(&ply, found);
            }
            if mates {
                priced.motif.on_line(&Line { mate: ply }, found);
            }
        })
    }
}

fn show(
    profile: &Profile,
    sheet: &mut Sheet,
    problem: &Problem,
    ply: usize,
    weight: f64,
    hook: impl Fn(&Priced, &mut Findings),
) -> Result<(), Error> {
    let attacker = problem.attacker();
    for (index, priced) in profile.motifs.iter().enumerate().filter(|(_, priced)| priced.enabled) {
        hook(priced, &mut Findings { sheet, priced, index, ply, attacker, weight });
    }
    problem.failure.take().or(sheet.fault.take().map(Error::Motif)).map_or(Ok(()), Err)
}
