//! The answer to one position with its stipulation.

use std::fmt;

use shakmaty::{Chess, Move};

use super::annotated_tree::AnnotatedTree;
use super::game_context::GameContext;
use super::verdict::Verdict;
use crate::error::Error;
use crate::input::{Intent, Part, Provenance, Twin, Warning, composition};
use crate::play::Play;
use crate::scoring::{Evaluation, Finding};
use crate::solver::{Analysis, Explorer, Solution, Solver};
use crate::status::Status;
use crate::task::{Stipulation, Task};

/// The answer to a diagram, to one of its twins, or to a position from a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// Where the position came from.
    pub origin: Origin,
    /// Whether it was solved, and if not in what way.
    pub status: Status,
    /// Why it has no solution, no answer, no proof or no score, as the command line words it.
    pub message: Option<String>,
    /// The same as a type, where something stood in the way.
    pub error: Option<Error>,
    /// What was asked. Where the shortest mate was sought, its length is the stipulation.
    pub task: Option<Task>,
    /// What the solver found.
    pub solution: SolutionSummary,
    /// Whether it is as its author meant.
    pub verdict: Option<Verdict>,
    /// Threats, variations, tries and set play, if they were asked for.
    pub analysis: Option<Analysis>,
    /// The lines of a combination or a study, and what they rest on.
    pub play: Option<Play>,
    /// Its score.
    pub evaluation: Option<Evaluation>,
    /// Whether the position was found to be one that cannot arise in a game. Only `solve` and
    /// `score` look for that.
    pub is_illegal: bool,
    /// What the record itself says of the solution.
    pub(crate) stated: StatedSolution,
    /// The sound parts of help play that come before it, if it is a twin.
    pub(crate) earlier_parts: Vec<Solution>,
    /// Whether the analysis has every try, and the defences that ignore the threat.
    pub(crate) is_unfolded: bool,
    /// The variations with their findings, for the formats that show them.
    pub(crate) tree: Option<AnnotatedTree>,
    /// The fingerprint of the profile that scored it.
    pub(crate) fingerprint: String,
    /// Whether a mate was sought in vain only because the record does not say what it asks.
    pub(crate) is_mate_assumed: bool,
}

/// What a record says of the solution of one part, whether or not that is right.
#[derive(Clone, Debug, Default)]
pub struct StatedSolution {
    pub intent: Intent,
    pub line: Vec<Move>,
    /// Whether it is a combination or a study with more lines than that.
    pub has_variations: bool,
}

impl StatedSolution {
    pub fn of(part: &Part) -> StatedSolution {
        StatedSolution {
            intent: part.intent.clone(),
            line: part.moves.clone(),
            has_variations: part
                .written
                .as_ref()
                .is_some_and(|play| !play.variations.is_empty()),
        }
    }
}

/// Where a position came from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The record's name, place and fields.
    pub record: Provenance,
    /// Which twin it is. The diagram itself has no name.
    pub twin: Option<TwinName>,
    /// Where in a game it arose.
    pub game: Option<GameContext>,
    /// What was mended or left out.
    pub warnings: Vec<Warning>,
    /// Whether this is a diagram that twins follow, which makes it part a).
    pub(crate) has_twins: bool,
    /// Whether krasa has composed or mended it, so that it cannot be from a game.
    pub(crate) is_composed: bool,
}

/// The name of a twin, such as "b) move a1 a2".
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TwinName {
    /// Its letter.
    pub label: String,
    /// What makes this twin of the diagram.
    pub change: String,
    /// Whether the two sides have exchanged their roles.
    pub is_duplex: bool,
}

impl fmt::Display for TwinName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_duplex {
            f.write_str(&self.label)
        } else {
            write!(f, "{}) {}", self.label, self.change)
        }
    }
}

