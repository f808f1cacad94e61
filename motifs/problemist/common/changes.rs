//! Tables of defences and answers, by which themes of changed play compare two phases.

use krasa::motif::{Phase, Problem};
use krasa::shakmaty::{Move, Role};
use krasa::solver::Defence;

use super::answers::{Answer, new_answer, sole_answer};
use super::moves::route;
use super::phases::threats_of;

/// A defence with its only answer.
#[derive(Clone, Copy)]
pub struct Variation<'a> {
    pub defence: &'a Defence,
    pub answer: Answer,
}

/// One defence that two phases answer differently.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub old: Variation<'a>,
    pub new: Variation<'a>,
}

impl Change<'_> {
    /// Whether both change the same old answer to the same new one.
    pub fn has_same_answers(&self, other: &Change) -> bool {
        self.old.answer == other.old.answer && self.new.answer == other.new.answer
    }

    /// Whether both are answered alike in each phase, as when one man is captured on different
    /// squares of a line.
    fn is_like(&self, other: &Change) -> bool {
        let are_alike = |a: Variation, b: Variation| {
            a.answer == b.answer || a.defence.is_answered_like(b.defence)
        };
        are_alike(self.new, other.new) && are_alike(self.old, other.old)
    }
}

/// What a key, a try or the set play threatens, and how it answers each defence.
pub struct PhaseTable<'a> {
    pub phase: &'a Phase<'a>,
    /// The threat, if there is exactly one.
    pub threat: Option<Answer>,
    /// The defences that hold out for the full length and have one answer, other than a threat.
    pub variations: Vec<Variation<'a>>,
}

/// The tables of the key, the thematic tries and the set play, in that order.
pub fn thematic_tables<'a>(problem: &'a Problem) -> Vec<PhaseTable<'a>> {
    phase_tables(problem, |phase| phase.is_thematic())
}

/// The tables of the wanted phases at the first move. A problem with several keys has none.
pub fn phase_tables<'a>(
    problem: &'a Problem,
    is_wanted: fn(&Phase) -> bool,
) -> Vec<PhaseTable<'a>> {
    let solution = problem.solution();
    let has_one_key = solution.keys().len() == 1;
    problem
        .phases()
        .iter()
        .filter(|phase| has_one_key && phase.number() == 1 && is_wanted(phase))
        .map(|phase| PhaseTable::new(phase, solution.moves()))
        .collect()
}

impl<'a> PhaseTable<'a> {
    /// Collects the phase's sole threat, and each full-length defence that has a new answer.
    fn new(phase: &'a Phase<'a>, stipulated_moves: u32) -> PhaseTable<'a> {
        let mut variations = Vec::new();
        for defence in phase.defences() {
            if defence.mate_in + 1 == stipulated_moves
                && let Some(answer) = new_answer(phase, defence)
            {
                variations.push(Variation { defence, answer });
            }
        }
        PhaseTable {
            phase,
            threat: sole_answer(phase, threats_of(phase)),
            variations,
        }
    }

    /// The variation that starts with this defence, which may come from another phase.
    pub fn variation_after(&self, defence: Move) -> Option<Variation<'a>> {
        self.variations
            .iter()
            .copied()
            .find(|variation| route(variation.defence.played) == route(defence))
    }

    /// The defences that both phases answer, but differently. Changes that are alike count once.
    pub fn changes_from(&self, earlier: &PhaseTable<'a>) -> Vec<Change<'a>> {
        let mut changes: Vec<Change> = Vec::new();
        for &new in &self.variations {
            let Some(old) = earlier.variation_after(new.defence.played) else {
                continue;
            };
            let change = Change { old, new };
            let is_known = changes.iter().any(|known| known.has_same_answers(&change));
            if old.answer != new.answer && !is_known {
                changes.push(change);
            }
        }
        let mut distinct = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            if !changes[..index].iter().any(|other| other.is_like(change)) {
                distinct.push(*change);
            }
        }
        distinct
    }

    /// The tries whose refutation this phase answers with the very move that failed in the try,
    /// each with that defence as it is played here. `failed_move` picks the move from a try, such
    /// as its threat. Only the first try is kept for each answer.
    pub fn paradoxes<'t>(
        &self,
        tries: &'t [PhaseTable<'a>],
        failed_move: fn(&PhaseTable) -> Option<Answer>,
    ) -> Vec<(&'t PhaseTable<'a>, &'a Defence)> {
        let mut paradoxes = Vec::new();
        let mut seen_answers = Vec::new();
        for tried in tries {
            if let Some(refutation) = tried.phase.attack().and_then(|attack| attack.refutation)
                && let Some(Variation { defence, answer }) = self.variation_after(refutation)
                && failed_move(tried) == Some(answer)
                && !seen_answers.contains(&answer)
            {
                seen_answers.push(answer);
                paradoxes.push((tried, defence));
            }
        }
        paradoxes
    }

    /// Whether the phase is a try whose refutation is neither a king move nor the capture of the
    /// man that moved.
    pub fn has_subtle_refutation(&self) -> bool {
        let Some(tried) = self.phase.attack() else {
            return false;
        };
        tried.refutation.is_some_and(|refutation| {
            refutation.role() != Role::King && refutation.to() != tried.played.to()
        })
    }

    /// The phase and one of its variations, such as "after 1.Qa1, 1...Kb2 2.Qc3#".
    pub fn describe(&self, defence: &Defence) -> String {
        format!(
            "{}, {}",
            self.phase.name(),
            self.phase.variation_name(defence)
        )
    }
}
