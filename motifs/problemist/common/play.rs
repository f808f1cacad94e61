//! The moves of a solution, its tries and its set play.

use krasa::motif::{MatePicture, Phase, Ply, Problem};
use krasa::shakmaty::{Bitboard, Color, Move, Rank, Role, Square};
use krasa::solver::{Attack, Defence};

/// The analysis of this ply, if it is a key.
pub fn key_ply<'a>(ply: &Ply<'a>) -> Option<&'a Attack> {
    let analysis = (ply.number() == 1).then(|| ply.problem().analysis())??;
    analysis.keys.iter().find(|key| key.played == ply.played())
}

pub fn origin(played: Move) -> Square {
    played.from().expect("orthodox chess has no drops")
}

/// What stays the same of a defence from phase to phase, whatever it captures.
pub fn route(played: Move) -> (Square, Square, Option<Role>) {
    (origin(played), played.to(), played.promotion())
}

/// How often one must double 1 to reach this count plus one.
pub fn doublings(count: usize) -> f64 {
    (count as f64 + 1.0).log2()
}

/// The term that a theme in this phase earns.
pub fn term(phase: &Phase) -> &'static str {
    if phase.is_actual() {
        "points"
    } else {
        "virtual"
    }
}

/// The line of the solution through a defence, or as far as it goes without a pass.
pub fn shown_by(phase: &Phase, defence: Option<&Defence>) -> Vec<Move> {
    let line = phase
        .line()
        .iter()
        .copied()
        .chain([defence.map(|defence| defence.played)]);
    line.map_while(|played| played.filter(|_| phase.is_actual()))
        .collect()
}

/// The same man on the same square is the same answer, wherever he came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    home: Square,
    to: Square,
    becomes_knight: bool,
}

impl Answer {
    pub fn new(phase: &Phase, played: Move) -> Answer {
        Answer {
            home: phase.home_of(origin(played)),
            ..Answer::first(played)
        }
    }

    /// A move from the diagram.
    pub fn first(played: Move) -> Answer {
        Answer {
            home: origin(played),
            to: played.to(),
            becomes_knight: played.promotion() == Some(Role::Knight),
        }
    }
}

/// The one answer among these moves, if there is just one.
pub fn sole_answer(phase: &Phase, attacks: &[Attack]) -> Option<Answer> {
    let mut answers = attacks
        .iter()
        .map(|attack| Answer::new(phase, attack.played));
    answers
        .next()
        .filter(|first| answers.all(|other| other == *first))
}

/// These defences, in groups that each make one variation.
pub fn variations<'a>(defences: impl IntoIterator<Item = &'a Defence>) -> Vec<Vec<&'a Defence>> {
    let mut groups: Vec<Vec<&Defence>> = Vec::new();
    for defence in defences {
        let is_like =
            |group: &mut Vec<&Defence>| group.iter().any(|other| other.is_answered_like(defence));
        let joined = groups
            .extract_if(.., is_like)
            .flatten()
            .chain([defence])
            .collect();
        groups.push(joined);
    }
    groups
}

/// How many of these defences get different answers.
pub fn distinct<'a>(defences: impl IntoIterator<Item = &'a Defence>) -> usize {
    variations(defences).len()
}

/// The threats of a phase, and the answers to its defences.
pub fn follow_ups<'a>(
    phase: &Phase<'a>,
) -> impl Iterator<Item = (Option<&'a Defence>, &'a Attack)> + Clone + use<'a> {
    let threats = phase
        .attack()
        .into_iter()
        .flat_map(|attack| &attack.threats)
        .map(|threat| (None, threat));
    threats.chain(
        phase
            .defences()
            .iter()
            .flat_map(|d| d.continuations.iter().map(move |answer| (Some(d), answer))),
    )
}

/// A move of the attacker's after the first, with how it came about.
pub struct Play<'a> {
    pub phase: &'a Phase<'a>,
    /// The defence that it answers. A threat has none.
    pub reply: Option<&'a Defence>,
    pub attack: &'a Attack,
}

/// Those of the solution that have no dual.
pub fn plays<'a>(problem: &'a Problem) -> impl Iterator<Item = Play<'a>> {
    let actual = problem
        .phases()
        .iter()
        .take_while(|phase| phase.is_actual());
    let all = actual.flat_map(|phase| {
        follow_ups(phase).map(move |(reply, attack)| Play {
            phase,
            reply,
            attack,
        })
    });
    all.filter(|play| {
        let threats = play
            .phase
            .attack()
            .map_or(&[][..], |attack| &attack.threats);
        sole_answer(
            play.phase,
            play.reply.map_or(threats, |reply| &reply.continuations),
        )
        .is_some()
    })
}

impl Play<'_> {
    /// The attacker's earlier moves, the key first.
    pub fn earlier(&self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.phase.line().iter().step_by(2).flatten().copied()
    }

    /// "after 1.Bc1, 1...b4 2.Rd2".
    pub fn name(&self) -> String {
        match self.reply {
            Some(reply) => format!(
                "{}, {}",
                self.phase.name(),
                self.phase.variation_name(reply)
            ),
            None => {
                format!(
                    "{}, the threat {}",
                    self.phase.name(),
                    self.phase.threat_name(self.attack)
                )
            }
        }
    }

    pub fn shown_by(&self) -> Vec<Move> {
        shown_by(self.phase, self.reply)
    }
}

/// A pure mate in which all the mating side's men take part, except perhaps the king and pawns.
pub fn is_model(mate: &MatePicture) -> bool {
    let board = mate.board();
    mate.is_pure()
        && (board.by_color(!mate.mated()) & !board.kings() & !board.pawns())
            .is_subset(mate.participants())
}

/// The home pawn that makes all its four moves among these.
pub fn pawn_moves(moves: impl IntoIterator<Item = Move>, side: Color) -> Option<Square> {
    let at_home = |played: &Move| {
        played.role() == Role::Pawn && side.relative_rank(origin(*played).rank()) == Rank::Second
    };
    let mut targets = [Bitboard::EMPTY; 8];
    moves.into_iter().filter(at_home).find_map(|played| {
        let targets = &mut targets[origin(played).file() as usize];
        targets.add(played.to());
        (targets.count() == 4).then(|| origin(played))
    })
}

/// How many replies ignore the key's threat and allow another way as well. In a problem of more
/// than `longest` moves they are tolerated.
pub fn minor_duals(problem: &Problem, key: &Attack, longest: u32) -> Option<usize> {
    let is_threat = |answer: &Attack| {
        key.threats
            .iter()
            .any(|threat| route(threat.played) == route(answer.played))
    };
    let idle = if problem.solution().moves() <= longest {
        problem.idle_play(key)?
    } else {
        Vec::new()
    };
    Some(
        idle.iter()
            .filter(|defence| !defence.continuations.iter().all(is_threat))
            .count(),
    )
}

/// The thematic phases whose move takes nothing, each with the square on which it ends.
pub fn quiet_landings<'a>(problem: &'a Problem) -> impl Iterator<Item = (&'a Phase<'a>, Square)> {
    problem
        .phases()
        .iter()
        .filter(|phase| phase.is_thematic())
        .filter_map(|phase| {
            let played = phase.attack()?.played;
            (!played.is_capture()).then(|| (phase, played.to()))
        })
}
