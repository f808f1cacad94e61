//! Charges a study for the cooks, duals and busts that testing has found.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::play::VariationKind;
use krasa::task::Aim;

struct StudyFlaw;
krasa::register_motif!(StudyFlaw);

impl Motif for StudyFlaw {
    fn about(&self) -> About {
        let description = "The tables or the engine find another solution, or a defence that the \
                           author's solution cannot meet.";
        About::new("study-flaw", Scope::Problem, description)
            .title("Flaw in a study")
            .family(Family::Studies)
            .term("cook", "if another first move solves it")
            .term("dual", "if there is another way at a later move")
            .term("bust", "if a defence defeats it")
            .term_title("cook", "Cooked study")
            .term_title("dual", "Dual in a study")
            .term_title("bust", "Busted study")
            .aims(Aim::OPEN)
            .example_play("7k/8/5K2/8/8/8/8/R7 w", "+", "Kg6 Kg8 Ra8#")
            .hit(
                "7k/8/5K2/8/8/8/8/R7 w",
                "+: Kg6 Kg8 Ra8#",
                "It is proved that 1.Kf7 is a cook.",
            )
            .miss("3k4/8/4P3/3K4/8/8/8/8 w", "+: Kd6 Ke8 e7")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(play) = problem.play() else {
            return;
        };
        let kinds = [
            (VariationKind::Cook, "cook"),
            (VariationKind::Dual, "dual"),
            (VariationKind::Bust, "bust"),
        ];
        for (kind, term) in kinds {
            let Some(flaw) = play.variation(kind) else {
                continue;
            };
            found.finding().count(term).note(|| {
                let source = if flaw.is_proved {
                    "it is proved"
                } else {
                    "the engine finds"
                };
                let position = problem.position_after(&flaw.moves[..flaw.branch]);
                let name = problem.moves_name(&position, &flaw.own_moves()[..1]);
                Note::new(format!("{source} that {name} is a {term}")).gist(format!("a {term}"))
            });
        }
    }
}
