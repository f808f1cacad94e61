//! The games that a page's entries are from, each with what was found in it.

use indexmap::IndexMap;
use shakmaty::Position;

use super::entry::{PageEntry, PageSection};
use super::place_in_game::outcome_in_words;
use super::steps::{DIAGRAM, StepTree};
use crate::batch::results::answer::Answer;
use crate::batch::results::game_context::{GameContext, GameMoves};
use crate::report::line::Line;
use crate::task::{Letters, notation, position};
use crate::text;

/// The most games that a page holds whole. They are those of its best entries.
pub const MAX_GAMES: usize = 200;

/// The answers from each game, by the game's place in the input.
#[derive(Default)]
pub struct Games<'a>(IndexMap<&'a str, (&'a GameMoves, Vec<&'a Answer>)>);

impl<'a> Games<'a> {
    /// Adds an answer to its game, and returns the game's index. It is `None` if the game's moves
    /// are not known, or the page has no room for it.
    pub fn add(&mut self, answer: &'a Answer) -> Option<usize> {
        let moves = answer.origin.game.as_ref()?.moves.as_deref()?;
        let is_full = self.0.len() == MAX_GAMES;
        let slot = self.0.entry(&answer.origin.record.place);
        let index = slot.index();
        if is_full && index == MAX_GAMES {
            return None;
        }
        slot.or_insert((moves, Vec::new())).1.push(answer);
        Some(index)
    }

    pub fn into_entries(self) -> Vec<PageEntry> {
        let games = self.0.into_values();
        games
            .map(|(moves, answers)| game_entry(moves, &answers))
            .collect()
    }
}

/// The entry for a whole game. Each find starts a section of its moves, which has the find's own
/// line first unless the game went just so.
fn game_entry(game: &GameMoves, answers: &[&Answer]) -> PageEntry {
    let mut finds: Vec<(&Answer, &GameContext)> = answers
        .iter()
        .filter_map(|&answer| Some((answer, answer.origin.game.as_ref()?)))
        .collect();
    finds.sort_by_key(|(_, place)| place.ply);

    let mut tree = StepTree::new(&game.start, None);
    // These steps are added first, so the index of each is its ply.
    let end = tree.add_path(DIAGRAM, &game.line);
    let ends: Vec<usize> = finds
        .iter()
        .map(|(_, place)| place.ply)
        .chain([game.line.len()])
        .collect();
    let opening = tree.add_lines(DIAGRAM, &game_moves(game, 0, ends[0]));
    let mut sections = vec![PageSection {
        title: "Moves".into(),
        lines: opening,
    }];
    for ((answer, place), &next) in finds.into_iter().zip(&ends[1..]) {
        let title = heading_of(answer, place);
        tree.add_branches(place.ply, &answer.main_line_and_variations());
        tree.add_remark(place.ply, &title);
        let mut lines = game_moves(game, place.ply, next);
        if !game.line[place.ply..].starts_with(answer.line()) {
            let mut line = Line::of_text("The line is");
            line.append(" ", answer.printed_line(answer.line(), Letters::ENGLISH));
            lines.insert(0, line.indented());
        }
        let lines = tree.add_lines(place.ply, &lines);
        sections.push(PageSection { title, lines });
    }

    let best = answers[0];
    let record = &best.origin.record;
    let result = record
        .fields
        .known("Result")
        .filter(|&result| result != "*");
    let mut entry = PageEntry::of_record(record);
    entry.task = Some(result.map_or("The game".into(), |result| format!("The game, {result}")));
    entry.fen = Some(position::write_fen(&game.start));
    entry.flipped = best.position().is_some_and(|start| start.turn().is_black());
    entry.main_line = end;
    entry.sections = sections;
    (entry.steps, entry.findings) = tree.finish();
    entry
}

/// The game's moves between two plies as one line, or no line if there are none.
fn game_moves(game: &GameMoves, first_ply: usize, end_ply: usize) -> Vec<Line> {
    let position = notation::end_of(&game.start, &game.line[..first_ply]);
    let moves = &game.line[first_ply..end_ply];
    let line = Line::of_moves(&notation::san_line(&position, moves), &[], moves);
    Vec::from_iter((!moves.is_empty()).then_some(line))
}

/// Such as "White has a mate in 3. White missed it."
fn heading_of(answer: &Answer, place: &GameContext) -> String {
    let side = answer
        .position()
        .map_or("", |start| text::side(start.turn()));
    let what = match answer.mate() {
        Some(moves) => format!("a mate in {moves}"),
        None => "a combination, which is not proved".into(),
    };
    format!("{side} has {what}. {}.", outcome_in_words(place, side))
}
