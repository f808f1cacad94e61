use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::Bitboard;

use super::common::{Mate, all_attacks, mates};

struct Economy;
krasa::register_motif!(Economy);

impl Motif for Economy {
    fn about(&self) -> About {
        let description = "How sparingly the position is built, and whether the attacker's \
                           pieces all have work to do.";
        About::new("economy", Scope::Problem, description)
            .term("spared", "for each man fewer than the 32 of a full set")
            .term("pawn", "for each of the attacker's pawns")
            .term("idle-piece", "for each of his pieces that neither moves in the solution nor takes part in a mate")
            .term("working-piece", "for each of his other pieces")
            .example("8/5P1k/5K2/8/8/8/8/N7 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let (board, own) = (problem.board(), problem.board().by_color(problem.attacker()));
        let moves = all_attacks(&analysis.keys).into_iter().map(|attack| attack.played);
        // A castling move names its rook as its target.
        let moved =
            moves.filter_map(
                |played| if played.is_castle() { Some(played.to()) } else { played.from() },
            );
        let working: Bitboard =
            mates(problem).into_iter().flat_map(Mate::participants).chain(moved).collect();
        let (pieces, count) = (own & !board.pawns() & !board.kings(), board.occupied().count());
        let idle = pieces & !working;
        (found
            .finding()
            .amount("spared", 32.0 - count as f64)
            .amount("pawn", (own & board.pawns()).count() as f64))
        .amount("idle-piece", idle.count() as f64)
        .amount("working-piece", (pieces & working).count() as f64)
        .note(|| {
            let verdict = if idle.any() {
                format!("there is no work for {}", men(board, idle))
            } else {
                "all the attacker's pieces have work".into()
            };
            Note::new(format!("the position has {count} men, and {verdict}")).squares(idle)
        });
    }
}
