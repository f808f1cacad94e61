use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Position, Role, attacks};

use super::common::{is_collinear, origin, plays};

struct Bristol;
krasa::register_motif!(Bristol);

impl Motif for Bristol {
    fn about(&self) -> About {
        let description = "A line piece runs on along a line, so that another can follow it there and pass \
            the square that it left.";
        About::new("bristol", Scope::Problem, description)
            .term("points", "for the theme")
            .term("pure", "if the first piece has no other work in that line")
            .example("8/K7/8/3kpB1Q/4N3/3P4/8/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let slides =
            |played: Move| matches!(played.role(), Role::Bishop | Role::Rook | Role::Queen);
        let mut clearances = plays(problem)
            .filter(|play| slides(play.attack.played))
            .filter_map(|play| {
                let (second, board) = (play.attack.played, play.attack.after.board());
                let clears = |&first: &Move| {
                    slides(first)
                        && !first.is_capture()
                        && is_collinear(first, second)
                        && attacks::between(origin(second), second.to()).contains(origin(first))
                        && attacks::between(origin(first), first.to()).contains(second.to())
                        && board.piece_at(first.to()) == Some(first.role().of(problem.attacker()))
                };
                let first = play.earlier().find(clears)?;
                Some((first, play))
            });
        if let Some((first, play)) = clearances.next() {
            let (after, king) = (
                &play.attack.after,
                play.attack.after.board().king_of(!problem.attacker()),
            );
            let is_idle = king.is_some_and(|king| {
                after
                    .board()
                    .attacks_from(first.to())
                    .is_disjoint(attacks::king_attacks(king).with(king))
            });
            found
                .finding()
                .count("points")
                .count_if("pure", is_idle)
                .note(|| {
                    Note::new(format!(
                        "{} has cleared the line: {}",
                        owned_man(after.board(), first.to()),
                        play.name()
                    ))
                    .gist("Bristol")
                    .arrows(origin(first), [first.to()])
                    .shown_by(play.shown_by())
                });
        }
    }
}
