use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, Role, attacks};

use super::common::{is_collinear, origin, plays};

struct Turton;
krasa::register_motif!(Turton);

impl Motif for Turton {
    fn about(&self) -> About {
        let description = "A line piece withdraws across a square. Another steps onto that square in front of it, \
            and then advances along the line with its support.";
        About::new("turton", Scope::Problem, description)
            .term("points", "for the theme")
            .example("5R2/1kp2BP1/8/2P5/2K5/8/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for play in plays(problem).filter(|play| {
            matches!(
                play.attack.played.role(),
                Role::Bishop | Role::Rook | Role::Queen
            )
        }) {
            let (advance, board, mut earlier) = (
                play.attack.played,
                play.attack.after.board(),
                play.earlier(),
            );
            let (square, target) = (origin(advance), advance.to());
            let withdraws = |&back: &Move| {
                is_collinear(back, advance)
                    && attacks::between(origin(back), back.to()).contains(square)
                    && attacks::between(back.to(), target).contains(square)
                    && board
                        .attacks_to(target, problem.attacker(), board.occupied())
                        .contains(back.to())
            };
            if earlier
                .next_back()
                .is_some_and(|doubling| doubling.to() == square)
                && let Some(back) = earlier.find(withdraws)
            {
                return found.finding().count("points").note(|| {
                    Note::new(format!(
                        "{} has withdrawn across {square}, to double from behind: {}",
                        owned_man(board, back.to()),
                        play.name()
                    ))
                    .gist("Turton")
                    .arrows(origin(back), [back.to()])
                    .shown_by(play.shown_by())
                });
            }
        }
    }
}
