//! The score of a solution, and where it comes from.

use shakmaty::Move;

use super::findings::{Accumulator, AmountsByPly, Finding, WHOLE_PROBLEM};
use super::percentile::Peers;
use super::profile::{Profile, WeightedMotif};
use super::summary;
use super::variations::{self, ScoredPlay};
use super::walk::Walk;
use crate::error::Error;
use crate::solver::{Explorer, Tree};
use crate::task::notation;

/// How beautiful a solution is under one profile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The themes, the mean of the rest over the scored lines, and the points of the whole
    /// position, after the floor.
    pub score: f64,
    /// The lines in the tree that the profile reads.
    pub lines: u32,
    /// The longest of those lines, which are the ones scored.
    pub scored_lines: u32,
    /// `lines` and `scored_lines` in full, since those stop at `u32::MAX`.
    pub(crate) line_counts: (u64, u64),
    /// Each motif that was found, in the profile's order.
    pub motifs: Vec<MotifScore>,
    /// Best play, or the line that was asked for.
    pub main_line: Vec<Move>,
    /// The score if the main line were the only one.
    pub main_line_score: f64,
    /// What was found in the whole position, then along the main line.
    pub findings: Vec<Finding>,
    /// The share of like positions that score lower: of published problems of this length, or of
    /// puzzles if it is from a game. A command with a built-in profile fills it in.
    pub percentile: Option<u8>,
    /// Which of the two that is.
    pub(crate) peers: Peers,
    /// What speaks for it and against it, in a sentence or two.
    pub summary: Option<String>,
    /// A few words that are the same for solutions with the same idea. Output that an early
    /// release stored has none.
    pub idea: Option<String>,
    /// Whether some motifs were counted as themes, and not averaged over the lines.
    pub(crate) has_themes: bool,
}

/// One motif's part in a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MotifScore {
    /// The motif's id.
    pub id: String,
    /// Its name for people.
    pub title: String,
    /// Its share of the score, before the floor.
    pub points: f64,
    /// Those points by ply, with the whole position's at index 0.
    pub(crate) by_ply: Vec<f64>,
    /// The mean amounts behind them, by ply and term.
    pub(crate) amounts: Vec<Vec<f64>>,
}

impl MotifScore {
    /// Prices a motif's amounts. Those of the whole problem count once, and those of the plies are
    /// averaged over the scored lines.
    fn new(weighted: &WeightedMotif, sums: &AmountsByPly, scored_lines: u64) -> MotifScore {
        let problem_amounts = match sums.get(WHOLE_PROBLEM) {
            Some(amounts) => amounts.clone(),
            None => vec![0.0; weighted.weights.len()],
        };
        let mut amounts = vec![problem_amounts];
        for sums in sums.iter().skip(WHOLE_PROBLEM + 1) {
            amounts.push(sums.iter().map(|sum| sum / scored_lines as f64).collect());
        }
        let by_ply: Vec<f64> = amounts
            .iter()
            .map(|amounts| {
                let terms = amounts.iter().zip(&weighted.weights);
                total(terms.map(|(amount, weight)| amount * weight))
            })
            .collect();
        MotifScore {
            id: weighted.about.id.clone(),
            title: weighted.about.title.clone(),
            points: total(by_ply.iter().copied()),
            by_ply,
            amounts,
        }
    }
}

impl Profile {
    /// Scores a solution, with best play as its main line.
    pub fn score(&self, solution: &Explorer) -> Result<Evaluation, Error> {
        self.score_with_line(solution, &[])
    }

