//! Seeded random positions for the tests that check a fast path against a slow one.

use std::ops::Range;

use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, File, FromSetup, Piece, Position, PositionError, Rank,
    Setup, Square,
};

use crate::rng::Rng;

/// How many positions a test takes: so many, times the value of `KRASA_EFFORT` if that is set.
pub fn count(in_a_quick_run: usize) -> usize {
    let effort = std::env::var("KRASA_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    in_a_quick_run * effort
}

/// Positions with White to move, and about so many men besides the kings.
pub fn positions(seed: u64, men: Range<usize>) -> impl Iterator<Item = Chess> {
    let mut rng = Rng::new(seed);
    std::iter::repeat_with(move || scatter(&mut rng, men.clone())).flatten()
}

/// The men stand on a part of the board, which makes mates, pins and batteries common.
fn scatter(rng: &mut Rng, men: Range<usize>) -> Option<Chess> {
    let mut setup = Setup::empty();
    let side = 4 + rng.below(5);
    let file = rng.below(9 - side);
    let rank = rng.below(9 - side);
    let mut window = Bitboard::EMPTY;
    for index in 0..side * side {
        window.add(Square::new(
            (file + index % side + 8 * (rank + index / side)) as u32,
        ));
    }
    let mut put = |rng: &mut Rng, man: u8, among: Bitboard| {
        let piece = Piece::from_char(man.into())?;
        let mut free = among & !setup.board.occupied();
        if b"Pp".contains(&man) {
            free &= !Bitboard::BACKRANKS;
        }
        let square = rng.choose_square(free)?;
        setup.board.set_piece_at(square, piece);
        Some(square)
    };
    for (king, rook, home) in [(b'K', b'R', Rank::First), (b'k', b'r', Rank::Eighth)] {
        if rng.one_in(6) {
            put(rng, king, home.into())?;
            put(rng, rook, home.into())?;
        } else {
            put(rng, king, window)?;
        }
    }
    // A pawn at home, and an enemy that could take it en passant.
    for (pawn, home, enemy, beside) in [
        (b'p', Rank::Seventh, b'P', Rank::Fifth),
        (b'P', Rank::Second, b'p', Rank::Fourth),
    ] {
        if rng.one_in(3)
            && let Some(square) = put(rng, pawn, window & home)
        {
            let next_files = File::ALL
                .into_iter()
                .filter(|file| file.distance(square.file()) == 1);
            put(
                rng,
                enemy,
                next_files
                    .map(|file| Square::from_coords(file, beside))
                    .collect(),
            );
        }
    }
    for _ in 0..men.start + rng.below(men.len()) {
        let man = b"QRRBBNNPPPqrbnpppp"[rng.below(18)];
        put(rng, man, window);
    }
    setup.castling_rights = setup.board.rooks() & Bitboard::BACKRANKS;
    setup.turn = Color::Black;
    let mut position = Chess::from_setup(setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_too_much_material)
        .ok()?;
    // A last move can leave the right to take en passant.
    let moves = position.legal_moves();
    position.play_unchecked(*moves.get(rng.below(moves.len().max(1)))?);
    Some(position)
}
