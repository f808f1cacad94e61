//! Looks for sound settings within a few edits of a position.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

use super::brief::Effort;
use super::edit::{self, Edit, KINDS};
use super::play::{self, Arrival};
use super::{legality, neighbours};
use crate::error::{Error, Limit};
use crate::rng::Rng;
use crate::scoring::Profile;
use crate::scoring::Worker;
use crate::solver::Solver;
use crate::task::Stipulation;
use crate::task::Task;
use crate::task::notation;
use crate::task::{Change, Symmetry};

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

#[derive(Clone, Debug)]
pub struct Setting {
    pub position: Chess,
    pub edits: Vec<String>,
    pub score: f64,
    /// How many of the original's variations it lacks.
    pub lost: usize,
    /// Whether the whole board is shifted or mirrored.
    pub is_transformed: bool,
    content: usize,
}

/// A board on its way from the original.
#[derive(Clone)]
struct Draft {
    board: Board,
    edits: Vec<String>,
    turn: Option<Change>,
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

    fn image(&self, square: Square) -> Option<Square> {
        self.turn.map_or(Some(square), |turn| turn.image(square))
    }
}

pub struct Mender<'a> {
    task: &'a Task,
    stipulation: Stipulation,
    keep: &'a Keep,
    /// Any of these may be the key, each with its variations. None means any move.
    keys: Vec<(Move, Vec<Arrival>)>,
    solver: Solver,
    worker: Worker,
    tried: HashSet<Board>,
    left: u64,
    found: Vec<(Setting, Draft)>,
}

