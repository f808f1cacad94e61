use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Square};

use super::common::{crossings, follow_ups, line_to, origin, shown_by, term};

struct Plachutta;
krasa::register_motif!(Plachutta);

impl Motif for Plachutta {
    fn about(&self) -> About {
        let description = "The attacker puts a man where the lines of two defenders that move alike cross, and so \
            shuts off both. Whichever captures it has the other's duty too, and cannot do both.";
        About::new("plachutta", Scope::Problem, description)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try")
            .example("@@", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in problem.phases().iter().filter(|phase| phase.is_thematic() || phase.is_actual()) {
            let Some(square) = phase.attack().map(|attack| attack.played).filter(|m| !m.is_capture()).map(|m| m.to()) else { continue };
            let capture = |man: Square| phase.defences().iter().find(|d| (origin(d.played), d.played.to()) == (man, square));
            let is_shut_off = |man| capture(man).is_some() && follow_ups(phase).any(|(_, next)| line_to(next, man, square));
            let [straight, diagonal] = crossings(phase.board(), !problem.attacker(), square);
            for pair in [straight, diagonal].into_iter().filter(|men| men.more_than_one()) {
                let pair: Bitboard = pair.into_iter().filter(|&man| is_shut_off(man)).collect();
                if let (true, Some(first)) = (pair.more_than_one(), pair.first().and_then(capture)) {
                    return found.finding().count(term(phase)).note(|| {
                        let (offer, both) = (owned_man(phase.board(), square), men(phase.board(), pair));
                        let note = Note::new(format!("{}, {offer} shuts off {both}, which move alike", phase.name()));
                        pair.into_iter().fold(note, |note, man| note.arrows(man, [square])).gist("Plachutta").shown_by(shown_by(phase, Some(first)))
                    });
                }
            }
        }
    }
}
