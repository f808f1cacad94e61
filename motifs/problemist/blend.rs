//! Finds variations in which several themes meet.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, ThematicVariation};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{line_name, log_scale};

struct Blend;
krasa::register_motif!(Blend);

impl Motif for Blend {
    fn about(&self) -> About {
        let description = "Two of the profile's themes or more are shown in one variation. A \
                           theme that is only part of another does not count.";
        About::new("blend", Scope::Problem, description)
            .title("Blend of themes")
            .family(Family::Variations)
            .term(
                "points",
                "each time the number of further themes in such variations, plus one, doubles",
            )
            .term("matched", "the same for the variations that repeat a blend")
            .term_title("matched", "Repeated blend of themes")
            .reads_themes(&["points", "matched"])
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("1R6/Kbrn4/8/5B2/N7/2p5/P1q5/rkN2R1Q w", 2)
            .hit(
                "1R6/Kbrn4/8/5B2/N7/2p5/P1q5/rkN2R1Q w",
                "",
                "goethart, pin-mate",
            )
            .miss("8/8/8/1RKR4/8/8/8/4k3 w", "")
    }

    fn on_themes(&self, problem: &Problem, variations: &[ThematicVariation], found: &mut Findings) {
        let blends = variations
            .iter()
            .filter(|variation| variation.themes().len() > 1);
        // Reversed, so that the first of equals is named.
        let Some(richest) = blends
            .clone()
            .rev()
            .max_by_key(|variation| variation.themes().len())
        else {
            return;
        };
        let further_themes = blends
            .clone()
            .map(|variation| variation.themes().len() - 1)
            .sum();
        let mut kinds: Vec<&[String]> = blends.map(ThematicVariation::themes).collect();
        let count = kinds.len();
        kinds.sort_unstable();
        kinds.dedup();
        found
            .finding()
            .amount("points", log_scale(further_themes))
            .amount("matched", log_scale(count - kinds.len()))
            .note(|| {
                Note::new(format!(
                    "themes meet in {}, as {} do in {}",
                    text::counted(count, "variation"),
                    text::list(richest.themes()),
                    line_name(problem, richest.line())
                ))
                .gist("")
            });
    }
}
