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
