//! Works out what the author of a record meant, which is what `improve` must keep.

use shakmaty::{Board, Chess, Move, Position};

use crate::batch::options::scheme;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::verdict::Verdict;
use crate::compose::{IntendedSolution, Keep, Line, Original, Scheme, SchemePart, play};
use crate::error::Error;
use crate::input::popeye;
use crate::solver::Solver;
use crate::task::{Change, Stipulation, notation};

/// A part that has been solved, or proved to have no solution.
struct JudgedPart<'a> {
    answer: &'a Answer,
    position: &'a Chess,
    stipulation: Stipulation,
    verdict: &'a Verdict,
}

impl<'a> JudgedPart<'a> {
    fn of(answer: &'a Answer) -> Option<JudgedPart<'a>> {
        Some(JudgedPart {
            answer,
            position: answer.position()?,
            stipulation: answer.stipulation()?,
            verdict: answer.verdict.as_ref()?,
        })
    }
}

/// The problem of an entry, with what must stay of it. A diagram that has no verdict gives `None`, and
/// a twin that has none is an error.
pub fn original(entry: &Entry, keep: &Keep, solver: &Solver) -> Result<Option<Original>, Error> {
    let Some(diagram) = JudgedPart::of(&entry.answer) else {
        return Ok(None);
    };
    let board = diagram.position.board();
    let mut scheme = Scheme::around(diagram.position, keep.squares);
    let (squares, kinds) = scheme::parse_forbidden(&keep.forbidden)?;
    scheme.empty |= squares;
    scheme.may_shift &= squares.is_empty();
    scheme.forbidden = kinds;
    let mut solutions = Vec::new();
    for answer in entry.parts() {
        let part = JudgedPart::of(answer).ok_or_else(|| {
            let label = answer.origin.twin.as_ref().map_or("", |twin| &twin.label);
            Error::Unsupported(format!(
                "twin {label} has no verdict, so it cannot be kept sound"
            ))
        })?;
        let (required, allowed) = intended_lines(&part, keep);
        let as_line = |moves: Vec<Move>| Line {
            moves: moves.into_iter().map(Some).collect(),
            ..Line::default()
        };
        let changes = changes_of(&part, board, scheme.parts.last());
        scheme.tolerate(part.position);
        scheme.parts.push(SchemePart {
            stipulation: part.stipulation,
            turn: part.position.turn(),
            changes: Some(changes),
            solutions: part.verdict.intended as usize,
            lines: required.into_iter().map(as_line).collect(),
        });
        solutions.push(with_play(allowed, &part, keep, solver)?);
    }
    scheme.keep_paths_empty(board);
    Ok(Some(Original {
        diagram: diagram.position.clone(),
        is_sound: entry
            .parts()
            .flat_map(|answer| &answer.verdict)
            .all(Verdict::is_sound),
        scheme,
        solutions,
    }))
}

/// What makes a part of the diagram. A twin of a zero position, or one that continues another, does not
/// say that itself.
fn changes_of(part: &JudgedPart, diagram: &Board, previous: Option<&SchemePart>) -> Vec<Change> {
    let board = part.position.board();
    let twin = part.answer.origin.twin.as_ref();
    let stated = twin.and_then(|twin| popeye::parse_lone_twin(&twin.change).ok());
    let stated = stated.map(|twinning| twinning.changes).unwrap_or_default();
    let earlier = previous
        .and_then(|part| part.changes.clone())
        .unwrap_or_default();
    let continued = [&earlier[..], &stated].concat();
    let makes_it = |changes: &Vec<Change>| {
        Change::apply_all(changes, diagram).is_ok_and(|made| made == *board)
    };
    let known = [stated, continued].into_iter().find(makes_it);
    known.unwrap_or_else(|| Change::between(diagram, board))
}

/// The solutions that a part must keep, and all those that it may keep. Each is a key, or the first moves
/// of help play. The author's own come first.
fn intended_lines(part: &JudgedPart, keep: &Keep) -> (Vec<Vec<Move>>, Vec<Vec<Move>>) {
    if keep.any_key {
        return Default::default();
    }
    let genre = part.stipulation.genre();
    let keeps_lines = genre.is_help() && !keep.any_play;
    let solution = &part.answer.solution;
    let mut found: Vec<Vec<Move>> = solution.keys.iter().map(|&key| vec![key]).collect();
    if keeps_lines {
        let has_full_length =
            |line: &&Vec<Move>| part.stipulation.moves_in(line.len()) == part.stipulation.moves();
        let lines = solution.help_lines.iter().filter(has_full_length);
        found = lines.map(|line| genre.free_moves(line).to_vec()).collect();
        found.dedup();
    }
    let stated = &part.answer.stated.line;
    let own_line = |&key: &Move| {
        let start = if keeps_lines && stated.first() == Some(&key) {
            &stated[..]
        } else {
            &[key]
        };
        let mut completions = found
            .iter()
            .filter(|line| line.starts_with(start) || start.starts_with(line));
        match (completions.next(), completions.next()) {
            (Some(only), None) => only.clone(),
            _ => start.to_vec(),
        }
    };
    let own: Vec<Vec<Move>> = part.verdict.own_keys.iter().map(own_line).collect();
    let mut allowed = own.clone();
    allowed.extend(
        found
            .iter()
            .filter(|line| !own.iter().any(|own| line.starts_with(own)))
            .cloned(),
    );
    let intended = part.verdict.intended as usize;
    let required = [&allowed, &own]
        .into_iter()
        .find(|lines| lines.len() <= intended);
    match required {
        Some(required) => (required.clone(), allowed),
        None => (Vec::new(), own),
    }
}

/// Adds to each solution what an improvement must know of it.
fn with_play(
    lines: Vec<Vec<Move>>,
    part: &JudgedPart,
    keep: &Keep,
    solver: &Solver,
) -> Result<Vec<IntendedSolution>, Error> {
    let has_variations = !keep.any_play && !part.stipulation.genre().is_help();
    let solved = if has_variations {
        part.answer.solve_again(solver)?
    } else {
        None
    };
    let mut solutions = Vec::new();
    for moves in lines {
        let key = moves[0];
        let continuations = match &solved {
            Some(solved) if solved.keys().contains(&key) => {
                play::continuations_of_key(&solved.through(key), key)?
            }
            _ => Vec::new(),
        };
        solutions.push(IntendedSolution {
            is_check: notation::after(part.position, key).is_check(),
            continuations,
            moves,
        });
    }
    Ok(solutions)
}
