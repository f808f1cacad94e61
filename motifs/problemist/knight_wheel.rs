//! Finds a knight that makes all eight of its moves, each in a variation of its own.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Position, Square};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{
    Shown, full_length_defences, origin, sole_answer, thematic_solution_phases, threats_of,
    variation_count,
};

const KNIGHT_MOVES: usize = 8;

struct KnightWheel;
krasa::register_motif!(KnightWheel);

impl Motif for KnightWheel {
    fn about(&self) -> About {
        let description = "A knight makes all eight of its moves. The defender's gets a \
                           different answer to each. The attacker's makes each as the threat or \
                           as the only answer to a defence.";
        About::new("knight-wheel", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "if it is the defender's")
            .term("tour", "if it is the attacker's")
            .term_title("tour", "Knight tour")
            .includes(&["duel"])
            .genres(Genre::FORCED)
            .example("3b4/8/2p1K3/2P3Q1/n2kN1n1/3N1P2/2R1B3/6q1 w", 2)
            .hit(
                "3b4/8/2p1K3/2P3Q1/n2kN1n1/3N1P2/2R1B3/6q1 w",
                "Qf4 Qc1 Nd2#",
                "After 1.Qf4, White's knight on e4 makes all eight of its moves, each in a \
                 variation of its own.",
            )
            .miss("5N2/4q3/7k/5pR1/5B1K/6Q1/8/8 w", "Qc3 Qe1+ Rg3#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut reported = Bitboard::EMPTY;
        for phase in thematic_solution_phases(problem) {
            for knight in phase.board().knights() {
                let (count, defences) = moves_of(phase, knight);
                if count < KNIGHT_MOVES || !reported.insert(phase.home_of(knight)) {
                    continue;
                }
                let is_defender = phase.position().us().contains(knight);
                let term = if is_defender { "points" } else { "tour" };
                found
                    .finding()
                    .count(term)
                    .shown_after(phase, defences)
                    .note(|| {
                        let name = owned_man(phase.board(), knight);
                        Note::new(format!(
                        "{}, {name} makes all eight of its moves, each in a variation of its own",
                        phase.name()
                    ))
                    .gist("a knight wheel")
                    .arrows(knight, phase.board().attacks_from(knight))
                    });
            }
        }
    }

    fn nearness(&self, problem: &Problem) -> f64 {
        let mut most = 0;
        for phase in thematic_solution_phases(problem) {
            for knight in phase.board().knights() {
                most = most.max(moves_of(phase, knight).0);
            }
        }
        most as f64 / KNIGHT_MOVES as f64
    }
}

/// How many of its moves a knight of either side makes in variations of their own, and the defences of
/// those variations.
fn moves_of<'a>(phase: &Phase<'a>, knight: Square) -> (usize, Vec<&'a Defence>) {
    if phase.position().us().contains(knight) {
        wheel(phase, knight)
    } else {
        tour(phase, knight)
    }
}

fn dual_free_defences<'a>(phase: &Phase<'a>) -> impl Iterator<Item = &'a Defence> {
    full_length_defences(phase)
        .filter(|defence| sole_answer(phase, &defence.continuations).is_some())
}

/// The number of different answers to the defences of this knight, and those defences.
fn wheel<'a>(phase: &Phase<'a>, knight: Square) -> (usize, Vec<&'a Defence>) {
    let by_knight = dual_free_defences(phase).filter(|defence| origin(defence.played) == knight);
    let defences: Vec<&Defence> = by_knight.collect();
    (variation_count(defences.iter().copied()), defences)
}

/// The number of squares to which this knight answers or threatens to go, and the defences that it
/// answers.
fn tour<'a>(phase: &Phase<'a>, knight: Square) -> (usize, Vec<&'a Defence>) {
    let defences: Vec<&Defence> = dual_free_defences(phase)
        .filter(|defence| {
            defence
                .continuations
                .iter()
                .any(|answer| origin(answer.played) == knight)
        })
        .collect();
    let answers = defences.iter().flat_map(|defence| &defence.continuations);
    let threats = Some(threats_of(phase)).filter(|threats| threats.len() == 1);
    let moves = answers
        .chain(threats.unwrap_or_default())
        .map(|attack| attack.played);
    let squares: Bitboard = moves
        .filter(|&played| origin(played) == knight)
        .map(|played| played.to())
        .collect();
    (squares.count(), defences)
}
