//! How a motif describes itself.

use shakmaty::Role;

use super::family::Family;
use super::profile_value::Value;
use crate::task::{Aim, Genre, Stipulation};
use crate::text;

/// The top-level names of a weights file that are not motifs.
pub(super) const SECTIONS: [&str; 5] =
    ["format", "extends", "scoring", "piece-values", "main-line"];
/// The keys of a motif's table that cannot be the names of terms.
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
    /// The whole line.
    #[default]
    Line,
    /// The last ply, with the positions before and after it. Only the hook of its [`Scope`] counts.
    Ply,
    /// A ply that returns a man to its previous square, and that man's earlier moves between them.
    Return,
    /// A ply in which the defender captures a man that has moved, and that man's last move.
    Offer,
}

/// Something that a motif counts, and that a profile gives a weight.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub key: String,
    /// What one unit of it is paid for.
    pub meaning: String,
    /// Whether the motif had been in use without it.
    pub is_added: bool,
}

impl Term {
    /// What follows `group` in its key: `rook` for the group `target`, and nothing if `group` is
    /// the whole key.
    pub fn member_of(&self, group: &str) -> Option<&str> {
        match self.key.strip_prefix(group)? {
            "" => Some(""),
            rest => rest.strip_prefix('.'),
        }
    }
}

/// A position in which a motif must be found, or must not be.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub is_hit: bool,
    /// A FEN or a list of men.
    pub position: String,
    pub stipulation: Option<String>,
    /// The moves to look along. Without any, the whole solution is looked at.
    pub line: String,
    /// Words that one of a hit's findings must hold.
    pub text: String,
    /// Whether krasa's own player judges the moves of a line that does not mate.
    pub uses_engine: bool,
}

impl Case {
    /// `line` may start with a stipulation and a colon.
    pub fn new(is_hit: bool, position: &str, line: &str, text: &str) -> Case {
        let has_stipulation = |(start, _): &(&str, &str)| start.parse::<Stipulation>().is_ok();
        let parts = line.split_once(':').filter(has_stipulation);
        Case {
            is_hit,
            position: position.to_owned(),
            stipulation: parts.map(|(stipulation, _)| stipulation.to_owned()),
            line: parts.map_or(line, |(_, moves)| moves).trim().to_owned(),
            text: text.to_owned(),
            uses_engine: false,
        }
    }
}

/// A motif's description of itself, from which its help and its table of weights are made.
#[derive(Clone, Debug)]
pub struct About {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) family: Family,
    /// Whether an explanation tells it only for lack of anything more particular.
    pub(crate) is_commonplace: bool,
    pub(crate) scope: Scope,
    pub(crate) description: String,
    pub(crate) terms: Vec<Term>,
    /// The key of a term or of a group of terms, with its title.
    term_titles: Vec<(String, String)>,
    /// A FEN and a stipulation.
    pub(crate) example: Option<(String, String)>,
    /// The example's moves, if it is a combination or a study.
    pub(crate) example_play: Option<String>,
    pub(crate) cases: Vec<Case>,
    pub(crate) genres: Vec<Genre>,
    pub(crate) aims: Vec<Aim>,
    /// Whether a trial may show it a line that does not mate, whatever its aims.
    pub(super) suits_any_line: bool,
    /// The keys of the terms that it reports from `on_themes`.
    pub(super) theme_terms: Vec<String>,
    pub(crate) reach: Reach,
    /// The ids of the simpler motifs that it is made of.
    pub(crate) parts: Vec<String>,
    /// The weights and settings that a script's table starts with, by their keys.
    pub(super) suggested_weights: Vec<(String, Value)>,
}

