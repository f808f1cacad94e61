use krasa::motif::{About, Findings, Line, Motif, Note, Problem, Scope, man};
use krasa::shakmaty::attacks;
use krasa::task::{Aim, Genre};

use super::common::is_model;

struct ModelMate;
krasa::register_motif!(ModelMate);

impl Motif for ModelMate {
    fn about(&self) -> About {
        let description = "A pure mate in which all the mating side's men take part, except \
                           perhaps the king and pawns.";
        About::new("model-mate", Scope::Line, description)
            .term("points", "for the mate")
            .term("different", "for each different model mate in the solution and its threats, up to the number of moves plus two")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if is_model(line.picture()) {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "a model mate: it is pure, and all the mating side's pieces bear on {}",
                    man(line.board(), line.king())
                ))
                .squares(attacks::king_attacks(line.king()))
            });
        }
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let models = problem.mates().iter().filter(|mate| is_model(mate));
        let mut pictures: Vec<_> = models.map(|mate| (mate.king(), mate.checkers())).collect();
        pictures.sort_unstable();
        pictures.dedup();
        if !pictures.is_empty() {
            let counted = pictures.len().min(problem.solution().moves() as usize + 2);
            found
                .finding()
                .amount("different", counted as f64)
                .note(|| {
                    Note::new(format!(
                        "the solution has {}",
                        krasa::text::counted(pictures.len(), "model mate")
                    ))
                    .squares(pictures.iter().map(|&(king, _)| king))
                });
        }
    }
}
