//! The `weights` command: a profile to edit, its differences from another, or what its motifs
//! contribute.

use std::path::Path;
use std::process::ExitCode;

use krasa::command::{CompareWeights, Contributions, WeightOptions};
use krasa::{Error, text};

use super::arguments::{SurveyFormat, SurveyInput, WeightsArguments};
use super::console::Stderr;
use super::output::{self, Output};
use super::survey;

pub fn run(arguments: WeightsArguments) -> Result<ExitCode, Error> {
    let mut weights = arguments.weights;
    weights.weights = arguments.profile.or(weights.weights);
    let path = arguments.output.as_deref();
    let is_json = arguments.format == Some(SurveyFormat::Json);
    let input = &arguments.input;
    if arguments.diff.is_none() && input.on.is_empty() {
        return print(weights, path);
    }
    // A report must not take the place of the weights that it is about.
    for file in [&weights.weights, &arguments.diff] {
        output::refuse_to_replace(path, &[], file.as_deref())?;
    }
    let Some(other) = arguments.diff else {
        return contributions(weights, input, is_json, path);
    };
    let mut command = CompareWeights::default();
    command.new.weights = Some(other);
    command.new.set = std::mem::take(&mut weights.set);
    command.old = weights;
    command.top = input.top;
    command.common = input.common.clone();
    survey::run(input, path, is_json, |input, context| {
        command.run(input, context)
    })
}

/// Reports what each motif contributes to the scores of the input.
pub fn contributions(
    weights: WeightOptions,
    input: &SurveyInput,
    is_json: bool,
    path: Option<&Path>,
) -> Result<ExitCode, Error> {
    let mut command = Contributions::new(weights);
    command.top = input.top;
    command.common = input.common.clone();
    survey::run(input, path, is_json, |input, context| {
        command.run(input, context)
    })
}

/// Writes a profile as TOML, under a comment that says how to use it.
fn print(mut weights: WeightOptions, path: Option<&Path>) -> Result<ExitCode, Error> {
    let profile = weights.load("classic", &Stderr)?;
    let advice = format!(
        "The {} weights. Edit them, and give the file to --weights. A motif with no table is not \
         scored; `krasa motifs` lists them all.",
        profile.name()
    );
    let comment = text::wrapped(&advice, "# ");
    Output::print(path, &format!("{comment}\n{}", profile.to_toml()))
}
