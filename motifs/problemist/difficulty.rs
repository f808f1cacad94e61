//! Measures how hard the key is to find, from the number of moves that each side has.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, pins};
use krasa::shakmaty::{Position, attacks};

use super::common::analysed_key;

struct Difficulty;
krasa::register_motif!(Difficulty);

impl Motif for Difficulty {
    fn about(&self) -> About {
        let description = "How much there is to think about: the moves among which the key \
                           hides, and the freedom that it leaves the defender.";
        About::new("difficulty", Scope::Ply, description)
            .family(Family::Construction)
            .term("choices", "for each legal first move")
            .term("replies", "for each legal reply to the key")
            .term("threat", "if the key has a threat to find")
            .term(
                "open-field",
                "for each empty square beside the defending king",
            )
            .term("pinned", "for each defender that is pinned after the key")
            .term_title("choices", "Choice of first moves")
            .term_title("replies", "Replies to the key")
            .term_title("threat", "Key with a threat")
            .term_title("open-field", "Open squares by the king")
            .term_title("pinned", "Pinned defenders")
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "The key is one of 9 legal moves, and the defender's replies number 1.",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(key) = analysed_key(ply) else { return };
        let board = ply.after().board();
        let defender = !ply.mover();
        let Some(king) = board.king_of(defender) else {
            return;
        };
        let choices = ply.before().legal_moves().len();
        let replies = ply.after().legal_moves().len();
        let open_field = attacks::king_attacks(king) & !board.occupied();
        found
            .finding()
            .amount("choices", choices as f64)
            .amount("replies", replies as f64)
            .count_if("threat", !key.threats.is_empty())
            .amount("open-field", open_field.count() as f64)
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
