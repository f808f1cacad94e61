//! How a motif reports what it finds.

use shakmaty::{Bitboard, Board, Color, Move, Role, Square};

use super::about::About;
use super::context::Ply;
use crate::text;

/// Keeps every sum of weights times amounts finite.
pub(super) const MAX_MAGNITUDE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Both,
    Attacker,
    Defender,
}

impl Sides {
    pub const NAMES: [(&str, Sides); 3] = [
        ("both", Sides::Both),
        ("attacker", Sides::Attacker),
        ("defender", Sides::Defender),
    ];

    pub fn includes(self, is_attacker: bool) -> bool {
        self == Sides::Both || (self == Sides::Attacker) == is_attacker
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
    /// A few words for a summary, and the start of a line that shows it.
    pub(crate) gist: Option<String>,
    pub(crate) shown_by: Vec<Move>,
    /// Amounts, by the index of the motif's term.
    pub(crate) amounts: Vec<(usize, f64)>,
}

/// A sentence about a finding, and what to draw for it.
#[derive(Clone, Debug)]
pub struct Note {
    text: String,
    squares: Vec<Square>,
    arrows: Vec<(Square, Square)>,
    gist: Option<String>,
    shown_by: Vec<Move>,
}

impl Note {
    /// The sentence gets its capital letter and its full stop here.
    pub fn new(sentence: impl Into<String>) -> Note {
        let mut text = text::capitalised(sentence.into());
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Note {
            text,
            squares: Vec::new(),
            arrows: Vec::new(),
            gist: None,
            shown_by: Vec::new(),
        }
    }

    /// A few words for the summary, such as "a quiet key". Without them the summary uses the
    /// motif's id; with none it leaves the finding out.
    #[must_use]
    pub fn gist(self, words: impl Into<String>) -> Note {
        Note {
            gist: Some(words.into()),
            ..self
        }
    }

    /// The first moves of a line that shows the theme. It may become the main line.
    #[must_use]
    pub fn shown_by(self, line: impl IntoIterator<Item = Move>) -> Note {
        Note {
            shown_by: line.into_iter().collect(),
            ..self
        }
    }

    /// Marks squares.
    #[must_use]
    pub fn squares(mut self, squares: impl IntoIterator<Item = Square>) -> Note {
        for square in squares {
            if !self.squares.contains(&square) {
                self.squares.push(square);
            }
        }
        self
    }

    /// Draws an arrow to each target, and marks the squares at both ends.
    #[must_use]
    pub fn arrows(mut self, from: Square, targets: impl IntoIterator<Item = Square>) -> Note {
        for to in targets {
            self.arrows.extend((from != to).then_some((from, to)));
            self = self.squares([from, to]);
        }
        self
    }
}

/// "the rook on e8".
pub fn man(board: &Board, square: Square) -> String {
    format!(
        "the {} on {square}",
        board.role_at(square).map_or("man", text::role)
    )
}

/// "the rook on e8 and the king on h8".
pub fn men(board: &Board, squares: Bitboard) -> String {
    text::list(squares.into_iter().map(|square| man(board, square)))
}

/// "White's rook on e8".
pub fn owned_man(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        Some(piece) => {
            format!(
                "{}'s {} on {square}",
                text::side(piece.color),
                text::role(piece.role)
            )
        }
        None => man(board, square),
    }
}

/// One motif's amounts by ply and term, each finding weighted by the lines that it lies in.
/// Empty until the motif is found.
pub(super) type Sums = Vec<Vec<f64>>;

/// Everything that one walk through a solution collects.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub sums: Vec<Sums>,
    /// Sentences are written only if this is there to take them.
    pub explained: Option<Vec<Finding>>,
    pub fault: Option<String>,
    draft: Vec<(usize, f64)>,
}

impl Sheet {
    /// Empties it for a walk with so many motifs.
    pub fn reset(&mut self, motifs: usize, explains: bool) {
        self.sums.resize(motifs, Sums::new());
        self.sums.iter_mut().for_each(Vec::clear);
        (self.explained, self.fault) = (explains.then(Vec::new), None);
    }
}

/// Takes one motif's findings.
#[derive(Debug)]
pub struct Findings<'a> {
    pub(super) sheet: &'a mut Sheet,
    pub(super) about: &'a About,
    pub(super) weights: &'a [f64],
    pub(super) made_by: Sides,
    pub(super) is_strict: bool,
    pub(super) index: usize,
    /// 0 stands for the whole position.
    pub(super) ply: usize,
    pub(super) attacker: Color,
    pub(super) weight: f64,
}

impl<'a> Findings<'a> {
    /// Starts a finding. It counts once [`Draft::note`] has ended it.
    pub fn finding(&mut self) -> Draft<'_, 'a> {
        self.sheet.draft.clear();
        let owner = self.attacker ^ (self.ply > 0 && self.ply.is_multiple_of(2));
        Draft {
            ply: self.ply,
            owner,
            found: self,
        }
    }

    /// Whether the profile sets `strict` for this motif, and so wants only what the mate depends on.
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    /// Ends the evaluation of this position with an error.
    pub fn fail(&mut self, cause: &str) {
        let id = &self.about.id;
        self.sheet
            .fault
            .get_or_insert_with(|| format!("motif `{id}`: {cause}"));
    }
}

/// A finding that is being put together.
#[must_use = "a finding counts only once `note` has ended it"]
#[derive(Debug)]
pub struct Draft<'f, 'a> {
    found: &'f mut Findings<'a>,
    ply: usize,
    owner: Color,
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

    fn add(self, is_key: impl Fn(&str) -> bool, amount: f64, key: impl Fn() -> String) -> Self {
        match self
            .found
            .about
            .terms
            .iter()
            .position(|term| is_key(&term.key))
        {
            None => {
                let terms = text::list(self.found.about.terms.iter().map(|term| &term.key));
                self.found
                    .fail(&format!("it has no term `{}`, only {terms}", key()));
            }
            Some(_) if amount.is_nan() || amount.abs() > MAX_MAGNITUDE => {
                self.found.fail(&format!(
                    "{amount} is out of range as an amount of `{}`",
                    key()
                ));
            }
            Some(term) => self.found.sheet.draft.push((term, amount)),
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

    /// Ends the finding. The note is written only for lines that are shown.
    pub fn note(mut self, write: impl FnOnce() -> Note) {
        if self.add_up() && self.found.sheet.explained.is_some() {
            self.explain(write());
        }
    }

    /// Returns whether the profile counts this side's findings.
    fn add_up(&mut self) -> bool {
        let Findings {
            sheet,
            weights,
            made_by,
            index,
            attacker,
            weight,
            ..
        } = self.found;
        if !made_by.includes(self.owner == *attacker) {
            return false;
        }
        let sums = &mut sheet.sums[*index];
        if sums.len() <= self.ply {
            sums.resize(self.ply + 1, vec![0.0; weights.len()]);
        }
        for &(term, amount) in &sheet.draft {
            sums[self.ply][term] += amount * *weight;
        }
        true
    }

    fn explain(
        self,
        Note {
            text,
            squares,
            arrows,
            gist,
            shown_by,
        }: Note,
    ) {
        let Findings {
            sheet,
            about,
            weights,
            ..
        } = self.found;
        sheet.explained.get_or_insert_default().push(Finding {
            motif: about.id.clone(),
            ply: (self.ply > 0).then_some(self.ply),
            points: sheet
                .draft
                .iter()
                .fold(0.0, |sum, &(term, amount)| sum + amount * weights[term]),
            text,
            squares,
            arrows,
            gist,
            shown_by,
            amounts: sheet.draft.clone(),
        });
    }
}
