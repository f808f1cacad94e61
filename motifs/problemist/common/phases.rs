//! Ways to go through the phases of a problem: its solution, its tries and its set play.

use krasa::motif::{Phase, Ply, Problem};
use krasa::shakmaty::{Move, Square};
use krasa::solver::{Attack, Defence};

use super::answers::sole_answer;

/// The analysis of this ply, if it is a key.
pub fn analysed_key<'a>(ply: &Ply<'a>) -> Option<&'a Attack> {
    if ply.number() != 1 {
        return None;
    }
    let analysis = ply.problem().analysis()?;
    analysis.keys.iter().find(|key| key.played == ply.played())
}

/// The phases of the solution, nearest the diagram first.
pub fn solution_phases<'a>(problem: &'a Problem) -> impl Iterator<Item = &'a Phase<'a>> + Clone {
    problem.phases().iter().filter(|phase| phase.is_actual())
}

/// The phases that a judge would count: the solution, then the serious tries, then the set play.
pub fn thematic_phases<'a>(problem: &'a Problem) -> impl Iterator<Item = &'a Phase<'a>> {
    problem.phases().iter().filter(|phase| phase.is_thematic())
}

/// The thematic phases whose move captures nothing, each with the square on which it lands.
pub fn non_capturing_attacks<'a>(
    problem: &'a Problem,
) -> impl Iterator<Item = (&'a Phase<'a>, Square)> {
    thematic_phases(problem).filter_map(|phase| {
        let played = phase.attack()?.played;
        (!played.is_capture()).then(|| (phase, played.to()))
    })
}

/// What the move that starts a phase threatens. The set play has no threats.
pub fn threats_of<'a>(phase: &Phase<'a>) -> &'a [Attack] {
    phase.attack().map_or(&[], |attack| &attack.threats)
}

/// The term that a theme earns in this phase: "points" in the solution, "virtual" elsewhere.
pub fn phase_term(phase: &Phase) -> &'static str {
    if phase.is_actual() {
        "points"
    } else {
        "virtual"
    }
}

/// The moves from the diagram to this phase and on through `defence`, for [`Note::shown_by`].
/// They stop before a threat, and there are none outside the solution.
///
/// [`Note::shown_by`]: krasa::motif::Note::shown_by
pub fn solution_line(phase: &Phase, defence: Option<&Defence>) -> Vec<Move> {
    if !phase.is_actual() {
        return Vec::new();
    }
    let last = defence.map(|defence| defence.played);
    let moves_and_passes = phase.line().iter().copied().chain([last]);
    moves_and_passes.map_while(|played| played).collect()
}

/// A move of the attacker's after the first: a threat, or the answer to a defence.
pub struct Continuation<'a> {
    pub phase: &'a Phase<'a>,
    /// The defence that it answers. A threat has none.
    pub defence: Option<&'a Defence>,
    pub attack: &'a Attack,
}

/// The threats of a phase, and then the answers to its defences.
pub fn continuations<'a>(phase: &'a Phase<'a>) -> impl Iterator<Item = Continuation<'a>> {
    let threats = threats_of(phase).iter().map(move |attack| Continuation {
        phase,
        defence: None,
        attack,
    });
    let answers = phase.defences().iter().flat_map(move |defence| {
        defence
            .continuations
            .iter()
            .map(move |attack| Continuation {
                phase,
                defence: Some(defence),
                attack,
            })
    });
    threats.chain(answers)
}

/// The continuations in the solution for which the attacker has no different choice.
pub fn dual_free_continuations<'a>(problem: &'a Problem) -> impl Iterator<Item = Continuation<'a>> {
    solution_phases(problem)
        .flat_map(continuations)
        .filter(|next| sole_answer(next.phase, next.choices()).is_some())
}

impl<'a> Continuation<'a> {
    /// All the attacker's moves at this point, this one included.
    pub fn choices(&self) -> &'a [Attack] {
        match self.defence {
            Some(defence) => &defence.continuations,
            None => threats_of(self.phase),
        }
    }

    /// The attacker's earlier moves, the key first.
    pub fn earlier_attacks(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.phase.line().iter().step_by(2).flatten().copied()
    }

    /// Its name in a sentence, such as "after 1.Bc1, 1...b4 2.Rd2".
    pub fn name(&self) -> String {
        let phase = self.phase;
        match self.defence {
            Some(defence) => format!("{}, {}", phase.name(), phase.variation_name(defence)),
            None => format!(
                "{}, the threat {}",
                phase.name(),
                phase.threat_name(self.attack)
            ),
        }
    }

    /// The moves of the solution that lead to it.
    pub fn line(&self) -> Vec<Move> {
        solution_line(self.phase, self.defence)
    }
}
