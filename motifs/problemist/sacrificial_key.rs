//! Finds a key that offers material.

use krasa::motif::{About, Findings, Motif, Note, Ply, Problem, Scope, flights, man, men};
use krasa::shakmaty::{Bitboard, Move, Position, Role, Square};
use krasa::task::{Aim, Genre};

use super::common::origin;

struct SacrificialKey;
krasa::register_motif!(SacrificialKey);

impl Motif for SacrificialKey {
    fn about(&self) -> About {
        let description = "The key puts a man where it can be captured, or newly leaves one there.";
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
        let Some(offer) = largest_offer(ply) else {
            return;
        };
        let loss = offer.value - captured_value(ply.problem(), ply.played());
        if loss > 0.0 {
            let extra_captors = offer.captors.count() - 1;
            found
                .finding()
                .count("points")
                .amount("value", loss)
                .amount("captors", extra_captors as f64)
                .note(|| {
                    let board = ply.after().board();
                    let victim = man(board, offer.victim);
                    let captors = men(board, offer.captors);
                    Note::new(format!("{} offers {victim} to {captors}", ply.name()))
                        .squares(offer.captors.with(offer.victim))
                });
        }
    }
}

/// A man that the key exposes to capture.
struct Offer {
    victim: Square,
    value: f64,
    captors: Bitboard,
}

/// The most valuable man that the key exposes, and of equals the one with most captors.
fn largest_offer(key: &Ply) -> Option<Offer> {
    let victim_of = |capture: Move| {
        if capture.is_en_passant() {
            key.to()
        } else {
            capture.to()
        }
    };
    let mut captures = key.after().legal_moves();
    captures.retain(|&mut reply| {
        reply.is_capture() && (victim_of(reply) == key.to() || !was_possible_before(key, reply))
    });
    let offers = captures.iter().map(|&capture| {
        let victim = victim_of(capture);
        let captors = captures
            .iter()
            .filter(|&&other| victim_of(other) == victim)
            .map(|&other| origin(other))
            .collect();
        Offer {
            victim,
            value: captured_value(key.problem(), capture),
            captors,
        }
    });
    offers.max_by(|a, b| {
        let by_captors = a.captors.count().cmp(&b.captors.count());
        a.value.total_cmp(&b.value).then(by_captors)
    })
}

/// Whether the capturing man already attacked that square in the diagram.
fn was_possible_before(key: &Ply, capture: Move) -> bool {
    let board = key.before().board();
    let reach = match capture.role() {
        Role::King => flights(board, !key.mover()),
        _ => board.attacks_from(origin(capture)),
    };
    reach.contains(capture.to())
}

/// The value of the man that a move captures, or 0.
fn captured_value(problem: &Problem, played: Move) -> f64 {
    played.capture().map_or(0.0, |role| problem.value(role))
}
