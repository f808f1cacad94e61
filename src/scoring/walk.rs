//! Steps through the lines of a solution and shows each ply to a profile's motifs.

use shakmaty::{Chess, Move, Position, Role};

use super::about::{Reach, Scope};
use super::context::{Frame, Line, Ply, Problem};
use super::findings::{Finding, Findings, Sheet};
use super::profile::{Priced, Profile};
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::solver::Explorer;
use crate::solver::Sight;
use crate::solver::{Node, Tree};
use crate::task::Aim;

pub struct Walk<'a> {
    profile: &'a Profile,
    /// The motifs that apply, with their places in the profile.
    motifs: Vec<(usize, &'a Priced)>,
    problem: Problem<'a>,
    frames: Vec<Frame>,
    pub(super) sheet: Sheet,
    plies_seen: u32,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        profile: &'a Profile,
        solution: &'a Explorer,
        mut sheet: Sheet,
        explains: bool,
    ) -> Walk<'a> {
        let problem = Problem::new(solution, profile.piece_values);
        sheet.reset(profile.motifs.len(), explains);
        let applies = |(_, priced): &(usize, &Priced)| {
            priced.enabled && priced.about.covers(solution.stipulation())
        };
        let motifs = profile.motifs.iter().enumerate().filter(applies).collect();
        Walk {
            profile,
            motifs,
            problem,
            frames: Vec::new(),
            sheet,
            plies_seen: 0,
        }
    }

    /// A walk that writes a sentence for each finding.
    pub fn explaining(profile: &'a Profile, solution: &'a Explorer) -> Walk<'a> {
        Walk::new(profile, solution, Sheet::default(), true)
    }

    /// Goes one ply deeper, and returns what is found there.
    pub fn explain(&mut self, played: Move, after: &Chess) -> Result<Vec<Finding>, Error> {
        let ends = match self.problem.solution().stipulation().aim() {
            Aim::Mate => after.is_checkmate(),
            Aim::Stalemate => after.is_stalemate(),
        };
        self.enter(played, after, ends, 1.0)?;
        Ok(self.take_explained())
    }

    /// Goes one ply back.
    pub fn leave(&mut self) {
        self.frames.pop();
    }

    pub(super) fn take_explained(&mut self) -> Vec<Finding> {
        self.sheet
            .explained
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// The points found so far.
    fn points(&self) -> f64 {
        let of_motif = |&(index, priced): &(usize, &Priced)| {
            let terms = self.sheet.sums[index]
                .iter()
                .flat_map(|sums| sums.iter().zip(&priced.weights));
            terms.map(|(amount, weight)| amount * weight).sum::<f64>()
        };
        self.motifs.iter().map(of_motif).sum()
    }

    /// The longest line below `node` that earns most, of those that start with `start`.
    pub(super) fn best_line(
        &mut self,
        node: &Node,
        start: &[Move],
    ) -> Result<(f64, Vec<Move>), Error> {
        let is_allowed = |(played, child): &(Move, Node)| {
            start
                .first()
                .map_or(child.height() + 1 == node.height(), |first| first == played)
        };
        let mut options: Vec<(Move, Node)> = node.children().filter(is_allowed).collect();
        let mut order: Vec<Move> = options.iter().map(|(played, _)| *played).collect();
        if order.len() > 1 {
            self.profile.sort_by_appeal(node.position(), &mut order);
            // A lesser promotion that earns nothing is no better than a queen.
            let is_lesser =
                |played: &Move| played.promotion().is_some_and(|role| role != Role::Queen);
            options.sort_by_key(|(played, _)| {
                (
                    is_lesser(played),
                    order.iter().position(|other| other == played),
                )
            });
        }
        let mut best = (0.0, Vec::new());
        for (played, child) in options {
            self.sheet.reset(self.profile.motifs.len(), false);
            self.enter(played, child.position(), child.height() == 0, 1.0)?;
            let own = self.points();
            let (later, rest) = self.best_line(&child, start.get(1..).unwrap_or(&[]))?;
            self.leave();
            if best.1.is_empty() || own + later > best.0 + 1e-9 {
                best = (own + later, [vec![played], rest].concat());
            }
        }
        Ok(best)
    }

    pub(super) fn visit_problem(&mut self) -> Result<(), Error> {
        let problem = &self.problem;
        show(
            &self.motifs,
            &mut self.sheet,
            problem,
            0,
            1.0,
            |priced, found| {
                priced.motif.on_problem(problem, found);
            },
        )
    }

    /// Visits the longest lines. Only the motifs that need whole lines get them one by one.
    pub(super) fn visit_tree(&mut self, tree: &Tree) -> Result<(), Error> {
        let all = std::mem::take(&mut self.motifs);
        let reach = |priced: &Priced| {
            if priced.is_strict || self.profile.scored_play != ScoredPlay::All {
                Reach::Line
            } else {
                priced.about.reach
            }
        };
        let of = |wanted: Reach, scope: Option<Scope>| -> Vec<(usize, &Priced)> {
            all.iter()
                .copied()
                .filter(|(_, priced)| {
                    reach(priced) == wanted && scope.is_none_or(|scope| scope == priced.about.scope)
                })
                .collect()
        };
        let groups = [
            of(Reach::Ply, Some(Scope::Ply)),
            of(Reach::Ply, Some(Scope::Line)),
            of(Reach::Return, None),
            of(Reach::Offer, None),
        ];
        self.motifs = of(Reach::Line, None);
        if !self.motifs.is_empty() {
            self.problem
                .solution()
                .check_listable(tree.root().line_count())?;
            self.visit_longest_lines(&tree.root())?;
        }
        if groups.iter().any(|group| !group.is_empty()) {
            self.visit_shared(tree, groups)?;
        }
        self.motifs = all;
        Ok(())
    }

    fn visit_shared(
        &mut self,
        tree: &Tree,
        [of_plies, of_mates, of_returns, of_offers]: [Vec<(usize, &Priced)>; 4],
    ) -> Result<(), Error> {
        let of_last_plies: Vec<_> = of_plies
            .iter()
            .copied()
            .filter(|(_, priced)| priced.mating_ply)
            .collect();
        let mut steps = Vec::new();
        tree.survey(
            !of_returns.is_empty() || !of_offers.is_empty(),
            |line, sight, weight| {
                let common = steps
                    .iter()
                    .zip(line)
                    .take_while(|(old, new)| old == new)
                    .count();
                steps.truncate(common);
                self.frames.truncate(common);
                for &step in &line[common..] {
                    let mut after = self
                        .frames
                        .last()
                        .map_or(self.problem.solution().position(), Frame::after)
                        .clone();
                    let played = steps
                        .push_mut(step)
                        .to_move(&after, self.problem.attacker());
                    after.play_unchecked(played);
                    self.frames.push(Frame::new(played, after));
                }
                self.plies_seen = self.plies_seen.wrapping_add(1);
                if self.plies_seen.is_multiple_of(256) {
                    self.problem.solution().check_limits()?;
                }
                let (motifs, ends, hidden_plies) = match sight {
                    Sight::Move { ends } => {
                        (if ends { &of_last_plies } else { &of_plies }, ends, 0)
                    }
                    Sight::Return { ends, since } => (&of_returns, ends, since),
                    Sight::Capture { ends } => (&of_offers, ends, 0),
                };
                self.problem.hidden_plies = hidden_plies;
                let ply = Ply {
                    problem: &self.problem,
                    frames: &self.frames,
                };
                show(
                    motifs,
                    &mut self.sheet,
                    &self.problem,
                    line.len(),
                    weight,
                    |priced, found| {
                        if priced.plies.includes(ply.is_attack()) && (priced.mating_ply || !ends) {
                            priced.motif.on_ply(&ply, found);
                        }
                    },
                )?;
                let of_mates = if sight == (Sight::Move { ends: true }) {
                    &of_mates[..]
                } else {
                    &[]
                };
                show(
                    of_mates,
                    &mut self.sheet,
                    &self.problem,
                    line.len(),
                    weight,
                    |priced, found| priced.motif.on_line(&Line { mate: ply }, found),
                )
            },
        )?;
        self.problem.hidden_plies = 0;
        self.frames.clear();
        Ok(())
    }

    /// Visits the longest lines below `node`, a shared prefix once for all its lines.
    fn visit_longest_lines(&mut self, node: &Node) -> Result<(), Error> {
        for (played, child) in node.children() {
            if child.height() + 1 == node.height() {
                let lines = child.longest_lines() as f64;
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
        let ply = Ply {
            problem: &self.problem,
            frames: &self.frames,
        };
        show(
            &self.motifs,
            &mut self.sheet,
            &self.problem,
            ply.number(),
            weight,
            |priced, found| {
                if priced.plies.includes(ply.is_attack()) && (priced.mating_ply || !mates) {
                    priced.motif.on_ply(&ply, found);
                }
                if mates {
                    priced.motif.on_line(&Line { mate: ply }, found);
                }
            },
        )
    }
}

#[inline]
fn show(
    motifs: &[(usize, &Priced)],
    sheet: &mut Sheet,
    problem: &Problem,
    ply: usize,
    weight: f64,
    hook: impl Fn(&Priced, &mut Findings),
) -> Result<(), Error> {
    let attacker = problem.attacker();
    for &(index, priced) in motifs {
        let (about, weights, made_by) = (&*priced.about, &priced.weights[..], priced.made_by);
        hook(
            priced,
            &mut Findings {
                sheet,
                about,
                weights,
                made_by,
                is_strict: priced.is_strict,
                index,
                ply,
                attacker,
                weight,
            },
        );
    }
    if problem.failure.borrow().is_none() && sheet.fault.is_none() {
        return Ok(());
    }
    problem
        .failure
        .take()
        .or(sheet.fault.take().map(Error::Motif))
        .map_or(Ok(()), Err)
}
