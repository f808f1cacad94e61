use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::{Attack, Defence};

use super::common::{all_attacks, route};

struct Dual;
krasa::register_motif!(Dual);

impl Motif for Dual {
    fn about(&self) -> About {
        let description = "After a defence that meets the threat, the attacker has more than \
                           one quickest way on. A choice of promotion on one square is no dual, \
                           and neither is a choice among the threats.";
        About::new("dual", Scope::Problem, description)
            .term("share", "times the share of such defences that allow a dual")
            .term("threats", "if the key has more than one threat")
            .example("5N1k/5P1b/6R1/6K1/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let (mut defences, mut duals) = (0, Vec::new());
        for attack in all_attacks(&analysis.keys) {
            let threatened =
                |way: &Attack| attack.threats.iter().any(|threat| threat.played == way.played);
            defences += attack.variations.len();
            let is_dual = |defence: &&Defence| {
                has_choice(&defence.continuations) && !defence.continuations.iter().all(threatened)
            };
            duals.extend(attack.variations.iter().filter(is_dual));
        }
        if let Some(first) = duals.first() {
            found.finding().amount("share", duals.len() as f64 / defences as f64).note(|| {
                Note::new(format!(
                    "duals follow {} of the {defences} defences, such as {}",
                    duals.len(),
                    route(first.played)
                ))
                .squares([first.played.to()])
            });
        }
        if analysis.keys.iter().any(|key| has_choice(&key.threats)) {
            found.finding().count("threats").note(|| Note::new("the key has more than one threat"));
        }
    }
}

fn has_choice(ways: &[Attack]) -> bool {
    ways.windows(2).any(|pair| {
        pair[0].played.from() != pair[1].played.from() || pair[0].played.to() != pair[1].played.to()
    })
}
