//! Reads a solution with its variations, as people type it.
//!
//! Variations may stand in brackets, as in PGN. They may also just follow each other, as in
//! Popeye's output, and then a move's number says where its variation begins.

use shakmaty::{Chess, Move, Position};

use super::move_reader::{MoveFault, MoveReader};
use super::notation;
use super::solution_text::{self, Sign, Token};
use crate::error::Error;
use crate::text;

/// The most plies of one line, and the most moves of a solution with all its variations.
pub const MAX_LINE_PLIES: usize = 250;
const MAX_MOVES: usize = 5000;
/// The index of the node that stands for the diagram.
const ROOT: usize = 0;

/// An author's main line and variations.
#[derive(Clone, Debug, Default)]
pub struct WrittenPlay {
    pub main_line: Vec<Move>,
    /// In the order in which they were written.
    pub variations: Vec<WrittenVariation>,
    /// Why the main line cannot be played to its end.
    pub fault: Option<Error>,
    /// The same for each variation that is cut short.
    pub variation_faults: Vec<Error>,
}

/// A line that leaves the main line, or another variation.
#[derive(Clone, Debug)]
pub struct WrittenVariation {
    /// All its moves from the diagram.
    pub moves: Vec<Move>,
    /// The index of the first move that is its own.
    pub branch: usize,
    /// What the author says of that move.
    pub sign: Option<Sign>,
}

impl WrittenPlay {
    /// Just a main line.
    pub fn of_line(main_line: Vec<Move>) -> WrittenPlay {
        WrittenPlay {
            main_line,
            ..WrittenPlay::default()
        }
    }

    /// Reads as much of a text as can be played from `start`.
    pub fn read(start: &Chess, text: &str, reader: MoveReader) -> WrittenPlay {
        let mut parser = Parser::new(start, reader);
        for token in solution_text::tokens(text) {
            if parser.nodes.len() > MAX_MOVES {
                let cause = format!("the solution has more than {MAX_MOVES} moves");
                parser.faults.push((None, Error::Line(cause)));
                break;
            }
            parser.take(token);
        }
        parser.finish()
    }

    /// Reads a line that a user has just given, in which a word that is no move is a slip and not
    /// prose.
    pub fn read_strictly(
        start: &Chess,
        text: &str,
        mut reader: MoveReader,
    ) -> Result<WrittenPlay, Error> {
        let written = WrittenPlay::read(start, text, reader);
        match reader.read_line(start, text) {
            (_, Some(error)) if written.variations.is_empty() => Err(error),
            (line, None) if line != written.main_line => Ok(WrittenPlay::of_line(line)),
            _ => Ok(written),
        }
    }

    /// Refuses a main line that is too long.
    pub fn check_length(&self) -> Result<(), Error> {
        if self.main_line.len() > MAX_LINE_PLIES {
            return Err(too_long());
        }
        Ok(())
    }

    /// The play from after the first move of the main line, with the variations that share it.
    pub fn after_first_move(mut self) -> WrittenPlay {
        let first = self.main_line.remove(0);
        self.variations
            .retain(|variation| variation.branch > 0 && variation.moves[0] == first);
        for variation in &mut self.variations {
            variation.moves.remove(0);
            variation.branch -= 1;
        }
        self
    }
}

/// A move in the tree, with the position after it.
struct Node {
    parent: usize,
    /// Only the root has none.
    played: Option<Move>,
    position: Chess,
    /// The plies from the diagram, this one included.
    depth: usize,
    /// How many brackets were open around it.
    nesting: usize,
    sign: Option<Sign>,
    children: Vec<usize>,
}

/// Where the text stands in the tree.
#[derive(Clone, Copy)]
struct Cursor {
    /// The latest move.
    node: usize,
    /// Whether a move was missing or unplayable, so that what follows it must be passed over.
    is_broken: bool,
}

struct Parser {
    nodes: Vec<Node>,
    reader: MoveReader,
    /// The index of the diagram's ply in the numbering of the text, which its first number sets.
    first_ply: Option<usize>,
    cursor: Cursor,
    /// Where to go on after each open bracket.
    brackets: Vec<Cursor>,
    /// The ply that a move number has announced, until a move takes it.
    announced: Option<usize>,
    /// The sign that a word such as `Dual:` has announced for the next move.
    announced_sign: Option<Sign>,
    /// Whether the next move replaces the latest, as it does after an opening bracket.
    replaces: bool,
    /// Whether prose has come since the latest move. Only a number can then resume the play.
    is_in_prose: bool,
    /// Each unplayable move, with the node that it was to follow outside all brackets.
    faults: Vec<(Option<usize>, Error)>,
}

