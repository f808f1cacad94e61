//! Splits the text of a solution into move numbers, words, signs and brackets.

use super::movetext;

/// The glyphs of PGN for `?`, `??`, `?!` and "worse is".
const MISTAKE_GLYPHS: [&str; 4] = ["$2", "$4", "$6", "$143"];
/// A remark with one of these says that the move is not the author's, but spoils his work.
const FLAW_WORDS: [&str; 4] = ["cook", "dual", "refutation", "bust"];
/// A remark with one of these says that there is no such flaw.
const DENIALS: [&str; 6] = ["no", "not", "without", "free", "avoidance", "avoided"];
/// Words that may stand between two moves of one line.
const MOVE_REMARKS: [&str; 5] = ["ep", "e.p.", "ch", "zz", "zugzwang"];
/// The longest text in brackets that is an alternative to part of a move, as in `Kb2(c3)`.
const MAX_ALTERNATIVE_BYTES: usize = 8;

/// What an author says of a move that is not part of his main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It is marked `?`.
    Mistake,
    /// It is noted as a cook, a dual or a bust.
    Flaw,
}

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    /// A move number, as the index of its first ply: 0 for `1.`.
    Number(usize),
    /// The dots that give a number to the second ply of a move.
    Ellipsis,
    /// A move, or a word of prose.
    Word(&'a str),
    /// A sign for the move before it.
    Sign(Sign),
    /// A sign for the move after it, such as `Dual:`.
    Heading(Sign),
    /// A null move.
    Pass,
    Open,
    Close,
}

/// The tokens of a text. Comments give none, unless they speak of a flaw.
pub fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '{' => {
                let length = text.find('}').map_or(text.len(), |end| end + 1);
                if names_flaw(&text[..length]) {
                    tokens.push(Token::Sign(Sign::Flaw));
                }
                length
            }
            '(' | '[' => {
                tokens.push(Token::Open);
                1
            }
            ')' | ']' => {
                tokens.push(Token::Close);
                1
            }
            '.' | '…' => {
                let length = text.len() - text.trim_start_matches(['.', '…']).len();
                if length > 1 {
                    tokens.push(Token::Ellipsis);
                }
                length
            }
            _ if is_separator(first) => first.len_utf8(),
            _ => push_word(text, &mut tokens),
        };
        text = &text[length..];
    }
    tokens
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control() || "\",;|}".contains(c)
}

/// Whether a remark speaks of a flaw. "No cook", "dual avoidance" and "gradually" do not.
fn names_flaw(remark: &str) -> bool {
    let remark = remark.to_lowercase();
    let words = || remark.split(|c: char| !c.is_alphabetic());
    let is_flaw = |word: &str| {
        let ending = FLAW_WORDS.iter().find_map(|flaw| word.strip_prefix(flaw));
        ending.is_some_and(|ending| ["", "s", "ed", "istic"].contains(&ending))
    };
    words().any(is_flaw) && !words().any(|word| DENIALS.contains(&word))
}

/// Whether a text says that a move brings about zugzwang.
pub fn names_zugzwang(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["zz", "zugzwang"].contains(&word))
}

/// Adds the tokens of the number or the word at the start of `text`, and returns its length.
fn push_word<'a>(text: &'a str, tokens: &mut Vec<Token<'a>>) -> usize {
    let length = word_length(text);
    let word = &text[..length];
    let digits = &word[..word.find(|c: char| !c.is_ascii_digit()).unwrap_or(length)];
    let is_castling = word.starts_with("0-0");
    if movetext::parse_result(word).is_some() {
        return length;
    }
    if !is_castling && let Ok(number) = digits.parse::<u16>() {
        tokens.push(Token::Number(2 * usize::from(number.saturating_sub(1))));
        return digits.len();
    }
    let has_letter = word.contains(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c));
    if movetext::NULL_MOVES.contains(&word) {
        tokens.push(Token::Pass);
    } else if names_flaw(word) {
        tokens.push(Token::Heading(Sign::Flaw));
    } else if (has_letter || is_castling) && !MOVE_REMARKS.contains(&word) {
        tokens.push(Token::Word(without_alternatives(word)));
    }
    if MISTAKE_GLYPHS.contains(&word) || (word.contains('?') && !word.contains("!?")) {
        tokens.push(Token::Sign(Sign::Mistake));
    }
    length
}

/// The length in bytes of the word at the start of `text`. A short text in brackets that is stuck to
/// a move belongs to it, and so does `e.p.`.
fn word_length(text: &str) -> usize {
    let ends_word = |c: char| is_separator(c) || ".…{()[]$".contains(c);
    let first = text.chars().next().map_or(0, char::len_utf8);
    let end = text[first..].find(ends_word);
    let end = end.map_or(text.len(), |end| first + end);
    let rest = &text[end..];
    if text[..end].ends_with('e') && rest.starts_with(".p.") {
        return end + ".p.".len();
    }
    let bracket = rest.strip_prefix('(').and_then(|rest| {
        let mut bytes = rest.bytes().take(MAX_ALTERNATIVE_BYTES + 1);
        let inside = &rest[..bytes.position(|byte| byte == b')')?];
        (!inside.contains([' ', '.'])).then_some(inside.len() + "()".len())
    });
    end + bracket.unwrap_or(0)
}

/// `Kb2` of `Kb2(c3)` or `Kb2/Kc3`, but all of the promotions `e8(Q)` and `e8/Q`.
fn without_alternatives(word: &str) -> &str {
    let Some((first, rest)) = word.split_once(['(', '/']) else {
        return word;
    };
    let second = rest.trim_end_matches([')', '+', '#', '!', '?']);
    let is_promotion = first.ends_with(['1', '8']) && matches!(second.as_bytes(), [b'A'..=b'Z']);
    if is_promotion { word } else { first }
}
