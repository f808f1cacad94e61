//! Finds solutions of help play that use different moves to the same effect, step by step.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, guards};
use krasa::shakmaty::{Chess, Move, Position, Role, attacks};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::super::problemist::common::group_alike;
use super::common::{PartLine, repeat_count, solutions_with_twins};

const MIN_SHARED_EFFECTS: usize = 2;

struct MatchingSolutions;
krasa::register_motif!(MatchingSolutions);

impl Motif for MatchingSolutions {
    fn about(&self) -> About {
        let description = "Two solutions of help play make different moves, and yet do the same \
                           things at the same steps: capture, promote, check, fire a battery, \
                           move the king, block its flight, move one man again or give him up. \
                           They must agree in two such things, and differ in no more than they \
                           agree in. A twin is compared with the earlier parts too.";
        About::new("matching-solutions", Scope::Problem, description)
            .family(Family::HelpPlay)
            .term("points", "for each solution that matches an earlier one")
            .term(
                "effect",
                "for each capture, promotion or sacrifice that is matched",
            )
            .term(
                "pairs",
                "if the solutions fall into two matching sets or more",
            )
            .term_title("effect", "Matched effects")
            .term_title("pairs", "Solutions in pairs")
            .genres(Genre::HELPED)
            .aims(Aim::ALL)
            .example_of("2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5 b", "h#2")
            .hit(
                "2rr2b1/8/1p6/3k4/B7/2B1P3/2K5/2R5 b",
                "h#2: Kc5 Be5 Rd5 Kb3#",
                "1.Kc4 Ba5 2.Bd5 Kd2# and 1.Kc5 Be5 2.Rd5 Kb3# match each other.",
            )
            .miss(
                "2rr2b1/8/1p6/3k4/B3P3/2B5/2K5/2R5 b",
                "h#2: Kc4 Rb1 Rc5 Rb4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let earlier = problem.earlier_parts();
        let solutions = solutions_with_twins(problem, &earlier).into_iter();
        let mut sets = group_alike(solutions.map(Solution::new), Solution::matches);
        let repeats = |set: &[Solution]| repeat_count(set.iter().map(|solution| solution.of_part));
        sets.retain(|set| repeats(set) > 0);
        for (index, set) in sets.iter().enumerate() {
            let is_shared =
                |effect: &&(usize, Effect)| set.iter().all(|other| other.effects.contains(effect));
            let shared = set[0].effects.iter().filter(is_shared);
            let material = shared.filter(|(_, effect)| {
                matches!(
                    effect,
                    Effect::Capture | Effect::Promotion | Effect::Sacrifice
                )
            });
            let further = repeats(set) as f64;
            found
                .finding()
                .amount("points", further)
                .amount("effect", further * material.count() as f64)
                .count_if("pairs", index == 1)
                .note(|| {
                    let names = text::list(set.iter().map(|solution| solution.of_part.name()));
                    Note::new(format!("{names} match each other"))
                });
        }
    }
}

/// Something that a move does, apart from who makes it and where.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Capture,
    Promotion,
    /// A check before the last move.
    Check,
    Battery,
    KingMove,
    /// The man stays on a square that his king would need at the end.
    SelfBlock,
    /// The man has moved before.
    SecondMove,
    /// The man is captured where he lands.
    Sacrifice,
}

struct Solution<'p, 'a> {
    of_part: PartLine<'p, 'a>,
    /// Each with the index of its ply.
    effects: Vec<(usize, Effect)>,
}

impl<'p, 'a> Solution<'p, 'a> {
    fn new(of_part: PartLine<'p, 'a>) -> Solution<'p, 'a> {
        Solution {
            of_part,
            effects: effects_of(of_part.part, of_part.line),
        }
    }

    fn matches(&self, other: &Solution) -> bool {
        let shared = self
            .effects
            .iter()
            .filter(|effect| other.effects.contains(effect))
            .count();
        let differing = self.effects.len() + other.effects.len() - 2 * shared;
        let shares_move = self
            .of_part
            .line
            .iter()
            .zip(other.of_part.line)
            .any(|(own, other)| own == other);
        !shares_move && shared >= MIN_SHARED_EFFECTS && differing <= shared
    }
}

/// The effects of the moves of a line.
fn effects_of(problem: &Problem, line: &[Move]) -> Vec<(usize, Effect)> {
    let mut effects = Vec::new();
    for (ply, &played) in line.iter().enumerate() {
        let position = problem.position_after(&line[..=ply]);
        let square = played.to();
        let mut later = line[ply + 1..].iter();
        let next_move_there =
            later.find(|later| later.from() == Some(square) || later.to() == square);
        let has_moved = line[..ply]
            .iter()
            .any(|earlier| Some(earlier.to()) == played.from());
        let tests = [
            (Effect::Capture, played.is_capture()),
            (Effect::Promotion, played.is_promotion()),
            (Effect::Check, position.is_check() && ply + 1 < line.len()),
            (
                Effect::Battery,
                position.checkers().without(square).any() && !played.is_castle(),
            ),
            (Effect::KingMove, played.role() == Role::King),
            (Effect::SecondMove, has_moved),
            (
                Effect::Sacrifice,
                next_move_there.is_some_and(|later| later.to() == square),
            ),
        ];
        effects.extend(
            tests
                .into_iter()
                .filter(|&(_, holds)| holds)
                .map(|(effect, _)| (ply, effect)),
        );
    }
    let end = problem.position_after(line);
    effects.extend(self_blocks(&end, line).map(|ply| (ply, Effect::SelfBlock)));
    effects
}

/// The indices of the plies whose men block a flight in the position at the `end` of the line.
fn self_blocks(end: &Chess, line: &[Move]) -> impl Iterator<Item = usize> {
    let board = end.board();
    let king_field = board.king_of(end.turn()).map(attacks::king_attacks);
    let blocked = king_field.unwrap_or_default() & end.us();
    blocked
        .into_iter()
        .filter(|&square| guards(board, end.turn(), square).is_empty())
        .filter_map(|square| line.iter().rposition(|played| played.to() == square))
}
