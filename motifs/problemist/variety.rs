use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Phase};
use krasa::shakmaty::Bitboard;
use krasa::{Aim, Genre, text};

use super::common::{distinct, origin, sole_answer};

struct Variety;
krasa::register_motif!(Variety);

impl Motif for Variety {
    fn about(&self) -> About {
        let description = "The defences to the key call for many different answers, each without a dual.";
        About::new("variety", Scope::Problem, description)
            .term("answers", "each time the number of different answers of full length doubles")
            .term("mates", "each time the number of different mating moves doubles")
            .term("defenders", "each time the number of men with a variation of their own doubles")
            .term("mating-men", "each time the number of men that answer doubles")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let actual = problem.phases().iter().filter(|phase| phase.is_actual());
        let clean = |phase: &Phase<'_>, left: u32| -> Vec<usize> {
            let is_clean = |defence: &krasa::Defence| defence.mate_in == left && sole_answer(phase, &defence.continuations).is_some();
            (0..phase.defences().len()).filter(|&index| is_clean(&phase.defences()[index])).collect()
        };
        let left = problem.solution().moves() - 1;
        let Some(key) = actual.clone().filter(|phase| phase.number() == 1).min_by_key(|key| clean(key, left).len()) else { return };
        let mut variations: Vec<_> = clean(key, left).into_iter().map(|index| &key.defences()[index]).collect();
        let mut seen = Vec::new();
        variations.retain(|defence| {
            let answer = sole_answer(key, &defence.continuations);
            !seen.contains(&answer) && seen.push_mut(answer).is_some()
        });
        let mates = distinct(actual.flat_map(|phase| clean(phase, 1).into_iter().map(|index| &phase.defences()[index])));
        let defenders: Bitboard = variations.iter().map(|defence| origin(defence.played)).collect();
        let answering: Bitboard = variations.iter().map(|defence| origin(defence.continuations[0].played)).collect();
        if variations.len() > 1 || mates > 1 {
            let doublings = |count: usize| (count.max(1) as f64).log2();
            (found.finding().amount("answers", doublings(variations.len())).amount("mates", doublings(mates)))
                .amount("defenders", doublings(defenders.count()))
                .amount("mating-men", doublings(answering.count()))
                .note(|| {
                    let list = text::list(variations.iter().take(8).map(|defence| key.variation_name(defence)));
                    match variations.len() {
                        0 | 1 => Note::new(format!("the play ends in {mates} different mates")).gist(""),
                        count => Note::new(format!("there are {count} variations: {list}")).gist(format!("{count} variations")),
                    }
                });
        }
    }
}
