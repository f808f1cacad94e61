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

/// A solution of this part or of an earlier one.
#[derive(Clone, Copy)]
pub struct PartLine<'p, 'a> {
    pub part: &'p Problem<'a>,
    pub line: &'a [Move],
    pub is_earlier: bool,
}

impl PartLine<'_, '_> {
    /// Its notation, which says if it solves an earlier part.
    pub fn name(&self) -> String {
        let name = self.part.line_name(self.line);
        if self.is_earlier {
            name + " of an earlier part"
        } else {
            name
        }
    }
}

/// The solutions of the `earlier` parts, and then the problem's own.
pub fn solutions_with_twins<'p, 'a>(
    problem: &'p Problem<'a>,
    earlier: &'p [Problem<'a>],
) -> Vec<PartLine<'p, 'a>> {
    let parts = earlier
        .iter()
        .map(|part| (part, true))
        .chain([(problem, false)]);
    let mut lines = Vec::new();
    for (part, is_earlier) in parts {
        lines.extend(solutions(part).into_iter().map(|line| PartLine {
            part,
            line,
            is_earlier,
        }));
    }
    lines
}

/// How many of the problem's own solutions in a set repeat one that comes before them.
pub fn repeat_count<'p, 'a: 'p>(set: impl IntoIterator<Item = PartLine<'p, 'a>>) -> usize {
    let (earlier, own): (Vec<_>, Vec<_>) =
        set.into_iter().partition(|solution| solution.is_earlier);
    own.len().saturating_sub(usize::from(earlier.is_empty()))
}
