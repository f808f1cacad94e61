//! Finds a draw by stalemate, in the main line or in a variation.

use krasa::motif::{
    About, Family, Findings, Line, Motif, Note, Ply, Problem, Scope, owned_man, pins,
};
use krasa::play::Variation;
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role};
use krasa::task::Aim;

use super::common::after;
use super::stalemate_trick::forced_stalemate;

/// More stalemates than this are the same idea again.
const MAX_FURTHER: usize = 3;

struct Stalemate;
krasa::register_motif!(Stalemate);

impl Motif for Stalemate {
    fn about(&self) -> About {
        let description = "The attacker saves himself by stalemate: in the main line, in a variation, \
                           or if the man that his last move offers is taken. Or the defender tries \
                           to: a capture or a new queen would stalemate him.";
        About::new("stalemate", Scope::Line, description)
            .family(Family::Combinations)
            .term("points", "for the first")
            .term("pinned", "for each of his men that is pinned in it")
            .term(
                "further",
                "for each stalemate on another square, up to three",
            )
            .term(
                "defence",
                "if the attacker must win, and the defender plays for stalemate",
            )
            .term_title("pinned", "Pin in a stalemate")
            .term_title("further", "Further stalemate")
            .term_title("defence", "Stalemate defence")
            .aims(Aim::OPEN)
            .example_play("7k/7p/8/8/8/8/2q5/K5R1 w", "=", "Rg8+ Kxg8")
            .hit(
                "7k/7p/8/8/8/8/2q5/K5R1 w",
                "=: Rg8+ Kxg8",
                "After 1.Rg8+ Kxg8, White's king on a1 is stalemated.",
            )
            .miss("7k/7p/8/8/8/1P6/2q5/K5R1 w", "=: Rg8+ Kxg8")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let problem = line.last().problem();
        if problem.solution().stipulation().aim() == Aim::Win {
            return report_trap(line, found);
        }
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

/// Reports the first move of the defender's that sets a trap.
fn report_trap(line: &Line, found: &mut Findings) {
    let mut defences = line.plies().filter(|ply| !ply.is_attack());
    let trap = defences.find_map(|defence| Some((defence, stalemate_trap(&defence)?)));
    if let Some((defence, trap)) = trap {
        found.finding().at(&defence).count("defence").note(|| {
            let line = defence.problem().moves_name(defence.after(), &trap);
            Note::new(format!(
                "{} sets a trap: {line} would be stalemate",
                defence.name()
            ))
            .gist("a stalemate defence")
            .squares([defence.to()])
        });
    }
}

/// The line in which the attacker, who must win, takes a piece or a queen and stalemates the defender.
fn stalemate_trap(defence: &Ply) -> Option<Vec<Move>> {
    let problem = defence.problem();
    let mut tempting = defence.after().legal_moves();
    tempting.retain(|played| played.promotion().is_none_or(|role| role == Role::Queen));
    tempting.retain(|played| problem.values().gain(*played) > problem.value(Role::Pawn));
    tempting.into_iter().find_map(|played| {
        let trick = forced_stalemate(&after(defence.after(), played))?;
        Some([&[played], &trick[..]].concat())
    })
}
