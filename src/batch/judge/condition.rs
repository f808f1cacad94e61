//! The filter `where`: an expression that must be true of an answer.

#[cfg(feature = "scripts")]
pub use with_scripts::AnswerCondition;
#[cfg(not(feature = "scripts"))]
pub use without_scripts::AnswerCondition;

#[cfg(feature = "scripts")]
mod with_scripts {
    use std::sync::Arc;

    use crate::batch::results::answer::Answer;
    use crate::error::{Error, OptionError};
    use crate::scoring::open_play::scored_stipulation;
    use crate::scoring::query::{Query, ScoredProblem};
    use crate::scoring::{Catalogue, Condition, Profile};
    use crate::solver::{Explorer, Solver};

    /// An expression, with the motifs that it can ask about.
    pub struct AnswerCondition {
        condition: Condition,
        profile: Arc<Profile>,
        catalogue: Catalogue,
    }

    impl std::fmt::Debug for AnswerCondition {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.debug_struct("AnswerCondition").finish_non_exhaustive()
        }
    }

    impl AnswerCondition {
        /// Compiles an expression, and refuses one that names a motif or a term that does not exist.
        pub fn new(text: &str, profile: &Arc<Profile>) -> Result<AnswerCondition, Error> {
            let condition =
                Condition::compile(text).map_err(|cause| OptionError::invalid("where", cause))?;
            let catalogue = Catalogue::new(profile)?;
            for (_, name) in condition.named_motifs() {
                catalogue
                    .resolve(name)
                    .map_err(|error| OptionError::invalid("where", error))?;
            }
            Ok(AnswerCondition {
                condition,
                profile: profile.clone(),
                catalogue,
            })
        }

        /// The motifs whose points it asks for, which the weights must therefore score.
        pub fn priced_motifs(&self) -> Vec<String> {
            let named = self.condition.named_motifs().into_iter();
            let priced = named.filter(|&(function, _)| function == "points");
            priced.map(|(_, id)| id.to_owned()).collect()
        }

        /// Whether it is true of an answer. One with no score fails it.
        pub fn holds(&self, answer: &Answer, solver: &Solver) -> Result<bool, Error> {
            let (Some(evaluation), Some(solution)) =
                (&answer.evaluation, solution_of(answer, solver)?)
            else {
                return Ok(false);
            };
            let record = &answer.origin.record;
            let scored = ScoredProblem {
                solution: &solution,
                evaluation,
                id: &record.id,
                is_sound: answer
                    .verdict
                    .as_ref()
                    .is_some_and(|verdict| verdict.is_sound()),
                field: &|name| record.fields.get(name).unwrap_or("").to_owned(),
            };
            self.condition.holds(&Query {
                scored,
                profile: &self.profile,
                catalogue: &self.catalogue,
            })
        }
    }

    /// The solution that was scored. An answer keeps only its main line, so it is solved again.
    fn solution_of(answer: &Answer, solver: &Solver) -> Result<Option<Explorer>, Error> {
        let (Some(start), Some(play)) = (answer.position(), &answer.play) else {
            return answer.solve_again(solver);
        };
        let stipulation = scored_stipulation(start, answer.stipulation(), play);
        Ok(Some(solver.along_play(
            start,
            stipulation,
            play.main_line.clone(),
        )))
    }
}

#[cfg(not(feature = "scripts"))]
mod without_scripts {
    use std::sync::Arc;

    use crate::batch::results::answer::Answer;
    use crate::error::{Error, OptionError};
    use crate::scoring::Profile;
    use crate::solver::Solver;

    /// No expression can be compiled.
    #[derive(Debug)]
    pub enum AnswerCondition {}

    impl AnswerCondition {
        pub fn new(_: &str, _: &Arc<Profile>) -> Result<AnswerCondition, Error> {
            let cause = "it needs a build of krasa with the feature `scripts`";
            Err(OptionError::invalid("where", cause).into())
        }

        pub fn priced_motifs(&self) -> Vec<String> {
            match *self {}
        }

        pub fn holds(&self, _: &Answer, _: &Solver) -> Result<bool, Error> {
            match *self {}
        }
    }
}