impl Parser {
    /// A parser that stands at the diagram.
    fn new(start: &Chess, reader: MoveReader) -> Parser {
        let root = Node {
            parent: ROOT,
            played: None,
            position: start.clone(),
            depth: 0,
            nesting: 0,
            sign: None,
            children: Vec::new(),
        };
        Parser {
            nodes: vec![root],
            reader,
            first_ply: None,
            cursor: Cursor {
                node: ROOT,
                is_broken: false,
            },
            brackets: Vec::new(),
            announced: None,
            announced_sign: None,
            replaces: false,
            is_in_prose: false,
            faults: Vec::new(),
        }
    }

    /// Acts on one token.
    fn take(&mut self, token: Token) {
        match token {
            Token::Number(ply) => self.announced = Some(ply),
            Token::Ellipsis => self.announced = self.announced.map(|ply| ply | 1),
            Token::Open => {
                self.brackets.push(self.cursor);
                self.replaces = true;
                self.is_in_prose = false;
            }
            Token::Close => {
                self.cursor = self.brackets.pop().unwrap_or(self.cursor);
                self.replaces = false;
                self.is_in_prose = false;
                self.announced = None;
            }
            Token::Sign(sign) if !self.cursor.is_broken => {
                let own = &mut self.nodes[self.cursor.node].sign;
                *own = Some(sign).max(*own);
            }
            Token::Sign(_) => {}
            Token::Heading(sign) => self.announced_sign = Some(sign),
            Token::Pass => {
                self.announced = None;
                self.cursor.is_broken = true;
            }
            Token::Word(word) => self.take_word(word),
        }
    }

    /// Adds the move that a word stands for, or notes why that cannot be done.
    fn take_word(&mut self, word: &str) {
        let announced = self.announced.take();
        let is_move = MoveReader::looks_like_move(word);
        let latest = &self.nodes[self.cursor.node];
        let depth = match announced {
            Some(ply) => self.depth_of(ply),
            None if self.is_in_prose => None,
            None if self.replaces => latest.depth.checked_sub(1),
            None => Some(latest.depth).filter(|_| !self.cursor.is_broken),
        };
        let Some(depth) = depth else {
            return;
        };
        let own_line = self.ancestor_at(depth);
        let searches_others = announced.is_some() && !self.cursor.is_broken;
        let others = (0..self.nodes.len())
            .rev()
            .filter(|&node| self.nodes[node].depth == depth)
            .filter(|_| searches_others && self.brackets.is_empty());
        let read_at = |parent: usize| {
            let mut reader = self.reader;
            let played = reader.read(&self.nodes[parent].position, word)?;
            Ok((parent, played, reader))
        };
        let found = own_line
            .into_iter()
            .chain(others)
            .map(read_at)
            .find_map(Result::ok);
        match (found, own_line.map(read_at)) {
            (Some((parent, played, reader)), _) => {
                self.reader = reader;
                self.add(parent, played);
            }
            _ if !is_move && (announced.is_none() || !has_square(word)) => self.is_in_prose = true,
            (None, Some(Err(fault))) => self.note_fault(own_line.unwrap_or(ROOT), word, fault),
            // The moves before it are not given, as in a threat.
            _ => self.cursor.is_broken = true,
        }
    }

    /// The plies from the diagram to the move that has this place in the text's numbering.
    fn depth_of(&mut self, ply: usize) -> Option<usize> {
        let is_black_first = self.nodes[ROOT].position.turn().is_black();
        // A text that begins `1...` with White to play gives set play, and not the first move.
        let is_set_play = !is_black_first && ply % 2 == 1;
        if self.nodes.len() == 1 && is_set_play {
            self.first_ply.get_or_insert(ply - 1);
        } else if self.nodes.len() == 1 {
            self.first_ply.get_or_insert(ply);
        } else if self.first_ply.is_none() && self.nodes.len() > 1 {
            // The first moves had no numbers.
            self.first_ply = ply.checked_sub(self.nodes[self.cursor.node].depth);
        }
        ply.checked_sub(self.first_ply?)
    }

