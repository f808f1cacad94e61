use krasa::motif::{About, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::Role;

struct PawnMate;
krasa::register_motif!(PawnMate);

impl Motif for PawnMate {
    fn about(&self) -> About {
        About::new("pawn-mate", Scope::Line, "A pawn makes the mating move.")
            .term("points", "for the mate")
            .example("kbK5/pp6/1P6/8/8/8/8/R7 w", 2)
            .hit("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#", "pawn on b7")
            .miss("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 Bc7 Rxa7#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.mate();
        if mate.role() == Role::Pawn {
            found.finding().count("points").note(|| {
                Note::new(format!("{} mates", owned_man(line.board(), mate.to())))
                    .arrows(mate.to(), [line.king()])
            });
        }
    }
}

fn main() -> std::process::ExitCode {
    krasa::run()
}

#[test]
fn a_pawn_mates_but_a_rook_does_not_count() {
    let fen = "kbK5/pp6/1P6/8/8/8/8/R7";
    krasa::motif::assert_hit("pawn-mate", fen, "Ra6 bxa6 b7#");
    krasa::motif::assert_miss("pawn-mate", fen, "Ra6 Bc7 Rxa7#");
}
