//! Takes the comments in braces out of a problem's solution. They are neither play nor a verdict,
//! unless they say nothing but "cook".

/// Stands for a comment after which only cooks follow, or the second part of a duplex.
pub const COOKS_HEADING: &str = " {cooks} ";
/// Stands for a comment that calls the move before it a cook. Like a try, it is not intended.
const COOK_SIGN: &str = " ? ";

/// Whether a word is "cook", "cooks" or "cooked".
pub fn is_cook(word: &str) -> bool {
    ["cook", "cooks", "cooked"]
        .iter()
        .any(|cook| cook.eq_ignore_ascii_case(word))
}

/// The solution with a space in the place of each comment, or a mark for what it says of the play.
/// A comment that is never closed ends with its line.
pub fn without_comments(solution: &str) -> String {
    let mut play = String::new();
    let mut rest = solution;
    while let Some((before, opened)) = rest.split_once('{') {
        play.push_str(before);
        let brace = opened
            .find(['{', '}'])
            .filter(|&at| opened[at..].starts_with('}'));
        let end = brace
            .or_else(|| opened.find(['\n', '{']))
            .unwrap_or(opened.len());
        let (comment, after) = opened.split_at(end);
        play += &replacement(comment.trim(), &play);
        rest = after.strip_prefix('}').unwrap_or(after);
    }
    play + rest
}

/// What takes the place of a comment that follows this `play`.
fn replacement(comment: &str, play: &str) -> String {
    let starts_line = play.trim_end_matches([' ', '\t', '"']).ends_with('\n');
    let first_word = comment
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or("");
    let is_one_word = is_cook(comment.trim_matches(['(', ')', '.', '!', ' ']));
    match comment.as_bytes() {
        // The label of a twin, as in `{b) Ka1-a2}`.
        [b'a'..=b'z', b')', ..] if starts_line || play.is_empty() || comment.len() == 2 => {
            format!(" {} ", &comment[..2])
        }
        [.., b':'] if is_cook(first_word) || first_word == "Duplex" => COOKS_HEADING.into(),
        // Before any move, the word is about the problem, and the author's solution follows.
        _ if !is_one_word || !play.contains(|c: char| c.is_ascii_digit()) => " ".into(),
        _ if starts_line => COOKS_HEADING.into(),
        _ => COOK_SIGN.into(),
    }
}
