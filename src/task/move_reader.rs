//! The one reader for moves as people write them.

use shakmaty::san::SanPlus;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role};

use super::letters::Letters;
use super::{movetext, notation};
use crate::error::{Error, Remedy};
use crate::text;

/// Why a word is not a move of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is not a move")]
    NoMove,
    #[error("is not a legal move")]
    Illegal,
    #[error("is ambiguous")]
    Ambiguous,
    #[error("has a letter whose language is unclear")]
    Language,
}

impl Fault {
    /// The error for this fault, with a message that also says where the move stands.
    pub fn into_error(self, message: String) -> Error {
        match self {
            Fault::Language => Error::Unreadable {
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
    saw_english: bool,
    saw_german: bool,
}

/// What a word says about a move.
#[derive(Default)]
struct Pattern {
    role: Option<Role>,
    from: (Option<File>, Option<Rank>),
    to: (Option<File>, Option<Rank>),
    captures: bool,
    promotion: Option<Role>,
    castles: Option<CastlingSide>,
}

impl MoveReader {
    pub fn new(letters: Option<Letters>) -> MoveReader {
        MoveReader {
            letters,
            ..MoveReader::default()
        }
    }

    pub fn read(&mut self, position: &Chess, word: &str) -> Result<Move, Fault> {
        // Nearly every move of a large file is plain SAN.
        if self.letters.is_none()
            && !self.saw_german
            && let Ok((san, length)) = SanPlus::from_ascii_prefix(word.as_bytes())
            && length == word.len()
            && let Ok(played) = san.san.to_move(position)
        {
            self.saw_english |= word.starts_with(['N', 'B', 'R', 'Q']);
            return Ok(played);
        }
        let found = self
            .pattern(word)
            .and_then(|pattern| pattern.find(position));
        // `re8` for `Re8`; but `bc4` is a pawn's capture where there is one.
        let mut capitalised = || {
            self.pattern(&text::capitalised(word.into()))?
                .find(position)
        };
        let played = match found {
            Err(Fault::NoMove) => capitalised().map_err(|fault| match fault {
                Fault::Language => Fault::NoMove,
                other => other,
            }),
            Err(fault) => capitalised().map_err(|_| fault),
            found => found,
        }?;
        if self.saw_english && self.saw_german {
            Err(Fault::Language)
        } else {
            Ok(played)
        }
    }

    /// Whether a word has the form of a move, in whatever position.
    pub fn is_move(word: &str) -> bool {
        let pattern = MoveReader::default().pattern(word);
        pattern.is_ok_and(|pattern| pattern.to.1.is_some() || pattern.castles.is_some())
    }

    fn man<'a>(&mut self, text: &'a str) -> Option<(Role, &'a str)> {
        let mut chars = text.chars();
        if let Some(index) = "♙♘♗♖♕♔♟♞♝♜♛♚".chars().position(|c| text.starts_with(c))
        {
            chars.next();
            return Some((
                Role::ALL[index % 6],
                chars.as_str().trim_start_matches('\u{fe0e}'),
            ));
        } else if let Some(letters) = self.letters {
            return letters.split(text);
        }
        let english = Letters::ENGLISH.split(text);
        self.saw_english |= text.starts_with(['N', 'B', 'R', 'Q']);
        self.saw_german |= text.starts_with(['D', 'T', 'L']);
        english.or_else(|| Letters::GERMAN.split(text))
    }

    fn pattern(&mut self, word: &str) -> Result<Pattern, Fault> {
        let word: String = word.chars().map(movetext::plain_dash).collect();
        let word = without_signs(&word);
        let castles = match &*word.replace(['0', 'o', 'О'], "O").replace('-', "") {
            "OO" => Some(CastlingSide::KingSide),
            "OOO" => Some(CastlingSide::QueenSide),
            _ => None,
        };
        if castles.is_some() {
            return Ok(Pattern {
                castles,
                ..Pattern::default()
            });
        }
        let (role, rest) = self
            .man(word)
            .map_or((None, word), |(role, rest)| (Some(role), rest));
        let is_route = |c: char| matches!(c, 'a'..='h' | '1'..='8') || "x*:×-".contains(c);
        let mut end = rest.find(|c| !is_route(c)).unwrap_or(rest.len());
        // In `e7e8b` the last letter is a bishop.
        end -= usize::from(matches!(
            rest.as_bytes()[..end],
            [.., b'1' | b'8', b'b' | b'd']
        ));
        let (route, promotion) = (&rest[..end], rest[end..].trim_matches(['=', '/', '(', ')']));
        let captures = route.contains(['x', '*', ':', '×']);
        let mut marks = route
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() && *c != 'x')
            .rev();
        let mut next = marks.next();
        let mut square = || {
            let rank = next
                .and_then(Rank::from_char)
                .inspect(|_| next = marks.next());
            (
                next.and_then(File::from_char)
                    .inspect(|_| next = marks.next()),
                rank,
            )
        };
        let (to, from) = (square(), square());
        let is_whole = to.0.is_some() && (to.1.is_some() || (role.is_none() && from.0.is_some()));
        if next.is_some() || !is_whole {
            let is_foreign = role.is_none()
                && Letters::is_known_start(word)
                && word.ends_with(|c: char| c.is_ascii_digit());
            return Err(if is_foreign {
                Fault::Language
            } else {
                Fault::NoMove
            });
        }
        let promotion = match (promotion, self.man(&promotion.to_uppercase())) {
            ("", _) => None,
            (_, Some((role, ""))) => Some(role),
            // UCI notation is English in any language.
            (letter, _) => Some(Letters::ENGLISH.role(letter).ok_or(Fault::NoMove)?),
        };
        Ok(Pattern {
            role,
            from,
            to,
            captures,
            promotion,
            castles,
        })
    }

    /// The moves of a text as far as they can be played, and why not further.
    pub fn line(&mut self, start: &Chess, text: &str) -> (Vec<Move>, Option<Error>) {
        let (mut position, mut line) = (start.clone(), Vec::new());
        for word in movetext::words(text) {
            match self.read(&position, word) {
                Ok(played) => position.play_unchecked(*line.push_mut(played)),
                Err(fault) => {
                    let (word, ply) = (text::excerpt(word), line.len() + 1);
                    let cause = format!("`{word}`, ply {ply} of the line, {fault}");
                    return (line, Some(fault.into_error(cause)));
                }
            }
        }
        (line, None)
    }
}

/// A move without what follows it: check, mate, en passant and the annotator's signs.
fn without_signs(mut word: &str) -> &str {
    loop {
        let bare = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !"):".contains(c));
        let words = ["e.p", "ep", "i.V", "ch", "mate", "X"];
        match words.iter().find_map(|ending| bare.strip_suffix(ending)) {
            Some(shorter) if shorter.contains(|c: char| c.is_ascii_digit()) => word = shorter,
            _ => return bare,
        }
    }
}

