//! Random boards, and random changes to a board, as the composer's search proposes them.

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square, attacks};

use super::draft::Draft;
use super::edit::{self, Edit, EditKind};
use super::fault::Fault;
use super::repair;
use super::scheme::Scheme;
use super::spec::ComposeSpec;
use crate::rng::Rng;
use crate::solver::oriented;
use crate::task::Change;

// Each choice comes with its weight.
const EDIT_KINDS: [(EditKind, usize); 4] = [
    (EditKind::Add, 3),
    (EditKind::Remove, 2),
    (EditKind::Move, 5),
    (EditKind::Replace, 2),
];
/// How many edits make one mutation.
const EDIT_COUNTS: [(usize, usize); 2] = [(1, 3), (2, 1)];
/// How far from the doomed king a man may be put.
const DISTANCES: [(u32, usize); 4] = [(1, 1), (2, 2), (3, 1), (7, 3)];

// One mutation in so many does this instead of an edit, or beside it.
const SHIFT_ODDS: usize = 40;
const NEW_TWIN_ODDS: usize = 6;
const KEY_MAN_ODDS: usize = 12;
const NEW_KEY_ODDS: usize = 5;
/// The most men besides the kings on a new board, where no line tells which are needed.
const MAX_FIRST_MEN: usize = 8;

/// Makes drafts that keep to a scheme and a spec. They need not be legal.
pub struct Mutator<'a> {
    pub spec: &'a ComposeSpec,
    pub scheme: &'a Scheme,
    pub rng: Rng,
}

