//! Measures how deep and how long the attacker is behind if his first offer is taken.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Problem, Scope};
use krasa::play::VariationKind;
use krasa::shakmaty::{Chess, Move, Position, Role};
use krasa::task::Aim;
use krasa::text;

use super::common::lead;

/// After so many moves without the material, more of them say nothing new.
const MAX_MOVES: usize = 5;

struct Investment;
krasa::register_motif!(Investment);

impl Motif for Investment {
    fn about(&self) -> About {
        let description = "Material is really given: if the first move's offer is taken, the \
                           attacker plays on with less than he had.";
        About::new("investment", Scope::Ply, description)
            .family(Family::Combinations)
            .commonplace()
            .term(
                "points",
                "if he is more than a pawn down after his next move",
            )
            .term(
                "depth",
                "for each point of material that he is down at most",
            )
            .term(
                "moves",
                "for each move, up to five, after which he is still down",
            )
            .term_title("depth", "Depth of an investment")
            .term_title("moves", "Length of an investment")
            .aims(Aim::OPEN)
            .example_play(
                "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ",
                "+",
                "Bxh7+ Kxh7 Ng5+ Kg8 Qh5",
            )
            .hit(
                "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R2QK2R w KQ",
                "+: Bxh7+ Kxh7 Ng5+ Kg8 Qh5",
                "After 1...Kxh7, White plays 2 moves with up to 2 points of material less than \
                 before.",
            )
            .miss("6r1/kn4Q1/1pp5/7p/1Nq5/8/P5P1/1R5K w", "+: Nxc6+ Qxc6 Qxg8")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let problem = ply.problem();
        let Some(line) = (ply.number() == 1)
            .then(|| line_of_acceptance(ply))
            .flatten()
        else {
            return;
        };
        let deficits = deficits(problem, ply.before(), line);
        let depth = deficits.iter().copied().fold(0.0, f64::max);
        if deficits.is_empty() {
            return;
        }
        found
            .finding()
            .count("points")
            .amount("depth", depth)
            .amount("moves", deficits.len().min(MAX_MOVES) as f64)
            .note(|| {
                let taken = problem.moves_name(ply.after(), &line[1..2]);
                let moves = text::counted(deficits.len(), "move");
                let side = text::side(ply.mover());
                let text = format!(
                    "after {taken}, {side} plays {moves} with up to {depth} points of material \
                     less than before"
                );
                Note::new(text).gist("play with less material")
            });
    }
}

/// The line in which the first move's offer is taken: the main line, or else the variation that is
/// best for the defender.
fn line_of_acceptance<'a>(first: &Ply<'a>) -> Option<&'a [Move]> {
    let problem = first.problem();
    let play = problem.play()?;
    let offer = problem.values().en_prise(first.before(), first.played())?;
    let accepts = |reply: &Move| reply.is_capture() && reply.to() == offer.square;
    if play.main_line.get(1).is_some_and(accepts) && play.main_line.len() > 2 {
        return Some(&play.main_line);
    }
    Some(&play.variation(VariationKind::Accepted)?.moves)
}

/// How far the attacker is behind after each of his later moves, as long as that is more than a pawn.
fn deficits(problem: &Problem, start: &Chess, line: &[Move]) -> Vec<f64> {
    let mut deficits = Vec::new();
    let mut position = start.clone();
    for (index, &played) in line.iter().enumerate() {
        position.play_unchecked(played);
        if index == 0 || index % 2 == 1 {
            continue;
        }
        // What the defender can take back at once has not been regained.
        let recapture = problem.values().best_exchange(&position, Some(played.to()));
        let loss = if played.is_capture() {
            recapture.min(problem.values().gain(played))
        } else {
            0.0
        };
        let deficit = lead(problem, start) - lead(problem, &position) + loss;
        if deficit <= problem.value(Role::Pawn) {
            break;
        }
        deficits.push(deficit);
    }
    deficits
}
