//! Three men in a row, the first of them a slider.

use shakmaty::{Bitboard, Board, Piece, Square, attacks};

/// A man and its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Man {
    /// Its colour and role.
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

/// The alignments on `after` that were not on `before`: those on whose line something changed.
pub fn new_alignments(before: &Board, after: &Board) -> Vec<Alignment> {
    let changed = (before.white() ^ after.white())
        | (before.black() ^ after.black())
        // In Chess960, castling can swap the king with the rook.
        | (before.kings() ^ after.kings());
    let occupied = after.occupied();
    let man_on = |square| {
        let piece = after.piece_at(square)?;
        Some(Man { piece, square })
    };
    let mut alignments = Vec::new();
    for slider in after.sliders().into_iter().filter_map(man_on) {
        let slider_attacks = |occupied| attacks::attacks(slider.square, slider.piece, occupied);
        let rays = slider_attacks(Bitboard::EMPTY).with(slider.square);
        if !rays.intersects(changed) {
            continue;
        }
        let fronts = slider_attacks(occupied) & occupied;
        let rears = slider_attacks(occupied ^ fronts) & occupied & !fronts;
        for rear in rears {
            let between = attacks::between(slider.square, rear);
            let line = between.with(slider.square).with(rear);
            if line.intersects(changed)
                && let Some(front) = (between & occupied).first().and_then(man_on)
                && let Some(rear) = man_on(rear)
            {
                alignments.push(Alignment {
                    slider,
                    front,
                    rear,
                });
            }
        }
    }
    alignments
}