impl Pattern {
    fn find(&self, position: &Chess) -> Result<Move, Fault> {
        let mut fitting = position.legal_moves();
        fitting.retain(|played| self.fits(*played));
        // In Chess960 a king's step and castling can have the same squares.
        if fitting.len() > 1 {
            fitting.retain(|played| !played.is_castle());
        }
        match fitting[..] {
            [played] => Ok(played),
            [] => Err(Fault::Illegal),
            _ => Err(Fault::Ambiguous),
        }
    }

    fn fits(&self, played: Move) -> bool {
        let is_at = |(file, rank): (Option<File>, Option<Rank>), square: shakmaty::Square| {
            file.is_none_or(|file| file == square.file())
                && rank.is_none_or(|rank| rank == square.rank())
        };
        if self.castles.is_some() {
            return played.castling_side() == self.castles;
        }
        let names_origin = self.from.0.is_some() && self.from.1.is_some();
        let role = self.role.or((!names_origin).then_some(Role::Pawn));
        let arrives = match played.is_castle() {
            true => {
                names_origin
                    && (is_at(self.to, played.to()) || is_at(self.to, notation::landing(played)))
            }
            false => is_at(self.to, played.to()),
        };
        let is_push = role == Some(Role::Pawn) && self.from.0.is_none() && !self.captures;
        arrives
            && is_at(self.from, notation::origin(played))
            && role.is_none_or(|role| role == played.role())
            && self
                .promotion
                .is_none_or(|role| Some(role) == played.promotion())
            && if played.is_capture() {
                !is_push
            } else {
                !self.captures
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
    let (line, fault) = MoveReader::default().line(start, text);
    match fault {
        None => Ok(line),
        // The caller has no way to name the letters, so there is no remedy to offer.
        Some(Error::Unreadable { cause, .. }) => Err(Error::Line(cause)),
        Some(error) => Err(error),
    }
}
