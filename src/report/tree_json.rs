//! Threats, variations, tries and set play as JSON.

use serde_json::{Value, json};
use shakmaty::{Chess, Move};

use super::solution::is_followed;
use crate::solver::{Analysis, Attack, Defence};
use crate::task::{notation, position};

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
    let object = |attack: &Attack| {
        let (mut object, after) = (move_json(before, attack.played), &attack.after);
        if is_followed(attack) || attack.refutation.is_some() {
            let threats =
                position::after_pass(after).map(|passed| attacks_json(&passed, &attack.threats));
            object["threats"] = threats.unwrap_or_default().into();
            object["zugzwang"] = attack.is_zugzwang().into();
            object["variations"] = defences_json(after, &attack.variations).into();
            object["idle"] = match !attack.idle_play.is_empty() {
                true => defences_json(after, &attack.idle_play).into(),
                false => attack
                    .idle
                    .iter()
                    .map(|&played| move_json(after, played))
                    .collect(),
            };
        }
        if let Some(refutation) = attack.refutation {
            object["refutation"] = move_json(after, refutation);
        }
        object
    };
    attacks.iter().map(object).collect()
}

fn defences_json(before: &Chess, defences: &[Defence]) -> Vec<Value> {
    let object = |defence: &Defence| {
        let mut object = move_json(before, defence.played);
        object["mate_in"] = defence.mate_in.into();
        object["continuations"] = attacks_json(&defence.after, &defence.continuations).into();
        object
    };
    defences.iter().map(object).collect()
}
