//! The workbench's one page, which shares its board and views with the saved pages.

use krasa::Error;
use krasa::scoring::Profile;
use serde_json::json;

macro_rules! joined {
    ($($file:literal),* $(,)?) => { concat!($(include_str!($file)),*) };
}

/// The page's scripts: the path at which each is served, and its text.
pub const SCRIPTS: &[(&str, &str)] = &[("/workbench.js", SCRIPT)];

const SCRIPT: &str = joined!(
    "../report/page/model.js",
    "../report/page/address.js",
    "../report/page/board.js",
    "../report/page/moves.js",
    "../report/page/scores.js",
    "../report/page/study.js",
    "../report/page/gallery.js",
    "../report/page/report.js",
    "page/server.js",
    "page/setting.js",
    "page/editor.js",
    "page/results.js",
    "page/worksheet.js",
    "page/game.js",
    "page/banqi.js",
    "page/workbench.js",
);
pub const STYLE: &str = joined!(
    "../report/page/page.css",
    "page/workbench.css",
    "page/banqi.css"
);

pub fn markup() -> String {
    include_str!("page/workbench.html")
        .replacen(
            "<!--report-->",
            include_str!("../report/page/report.html"),
            1,
        )
        .replacen(
            "<!--pieces-->",
            include_str!("../report/page/pieces.svg"),
            1,
        )
}

/// What the page's forms offer.
pub fn choices(own_weights: Option<&std::path::Path>) -> Result<String, Error> {
    let own = own_weights.map(Profile::load).transpose()?;
    let motifs =
        krasa::scoring::Catalogue::new(own.as_ref().unwrap_or(&Profile::load("problemist")?))?
            .to_json();
    let ids = motifs
        .lines()
        .filter_map(|line| line.parse::<serde_json::Value>().ok())
        .map(|motif| motif["id"].clone());
    Ok(json!({ "own": own.as_ref().map(Profile::name), "motifs": ids.collect::<Vec<_>>(), "banqi": cfg!(feature = "banqi") })
        .to_string())
}
