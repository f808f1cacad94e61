//! Parses moves as people write them: in SAN, long or UCI notation, and in several languages.

use shakmaty::san::SanPlus;
use shakmaty::{CastlingSide, Chess, Move, Position, Role};

use super::letters::Letters;
use super::move_pattern::{MovePattern, PartialSquare};
use super::stipulation::{Genre, Stipulation};
use super::{movetext, notation, position};
use crate::error::{Error, Remedy};
use crate::text;

/// The piece letters that English has and German lacks. `B` counts as English.
const ENGLISH_ONLY: [char; 4] = ['N', 'B', 'R', 'Q'];
/// The piece letters that German has and English lacks. `S` is the problemists' knight as well.
const GERMAN_ONLY: [char; 3] = ['D', 'T', 'L'];
/// White's figurines and then Black's, each in the order of [`Role::ALL`].
const FIGURINES: &str = "♙♘♗♖♕♔♟♞♝♜♛♚";
/// May follow a figurine, to keep it from being drawn as an emoji.
const TEXT_STYLE_SELECTOR: char = '\u{fe0e}';
const CAPTURE_SIGNS: [char; 4] = ['x', '*', ':', '×'];
/// Words that may be stuck to the end of a move: for en passant, check and mate.
const SUFFIXES: [&str; 6] = ["e.p", "ep", "i.V", "ch", "mate", "X"];

/// Why a word is not a move of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("is not a move")]
    NotAMove,
    #[error("is not a legal move")]
    Illegal,
    #[error("is ambiguous")]
    Ambiguous,
    #[error("has a letter whose language is unclear")]
    UnclearLanguage,
}

impl MoveFault {
    /// The error for this fault, with a message that also says where the move stands.
    pub fn into_error(self, message: String) -> Error {
        match self {
            MoveFault::UnclearLanguage => Error::Unreadable {
                cause: message,
                remedy: Remedy::NameLetters,
            },
            _ => Error::Line(message),
        }
    }
}

/// Reads the moves of one game or solution, and notices if their letters do not fit together.
#[derive(Clone, Copy, Default)]
pub struct MoveReader {
    /// `None` takes English, S for the knight, German and figurines.
    letters: Option<Letters>,
    /// Whether a move so far had one of [`ENGLISH_ONLY`].
    saw_english: bool,
    /// Whether a move so far had one of [`GERMAN_ONLY`].
    saw_german: bool,
    /// The stipulation, if the moves are those of a series-mover.
    series: Option<Stipulation>,
}

impl MoveReader {
    /// A reader for moves in `letters`, or in English, German and figurines if that is `None`.
    pub fn new(letters: Option<Letters>) -> MoveReader {
        MoveReader {
            letters,
            ..MoveReader::default()
        }
    }

    /// The same reader for a solution of this stipulation, which tells whose move each word is.
    pub fn solving(self, stipulation: Option<Stipulation>) -> MoveReader {
        MoveReader {
            series: stipulation.filter(|stipulation| stipulation.is_series()),
            ..self
        }
    }

    /// Like [`MoveReader::read`], in the position after so many plies of a solution. Within a series
    /// the same side moves again, though the other side may end it early.
    pub fn read_after(
        &mut self,
        position: &Chess,
        plies: usize,
        word: &str,
    ) -> Result<Move, MoveFault> {
        let series = self
            .series
            .filter(|series| plies > 0 && series.moves_left_after(plies) > 0);
        let Some((series, passed)) =
            series.and_then(|series| Some((series, position::after_pass(position)?)))
        else {
            return self.read(position, word);
        };
        match self.read(&passed, word) {
            Err(fault) if series.genre() != Genre::Series => {
                self.read(position, word).or(Err(fault))
            }
            read => read,
        }
    }

    /// The legal move that `word` stands for.
    pub fn read(&mut self, position: &Chess, word: &str) -> Result<Move, MoveFault> {
        if let Some(played) = self.read_plain_san(position, word) {
            return Ok(played);
        }
        self.read_among(&position.legal_moves(), word)
    }

    /// The one of these moves that `word` stands for.
    pub fn read_among(&mut self, moves: &[Move], word: &str) -> Result<Move, MoveFault> {
        let played = match self.find_move(moves, word) {
            Ok(played) => played,
            Err(fault) => self.retry_capitalised(moves, word, fault)?,
        };
        if self.saw_english && self.saw_german {
            Err(MoveFault::UnclearLanguage)
        } else {
            Ok(played)
        }
    }

