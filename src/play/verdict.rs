//! Says whether a score is a win or a draw, where that is clear.

use crate::engine::{Analyser, Score};
use crate::task::Aim;

/// An engine's lead, in centipawns, from which a position is taken as won.
const WINNING_LEAD: i32 = 450;
/// Its lead up to which a position is taken as drawn.
const DRAWING_LEAD: i32 = 20;

/// Whether a score for the attacker reaches a study's aim. It is `None` where that is not clear.
/// A score that is not `is_exact` comes from a strong engine.
pub fn reaches(aim: Aim, score: Score, is_exact: bool) -> Option<bool> {
    let (winning, drawing) = if is_exact {
        (1, 0)
    } else {
        (WINNING_LEAD, DRAWING_LEAD)
    };
    let lead = score.centipawns();
    let (succeeds, fails) = match aim {
        Aim::Draw => (lead >= -drawing, lead <= -winning),
        _ => (lead >= winning, lead <= drawing),
    };
    (succeeds || fails).then_some(succeeds)
}

/// Like [`reaches`], for what `analyser` has said. krasa's own player misjudges endings, and is
/// believed only where it sees a mate.
pub fn believed(aim: Aim, score: Score, is_proved: bool, analyser: &Analyser) -> Option<bool> {
    let is_weak = analyser.engine().is_none_or(|engine| engine.is_builtin());
    if is_weak && !is_proved && !matches!(score, Score::Mate(_)) {
        return None;
    }
    reaches(aim, score, is_proved)
}
