//! Olive and YACPDB collections: one YAML document a problem.

use shakmaty::{Board, Color};

use super::fields::Fields;
use super::lines::{Chunk, Lines};
use super::popeye;
use super::record::Metadata;
use super::statement::{self, Terms};
use super::yaml::Yaml;
use crate::error::Error;
use crate::task::Diagram;
use crate::task::Letters;
use crate::task::piece_list;
use crate::text;

pub fn next_document(lines: &mut Lines) -> Option<Chunk> {
    let is_marker = |line: &Chunk| line.text.starts_with("---") || line.text.trim_end() == "...";
    while lines
        .next_if(|line| is_marker(line) || line.is_blank() || line.is_comment())
        .is_some()
    {}
    let mut document = lines.next()?;
    while let Some(line) = lines.next_if(|line| !is_marker(line)) {
        document.append(line);
    }
    Some(document)
}

pub fn parse(document: &str, from: &mut Metadata) -> Result<(Diagram, Terms), Error> {
    let entry = Yaml::parse(document).map_err(|cause| {
        Error::Input(format!(
            "invalid YAML in this entry: {}",
            text::shortened(&cause, 200)
        ))
    })?;
    add_fields(&entry, &mut from.fields);
    let field = |name| from.fields.exactly(name);
    from.id = field("id").unwrap_or(&from.id).to_owned();
    let missing = |what| Error::Input(format!("the entry has no {what}"));
    let stipulation = field("stipulation").ok_or_else(|| missing("stipulation"))?;
    let mut terms = Terms {
        stipulation: Some(stipulation.parse()?),
        set_play: stipulation.contains('*'),
        solutions: field("intended-solutions").and_then(statement::intended_solutions),
        prose: field("solution").map(str::to_owned),
        ..Terms::default()
    };
    let options = ["options", "conditions"]
        .into_iter()
        .filter_map(|key| entry.get(key));
    for option in options.flat_map(Yaml::items) {
        popeye::read_options(&option.flattened(), &mut terms, &mut from.warnings)?;
    }
    let mut twins = entry.get("twins").map_or(&[][..], Yaml::entries).to_vec();
    twins.sort_by(|a, b| a.0.cmp(&b.0));
    terms.is_zero_position = twins.first().is_some_and(|(label, _)| label == "a");
    terms.twins = twins
        .iter()
        .map(|(_, twin)| popeye::read_twin(&twin.flattened()))
        .collect();
    let men = entry
        .get("algebraic")
        .ok_or_else(|| missing("`algebraic` position"))?;
    Ok((Diagram::from_board(board(men)?), terms))
}

/// The source and the award are taken apart, so that a credit can be made of them.
fn add_fields(entry: &Yaml, fields: &mut Fields) {
    for (key, value) in entry.entries().iter().filter(|(key, _)| key != "algebraic") {
        let main = value.get(if key == "award" {
            "distinction"
        } else {
            "name"
        });
        if !["source", "award"].contains(&&**key) || value.entries().is_empty() {
            fields.insert(key, value.flattened());
            continue;
        }
        fields.insert(key, main.map(Yaml::flattened).unwrap_or_default());
        for (part, value) in value.entries() {
            match &**part {
                "name" | "distinction" => {}
                "date" if key == "source" => fields.insert(part, date(value)),
                _ => fields.insert(format!("{key}-{part}"), value.flattened()),
            }
        }
    }
}

fn date(date: &Yaml) -> String {
    let parts = ["year", "month", "day"]
        .into_iter()
        .filter_map(|part| date.get(part));
    let parts: Vec<String> = parts
        .map(|part| format!("{:0>2}", part.flattened()))
        .collect();
    if parts.is_empty() {
        date.flattened()
    } else {
        parts.join("-")
    }
}

fn board(men: &Yaml) -> Result<Board, Error> {
    let mut board = Board::empty();
    for (side, men) in men.entries() {
        for man in men
            .items()
            .iter()
            .map(Yaml::flattened)
            .filter(|man| !man.is_empty())
        {
            let quoted = text::excerpt(&man);
            let (name, squares) =
                piece_list::split_placement(man.rsplit(' ').next().unwrap_or(&man))
                    .ok_or_else(|| Error::Input(format!("`{quoted}` is not a man on a square")))?;
            // To problemists N is the nightrider.
            let role = Letters::PROBLEMIST
                .role(name)
                .filter(|_| !man.contains(' '));
            let (Some(role), Ok(color), &[square]) = (role, side.parse::<Color>(), &squares[..])
            else {
                return Err(Error::Unsupported(format!("`{quoted}` is a fairy man")));
            };
            if board.occupied().contains(square) {
                return Err(Error::Position(format!("two men stand on {square}")));
            }
            board.set_piece_at(square, role.of(color));
        }
    }
    Ok(board)
}