impl About {
    /// The id, in lower-case words joined by hyphens, names the motif's table in a profile.
    pub fn new(id: &str, scope: Scope, description: &str) -> About {
        About {
            id: id.to_owned(),
            title: default_title(id),
            family: Family::default(),
            is_commonplace: false,
            scope,
            description: description.to_owned(),
            terms: Vec::new(),
            term_titles: Vec::new(),
            example: None,
            example_play: None,
            genres: vec![Genre::Direct],
            aims: vec![Aim::Mate],
            cases: Vec::new(),
            suits_any_line: false,
            theme_terms: Vec::new(),
            reach: Reach::Line,
            parts: Vec::new(),
            suggested_weights: Vec::new(),
        }
    }

    /// Gives the name that reports and pages show. Without this it is the id in words.
    #[must_use]
    pub fn title(self, title: &str) -> About {
        About {
            title: text::one_line(title),
            ..self
        }
    }

    /// Names the family that it is listed under.
    #[must_use]
    pub fn family(self, family: Family) -> About {
        About { family, ..self }
    }

    /// Says that most good problems have it, or that the board and the solution show it already.
    /// `krasa explain` then tells it only where there is nothing more particular.
    #[must_use]
    pub fn commonplace(self) -> About {
        About {
            is_commonplace: true,
            ..self
        }
    }

    /// Declares a weight, and says what one unit of it is paid for.
    #[must_use]
    pub fn term(mut self, key: &str, meaning: &str) -> About {
        self.terms.push(Term {
            key: key.to_owned(),
            meaning: meaning.to_owned(),
            is_added: false,
        });
        self
    }

    /// Declares a weight that the motif did not have at first. A profile that leaves it at 0 keeps
    /// its fingerprint, so the scores that were stored under that profile still stand.
    #[must_use]
    pub fn added_term(mut self, key: &str, meaning: &str) -> About {
        self.terms.push(Term {
            key: key.to_owned(),
            meaning: meaning.to_owned(),
            is_added: true,
        });
        self
    }

    /// Declares a weight for each kind of man, such as `target.rook`. `{}` in the meaning
    /// stands for the man's name.
    #[must_use]
    pub fn role_terms(mut self, group: &str, roles: &[Role], meaning: &str) -> About {
        for &role in roles {
            let name = text::role(role);
            self = self.term(&format!("{group}.{name}"), &meaning.replace("{}", name));
        }
        self
    }

    /// Gives a term a name that is clear by itself, such as "Royal battery". For a group of
    /// [`About::role_terms`], `{}` stands for the man's name. Without this, `points` has the
    /// motif's title, and any other term has that title with its key.
    #[must_use]
    pub fn term_title(mut self, key: &str, title: &str) -> About {
        self.term_titles
            .push((key.to_owned(), text::one_line(title)));
        self
    }

    /// Gives an example: a directmate in `moves` in which the motif is found.
    #[must_use]
    pub fn example(self, fen: &str, moves: u32) -> About {
        self.example_of(fen, &format!("#{moves}"))
    }

    /// Gives an example with any stipulation, such as `h#2`.
    #[must_use]
    pub fn example_of(mut self, fen: &str, stipulation: &str) -> About {
        self.example = Some((fen.to_owned(), stipulation.to_owned()));
        self
    }

    /// Gives an example whose stipulation is `+` or `=`, with its moves and any variations.
    #[must_use]
    pub fn example_play(mut self, fen: &str, stipulation: &str, moves: &str) -> About {
        self.example_play = Some(moves.to_owned());
        self.example_of(fen, stipulation)
    }

    /// Declares a test for `krasa motifs --test`: from this position the motif is found along
    /// `line`, with `text` in its sentence. An empty line stands for the whole solution, and an
    /// empty text for any sentence. The line may start with a stipulation, as in `h#1: Kb8 Rh8#`.
    /// After `+` or `=` it may have variations, and a single move is continued by krasa's own player.
    #[must_use]
    pub fn hit(mut self, fen: &str, line: &str, text: &str) -> About {
        self.cases.push(Case::new(true, fen, line, text));
        self
    }

