//! Reads the lines of a scheme as a composer writes them: variations, threats, tries and set play.

use shakmaty::{Board, Color, Move};

use super::pseudo_legal;
use super::scheme::{Line, SchemePart};
use crate::task::solution_text::{self, Token};
use crate::task::{Letters, MoveFault, MoveReader, Sign};
use crate::text;

const THREAT_WORDS: [&str; 3] = ["threat", "threatens", "threatening"];

/// Splits the letter of a twin, as in `b) 1.Kd4`, off a line. It is 0 for `a)`, or for no letter.
pub fn split_off_part(text: &str) -> (usize, &str) {
    match text.trim_start().as_bytes() {
        [letter @ b'a'..=b'z', b')', ..] => (usize::from(letter - b'a'), &text.trim_start()[2..]),
        _ => (0, text),
    }
}

/// The lines that one text gives: itself, and any threat that it has in brackets. `men` are those of
/// the part. An error gives the cause.
pub fn read(
    text: &str,
    men: &Board,
    part: &SchemePart,
    letters: Option<Letters>,
) -> Result<Vec<Line>, String> {
    if text.split('/').skip(1).any(is_alternative_move) {
        return Err("it has alternatives; give each as a line of its own".into());
    }
    let mut reader = LineReader {
        part,
        moves: MoveReader::new(letters),
        draft: Draft {
            line: Line::default(),
            board: men.clone(),
        },
        outside_brackets: None,
        lines: Vec::new(),
    };
    let mut tokens = solution_text::tokens(text).into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            Token::Number(ply) => {
                let has_dots = tokens.next_if_eq(&Token::Ellipsis).is_some();
                reader.skip_to(ply + usize::from(has_dots))?;
            }
            Token::Ellipsis if reader.draft.line.moves.is_empty() => reader.skip_to(1)?,
            token => reader.take(token)?,
        }
    }
    reader.draft.line.is_waiting = solution_text::names_zugzwang(text);
    reader.finish()
}

/// Whether the text after a slash is another move, and not the piece of a promotion.
fn is_alternative_move(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.contains(|c: char| c.is_ascii_digit())
}

fn names_threat(word: &str) -> bool {
    let word = word.trim_end_matches(':').to_lowercase();
    THREAT_WORDS.contains(&&*word)
}

/// A line as far as it has been read, and the men after it.
#[derive(Clone)]
struct Draft {
    line: Line,
    board: Board,
}

struct LineReader<'a> {
    part: &'a SchemePart,
    moves: MoveReader,
    draft: Draft,
    /// The line to go on with, while a threat in brackets is read.
    outside_brackets: Option<Draft>,
    lines: Vec<Line>,
}

impl LineReader<'_> {
    fn is_help_play(&self) -> bool {
        self.part.stipulation.genre().is_help()
    }

    fn take(&mut self, token: Token) -> Result<(), String> {
        let plies = self.draft.line.moves.len();
        match token {
            Token::Word(word) if solution_text::names_zugzwang(word) => {}
            Token::Word(word) if names_threat(word) => self.start_threat()?,
            Token::Word(word) => self.play(word)?,
            Token::Pass if self.part.stipulation.is_series() => {}
            Token::Pass => self.pass()?,
            Token::Sign(Sign::Mistake) if plies == 1 => self.draft.line.is_try = true,
            Token::Open if self.outside_brackets.is_none() => {
                self.outside_brackets = Some(self.draft.clone());
                self.start_threat()?;
            }
            Token::Open => return Err("it has brackets within brackets".into()),
            Token::Close => {
                let outside = self.outside_brackets.take();
                let outside = outside.ok_or("it closes a bracket that is not open")?;
                let inside = std::mem::replace(&mut self.draft, outside);
                self.lines.push(inside.line);
            }
            _ => {}
        }
        Ok(())
    }

    /// Passes for the defender, unless that has been done.
    fn start_threat(&mut self) -> Result<(), String> {
        if self.draft.line.moves.len() % 2 == 1 {
            self.pass()?;
        }
        Ok(())
    }

    /// Passes where a move's number shows that a move is left out. Help play leaves none out, and
    /// its numbers are ignored.
    fn skip_to(&mut self, ply: usize) -> Result<(), String> {
        match ply.saturating_sub(self.draft.line.moves.len()) {
            _ if self.is_help_play() => Ok(()),
            0 => Ok(()),
            1 => self.pass(),
            _ => Err("its numbers leave out more than one move".into()),
        }
    }

    fn pass(&mut self) -> Result<(), String> {
        let moves = &mut self.draft.line.moves;
        if self.part.stipulation.genre().is_help() {
            return Err("help play has no threats, and set play cannot be asked for".into());
        }
        let is_defenders_turn = moves.len() % 2 == 1;
        if !moves.is_empty() && !is_defenders_turn {
            return Err("only a defence or the key can be left out".into());
        }
        moves.push(None);
        Ok(())
    }

    /// The side that makes the next move.
    fn mover(&self) -> Color {
        let ply = self.draft.line.moves.len();
        let is_first_side = if self.part.stipulation.is_series() {
            self.part.stipulation.moves_left_after(ply) > 0
        } else {
            ply.is_multiple_of(2)
        };
        if is_first_side {
            self.part.turn
        } else {
            !self.part.turn
        }
    }

    fn play(&mut self, word: &str) -> Result<(), String> {
        let stipulation = self.part.stipulation;
        let quoted = text::excerpt(word);
        if self.draft.line.ends_in_mate {
            return Err(format!("`{quoted}` comes after the mate"));
        }
        if self.draft.line.moves.len() >= stipulation.plies() as usize {
            return Err(format!("`{quoted}` is one move too many for {stipulation}"));
        }
        let mover = self.mover();
        let played = self.read_move(word, mover).map_err(|fault| match fault {
            MoveFault::Illegal => format!(
                "none of {}'s men can play `{quoted}`; each man who moves or is taken must be given",
                text::side(mover)
            ),
            _ => format!("`{quoted}` {fault}"),
        })?;
        pseudo_legal::play(&mut self.draft.board, played);
        self.draft.line.moves.push(Some(played));
        self.draft.line.ends_in_mate = word.contains('#');
        Ok(())
    }

    /// The move that a word stands for. Checks are heeded only to tell two moves apart.
    fn read_move(&mut self, word: &str, mover: Color) -> Result<Move, MoveFault> {
        let Draft { line, board } = &self.draft;
        let previous = line.moves.last().copied().flatten();
        let mut moves = pseudo_legal::moves(board, mover, previous);
        let read = self.moves.read_among(&moves, word);
        if read != Err(MoveFault::Ambiguous) {
            return read;
        }
        moves.retain(|&played| {
            let mut after = board.clone();
            pseudo_legal::play(&mut after, played);
            pseudo_legal::checkers(&after, mover).is_empty()
        });
        self.moves.read_among(&moves, word).or(read)
    }

    fn finish(mut self) -> Result<Vec<Line>, String> {
        if self.outside_brackets.is_some() {
            return Err("a bracket is not closed".into());
        }
        let line = &self.draft.line;
        if line.moves.is_empty() {
            return Err("it has no move".into());
        }
        if line.is_try && self.is_help_play() {
            return Err("help play has no tries".into());
        }
        if line.moves.last() == Some(&None) {
            return Err("the move after its pass is missing".into());
        }
        // Brackets may hold just a remark, and no threat.
        self.lines
            .retain(|line| line.moves.last().is_some_and(Option::is_some));
        self.lines.push(self.draft.line);
        Ok(self.lines)
    }
}
