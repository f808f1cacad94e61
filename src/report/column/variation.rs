//! Chooses the variations of forced play that a column prints, and joins those that are alike.

use shakmaty::{Chess, Move, Position};

use crate::report::defence_names;
use crate::scoring::phase;
use crate::solver::{Attack, Defence};
use crate::task::notation::{self, Numbering};
use crate::task::{Letters, position};
use crate::text;

/// The most lines into which one variation branches.
const MAX_BRANCHES: usize = 3;
/// The most moves that are named for one threat or one dual.
const MAX_ALTERNATIVES: usize = 4;

/// The name of a move of the attacker's.
#[derive(Clone)]
struct Name {
    text: String,
    /// Such as `QxB#`, if it takes a man that has moved. Captures of that man on different squares
    /// share this name.
    of_capture: Option<String>,
}

/// A move of the attacker's with the play that is printed after it.
#[derive(Clone)]
struct Continuation {
    name: Name,
    threat: Option<Box<Continuation>>,
    variations: Vec<Variation>,
    /// Whether the problem ends with this move.
    is_last: bool,
}

/// Defences that share an answer. The last move of a selfmate has none.
#[derive(Clone)]
struct Variation {
    defences: String,
    answer: Option<Continuation>,
}

impl Name {
    /// The name that is true of both moves, if there is one.
    fn shared_with(&self, other: &Name) -> Option<Name> {
        if self.text == other.text {
            return Some(self.clone());
        }
        let text = self.of_capture.clone()?;
        (self.of_capture == other.of_capture).then(|| Name {
            text,
            ..self.clone()
        })
    }
}

impl Continuation {
    /// As much of the play as is true of both, if they start with the same move and have some
    /// line in common.
    fn shared_with(&self, other: &Continuation) -> Option<Continuation> {
        let shared_variation = |own: &Variation| {
            let mut others = other.variations.iter();
            let like = others.find(|like| like.defences == own.defences)?;
            own.shared_with(like)
        };
        let name = self.name.shared_with(&other.name)?;
        let threats = self.threat.as_ref().zip(other.threat.as_ref());
        let variations = self.variations.iter().filter_map(shared_variation);
        let shared = Continuation {
            name,
            threat: threats.and_then(|(own, other)| own.shared_with(other).map(Box::new)),
            variations: variations.collect(),
            is_last: self.is_last,
        };
        (shared.has_play() || !self.has_play()).then_some(shared)
    }

    /// Whether anything is printed after the move.
    fn has_play(&self) -> bool {
        self.threat.is_some() || !self.variations.is_empty()
    }
}

impl Variation {
    /// This variation with the answer that both have, if there is one.
    fn shared_with(&self, other: &Variation) -> Option<Variation> {
        let answer = match (&self.answer, &other.answer) {
            (Some(own), Some(other)) => Some(own.shared_with(other)?),
            (None, None) => None,
            _ => return None,
        };
        Some(Variation {
            defences: self.defences.clone(),
            answer,
        })
    }
}

/// The answer to a defence, if there is just one.
pub fn only_answer(defence: &Defence) -> Option<&Attack> {
    only_one(&defence.continuations)
}

/// The one move among these, where a promotion to a queen stands for those to rook and bishop.
pub fn only_one(attacks: &[Attack]) -> Option<&Attack> {
    let has_choice = phase::are_different(attacks.iter().map(|attack| attack.played));
    let strongest = attacks
        .iter()
        .max_by_key(|attack| attack.played.promotion());
    strongest.filter(|_| !has_choice)
}

/// The defences that are printed: those of full length that have one answer. The others are
/// by-play. Where all of them have a dual, one stands for the rest.
pub fn thematic_defences(attack: &Attack) -> Vec<&Defence> {
    let length = attack.length();
    let longest = || {
        let defences = attack.variations.iter();
        defences.filter(|defence| defence.mate_in + 1 == length || length == 1)
    };
    let is_accurate =
        |defence: &&Defence| defence.continuations.is_empty() || only_answer(defence).is_some();
    let mut defences: Vec<&Defence> = longest().filter(is_accurate).collect();
    let threat_has_full_length = attack.threat_length() + 1 == length;
    if defences.is_empty() && !threat_has_full_length {
        defences.extend(longest().min_by_key(|defence| defence.continuations.len()));
    }
    // A defender that is simply taken seldom shows the theme, so those variations come last.
    defences.sort_by_key(|defence| {
        only_answer(defence).is_some_and(|answer| answer.played.to() == defence.played.to())
    });
    defences
}

