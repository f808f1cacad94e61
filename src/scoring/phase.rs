//! The turns of the defender's in a problem: in its solution, its tries and its set play.

use std::borrow::Cow;

use shakmaty::{Board, Chess, Move, Position, Role, Square};

use super::picture::flights;
use crate::solver::{Analysis, Attack, Defence};
use crate::task::{notation, position};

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
    start: &'a Chess,
    position: Cow<'a, Chess>,
    /// `None` is a pass.
    line: Vec<Option<Move>>,
    attack: Option<&'a Attack>,
    defences: &'a [Defence],
    stage: Stage,
}

/// Where the man that stands on `square` after this move stood before it.
pub fn square_before(played: Move, square: Square) -> Square {
    match played.castling_side() {
        _ if square == notation::landing(played) => notation::origin(played),
        Some(side) if square == Square::from_coords(side.rook_to_file(), played.to().rank()) => {
            played.to()
        }
        _ => square,
    }
}

/// Whether a solver would take a try seriously, and a judge count its play: it is no cruder than a
/// key may be, and it is met by more than the capture of the man that moved or the king's escape.
pub fn is_thematic(start: &Chess, tried: &Attack) -> bool {
    let defender = !start.turn();
    let [before, after] = [start, &tried.after].map(|at| flights(at.board(), defender).count());
    let takes_piece = tried
        .played
        .capture()
        .is_some_and(|role| role != Role::Pawn);
    let has_play = !tried.variations.is_empty() || tried.threat_length > 0;
    has_play && !tried.after.is_check() && !takes_piece && after >= before
}

/// The same move, or the same but that a queen does what a rook or bishop would.
fn is_like(a: &Attack, b: &Attack) -> bool {
    let is_knight = |attack: &Attack| attack.played.promotion() == Some(Role::Knight);
    (a.played.from(), a.played.to(), is_knight(a)) == (b.played.from(), b.played.to(), is_knight(b))
}

fn are_several(attacks: &[Attack]) -> bool {
    attacks.iter().any(|attack| !is_like(attack, &attacks[0]))
}

/// Whether a defence to this attack has several answers, other than threats that it leaves standing.
pub fn is_dual(attack: Option<&Attack>, defence: &Defence) -> bool {
    let is_threat = |answer: &Attack| {
        attack.is_some_and(|a| a.threats.iter().any(|threat| is_like(threat, answer)))
    };
    are_several(&defence.continuations) && !defence.continuations.iter().all(is_threat)
}

/// Whether there are several threats, and the defences do not force each of them alone.
pub fn has_dual_threat(attack: &Attack) -> bool {
    let is_forced = |threat: &Attack| {
        let forces = |d: &Defence| {
            !d.continuations.is_empty()
                && d.continuations.iter().all(|answer| is_like(answer, threat))
        };
        attack.variations.iter().any(forces)
    };
    are_several(&attack.threats) && !attack.threats.iter().all(is_forced)
}

impl<'a> Phase<'a> {
    /// Those of the solution, nearest the diagram first, then the tries, then the set play.
    pub(crate) fn all(start: &'a Chess, analysis: &'a Analysis) -> Vec<Phase<'a>> {
        let after = |attack: &'a Attack, before: &[Option<Move>], stage| Phase {
            start,
            position: Cow::Borrowed(&attack.after),
            line: [before, &[Some(attack.played)]].concat(),
            attack: Some(attack),
            defences: &attack.variations,
            stage,
        };
        let goes_on = |attack: &&Attack| !attack.variations.is_empty() || !attack.idle.is_empty();
        let keys = analysis.keys.iter().filter(goes_on);
        let mut phases: Vec<Phase> = keys.map(|key| after(key, &[], Stage::Solution)).collect();
        let mut next = 0;
        while let Some(attack) = phases.get(next).and_then(|phase| phase.attack) {
            let replies = attack
                .variations
                .iter()
                .map(|d| (Some(d.played), &d.continuations));
            for (reply, attacks) in replies.chain([(None, &attack.threats)]) {
                for attack in attacks.iter().filter(goes_on) {
                    let before = [&phases[next].line[..], &[reply]].concat();
                    phases.push(after(attack, &before, Stage::Solution));
                }
            }
            next += 1;
        }
        phases.extend(
            analysis
                .tries
                .iter()
                .map(|tried| after(tried, &[], Stage::Try)),
        );
        phases.extend(position::after_pass(start).map(|passed| Phase {
            start,
            position: Cow::Owned(passed),
            line: vec![None],
            attack: None,
            defences: &analysis.set_play,
            stage: Stage::SetPlay,
        }));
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

    /// Whether a judge would count it: the solution, the set play, or a try that neither checks,
    /// takes a piece nor leaves the king fewer flights.
    pub fn is_thematic(&self) -> bool {
        self.stage != Stage::Try
            || self
                .attack
                .is_some_and(|tried| is_thematic(self.start, tried))
    }

    /// The number of the attacker's move that it follows: 1 for keys, tries and the set play.
    pub fn number(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// The position, with the defender to move.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// Its men.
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

    /// Where in the diagram the man stood that now stands on this square.
    pub fn home_of(&self, square: Square) -> Square {
        self.line
            .iter()
            .rev()
            .flatten()
            .fold(square, |square, &played| square_before(played, square))
    }

    /// "after 1.Ra6", "after the try 1.Ra5" or "in the set play".
    pub fn name(&self) -> String {
        let (mut position, mut words) = (self.start.clone(), Vec::new());
        for (ply, played) in self.line.iter().enumerate() {
            let Some(played) = *played else {
                position = position::after_pass(&position).unwrap_or(position);
                words.push("and the threat".to_owned());
                continue;
            };
            let number = if ply % 2 == 0 {
                format!("{}.", ply / 2 + 1)
            } else {
                String::new()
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

    /// "1...bxa6".
    pub fn defence_name(&self, played: Move) -> String {
        format!(
            "{}...{}",
            self.number(),
            notation::san(&self.position, played)
        )
    }

    /// "2.b7#", for one of the threats.
    pub fn threat_name(&self, threat: &Attack) -> String {
        let passed = position::after_pass(&self.position);
        let san = notation::san(passed.as_ref().unwrap_or(&self.position), threat.played);
        format!("{}.{san}", self.number() + 1)
    }

    /// "1...bxa6 2.b7#", with any duals after strokes.
    pub fn variation_name(&self, defence: &Defence) -> String {
        let answers: Vec<String> = defence
            .continuations
            .iter()
            .map(|a| notation::san(&defence.after, a.played))
            .collect();
        match answers.is_empty() {
            true => self.defence_name(defence.played),
            false => format!(
                "{} {}.{}",
                self.defence_name(defence.played),
                self.number() + 1,
                answers.join("/")
            ),
        }
    }
}
