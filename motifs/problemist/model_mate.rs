//! Finds model mates, and counts the different ones in the solution.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope, man};
use krasa::shakmaty::{Bitboard, Square, attacks};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::ending;

struct ModelMate;
krasa::register_motif!(ModelMate);

impl Motif for ModelMate {
    fn about(&self) -> About {
        let description = "A pure mate in which all the mating side's men take part, except \
                           perhaps the king and pawns.";
        About::new("model-mate", Scope::Line, description)
            .family(Family::MatePictures)
            .term("points", "for the mate")
            .term(
                "different",
                "for each different model mate in the solution and its threats, up to the \
                 number of moves plus two",
            )
            .term_title("different", "Different model mates")
            .includes(&["pure-mate"])
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "f8=R Kh6 Rh8#",
                "The solution has 1 model mate.",
            )
            .miss("8/5P1k/5K2/8/8/8/8/N7 w", "f8=R Kh6 Rh8#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.picture().is_model() {
            found.finding().count("points").note(|| {
                let ending = ending(line.picture());
                let side = if ending == Aim::Mate {
                    "mating"
                } else {
                    "other"
                };
                Note::new(format!(
                    "a model {}: it is pure, and all the {side} side's pieces bear on {}",
                    ending.name(),
                    man(line.board(), line.king())
                ))
                .squares(attacks::king_attacks(line.king()))
            });
        }
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        // Two mates are the same if the king and the checkers stand on the same squares.
        let mut models: Vec<(Square, Bitboard)> = problem
            .mates()
            .iter()
            .filter(|mate| mate.is_model())
            .map(|mate| (mate.king(), mate.checkers()))
            .collect();
        models.sort_unstable();
        models.dedup();
        if models.is_empty() {
            return;
        }
        let max_counted = problem.solution().moves() as usize + 2;
        let counted = models.len().min(max_counted);
        found
            .finding()
            .amount("different", counted as f64)
            .note(|| {
                let aim = problem.solution().stipulation().aim().name();
                let mates = text::counted(models.len(), &format!("model {aim}"));
                Note::new(format!("the solution has {mates}"))
                    .squares(models.iter().map(|&(king, _)| king))
            });
    }
}
