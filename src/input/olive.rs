//! Cuts and parses the collections of Olive and YACPDB, which have one YAML document a problem.

use shakmaty::{Board, Color};

use super::extras::{Extra, Extras};
use super::fairy_man::FairyMan;
use super::fields::Fields;
use super::lines::{Chunk, Lines};
use super::olive_schema::{self, BLACK_TO_MOVE, ID_DOMAIN};
use super::options::ReadOptions;
use super::record::{Content, Metadata};
use super::statement::{self, Statement};
use super::twinning::TwinLabel;
use super::yaml::Yaml;
use super::{popeye, problem};
use crate::error::Error;
use crate::scoring::Subject;
use crate::task::{Diagram, Letters, piece_list};
use crate::text;

/// The most characters that are quoted of the YAML parser's message.
const MAX_CAUSE_LENGTH: usize = 200;

/// Takes the next YAML document from `lines`, without the markers around it.
pub(super) fn next_document(lines: &mut Lines) -> Option<Chunk> {
    let is_marker = |line: &Chunk| line.text.starts_with("---") || line.text.trim_end() == "...";
    // A whole entry in braces may stand on the line of its marker.
    let is_bare_marker = |line: &Chunk| is_marker(line) && !line.text.starts_with("--- {");
    lines.discard_while(|line| is_bare_marker(line) || line.is_blank() || line.is_comment());
    let mut document = lines.next()?;
    while let Some(line) = lines.next_if(|line| !is_marker(line)) {
        document.append(line);
    }
    Some(document)
}

/// The problem or the study in an entry, so that a writer can check what it has made.
pub fn read_back(entry: &Yaml, subject: Subject) -> Result<Content, Error> {
    let options = ReadOptions {
        subject,
        ..ReadOptions::default()
    };
    let mut metadata = Metadata::default();
    let (diagram, statement) = parse_entry(entry, &mut metadata)?;
    problem::build(diagram, statement, &options, &mut metadata)
}

/// Parses one document. Every key but the position also goes into the fields of `metadata`.
pub(super) fn parse(
    document: &str,
    metadata: &mut Metadata,
) -> Result<(Diagram, Statement), Error> {
    metadata.original.olive = Some(document.into());
    let entry = Yaml::parse(document).map_err(|cause| {
        let cause = text::shortened(&cause, MAX_CAUSE_LENGTH);
        Error::Input(format!("invalid YAML in this entry: {cause}"))
    })?;
    parse_entry(&entry, metadata)
}

fn parse_entry(entry: &Yaml, metadata: &mut Metadata) -> Result<(Diagram, Statement), Error> {
    add_fields(entry, &mut metadata.fields);
    metadata.extras = Extras::take(&mut metadata.fields, Extra::name);
    if let Some(id) = own_id(entry) {
        metadata.id = id;
    }
    let text_of = |key| entry.get(key).map(Yaml::to_text);
    let missing = |what| Error::Input(format!("the entry has no {what}"));
    let count = text_of("intended-solutions");
    let mut statement = Statement {
        solutions: count.and_then(|count| statement::parse_solution_count(unquoted(&count))),
        prose: text_of("solution"),
        ..Statement::default()
    };
    match text_of("stipulation") {
        Some(written) => set_stipulation(unquoted(&written), &mut statement),
        None => statement.refuse(missing("stipulation")),
    }
    let option_lists = ["options", "conditions"]
        .into_iter()
        .filter_map(|key| entry.get(key));
    for option in option_lists.flat_map(Yaml::items) {
        popeye::parse_olive_option(
            unquoted(&option.to_text()),
            &mut statement,
            &mut metadata.warnings,
        );
    }
    if let Some(twins) = entry.get("twins") {
        add_twins(twins, &mut statement);
    }
    let Some(sides) = entry.get("algebraic") else {
        return Err(statement
            .refusal
            .unwrap_or_else(|| missing("`algebraic` position")));
    };
    let board = parse_board(sides, &mut statement)?;
    Ok((Diagram::from_board(board), statement))
}

/// The text without a second pair of quotes, which Olive also passes over.
fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// YACPDB's id, or the one that krasa wrote.
fn own_id(entry: &Yaml) -> Option<String> {
    let is_krasas = |item: &&Yaml| {
        item.get("domain")
            .is_some_and(|name| name.to_text() == ID_DOMAIN)
    };
    let written = || {
        entry
            .get("foreignids")?
            .items()
            .iter()
            .find(is_krasas)?
            .get("problemid")
    };
    entry.get("id").or_else(written).map(Yaml::to_text)
}

