//! Reads the map that a script's `about()` returns.

use rhai::{Dynamic, Map};

use super::finding::{NOTE_KEYS, into_array};
use super::view::names::Kind;
use crate::scoring::about::{About, Case};
use crate::scoring::family::Family;
use crate::scoring::profile_value::Value;
use crate::task::{Aim, Genre};
use crate::text;

const KEYS: [&str; 13] = [
    "title",
    "description",
    "family",
    "terms",
    "term_titles",
    "weights",
    "includes",
    "example",
    "mate",
    "genres",
    "aims",
    "hits",
    "misses",
];

const CASE_KEYS: [&str; 5] = ["position", "line", "stipulation", "text", "engine"];

/// Completes `about`. An error is the rest of a sentence that starts with "about()".
pub fn read(mut about: About, returned: Dynamic) -> Result<About, String> {
    let fields = returned
        .try_cast::<Map>()
        .ok_or("must return a map, as in #{ title: \"…\" }")?;
    for (key, value) in &fields {
        let entries = || {
            let map = value.clone().try_cast::<Map>();
            map.ok_or_else(|| format!("must give `{key}` as a map"))
        };
        let words = || {
            into_array(value.clone())
                .into_iter()
                .map(|word| word.to_string())
        };
        match &**key {
            "title" => about = about.title(&value.to_string()),
            "description" => about.description = value.to_string(),
            "family" => about.family = parse_family(&value.to_string())?,
            "terms" => {
                for (term, meaning) in entries()? {
                    if NOTE_KEYS.contains(&&*term) {
                        return Err(format!("cannot name a term `{term}`"));
                    }
                    about = about.term(&term, &meaning.to_string());
                }
            }
            "term_titles" => {
                for (term, title) in entries()? {
                    about = about.term_title(&term, &title.to_string());
                }
            }
            "weights" => {
                for (key, weight) in entries()? {
                    let weight = Value::parse(&weight.to_string());
                    about.suggested_weights.push((key.into(), weight));
                }
            }
            "hits" | "misses" => {
                for case in into_array(value.clone()) {
                    about.cases.push(read_case(key == "hits", case)?);
                }
            }
            "includes" => about.parts = words().collect(),
            "example" => {
                let moves = fields
                    .get("mate")
                    .and_then(|moves| u32::try_from(moves.as_int().ok()?).ok())
                    .ok_or("must give `mate` with `example`")?;
                about = about.example(&value.to_string(), moves);
            }
            // It is read together with `example`.
            "mate" => {}
            "genres" => about.genres = words().map(parse_genre).collect::<Result<_, _>>()?,
            "aims" => about.aims = words().map(parse_aim).collect::<Result<_, _>>()?,
            _ => {
                return Err(format!(
                    "has no key `{key}`; {}",
                    text::suggestion(key, KEYS)
                ));
            }
        }
    }
    Ok(about)
}

/// Reads a hit or a miss: a position, or a map with one.
fn read_case(is_hit: bool, case: Dynamic) -> Result<Case, String> {
    let mut fields = match case.try_cast_result::<Map>() {
        Ok(fields) => fields,
        Err(position) => return Ok(Case::new(is_hit, &position.to_string(), "", "")),
    };
    let [position, line, stipulation, text, engine] =
        CASE_KEYS.map(|key| fields.remove(key).map(|value| value.to_string()));
    if let Some(key) = fields.keys().next() {
        let known = text::list(CASE_KEYS);
        return Err(format!(
            "has a hit or a miss with the key `{key}`; the keys are {known}"
        ));
    }
    let position = position.ok_or("has a hit or a miss with no `position`")?;
    let mut case = Case::new(
        is_hit,
        &position,
        &line.unwrap_or_default(),
        &text.unwrap_or_default(),
    );
    case.stipulation = stipulation.or(case.stipulation);
    case.uses_engine = match engine.as_deref() {
        None | Some("false") => false,
        Some("true") => true,
        Some(_) => return Err("has a hit or a miss whose `engine` is not true or false".into()),
    };
    Ok(case)
}

fn parse_family(name: &str) -> Result<Family, String> {
    let mut families = Family::ALL.iter().copied();
    let family = families.find(|family| family.title().eq_ignore_ascii_case(name));
    family.ok_or_else(|| {
        let titles = Family::ALL
            .iter()
            .map(|family| format!("\"{}\"", family.title()));
        format!(
            "names `{}` as a family; there are {}",
            text::excerpt(name),
            text::list(titles)
        )
    })
}

fn parse_genre(name: String) -> Result<Genre, String> {
    let genre = Genre::ALL.iter().find(|genre| genre.name() == name);
    genre
        .copied()
        .ok_or_else(|| format!("has wrong `genres`: {}", Kind::Genre.refusal(&name)))
}

fn parse_aim(name: String) -> Result<Aim, String> {
    let aim = Aim::ANY.iter().find(|aim| aim.name() == name);
    aim.copied()
        .ok_or_else(|| format!("has wrong `aims`: {}", Kind::Aim.refusal(&name)))
}