    /// The fast path, since nearly every move of a large file is plain English SAN.
    fn read_plain_san(&mut self, position: &Chess, word: &str) -> Option<Move> {
        if self.letters.is_some() || self.saw_german {
            return None;
        }
        let (parsed, length) = SanPlus::from_ascii_prefix(word.as_bytes()).ok()?;
        if length != word.len() {
            return None;
        }
        let played = parsed.san.to_move(position).ok()?;
        self.saw_english |= word.starts_with(ENGLISH_ONLY);
        Some(played)
    }

    /// The only one of these moves that matches `word` as it is written.
    fn find_move(&mut self, moves: &[Move], word: &str) -> Result<Move, MoveFault> {
        match self.parse_pattern(word)?.matching_moves(moves)[..] {
            [played] => Ok(played),
            [] => Err(MoveFault::Illegal),
            _ => Err(MoveFault::Ambiguous),
        }
    }

    /// Reads `re8` as `Re8`, after the word as it is written has failed with `first_fault`.
    ///
    /// This comes second because `bc4` is a pawn's capture wherever there is one.
    fn retry_capitalised(
        &mut self,
        moves: &[Move],
        word: &str,
        first_fault: MoveFault,
    ) -> Result<Move, MoveFault> {
        let capitalised = text::capitalised(word.into());
        match self.find_move(moves, &capitalised) {
            Ok(played) => Ok(played),
            Err(MoveFault::UnclearLanguage) => Err(first_fault),
            Err(fault) if first_fault == MoveFault::NotAMove => Err(fault),
            Err(_) => Err(first_fault),
        }
    }

    /// Whether a word has the form of a move, in whatever position.
    pub fn looks_like_move(word: &str) -> bool {
        let pattern = MoveReader::default().parse_pattern(word);
        pattern.is_ok_and(|pattern| pattern.to.rank.is_some() || pattern.castling.is_some())
    }

    /// Splits a figurine or a piece's letter off the start of `text`, and notes the letter's
    /// language.
    fn strip_piece<'a>(&mut self, text: &'a str) -> Option<(Role, &'a str)> {
        for (figurine, role) in FIGURINES.chars().zip(Role::ALL.into_iter().cycle()) {
            if let Some(rest) = text.strip_prefix(figurine) {
                return Some((role, rest.trim_start_matches(TEXT_STYLE_SELECTOR)));
            }
        }
        if let Some(letters) = self.letters {
            return letters.strip_letter(text);
        }
        self.saw_english |= text.starts_with(ENGLISH_ONLY);
        self.saw_german |= text.starts_with(GERMAN_ONLY);
        let english = Letters::ENGLISH.strip_letter(text);
        english.or_else(|| Letters::GERMAN.strip_letter(text))
    }

    /// Takes a written move apart into its piece, its squares and its promotion.
    fn parse_pattern(&mut self, word: &str) -> Result<MovePattern, MoveFault> {
        let word: String = word.chars().map(movetext::normalise_dash).collect();
        let word = strip_annotations(&word);
        if let Some(side) = parse_castling(word) {
            return Ok(MovePattern {
                castling: Some(side),
                ..MovePattern::default()
            });
        }
        let (role, rest) = match self.strip_piece(word) {
            Some((role, rest)) => (Some(role), rest),
            None => (None, word),
        };
        let (squares, promotion) = split_off_promotion(rest);
        let is_coordinate = |c: &char| c.is_ascii_alphanumeric() && *c != 'x';
        let mut coordinates: Vec<char> = squares.chars().filter(is_coordinate).collect();
        let to = PartialSquare::pop_from(&mut coordinates);
        let from = PartialSquare::pop_from(&mut coordinates);

        // Only a pawn's capture may leave out the rank, as `ed` does.
        let is_short_pawn_capture = role.is_none() && from.file.is_some() && to.file.is_some();
        let has_destination = to.is_complete() || is_short_pawn_capture;
        if !has_destination || !coordinates.is_empty() {
            let has_foreign_letter = role.is_none()
                && Letters::starts_with_any_letter(word)
                && word.ends_with(|c: char| c.is_ascii_digit());
            return Err(if has_foreign_letter {
                MoveFault::UnclearLanguage
            } else {
                MoveFault::NotAMove
            });
        }
        Ok(MovePattern {
            role,
            from,
            to,
            is_capture: squares.contains(CAPTURE_SIGNS),
            promotion: self.parse_promotion(promotion)?,
            castling: None,
        })
    }

    /// The piece that a pawn becomes, or `None` if `letter` is empty.
    fn parse_promotion(&mut self, letter: &str) -> Result<Option<Role>, MoveFault> {
        if letter.is_empty() {
            return Ok(None);
        }
        if let Some((role, "")) = self.strip_piece(&letter.to_uppercase()) {
            return Ok(Some(role));
        }
        // UCI notation has English letters, whatever the language of the file.
        let role = Letters::ENGLISH.role(letter).ok_or(MoveFault::NotAMove)?;
        Ok(Some(role))
    }

    /// Reads the moves of a text as far as they can be played. The error says what stopped them.
    pub fn read_line(&mut self, start: &Chess, text: &str) -> (Vec<Move>, Option<Error>) {
        let mut position = start.clone();
        let mut line = Vec::new();
        // PGN has a null move between the moves of a series. Elsewhere one ends the line.
        let is_series = self.series.is_some();
        let words = movetext::moves_and_passes(text).take_while(|word| is_series || word.is_some());
        for word in words.flatten() {
            match self.read_after(&position, line.len(), word) {
                Ok(played) => {
                    notation::play(&mut position, played);
                    line.push(played);
                }
                Err(fault) => {
                    let word = text::excerpt(word);
                    let ply = line.len() + 1;
                    let cause = format!("`{word}`, ply {ply} of the line, {fault}");
                    return (line, Some(fault.into_error(cause)));
                }
            }
        }
        (line, None)
    }
}

