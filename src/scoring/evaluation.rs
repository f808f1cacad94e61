//! The score of a solution, and where it comes from.

use shakmaty::Move;

use super::findings::{Finding, Sheet};
use super::profile::Profile;
use super::summary;
use super::variations::{self, ScoredPlay};
use super::walk::Walk;
use crate::error::Error;
use crate::solver::Explorer;
use crate::solver::Tree;
use crate::task::notation;

/// How beautiful a solution is under one profile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The mean over the scored lines plus the points of the whole position, after the floor.
    pub score: f64,
    /// The lines in the tree that the profile reads.
    pub lines: u32,
    /// The longest of those lines, which are the ones scored.
    pub scored_lines: u32,
    /// Those two counts, which stop at `u32::MAX`, in full.
    pub(crate) line_counts: (u64, u64),
    /// Each motif that was found, in the profile's order.
    pub motifs: Vec<MotifScore>,
    /// Best play, or the line that was asked for.
    pub main_line: Vec<Move>,
    /// The score if the main line were the only one.
    pub main_line_score: f64,
    /// What was found in the whole position, then along the main line.
    pub findings: Vec<Finding>,
    /// The share of published problems of this length that score lower. A job with a
    /// built-in profile fills it in.
    pub percentile: Option<u8>,
    /// What speaks for it and against it, in a sentence or two.
    pub summary: Option<String>,
}

