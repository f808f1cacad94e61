//! A problem as the workbench's editor holds it. It is read from a line of JSON, `{"setting": …}`.

use serde::{Deserialize, Serialize};
use shakmaty::Bitboard;

use super::fields::Fields;
use super::popeye;
use super::record::Metadata;
use super::statement::{self, SolutionCount, Statement};
use crate::error::Error;
use crate::task::Diagram;
use crate::text;

/// How a line of JSON starts if it holds a setting.
pub const OPENING: &str = r#"{"setting":"#;

/// Each part is text as the user typed it. An empty one is left to the conventions of composition,
/// and a switch is on if it is not empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// The first four fields of a FEN.
    pub board: String,
    pub turn: String,
    pub castling: String,
    pub passed: String,
    pub stipulation: String,
    /// One twin a line, in Popeye's words.
    pub twins: String,
    /// Whether the diagram is a zero position.
    pub zero: String,
    pub duplex: String,
    /// The intended number of solutions.
    pub solutions: String,
    /// The intended keys.
    pub key: String,
    /// The author's solution, as free text.
    pub solution: String,
    /// The profile that suits it, if its stipulation does not tell.
    pub weights: String,
    pub title: String,
    pub authors: String,
    pub source: String,
    pub date: String,
    pub notes: String,
    /// What else its record said of it.
    pub fields: Fields,
}

#[derive(Deserialize)]
struct Wrapper {
    setting: Setting,
}

/// Parses one line. The title and the other details go into `metadata`.
pub(super) fn parse(line: &str, metadata: &mut Metadata) -> Result<(Diagram, Statement), Error> {
    let Wrapper { mut setting } = serde_json::from_str(line)
        .map_err(|error| Error::Input(format!("this is not a setting of krasa's: {error}")))?;
    if !setting.title.is_empty() {
        metadata.id.clone_from(&setting.title);
    }
    for (name, value) in setting.details_mut() {
        if !value.is_empty() {
            metadata.fields.insert(name, value.clone());
        }
    }
    for (name, value) in setting.fields.iter() {
        metadata.fields.insert(name, value);
    }
    Ok((setting.diagram()?, setting.statement()))
}

/// The text without the spaces around it, unless nothing is left.
fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

impl Setting {
    /// The parts that are fields of a record, each with the name that Olive gives it.
    pub fn details_mut(&mut self) -> [(&'static str, &mut String); 5] {
        [
            ("authors", &mut self.authors),
            ("source", &mut self.source),
            ("date", &mut self.date),
            ("solution", &mut self.solution),
            ("comments", &mut self.notes),
        ]
    }

    fn diagram(&self) -> Result<Diagram, Error> {
        let turn = given(&self.turn);
        let castling = given(&self.castling);
        let mut diagram = Diagram::parse(&format!(
            "{} {} {} {}",
            self.board,
            turn.unwrap_or("w"),
            castling.unwrap_or("-"),
            given(&self.passed).unwrap_or("-")
        ))?;
        diagram.has_turn = turn.is_some();
        if castling.is_none() {
            diagram.has_castling_rights = false;
            diagram.setup.castling_rights = Bitboard::CORNERS;
        }
        Ok(diagram)
    }

    fn statement(&self) -> Statement {
        let twins = self.twins.lines().filter_map(given);
        let key = given(&self.key);
        let mut statement = Statement {
            twins: twins.map(popeye::parse_lone_twin).collect(),
            is_zero_position: given(&self.zero).is_some(),
            duplex: given(&self.duplex).is_some(),
            keys: key.map(str::to_owned),
            prose: given(&self.solution)
                .filter(|_| key.is_none())
                .map(str::to_owned),
            ..Statement::default()
        };
        if let Some(stipulation) = given(&self.stipulation) {
            statement.set_stipulation(stipulation);
        }
        if let Some(count) = given(&self.solutions) {
            match statement::parse_solution_count(count) {
                Some(SolutionCount::Any) => statement.leaves_count_open = true,
                Some(exact) => statement.solutions = Some(exact),
                None => {
                    let cause = format!("`{}` is not a number of solutions", text::excerpt(count));
                    statement.refuse(Error::Input(cause));
                }
            }
        }
        statement
    }
}
