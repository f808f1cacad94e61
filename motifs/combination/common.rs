//! What the motifs of combinations and studies share.

use krasa::motif::{Line, Ply, Problem};
use krasa::shakmaty::{Bitboard, Board, Chess, Move, Position, Square};
use krasa::task::Aim;

/// A move of the attacker's, with the reply and his next move where the line has them.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub attack: Ply<'a>,
    pub reply: Option<Ply<'a>>,
    pub next: Option<Ply<'a>>,
}

impl<'a> Turn<'a> {
    /// All three plies, if the line goes on so far.
    pub fn complete(self) -> Option<[Ply<'a>; 3]> {
        Some([self.attack, self.reply?, self.next?])
    }
}

/// Each turn of the attacker's in a line.
pub fn turns<'a>(line: &Line<'a>) -> Vec<Turn<'a>> {
    let plies: Vec<Ply> = line.plies().collect();
    let turn = |index: usize| Turn {
        attack: plies[index],
        reply: plies.get(index + 1).copied(),
        next: plies.get(index + 2).copied(),
    };
    (0..plies.len()).step_by(2).map(turn).collect()
}

/// The position after a legal move.
pub fn after(position: &Chess, played: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(played);
    after
}

/// The attacker's material less the defender's.
pub fn lead(problem: &Problem, position: &Chess) -> f64 {
    problem.values().lead(position.board(), problem.attacker())
}

/// Whether the man on a square is attacked, and is either unguarded or attacked by a lesser man.
pub fn hangs(problem: &Problem, board: &Board, square: Square) -> bool {
    let Some(piece) = board.piece_at(square) else {
        return false;
    };
    let attackers = board.attacks_to(square, !piece.color, board.occupied());
    // A guard that stands behind the only attacker recaptures too.
    let guards = board.attacks_to(
        square,
        piece.color,
        board.occupied() & !(attackers & board.sliders()),
    );
    let is_lesser = |attacker| {
        let role = board.role_at(attacker);
        role.is_some_and(|role| problem.value(role) < problem.value(piece.role))
    };
    attackers.any() && (guards.is_empty() || attackers.into_iter().any(is_lesser))
}

/// Whether the attacker gets something from this move on: by the end of the line he has mated, has
/// won material, or has the draw that he wanted.
pub fn pays_off(line: &Line, attack: &Ply) -> bool {
    let problem = attack.problem();
    let end = line.last().after();
    let is_saved = problem.solution().stipulation().aim() == Aim::Draw;
    end.is_checkmate() || is_saved || lead(problem, end) > lead(problem, attack.before())
}

/// The attacker's capture, within so many of his moves after `attack`, of a man that then stood on
/// one of these squares. It may have moved since.
pub fn captures_within<'a>(
    line: &Line<'a>,
    attack: &Ply,
    squares: Bitboard,
    moves: usize,
) -> Option<Ply<'a>> {
    let homes: Bitboard = squares
        .into_iter()
        .map(|square| attack.home_of(square))
        .collect();
    let mut later = line
        .plies()
        .skip(attack.number() + 1)
        .step_by(2)
        .take(moves);
    later.find(|ply| {
        let victim = ply.previous().map(|reply| reply.home_of(ply.to()));
        ply.played().is_capture() && victim.is_some_and(|home| homes.contains(home))
    })
}
