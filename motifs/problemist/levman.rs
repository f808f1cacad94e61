//! Finds the Levman defence: a line that only the threat would use is closed in advance.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, flights, guards};
use krasa::shakmaty::{Bitboard, Position, Role, Square, attacks};
use krasa::solver::{Attack, Defence};
use krasa::text;

use super::common::what_if::after_same_move;
use super::common::{Showing, Shown, new_answer, richest, showings, threats_of};

struct Levman;
krasa::register_motif!(Levman);

impl Motif for Levman {
    fn about(&self) -> About {
        let description = "A defender closes in advance a line that only the threatened mate \
                           would bring into use, and so keeps a flight open. In the classic \
                           form the threat gives up one guard of that square, by shutting it \
                           off or moving it, for the new one. Collections also use the name \
                           where the line is that of the threatened battery, or the square has \
                           no guard yet.";
        About::new("levman", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for the theme")
            .term(
                "classic",
                "besides, if the threat would give up another guard of the square",
            )
            .term(
                "further",
                "for each further such defence with an answer of its own",
            )
            .term_title("classic", "Classic Levman")
            .term_title("further", "Further Levman defence")
            .example("3b4/6K1/8/5k2/5N1p/2QP3P/2r2R2/1BB5 w", 2)
            .hit(
                "3b4/6K1/8/5k2/5N1p/2QP3P/2r2R2/1BB5 w",
                "Ba2 Rxc1 Ne6#",
                "After 1.Ba2, the line by which the threat 2.Ne2# would guard g5 is closed in \
                 advance: 1...Rd2 2.Qc5#.",
            )
            .miss("Q1n5/b7/2p1B3/8/8/8/8/k1K5 w", "Kc2 Nb6 Qh8#")
            .miss("2B5/3Q1R2/1p5q/4k3/3p4/4p1r1/5n2/Kn6 w", "Rf4 Ne4 Rf5#")
            .miss("5Q2/Kp1P4/2p1k1P1/1bR1N2P/3B2pq/8/8/b3R3 w", "Qc8 Qe7 Nc4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| {
            let is_levman = |defence: &&Defence| {
                phase.is_actual() && flight_kept_open(phase, defence).is_some()
            };
            let defences: Vec<&Defence> = phase.defences().iter().filter(is_levman).collect();
            (!defences.is_empty()).then_some(defences)
        });
        let Some(richest @ Showing { phase, defences }) = richest(&showings) else {
            return;
        };
        let further = richest.variation_count() - 1;
        let is_classic = |showing: &Showing| {
            showing.defences.iter().any(|defence| {
                flight_kept_open(showing.phase, defence).is_some_and(|flight| {
                    guards(
                        showing.phase.board(),
                        showing.phase.position().turn(),
                        flight,
                    )
                    .any()
                })
            })
        };
        let finding = found
            .finding()
            .count("points")
            .count_if("classic", showings.iter().any(is_classic))
            .amount("further", further as f64);
        finding.shown_in_all(&showings).note(|| {
            let names = defences.iter().map(|defence| phase.variation_name(defence));
            let squares = defences
                .iter()
                .filter_map(|defence| flight_kept_open(phase, defence));
            let flights: Bitboard = squares.collect();
            Note::new(format!(
                "{}, the line by which the threat {} would guard {} is closed in advance: {}",
                phase.name(),
                phase.threat_name(&threats_of(phase)[0]),
                text::list(flights),
                text::list(names)
            ))
            .gist("Levman")
            .squares(flights)
        });
    }
}

/// The square to which the king could flee from the only threat, because this defence closes a line
/// that the threat would bring into use, and for no other reason.
fn flight_kept_open(phase: &Phase, defence: &Defence) -> Option<Square> {
    let [threat] = threats_of(phase) else {
        return None;
    };
    let is_closing = defence.played.role() != Role::King && !defence.played.is_capture();
    if !is_closing || !threat.after.is_checkmate() || new_answer(phase, defence).is_none() {
        return None;
    }
    let after = after_same_move(&defence.after, threat.played).filter(|after| after.is_check())?;
    let flights = flights(after.board(), after.turn());
    let is_kept_open = |flight: Square| {
        flight != threat.played.to()
            && !phase.position().us().contains(flight)
            && is_new_guard_closed(phase, threat, flight, defence.played.to())
    };
    // Closing a battery's line turns a double check into a single one, which other men may parry.
    let loses_double_check = threat.after.checkers().count() > after.checkers().count();
    let mut parries = after.legal_moves().into_iter();
    let only_king_parries = parries.all(|parry| parry.role() == Role::King);
    let needs_closure =
        flights.into_iter().all(is_kept_open) && (only_king_parries || loses_double_check);
    flights.first().filter(|_| needs_closure)
}

/// Whether the threat would newly guard `flight` along a line through `square`.
fn is_new_guard_closed(phase: &Phase, threat: &Attack, flight: Square, square: Square) -> bool {
    let defender = phase.position().turn();
    let is_through = |guard: Square| attacks::between(guard, flight).contains(square);
    guards(threat.after.board(), defender, flight)
        .into_iter()
        .any(is_through)
        && !guards(phase.board(), defender, flight)
            .into_iter()
            .any(is_through)
}