/// One motif's part in a score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MotifScore {
    /// The motif's id.
    pub id: String,
    /// Its share of the score, before the floor.
    pub points: f64,
    /// Those points by ply, with the whole position's at index 0.
    pub(crate) by_ply: Vec<f64>,
    /// The mean amounts behind them, by ply and term.
    pub(crate) amounts: Vec<Vec<f64>>,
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
        self.check_covers(solution)?;
        let mut main_line = self.main_line(solution, start)?;
        let mut variations = None;
        let tree = self.scored_tree(solution, &mut variations)?;
        let scored_lines = tree.root().longest_lines();
        let mut walk = Walk::new(self, solution, Sheet::default(), false);
        walk.visit_tree(tree)?;
        let sums = std::mem::take(&mut walk.sheet.sums);

        walk.sheet.reset(self.motifs.len(), true);
        walk.visit_problem()?;
        let mut findings = walk.take_explained();
        let of_problem = walk.sheet.sums.clone();
        if self.is_thematic {
            let themes = findings
                .iter()
                .filter(|f| f.points >= 0.0 && f.shown_by.len() > start.len());
            let theme = themes
                .filter(|f| f.shown_by.starts_with(start))
                .max_by(|a, b| a.points.total_cmp(&b.points));
            let (_, line) =
                walk.best_line(&tree.root(), theme.map_or(start, |theme| &theme.shown_by))?;
            if line.starts_with(start) {
                main_line = self.main_line(solution, &line)?;
            }
            walk.sheet.reset(self.motifs.len(), true);
        }
        for (position, played) in notation::replay(solution.position(), &main_line) {
            findings.extend(walk.explain(played, &notation::after(&position, played))?);
        }
        findings.sort_by_key(|finding| finding.ply);

        let mut motifs = Vec::new();
        for (index, priced) in self.motifs.iter().enumerate() {
            if [&sums, &of_problem, &walk.sheet.sums]
                .iter()
                .all(|sums| sums[index].is_empty())
            {
                continue;
            }
            let once = of_problem[index]
                .first()
                .cloned()
                .unwrap_or(vec![0.0; priced.weights.len()]);
            let mean = |sums: &Vec<f64>| sums.iter().map(|sum| sum / scored_lines as f64).collect();
            let amounts: Vec<Vec<f64>> = [once]
                .into_iter()
                .chain(sums[index].iter().skip(1).map(mean))
                .collect();
            let price =
                |amounts: &Vec<f64>| total(amounts.iter().zip(&priced.weights).map(|(a, w)| a * w));
            let by_ply: Vec<f64> = amounts.iter().map(price).collect();
            motifs.push(MotifScore {
                id: priced.about.id.clone(),
                points: total(by_ply.iter().copied()),
                by_ply,
                amounts,
            });
        }
        let shares = motifs.iter().map(|motif| (&*motif.id, motif.points));
        let summary = self
            .is_thematic
            .then(|| summary::of(shares, &findings))
            .flatten();
        Ok(Evaluation {
            score: total(motifs.iter().map(|motif| motif.points)).max(self.floor),
            lines: tree.lines(),
            scored_lines: scored_lines.try_into().unwrap_or(u32::MAX),
            line_counts: (tree.root().line_count(), scored_lines),
            motifs,
            main_line,
            main_line_score: total(findings.iter().map(|finding| finding.points)).max(self.floor),
            findings,
            percentile: None,
            summary,
        })
    }

    fn check_covers(&self, solution: &Explorer) -> Result<(), Error> {
        if self.covers(solution.stipulation()) {
            Ok(())
        } else {
            Err(self.refusal())
        }
    }

    /// Why a problem that it does not cover gets no score.
    pub(crate) fn refusal(&self) -> Error {
        let name = self.name();
        Error::Unsupported(format!(
            "the {name} weights cover directmates alone; the problemist weights score every stipulation"
        ))
    }

    fn scored_tree<'a>(
        &self,
        solution: &'a Explorer,
        room: &'a mut Option<Tree>,
    ) -> Result<&'a Tree, Error> {
        match self.scored_play {
            ScoredPlay::All => solution.tree(),
            ScoredPlay::Variations => {
                Ok(room.insert(solution.tree_of(&variations::of(solution)?)?))
            }
        }
    }

    /// Fills a sheet with all amounts, and returns the number of lines that share those of plies.
    pub(super) fn count(&self, solution: &Explorer, sheet: &mut Sheet) -> Result<f64, Error> {
        self.check_covers(solution)?;
        let mut variations = None;
        let tree = self.scored_tree(solution, &mut variations)?;
        let mut walk = Walk::new(self, solution, std::mem::take(sheet), false);
        walk.visit_tree(tree)?;
        walk.visit_problem()?;
        *sheet = walk.sheet;
        Ok(tree.root().longest_lines() as f64)
    }

    /// The amount of each term of each motif that is scored, named `motif.term`.
    pub fn amounts(&self, evaluation: &Evaluation) -> Vec<(String, f64)> {
        let mut amounts = Vec::new();
        for priced in self.enabled() {
            let found = evaluation
                .motifs
                .iter()
                .find(|motif| motif.id == priced.about.id);
            for (index, term) in priced.about.terms.iter().enumerate() {
                let by_ply = found.iter().flat_map(|motif| &motif.amounts);
                amounts.push((
                    format!("{}.{}", priced.about.id, term.key),
                    total(by_ply.map(|amounts| amounts[index])),
                ));
            }
        }
        amounts
    }
}

/// Unlike `sum`, never -0.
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
            .for_each(|priced| std::sync::Arc::make_mut(&mut priced.about).reach = Reach::Line);
        let (solver, mut rng, mut paid) = (
            Solver::new().max_lines(20_000),
            Rng::new(3),
            std::collections::BTreeSet::new(),
        );
        for men in ["KQkp", "KRRkb", "KRBkpp", "KQPkn", "KRNPkp"]
            .iter()
            .cycle()
            .take(1500)
        {
            let mut cells = ['1'; 64];
            men.chars()
                .for_each(|man| cells[rng.below(5) + 8 * rng.below(5)] = man);
            let Ok(position) = parse_fen(
                &cells
                    .chunks(8)
                    .map(String::from_iter)
                    .collect::<Vec<_>>()
                    .join("/"),
            ) else {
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
                paid.extend((slow.points != 0.0).then_some(slow.id));
            }
        }
        assert!(
            ["switchback", "sacrifice", "fork", "pin", "promotion"]
                .iter()
                .all(|id| paid.contains(*id)),
            "{paid:?}"
        );
    }
}
