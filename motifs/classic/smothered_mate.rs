//! Finds a knight's mate of a king that its own men surround.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role, attacks};

struct SmotheredMate;
krasa::register_motif!(SmotheredMate);

impl Motif for SmotheredMate {
    fn about(&self) -> About {
        let description = "A knight mates a king whose own men fill every square beside it.";
        About::new("smothered-mate", Scope::Line, description)
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .includes(&["self-block"])
            .reach(Reach::Ply)
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
            .hit(
                "5r2/6k1/3Q2p1/8/2p5/3nB3/PP4PP/7K b",
                "Rf1+ Bg1 Nf2#",
                "Black's knight on f2 mates the king on h1, which its own men smother.",
            )
            .miss("6rk/6p1/8/6N1/8/3B4/8/K7 w", "Nf7#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.mate();
        let board = line.board();
        let king = line.king();
        let king_field = attacks::king_attacks(king);
        if mate.role() == Role::Knight
            && king_field.is_subset(mate.after().us())
            && mate.after().checkers().contains(mate.to())
        {
            found.finding().count("points").note(|| {
                let knight = owned_man(board, mate.to());
                let victim = man(board, king);
                Note::new(format!(
                    "{knight} mates {victim}, which its own men smother"
                ))
                .arrows(mate.to(), [king])
                .squares(king_field)
            });
        }
    }
}
