use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, flights, man, men};
use krasa::shakmaty::{Bitboard, Move, Position, Role};
use krasa::task::{Aim, Genre};

use super::common::origin;

struct SacrificialKey;
krasa::register_motif!(SacrificialKey);

impl Motif for SacrificialKey {
    fn about(&self) -> About {
        let description = "The key puts a man where it can be captured, or newly leaves one \
                           there.";
        About::new("sacrificial-key", Scope::Ply, description)
            .term("points", "for the key")
            .term(
                "value",
                "for each point of material offered, less what the key captures",
            )
            .term("captors", "for each man after the first that can take it")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("5K1k/5Q1B/6r1/8/8/8/8/8 w", 2)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let (before, board, problem) = (ply.before().board(), ply.after().board(), ply.problem());
        let captures = ply
            .after()
            .legal_moves()
            .into_iter()
            .filter(|reply| reply.is_capture());
        let was_possible = |reply: &Move| match reply.role() {
            Role::King => flights(before, !ply.mover()).contains(reply.to()),
            _ => before.attacks_from(origin(*reply)).contains(reply.to()),
        };
        let victim = |reply: Move| {
            if reply.is_en_passant() {
                ply.to()
            } else {
                reply.to()
            }
        };
        let offers: Vec<Move> = captures
            .filter(|reply| victim(*reply) == ply.to() || !was_possible(reply))
            .collect();
        let value = |played: Move| played.capture().map_or(0.0, |role| problem.value(role));
        let with_captors = offers.iter().map(|&offer| {
            let captures = offers
                .iter()
                .filter(|reply| victim(**reply) == victim(offer));
            (
                offer,
                captures.map(|reply| origin(*reply)).collect::<Bitboard>(),
            )
        });
        let Some((richest, captors)) = with_captors.max_by(|a, b| {
            value(a.0)
                .total_cmp(&value(b.0))
                .then(a.1.count().cmp(&b.1.count()))
        }) else {
            return;
        };
        let loss = value(richest) - value(ply.played());
        if loss > 0.0 {
            found
                .finding()
                .count("points")
                .amount("value", loss)
                .amount("captors", captors.count() as f64 - 1.0)
                .note(|| {
                    Note::new(format!(
                        "{} offers {} to {}",
                        ply.name(),
                        man(board, victim(richest)),
                        men(board, captors)
                    ))
                    .squares(captors.with(victim(richest)))
                });
        }
    }
}
