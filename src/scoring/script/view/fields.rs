//! Makes objects behave as maps do: their fields can be read, set and listed, and they can be
//! compared and printed.

use rhai::{Array, Dynamic, Engine, INT, ImmutableString, Map};
use shakmaty::Board;

use super::object::{Field, Object, Played, View};
use super::{board, moves, names, phases, positions, problems};
use crate::scoring::context::Problem;
use crate::scoring::script::current::{self, ScriptResult};
use crate::task::{notation, position};
use crate::text;

/// The field by which every object leads to its problem.
const PROBLEM: &str = "problem";

/// Adds the chess types and functions to an engine. Reading a field that an object lacks gives `()`,
/// unless that is to fail.
pub fn register(engine: &mut Engine, fails_on_missing_field: bool) {
    board::register(engine);
    positions::register(engine);
    phases::register(engine);

    engine.register_type_with_name::<Object>("Object");
    engine.register_indexer_get(
        move |object: &mut Object, name: &str| match get(object, name) {
            Some(value) => value,
            None if fails_on_missing_field => Err(missing_field(&object.view, name).into()),
            None => Ok(Dynamic::UNIT),
        },
    );
    engine.register_indexer_set(set);
    engine.register_fn("get", |object: &mut Object, name: &str| {
        get(object, name).unwrap_or(Ok(Dynamic::UNIT))
    });
    engine.register_fn("keys", |object: &mut Object| names::array(keys(object)));
    engine.register_fn("len", |object: &mut Object| keys(object).len() as INT);
    engine.register_fn("contains", |object: &mut Object, name: &str| {
        keys(object).iter().any(|key| key == name)
    });
    engine.register_fn("+", |mut object: Object, fields: Map| {
        object.assigned.extend(fields);
        object
    });
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |object: &mut Object| {
            current::with_problem(|problem| Ok(describe(&object.view, problem)))
        });
    }
    for (operator, if_equal) in [("==", true), ("!=", false)] {
        engine.register_fn(operator, move |a: &mut Object, b: Object| {
            (a.view == b.view) == if_equal
        });
        engine.register_fn(operator, move |a: &mut Object, b: &str| {
            is_called(a, b) == if_equal
        });
        engine.register_fn(operator, move |a: &str, b: Object| {
            is_called(&b, a) == if_equal
        });
    }
}

fn field_names(view: &View) -> Vec<&'static str> {
    fn names_of<T>(fields: &[Field<T>]) -> Vec<&'static str> {
        fields.iter().map(|&(name, _)| name).collect()
    }
    let mut names = match view {
        View::Problem => return names_of(problems::PROBLEM_FIELDS),
        View::Line(_) => names_of(problems::LINE_FIELDS),
        View::Move(_) => names_of(moves::FIELDS),
        View::Position(_) => names_of(positions::FIELDS),
        View::Phase(_) => names_of(phases::FIELDS),
        View::Picture(_) => names_of(problems::PICTURE_FIELDS),
    };
    names.push(PROBLEM);
    names
}

/// Works out a field, if the view has one of this name.
fn built_in(view: &View, name: &str) -> Option<ScriptResult> {
    fn read<T>(fields: &[Field<T>], this: &T, name: &str) -> Option<ScriptResult> {
        let (_, work_out) = fields.iter().find(|&&(field, _)| field == name)?;
        Some(current::with_problem(|problem| work_out(this, problem)))
    }
    match view {
        _ if name == PROBLEM => Some(Ok(View::Problem.into())),
        View::Problem => read(problems::PROBLEM_FIELDS, &(), name),
        View::Line(last) => read(problems::LINE_FIELDS, last, name),
        View::Move(played) => read(moves::FIELDS, played, name),
        View::Position(node) => read(positions::FIELDS, node, name),
        View::Phase(index) => read(phases::FIELDS, index, name),
        View::Picture(picture) => read(problems::PICTURE_FIELDS, picture, name),
    }
}

fn get(object: &Object, name: &str) -> Option<ScriptResult> {
    match object.assigned.get(name) {
        Some(value) => Some(Ok(value.clone())),
        None => built_in(&object.view, name),
    }
}

/// Sets a field. Rhai writes a field back after every method that is called on it, so a value that
/// has not changed is not kept: the object would grow with each look into it.
fn set(object: &mut Object, name: &str, value: Dynamic) {
    match built_in(&object.view, name) {
        Some(Ok(own)) if is_unchanged(&own, &value) => object.assigned.remove(name),
        _ => object.assigned.insert(name.into(), value),
    };
}

/// Whether `value` is still the built-in value `own`.
fn is_unchanged(own: &Dynamic, value: &Dynamic) -> bool {
    fn both<T: rhai::Variant + Clone>(a: &Dynamic, b: &Dynamic, test: fn(&T, &T) -> bool) -> bool {
        let pair = a.read_lock::<T>().zip(b.read_lock::<T>());
        pair.is_some_and(|(a, b)| test(&a, &b))
    }
    both::<Object>(own, value, |a, b| {
        a.view.is_identical(&b.view) && b.assigned.is_empty()
    }) || both::<Array>(own, value, |a, b| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_unchanged(a, b))
    }) || both::<Board>(own, value, PartialEq::eq)
        || both::<ImmutableString>(own, value, PartialEq::eq)
}

fn keys(object: &Object) -> Vec<String> {
    let mut keys: Vec<String> = field_names(&object.view)
        .into_iter()
        .map(Into::into)
        .collect();
    keys.extend(object.assigned.keys().map(ToString::to_string));
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// The message for a field that a view lacks, with the nearest that it has, or else all of them.
fn missing_field(view: &View, name: &str) -> String {
    let names = field_names(view);
    let advice = match text::near_miss(name, names.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(
            "a method needs its brackets, and the fields are {}",
            text::list(names)
        ),
    };
    format!(
        "{} has no field `{}`; {advice}",
        view.noun(),
        text::excerpt(name)
    )
}

/// Whether some object has a field of this name.
pub fn is_field(name: &str) -> bool {
    fn has<T>(fields: &[Field<T>], name: &str) -> bool {
        fields.iter().any(|&(field, _)| field == name)
    }
    has(problems::PROBLEM_FIELDS, name)
        || has(problems::LINE_FIELDS, name)
        || has(problems::PICTURE_FIELDS, name)
        || has(moves::FIELDS, name)
        || has(positions::FIELDS, name)
        || has(phases::FIELDS, name)
}

/// An object as text, in the words of a sentence about it.
fn describe(view: &View, problem: &Problem) -> String {
    match view {
        View::Problem => format!("{} {}", problem.board(), problem.solution().stipulation()),
        View::Line(last) => problems::line_name(last, problem),
        View::Move(played) => moves::name(played, problem),
        View::Position(node) => position::write_fen(&node.position),
        View::Phase(index) => problem.phases()[*index].name(),
        View::Picture(picture) => picture.board().to_string(),
    }
}

/// Compares a move with its UCI, or its SAN with or without a sign for check. No other object can equal a string.
fn is_called(object: &Object, text: &str) -> bool {
    let View::Move(Played { before, played }) = &object.view else {
        return false;
    };
    let signs = ['+', '#'];
    let san = notation::san(&before.position, *played);
    san.trim_end_matches(signs) == text.trim_end_matches(signs)
        || notation::uci(&before.position, *played) == text
}
