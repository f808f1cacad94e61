//! Finds Allumwandlung: promotions to knight, bishop, rook and queen in one solution.

use std::collections::HashMap;

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::{Move, Role};
use krasa::solver::{Attack, Defence};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{Continuation, PROMOTION_ROLES, Route, continuations, route, solution_phases};

struct Allumwandlung;
krasa::register_motif!(Allumwandlung);

impl Motif for Allumwandlung {
    fn about(&self) -> About {
        let description = "The solution needs promotions to all four pieces. A defender's \
                           promotion counts if no other on that square gets the same answer.";
        About::new("allumwandlung", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "for the theme")
            .includes(&["promotion"])
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w", 4)
            .hit(
                "Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w",
                "a7 axb1=Q axb8=Q Qe1 Qc1 Qxd2 Qxd2#",
                "Pawns become a knight on b8, a bishop on b8, a rook on b8 and a queen on b8.",
            )
            .miss(
                "Bq1BK3/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w",
                "a7 Qxd8+ Kxd8 axb1=B Rxf4+ Be4 Rxe4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let solution = problem.solution();
        if solution.count() > solution.intended() {
            return;
        }
        let needed = needed_promotions(problem);
        let mut promotions = Vec::new();
        for role in PROMOTION_ROLES {
            let Some(played) = needed
                .iter()
                .find(|played| played.promotion() == Some(role))
            else {
                return;
            };
            promotions.push((role, played.to()));
        }
        found.finding().count("points").note(|| {
            let names = promotions
                .iter()
                .map(|&(role, square)| format!("a {} on {square}", text::role(role)));
            Note::new(format!("pawns become {}", text::list(names)))
                .gist("Allumwandlung")
                .squares(promotions.iter().map(|&(_, square)| square))
        });
    }

    fn nearness(&self, problem: &Problem) -> f64 {
        let needed = needed_promotions(problem);
        let is_needed = |role: &&Role| {
            needed
                .iter()
                .any(|played| played.promotion() == Some(**role))
        };
        PROMOTION_ROLES.iter().filter(is_needed).count() as f64 / 4.0
    }
}

/// The promotions of either side in the solution for which the choice of piece matters.
fn needed_promotions(problem: &Problem) -> Vec<Move> {
    let solution = problem.solution();
    let help_lines = solution.help_lines();
    if !help_lines.is_empty() {
        return needed_in_help_play(help_lines);
    }
    let keys = solution.keys().iter().copied();
    let mut needed: Vec<Move> = keys.filter(|key| key.is_promotion()).collect();
    for phase in solution_phases(problem) {
        for next in continuations(phase) {
            if next.attack.played.is_promotion() && is_only_choice(&next) {
                needed.push(next.attack.played);
            }
        }
        for defence in phase.defences() {
            if defence.played.is_promotion() && has_own_answer(phase, defence) {
                needed.push(defence.played);
            }
        }
    }
    needed
}

/// The promotions in those lines that no other line repeats with another choice of piece.
fn needed_in_help_play(lines: &[Vec<Move>]) -> Vec<Move> {
    let squares_of = |line: &[Move]| -> Vec<_> {
        line.iter()
            .map(|played| (played.from(), played.to()))
            .collect()
    };
    let mut counts = HashMap::new();
    for line in lines {
        *counts.entry(squares_of(line)).or_insert(0) += 1;
    }
    let unique = lines.iter().filter(|line| counts[&squares_of(line)] == 1);
    unique
        .flatten()
        .copied()
        .filter(|played| played.is_promotion())
        .collect()
}

/// Whether the attacker has no other move than this promotion. A rook or bishop in place of a
/// queen is not another move.
fn is_only_choice(promotion: &Continuation) -> bool {
    let played = promotion.attack.played;
    let choices = promotion.choices();
    let is_covered_by_queen = |other: &Attack| {
        other.played.to() == played.to() && other.played.promotion() != Some(Role::Knight)
    };
    let is_queen = played.promotion() == Some(Role::Queen);
    choices.len() == 1 || (is_queen && choices.iter().all(is_covered_by_queen))
}

/// Whether all four promotions on this square defend, and no other shares an answer with this one.
fn has_own_answer(phase: &Phase, promotion: &Defence) -> bool {
    let answers: Vec<Route> = promotion
        .continuations
        .iter()
        .map(|answer| route(answer.played))
        .collect();
    let on_same_square = phase
        .defences()
        .iter()
        .filter(|other| other.played.is_promotion() && other.played.to() == promotion.played.to());
    let sharing_an_answer = on_same_square.clone().filter(|other| {
        other
            .continuations
            .iter()
            .any(|answer| answers.contains(&route(answer.played)))
    });
    // The promotion shares its answers with itself.
    on_same_square.count() == PROMOTION_ROLES.len() && sharing_an_answer.count() == 1
}
