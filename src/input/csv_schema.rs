//! The columns of krasa's own CSV, which its writer and its reader share.

/// A table starts with these columns. Then come those of games, if any, and those of motifs.
pub const LEADING_COLUMNS: [&str; 14] = [
    "id",
    "fen",
    "status",
    "message",
    "mate",
    "shortest",
    "keys",
    "score",
    "main_line",
    "main_line_score",
    "lines",
    "scored_lines",
    "credit",
    "link",
];
/// Where in a game a position arose. Only a table of mates from games has these.
pub const GAME_COLUMNS: [&str; 3] = ["game", "ply", "played"];
/// The record's own fields, as JSON. This column follows those of the motifs.
pub const FIELDS_COLUMN: &str = "meta";
/// These follow [`FIELDS_COLUMN`] in a table of problems.
pub const VERDICT_COLUMNS: [&str; 5] = ["stipulation", "twin", "sound", "faults", "solutions"];
/// These follow [`FIELDS_COLUMN`] in a table of mates from games.
pub const OUTCOME_COLUMNS: [&str; 2] = ["outcome", "continuation"];
/// Points in a table have this many decimals.
pub const DECIMALS: usize = 4;
/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe stands before it.
pub const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// The text as a cell holds it: of the control characters, only tabs and line feeds stay.
pub fn without_commands(text: &str) -> String {
    let is_replaced = |c| crate::text::is_command(c) && !"\t\n".contains(c);
    text.replace(is_replaced, " ")
}
