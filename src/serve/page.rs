//! The workbench's one page, which shares its board and views with the saved pages.

use krasa::Error;
use krasa::scoring::Profile;
use serde_json::{Value, json};

/// Pairs the path of each file under `src`, which is also its address, with its text.
macro_rules! sources {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("..", $path)))),*] };
}

/// The page's ES modules. They keep their folders, so that their relative imports work as written.
pub const SCRIPTS: &[(&str, &str)] = sources![
    "/report/page/address.js",
    "/report/page/board.js",
    "/report/page/dom.js",
    "/report/page/gallery.js",
    "/report/page/model.js",
    "/report/page/moves.js",
    "/report/page/report.js",
    "/report/page/scores.js",
    "/report/page/solution-view.js",
    "/report/page/storage.js",
    "/report/page/theme.js",
    "/serve/page/banqi.js",
    "/serve/page/editor.js",
    "/serve/page/exports.js",
    "/serve/page/forms.js",
    "/serve/page/game.js",
    "/serve/page/navigation.js",
    "/serve/page/offers.js",
    "/serve/page/results.js",
    "/serve/page/server.js",
    "/serve/page/setting.js",
    "/serve/page/workbench.js",
    "/serve/page/worksheet.js",
];

pub const STYLE: &str = concat!(
    include_str!("../report/page/page.css"),
    include_str!("page/workbench.css"),
    include_str!("page/banqi.css"),
);

/// The page's HTML.
pub fn markup() -> String {
    const REPORT: &str = include_str!("../report/page/report.html");
    const PIECES: &str = include_str!("../report/page/pieces.svg");
    include_str!("page/workbench.html")
        .replacen("<!--report-->", REPORT, 1)
        .replacen("<!--pieces-->", PIECES, 1)
}

/// What the page's forms offer, as JSON: the name of the user's own weights, the motifs, and
/// whether there is dark chess.
pub fn choices(own_weights: Option<&std::path::Path>) -> Result<String, Error> {
    let profile = Profile::load(own_weights.unwrap_or("problemist".as_ref()))?;
    let catalogue = krasa::scoring::Catalogue::new(&profile)?.to_json();
    let motifs: Vec<Value> = catalogue
        .lines()
        .filter_map(|line| line.parse::<Value>().ok())
        .map(|motif| json!({ "id": motif["id"], "title": motif["title"], "family": motif["family"] }))
        .collect();
    let choices = json!({
        "own": own_weights.map(|_| profile.name()),
        "motifs": motifs,
        "banqi": cfg!(feature = "banqi"),
    });
    Ok(choices.to_string())
}
