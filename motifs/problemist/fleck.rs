//! Finds the Fleck theme: three or more threats, each of which some defence forces alone.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{
    Answer, Showing, Shown, full_length_threats, group_alike, phase_term, showings, sole_answer,
};

const MIN_THREATS: usize = 3;

struct Fleck;
krasa::register_motif!(Fleck);

impl Motif for Fleck {
    fn about(&self) -> About {
        let description = "A move has three threats or more of full length, and the defences \
                           separate them: each is the only answer to some defence.";
        About::new("fleck", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "in the solution")
            .term("virtual", "if it lies only in a try")
            .term("threat", "for each threat after the third, in the solution")
            .term_title("virtual", "Fleck in a try")
            .term_title("threat", "Further threats of a Fleck")
            .genres(Genre::FORCED)
            .example("8/8/8/3p4/3r4/2K4Q/8/k7 w", 4)
            .hit(
                "8/8/8/3p4/3r4/2K4Q/8/k7 w",
                "Qh8 Rd3+ Kc2+ Rc3+ Qxc3+ Ka2 Qa5#",
                "After 1.Qh8, the defences separate 3 threats: 1...Kb1 2.Qxd4, 1...Rd3+ 2.Kc2+ \
                 and 1...Rd2 2.Kb3+.",
            )
            .miss(
                "8/8/8/3p4/8/2K1r2Q/8/k7 w",
                "Qxe3 d4+ Qxd4 Ka2 Qf2+ Ka1 Qb2#",
            )
            .miss("1Bq5/1rPP1Q2/1pk1K3/5R2/8/8/8/8 w", "Qe8 Qxc7 d8=N#")
            .miss(
                "B4K2/3ppP2/1p1kP1Rp/3P3r/p1R2P2/1p4Nq/5p2/3Qr2b w",
                "Ke8 Rxe6 Qd4 Bxd5 Ne4#",
            )
            .miss(
                "Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w",
                "a7 axb1=Q axb8=Q Qe1 Qc1 Qxd2 Qxd2#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let showings = showings(problem, |phase| separating_defences(problem, phase));
        // Reversed, so that the first of equals is named.
        let threat_count = |showing: &&Showing| by_threat(showing.phase, &showing.defences).len();
        let Some(richest) = showings.iter().rev().max_by_key(threat_count) else {
            return;
        };
        let phase = richest.phase;
        let extra_threats = if phase.is_actual() {
            threat_count(&richest) - MIN_THREATS
        } else {
            0
        };
        let finding = found
            .finding()
            .count(phase_term(phase))
            .amount("threat", extra_threats as f64);
        finding.shown_in_all(&showings).note(|| {
            let variations = by_threat(phase, &richest.defences);
            let names = text::list(
                variations
                    .iter()
                    .map(|alike| phase.variation_name(alike[0])),
            );
            let text = format!(
                "{}, the defences separate {} threats: {names}",
                phase.name(),
                variations.len()
            );
            Note::new(text).gist("Fleck")
        });
    }
}

/// The defences that leave just one threat, if there are enough threats and all are separated.
fn separating_defences<'a>(problem: &Problem, phase: &Phase<'a>) -> Option<Vec<&'a Defence>> {
    let threats = full_length_threats(phase, problem.solution().moves());
    if threats.len() < MIN_THREATS || phase.has_dual_threat() {
        return None;
    }
    let forces_threat = |defence: &&Defence| {
        let answer = sole_answer(phase, &defence.continuations);
        threats
            .iter()
            .any(|threat| Some(Answer::new(phase, threat.played)) == answer)
    };
    let defences: Vec<&Defence> = phase.defences().iter().filter(forces_threat).collect();
    (by_threat(phase, &defences).len() >= MIN_THREATS).then_some(defences)
}

/// Groups defences by the threat that they leave. Promotions to queen, rook and bishop are one.
fn by_threat<'a>(phase: &Phase, defences: &[&'a Defence]) -> Vec<Vec<&'a Defence>> {
    let answer = |defence: &Defence| sole_answer(phase, &defence.continuations);
    group_alike(defences.iter().copied(), |a, b| answer(a) == answer(b))
}