/// Writes the play from one diagram. In its methods, `number` is that of the move at hand.
pub struct Printer<'a> {
    pub start: &'a Chess,
    pub numbering: Numbering,
    pub letters: Letters,
}

impl Printer<'_> {
    /// A key with its threat, and then a line for each of at most `room` variations.
    pub fn key_lines(&self, key: &Attack, room: usize) -> Vec<String> {
        let head = self.first_move(key, "!");
        let defences = thematic_defences(key);
        let variations = self.variations(&key.after, &defences, MAX_BRANCHES);
        if let [only] = &variations[..]
            && key.after.is_check()
        {
            let label = self.numbering.defence(1);
            return vec![format!(
                "{head} {}",
                follow_on(&label, &self.write(only, 1))
            )];
        }
        let mut lines = vec![head];
        let shown = variations.iter().take(room);
        lines.extend(shown.map(|variation| self.numbered(variation, 1)));
        if variations.len() > room {
            let left_out = variations.len() - room;
            lines.push(format!("and {}", text::counted(left_out, "more variation")));
        }
        lines
    }

    /// A key or a try with its sign, and its threat or else that it waits.
    pub fn first_move(&self, attack: &Attack, sign: &str) -> String {
        let label = self.numbering.attack(1);
        let mut text = format!("{label}{}{sign}", self.san(self.start, attack.played));
        if let Some(passed) = position::after_pass(&attack.after)
            && let Some(threat) = self.choice(&passed, &attack.threats, 1)
        {
            let play = self.write_threat(&threat, 2);
            text += &format!(" threat {}{play}", self.numbering.attack(2));
        } else if attack.is_zugzwang() && attack.length() > 1 {
            text += " zugzwang";
        }
        text
    }

    /// These first defences in the position `before`, each with no more than its answer.
    pub fn short_variations(&self, before: &Chess, defences: &[&Defence]) -> Vec<String> {
        let write = |variation: &Variation| {
            let mut text = self.numbering.defence(1) + &*variation.defences;
            if let Some(answer) = &variation.answer {
                text += &format!(
                    " {}",
                    follow_on(&self.numbering.attack(2), &answer.name.text)
                );
            }
            text
        };
        let variations = self.variations(before, defences, 1);
        variations.iter().map(write).collect()
    }

    pub fn san(&self, before: &Chess, played: Move) -> String {
        notation::san_in(before, played, self.letters)
    }

    /// The variations of these defences, with like ones joined. Each has at most `branches` lines.
    fn variations(&self, before: &Chess, defences: &[&Defence], branches: usize) -> Vec<Variation> {
        let mut groups: Vec<(Variation, Vec<Move>)> = Vec::new();
        for defence in defences {
            let own = Variation {
                defences: String::new(),
                answer: self.choice(&defence.after, &defence.continuations, branches),
            };
            let like = groups.iter_mut().find_map(|group| {
                let shared = group.0.shared_with(&own)?;
                Some((group, shared))
            });
            match like {
                Some(((variation, moves), shared)) => {
                    *variation = shared;
                    moves.push(defence.played);
                }
                None => groups.push((own, vec![defence.played])),
            }
        }
        let listed: Vec<Move> = defences.iter().map(|defence| defence.played).collect();
        let name = |(variation, moves): (Variation, Vec<Move>)| Variation {
            defences: self.defence_names(before, &moves, &listed),
            ..variation
        };
        groups.into_iter().map(name).collect()
    }

    /// Such as `Bc3/Bd4` or `B~`. `listed` has all the defences that are printed beside these.
    fn defence_names(&self, before: &Chess, moves: &[Move], listed: &[Move]) -> String {
        let names = defence_names::grouped(before, moves, listed, self.letters);
        if names.len() > MAX_ALTERNATIVES && moves.len() == before.legal_moves().len() {
            return "any".into();
        }
        alternatives(names.into_keys().collect())
    }

    /// The attacker's move with its play. If he has a choice, the others are only named.
    fn choice(&self, before: &Chess, attacks: &[Attack], branches: usize) -> Option<Continuation> {
        if let Some(attack) = only_one(attacks) {
            return Some(self.continuation(before, attack, branches));
        }
        let followed = attacks
            .iter()
            .min_by_key(|attack| !attack.after.is_check())?;
        let mut continuation = self.continuation(before, followed, branches.min(1));
        let name = |attack: &Attack| self.san(before, attack.played);
        let text = if continuation.has_play() {
            let others = attacks
                .iter()
                .filter(|other| other.played != followed.played);
            format!(
                "{} (or {})",
                name(followed),
                alternatives(others.map(name).collect())
            )
        } else {
            alternatives(attacks.iter().map(name).collect())
        };
        continuation.name = Name {
            text,
            of_capture: None,
        };
        Some(continuation)
    }

    /// One move of the attacker's, followed along at most `branches` lines.
    fn continuation(&self, before: &Chess, attack: &Attack, branches: usize) -> Continuation {
        let mut continuation = Continuation {
            name: self.name(before, attack),
            threat: None,
            variations: Vec::new(),
            is_last: attack.after.is_game_over(),
        };
        if branches == 0 {
            return continuation;
        }
        continuation.variations = self.variations(&attack.after, &thematic_defences(attack), 1);
        continuation.variations.truncate(branches);
        // The threat is followed to its end only if no variation is.
        let threat_branches = usize::from(continuation.variations.is_empty());
        continuation.threat = position::after_pass(&attack.after)
            .and_then(|passed| self.choice(&passed, &attack.threats, threat_branches))
            .map(Box::new);
        continuation
    }

    fn name(&self, before: &Chess, attack: &Attack) -> Name {
        let played = attack.played;
        let text = self.san(before, played);
        let square = played.to();
        let has_moved = self.start.board().piece_at(square) != before.board().piece_at(square);
        let taken = played.capture().filter(|_| has_moved);
        let of_capture = taken.map(|role| {
            let letter = self.letters.letter(role);
            text.replace(&format!("x{square}"), &format!("x{letter}"))
        });
        Name { text, of_capture }
    }

    /// A variation with the number of its defence.
    fn numbered(&self, variation: &Variation, number: u32) -> String {
        self.numbering.defence(number) + &*self.write(variation, number)
    }

    /// A variation without that number.
    fn write(&self, variation: &Variation, number: u32) -> String {
        let Some(answer) = &variation.answer else {
            return variation.defences.clone();
        };
        let label = self.numbering.attack(number + 1);
        let play = self.write_continuation(answer, number + 1);
        format!("{} {}", variation.defences, follow_on(&label, &play))
    }

    /// A threat with whatever play is printed after it. It needs no "etc.".
    fn write_threat(&self, threat: &Continuation, number: u32) -> String {
        let name = &threat.name.text;
        match &threat.threat {
            _ if !threat.variations.is_empty() => self.write_continuation(threat, number),
            Some(next) => {
                let label = self.numbering.attack(number + 1);
                format!("{name} and {label}{}", self.write_threat(next, number + 1))
            }
            None => name.clone(),
        }
    }

    /// Such as `Qb1 (3.Qxh7#) g6 3.Qxa1#, 2...h6 3.Ng6#`.
    fn write_continuation(&self, continuation: &Continuation, number: u32) -> String {
        let mut text = continuation.name.text.clone();
        if let Some(threat) = &continuation.threat {
            let label = self.numbering.attack(number + 1);
            text += &format!(" ({label}{})", self.write_threat(threat, number + 1));
        }
        let Some((first, others)) = continuation.variations.split_first() else {
            let is_cut = !continuation.is_last && !continuation.has_play();
            return if is_cut { text + " etc." } else { text };
        };
        let label = self.numbering.defence(number);
        text += &format!(" {}", follow_on(&label, &self.write(first, number)));
        for other in others {
            text += &format!(", {}", self.numbered(other, number));
        }
        text
    }
}

/// Play that follows a move directly. There a number such as `2...` is not written.
fn follow_on(label: &str, play: &str) -> String {
    if label.ends_with("...") {
        play.to_owned()
    } else {
        format!("{label}{play}")
    }
}

/// The first few names, with slashes between them.
fn alternatives(mut names: Vec<String>) -> String {
    if names.len() > MAX_ALTERNATIVES + 1 {
        names.truncate(MAX_ALTERNATIVES);
        names.push("…".into());
    }
    names.join("/")
}
