//! Puts an entry together. One that came from Olive keeps all that it had, and gains a solution if
//! it has none.

use indexmap::IndexMap;
use shakmaty::{Chess, EnPassantMode, Position, Setup};

use super::fields::{self, FieldKeys};
use super::{problem, solution, yaml};
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::input::extras::Extras;
use crate::input::yaml::Yaml;
use crate::input::{Content, Part, olive, olive_schema};
use crate::report::extras;
use crate::report::omissions::Omission;
use crate::scoring::Subject;
use crate::task::Stipulation;

/// The keys of one document, in their order.
type Keys = IndexMap<String, Yaml>;

/// The document for an entry, and one for each of its suggestions. `omit` hears what they lack.
pub fn documents(entry: &Entry, omit: &dyn Fn(Omission)) -> String {
    let parts: Vec<&Answer> = entry.parts().collect();
    let mut text = match &entry.answer.origin.record.original.olive {
        Some(original) => passed_through(original, &parts, omit),
        None => converted(&parts, omit),
    };
    for suggestion in entry.suggestions.iter().flatten() {
        text += &converted(&suggestion.parts().collect::<Vec<_>>(), omit);
    }
    text
}

/// An entry of Olive's as it came. Its problem is stated anew only if the user's options changed it.
fn passed_through(original: &str, parts: &[&Answer], omit: &dyn Fn(Omission)) -> String {
    let Ok((Yaml::Map(entries), comments)) = Yaml::parse_with_comments(original) else {
        // As it is, it would keep Olive from opening the whole file.
        omit(Omission::Record);
        return original
            .lines()
            .map(|line| yaml::comment(line) + "\n")
            .collect();
    };
    let mut keys = Keys::from_iter(entries);
    if parts[0].position().is_some() {
        if !is_same_problem(read_back(&keys, parts).as_ref(), parts) {
            for (key, value) in problem::of_parts(parts) {
                set(&mut keys, key, value);
            }
        }
        add_solution(&mut keys, parts);
        if !is_same_problem(read_back(&keys, parts).as_ref(), parts) {
            omit(Omission::Setting);
        }
    }
    yaml::document(&Vec::from_iter(keys), &comments)
}

/// The entry for a record of any other format.
fn converted(parts: &[&Answer], omit: &dyn Fn(Omission)) -> String {
    let first = parts[0];
    let record = &first.origin.record;
    let Some(men) = problem::men(first) else {
        omit(Omission::Record);
        return yaml::comment(&format!(" {}", first.failure_line())) + "\n";
    };
    let FieldKeys {
        credit,
        rest,
        mut comments,
    } = FieldKeys::new(record);
    let mut entries = credit;
    entries.push(("algebraic", men));
    entries.extend(match &record.original.posed {
        Some(posed) => problem::of_posed(posed, &record.fields),
        None => problem::of_parts(parts),
    });
    entries.extend(rest);
    let mut keys = Keys::new();
    for (key, value) in entries {
        set(&mut keys, key, value);
    }
    if let Some(start) = first.position() {
        add_solution(&mut keys, parts);
        let content = read_back(&keys, parts);
        if !is_same_problem(content.as_ref(), parts) {
            omit(Omission::Setting);
        }
        if start.fullmoves().get() != 1 || start.halfmoves() != 0 {
            omit(Omission::MoveNumber);
        }
        if let Some(content) = content {
            comments.extend(own_solution_comments(first, &content.first));
        }
    }
    set(&mut keys, "comments", Yaml::list(comments));
    set(&mut keys, "foreignids", fields::foreign_ids(record));
    yaml::document(&Vec::from_iter(keys), &[])
}

/// Sets a key in its place, or removes it if the value is empty, as Olive does.
fn set(keys: &mut Keys, key: &str, value: Yaml) {
    if value.is_empty() {
        keys.shift_remove(key);
    } else {
        keys.insert(key.into(), value);
    }
}

/// Adds krasa's solution, unless the author's is there.
fn add_solution(keys: &mut Keys, parts: &[&Answer]) {
    let lacks_solution = keys.get("solution").is_none_or(Yaml::is_empty);
    if lacks_solution && let Some(solution) = solution::write(parts) {
        keys.insert("solution".into(), Yaml::Text(solution));
    }
}

/// Comments with the record's own keys and line, where the entry as `read` suggests others.
fn own_solution_comments(answer: &Answer, read: &Part) -> Vec<String> {
    let mut own = Extras::default();
    extras::add_own_solution(answer, &read.intent.keys, &read.moves, &mut own);
    let comments = own
        .0
        .iter()
        .map(|(extra, value)| olive_schema::field_to_comment(extra.name(), value));
    comments.collect()
}

/// What krasa would read in an entry with these keys.
fn read_back(keys: &Keys, parts: &[&Answer]) -> Option<Content> {
    let is_study = |part: &&Answer| part.stipulation().is_none_or(Stipulation::is_open);
    let has_study = parts
        .iter()
        .filter(|part| part.position().is_some())
        .any(is_study);
    let subject = if has_study {
        Subject::Studies
    } else {
        Subject::Problems
    };
    olive::read_back(&Yaml::map(keys.clone()), subject).ok()
}

/// Whether what was read has the same parts. Olive cannot state every record, and no other problem
/// may be written in silence.
fn is_same_problem(read: Option<&Content>, parts: &[&Answer]) -> bool {
    let Some(read) = read.filter(|read| read.twins.len() + 1 == parts.len()) else {
        return false;
    };
    let twins = read.twins.iter().map(|twin| twin.part.as_ref().ok());
    let read_parts = std::iter::once(Some(&read.first)).chain(twins);
    read_parts
        .zip(parts)
        .all(|(part, answer)| match (part, answer.position()) {
            (Some(part), Some(position)) => is_same_part(part, position, answer),
            (part, position) => part.is_none() && position.is_none(),
        })
}

fn is_same_part(part: &Part, position: &Chess, answer: &Answer) -> bool {
    let without_counters = |position: &Chess| Setup {
        halfmoves: 0,
        fullmoves: Setup::empty().fullmoves,
        ..position.to_setup(EnPassantMode::Legal)
    };
    let intent = &answer.stated.intent;
    let found = answer
        .verdict
        .as_ref()
        .map_or(1, |verdict| verdict.intended as usize);
    without_counters(&part.position) == without_counters(position)
        && answer
            .stipulation()
            .is_none_or(|asked| part.stipulation == Some(asked))
        && part.intent.set_play == intent.set_play
        && part.intent.count(found) == intent.count(found)
}
