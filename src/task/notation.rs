//! Plays moves, and writes moves and lines in SAN and UCI notation.

use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, Move, Position, Role, Square};

use super::letters::Letters;
use super::position;
use super::stipulation::Stipulation;

/// The position after a legal move. It may also be a further move of the side that has just moved
/// without giving check, as in a series-mover.
pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    play(&mut next, played);
    next
}

/// Like [`after`], but it changes the position that it is given.
pub(crate) fn play(position: &mut Chess, played: Move) {
    if is_out_of_turn(position, played) {
        *position = before(position, played);
    }
    position.play_unchecked(played);
}

/// The position in which a move is played. In a series-mover a side moves several times in a row,
/// and the other side then passes first.
pub(crate) fn before(position: &Chess, played: Move) -> Chess {
    let passed = is_out_of_turn(position, played).then(|| position::after_null_move(position));
    passed.flatten().unwrap_or_else(|| position.clone())
}

/// Whether the move is one of the side that has just moved, as in a series-mover.
pub(crate) fn is_out_of_turn(position: &Chess, played: Move) -> bool {
    position.them().contains(origin(played))
}

/// The square where the moved piece lands. In castling, that piece is the king.
pub fn destination(played: Move) -> Square {
    match played.castling_side() {
        Some(side) => Square::from_coords(side.king_to_file(), played.to().rank()),
        None => played.to(),
    }
}

/// The square where the moved piece starts. In castling, that piece is the king.
pub fn origin(played: Move) -> Square {
    played.from().unwrap_or(played.to())
}

/// The move in SAN with its sign for check or mate, such as `Qxf7+`.
pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(before(position, played), played).to_string()
}

/// The move in SAN with these letters for the men.
pub(crate) fn san_in(position: &Chess, played: Move, letters: Letters) -> String {
    in_letters(&san(position, played), letters)
}

/// Translates the English piece letters in SAN, or in a text made of SAN, into `letters`.
pub fn in_letters(san: &str, letters: Letters) -> String {
    let mut translated = String::new();
    for c in san.chars() {
        match Letters::ENGLISH.strip_letter(c.encode_utf8(&mut [0; 4])) {
            Some((role, _)) => translated.push_str(letters.letter(role)),
            None => translated.push(c),
        }
    }
    translated
}

/// The move in UCI notation. The position decides whether castling is written as in Chess960.
pub fn uci(position: &Chess, played: Move) -> String {
    played.to_uci(position.castles().mode()).to_string()
}

/// A key that sorts moves as their UCI text would, and costs no allocation.
pub fn uci_order(position: &Chess, played: Move) -> impl Ord + use<> {
    let to = match position.castles().mode() {
        CastlingMode::Standard => destination(played),
        CastlingMode::Chess960 => played.to(),
    };
    let promotion = played.promotion().map(Role::char);
    (origin(played).coords(), to.coords(), promotion)
}

/// Each move of a line in UCI notation.
pub fn uci_line(position: &Chess, line: &[Move]) -> Vec<String> {
    line.iter().map(|&played| uci(position, played)).collect()
}

/// The word of UCI notation for a pass.
const PASS: &str = "0000";

/// A line in which `None` is a pass, in UCI notation with spaces between its moves.
pub fn uci_with_passes(position: &Chess, line: &[Option<Move>]) -> String {
    let word = |step: &Option<Move>| step.map_or(PASS.into(), |played| uci(position, played));
    line.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Reads what [`uci_with_passes`] wrote, if each move and each pass is legal.
pub fn parse_uci_with_passes(start: &Chess, text: &str) -> Option<Vec<Option<Move>>> {
    let mut position = start.clone();
    let mut line = Vec::new();
    for word in text.split(' ') {
        if word == PASS {
            position = position.swap_turn().ok()?;
            line.push(None);
        } else {
            let played = parse_uci_of_either_side(&position, word)?;
            play(&mut position, played);
            line.push(Some(played));
        }
    }
    Some(line)
}

/// The line that these words of UCI notation stand for, if each is a legal move.
pub fn parse_uci_line<'a>(
    start: &Chess,
    words: impl Iterator<Item = &'a str>,
) -> Option<Vec<Move>> {
    parse_uci_solution(start, None, words)
}

/// Like [`parse_uci_line`], but in a series-mover one side may move several times in a row.
pub(crate) fn parse_uci_solution<'a>(
    start: &Chess,
    stipulation: Option<Stipulation>,
    words: impl Iterator<Item = &'a str>,
) -> Option<Vec<Move>> {
    let is_series = stipulation.is_some_and(Stipulation::is_series);
    let parse = if is_series {
        parse_uci_of_either_side
    } else {
        parse_uci
    };
    let mut position = start.clone();
    let mut line = Vec::new();
    for word in words {
        let played = parse(&position, word)?;
        play(&mut position, played);
        line.push(played);
    }
    Some(line)
}

/// The legal move that a word of UCI notation stands for.
pub fn parse_uci(position: &Chess, word: &str) -> Option<Move> {
    word.parse::<UciMove>().ok()?.to_move(position).ok()
}

/// Like [`parse_uci`], but the side to move may also pass first.
fn parse_uci_of_either_side(position: &Chess, word: &str) -> Option<Move> {
    parse_uci(position, word).or_else(|| parse_uci(&position::after_pass(position)?, word))
}

