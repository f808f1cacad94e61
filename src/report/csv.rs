//! CSV for a spreadsheet, with a column for each motif.

use crate::entry::Entry;
use crate::notation;
use crate::scoring::registry;

const COLUMNS: [&str; 14] = [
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
const GAME_COLUMNS: [&str; 3] = ["game", "ply", "played"];

/// Whether krasa writes a column of this name, for a result or a registered motif.
pub fn is_csv_column(name: &str) -> bool {
    let motifs = registry::all().unwrap_or_default().iter().map(|known| &*known.about.id);
    COLUMNS.into_iter().chain(GAME_COLUMNS).chain(["meta"]).chain(motifs).any(|own| own == name)
}

pub fn header(motifs: &[String], of_games: bool) -> String {
    let game = GAME_COLUMNS.into_iter().filter(|_| of_games);
    let names = COLUMNS.into_iter().chain(game).chain(motifs.iter().map(String::as_str));
    write(names.chain(["meta"]).map(inert))
}

pub fn row(entry: &Entry, motifs: &[String], of_games: bool) -> String {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let beauty = entry.beauty.as_ref();
    let points = |points: Option<f64>| cell(points.map(|points| format!("{points:.4}")));
    let line =
        entry.position().map(|position| notation::san_line(&position, &entry.line(&position)));
    let mut cells = vec![
        inert(&entry.id),
        cell(entry.fen.as_deref().map(inert)),
        entry.status.name().into(),
        cell(entry.message.as_deref().map(inert)),
        cell(entry.mate),
        cell(entry.shortest),
        entry.key_names().join(" "),
        points(entry.score()),
        cell(line),
        points(beauty.map(|beauty| beauty.main_line_score)),
        cell(beauty.map(|beauty| beauty.lines)),
        cell(beauty.map(|beauty| beauty.scored_lines)),
        inert(&entry.credit()),
        cell(entry.link().as_deref().map(inert)),
    ];
    if of_games {
        let origin = entry.origin;
        cells.extend([
            cell(origin.map(|o| o.game)),
            cell(origin.map(|o| o.ply)),
            cell(origin.map(|o| o.played)),
        ]);
    }
    cells.extend(
        motifs.iter().map(|id| points(beauty.map(|b| b.motifs.get(id).copied().unwrap_or(0.0)))),
    );
    cells.push(serde_json::to_string(&entry.meta).expect("text is plain data"));
    write(cells)
}

/// A spreadsheet would run text that starts like a formula, and a terminal would obey an escape.
fn inert(text: &str) -> String {
    let text = text.replace('\x1b', " ");
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn write(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written to");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written to")).into_owned()
}
