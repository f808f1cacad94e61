//! Local search for sound settings within a few edits of a position.
//!
//! It first takes off the men that are not needed. Then it tries every single edit, and then pairs and
//! triples of edits until its effort is spent. Where a setting has a fault, the next edit aims at it.

use std::collections::HashSet;
use std::sync::Arc;

use shakmaty::{Board, Move, Piece, Position};

use super::original::{IntendedSolution, Original};
use super::revision::Revision;
use super::setting::Setting;
use crate::compose::draft::Draft;
use crate::compose::edit::{self, Edit, EditKind};
use crate::compose::fault::Fault;
use crate::compose::inspection::{Inspection, Inspector};
use crate::compose::play::{self, Arrival};
use crate::compose::repair;
use crate::compose::requirement::{MotifFinder, Requirement};
use crate::compose::scheme::Scheme;
use crate::error::{Error, Limit, unless_too_large};
use crate::rng::Rng;
use crate::scoring::{Profile, Worker};
use crate::solver::{Explorer, Solver};

/// A smaller gain in score is an error of rounding.
const MIN_GAIN: f64 = 1e-9;

/// The original's scheme, and that scheme under each shift or mirror that it allows.
pub struct Schemes(Vec<(Revision, Scheme)>);

impl Schemes {
    pub fn of(original: &Original) -> Schemes {
        let scheme = &original.scheme;
        let unchanged = Revision::new(original.diagram.board().clone());
        let mut schemes = vec![(unchanged.clone(), scheme.clone())];
        // The changes that make a twin name their squares.
        if scheme.may_shift && scheme.parts.len() == 1 {
            for transformation in edit::SHIFTS.into_iter().chain([edit::MIRROR]) {
                let moved = scheme.transformed(transformation.0, &unchanged.board);
                schemes.extend(unchanged.transformed(transformation).zip(moved));
            }
        }
        Schemes(schemes)
    }

    fn index_of(&self, revision: &Revision) -> usize {
        let mut starts = self.0.iter();
        let index = starts.position(|(start, _)| start.transformation == revision.transformation);
        index.expect("a revision is made from one of them")
    }

    fn scheme_of(&self, revision: &Revision) -> &Scheme {
        &self.0[self.index_of(revision)].1
    }
}

pub struct Improver<'a> {
    original: &'a Original,
    schemes: &'a Schemes,
    /// One for each of the schemes.
    inspectors: Vec<Inspector<'a>>,
    motif_finder: MotifFinder<'a>,
    scorer: Worker,
    profile: &'a Profile,
    solver: &'a Solver,
    candidates_left: u64,
    tried: HashSet<Board>,
    /// The original itself, if it is sound and shows the motifs.
    unchanged: Option<Setting>,
    pub found: Vec<Setting>,
    /// The original without the men that it does not need, if it has any such.
    pub lightest: Option<Setting>,
}

