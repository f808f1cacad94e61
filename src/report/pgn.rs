//! Writes PGN, with the solution as variations and the findings as comments and arrows.

use shakmaty::{Chess, Move};

use super::movetext::{Movetext, describe_finding, line_to_tree};
use super::pgn_tags;
use super::{play, verdict};
use crate::batch::results::answer::Answer;
use crate::input::extras::Extras;
use crate::status::Status;
use crate::task::{Letters, MoveReader};

/// Lichess takes 100,000 characters for a chapter of a study.
const MAX_GAME_BYTES: usize = 95_000;

/// One answer as a game. If that is too long for Lichess, the less important variations are left
/// out.
///
/// An answer without a position is left out, since Lichess makes a chapter of any other text.
pub fn game(answer: &Answer, extras: &Extras) -> String {
    let Some(start) = answer.position() else {
        return String::new();
    };
    let tags = pgn_tags::write(answer, extras);
    let mut max_order = usize::MAX;
    loop {
        let movetext = movetext(answer, start, max_order);
        let game = format!("{tags}\n{}\n\n", movetext.wrapped());
        if game.len() <= MAX_GAME_BYTES || movetext.highest_order == 0 {
            return game;
        }
        max_order = movetext.highest_order * MAX_GAME_BYTES / game.len();
    }
}

/// The moves that were played in the game, if the first of them is not a key.
fn played_instead_of_key(answer: &Answer, start: &Chess) -> Option<Vec<Move>> {
    let game = answer.origin.game.as_ref()?;
    let (line, _) = MoveReader::default().read_line(start, &game.continuation);
    let is_key = answer.solution.keys.contains(line.first()?);
    (!is_key).then_some(line)
}

/// The comment before the first move: the source, the task, the score and the faults.
fn introduction(answer: &Answer, is_pruned: bool) -> String {
    let is_from_game = answer.origin.game.is_some();
    let mut sentences = Vec::new();
    if is_from_game {
        let fields = &answer.origin.record.fields;
        let credit = fields.credit();
        let mut source = vec![&*credit, fields.known("Event").unwrap_or("")];
        source.retain(|part| !part.is_empty());
        if !source.is_empty() {
            sentences.push(source.join(", ") + ".");
        }
    }
    sentences.extend(answer.twin_name().map(|twin| twin + "."));
    sentences.extend(answer.task_in_words().map(|task| task + "."));
    sentences.extend(answer.score().map(|score| format!("Beauty {score:.2}.")));
    if let Some(evaluation) = &answer.evaluation {
        sentences.extend(evaluation.summary.clone());
    }
    if answer.status == Status::Unproved {
        sentences.extend(answer.message_as_sentence());
    } else if let Some(message) = &answer.message {
        sentences.push(format!("{}: {message}.", answer.status.name()));
    }
    sentences.extend(play::assessment(answer));
    if is_from_game {
        sentences.extend(answer.game_story());
        sentences.extend(answer.link());
    } else {
        let faults = verdict::faults(answer, Letters::ENGLISH);
        sentences.extend(faults.iter().map(|fault| format!("{fault}.")));
    }
    if is_pruned {
        sentences.push("Some variations are left out.".into());
    }
    let of_whole_problem = answer
        .findings()
        .iter()
        .filter(|finding| finding.ply.is_none());
    sentences.extend(of_whole_problem.map(describe_finding));
    sentences.join(" ")
}

/// All that follows the tags: the introduction, the moves and the result. Variations of a higher
/// order than `max_order` are left out.
fn movetext(answer: &Answer, start: &Chess, max_order: usize) -> Movetext {
    // Without a tree there is the main line, or at least the first key.
    let line = match answer.line() {
        [] => answer.solution.keys.get(..1).unwrap_or(&[]),
        line => line,
    };
    let bare_tree = line_to_tree(line);
    let tree = answer.shown_tree();
    let branches = tree.as_ref().map_or(&bare_tree, |tree| &tree.branches);
    let game_line = played_instead_of_key(answer, start);

    // The moves are written first, because the introduction says whether any were left out.
    let mut movetext = Movetext::new(max_order);
    movetext.push_branches(start, branches, true, game_line.as_deref());
    let moves = std::mem::take(&mut movetext.words);
    let is_pruned = movetext.is_pruned || tree.is_some_and(|tree| tree.is_pruned);
    movetext.push_comment(&introduction(answer, is_pruned), &[]);
    movetext.words.extend(moves);
    movetext.words.push("*".into());
    movetext
}
