//! Finds the intended number of solutions in a remark, since Popeye has no command for it.

use crate::input::statement::parse_branch_counts;

const NUMBER_WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const SOLUTION_WORDS: [&str; 8] = [
    "sol",
    "sols",
    "solution",
    "solutions",
    "lösung",
    "lösungen",
    "loesung",
    "loesungen",
];

/// The number in a remark such as `2 solutions`, `Solutions: 2` or `2.1.1.1`.
pub fn solution_count(remark: &str) -> Option<u32> {
    let remark = remark.to_lowercase();
    let words: Vec<&str> = remark
        .split_whitespace()
        .map(|word| word.trim_matches(|c: char| c.is_ascii_punctuation()))
        .collect();
    let before_noun = words.windows(2).find_map(|pair| {
        let is_noun = SOLUTION_WORDS.contains(&pair[1]);
        parse_number(pair[0]).filter(|_| is_noun)
    });
    let after_noun = match words[..] {
        ["solutions" | "lösungen" | "loesungen", count] => parse_number(count),
        _ => None,
    };
    let branches = words.iter().find(|word| is_branch_counts(word));
    before_noun
        .or(after_noun)
        .or_else(|| parse_branch_counts(branches?))
}

/// A number below 100, in digits or in English. A larger one is rather a year.
fn parse_number(word: &str) -> Option<u32> {
    let spelt = (1..).zip(NUMBER_WORDS).find(|&(_, name)| name == word);
    let number = word.parse().ok().or(spelt.map(|(number, _)| number));
    number.filter(|number| (1..100).contains(number))
}

/// Whether a word is like `2.1.1.1`. A date has larger numbers, and a version fewer.
fn is_branch_counts(word: &str) -> bool {
    let is_digit = |part: &str| matches!(part.as_bytes(), [b'1'..=b'9']);
    word.ends_with(".1") && word.split('.').count() >= 3 && word.split('.').all(is_digit)
}
