//! The moves of an ending, forwards and backwards.

use super::force::{Force, LETTERS, PAWN};
use super::numbering::{self, Numbering};
use crate::retro::library::{Material, Table};
use crate::retro::solve::{Game, Survey, Value};
use crate::solver::bits::{self, BACK_RANKS, bit, squares, when};
use crate::solver::board::movegen::Sink;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};

/// A table, for a force as it stands on the board.
pub struct Lookup {
    force: Force,
    is_upright: bool,
    numbering: Numbering,
    table: Table,
}

impl Lookup {
    pub fn new(force: Force, table: Table) -> Lookup {
        Lookup {
            force,
            is_upright: force.is_upright(),
            numbering: Numbering::new(force.upright()),
            table,
        }
    }

    #[inline]
    pub fn value(&self, board: &Board, turn: usize) -> Value {
        // A right that no pawn can use, or that no double step can have given, has no number.
        let behind = bit(board.en_passant) | bits::ahead(turn, bit(board.en_passant));
        let has_right =
            numbering::has_taker(board, turn, board.en_passant) && behind & board.occupied() == 0;
        let board = if has_right { *board } else { board.pass() };
        let (board, turn) = if self.is_upright {
            (board, turn)
        } else {
            (board.flipped(), 1 - turn)
        };
        Value(self.table[self.numbering.index(&board, turn)])
    }
}

/// The forces that a capture, a promotion or both can leave.
fn reductions(force: Force) -> Vec<Force> {
    let (men, mut all) = (force.men(), Vec::new());
    for &(side, kind) in &men {
        all.push(force.with((side, kind), -1));
        for piece in (0..PAWN).filter(|_| kind == PAWN) {
            let promoted = force.with((side, PAWN), -1).with((side, piece), 1);
            let prey = men
                .iter()
                .filter(|&&(owner, kind)| owner != side && kind != PAWN);
            all.extend(prey.map(|&man| promoted.with(man, -1)).chain([promoted]));
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}

impl Material for Force {
    fn name(&self) -> String {
        let men = |side: [u8; 5]| {
            LETTERS
                .iter()
                .zip(side)
                .map(|(letter, count)| letter.to_string().repeat(count.into()))
                .collect::<String>()
        };
        format!("K{}K{}", men(self.0[0]), men(self.0[1]))
    }

    fn size(&self) -> usize {
        Numbering::new(*self).size()
    }

    fn successors(&self) -> Vec<Force> {
        reductions(*self).into_iter().map(Force::upright).collect()
    }

    fn game(&self, successors: Vec<(Force, Table)>) -> impl Game {
        let lookups = reductions(*self)
            .into_iter()
            .zip(successors)
            .map(|(force, (_, table))| Lookup::new(force, table));
        Rules {
            numbering: Numbering::new(*self),
            exits: lookups.collect(),
        }
    }
}

struct Rules {
    numbering: Numbering,
    exits: Vec<Lookup>,
}

/// Counts the moves that keep the force, and looks up the others.
struct Surveyor<'a, const SIDE: usize> {
    board: &'a Board,
    exits: &'a [Lookup],
    survey: Survey,
}

impl<const SIDE: usize> Sink for Surveyor<'_, SIDE> {
    #[inline(always)]
    fn piece(&mut self, from: u8, targets: u64) {
        let prey = self.board.men[1 - SIDE];
        self.survey.moves += (targets & !prey).count_ones() as u8;
        squares(targets & prey).for_each(|to| self.single(Step::new(from, to, Step::PLAIN)));
    }

    #[inline(always)]
    fn pawns(&mut self, targets: u64, delta: i8, kind: u16) {
        for to in squares(targets) {
            match bit(to) & (self.board.men[1 - SIDE] | BACK_RANKS) {
                0 => self.survey.moves += 1,
                _ => self.single(Step::new(to.wrapping_add_signed(-delta), to, kind)),
            }
        }
    }

    #[inline(never)]
    fn single(&mut self, step: Step) {
        let next = self.board.play::<SIDE>(step);
        let force = Force::of(&next);
        let exit = self
            .exits
            .iter()
            .find(|exit| exit.force == force)
            .expect("each way out has its table");
        self.survey.add_exit(exit.value(&next, 1 - SIDE));
    }
}

impl Rules {
    #[inline(always)]
    fn survey_for<const SIDE: usize>(&self, board: &Board) -> Option<Survey> {
        if board.attackers::<SIDE>(board.king[1 - SIDE], board.occupied()) != 0 {
            return None;
        }
        let mut surveyor = Surveyor::<SIDE> {
            board,
            exits: &self.exits,
            survey: Survey::default(),
        };
        board.generate::<SIDE>(&mut surveyor);
        let Survey { moves, exit } = surveyor.survey;
        let is_stalemate = moves == 0 && exit.is_none() && board.checkers::<SIDE>() == 0;
        Some(Survey {
            moves,
            exit: if is_stalemate {
                Some(Value::DRAW)
            } else {
                exit
            },
        })
    }

    /// Each earlier position also has a twin for each pawn that could be taken en passant in it.
    #[inline(always)]
    fn with_rights(&self, index: usize, mover: usize, visit: &mut impl FnMut(usize)) {
        visit(index);
        for (place, &man) in self.numbering.men.iter().enumerate() {
            if man == (1 - mover, PAWN) && Numbering::square(index, place) >> 3 == 4 - mover as u8 {
                visit(index ^ 24 << (6 * place + 6));
            }
        }
    }
}

impl Game for Rules {
    fn survey(&self, index: usize) -> Option<Survey> {
        match self.numbering.board(index)? {
            (board, ATTACKER) => self.survey_for::<ATTACKER>(&board),
            (board, _) => self.survey_for::<DEFENDER>(&board),
        }
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize)) {
        let Some((board, turn)) = self.numbering.board(index) else {
            return;
        };
        let (mover, empty, index) = (
            1 - turn,
            !board.occupied(),
            self.numbering.with_other_turn(index),
        );
        let has_rights = board.pawns & board.men[0] != 0 && board.pawns & board.men[1] != 0;
        let mut visit = |earlier: usize| {
            if has_rights {
                self.with_rights(earlier, mover, &mut visit)
            } else {
                visit(earlier)
            }
        };
        for (place, &(_, kind)) in self
            .numbering
            .men
            .iter()
            .enumerate()
            .filter(|(_, man)| man.0 == mover)
        {
            let (written, shift) = (Numbering::square(index, place), 6 * place + 6);
            let origins = match kind {
                PAWN if bit(written) & BACK_RANKS != 0 => bit(written ^ 8),
                _ if board.en_passant != 0 => 0,
                PAWN => {
                    let back = bits::ahead(turn, bit(written)) & empty;
                    let double = bits::ahead(turn, back & bits::rank(2 + 3 * mover as u8));
                    (back & !BACK_RANKS)
                        | when(
                            !numbering::has_taker(&board, turn, bits::first(back)),
                            double,
                        )
                }
                _ => board.piece_attacks(written, written, !empty),
            };
            squares(origins & empty)
                .for_each(|from| visit(index ^ usize::from(written ^ from) << shift));
        }
        let (king, other) = (board.king[mover], board.king[turn]);
        for from in squares(when(
            board.en_passant == 0,
            bits::king(king) & empty & !bits::king(other),
        )) {
            visit(if mover == ATTACKER {
                self.numbering.with_king(index, from)
            } else {
                index ^ usize::from(king ^ from)
            });
        }
    }
}
