//! The solutions that help-play themes compare.

use krasa::motif::Problem;
use krasa::shakmaty::Move;
use krasa::task::Genre;

/// A problem with more is cooked beyond any theme.
const MAX_COMPARED: usize = 8;

/// One line for each solution, without the other last moves of a helpselfmate.
pub fn solutions<'a>(problem: &Problem<'a>) -> Vec<&'a [Move]> {
    let forced = usize::from(problem.solution().stipulation().genre() == Genre::HelpSelf);
    let lines = problem
        .solution()
        .help_lines()
        .chunk_by(|a, b| a[..a.len() - forced] == b[..b.len() - forced]);
    lines
        .take(MAX_COMPARED)
        .map(|alike| &alike[0][..])
        .collect()
}
