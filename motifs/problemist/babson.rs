use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Role;
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{route, shown_by};

struct Babson;
krasa::register_motif!(Babson);

impl Motif for Babson {
    fn about(&self) -> About {
        let description = "A defending pawn promotes to each of the four pieces, and each time the attacker answers \
            by promoting to the same piece, and to no other.";
        About::new("babson", Scope::Problem, description)
            .term("points", "for the task")
            .genres(Genre::FORCED)
            .example("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let is_matched = |defence: &&Defence| {
            let mut promotions = defence
                .continuations
                .iter()
                .filter_map(|answer| answer.played.promotion())
                .peekable();
            promotions.peek().is_some()
                && promotions.all(|role| Some(role) == defence.played.promotion())
        };
        for phase in problem.phases().iter().filter(|phase| phase.is_actual()) {
            let matched: Vec<&Defence> = phase.defences().iter().filter(is_matched).collect();
            for queen in matched
                .iter()
                .filter(|defence| defence.played.promotion() == Some(Role::Queen))
            {
                let (from, to, _) = route(queen.played);
                let four = matched
                    .iter()
                    .filter(|other| (other.played.from(), other.played.to()) == (Some(from), to));
                if four.clone().count() == 4 {
                    return found.finding().count("points").note(|| {
                        let variations =
                            text::list(four.map(|defence| phase.variation_name(defence)));
                        Note::new(format!(
                            "{}, each promotion is matched: {variations}",
                            phase.name()
                        ))
                        .gist("the Babson task")
                        .shown_by(shown_by(phase, Some(queen)))
                    });
                }
            }
        }
    }
}
