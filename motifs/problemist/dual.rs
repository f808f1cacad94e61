use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{distinct, doublings, minor_duals};

struct Dual;
krasa::register_motif!(Dual);

impl Motif for Dual {
    fn about(&self) -> About {
        let description = "After a defence that meets the threat, the attacker has more than one quickest way on. \
            A choice among the threats is no dual, nor is a rook or bishop where a queen would do. \
            Several threats are a dual unless the defences separate them.";
        About::new("dual", Scope::Problem, description)
            .term("share", "times the share of such defences that allow a dual")
            .term("any", "each time the number of different duals after the key, plus one, doubles")
            .term("ways", "each time the number of further answers in all of them, plus one, doubles")
            .term("extra-threats", "each time the number of threats that are not separated doubles")
            .term("minor", "in up to three moves, each time the number of replies that allow the threat and another way, plus one, doubles")
            .term("later", "times the share of later moves whose threats are not separated")
            .term("threats", "if the key has several threats that are not separated")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("5N1k/5P1b/6R1/6K1/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let actual = problem.phases().iter().filter(|phase| phase.is_actual());
        let defences = actual
            .clone()
            .flat_map(|phase| phase.defences().iter().map(move |defence| (phase, defence)));
        let duals: Vec<_> = defences
            .clone()
            .filter(|(phase, defence)| phase.is_dual(defence))
            .collect();
        if let Some((phase, first)) = duals.first() {
            let (all, early) = (
                defences.count(),
                duals.iter().filter(|(phase, _)| phase.number() == 1),
            );
            let different = distinct(early.map(|(_, defence)| *defence));
            found
                .finding()
                .amount("share", duals.len() as f64 / all as f64)
                .amount("any", doublings(different))
                .amount(
                    "ways",
                    doublings(
                        duals
                            .iter()
                            .map(|(_, defence)| defence.continuations.len() - 1)
                            .sum(),
                    ),
                )
                .note(|| {
                    let (count, example) = (duals.len(), phase.variation_name(first));
                    Note::new(format!(
                        "duals follow {count} of the {all} defences: {}, {example}",
                        phase.name()
                    ))
                    .gist("duals")
                    .squares([first.played.to()])
                });
        }
        let later = actual.clone().filter(|phase| phase.number() > 1);
        let loose: Vec<_> = later
            .clone()
            .filter(|phase| phase.has_dual_threat())
            .collect();
        if let Some(first) = loose.first() {
            let note = || Note::new(format!("there are several threats {}", first.name())).gist("");
            found
                .finding()
                .amount("later", loose.len() as f64 / later.count() as f64)
                .note(note);
        }
        // Of several keys the worst counts.
        let keys = problem
            .analysis()
            .into_iter()
            .flat_map(|analysis| &analysis.keys);
        if let Some(count @ 1..) = keys.filter_map(|key| minor_duals(problem, key, 3)).max() {
            let note = || {
                Note::new(format!(
                    "beside the threat, another way works after {}",
                    text::counted(count, "idle move")
                ))
                .gist("")
            };
            found.finding().amount("minor", doublings(count)).note(note);
        }
        let unseparated = actual.filter(|phase| phase.number() == 1 && phase.has_dual_threat());
        if let Some(phase) =
            unseparated.max_by_key(|phase| phase.attack().map(|key| key.threats.len()))
        {
            found
                .finding()
                .count("threats")
                .amount(
                    "extra-threats",
                    doublings(phase.attack().map_or(1, |key| key.threats.len()) - 1),
                )
                .note(|| {
                    let threats = phase
                        .attack()
                        .into_iter()
                        .flat_map(|key| &key.threats)
                        .map(|threat| phase.threat_name(threat));
                    Note::new(format!(
                        "the key threatens {}, and the defences do not separate them",
                        text::list(threats)
                    ))
                    .gist("several threats")
                });
        }
    }
}
