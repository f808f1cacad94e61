//! Writes the keys, threats, variations, tries and set play of a problem as JSON.

use serde_json::{Value, json};
use shakmaty::{Chess, Move};

use super::solution::has_defences;
use crate::solver::{Analysis, Attack, Defence};
use crate::task::{notation, position};

/// The value of the field `tree`.
pub fn write(start: &Chess, analysis: &Analysis) -> Value {
    let set_play =
        position::after_pass(start).map(|passed| defences_json(&passed, &analysis.set_play));
    json!({
        "keys": attacks_json(start, &analysis.keys),
        "tries": attacks_json(start, &analysis.tries),
        "set_play": set_play.unwrap_or_default(),
    })
}

fn move_json(before: &Chess, played: Move) -> Value {
    json!({ "move": notation::uci(before, played), "san": notation::san(before, played) })
}

fn attacks_json(before: &Chess, attacks: &[Attack]) -> Vec<Value> {
    attacks
        .iter()
        .map(|attack| attack_json(before, attack))
        .collect()
}

/// A move of the attacker's, with the play that follows it unless it ends the problem.
fn attack_json(before: &Chess, attack: &Attack) -> Value {
    let after = &attack.after;
    let mut object = move_json(before, attack.played);
    if has_defences(attack) || attack.refutation.is_some() {
        let threats =
            position::after_pass(after).map(|passed| attacks_json(&passed, &attack.threats));
        object["threats"] = threats.unwrap_or_default().into();
        object["zugzwang"] = attack.is_zugzwang().into();
        object["variations"] = defences_json(after, &attack.variations).into();
        object["idle"] = idle_json(attack).into();
    }
    if let Some(refutation) = attack.refutation {
        object["refutation"] = move_json(after, refutation);
    }
    object
}

/// The defences that do not parry the threat, with the play after them if that was analysed.
fn idle_json(attack: &Attack) -> Vec<Value> {
    if attack.idle_play.is_empty() {
        let moves = attack.idle.iter();
        moves
            .map(|&played| move_json(&attack.after, played))
            .collect()
    } else {
        defences_json(&attack.after, &attack.idle_play)
    }
}

/// The defender's moves, each with the attacker's answers to it.
fn defences_json(before: &Chess, defences: &[Defence]) -> Vec<Value> {
    let defence_json = |defence: &Defence| {
        let mut object = move_json(before, defence.played);
        object["mate_in"] = defence.mate_in.into();
        object["continuations"] = attacks_json(&defence.after, &defence.continuations).into();
        object
    };
    defences.iter().map(defence_json).collect()
}
