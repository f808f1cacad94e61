//! Local search for sound settings within a few edits of a position.
//!
//! It first takes off the men that are not needed. Then it tries every single edit, and then random
//! pairs and triples of edits until its effort is spent.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use shakmaty::{Bitboard, Board, Chess, Color, Move, Piece, Position, Square};

use super::edit::{self, Edit, EditKind};
use super::play::{self, Arrival};
use super::spec::Effort;
use super::{legality, neighbours};
use crate::error::{Error, Limit};
use crate::rng::Rng;
use crate::scoring::{Profile, Worker};
use crate::solver::Solver;
use crate::task::{Change, Limits, Stipulation, Task, notation};

/// A smaller gain in score is an error of rounding.
const MIN_GAIN: f64 = 1e-9;

/// What an improvement must leave as it is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Keep {
    /// Whether the key may change, and with it all the play.
    pub any_key: bool,
    /// Whether the key's variations may change.
    pub any_play: bool,
    /// The squares whose men stay.
    pub squares: Bitboard,
}

/// A key that the problem is meant to have.
pub struct IntendedKey {
    pub key: Move,
    /// The play after it in the original. See [`play::continuations`].
    pub continuations: Vec<Arrival>,
}

/// A sound setting that the search has found.
#[derive(Clone, Debug)]
pub struct Setting {
    pub position: Chess,
    /// The edits that lead to it, in words.
    pub edits: Vec<String>,
    pub score: f64,
    /// How many of the original's variations it lacks.
    pub lost_variations: usize,
    /// Whether the whole board is shifted or mirrored.
    pub is_transformed: bool,
    variation_count: usize,
}

impl Setting {
    fn man_count(&self) -> usize {
        self.position.board().occupied().count()
    }

    /// Puts higher scores first, then fewer men, then fewer edits.
    fn compare(&self, other: &Setting) -> Ordering {
        let rounded_score = |setting: &Setting| (setting.score * 1e6).round();
        rounded_score(other)
            .total_cmp(&rounded_score(self))
            .then(self.man_count().cmp(&other.man_count()))
            .then(self.edits.len().cmp(&other.edits.len()))
    }

    /// Whether it is not worth showing beside a better one, which is lighter with no more edits, or
    /// whose edits are all among its own.
    fn adds_nothing_to(&self, better: &Setting) -> bool {
        let is_heavier =
            better.man_count() < self.man_count() && better.edits.len() <= self.edits.len();
        is_heavier || better.edits.iter().all(|edit| self.edits.contains(edit))
    }
}

/// A board, with the edits that made it from the original.
#[derive(Clone)]
struct Draft {
    board: Board,
    edits: Vec<String>,
    /// A shift or a mirror of the whole board.
    transformation: Option<Change>,
    /// The men that an edit has put where they are.
    touched: Bitboard,
}

impl Draft {
    fn edited(&self, edit: Edit) -> Draft {
        let mut next = self.clone();
        edit.apply(&mut next.board);
        next.edits.push(edit.to_string());
        if let Edit::Add(_, square) | Edit::Move(_, _, square) | Edit::Replace(_, square, _) = edit
        {
            next.touched.add(square);
        }
        next
    }

    /// The draft shifted or mirrored, unless a man would fall off the board.
    fn transformed(&self, change: Change, description: &str) -> Option<Draft> {
        let mut edits = self.edits.clone();
        edits.push(description.into());
        Some(Draft {
            board: change.apply(&self.board).ok()?,
            edits,
            transformation: Some(change),
            touched: Bitboard::EMPTY,
        })
    }

    /// Where a square of the original is on this board.
    fn image(&self, square: Square) -> Option<Square> {
        match self.transformation {
            Some(change) => change.image(square),
            None => Some(square),
        }
    }

    /// Whether a move on this board is the same as one of the original.
    fn is_same_move(&self, original: Move, new: Move) -> bool {
        self.image(notation::origin(original)) == Some(notation::origin(new))
            && self.image(original.to()) == Some(new.to())
            && original.promotion() == new.promotion()
    }
}