/// The keys and lines that solve a position. All are empty if it has no solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolutionSummary {
    /// The length of the quickest solution.
    pub shortest: Option<u32>,
    /// Every key, in the order of their UCI text. Unproved play has just its first move.
    pub keys: Vec<Move>,
    /// Every line of help play.
    pub help_lines: Vec<Vec<Move>>,
    /// The line of a single proof. With it, there may be other keys and shorter mates.
    pub proof: Option<Vec<Move>>,
    /// The lines of help play in which the other side starts, if the record asks for them.
    pub set_play: Option<Vec<Vec<Move>>>,
}

impl Origin {
    /// The origin of a record's diagram.
    pub(crate) fn new(record: Provenance, warnings: Vec<Warning>) -> Origin {
        Origin {
            record,
            warnings,
            ..Origin::default()
        }
    }

    /// The origin of a twin or a suggestion, which does not repeat the warnings of its record, and
    /// is not the problem that the record gives.
    pub(crate) fn derived_from(record: &Provenance) -> Origin {
        let mut origin = Origin::new(record.clone(), Vec::new());
        origin.clear_warnings();
        origin.record.original = Default::default();
        origin
    }

    /// The origin of a twin that the record gives.
    pub(crate) fn of_twin(record: &Provenance, twin: &Twin) -> Origin {
        let mut origin = Origin::derived_from(record);
        origin.twin = Some(TwinName {
            label: twin.label.clone(),
            change: twin.change.clone(),
            is_duplex: twin.is_duplex,
        });
        origin
    }

    /// The words by which a user finds the position in the input.
    pub(crate) fn place(&self) -> String {
        if let Some(twin) = &self.twin {
            format!("{}, twin {}", self.record.place, twin.label)
        } else if self.game.is_some() {
            self.record.id.clone()
        } else {
            self.record.place.clone()
        }
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.record.warnings.push(warning.command_line_message());
        self.warnings.push(warning);
    }

    pub(crate) fn clear_warnings(&mut self) {
        self.record.warnings.clear();
        self.warnings.clear();
    }
}

impl Answer {
    /// An answer that is yet to be filled in.
    pub(crate) fn new(origin: Origin) -> Answer {
        Answer {
            origin,
            ..Answer::default()
        }
    }

    /// The position that was asked about.
    pub fn position(&self) -> Option<&Chess> {
        self.task.as_ref().map(|task| &task.position)
    }

    /// The stipulation.
    pub fn stipulation(&self) -> Option<Stipulation> {
        self.task.as_ref()?.stipulation
    }

    /// The total of its evaluation.
    pub fn score(&self) -> Option<f64> {
        self.evaluation.as_ref().map(|evaluation| evaluation.score)
    }

    /// The main line, or else the line of a proof or the first of help play.
    pub fn line(&self) -> &[Move] {
        if let Some(evaluation) = &self.evaluation {
            return &evaluation.main_line;
        }
        if let Some(play) = &self.play {
            return &play.main_line;
        }
        let solution = &self.solution;
        let line = solution.proof.as_ref().or(solution.help_lines.first());
        line.map_or(&[], Vec::as_slice)
    }

    /// What it shares with answers that have the same idea. Where an early release scored it, that
    /// is the motif that earns most.
    pub(crate) fn idea(&self) -> Option<&str> {
        let idea = self.evaluation.as_ref()?.idea.as_deref();
        idea.or_else(|| self.leading_motif())
    }

    /// The motif that earns most. Of equals it is the first.
    pub fn leading_motif(&self) -> Option<&str> {
        let motifs = self.evaluation.as_ref()?.motifs.iter().rev();
        let leader = motifs.max_by(|a, b| a.points.total_cmp(&b.points))?;
        Some(&leader.id)
    }

    /// The title of the motif that made one of its findings.
    pub(crate) fn motif_title<'a>(&'a self, finding: &'a Finding) -> &'a str {
        let mut motifs = self.evaluation.iter().flat_map(|scored| &scored.motifs);
        let motif = motifs.find(|motif| motif.id == finding.motif);
        motif.map_or(&finding.motif, |motif| &motif.title)
    }

