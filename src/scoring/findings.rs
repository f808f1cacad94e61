//! How a motif reports what it finds.

use indexmap::IndexSet;
use shakmaty::{Color, Move, Role, Square};

use super::about::About;
use super::context::Ply;
use super::note::Note;
use super::profile_value::MAX_MAGNITUDE;
use crate::text;

/// The ply number under which findings about the whole problem are kept. Real plies start at 1.
pub(super) const WHOLE_PROBLEM: usize = 0;

/// Whose plies a motif reads, or whose findings count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    Attacker,
    Defender,
}

impl Sides {
    /// The names in a weights file.
    pub const NAMES: [(&str, Sides); 3] = [
        ("both", Sides::Both),
        ("attacker", Sides::Attacker),
        ("defender", Sides::Defender),
    ];

    /// Whether the attacker (`true`) or the defender (`false`) is among these sides.
    pub fn includes(self, is_attacker: bool) -> bool {
        match self {
            Sides::Both => true,
            Sides::Attacker => is_attacker,
            Sides::Defender => !is_attacker,
        }
    }
}

/// One thing that a motif found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The motif's id.
    pub motif: String,
    /// The ply, counted from 1; `None` for the whole position.
    pub ply: Option<usize>,
    /// What it earns.
    pub points: f64,
    /// A sentence that names the men and their squares.
    pub text: String,
    /// The squares involved.
    pub squares: Vec<Square>,
    /// Arrows that show it on a board.
    pub arrows: Vec<(Square, Square)>,
    /// The variations that show a finding of the whole position, each from the diagram to the move
    /// that completes it. `None` is a pass before a threat.
    pub variations: Vec<Vec<Option<Move>>>,
    /// A few words for the summary.
    pub(crate) gist: Option<String>,
    /// The first moves of a line that shows it.
    pub(crate) shown_by: Vec<Move>,
    /// Amounts, by the index of the motif's term.
    pub(crate) amounts: Vec<(usize, f64)>,
}

impl Finding {
    /// The variations that show it, where `line` leads to its ply.
    #[cfg(feature = "scripts")]
    pub(super) fn shown_in(&self, line: &[Move]) -> Vec<ThemeLine> {
        if self.variations.is_empty() && !line.is_empty() {
            return vec![line.iter().copied().map(Some).collect()];
        }
        self.variations.clone()
    }

    /// Whether it has an amount of the motif's term with this index.
    pub(crate) fn has_term(&self, term: usize) -> bool {
        let mut amounts = self.amounts.iter();
        amounts.any(|&(own, amount)| own == term && amount != 0.0)
    }
}

/// The moves from the diagram to the one that shows a theme. `None` is a pass before a threat.
pub(super) type ThemeLine = Vec<Option<Move>>;

/// A finding of a theme, whose amounts count only once all the themes are known.
#[derive(Clone, Debug)]
pub(super) struct ThemeFinding {
    /// The motif's place in the profile.
    pub motif: usize,
    /// The ply that it is found on, or [`WHOLE_PROBLEM`].
    pub ply: usize,
    /// One for each of the motif's terms.
    pub amounts: Vec<f64>,
    /// The variations that show it.
    pub lines: Vec<ThemeLine>,
    /// The finding with its sentence, if sentences are being written.
    pub explained: Option<Finding>,
}

impl ThemeFinding {
    /// Takes away all that it would earn. What it says is still true, and still shown.
    pub fn leave_unpaid(&mut self) {
        self.amounts.fill(0.0);
        if let Some(finding) = &mut self.explained {
            finding.points = 0.0;
            finding.amounts.clear();
        }
    }
}

/// A line of the solution that shows one theme or more.
#[derive(Clone, Debug)]
pub struct ThematicVariation {
    pub(super) line: ThemeLine,
    pub(super) themes: Vec<String>,
}

impl ThematicVariation {
    /// The moves from the diagram to the last one that shows a theme. `None` is a pass before a
    /// threat. Where a dual spoils the variation, the line ends with the defence that allows it.
    pub fn line(&self) -> &[Option<Move>] {
        &self.line
    }

    /// The ids of the themes that it shows, sorted. One that is only part of another is left out.
    pub fn themes(&self) -> &[String] {
        &self.themes
    }
}

/// One motif's amounts by ply and term, each finding weighted by the lines that it lies in.
/// Empty until the motif is found.
pub(super) type AmountsByPly = Vec<Vec<f64>>;

