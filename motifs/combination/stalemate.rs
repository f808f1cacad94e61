//! Finds a draw by stalemate, in the main line or in a variation.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Problem, Scope, owned_man, pins};
use krasa::play::Variation;
use krasa::shakmaty::{Bitboard, Chess, Move, Position};
use krasa::task::Aim;

use super::common::after;

/// More stalemates than this are the same idea again.
const MAX_FURTHER: usize = 3;

struct Stalemate;
krasa::register_motif!(Stalemate);

impl Motif for Stalemate {
    fn about(&self) -> About {
        let description = "The attacker saves himself by stalemate: in the main line, in a variation, \
                           or if the man that his last move offers is taken.";
        About::new("stalemate", Scope::Line, description)
            .term("points", "for the first")
            .term("pinned", "for each of his men that is pinned in it")
            .term(
                "further",
                "for each stalemate on another square, up to three",
            )
            .aims(&[Aim::Draw])
            .example_play("7k/8/8/8/8/pq6/8/K5R1 w", "=", "Rg8+ Qxg8")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let problem = line.last().problem();
        let mut kings = Bitboard::EMPTY;
        for (moves, end) in stalemates(problem) {
            let Some(king) = end.board().king_of(end.turn()) else {
                continue;
            };
            let is_first = kings.is_empty();
            if kings.count() > MAX_FURTHER || !kings.insert(king) {
                continue;
            }
            let shared = line
                .plies()
                .zip(&moves)
                .take_while(|(ply, played)| ply.played() == **played);
            let attacks = shared.map(|(ply, _)| ply).filter(Ply::is_attack);
            let Some(attack) = attacks.last() else {
                continue;
            };
            let pinned = pins(end.board(), end.turn()).len();
            let finding =
                found
                    .finding()
                    .at(&attack)
                    .count(if is_first { "points" } else { "further" });
            finding
                .amount("pinned", if is_first { pinned as f64 } else { 0.0 })
                .note(|| {
                    let rest = problem.moves_name(attack.before(), &moves[attack.number() - 1..]);
                    Note::new(format!(
                        "after {rest}, {} is stalemated",
                        owned_man(end.board(), king)
                    ))
                    .gist("stalemate")
                    .squares([king])
                });
        }
    }
}

/// Each line that ends with the attacker stalemated, with its last position. A line that stops one
/// capture short of that is completed. Tries and flaws are left out.
fn stalemates(problem: &Problem) -> Vec<(Vec<Move>, Chess)> {
    let Some(play) = problem.play() else {
        return Vec::new();
    };
    let is_defence = |variation: &&Variation| {
        variation.branch % 2 == 1
            && play
                .main_line
                .starts_with(&variation.moves[..variation.branch])
    };
    let defences = play
        .variations
        .iter()
        .filter(is_defence)
        .map(|variation| &variation.moves);
    let mut stalemates = Vec::new();
    for moves in std::iter::once(&play.main_line).chain(defences) {
        let mut moves = moves.clone();
        let mut end = problem.position_after(&moves);
        let mut captures = end.capture_moves().into_iter();
        if moves.len() % 2 == 1
            && let Some(capture) = captures.find(|&capture| after(&end, capture).is_stalemate())
        {
            moves.push(capture);
            end.play_unchecked(capture);
        }
        if end.is_stalemate() && end.turn() == problem.attacker() {
            stalemates.push((moves, end));
        }
    }
    stalemates
}