    /// Whether it is a game's whole combination, which is scored along the game's line alone.
    pub(crate) fn is_whole_combination(&self) -> bool {
        self.origin.game.as_ref().is_some_and(|game| game.is_whole)
    }

    /// Whether it is a composition, as far as its record and its board tell, and not from a game.
    pub(crate) fn is_composition(&self) -> bool {
        let origin = &self.origin;
        let Some(position) = self.position().filter(|_| origin.game.is_none()) else {
            return false;
        };
        let has_twins = origin.has_twins || origin.twin.is_some();
        let is_problem_genre = |own: Stipulation| !own.is_directmate() && !own.is_open();
        has_twins
            || origin.is_composed
            || self.stipulation().is_some_and(is_problem_genre)
            || composition::is_composed_mate(position, &self.solution.keys, &origin.record.fields)
    }

    /// The whole solution of a solved problem, of which an answer keeps only a part. A combination
    /// or a study has none.
    pub(crate) fn solve_again(&self, solver: &Solver) -> Result<Option<Explorer>, Error> {
        let is_solved = !self.solution.keys.is_empty() && self.status != Status::Unknown;
        let task = self
            .task
            .as_ref()
            .filter(|_| is_solved && self.play.is_none());
        let Some((task, stipulation)) = task.zip(self.stipulation()) else {
            return Ok(None);
        };
        let solution = if self.is_whole_combination() {
            Some(solver.along(&task.position, self.line().to_vec())?)
        } else {
            solver.solve_for(&task.position, stipulation)?
        };
        let solution = solution
            .ok_or_else(|| Error::Input("it is stored with a solution, but has none".into()))?;
        let intended = self.stated.intent.count(solution.count());
        let solution = solution.following(self.earlier_parts.iter().cloned());
        Ok(Some(solution.intending(intended as usize)))
    }

    /// Makes it the part after `previous`, so that its solutions are compared with the earlier ones.
    pub(crate) fn follow(&mut self, previous: &Answer) {
        self.earlier_parts.clone_from(&previous.earlier_parts);
        let lines = &previous.solution.help_lines;
        let is_sound = previous.verdict.as_ref().is_some_and(Verdict::is_sound);
        if let (Some(position), Some(stipulation)) = (previous.position(), previous.stipulation())
            && is_sound
            && !lines.is_empty()
        {
            self.earlier_parts
                .push(Solution::from_lines(position, stipulation, lines.clone()));
        }
    }

    pub(crate) fn set_stipulation(&mut self, stipulation: Stipulation) {
        if let Some(task) = &mut self.task {
            task.stipulation = Some(stipulation);
        }
    }

    /// Marks it as solved, with the keys and lines of `solution`.
    pub(crate) fn set_solution(&mut self, solution: &Explorer) {
        let stipulation = solution.stipulation();
        if self.task.is_none() {
            self.task = Some(Task::new(solution.position().clone(), None));
        }
        self.set_stipulation(stipulation);
        self.status = if stipulation.is_directmate() {
            Status::Mate
        } else {
            Status::Solved
        };
        self.solution.keys = solution.keys().to_vec();
        self.solution.help_lines = solution.help_lines().to_vec();
        self.solution.shortest = Some(solution.shortest());
    }

    /// Records why it has no score, and leaves its status as it is.
    pub(crate) fn set_error(&mut self, error: Error) {
        self.evaluation = None;
        self.message = Some(error.command_line_message());
        self.error = Some(error);
    }

    /// Marks it as unknown, skipped or faulty, according to the error.
    pub(crate) fn fail(&mut self, error: Error) {
        self.status = status_of(&error);
        self.play = None;
        self.set_error(error);
    }
}

/// The status of a record that this error keeps from being answered.
pub fn status_of(error: &Error) -> Status {
    match error {
        Error::Limit(_) => Status::Unknown,
        Error::Unsupported(_) => Status::Skipped,
        _ => Status::Error,
    }
}