impl<'a> Mender<'a> {
    pub fn new(
        task: &'a Task,
        stipulation: Stipulation,
        keys: Vec<(Move, Vec<Arrival>)>,
        keep: &'a Keep,
        solver: &Solver,
        profile: &Arc<Profile>,
        effort: Effort,
    ) -> Mender<'a> {
        let (solver, left) = match effort {
            Effort::Time(time) => (
                Instant::now()
                    .checked_add(time)
                    .map_or(solver.clone(), |end| solver.clone().deadline(end)),
                u64::MAX,
            ),
            Effort::Candidates(count) => (solver.clone(), count),
        };
        let worker = Worker::new(solver.clone(), profile.clone());
        Mender {
            task,
            stipulation,
            keep,
            keys,
            solver,
            worker,
            tried: HashSet::new(),
            left,
            found: Vec::new(),
        }
    }

    /// The best `most`, best first. If the original is sound they all score more than it does.
    pub fn mend(mut self, seed: u64, most: usize) -> Result<Vec<Setting>, Error> {
        let original = Draft {
            board: self.task.position.board().clone(),
            edits: Vec::new(),
            turn: None,
            touched: Bitboard::EMPTY,
        };
        let mut lightest = None;
        match self.search(original, &mut lightest, &mut Rng::new(seed)) {
            Ok(()) | Err(Error::Limit(Limit::Time | Limit::Nodes)) => {}
            Err(error) => return Err(error),
        }
        let mut found: Vec<Setting> = self.found.into_iter().map(|(setting, _)| setting).collect();
        let bar = found
            .iter()
            .find(|setting| setting.edits.is_empty())
            .map(|original| original.score);
        let least_lost = found.iter().map(|setting| setting.lost).min();
        found.retain(|setting| {
            Some(setting.lost) == least_lost && bar.is_none_or(|bar| setting.score > bar + 1e-9)
        });
        let weight = |setting: &Setting| {
            (
                setting.position.board().occupied().count(),
                setting.edits.len(),
            )
        };
        let order = |a: &Setting, b: &Setting| {
            ((b.score * 1e6).round().total_cmp(&(a.score * 1e6).round()))
                .then(weight(a).cmp(&weight(b)))
        };
        found.sort_by(order);
        // The smallest repair is always shown, and an edit that adds nothing to a better one is not.
        let smallest = lightest.or_else(|| {
            found
                .iter()
                .min_by_key(|setting| setting.edits.len())
                .cloned()
        });
        let mut best: Vec<Setting> = Vec::new();
        for setting in found {
            let adds_nothing = |better: &Setting| {
                let ((men, edits), (own_men, own_edits)) = (weight(better), weight(&setting));
                (men < own_men && edits <= own_edits)
                    || better.edits.iter().all(|edit| setting.edits.contains(edit))
            };
            if best.len() < most && !best.iter().any(adds_nothing) {
                best.push(setting);
            }
        }
        if let Some(smallest) =
            smallest.filter(|smallest| best.iter().all(|other| other.edits != smallest.edits))
        {
            best.truncate(most.saturating_sub(1));
            best.push(smallest);
            best.sort_by(order);
        }
        Ok(best)
    }

    fn search(
        &mut self,
        mut base: Draft,
        lightest: &mut Option<Setting>,
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let mut current = self.attempt(&base)?;
        while let Some(heavy) = current {
            let mut lighter = Vec::new();
            let free: Vec<_> = base
                .board
                .iter()
                .filter(|(square, _)| self.is_free(&base, *square))
                .collect();
            for (square, piece) in free {
                let draft = base.edited(Edit::Remove(piece, square));
                let is_as_good = |setting: &Setting| {
                    setting.lost == 0
                        && setting.content >= heavy.content
                        && setting.score >= heavy.score
                };
                lighter.extend(
                    self.attempt(&draft)?
                        .filter(is_as_good)
                        .map(|setting| (setting, draft)),
                );
            }
            let best = lighter
                .into_iter()
                .max_by(|a, b| a.0.score.total_cmp(&b.0.score));
            (current, base) = best.map_or((None, base), |(setting, draft)| (Some(setting), draft));
            *lightest = current.clone().or(lightest.take());
        }
        // What still has a man who could go is no suggestion.
        self.found
            .retain(|(setting, draft)| setting.edits.is_empty() || draft.board == base.board);
        let mut singles = self.single_edits(&base);
        rng.shuffle(&mut singles);
        singles.sort_by_key(|edit| matches!(edit, Edit::Move(..)));
        let turns = edit::SHIFTS
            .into_iter()
            .chain([Change::Turn(Symmetry::LEFT_RIGHT)])
            .filter(|_| self.keep.squares.is_empty());
        let turned = |turn: Change| {
            Some(Draft {
                board: turn.apply(&base.board).ok()?,
                edits: [&base.edits[..], &[edit::describe(turn).to_owned()]].concat(),
                touched: Bitboard::EMPTY,
                turn: Some(turn),
            })
        };
        let mut starts: Vec<Draft> = turns.filter_map(turned).collect();
        for draft in singles
            .into_iter()
            .map(|edit| base.edited(edit))
            .chain(starts.clone())
        {
            self.attempt(&draft)?;
        }
        // The mirror changes nothing but castling.
        starts.retain(|draft| matches!(draft.turn, Some(Change::Shift(..))));
        let singles: Vec<Draft> = self
            .found
            .iter()
            .filter(|(_, draft)| draft.turn.is_none() && draft.edits.len() == base.edits.len() + 1)
            .map(|(_, draft)| draft.clone())
            .collect();
        loop {
            let mut draft = match (singles.is_empty(), rng.below(8)) {
                (_, 0) if !starts.is_empty() => starts[rng.below(starts.len())].clone(),
                (false, 1..) => singles[rng.below(singles.len())].clone(),
                _ => base.clone(),
            };
            let wanted = base.edits.len()
                + if self.found.is_empty() && rng.below(4) == 0 {
                    3
                } else {
                    2
                };
            for _ in draft.edits.len()..wanted {
                let edit = Edit::random(rng.below(KINDS), &draft.board, rng)
                    .filter(|edit| self.allows(&draft, *edit));
                draft = edit.map_or(draft.clone(), |edit| draft.edited(edit));
            }
            self.attempt(&draft)?;
        }
    }

    fn is_free(&self, draft: &Draft, square: Square) -> bool {
        !self.keep.squares.contains(square) && !draft.board.kings().contains(square)
    }

    fn allows(&self, draft: &Draft, edit: Edit) -> bool {
        let is_twice = |square: Square| draft.touched.contains(square);
        match edit {
            Edit::Move(_, square, _) | Edit::Remove(_, square) | Edit::Replace(_, square, _)
                if is_twice(square) =>
            {
                false
            }
            Edit::Add(_, square) => {
                !self.keep.squares.contains(square)
                    && (draft.turn.is_some()
                        || !self.task.position.board().occupied().contains(square))
            }
            Edit::Move(_, from, to) => self.keep.squares.is_disjoint(Bitboard::from(from).with(to)),
            Edit::Remove(_, square) | Edit::Replace(_, square, _) => self.is_free(draft, square),
        }
    }

    fn single_edits(&self, draft: &Draft) -> Vec<Edit> {
        let (board, roles) = (&draft.board, &Role::ALL[..5]);
        let men = || {
            Color::ALL
                .into_iter()
                .flat_map(|color| roles.iter().map(move |role| role.of(color)))
        };
        let mut edits: Vec<Edit> = (!board.occupied())
            .into_iter()
            .flat_map(|square| men().map(move |man| Edit::Add(man, square)))
            .collect();
        for (square, piece) in board {
            edits.push(Edit::Remove(piece, square));
            edits.extend(
                men()
                    .filter(|other| other.color == piece.color && *other != piece)
                    .map(|other| Edit::Replace(piece, square, other)),
            );
            edits.extend(
                (!board.occupied())
                    .into_iter()
                    .map(|to| Edit::Move(piece, square, to)),
            );
        }
        edits.retain(|&edit| self.allows(draft, edit));
        edits
    }

    /// Notes the draft if it is sound with the right key. `Limit::Nodes` means that the candidates are spent.
    fn attempt(&mut self, draft: &Draft) -> Result<Option<Setting>, Error> {
        self.left = self.left.checked_sub(1).ok_or(Limit::Nodes)?;
        self.worker.check_limits()?;
        let setting = match self
            .tried
            .insert(draft.board.clone())
            .then(|| self.position(draft))
            .flatten()
        {
            Some(position) => self.examine(position, draft),
            None => Ok(None),
        };
        let setting = setting.or_else(|error| {
            if matches!(error, Error::Limit(Limit::Lines(_))) {
                Ok(None)
            } else {
                Err(error)
            }
        })?;
        self.found
            .extend(setting.clone().map(|setting| (setting, draft.clone())));
        Ok(setting)
    }

    /// No less legal than the original, and with no castling right that it denied.
    fn position(&self, draft: &Draft) -> Option<Chess> {
        let (original, turn) = (&self.task.position, self.task.position.turn());
        if draft.edits.is_empty() {
            return Some(original.clone());
        }
        let is_modest = Color::ALL.iter().all(|&side| {
            edit::promoted(&draft.board, side) <= edit::promoted(original.board(), side)
        });
        let is_legal = legality::is_plain(&draft.board, turn, true)
            || !legality::is_plain(original.board(), turn, true);
        (is_modest && is_legal)
            .then(|| edit::like(draft.board.clone(), original))
            .flatten()
    }

    fn examine(&mut self, position: Chess, draft: &Draft) -> Result<Option<Setting>, Error> {
        let route = |played: Move| {
            Some((
                draft.image(notation::origin(played))?,
                draft.image(played.to())?,
                played.promotion(),
            ))
        };
        let is_same = |old: Move, new: Move| {
            route(old) == Some((notation::origin(new), new.to(), new.promotion()))
        };
        if let ([(key, _)], false) = (&self.keys[..], self.stipulation.genre().is_help()) {
            let Some(key) = position
                .legal_moves()
                .into_iter()
                .find(|&new| is_same(*key, new))
            else {
                return Ok(None);
            };
            if !self.solver.guide(position.turn(), self.stipulation).wins(
                &position,
                key,
                self.stipulation.moves() as u8,
            )? {
                return Ok(None);
            }
        }
        let limits = crate::task::Limits {
            time: None,
            ..self.task.limits
        };
        let task = Task {
            position,
            stipulation: Some(self.stipulation),
            limits,
        };
        let Some(solution) = neighbours::sound(&self.worker, &task)? else {
            return Ok(None);
        };
        let old_play = match self
            .keys
            .iter()
            .find(|(key, _)| is_same(*key, solution.keys()[0]))
        {
            None if !self.keys.is_empty() => return Ok(None),
            found => found
                .filter(|_| !self.keep.any_play)
                .map_or(&[][..], |(_, play)| play),
        };
        let content = play::content(&solution)?;
        let is_kept = |&(role, square): &Arrival| {
            draft
                .image(square)
                .is_some_and(|square| content.contains(&(role, square)))
        };
        let lost = old_play.iter().filter(|arrival| !is_kept(arrival)).count();
        if self.found.iter().any(|(better, _)| better.lost < lost) {
            return Ok(None);
        }
        let score = self.worker.score(&solution)?;
        Ok(Some(Setting {
            position: task.position,
            edits: draft.edits.clone(),
            score,
            lost,
            is_transformed: draft.turn.is_some(),
            content: content.len(),
        }))
    }
}
