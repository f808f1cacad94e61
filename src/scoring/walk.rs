//! Steps through the lines of a solution and shows each ply to a profile's motifs.

use std::collections::HashSet;

use shakmaty::{Chess, Move, Position};

use super::about::{Reach, Scope};
use super::context::{Frame, Line, OpenPlay, Ply, Problem};
use super::findings::{
    Accumulator, Finding, Findings, Sides, ThemeFinding, ThemeLine, WHOLE_PROBLEM,
};
use super::hooks::Motif;
use super::profile::{Profile, WeightedMotif};
use super::themes::Themes;
use super::variations::ScoredPlay;
use crate::error::Error;
use crate::solver::{Explorer, LineEvent, Node, Tree};
use crate::task::{Aim, Stipulation};

/// The solver's limits are checked once in so many plies of a walk through single lines.
const PLIES_PER_LIMIT_CHECK: u32 = 16;
/// The same for plies that stand for many lines, which are quicker to score.
const SHARED_PLIES_PER_LIMIT_CHECK: u32 = 256;

/// A motif with its place in the profile.
type IndexedMotif<'a> = (usize, &'a WeightedMotif);

/// A depth-first walk through a solution, which collects what the motifs find.
pub struct Walk<'a> {
    pub(super) profile: &'a Profile,
    /// The enabled motifs that apply to the stipulation.
    pub(super) motifs: Vec<IndexedMotif<'a>>,
    pub(super) problem: Problem<'a>,
    /// The plies from the diagram to where the walk stands.
    pub(super) frames: Vec<Frame>,
    pub(super) accumulator: Accumulator,
    /// Once the themes are found: each motif and line at whose last ply a finding counts.
    pub(super) paid_themes: Option<HashSet<(usize, ThemeLine)>>,
    plies_seen: u32,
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
    /// so does every motif unless lines `may_be_shared`.
    fn new(motifs: &[IndexedMotif<'a>], may_be_shared: bool) -> MotifsByReach<'a> {
        let mut groups = MotifsByReach::default();
        for &(index, weighted) in motifs {
            let needs_lines = weighted.is_strict || !may_be_shared;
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
            paid_themes: None,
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
        let stipulation = self.problem.solution().stipulation();
        // The side that waits for a series to end may have no move meanwhile.
        let is_doomed = after.turn() != stipulation.finisher(self.problem.attacker());
        let is_last = match stipulation.aim() {
            Aim::Mate => after.is_checkmate(),
            Aim::Stalemate => is_doomed && after.is_stalemate(),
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

    /// Adds up all that is found in the lines of `tree`, which are the scored ones, and in the
    /// whole problem. With `explains`, the findings of the whole problem get sentences.
    pub(super) fn visit_solution(&mut self, tree: &Tree, explains: bool) -> Result<(), Error> {
        self.without_themes(|walk| walk.visit_tree(tree))?;
        self.accumulator.explained = explains.then(Vec::new);
        self.visit_whole(Some(tree))
    }

    /// Does a part of the walk with the motifs that are not themes.
    fn without_themes(
        &mut self,
        visit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let all = self.motifs.clone();
        self.motifs.retain(|(_, weighted)| !weighted.is_theme);
        visit(self)?;
        self.motifs = all;
        Ok(())
    }

    /// Adds what is found in the whole problem, and the themes. `tree` holds the scored lines, if
    /// they have been visited.
    pub(super) fn visit_whole(&mut self, tree: Option<&Tree>) -> Result<(), Error> {
        self.without_themes(Walk::show_problem)?;
        let holds_variations = self.profile.scored_play == ScoredPlay::Variations;
        let themes = self.find_themes(tree.filter(|_| holds_variations))?;
        let variations = themes.variations(self.profile);
        let line_count = tree.map_or(1, |tree| tree.root().longest_lines());
        self.add_themes(themes, line_count as f64);
        self.show_whole(|motif, problem, found| motif.on_themes(problem, &variations, found))?;
        self.pay_themes();
        Ok(())
    }

    /// Readies a walk through single lines, so that it pays only for the themes that count.
    pub fn prepare_themes(&mut self) -> Result<(), Error> {
        self.find_themes(None).map(drop)
    }

    /// Adds the themes to the sums, in which the amounts of plies stand for `line_count` lines.
    fn add_themes(&mut self, mut themes: Themes, line_count: f64) {
        for &(motif, weighted) in &self.motifs {
            for (ply, term, amount) in themes.line_amounts(motif, self.profile.repeat) {
                let sums = self.accumulator.sums_at(motif, ply, weighted.weights.len());
                sums[term] += amount * line_count;
            }
        }
        themes.paid.retain(|paid| paid.ply == WHOLE_PROBLEM);
        themes
            .included
            .iter_mut()
            .for_each(ThemeFinding::leave_unpaid);
        for finding in themes.paid.into_iter().chain(themes.included) {
            self.accumulator.add_theme(finding);
        }
    }

    /// Adds the findings of themes that wait in the accumulator. One on a ply earns nothing if the
    /// themes have been found and it is not among those that count.
    fn pay_themes(&mut self) {
        for mut finding in std::mem::take(&mut self.accumulator.themes) {
            if let Some(paid) = &self.paid_themes
                && finding.ply != WHOLE_PROBLEM
                && !paid.contains(&(finding.motif, self.line_to(finding.ply)))
            {
                finding.leave_unpaid();
            }
            self.accumulator.add_theme(finding);
        }
    }

    /// The first moves of the line where the walk stands.
    pub(super) fn line_to(&self, ply: usize) -> ThemeLine {
        let frames = self.frames.iter().take(ply);
        frames.map(|frame| Some(frame.played())).collect()
    }

    /// Shows the whole problem to each motif.
    pub(super) fn show_problem(&mut self) -> Result<(), Error> {
        self.show_whole(|motif, problem, found| motif.on_problem(problem, found))
    }

    /// Calls a hook of each motif whose findings belong to no ply.
    fn show_whole(
        &mut self,
        hook: impl Fn(&dyn Motif, &Problem, &mut Findings),
    ) -> Result<(), Error> {
        let problem = &self.problem;
        run_hook(
            &self.motifs,
            &mut self.accumulator,
            problem,
            WHOLE_PROBLEM,
            1.0,
            |weighted, found| hook(&*weighted.motif, problem, found),
        )
    }

    /// Visits the longest lines. Only the motifs that need whole lines get them one by one.
    fn visit_tree(&mut self, tree: &Tree) -> Result<(), Error> {
        // Lines are shared by following men from turn to turn, and a series has no turns.
        let is_series = self.problem.solution().stipulation().is_series();
        let may_be_shared = self.profile.scored_play == ScoredPlay::All && !is_series;
        let mut groups = MotifsByReach::new(&self.motifs, may_be_shared);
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

    /// Goes one ply deeper, and adds what is found there to the sums.
    pub(super) fn enter(
        &mut self,
        played: Move,
        after: &Chess,
        is_last: bool,
        line_count: f64,
    ) -> Result<(), Error> {
        self.show_move(played, after, is_last, line_count)?;
        self.pay_themes();
        Ok(())
    }

    /// Goes one ply deeper and shows the ply to each motif, and also the line if it `is_last`.
    pub(super) fn show_move(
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
    // In help play both sides work for the same end.
    let is_help_play = problem.solution().stipulation().genre().is_help();
    for &(motif_index, weighted) in motifs {
        let mut found = Findings {
            accumulator,
            about: &weighted.about,
            weights: &weighted.weights,
            made_by: if is_help_play {
                Sides::Both
            } else {
                weighted.made_by
            },
            is_strict: weighted.is_strict,
            is_theme: weighted.is_theme && problem.open_play.is_none(),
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