/// Each move of a line, with the position that it is played in.
pub fn replay<'a>(
    start: &Chess,
    line: &'a [Move],
) -> impl Iterator<Item = (Chess, Move)> + use<'a> {
    line.iter().scan(start.clone(), |position, &played| {
        let played_in = before(position, played);
        *position = after(&played_in, played);
        Some((played_in, played))
    })
}

/// The position at the end of a line.
pub fn end_of(start: &Chess, line: &[Move]) -> Chess {
    let mut position = start.clone();
    for &played in line {
        play(&mut position, played);
    }
    position
}

/// Whether a line ends in stalemate, with too little material to mate, or in a position that it has
/// been through before.
pub fn ends_in_draw(start: &Chess, line: &[Move]) -> bool {
    let end = end_of(start, line);
    let hash = position::hash(&end);
    let repeats = replay(start, line).any(|(earlier, _)| position::hash(&earlier) == hash);
    repeats || (end.is_game_over() && !end.is_checkmate())
}

/// The number that stands before the next move: `12.` for White and `12...` for Black.
pub fn move_number(position: &Chess) -> String {
    let dots = position.turn().fold_wb(".", "...");
    format!("{}{dots}", position.fullmoves())
}

/// A line in SAN with the move numbers of the game, such as `21.Re8 Qxe8 22.Qf6+`.
pub fn san_line(start: &Chess, line: &[Move]) -> String {
    let mut words = Vec::new();
    for (position, played) in replay(start, line) {
        let san = san(&position, played);
        if words.is_empty() || position.turn() == Color::White {
            words.push(format!("{}{san}", move_number(&position)));
        } else {
            words.push(san);
        }
    }
    words.join(" ")
}

/// A line in SAN as problemists number it: from 1, whichever colour starts.
///
/// `first_ply` is the number of plies that come before the line. If it is 1, the line starts
/// `1...`.
pub fn problem_line(start: &Chess, line: &[Move], first_ply: usize) -> String {
    Numbering::alternating(first_ply).line(start, line, 0)
}

/// A line in SAN with move numbers. A directmate, a combination or a study is numbered as its FEN
/// says, and other problems from 1.
pub fn numbered_line(start: &Chess, stipulation: Option<Stipulation>, line: &[Move]) -> String {
    match stipulation {
        Some(stipulation) => Numbering::new(start, stipulation).line(start, line, 0),
        None => san_line(start, line),
    }
}

/// The numbers that stand before the moves of a solution.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// How many plies count as played before the diagram.
    first_ply: usize,
    /// In a series-mover, the side that plays the series. Each of its moves has a number.
    series: Option<Color>,
}

impl Numbering {
    /// The numbers of play in which the sides take turns, after so many plies.
    pub(crate) fn alternating(first_ply: usize) -> Numbering {
        Numbering {
            first_ply,
            series: None,
        }
    }

    /// A directmate, a combination or a study is numbered as its FEN says, and other problems
    /// from 1.
    pub fn new(start: &Chess, stipulation: Stipulation) -> Numbering {
        let first_ply = if stipulation.is_numbered_from_one() {
            stipulation.skipped_plies()
        } else {
            2 * (start.fullmoves().get() as usize - 1) + usize::from(start.turn().is_black())
        };
        let series = stipulation.is_series().then(|| start.turn());
        Numbering { first_ply, series }
    }

    /// The numbers of the set play of a help problem. The other side starts, so it begins `1...`
    /// exactly where the solution begins `1.`.
    pub(crate) fn of_set_play(stipulation: Stipulation) -> Numbering {
        Numbering::alternating(1 - stipulation.skipped_plies())
    }

    /// What stands before the attacker's move with this number, which is 1 for the key.
    pub fn attack(self, number: u32) -> String {
        self.label(2 * (number as usize - 1))
    }

    /// What stands before the defence to that move.
    pub fn defence(self, number: u32) -> String {
        self.label(2 * number as usize - 1)
    }

    /// A line in SAN that is played in `position`, so many plies after the diagram.
    pub fn line(self, position: &Chess, line: &[Move], plies: usize) -> String {
        self.line_with(position, line, plies, san)
    }

    /// Like [`Numbering::line`], with each move written by `write` from the position before it.
    pub(crate) fn line_with(
        self,
        position: &Chess,
        line: &[Move],
        plies: usize,
        write: impl Fn(&Chess, Move) -> String,
    ) -> String {
        let mut words = Vec::new();
        for (plies, (position, played)) in (plies..).zip(replay(position, line)) {
            let mut word = self.label_of(position.turn(), plies);
            if word.ends_with("...") && !words.is_empty() {
                word.clear();
            }
            words.push(word + &*write(&position, played));
        }
        words.join(" ")
    }

    /// Like [`Numbering::label`], for a move of this side, which matters in a series-mover.
    pub(crate) fn label_of(self, mover: Color, plies: usize) -> String {
        match self.series {
            None => self.label(plies),
            Some(side) if side == mover => format!("{}.", plies + 1),
            Some(_) => format!("{plies}..."),
        }
    }

    /// What stands before the move that is so many plies after the diagram: `12.` or `12...`.
    pub fn label(self, plies: usize) -> String {
        let ply = self.first_ply + plies;
        let dots = if ply.is_multiple_of(2) { "." } else { "..." };
        format!("{}{dots}", ply / 2 + 1)
    }
}
