//! Finds the Rudenko theme: a double threat of one phase comes back as two variations of another.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;
use krasa::text;

use super::common::{PhaseTable, Shown, Variation, pattern_term, quiet_tables};

struct Rudenko;
krasa::register_motif!(Rudenko);

impl Motif for Rudenko {
    fn about(&self) -> About {
        let description = "One phase has two threats or more. In another, every one of them \
                           comes back as the only answer to a defence.";
        About::new("rudenko", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "if one of the two phases is the solution")
            .term(
                "virtual",
                "if neither is, or one is a crude try or has a third threat",
            )
            .term_title("virtual", "Rudenko among tries")
            .genres(Genre::FORCED)
            .example("8/6B1/8/3BNk2/8/2K5/8/2Q5 w", 2)
            .hit(
                "8/6B1/8/3BNk2/8/2K5/8/2Q5 w",
                "Bf8 Kxe5 Qg5#",
                "After the try 1.Bh6? the threats are 2.Qf4# and 2.Qg5#, and after 1.Bf8 they \
                 come back singly in 1...Kf6 2.Qf4# and 1...Kxe5 2.Qg5#.",
            )
            .miss("2bR3Q/pkb5/N7/1P6/2N5/8/6K1/8 w", "Qh1 Bh3+ Kxh3#")
            .miss("8/1N2N3/2r5/3qp2R/QP2kp1K/5R2/6B1/6B1 w", "Qa8 Qd4 Re3#")
            .miss(
                "1B4r1/4Pp1b/3P1p2/2RN1knP/3P1p1K/5p2/2N5/1Q6 w",
                "Qb7 Ke4 Ndb4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = quiet_tables(problem);
        let mut showings = Vec::new();
        for threatening in &tables {
            for separating in &tables {
                let threats = threatening.threats.iter();
                let variations: Vec<Variation> = threats
                    .filter_map(|&threat| separating.variation_with(threat))
                    .collect();
                if variations.len() > 1 && variations.len() == threatening.threats.len() {
                    let term = pattern_term(&[threatening, separating]);
                    showings.push(Separation {
                        term,
                        threatening,
                        separating,
                        variations,
                    });
                }
            }
        }
        let Some(best) = showings
            .iter()
            .min_by_key(|showing| showing.term != "points")
        else {
            return;
        };
        let mut finding = found.finding().count(best.term);
        for showing in showings.iter().filter(|showing| showing.term == "points") {
            for variation in &showing.variations {
                let table = showing.separating;
                finding = finding.shown_after(table.phase, table.defences_with(variation.answer));
            }
        }
        finding.note(|| describe_rudenko(best));
    }
}

struct Separation<'a> {
    term: &'static str,
    threatening: &'a PhaseTable<'a>,
    separating: &'a PhaseTable<'a>,
    /// The variations in which the threats come back.
    variations: Vec<Variation<'a>>,
}

fn describe_rudenko(showing: &Separation) -> Note {
    let phase = showing.separating.phase;
    let defences = showing.variations.iter().map(|variation| variation.defence);
    Note::new(format!(
        "{} the threats are {}, and {} they come back singly in {}",
        showing.threatening.phase.name(),
        showing.threatening.threat_names(),
        phase.name(),
        text::list(
            defences
                .clone()
                .map(|defence| phase.variation_name(defence))
        )
    ))
    .gist("Rudenko")
    .squares(defences.map(|defence| defence.played.to()))
}
