//! The men of a diagram that krasa can name and draw, but not move.

use serde::{Deserialize, Serialize};
use shakmaty::Square;

use crate::error::Error;
use crate::text;

/// A man that orthodox chess does not have.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FairyMan {
    /// `white`, `black` or `neutral`.
    pub side: String,
    /// Its letters after any attributes, such as `G` or `Royal Q`.
    pub name: String,
    pub square: String,
}

impl FairyMan {
    pub(super) fn new(side: &str, name: String, square: Square) -> FairyMan {
        FairyMan {
            side: side.into(),
            name,
            square: square.to_string(),
        }
    }

    /// Why a problem with this man is not solved.
    pub(super) fn refusal(&self) -> Error {
        let side = if self.side == "neutral" {
            "Neutral "
        } else {
            ""
        };
        let written = text::excerpt(&format!("{side}{}{}", self.name, self.square));
        let hint = if self.name == "N" {
            ": N is the nightrider, and no knight"
        } else {
            ""
        };
        Error::Unsupported(format!("`{written}` is a fairy man{hint}"))
    }
}
