use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::{Defence, Genre};

use super::common::{Answer, Table, doublings, route, shown_by, tables};

struct TransferredMates;
krasa::register_motif!(TransferredMates);

impl Motif for TransferredMates {
    fn about(&self) -> About {
        let description = "A mate that follows one defence in the set play or after a try follows a different defence \
            in another phase.";
        About::new("transferred-mates", Scope::Problem, description)
            .term("points", "each time the number transferred to the solution from one phase, plus one, doubles")
            .term("virtual", "if mates are transferred only between other phases")
            .genres(Genre::FORCED)
            .example("@@", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables(problem);
        let pairs = tables.iter().enumerate().flat_map(|(index, now)| tables[index + 1..].iter().map(move |then| (now, then)));
        let rated = pairs.map(|(now, then)| (now, then, transfers(now, then)));
        let counts = |(now, then, moved): &(&Table, &Table, Vec<_>)| moved.len() > usize::from(!now.phase.is_actual() || !then.is_subtle());
        if let Some((now, then, moved)) = rated.filter(counts).rev().max_by_key(|(now, _, moved)| (now.phase.is_actual(), moved.len())) {
            let (term, amount) = if now.phase.is_actual() { ("points", doublings(moved.len())) } else { ("virtual", 1.0) };
            found.finding().amount(term, amount).note(|| {
                let (here, there) = moved[0];
                Note::new(format!("the answer {} is transferred: {}", then.name(there), now.name(here)))
                    .squares([there.played.to(), here.played.to()])
                    .shown_by(shown_by(now.phase, Some(here)))
            });
        }
    }
}

/// For each answer that both phases have, but never to the same defence: a defence from each.
fn transfers<'a>(now: &Table<'a>, then: &Table<'a>) -> Vec<(&'a Defence, &'a Defence)> {
    let leading_to = |table: &Table<'a>, answer: Answer| {
        let leads = |d: &&Defence| d.continuations.iter().any(|next| Answer::new(table.phase, next.played) == answer);
        table.phase.defences().iter().filter(leads).map(|defence| route(defence.played)).collect::<Vec<_>>()
    };
    let mut moved = Vec::new();
    for (index, &(here, answer)) in now.variations.iter().enumerate() {
        if now.variations[..index].iter().all(|earlier| earlier.1 != answer)
            && let Some(&(there, _)) = then.variations.iter().find(|other| other.1 == answer)
        {
            let (new, old) = (leading_to(now, answer), leading_to(then, answer));
            moved.extend(new.iter().all(|defence| !old.contains(defence)).then_some((here, there)));
        }
    }
    moved
}
