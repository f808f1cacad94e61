//! The moves of an ending, forwards and backwards, as retrograde analysis needs them.

use shakmaty::attacks::king_attacks;
use shakmaty::{Bitboard, Rank, Square};

use super::indexing::{Indexer, pawn_attacks_any, ranks_inward};
use super::material::{LETTERS, Man, PAWN, Signature};
use crate::retro::library::{Material, Table};
use crate::retro::solve::{Game, Survey, Value};
use crate::solver::bitboards::{bit, only_if, pawn_pushes, rank};
use crate::solver::board::movegen::MoveSink;
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove};

/// A table, ready to look up positions in which either side may be the stronger.
pub struct Tablebase {
    /// The men as they stand on the board.
    signature: Signature,
    is_normalised: bool,
    indexer: Indexer,
    table: Table,
}

impl Tablebase {
    pub fn new(signature: Signature, table: Table) -> Tablebase {
        Tablebase {
            signature,
            is_normalised: signature.is_normalised(),
            indexer: Indexer::new(signature.normalised()),
            table,
        }
    }

    /// The value of a position for `turn`, the side to move.
    #[inline]
    pub fn probe(&self, board: &Board, turn: usize) -> Value {
        // A right that no pawn can use, or that no double step can have given, has no index.
        let passed = board.en_passant.map_or(Bitboard::EMPTY, bit);
        let behind_pawn = passed | pawn_pushes(turn, passed);
        let has_right =
            pawn_attacks_any(board, turn, passed) && !behind_pawn.intersects(board.occupied());
        let board = if has_right { *board } else { board.pass() };
        let index = if self.is_normalised {
            self.indexer.index(&board, turn)
        } else {
            self.indexer.index(&board.flipped(), 1 - turn)
        };
        Value(self.table[index])
    }
}

/// The material that a capture, a promotion or both can leave.
fn conversions(signature: Signature) -> Vec<Signature> {
    let men = signature.men();
    let mut all = Vec::new();
    for &man in &men {
        all.push(signature.without(man));
        if man.kind != PAWN {
            continue;
        }
        for kind in 0..PAWN {
            let promoted = signature.without(man).with(Man { kind, ..man });
            all.push(promoted);
            let victims = men
                .iter()
                .filter(|other| other.side != man.side && other.kind != PAWN);
            all.extend(victims.map(|&victim| promoted.without(victim)));
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}

impl Material for Signature {
    fn name(&self) -> String {
        let mut name = String::new();
        for counts in self.0 {
            name.push('K');
            for (letter, count) in LETTERS.into_iter().zip(counts) {
                name.extend(std::iter::repeat_n(letter, count.into()));
            }
        }
        name
    }

    fn size(&self) -> usize {
        Indexer::new(*self).size()
    }

    fn successors(&self) -> Vec<Signature> {
        conversions(*self)
            .into_iter()
            .map(Signature::normalised)
            .collect()
    }

    fn game(&self, successors: Vec<(Signature, Table)>) -> impl Game {
        let tables = successors.into_iter().map(|(_, table)| table);
        let pairs = conversions(*self).into_iter().zip(tables);
        ChessEnding {
            indexer: Indexer::new(*self),
            subtables: pairs
                .map(|(signature, table)| Tablebase::new(signature, table))
                .collect(),
        }
    }
}

/// An ending whose table is being built.
struct ChessEnding {
    indexer: Indexer,
    /// The finished tables of the endings that it converts to.
    subtables: Vec<Tablebase>,
}

/// Counts the moves that keep the material, and looks up those that change it.
struct SurveySink<'a, const SIDE: usize> {
    board: &'a Board,
    subtables: &'a [Tablebase],
    survey: Survey,
}

impl<const SIDE: usize> MoveSink for SurveySink<'_, SIDE> {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard) {
        let enemies = self.board.men[1 - SIDE];
        self.survey.moves += (targets & !enemies).count() as u8;
        for to in targets & enemies {
            self.add_move(PackedMove::normal(from, to));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, delta: i32, kind: MoveKind) {
        let converting = self.board.men[1 - SIDE] | Bitboard::BACKRANKS;
        for to in targets {
            if converting.contains(to) {
                self.add_move(PackedMove::of_pawn(to, delta, kind));
            } else {
                self.survey.moves += 1;
            }
        }
    }

    /// There is no castling in a table, so every move that comes here changes the material.
    #[inline(never)]
    fn add_move(&mut self, mv: PackedMove) {
        let next = self.board.play::<SIDE>(mv);
        let signature = Signature::of(&next);
        let mut subtables = self.subtables.iter();
        let subtable = subtables
            .find(|table| table.signature == signature)
            .expect("each conversion has its table");
        self.survey.add_exit(subtable.probe(&next, 1 - SIDE));
    }
}

