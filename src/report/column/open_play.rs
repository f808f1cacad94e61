//! A study or a combination as it is printed: the main line, with its variations in brackets.

use shakmaty::{Chess, Position};

use crate::play::{Play, Variation, VariationKind};
use crate::report::play::marked_moves;
use crate::task::{Letters, notation};

/// Longer variations are cut off. An author's have a point at their end, which an engine's lack.
const MAX_AUTHORS_PLIES: usize = 7;
const MAX_ENGINE_PLIES: usize = 4;

/// The main line, with at most `room` of the variations that branch from it. Tries come first.
pub fn line(start: &Chess, play: &Play, letters: Letters, room: usize) -> String {
    let mut variations: Vec<&Variation> = (0..play.main_line.len())
        .flat_map(|index| play.branching_at(index))
        .filter(|variation| is_printed(variation, play))
        .collect();
    variations.sort_by_key(|variation| variation.kind == VariationKind::Sideline);
    variations.truncate(room);

    let mut words = Vec::new();
    let mut needs_number = true;
    for (index, (before, played)) in notation::replay(start, &play.main_line).enumerate() {
        let mut word = notation::san_in(&before, played, letters);
        if needs_number || before.turn().is_white() {
            word.insert_str(0, &notation::move_number(&before));
        }
        words.push(word);
        let branching: Vec<String> = variations
            .iter()
            .filter(|variation| variation.branch == index)
            .map(|variation| variation_text(&before, variation, letters))
            .collect();
        needs_number = !branching.is_empty();
        if needs_number {
            words.push(format!("({})", branching.join("; ")));
        }
    }
    words.join(" ")
}

/// Whether it is part of the solution. Flaws are printed apart, and an engine's second choice is
/// of no interest here.
fn is_printed(variation: &Variation, play: &Play) -> bool {
    use VariationKind::{Accepted, Declined, Defence, Refutation, Sideline, Try};
    let is_main_line = variation.own_moves().first() == play.main_line.get(variation.branch);
    let has_point = variation.own_moves().len() > 1 || matches!(variation.kind, Try | Refutation);
    !is_main_line
        && has_point
        && matches!(
            variation.kind,
            Accepted | Declined | Defence | Refutation | Sideline | Try
        )
}

/// The moves of a variation that starts in `before`.
fn variation_text(before: &Chess, variation: &Variation, letters: Letters) -> String {
    let moves = variation.own_moves();
    let max_plies = match variation.kind {
        VariationKind::Try | VariationKind::Sideline => MAX_AUTHORS_PLIES,
        _ => MAX_ENGINE_PLIES,
    };
    let shown = &moves[..moves.len().min(max_plies)];
    let mut text = marked_moves(before, shown, variation.kind, letters);
    if shown.len() < moves.len() {
        text += " etc.";
    } else if notation::end_of(before, moves).is_stalemate() {
        text += " stalemate";
    }
    text
}
