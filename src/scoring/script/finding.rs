//! Reads the findings that a script's hook returns.

use rhai::{Array, Dynamic, EvalAltResult, Map};
use shakmaty::{Position, Square};

use super::current::ScriptResult;
use super::view::moves;
use super::view::names::{parse_color, parse_square};
use super::view::object::{Object, Played};
use crate::scoring::context::{Ply, Problem};
use crate::scoring::findings::{Findings, ThemeLine};
use crate::scoring::note::Note;
use crate::task::notation;

/// The keys of a finding that can never be terms.
pub const NOTE_KEYS: [&str; 3] = ["text", "squares", "arrows"];

/// The items of an array, or any other value as the only item.
pub fn into_array(value: Dynamic) -> Array {
    value
        .try_cast_result::<Array>()
        .unwrap_or_else(|single| vec![single])
}

/// Reports all that a hook returned. `ply` is the one that the hook was given, or the last of its
/// line. An error is the rest of a sentence that starts with the hook's name.
pub fn report_all(
    returned: Dynamic,
    problem: &Problem,
    ply: Option<&Ply>,
    found: &mut Findings,
) -> Result<(), String> {
    for finding in into_array(returned)
        .into_iter()
        .filter(|finding| !finding.is_unit())
    {
        let kind = finding.type_name();
        let Some(fields) = finding.try_cast::<Map>() else {
            let kind = kind.rsplit("::").next().unwrap_or(kind);
            return Err(format!(
                "must return nothing, a map, or an array of maps, but gave a value of type {kind}; \
                 a finding looks like #{{ points: 1, text: \"…\" }}"
            ));
        };
        report(fields, problem, ply, found).map_err(|error| match *error {
            EvalAltResult::ErrorRuntime(cause, _) => format!("returned a wrong finding: {cause}"),
            other => other.to_string(),
        })?;
    }
    Ok(())
}

/// Reports one finding: a map of the note's parts and the terms' amounts.
fn report(
    mut fields: Map,
    problem: &Problem,
    ply: Option<&Ply>,
    found: &mut Findings,
) -> ScriptResult<()> {
    let mut note = take_note(&mut fields)?;
    // A term that is named like one of these later keys takes the key.
    let mut take = |key: &str| {
        let is_term = found.about.terms.iter().any(|term| term.key == key);
        if is_term { None } else { fields.remove(key) }
    };
    if let Some(gist) = take("gist") {
        note = note.gist(gist.to_string());
    }
    let owner = take("by")
        .map(|side| parse_color(&side.to_string()))
        .transpose()?;
    let earlier_ply = take("at")
        .map(|played| find_ply(&to_move(played)?, ply))
        .transpose()?;
    let mut variations = Vec::new();
    for played in take("variations").map(into_array).unwrap_or_default() {
        variations.extend(variation(&to_move(played)?, problem)?);
    }

    let mut draft = found.finding();
    for (term, amount) in &fields {
        let number = amount
            .as_float()
            .or(amount.as_int().map(|int| int as f64))
            .or(amount.as_bool().map(f64::from))
            .map_err(|kind| format!("the amount of `{term}` is a {kind}, and not a number"))?;
        draft = draft.amount(term, number);
    }
    if let Some(ply) = earlier_ply {
        draft = draft.at(&ply);
    }
    if let Some(owner) = owner {
        draft = draft.by(owner);
    }
    for line in variations {
        draft = draft.shown_in(line);
    }
    draft.note(|| note);
    Ok(())
}

/// Removes the text, the squares and the arrows from a finding's map, and makes a note of them.
fn take_note(fields: &mut Map) -> ScriptResult<Note> {
    let [text, squares, arrows] = NOTE_KEYS.map(|key| fields.remove(key));
    let text = text.ok_or("it has no `text`; add a sentence that says what was found")?;
    let mut note = Note::new(text.to_string());
    if let Some(squares) = squares {
        note = note.squares(parse_squares(squares)?);
    }
    for arrow in arrows.map(into_array).unwrap_or_default() {
        let (from, to) = parse_arrow(arrow)?;
        note = note.arrows(from, [to]);
    }
    Ok(note)
}

/// Reads one square's name, or an array of them.
fn parse_squares(value: Dynamic) -> ScriptResult<Vec<Square>> {
    let names = into_array(value).into_iter();
    names.map(|name| parse_square(&name.to_string())).collect()
}

fn parse_arrow(arrow: Dynamic) -> ScriptResult<(Square, Square)> {
    if arrow.is::<Object>() {
        let Played { played, .. } = to_move(arrow)?;
        return Ok((notation::origin(played), notation::destination(played)));
    }
    match parse_squares(arrow)?[..] {
        [from, to] => Ok((from, to)),
        _ => Err(
            "each of its `arrows` must be a move or [from, to], as in [[\"a1\", \"a8\"]]".into(),
        ),
    }
}

fn to_move(value: Dynamic) -> ScriptResult<Played> {
    let object = value.try_cast::<Object>();
    let object = object.ok_or("`variations` and `at` take moves, and not their names")?;
    object.as_move().cloned()
}

/// The ply that a move is, among `latest` and those before it.
fn find_ply<'a>(played: &Played, latest: Option<&Ply<'a>>) -> ScriptResult<Ply<'a>> {
    let mut plies = std::iter::successors(latest.copied(), Ply::previous);
    let is_same =
        |ply: &Ply| ply.number() == played.before.plies() + 1 && ply.played() == played.played;
    plies
        .find(is_same)
        .ok_or_else(|| "`at` must be a ply of the line".into())
}

/// The variation that a move stands for: the line to it, and after a defence its only answer. A
/// move of a try or of the set play stands for none.
fn variation(played: &Played, problem: &Problem) -> ScriptResult<Option<ThemeLine>> {
    let keys = problem.solution().keys();
    let starts_with_key = |line: &ThemeLine| line[0].is_some_and(|first| keys.contains(&first));
    let Some(mut line) = played.line().filter(starts_with_key) else {
        return Ok(None);
    };
    if played.before.position.turn() != problem.attacker() {
        line.extend(moves::sole_answer(played, problem)?.map(Some));
    }
    Ok(Some(line))
}
