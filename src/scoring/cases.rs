//! Runs the hits and misses that a motif declares.

use shakmaty::Position;

use super::about::Case;
use super::open_play;
use super::printing;
use super::profile::{Profile, WeightedMotif};
use super::registry::DescribedMotif;
use super::trial::{Sample, Trial, TrialResult};
use crate::error::Error;
use crate::task::{Diagram, MoveReader, Stipulation, Task, WrittenPlay};
use crate::text;

/// What became of one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub case: Case,
    /// Why it fails, if it does.
    pub failure: Option<String>,
    /// What a script printed.
    pub printed: Vec<String>,
}

/// Runs a motif's example, as a hit, and then its cases.
pub fn run_all(host: &Profile, weighted: &WeightedMotif) -> Vec<CaseResult> {
    let trial = plain_trial(host, weighted);
    let cases = weighted
        .about
        .example_case()
        .into_iter()
        .chain(weighted.about.cases.clone());
    let run = |case: Case| {
        let (result, printed) = printing::capture(|| case.run(&trial));
        let failure = match result {
            Ok(result) => case.failure(&result),
            Err(error) => Some(error.to_string()),
        };
        CaseResult {
            case,
            failure,
            printed,
        }
    };
    cases.map(run).collect()
}

/// A trial in which every term is priced at 1 and every ply is read. The cases belong to the motif,
/// so they must not depend on its table.
pub fn plain_trial(host: &Profile, weighted: &WeightedMotif) -> Trial {
    let mut plain = WeightedMotif::new(DescribedMotif {
        motif: weighted.motif.clone(),
        about: weighted.about.clone(),
    });
    plain.weights.fill(1.0);
    plain.script.clone_from(&weighted.script);
    Trial::new(host, plain)
}

impl Case {
    pub(crate) fn run(&self, trial: &Trial) -> Result<TrialResult, Error> {
        let sample = self.sample()?;
        let (solver, mut engines) = open_play::example_solver(sample.task.position.board())?;
        engines.is_chosen = self.uses_engine;
        let result = trial.run(&sample, &solver, &engines)?;
        result.ok_or_else(|| Error::Line("it has no solution".into()))
    }

    fn sample(&self) -> Result<Sample, Error> {
        let stipulation = self.stipulation.as_deref().map(str::parse).transpose()?;
        let diagram = Diagram::parse(&self.position)?;
        let position = diagram.position(diagram.first_to_move(stipulation), &mut Vec::new())?;
        let reader = MoveReader::default().solving(stipulation);
        let written = WrittenPlay::read_strictly(&position, &self.line, reader)?;
        if let Some(fault) = written.fault.iter().chain(&written.variation_faults).next() {
            return Err(fault.clone());
        }
        let mut sample = Sample {
            task: Task::new(position, stipulation),
            follows_line: !written.main_line.is_empty(),
            written,
            last_capture: None,
        };
        if stipulation.is_none() && sample.ends_in_mate() {
            let moves = sample.written.main_line.len().div_ceil(2);
            sample.task.stipulation = Some(Stipulation::mate(moves as u32)?);
        }
        Ok(sample)
    }

    /// Why this result fails the case, if it does.
    fn failure(&self, result: &TrialResult) -> Option<String> {
        let mut sentences = result.occurrences.iter().map(|found| &found.finding.text);
        let Some(first) = sentences.clone().next().map(|first| text::one_line(first)) else {
            return self.is_hit.then(|| "nothing is found".into());
        };
        if !self.is_hit {
            return Some(format!("it is found: {first}"));
        }
        // A sentence is given its capital letter only when it is reported.
        let wanted = self.text.to_lowercase();
        let is_said = sentences.any(|sentence| sentence.to_lowercase().contains(&wanted));
        (!is_said).then(|| format!("no finding says \"{}\"; the first is: {first}", self.text))
    }
}