    /// Scores a solution, with a main line that starts with these moves and ends in best play.
    /// Moves that are not part of the solution give [`Error::Line`].
    pub fn score_with_line(
        &self,
        solution: &Explorer,
        start: &[Move],
    ) -> Result<Evaluation, Error> {
        self.ensure_covers(solution)?;
        let mut main_line = self.main_line(solution, start)?;
        let mut variations = None;
        let tree = self.scored_tree(solution, &mut variations)?;
        let scored_lines = tree.root().longest_lines();

        // First the whole solution, and then the main line. Only the problem as a whole and that
        // line get sentences.
        let mut walk = Walk::new(self, solution, Accumulator::default(), false);
        walk.visit_solution(tree, true)?;
        let mut findings = walk.take_explained();
        let sums = std::mem::take(&mut walk.accumulator.sums);
        if self.has_thematic_main_line {
            let best = walk.best_line(&tree.root(), start, &findings)?;
            if best.moves.starts_with(start) {
                main_line = self.main_line(solution, &best.moves)?;
            }
        }
        walk.accumulator.reset(self.motifs.len(), true);
        for (position, played) in notation::replay(solution.position(), &main_line) {
            findings.extend(walk.explain(played, &notation::after(&position, played))?);
        }
        let place = |id: &str| {
            self.motifs
                .iter()
                .position(|weighted| weighted.about.id == id)
        };
        findings.sort_by_cached_key(|finding| match finding.ply {
            None => (None, place(&finding.motif)),
            ply => (ply, None),
        });
        let main_line_sums = &walk.accumulator.sums;

        let mut motifs = Vec::new();
        for (index, weighted) in self.motifs.iter().enumerate() {
            if !sums[index].is_empty() || !main_line_sums[index].is_empty() {
                motifs.push(MotifScore::new(weighted, &sums[index], scored_lines));
            }
        }
        let summary = if self.has_thematic_main_line {
            let motif_points = motifs.iter().map(|motif| (&*motif.id, motif.points));
            summary::summarise(motif_points, &findings, solution.stipulation().aim())
        } else {
            None
        };
        let mut evaluation = Evaluation {
            score: total(motifs.iter().map(|motif| motif.points)).max(self.floor),
            lines: tree.lines(),
            scored_lines: scored_lines.try_into().unwrap_or(u32::MAX),
            line_counts: (tree.root().line_count(), scored_lines),
            motifs,
            main_line,
            main_line_score: total(findings.iter().map(|finding| finding.points)).max(self.floor),
            findings,
            percentile: None,
            peers: Peers::default(),
            summary,
            idea: None,
            has_themes: self.enabled().any(|weighted| weighted.is_theme),
        };
        evaluation.idea = Some(self.idea(solution.position(), &evaluation));
        Ok(evaluation)
    }

    fn ensure_covers(&self, solution: &Explorer) -> Result<(), Error> {
        if self.covers(solution.stipulation()) {
            Ok(())
        } else {
            Err(self.unsupported_stipulation_error())
        }
    }

    /// The error for a problem whose stipulation the profile does not cover.
    pub(crate) fn unsupported_stipulation_error(&self) -> Error {
        let name = self.name();
        Error::Unsupported(format!(
            "the {name} weights cover directmates alone; \
             the problemist weights score every stipulation"
        ))
    }

    /// The tree of the lines that the profile scores. One that has to be built is put in `storage`.
    pub(super) fn scored_tree<'a>(
        &self,
        solution: &'a Explorer,
        storage: &'a mut Option<Tree>,
    ) -> Result<&'a Tree, Error> {
        match self.scored_play {
            ScoredPlay::All => solution.tree(),
            ScoredPlay::Variations => {
                Ok(storage.insert(solution.tree_of(&variations::of(solution)?)?))
            }
        }
    }

    /// Fills an accumulator with all amounts and no sentences. Returns the number of scored lines,
    /// by which the amounts of plies must be divided.
    pub(super) fn accumulate(
        &self,
        solution: &Explorer,
        accumulator: &mut Accumulator,
    ) -> Result<f64, Error> {
        self.ensure_covers(solution)?;
        let mut variations = None;
        let tree = self.scored_tree(solution, &mut variations)?;
        let mut walk = Walk::new(self, solution, std::mem::take(accumulator), false);
        walk.visit_solution(tree, false)?;
        *accumulator = walk.accumulator;
        Ok(tree.root().longest_lines() as f64)
    }

    /// The amount of each term of each motif that is scored, named `motif.term`.
    pub fn amounts(&self, evaluation: &Evaluation) -> Vec<(String, f64)> {
        let terms = self.terms();
        terms
            .map(|term| (term.name(), term.amount_in(evaluation)))
            .collect()
    }

    /// Each term of each motif that is scored, in order.
    pub(crate) fn terms(&self) -> impl Iterator<Item = WeightedTerm<'_>> {
        self.enabled().flat_map(|motif| {
            (0..motif.weights.len()).map(move |index| WeightedTerm { motif, index })
        })
    }
}

