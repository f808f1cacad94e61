//! Tries one motif by itself: on the solution of a problem, or along any line.

use std::collections::HashSet;
use std::sync::Arc;

use shakmaty::{Move, Position, Square};

use super::about::{About, Scope};
use super::context::Ply;
use super::findings::{Finding, Findings};
use super::hooks::Motif;
use super::open_play::scored_stipulation;
use super::profile::{Profile, Subject, WeightedMotif};
use super::variations::ScoredPlay;
use super::walk::Walk;
use crate::engine::{Analyser, EnginePool};
use crate::error::Error;
use crate::play::Evidence;
use crate::solver::{Explorer, Node, Solver};
use crate::task::{Aim, Stipulation, Task, WrittenPlay, notation};
use crate::text;

/// The most findings that are kept of one position.
pub const MAX_OCCURRENCES: usize = 1000;

/// One motif, with the settings under which it is tried.
#[derive(Clone, Debug)]
pub struct Trial {
    /// It has the motif last, and before it only the themes that the motif reads.
    profile: Profile,
    /// Whether a line that does not mate is read ply by ply, as the weights read a mating line.
    /// Otherwise it is a combination, in which a tactic counts only if it works.
    reads_plies_alone: bool,
}

/// A position on which a motif is tried, with any moves that come with it.
pub struct Sample {
    pub task: Task,
    pub written: WrittenPlay,
    /// Whether only that line is looked at, even if the position has a solution with others.
    pub follows_line: bool,
    /// Where the move before the position took a man, if that is known.
    pub last_capture: Option<Square>,
}

/// A finding, with the moves up to the one on which it is found.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub line: Vec<Move>,
    pub finding: Finding,
}

/// What a motif found in a sample.
#[derive(Clone, Debug)]
pub struct TrialResult {
    pub stipulation: Stipulation,
    pub evidence: Evidence,
    /// How many first moves solve it.
    pub key_count: usize,
    /// The line that was looked at. It is empty if that was the whole solution.
    pub line: Vec<Move>,
    pub occurrences: Vec<Occurrence>,
    /// Whether the motif was shown play of a kind that it never sees when scoring.
    pub is_beyond_aims: bool,
}

/// A motif with all its hooks silenced but that for plies.
struct PliesOnly(Arc<dyn Motif>);

impl Motif for PliesOnly {
    fn about(&self) -> About {
        self.0.about()
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        self.0.on_ply(ply, found);
    }
}

impl Profile {
    /// The profile with this as its only motif, but for any themes that it reads. It scores every
    /// stipulation.
    pub(super) fn reduced_to(&self, mut weighted: WeightedMotif) -> Profile {
        let mut profile = self.clone();
        let about = &weighted.about;
        let is_read = |other: &WeightedMotif| other.is_theme && other.about.id != about.id;
        profile
            .motifs
            .retain(|other| !about.theme_terms.is_empty() && is_read(other));
        weighted.enabled = true;
        profile.motifs.push(weighted);
        profile.covers_all_stipulations = true;
        profile
    }
}

