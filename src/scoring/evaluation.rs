//! The score of a solution, and where it comes from.

use shakmaty::{Chess, Move, Position, Square};

use super::{Profile, Walk};
use crate::solver::Lines;
use crate::{Error, Solution, Tree, notation};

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
    /// Each motif that was found, in the profile's order.
    pub motifs: Vec<MotifScore>,
    /// Best play, or the line that was asked for.
    pub main_line: Vec<Move>,
    /// The score if the main line were the only one.
    pub main_line_score: f64,
    /// What was found in the whole position, then along the main line.
    pub findings: Vec<Finding>,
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

/// One thing that a motif found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The motif's id.
    pub motif: String,
    /// The ply, counted from 1; `None` for the whole position.
    pub ply: Option<usize>,
    /// What it earns.
    pub points: f64,
    /// A sentence that names the men and their squares.
    pub text: String,
    /// The squares involved.
    pub squares: Vec<Square>,
    /// Arrows that show it on a board.
    pub arrows: Vec<(Square, Square)>,
    /// Amounts, by the index of the motif's term.
    pub(crate) amounts: Vec<(usize, f64)>,
}

impl Profile {
    /// Scores a solution, with best play as its main line.
    pub fn score(&self, solution: &Solution) -> Result<Evaluation, Error> {
        self.score_with_line(solution, &[])
    }

    /// Scores a solution, with a main line that starts with these moves and ends in best play.
    /// Moves that are not part of the solution give [`Error::Line`].
    pub fn score_with_line(
        &self,
        solution: &Solution,
        start: &[Move],
    ) -> Result<Evaluation, Error> {
        let main_line = self.main_line(solution, start)?;
        let variations;
        let tree = match self.lines {
            Lines::All => solution.tree()?,
            Lines::Variations => {
                variations = Tree::variations(solution)?;
                &variations
            }
        };
        let scored_lines = tree.root().longest_lines();
        let mut walk = Walk::new(self, solution, false);
        walk.visit_longest_lines(&tree.root())?;

        let mut explainer = Walk::explaining(self, solution);
        explainer.visit_problem()?;
        let mut findings = explainer.take_explained();
        let of_problem = explainer.sheet.sums.clone();
        for (position, played) in notation::replay(solution.position(), &main_line) {
            findings.extend(explainer.explain(played, &notation::after(&position, played))?);
        }
        findings.sort_by_key(|finding| finding.ply);

        let mut motifs = Vec::new();
        for (index, priced) in self.motifs.iter().enumerate() {
            if walk.sheet.sums[index].is_empty() && explainer.sheet.sums[index].is_empty() {
                continue;
            }
            let once =
                of_problem[index].first().cloned().unwrap_or(vec![0.0; priced.weights.len()]);
            let mean =
                |sums: &Vec<f64>| sums.iter().map(|sum| sum / f64::from(scored_lines)).collect();
            let amounts: Vec<Vec<f64>> =
                [once].into_iter().chain(walk.sheet.sums[index].iter().skip(1).map(mean)).collect();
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
        Ok(Evaluation {
            score: total(motifs.iter().map(|motif| motif.points)).max(self.floor),
            lines: tree.lines(),
            scored_lines,
            motifs,
            main_line,
            main_line_score: total(findings.iter().map(|finding| finding.points)).max(self.floor),
            findings,
        })
    }

    /// `start`, completed with best play.
    pub(crate) fn main_line(
        &self,
        solution: &Solution,
        start: &[Move],
    ) -> Result<Vec<Move>, Error> {
        solution.best_line(start, self.lines, &|position, played| self.appeal(position, played))
    }

    /// Decides between equally good moves for the main line.
    pub(crate) fn appeal(&self, position: &Chess, played: Move) -> f64 {
        let checks = notation::after(position, played).is_check();
        let captured = played.capture().map_or(0.0, |role| *self.piece_values.get(role));
        f64::from(checks) * self.check_appeal + captured * self.capture_appeal
    }
}

/// Unlike `sum`, never -0.
pub(super) fn total(points: impl Iterator<Item = f64>) -> f64 {
    points.fold(0.0, |sum, points| sum + points)
}
