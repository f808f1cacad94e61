//! The fields of a move. A ply, a defence, a threat and a legal move all have the same.

use rhai::{Dynamic, INT};
use shakmaty::{Move, Position};

use super::object::{Field, Played, View, moves_from, or_unit};
use super::positions::centipawns;
use super::{board, names};
use crate::error::Error;
use crate::scoring::alignment;
use crate::scoring::context::{Frame, Ply, Problem};
use crate::scoring::phase::{self, Phase};
use crate::scoring::script::current::{self, ScriptResult};
use crate::solver::Defence;
use crate::task::notation::{self, Numbering};

pub const FIELDS: &[Field<Played>] = &[
    ("from", |this, _| {
        Ok(names::square(notation::origin(this.played)))
    }),
    ("to", |this, _| {
        Ok(names::square(notation::destination(this.played)))
    }),
    ("role", |this, _| {
        Ok(names::role(
            this.played.promotion().unwrap_or(this.played.role()),
        ))
    }),
    ("capture", |this, _| Ok(names::role(this.played.capture()))),
    ("promotion", |this, _| {
        Ok(names::role(this.played.promotion()))
    }),
    ("castles", |this, _| Ok(this.played.is_castle().into())),
    ("check", |this, _| {
        Ok(this.after()?.position.is_check().into())
    }),
    ("checkers", |this, _| {
        Ok(names::squares(this.after()?.position.checkers()))
    }),
    ("home", |this, _| Ok(names::square(this.home()))),
    ("san", |this, _| {
        Ok(notation::san(&this.before.position, this.played).into())
    }),
    ("uci", |this, _| {
        Ok(notation::uci(&this.before.position, this.played).into())
    }),
    ("name", |this, problem| Ok(name(this, problem).into())),
    ("number", |this, _| {
        Ok((this.before.plies() as INT + 1).into())
    }),
    ("moves_left", |this, problem| {
        Ok(INT::from(moves_left(this, problem)).into())
    }),
    ("mover", |this, _| {
        Ok(names::color(this.before.position.turn()))
    }),
    ("attacker", |_, problem| {
        Ok(names::color(problem.attacker()))
    }),
    ("defender", |_, problem| {
        Ok(names::color(!problem.attacker()))
    }),
    ("before", |this, _| {
        Ok(Dynamic::from(this.before.position.board().clone()))
    }),
    ("after", |this, _| {
        Ok(Dynamic::from(this.after()?.position.board().clone()))
    }),
    ("position", |this, _| {
        Ok(View::Position(this.after()?).into())
    }),
    ("position_before", |this, _| {
        Ok(View::Position(this.before.clone()).into())
    }),
    ("earlier", |this, _| {
        Ok(names::array(this.before.earlier_moves().map(View::Move)))
    }),
    ("alignments", |this, _| {
        let after = this.after()?;
        let new = alignment::new_alignments(this.before.position.board(), after.position.board());
        Ok(board::alignments(&new))
    }),
    ("offer", |this, problem| {
        let offer = problem.values().offer(&this.before.position, this.played);
        Ok(offer.map_or(0.0, |offer| offer.size).into())
    }),
    ("phase", |this, problem| {
        Ok(or_unit(phase_index(problem, this.line())?.map(View::Phase)))
    }),
    ("answers", |this, problem| {
        Ok(moves_from(&this.after()?, answers(this, problem)?.moves))
    }),
    ("answer", |this, problem| {
        let after = this.after()?;
        let answer = sole_answer(this, problem)?;
        Ok(or_unit(
            answer.map(|answer| View::Move(Played::new(&after, answer))),
        ))
    }),
    ("mate_in", |this, problem| {
        let length = answers(this, problem)?.length;
        Ok(length.map_or(Dynamic::UNIT, |length| INT::from(length).into()))
    }),
    ("dual", |this, problem| {
        match analysed_defence(this, problem)? {
            Some((phase, defence)) => Ok(phase.is_dual(defence).into()),
            None => Ok(phase::are_different(answers(this, problem)?.moves).into()),
        }
    }),
    ("needed", |this, problem| {
        as_ply(this, problem, |ply| ply.is_needed().into())
    }),
    ("sound", |this, problem| {
        as_ply(this, problem, |ply| ply.is_sound().into())
    }),
    ("assessment", |this, problem| {
        as_ply(this, problem, |ply| {
            centipawns(ply.choice().map(|choice| choice.played))
        })
    }),
];

