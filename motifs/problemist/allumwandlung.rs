use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Move, Role};
use krasa::solver::Attack;
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{follow_ups, route};

struct Allumwandlung;
krasa::register_motif!(Allumwandlung);

impl Motif for Allumwandlung {
    fn about(&self) -> About {
        let description = "The solution needs promotions to all four pieces. A defender's promotion counts if no \
            other on that square gets the same answer.";
        About::new("allumwandlung", Scope::Problem, description)
            .term("points", "for the theme")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let solution = problem.solution();
        if solution.count() > solution.intended() {
            return;
        }
        let helped = solution
            .help_lines()
            .iter()
            .flatten()
            .chain(solution.keys());
        let mut needed: Vec<Move> = helped
            .copied()
            .filter(|played| played.is_promotion())
            .collect();
        for phase in problem.phases().iter().filter(|phase| phase.is_actual()) {
            for (reply, attack) in
                follow_ups(phase).filter(|(_, attack)| attack.played.is_promotion())
            {
                let others = reply.map_or(
                    phase.attack().map_or(&[][..], |attack| &attack.threats),
                    |reply| &reply.continuations,
                );
                let is_queen_too = |other: &Attack| {
                    attack.played.promotion() == Some(Role::Queen)
                        && other.played.to() == attack.played.to()
                        && other.played.promotion() != Some(Role::Knight)
                };
                needed.extend(
                    (others.len() == 1 || others.iter().all(is_queen_too)).then_some(attack.played),
                );
            }
            let promotions = phase
                .defences()
                .iter()
                .filter(|defence| defence.played.is_promotion());
            for defence in promotions.clone() {
                let answers = |of: &krasa::solver::Defence| {
                    of.continuations
                        .iter()
                        .map(|next| route(next.played))
                        .collect::<Vec<_>>()
                };
                let siblings = promotions
                    .clone()
                    .filter(|other| other.played.to() == defence.played.to());
                let alike = siblings.clone().filter(|other| {
                    answers(other)
                        .iter()
                        .any(|answer| answers(defence).contains(answer))
                });
                needed.extend(
                    (siblings.count() == 4 && alike.count() == 1).then_some(defence.played),
                );
            }
        }
        let each = Role::ALL[1..5].iter().map(|&role| {
            needed
                .iter()
                .find(|played| played.promotion() == Some(role))
                .map(|played| (role, played.to()))
        });
        if let Some(all) = each.collect::<Option<Vec<_>>>() {
            found.finding().count("points").note(|| {
                let list = text::list(
                    all.iter()
                        .map(|(role, square)| format!("a {} on {square}", text::role(*role))),
                );
                Note::new(format!("pawns become {list}"))
                    .gist("Allumwandlung")
                    .squares(all.iter().map(|(_, square)| *square))
            });
        }
    }
}
