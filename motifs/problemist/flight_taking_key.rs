//! Finds a key that takes a flight from the defending king, which composers avoid.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, flights};
use krasa::shakmaty::Position;

struct FlightTakingKey;
krasa::register_motif!(FlightTakingKey);

impl Motif for FlightTakingKey {
    fn about(&self) -> About {
        let description = "The key takes a square from the defending king.";
        About::new("flight-taking-key", Scope::Ply, description)
            .title("Flight-taking key")
            .family(Family::Key)
            .term("points", "for each flight taken")
            .term("uncompensated", "for each one more than it gives")
            .term_title("uncompensated", "Flight taken for nothing")
            .example("8/8/8/8/8/8/R7/R3K1k1 w Q -", 1)
            .hit(
                "8/8/8/8/8/8/R7/R3K1k1 w Q -",
                "O-O-O#",
                "1.O-O-O# takes h1 from the king.",
            )
            .miss("8/8/8/8/8/8/R7/R3K1kn w Q -", "O-O-O#")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let defender = !ply.mover();
        let before = flights(ply.before().board(), defender);
        let after = flights(ply.after().board(), defender);
        let taken = before & !after;
        if taken.any() {
            let net_loss = before.count().saturating_sub(after.count());
            found
                .finding()
                .amount("points", taken.count() as f64)
                .amount("uncompensated", net_loss as f64)
                .note(|| {
                    let names: Vec<String> =
                        taken.into_iter().map(|square| square.to_string()).collect();
                    Note::new(format!(
                        "{} takes {} from the king",
                        ply.name(),
                        names.join(" and ")
                    ))
                    .squares(taken)
                });
        }
    }
}
