//! Finds solutions of help play that end in different mates of one kind.

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Move, Square, attacks};
use krasa::task::Genre;
use krasa::text;

use super::common::{PartLine, repeat_count, solutions_with_twins};

/// Whether a mate, which this move gives, is of some kind.
type Test = fn(&MatePicture, Move) -> bool;

/// The kinds of mate that are worth matching, each with its name.
const KINDS: [(&str, Test); 3] = [
    ("battery", |mate, last| {
        mate.checkers().without(last.to()).any() && !last.is_castle()
    }),
    ("pin", |mate, _| !mate.needed_pins().is_empty()),
    ("model", |mate, _| mate.is_model()),
];

struct MatchingMates;
krasa::register_motif!(MatchingMates);

impl Motif for MatchingMates {
    fn about(&self) -> About {
        let description = "Solutions of help play end in different mates of one kind: battery \
                           mates, pin mates or model mates.";
        About::new("matching-mates", Scope::Problem, description)
            .family(Family::HelpPlay)
            .term(
                "points",
                "for each kind, times the different mates after the first",
            )
            .term(
                "turned",
                "if one of them checks along a diagonal and another along a rank or file",
            )
            .term_title("turned", "Orthogonal and diagonal mates")
            .genres(Genre::HELPED)
            .example_of("2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5 b", "h#2")
            .hit(
                "8/8/K7/7B/3R4/4k3/5pp1/6BN b",
                "h#2: fxg1=B Ng3 Bf2 Nf5#",
                "1.gxh1=B Bh2 2.f1=N Bg1# and 1.fxg1=B Ng3 2.Bf2 Nf5# end in matching model \
                 mates.",
            )
            .miss(
                "2rr2b1/8/1p6/3k4/B3P3/2B5/2K5/2R5 b",
                "h#2: Kc4 Rb1 Rc5 Rb4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let earlier = problem.earlier_parts();
        let mut solutions: Vec<(PartLine, MatePicture)> = Vec::new();
        for solution in solutions_with_twins(problem, &earlier) {
            solutions.push((
                solution,
                MatePicture::of(&solution.part.position_after(solution.line)),
            ));
        }
        for (kind, is_of_kind) in KINDS {
            let mut matching: Vec<&(PartLine, MatePicture)> = solutions
                .iter()
                .filter(|(solution, mate)| {
                    solution
                        .line
                        .last()
                        .is_some_and(|&last| is_of_kind(mate, last))
                })
                .collect();
            matching.sort_by_key(|(_, mate)| identity(mate));
            matching.dedup_by_key(|(_, mate)| identity(mate));
            let repeats = repeat_count(matching.iter().map(|&&(solution, _)| solution));
            if repeats == 0 {
                continue;
            }
            let checks_along = |lines: fn(Square, Bitboard) -> Bitboard| {
                let mut mates = matching.iter().map(|(_, mate)| mate);
                mates.any(|mate| {
                    let sliders = mate.checkers() & mate.board().sliders();
                    lines(mate.king(), Bitboard::EMPTY).intersects(sliders)
                })
            };
            let is_turned =
                checks_along(attacks::rook_attacks) && checks_along(attacks::bishop_attacks);
            let finding = found.finding().amount("points", repeats as f64);
            finding.count_if("turned", is_turned).note(|| {
                let names = text::list(matching.iter().map(|(solution, _)| solution.name()));
                Note::new(format!("{names} end in matching {kind} mates"))
                    .squares(matching.iter().map(|(_, mate)| mate.king()))
            });
        }
    }
}

/// Two mates are the same if the king and the checkers stand on the same squares.
fn identity(mate: &MatePicture) -> (Square, Bitboard) {
    (mate.king(), mate.checkers())
}
