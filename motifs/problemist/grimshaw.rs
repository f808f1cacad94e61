use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Move, Position, Rank, Role, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{is_straight, line_to, shown_by, term};

struct Grimshaw;
krasa::register_motif!(Grimshaw);

impl Motif for Grimshaw {
    fn about(&self) -> About {
        let description = "Two defenders that move on unlike lines, as a rook and a bishop do, \
                           each shut the other off on the same square, and the attacker \
                           exploits each closing. A pawn whose double step is barred can take \
                           the rook's part.";
        About::new("grimshaw", Scope::Problem, description)
            .term("points", "in the solution, at any depth")
            .term("virtual", "if it lies only in a try or the set play")
            .example("3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in problem.phases().iter().filter(|phase| phase.is_thematic()) {
            let arrivals = || {
                phase
                    .defences()
                    .iter()
                    .filter(|defence| !defence.played.is_capture())
            };
            let shuts_off = |defence: &Defence, other: &Defence| {
                let (square, victim) = (defence.played.to(), other.played.from());
                let exploits = |answer: &Attack| {
                    victim.is_some_and(|victim| {
                        line_to(answer, victim, square) || is_barred(other.played, answer)
                    })
                };
                // What works after either arrival owes nothing to the interference.
                let is_own = |answer: &&Attack| {
                    other
                        .continuations
                        .iter()
                        .all(|it| it.played != answer.played)
                };
                defence.continuations.iter().filter(is_own).any(exploits)
                    && (phase.is_actual() || !phase.is_dual(defence))
            };
            let is_mutual = |a: &Defence, b: &Defence| {
                a.played.to() == b.played.to()
                    && is_straight(a.played)
                    && !is_straight(b.played)
                    && shuts_off(a, b)
                    && shuts_off(b, a)
            };
            if let Some((a, b)) =
                arrivals().find_map(|a| Some((a, arrivals().find(|b| is_mutual(a, b))?)))
            {
                let (square, pair): (_, Bitboard) = (
                    a.played.to(),
                    [a, b].iter().filter_map(|d| d.played.from()).collect(),
                );
                return found.finding().count(term(phase)).note(|| {
                    let note = Note::new(format!(
                        "{}, {} shut each other off on {square}: {} and {}",
                        phase.name(),
                        men(phase.board(), pair),
                        phase.variation_name(a),
                        phase.variation_name(b)
                    ))
                    .gist("Grimshaw")
                    .shown_by(shown_by(phase, Some(a)));
                    pair.into_iter()
                        .fold(note, |note, from| note.arrows(from, [square]))
                });
            }
        }
    }
}

/// Whether this pawn's double step, were it free, would parry the attack's check.
fn is_barred(step: Move, attack: &Attack) -> bool {
    let Some(from) = step.from().filter(|_| step.role() == Role::Pawn) else {
        return false;
    };
    let is_at_home = attack.after.turn().relative_rank(from.rank()) == Rank::Second;
    let double = step.to().offset(step.to() - from).filter(|_| is_at_home);
    let Some(king) = attack.after.board().king_of(attack.after.turn()) else {
        return false;
    };
    double.is_some_and(|to| {
        attack
            .after
            .checkers()
            .into_iter()
            .any(|checker| attacks::between(checker, king).contains(to))
    })
}