impl Trial {
    /// A trial of a motif with this table, under the settings of `host`.
    pub fn new(host: &Profile, mut weighted: WeightedMotif) -> Trial {
        // A trial shows all that is found, before it is known which of a theme's findings count.
        let is_theme = std::mem::take(&mut weighted.is_theme);
        let is_plain = !is_theme && !weighted.is_strict && !host.scores_open_play();
        let is_compiled = weighted.script.is_none();
        let reads_plies_alone = is_plain && is_compiled && weighted.about.scope == Scope::Ply;
        let mut profile = host.reduced_to(weighted);
        if is_theme {
            profile.scored_play = ScoredPlay::Variations;
        }
        profile.subject = Subject::Games;
        Trial {
            profile,
            reads_plies_alone,
        }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn motif(&self) -> &WeightedMotif {
        self.profile.motifs.last().expect("it has its motif")
    }

    /// Tries the motif on the sample's solution, or else along its line. A sample with neither gets
    /// the engine's line. Play that the motif cannot look at gives [`Error::Unsupported`], and a
    /// problem with no solution and no line gives `None`.
    pub fn run(
        &self,
        sample: &Sample,
        solver: &Solver,
        engines: &EnginePool,
    ) -> Result<Option<TrialResult>, Error> {
        let Sample { task, written, .. } = sample;
        let solver = &solver.within(task.limits);
        let line = &written.main_line;
        let about = &self.motif().about;
        let on_play = |written| self.on_play(sample, written, solver.clone(), engines);
        if task.stipulation.is_some_and(Stipulation::is_open) {
            return on_play(written).map(Some);
        }
        let start = if sample.follows_line { &line[..] } else { &[] };
        let result = match self.solve(sample, start, solver)? {
            Some((solution, main_line)) if about.covers(solution.stipulation()) => {
                self.on_solution(&solution, sample.follows_line.then_some(&main_line))
            }
            Some((solution, main_line)) if solution.stipulation().is_directmate() => {
                on_play(&WrittenPlay::of_line(main_line))
            }
            Some((solution, _)) => {
                let cause = format!(
                    "`{}` is not made for a {}",
                    about.id,
                    solution.stipulation()
                );
                Err(Error::Unsupported(cause))
            }
            None if sample.ends_in_mate() && about.covers(Stipulation::mate(1)?) => {
                let solution = solver.along(&task.position, line.clone())?;
                let mut result = self.on_solution(&solution, Some(line))?;
                result.evidence = Evidence::Line;
                Ok(result)
            }
            None if task.stipulation.is_some() && !sample.follows_line => return Ok(None),
            None => on_play(written),
        };
        result.map(Some)
    }

    /// The solution that holds the moves of `start`, with a whole line that begins with them.
    fn solve(
        &self,
        sample: &Sample,
        start: &[Move],
        solver: &Solver,
    ) -> Result<Option<(Explorer, Vec<Move>)>, Error> {
        let mut task = sample.task.clone();
        let plies = sample.written.main_line.len() as u32;
        if task.stipulation.is_none() && plies > 0 {
            if sample.ends_in_mate() && plies.div_ceil(2) <= task.limits.max_mate {
                task.stipulation = Some(Stipulation::mate(plies.div_ceil(2))?);
            } else if sample.ends_in_mate() || !sample.follows_line {
                return Ok(None);
            }
        }
        let Some(solution) = solver.answer(&task)? else {
            return Ok(None);
        };
        match self.profile.main_line(&solution, start) {
            Ok(line) => Ok(Some((solution, line))),
            Err(Error::Line(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// What is found in the whole problem, and along `line` or else in all the lines that count.
    pub fn on_solution(
        &self,
        solution: &Explorer,
        line: Option<&[Move]>,
    ) -> Result<TrialResult, Error> {
        let about = &self.motif().about;
        let mut found = Occurrences::new(&about.id);
        let mut walk = Walk::explaining(&self.profile, solution);
        walk.visit_whole(None)?;
        found.add(&[], walk.take_explained());
        if let Some(line) = line {
            for (index, (position, played)) in
                notation::replay(solution.position(), line).enumerate()
            {
                let after = notation::after(&position, played);
                found.add(&line[..=index], walk.explain(played, &after)?);
            }
        } else if about.scope != Scope::Problem {
            let mut storage = None;
            let tree = self.profile.scored_tree(solution, &mut storage)?;
            solution.check_listable(tree.root().line_count())?;
            found.add_below(&mut walk, &tree.root(), &mut Vec::new())?;
        }
        Ok(TrialResult {
            stipulation: solution.stipulation(),
            evidence: Evidence::Proof,
            key_count: solution.keys().len(),
            line: line.unwrap_or_default().to_vec(),
            occurrences: found.list,
            is_beyond_aims: false,
        })
    }

    /// What is found along a line that is taken as a combination or a study.
    fn on_play(
        &self,
        sample: &Sample,
        written: &WrittenPlay,
        solver: Solver,
        engines: &EnginePool,
    ) -> Result<TrialResult, Error> {
        let start = &sample.task.position;
        let stated = sample.task.stipulation.filter(|stated| stated.is_open());
        let plies = written.main_line.len();
        let about = &self.motif().about;
        let is_beyond_aims = !about.aims.iter().any(|aim| Aim::OPEN.contains(aim));
        let profile = if is_beyond_aims {
            &self.for_any_line(plies)?
        } else {
            &self.profile
        };

        if self.reads_plies_alone && stated.is_none() && plies > 0 && !is_beyond_aims {
            let line = &written.main_line;
            let solution = solver.along_play(start, Stipulation::WIN, line.clone());
            let mut result = self.on_solution(&solution, Some(line))?;
            result.evidence = Evidence::Line;
            return Ok(result);
        }

        let needs_engine = plies == 0 || (plies == 1 && stated.is_some());
        let analyser = if needs_engine || engines.is_chosen {
            Analyser::new(solver, Some(engines))
        } else if stated.is_some() {
            Analyser::new(solver, None)
        } else {
            Analyser::blind(solver)
        };
        let mut play = profile.examine(start, stated, written, &analyser)?;
        play.last_capture = sample.last_capture;
        let stipulation = scored_stipulation(start, stated, &play);
        let mut found = Occurrences::new(&about.id);
        found.add(
            &play.main_line,
            profile
                .score_play(start, stipulation, &play, &analyser)?
                .findings,
        );
        Ok(TrialResult {
            stipulation,
            evidence: play.evidence,
            key_count: 1,
            line: play.main_line,
            occurrences: found.list,
            is_beyond_aims,
        })
    }

    /// The profile for a motif of mates on a line of so many plies that does not mate. Only the
    /// hooks that need no mate see it.
    fn for_any_line(&self, plies: usize) -> Result<Profile, Error> {
        let mut weighted = self.motif().clone();
        let about = Arc::make_mut(&mut weighted.about);
        let id = &about.id;
        if plies == 0 {
            let cause = format!("`{id}` looks at mates; none is found here, and no line is given");
            return Err(Error::Unsupported(cause));
        }
        if !about.suits_any_line {
            if about.scope != Scope::Ply {
                let aims = text::list(about.aims.iter().map(|aim| aim.name()));
                let cause = format!(
                    "`{id}` looks only at play that ends in {aims}, and this line does not"
                );
                return Err(Error::Unsupported(cause));
            }
            weighted.motif = Arc::new(PliesOnly(weighted.motif));
        }
        about.aims.extend(Aim::OPEN);
        Ok(self.profile.reduced_to(weighted))
    }
}

impl Sample {
    /// Whether the side that starts the line mates at its end.
    pub fn ends_in_mate(&self) -> bool {
        let line = &self.written.main_line;
        line.len() % 2 == 1 && notation::end_of(&self.task.position, line).is_checkmate()
    }
}

/// The findings of one motif, each once.
struct Occurrences<'a> {
    id: &'a str,
    list: Vec<Occurrence>,
    seen: HashSet<(Vec<Move>, String)>,
}

impl Occurrences<'_> {
    fn new(id: &str) -> Occurrences<'_> {
        Occurrences {
            id,
            list: Vec::new(),
            seen: HashSet::new(),
        }
    }

    /// Adds findings from along a line.
    fn add(&mut self, line: &[Move], findings: Vec<Finding>) {
        for finding in findings
            .into_iter()
            .filter(|finding| finding.motif == self.id)
        {
            let line = line[..finding.ply.unwrap_or(0)].to_vec();
            if self.list.len() < MAX_OCCURRENCES
                && self.seen.insert((line.clone(), finding.text.clone()))
            {
                self.list.push(Occurrence { line, finding });
            }
        }
    }

    /// Adds what is found in the lines below `node`, to which `line` leads.
    fn add_below(
        &mut self,
        walk: &mut Walk,
        node: &Node,
        line: &mut Vec<Move>,
    ) -> Result<(), Error> {
        for (played, child) in walk.lines_that_count(node) {
            line.push(played);
            self.add(line, walk.explain(played, child.position())?);
            self.add_below(walk, &child, line)?;
            line.pop();
            walk.leave();
        }
        Ok(())
    }
}
