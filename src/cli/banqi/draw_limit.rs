//! How many quiet plies the engine may count on to draw, when another program is the referee.

/// The tournaments' client never states its limit. This is the one in its transcripts.
const ASSUMED_LIMIT: u32 = 60;
/// A draw that is not certain is kept so many plies away, or the engine would give men away just
/// before it.
const MARGIN: u32 = 10;

/// The limit for a search after `clock` quiet plies. A stated limit that has been passed was wrong,
/// since the game is still on.
pub fn for_search(stated: Option<u32>, clock: u32) -> u32 {
    match stated {
        Some(limit) if clock < limit => limit,
        _ => ASSUMED_LIMIT.max(clock.saturating_add(MARGIN)),
    }
}
