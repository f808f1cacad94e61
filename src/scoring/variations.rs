//! Selects the variations that a problemist would write down: the defences that meet a threat, and
//! one that allows it.

use shakmaty::{Chess, File, Move, Position, Square};

use crate::error::Error;
use crate::solver::{Analyst, Attack, Explorer, MoveTree};
use crate::task::notation;

/// Which lines of play are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoredPlay {
    /// Every line of the solution.
    All,
    /// Only the variations that this module selects.
    Variations,
}

/// The variations of a solution, as one tree for each first move.
pub fn of(solution: &Explorer) -> Result<Vec<MoveTree>, Error> {
    match solution.only_lines() {
        Some(lines) => Ok(MoveTree::of_lines(lines)),
        None => move_trees(&solution.analysis()?.keys, &mut solution.analyst(false)),
    }
}

/// The variations after attacks that have been analysed. An attack whose idle play was analysed
/// too keeps all of it.
pub fn move_trees(attacks: &[Attack], analyst: &mut Analyst) -> Result<Vec<MoveTree>, Error> {
    let mut trees = Vec::new();
    for attack in attacks {
        let mut threat_play = None;
        if attack.idle_play.is_empty()
            && let Some((played, length)) = defence_allowing_threat(attack)
        {
            threat_play = Some(analyst.defence(&attack.after, played, length, length)?);
        }
        let defences = attack.variations.iter().chain(&attack.idle_play);
        let mut replies = Vec::new();
        for defence in defences.chain(&threat_play) {
            replies.push(MoveTree {
                played: defence.played,
                replies: move_trees(&defence.continuations, analyst)?,
            });
        }
        trees.push(MoveTree {
            played: attack.played,
            replies,
        });
    }
    Ok(trees)
}

/// The idle defence after which the threat is shown, with the moves that the attacker then needs.
fn defence_allowing_threat(attack: &Attack) -> Option<(Move, u8)> {
    let (&played, &length) = attack
        .idle
        .iter()
        .zip(&attack.idle_lengths)
        .max_by_key(|&(&played, &length)| (length, neutrality(&attack.after, played)))?;
    // One that is mated sooner than the threat would mate is needed only if there is no other play.
    let is_needed = attack.variations.is_empty() || length == attack.threat_length;
    is_needed.then_some((played, length))
}

/// A sort key that is highest for the defence that disturbs the threat least: a quiet move far
/// from the king.
/// Mirrored positions choose mirrored moves, so that they score the same.
fn neutrality(position: &Chess, played: Move) -> impl Ord + use<> {
    let king = position
        .board()
        .king_of(position.turn())
        .expect("each side has a king");
    let relative_square = |square: Square| {
        let file = if king.file() < File::E {
            square.file()
        } else {
            square.file().flip_horizontal()
        };
        (file, position.turn().relative_rank(square.rank()))
    };
    let from = notation::origin(played);
    let to = played.to();
    let distance = king.distance(from).min(king.distance(to));
    (
        !played.is_capture(),
        distance,
        relative_square(from),
        relative_square(to),
        played.promotion(),
    )
}
