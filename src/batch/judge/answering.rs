//! Turns a record into an entry: it solves each part, gives a verdict and scores the solution.

use std::sync::Arc;

use shakmaty::{Move, Position};

use super::condition::AnswerCondition;
use super::live_report::LiveReport;
use super::question::{Depth, Question};
use super::{legality, tree_builder};
use crate::batch::results::annotated_tree::AnnotatedTree;
use crate::batch::results::answer::{Answer, Origin, StatedSolution};
use crate::batch::results::entry::Entry;
use crate::batch::results::kind::Kind;
use crate::batch::results::listing::Detail;
use crate::batch::results::search_progress::SearchObserver;
use crate::batch::results::stored;
use crate::batch::results::verdict::Verdict;
use crate::engine::EnginePool;
use crate::error::Error;
use crate::input::statement::SolutionCount;
use crate::input::{Content, Intent, Part, Record, RecordKind, Warning};
use crate::scoring::percentile::{self, Peers};
use crate::scoring::{Evaluation, Profile, Subject, variations};
use crate::solver::{Explorer, Solver};
use crate::status::Status;
use crate::task::{Letters, Limits, MoveReader, Stipulation, Task, position};
use crate::text;

/// The moves on a page are shared among its entries, within these bounds for each.
const MOVES_PER_PAGE: usize = 30_000;
const MIN_MOVES_PER_ENTRY: usize = 100;
const MAX_MOVES_PER_ENTRY: usize = 5000;

/// Solves and scores records. All the threads of a run share one judge.
#[derive(Clone)]
pub struct Judge<'a> {
    pub solver: Solver,
    pub profile: Arc<Profile>,
    /// The fingerprint of the profile, which is worked out only once.
    pub fingerprint: String,
    /// What may be spent on each position.
    pub limits: Limits,
    /// The letters in which the moves of [`Question::line`] are written.
    pub letters: Option<Letters>,
    /// The size in MiB of the table that a search for a first proof has to itself.
    pub hash: usize,
    /// What it takes besides problems.
    pub subject: Subject,
    /// The engines, if it takes more than problems.
    pub engines: Option<Arc<EnginePool>>,
    /// What must be true of an answer for it to be kept.
    pub condition: Option<Arc<AnswerCondition>>,
    /// Hears of the long searches of questions that are watched.
    pub on_search: Arc<SearchObserver<'a>>,
    /// The judges that take its place, if each kind of record has a profile of its own.
    pub by_kind: Vec<(Kind, Judge<'a>)>,
    detail: Detail,
    /// How many moves a tree of [`Detail::Choices`] has room for.
    moves_per_entry: usize,
}

