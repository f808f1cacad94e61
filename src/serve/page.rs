//! The files of the workbench's one page. It shares its board and views with the saved pages.

/// Pairs the name of each file in a folder with its text.
macro_rules! files {
    ($folder:literal: $($name:literal,)*) => { &[$(($name, include_str!(concat!($folder, $name)))),*] };
}

/// The page's own ES modules.
pub const MODULES: &[(&str, &str)] = files!["page/":
    "analysis.js",
    "banqi-men.js",
    "banqi.js",
    "cards.js",
    "choices.js",
    "collection.js",
    "compose.js",
    "editor.js",
    "examples.js",
    "exports.js",
    "forms.js",
    "game.js",
    "home.js",
    "importing.js",
    "items.js",
    "library.js",
    "match.js",
    "messages.js",
    "migration.js",
    "offers.js",
    "old-report.js",
    "palette.js",
    "problem.js",
    "requests.js",
    "results.js",
    "scheme-board.js",
    "scheme-play.js",
    "script.js",
    "search-slot.js",
    "server.js",
    "setting.js",
    "sharing.js",
    "sources.js",
    "store.js",
    "suggestions.js",
    "taste.js",
    "transforms.js",
    "versions.js",
    "workbench.js",
    "worksheet.js",
];

/// The files that a new user can try.
pub const SAMPLES: &[(&str, &str)] = files!["../../samples/":
    "brilliancies.pgn",
    "games.pgn",
    "problems.epd",
    "studies.pgn",
];

pub const STYLE: &str = concat!(
    include_str!("../report/page/page.css"),
    include_str!("page/workbench.css"),
    include_str!("page/banqi.css"),
);

/// The page's HTML.
pub fn markup() -> String {
    const TEMPLATES: &str = include_str!("../report/page/templates.html");
    const PIECES: &str = include_str!("../report/page/pieces.svg");
    include_str!("page/workbench.html")
        .replacen("<!--templates-->", TEMPLATES, 1)
        .replacen("<!--pieces-->", PIECES, 1)
}
