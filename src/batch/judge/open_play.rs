//! Answers a combination or a study. What the solver or the tables can prove is proved, and the
//! rest says what it rests on.

use shakmaty::{Chess, Move, Position};

use super::answering::{Judge, set_no_solution};
use super::question::{Depth, Question};
use crate::batch::results::answer::Answer;
use crate::batch::results::verdict::Verdict;
use crate::engine::{Analyser, Score};
use crate::error::{Error, Limit};
use crate::input::{Part, Warning};
use crate::play::combination::Examiner;
use crate::play::verdict::reaches;
use crate::play::{Evidence, Play, study};
use crate::scoring::Subject;
use crate::scoring::open_play::scored_stipulation;
use crate::solver::{Proof, Solver};
use crate::status::Status;
use crate::task::{MoveReader, Stipulation, Task, WrittenPlay, notation};
use crate::text;

/// The search for the proof of a mate that a line or an engine claims. It is limited by nodes and
/// has a table of its own, so that it gives the same result on every machine.
const MAX_CLAIMED_MATE: u32 = 12;
const PROOF_NODES: u64 = 2_000_000;
const PROOF_HASH_MIB: usize = 8;
/// The most men that a table can have.
const MAX_TABLE_MEN: usize = 5;

impl Judge<'_> {
    /// Whether a part is answered here, and not by the solver alone.
    pub(super) fn is_open_play(&self, part: &Part, question: Question) -> bool {
        let is_scored = question.depth == Depth::Score && self.profile.scores_open_play();
        match part.stipulation {
            Some(stipulation) => {
                stipulation.is_open() || (is_scored && stipulation.is_directmate())
            }
            None => is_scored,
        }
    }

    /// An analyser for one position. krasa's own player is used only where it `is_needed`.
    pub fn analyser(&self, solver: Solver, is_needed: bool) -> Analyser<'_> {
        let pool = self.engines.as_deref();
        let pool = pool.filter(|pool| pool.is_chosen || is_needed);
        Analyser::new(solver, pool).keeping_table()
    }

    /// Fills in `answer` for a combination, a study, or a mate under a profile for those.
    pub(super) fn answer_open_play(
        &self,
        part: &Part,
        question: Question,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        let task = part.task(self.limits);
        let start = &task.position;
        let mut written = self.written_play(part, question.line)?;
        for fault in std::mem::take(&mut written.variation_faults) {
            answer.origin.warn(Warning::VariationCutShort(fault));
        }
        let solver = &self.solver_with_tables(start, &written.main_line)?;
        let is_bare = task.stipulation.is_none() && written.main_line.is_empty();
        let is_mate = task.stipulation.is_some_and(Stipulation::is_directmate);
        if (is_mate || is_bare) && self.solve_mate(&task, part, &mut written, solver, answer)? {
            return Ok(());
        }

        let is_whole = part.written.is_some() && question.line.is_none();
        let needs_engine = written.main_line.len() <= usize::from(!is_whole);
        let analyser = self.analyser(solver.clone(), needs_engine && answer.verdict.is_none());
        let study = task.stipulation.filter(|stipulation| stipulation.is_open());
        let study = study.filter(|_| self.subject == Subject::Studies);
        let play = match study {
            Some(study) => study::test(start, study.aim(), &written, &analyser)?,
            None => self.examiner(start, &analyser).examine(&written)?,
        };
        let Some(mut play) = play else {
            answer.status = Status::NoSolution;
            answer.message = Some(format!("{} has no move to play", text::side(start.turn())));
            return Ok(());
        };
        play.last_capture = part.last_capture;
        self.describe_play(start, play, &analyser, question.depth, answer)?;
        if let Some(play) = answer.play.as_ref().filter(|_| study.is_some()) {
            answer.verdict =
                Verdict::of_study(play, answer.status, analyser.probe(start)?.is_some());
        }
        Ok(())
    }

    /// Scores the play that an earlier run stored with the engine's verdicts on it, where this run
    /// names no engine. Any other answer gives `false`.
    pub(super) fn rescore_stored_play(&self, answer: &mut Answer) -> bool {
        let (Some(start), Some(play)) = (answer.position(), &answer.play) else {
            return false;
        };
        let has_engine = self.engines.as_ref().is_some_and(|pool| pool.is_chosen);
        if has_engine || !matches!(play.evidence, Evidence::Engine(_)) {
            return false;
        }
        let analyser = self.analyser(self.solver.within(self.limits).tables(false), false);
        let stipulation = scored_stipulation(start, answer.stipulation(), play);
        match self.profile.score_play(start, stipulation, play, &analyser) {
            Ok(evaluation) => answer.evaluation = Some(evaluation),
            Err(error) => answer.fail(error),
        }
        answer.fingerprint.clone_from(&self.fingerprint);
        answer.origin.warn(Warning::EngineNotAskedAgain);
        true
    }

    pub fn examiner<'a>(&self, start: &'a Chess, analyser: &'a Analyser) -> Examiner<'a> {
        Examiner {
            start,
            analyser,
            values: self.profile.values(),
        }
    }

    /// The solver for the play from `start`. The tables that this line needs are built before its
    /// time starts, since they are built only once. Play from a game is not worth that wait for its
    /// last moves, so it gets tables only if it starts near them.
    pub fn solver_with_tables(&self, start: &Chess, line: &[Move]) -> Result<Solver, Error> {
        if self.subject == Subject::Games && start.board().occupied().count() > MAX_TABLE_MEN {
            return Ok(self.solver.within(self.limits).tables(false));
        }
        self.solver.probe(start)?;
        for (position, played) in notation::replay(start, line) {
            self.solver.probe(&notation::after(&position, played))?;
        }
        Ok(self.solver.within(self.limits))
    }

    /// The given line, or else the record's own solution, or else its key.
    pub fn written_play(&self, part: &Part, line: Option<&str>) -> Result<WrittenPlay, Error> {
        let mut written = match (line, &part.written) {
            (Some(line), _) => {
                let reader = MoveReader::new(self.letters);
                WrittenPlay::read_strictly(&part.position, line, reader)?
            }
            (None, Some(written)) => written.clone(),
            (None, None) if part.moves.is_empty() => {
                WrittenPlay::of_line(part.intent.keys.iter().take(1).copied().collect())
            }
            (None, None) => WrittenPlay::of_line(part.moves.clone()),
        };
        written.check_length()?;
        match written.fault.take() {
            Some(Error::Line(cause)) => Err(Error::Line(format!("in its main line, {cause}"))),
            Some(error) => Err(error),
            None => Ok(written),
        }
    }

    /// Solves for mate, and completes the written line with best play. It returns whether that
    /// settles the record, as it does where a stipulated mate does not exist.
    fn solve_mate(
        &self,
        task: &Task,
        part: &Part,
        written: &mut WrittenPlay,
        solver: &Solver,
        answer: &mut Answer,
    ) -> Result<bool, Error> {
        let Some(solution) = solver.answer(task)? else {
            if task.stipulation.is_some() {
                set_no_solution(task, &part.intent, solver, answer)?;
            }
            return Ok(task.stipulation.is_some());
        };
        answer.set_solution(&solution);
        let solved_task = Task {
            stipulation: Some(solution.stipulation()),
            ..task.clone()
        };
        answer.verdict = Some(Verdict::new(
            &solved_task,
            Some(&solution),
            &part.intent,
            solver,
        )?);
        let main_line = match self.profile.main_line(&solution, &written.main_line) {
            Err(Error::Line(cause)) => {
                answer.origin.warn(Warning::MainLineIgnored(cause));
                self.profile.main_line(&solution, &[])?
            }
            result => result?,
        };
        *written = WrittenPlay::of_line(main_line);
        Ok(false)
    }

    /// Fills in the status, the keys and, if `depth` asks for it, the score of examined play.
    pub fn describe_play(
        &self,
        start: &Chess,
        mut play: Play,
        analyser: &Analyser,
        depth: Depth,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        if answer.status != Status::Mate {
            settle(start, &play, analyser, answer)?;
        }
        if answer.status != Status::Unproved && play.evidence == Evidence::Line {
            play.evidence = Evidence::Proof;
        }
        if depth == Depth::Score {
            let stipulation = scored_stipulation(start, answer.stipulation(), &play);
            let evaluation = self
                .profile
                .score_play(start, stipulation, &play, analyser)?;
            answer.evaluation = Some(evaluation);
            answer.fingerprint.clone_from(&self.fingerprint);
        }
        answer.play = Some(play);
        Ok(())
    }
}

