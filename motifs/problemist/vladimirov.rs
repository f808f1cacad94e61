use krasa::motif::{About, Findings, Motif, Note, Problem, Scope};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{Answer, Table, shown_by, tables};

struct Vladimirov;
krasa::register_motif!(Vladimirov);

impl Motif for Vladimirov {
    fn about(&self) -> About {
        let description =
            "A defence refutes a try, and yet after the key the try's own move answers it.";
        About::new("vladimirov", Scope::Problem, description)
            .term("points", "for each such defence with an answer of its own")
            .genres(Genre::FORCED)
            .example("1R5B/8/2p5/8/2k2NR1/6P1/4K3/8 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let own_move = |tried: &Table| {
            tried
                .phase
                .attack()
                .map(|attack| Answer::first(attack.played))
        };
        // To take the defender on the try's square is another move than the try was.
        let is_same = |(_, defence): &(_, &Defence)| {
            defence.continuations[0].played.to() != defence.played.to()
        };
        for (tried, defence) in actual
            .paradoxes(others, own_move)
            .into_iter()
            .filter(is_same)
        {
            found.finding().count("points").note(|| {
                let refutation = actual.phase.defence_name(defence.played);
                Note::new(format!(
                    "{refutation} is the refutation {}, and yet {}",
                    tried.phase.name(),
                    actual.name(defence)
                ))
                .gist("Vladimirov")
                .squares([defence.played.to()])
                .shown_by(shown_by(actual.phase, Some(defence)))
            });
        }
    }
}
