use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, owned_man};
use krasa::shakmaty::{Move, Square};
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::distinct;

struct Corrections;
krasa::register_motif!(Corrections);

impl Motif for Corrections {
    fn about(&self) -> About {
        let description = "One defender parries in several ways, and each way needs its own \
                           answer. Defences by several men on one square count likewise.";
        About::new("corrections", Scope::Problem, description)
            .term(
                "man",
                "for each answer after the first, for the man that needs most",
            )
            .term("square", "the same for the square that needs most")
            .genres(Genre::FORCED)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(key) = problem
            .analysis()
            .and_then(|analysis| analysis.keys.first().filter(|_| analysis.keys.len() == 1))
        else {
            return;
        };
        let clean = || {
            key.variations
                .iter()
                .filter(|defence| defence.continuations.len() == 1)
        };
        let most = |square: fn(Move) -> Option<Square>| {
            let answers = |defence: &Defence| {
                distinct(clean().filter(|other| square(other.played) == square(defence.played)))
            };
            clean()
                .filter_map(|defence| Some((answers(defence), square(defence.played)?)))
                .max()
                .filter(|&(answers, _)| answers > 1)
        };
        if let Some((answers, from)) = most(Move::from) {
            found
                .finding()
                .amount("man", answers as f64 - 1.0)
                .note(|| {
                    Note::new(format!(
                        "{} defends in ways that need {answers} different answers",
                        owned_man(problem.board(), from)
                    ))
                    .gist("")
                    .squares([from])
                });
        }
        if let Some((answers, to)) = most(|played| Some(played.to())) {
            found
                .finding()
                .amount("square", answers as f64 - 1.0)
                .note(|| {
                    Note::new(format!("defences on {to} need {answers} different answers"))
                        .gist("defences on one square")
                        .squares([to])
                });
        }
    }
}
