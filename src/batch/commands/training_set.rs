//! The examples that a fit is given.

use crate::error::{Error, OptionError};
use crate::input::Input;

/// The ratings of examples that are only liked or not. Only their order matters.
pub const LIKED: f64 = 1.0;
pub const DISLIKED: f64 = 0.0;

/// What a fit learns from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TrainingSet {
    /// Records that the field [`label`](crate::command::Fit::label) rates.
    Labelled(Input),
    /// Two collections, of which the first should score higher. A position that is in both counts
    /// as liked.
    Preferred {
        /// The records that should score higher.
        liked: Input,
        /// The records that should score lower.
        disliked: Input,
    },
    /// Records that should score higher than ordinary mates, of which krasa has norms.
    Liked(Input),
    /// Published problems. Each should score higher than its sound neighbours, one edit away.
    Published(Input),
}

impl TrainingSet {
    /// The examples that a user gave: as `labelled` records, as `published` problems, or as `liked`
    /// ones. Those are compared with the `disliked` ones, or with a collection that is given in place
    /// of labelled records, or else with the norms. Any other mixture is refused.
    pub fn from_inputs(
        labelled: Option<Input>,
        liked: Option<Input>,
        disliked: Option<Input>,
        published: Option<Input>,
    ) -> Result<TrainingSet, Error> {
        match (labelled, liked, disliked, published) {
            (Some(input), None, None, None) => Ok(TrainingSet::Labelled(input)),
            (None, Some(liked), Some(disliked), None) | (Some(disliked), Some(liked), None, None) => {
                Ok(TrainingSet::Preferred { liked, disliked })
            }
            (None, Some(liked), None, None) => Ok(TrainingSet::Liked(liked)),
            (None, None, None, Some(input)) => Ok(TrainingSet::Published(input)),
            (None, None, Some(_), None) => Err(OptionError::Requires("disliked", "liked").into()),
            _ => Err(Error::Settings(
                "a fit needs one kind of example: labelled records, liked and disliked ones, or published problems".into(),
            )),
        }
    }

    /// The inputs that it is read from.
    pub fn inputs(&self) -> Vec<&Input> {
        match self {
            TrainingSet::Labelled(input)
            | TrainingSet::Liked(input)
            | TrainingSet::Published(input) => vec![input],
            TrainingSet::Preferred { liked, disliked } => vec![liked, disliked],
        }
    }

    /// Its collections, each with the rating of all its records, or none if a label rates them.
    pub(crate) fn rated_collections(&self) -> Vec<(Input, Option<f64>)> {
        match self {
            TrainingSet::Labelled(input) => vec![(input.clone(), None)],
            TrainingSet::Preferred { liked, disliked } => vec![
                (liked.clone(), Some(LIKED)),
                (disliked.clone(), Some(DISLIKED)),
            ],
            TrainingSet::Liked(input) => vec![(input.clone(), Some(LIKED))],
            TrainingSet::Published(_) => Vec::new(),
        }
    }
}
