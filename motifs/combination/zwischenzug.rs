//! Finds a move that is slipped in before an expected recapture.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope};
use krasa::shakmaty::{Position, Square};
use krasa::task::Aim;

use super::common::{Turn, after, turns};

struct Zwischenzug;
krasa::register_motif!(Zwischenzug);

impl Motif for Zwischenzug {
    fn about(&self) -> About {
        let description = "The attacker could recapture, but first makes a forcing move elsewhere, \
                           and recaptures afterwards.";
        About::new("zwischenzug", Scope::Line, description)
            .family(Family::Tactics)
            .term("points", "for each")
            .aims(Aim::OPEN)
            .example_play(
                "7Q/1ppk4/3q4/3p1p2/3P1N2/1Nq1PP2/2P1K3/8 w",
                "+",
                "Nc5+ Qdxc5 Qh7+ Kc6 dxc5",
            )
            .hit(
                "7Q/1ppk4/3q4/3p1p2/3P1N2/1Nq1PP2/2P1K3/8 w",
                "+: Nc5+ Qdxc5 Qh7+ Kc6 dxc5",
                "2.Qh7+ comes first, and only then the recapture 3.dxc5.",
            )
            .miss(
                "7Q/1ppk4/3q4/3p1p2/3P1N2/1Nq1PP2/2P1K3/8 w",
                "+: Nc5+ Qdxc5 dxc5 Kc6 Qh7",
            )
            .miss(
                "4k2r/6pp/b1p1p3/q3P3/P1pNQ1n1/2r5/6PP/R4R1K w k",
                "+: h3 Nxe5 Nb5 Rb3 Qxe5",
            )
            .miss(
                "r3kbnr/1p3ppp/p1q1p3/3pP3/Q2Pb3/N4N2/P3BPPP/2B2RK1 w kq -",
                "+: Bb5 Ne7 Bxc6+",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
            let Some(square) = square_of_last_capture(&attack) else {
                continue;
            };
            let recaptures =
                next.played().is_capture() && next.to() == square && reply.to() != square;
            if could_recapture(&attack, square)
                && attack.to() != square
                && recaptures
                && !attack.before().is_check()
                && attack.is_needed()
            {
                found.finding().at(&attack).count("points").note(|| {
                    Note::new(format!(
                        "{} comes first, and only then the recapture {}",
                        attack.name(),
                        next.name()
                    ))
                    .gist("a zwischenzug")
                    .arrows(attack.from(), [attack.to()])
                    .squares([square])
                });
            }
        }
    }
}

/// Whether the attacker could take on this square instead, and lose no material by it.
fn could_recapture(attack: &Ply, square: Square) -> bool {
    let values = attack.problem().values();
    let mut captures = attack.before().capture_moves();
    captures.retain(|capture| capture.to() == square);
    captures.into_iter().any(|capture| {
        let loss = values.best_exchange(&after(attack.before(), capture), Some(square));
        values.gain(capture) >= loss
    })
}

/// Where the defender has just taken a man, in the line or in the move before it.
fn square_of_last_capture(attack: &Ply) -> Option<Square> {
    match attack.previous() {
        Some(reply) => reply.played().is_capture().then(|| reply.to()),
        None => attack.problem().play()?.last_capture,
    }
}
