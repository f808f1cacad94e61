//! Puts a report's data, markup, style sheet and scripts into one HTML file that needs no network.
//!
//! The scripts stay ES modules. An import map gives each a `data:` address that holds its text.

use serde_json::{Map, Value, json};

use crate::report::svg_board;

/// Pairs the name of each file in `page` with its text.
macro_rules! sources {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

/// The ES modules that a saved page needs. The workbench uses them too.
pub const MODULES: &[(&str, &str)] = sources![
    "address.js",
    "board.js",
    "breakdown.js",
    "column.js",
    "dom.js",
    "dragging.js",
    "findings.js",
    "gallery.js",
    "men.js",
    "model.js",
    "move-input.js",
    "moves.js",
    "play-tree.js",
    "puzzle.js",
    "report.js",
    "saved.js",
    "sliders.js",
    "stepper.js",
    "storage.js",
    "study.js",
    "theme.js",
    "ticks.js",
    "verdict.js",
    "weights.js",
    "words.js",
];

/// Where the data goes in the page.
const DATA_SLOT: &str = "/*data*/";

/// Returns the HTML page that shows the report in `data`.
pub(super) fn render(data: &Value) -> String {
    // The data goes in last, so that nothing in it is taken for a slot.
    template().replacen(DATA_SLOT, &json_for_script_element(data), 1)
}

/// The page with all but its data.
pub fn template() -> String {
    include_str!("../page/page.html")
        .replacen("/*style*/", include_str!("../page/page.css"), 1)
        .replacen(
            "<!--templates-->",
            include_str!("../page/templates.html"),
            1,
        )
        .replacen("<!--pieces-->", svg_board::PIECES, 1)
        .replacen("/*modules*/", &json_for_script_element(&import_map()), 1)
}

/// Maps the name `krasa/board.js`, and so on, to each module's text. A module at a `data:` address
/// has no folder, so its imports are changed to those names.
fn import_map() -> Value {
    let mut imports = Map::new();
    for (name, source) in MODULES {
        let source = source.replace(" from \"./", " from \"krasa/");
        imports.insert(format!("krasa/{name}"), data_url(&source).into());
    }
    json!({ "imports": imports })
}

/// A `data:` URL for a script. Only `%`, `#` and newlines are escaped, since a browser would decode
/// the first, cut the URL at the second and drop the third.
fn data_url(script: &str) -> String {
    let escaped = script
        .replace('%', "%25")
        .replace('#', "%23")
        .replace('\n', "%0A");
    format!("data:text/javascript;charset=utf-8,{escaped}")
}

/// JSON for a `<script>` element. With `<` escaped, no text in it can close the element.
fn json_for_script_element(value: &Value) -> String {
    crate::text::to_json(value).replace('<', "\\u003c")
}
