//! Finds the Babson task: each of a defending pawn's four promotions is answered by the same
//! promotion.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Role;
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{PROMOTION_ROLES, Shown, thematic_solution_phases};

struct Babson;
krasa::register_motif!(Babson);

impl Motif for Babson {
    fn about(&self) -> About {
        let description = "A defending pawn promotes to each of the four pieces, and each time \
                           the attacker answers by promoting to the same piece, and to no other.";
        About::new("babson", Scope::Problem, description)
            .title("Babson task")
            .family(Family::Variations)
            .term("points", "for the task")
            .includes(&["allumwandlung", "promotion"])
            .genres(Genre::FORCED)
            .example("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w", 4)
            .hit(
                "Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w",
                "a7 axb1=Q axb8=Q Qe1 Qc1 Qxd2 Qxd2#",
                "After 1.a7, each promotion is matched: 1...axb1=Q 2.axb8=Q, 1...axb1=N 2.axb8=N, \
                 1...axb1=R 2.axb8=R and 1...axb1=B 2.axb8=B.",
            )
            .miss(
                "Bq1BK3/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w",
                "a7 Qxd8+ Kxd8 axb1=B Rxf4+ Be4 Rxe4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_solution_phases(problem) {
            let matched: Vec<&Defence> = phase
                .defences()
                .iter()
                .filter(|defence| is_answered_by_same_promotion(defence))
                .collect();
            for &queening in &matched {
                if queening.played.promotion() != Some(Role::Queen) {
                    continue;
                }
                let by_same_pawn_move = matched.iter().filter(|other| {
                    other.played.from() == queening.played.from()
                        && other.played.to() == queening.played.to()
                });
                if by_same_pawn_move.clone().count() == PROMOTION_ROLES.len() {
                    found
                        .finding()
                        .count("points")
                        .shown_after(phase, by_same_pawn_move.clone().copied())
                        .note(|| {
                            let names =
                                by_same_pawn_move.map(|defence| phase.variation_name(defence));
                            let text = format!(
                                "{}, each promotion is matched: {}",
                                phase.name(),
                                text::list(names)
                            );
                            Note::new(text).gist("the Babson task")
                        });
                    return;
                }
            }
        }
    }
}

/// Whether some answer promotes, and every answer that does chooses the defence's piece.
fn is_answered_by_same_promotion(defence: &Defence) -> bool {
    let mut promotions = defence
        .continuations
        .iter()
        .filter_map(|answer| answer.played.promotion())
        .peekable();
    promotions.peek().is_some() && promotions.all(|role| Some(role) == defence.played.promotion())
}
