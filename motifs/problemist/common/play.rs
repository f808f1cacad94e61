//! The moves of a solution, its tries and its set play.

use krasa::motif::{Ply, Problem};
use krasa::shakmaty::{Bitboard, Board, Color, Move, Position, Rank, Role, Square};
use krasa::{Attack, Defence};

/// The analysis of this ply, if it is a key.
pub fn key_ply<'a>(ply: &Ply<'a>) -> Option<&'a Attack> {
    let analysis = (ply.number() == 1).then(|| ply.problem().analysis())??;
    analysis.keys.iter().find(|key| key.played == ply.played())
}

pub fn origin(played: Move) -> Square {
    played.from().expect("orthodox chess has no drops")
}

/// "e2-e4".
pub fn route(played: Move) -> String {
    format!("{}-{}", origin(played), played.to())
}

/// The keys, and all the attacker's moves that follow them in threats and variations.
pub fn all_attacks(attacks: &[Attack]) -> Vec<&Attack> {
    let mut all: Vec<&Attack> = attacks.iter().collect();
    let mut next = 0;
    while let Some(&attack) = all.get(next) {
        all.extend(attack.variations.iter().flat_map(|defence| &defence.continuations));
        all.extend(&attack.threats);
        next += 1;
    }
    all
}

/// The defences at one turn of the defender's.
pub struct Phase<'a> {
    /// The board before them.
    pub board: &'a Board,
    pub defences: &'a [Defence],
    /// The move that they answer. Set play has none.
    pub attack: Option<&'a Attack>,
    /// Whether they belong to the solution, and not to a try or the set play.
    pub is_actual: bool,
}

/// Every turn of the defender's in the solution, then the tries, then the set play.
pub fn phases<'a>(problem: &Problem<'a>) -> Vec<Phase<'a>> {
    let Some(analysis) = problem.analysis() else { return Vec::new() };
    let after = |attack: &'a Attack, is_actual| Phase {
        board: attack.after.board(),
        defences: &attack.variations,
        attack: Some(attack),
        is_actual,
    };
    let actual =
        all_attacks(&analysis.keys).into_iter().filter(|attack| !attack.variations.is_empty());
    let set_play = Phase {
        board: problem.board(),
        defences: &analysis.set_play,
        attack: None,
        is_actual: false,
    };
    let tries = analysis.tries.iter().map(|tried| after(tried, false));
    actual.map(|attack| after(attack, true)).chain(tries).chain([set_play]).collect()
}

impl Phase<'_> {
    /// The term that a theme in this phase earns.
    pub fn term(&self) -> &'static str {
        if self.is_actual { "points" } else { "virtual" }
    }

    /// "after e2-e4", "after the try e2-e4" or "in the set play".
    pub fn name(&self) -> String {
        match self.attack {
            Some(attack) if self.is_actual => format!("after {}", route(attack.played)),
            Some(attack) => format!("after the try {}", route(attack.played)),
            None => "in the set play".into(),
        }
    }
}

/// How many of these defences get different answers.
pub fn distinct<'a>(defences: impl IntoIterator<Item = &'a Defence>) -> usize {
    let mut answers: Vec<Vec<_>> = Vec::new();
    for defence in defences {
        let moves = defence.continuations.iter().map(|attack| attack.played);
        let answer = moves.map(|played| (played.from(), played.to(), played.promotion())).collect();
        if !answers.contains(&answer) {
            answers.push(answer);
        }
    }
    answers.len()
}

/// The home pawn that makes all its four moves among these.
pub fn pawn_moves(moves: impl IntoIterator<Item = Move>, side: Color) -> Option<Square> {
    let moves: Vec<Move> = moves.into_iter().filter(|played| played.role() == Role::Pawn).collect();
    let targets = |from| -> Bitboard {
        moves.iter().filter(|m| m.from() == Some(from)).map(|m| m.to()).collect()
    };
    let at_home = |from: &Square| side.relative_rank(from.rank()) == Rank::Second;
    moves
        .iter()
        .filter_map(|played| played.from())
        .filter(at_home)
        .find(|&from| targets(from).count() == 4)
}
