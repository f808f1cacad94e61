//! The little that is kept of an answer to name it in a list.

use super::answer::Answer;
use crate::task::{notation, position};

/// An answer's name, position and first move.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    pub id: String,
    pub fen: String,
    /// With its number, such as "1.Ra6".
    pub first_move: String,
}

impl Brief {
    pub fn of(answer: &Answer) -> Brief {
        let mut brief = Brief {
            id: answer.origin.record.id.clone(),
            ..Brief::default()
        };
        if let Some(start) = answer.position() {
            let first = answer.line().get(..1).unwrap_or_default();
            brief.fen = position::write_fen(start);
            brief.first_move = notation::numbered_line(start, answer.stipulation(), first);
        }
        brief
    }
}
