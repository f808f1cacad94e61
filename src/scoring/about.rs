//! The trait that a motif implements, and how a motif describes itself.

use shakmaty::Role;

use super::context::{Line, Ply, Problem};
use super::findings::Findings;

/// Something worth noticing in a solution. It reports amounts of named terms and no points:
/// a profile prices the terms.
///
/// What the ply and line hooks find is averaged over the scored lines. What the problem hook
/// finds counts once.
pub trait Motif: Send + Sync + 'static {
    /// The motif's id, description, terms and example.
    fn about(&self) -> About;

    /// Looks at one ply, which knows the plies before it.
    fn on_ply(&self, _ply: &Ply, _found: &mut Findings) {}

    /// Looks at one whole line, which ends in mate.
    fn on_line(&self, _line: &Line, _found: &mut Findings) {}

    /// Looks at the position and its whole solution.
    fn on_problem(&self, _problem: &Problem, _found: &mut Findings) {}
}

/// What a motif looks at. Only for a motif of plies can a profile choose whose plies it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Each ply, in [`Motif::on_ply`].
    Ply,
    /// Each line, in [`Motif::on_line`].
    Line,
    /// The whole solution, in [`Motif::on_problem`].
    Problem,
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub key: String,
    pub meaning: String,
}

/// A motif's description of itself, from which its help and its table of weights are made.
#[derive(Clone, Debug)]
pub struct About {
    pub(crate) id: String,
    pub(crate) scope: Scope,
    pub(crate) description: String,
    pub(crate) terms: Vec<Term>,
    pub(crate) example: Option<(String, u32)>,
}

impl About {
    /// The id, in lower-case words joined by hyphens, names the motif's table in a profile.
    pub fn new(id: &str, scope: Scope, description: &str) -> About {
        let (id, description) = (id.to_owned(), description.to_owned());
        About { id, scope, description, terms: Vec::new(), example: None }
    }

    /// Declares a weight, and says what one unit of it is paid for.
    #[must_use]
    pub fn term(mut self, key: &str, meaning: &str) -> About {
        self.terms.push(Term { key: key.to_owned(), meaning: meaning.to_owned() });
        self
    }

    /// Declares a weight for each kind of man, such as `target.rook`. `{}` in the meaning
    /// stands for the man's name.
    #[must_use]
    pub fn role_terms(self, group: &str, roles: &[Role], meaning: &str) -> About {
        roles.iter().map(|&role| crate::text::role(role)).fold(self, |about, name| {
            about.term(&format!("{group}.{name}"), &meaning.replace("{}", name))
        })
    }

    /// A position in whose mate in `moves` the motif is found.
    #[must_use]
    pub fn example(mut self, fen: &str, moves: u32) -> About {
        self.example = Some((fen.to_owned(), moves));
        self
    }

    /// Refuses names that a weights file could not spell or tell apart.
    pub(crate) fn check(&self) -> Result<(), String> {
        use super::profile::{MOTIF_SETTINGS, SECTIONS};
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        if !is_word(&self.id) || SECTIONS.contains(&&*self.id) {
            return Err(format!("`{}` cannot be the id of a motif", self.id));
        }
        for (index, Term { key, .. }) in self.terms.iter().enumerate() {
            let within = |a: &str, b: &str| format!("{a}.").starts_with(&format!("{b}."));
            let earlier = self.terms[..index].iter().map(|term| &*term.key);
            let mut taken = earlier.chain(MOTIF_SETTINGS);
            if !key.split('.').all(is_word) || taken.any(|t| within(key, t) || within(t, key)) {
                return Err(format!("`{key}` cannot be a term of `{}`", self.id));
            }
        }
        Ok(())
    }
}