impl Judge<'_> {
    pub fn new(solver: Solver, profile: Arc<Profile>) -> Self {
        Judge {
            solver,
            fingerprint: profile.fingerprint(),
            profile,
            limits: Limits::default(),
            letters: None,
            hash: Solver::DEFAULT_HASH,
            subject: Subject::Problems,
            engines: None,
            condition: None,
            on_search: Arc::new(|_| {}),
            by_kind: Vec::new(),
            detail: Detail::MainLine,
            moves_per_entry: MAX_MOVES_PER_ENTRY,
        }
    }

    /// A judge with the same solver and engines, who takes what this profile is made for.
    pub fn with_profile(&self, profile: Arc<Profile>) -> Self {
        Judge {
            fingerprint: profile.fingerprint(),
            subject: profile.subject,
            profile,
            ..self.clone()
        }
    }

    /// The judge for records of this kind, which is this one unless it has others.
    pub fn for_kind(&self, kind: Kind) -> &Self {
        let suited = self.by_kind.iter().find(|(own, _)| *own == kind);
        suited.map_or(self, |(_, judge)| judge)
    }

    /// Sets how much of each solution is kept, for an output that has so many entries.
    pub fn set_detail(&mut self, detail: Detail, entry_count: usize) {
        let share = MOVES_PER_PAGE / entry_count.max(1);
        self.detail = detail;
        self.moves_per_entry = share.clamp(MIN_MOVES_PER_ENTRY, MAX_MOVES_PER_ENTRY);
    }

    /// Whether an answer meets the run's condition, if it has one. An error fails the answer.
    pub fn meets_condition(&self, answer: &mut Answer) -> bool {
        let Some(condition) = &self.condition else {
            return true;
        };
        let holds = condition.holds(answer, &self.solver.within(self.limits));
        holds.unwrap_or_else(|error| {
            answer.fail(error);
            false
        })
    }

    /// Answers a record's diagram and its twins.
    pub fn answer_record(&self, record: Record, question: Question) -> Entry {
        if question.depth == Depth::Score
            && let Some(entry) = self.rescore_combination(&record)
        {
            return entry;
        }
        let mut answer = Answer::new(Origin::new(record.from, record.warnings));
        answer.origin.game = record
            .stored
            .and_then(|stored| stored::restore_game_context(&stored));
        let content = record.content.and_then(|content| match content.kind {
            RecordKind::Game if self.profile.scores_open_play() => Err(Error::Unsupported(
                "this is a whole game: mine it with the brilliancy weights".into(),
            )),
            RecordKind::Game => Err(Error::Unsupported(
                "this is a whole game, not a problem: mine it for its mates".into(),
            )),
            _ => Ok(content),
        });
        let content = match content {
            Ok(content) => content,
            Err(error) => {
                answer.fail(error);
                return Entry::new(answer);
            }
        };
        self.answer_content(content, question, answer)
    }

    /// Answers a diagram and its twins. `answer` has the diagram's origin.
    fn answer_content(&self, content: Content, question: Question, mut answer: Answer) -> Entry {
        answer.origin.has_twins = !content.twins.is_empty();
        self.answer_part(&content.first, question, &mut answer);
        let twin_question = Question {
            line: None,
            ..question
        };
        let mut twins = Vec::new();
        for twin in content.twins {
            let mut twin_answer = Answer::new(Origin::of_twin(&answer.origin.record, &twin));
            twin_answer.follow(twins.last().unwrap_or(&answer));
            for warning in twin.warnings {
                twin_answer.origin.warn(warning);
            }
            match twin.part {
                Ok(part) => self.answer_part(&part, twin_question, &mut twin_answer),
                Err(error) => twin_answer.fail(error),
            }
            twins.push(twin_answer);
        }
        let mut entry = Entry::with_twins(answer, twins);
        if question.checks_legality {
            legality::check(&mut entry);
        }
        entry
    }

    /// Solves and scores a problem that krasa made itself.
    pub fn score_setting(&self, mut origin: Origin, content: Content) -> Entry {
        origin.is_composed = true;
        self.answer_content(content, Question::new(Depth::Score), Answer::new(origin))
    }

    /// Scores a game's combination, which an earlier run stored, along the same line again. It may
    /// be too long to solve in full, or rest on an engine. Any other record gives `None`.
    pub fn rescore_combination(&self, record: &Record) -> Option<Entry> {
        let stored = record.stored.as_deref()?;
        if stored.play.is_some() && self.subject != Subject::Problems {
            let mut entry = stored::restore_entry(stored, &record.from)?;
            let is_rescored = entry
                .diagrams_mut()
                .all(|answer| self.rescore_stored_play(answer));
            return is_rescored.then_some(entry);
        }
        stored.game.as_ref().filter(|game| game.whole)?;
        let mut entry = stored::restore_entry(stored, &record.from)?;
        self.add_detail(&mut entry, Depth::Score);
        entry.answer.fingerprint.clone_from(&self.fingerprint);
        Some(entry)
    }

    /// Fills in `answer` for one diagram or twin. An error becomes its status.
    fn answer_part(&self, part: &Part, question: Question, answer: &mut Answer) {
        let task = part.task(self.limits);
        answer.task = Some(task.clone());
        answer.stated = StatedSolution::of(part);
        let solver = self.solver.within(task.limits);
        let is_directmate = task.stipulation.is_none_or(Stipulation::is_directmate);
        let is_unscorable = |stipulation| !self.profile.covers(stipulation);
        let result = if question.skips_unscorable && task.stipulation.is_some_and(is_unscorable) {
            Err(self.profile.unsupported_stipulation_error())
        } else if self.is_open_play(part, question) {
            self.answer_open_play(part, question, answer)
        } else if question.depth == Depth::FirstProof && is_directmate {
            self.find_first_proof(&task, &solver, answer)
        } else {
            self.solve_fully(&task, part, question, &solver, answer)
        };
        if let Err(error) = result {
            answer.fail(error);
        }
    }

    /// Fills in one key and its line, without looking for other keys or shorter mates.
    fn find_first_proof(
        &self,
        task: &Task,
        solver: &Solver,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        let longest = task
            .stipulation
            .map_or(task.limits.max_mate, Stipulation::moves);
        let proof = solver
            .with_own_table(self.hash)?
            .first_mate(&task.position, longest)?;
        let Some(proof) = proof else {
            return set_no_solution(task, &Intent::default(), solver, answer);
        };
        if task.stipulation.is_none() {
            answer.set_stipulation(Stipulation::mate(proof.moves)?);
        }
        answer.status = Status::Mate;
        answer.solution.keys = proof.line[..1].to_vec();
        answer.solution.proof = Some(proof.line);
        Ok(())
    }

    /// Fills in every key, the verdict, and whatever else the question asks for.
    fn solve_fully(
        &self,
        task: &Task,
        part: &Part,
        question: Question,
        solver: &Solver,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        if part.intent.set_play {
            answer.solution.set_play = help_set_play(task, solver)?;
        }
        let solution = if question.is_watched {
            let place = answer.origin.place();
            let report = LiveReport::new(&*self.on_search, place, &task.position, &part.intent);
            solver.answer_watched(task, &report)?
        } else {
            solver.answer(task)?
        };
        let Some(solution) = solution else {
            return set_no_solution(task, &part.intent, solver, answer);
        };
        let count = solution.count();
        if part.intent.solutions == Some(SolutionCount::Any) && count > 1 {
            answer.origin.warn(Warning::CountNotStated(count));
        }
        let solution = solution.following(answer.earlier_parts.iter().cloned());
        let solution = solution.intending(part.intent.count(count) as usize);
        answer.set_solution(&solution);
        let solved_task = Task {
            stipulation: Some(solution.stipulation()),
            ..task.clone()
        };
        let verdict = Verdict::new(&solved_task, Some(&solution), &part.intent, solver)?;
        let verdict = answer.verdict.insert(verdict);
        if solution.shortest() < solution.moves() {
            verdict.short_line = match solution.help_lines().iter().min_by_key(|line| line.len()) {
                Some(line) => line.clone(),
                None => self.profile.main_line(&solution, &[])?,
            };
        }
        if question.analyses_unsound && !verdict.is_sound() {
            verdict.play = solution.analyse(false).ok();
        }
        let Some(line) = question.line else {
            return self.describe(&solution, &part.moves, question.depth, answer);
        };
        match MoveReader::new(self.letters)
            .solving(task.stipulation)
            .read_line(&task.position, line)
        {
            (_, Some(error)) => Err(error),
            (line, None) => self.describe(&solution, &line, question.depth, answer),
        }
    }

    /// Fills in the keys of a solution and, according to `depth`, its analysis or its score. The
    /// main line starts with the moves of `line`.
    pub fn describe(
        &self,
        solution: &Explorer,
        line: &[Move],
        depth: Depth,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        answer.set_solution(solution);
        answer.is_unfolded = depth == Depth::FullTree;
        match depth {
            Depth::Tree | Depth::FullTree if solution.only_lines().is_none() => {
                answer.analysis = Some(solution.analyse(answer.is_unfolded)?);
            }
            Depth::Score if !self.profile.covers(solution.stipulation()) => {
                answer.set_error(self.profile.unsupported_stipulation_error());
            }
            Depth::Score => {
                answer.evaluation = Some(self.evaluate(solution, line, answer)?);
                answer.fingerprint.clone_from(&self.fingerprint);
            }
            _ => {}
        }
        answer.tree = self.annotated_tree(solution, answer)?;
        Ok(())
    }

    /// Scores a solution. If `line` is not part of it, `answer` gets a warning.
    fn evaluate(
        &self,
        solution: &Explorer,
        line: &[Move],
        answer: &mut Answer,
    ) -> Result<Evaluation, Error> {
        let mut evaluation = match self.profile.score_with_line(solution, line) {
            Err(Error::Line(cause)) => {
                answer.origin.warn(Warning::MainLineIgnored(cause));
                self.profile.score(solution)?
            }
            result => result?,
        };
        if solution.only_lines().is_none() {
            let peers = if answer.is_composition() {
                Peers::Problems
            } else {
                Peers::Puzzles
            };
            let stipulation = solution.stipulation();
            evaluation.percentile =
                percentile::of(&self.fingerprint, peers, stipulation, evaluation.score);
            evaluation.peers = peers;
        }
        Ok(evaluation)
    }

    /// As much of the solution as the judge's detail asks for, if that is more than the main line.
    fn annotated_tree(
        &self,
        solution: &Explorer,
        answer: &Answer,
    ) -> Result<Option<AnnotatedTree>, Error> {
        if matches!(self.detail, Detail::MainLine | Detail::Amounts) {
            return Ok(None);
        }
        let is_scored = answer.evaluation.is_some();
        let is_complete = solution.only_lines().is_none();
        if matches!(self.detail, Detail::Column | Detail::Analysis) {
            // A solution that is too large to analyse still has its keys and its main line.
            let has_own_text = answer.origin.record.fields.known("solution").is_some();
            let keeps_own_text = has_own_text && self.detail == Detail::Analysis;
            let is_needed = is_complete && answer.analysis.is_none() && !keeps_own_text;
            let analysis = is_needed.then(|| solution.analyse(false).ok()).flatten();
            return Ok(Some(AnnotatedTree {
                analysis,
                ..AnnotatedTree::default()
            }));
        }
        if self.detail == Detail::Choices && is_complete {
            return self
                .tree_of_choices(solution, answer.line(), is_scored)
                .map(Some);
        }
        let move_trees = match &answer.analysis {
            Some(analysis) => variations::move_trees(&analysis.keys, &mut solution.analyst(false))?,
            None if !is_scored && is_complete => Vec::new(),
            // A solution that is too large to analyse still has its keys and its main line.
            None => variations::of(solution).unwrap_or_default(),
        };
        let profile = is_scored.then_some(&*self.profile);
        let mut tree = tree_builder::of_variations(solution, profile, move_trees, answer.line())?;
        // Each solution of a series-mover is a variation.
        tree.has_every_choice = !tree.is_pruned && !solution.help_lines().is_empty();
        Ok(Some(tree))
    }

    /// The tree with which a reader can solve it on a page, and the analysis that is printed there.
    fn tree_of_choices(
        &self,
        solution: &Explorer,
        main_line: &[Move],
        is_scored: bool,
    ) -> Result<AnnotatedTree, Error> {
        let room = self.moves_per_entry;
        let mut tree =
            tree_builder::of_choices(solution, &self.profile, main_line, room, is_scored)?;
        if solution.help_lines().is_empty() {
            // A solution that is too large to analyse still has its page.
            tree.analysis = solution.analyse(false).ok();
        }
        Ok(tree)
    }

    /// Solves the positions of an entry again, to give them the judge's detail. A ranking keeps
    /// only main lines, and so does a file of stored answers.
    pub fn add_detail(&self, entry: &mut Entry, depth: Depth) {
        for answer in entry.diagrams_mut() {
            if let Err(error) = self.describe_again(answer, depth) {
                answer.fail(error);
            }
        }
    }

    /// Replaces the evaluation and the tree of a solved answer, and keeps its main line. A
    /// combination or a study has all its detail already.
    fn describe_again(&self, answer: &mut Answer, depth: Depth) -> Result<(), Error> {
        let solver = self.solver.within(self.limits);
        let Some(solution) = answer.solve_again(&solver)? else {
            return Ok(());
        };
        let mut detailed = Answer::new(answer.origin.clone());
        self.describe(&solution, answer.line(), depth, &mut detailed)?;
        answer.evaluation = detailed.evaluation;
        answer.tree = detailed.tree;
        if self.detail == Detail::Choices && answer.is_whole_combination() {
            self.add_choices(answer, &solver)?;
        }
        Ok(())
    }

    /// Adds the real solution to a combination that is scored along its game's line, since other
    /// moves may be just as right. One that has only a single proof is too long for that.
    fn add_choices(&self, answer: &mut Answer, solver: &Solver) -> Result<(), Error> {
        let task = answer.position().zip(answer.stipulation());
        let Some((position, stipulation)) = task.filter(|_| answer.solution.proof.is_none()) else {
            return Ok(());
        };
        if let Some(solution) = solver.solve_for(position, stipulation)?
            && let Some(tree) = &mut answer.tree
        {
            let mut choices = self.tree_of_choices(&solution, &[], false)?;
            tree.analysis = choices.analysis.take();
            tree.choices = Some(Box::new(choices));
        }
        Ok(())
    }
}

