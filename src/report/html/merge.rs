//! Makes one page of the pages that several shards have written.

use indexmap::IndexSet;
use serde_json::Value;

use super::games::MAX_GAMES;

/// The data of one page with the entries of all `pages`. For each of its entries, `sources` has the
/// index of the page whose next entry it is. The pages must have no game in common.
pub fn merge(mut pages: Vec<Value>, sources: &[usize]) -> Value {
    let mut entries = Vec::new();
    let mut entries_taken = vec![0; pages.len()];
    // Each game, by the index of its page and its index there.
    let mut games = IndexSet::new();
    for &page in sources {
        let mut entry = pages[page]["entries"][entries_taken[page]].take();
        entries_taken[page] += 1;
        if let Some(old_index) = entry["game"]["index"].as_u64() {
            let (index, _) = games.insert_full((page, old_index as usize));
            entry["game"]["index"] = (index < MAX_GAMES).then_some(index).into();
        }
        entries.push(entry);
    }
    games.truncate(MAX_GAMES);
    let take_game = |(page, index): (usize, usize)| pages[page]["games"][index].take();
    let games: Vec<Value> = games.into_iter().map(take_game).collect();

    let mut merged = pages.swap_remove(0);
    merged["entries"] = entries.into();
    merged["games"] = games.into();
    merged
}
