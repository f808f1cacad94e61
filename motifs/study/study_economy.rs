//! Measures how few men a study uses, and how many of them take part.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope, man, men};
use krasa::task::Aim;
use krasa::text;

/// A study with no more men than this is a miniature.
const MINIATURE: usize = 7;
/// More moves than this make a solution longer, but no richer.
const MAX_MOVES: usize = 8;

struct StudyEconomy;
krasa::register_motif!(StudyEconomy);

impl Motif for StudyEconomy {
    fn about(&self) -> About {
        let description = "Few men should make much play. A piece should not stand idle, or be there \
                           only to be taken before it has moved.";
        About::new("study-economy", Scope::Line, description)
            .title("Economy of a study")
            .family(Family::Studies)
            .commonplace()
            .term("miniature", "if there are no more than seven men")
            .term("extra-man", "for each man beyond seven")
            .term(
                "moves",
                "for each of the attacker's moves in the main line, up to eight",
            )
            .term(
                "idle-piece",
                "for each piece that stays on its square through the whole main line",
            )
            .term(
                "captured-unmoved",
                "for each piece that is taken there before it has moved",
            )
            .term("capturing-key", "if the first move takes a piece")
            .term_title("miniature", "Miniature")
            .term_title("extra-man", "Man beyond seven")
            .term_title("moves", "Length of the main line")
            .term_title("idle-piece", "Piece that never moves")
            .term_title("captured-unmoved", "Piece taken before it moves")
            .term_title("capturing-key", "First move that takes a piece")
            .aims(Aim::OPEN)
            .example_play("8/5P1k/5K2/8/8/8/8/8 w", "+", "f8=R Kh6 Rh8#")
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "+: f8=R Kh6 Rh8#",
                "3 men play a main line of 2 moves.",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let count = problem.board().occupied().count();
        let plies = problem.play().map_or(0, |play| play.main_line.len());
        let moves = plies.div_ceil(2);
        found
            .finding()
            .count_if("miniature", count <= MINIATURE)
            .amount("extra-man", count.saturating_sub(MINIATURE) as f64)
            .amount("moves", moves.min(MAX_MOVES) as f64)
            .note(|| {
                let gist = if count <= MINIATURE {
                    "a miniature"
                } else {
                    ""
                };
                Note::new(format!(
                    "{count} men play a main line of {}",
                    text::counted(moves, "move")
                ))
                .gist(gist)
            });
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let board = line.last().problem().board();
        let mut unmoved = board.occupied() & !board.pawns() & !board.kings();
        for ply in line.plies() {
            unmoved.discard(ply.from());
            if !ply.played().is_capture() || !unmoved.remove(ply.to()) {
                continue;
            }
            let finding = found.finding().at(&ply).count("captured-unmoved");
            finding
                .count_if("capturing-key", ply.number() == 1)
                .note(|| {
                    Note::new(format!(
                        "{} takes {}, which has not moved",
                        ply.name(),
                        man(board, ply.to())
                    ))
                    .gist("a piece that is taken unmoved")
                    .squares([ply.to()])
                });
        }
        if unmoved.any() {
            found
                .finding()
                .amount("idle-piece", unmoved.count() as f64)
                .note(|| {
                    Note::new(format!(
                        "the main line ends with no move by {}",
                        men(board, unmoved)
                    ))
                    .gist("a piece that never moves")
                    .squares(unmoved)
                });
        }
    }
}
