//! Measures what the first move throws away, by the engine or the tables.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::play::VariationKind;
use krasa::task::Aim;
use krasa::text;

/// Below this share of the expected result, a side stands badly.
const BAD_CHANCES: f64 = 0.45;
/// A loss that is less than this is within an engine's noise.
const NOISE: f64 = 0.03;

struct Soundness;
krasa::register_motif!(Soundness);

impl Motif for Soundness {
    fn about(&self) -> About {
        let description = "The first move holds against the best defence, as the engine or the tables see \
                           it. It should throw nothing away, nor only struggle on in a lost \
                           game. A move that is refuted earns nothing from the motifs of its line.";
        About::new("soundness", Scope::Problem, description)
            .family(Family::Combinations)
            .term("sound", "if the move is not refuted")
            .term(
                "loss",
                "times the share of the expected result that it throws away",
            )
            .term(
                "losing",
                "times the share by which its expected result is below 0.45",
            )
            .term_title("sound", "Sound move")
            .term_title("loss", "Result thrown away")
            .term_title("losing", "Losing move")
            .aims(Aim::OPEN)
            .example_play("r3k3/p7/8/8/8/8/1P4P1/3QK3 w", "+", "Qd8+")
            .hit(
                "r3k3/p7/8/8/8/8/1P4P1/3QK3 w",
                "+: Qd8+",
                "1.Qd8+ is refuted by 1...Rxd8 2.g4 Rb8 3.Kd2, and 1.Qh5+ is right.",
            )
            .miss("r3k3/p7/8/8/8/8/1P4P1/3QK3 w", "+: Qd8+ Rxd8")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some((play, score)) = problem.play().and_then(|play| Some((play, play.score?))) else {
            return;
        };
        let first = || problem.line_name(&play.main_line[..1]);
        let better = play.variation(VariationKind::Alternative);
        let best = better.and_then(|better| better.score);
        let loss = best.map_or(0.0, |best| best.chances() - score.chances());
        let refutation = play.variation(VariationKind::Refutation);
        if refutation.is_none() {
            found
                .finding()
                .count("sound")
                .note(|| Note::new(format!("{} is sound", first())).gist(""));
        }
        if let Some(better) = better.filter(|_| loss > NOISE) {
            found.finding().amount("loss", loss).note(|| {
                let better = problem.line_name(&better.moves[..1]);
                let Some(refutation) = refutation else {
                    return Note::new(format!("{better} is stronger than {}", first()))
                        .gist("a stronger move");
                };
                let reached = problem.position_after(&refutation.moves[..1]);
                let line = problem.moves_name(&reached, &refutation.moves[1..]);
                Note::new(format!(
                    "{} is refuted by {line}, and {better} is right",
                    first()
                ))
                .gist("a refutation")
            });
        }
        let shortfall = BAD_CHANCES - score.chances();
        if shortfall > 0.0 && refutation.is_none() {
            found.finding().amount("losing", shortfall).note(|| {
                Note::new(format!(
                    "{} stands worse even after {}",
                    text::side(problem.attacker()),
                    first()
                ))
                .gist("a bad position")
            });
        }
    }
}
