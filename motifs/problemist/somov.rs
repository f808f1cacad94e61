//! Finds Somov's theme, also called B1: a defence opens one line of the attacker's, so that the
//! mate can close another.

use krasa::motif::{
    About, Family, Findings, Line, Motif, Note, Ply, Scope, guards, man, owned_man,
};
use krasa::shakmaty::{Position, Role, Square, attacks};
use krasa::task::Genre;

use super::common::guard_shut_off;

struct Somov;
krasa::register_motif!(Somov);

impl Motif for Somov {
    fn about(&self) -> About {
        let description = "Theme B1. A defender opens the line of one of the attacker's pieces \
                           to a square beside the king. So the mating move may shut off another \
                           piece that guarded that square.";
        About::new("somov", Scope::Line, description)
            .title("Somov (B1)")
            .family(Family::LinePlay)
            .term("points", "for the mate")
            .genres(&[Genre::Direct, Genre::Help])
            .example("6B1/6BK/1pN5/1p1R1P2/p1k2p2/q2n4/8/5Q2 w", 2)
            .hit(
                "6B1/6BK/1pN5/1p1R1P2/p1k2p2/q2n4/8/5Q2 w",
                "Qf3 Nc5 Rd4#",
                "1...Nc5 lets White's queen on f3 guard c3, so 2.Rd4# may shut the bishop on g7 \
                 off from it.",
            )
            .miss("KR5Q/8/8/2Np4/N1k5/1r1r4/B7/4b3 w", "Nd7 Rd4 Ne5#")
            .miss(
                "2Q2B2/8/r1N3K1/1P1kbNRp/2p4r/4Pp2/b3B2n/8 w",
                "Qe8 Bb8 Nd6#",
            )
            .miss(
                "3r4/2Q3p1/2nPk1p1/3N2P1/N1r1PP2/PR6/BP6/4RK2 w",
                "Rb7 Rxe4 Ne7#",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.mate();
        let board = line.board();
        for square in attacks::king_attacks(line.king()) & !mate.after().us() {
            if let Some(old_guard) = guard_shut_off(&mate, square)
                && let Some(new_guard) = guards(board, !mate.mover(), square).single_square()
                // A square on the line of the check needs no other guard, before the king or
                // behind.
                && !attacks::between(new_guard, square).contains(line.king())
                && !attacks::between(new_guard, line.king()).contains(square)
                && let Some(opening) = opening_of(line, new_guard, square)
            {
                let finding = found.finding().at(&opening).by(mate.mover());
                finding.count("points").note(|| {
                    Note::new(format!(
                        "{} lets {} guard {square}, so {} may shut {} off from it",
                        opening.name(),
                        owned_man(board, new_guard),
                        mate.name(),
                        man(board, old_guard)
                    ))
                    .gist("Somov")
                    .arrows(new_guard, [square])
                    .arrows(old_guard, [square])
                });
                return;
            }
        }
    }
}

/// The last move by which a defender left the line between these squares.
fn opening_of<'a>(line: &Line<'a>, guard: Square, square: Square) -> Option<Ply<'a>> {
    let path = attacks::between(guard, square);
    let opens = |ply: &Ply| {
        ply.mover() != line.mate().mover() && ply.role() != Role::King && path.contains(ply.from())
    };
    line.plies().filter(opens).last()
}
