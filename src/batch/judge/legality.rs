//! Warns of a position that cannot arise in a game, and of promoted force in a composition.

use shakmaty::{Color, Position};

use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::input::Warning;
use crate::task::{PositionWarning, legality};

/// Checks each part of an entry. A twin does not repeat a warning that the diagram has.
pub fn check(entry: &mut Entry) {
    check_part(&mut entry.answer, &[]);
    for twin in &mut entry.twins {
        check_part(twin, &entry.answer.origin.warnings);
    }
}

fn check_part(answer: &mut Answer, known: &[Warning]) {
    let Some(position) = answer.position() else {
        return;
    };
    let mut warnings = Vec::from_iter(legality::obstacle(position).map(Warning::Illegal));
    let is_illegal = !warnings.is_empty();
    // In a position from a game, a second queen is no flaw.
    let is_composed =
        position.fullmoves().get() == 1 && answer.origin.record.fields.game_url().is_none();
    if is_composed && !is_illegal {
        let has_promoted = |&side: &Color| legality::promoted_count(position.board(), side) > 0;
        warnings.extend(
            Color::ALL
                .into_iter()
                .filter(has_promoted)
                .map(Warning::PromotedForce),
        );
    }
    answer.is_illegal = is_illegal;
    // The reader has a warning of its own for the plainest of the impossible checks.
    let impossible_check = PositionWarning::ImpossibleCheck;
    if answer
        .origin
        .warnings
        .contains(&Warning::Position(impossible_check))
    {
        warnings.retain(|warning| *warning != Warning::Illegal(impossible_check.to_string()));
    }
    for warning in warnings {
        if !known.contains(&warning) {
            answer.origin.warn(warning);
        }
    }
}
