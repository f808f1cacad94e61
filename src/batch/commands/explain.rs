//! The `explain` command: each record is judged by the weights that suit it, for a short account.

use serde::Deserialize;
use shakmaty::Position;

use super::mine::{self, Selection};
use super::played_game::PlayedGame;
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Question;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::filters::Filters;
use crate::batch::options::weights::{BRILLIANCY, PROBLEMIST, STUDY, TACTICS, WeightOptions};
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::entry::Entry;
use crate::batch::results::kind::{Kind, Standard};
use crate::batch::results::listing::{Detail, Listing};
use crate::batch::runner::context::Context;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::error::Error;
use crate::input::{Content, Input, MAX_PROBLEM_PLIES, Record, RecordKind, composition};
use crate::scoring::Subject;
use crate::status::Status;
use crate::task::{Stipulation, notation};

/// Says in a few sentences why each problem, study, position or game is beautiful, or is not.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Explain {
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// Explain these moves, in SAN or UCI, instead of the best play
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES"))]
    pub line: Option<String>,
    /// The weights. If it names none, each record gets the built-in ones that suit it.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
}

impl Explain {
    /// An entry for each record, in the order of the input. That of a game is its best moment.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Entry>, Error> {
        ranking::run_to_end(self, input, context)
    }

    /// Answers a position by the standard of its kind. The solution may show the first guess at
    /// that kind to be wrong, and the second search then finds most of its work done.
    fn position(&self, judge: &Judge, mut record: Record) -> Entry {
        let guess = if self.common.asks_for_study() {
            Kind::Study
        } else {
            guess_kind(&mut record, judge.limits.max_mate)
        };
        let mut entry = self.answer(judge, guess, record.clone());
        if guess == Kind::Problem
            && let Some(kind) = kind_of_mate(&entry.answer)
        {
            entry = self.answer(judge, kind, record.clone());
        }
        if let Some(stipulation) = stipulation_of_study(&entry.answer)
            && let Ok(content) = &mut record.content
            && content.first.stipulation.is_none()
        {
            content.first.stipulation = Some(stipulation);
            entry = self.answer(judge, Kind::Study, record);
        }
        entry
    }

    fn answer(&self, judge: &Judge, kind: Kind, record: Record) -> Entry {
        let question = Question::for_score_report(self.line.as_deref());
        let mut entry = judge.for_kind(kind).answer_record(record, question);
        entry.standard = Some(standard(judge, kind));
        entry
    }
}

impl RecordCommand for Explain {
    fn setup(&self) -> Result<Setup, Error> {
        let mut setup = self.common.scoring_setup_or(BRILLIANCY, &self.profile)?;
        setup.detail = Detail::Column;
        if self.profile.weights.is_none() {
            // Read as play from games, a record of any kind keeps all that it says.
            setup = setup.with_subject(Subject::Games);
            for (kind, name) in [
                (Kind::Problem, PROBLEMIST),
                (Kind::Study, STUDY),
                (Kind::GameMate, TACTICS),
                (Kind::GamePosition, BRILLIANCY),
            ] {
                setup
                    .profiles_by_kind
                    .push((kind, self.profile.read(name)?));
            }
        }
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::Scores
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        if judge.subject != Subject::Studies && is_whole_game(&record) {
            return vec![best_moment(judge, record, log)];
        }
        let entry = if judge.by_kind.is_empty() {
            self.answer(judge, Kind::Problem, record)
        } else {
            self.position(judge, record)
        };
        log.add_warnings_of(&entry);
        vec![entry]
    }
}

/// The standard that the judge applies to a record of this kind.
fn standard(judge: &Judge, kind: Kind) -> Standard {
    Standard {
        kind: (!judge.by_kind.is_empty()).then_some(kind),
        profile: judge.for_kind(kind).profile.clone(),
        other_moments: 0,
    }
}

/// Whether it is a game, from the usual start or from a position that is no study.
fn is_whole_game(record: &Record) -> bool {
    let Ok(content) = &record.content else {
        return false;
    };
    let part = &content.first;
    let is_long_fragment = content.kind == RecordKind::ProblemOrGame
        && part.stipulation.is_none()
        && part.moves.len() > MAX_PROBLEM_PLIES
        && !composition::is_study(&part.position, &record.from.fields);
    content.kind == RecordKind::Game || is_long_fragment
}

