//! Puts a report's data, markup, style sheet and script into one HTML file that needs no network.

use serde_json::Value;

use super::diagram;

const SCRIPT: &str = concat!(
    include_str!("page/model.js"),
    include_str!("page/address.js"),
    include_str!("page/board.js"),
    include_str!("page/moves.js"),
    include_str!("page/scores.js"),
    include_str!("page/study.js"),
    include_str!("page/gallery.js"),
    include_str!("page/report.js"),
    include_str!("page/saved.js"),
);

/// Returns the HTML page that shows the report in `data`.
pub(super) fn render(data: &Value) -> String {
    // With `<` escaped, no user's text can close the element that holds the data.
    let inert_data = data.to_string().replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a slot.
    include_str!("page/page.html")
        .replacen("/*style*/", include_str!("page/page.css"), 1)
        .replacen("<!--report-->", include_str!("page/report.html"), 1)
        .replacen("<!--pieces-->", diagram::PIECES, 1)
        .replacen("/*script*/", SCRIPT, 1)
        .replacen("/*data*/", &inert_data, 1)
}
