//! Notions that several problem themes share.

use krasa::motif::{Ply, Problem};
use krasa::shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};
use krasa::{Attack, Defence};

/// The squares to which the king of `side` could move.
pub fn flights(board: &Board, side: Color) -> Bitboard {
    let Some(king) = board.king_of(side) else { return Bitboard::EMPTY };
    let field = attacks::king_attacks(king) & !board.by_color(side);
    field.into_iter().filter(|&square| guards(board, side, square).is_empty()).collect()
}

/// The enemies of `side` that would attack its king on `square`.
pub fn guards(board: &Board, side: Color, square: Square) -> Bitboard {
    board.attacks_to(square, !side, board.occupied() & !(board.kings() & board.by_color(side)))
}

/// The analysis of this ply, if it is a key.
pub fn key_ply<'a>(ply: &Ply<'a>) -> Option<&'a Attack> {
    let analysis = (ply.number() == 1).then(|| ply.problem().analysis())??;
    analysis.keys.iter().find(|key| key.played == ply.played())
}

/// "e2-e4".
pub fn route(played: Move) -> String {
    format!("{}-{}", played.from().unwrap_or(played.to()), played.to())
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
    let at_home = |from: &Square| side.relative_rank(from.rank()) == krasa::shakmaty::Rank::Second;
    moves
        .iter()
        .filter_map(|played| played.from())
        .filter(at_home)
        .find(|&from| targets(from).count() == 4)
}

/// A position in which the side to move is mated.
#[derive(Clone, Copy)]
pub struct Mate<'a>(pub &'a Chess);

impl Mate<'_> {
    pub fn king(self) -> Square {
        self.0.board().king_of(self.0.turn()).expect("each side has a king")
    }

    /// The pinned men that could otherwise capture the checker or step in its way, with their pinners.
    pub fn needed_pins(self) -> Vec<(Square, Square)> {
        let (board, king) = (self.0.board(), self.king());
        let Some(checker) = self.0.checkers().single_square() else { return Vec::new() };
        let gap = attacks::between(king, checker);
        let could_help = |man: Square| match board.role_at(man) {
            Some(Role::Pawn) => {
                let step =
                    |from: Bitboard| from.shift(self.0.turn().fold_wb(8, -8)) & !board.occupied();
                let third_rank = self.0.turn().relative_rank(krasa::shakmaty::Rank::Third);
                let first = step(man.into());
                board.attacks_from(man).contains(checker)
                    || gap.intersects(first | step(first & third_rank))
            }
            _ => board.attacks_from(man).intersects(gap.with(checker)),
        };
        let aimed = board.attacks_to(king, !self.0.turn(), Bitboard::EMPTY) & board.sliders();
        let pin = |pinner| {
            Some(((attacks::between(king, pinner) & board.occupied()).single_square()?, pinner))
        };
        aimed
            .into_iter()
            .filter_map(pin)
            .filter(|&(man, _)| self.0.us().contains(man) && could_help(man))
            .collect()
    }

    /// Whether the king's square and each one beside it is denied for exactly one reason.
    /// A needed pin excuses the guard on the pinned man, and a needed double check is one reason.
    pub fn is_pure(self) -> bool {
        let (board, side) = (self.0.board(), self.0.turn());
        let pins = self.needed_pins();
        let is_pure = |square| {
            let guards = guards(board, side, square);
            match self.0.us().contains(square) {
                true => guards.into_iter().all(|guard| pins.contains(&(square, guard))),
                false => guards.count() == 1,
            }
        };
        attacks::king_attacks(self.king()).into_iter().all(is_pure) && self.needs_every_check()
    }

    /// In a double check, whether either check alone could be parried.
    fn needs_every_check(self) -> bool {
        let (board, king, checkers) = (self.0.board(), self.king(), self.0.checkers());
        let defenders =
            |square| board.attacks_to(square, self.0.turn(), board.occupied()).without(king);
        let can_be_parried = |checker| {
            let gap = attacks::between(king, checker);
            let pawn_steps = (board.pawns() & self.0.us()).shift(self.0.turn().fold_wb(8, -8));
            defenders(checker).any()
                || gap.intersects(pawn_steps)
                || gap.into_iter().any(|square| (defenders(square) & !board.pawns()).any())
        };
        !checkers.more_than_one() || checkers.into_iter().all(can_be_parried)
    }

    /// The men, of both sides, that check, guard, block, pin or are pinned.
    pub fn participants(self) -> Bitboard {
        let (board, field) = (self.0.board(), attacks::king_attacks(self.king()).with(self.king()));
        let open = (field & !self.0.us()).with(self.king());
        let guards = open.into_iter().flat_map(|square| guards(board, self.0.turn(), square));
        let pins = self.needed_pins().into_iter().flat_map(|(man, pinner)| [man, pinner]);
        guards.chain(pins).chain(field & self.0.us()).collect()
    }

    pub fn is_model(self) -> bool {
        let board = self.0.board();
        self.is_pure()
            && (self.0.them() & !board.kings() & !board.pawns()).is_subset(self.participants())
    }
}

/// The mates of the solution and its threats.
pub fn mates<'a>(problem: &Problem<'a>) -> Vec<Mate<'a>> {
    let attacks = all_attacks(problem.analysis().map_or(&[], |analysis| &analysis.keys));
    let ends =
        attacks.into_iter().filter(|attack| attack.variations.is_empty() && attack.idle.is_empty());
    ends.map(|attack| Mate(&attack.after)).collect()
}

/// The pairs of a straight and a diagonal mover of `side` whose lines cross on `square`.
pub fn crossings(board: &Board, side: Color, square: Square) -> Vec<(Square, Square)> {
    let men = board.by_color(side);
    let straight = attacks::rook_attacks(square, board.occupied()) & board.rooks_and_queens() & men;
    let diagonal =
        attacks::bishop_attacks(square, board.occupied()) & board.bishops_and_queens() & men;
    straight
        .into_iter()
        .flat_map(|rook| diagonal.into_iter().map(move |bishop| (rook, bishop)))
        .collect()
}

/// Whether, with `square` empty, the defender's `slider` would reach past it to where it
/// hinders this attack: to the man that moved, or to the line of a check that follows.
pub fn line_to(attack: &Attack, slider: Square, square: Square) -> bool {
    let board = attack.after.board();
    let Some(piece) = board.piece_at(slider).filter(|piece| piece.color == attack.after.turn())
    else {
        return false;
    };
    let reach = attacks::attacks(slider, piece, board.occupied().without(square));
    let beyond: Bitboard =
        reach.into_iter().filter(|&to| attacks::between(slider, to).contains(square)).collect();
    let king = Mate(&attack.after).king();
    let checks = attack
        .after
        .checkers()
        .into_iter()
        .flat_map(|checker| attacks::between(king, checker).with(checker));
    beyond.contains(attack.played.to())
        || beyond.intersects(checks.collect::<Bitboard>())
        || beyond.intersects(board.kings() & attack.after.them())
        || (attack
            .threats
            .iter()
            .chain(attack.variations.iter().flat_map(|defence| &defence.continuations)))
        .any(|next| line_to(next, slider, square))
}
