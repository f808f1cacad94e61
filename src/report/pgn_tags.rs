//! Writes the tags of a PGN game, with names of letters alone and on lines of at most 79 columns.

use indexmap::IndexMap;
use shakmaty::Position;

use crate::batch::results::answer::Answer;
use crate::input::Fields;
use crate::input::extras::{Extra, Extras};
use crate::input::pgn_schema::{MORE_TAG, NAMES_TAG};
use crate::status::Status;
use crate::task::notation;
use crate::text;

/// The longest line that the PGN standard allows in its export format.
pub const LINE_WIDTH: usize = 79;
/// The record's fields that are not copied, because they would be untrue of the game as written.
const DROPPED_FIELDS: [&str; 10] = [
    "FEN",
    "SetUp",
    "PlyCount",
    "Variant",
    "Stipulation",
    "KrasaId",
    NAMES_TAG,
    "KrasaScore",
    "KrasaStatus",
    "solution",
];
const DIGIT_NAMES: [&str; 10] = [
    "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
];
const MAX_TAG_NAME_LENGTH: usize = 40;
/// The room for the players in the name of a chapter.
const MAX_PLAYERS_LENGTH: usize = 44;

/// Each tag's name with its value, in the order of writing.
type Tags = IndexMap<String, String>;

/// The lines of all the tags: the standard seven, the record's own fields, and then krasa's.
pub fn write(answer: &Answer, extras: &Extras) -> String {
    let mut tags = seven_tag_roster(answer);
    let renamings = add_record_fields(&answer.origin.record.fields, &mut tags);
    add_answer_tags(answer, &mut tags);
    for (extra, value) in &extras.0 {
        tags.insert(extra.tag().into(), value.clone());
    }
    if !renamings.is_empty() {
        tags.insert(NAMES_TAG.into(), Fields::write_renamings(&renamings));
    }
    let mut text = String::new();
    let mut continuation_count = 0;
    for (name, value) in &tags {
        text += &tag_lines(name, value, &mut continuation_count);
    }
    text
}

/// The seven tags that every game must have. The record's own fields may replace their values.
fn seven_tag_roster(answer: &Answer) -> Tags {
    let credit = answer.origin.record.fields.credit();
    let white = if credit.is_empty() { "?" } else { &credit };
    let roster = [
        ("Event", &*answer.shared_id()),
        ("Site", &*answer.link().unwrap_or("?".into())),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", white),
        ("Black", "?"),
        ("Result", "*"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    Tags::from(roster)
}

/// Adds the record's fields as tags. Returns the real name for each tag that could not have it.
fn add_record_fields<'a>(fields: &'a Fields, tags: &mut Tags) -> IndexMap<String, &'a str> {
    let is_dropped =
        |name: &str| DROPPED_FIELDS.contains(&name) || Extra::ALL.map(Extra::tag).contains(&name);
    let mut renamings = IndexMap::new();
    let kept = fields.iter().filter(|(name, _)| !is_dropped(name));
    for (index, (name, value)) in kept.enumerate() {
        // The moves as written end in `*`, and the tag `Result` must agree with them.
        let name = if name == "Result" && value != "*" {
            "GameResult"
        } else {
            name
        };
        let mut tag = to_tag_name(name);
        if tag != name {
            let is_taken =
                tags.contains_key(&tag) || fields.get_exact(&tag).is_some() || is_dropped(&tag);
            if is_taken {
                tag += &format!("Field{}", number_in_letters(index));
            }
            renamings.insert(tag.clone(), name);
        }
        tags.insert(tag, value.into());
    }
    renamings
}

/// Adds the tags for the position, the stipulation and what krasa found.
fn add_answer_tags(answer: &Answer, tags: &mut Tags) {
    let mut add = |name: &str, value: Option<String>| {
        if let Some(value) = value {
            tags.insert(name.into(), value);
        }
    };
    let is_chess960 = answer
        .position()
        .is_some_and(|start| start.castles().mode().is_chess960());
    let game = answer.origin.game.as_ref();
    add("ChapterName", chapter_name(answer));
    add("Variant", is_chess960.then(|| "Chess960".into()));
    add("SetUp", Some("1".into()));
    add("FEN", answer.fen());
    add(
        "Stipulation",
        answer.stipulation().as_ref().map(ToString::to_string),
    );
    add("KrasaId", Some(answer.shared_id()));
    add(
        "KrasaScore",
        answer.score().map(|score| format!("{score:.4}")),
    );
    let is_unproved = answer.status == Status::Unproved;
    add(
        "KrasaStatus",
        is_unproved.then(|| answer.status.name().into()),
    );
    add("KrasaOutcome", game.map(|game| game.outcome_name().into()));
}

/// The name that a Lichess study shows for a mate from a game: its players, move and outcome.
fn chapter_name(answer: &Answer) -> Option<String> {
    let game = answer.origin.game.as_ref()?;
    let move_number = notation::move_number(answer.position()?);
    let players = answer.origin.record.fields.players();
    let players = players.unwrap_or_else(|| format!("Game {}", game.game));
    let players = text::shortened(&players, MAX_PLAYERS_LENGTH);
    Some(format!("{players}, {move_number} {}", game.outcome_name()))
}

/// Makes a name of letters alone: digits are spelt out, and other characters dropped.
fn to_tag_name(name: &str) -> String {
    let mut tag = String::new();
    for c in name.chars().filter(char::is_ascii_alphanumeric) {
        match c.to_digit(10) {
            Some(digit) => tag.push_str(DIGIT_NAMES[digit as usize]),
            None => tag.push(c),
        }
    }
    tag.truncate(MAX_TAG_NAME_LENGTH);
    if tag.is_empty() || tag.starts_with(MORE_TAG) {
        format!("Field{tag}")
    } else {
        tag
    }
}

/// Writes a number with letters for digits: A, B, … Z, BA, BB and so on.
fn number_in_letters(number: usize) -> String {
    const BASE: usize = 26;
    let last = char::from(b'A' + (number % BASE) as u8);
    if number < BASE {
        last.into()
    } else {
        format!("{}{last}", number_in_letters(number / BASE))
    }
}

/// The line of one tag. A value that is too long goes on in further tags, but a FEN stays whole.
///
/// `continuation_count` counts those further tags in the game, so that each gets its own name.
fn tag_lines(name: &str, value: &str, continuation_count: &mut usize) -> String {
    let line = |name: &str, part: &str| format!("[{name} {}]\n", text::quoted(part));
    if name == "FEN" {
        return line(name, value);
    }
    let mut lines = String::new();
    let mut name = name.to_owned();
    let mut part = String::new();
    for c in value.chars() {
        part.push(c);
        if line(&name, &part).len() > LINE_WIDTH + "\n".len() {
            part.pop();
            lines += &line(&name, &part);
            name = format!("{MORE_TAG}{}", number_in_letters(*continuation_count));
            *continuation_count += 1;
            part = c.into();
        }
    }
    lines + &*line(&name, &part)
}