impl ChessEnding {
    /// The moves of `SIDE`, or `None` if the position is illegal because he could take the king.
    #[inline(always)]
    fn survey_for<const SIDE: usize>(&self, board: &Board) -> Option<Survey> {
        if board
            .attackers::<SIDE>(board.king[1 - SIDE], board.occupied())
            .any()
        {
            return None;
        }
        let mut sink = SurveySink::<SIDE> {
            board,
            subtables: &self.subtables,
            survey: Survey::default(),
        };
        board.generate::<SIDE>(&mut sink);
        let mut survey = sink.survey;
        let is_stalemate =
            survey.moves == 0 && survey.exit.is_none() && !board.is_in_check::<SIDE>();
        if is_stalemate {
            survey.exit = Some(Value::DRAW);
        }
        Some(survey)
    }

    /// Visits a position with `mover` to move, and a copy of it for each pawn that he might have the
    /// right to take en passant.
    #[inline(always)]
    fn visit_with_en_passant(&self, index: usize, mover: usize, visit: &mut impl FnMut(usize)) {
        visit(index);
        let enemy_pawn = Man {
            side: 1 - mover,
            kind: PAWN,
        };
        let double_step_rank = if mover == 0 {
            Rank::Fifth
        } else {
            Rank::Fourth
        };
        for (slot, &man) in self.indexer.men.iter().enumerate() {
            let square = Indexer::square(index, slot);
            if man == enemy_pawn && square.rank() == double_step_rank {
                visit(Indexer::with_square(
                    index,
                    slot,
                    square,
                    ranks_inward(square, 3),
                ));
            }
        }
    }
}

/// The squares from which a man may have made the last move, if they are empty. `written` is his
/// square as the index has it.
#[inline(always)]
fn origins(board: &Board, man: Man, written: Square) -> Bitboard {
    let is_en_passant_pawn = man.kind == PAWN && Bitboard::BACKRANKS.contains(written);
    if is_en_passant_pawn {
        return bit(ranks_inward(written, 1));
    }
    if board.en_passant.is_some() {
        // The last move was that of another man.
        return Bitboard::EMPTY;
    }
    if man.kind != PAWN {
        return board.piece_attacks(written, written, board.occupied());
    }
    let enemy = 1 - man.side;
    let third_rank = if man.side == 0 {
        Rank::Third
    } else {
        Rank::Sixth
    };
    let one_back = pawn_pushes(enemy, bit(written)) & !board.occupied();
    let two_back = pawn_pushes(enemy, one_back & rank(third_rank));
    // A double step past an enemy pawn leads to the index with the right to capture, not to this.
    let gives_no_right = !pawn_attacks_any(board, enemy, one_back);
    (one_back & !Bitboard::BACKRANKS) | only_if(gives_no_right, two_back)
}

impl Game for ChessEnding {
    fn survey(&self, index: usize) -> Option<Survey> {
        match self.indexer.board(index)? {
            (board, ATTACKER) => self.survey_for::<ATTACKER>(&board),
            (board, _) => self.survey_for::<DEFENDER>(&board),
        }
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize)) {
        let Some((board, turn)) = self.indexer.board(index) else {
            return;
        };
        let mover = 1 - turn;
        let empty = !board.occupied();
        let index = self.indexer.with_other_turn(index);
        let both_have_pawns = board.men.iter().all(|&men| men.intersects(board.pawns));
        let mut visit = |earlier: usize| {
            if both_have_pawns {
                self.visit_with_en_passant(earlier, mover, &mut visit)
            } else {
                visit(earlier)
            }
        };
        for (slot, &man) in self.indexer.men.iter().enumerate() {
            if man.side == mover {
                let written = Indexer::square(index, slot);
                for from in origins(&board, man, written) & empty {
                    visit(Indexer::with_square(index, slot, written, from));
                }
            }
        }
        if board.en_passant.is_some() {
            return;
        }
        let king = board.king[mover];
        for from in king_attacks(king) & empty & !king_attacks(board.king[turn]) {
            visit(match mover {
                ATTACKER => self.indexer.with_first_king(index, from),
                // The second king has the lowest bits.
                _ => index ^ (king as usize ^ from as usize),
            });
        }
    }
}