/// The lines of help play that would solve it if the other side moved first. Other genres, and
/// help play that has only one free move, give `None`.
fn help_set_play(task: &Task, solver: &Solver) -> Result<Option<Vec<Vec<Move>>>, Error> {
    let Some(stipulation) = task.stipulation.and_then(Stipulation::of_set_play) else {
        return Ok(None);
    };
    let solution = match position::after_pass(&task.position) {
        Some(passed) => solver.solve_for(&passed, stipulation)?,
        None => None,
    };
    let lines = solution.map(|solution| solution.help_lines().to_vec());
    Ok(Some(lines.unwrap_or_default()))
}

/// Fills in the status, the message and the verdict of a task that was proved to have no solution.
pub(super) fn set_no_solution(
    task: &Task,
    intent: &Intent,
    solver: &Solver,
    answer: &mut Answer,
) -> Result<(), Error> {
    answer.is_mate_assumed = task.stipulation.is_none();
    let stipulation = match task.stipulation {
        Some(stipulation) => stipulation,
        None => Stipulation::mate(task.limits.max_mate)?,
    };
    let task = answer.task.insert(Task {
        stipulation: Some(stipulation),
        ..task.clone()
    });
    let side = text::side(task.position.turn());
    answer.message = Some(if task.position.is_checkmate() {
        format!("{side} is already checkmated")
    } else if task.position.is_stalemate() {
        format!("{side} is already stalemated")
    } else if stipulation.is_directmate() {
        let moves = stipulation.moves();
        format!("{side} has no forced mate in {moves} or fewer")
    } else {
        format!("with {side} to play there is no {stipulation}")
    });
    answer.status = if stipulation.is_directmate() {
        Status::NoMate
    } else {
        Status::NoSolution
    };
    answer.verdict = Some(Verdict::new(task, None, intent, solver)?);
    Ok(())
}
