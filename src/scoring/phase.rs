//! The phases of a problem: each turn of the defender's in its solution, its tries and its set
//! play.

use std::borrow::Cow;

use shakmaty::{Board, Chess, Move, Position, Role, Square};

use super::picture::flights;
use crate::solver::{Analysis, Attack, Defence};
use crate::task::notation::{self, Numbering};
use crate::task::position;

/// The part of a problem that a phase belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The play after a key, threats included.
    Solution,
    /// The play after a first move that one defence refutes.
    Try,
    /// The play if the defender moved first.
    SetPlay,
}

/// The defences at one turn of the defender's.
#[derive(Clone, Debug)]
pub struct Phase<'a> {
    /// The diagram.
    start: &'a Chess,
    numbering: Numbering,
    position: Cow<'a, Chess>,
    /// The moves from the diagram to `position`. `None` is a pass.
    line: Vec<Option<Move>>,
    attack: Option<&'a Attack>,
    defences: &'a [Defence],
    stage: Stage,
    /// Whether the line to it has a dual, or is shorter than the longest.
    is_by_play: bool,
}

/// Where the man that stands on `square` after this move stood before it.
pub fn square_before(played: Move, square: Square) -> Square {
    if square == notation::destination(played) {
        return notation::origin(played);
    }
    // A castling move names its rook's square as its target.
    if let Some(side) = played.castling_side()
        && square == Square::from_coords(side.rook_to_file(), played.to().rank())
    {
        return played.to();
    }
    square
}

/// Whether a judge would count a try: it has a threat or a variation, and it neither checks,
/// captures a piece nor leaves the king fewer flights.
pub fn is_thematic(start: &Chess, tried: &Attack) -> bool {
    let flight_count = |position: &Chess| flights(position.board(), !start.turn()).count();
    let takes_flight = flight_count(&tried.after) < flight_count(start);
    let takes_piece = tried
        .played
        .capture()
        .is_some_and(|role| role != Role::Pawn);
    let has_play = !tried.variations.is_empty() || tried.threat_length > 0;
    has_play && !tried.after.is_check() && !takes_piece && !takes_flight
}

/// Whether two attacks are the same move. Promotions to queen, rook and bishop count as one.
fn is_same_answer(a: Move, b: Move) -> bool {
    let is_knight = |played: Move| played.promotion() == Some(Role::Knight);
    a.from() == b.from() && a.to() == b.to() && is_knight(a) == is_knight(b)
}

/// Whether these moves hold at least two different answers.
pub fn are_different(answers: impl IntoIterator<Item = Move>) -> bool {
    let mut answers = answers.into_iter();
    let first = answers.next();
    first.is_some_and(|first| answers.any(|other| !is_same_answer(first, other)))
}

fn moves_of(attacks: &[Attack]) -> impl Iterator<Item = Move> {
    attacks.iter().map(|attack| attack.played)
}

/// Whether a defence to this attack has several answers, not all of which were threatened.
pub fn is_dual(attack: Option<&Attack>, defence: &Defence) -> bool {
    let threats = attack.map_or(&[][..], |attack| &attack.threats);
    let is_threat = |answer| moves_of(threats).any(|threat| is_same_answer(threat, answer));
    let answers = &defence.continuations;
    are_different(moves_of(answers)) && !moves_of(answers).all(is_threat)
}

/// Whether there are several threats, and the defences do not force each of them alone.
pub fn has_dual_threat(attack: &Attack) -> bool {
    let is_forced = |threat| {
        let forces = |defence: &Defence| {
            let answers = &defence.continuations;
            !answers.is_empty() && moves_of(answers).all(|answer| is_same_answer(answer, threat))
        };
        attack.variations.iter().any(forces)
    };
    are_different(moves_of(&attack.threats)) && !moves_of(&attack.threats).all(is_forced)
}

/// Whether the defender has a move after this attack.
fn has_replies(attack: &&Attack) -> bool {
    !attack.variations.is_empty() || !attack.idle.is_empty()
}