impl<'a> Improver<'a> {
    /// Prepares a search that ends at the solver's limits, or after so many candidates.
    pub fn new(
        original: &'a Original,
        schemes: &'a Schemes,
        requirements: &'a [Requirement],
        solver: &'a Solver,
        profile: &'a Arc<Profile>,
        candidates: u64,
    ) -> Improver<'a> {
        let inspectors = schemes
            .0
            .iter()
            .map(|(_, scheme)| Inspector::new(scheme, solver));
        Improver {
            original,
            schemes,
            inspectors: inspectors.collect(),
            motif_finder: MotifFinder::new(requirements, solver, profile),
            scorer: Worker::new(solver.clone(), profile.clone()),
            profile,
            solver,
            candidates_left: candidates,
            tried: HashSet::new(),
            unchanged: None,
            found: Vec::new(),
            lightest: None,
        }
    }

    /// Tries revisions until a limit ends the search.
    pub fn search(&mut self, rng: &mut Rng) -> Result<(), Error> {
        let base = self.remove_idle_men()?;
        let starts = self
            .schemes
            .0
            .iter()
            .filter_map(|(start, _)| start.transformation);
        let mut shifted: Vec<Revision> = starts
            .filter_map(|change| base.transformed(change))
            .collect();
        for revision in &shifted {
            self.try_revision(revision)?;
        }
        // The mirror changes nothing but castling, so nothing is built on it.
        shifted.retain(|revision| revision.transformation != Some(edit::MIRROR));
        self.try_single_edits(&base, rng)?;
        self.try_several_edits(&base, &shifted, rng)
    }

    /// Tries the original itself, and then each single edit of it.
    pub fn search_single_edits(&mut self, rng: &mut Rng) -> Result<(), Error> {
        let base = self.schemes.0[0].0.clone();
        self.try_revision(&base)?;
        self.try_single_edits(&base, rng)
    }

    fn try_single_edits(&mut self, base: &Revision, rng: &mut Rng) -> Result<(), Error> {
        let mut edits = base.single_edits(&self.original.scheme);
        rng.shuffle(&mut edits);
        // Moves are the most numerous, so they come last.
        edits.sort_by_key(|edit| matches!(edit, Edit::Move(..)));
        for edit in edits {
            self.try_revision(&base.edited(edit))?;
        }
        Ok(())
    }

    /// Takes men off a sound original, the best removal first, for as long as nothing is lost.
    fn remove_idle_men(&mut self) -> Result<Revision, Error> {
        let mut base = self.schemes.0[0].0.clone();
        let inspection = self.inspect(&base)?;
        self.tried.insert(base.board.clone());
        self.unchanged = self.evaluate(&base, &inspection)?;
        let Some(mut current) = self.unchanged.clone() else {
            return Ok(base);
        };
        loop {
            let mut lighter = Vec::new();
            for (square, piece) in &base.board {
                let removal = Edit::Remove(piece, square);
                if !base.allows(removal, &self.original.scheme) {
                    continue;
                }
                let revision = base.edited(removal);
                let inspection = self.inspect(&revision)?;
                lighter.extend(self.evaluate(&revision, &inspection)?);
            }
            lighter.retain(|setting| {
                setting.lost_variations == 0
                    && setting.variation_count >= current.variation_count
                    && setting.dual_count <= current.dual_count
                    && setting.score >= current.score
            });
            let Some(best) = lighter.into_iter().min_by(Setting::compare) else {
                self.found.extend(self.lightest.clone());
                return Ok(base);
            };
            base = best.revision.clone();
            self.lightest = Some(best.clone());
            current = best;
        }
    }

    /// Tries revisions two edits from `base`, or three while nothing is sound. Some build on a single
    /// edit that was sound, and some on a shift. Only a limit ends this.
    fn try_several_edits(
        &mut self,
        base: &Revision,
        shifted: &[Revision],
        rng: &mut Rng,
    ) -> Result<(), Error> {
        let is_single_edit =
            |revision: &&Revision| revision.change_count() == base.change_count() + 1;
        let revisions = self.found.iter().map(|setting| &setting.revision);
        let singles: Vec<Revision> = revisions.filter(is_single_edit).cloned().collect();
        loop {
            let starts = match rng.below(8) {
                0 => shifted,
                1..4 => &[],
                _ => &singles,
            };
            let mut revision = rng.choose(starts).unwrap_or(base).clone();
            let most = if self.found.is_empty() { 3 } else { 2 };
            let mut faults = self.inspect(&revision)?.faults;
            for _ in revision.change_count()..base.change_count() + most {
                let Some(edit) = self.next_edit(&revision, &faults, rng) else {
                    break;
                };
                revision = revision.edited(edit);
                faults = self.try_revision(&revision)?;
            }
        }
    }

    /// An edit that aims at the last of the faults, which is the gravest, or now and then any edit.
    fn next_edit(&self, revision: &Revision, faults: &[Fault], rng: &mut Rng) -> Option<Edit> {
        let scheme = self.schemes.scheme_of(revision);
        let edit = match faults.last().filter(|_| !rng.one_in(4)) {
            Some(fault) => repair::aimed_edit(fault, &revision.board, scheme, rng),
            None => Edit::random(*rng.choose(&EditKind::ALL)?, &revision.board, rng),
        };
        edit.filter(|&edit| revision.allows(edit, scheme))
    }

    /// Spends a candidate on a revision. `Limit::Nodes` means that the candidates are spent.
    fn inspect(&mut self, revision: &Revision) -> Result<Inspection, Error> {
        self.candidates_left = self.candidates_left.checked_sub(1).ok_or(Limit::Nodes)?;
        self.solver.check_limits()?;
        if edit::adds_promoted_force(&revision.board, self.original.diagram.board()) {
            return Ok(Inspection::default());
        }
        let inspector = &mut self.inspectors[self.schemes.index_of(revision)];
        Ok(inspector.inspect_while_sound(&Draft::new(revision.board.clone()))?)
    }

    /// Keeps a revision if it is new and worth suggesting. Returns its faults.
    fn try_revision(&mut self, revision: &Revision) -> Result<Vec<Fault>, Error> {
        let inspection = self.inspect(revision)?;
        if inspection.is_sound()
            && self.tried.insert(revision.board.clone())
            && let Some(setting) = self.evaluate(revision, &inspection)?
            && self.is_improvement(&setting)
            && !self.has_needless_force(&setting)?
        {
            self.found.push(setting);
        }
        Ok(inspection.faults)
    }

    /// Whether a setting is better than a sound original, and in no way worse. Only the end of a dual
    /// is worth more force.
    fn is_improvement(&self, setting: &Setting) -> bool {
        let Some(unchanged) = &self.unchanged else {
            return true;
        };
        let lightest = self.lightest.as_ref().unwrap_or(unchanged);
        let is_heavier = setting.man_count() > lightest.man_count()
            || self.force(&setting.revision.board) > self.force(&lightest.revision.board);
        setting.score > unchanged.score + MIN_GAIN
            && setting.lost_variations == 0
            && setting.dual_count + usize::from(is_heavier) <= unchanged.dual_count
    }

    fn value(&self, piece: Piece) -> f64 {
        *self.profile.piece_values.get(piece.role)
    }

    /// The value of all the men but the kings.
    fn force(&self, board: &Board) -> f64 {
        let men = board
            .iter()
            .filter(|&(square, _)| !board.kings().contains(square));
        men.map(|(_, piece)| self.value(piece)).sum()
    }

    /// Whether a setting does as well without one of its edits that add force, but for by-play.
    fn has_needless_force(&mut self, setting: &Setting) -> Result<bool, Error> {
        for (index, &edit) in setting.revision.edits.iter().enumerate() {
            let adds_force = match edit {
                Edit::Add(..) => true,
                Edit::Replace(old, _, new) => self.value(new) > self.value(old),
                Edit::Move(..) | Edit::Remove(..) => false,
            };
            let Some(lighter) = setting.revision.without_edit(index).filter(|_| adds_force) else {
                continue;
            };
            let inspection = self.inspect(&lighter)?;
            if let Some(lighter) = self.evaluate(&lighter, &inspection)?
                && lighter.solution == setting.solution
                && lighter.dual_count <= setting.dual_count
                && lighter.lost_variations <= setting.lost_variations
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Scores a revision. It is `None` if it is unsound, has other solutions or a stronger key, lacks
    /// a motif, or loses more variations than a setting that has been found.
    fn evaluate(
        &mut self,
        revision: &Revision,
        inspection: &Inspection,
    ) -> Result<Option<Setting>, Error> {
        if !inspection.is_sound() {
            return Ok(None);
        }
        let parts = self.inspectors[self.schemes.index_of(revision)].solutions(inspection);
        Ok(unless_too_large(self.evaluate_parts(revision, inspection, &parts))?.flatten())
    }

    fn evaluate_parts(
        &mut self,
        revision: &Revision,
        inspection: &Inspection,
        parts: &[Explorer],
    ) -> Result<Option<Setting>, Error> {
        let mut lost_variations = 0;
        let mut first_solution = None;
        for (part, intended) in parts.iter().zip(&self.original.solutions) {
            let Some(kept) = kept_solutions(revision, part, intended) else {
                return Ok(None);
            };
            for (index, key) in kept {
                first_solution.get_or_insert(index);
                lost_variations += count_lost(revision, &intended[index].continuations, part, key)?;
            }
        }
        let loses_less = |other: &Setting| {
            other.solution == first_solution && other.lost_variations < lost_variations
        };
        if self.found.iter().any(loses_less) || !self.motif_finder.progress(parts)?.is_complete() {
            return Ok(None);
        }
        Ok(Some(Setting {
            revision: revision.clone(),
            positions: parts.iter().map(|part| part.position().clone()).collect(),
            new_twin: None,
            score: self.scorer.mean_score(parts)?,
            lost_variations,
            variation_count: inspection.answer_count(),
            dual_count: inspection.faults.len(),
            crudeness: inspection
                .parts
                .iter()
                .map(|part| part.play.crudeness)
                .sum(),
            solution: first_solution,
        }))
    }
}

/// The index of each intended solution that a part has, with its key there. It is `None` if the part
/// has another solution in the place of one, or if a key has become a capture or a check.
fn kept_solutions(
    revision: &Revision,
    part: &Explorer,
    intended: &[IntendedSolution],
) -> Option<Vec<(usize, Move)>> {
    let mut lines: Vec<&[Move]> = part.help_lines().iter().map(Vec::as_slice).collect();
    if lines.is_empty() {
        lines = part.keys().chunks(1).collect();
    }
    let mut kept = Vec::new();
    for (index, solution) in intended.iter().enumerate() {
        let is_same = |line: &&&[Move]| {
            let mut pairs = solution.moves.iter().zip(**line);
            pairs.all(|(&old, &new)| revision.is_same_move(old, new))
        };
        if let Some(line) = lines.iter().find(is_same) {
            if !solution.allows_kind_of(part.position(), line[0]) {
                return None;
            }
            kept.push((index, line[0]));
        }
    }
    (kept.len() >= intended.len().min(part.count())).then_some(kept)
}

/// How many of an original's continuations no longer follow this key.
fn count_lost(
    revision: &Revision,
    original: &[Arrival],
    part: &Explorer,
    key: Move,
) -> Result<usize, Error> {
    if original.is_empty() {
        return Ok(0);
    }
    let continuations = play::continuations_of_key(part, key)?;
    let is_kept = |&(role, square): &Arrival| {
        revision
            .image(square)
            .is_some_and(|square| continuations.contains(&(role, square)))
    };
    Ok(original.iter().filter(|arrival| !is_kept(arrival)).count())
}
