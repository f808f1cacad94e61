use krasa::Attack;
use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Bitboard, Move, Position};

use super::common::{flights, route};

struct FlightGivingKey;
krasa::register_motif!(FlightGivingKey);

impl Motif for FlightGivingKey {
    fn about(&self) -> About {
        let description = "The key gives the defending king a square that it did not have.";
        About::new("flight-giving-key", Scope::Problem, description)
            .term("points", "for each flight that the key gives")
            .term("virtual", "if only a try gives one")
            .example("5K1k/8/6Pr/8/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem.analysis() else { return };
        let defender = !problem.attacker();
        let before = flights(problem.board(), defender);
        let most_generous = |attacks: &[Attack]| {
            let given = attacks
                .iter()
                .map(|attack| (attack.played, flights(attack.after.board(), defender) & !before));
            given.filter(|(_, given)| given.any()).max_by_key(|(_, given)| given.count())
        };
        let note = |kind: &str, played: Move, given: Bitboard| {
            let names: Vec<String> = given.into_iter().map(|square| square.to_string()).collect();
            Note::new(format!(
                "the {kind} {} gives the king {}",
                route(played),
                names.join(" and ")
            ))
            .squares(given)
        };
        if let Some((key, given)) = most_generous(&analysis.keys) {
            found.finding().amount("points", given.count() as f64).note(|| note("key", key, given));
        } else if let Some((tried, given)) = most_generous(&analysis.tries) {
            found.finding().count("virtual").note(|| note("try", tried, given));
        }
    }
}
