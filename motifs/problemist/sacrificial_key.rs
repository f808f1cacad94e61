//! Finds a key that offers material.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Problem, Scope, man, men};
use krasa::shakmaty::{Bitboard, Move, Position, Role, Square};
use krasa::solver::Attack;
use krasa::task::{Aim, Genre};

use super::common::{analysed_key, origin};

struct SacrificialKey;
krasa::register_motif!(SacrificialKey);

impl Motif for SacrificialKey {
    fn about(&self) -> About {
        let description = "The key puts a man where it can be captured, or newly leaves a piece \
                           there, and the capture is a real defence.";
        About::new("sacrificial-key", Scope::Ply, description)
            .family(Family::Key)
            .term("points", "for the key")
            .term(
                "value",
                "for each point of material offered, less what the key captures",
            )
            .term("captors", "for each man after the first that can take it")
            .term_title("value", "Material that the key offers")
            .term_title("captors", "Further captors of the key piece")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("5K1k/5Q1B/6r1/8/8/8/8/8 w", 2)
            .hit(
                "5K1k/5Q1B/6r1/8/8/8/8/8 w",
                "Bg8 Rxg8+ Qxg8#",
                "1.Bg8 offers the bishop on g8 to the rook on g6.",
            )
            .hit(
                "5n2/4Bn2/4N1r1/R2bk3/2BpP1pN/1Q6/8/1K2R1b1 w",
                "Bb5 Bxb3 Bc4#",
                "1.Bb5 offers the queen on b3 to the bishop on d5.",
            )
            .miss("5Knk/5Q1B/6r1/8/8/8/8/8 w", "Bxg8 Rxg8+ Qxg8#")
            .miss(
                "4n3/5B1Q/1P5K/2pR1N2/4k3/q2p1pP1/rN5P/br6 w",
                "Nc4 Rxh2+ Nh4#",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(offer) = analysed_key(ply).and_then(|key| largest_offer(ply, key)) else {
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
fn largest_offer(key: &Ply, play: &Attack) -> Option<Offer> {
    let victim_of = |capture: Move| {
        if capture.is_en_passant() {
            key.to()
        } else {
            capture.to()
        }
    };
    let is_offered = |&reply: &Move| match reply.capture() {
        None => false,
        Some(_) if victim_of(reply) == key.to() => true,
        Some(victim) => victim != Role::Pawn && !was_exposed(key, reply.to()),
    };
    let defences = play.variations.iter().map(|defence| defence.played);
    let captures: Vec<Move> = defences.filter(is_offered).collect();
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

/// Whether the man on this square could be captured in the diagram already.
fn was_exposed(key: &Ply, square: Square) -> bool {
    let passed = key.before().clone().swap_turn();
    passed.is_ok_and(|passed| {
        passed
            .capture_moves()
            .iter()
            .any(|capture| capture.to() == square)
    })
}

/// The value of the man that a move captures, or 0.
fn captured_value(problem: &Problem, played: Move) -> f64 {
    played.capture().map_or(0.0, |role| problem.value(role))
}
