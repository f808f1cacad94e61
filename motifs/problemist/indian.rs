use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Position, Role, attacks};

use super::common::{origin, plays};

struct Indian;
krasa::register_motif!(Indian);

impl Motif for Indian {
    fn about(&self) -> About {
        let description = "A line piece crosses a critical square. Another man shuts it off there, so that the king \
            can step onto its line, and then moves away with discovered check.";
        About::new("indian", Scope::Problem, description)
            .term("points", "for the theme")
            .example("8/8/1p6/8/K1B1R3/2k5/4R3/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for play in plays(problem).filter(|play| play.attack.after.is_check()) {
            let (square, after, mut earlier) = (
                origin(play.attack.played),
                &play.attack.after,
                play.earlier(),
            );
            let Some(king) = play
                .reply
                .map(|reply| reply.played)
                .filter(|m| m.role() == Role::King)
                .map(|m| m.to())
            else {
                continue;
            };
            let is_critical = |crossing: &krasa::shakmaty::Move| {
                let (from, to) = (origin(*crossing), crossing.to());
                after.checkers().contains(to)
                    && attacks::between(from, to).contains(square)
                    && attacks::between(to, king).contains(square)
            };
            if earlier.next_back().is_some_and(|shut| shut.to() == square)
                && let Some(crossing) = earlier.find(is_critical)
            {
                return found.finding().count("points").note(|| {
                    let rear = owned_man(after.board(), crossing.to());
                    Note::new(format!(
                        "{rear} crosses {square} and is shut off there, for the discovery {}",
                        play.name()
                    ))
                    .gist("Indian")
                    .arrows(origin(crossing), [crossing.to()])
                    .squares([square])
                    .shown_by(play.shown_by())
                });
            }
        }
    }
}
