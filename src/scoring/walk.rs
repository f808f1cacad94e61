//! Steps through the lines of a solution and shows each ply to a profile's motifs.

use shakmaty::{Chess, Move, Position, Role};

use super::about::{Reach, Scope};
use super::context::{Frame, Line, OpenPlay, Ply, Problem};
use super::findings::{Accumulator, Finding, Findings, WHOLE_PROBLEM};
use super::profile::{Profile, WeightedMotif};
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::solver::{Explorer, LineEvent, Node, Tree};
use crate::task::{Aim, Stipulation};

/// The solver's limits are checked once in so many plies of a walk through single lines.
const PLIES_PER_LIMIT_CHECK: u32 = 16;
/// The same for plies that stand for many lines, which are quicker to score.
const SHARED_PLIES_PER_LIMIT_CHECK: u32 = 256;
/// A line must earn this much more than an earlier one to replace it, so rounding decides nothing.
const TIE_TOLERANCE: f64 = 1e-9;

/// A motif with its place in the profile.
type IndexedMotif<'a> = (usize, &'a WeightedMotif);

/// A depth-first walk through a solution, which collects what the motifs find.
pub struct Walk<'a> {
    profile: &'a Profile,
    /// The enabled motifs that apply to the stipulation.
    motifs: Vec<IndexedMotif<'a>>,
    problem: Problem<'a>,
    /// The plies from the diagram to where the walk stands.
    frames: Vec<Frame>,
    pub(super) accumulator: Accumulator,
    plies_seen: u32,
}

/// A line of play with the points that it earns.
#[derive(Default)]
pub(super) struct ScoredLine {
    points: f64,
    pub moves: Vec<Move>,
}

/// The motifs of a walk, grouped by how much of a line they need to see.
#[derive(Default)]
struct MotifsByReach<'a> {
    /// Those that need whole lines.
    line: Vec<IndexedMotif<'a>>,
    /// Those that look at any one ply.
    ply: Vec<IndexedMotif<'a>>,
    /// Those that look at the last ply of a line.
    mate: Vec<IndexedMotif<'a>>,
    /// Those of [`Reach::Return`].
    returns: Vec<IndexedMotif<'a>>,
    /// Those of [`Reach::Offer`].
    offers: Vec<IndexedMotif<'a>>,
}

impl<'a> MotifsByReach<'a> {
    /// Groups the motifs by how much of a line each must see. A strict motif needs whole lines, and
    /// so does every motif unless all play is scored.
    fn new(motifs: &[IndexedMotif<'a>], scored_play: ScoredPlay) -> MotifsByReach<'a> {
        let mut groups = MotifsByReach::default();
        for &(index, weighted) in motifs {
            let needs_lines = weighted.is_strict || scored_play != ScoredPlay::All;
            let reach = if needs_lines {
                Reach::Line
            } else {
                weighted.about.reach
            };
            let group = match (reach, weighted.about.scope) {
                (Reach::Line, _) => &mut groups.line,
                (Reach::Ply, Scope::Ply) => &mut groups.ply,
                (Reach::Ply, Scope::Line) => &mut groups.mate,
                (Reach::Ply, Scope::Problem) => continue,
                (Reach::Return, _) => &mut groups.returns,
                (Reach::Offer, _) => &mut groups.offers,
            };
            group.push((index, weighted));
        }
        groups
    }

    /// Whether some motif looks at a move together with an earlier move of the same man.
    fn needs_move_pairs(&self) -> bool {
        !self.returns.is_empty() || !self.offers.is_empty()
    }

    /// Whether some motif can be shown one ply in place of many lines.
    fn has_short_reach(&self) -> bool {
        !self.ply.is_empty() || !self.mate.is_empty() || self.needs_move_pairs()
    }
}

impl<'a> Walk<'a> {
    /// A walk that stands at the diagram. It empties `accumulator` and reuses its buffers.
    pub(super) fn new(
        profile: &'a Profile,
        solution: &'a Explorer,
        mut accumulator: Accumulator,
        explains: bool,
    ) -> Walk<'a> {
        let problem = Problem::new(solution, profile.piece_values);
        accumulator.reset(profile.motifs.len(), explains);
        let applies = |(_, weighted): &IndexedMotif| {
            weighted.enabled && weighted.about.covers(solution.stipulation())
        };
        let motifs = profile.motifs.iter().enumerate().filter(applies).collect();
        Walk {
            profile,
            motifs,
            problem,
            frames: Vec::new(),
            accumulator,
            plies_seen: 0,
        }
    }

    /// A walk that writes a sentence for each finding.
    pub fn explaining(profile: &'a Profile, solution: &'a Explorer) -> Walk<'a> {
        Walk::new(profile, solution, Accumulator::default(), true)
    }

