//! Finds a man that returns to the square that it has just left.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Reach, Scope, owned_man};
use krasa::shakmaty::Position;
use krasa::task::{Aim, Genre};

struct Switchback;
krasa::register_motif!(Switchback);

impl Motif for Switchback {
    fn about(&self) -> About {
        let description = "A man leaves a square and returns to it with its next move. Both \
                           plies score, and no ply twice. When strict, only the return scores.";
        About::new("switchback", Scope::Ply, description)
            .family(Family::Tactics)
            .term("points", "for each of the two plies")
            .term("check", "if that ply gives check")
            .term("capture", "if it captures")
            .term("attacked", "for each enemy man that the man then attacks")
            .term_title("check", "Switchback with check")
            .term_title("capture", "Switchback with a capture")
            .term_title("attacked", "Men attacked in a switchback")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .reach(Reach::Return)
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
            .hit(
                "8/p7/8/k7/2K5/8/8/1R6 w",
                "Rb2 Ka6 Kc5 Ka5 Ra2#",
                "Black's king on a6 has left a5, and will return there.",
            )
            .miss("8/p7/8/k7/2K5/8/N7/1R6 w", "Rb5+ Ka4 Nc3+ Ka3 Rb3#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(outward) = reversed_move(ply) else {
            return;
        };
        // If the outward move was itself a return, it has been reported already.
        if !found.is_strict() && reversed_move(&outward).is_none() {
            report_ply(&outward, found, || {
                format!("has left {}, and will return there", outward.from())
            });
        }
        report_ply(ply, found, || {
            format!("has switched back from {}", ply.from())
        });
    }
}

/// The earlier move that `ply` reverses. A rook's part in castling does not count as one.
fn reversed_move<'a>(ply: &Ply<'a>) -> Option<Ply<'a>> {
    let earlier = ply.last_move_of(ply.from())?;
    (earlier.to() == ply.from() && earlier.from() == ply.to()).then_some(earlier)
}

/// Reports one of the two plies. `describe_move` gives the words that follow the man's name.
fn report_ply(ply: &Ply, found: &mut Findings, describe_move: impl FnOnce() -> String) {
    let board = ply.after().board();
    let attacked = board.attacks_from(ply.to()) & board.by_color(!ply.mover());
    found
        .finding()
        .at(ply)
        .count("points")
        .count_if("check", ply.after().is_check())
        .count_if("capture", ply.played().is_capture())
        .amount("attacked", attacked.count() as f64)
        .note(|| {
            Note::new(format!(
                "{} {}",
                owned_man(board, ply.to()),
                describe_move()
            ))
            .arrows(ply.from(), [ply.to()])
        });
}
