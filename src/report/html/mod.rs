//! Gathers the data for the HTML page, which is one self-contained file. `page/model.js` has the
//! same data as types.
//!
//! Users' text reaches the page only as JSON, and its script sets that as text, never as markup.

mod entry;
mod games;
#[cfg(feature = "workbench")]
pub mod merge;
mod place_in_game;
pub mod saved_page;
mod steps;
#[cfg(feature = "workbench")]
pub mod trial;

use serde_json::{Value, json};

use self::entry::PageEntry;
use self::games::Games;
use super::writer::Writer;
use super::{json, motifs, setting};
use crate::batch::results::entry::Entry;
use crate::scoring::{Profile, WeightedMotif};

/// The version of the data. The workbench stores it, so a change needs a migration there.
const FORMAT: u32 = 2;
/// The lines of printed solutions on a page, which its entries share.
const LINES_PER_PAGE: usize = 20_000;
/// The bounds on an entry's share, which holds for each section of its solution.
const MIN_LINES_PER_SECTION: usize = 30;
const MAX_LINES_PER_SECTION: usize = 400;

/// The page for `entries`, which were chosen from `offered` many.
pub fn page(entries: &[Entry], profile: &Profile, offered: usize, writer: &Writer) -> String {
    let data = data(entries, entries.len(), profile, writer);
    render(data, offered, writer)
}

/// The page with this data, whose entries were chosen from `offered` many. A bare writer gets only the
/// data, as JSON.
pub fn render(mut data: Value, offered: usize, writer: &Writer) -> String {
    data["offered"] = offered.into();
    if writer.bare {
        return crate::text::to_json(&data);
    }
    saved_page::render(&data)
}

/// The data of `entries`, on a page that has `entry_count` in all.
///
/// For a bare writer each entry also has its record and its setting, so that the workbench can export
/// it and edit it.
pub fn data(entries: &[Entry], entry_count: usize, profile: &Profile, writer: &Writer) -> Value {
    let share = LINES_PER_PAGE / entry_count.max(1);
    let max_lines = share.clamp(MIN_LINES_PER_SECTION, MAX_LINES_PER_SECTION);
    let mut games = Games::default();
    let mut shown = Vec::new();
    for entry in entries {
        let mut first = PageEntry::of_answer(&entry.answer, max_lines);
        let twins = entry.twins.iter();
        first.twins = twins
            .map(|twin| PageEntry::of_answer(twin, max_lines))
            .collect();
        if let Some(place) = &mut first.game {
            place.index = games.add(&entry.answer);
        }
        if writer.bare {
            first.record = Some(json::line(entry, &Writer::default(), profile));
            first.setting = setting::of_entry(entry);
        }
        shown.push(first);
    }
    json!({
        "format": FORMAT,
        "puzzle": writer.puzzle,
        "profile": profile_json(profile),
        "entries": shown,
        "games": games.into_entries(),
    })
}

/// The motifs and their weights, from which the page computes scores as its sliders move.
fn profile_json(profile: &Profile) -> Value {
    let motif_json = |weighted: &WeightedMotif| {
        json!({
            "id": weighted.about.id,
            "title": weighted.about.title,
            "description": weighted.about.description,
            "enabled": weighted.enabled,
            "terms": motifs::terms_json(weighted),
            "toml": weighted.to_toml(),
        })
    };
    json!({
        "name": profile.name(),
        "floor": profile.floor,
        "toml": profile.settings_toml(),
        "motifs": profile.motifs.iter().map(motif_json).collect::<Vec<_>>(),
    })
}
