//! The numbers of the evaluation. `weights/banqi.toml` says what each means.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

use super::men::KINDS;
use crate::error::Error;
use crate::{files, text};

type ByKind = [f32; KINDS];

/// What each kind of man is worth, by which enemies are left.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worth {
    pub base: ByKind,
    pub unopposed: ByKind,
    pub per_prey: ByKind,
    pub face_down: ByKind,
    pub kept_per_superior: f32,
    pub kept_per_equal: f32,
    pub kept_per_cannon: f32,
    pub kept_per_soldier: f32,
}

/// What a man gains or loses by where he stands.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub exits: [f32; 5],
    pub exits_when_hunted: [f32; 5],
    pub attacked: [[f32; 2]; 2],
    pub hunter_steps: [f32; 6],
    pub hunter_distance: [f32; 10],
    pub flip_danger: f32,
    pub flip_prospect: f32,
    pub cannon_danger: f32,
    pub cannon_prospect: f32,
    pub turn: f32,
}

/// How a lead in points becomes an expected result.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outlook {
    pub lead: f32,
    pub lead_per_force: f32,
    pub equal_as_hunter: f32,
    pub cannon_as_hunter: f32,
    pub without_hunters: f32,
    pub hunters_for_half: f32,
}

/// What the engine thinks men and their places are worth.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    pub(super) worth: Worth,
    pub(super) place: Place,
    pub(super) outlook: Outlook,
}

impl Default for Values {
    fn default() -> Values {
        Values::BUILT_IN
            .parse()
            .expect("the built-in values are valid")
    }
}

impl Values {
    /// The default, as commented TOML.
    pub const BUILT_IN: &str = include_str!("../../weights/banqi.toml");

    /// Reads a file like [`Values::BUILT_IN`].
    pub fn load(path: &Path) -> Result<Values, Error> {
        let name = path.display().to_string();
        Values::read(
            &name,
            &files::read_small(path).map_err(|error| Error::Weights(format!("{name}: {error}")))?,
        )
    }

    /// Parses TOML. An error has `name` as its place.
    fn read(name: &str, toml: &str) -> Result<Values, Error> {
        toml::from_str(toml)
            .map_err(|error| Error::Weights(text::toml_error_message(name, toml, &error)))
    }
}

impl FromStr for Values {
    type Err = Error;

    fn from_str(toml: &str) -> Result<Values, Error> {
        Values::read("values", toml)
    }
}
