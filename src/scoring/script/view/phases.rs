//! The fields of a phase: one turn of the defender's, with the move before it and its threats.

use std::sync::Arc;

use rhai::{Dynamic, Engine, INT};
use shakmaty::Move;

use super::names::{self, Kind};
use super::object::{Field, Node, Object, Played, View, moves_from, or_unit};
use crate::scoring::context::Problem;
use crate::scoring::phase::{Phase, Stage};
use crate::scoring::script::current::{self, ScriptResult};
use crate::solver::Attack;

pub const FIELDS: &[Field<usize>] = &[
    ("stage", |&index, problem| {
        Ok(Kind::Stage.word(match phase(index, problem).stage() {
            Stage::Solution => "solution",
            Stage::Try => "tries",
            Stage::SetPlay => "set",
        }))
    }),
    ("name", |&index, problem| {
        Ok(phase(index, problem).name().into())
    }),
    ("number", |&index, problem| {
        Ok((phase(index, problem).number() as INT).into())
    }),
    ("thematic", |&index, problem| {
        Ok(phase(index, problem).is_thematic().into())
    }),
    ("position", |&index, problem| {
        Ok(View::Position(node(index, problem)?).into())
    }),
    ("board", |&index, problem| {
        Ok(Dynamic::from(phase(index, problem).board().clone()))
    }),
    ("first_move", |&index, problem| {
        Ok(or_unit(
            node(index, problem)?.earlier_moves().next().map(View::Move),
        ))
    }),
    ("threats", |&index, problem| {
        let threats = attack(index, problem).map_or(&[][..], |attack| &attack.threats);
        Ok(match node(index, problem)?.pass()? {
            Some(passed) => moves_from(&passed, threats.iter().map(|threat| threat.played)),
            None => Dynamic::from_array(Vec::new()),
        })
    }),
    ("threat_length", |&index, problem| {
        Ok(INT::from(attack(index, problem).map_or(0, Attack::threat_length)).into())
    }),
    ("dual_threat", |&index, problem| {
        Ok(phase(index, problem).has_dual_threat().into())
    }),
    ("zugzwang", |&index, problem| {
        Ok(attack(index, problem)
            .is_some_and(Attack::is_zugzwang)
            .into())
    }),
    ("defences", |&index, problem| {
        Ok(moves_from(&node(index, problem)?, defences(index, problem)))
    }),
    ("idle", |&index, problem| {
        let idle = attack(index, problem)
            .into_iter()
            .flat_map(|attack| &attack.idle);
        Ok(moves_from(&node(index, problem)?, idle.copied()))
    }),
    ("refutations", |&index, problem| {
        let refutation = attack(index, problem).and_then(|attack| attack.refutation);
        Ok(moves_from(&node(index, problem)?, refutation))
    }),
];

pub fn register(engine: &mut Engine) {
    engine.register_fn("defence", same_defence);
}

fn phase<'a>(index: usize, problem: &'a Problem) -> &'a Phase<'a> {
    &problem.phases()[index]
}

fn attack<'a>(index: usize, problem: &'a Problem) -> Option<&'a Attack> {
    phase(index, problem).attack()
}

fn defences(index: usize, problem: &Problem) -> impl Iterator<Item = Move> {
    let defences = phase(index, problem).defences().iter();
    defences.map(|defence| defence.played)
}

fn node(index: usize, problem: &Problem) -> ScriptResult<Arc<Node>> {
    Node::after_line(problem, phase(index, problem).line())
}

/// The defence of a phase that is the same move as one from anywhere, or `()` if it has none.
fn same_defence(object: &mut Object, wanted: Object) -> ScriptResult {
    let View::Phase(index) = object.view else {
        return Err(format!("`defence` needs a phase, and not {}", object.view.noun()).into());
    };
    let wanted = wanted.as_move()?;
    current::with_problem(|problem| {
        let node = node(index, problem)?;
        let mut own = defences(index, problem).map(|played| Played::new(&node, played));
        Ok(or_unit(own.find(|own| own == wanted).map(View::Move)))
    })
}

/// The phases that are wanted. Those of the first move come first, since a list may be cut short.
fn select(problem: &Problem, is_wanted: fn(&Phase) -> bool) -> ScriptResult<Vec<View>> {
    let phases = current::search(problem, || problem.phases())?;
    let mut indices: Vec<usize> = (0..phases.len()).collect();
    indices.retain(|&index| is_wanted(&phases[index]));
    indices.sort_by_key(|&index| phases[index].number() > 1);
    Ok(indices.into_iter().map(View::Phase).collect())
}

/// The first of the phases that are wanted, or `()`.
pub fn first(problem: &Problem, is_wanted: fn(&Phase) -> bool) -> ScriptResult {
    Ok(or_unit(select(problem, is_wanted)?.into_iter().next()))
}

/// The first `limit` of the phases that are wanted.
pub fn list(problem: &Problem, limit: usize, is_wanted: fn(&Phase) -> bool) -> ScriptResult {
    Ok(names::array(
        select(problem, is_wanted)?.into_iter().take(limit),
    ))
}
