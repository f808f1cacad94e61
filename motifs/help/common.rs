//! The solutions that help-play themes compare.

use krasa::motif::Problem;
use krasa::shakmaty::Move;

/// Only so many solutions are compared: a problem with more is too cooked to show a theme.
const MAX_COMPARED: usize = 8;

/// One line for each solution. The lines of a helpselfmate that differ only in the forced last
/// move are one solution.
pub fn solutions<'a>(problem: &Problem<'a>) -> Vec<&'a [Move]> {
    let solution = problem.solution();
    let forced_plies = usize::from(solution.stipulation().genre().ends_with_forced_move());
    let is_same_solution =
        |a: &Vec<Move>, b: &Vec<Move>| a[..a.len() - forced_plies] == b[..b.len() - forced_plies];
    solution
        .help_lines()
        .chunk_by(is_same_solution)
        .take(MAX_COMPARED)
        .map(|lines| lines[0].as_slice())
        .collect()
}
