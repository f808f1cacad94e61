//! Finds the Barnes theme: the two threats of one phase are the single threats of two others.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{PhaseTable, pattern_term, quiet_tables};

struct Barnes;
krasa::register_motif!(Barnes);

impl Motif for Barnes {
    fn about(&self) -> About {
        let description = "One first move has two threats, and two other first moves each have \
                           just one of them.";
        About::new("barnes", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "if one of the three is the key")
            .term("virtual", "if all are tries, or one is crude")
            .term_title("virtual", "Barnes among tries")
            .genres(Genre::FORCED)
            .example("3B4/6n1/4p3/3Rp3/3Nkp1R/1B6/3P1K2/8 w", 2)
            .hit(
                "3B4/6n1/4p3/3Rp3/3Nkp1R/1B6/3P1K2/8 w",
                "Nf5 Kxf5 Bc2#",
                "The threats are 2.Ng3# and 2.Nd6# after 1.Nf5, but only 2.Ng3# after the try \
                 1.Ne2? and only 2.Nd6# after the try 1.Nb5?",
            )
            .miss("8/6B1/8/3BNk2/8/2K5/8/2Q5 w", "Bf8 Kxe5 Qg5#")
            .miss(
                "1B4r1/4Pp1b/3P1p2/2RN1knP/3P1p1K/5p2/2N5/1Q6 w",
                "Qb7 Ke4 Ndb4#",
            )
            .miss("2B3n1/6B1/4NP2/K4k1r/4Np1p/8/8/1Q4R1 w", "Re1 Kg4+ N6g5#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = quiet_tables(problem);
        let mut showings = Vec::new();
        for double in tables.iter().filter(|table| table.threats.len() == 2) {
            let has_one_of_them = |table: &&PhaseTable| {
                table.threats.len() == 1 && double.threats.contains(&table.threats[0])
            };
            let singles: Vec<&PhaseTable> = tables.iter().filter(has_one_of_them).collect();
            for (index, &second) in singles.iter().enumerate() {
                let others = singles[..index]
                    .iter()
                    .filter(|first| first.threat != second.threat);
                showings.extend(others.map(|&first| [double, first, second]));
            }
        }
        let Some(showing) = showings
            .into_iter()
            .min_by_key(|showing| pattern_term(showing) != "points")
        else {
            return;
        };
        found.finding().count(pattern_term(&showing)).note(|| {
            let [double, first, second] =
                showing.map(|table| format!("{} {}", table.threat_names(), table.phase.name()));
            Note::new(format!(
                "the threats are {double}, but only {first} and only {second}"
            ))
            .gist("Barnes")
        });
    }
}
