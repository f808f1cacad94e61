use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::text;

use super::material::lead;

struct MopUp;
krasa::register_motif!(MopUp);

impl Motif for MopUp {
    fn about(&self) -> About {
        let description = "The game was won already: the attacker is ahead in material, or the defender has little left to defend with.";
        About::new("mop-up", Scope::Problem, description)
            .term("lead", "for each point by which the attacker leads")
            .term(
                "missing",
                "for each of the defender's seven pieces that is off the board",
            )
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let (board, side) = (problem.board(), problem.attacker());
        let lead = lead(problem, board);
        let pieces = (board.by_color(!side) & !board.pawns() & !board.kings()).count();
        if lead > 0.0 {
            found.finding().amount("lead", lead).note(|| {
                Note::new(format!("{side} is ahead in material by {lead}")).gist("a material lead")
            });
        }
        if pieces < 7 {
            let note = || {
                Note::new(format!(
                    "{} defends with {}",
                    !side,
                    text::counted(pieces, "piece")
                ))
                .gist("")
            };
            found
                .finding()
                .amount("missing", 7.0 - pieces as f64)
                .note(note);
        }
    }
}