    /// Declares a test in which the motif must not be found. See [`About::hit`].
    #[must_use]
    pub fn miss(mut self, fen: &str, line: &str) -> About {
        self.cases.push(Case::new(false, fen, line, ""));
        self
    }

    /// Names the terms that it reports from `on_themes`, so that it is tried, tested and fitted
    /// beside other themes.
    #[must_use]
    pub fn reads_themes(self, terms: &[&str]) -> About {
        About {
            theme_terms: terms.iter().map(|&key| key.to_owned()).collect(),
            ..self
        }
    }

    /// The genres in which the motif makes sense. Without this, it sees direct play alone.
    #[must_use]
    pub fn genres(self, genres: &[Genre]) -> About {
        About {
            genres: genres.to_vec(),
            ..self
        }
    }

    /// The aims for which it makes sense. Without this, it sees mates alone: those of problems,
    /// and in `on_line` those that end a combination or a study.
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

    /// Names the simpler motifs that it is made of, as a Grimshaw is made of interferences. Where a
    /// profile counts both as themes, they earn nothing in the variations that show this one.
    #[must_use]
    pub fn includes(self, ids: &[&str]) -> About {
        About {
            parts: ids.iter().map(|&id| id.to_owned()).collect(),
            ..self
        }
    }

    /// Its example, as a hit.
    pub(super) fn example_case(&self) -> Option<Case> {
        let (fen, stipulation) = self.example.as_ref()?;
        let moves = self.example_play.as_deref().unwrap_or("");
        Some(Case::new(true, fen, &format!("{stipulation}: {moves}"), ""))
    }

    /// The name by which people know one of its terms.
    pub(crate) fn title_of(&self, term: &Term) -> String {
        for (key, title) in &self.term_titles {
            if let Some(member) = term.member_of(key) {
                return title.replace("{}", member);
            }
        }
        match &*term.key {
            "points" => self.title.clone(),
            key => format!("{}: {}", self.title, in_words(key)),
        }
    }

    /// Whether the motif applies to problems with this stipulation.
    pub(crate) fn covers(&self, stipulation: Stipulation) -> bool {
        self.genres.contains(&stipulation.genre()) && self.aims.contains(&stipulation.aim())
    }

    /// Refuses names that a weights file could not spell or tell apart.
    pub(crate) fn check(&self) -> Result<(), String> {
        if !is_bare_key(&self.id) || SECTIONS.contains(&&*self.id) {
            return Err(format!(
                "`{}` cannot be the id of a motif; choose one of letters, digits and hyphens",
                self.id
            ));
        }
        for (index, Term { key, .. }) in self.terms.iter().enumerate() {
            let earlier = self.terms[..index].iter().map(|term| &*term.key);
            let mut taken = earlier.chain(MOTIF_SETTINGS);
            if !key.split('.').all(is_bare_key) || taken.any(|other| keys_clash(key, other)) {
                return Err(format!("`{key}` cannot be a term of `{}`", self.id));
            }
        }
        for (key, _) in &self.term_titles {
            if self.terms.iter().all(|term| term.member_of(key).is_none()) {
                return Err(format!(
                    "`{}` has a title for `{key}`, but no such term",
                    self.id
                ));
            }
        }
        Ok(())
    }
}

/// The title of a motif that gives none: "Corner mate" for `corner-mate`.
pub(super) fn default_title(id: &str) -> String {
    text::capitalised(in_words(id))
}

fn in_words(key: &str) -> String {
    key.replace(['-', '_', '.'], " ")
}

/// Whether TOML takes this word as a key without quotes.
fn is_bare_key(word: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    !word.is_empty() && word.chars().all(is_allowed)
}

/// Whether two dotted keys are equal, or one names a table that holds the other.
fn keys_clash(a: &str, b: &str) -> bool {
    let a = format!("{a}.");
    let b = format!("{b}.");
    a.starts_with(&b) || b.starts_with(&a)
}
