use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Square};
use krasa::solver::Defence;

use super::common::{
    crossings, follow_ups, is_straight, line_to, origin, quiet_landings, shown_by, term,
};

struct Plachutta;
krasa::register_motif!(Plachutta);

impl Motif for Plachutta {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders that move alike cross, and so \
            shuts off both. Whichever captures it has the other's duty too, and cannot do both. In Wurzburg's form \
            they move to that square with no such offer.";
        About::new("plachutta", Scope::Problem, description)
            .term("points", "in the solution")
            .term("wurzburg", "in the solution, with no offer")
            .term("virtual", "if it lies only in a try")
            .example("8/B1N5/2r5/r7/p7/k7/3N4/KR6 w", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for (phase, square) in quiet_landings(problem) {
            let capture = |man: Square| {
                phase
                    .defences()
                    .iter()
                    .find(|d| (origin(d.played), d.played.to()) == (man, square))
            };
            let is_shut_off = |man| {
                capture(man).is_some()
                    && follow_ups(phase).any(|(_, next)| line_to(next, man, square))
            };
            let [straight, diagonal] = crossings(phase.board(), !problem.attacker(), square);
            for pair in [straight, diagonal]
                .into_iter()
                .filter(|men| men.more_than_one())
            {
                let pair: Bitboard = pair.into_iter().filter(|&man| is_shut_off(man)).collect();
                if let (true, Some(first)) = (pair.more_than_one(), pair.first().and_then(capture))
                {
                    return found.finding().count(term(phase)).note(|| {
                        let (offer, both) =
                            (owned_man(phase.board(), square), men(phase.board(), pair));
                        let note = Note::new(format!(
                            "{}, {offer} shuts off {both}, which move alike",
                            phase.name()
                        ));
                        pair.into_iter()
                            .fold(note, |note, man| note.arrows(man, [square]))
                            .gist("Plachutta")
                            .shown_by(shown_by(phase, Some(first)))
                    });
                }
            }
        }
        let mut actual = problem.phases().iter().filter(|phase| phase.is_actual());
        if let Some((phase, [a, b])) =
            actual.find_map(|phase| Some((phase, mutual_interference(phase)?)))
        {
            found.finding().count("wurzburg").note(|| {
                let ([one, other], square) = ([a, b].map(|defence| phase.variation_name(defence)), a.played.to());
                Note::new(format!("{}, two men that move alike get in each other's way on {square}: {one} and {other}", phase.name()))
                    .gist("Wurzburg-Plachutta")
                    .arrows(origin(a.played), [square])
                    .arrows(origin(b.played), [square])
                    .shown_by(shown_by(phase, Some(a)))
            });
        }
    }
}

fn mutual_interference<'a>(phase: &Phase<'a>) -> Option<[&'a Defence; 2]> {
    let sliders = || {
        phase
            .defences()
            .iter()
            .filter(|defence| phase.board().sliders().contains(origin(defence.played)))
    };
    let shuts_off = |one: &Defence, other: &Defence| {
        !phase.is_dual(one)
            && one
                .continuations
                .iter()
                .all(|answer| line_to(answer, origin(other.played), one.played.to()))
    };
    let is_mutual = |a: &Defence, b: &Defence| {
        a.played.to() == b.played.to()
            && a.played != b.played
            && is_straight(a.played) == is_straight(b.played)
            && shuts_off(a, b)
            && shuts_off(b, a)
    };
    sliders().find_map(|a| Some([a, sliders().find(|b| is_mutual(a, b))?]))
}
