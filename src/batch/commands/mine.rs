//! The `mine` command: the forced mates or the combinations in played games, and what
//! became of them.

use shakmaty::{ByColor, Chess, Color, Move, Position};

use serde::Deserialize;

use super::played_game::PlayedGame;
use super::{combination, sifting};
use crate::batch::judge::answering::Judge;
use crate::batch::judge::question::Depth;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::filters::Filters;
use crate::batch::options::values;
use crate::batch::options::weights::{BRILLIANCY, CLASSIC, WeightOptions};
use crate::batch::results::answer::{Answer, Origin};
use crate::batch::results::entry::{AnnotatedGame, Entry};
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::Context;
use crate::batch::runner::notice::Shard;
use crate::batch::runner::ranking;
use crate::batch::runner::record_log::RecordLog;
use crate::batch::runner::run::Shortlist;
use crate::batch::runner::run::{RecordCommand, Results, Setup};
use crate::error::Error;
use crate::error::{Limit, MAX_MATE, OptionError};
use crate::input::RecordKind;
use crate::input::{Input, Record, Warning};
use crate::scoring::{Profile, Subject};
use crate::solver::{Explorer, Solver};
use crate::status::{GameOutcome, Status};
use crate::task::{Stipulation, notation};

/// The longest mate that is sought, unless the option `mate` says otherwise.
pub const DEFAULT_MATE: u32 = 3;
/// A player keeps a mate as long as it is at most this much longer than it was.
const SLACK: u32 = 2;

/// Finds and scores the forced mates in played games, or with a profile for games their combinations.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mine {
    /// Take only every Nth record, starting with the Ith (from 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    #[serde(deserialize_with = "values::parsed_option")]
    pub shard: Option<Shard>,
    /// The stipulation, how the input is read, and the limits.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub common: CommonOptions,
    /// Score each game's finishing combination from its first move, along the game's own line
    #[cfg_attr(feature = "cli", arg(long))]
    pub whole: bool,
    /// Also report mates in one, and a mate that is still there after it was missed
    #[cfg_attr(feature = "cli", arg(long))]
    pub every_mate: bool,
    /// Write the games themselves as PGN, with marks, variations and comments added [default weights: brilliancy]
    #[cfg_attr(feature = "cli", arg(long))]
    pub annotate: bool,
    /// The weights.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub profile: WeightOptions,
    /// Which entries are kept.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub filters: Filters,
}

impl Mine {
    /// The mates that pass the filters: in the order of the games, or best first if the filters
    /// have a `top` or a `variety`.
    pub fn run(&self, input: &Input, context: &Context) -> Result<Results<Entry>, Error> {
        ranking::run_to_end(self, input, context)
    }

    fn selection(&self) -> Selection {
        if self.whole {
            Selection::WholeCombination
        } else if self.every_mate {
            Selection::EveryMate
        } else {
            Selection::NewMates
        }
    }

    /// Refuses options that contradict each other or the profile.
    fn validate(&self, profile: &Profile) -> Result<(), OptionError> {
        let choices_of_best = [("top", self.filters.top), ("variety", self.filters.variety)];
        for (option, value) in choices_of_best {
            if self.annotate && value.is_some() {
                return Err(OptionError::Conflict("annotate", option));
            }
        }
        if self.whole && self.every_mate {
            return Err(OptionError::Conflict("whole", "every_mate"));
        }
        if profile.subject == Subject::Studies {
            let cause = "these are for studies, and those for games are brilliancy";
            return Err(OptionError::invalid("weights", cause));
        }
        if self.whole && profile.scores_open_play() {
            let cause = "it is for mates, and these weights find whole combinations without it";
            return Err(OptionError::invalid("whole", cause));
        }
        Ok(())
    }