impl Mutator<'_> {
    /// The men of the scheme, with the kings and some more men at random.
    pub fn random_draft(&mut self) -> Draft {
        let mut men = match &self.spec.force {
            Some(force) => force.beyond(&self.scheme.men).unwrap_or_default(),
            None => self.random_men(),
        };
        // The doomed king comes first, since the others are put near him.
        let doomed_king = self.scheme.diagram().doomed_side().king();
        men.sort_by_key(|&piece| piece != doomed_king);
        let mut draft = Draft::new(self.scheme.men.clone());
        for piece in men {
            let goes_to_edge = draft.board.occupied().is_empty() && self.rng.one_in(3);
            let edge = Bitboard::BACKRANKS & self.scheme.open_squares(&draft.board);
            let square = match self.rng.choose_square(edge) {
                Some(edge_square) if goes_to_edge => Some(edge_square),
                _ => self.random_square(&draft.board),
            };
            if let Some(square) = square {
                draft.board.set_piece_at(square, piece);
            }
        }
        for part in &self.scheme.parts {
            let twinning = part
                .changes
                .is_none()
                .then(|| self.random_twinning(&draft.board));
            draft.twinnings.push(twinning.flatten());
        }
        draft
    }

    /// Whether the spec allows the men of a draft.
    pub fn allows(&self, draft: &Draft) -> bool {
        let board = &draft.board;
        let has_right_count = match &self.spec.force {
            Some(force) => force.is_that_of(board),
            None => draft.man_count() <= self.spec.max_men,
        };
        let is_promoted = |board: &Board| edit::adds_promoted_force(board, &self.scheme.men);
        // A twin may take a bishop to the colour of another.
        let twinnings = draft.twinnings.iter().flatten();
        let mut twins = twinnings.filter_map(|change| change.apply(board).ok());
        let may_be_promoted = self.spec.allows_promoted || self.spec.force.is_some();
        has_right_count
            && board.pawns().is_disjoint(Bitboard::BACKRANKS)
            && (may_be_promoted || !(is_promoted(board) || twins.any(|twin| is_promoted(&twin))))
    }

    /// The draft after an edit or two that aim at nothing.
    pub fn mutate(&mut self, draft: &Draft) -> Draft {
        let mut draft = draft.clone();
        if self.rng.one_in(NEW_TWIN_ODDS) && self.change_twinning(&mut draft) {
            return draft;
        }
        if self.rng.one_in(KEY_MAN_ODDS) && self.move_key_man(&mut draft).is_some() {
            return draft;
        }
        if self.rng.one_in(NEW_KEY_ODDS) {
            draft.keys.clear();
        }
        let may_shift = self.scheme.men.occupied().is_empty() && self.scheme.empty.is_empty();
        if may_shift && self.scheme.parts.len() == 1 && self.rng.one_in(SHIFT_ODDS) {
            let (shift, _) = edit::SHIFTS[self.rng.below(edit::SHIFTS.len())];
            draft.board = shift.apply(&draft.board).unwrap_or(draft.board);
            draft.keys.clear();
            return draft;
        }
        for _ in 0..self.rng.choose_weighted(&EDIT_COUNTS) {
            if let Some(edit) = self.random_edit(&draft.board) {
                apply(edit, &mut draft);
            }
        }
        draft
    }

    /// The draft after an edit that aims at one of these faults, if there is such an edit.
    pub fn repair(&mut self, draft: &Draft, faults: &[Fault]) -> Option<Draft> {
        // A second draw makes a minor fault less likely to be chosen over a grave one.
        let fault = self
            .rng
            .choose(faults)
            .filter(|fault| !fault.kind.is_minor());
        let fault = fault.or_else(|| self.rng.choose(faults))?;
        let edit = repair::aimed_edit(fault, &draft.board, self.scheme, &mut self.rng)?;
        let mut draft = draft.clone();
        let chosen_twin = self.rng.below(draft.twinnings.len());
        let may_twin = draft
            .twinnings
            .get(chosen_twin)
            .is_some_and(Option::is_some);
        // A cure may spoil the other parts, so now and then it is made in the faulty one alone.
        match edit {
            Edit::Move(_, from, to) if may_twin && fault.part == chosen_twin => {
                draft.twinnings[chosen_twin] = Some(Change::Move(from, to));
            }
            Edit::Add(piece, square) if may_twin => {
                let elsewhere = self.random_square(&draft.board)?;
                let (from, to) = if fault.part == chosen_twin {
                    (elsewhere, square)
                } else {
                    (square, elsewhere)
                };
                draft.board.set_piece_at(from, piece);
                draft.twinnings[chosen_twin] = Some(Change::Move(from, to));
            }
            _ => apply(edit, &mut draft),
        }
        Some(draft)
    }

    /// A random edit of the men that are free. With a given force, men are only moved.
    fn random_edit(&mut self, board: &Board) -> Option<Edit> {
        let kind = match self.spec.force {
            Some(_) => EditKind::Move,
            None => self.rng.choose_weighted(&EDIT_KINDS),
        };
        let free = self.scheme.free_men(board);
        let role = edit::random_role(&mut self.rng);
        let edit = match kind {
            EditKind::Add => {
                let piece = role.of(Color::from_white(self.rng.one_in(2)));
                Edit::Add(piece, self.random_square(board)?)
            }
            EditKind::Move => {
                let from = self.rng.choose_square(free)?;
                let piece = board.piece_at(from)?;
                Edit::Move(piece, from, self.new_square(board, piece, from)?)
            }
            EditKind::Remove | EditKind::Replace => {
                let square = self.rng.choose_square(free & !board.kings())?;
                let old = board.piece_at(square)?;
                match kind {
                    EditKind::Remove => Edit::Remove(old, square),
                    _ => Edit::Replace(old, square, role.of(old.color ^ self.rng.one_in(4))),
                }
            }
        };
        let is_allowed = |(piece, square)| self.scheme.allows(piece, square);
        edit.arrival().is_none_or(is_allowed).then_some(edit)
    }

    /// Another square for a man: next to his own, on one of his lines, or anywhere.
    fn new_square(&mut self, board: &Board, piece: Piece, from: Square) -> Option<Square> {
        let near = match self.rng.below(4) {
            0 => attacks::king_attacks(from),
            1 => attacks::attacks(from, piece, board.occupied()),
            _ => return self.random_square(board),
        };
        self.rng
            .choose_square(near & self.scheme.open_squares(board))
    }

    /// Puts the man who makes the key on another square from which he reaches its target. The play
    /// after the key stays as it is.
    fn move_key_man(&mut self, draft: &mut Draft) -> Option<()> {
        let key = draft.keys.first()?.first()?;
        let turn = self.scheme.diagram().turn;
        let from = oriented(key.from(), turn);
        let piece = self.scheme.free_man_on(&draft.board, from)?;
        let origins = attacks::attacks(oriented(key.to(), turn), piece, draft.board.occupied());
        let open = self.scheme.open_squares(&draft.board);
        let to = self
            .rng
            .choose_square(origins & open)
            .filter(|_| piece.role != Role::Pawn)?;
        apply(Edit::Move(piece, from, to), draft);
        Some(())
    }

    /// Gives a twin another change, if the search may choose one. Returns whether it has.
    fn change_twinning(&mut self, draft: &mut Draft) -> bool {
        let part = self.rng.below(self.scheme.parts.len());
        if self.scheme.parts[part].changes.is_some() {
            return false;
        }
        draft.twinnings[part] = self.random_twinning(&draft.board);
        true
    }

    /// A change that moves one man.
    fn random_twinning(&mut self, board: &Board) -> Option<Change> {
        let from = self.rng.choose_square(board.occupied())?;
        let to = self.new_square(board, board.piece_at(from)?, from)?;
        Some(Change::Move(from, to))
    }

    /// The missing kings and a few more men, of whom about two in three belong to the stronger side.
    fn random_men(&mut self) -> Vec<Piece> {
        let given = &self.scheme.men;
        let lacks_king = |side: &Color| given.king_of(*side).is_none();
        let mut men: Vec<Piece> = Color::ALL
            .into_iter()
            .filter(lacks_king)
            .map(Color::king)
            .collect();
        if self.scheme.has_lines() {
            return men;
        }
        let diagram = self.scheme.diagram();
        let stronger = if diagram.stipulation.genre().is_help() {
            !diagram.doomed_side()
        } else {
            diagram.turn
        };
        let room = self.spec.max_men - given.occupied().count() - men.len();
        for _ in 0..room.min(1 + self.rng.below(MAX_FIRST_MEN)) {
            let piece = edit::random_role(&mut self.rng).of(stronger ^ self.rng.one_in(3));
            men.extend(Some(piece).filter(|piece| !self.scheme.forbidden.contains(piece)));
        }
        men
    }

    /// An open square, as a rule near the doomed king.
    fn random_square(&mut self, board: &Board) -> Option<Square> {
        let open = self.scheme.open_squares(board);
        let mut near = Bitboard::FULL;
        if let Some(king) = board.king_of(self.scheme.diagram().doomed_side()) {
            near = within_distance(king, self.rng.choose_weighted(&DISTANCES));
        }
        let square = self.rng.choose_square(open & near);
        square.or_else(|| self.rng.choose_square(open))
    }
}

/// The squares that a king on `centre` reaches in so many moves.
fn within_distance(centre: Square, distance: u32) -> Bitboard {
    let offsets = -(distance as i32)..=distance as i32;
    let files = offsets
        .clone()
        .filter_map(|offset| centre.file().offset(offset));
    let ranks = offsets.filter_map(|offset| centre.rank().offset(offset));
    let files = files.fold(Bitboard::EMPTY, |set, file| set | file);
    files & ranks.fold(Bitboard::EMPTY, |set, rank| set | rank)
}

/// Makes an edit. A twin that moves a man goes on moving him from his new square.
fn apply(edit: Edit, draft: &mut Draft) {
    edit.apply(&mut draft.board);
    for twinning in draft.twinnings.iter_mut().flatten() {
        if let (Edit::Move(_, old, new), Change::Move(from, to)) = (edit, *twinning)
            && old == from
        {
            *twinning = Change::Move(new, to);
        }
    }
}
