//! A position and its notation: `BOARD TURN POOL CLOCK MOVE`.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, Move, square_name};
use super::men::{Colour, IN_A_SET, KINDS, Man};
use crate::error::Error;
use crate::text::{self, counted};

const START: &str = "XXXXXXXX/XXXXXXXX/XXXXXXXX/XXXXXXXX - G1A2E2R2H2C2S5g1a2e2r2h2c2s5 0 1";

/// What is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A man that nobody knows.
    FaceDown,
    /// This man.
    FaceUp(Man),
}

/// All that both players know. The default is the start of a game.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(super) board: Board,
    move_number: u32,
}

impl Default for Position {
    fn default() -> Position {
        START.parse().expect("it is valid")
    }
}

impl Position {
    /// The side to move. There is none before the first flip.
    pub fn turn(&self) -> Option<Colour> {
        (self.board.hidden != u32::MAX).then(|| Colour::of(self.board.turn))
    }

    /// The squares, from `a0` to `h0` and on to `h3`.
    pub fn cells(&self) -> [Cell; 32] {
        std::array::from_fn(|square| {
            let bit = 1 << square;
            if self.board.occupied() & bit == 0 {
                Cell::Empty
            } else if self.board.hidden & bit != 0 {
                Cell::FaceDown
            } else {
                Cell::FaceUp(Man(self.board.man(square as u8)))
            }
        })
    }

    /// The men that are face down, wherever they are.
    pub fn pool(&self) -> Vec<Man> {
        self.board
            .outcomes()
            .flat_map(|(man, count)| vec![Man(man); count.into()])
            .collect()
    }

    /// The plies since the last capture or flip.
    pub fn clock(&self) -> u32 {
        self.board.clock
    }

    /// The legal moves, flips included.
    pub fn moves(&self) -> Vec<Move> {
        self.board.moves().to_vec()
    }

    /// The position after a move. A flip needs the man that it `shows`, unless only one kind is
    /// face down.
    pub fn after(&self, played: Move, shows: Option<Man>) -> Result<Position, Error> {
        let board = &self.board;
        let fault = |cause: String| Error::Line(format!("illegal move {played}: {cause}"));
        if !board.moves().contains(&played) {
            return Err(fault(self.why_illegal(played)));
        }
        let next = match shows.filter(|_| played.is_flip()) {
            Some(man) if board.pool[man.0] == 0 => {
                return Err(fault(format!("no {man} is face down")));
            }
            Some(man) => board.after_flip(played.to, man.0),
            None if played.is_flip() && board.outcomes().count() > 1 => {
                return Err(fault("it is not said which man the flip shows".into()));
            }
            None => board.after_known(played),
        };
        Ok(Position {
            board: next,
            move_number: self.move_number.saturating_add(board.turn as u32),
        })
    }

    /// The reason why a move is not legal, in words.
    fn why_illegal(&self, played: Move) -> String {
        let from = square_name(played.from);
        let to = square_name(played.to);
        match played.squares().map(|square| self.cells()[square]) {
            [Cell::Empty, _] => format!("{from} is empty"),
            _ if played.is_flip() => format!("the man on {from} is face up already"),
            [Cell::FaceDown, _] => format!("the man on {from} is face down"),
            [Cell::FaceUp(man), _] if Some(man.colour()) != self.turn() => {
                format!("it is not the turn of the {man} on {from}")
            }
            [Cell::FaceUp(man), Cell::FaceUp(prey)] => {
                format!("the {man} on {from} cannot capture the {prey} on {to}")
            }
            [_, Cell::FaceDown] => format!("the man on {to} is face down"),
            _ => "a man moves one step along a rank or a file".into(),
        }
    }
}

/// Puts the men of the first field on the board.
fn parse_men(board: &mut Board, field: &str) -> Result<(), String> {
    let ranks: Vec<&str> = field.rsplit('/').collect();
    if ranks.len() != 4 {
        return Err(format!(
            "the board has {}, and needs 4",
            counted(ranks.len(), "rank")
        ));
    }
    for (rank, row) in ranks.into_iter().enumerate() {
        let width = |letter: char| letter.to_digit(10).unwrap_or(1) as usize;
        let mut square = 8 * rank;
        let squares = row.chars().map(width).sum::<usize>();
        if squares != 8 {
            return Err(format!(
                "rank {rank} has {}, and needs 8",
                counted(squares, "square")
            ));
        }
        for letter in row.chars() {
            match (letter, Man::from_letter(letter)) {
                (_, Some(man)) => board.put(man.0, square as u8),
                ('X', _) => board.toggle_hidden(square as u8),
                ('1'..='8', _) => {}
                _ => {
                    return Err(format!(
                        "`{letter}` on rank {rank} is no man: the letters are GAERHCS, and X for face down"
                    ));
                }
            }
            square += width(letter);
        }
    }
    Ok(())
}