/// Gives play its status and its keys: by the tables, by a proof of mate, or else as unproved.
fn settle(
    start: &Chess,
    play: &Play,
    analyser: &Analyser,
    answer: &mut Answer,
) -> Result<(), Error> {
    if let Some(score) = analyser.probe(start)? {
        return settle_by_tables(start, score, analyser, answer);
    }
    let first = play.main_line[0];
    answer.solution.keys = vec![first];
    let Some(proof) = prove_claimed_mate(start, play, analyser.solver())? else {
        answer.status = Status::Unproved;
        answer.message = Some(unproved_message(&play.evidence));
        return Ok(());
    };
    answer.solution.proof = Some([&[first], &proof.line[..]].concat());
    answer.status = Status::Solved;
    if answer.stipulation().is_none() {
        answer.status = Status::Mate;
        answer.set_stipulation(Stipulation::mate(proof.moves + 1)?);
    }
    Ok(())
}

/// Fills in every first move that reaches the aim, for a position of this `score` in the tables.
/// Without a stipulation, the aim is a win if there is one, and else a draw.
fn settle_by_tables(
    start: &Chess,
    score: Score,
    analyser: &Analyser,
    answer: &mut Answer,
) -> Result<(), Error> {
    let stipulation = answer.stipulation().unwrap_or(match score {
        Score::Mate(1..) => Stipulation::WIN,
        _ => Stipulation::DRAW,
    });
    answer.set_stipulation(stipulation);
    let aim = stipulation.aim();
    let mut keys: Vec<Move> = Vec::new();
    for played in start.legal_moves() {
        let after = analyser.probe(&notation::after(start, played))?;
        if after.and_then(|after| reaches(aim, after.before(), true)) == Some(true) {
            keys.push(played);
        }
    }
    keys.sort_by_cached_key(|&key| notation::uci(start, key));
    answer.status = Status::Solved;
    if keys.is_empty() {
        let side = text::side(start.turn());
        answer.status = Status::NoSolution;
        answer.message = Some(format!("by the tables, {side} cannot {}", aim.name()));
    }
    answer.solution.keys = keys;
    Ok(())
}

