//! How a motif describes itself.

use shakmaty::Role;

use crate::task::{Aim, Genre, Stipulation};

/// The top-level names of a weights file that are not motifs.
pub(super) const SECTIONS: [&str; 5] =
    ["format", "extends", "scoring", "piece-values", "main-line"];
pub(super) const MOTIF_SETTINGS: [&str; 5] =
    ["enabled", "plies", "mating-ply", "made-by", "script"];

/// What a motif looks at. Only for a motif of plies can a profile choose whose plies it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Each ply, in `on_ply`.
    Ply,
    /// Each line, in `on_line`.
    Line,
    /// The whole solution, in `on_problem`.
    Problem,
}

/// How much of a line a motif needs to see. Lines that differ only in the rest are scored as one,
/// which makes long solutions far quicker. With `strict` a motif always sees whole lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// All of it.
    #[default]
    Line,
    /// The last ply, with the positions before and after it. Only the hook of its [`Scope`] counts.
    Ply,
    /// A ply that brings a man straight back, and that man's earlier moves to and fro.
    Return,
    /// A ply in which the defender takes a man who has moved, and that man's last move.
    Offer,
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
    pub(crate) example: Option<(String, String)>,
    pub(crate) genres: Vec<Genre>,
    pub(crate) aims: Vec<Aim>,
    pub(crate) reach: Reach,
}

impl About {
    /// The id, in lower-case words joined by hyphens, names the motif's table in a profile.
    pub fn new(id: &str, scope: Scope, description: &str) -> About {
        let (id, description) = (id.to_owned(), description.to_owned());
        let (genres, aims) = (vec![Genre::Direct], vec![Aim::Mate]);
        About {
            id,
            scope,
            description,
            terms: Vec::new(),
            example: None,
            genres,
            aims,
            reach: Reach::Line,
        }
    }

    /// Declares a weight, and says what one unit of it is paid for.
    #[must_use]
    pub fn term(mut self, key: &str, meaning: &str) -> About {
        self.terms.push(Term {
            key: key.to_owned(),
            meaning: meaning.to_owned(),
        });
        self
    }

    /// Declares a weight for each kind of man, such as `target.rook`. `{}` in the meaning
    /// stands for the man's name.
    #[must_use]
    pub fn role_terms(self, group: &str, roles: &[Role], meaning: &str) -> About {
        roles
            .iter()
            .map(|&role| crate::text::role(role))
            .fold(self, |about, name| {
                about.term(&format!("{group}.{name}"), &meaning.replace("{}", name))
            })
    }

    /// A position in whose mate in `moves` the motif is found.
    #[must_use]
    pub fn example(self, fen: &str, moves: u32) -> About {
        self.example_of(fen, &format!("#{moves}"))
    }

    /// The same with any stipulation, such as `h#2`.
    #[must_use]
    pub fn example_of(mut self, fen: &str, stipulation: &str) -> About {
        self.example = Some((fen.to_owned(), stipulation.to_owned()));
        self
    }

    /// The genres in which the motif makes sense. Without this, it sees direct play alone.
    #[must_use]
    pub fn genres(self, genres: &[Genre]) -> About {
        About {
            genres: genres.to_vec(),
            ..self
        }
    }

    /// The aims for which it makes sense. Without this, it sees mates alone.
    #[must_use]
    pub fn aims(self, aims: &[Aim]) -> About {
        About {
            aims: aims.to_vec(),
            ..self
        }
    }

    /// Promises that it finds nothing outside this reach, and reads nothing outside it.
    #[must_use]
    pub fn reach(self, reach: Reach) -> About {
        About { reach, ..self }
    }

    pub(crate) fn covers(&self, stipulation: Stipulation) -> bool {
        self.genres.contains(&stipulation.genre()) && self.aims.contains(&stipulation.aim())
    }

    /// Refuses names that a weights file could not spell or tell apart.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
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
