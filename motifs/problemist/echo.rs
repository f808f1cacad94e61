//! Finds the same pure mate with the king on two different squares.

use krasa::motif::{About, Findings, MatePicture, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Role, Square};
use krasa::task::{Aim, Genre};

struct Echo;
krasa::register_motif!(Echo);

impl Motif for Echo {
    fn about(&self) -> About {
        let description = "The same pure mate appears with the king on two different squares: \
                           the attacker's men that take part stand alike, shifted, turned or \
                           mirrored.";
        About::new("echo", Scope::Problem, description)
            .term("points", "for the echo")
            .term("chameleon", "if the two squares differ in colour")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/p7/8/k7/2K5/8/8/1R6 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let pure_mates = problem.mates().iter().filter(|mate| mate.is_pure());
        let mut mates: Vec<(Vec<RelativeMan>, Square)> = pure_mates
            .map(|mate| (canonical_pattern(mate), mate.king()))
            .collect();
        // Sorting puts mates with the same pattern side by side.
        mates.sort_unstable();
        mates.dedup();
        let echoes = mates
            .array_windows()
            .filter(|[(pattern, _), (next_pattern, _)]| pattern == next_pattern)
            .map(|[(_, king), (_, next_king)]| [*king, *next_king]);
        let is_chameleon = |[first, second]: &[Square; 2]| first.is_light() != second.is_light();
        if let Some(kings) = echoes.max_by_key(is_chameleon) {
            let finding = found.finding().count("points");
            finding
                .count_if("chameleon", is_chameleon(&kings))
                .note(|| {
                    let [first, second] = kings;
                    Note::new(format!("the mate on {first} is echoed on {second}")).squares(kings)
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
