use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage};
use krasa::shakmaty::Position;
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{Answer, Table, doublings, shown_by, tables_of};

const MAX_WAYS: usize = 2;

struct TransferredMates;
krasa::register_motif!(TransferredMates);

impl Motif for TransferredMates {
    fn about(&self) -> About {
        let description = "A mate that follows one defence in the set play or after a try without check follows a different defence \
            in another phase.";
        About::new("transferred-mates", Scope::Problem, description)
            .term("points", "each time the number transferred to the solution from one phase, plus one, doubles")
            .term("virtual", "if mates are transferred only between other phases, or from a crude try")
            .genres(Genre::FORCED)
            .example("kNK5/1p6/1R6/8/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables_of(problem, |phase| {
            phase.is_actual() || !phase.position().is_check()
        });
        // The tries have no order among themselves, so each is held against all the others.
        let pairs = tables
            .iter()
            .filter(|now| now.phase.stage() != Stage::SetPlay)
            .flat_map(|now| {
                let others = tables
                    .iter()
                    .skip(1)
                    .filter(move |then| !std::ptr::eq(now, *then));
                others.map(move |then| (now, then))
            });
        let rated = pairs.map(|(now, then)| (now, then, transfers(now, then)));
        let is_full = |now: &Table, then: &Table| now.phase.is_actual() && then.phase.is_thematic();
        let transferring = rated.filter(|(_, _, moved)| !moved.is_empty());
        if let Some((now, then, moved)) = transferring
            .rev()
            .max_by_key(|(now, then, moved)| (is_full(now, then), moved.len()))
        {
            let (term, amount) = if is_full(now, then) {
                ("points", doublings(moved.len()))
            } else {
                ("virtual", 1.0)
            };
            found.finding().amount(term, amount).note(|| {
                let (here, there) = moved[0];
                Note::new(format!(
                    "one answer passes to another defence: {}; but {}",
                    then.name(there),
                    now.name(here)
                ))
                .squares([there.played.to(), here.played.to()])
                .shown_by(shown_by(now.phase, Some(here)))
            });
        }
    }
}

/// For each answer that one defence forces only in this phase, and another only in that: those two.
fn transfers<'a>(now: &Table<'a>, then: &Table<'a>) -> Vec<(&'a Defence, &'a Defence)> {
    let only_in = |one: &Table<'a>, other: &Table<'a>| -> Vec<(&'a Defence, Answer)> {
        let is_own = |(defence, answer): &(&Defence, Answer)| {
            other
                .answer_to(defence.played)
                .is_none_or(|same| same.1 != *answer)
        };
        one.variations.iter().copied().filter(is_own).collect()
    };
    let (new, mut old) = (only_in(now, then), only_in(then, now));
    // Outside the solution the mate may be one of two, unless that defence forces it here.
    for defence in then.phase.defences().iter().filter(|d| {
        then.phase.is_thematic() && then.phase.is_dual(d) && d.continuations.len() <= MAX_WAYS
    }) {
        let answers = defence
            .continuations
            .iter()
            .map(|answer| (defence, Answer::new(then.phase, answer.played)));
        old.extend(answers.filter(|(_, answer)| {
            now.answer_to(defence.played)
                .is_none_or(|same| same.1 != *answer)
        }));
    }
    let pair = |(here, answer): (&'a Defence, Answer)| {
        let (there, _) = *old.iter().find(|other| other.1 == answer)?;
        old.retain(|other| other.1 != answer);
        Some((here, there))
    };
    new.into_iter().filter_map(pair).collect()
}
