//! Measures how far the game was already won on material.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::text;

use super::super::combination::common::lead;

/// The queen, rooks, bishops and knights of one side at the start of a game.
const INITIAL_PIECE_COUNT: usize = 7;

struct MopUp;
krasa::register_motif!(MopUp);

impl Motif for MopUp {
    fn about(&self) -> About {
        let description = "How little resistance is left on the board, as two counts: the \
                           attacker's lead in material, if he has one, and how many of the \
                           defender's pieces are gone.";
        About::new("mop-up", Scope::Problem, description)
            .title("Mop-up")
            .family(Family::Combinations)
            .term("lead", "for each point by which the attacker leads")
            .term(
                "missing",
                "for each of the defender's seven pieces that is off the board",
            )
            .term_title("lead", "Lead in material")
            .term_title("missing", "Defending pieces off the board")
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
            .hit(
                "8/8/8/8/8/6pR/5k2/7K b",
                "g2+ Kh2 g1=Q#",
                "White defends with 1 piece.",
            )
            .miss("rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b", "Qh4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let board = problem.board();
        let side = problem.attacker();
        let lead = lead(problem, problem.solution().position());
        if lead > 0.0 {
            found.finding().amount("lead", lead).note(|| {
                Note::new(format!("{side} is ahead in material by {lead}")).gist("a material lead")
            });
        }
        let piece_count = (board.by_color(!side) & !board.pawns() & !board.kings()).count();
        if piece_count < INITIAL_PIECE_COUNT {
            let missing = INITIAL_PIECE_COUNT - piece_count;
            found.finding().amount("missing", missing as f64).note(|| {
                let pieces = text::counted(piece_count, "piece");
                Note::new(format!("{} defends with {pieces}", !side)).gist("")
            });
        }
    }
}
