//! Finds material that the attacker gives up.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Role, Square};
use krasa::task::Aim;

use super::super::combination::common::{Turn, lead, turns};

struct Sacrifice;
krasa::register_motif!(Sacrifice);

impl Motif for Sacrifice {
    fn about(&self) -> About {
        let description = "The defender captures a man that the attacker has moved, and it is \
                           worth more than what it last captured. When strict, and in games and \
                           studies, a piece that is left to be taken counts too, and what is \
                           won back at once is deducted.";
        About::new("sacrifice", Scope::Ply, description)
            .family(Family::Tactics)
            .term("points", "for each point of material given up")
            .added_term("any", "for the sacrifice, whatever its size")
            .term_title("points", "Material sacrificed")
            .term_title("any", "Sacrifice")
            .includes(&["offer", "attraction", "deflection"])
            .aims(Aim::MATE_OR_OPEN)
            .reach(Reach::Offer)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
            .hit(
                "5K1k/5Q1B/6r1/8/8/8/8/8 w",
                "Bg8 Rxg8+ Qxg8#",
                "White's bishop on g8 is sacrificed to the rook on g6.",
            )
            .hit(
                "7k/7p/8/8/8/8/2q5/K5R1 w",
                "=: Rg8+ Kxg8",
                "1.Rg8+ gives up White's rook on g8.",
            )
            .miss("5Knk/5Q1B/6r1/8/8/8/8/8 w", "Bxg8 Rxg8+ Qxg8#")
            .miss(
                "5n1k/r4pp1/7p/2Q1P2P/8/q7/3B2P1/2R3K1 w",
                "+: Qxa3 Rxa3 Rc8 Kh7 Rxf8",
            )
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
            finding.amount("points", loss).count("any").note(|| {
                let board = ply.before().board();
                let offered = owned_man(board, square);
                let captor = man(board, ply.from());
                Note::new(format!("{offered} is sacrificed to {captor}"))
                    .squares([square, ply.from()])
            });
        }
    }

    /// When strict, a piece that the defender captures counts even if it has not just moved. The
    /// loss is its value in the diagram, less what the attacker captures just before, and on that
    /// square just after.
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
            let gained = captured_value(offer);
            let regained = if next_attack.to() == square {
                captured_value(next_attack)
            } else {
                0.0
            };
            let is_stray_pawn = role_in_diagram == Some(Role::Pawn) && square != offer.to();
            if value > gained + regained && !is_stray_pawn {
                let loss = value - gained - regained;
                found
                    .finding()
                    .at(offer)
                    .amount("points", loss)
                    .count("any")
                    .note(|| {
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
            found
                .finding()
                .at(&attack)
                .amount("points", loss)
                .count("any")
                .note(|| {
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