pub struct Improver<'a> {
    task: &'a Task,
    stipulation: Stipulation,
    keep: &'a Keep,
    /// Any of these may be the key. If there are none, any move may.
    keys: Vec<IntendedKey>,
    solver: Solver,
    worker: Worker,
    tried: HashSet<Board>,
    candidates_left: u64,
    found: Vec<(Setting, Draft)>,
    /// The original without the men that it does not need, if it has any such.
    lightest: Option<Setting>,
}

impl<'a> Improver<'a> {
    /// Prepares a search that ends when `effort` is spent. Time counts from this call.
    pub fn new(
        task: &'a Task,
        stipulation: Stipulation,
        keys: Vec<IntendedKey>,
        keep: &'a Keep,
        solver: &Solver,
        profile: &Arc<Profile>,
        effort: Effort,
    ) -> Improver<'a> {
        let mut solver = solver.clone();
        let mut candidates_left = u64::MAX;
        match effort {
            Effort::Candidates(count) => candidates_left = count,
            Effort::Time(time) => {
                if let Some(deadline) = Instant::now().checked_add(time) {
                    solver = solver.deadline(deadline);
                }
            }
        }
        Improver {
            task,
            stipulation,
            keep,
            keys,
            worker: Worker::new(solver.clone(), profile.clone()),
            solver,
            tried: HashSet::new(),
            candidates_left,
            found: Vec::new(),
            lightest: None,
        }
    }

    /// The best `top` settings, best first. If the original is sound they all score more than it does.
    pub fn best_settings(mut self, seed: u64, top: usize) -> Result<Vec<Setting>, Error> {
        match self.search(&mut Rng::new(seed)) {
            Ok(()) | Err(Error::Limit(Limit::Time | Limit::Nodes)) => {}
            Err(error) => return Err(error),
        }
        let mut found: Vec<Setting> = self.found.into_iter().map(|(setting, _)| setting).collect();
        let original = found.iter().find(|setting| setting.edits.is_empty());
        let original_score = original.map(|original| original.score);
        let fewest_lost = found.iter().map(|setting| setting.lost_variations).min();
        found.retain(|setting| {
            let is_better = original_score.is_none_or(|score| setting.score > score + MIN_GAIN);
            is_better && Some(setting.lost_variations) == fewest_lost
        });
        found.sort_by(Setting::compare);
        let with_fewest_edits = found.iter().min_by_key(|setting| setting.edits.len());
        let simplest = self.lightest.or(with_fewest_edits.cloned());
        let mut best: Vec<Setting> = Vec::new();
        for setting in found {
            if best.len() < top && !best.iter().any(|better| setting.adds_nothing_to(better)) {
                best.push(setting);
            }
        }
        // The simplest repair is always shown.
        if let Some(simplest) = simplest
            && best.iter().all(|other| other.edits != simplest.edits)
        {
            best.truncate(top.saturating_sub(1));
            best.push(simplest);
            best.sort_by(Setting::compare);
        }
        Ok(best)
    }

    /// Tries drafts until a limit ends the search.
    fn search(&mut self, rng: &mut Rng) -> Result<(), Error> {
        let base = self.remove_idle_men()?;
        // A setting that still has a man who could go is no suggestion.
        self.found
            .retain(|(setting, draft)| setting.edits.is_empty() || draft.board == base.board);

        let mut edits = self.single_edits(&base);
        rng.shuffle(&mut edits);
        // Moves are the most numerous, so they come last.
        edits.sort_by_key(|edit| matches!(edit, Edit::Move(..)));
        for edit in edits {
            self.try_draft(&base.edited(edit))?;
        }

        let mut shifted = Vec::new();
        if self.keep.squares.is_empty() {
            let transform = |(change, description)| base.transformed(change, description);
            shifted.extend(edit::SHIFTS.into_iter().filter_map(transform));
            // The mirror changes nothing but castling, so nothing is built on it.
            for draft in shifted.iter().chain(&transform(edit::MIRROR)) {
                self.try_draft(draft)?;
            }
        }
        self.try_random_edits(&base, &shifted, rng)
    }

    /// Takes men off a sound original, the best removal first, for as long as nothing is lost.
    fn remove_idle_men(&mut self) -> Result<Draft, Error> {
        let mut base = Draft {
            board: self.task.position.board().clone(),
            edits: Vec::new(),
            transformation: None,
            touched: Bitboard::EMPTY,
        };
        let Some(mut current) = self.try_draft(&base)? else {
            return Ok(base);
        };
        loop {
            let mut lighter = Vec::new();
            for (square, piece) in &base.board {
                if !self.may_remove(&base, square) {
                    continue;
                }
                let draft = base.edited(Edit::Remove(piece, square));
                if let Some(setting) = self.try_draft(&draft)?
                    && setting.lost_variations == 0
                    && setting.variation_count >= current.variation_count
                    && setting.score >= current.score
                {
                    lighter.push((setting, draft));
                }
            }
            let best = lighter
                .into_iter()
                .max_by(|(a, _), (b, _)| a.score.total_cmp(&b.score));
            let Some((setting, draft)) = best else {
                return Ok(base);
            };
            self.lightest = Some(setting.clone());
            current = setting;
            base = draft;
        }
    }

    /// Tries drafts two edits from `base`, or sometimes three while nothing is sound. Most build on
    /// a single edit that was sound, and some on a shift. Only a limit ends this.
    fn try_random_edits(
        &mut self,
        base: &Draft,
        shifted: &[Draft],
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let is_single_edit = |draft: &&Draft| {
            draft.transformation.is_none() && draft.edits.len() == base.edits.len() + 1
        };
        let drafts = self.found.iter().map(|(_, draft)| draft);
        let sound_singles: Vec<Draft> = drafts.filter(is_single_edit).cloned().collect();
        loop {
            let starts = if rng.one_in(8) {
                shifted
            } else {
                &sound_singles
            };
            let mut draft = match starts.len() {
                0 => base.clone(),
                count => starts[rng.below(count)].clone(),
            };
            let edit_count = if self.found.is_empty() && rng.one_in(4) {
                3
            } else {
                2
            };
            for _ in draft.edits.len()..base.edits.len() + edit_count {
                let kind = EditKind::ALL[rng.below(EditKind::ALL.len())];
                if let Some(edit) = Edit::random(kind, &draft.board, rng)
                    && self.allows(&draft, edit)
                {
                    draft = draft.edited(edit);
                }
            }
            self.try_draft(&draft)?;
        }
    }

    fn may_remove(&self, draft: &Draft, square: Square) -> bool {
        !self.keep.squares.contains(square) && !draft.board.kings().contains(square)
    }

    /// Whether an edit spares the squares to be kept, and does not rework an earlier edit.
    fn allows(&self, draft: &Draft, edit: Edit) -> bool {
        let is_kept = |square| self.keep.squares.contains(square);
        match edit {
            Edit::Add(_, square) => {
                let original = self.task.position.board();
                let was_vacated =
                    draft.transformation.is_none() && original.occupied().contains(square);
                !is_kept(square) && !was_vacated
            }
            Edit::Move(_, from, to) => {
                !draft.touched.contains(from) && !is_kept(from) && !is_kept(to)
            }
            Edit::Remove(_, square) | Edit::Replace(_, square, _) => {
                !draft.touched.contains(square) && self.may_remove(draft, square)
            }
        }
    }

    /// Every edit that is allowed on a draft.
    fn single_edits(&self, draft: &Draft) -> Vec<Edit> {
        let empty = !draft.board.occupied();
        let men_of = |color| edit::ROLES_BUT_KING.map(|role| Piece { color, role });
        let mut edits = Vec::new();
        for square in empty {
            for color in Color::ALL {
                edits.extend(men_of(color).map(|piece| Edit::Add(piece, square)));
            }
        }
        for (square, piece) in &draft.board {
            edits.push(Edit::Remove(piece, square));
            let others = men_of(piece.color)
                .into_iter()
                .filter(|&other| other != piece);
            edits.extend(others.map(|other| Edit::Replace(piece, square, other)));
            edits.extend(empty.into_iter().map(|to| Edit::Move(piece, square, to)));
        }
        edits.retain(|&edit| self.allows(draft, edit));
        edits
    }

    /// Spends a candidate on a draft, and keeps it if it is new and sound with the right key.
    /// `Limit::Nodes` means that the candidates are spent.
    fn try_draft(&mut self, draft: &Draft) -> Result<Option<Setting>, Error> {
        self.candidates_left = self.candidates_left.checked_sub(1).ok_or(Limit::Nodes)?;
        self.worker.check_limits()?;
        if !self.tried.insert(draft.board.clone()) {
            return Ok(None);
        }
        let Some(position) = self.legal_position(draft) else {
            return Ok(None);
        };
        let setting = match self.evaluate(position, draft) {
            Err(Error::Limit(Limit::Lines(_))) => None,
            result => result?,
        };
        if let Some(setting) = &setting {
            self.found.push((setting.clone(), draft.clone()));
        }
        Ok(setting)
    }

    /// The draft's position, if it is no less legal than the original and has no more promoted men.
    fn legal_position(&self, draft: &Draft) -> Option<Chess> {
        let original = &self.task.position;
        if draft.edits.is_empty() {
            return Some(original.clone());
        }
        let seems_reachable = |board| legality::seems_reachable(board, original.turn(), true);
        let is_less_legal = !seems_reachable(&draft.board) && seems_reachable(original.board());
        if is_less_legal || edit::adds_promoted_force(&draft.board, original.board()) {
            return None;
        }
        edit::edited_position(draft.board.clone(), original)
    }

    /// Whether the one intended key fails in this position. That is quicker to find out than
    /// whether the position is sound.
    fn only_key_fails(&self, position: &Chess, draft: &Draft) -> Result<bool, Error> {
        let [intended] = &self.keys[..] else {
            return Ok(false);
        };
        if self.stipulation.genre().is_help() {
            return Ok(false);
        }
        let mut moves = position.legal_moves().into_iter();
        let Some(key) = moves.find(|&new| draft.is_same_move(intended.key, new)) else {
            return Ok(true);
        };
        let mut oracle = self.solver.oracle(position.turn(), self.stipulation);
        Ok(!oracle.wins(position, key, self.stipulation.moves() as u8)?)
    }

    /// Solves and scores a position. It is `None` if it is unsound, has another key, or loses more
    /// variations than a setting that has been found.
    fn evaluate(&mut self, position: Chess, draft: &Draft) -> Result<Option<Setting>, Error> {
        if self.only_key_fails(&position, draft)? {
            return Ok(None);
        }
        let task = Task {
            position,
            stipulation: Some(self.stipulation),
            limits: Limits {
                time: None,
                ..self.task.limits
            },
        };
        let Some(solution) = neighbours::sound_solution(&self.worker, &task)? else {
            return Ok(None);
        };
        let key = solution.keys()[0];
        let intended = self
            .keys
            .iter()
            .find(|intended| draft.is_same_move(intended.key, key));
        let play_to_keep: &[Arrival] = match intended {
            None if !self.keys.is_empty() => return Ok(None),
            Some(intended) if !self.keep.any_play => &intended.continuations,
            _ => &[],
        };
        let continuations = play::continuations(&solution)?;
        let is_kept = |&(role, square): &Arrival| {
            draft
                .image(square)
                .is_some_and(|square| continuations.contains(&(role, square)))
        };
        let lost_variations = play_to_keep
            .iter()
            .filter(|arrival| !is_kept(arrival))
            .count();
        if self
            .found
            .iter()
            .any(|(other, _)| other.lost_variations < lost_variations)
        {
            return Ok(None);
        }
        Ok(Some(Setting {
            score: self.worker.score(&solution)?,
            position: task.position,
            edits: draft.edits.clone(),
            lost_variations,
            is_transformed: draft.transformation.is_some(),
            variation_count: continuations.len(),
        }))
    }
}
