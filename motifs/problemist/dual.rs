//! Finds duals: places where the attacker has a choice of equally quick moves, which is a flaw.

use krasa::motif::{
    About, Family, Findings, Motif, Note, Phase, Problem, Scope, ThematicVariation,
};
use krasa::solver::Defence;
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{log_scale, minor_dual_count, solution_phases, threats_of, variation_count};

/// Minor duals are tolerated in problems longer than this.
const MINOR_DUAL_MAX_MOVES: u32 = 3;

struct Dual;
krasa::register_motif!(Dual);

impl Motif for Dual {
    fn about(&self) -> About {
        let description = "After a defence that meets the threat, the attacker has more than one \
                           quickest way on. A choice among the threats is no dual, nor is a rook \
                           or bishop where a queen would do. Several threats are a dual unless \
                           the defences separate them.";
        About::new("dual", Scope::Problem, description)
            .family(Family::Construction)
            .term(
                "share",
                "times the share of such defences that allow a dual",
            )
            .term(
                "any",
                "each time the number of different duals after the key, plus one, doubles",
            )
            .term(
                "ways",
                "each time the number of further answers in all of them, plus one, doubles",
            )
            .term(
                "extra-threats",
                "each time the number of threats that are not separated doubles",
            )
            .term(
                "minor",
                "in up to three moves, each time the number of replies that allow the threat \
                 and another way, plus one, doubles",
            )
            .term(
                "later",
                "times the share of later moves whose threats are not separated",
            )
            .term(
                "threats",
                "if the key has several threats that are not separated",
            )
            .term(
                "thematic",
                "each time the number of different duals that spoil a theme, plus one, doubles",
            )
            .term_title("share", "Share of defences with a dual")
            .term_title("any", "Different duals")
            .term_title("ways", "Further answers in duals")
            .term_title("extra-threats", "Extra threats")
            .term_title("minor", "Minor duals")
            .term_title("later", "Later double threats")
            .term_title("threats", "Double threat by the key")
            .term_title("thematic", "Duals in thematic play")
            .reads_themes(&["thematic"])
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("5N1k/5P1b/6R1/6K1/8/8/8/8 w", 2)
            .hit(
                "5N1k/5P1b/6R1/6K1/8/8/8/8 w",
                "Kh6 Bxg6 Nxg6#",
                "In all the play, duals follow 1 of 2 defences: after 1.Kh6, 1...Bg8 2.Rxg8#/fxg8=Q#/fxg8=R#.",
            )
            .miss("5N1k/5B1b/6R1/6K1/8/8/8/8 w", "Kh6 Bxg6 Nxg6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        report_dual_answers(problem, found);
        report_later_dual_threats(problem, found);
        report_minor_duals(problem, found);
        report_dual_threats_of_key(problem, found);
    }

    fn on_themes(&self, problem: &Problem, variations: &[ThematicVariation], found: &mut Findings) {
        let mut duals: Vec<(&Phase, &Defence)> = Vec::new();
        for phase in solution_phases(problem) {
            for defence in phase
                .defences()
                .iter()
                .filter(|defence| phase.is_dual(defence))
            {
                let line = Some((&Some(defence.played), phase.line()));
                if variations
                    .iter()
                    .any(|variation| variation.line().split_last() == line)
                {
                    duals.push((phase, defence));
                }
            }
        }
        let Some(&(phase, defence)) = duals.first() else {
            return;
        };
        let count = variation_count(duals.iter().map(|&(_, defence)| defence));
        found
            .finding()
            .amount("thematic", log_scale(count))
            .note(|| {
                let variation = phase.variation_name(defence);
                Note::new(format!(
                    "a dual spoils a thematic variation: {}, {variation}",
                    phase.name()
                ))
                .gist("a dual in thematic play")
                .squares([defence.played.to()])
            });
    }
}

/// Reports the defences, at any depth, that meet the threat and have several answers.
fn report_dual_answers(problem: &Problem, found: &mut Findings) {
    let mut defence_count = 0;
    let mut duals: Vec<(&Phase, &Defence)> = Vec::new();
    for phase in solution_phases(problem) {
        defence_count += phase.defences().len();
        for defence in phase.defences() {
            if phase.is_dual(defence) {
                duals.push((phase, defence));
            }
        }
    }
    let Some(&(first_phase, first_defence)) = duals.first() else {
        return;
    };
    let after_key = duals
        .iter()
        .filter(|(phase, _)| phase.number() == 1)
        .map(|&(_, defence)| defence);
    let extra_answers = duals
        .iter()
        .map(|(_, defence)| defence.continuations.len() - 1)
        .sum();
    found
        .finding()
        .amount("share", duals.len() as f64 / defence_count as f64)
        .amount("any", log_scale(variation_count(after_key)))
        .amount("ways", log_scale(extra_answers))
        .note(|| {
            let text = format!(
                "in all the play, duals follow {} of {}: {}, {}",
                duals.len(),
                text::counted(defence_count, "defence"),
                first_phase.name(),
                first_phase.variation_name(first_defence)
            );
            Note::new(text)
                .gist("duals")
                .squares([first_defence.played.to()])
        });
}

/// Reports the share of moves after the key whose threats the defences do not separate.
fn report_later_dual_threats(problem: &Problem, found: &mut Findings) {
    let later = solution_phases(problem).filter(|phase| phase.number() > 1);
    let unseparated: Vec<&Phase> = later
        .clone()
        .filter(|phase| phase.has_dual_threat())
        .collect();
    if let Some(first) = unseparated.first() {
        let share = unseparated.len() as f64 / later.count() as f64;
        let note = || Note::new(format!("there are several threats {}", first.name())).gist("");
        found.finding().amount("later", share).note(note);
    }
}

/// Reports the replies that allow the threat and another move. Of several keys the worst counts.
fn report_minor_duals(problem: &Problem, found: &mut Findings) {
    let Some(analysis) = problem.analysis() else {
        return;
    };
    let counts = analysis
        .keys
        .iter()
        .filter_map(|key| minor_dual_count(problem, key, MINOR_DUAL_MAX_MOVES));
    if let Some(count @ 1..) = counts.max() {
        found.finding().amount("minor", log_scale(count)).note(|| {
            let moves = text::counted(count, "idle move");
            Note::new(format!(
                "beside the threat, another way works after {moves}"
            ))
            .gist("")
        });
    }
}

/// Reports the key with most threats that the defences do not separate.
fn report_dual_threats_of_key(problem: &Problem, found: &mut Findings) {
    let worst = solution_phases(problem)
        .filter(|phase| phase.number() == 1 && phase.has_dual_threat())
        .max_by_key(|phase| threats_of(phase).len());
    let Some(phase) = worst else {
        return;
    };
    let threats = threats_of(phase);
    found
        .finding()
        .count("threats")
        .amount("extra-threats", log_scale(threats.len() - 1))
        .note(|| {
            let names = text::list(threats.iter().map(|threat| phase.threat_name(threat)));
            let text = format!("the key threatens {names}, and the defences do not separate them");
            Note::new(text).gist("several threats")
        });
}
