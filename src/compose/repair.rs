//! Edits that are aimed at a fault: guard that flight, close that line, take that man away.

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square, attacks};

use super::edit::{self, Edit};
use super::fault::{Fault, FaultKind};
use super::scheme::Scheme;
use crate::rng::Rng;
use crate::solver::{ATTACKER, oriented};

/// The ways to keep a move from being played, or from working.
#[derive(Clone, Copy)]
enum Cure {
    /// Attack the square that it goes to.
    Guard,
    /// Put one of the mover's own men there.
    Block,
    /// Put any man on its way.
    Interpose,
    /// Pin the man that plays it.
    Pin,
    /// Put that man elsewhere.
    Relocate,
    Replace,
    Remove,
    /// Put his king elsewhere, where he may be pinned or checked.
    RelocateKing,
}

// Each cure comes with its weight.
const CURES_FOR_KING: [(Cure, usize); 3] =
    [(Cure::Guard, 5), (Cure::Block, 3), (Cure::Relocate, 1)];
const CURES_FOR_OTHERS: [(Cure, usize); 8] = [
    (Cure::Guard, 2),
    (Cure::Block, 2),
    (Cure::Interpose, 4),
    (Cure::Pin, 1),
    (Cure::Relocate, 5),
    (Cure::Replace, 2),
    (Cure::Remove, 2),
    (Cure::RelocateKing, 1),
];
const CURES_FOR_CHECK: [(Cure, usize); 3] =
    [(Cure::Interpose, 1), (Cure::Relocate, 1), (Cure::Remove, 1)];
/// Many cures do not apply to a given move, so several are drawn.
const ATTEMPTS: usize = 6;

/// A random edit of the diagram that may cure the fault, if one is found.
pub fn aimed_edit(fault: &Fault, board: &Board, scheme: &Scheme, rng: &mut Rng) -> Option<Edit> {
    let orient = |set: Bitboard| fault.attacker.fold_wb(set, set.flip_vertical());
    let mut repair = Repair {
        fault,
        board,
        scheme,
        rng,
        occupied: orient(fault.board.occupied()),
        attackers: orient(fault.board.men[ATTACKER]),
    };
    (0..ATTEMPTS).find_map(|_| repair.attempt())
}

struct Repair<'a> {
    fault: &'a Fault,
    /// The diagram.
    board: &'a Board,
    scheme: &'a Scheme,
    rng: &'a mut Rng,
    /// The men of the position that has the fault.
    occupied: Bitboard,
    attackers: Bitboard,
}