/// Everything that one walk through a solution collects.
#[derive(Clone, Debug, Default)]
pub(super) struct Accumulator {
    /// One for each motif of the profile, in its order.
    pub sums: Vec<AmountsByPly>,
    /// The findings with their sentences. While this is `None`, no sentences are written.
    pub explained: Option<Vec<Finding>>,
    /// The findings of themes that have not been added to the sums.
    pub themes: Vec<ThemeFinding>,
    /// The first error that a motif reported.
    pub error: Option<String>,
    /// The term indices and amounts of the open [`Draft`]. Kept here to reuse the allocation.
    draft: Vec<(usize, f64)>,
}

impl Accumulator {
    /// Empties it for a walk with so many motifs. Sentences are written only if `explains` is set.
    pub fn reset(&mut self, motif_count: usize, explains: bool) {
        self.sums.resize(motif_count, AmountsByPly::new());
        self.sums.iter_mut().for_each(Vec::clear);
        self.explained = explains.then(Vec::new);
        self.themes.clear();
        self.error = None;
    }

    /// One motif's sums at one ply, by term. Asking for them marks the motif as found.
    pub fn sums_at(&mut self, motif: usize, ply: usize, term_count: usize) -> &mut [f64] {
        let sums = &mut self.sums[motif];
        if sums.len() <= ply {
            sums.resize(ply + 1, vec![0.0; term_count]);
        }
        &mut sums[ply]
    }

    /// Adds a finding of a theme as it stands.
    pub fn add_theme(&mut self, finding: ThemeFinding) {
        let sums = self.sums_at(finding.motif, finding.ply, finding.amounts.len());
        for (sum, amount) in sums.iter_mut().zip(finding.amounts) {
            *sum += amount;
        }
        if let Some(explained) = &mut self.explained {
            explained.extend(finding.explained);
        }
    }
}

/// Takes one motif's findings.
#[derive(Debug)]
pub struct Findings<'a> {
    pub(super) accumulator: &'a mut Accumulator,
    pub(super) about: &'a About,
    pub(super) weights: &'a [f64],
    pub(super) made_by: Sides,
    pub(super) is_strict: bool,
    /// Whether its findings wait in the accumulator until it is known which count.
    pub(super) is_theme: bool,
    /// The motif's place in the profile.
    pub(super) motif_index: usize,
    /// The ply that the motif is looking at, or [`WHOLE_PROBLEM`].
    pub(super) ply: usize,
    pub(super) attacker: Color,
    /// How many scored lines each finding stands for. A negative count takes some back.
    pub(super) line_count: f64,
}

impl<'a> Findings<'a> {
    /// Starts a finding. It counts once [`Draft::note`] has ended it.
    pub fn finding(&mut self) -> Draft<'_, 'a> {
        self.accumulator.draft.clear();
        let is_defence = self.ply != WHOLE_PROBLEM && self.ply.is_multiple_of(2);
        let owner = if is_defence {
            !self.attacker
        } else {
            self.attacker
        };
        Draft {
            ply: self.ply,
            owner,
            lines: Vec::new(),
            found: self,
        }
    }

    /// Whether the profile sets `strict` for this motif, and so wants only what the mate depends
    /// on.
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    /// Ends the evaluation of this position with an error.
    pub fn fail(&mut self, cause: &str) {
        let id = &self.about.id;
        self.accumulator
            .error
            .get_or_insert_with(|| format!("motif `{id}`: {cause}"));
    }
}

/// A finding that is being put together.
#[must_use = "a finding counts only once `note` has ended it"]
#[derive(Debug)]
pub struct Draft<'f, 'a> {
    found: &'f mut Findings<'a>,
    ply: usize,
    /// The side that is credited with the finding.
    owner: Color,
    /// The variations that show it.
    lines: Vec<ThemeLine>,
}

impl Draft<'_, '_> {
    /// Adds one unit of a term.
    pub fn count(self, term: &str) -> Self {
        self.amount(term, 1.0)
    }

    /// Adds one unit of a term, if the condition holds.
    pub fn count_if(self, term: &str, condition: bool) -> Self {
        self.amount(term, condition.into())
    }

    /// Adds any amount of a term.
    pub fn amount(self, term: &str, amount: f64) -> Self {
        self.add(|key| key == term, amount, || term.to_owned())
    }