    /// One entry for the whole game, even if nothing is found in it or it cannot be read.
    fn annotated(&self, judge: &Judge, mut record: Record, log: &mut RecordLog) -> Vec<Entry> {
        let Some(text) = record.pgn.take() else {
            return mine_record(judge, record, &self.filters, self.selection(), log);
        };
        if text.contains(char::REPLACEMENT_CHARACTER)
            && !record.warnings.contains(&Warning::UndecodableText)
        {
            record.warnings.push(Warning::UndecodableText);
        }
        let content = record.content.as_ref();
        let moves = content.map_or(Vec::new(), |content| content.first.moves.clone());
        let mut entry = Entry::new(Answer::new(Origin::derived_from(&record.from)));
        entry.answer.status = Status::Skipped;
        let mut found = Vec::new();
        for Entry { mut answer, .. } in
            mine_record(judge, record, &self.filters, self.selection(), log)
        {
            let is_kept = self.filters.admits(&answer) && judge.meets_condition(&mut answer);
            log.add_answer(&answer);
            if is_kept {
                found.push(answer);
            }
        }
        entry.annotated = Some(AnnotatedGame { text, moves, found });
        vec![entry]
    }
}

impl RecordCommand for Mine {
    fn setup(&self) -> Result<Setup, Error> {
        self.filters.validate()?;
        let profile = self
            .profile
            .profile(if self.annotate { BRILLIANCY } else { CLASSIC })?;
        self.validate(&profile)?;
        let subject = if profile.scores_open_play() {
            Subject::Games
        } else {
            Subject::Problems
        };
        let mut setup = self.common.setup(profile)?.with_subject(subject);
        setup.shard = self.shard;
        setup.condition = self.filters.compile_condition(&setup.profile)?;
        // A game has no stipulation, so the one that was given only limits the length.
        setup.limits.max_mate = match setup.reading.stipulation.take() {
            None => DEFAULT_MATE,
            Some(mate) if mate.is_directmate() => mate.moves(),
            Some(_) => return Err(Error::Settings("`mine` looks for directmates alone".into())),
        };
        Ok(setup)
    }

    fn listing(&self) -> Listing {
        Listing::GameMates
    }

    fn entries(&self, judge: &Judge, record: Record, log: &mut RecordLog) -> Vec<Entry> {
        if self.annotate {
            return self.annotated(judge, record, log);
        }
        mine_record(judge, record, &self.filters, self.selection(), log)
    }

    fn keeps(&self, entry: &Entry) -> bool {
        entry.annotated.is_some() || self.filters.admits(&entry.answer)
    }

    fn shortlist(&self) -> Option<Shortlist> {
        let wants_best = self.filters.top.is_some() || self.filters.variety.is_some();
        wants_best.then(|| self.filters.shortlist())
    }
}

/// Which of the forced mates in a game are reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    /// Those of a player who had none on his turn before. Mates in one count only where nothing
    /// longer is sought.
    NewMates,
    /// All but those that a player has by carrying out an earlier one.
    EveryMate,
    /// The finishing combination, from its first move.
    WholeCombination,
}

/// An entry for each mate or combination in a game.
pub fn mine_record(
    judge: &Judge,
    record: Record,
    filters: &Filters,
    selection: Selection,
    log: &mut RecordLog,
) -> Vec<Entry> {
    log.add_warnings(&record.from.place, &record.warnings);
    let origin = Origin::new(record.from, record.warnings);
    let error = match &record.content {
        Ok(content) if content.kind != RecordKind::Problem => {
            let game = PlayedGame::new(&origin, content, judge.limits);
            let answers = if judge.subject != Subject::Problems {
                sifting::find(judge, &game, filters)
            } else if selection == Selection::WholeCombination {
                Vec::from_iter(combination::find(judge, &game, filters))
            } else {
                find_mates(judge, &game, filters, selection)
            };
            return answers.into_iter().map(Entry::new).collect();
        }
        Ok(_) => Error::Unsupported("this is a position, not a game: rank it instead".into()),
        Err(error) => error.clone(),
    };
    let mut answer = Answer::new(origin);
    answer.fail(error);
    vec![Entry::new(answer)]
}