/// Parses `O-O` or `O-O-O`, which may have zeros, small or Cyrillic letters, or no hyphens.
fn parse_castling(word: &str) -> Option<CastlingSide> {
    match &*word.replace(['0', 'o', 'О'], "O").replace('-', "") {
        "OO" => Some(CastlingSide::KingSide),
        "OOO" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// Splits a text such as `e7xd8=Q` into its squares, `e7xd8`, and the letter after them, `Q`.
fn split_off_promotion(text: &str) -> (&str, &str) {
    let belongs_to_squares =
        |c: char| matches!(c, 'a'..='h' | '1'..='8' | '-') || CAPTURE_SIGNS.contains(&c);
    let mut end = text.find(|c| !belongs_to_squares(c)).unwrap_or(text.len());
    // The last letter of `e7e8b` or `e7e8d` is no file, but a bishop or a German queen.
    if matches!(text.as_bytes()[..end], [.., b'1' | b'8', b'b' | b'd']) {
        end -= 1;
    }
    (&text[..end], text[end..].trim_matches(['=', '/', '(', ')']))
}

/// Strips what may follow a move: the signs for check, mate and en passant, and the annotator's.
fn strip_annotations(mut word: &str) -> &str {
    loop {
        let bare = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !"):".contains(c));
        match SUFFIXES.iter().find_map(|suffix| bare.strip_suffix(suffix)) {
            Some(shorter) if shorter.contains(|c: char| c.is_ascii_digit()) => word = shorter,
            _ => return bare,
        }
    }
}

/// Reads a line of moves as people write them: in SAN, long or UCI notation, with English or German
/// letters or figurines. Move numbers, signs, comments and variations are passed over.
///
/// ```
/// let position = krasa::task::parse_fen("kbK5/pp6/1P6/8/8/8/8/R7")?;
/// assert_eq!(krasa::task::parse_line(&position, "1.Ra1-a6! b7a6 2. b7#")?.len(), 3);
/// # Ok::<(), krasa::Error>(())
/// ```
pub fn parse_line(start: &Chess, text: &str) -> Result<Vec<Move>, Error> {
    let (line, fault) = MoveReader::default().read_line(start, text);
    match fault {
        None => Ok(line),
        // The caller has no way to name the letters, so there is no remedy to offer.
        Some(Error::Unreadable { cause, .. }) => Err(Error::Line(cause)),
        Some(error) => Err(error),
    }
}
