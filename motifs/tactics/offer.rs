use krasa::motif::{About, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Move, Position};

use super::material::loss_by;

struct Offer;
krasa::register_motif!(Offer);

impl Motif for Offer {
    fn about(&self) -> About {
        let description = "The attacker leaves a man where the defender could win him, and in this line he is not taken.";
        About::new("offer", Scope::Line, description)
            .term(
                "points",
                "for each point of material that was there to be won",
            )
            .example("6K1/8/P5pk/r6p/1R5P/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let (problem, defences) = (line.mate().problem(), || {
            line.plies().filter(|ply| !ply.is_attack())
        });
        let home = |ply: &krasa::motif::Ply, square| {
            ply.previous()
                .map_or(square, |attack| attack.home_of(square))
        };
        let mut counted: Bitboard = defences()
            .filter(|ply| ply.played().is_capture())
            .map(|ply| home(&ply, ply.to()))
            .collect();
        for defence in defences() {
            let Some(attack) = defence.previous() else {
                continue;
            };
            let gained = attack
                .played()
                .capture()
                .map_or(0.0, |role| problem.value(role));
            let mut captures = attack.after().capture_moves();
            captures.retain(|capture| !counted.contains(attack.home_of(capture.to())));
            let losses = captures.iter().map(|&capture| {
                (
                    loss_by(
                        problem,
                        attack.after(),
                        capture,
                        attack.home_of(capture.to()),
                    ) - gained,
                    capture,
                )
            });
            // Of equal offers, the man who has just moved; then the same one for either colour.
            let tie = |capture: Move| {
                let to = capture.to();
                (
                    to == attack.to(),
                    attack.mover().fold_wb(to, to.flip_vertical()),
                )
            };
            if let Some((loss, capture)) = losses
                .max_by(|a, b| a.0.total_cmp(&b.0).then(tie(a.1).cmp(&tie(b.1))))
                .filter(|(loss, _)| *loss > 0.0)
            {
                counted.add(attack.home_of(capture.to()));
                found.finding().at(&attack).amount("points", loss).note(|| {
                    Note::new(format!(
                        "{} leaves {} to be taken",
                        attack.name(),
                        owned_man(attack.after().board(), capture.to())
                    ))
                    .squares([capture.to()])
                });
            }
        }
    }
}
