//! How a motif reports what it finds.

use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::context::Ply;
use super::evaluation::Finding;
use super::profile::{Priced, Profile};
use crate::text;

/// A sentence about a finding, and what to draw for it.
#[derive(Clone, Debug)]
pub struct Note {
    text: String,
    squares: Vec<Square>,
    arrows: Vec<(Square, Square)>,
}

impl Note {
    /// The sentence gets its capital letter and its full stop here.
    pub fn new(sentence: impl Into<String>) -> Note {
        let mut text = sentence.into();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Note { text, squares: Vec::new(), arrows: Vec::new() }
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
    format!("the {} on {square}", board.role_at(square).map_or("man", text::role))
}

/// "the rook on e8 and the king on h8".
pub fn men(board: &Board, squares: Bitboard) -> String {
    text::list(squares.into_iter().map(|square| man(board, square)))
}

/// "White's rook on e8".
pub fn owned_man(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        Some(piece) => {
            format!("{}'s {} on {square}", text::side(piece.color), text::role(piece.role))
        }
        None => man(board, square),
    }
}

/// One motif's amounts by ply and term, each finding weighted by the lines that it lies in.
/// Empty until the motif is found.
pub(super) type Sums = Vec<Vec<f64>>;

/// Everything that one walk through a solution collects.
pub(super) struct Sheet {
    pub sums: Vec<Sums>,
    /// Sentences are written only if this is there to take them.
    pub explained: Option<Vec<Finding>>,
    pub fault: Option<String>,
    draft: Vec<(usize, f64)>,
}

impl Sheet {
    pub fn new(profile: &Profile, explains: bool) -> Sheet {
        Sheet {
            sums: vec![Sums::new(); profile.motifs.len()],
            explained: explains.then(Vec::new),
            fault: None,
            draft: Vec::new(),
        }
    }
}

/// Takes one motif's findings.
pub struct Findings<'a> {
    pub(super) sheet: &'a mut Sheet,
    pub(super) priced: &'a Priced,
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
        Draft { ply: self.ply, owner, found: self }
    }

    /// Ends the evaluation of this position with an error.
    pub fn fail(&mut self, cause: &str) {
        let id = &self.priced.about.id;
        self.sheet.fault.get_or_insert_with(|| format!("motif `{id}`: {cause}"));
    }
}

/// A finding that is being put together.
#[must_use = "a finding counts only once `note` has ended it"]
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

    /// Adds one unit of a term that [`About::role_terms`](super::about::About::role_terms) declared.
    pub fn count_role(self, group: &str, role: Role) -> Self {
        let name = text::role(role);
        let is_key =
            |key: &str| key.strip_suffix(name).and_then(|k| k.strip_suffix('.')) == Some(group);
        self.add(is_key, 1.0, || format!("{group}.{name}"))
    }

    fn add(self, is_key: impl Fn(&str) -> bool, amount: f64, key: impl Fn() -> String) -> Self {
        match self.found.priced.about.terms.iter().position(|term| is_key(&term.key)) {
            None => {
                let terms = text::list(self.found.priced.about.terms.iter().map(|term| &term.key));
                self.found.fail(&format!("it has no term `{}`, only {terms}", key()));
            }
            Some(_) if amount.is_nan() || amount.abs() > super::profile::MAX_MAGNITUDE => {
                self.found.fail(&format!("{amount} is out of range as an amount of `{}`", key()));
            }
            Some(term) => self.found.sheet.draft.push((term, amount)),
        }
        self
    }

    /// Puts the finding on an earlier ply of the line, and credits it to that ply's mover.
    pub fn at(self, ply: &Ply) -> Self {
        Draft { ply: ply.number(), owner: ply.mover(), ..self }
    }

    /// Credits the finding to this side instead of the mover.
    pub fn by(self, owner: Color) -> Self {
        Draft { owner, ..self }
    }

    /// Ends the finding. The note is written only for lines that are shown.
    pub fn note(self, write: impl FnOnce() -> Note) {
        let Findings { sheet, priced, index, attacker, weight, .. } = self.found;
        if !priced.made_by.includes(self.owner == *attacker) {
            return;
        }
        let sums = &mut sheet.sums[*index];
        if sums.len() <= self.ply {
            sums.resize(self.ply + 1, vec![0.0; priced.weights.len()]);
        }
        for &(term, amount) in &sheet.draft {
            sums[self.ply][term] += amount * *weight;
        }
        if let Some(explained) = &mut sheet.explained {
            let Note { text, squares, arrows } = write();
            explained.push(Finding {
                motif: priced.about.id.clone(),
                ply: (self.ply > 0).then_some(self.ply),
                points: super::evaluation::total(
                    sheet.draft.iter().map(|&(term, amount)| amount * priced.weights[term]),
                ),
                text,
                squares,
                arrows,
                amounts: sheet.draft.clone(),
            });
        }
    }
}