    /// Makes it a walk along the main line of a combination or a study.
    pub(super) fn of_open_play(mut self, open_play: OpenPlay<'a>) -> Walk<'a> {
        self.problem.open_play = Some(open_play);
        self
    }

    /// Goes one ply deeper, and returns what is found there.
    pub fn explain(&mut self, played: Move, after: &Chess) -> Result<Vec<Finding>, Error> {
        let is_last = match self.problem.solution().stipulation().aim() {
            Aim::Mate => after.is_checkmate(),
            Aim::Stalemate => after.is_stalemate(),
            Aim::Win | Aim::Draw => {
                let length = self.problem.play().map(|play| play.main_line.len());
                length == Some(self.frames.len() + 1)
            }
        };
        self.enter(played, after, is_last, 1.0)?;
        if is_last && self.problem.open_play.is_some() {
            self.show_final_mate()?;
        }
        Ok(self.take_explained())
    }

    /// Where open play ends in the attacker's mate, shows that line to the motifs that know only
    /// mates.
    fn show_final_mate(&mut self) -> Result<(), Error> {
        if !self.position().is_checkmate() || self.position().turn() == self.problem.attacker() {
            return Ok(());
        }
        let stipulation = self.problem.solution().stipulation();
        let mate = Stipulation::mate(1)?;
        let knows_only_mates = |(_, weighted): &IndexedMotif| {
            weighted.enabled && weighted.about.covers(mate) && !weighted.about.covers(stipulation)
        };
        let motifs = self.profile.motifs.iter().enumerate();
        let motifs: Vec<IndexedMotif> = motifs.filter(knows_only_mates).collect();
        self.show_line(&motifs, 1.0)
    }

    /// Goes one ply back.
    pub fn leave(&mut self) {
        self.frames.pop();
    }

    /// Removes and returns the findings that have been given sentences so far.
    pub(super) fn take_explained(&mut self) -> Vec<Finding> {
        self.accumulator
            .explained
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// The points found so far.
    fn points(&self) -> f64 {
        let motif_points = |&(index, weighted): &IndexedMotif| {
            let terms = self.accumulator.sums[index]
                .iter()
                .flat_map(|sums| sums.iter().zip(&weighted.weights));
            terms.map(|(amount, weight)| amount * weight).sum::<f64>()
        };
        self.motifs.iter().map(motif_points).sum()
    }

    /// The longest line below `node` that earns most, of those that start with `start`.
    pub(super) fn best_line(&mut self, node: &Node, start: &[Move]) -> Result<ScoredLine, Error> {
        let is_allowed = |(played, child): &(Move, Node)| match start.first() {
            Some(required) => played == required,
            None => child.height() + 1 == node.height(),
        };
        let mut options: Vec<(Move, Node)> = node.children().filter(is_allowed).collect();
        self.sort_by_preference(node.position(), &mut options);
        let rest_of_start = start.get(1..).unwrap_or(&[]);
        let mut best = ScoredLine::default();
        for (played, child) in options {
            self.accumulator.reset(self.profile.motifs.len(), false);
            self.enter(played, child.position(), child.height() == 0, 1.0)?;
            let ply_points = self.points();
            let mut line = self.best_line(&child, rest_of_start)?;
            self.leave();
            line.points += ply_points;
            if best.moves.is_empty() || line.points > best.points + TIE_TOLERANCE {
                line.moves.insert(0, played);
                best = line;
            }
        }
        Ok(best)
    }

    /// Puts first the moves that should win a tie: the most appealing, with underpromotions last,
    /// since one that earns nothing is no better than a queen.
    fn sort_by_preference(&self, position: &Chess, options: &mut [(Move, Node)]) {
        if options.len() <= 1 {
            return;
        }
        let mut by_appeal: Vec<Move> = options.iter().map(|(played, _)| *played).collect();
        self.profile.sort_by_appeal(position, &mut by_appeal);
        options.sort_by_key(|(played, _)| {
            let is_underpromotion = played.promotion().is_some_and(|role| role != Role::Queen);
            let rank = by_appeal.iter().position(|other| other == played);
            (is_underpromotion, rank)
        });
    }

    /// Shows the whole problem to each motif.
    pub(super) fn visit_problem(&mut self) -> Result<(), Error> {
        let problem = &self.problem;
        let hook = |weighted: &WeightedMotif, found: &mut Findings| {
            weighted.motif.on_problem(problem, found)
        };
        run_hook(
            &self.motifs,
            &mut self.accumulator,
            problem,
            WHOLE_PROBLEM,
            1.0,
            hook,
        )
    }

    /// Visits the longest lines. Only the motifs that need whole lines get them one by one.
    pub(super) fn visit_tree(&mut self, tree: &Tree) -> Result<(), Error> {
        let mut groups = MotifsByReach::new(&self.motifs, self.profile.scored_play);
        if !groups.line.is_empty() {
            self.problem
                .solution()
                .check_listable(tree.root().line_count())?;
            // `enter` shows each ply to `self.motifs`, so narrow those for this part of the walk.
            std::mem::swap(&mut self.motifs, &mut groups.line);
            self.visit_longest_lines(&tree.root())?;
            std::mem::swap(&mut self.motifs, &mut groups.line);
        }
        if groups.has_short_reach() {
            self.visit_shared_plies(tree, &groups)?;
        }
        Ok(())
    }

    /// Shows the motifs of short reach each move, or pair of moves, once for all the lines that
    /// hold it.
    fn visit_shared_plies(&mut self, tree: &Tree, groups: &MotifsByReach) -> Result<(), Error> {
        let mut last_ply_motifs = groups.ply.clone();
        last_ply_motifs.retain(|(_, weighted)| weighted.reads_mating_ply);
        // The moves of `self.frames`, in the solver's form.
        let mut steps = Vec::new();
        tree.visit_longest_lines(groups.needs_move_pairs(), |line, event, line_count| {
            // Replay only the part of the line that differs from the one before.
            let common = steps
                .iter()
                .zip(line)
                .take_while(|(old, new)| old == new)
                .count();
            steps.truncate(common);
            self.frames.truncate(common);
            for &step in &line[common..] {
                let mut position = self.position().clone();
                let played = step.to_move(&position, self.problem.attacker());
                position.play_unchecked(played);
                steps.push(step);
                self.frames.push(Frame::new(played, position));
            }
            self.count_ply(SHARED_PLIES_PER_LIMIT_CHECK)?;
            match event {
                LineEvent::Move { ends: false } => self.show_ply(&groups.ply, false, line_count),
                LineEvent::Move { ends: true } => {
                    self.show_ply(&last_ply_motifs, true, line_count)?;
                    self.show_line(&groups.mate, line_count)
                }
                LineEvent::Return { ends, since } => {
                    self.problem.hidden_plies = since;
                    let result = self.show_ply(&groups.returns, ends, line_count);
                    self.problem.hidden_plies = 0;
                    result
                }
                LineEvent::Capture { ends } => self.show_ply(&groups.offers, ends, line_count),
            }
        })?;
        self.frames.clear();
        Ok(())
    }

    /// The position where the walk stands.
    fn position(&self) -> &Chess {
        self.frames
            .last()
            .map_or(self.problem.solution().position(), Frame::after)
    }

    /// Counts a ply, and checks the solver's limits once in every `interval` plies.
    #[inline]
    fn count_ply(&mut self, interval: u32) -> Result<(), Error> {
        self.plies_seen = self.plies_seen.wrapping_add(1);
        if self.plies_seen.is_multiple_of(interval) {
            self.problem.solution().check_limits()?;
        }
        Ok(())
    }

    /// Calls the ply hook of these motifs for the current ply, which lies in `line_count` lines.
    fn show_ply(
        &mut self,
        motifs: &[IndexedMotif],
        is_last: bool,
        line_count: f64,
    ) -> Result<(), Error> {
        let problem = &self.problem;
        let ply = Ply {
            problem,
            frames: &self.frames,
        };
        let hook = |weighted: &WeightedMotif, found: &mut Findings| {
            if reads_ply(weighted, &ply, is_last) {
                weighted.motif.on_ply(&ply, found);
            }
        };
        run_hook(
            motifs,
            &mut self.accumulator,
            problem,
            ply.number(),
            line_count,
            hook,
        )
    }

    /// Calls the line hook of these motifs for the line that ends with the current ply.
    fn show_line(&mut self, motifs: &[IndexedMotif], line_count: f64) -> Result<(), Error> {
        let problem = &self.problem;
        let mate = Ply {
            problem,
            frames: &self.frames,
        };
        let hook = |weighted: &WeightedMotif, found: &mut Findings| {
            weighted.motif.on_line(&Line { mate }, found)
        };
        run_hook(
            motifs,
            &mut self.accumulator,
            problem,
            mate.number(),
            line_count,
            hook,
        )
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

    /// Goes one ply deeper and shows the ply to each motif, and also the line if it `is_last`.
    fn enter(
        &mut self,
        played: Move,
        after: &Chess,
        is_last: bool,
        line_count: f64,
    ) -> Result<(), Error> {
        self.count_ply(PLIES_PER_LIMIT_CHECK)?;
        self.frames.push(Frame::new(played, after.clone()));
        let problem = &self.problem;
        let ply = Ply {
            problem,
            frames: &self.frames,
        };
        let hook = |weighted: &WeightedMotif, found: &mut Findings| {
            if reads_ply(weighted, &ply, is_last) {
                weighted.motif.on_ply(&ply, found);
            }
            if is_last {
                weighted.motif.on_line(&Line { mate: ply }, found);
            }
        };
        run_hook(
            &self.motifs,
            &mut self.accumulator,
            problem,
            ply.number(),
            line_count,
            hook,
        )
    }
}

/// Whether the profile lets a motif see this ply.
fn reads_ply(weighted: &WeightedMotif, ply: &Ply, is_last: bool) -> bool {
    let is_mating_ply = is_last && (ply.problem.open_play.is_none() || ply.after().is_checkmate());
    weighted.plies.includes(ply.is_attack()) && (weighted.reads_mating_ply || !is_mating_ply)
}

/// Calls `hook` for each motif, and then returns any limit or error that they ran into.
#[inline]
fn run_hook(
    motifs: &[IndexedMotif],
    accumulator: &mut Accumulator,
    problem: &Problem,
    ply: usize,
    line_count: f64,
    hook: impl Fn(&WeightedMotif, &mut Findings),
) -> Result<(), Error> {
    let attacker = problem.attacker();
    for &(motif_index, weighted) in motifs {
        let mut found = Findings {
            accumulator,
            about: &weighted.about,
            weights: &weighted.weights,
            made_by: weighted.made_by,
            is_strict: weighted.is_strict,
            motif_index,
            ply,
            attacker,
            line_count,
        };
        hook(weighted, &mut found);
    }
    if problem.failure.borrow().is_none() && accumulator.error.is_none() {
        return Ok(());
    }
    let motif_error = accumulator.error.take().map(Error::Motif);
    problem.failure.take().or(motif_error).map_or(Ok(()), Err)
}