/// Sets the stipulation. In `+ black to move` it is still White who wins, so krasa starts after the
/// first move of the solution.
fn set_stipulation(written: &str, statement: &mut Statement) {
    let lower_case = written.to_lowercase();
    let Some(aim @ ("+" | "=")) = lower_case.strip_suffix(BLACK_TO_MOVE) else {
        return statement.set_stipulation(written);
    };
    statement.set_stipulation(aim);
    statement.written_stipulation = written.into();
    statement.defender_starts = true;
}

/// Adds the twins in the order of their labels. If even part a is one, the diagram is a zero
/// position.
fn add_twins(twins: &Yaml, statement: &mut Statement) {
    let mut twins = twins.entries().to_vec();
    // After `z` come `z1` to `z9`, and only then `z10`.
    twins.sort_by_cached_key(|(label, _)| (label.len(), label.clone()));
    statement.is_zero_position = twins
        .first()
        .is_some_and(|(label, _)| *label == TwinLabel::FIRST.to_string());
    for (_, twin) in twins {
        statement
            .twins
            .push(popeye::parse_lone_twin(&twin.to_text()));
    }
}

/// Makes a field of each key but the position.
fn add_fields(entry: &Yaml, fields: &mut Fields) {
    for (key, value) in entry.entries() {
        let is_map = !value.entries().is_empty();
        match key.as_str() {
            "algebraic" => {}
            "comments" => add_comments(value, fields),
            "source" if is_map => add_nested_fields(key, "name", value, fields),
            "award" if is_map => add_nested_fields(key, "distinction", value, fields),
            _ => fields.insert(key, value.to_text()),
        }
    }
}

/// Makes a field of each comment in which krasa kept one, and the field `comments` of the others.
fn add_comments(comments: &Yaml, fields: &mut Fields) {
    let mut others = Vec::new();
    for comment in comments.items().iter().map(Yaml::to_text) {
        match olive_schema::comment_to_field(&comment) {
            Some((name, value)) => fields.insert(name, value),
            None => others.push(comment),
        }
    }
    if !others.is_empty() || comments.items().is_empty() {
        fields.insert("comments", others.join("; "));
    }
}

/// Takes the source or the award apart, so that a credit can be made of it.
///
/// The value under `main_key` becomes the field `key`, and others become fields like
/// `source-issue`.
fn add_nested_fields(key: &str, main_key: &str, map: &Yaml, fields: &mut Fields) {
    fields.insert(
        key,
        map.get(main_key).map(Yaml::to_text).unwrap_or_default(),
    );
    for (inner_key, value) in map.entries() {
        match inner_key.as_str() {
            "name" | "distinction" => {}
            "date" if key == "source" => fields.insert(inner_key, format_date(value)),
            _ => fields.insert(format!("{key}-{inner_key}"), value.to_text()),
        }
    }
}

/// Writes a map of year, month and day as `1921-09-04`. Any other date stays as it is.
pub fn format_date(date: &Yaml) -> String {
    let parts: Vec<String> = ["year", "month", "day"]
        .into_iter()
        .filter_map(|key| date.get(key))
        .map(|part| format!("{:0>2}", part.to_text()))
        .collect();
    if parts.is_empty() {
        date.to_text()
    } else {
        parts.join("-")
    }
}

/// Parses a position such as `{white: [Kc8, Ra1], black: [Ka8]}`. Fairy men go into `statement`.
fn parse_board(sides: &Yaml, statement: &mut Statement) -> Result<Board, Error> {
    let mut board = Board::empty();
    for (side, pieces) in sides.entries() {
        let placements = pieces.items().iter().map(Yaml::to_text);
        for placement in placements.filter(|placement| !placement.is_empty()) {
            let (name, square) = piece_list::split_square(&placement).ok_or_else(|| {
                Error::Input(format!(
                    "`{}` is not a man on a square",
                    text::excerpt(&placement)
                ))
            })?;
            // A word before the letter, such as `Royal`, makes a fairy man. So does N.
            let (Some(role), Ok(color)) = (Letters::PROBLEMIST.role(name), side.parse::<Color>())
            else {
                statement.add_fairy_man(FairyMan::new(side, name.into(), square));
                continue;
            };
            if board.occupied().contains(square) {
                statement.refuse(Error::Position(format!("two men stand on {square}")));
            }
            board.set_piece_at(square, role.of(color));
        }
    }
    Ok(board)
}
