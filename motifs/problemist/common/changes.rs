//! The phases that a judge compares: what each threatens, and how it answers each defence.

use krasa::motif::{Phase, Problem, Stage};
use krasa::shakmaty::{Move, Role};
use krasa::solver::Defence;

use super::play::{Answer, route, sole_answer};

pub struct Table<'a> {
    pub phase: &'a Phase<'a>,
    pub threat: Option<Answer>,
    /// The defences with one answer each, other than a threat.
    pub variations: Vec<(&'a Defence, Answer)>,
}

/// The solution first, then the tries that count, then the set play. A cooked problem has none.
pub fn tables<'a>(problem: &'a Problem) -> Vec<Table<'a>> {
    tables_of(problem, Phase::is_thematic)
}

pub fn tables_of<'a>(problem: &'a Problem, counts: impl Fn(&Phase<'a>) -> bool) -> Vec<Table<'a>> {
    let table = |phase: &'a Phase<'a>| {
        let threats = phase.attack().map_or(&[][..], |attack| &attack.threats);
        let is_threat = |answer: Answer| {
            threats
                .iter()
                .any(|threat| Answer::new(phase, threat.played) == answer)
        };
        let is_full = |defence: &&Defence| defence.mate_in + 1 == problem.solution().moves();
        let answered = phase
            .defences()
            .iter()
            .filter(is_full)
            .filter_map(|d| Some((d, sole_answer(phase, &d.continuations)?)));
        Table {
            phase,
            threat: sole_answer(phase, threats),
            variations: answered.filter(|(_, answer)| !is_threat(*answer)).collect(),
        }
    };
    let is_sound = problem.solution().keys().len() == 1;
    let counts = |phase: &&'a Phase<'a>| is_sound && phase.number() == 1 && counts(phase);
    problem.phases().iter().filter(counts).map(table).collect()
}

impl<'a> Table<'a> {
    pub fn answer_to(&self, defence: Move) -> Option<(&'a Defence, Answer)> {
        self.variations
            .iter()
            .copied()
            .find(|(own, _)| route(own.played) == route(defence))
    }

    /// The defences that both phases answer, but differently: as they are here, and as they are there.
    /// Defences with the same pair of answers count once.
    pub fn changes_from(&self, other: &Table<'a>) -> Vec<[(&'a Defence, Answer); 2]> {
        let mut changes: Vec<[(&Defence, Answer); 2]> = Vec::new();
        for &(defence, answer) in &self.variations {
            if let Some(earlier) = other
                .answer_to(defence.played)
                .filter(|earlier| earlier.1 != answer)
                && changes
                    .iter()
                    .all(|[here, there]| (here.1, there.1) != (answer, earlier.1))
            {
                changes.push([(defence, answer), earlier]);
            }
        }
        // Where one man is taken along a line, the changes are one.
        let all = changes.clone();
        let place = |change: &[(&Defence, Answer); 2]| {
            all.iter().position(|other| {
                (0..2).all(|phase| {
                    other[phase].1 == change[phase].1
                        || other[phase].0.is_answered_like(change[phase].0)
                })
            })
        };
        changes
            .into_iter()
            .enumerate()
            .filter(|(index, change)| place(change) == Some(*index))
            .map(|(_, change)| change)
            .collect()
    }

    /// The tries whose refutation is answered here by their own `move_of`, one for each such answer.
    pub fn paradoxes<'t>(
        &self,
        tries: &'t [Table<'a>],
        move_of: impl Fn(&Table) -> Option<Answer>,
    ) -> Vec<(&'t Table<'a>, &'a Defence)> {
        let mut found: Vec<(&Table, &Defence)> = Vec::new();
        for tried in tries {
            let refutation = tried.phase.attack().and_then(|attack| attack.refutation);
            if let Some((defence, answer)) =
                refutation.and_then(|refutation| self.answer_to(refutation))
                && Some(answer) == move_of(tried)
                && found
                    .iter()
                    .all(|(other, _)| move_of(other) != Some(answer))
            {
                found.push((tried, defence));
            }
        }
        found
    }

    /// Whether a try fails to more than the king's flight or the capture of the man that moved.
    pub fn is_subtle(&self) -> bool {
        let refuted = self
            .phase
            .attack()
            .and_then(|tried| Some((tried.played, tried.refutation?)));
        self.phase.stage() != Stage::Try
            || refuted.is_some_and(|(tried, by)| by.role() != Role::King && by.to() != tried.to())
    }

    /// "after 1.Qa1, 1...Kb2 2.Qc3#".
    pub fn name(&self, defence: &Defence) -> String {
        format!(
            "{}, {}",
            self.phase.name(),
            self.phase.variation_name(defence)
        )
    }
}