/// Adds the men of the third field to those that are face down.
fn parse_pool(board: &mut Board, field: &str) -> Result<(), String> {
    let mut letters = field.strip_prefix('-').unwrap_or(field).chars().peekable();
    while let Some(letter) = letters.next() {
        let man = Man::from_letter(letter).ok_or_else(|| {
            format!("`{letter}` in the pool is no man: write it as G1S2c1, or - if it is empty")
        })?;
        let count = letters
            .next_if(char::is_ascii_digit)
            .map_or(1, |digit| digit as u8 - b'0');
        // A count of 100 is enough to be refused later, and any more might overflow.
        if board.pool[man.0] < 100 {
            board.change_pool(man.0, count as i8);
        }
    }
    Ok(())
}

/// Parses all the fields, and checks that they agree. An error is the cause, in words.
fn parse_position(text: &str) -> Result<Position, String> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let mut board = Board::default();
    let [men, turn, pool, ref counts @ ..] = fields[..] else {
        return Err("it needs a board, a turn and a pool, as in `G7/8/8/6sX r a1`".into());
    };
    parse_men(&mut board, men)?;
    parse_pool(&mut board, pool)?;
    if let Some(man) = (0..2 * KINDS).find(|&man| board.alive(man) > IN_A_SET[man % KINDS]) {
        return Err(format!(
            "it has {}, and a set has {}",
            counted(board.alive(man), &Man(man).to_string()),
            IN_A_SET[man % KINDS]
        ));
    }
    let pooled = u32::from(board.pool.iter().sum::<u8>());
    let hidden = board.hidden.count_ones();
    if pooled != hidden {
        return Err(format!(
            "the board has {hidden} face down, and the pool {pooled}"
        ));
    }
    board.turn = match turn {
        "r" | "b" | "-" if hidden == 32 => 0,
        "r" => 0,
        "b" => 1,
        "-" => return Err("the turn is r or b, once a man has been flipped".into()),
        _ => {
            return Err(format!(
                "the turn is r, b or -, and not `{}`",
                text::excerpt(turn)
            ));
        }
    };
    let parse_count = |index: usize, name: &str, default: u32| {
        let Some(word) = counts.get(index) else {
            return Ok(default);
        };
        word.parse::<u16>().map(u32::from).map_err(|_| {
            format!(
                "the {name} is a number up to 65535, and not `{}`",
                text::excerpt(word)
            )
        })
    };
    board.clock = parse_count(0, "clock", 0)?;
    if let Some(extra) = counts.get(2) {
        return Err(format!(
            "`{}` follows the move number",
            text::excerpt(extra)
        ));
    }
    let move_number = parse_count(1, "move number", 1)?;
    Ok(Position { board, move_number })
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        parse_position(text).map_err(|cause| {
            Error::Position(format!(
                "bad position `{}`: {}",
                text::excerpt(text),
                text::one_line(&cause)
            ))
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = self.cells().map(|cell| match cell {
            Cell::Empty => '.',
            Cell::FaceDown => 'X',
            Cell::FaceUp(man) => man.letter(),
        });
        let rows = letters
            .rchunks(8)
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("/");
        // Each run of empty squares becomes its length, the longest runs first.
        let rows = (1..=8).rev().fold(rows, |rows, run| {
            rows.replace(&".".repeat(run), &run.to_string())
        });
        let pool: String = self
            .board
            .outcomes()
            .map(|(man, count)| format!("{}{count}", Man(man).letter()))
            .collect();
        let turn = self
            .turn()
            .map_or('-', |colour| ['r', 'b'][colour as usize]);
        write!(
            f,
            "{rows} {turn} {} {} {}",
            if pool.is_empty() { "-" } else { &pool },
            self.clock(),
            self.move_number
        )
    }
}