/// What a record seems to be before it is solved. Whatever may be a mate is first taken for a
/// problem. A study that states no aim is given the one that its result shows.
fn guess_kind(record: &mut Record, max_mate: u32) -> Kind {
    let Ok(content) = &mut record.content else {
        return Kind::Problem;
    };
    let looks_like_study = composition::is_study(&content.first.position, &record.from.fields);
    match content.first.stipulation {
        Some(stipulation) if !stipulation.is_open() => Kind::Problem,
        Some(_) if looks_like_study => Kind::Study,
        Some(_) => Kind::GamePosition,
        None if looks_like_study && has_solution_of_study(content, max_mate) => {
            content.take_for_study(&mut record.warnings);
            Kind::Study
        }
        None => Kind::Problem,
    }
}

/// Whether it has a result, and moves that lead to it other than by a short mate.
fn has_solution_of_study(content: &Content, max_mate: u32) -> bool {
    let part = &content.first;
    let is_short_mate = part.moves.len() < 2 * max_mate as usize
        && notation::end_of(&part.position, &part.moves).is_checkmate();
    content.result.is_some() && part.moves.len() > 1 && !is_short_mate
}

/// What a position that was taken for a problem has turned out to be, if it is something else.
fn kind_of_mate(answer: &Answer) -> Option<Kind> {
    if answer.is_mate_assumed && !answer.origin.has_twins {
        let can_move = answer.position().is_some_and(|start| !start.is_game_over());
        return can_move.then_some(Kind::GamePosition);
    }
    (answer.status == Status::Mate && !answer.is_composition()).then_some(Kind::GameMate)
}

/// The aim of a bare position that is as good as a study: the tables show that just one move wins,
/// or just one draws.
fn stipulation_of_study(answer: &Answer) -> Option<Stipulation> {
    let has_one_key = answer.status == Status::Solved && answer.solution.keys.len() == 1;
    let looks_like_study = composition::is_study(answer.position()?, &answer.origin.record.fields);
    let stipulation = answer.stipulation().filter(|own| own.is_open());
    stipulation.filter(|_| has_one_key && looks_like_study)
}

/// The entry of a game: its finest combination, or else the mate that ended it.
fn best_moment(judge: &Judge, record: Record, log: &mut RecordLog) -> Entry {
    log.add_warnings(&record.from.place, &record.warnings);
    let kinds: &[Kind] = if judge.by_kind.is_empty() {
        &[Kind::GamePosition]
    } else {
        &[Kind::GamePosition, Kind::GameMate]
    };
    for &kind in kinds {
        let mut found = mine::mine_record(
            judge.for_kind(kind),
            record.clone(),
            &Filters::default(),
            Selection::WholeCombination,
            &mut RecordLog::default(),
        );
        // After a failure the search is incomplete, so that is what is reported.
        let failure = found.iter().position(|entry| entry.answer.error.is_some());
        let score = |&index: &usize| found[index].answer.score().unwrap_or_default();
        let merits = (0..found.len()).filter(|index| score(index) > 0.0);
        let best = merits.max_by(|a, b| score(a).total_cmp(&score(b)));
        if let Some(index) = failure.or(best) {
            let mut entry = found.swap_remove(index);
            entry.standard = Some(Standard {
                other_moments: found.len(),
                ..standard(judge, kind)
            });
            return entry;
        }
    }
    let mut entry = Entry::new(final_position(judge, record));
    entry.standard = Some(standard(judge, Kind::GamePosition));
    entry
}

/// The answer to a game in which nothing was found. It has the position at the end.
fn final_position(judge: &Judge, record: Record) -> Answer {
    let origin = Origin::new(record.from, record.warnings);
    let mut answer = Answer::new(origin.clone());
    if let Ok(content) = &record.content {
        let game = PlayedGame::new(&origin, content, judge.limits);
        answer.task = game.answer_at(game.moves.len()).task;
    }
    answer.status = Status::NoSolution;
    let mut message = "no combination or forced mate in this game stands out".to_owned();
    if let Some(pool) = &judge.engines {
        message += &format!(", as far as {} sees", pool.info.name_in_words());
    }
    answer.message = Some(message);
    answer
}
