//! The tags of a PGN game: names of letters alone, on lines of at most 79 columns.

use indexmap::IndexMap;
use shakmaty::Position;

use crate::batch::results::answer::Answer;
use crate::input::pgn_schema::{MORE_TAG, NAMES_TAG};
use crate::task::notation;
use crate::text;

pub const WIDTH: usize = 79;
/// The tags of the source that would be untrue of this game.
const DROPPED: [&str; 8] = [
    "FEN",
    "SetUp",
    "PlyCount",
    "Variant",
    "Stipulation",
    "Solutions",
    "KrasaScore",
    "solution",
];
const DIGITS: [&str; 10] = [
    "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
];
const MAX_NAME: usize = 40;

/// A, B, … Z, BA, BB and so on.
fn in_letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 {
        last.into()
    } else {
        format!("{}{last}", in_letters(number / 26))
    }
}

fn spelt(name: &str) -> String {
    let word = |c: char| match c.to_digit(10) {
        Some(digit) => DIGITS[digit as usize].to_owned(),
        None => c.to_string(),
    };
    let mut tag: String = name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(word)
        .collect();
    tag.truncate(MAX_NAME);
    if tag.is_empty() || tag.starts_with(MORE_TAG) {
        format!("Field{tag}")
    } else {
        tag
    }
}

pub fn write(answer: &Answer) -> String {
    let (fields, id) = (&answer.origin.record.fields, answer.shared_id());
    let credit = Some(fields.credit()).filter(|credit| !credit.is_empty());
    let roster = [
        ("Event", &*id),
        ("Site", &*answer.link().unwrap_or("?".into())),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", credit.as_deref().unwrap_or("?")),
        ("Black", "?"),
        ("Result", "*"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    let (mut tags, mut respelt) = (IndexMap::from(roster), Vec::new());
    for (index, (name, value)) in fields
        .iter()
        .filter(|(name, _)| !DROPPED.contains(name))
        .enumerate()
    {
        let name = if name == "Result" && value != "*" {
            "GameResult"
        } else {
            name
        };
        let mut tag = spelt(name);
        if tag != name {
            if tags.contains_key(&tag)
                || fields.get_exact(&tag).is_some()
                || DROPPED.contains(&&*tag)
            {
                tag += &format!("Field{}", in_letters(index));
            }
            respelt.push(format!("{tag}={}", name.replace('|', "/")));
        }
        tags.insert(tag, value.into());
    }
    let chapter = answer
        .origin
        .game
        .as_ref()
        .zip(answer.position())
        .map(|(game, start)| {
            let players = fields
                .players()
                .unwrap_or_else(|| format!("Game {}", game.game));
            format!(
                "{}, {} {}",
                text::shortened(&players, 44),
                notation::move_number(start),
                game.outcome_name()
            )
        });
    let intended = answer
        .verdict
        .as_ref()
        .map(|verdict| verdict.intended)
        .filter(|&count| count != 1);
    let own = [
        ("ChapterName", chapter),
        (
            "Variant",
            answer
                .position()
                .filter(|start| start.castles().mode().is_chess960())
                .map(|_| "Chess960".into()),
        ),
        ("SetUp", Some("1".into())),
        ("FEN", answer.fen()),
        (
            "Stipulation",
            answer
                .stipulation()
                .map(|stipulation| stipulation.to_string()),
        ),
        ("Solutions", intended.map(|count| count.to_string())),
        ("KrasaId", Some(id)),
        (
            "KrasaScore",
            answer.score().map(|score| format!("{score:.4}")),
        ),
        (
            "KrasaOutcome",
            answer
                .origin
                .game
                .as_ref()
                .map(|game| game.outcome_name().into()),
        ),
        (
            NAMES_TAG,
            Some(respelt.join("|")).filter(|names| !names.is_empty()),
        ),
    ];
    tags.extend(
        own.into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?))),
    );
    let mut continued = 0;
    tags.iter()
        .map(|(name, value)| lines(name, value, &mut continued))
        .collect()
}

/// A value that is too long goes on in further tags, but a FEN must stay whole.
fn lines(name: &str, value: &str, continued: &mut usize) -> String {
    let (mut lines, mut name, mut part) = (String::new(), name.to_owned(), String::new());
    let line = |name: &str, part: &str| format!("[{name} {}]\n", text::quoted(part));
    for c in value.chars() {
        part.push(c);
        if name != "FEN" && line(&name, &part).len() > WIDTH + 1 {
            part.pop();
            lines += &line(&name, &part);
            (name, part, *continued) = (
                format!("{MORE_TAG}{}", in_letters(*continued)),
                c.into(),
                *continued + 1,
            );
        }
    }
    lines + &*line(&name, &part)
}
