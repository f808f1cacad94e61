//! Catches comparisons that can never hold, such as `ply.role == "Rook"`.
//!
//! The tokens of a script say which of its strings are suspect. Whether one is a mistake shows only
//! when it meets one of krasa's own words, so a script stays free to compare its own strings.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{Engine, ImmutableString, Position, Token};

use super::current::ScriptResult;
use super::view::names::Kind;

/// A script's string literals, by how it uses them.
#[derive(Default)]
pub struct Literals {
    /// Those beside `==` or `!=`, and those in a list after `in`.
    compared: HashSet<String>,
    /// The labels of `switch` cases.
    labels: Vec<(String, Position)>,
    /// All others, which the script may keep in a variable and meet again.
    stored: HashSet<String>,
}

impl Literals {
    pub fn new(tokens: &[(Token, Position)]) -> Literals {
        let mut literals = Literals::default();
        let mut is_in_list = false;
        for [(before, _), (token, position), (after, _)] in tokens.array_windows() {
            match token {
                Token::LeftBracket => is_in_list = matches!(before, Token::In | Token::NotIn),
                Token::Comma | Token::StringConstant(_) => {}
                _ => is_in_list = false,
            }
            let Token::StringConstant(string) = token else {
                continue;
            };
            let is_comparison = |token| matches!(token, &Token::EqualsTo | &Token::NotEqualsTo);
            if is_in_list || is_comparison(before) || is_comparison(after) {
                literals.compared.insert(string.to_string());
            } else if matches!(after, Token::DoubleArrow | Token::Pipe) {
                literals.labels.push((string.to_string(), *position));
            } else {
                literals.stored.insert(string.to_string());
            }
        }
        literals
    }

    /// The strings that are wrong if they are compared with one of krasa's words: those that differ
    /// from a word only in case, and those that are no word and serve only to be compared.
    pub fn suspects(&self) -> HashSet<String> {
        let only_compared = self.compared.difference(&self.stored);
        let no_words =
            only_compared.filter(|string| !string.is_empty() && kind_of(string).is_none());
        let in_wrong_case = self
            .stored
            .iter()
            .filter(|string| miscased_kind(string).is_some());
        no_words.chain(in_wrong_case).cloned().collect()
    }

    /// The first label of a `switch` that is a word in the wrong case, with its place. Rhai matches
    /// labels by their hashes, so these cannot be caught while the script runs.
    pub fn wrong_label(&self) -> Option<(String, Position)> {
        self.labels.iter().find_map(|(label, position)| {
            // A script can make "ROOK" itself, with `to_upper`.
            let may_be_own = self.stored.contains(label) || *label == label.to_uppercase();
            let kind = miscased_kind(label).filter(|_| !may_be_own)?;
            Some((kind.refusal(label), *position))
        })
    }
}

fn kind_of(string: &str) -> Option<Kind> {
    let has_word = |kind: &Kind| kind.words().iter().any(|word| word == string);
    Kind::ALL.into_iter().find(has_word)
}

/// The kind of the word that a string would be in lower case, unless it is in lower case.
fn miscased_kind(string: &str) -> Option<Kind> {
    let lower = string.to_lowercase();
    (lower != string).then(|| kind_of(&lower)).flatten()
}

/// Makes it an error to compare one of krasa's words with one of these strings.
pub fn register(engine: &mut Engine, suspects: &Arc<HashSet<String>>) {
    if suspects.is_empty() {
        return;
    }
    // Otherwise Rhai compares strings itself, and calls no function.
    engine.set_fast_operators(false);
    for (operator, if_equal) in [("==", true), ("!=", false)] {
        let suspects = suspects.clone();
        let compare = move |a: ImmutableString, b: ImmutableString| -> ScriptResult<bool> {
            for (word, other) in [(&a, &b), (&b, &a)] {
                if suspects.contains(other.as_str())
                    && let Some(kind) = Kind::of(word)
                {
                    return Err(kind.refusal(other).into());
                }
            }
            Ok((a == b) == if_equal)
        };
        engine.register_fn(operator, compare);
    }
}