/// The proof that the first move forces mate, if the line or the engine says that it does and the
/// solver can show it within its nodes. The proof starts after that move.
fn prove_claimed_mate(start: &Chess, play: &Play, solver: &Solver) -> Result<Option<Proof>, Error> {
    let line = &play.main_line;
    let ends_in_mate = line.len() % 2 == 1 && notation::end_of(start, line).is_checkmate();
    let moves = match play.score {
        Some(Score::Mate(moves @ 1..)) => moves.unsigned_abs(),
        _ if ends_in_mate => line.len().div_ceil(2) as u32,
        _ => return Ok(None),
    };
    let after = notation::after(start, line[0]);
    if after.is_checkmate() {
        return Ok(Some(Proof {
            moves: 0,
            line: Vec::new(),
        }));
    }
    if !(2..=MAX_CLAIMED_MATE).contains(&moves) {
        return Ok(None);
    }
    let solver = solver.with_own_table(PROOF_HASH_MIB)?;
    let solver = solver.tables(false).threads(1).for_nodes(PROOF_NODES);
    match solver.prove(&after, start.turn(), moves - 1) {
        Err(Error::Limit(Limit::Nodes)) => Ok(None),
        result => result,
    }
}

/// The words with which every format says that play is not proved.
fn unproved_message(evidence: &Evidence) -> String {
    match evidence {
        Evidence::Engine(engine) if engine.is_builtin() => format!(
            "not proved: this rests on {} at {} nodes, and Stockfish would see more",
            engine.name_in_words(),
            engine.nodes
        ),
        Evidence::Engine(engine) => format!(
            "not proved: this rests on {} at {} nodes",
            engine.name, engine.nodes
        ),
        _ => "not proved: these are the given moves, unchecked".into(),
    }
}