/// One term of a motif in a profile.
#[derive(Clone, Copy, Debug)]
pub struct WeightedTerm<'a> {
    pub motif: &'a WeightedMotif,
    pub index: usize,
}

impl WeightedTerm<'_> {
    /// Its name as `motif.term`.
    pub fn name(&self) -> String {
        let about = &self.motif.about;
        format!("{}.{}", about.id, about.terms[self.index].key)
    }

    pub fn title(&self) -> String {
        let about = &self.motif.about;
        about.title_of(&about.terms[self.index])
    }

    pub fn weight(&self) -> f64 {
        self.motif.weights[self.index]
    }

    pub fn amount_in(&self, evaluation: &Evaluation) -> f64 {
        let mut motifs = evaluation.motifs.iter();
        let found = motifs.find(|motif| motif.id == self.motif.about.id);
        let by_ply = found.iter().flat_map(|motif| &motif.amounts);
        total(
            by_ply
                .filter_map(|amounts| amounts.get(self.index))
                .copied(),
        )
    }
}

/// The sum of these points. Unlike `Iterator::sum`, it never gives -0, which would print a sign.
pub(super) fn total(points: impl Iterator<Item = f64>) -> f64 {
    points.fold(0.0, |sum, points| sum + points)
}

#[cfg(test)]
mod tests {
    use super::super::about::Reach;
    use crate::rng::Rng;
    use crate::{Profile, Solver, parse_fen};

    /// Few men and a spare move give many transpositions, returns and offers.
    #[test]
    fn shared_subtrees_score_as_their_lines_do() {
        let shared = Profile::load("classic").unwrap();
        let mut by_lines = shared.clone();
        by_lines
            .motifs
            .iter_mut()
            .for_each(|weighted| std::sync::Arc::make_mut(&mut weighted.about).reach = Reach::Line);
        let solver = Solver::new().max_lines(20_000);
        let mut rng = Rng::new(3);
        let mut scoring_motifs = std::collections::BTreeSet::new();
        for men in ["KQkp", "KRRkb", "KRBkpp", "KQPkn", "KRNPkp"]
            .iter()
            .cycle()
            .take(1500)
        {
            let mut cells = ['1'; 64];
            for man in men.chars() {
                cells[rng.below(5) + 8 * rng.below(5)] = man;
            }
            let ranks: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
            let Ok(position) = parse_fen(&ranks.join("/")) else {
                continue;
            };
            let Some(solution) = solver
                .solve(&position, 4)
                .unwrap()
                .filter(|solution| solution.shortest() > 2 && solution.tree().is_ok())
            else {
                continue;
            };
            let [quick, slow] =
                [&shared, &by_lines].map(|profile| profile.score(&solution).unwrap().motifs);
            assert_eq!(quick.len(), slow.len());
            for (quick, slow) in quick.into_iter().zip(slow) {
                assert!(
                    (quick.points - slow.points).abs() < 1e-9,
                    "{quick:?} {slow:?} {position:?}"
                );
                if slow.points != 0.0 {
                    scoring_motifs.insert(slow.id);
                }
            }
        }
        assert!(
            ["switchback", "sacrifice", "fork", "pin", "promotion"]
                .iter()
                .all(|id| scoring_motifs.contains(*id)),
            "{scoring_motifs:?}"
        );
    }
}
