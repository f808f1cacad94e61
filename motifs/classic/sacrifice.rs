//! Finds material that the attacker gives up.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role, Square};
use krasa::task::Aim;

use super::super::combination::common::{Turn, lead, turns};

struct Sacrifice;
krasa::register_motif!(Sacrifice);

impl Motif for Sacrifice {
    fn about(&self) -> About {
        let description = "The defender captures a man that the attacker has moved, and it is \
                           worth more than what it last captured. Found on the capturing ply.";
        About::new("sacrifice", Scope::Ply, description)
            .term("points", "for each point of material given up")
            .aims(Aim::MATE_OR_OPEN)
            .reach(Reach::Offer)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let is_found_by_line = found.is_strict() || ply.problem().play().is_some();
        if is_found_by_line || ply.is_attack() || !ply.played().is_capture() {
            return;
        }
        let square = victim_square(ply);
        let Some(offer) = ply.last_move_of(square) else {
            return;
        };
        let loss = captured_value(ply) - captured_value(&offer);
        if loss > 0.0 {
            let finding = found.finding().by(ply.problem().attacker());
            finding.amount("points", loss).note(|| {
                let board = ply.before().board();
                let offered = owned_man(board, square);
                let captor = man(board, ply.from());
                Note::new(format!("{offered} is sacrificed to {captor}"))
                    .squares([square, ply.from()])
            });
        }
    }

    /// When strict, any man that the defender captures counts, moved or not. The loss is its value
    /// in the diagram, less what the attacker captures on that square just before and just after.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.last().problem().play().is_some() {
            return find_lasting_sacrifices(line, found);
        }
        if !found.is_strict() {
            return;
        }
        let problem = line.mate().problem();
        let plies: Vec<Ply> = line.plies().collect();
        for [offer, capture, next_attack] in plies.array_windows().step_by(2) {
            if !capture.played().is_capture() {
                continue;
            }
            let square = victim_square(capture);
            let role_in_diagram = problem.board().role_at(offer.home_of(square));
            let value = role_in_diagram.map_or(0.0, |role| problem.value(role));
            let gain_on_square = |ply: &Ply| {
                if ply.to() == square {
                    captured_value(ply)
                } else {
                    0.0
                }
            };
            let gained = gain_on_square(offer);
            let regained = gain_on_square(next_attack);
            if value > gained + regained {
                let loss = value - gained - regained;
                found.finding().at(offer).amount("points", loss).note(|| {
                    let offered = owned_man(offer.after().board(), square);
                    Note::new(format!("{} gives up {offered}", offer.name()))
                        .squares([square, capture.from()])
                });
            }
        }
    }
}

/// In a combination or a study, a sacrifice counts if the attacker is still more than a pawn short
/// after his next move, and could have kept the material.
fn find_lasting_sacrifices(line: &Line, found: &mut Findings) {
    for Turn {
        attack,
        reply,
        next,
    } in turns(line)
    {
        let Some(capture) = reply.filter(|reply| reply.played().is_capture()) else {
            continue;
        };
        let problem = attack.problem();
        let square = victim_square(&capture);
        let given = captured_value(&capture) - problem.values().gain(attack.played());
        let regained = next.map_or(0.0, |next| captured_value(&next));
        let loss = given - regained;
        let start = problem.solution().position();
        let is_behind = lead(problem, next.unwrap_or(capture).after()) < lead(problem, start);
        let was_free = problem
            .values()
            .offer(attack.before(), attack.played())
            .is_some();
        if loss > problem.value(Role::Pawn) && (was_free || is_behind) && attack.is_sound() {
            found.finding().at(&attack).amount("points", loss).note(|| {
                let offered = owned_man(attack.after().board(), square);
                Note::new(format!("{} gives up {offered}", attack.name()))
                    .squares([square, capture.from()])
            });
        }
    }
}

/// The value of the man that this ply captures, or 0.
fn captured_value(ply: &Ply) -> f64 {
    let victim = ply.played().capture();
    victim.map_or(0.0, |role| ply.problem().value(role))
}

/// Where the captured man stood. En passant, that is not where the captor lands.
fn victim_square(capture: &Ply) -> Square {
    if capture.played().is_en_passant() {
        Square::from_coords(capture.to().file(), capture.from().rank())
    } else {
        capture.to()
    }
}
