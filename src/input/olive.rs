//! Cuts and parses the collections of Olive and YACPDB, which have one YAML document a problem.

use shakmaty::{Board, Color, Piece, Square};

use super::fields::Fields;
use super::lines::{Chunk, Lines};
use super::popeye;
use super::record::Metadata;
use super::statement::{self, Statement};
use super::twinning::TwinLabel;
use super::yaml::Yaml;
use crate::error::Error;
use crate::task::{Diagram, Letters, piece_list};
use crate::text;

/// The most characters that are quoted of the YAML parser's message.
const MAX_CAUSE_LENGTH: usize = 200;

/// Takes the next YAML document from `lines`, without the markers around it.
pub fn next_document(lines: &mut Lines) -> Option<Chunk> {
    let is_marker = |line: &Chunk| line.text.starts_with("---") || line.text.trim_end() == "...";
    lines.discard_while(|line| is_marker(line) || line.is_blank() || line.is_comment());
    let mut document = lines.next()?;
    while let Some(line) = lines.next_if(|line| !is_marker(line)) {
        document.append(line);
    }
    Some(document)
}

/// Parses one document. Every key but the position also goes into the fields of `metadata`.
pub fn parse(document: &str, metadata: &mut Metadata) -> Result<(Diagram, Statement), Error> {
    let entry = Yaml::parse(document).map_err(|cause| {
        let cause = text::shortened(&cause, MAX_CAUSE_LENGTH);
        Error::Input(format!("invalid YAML in this entry: {cause}"))
    })?;
    add_fields(&entry, &mut metadata.fields);
    let field = |name| metadata.fields.get_exact(name);
    if let Some(id) = field("id") {
        metadata.id = id.to_owned();
    }
    let missing = |what| Error::Input(format!("the entry has no {what}"));
    let stipulation = field("stipulation").ok_or_else(|| missing("stipulation"))?;
    let mut statement = Statement {
        stipulation: Some(stipulation.parse()?),
        set_play: stipulation.contains('*'),
        solutions: field("intended-solutions").and_then(statement::parse_solution_count),
        prose: field("solution").map(str::to_owned),
        ..Statement::default()
    };
    let option_lists = ["options", "conditions"]
        .into_iter()
        .filter_map(|key| entry.get(key));
    for option in option_lists.flat_map(Yaml::items) {
        popeye::parse_olive_option(&option.to_text(), &mut statement, &mut metadata.warnings)?;
    }
    if let Some(twins) = entry.get("twins") {
        add_twins(twins, &mut statement);
    }
    let sides = entry
        .get("algebraic")
        .ok_or_else(|| missing("`algebraic` position"))?;
    Ok((Diagram::from_board(parse_board(sides)?), statement))
}

/// Adds the twins in the order of their labels. If even part a is one, the diagram is a zero
/// position.
fn add_twins(twins: &Yaml, statement: &mut Statement) {
    let mut twins = twins.entries().to_vec();
    twins.sort_by(|(one, _), (other, _)| one.cmp(other));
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
            "source" if is_map => add_nested_fields(key, "name", value, fields),
            "award" if is_map => add_nested_fields(key, "distinction", value, fields),
            _ => fields.insert(key, value.to_text()),
        }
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
fn format_date(date: &Yaml) -> String {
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

/// Parses a position such as `{white: [Kc8, Ra1], black: [Ka8]}`.
fn parse_board(sides: &Yaml) -> Result<Board, Error> {
    let mut board = Board::empty();
    for (side, pieces) in sides.entries() {
        let placements = pieces.items().iter().map(Yaml::to_text);
        for placement in placements.filter(|placement| !placement.is_empty()) {
            let (piece, square) = parse_placement(side, &placement)?;
            if board.occupied().contains(square) {
                return Err(Error::Position(format!("two men stand on {square}")));
            }
            board.set_piece_at(square, piece);
        }
    }
    Ok(board)
}

/// Parses an item such as `Ra1` in the list of a side.
fn parse_placement(side: &str, placement: &str) -> Result<(Piece, Square), Error> {
    let quoted = text::excerpt(placement);
    let last_word = placement.rsplit(' ').next().unwrap_or(placement);
    let (name, squares) = piece_list::split_placement(last_word)
        .ok_or_else(|| Error::Input(format!("`{quoted}` is not a man on a square")))?;
    // A word before the piece, such as `Royal`, makes it a fairy piece. So does N, the nightrider.
    if !placement.contains(' ')
        && let Some(role) = Letters::PROBLEMIST.role(name)
        && let Ok(color) = side.parse::<Color>()
        && let [square] = squares[..]
    {
        Ok((role.of(color), square))
    } else {
        Err(Error::Unsupported(format!("`{quoted}` is a fairy man")))
    }
}
