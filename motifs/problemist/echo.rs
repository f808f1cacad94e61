//! Finds the same pure mate with the king on two different squares.

use std::collections::BTreeMap;

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Role, Square};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{Shown, SolutionLine, final_lines};

struct Echo;
krasa::register_motif!(Echo);

impl Motif for Echo {
    fn about(&self) -> About {
        let description = "The same pure mate appears with the king on two different squares: \
                           the attacker's men that take part stand alike, shifted, turned or \
                           mirrored.";
        About::new("echo", Scope::Problem, description)
            .family(Family::MatePictures)
            .term("points", "for the echo")
            .term("chameleon", "if the two squares differ in colour")
            .term_title("chameleon", "Chameleon echo")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/p7/8/k7/2K5/8/8/1R6 w", 3)
            .hit(
                "8/p7/8/k7/2K5/8/8/1R6 w",
                "Rb2 Ka6 Kc5 Ka5 Ra2#",
                "The same mate is given on a4 and a5.",
            )
            .miss("8/p7/8/k7/2K5/2P5/8/1R6 w", "Rb2 Ka6 Kc5 Ka5 Ra2#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut by_pattern: BTreeMap<Vec<RelativeMan>, Vec<(Square, SolutionLine)>> =
            BTreeMap::new();
        for line in final_lines(problem) {
            let mate = MatePicture::of(&line.end);
            if mate.is_pure() {
                by_pattern
                    .entry(canonical_pattern(&mate))
                    .or_default()
                    .push((mate.king(), line));
            }
        }
        let mut echoes = Vec::new();
        let mut lines = Vec::new();
        for mates in by_pattern.into_values() {
            let kings: Bitboard = mates.iter().map(|&(king, _)| king).collect();
            if kings.more_than_one() {
                echoes.push(kings);
                lines.extend(mates.into_iter().map(|(_, line)| line));
            }
        }
        let is_chameleon = |kings: &Bitboard| {
            kings.intersects(Bitboard::LIGHT_SQUARES) && kings.intersects(Bitboard::DARK_SQUARES)
        };
        if let Some(kings) = echoes.into_iter().max_by_key(is_chameleon) {
            let finding = found
                .finding()
                .count("points")
                .count_if("chameleon", is_chameleon(&kings));
            finding.shown_along(&lines).note(|| {
                let aim = problem.solution().stipulation().aim().name();
                Note::new(format!("the same {aim} is given on {}", text::list(kings)))
                    .squares(kings)
            });
        }
    }
}

/// A man, placed by its offset from the mated king.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RelativeMan {
    files: i32,
    ranks: i32,
    role: Option<Role>,
}

/// The mating side's men that take part, in whichever of the board's eight symmetries sorts
/// first. Mates that are shifted, turned or mirrored copies of each other get the same pattern.
fn canonical_pattern(mate: &MatePicture) -> Vec<RelativeMan> {
    let king = mate.king();
    let participants = mate.participants() & mate.board().by_color(!mate.mated());
    let mut patterns = Vec::new();
    for is_transposed in [false, true] {
        for (file_sign, rank_sign) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
            let mut pattern = Vec::new();
            for square in participants {
                let mut files = square.file() - king.file();
                let mut ranks = square.rank() - king.rank();
                if is_transposed {
                    std::mem::swap(&mut files, &mut ranks);
                }
                pattern.push(RelativeMan {
                    files: files * file_sign,
                    ranks: ranks * rank_sign,
                    role: mate.board().role_at(square),
                });
            }
            pattern.sort_unstable();
            patterns.push(pattern);
        }
    }
    patterns.into_iter().min().unwrap_or_default()
}
