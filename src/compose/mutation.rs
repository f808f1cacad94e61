//! Random boards, and random changes to a board, as the composer's search proposes them.

use shakmaty::attacks::king_attacks;
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use super::edit::{self, Edit, EditKind};
use super::spec::ComposeSpec;
use crate::rng::Rng;

// Each choice comes with its weight.
const ROLES: [(Role, usize); 5] = [
    (Role::Pawn, 3),
    (Role::Knight, 2),
    (Role::Bishop, 2),
    (Role::Rook, 2),
    (Role::Queen, 1),
];
const EDIT_KINDS: [(EditKind, usize); 4] = [
    (EditKind::Add, 2),
    (EditKind::Remove, 1),
    (EditKind::Move, 3),
    (EditKind::Replace, 1),
];
/// How many edits make one mutation.
const EDIT_COUNTS: [(usize, usize); 3] = [(1, 3), (2, 2), (3, 1)];
/// How far from the doomed king a man may be put.
const DISTANCES: [(u32, usize); 4] = [(1, 1), (2, 2), (3, 1), (7, 2)];

/// One edit in this many shifts the whole board.
const SHIFT_ODDS: usize = 40;
/// The most men besides the kings on a new board.
const MAX_FIRST_MEN: usize = 8;

/// A new board for the spec, which need not be legal.
pub fn random_board(spec: &ComposeSpec, rng: &mut Rng) -> Board {
    let mut men = match &spec.force {
        Some(force) => force.0.clone(),
        None => random_force(spec, rng),
    };
    // The doomed king comes first, since the others are put near him.
    men.sort_by_key(|&piece| piece != doomed_side(spec).king());
    let mut board = Board::empty();
    for piece in men {
        let goes_to_edge = board.occupied().is_empty() && rng.one_in(2);
        let square = match rng.choose_square(Bitboard::BACKRANKS) {
            Some(edge_square) if goes_to_edge => edge_square,
            _ => random_empty_square(&board, spec, rng),
        };
        board.set_piece_at(square, piece);
    }
    board
}

/// The board after one to three random edits. With a given force, men are only moved.
pub fn mutate(board: &Board, spec: &ComposeSpec, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    for _ in 0..rng.choose_weighted(&EDIT_COUNTS) {
        let kind = match spec.force {
            Some(_) => EditKind::Move,
            None => rng.choose_weighted(&EDIT_KINDS),
        };
        let edit = Edit::random(kind, &board, rng);
        if rng.one_in(SHIFT_ODDS) {
            let (shift, _) = edit::SHIFTS[rng.below(edit::SHIFTS.len())];
            board = shift.apply(&board).unwrap_or(board);
        } else if let Some(edit) = edit {
            aim_at_king(edit, &board, spec, rng).apply(&mut board);
        }
    }
    board
}

/// The edit with its target chosen again, where a man is likelier to matter: near the doomed king,
/// or for a man who is moved, sometimes next to where he stood.
fn aim_at_king(edit: Edit, board: &Board, spec: &ComposeSpec, rng: &mut Rng) -> Edit {
    match edit {
        Edit::Add(piece, _) => {
            let piece = rng.choose_weighted(&ROLES).of(piece.color);
            Edit::Add(piece, random_empty_square(board, spec, rng))
        }
        Edit::Move(piece, from, _) => {
            let to = match rng.choose_square(king_attacks(from) & !board.occupied()) {
                Some(adjacent) if rng.one_in(3) => adjacent,
                _ => random_empty_square(board, spec, rng),
            };
            Edit::Move(piece, from, to)
        }
        other => other,
    }
}

/// The two kings and a few more men, of whom about two in three belong to the stronger side.
fn random_force(spec: &ComposeSpec, rng: &mut Rng) -> Vec<Piece> {
    let count = (1 + rng.below(MAX_FIRST_MEN)).min(spec.max_men - 2);
    let first = spec.stipulation.usual_first();
    let stronger = if spec.stipulation.genre().is_help() {
        spec.stipulation.finisher(first)
    } else {
        first
    };
    let sides: Vec<Color> = (0..count)
        .map(|_| if rng.one_in(3) { !stronger } else { stronger })
        .collect();
    let mut men = Color::ALL.map(Color::king).to_vec();
    men.extend(
        sides
            .into_iter()
            .map(|side| rng.choose_weighted(&ROLES).of(side)),
    );
    men
}

/// An empty square, as a rule near the doomed king.
fn random_empty_square(board: &Board, spec: &ComposeSpec, rng: &mut Rng) -> Square {
    let king = board.king_of(doomed_side(spec));
    let max_distance = rng.choose_weighted(&DISTANCES);
    let empty = !board.occupied();
    let is_near = |square: &Square| king.is_none_or(|king| square.distance(king) <= max_distance);
    rng.choose_square(empty.into_iter().filter(is_near).collect())
        .or_else(|| rng.choose_square(empty))
        .expect("the board has room")
}

/// The side whose king is to be mated or stalemated.
fn doomed_side(spec: &ComposeSpec) -> Color {
    !spec.stipulation.finisher(spec.stipulation.usual_first())
}
