use krasa::Attack;
use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::Bitboard;

use super::common::{distinct, phases};

struct Variety;
krasa::register_motif!(Variety);

impl Motif for Variety {
    fn about(&self) -> About {
        let description = "The defences to the key call for many different answers.";
        About::new("variety", Scope::Problem, description)
            .term("answers", "each time the number of different answers doubles")
            .term("mates", "each time the number of different mating moves doubles")
            .term("defenders", "each time the number of men that defend doubles")
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let clean = |key: &Attack| {
            distinct(key.variations.iter().filter(|defence| defence.continuations.len() == 1))
        };
        let answers = analysis.keys.iter().map(clean).min().unwrap_or(0).max(1);
        let defenders = |key: &Attack| {
            key.variations
                .iter()
                .filter_map(|defence| defence.played.from())
                .collect::<Bitboard>()
                .count()
        };
        let defenders = analysis.keys.iter().map(defenders).min().unwrap_or(0).max(1);
        let defences = phases(problem)
            .into_iter()
            .filter(|phase| phase.is_actual)
            .flat_map(|phase| phase.defences);
        let mates = distinct(
            defences.filter(|defence| defence.mate_in == 1 && defence.continuations.len() == 1),
        )
        .max(1);
        if answers > 1 || mates > 1 {
            let doublings = |count: usize| (count as f64).log2();
            (found
                .finding()
                .amount("answers", doublings(answers))
                .amount("mates", doublings(mates)))
            .amount("defenders", doublings(defenders))
            .note(|| {
                Note::new(format!(
                    "different answers to the defences: {answers}; different mates: {mates}"
                ))
            });
        }
    }
}
