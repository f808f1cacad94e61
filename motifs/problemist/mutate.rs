//! Finds a mutate: a complete block whose waiting key changes at least one set answer.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, Stage};
use krasa::shakmaty::Position;
use krasa::solver::{Attack, Defence};

use super::common::{Answer, route};

struct Mutate;
krasa::register_motif!(Mutate);

impl Motif for Mutate {
    fn about(&self) -> About {
        let description = "In the diagram every move of the defender's has its answer set. No \
                           waiting move keeps them all: the key threatens nothing, and changes at \
                           least one.";
        About::new("mutate", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .example("8/p7/8/k7/2K5/8/8/1R6 w", 3)
            .hit(
                "8/p7/8/k7/2K5/8/8/1R6 w",
                "Rb2 a6 Rb1 Ka4 Ra1#",
                "All is set in the diagram, but after 1.Rb2, 1...a6 2.Rb2 becomes 1...a6 2.Rb1.",
            )
            .miss("8/p7/8/k7/2K5/8/1p6/1R6 w", "Rxb2 Ka6 Kc5 Ka5 Ra2#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let [actual, .., set_play] = problem.phases() else {
            return;
        };
        let solution = problem.solution();
        let is_complete_block = set_play.stage() == Stage::SetPlay
            && set_play.defences().len() == set_play.position().legal_moves().len();
        let is_waiting_key = actual.is_actual() && actual.attack().is_some_and(Attack::is_zugzwang);
        if solution.keys().len() != 1 || !is_complete_block || !is_waiting_key {
            return;
        }
        let is_full_length = |defence: &Defence| defence.mate_in + 1 == solution.moves();
        for defence in actual.defences() {
            let is_same_move = |set: &&Defence| route(set.played) == route(defence.played);
            if let Some(set_defence) = set_play.defences().iter().find(is_same_move)
                && is_full_length(defence)
                && is_full_length(set_defence)
                && !keeps_set_answer(actual, defence, set_defence)
            {
                found.finding().count("points").note(|| {
                    let old = set_play.variation_name(set_defence);
                    let new = actual.variation_name(defence);
                    let text = format!(
                        "all is set in the diagram, but {}, {old} becomes {new}",
                        actual.name()
                    );
                    Note::new(text).squares([defence.played.to()])
                });
                return;
            }
        }
    }
}

/// Whether any answer to `set_defence` still answers the same `defence` after the key.
fn keeps_set_answer(actual: &Phase, defence: &Defence, set_defence: &Defence) -> bool {
    set_defence.continuations.iter().any(|old| {
        let set_answer = Answer::from_diagram(old.played);
        defence
            .continuations
            .iter()
            .any(|new| Answer::new(actual, new.played) == set_answer)
    })
}
