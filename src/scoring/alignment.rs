//! Three men in a row, the first of them a slider.

use shakmaty::{Bitboard, Board, Piece, Square, attacks};

/// A man and its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Man {
    /// Its colour and kind.
    pub piece: Piece,
    /// Where it stands.
    pub square: Square,
}

/// A queen, rook or bishop with the first two men along one of its rays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alignment {
    /// The queen, rook or bishop.
    pub slider: Man,
    /// The man that it attacks or guards.
    pub front: Man,
    /// The next man behind that.
    pub rear: Man,
}

/// The alignments of `after` in which the same men did not stand so in `before`.
pub fn new_alignments(before: &Board, after: &Board) -> Vec<Alignment> {
    let changed = (before.white() ^ after.white())
        | (before.black() ^ after.black())
        // In Chess960, castling can swap the king with the rook.
        | (before.kings() ^ after.kings());
    let occupied = after.occupied();
    let man = |square| {
        Some(Man {
            piece: after.piece_at(square)?,
            square,
        })
    };
    let mut found = Vec::new();
    for slider in after.sliders().into_iter().filter_map(man) {
        let reach = |occupied| attacks::attacks(slider.square, slider.piece, occupied);
        if !reach(Bitboard::EMPTY)
            .with(slider.square)
            .intersects(changed)
        {
            continue;
        }
        let fronts = reach(occupied) & occupied;
        for rear in reach(occupied ^ fronts) & occupied & !fronts {
            let between = attacks::between(slider.square, rear);
            if between.with(slider.square).with(rear).intersects(changed)
                && let (Some(front), Some(rear)) =
                    ((between & occupied).first().and_then(man), man(rear))
            {
                found.push(Alignment {
                    slider,
                    front,
                    rear,
                });
            }
        }
    }
    found
}