impl<'a> Phase<'a> {
    /// Every phase: those of the solution, nearest the diagram first, then the tries, then the set
    /// play.
    pub(crate) fn all(
        start: &'a Chess,
        numbering: Numbering,
        analysis: &'a Analysis,
    ) -> Vec<Phase<'a>> {
        let first = |attack: &'a Attack, stage| Phase {
            start,
            numbering,
            position: Cow::Borrowed(&attack.after),
            line: vec![Some(attack.played)],
            attack: Some(attack),
            defences: &attack.variations,
            stage,
            is_by_play: false,
        };
        let keys = analysis.keys.iter().filter(has_replies);
        let mut phases: Vec<Phase> = keys.map(|key| first(key, Stage::Solution)).collect();
        // The list is its own queue: `next` is the first phase that has not been expanded.
        let mut next = 0;
        while let Some(phase) = phases.get(next) {
            phases.extend(phase.following());
            next += 1;
        }
        phases.extend(analysis.tries.iter().map(|tried| first(tried, Stage::Try)));
        if let Some(after_pass) = position::after_pass(start) {
            phases.push(Phase {
                start,
                numbering,
                position: Cow::Owned(after_pass),
                line: vec![None],
                attack: None,
                defences: &analysis.set_play,
                stage: Stage::SetPlay,
                is_by_play: false,
            });
        }
        phases
    }

    /// The phases after the answers to this one's defences, and after its threats.
    fn following(&self) -> Vec<Phase<'a>> {
        let Some(attack) = self.attack else {
            return Vec::new();
        };
        let defences = attack.variations.iter();
        let defences = defences.map(|defence| (Some(defence.played), &defence.continuations));
        let pass = (None, &attack.threats);
        let mut phases = Vec::new();
        for (reply, answers) in defences.chain([pass]) {
            for answer in answers.iter().filter(has_replies) {
                let is_short = answer.length() + 1 < attack.length();
                phases.push(Phase {
                    is_by_play: self.is_by_play || is_short || are_different(moves_of(answers)),
                    position: Cow::Borrowed(&answer.after),
                    line: [&self.line[..], &[reply, Some(answer.played)]].concat(),
                    attack: Some(answer),
                    defences: &answer.variations,
                    ..*self
                });
            }
        }
        phases
    }

    /// The part of the problem that it belongs to.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whether it belongs to the solution.
    pub fn is_actual(&self) -> bool {
        self.stage == Stage::Solution
    }

    /// Whether a judge would count it: play of full length that is reached without a dual, the set
    /// play, or a try that neither checks, takes a piece nor leaves the king fewer flights.
    pub fn is_thematic(&self) -> bool {
        match (self.stage, self.attack) {
            (Stage::Try, Some(tried)) => is_thematic(self.start, tried),
            _ => !self.is_by_play,
        }
    }

    /// The number of the attacker's move that it follows: 1 for keys, tries and the set play.
    pub fn number(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// The position, with the defender to move.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The board of that position.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The move that the defences answer. Set play has none.
    pub fn attack(&self) -> Option<&'a Attack> {
        self.attack
    }

    /// The defences that meet the threat and are beaten.
    pub fn defences(&self) -> &'a [Defence] {
        self.defences
    }

    /// Whether a defence has several answers. Threats that it leaves standing are no dual, and
    /// neither is a promotion to rook or bishop beside one to a queen.
    pub fn is_dual(&self, defence: &Defence) -> bool {
        is_dual(self.attack, defence)
    }

    /// Whether there are several threats, and the defences do not force each of them alone.
    pub fn has_dual_threat(&self) -> bool {
        self.attack.is_some_and(has_dual_threat)
    }

    /// The moves from the diagram to here. `None` is a pass: before a threat, or the set play.
    pub fn line(&self) -> &[Option<Move>] {
        &self.line
    }

    /// The square in the diagram of the man that now stands on `square`.
    pub fn home_of(&self, square: Square) -> Square {
        self.line
            .iter()
            .rev()
            .flatten()
            .fold(square, |square, &played| square_before(played, square))
    }

    /// The phase's name in a sentence: "after 1.Ra6", "after the try 1.Ra5?" or "in the set play".
    pub fn name(&self) -> String {
        let mut position = self.start.clone();
        let mut words = Vec::new();
        for (ply, played) in self.line.iter().enumerate() {
            let Some(played) = *played else {
                position = position::after_pass(&position).unwrap_or(position);
                words.push("and the threat".to_owned());
                continue;
            };
            let label = self.numbering.label(ply);
            let follows_move = ply > 0 && self.line[ply - 1].is_some();
            let number = if follows_move && label.ends_with("...") {
                String::new()
            } else {
                label
            };
            words.push(number + &*notation::san(&position, played));
            position.play_unchecked(played);
        }
        match self.stage {
            Stage::Solution => format!("after {}", words.join(" ")),
            Stage::Try => format!("after the try {}?", words.join(" ")),
            Stage::SetPlay => "in the set play".into(),
        }
    }

    /// The notation of a defence, such as "1...bxa6".
    pub fn defence_name(&self, played: Move) -> String {
        self.numbering.defence(self.number() as u32) + &*notation::san(&self.position, played)
    }

    /// The notation of one of the threats, such as "2.b7#".
    pub fn threat_name(&self, threat: &Attack) -> String {
        let passed = position::after_pass(&self.position);
        let san = notation::san(passed.as_ref().unwrap_or(&self.position), threat.played);
        self.numbering.attack(self.number() as u32 + 1) + &*san
    }

    /// The notation of a defence and its answer, such as "1...bxa6 2.b7#". Slashes separate duals.
    pub fn variation_name(&self, defence: &Defence) -> String {
        let name = self.defence_name(defence.played);
        if defence.continuations.is_empty() {
            return name;
        }
        let answers: Vec<String> = defence
            .continuations
            .iter()
            .map(|answer| notation::san(&defence.after, answer.played))
            .collect();
        let label = self.numbering.attack(self.number() as u32 + 1);
        format!("{name} {label}{}", answers.join("/"))
    }
}