    /// The node of the current line that is so many plies from the diagram.
    fn ancestor_at(&self, depth: usize) -> Option<usize> {
        let mut node = self.cursor.node;
        while self.nodes[node].depth > depth {
            node = self.nodes[node].parent;
        }
        (self.nodes[node].depth == depth).then_some(node)
    }

    /// Goes to the node for this move after `parent`, which is made if it is new.
    fn add(&mut self, parent: usize, played: Move) {
        if self.nodes[parent].depth == MAX_LINE_PLIES {
            return self.break_line(parent, too_long());
        }
        let mut siblings = self.nodes[parent].children.iter().copied();
        let known = siblings.find(|&sibling| self.nodes[sibling].played == Some(played));
        let node = known.unwrap_or(self.nodes.len());
        let sign = self.announced_sign.take();
        if known.is_none() {
            self.nodes.push(Node {
                parent,
                played: Some(played),
                position: notation::after(&self.nodes[parent].position, played),
                depth: self.nodes[parent].depth + 1,
                nesting: self.brackets.len(),
                sign,
                children: Vec::new(),
            });
            self.nodes[parent].children.push(node);
        }
        self.cursor = Cursor {
            node,
            is_broken: false,
        };
        self.replaces = false;
        self.is_in_prose = false;
    }

    fn note_fault(&mut self, parent: usize, word: &str, fault: MoveFault) {
        let number = notation::move_number(&self.nodes[parent].position);
        let cause = format!("`{number}{}` {fault}", text::excerpt(word));
        self.break_line(parent, fault.into_error(cause));
    }

    /// Ends the current line at `parent`, for this reason.
    fn break_line(&mut self, parent: usize, error: Error) {
        let follows = Some(parent).filter(|_| self.brackets.is_empty());
        self.faults.push((follows, error));
        self.cursor = Cursor {
            node: parent,
            is_broken: true,
        };
        self.replaces = false;
    }

    /// The move that carries a line on: the first of those in fewest brackets, and one that is
    /// marked as a mistake or a flaw only if there is no other.
    fn main_child(&self, node: usize) -> Option<usize> {
        let children = self.nodes[node].children.iter().copied();
        let in_own_bracket = children
            .filter(|&child| node == ROOT || self.nodes[child].nesting <= self.nodes[node].nesting);
        in_own_bracket.min_by_key(|&child| (self.nodes[child].nesting, self.nodes[child].sign))
    }

    /// The moves from the diagram through `node` to the end of its line, and the last node.
    fn line_through(&self, node: usize) -> (Vec<Move>, usize) {
        let onward = std::iter::successors(Some(node), |&node| self.main_child(node));
        let last = onward.last().unwrap_or(node);
        let back = std::iter::successors(Some(last), |&node| Some(self.nodes[node].parent));
        let mut moves: Vec<Move> = back.map_while(|node| self.nodes[node].played).collect();
        moves.reverse();
        (moves, last)
    }

    /// Takes the tree apart into its main line and its variations.
    fn finish(mut self) -> WrittenPlay {
        let (main_line, last) = self.line_through(ROOT);
        let mut play = WrittenPlay::of_line(main_line);
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            if self.main_child(node.parent) != Some(index) {
                play.variations.push(WrittenVariation {
                    moves: self.line_through(index).0,
                    branch: node.depth - 1,
                    sign: node.sign,
                });
            }
        }
        // Where only tries could be read, the unplayable first move was the key.
        let has_only_tries = self
            .main_child(ROOT)
            .is_some_and(|first| self.nodes[first].sign == Some(Sign::Mistake));
        let is_over = self.nodes[last].position.is_game_over();
        for (follows, error) in std::mem::take(&mut self.faults) {
            let cuts_main_line = follows == Some(last) && !is_over;
            if play.fault.is_none() && (cuts_main_line || (follows == Some(ROOT) && has_only_tries))
            {
                play.fault = Some(error);
            } else {
                play.variation_faults.push(error);
            }
        }
        play
    }
}

fn too_long() -> Error {
    Error::Line(format!(
        "there are more than {MAX_LINE_PLIES} plies in one line"
    ))
}

/// Whether a word holds the name of a square, and so was probably meant as a move.
fn has_square(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'z', b'0'..=b'9']);
    word.as_bytes().windows(2).any(is_square)
}
