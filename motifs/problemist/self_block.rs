//! Finds a defender that has moved onto a flight of its own king.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, guards, owned_man};
use krasa::shakmaty::{Position, attacks};
use krasa::task::Genre;

struct SelfBlock;
krasa::register_motif!(SelfBlock);

impl Motif for SelfBlock {
    fn about(&self) -> About {
        let description = "A defender has moved beside its king, to a square that the mate does \
                           not otherwise take.";
        About::new("self-block", Scope::Line, description)
            .title("Self-block")
            .family(Family::Variations)
            .term("points", "for each such man")
            .genres(&[Genre::Direct, Genre::Help])
            .example("1B6/8/pp1N4/k7/8/1PK5/8/8 w", 2)
            .hit(
                "1B6/8/pp1N4/k7/8/1PK5/8/8 w",
                "Ba7 b5 Nb7#",
                "Black's pawn on b5 blocks a square that its king would need after 2.Nb7#.",
            )
            .miss("1B6/2N5/pp1N4/k7/8/1PK5/8/8 w", "Ba7 b5 Nb7#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let board = line.board();
        let mate = line.mate();
        for square in attacks::king_attacks(line.king()) & mate.after().us() {
            if let Some(block) = mate.last_move_of(square)
                && guards(board, !mate.mover(), square).is_empty()
            {
                let finding = found.finding().at(&block).by(mate.mover());
                finding.count("points").note(|| {
                    Note::new(format!(
                        "{} blocks a square that its king would need after {}",
                        owned_man(board, square),
                        mate.name()
                    ))
                    .squares([square])
                });
            }
        }
    }
}