/// The move with its number, such as "1...bxa6".
pub fn name(this: &Played, problem: &Problem) -> String {
    let solution = problem.solution();
    let numbering = Numbering::new(solution.position(), solution.stipulation());
    numbering.line(&this.before.position, &[this.played], this.before.plies())
}

/// How many more moves the stipulation gives the attacker.
fn moves_left(this: &Played, problem: &Problem) -> u32 {
    problem
        .solution()
        .stipulation()
        .moves_left_after(this.before.plies() + 1)
}

/// The index of the phase that this line leads to, if it leads to one.
fn phase_index(problem: &Problem, line: Option<Vec<Option<Move>>>) -> ScriptResult<Option<usize>> {
    current::search(problem, || problem.phase_index(&line?))
}

/// The move as one of the defences of a phase, if it is one.
fn analysed_defence<'a>(
    this: &Played,
    problem: &'a Problem,
) -> ScriptResult<Option<(&'a Phase<'a>, &'a Defence)>> {
    let Some(index) = phase_index(problem, this.before.line())? else {
        return Ok(None);
    };
    let phase = &problem.phases()[index];
    let mut defences = phase.defences().iter();
    let defence = defences.find(|defence| defence.played == this.played);
    Ok(defence.map(|defence| (phase, defence)))
}

/// The quickest ways to win after a defence.
#[derive(Default)]
struct Answers {
    moves: Vec<Move>,
    /// How many moves they take, if the defence loses.
    length: Option<u32>,
}

/// The answers to a move of the defender's. Where the analysis lacks them, the solver is asked.
fn answers(this: &Played, problem: &Problem) -> ScriptResult<Answers> {
    if this.before.position.turn() == problem.attacker() {
        let advice = "the replies to the attacker's move are in its `phase`";
        return Err(format!("only a defence has answers; {advice}").into());
    }
    if let Some((_, defence)) = analysed_defence(this, problem)? {
        let answers = defence.continuations.iter();
        return Ok(Answers {
            moves: answers.map(|answer| answer.played).collect(),
            length: Some(defence.mate_in),
        });
    }
    let Some(mut oracle) = problem.forced_play() else {
        return Ok(Answers::default());
    };
    let after = this.after()?;
    let wins = current::search(problem, || {
        let wins = oracle.choices(&after.position, moves_left(this, problem) as u8);
        problem.ok_or_record_failure(wins.map_err(Error::from))
    })?;
    let mut wins = wins.unwrap_or_default();
    let length = wins.iter().map(|&(_, length)| length).min();
    wins.retain(|&(_, own_length)| Some(own_length) == length);
    Ok(Answers {
        moves: wins.into_iter().map(|(played, _)| played).collect(),
        length: length.map(u32::from),
    })
}

/// The answer to a defence, if it has only one. Promotions to queen, rook and bishop count as the
/// greatest of them.
pub fn sole_answer(this: &Played, problem: &Problem) -> ScriptResult<Option<Move>> {
    let moves = answers(this, problem)?.moves;
    let greatest = moves
        .iter()
        .copied()
        .max_by_key(|played| played.promotion());
    Ok(greatest.filter(|_| !phase::are_different(moves)))
}

/// Asks the engine or the tables about a ply of the line that is scored.
fn as_ply(this: &Played, problem: &Problem, ask: fn(&Ply) -> Dynamic) -> ScriptResult {
    let mut moves: Vec<Played> = this.before.earlier_moves().collect();
    moves.reverse();
    moves.push(this.clone());
    if let Some(play) = problem.play() {
        let main_line = play.main_line.iter().copied().map(Some);
        if this.line() != Some(main_line.take(moves.len()).collect()) {
            let advice = "for another move, ask for `position.assessment`";
            return Err(format!("only the plies of the line have this field; {advice}").into());
        }
    }
    let to_frame = |step: &Played| {
        Frame::new(
            step.played,
            notation::after(&step.before.position, step.played),
        )
    };
    let frames: Vec<Frame> = moves.iter().map(to_frame).collect();
    let ply = Ply {
        problem,
        frames: &frames,
    };
    current::search(problem, || ask(&ply))
}
