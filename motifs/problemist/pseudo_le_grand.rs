//! Finds the pseudo Le Grand: a threat and an answer change places, after different defences.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;

use super::common::{PhaseTable, Shown, Variation, pattern_term, quiet_tables};

/// Among more threats, an answer of another phase turns up by chance.
const MAX_THREATS: usize = 3;

struct PseudoLeGrand;
krasa::register_motif!(PseudoLeGrand);

impl Motif for PseudoLeGrand {
    fn about(&self) -> About {
        let description = "One first move threatens a mate and meets a defence with another. \
                           After a second first move the two mates have changed places, and the \
                           defence is a different one.";
        About::new("pseudo-le-grand", Scope::Problem, description)
            .title("Pseudo Le Grand")
            .family(Family::ChangedPlay)
            .term("points", "if one of the two is the key")
            .term(
                "virtual",
                "if both are tries, or one is crude or has further threats",
            )
            .term_title("virtual", "Pseudo Le Grand among tries")
            .genres(Genre::FORCED)
            .example("8/8/8/3K4/3p4/3p1kBB/p2RNP2/q7 w", 2)
            .hit(
                "8/8/8/3K4/3p4/3p1kBB/p2RNP2/q7 w",
                "Rd1 Qxd1 Nxd4#",
                "After the try 1.Rb2?, which threatens 2.Nxd4#, comes 1...Qxb2 2.Ng1#; but after \
                 1.Rd1, which threatens 2.Ng1#, comes 1...Qxd1 2.Nxd4#.",
            )
            .miss("8/6B1/8/3BNk2/8/2K5/8/2Q5 w", "Bf8 Kxe5 Qg5#")
            .miss("n2b4/q3P2K/Ppk5/2P2B2/b1PPRB2/4PQP1/8/8 w", "Qh1 Qc7 Re5#")
            .miss(
                "8/8/B4nq1/K3prp1/P1R5/2BkPp1Q/4R3/bb1n2N1 w",
                "Qf1 e4+ Rc5#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut tables = quiet_tables(problem);
        tables.retain(|table| table.threats.len() <= MAX_THREATS);
        let mut showings = Vec::new();
        // The key's table is the first, so it is never the `tried` one.
        for (index, tried) in tables.iter().enumerate() {
            for later in &tables[..index] {
                let has_single_threats = tried.threat.is_some() && later.threat.is_some();
                let term = if has_single_threats {
                    pattern_term(&[tried, later])
                } else {
                    "virtual"
                };
                showings.extend(
                    swapped(tried, later).map(|variations| (term, [tried, later], variations)),
                );
            }
        }
        let Some(&(term, [tried, later], [old, new])) =
            showings.iter().min_by_key(|(term, ..)| *term != "points")
        else {
            return;
        };
        let mut finding = found.finding().count(term);
        for (_, [_, actual], [_, new]) in showings.iter().filter(|(term, ..)| *term == "points") {
            finding = finding.shown_after(actual.phase, actual.defences_with(new.answer));
        }
        finding.note(|| {
            Note::new(format!(
                "{}, which threatens {}, comes {}; but {}, which threatens {}, comes {}",
                tried.phase.name(),
                tried.threat_names(),
                tried.phase.variation_name(old.defence),
                later.phase.name(),
                later.threat_names(),
                later.phase.variation_name(new.defence)
            ))
            .gist("pseudo Le Grand")
            .squares([old.defence.played.to(), new.defence.played.to()])
        });
    }
}

/// A variation of each phase that is answered by a threat of the other. One defence must not serve
/// in both, which would make a true Le Grand.
fn swapped<'a>(earlier: &PhaseTable<'a>, later: &PhaseTable<'a>) -> Option<[Variation<'a>; 2]> {
    let old = later
        .threats
        .iter()
        .find_map(|&threat| earlier.variation_with(threat))?;
    let new = earlier
        .threats
        .iter()
        .find_map(|&threat| later.variation_with(threat))?;
    let is_le_grand = later.changes_from(earlier).iter().any(|change| {
        later.threats.contains(&change.old.answer) && earlier.threats.contains(&change.new.answer)
    });
    (!is_le_grand).then_some([old, new])
}