    /// Adds one unit of a term that [`About::role_terms`] declared.
    pub fn count_role(self, group: &str, role: Role) -> Self {
        let name = text::role(role);
        let is_key =
            |key: &str| key.strip_suffix(name).and_then(|k| k.strip_suffix('.')) == Some(group);
        self.add(is_key, 1.0, || format!("{group}.{name}"))
    }

    /// Adds an amount of the term whose key satisfies `is_key`, or fails the evaluation. `key`
    /// spells the term for the message, so that nothing is allocated when all is well.
    fn add(self, is_key: impl Fn(&str) -> bool, amount: f64, key: impl Fn() -> String) -> Self {
        let terms = &self.found.about.terms;
        match terms.iter().position(|term| is_key(&term.key)) {
            None => {
                let known = text::list(terms.iter().map(|term| &term.key));
                let cause = format!("it has no term `{}`, only {known}", key());
                self.found.fail(&cause);
            }
            Some(_) if amount.is_nan() || amount.abs() > MAX_MAGNITUDE => {
                let cause = format!("{amount} is out of range as an amount of `{}`", key());
                self.found.fail(&cause);
            }
            Some(term) => self.found.accumulator.draft.push((term, amount)),
        }
        self
    }

    /// Puts the finding on an earlier ply of the line, and credits it to that ply's mover.
    pub fn at(self, ply: &Ply) -> Self {
        Draft {
            ply: ply.number(),
            owner: ply.mover(),
            ..self
        }
    }

    /// Credits the finding to this side instead of the mover.
    pub fn by(self, owner: Color) -> Self {
        Draft { owner, ..self }
    }

    /// Names a variation that shows a theme of the whole problem, by its moves from the diagram to
    /// the one that completes the theme. `None` is a pass before a threat. The first variation may
    /// become the main line.
    pub fn shown_in(mut self, line: impl IntoIterator<Item = Option<Move>>) -> Self {
        self.lines.push(line.into_iter().collect());
        self
    }

    /// Ends the finding. The note is written only for lines that are shown.
    pub fn note(mut self, write: impl FnOnce() -> Note) {
        if !self
            .found
            .made_by
            .includes(self.owner == self.found.attacker)
        {
            return;
        }
        let explains = self.found.accumulator.explained.is_some();
        let explained = explains.then(|| self.explained(write()));
        if self.found.is_theme {
            self.hold_back(explained);
            return;
        }
        self.add_to_sums();
        if let Some(findings) = &mut self.found.accumulator.explained {
            findings.extend(explained);
        }
    }

    /// Adds the amounts to the motif's sums, once for each line that the finding stands for.
    fn add_to_sums(&mut self) {
        let found = &mut *self.found;
        let draft = std::mem::take(&mut found.accumulator.draft);
        let sums = found
            .accumulator
            .sums_at(found.motif_index, self.ply, found.weights.len());
        for &(term, amount) in &draft {
            sums[term] += amount * found.line_count;
        }
        found.accumulator.draft = draft;
    }

    /// Keeps the finding of a theme until it is known whether it counts.
    fn hold_back(self, explained: Option<Finding>) {
        let found = self.found;
        let mut amounts = vec![0.0; found.weights.len()];
        for &(term, amount) in &found.accumulator.draft {
            amounts[term] += amount;
        }
        found.accumulator.themes.push(ThemeFinding {
            motif: found.motif_index,
            ply: self.ply,
            amounts,
            lines: self.lines,
            explained,
        });
    }

    /// The finding with its note and its points, for a report.
    fn explained(&self, note: Note) -> Finding {
        let found = &*self.found;
        let amounts = found.accumulator.draft.clone();
        let points = amounts.iter().fold(0.0, |sum, &(term, amount)| {
            sum + amount * found.weights[term]
        });
        let shown_by = match self.lines.first() {
            Some(line) => line.iter().map_while(|&played| played).collect(),
            None => note.shown_by,
        };
        Finding {
            motif: found.about.id.clone(),
            ply: (self.ply != WHOLE_PROBLEM).then_some(self.ply),
            points,
            text: note.text,
            squares: note.squares,
            arrows: note.arrows,
            variations: self
                .lines
                .iter()
                .cloned()
                .collect::<IndexSet<_>>()
                .into_iter()
                .collect(),
            gist: note.gist,
            shown_by,
            amounts,
        }
    }
}
