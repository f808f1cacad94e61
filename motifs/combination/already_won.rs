//! Measures how far the game was won without the first move.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::player::Score;
use krasa::task::Aim;
use krasa::text;

use super::common::WON_CHANCES;

struct AlreadyWon;
krasa::register_motif!(AlreadyWon);

impl Motif for AlreadyWon {
    fn about(&self) -> About {
        let description = "By the engine or the tables, another first move wins as well.";
        About::new("already-won", Scope::Ply, description)
            .family(Family::Combinations)
            .term(
                "points",
                "times how surely it wins, from 0 for three pawns up to 1 for a mate",
            )
            .aims(Aim::OPEN)
            .example_play("8/8/8/4k3/8/8/8/R3K3 w", "+", "Ra4")
            .hit(
                "8/8/8/4k3/8/8/8/R3K3 w",
                "+: Ra4",
                "White wins without 1.Ra4 too: another move gives +5.26.",
            )
            .miss("8/8/3r4/4k3/8/8/8/R3K3 w", "+: Ra4")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(choice) = (ply.number() == 1).then(|| ply.choice()).flatten() else {
            return;
        };
        let sureness = (choice.other.chances() - WON_CHANCES) / (1.0 - WON_CHANCES);
        if sureness > 0.0 {
            found.finding().amount("points", sureness).note(|| {
                let side = text::side(ply.mover());
                let name = ply.name();
                let result = match choice.other {
                    Score::Mate(moves) => format!("mates in {moves}"),
                    lead => format!("gives {lead}"),
                };
                Note::new(format!(
                    "{side} wins without {name} too: another move {result}"
                ))
                .gist("a game that was won anyway")
            });
        }
    }
}
