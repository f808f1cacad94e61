//! EPD that reads back to the same problem.

use crate::batch::results::answer::Answer;
use crate::task::notation;
use crate::text;

/// What the line itself says, so that the record's own must not repeat it.
const WRITTEN: [&str; 14] = [
    "dm",
    "bm",
    "pv",
    "id",
    "hmvc",
    "fmvn",
    "krasa_mate",
    "krasa_stipulation",
    "krasa_solutions",
    "krasa_score",
    "krasa_status",
    "krasa_complete",
    "FEN",
    "fen",
];
/// The standard's opcodes whose operands are moves, numbers or nothing.
const UNQUOTED: [&str; 20] = [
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

fn operation(opcode: &str, operand: &str) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() && !"\";\\".contains(c);
    let are_words = operand
        .split(' ')
        .all(|word| !word.starts_with('#') && word.chars().all(is_plain));
    let is_string =
        matches!(opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9']) || ["eco", "nic"].contains(&opcode);
    let is_number = operand.parse::<i64>().is_ok() && !is_string;
    match (UNQUOTED.contains(&opcode) && are_words) || is_number {
        true => format!(" {};", format!("{opcode} {operand}").trim_end()),
        false => format!(" {opcode} {};", text::quoted(operand)),
    }
}

pub fn line(answer: &Answer) -> String {
    let (Some(fen), Some(position)) = (answer.fen(), answer.position()) else {
        return format!("# {}\n", answer.excuse());
    };
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let line: Vec<_> = notation::replay(position, answer.line())
        .map(|(at, played)| notation::san(&at, played))
        .collect();
    // To other programs `dm` is the distance to mate, and says that there is one.
    let distance = answer
        .mate()
        .filter(|_| !answer.solution.keys.is_empty())
        .map(|mate| answer.solution.shortest.unwrap_or(mate));
    let other = answer
        .stipulation()
        .filter(|stipulation| !stipulation.is_directmate());
    let intended = answer
        .verdict
        .as_ref()
        .map(|verdict| verdict.intended)
        .filter(|&count| count != 1);
    let own = [
        ("dm", distance.map(|moves| moves.to_string())),
        (
            "krasa_mate",
            answer
                .mate()
                .filter(|&mate| Some(mate) != distance)
                .map(|mate| mate.to_string()),
        ),
        (
            "krasa_stipulation",
            other.map(|stipulation| text::quoted(&stipulation.to_string())),
        ),
        ("krasa_solutions", intended.map(|count| count.to_string())),
        ("bm", Some(answer.key_names().join(" "))),
        ("pv", Some(line.join(" "))),
        ("id", Some(text::quoted(&answer.shared_id()))),
        (
            "hmvc",
            fields
                .get(4)
                .filter(|&&clock| clock != "0")
                .map(|clock| clock.to_string()),
        ),
        (
            "fmvn",
            fields
                .get(5)
                .filter(|&&number| number != "1")
                .map(|number| number.to_string()),
        ),
        (
            "krasa_score",
            answer.score().map(|score| format!("{score:.4}")),
        ),
        (
            "krasa_complete",
            answer.solution.proof.as_ref().map(|_| "false".into()),
        ),
        (
            "krasa_status",
            answer
                .message
                .as_ref()
                .map(|_| text::quoted(answer.status.name())),
        ),
        (
            "krasa_outcome",
            answer
                .origin
                .game
                .as_ref()
                .map(|game| text::quoted(game.outcome_name())),
        ),
    ];
    let own = own.into_iter().filter_map(|(opcode, operand)| {
        Some(format!(" {opcode} {};", operand.filter(|o| !o.is_empty())?))
    });
    let is_stipulation = |name: &str, value: &str| {
        name.starts_with('#') || (value.is_empty() && name.contains(['#', '=']))
    };
    let kept = answer
        .origin
        .record
        .fields
        .iter()
        .filter(|(name, value)| !WRITTEN.contains(name) && !is_stipulation(name, value));
    let operations: String = own
        .chain(kept.map(|(name, value)| operation(&text::identifier(name), value)))
        .collect();
    format!("{}{operations}\n", fields[..4].join(" "))
}
