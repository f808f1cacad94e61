//! Gives a game back with marks, comments and variations added. Its own text is left as it is.

use std::collections::BTreeMap;

use shakmaty::Chess;

use super::movetext::{MISTAKE, Movetext};
use super::play;
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::AnnotatedGame;
use crate::status::GameOutcome;
use crate::task::movetext::{Token, Tokeniser};
use crate::task::notation;

/// The glyphs of PGN for `!` and `!!`.
const GOOD: &str = "$1";
const BRILLIANT: &str = "$3";
/// A move gets `!!` if it scores this many times the profile's threshold.
const BRILLIANT_FACTOR: f64 = 2.0;

/// What is added to one move of the game.
struct Addition {
    glyph: Option<&'static str>,
    /// Its comments and variations.
    movetext: Movetext,
}

/// The game's text with what was found in it. `threshold` is that of the profile.
pub fn write(game: &AnnotatedGame, threshold: f64) -> String {
    let mut additions = BTreeMap::new();
    for answer in &game.found {
        add_answer(answer, game, threshold, &mut additions);
    }
    let places = move_places(&game.text);
    let plain_text = without_line_breaks(&game.text);
    let mut annotated = String::new();
    let mut copied = 0;
    for (&ply, addition) in &additions {
        let Some(place) = places.get(ply) else {
            continue;
        };
        annotated += &game.text[copied..place.end_of_move];
        let own_notes = &game.text[place.end_of_move..place.end_of_notes];
        if let Some(glyph) = addition.glyph.filter(|_| !place.is_marked(own_notes)) {
            annotated += &format!(" {glyph}");
        }
        annotated += own_notes;
        copied = place.end_of_notes;
        let notes = addition.movetext.wrapped();
        // A game that has been annotated before does not get the same notes twice.
        if !plain_text.contains(&without_line_breaks(&notes)) {
            annotated.truncate(annotated.trim_end().len());
            annotated += &format!("\n{notes}\n");
        }
    }
    annotated += &game.text[copied..];
    annotated.trim_end().to_owned() + "\n\n"
}

fn without_line_breaks(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The ply at which the player who moves at `start` begins his next combination on the board.
fn next_combination(game: &AnnotatedGame, start: usize) -> Option<usize> {
    game.found
        .iter()
        .filter_map(|answer| answer.origin.game.as_ref())
        .filter(|context| context.outcome != Some(GameOutcome::Missed))
        .map(|context| context.ply)
        .find(|&ply| ply > start && ply % 2 == start % 2)
}

/// Follows an answer's tree along the game. Each move of the game gets what was found at it, and
/// the moves that the game did not take become its variations. It stops where the player's next
/// combination starts, which has its own notes.
fn add_answer(
    answer: &Answer,
    game: &AnnotatedGame,
    threshold: f64,
    additions: &mut BTreeMap<usize, Addition>,
) {
    let (Some(start), Some(context), Some(score)) =
        (answer.position(), &answer.origin.game, answer.score())
    else {
        return;
    };
    let mut branches = answer.main_line_and_variations();
    let glyph = if score >= threshold * BRILLIANT_FACTOR && answer.play.is_some() {
        BRILLIANT
    } else {
        GOOD
    };
    let is_missed = context.outcome == Some(GameOutcome::Missed);
    let mut position = start.clone();
    let next_start = next_combination(game, context.ply);
    for (ply, &played) in game.moves.iter().enumerate().skip(context.ply) {
        if Some(ply) == next_start {
            return;
        }
        let addition = additions.entry(ply).or_insert_with(|| Addition {
            glyph: None,
            movetext: Movetext::new(usize::MAX),
        });
        let taken = branches.iter().position(|branch| branch.played == played);
        let taken = taken.map(|index| branches.remove(index));
        let movetext = &mut addition.movetext;
        if ply == context.ply {
            addition.glyph = Some(if is_missed { MISTAKE } else { glyph });
            movetext.push_comment(&introduction(answer, is_missed), &[]);
        }
        if let Some(taken) = &taken {
            movetext.push_notes(taken);
        }
        push_variations(movetext, &position, &branches);
        let Some(taken) = taken.filter(|_| !is_missed) else {
            return;
        };
        // PGN has no way to go on after a game's last move but a variation that repeats it.
        if ply + 1 == game.moves.len() && !taken.replies.is_empty() {
            let mut repeated = Branch::new(played, 0);
            repeated.replies = taken.replies;
            return push_variations(movetext, &position, &[repeated]);
        }
        position = notation::after(&position, played);
        branches = taken.replies;
    }
}

fn push_variations(movetext: &mut Movetext, position: &Chess, branches: &[Branch]) {
    for branch in branches {
        movetext.push_variation(position, branch);
    }
}

/// The comment at a combination's first move: its score, what it rests on, and its position.
fn introduction(answer: &Answer, is_missed: bool) -> String {
    let mut sentences = vec!["krasa:".to_owned()];
    if is_missed {
        let first = answer.line().get(..1).unwrap_or_default();
        let first = answer.format_line(first, Default::default());
        sentences.push(format!("This misses {first}."));
    }
    sentences.extend(answer.score().map(|score| format!("Beauty {score:.2}.")));
    sentences.extend(
        answer
            .mate()
            .and(answer.task_in_words())
            .map(|task| task + "."),
    );
    sentences.extend(answer.message_as_sentence());
    sentences.extend(play::assessment(answer));
    let findings = answer.findings().iter();
    let of_position = findings.filter(|finding| finding.ply.is_none());
    sentences.extend(of_position.map(|finding| finding.text.clone()));
    sentences.join(" ")
}

/// Where a move of the main line stands in a game's text.
struct Place {
    has_suffix: bool,
    end_of_move: usize,
    /// The offset of the next number, move or result, before which the move's own notes end.
    end_of_notes: usize,
}

impl Place {
    /// Whether the user has marked the move himself, with a sign such as `!?` or a glyph for one.
    fn is_marked(&self, own_notes: &str) -> bool {
        let before_comment = own_notes.split(['{', '(']).next().unwrap_or("");
        let is_mark = |word: &str| {
            word.contains(['!', '?']) || matches!(word.as_bytes(), [b'$', b'1'..=b'6'])
        };
        self.has_suffix || before_comment.split_whitespace().any(is_mark)
    }
}

/// The place of each move of the main line.
fn move_places(text: &str) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    let mut tokeniser = Tokeniser::default();
    let mut awaits_end = false;
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let is_escaped = line.starts_with('%') && !tokeniser.in_comment;
        let mut rest = if is_escaped { "" } else { line };
        while let Some(token) = tokeniser.next_token(&mut rest) {
            let end = line_start + line.len() - rest.len();
            let start = match token {
                Token::Word(word) | Token::Number(word) => end - word.len(),
                _ => start_of_last_word(&text[..end], places.last()),
            };
            if let Some(last) = places.last_mut().filter(|_| awaits_end) {
                last.end_of_notes = start;
            }
            awaits_end = false;
            if let Token::Word(word) = token {
                awaits_end = true;
                places.push(Place {
                    has_suffix: word.contains(['!', '?']),
                    end_of_move: end,
                    end_of_notes: text.len(),
                });
            }
        }
        line_start += line.len();
    }
    places
}

/// The offset of the result or the null move that ends `text`. It may be stuck to the last move.
fn start_of_last_word(text: &str, last_move: Option<&Place>) -> usize {
    let before = text.trim_end_matches(|c: char| !c.is_whitespace() && !")}".contains(c));
    before
        .len()
        .max(last_move.map_or(0, |place| place.end_of_move))
}
