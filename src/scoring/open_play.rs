//! Scores play that ends in a win or a draw. Its main line is the one line that is scored.

use shakmaty::{Board, Chess, Position};

use super::context::OpenPlay;
use super::evaluation::{Evaluation, MotifScore, total};
use super::findings::{Finding, WHOLE_PROBLEM};
use super::percentile::Peers;
use super::profile::Profile;
use super::summary;
use super::walk::Walk;
use crate::engine::{Analyser, EnginePool, Score};
use crate::error::Error;
use crate::play::combination::Examiner;
use crate::play::{PieceValues, Play, VariationKind, study};
use crate::solver::Solver;
use crate::task::{MoveReader, Stipulation, WrittenPlay, notation};
use crate::text;

/// The effort of krasa's own player in a motif's example.
const EXAMPLE_NODES: u64 = 100_000;
/// An example with more men than this does without tables, which would take many seconds to build.
const EXAMPLE_TABLE_MEN: usize = 3;

impl Profile {
    pub(crate) fn values(&self) -> PieceValues {
        PieceValues(self.piece_values)
    }

    /// Scores the play from `start`. A move that is refuted has no merits, so only the hooks for
    /// the whole position see it.
    pub(crate) fn score_play(
        &self,
        start: &Chess,
        stipulation: Stipulation,
        play: &Play,
        analyser: &Analyser,
    ) -> Result<Evaluation, Error> {
        let line = &play.main_line;
        let solution = analyser
            .solver()
            .along_play(start, stipulation, line.clone());
        let mut walk = Walk::explaining(self, &solution).of_open_play(OpenPlay { play, analyser });
        walk.show_problem()?;
        let mut findings = walk.take_explained();
        if play.variation(VariationKind::Refutation).is_none() {
            for (position, played) in notation::replay(start, line) {
                findings.extend(walk.explain(played, &notation::after(&position, played))?);
            }
        }
        findings.sort_by_key(|finding| finding.ply);
        let motifs = self.motif_scores(&findings);
        let motif_points = motifs.iter().map(|motif| (&*motif.id, motif.points));
        let score = total(motifs.iter().map(|motif| motif.points)).max(self.floor);
        let mut evaluation = Evaluation {
            score,
            lines: 1,
            scored_lines: 1,
            line_counts: (1, 1),
            summary: summary::summarise(motif_points, &findings, stipulation.aim()),
            motifs,
            main_line: line.clone(),
            main_line_score: score,
            findings,
            percentile: None,
            peers: Peers::default(),
            idea: None,
            has_themes: false,
        };
        evaluation.idea = Some(self.idea(start, &evaluation));
        Ok(evaluation)
    }

    /// The share of each motif in the findings of a single line.
    fn motif_scores(&self, findings: &[Finding]) -> Vec<MotifScore> {
        let abouts = self.motifs.iter().map(|weighted| &weighted.about);
        let scores = abouts.map(|about| MotifScore::of_findings(&about.id, &about.title, findings));
        scores.filter(|score| !score.by_ply.is_empty()).collect()
    }

    /// Scores a line of play with its variations, both as a combination and as a study, for a
    /// motif's example. A single move is continued by krasa's own player.
    pub(crate) fn score_example(
        &self,
        start: &Chess,
        stipulation: Stipulation,
        text: &str,
    ) -> Result<Evaluation, Error> {
        let written = WrittenPlay::read(start, text, MoveReader::default());
        if let Some(fault) = written.fault.iter().chain(&written.variation_faults).next() {
            return Err(fault.clone());
        }
        let (solver, pool) = example_solver(start.board())?;
        let needs_engine = written.main_line.len() <= 1;
        let analyser = Analyser::new(solver, needs_engine.then_some(&pool));
        let play = self.examine(start, Some(stipulation), &written, &analyser)?;
        self.score_play(start, stipulation, &play, &analyser)
    }

    /// Examines written play as a combination, and with a stipulation tests it as a study too.
    pub(super) fn examine(
        &self,
        start: &Chess,
        stipulation: Option<Stipulation>,
        written: &WrittenPlay,
        analyser: &Analyser,
    ) -> Result<Play, Error> {
        let examiner = Examiner {
            start,
            analyser,
            values: self.values(),
        };
        let side = text::side(start.turn());
        let mut play = examiner
            .examine(written)?
            .ok_or_else(|| Error::Unsupported(format!("{side} has no move to play")))?;
        if let Some(stipulation) = stipulation
            && let Some(tested) = study::test(start, stipulation.aim(), written, analyser)?
        {
            let flaws = tested.variations.into_iter().skip(written.variations.len());
            play.variations.extend(flaws);
        }
        Ok(play)
    }
}

/// The solver and the engine for a motif's example or test.
pub(super) fn example_solver(board: &Board) -> Result<(Solver, EnginePool), Error> {
    let solver = Solver::new().tables(board.occupied().count() <= EXAMPLE_TABLE_MEN);
    let pool = EnginePool::new(None, Vec::new(), EXAMPLE_NODES, &solver)?;
    Ok((solver, pool))
}

/// The aim that the motifs are told of: the stated one, or else a draw where the line ends in one
/// or the first move is assessed as no more than one.
pub fn scored_stipulation(start: &Chess, stated: Option<Stipulation>, play: &Play) -> Stipulation {
    if let Some(open) = stated.filter(|stated| stated.is_open()) {
        return open;
    }
    let is_drawn = match play.score {
        Some(score) => score == Score::Centipawns(0),
        None => notation::ends_in_draw(start, &play.main_line),
    };
    if is_drawn {
        Stipulation::DRAW
    } else {
        Stipulation::WIN
    }
}

impl MotifScore {
    /// Adds up what one motif found in a single line. Its amounts end with the last term that
    /// was found.
    pub(crate) fn of_findings(id: &str, title: &str, findings: &[Finding]) -> MotifScore {
        let mut by_ply = Vec::new();
        let mut amounts: Vec<Vec<f64>> = Vec::new();
        for finding in findings.iter().filter(|finding| finding.motif == id) {
            let ply = finding.ply.unwrap_or(WHOLE_PROBLEM);
            if by_ply.len() <= ply {
                by_ply.resize(ply + 1, 0.0);
                amounts.resize(ply + 1, Vec::new());
            }
            by_ply[ply] += finding.points;
            for &(term, amount) in &finding.amounts {
                let sums = &mut amounts[ply];
                sums.resize(sums.len().max(term + 1), 0.0);
                sums[term] += amount;
            }
        }
        MotifScore {
            id: id.to_owned(),
            title: title.to_owned(),
            points: total(by_ply.iter().copied()),
            by_ply,
            amounts,
        }
    }
}