impl Repair<'_> {
    fn attempt(&mut self) -> Option<Edit> {
        let fault = self.fault;
        if fault.kind == FaultKind::WrongEnding {
            return self.give_check();
        }
        if fault.kind == FaultKind::Unplayable {
            // A move that the men can make is illegal only because of where a king stands.
            let king = self.rng.choose_square(self.board.kings())?;
            return self.cure(Cure::Relocate, king, king);
        }
        let mv = *self.rng.choose(&fault.moves)?;
        let from = oriented(mv.from(), fault.attacker);
        let to = oriented(mv.to(), fault.attacker);
        if fault.kind == FaultKind::Check {
            let cure = self.rng.choose_weighted(&CURES_FOR_CHECK);
            return if self.rng.one_in(3) {
                self.cure(Cure::Relocate, to, from)
            } else {
                self.cure(cure, from, to)
            };
        }
        let is_king = fault.board.king.contains(&mv.from());
        let cures: &[_] = if is_king {
            &CURES_FOR_KING
        } else {
            &CURES_FOR_OTHERS
        };
        let cure = self.rng.choose_weighted(cures);
        self.cure(cure, from, to)
    }

    /// The king of a side in the position that has the fault.
    fn king_of(&self, side: Color) -> Square {
        let index = usize::from(side != self.fault.attacker);
        oriented(self.fault.board.king[index], self.fault.attacker)
    }

    /// Makes the last move of the line a check: by a man behind it, or with the king elsewhere.
    fn give_check(&mut self) -> Option<Edit> {
        let doomed = self.scheme.parts[self.fault.part].doomed_side();
        let last = self.fault.line.last()?;
        if self.rng.one_in(2) {
            let from = oriented(last.from(), self.fault.attacker);
            return self.bring_behind(from, self.king_of(doomed), !doomed);
        }
        let to = oriented(last.to(), self.fault.attacker);
        let reach = attacks::queen_attacks(to, self.occupied) | attacks::knight_attacks(to);
        self.relocate(self.board.king_of(doomed)?, reach)
    }

    /// The edit that applies this cure to a move, if it can be applied.
    fn cure(&mut self, cure: Cure, from: Square, to: Square) -> Option<Edit> {
        let attacker = self.fault.attacker;
        let mover = if self.attackers.contains(from) {
            attacker
        } else {
            !attacker
        };
        let free_man = self.scheme.free_man_on(self.board, from);
        let officer = free_man.filter(|piece| piece.role != Role::King);
        match cure {
            Cure::Guard => {
                let occupied = self.occupied.without(from);
                self.bring(!mover, |role| {
                    attacks::attacks(to, role.of(mover), occupied)
                })
            }
            Cure::Block => self.bring(mover, |_| to.into()),
            Cure::Interpose => {
                let side = Color::from_white(self.rng.one_in(2));
                self.bring(side, |_| attacks::between(from, to))
            }
            Cure::Pin => self.bring_behind(from, self.king_of(mover), !mover),
            Cure::Relocate => {
                // He most often keeps his other work if he stays on one of his lines.
                let lines = attacks::attacks(from, free_man?, self.board.occupied());
                let choices = [
                    (lines, 1),
                    (attacks::king_attacks(from), 1),
                    (Bitboard::FULL, 1),
                ];
                let squares = self.rng.choose_weighted(&choices);
                self.relocate(from, squares)
            }
            Cure::RelocateKing => self.relocate(self.board.king_of(mover)?, Bitboard::FULL),
            Cure::Replace => {
                let new = edit::random_role(self.rng).of(officer?.color);
                (Some(new) != officer && self.scheme.allows(new, from))
                    .then_some(Edit::Replace(officer?, from, new))
            }
            Cure::Remove => Some(Edit::Remove(officer?, from)),
        }
    }

    /// Puts a line piece of `side` where it would attack the king if the man in `front` were gone.
    fn bring_behind(&mut self, front: Square, king: Square, side: Color) -> Option<Edit> {
        let occupied = self.occupied;
        self.bring(side, |role| {
            let reach = |occupied| attacks::attacks(king, role.of(!side), occupied);
            reach(occupied.without(front)) & !reach(occupied.with(front))
        })
    }

    /// Adds a man of `side`, or moves one that is free, to one of the `squares` for his kind.
    fn bring(&mut self, side: Color, squares: impl Fn(Role) -> Bitboard) -> Option<Edit> {
        let free = self.scheme.free_men(self.board) & self.board.by_color(side);
        if let Some(from) = self.rng.choose_square(free).filter(|_| self.rng.one_in(2)) {
            return self.relocate(from, squares(self.board.role_at(from)?));
        }
        let piece = edit::random_role(self.rng).of(side);
        let square = self.choose_square(piece, squares(piece.role))?;
        Some(Edit::Add(piece, square))
    }

    /// Moves the man on `from` to one of these squares, if he is free.
    fn relocate(&mut self, from: Square, squares: Bitboard) -> Option<Edit> {
        let piece = self.scheme.free_man_on(self.board, from)?;
        Some(Edit::Move(piece, from, self.choose_square(piece, squares)?))
    }

    fn choose_square(&mut self, piece: Piece, among: Bitboard) -> Option<Square> {
        let square = self
            .rng
            .choose_square(among & self.scheme.open_squares(self.board))?;
        self.scheme.allows(piece, square).then_some(square)
    }
}
