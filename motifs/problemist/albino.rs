use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::task::Genre;

use super::common::{pawn_moves, term};

struct Albino;
krasa::register_motif!(Albino);

impl Motif for Albino {
    fn about(&self) -> About {
        let description = "One of the attacker's pawns makes all four moves from its home \
                           square: as answers to different defences, or as the key and tries.";
        About::new("albino", Scope::Problem, description)
            .term("points", "as answers in the solution")
            .term(
                "virtual",
                "as first moves, or as answers in a try or the set play",
            )
            .genres(Genre::FORCED)
            .example("8/3N4/6p1/2N3P1/2P2k1P/3r1p1B/2QP1K2/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else {
            return;
        };
        let as_answers = problem
            .phases()
            .iter()
            .filter(|phase| phase.is_thematic())
            .find_map(|phase| {
                let forced = phase
                    .defences()
                    .iter()
                    .filter(|defence| defence.continuations.len() == 1);
                Some((
                    term(phase),
                    pawn_moves(
                        forced.map(|defence| defence.continuations[0].played),
                        problem.attacker(),
                    )?,
                ))
            });
        let first_moves = analysis
            .keys
            .iter()
            .chain(&analysis.tries)
            .map(|attack| attack.played);
        if let Some((term, pawn)) =
            as_answers.or_else(|| Some(("virtual", pawn_moves(first_moves, problem.attacker())?)))
        {
            found.finding().count(term).note(|| {
                Note::new(format!(
                    "{} makes all four of its moves",
                    owned_man(problem.board(), pawn)
                ))
                .squares([pawn])
            });
        }
    }
}
