use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, pins};
use krasa::shakmaty::{Position, attacks};

use super::common::key_ply;

struct Difficulty;
krasa::register_motif!(Difficulty);

impl Motif for Difficulty {
    fn about(&self) -> About {
        let description = "How much there is to think about: the moves among which the key \
                           hides, and the freedom that it leaves the defender.";
        About::new("difficulty", Scope::Ply, description)
            .term("choices", "for each legal first move")
            .term("replies", "for each legal reply to the key")
            .term("threat", "if the key has a threat to find")
            .term(
                "open-field",
                "for each empty square beside the defending king",
            )
            .term("pinned", "for each defender that is pinned after the key")
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(key) = key_ply(ply) else { return };
        let (board, defender) = (ply.after().board(), !ply.mover());
        let Some(king) = board.king_of(defender) else {
            return;
        };
        let (choices, replies) = (
            ply.before().legal_moves().len(),
            ply.after().legal_moves().len(),
        );
        let empty = attacks::king_attacks(king) & !board.occupied();
        let finding = found.finding().amount("choices", choices as f64);
        finding
            .amount("replies", replies as f64)
            .count_if("threat", !key.threats.is_empty())
            .amount("open-field", empty.count() as f64)
            .amount("pinned", pins(board, defender).len() as f64)
            .note(|| {
                let text = format!(
                    "the key is one of {choices} legal moves, \
                     and the defender's replies number {replies}"
                );
                Note::new(text).gist("").squares([ply.to()])
            });
    }
}
