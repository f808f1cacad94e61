//! Writes EPD that reads back to the same problem.

use indexmap::IndexMap;
use shakmaty::{Chess, Position};

use super::extras::san_words;
use crate::batch::results::answer::Answer;
use crate::input::Fields;
use crate::input::extras::{Extra, Extras, NAMES_OPCODE};
use crate::text;

/// The record's fields that are not copied, because the line gives them anew from the answer.
const REPLACED_FIELDS: [&str; 14] = [
    "dm",
    "bm",
    "pv",
    "id",
    "hmvc",
    "fmvn",
    "krasa_mate",
    "krasa_stipulation",
    NAMES_OPCODE,
    "krasa_score",
    "krasa_status",
    "krasa_complete",
    "FEN",
    "fen",
];
/// The standard's opcodes whose operands are moves, numbers or nothing.
const UNQUOTED_OPCODES: [&str; 20] = [
    "acd",
    "acn",
    "acs",
    "am",
    "ce",
    "draw_accept",
    "draw_claim",
    "draw_offer",
    "draw_reject",
    "noop",
    "pm",
    "rc",
    "resign",
    "sm",
    "sv",
    "tcgs",
    "refcom",
    "refreq",
    "ptp",
    "ts",
];

/// One answer as a line of EPD, or as a comment if it has no position.
pub fn line(answer: &Answer, extras: &Extras) -> String {
    let (Some(fen), Some(start)) = (answer.fen(), answer.position()) else {
        return format!("# {}\n", answer.failure_line());
    };
    // EPD has the first four fields of a FEN. The two counters become operations.
    let fen_fields: Vec<&str> = fen.split_whitespace().take(4).collect();
    let mut line = fen_fields.join(" ");
    line += &answer_operations(answer, start, extras);
    line += &field_operations(&answer.origin.record.fields);
    line + "\n"
}

/// The operations for the stipulation and for what krasa found, each with a space before it.
fn answer_operations(answer: &Answer, start: &Chess, extras: &Extras) -> String {
    let mut operations = String::new();
    let mut add = |opcode: &str, operand: String| {
        if !operand.is_empty() {
            operations += &format!(" {opcode} {operand};");
        }
    };
    if let Some(stipulated) = answer.mate() {
        // To other programs `dm` is the distance to mate, and says that there is one.
        let is_solved = !answer.solution.keys.is_empty();
        let distance = answer.solution.shortest.unwrap_or(stipulated);
        if is_solved {
            add("dm", distance.to_string());
        }
        if !is_solved || distance != stipulated {
            add("krasa_mate", stipulated.to_string());
        }
    } else if let Some(stipulation) = answer.stipulation() {
        add("krasa_stipulation", text::quoted(&stipulation.to_string()));
    }
    add("bm", answer.key_names().join(" "));
    add("pv", san_words(start, answer.line()));
    add("id", text::quoted(&answer.shared_id()));
    if start.halfmoves() != 0 {
        add("hmvc", start.halfmoves().to_string());
    }
    if start.fullmoves().get() != 1 {
        add("fmvn", start.fullmoves().to_string());
    }
    if let Some(score) = answer.score() {
        add("krasa_score", format!("{score:.4}"));
    }
    if answer.solution.proof.is_some() {
        add("krasa_complete", "false".into());
    }
    if answer.message.is_some() {
        add("krasa_status", text::quoted(answer.status.name()));
    }
    if let Some(game) = &answer.origin.game {
        add("krasa_outcome", text::quoted(game.outcome_name()));
    }
    for (extra, value) in &extras.0 {
        add(extra.name(), operand(extra.name(), value));
    }
    operations
}

/// The record's own fields as operations, each with a space before it.
fn field_operations(fields: &Fields) -> String {
    let mut operations = String::new();
    let mut renamings = IndexMap::new();
    for (name, value) in fields.iter() {
        if Fields::is_bare_stipulation(name, value) || is_replaced(name) {
            continue;
        }
        let mut opcode = text::identifier(name);
        if opcode != name {
            let is_taken = |opcode: &str| {
                renamings.contains_key(opcode)
                    || fields.get_exact(opcode).is_some()
                    || is_replaced(opcode)
            };
            if is_taken(&opcode) {
                opcode += &format!("_field{}", renamings.len());
            }
            renamings.insert(opcode.clone(), name);
        }
        let operation = format!("{opcode} {}", operand(&opcode, value));
        operations += &format!(" {};", operation.trim_end());
    }
    if !renamings.is_empty() {
        let names = text::quoted(&Fields::write_renamings(&renamings));
        operations += &format!(" {NAMES_OPCODE} {names};");
    }
    operations
}

fn is_replaced(name: &str) -> bool {
    REPLACED_FIELDS.contains(&name) || Extra::ALL.map(Extra::name).contains(&name)
}

fn operand(opcode: &str, value: &str) -> String {
    if needs_quotes(opcode, value) {
        text::quoted(value)
    } else {
        value.into()
    }
}

/// Whether an operand must be written as a string, by the standard or in order to read back.
fn needs_quotes(opcode: &str, operand: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_graphic() && !"\";\\".contains(c);
    let is_plain_word = |word: &str| !word.starts_with('#') && word.chars().all(is_plain);
    if UNQUOTED_OPCODES.contains(&opcode) && operand.split(' ').all(is_plain_word) {
        return false;
    }
    // Comments, names of variations and codes of openings are strings even if they are all digits.
    let takes_string =
        matches!(opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9']) || ["eco", "nic"].contains(&opcode);
    takes_string || operand.parse::<i64>().is_err()
}
