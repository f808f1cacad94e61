//! Finds the attacker's king marching into the attack while the enemy's queen is on the board.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Role, Square};
use krasa::task::Aim;

const MIN_STEPS: usize = 3;

struct KingWalk;
krasa::register_motif!(KingWalk);

impl Motif for KingWalk {
    fn about(&self) -> About {
        let description = "The attacker's king goes forward three times or more in a row, not \
                           driven by checks, while the defender has a queen and another piece.";
        About::new("king-walk", Scope::Line, description)
            .family(Family::Combinations)
            .term("points", "for the walk")
            .term("steps", "for each of its steps")
            .term_title("steps", "Length of a king walk")
            .aims(Aim::OPEN)
            .example_play(
                "2b1rrk1/2pR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w",
                "+",
                "Kg3 Bb7 Kf4 Bc8 Kg5 Bxd7 Kh6 Qxf3 Qg7#",
            )
            .hit(
                "2b1rrk1/2pR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w",
                "+: Kg3 Bb7 Kf4 Bc8 Kg5 Bxd7 Kh6 Qxf3 Qg7#",
                "With 1.Kg3, White's king on h2 sets out for h6, though the enemy's queen is on \
                 the board.",
            )
            .miss(
                "2b3k1/2p2p2/1p2p1p1/p3P2p/P1P4P/5N2/2P2PPK/8 w",
                "+: Kg3 Bb7 Kf4 Bc8 Kg5 Bd7 Kh6",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let attacks: Vec<Ply> = line.plies().step_by(2).collect();
        for walk in attacks.chunk_by(|one, next| is_step(one) && is_step(next)) {
            let [first, .., last] = walk else {
                continue;
            };
            if walk.len() >= MIN_STEPS && last.is_sound() {
                let finding = found.finding().at(first).count("points");
                finding.amount("steps", walk.len() as f64).note(|| {
                    let king = owned_man(first.before().board(), first.from());
                    let mut note = Note::new(format!(
                        "with {}, {king} sets out for {}, though the enemy's queen is on the board",
                        first.name(),
                        last.to()
                    ))
                    .gist("a king walk");
                    for step in walk {
                        note = note.arrows(step.from(), [step.to()]);
                    }
                    note
                });
            }
        }
    }
}

/// Whether the king goes forward of its own will, in the face of a queen and another piece.
fn is_step(ply: &Ply) -> bool {
    let board = ply.before().board();
    let rank = |square: Square| ply.mover().relative_rank(square.rank());
    let enemies = ply.before().them() & !board.pawns() & !board.kings();
    ply.role() == Role::King
        && rank(ply.to()) > rank(ply.from())
        && !ply.before().is_check()
        && enemies.intersects(board.queens())
        && enemies.more_than_one()
}
