//! Finds a discovered check by the attacker.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, man};
use krasa::shakmaty::{Position, Role};
use krasa::task::Genre;

use super::common::mating_side;
use super::common::what_if::is_shut_off;

struct Battery;
krasa::register_motif!(Battery);

impl Motif for Battery {
    fn about(&self) -> About {
        let description = "The attacker fires a battery: a man moves off the line of another, \
                           which gives check.";
        About::new("battery", Scope::Ply, description)
            .family(Family::LinePlay)
            .term("points", "for each firing")
            .term("royal", "if the man that moves is the king")
            .term(
                "shut-off",
                "if it closes the line of a defender that would otherwise stop the mate",
            )
            .term_title("royal", "Royal battery")
            .term_title("shut-off", "Battery with a shut-off")
            .genres(&[Genre::Direct, Genre::Help])
            .example("7k/7b/5Kp1/8/8/8/8/5Q2 w", 2)
            .hit(
                "7k/7b/5Kp1/8/8/8/8/5Q2 w",
                "Qa1 g5 Kf7#",
                "2.Kf7# opens the battery of the queen on a1.",
            )
            .miss("6k1/7b/5Kp1/8/8/8/8/5Q2 w", "Qa1 g5 Qa8#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.mover() != mating_side(ply.problem()) {
            return;
        }
        let mut checkers = ply.after().checkers().into_iter();
        let Some(rear_piece) = checkers.find(|&checker| !ply.lands_on(checker)) else {
            return;
        };
        let finding = found.finding().count("points");
        finding
            .count_if("royal", ply.role() == Role::King)
            .count_if("shut-off", shuts_off_defender(ply))
            .note(|| {
                let board = ply.after().board();
                let text = format!(
                    "{} opens the battery of {}",
                    ply.name(),
                    man(board, rear_piece)
                );
                Note::new(text)
                    .arrows(rear_piece, board.kings() & ply.after().us())
                    .squares([ply.to()])
            });
    }
}

/// Whether the move mates only because it lands in the way of a defending piece.
fn shuts_off_defender(ply: &Ply) -> bool {
    let position = ply.after();
    let mut defenders = (position.us() & position.board().sliders()).into_iter();
    position.is_checkmate()
        && defenders.any(|defender| is_shut_off(ply.problem(), position, 0, defender, ply.to()))
}
