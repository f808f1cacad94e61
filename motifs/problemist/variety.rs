use std::cmp::Reverse;

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::Bitboard;
use krasa::solver::Defence;
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{Answer, distinct, doublings, origin, sole_answer, variations};

struct Variety;
krasa::register_motif!(Variety);

impl Motif for Variety {
    fn about(&self) -> About {
        let description =
            "The defences to the key call for many different answers, each without a dual.";
        About::new("variety", Scope::Problem, description)
            .term(
                "answers",
                "each time the number of different answers of full length doubles",
            )
            .term(
                "mates",
                "each time the number of different mating moves doubles",
            )
            .term(
                "defenders",
                "each time the number of men with a variation of their own doubles",
            )
            .term(
                "mating-men",
                "each time the number of men that answer doubles",
            )
            .term(
                "defences",
                "each time the number of defences without a dual doubles",
            )
            .term(
                "idle",
                "each time the number of replies that ignore the threat, plus one, doubles",
            )
            .term(
                "branching",
                "each time the number of different answers to later defences, plus one, doubles",
            )
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let actual = problem.phases().iter().filter(|phase| phase.is_actual());
        let left = problem.solution().moves() - 1;
        let keys = actual.clone().filter(|phase| phase.number() == 1);
        // Of several keys the poorest counts.
        let wealth = |key: &Phase, all: &[&Defence]| {
            let men = |men: Vec<_>| men.into_iter().collect::<Bitboard>().count();
            let defenders = men(all.iter().map(|defence| origin(defence.played)).collect());
            let answering = men(all
                .iter()
                .map(|defence| origin(defence.continuations[0].played))
                .collect());
            (
                all.len(),
                variations(all.to_vec()).len(),
                defenders,
                answering,
                key.attack().map(|key| Reverse(key.idle.len())),
            )
        };
        let Some((key, clean_defences)) = keys
            .map(|key| (key, clean(key, left)))
            .min_by_key(|(key, all)| wealth(key, all))
        else {
            return;
        };
        let (defences, groups) = (clean_defences.len(), variations(clean_defences));
        let variations: Vec<&Defence> = groups.iter().map(|group| group[0]).collect();
        let later = actual
            .clone()
            .filter(|phase| phase.number() > 1)
            .map(|phase| distinct(clean(phase, 1)).saturating_sub(1))
            .sum();
        let mates = distinct(actual.flat_map(|phase| clean(phase, 1)));
        let defenders: Bitboard = groups
            .iter()
            .flatten()
            .map(|defence| origin(defence.played))
            .collect();
        let answering: Bitboard = variations
            .iter()
            .map(|defence| origin(defence.continuations[0].played))
            .collect();
        let idle = key.attack().map_or(0, |key| key.idle.len());
        if variations.len() > 1 || mates > 1 {
            let doubled = |count: usize| doublings(count.max(1) - 1);
            (found
                .finding()
                .amount("answers", doubled(variations.len()))
                .amount("mates", doubled(mates)))
            .amount("defenders", doubled(defenders.count().min(groups.len())))
            .amount("mating-men", doubled(answering.count()))
            .amount("branching", doublings(later))
            .amount("defences", doubled(defences))
            .note(|| {
                let list = text::list(
                    variations
                        .iter()
                        .take(8)
                        .map(|defence| key.variation_name(defence)),
                );
                match variations.len() {
                    0 | 1 => {
                        Note::new(format!("the play ends in {mates} different mates")).gist("")
                    }
                    count => Note::new(format!("there are {count} variations: {list}"))
                        .gist(format!("{count} variations")),
                }
            });
        }
        if idle > 0 {
            let note = || {
                Note::new(format!(
                    "the threat is left standing by {}",
                    text::counted(idle, "idle move")
                ))
                .gist("")
            };
            found.finding().amount("idle", doublings(idle)).note(note);
        }
    }
}

/// The defences with one answer of this length, other than a threat that they leave standing.
fn clean<'a>(phase: &Phase<'a>, length: u32) -> Vec<&'a Defence> {
    let threats = phase.attack().map_or(&[][..], |attack| &attack.threats);
    let is_new = |answer: Answer| {
        threats
            .iter()
            .all(|threat| Answer::new(phase, threat.played) != answer)
    };
    let is_clean = |defence: &&Defence| {
        defence.mate_in == length && sole_answer(phase, &defence.continuations).is_some_and(is_new)
    };
    phase.defences().iter().filter(is_clean).collect()
}
