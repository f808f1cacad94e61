//! The solution as problemists write it, and the same as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};
use shakmaty::{Chess, Move};

use super::style::{FAINT, HEADING, WARNING, paint};
use crate::{Analysis, Attack, Defence, Solution, notation, position, text};

pub fn text(solution: &Solution, analysis: &Analysis) -> String {
    let (start, moves) = (solution.position(), solution.moves());
    let mut sections = Vec::new();
    if let Some(passed) = position::after_pass(start) {
        sections.push(("Set play", defences(&passed, &analysis.set_play, 1, moves)));
    }
    let tries = analysis.tries.iter().flat_map(|tried| attack(start, tried, 1, moves, "?", ""));
    sections.push(("Tries", tries.collect()));
    let keys = analysis.keys.iter().flat_map(|key| {
        let mut labels = vec!["cook"; usize::from(analysis.keys.len() > 1)];
        labels.extend((length(key) < moves).then_some("short mate"));
        attack(start, key, 1, moves, "!", &label(&labels))
    });
    sections.push(("Solution", keys.collect()));
    let section = |(title, lines): (&str, Vec<String>)| {
        format!(
            "\n{}\n{}",
            paint(HEADING, title),
            lines.iter().map(|line| format!("  {line}\n")).collect::<String>()
        )
    };
    sections.into_iter().filter(|(_, lines)| !lines.is_empty()).map(section).collect()
}

fn length(attack: &Attack) -> u32 {
    1 + attack
        .variations
        .iter()
        .chain(&attack.idle_play)
        .map(|defence| defence.mate_in)
        .max()
        .unwrap_or(0)
}

fn label(labels: &[&str]) -> String {
    if labels.is_empty() {
        String::new()
    } else {
        format!("  {}", paint(WARNING, format!("[{}]", labels.join(", "))))
    }
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

fn is_followed(attack: &Attack) -> bool {
    !attack.variations.is_empty() || !attack.idle.is_empty()
}

/// Alternatives on one line if none is followed further, else one below the other.
fn attacks(before: &Chess, options: &[Attack], number: u32, moves: u32) -> Vec<String> {
    if options.iter().any(is_followed) {
        return options
            .iter()
            .flat_map(|option| attack(before, option, number, moves, "", ""))
            .collect();
    }
    let names: Vec<_> = options.iter().map(|option| notation::san(before, option.played)).collect();
    vec![format!("{number}.{}", names.join("/"))]
}

fn attack(
    before: &Chess,
    attack: &Attack,
    number: u32,
    moves: u32,
    mark: &str,
    label: &str,
) -> Vec<String> {
    let (mut head, mut body) =
        (format!("{number}.{}{mark}", notation::san(before, attack.played)), Vec::new());
    if let Some(passed) = position::after_pass(&attack.after).filter(|_| !attack.threats.is_empty())
    {
        match &attacks(&passed, &attack.threats, number + 1, moves)[..] {
            [line] => head += &format!(" threat: {line}"),
            lines => {
                head += " threat:";
                body.extend(indented(lines.to_vec()));
            }
        }
    } else if attack.is_zugzwang() {
        head += " zugzwang";
    }
    body.extend(defences(&attack.after, &attack.variations, number, moves));
    let idle = text::counted(attack.idle.len(), "idle defence");
    if attack.is_unfolded && !attack.idle.is_empty() {
        body.push(paint(FAINT, format!("{idle}:")));
        body.extend(defences(&attack.after, &attack.idle_play, number, moves));
    } else if let [only] = attack.idle[..] {
        body.push(paint(
            FAINT,
            format!("({idle}: {number}...{})", notation::san(&attack.after, only)),
        ));
    } else if !attack.idle.is_empty() {
        body.push(paint(FAINT, format!("({idle})")));
    }
    body.extend(
        attack
            .refutation
            .map(|played| format!("but {number}...{}!", notation::san(&attack.after, played))),
    );
    [head + label].into_iter().chain(indented(body)).collect()
}

/// Defences that get the same answer share an entry.
fn defences(before: &Chess, defences: &[Defence], number: u32, moves: u32) -> Vec<String> {
    let mut groups: IndexMap<(Vec<String>, String), Vec<String>> = IndexMap::new();
    for defence in defences {
        let mut labels = vec!["dual"; usize::from(defence.continuations.len() > 1)];
        labels.extend((number + defence.mate_in < moves).then_some("short mate"));
        let answer = attacks(&defence.after, &defence.continuations, number + 1, moves);
        groups
            .entry((answer, label(&labels)))
            .or_default()
            .push(notation::san(before, defence.played));
    }
    let entry = |((answer, label), names): ((Vec<String>, String), Vec<String>)| {
        let head = format!("{number}...{}", names.join("/"));
        match &answer[..] {
            [line] => vec![format!("{head} {line}{label}")],
            _ => [head + &*label].into_iter().chain(indented(answer)).collect(),
        }
    };
    groups.into_iter().flat_map(entry).collect()
}

pub fn json(start: &Chess, analysis: &Analysis) -> Value {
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
            object["idle"] = match attack.is_unfolded {
                true => defences_json(after, &attack.idle_play).into(),
                false => attack.idle.iter().map(|&played| move_json(after, played)).collect(),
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