/// The selected positions in which the side to move has a mate of up to `max_mate` moves.
fn find_mates(
    judge: &Judge,
    game: &PlayedGame,
    filters: &Filters,
    selection: Selection,
) -> Vec<Answer> {
    let max_mate = judge.limits.max_mate;
    let wants_every_mate = selection == Selection::EveryMate;
    let min_mate = if wants_every_mate || max_mate == 1 {
        1
    } else {
        2
    };
    let is_wanted = ByColor::new_with(|side| filters.admits_player(game.fields(), side));
    // Whether a mate on a side's next turn would be the one that it has now.
    let mut has_same_mate = ByColor::<bool>::default();
    let mut position = game.start.clone();
    let mut answers = Vec::new();
    for ply in 0..=game.moves.len() {
        let side = position.turn();
        let solver = judge.solver.within(judge.limits);
        let found = if is_wanted[side] {
            solver.solve_shortest(&position, max_mate)
        } else {
            Ok(None)
        };
        let is_new = !has_same_mate[side];
        has_same_mate[side] = match (&found, game.moves.get(ply)) {
            (Ok(Some(solution)), Some(played)) => {
                !wants_every_mate || solution.keys().contains(played)
            }
            _ => false,
        };
        match found {
            Ok(Some(solution)) if is_new && solution.moves() >= min_mate => {
                let mut answer = game.answer_at(ply);
                let mate = Mate {
                    solution: &solution,
                    continuation: &game.moves[ply..],
                    winner: game.winner(),
                };
                if let Err(error) = mate.describe(judge, &solver, filters, &mut answer) {
                    answer.fail(error);
                }
                answers.push(answer);
            }
            Ok(_) => {}
            Err(error) => {
                let was_stopped = error == Error::Limit(Limit::Stopped);
                answers.push_mut(game.answer_at(ply)).fail(error);
                if was_stopped {
                    break;
                }
            }
        }
        if let Some(&played) = game.moves.get(ply) {
            position.play_unchecked(played);
        }
    }
    answers
}

/// A forced mate that arose in a game.
struct Mate<'a> {
    solution: &'a Explorer,
    /// The game's moves from there on.
    continuation: &'a [Move],
    /// Who won the game.
    winner: Option<Color>,
}

impl Mate<'_> {
    /// Fills in the keys and the game's outcome, and the score if the filters want that outcome.
    fn describe(
        &self,
        judge: &Judge,
        solver: &Solver,
        filters: &Filters,
        answer: &mut Answer,
    ) -> Result<(), Error> {
        answer.set_solution(self.solution);
        let outcome = self.outcome(solver)?;
        if let Some(game) = &mut answer.origin.game {
            game.set_outcome(outcome);
        }
        if !filters.admits_outcome(Some(outcome)) {
            return Ok(());
        }
        // The game's own line is the main line only if each of its moves forced the mate.
        let is_forced = outcome == GameOutcome::Mated
            && judge
                .profile
                .main_line(self.solution, self.continuation)
                .is_ok();
        let line = if is_forced { self.continuation } else { &[] };
        judge.describe(self.solution, line, Depth::Score, answer)
    }

    /// What the player made of the mate.
    fn outcome(&self, solver: &Solver) -> Result<GameOutcome, Error> {
        let position = self.solution.position();
        let length = self.solution.moves();
        let plies = self.continuation.len();
        let Some(first_move) = self.continuation.first() else {
            return Ok(GameOutcome::Unplayed);
        };
        let gave_mate =
            plies % 2 == 1 && notation::end_of(position, self.continuation).is_checkmate();
        Ok(if gave_mate && plies < 2 * length as usize {
            GameOutcome::Mated
        } else if !self.solution.keys().contains(first_move) {
            GameOutcome::Missed
        } else if gave_mate {
            GameOutcome::Slower
        } else if !keeps_mate(position, self.continuation, length, solver)? {
            GameOutcome::Spoiled
        } else if self.winner == Some(position.turn()) {
            GameOutcome::Resigned
        } else {
            GameOutcome::Unplayed
        })
    }
}

/// Whether each of the attacker's moves in `line` after the first still forces a mate that is not
/// much longer than `length`.
fn keeps_mate(start: &Chess, line: &[Move], length: u32, solver: &Solver) -> Result<bool, Error> {
    let longest = (length + SLACK).min(MAX_MATE);
    let mut oracle = solver.oracle(start.turn(), Stipulation::mate(longest)?);
    for (position, played) in notation::replay(start, line).step_by(2).skip(1) {
        let mate = oracle.quickest_attack(&position, &[played], longest as u8)?;
        if mate.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}
