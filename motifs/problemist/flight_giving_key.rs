//! Finds a key that gives the defending king a flight. Of several keys the most generous counts.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, flights};
use krasa::shakmaty::Position;

struct FlightGivingKey;
krasa::register_motif!(FlightGivingKey);

impl Motif for FlightGivingKey {
    fn about(&self) -> About {
        let description = "The key gives the defending king a square that it did not have.";
        About::new("flight-giving-key", Scope::Problem, description)
            .title("Flight-giving key")
            .family(Family::Key)
            .term("points", "for each flight that the key gives")
            .example("5K1k/8/6Pr/8/8/8/8/8 w", 2)
            .hit(
                "5K1k/8/6Pr/8/8/8/8/8 w",
                "g7+ Kh7 g8=Q#",
                "The key 1.g7+ gives the king h7.",
            )
            .miss("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else {
            return;
        };
        let defender = !problem.attacker();
        let before = flights(problem.board(), defender);
        let most_generous = analysis
            .keys
            .iter()
            .map(|key| (key.played, flights(key.after.board(), defender) & !before))
            .max_by_key(|(_, given)| given.count());
        if let Some((key, given)) = most_generous
            && given.any()
        {
            found
                .finding()
                .amount("points", given.count() as f64)
                .note(|| {
                    let names: Vec<String> =
                        given.into_iter().map(|square| square.to_string()).collect();
                    let text = format!(
                        "the key {} gives the king {}",
                        problem.line_name(&[key]),
                        names.join(" and ")
                    );
                    Note::new(text).squares(given)
                });
        }
    }
}
