//! Measures why a player would not even consider the first move.

use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Move, Position, Role, Square};
use krasa::task::Aim;

/// At first glance a move must lose this many centipawns to be rejected.
const REJECTED_CENTIPAWNS: i32 = 120;
/// Beyond so many pawns, one mistake looks like another.
const MAX_APPARENT_LOSS: f64 = 6.0;

struct HardToBelieve;
krasa::register_motif!(HardToBelieve);

impl Motif for HardToBelieve {
    fn about(&self) -> About {
        let description = "The first move looks like a mistake: it offers material that does not \
                           come back at once, or a search of two plies rejects it.";
        About::new("hard-to-believe", Scope::Ply, description)
            .term("pawn", "if it offers no more than a pawn")
            .term("piece", "if it offers more")
            .term("size", "for each point of material offered")
            .term("rejected", "if the shallow search rejects it")
            .term(
                "apparent-loss",
                "for each pawn, up to six, that it loses in that search",
            )
            .term("quiet", "if such a move neither checks nor captures")
            .term("backward", "if such a move is a retreat")
            .aims(Aim::OPEN)
            .example_play(
                "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b",
                "+",
                "Qg3 Qxg3 Ne2+ Kh1 Nxg3+",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let problem = ply.problem();
        let offer = problem.values().offer(ply.before(), ply.played());
        let apparent_loss = apparent_loss(ply);
        let size = offer.map_or(0.0, |offer| offer.size);
        let is_piece = size > problem.value(Role::Pawn);
        if let Some(offer) = offer {
            let finding = found.finding().amount("size", size);
            finding
                .count(if is_piece { "piece" } else { "pawn" })
                .note(|| {
                    let offered = owned_man(ply.after().board(), offer.square);
                    Note::new(format!(
                        "{} offers {}",
                        ply.name(),
                        if ply.after().board().occupied().contains(offer.square) {
                            offered
                        } else {
                            "a pawn en passant".into()
                        }
                    ))
                    .gist("an offer")
                    .arrows(ply.from(), [ply.to()])
                    .squares([offer.square])
                });
        }
        if let Some(loss) = apparent_loss {
            let finding = found.finding().count("rejected");
            finding.amount("apparent-loss", loss).note(|| {
                Note::new(format!("a search of two plies rejects {}", ply.name()))
                    .gist("a move that looks wrong")
            });
        }
        if is_piece || apparent_loss.is_some() {
            report_manner(ply, found);
        }
    }
}

/// The pawns that a move loses at first glance beside the best, if that is enough to reject it.
fn apparent_loss(ply: &Ply) -> Option<f64> {
    let glance = |moves: &[Move]| {
        let best = ply.problem().at_first_glance(ply.before(), moves)?;
        Some(best.score.centipawns())
    };
    let loss = glance(&ply.before().legal_moves())? - glance(&[ply.played()])?;
    (loss >= REJECTED_CENTIPAWNS).then(|| (f64::from(loss) / 100.0).min(MAX_APPARENT_LOSS))
}

/// Reports a move that forces nothing, or that goes backward. A way out of check is neither.
fn report_manner(ply: &Ply, found: &mut Findings) {
    let rank = |square: Square| ply.mover().relative_rank(square.rank());
    let is_quiet = !ply.after().is_check() && ply.problem().values().gain(ply.played()) == 0.0;
    let is_backward = rank(ply.to()) < rank(ply.from());
    let manner = match (is_quiet, is_backward) {
        _ if ply.before().is_check() => return,
        (true, true) => "a quiet retreat",
        (true, false) => "a quiet move",
        (false, true) => "a backward move",
        (false, false) => return,
    };
    let finding = found.finding().count_if("quiet", is_quiet);
    finding
        .count_if("backward", is_backward)
        .note(|| Note::new(format!("{} is {manner}", ply.name())).gist(manner));
}
