//! Any one of the commands, for front ends that learn only at run time which is wanted.

use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::option_map::OptionMap;
use super::write;
use crate::batch::commands::compose::Compose;
use crate::batch::commands::explain::Explain;
use crate::batch::commands::fit::Fit;
use crate::batch::commands::improve::Improve;
use crate::batch::commands::mine::Mine;
use crate::batch::commands::rank::Rank;
use crate::batch::commands::score::Score;
use crate::batch::commands::similar::Similar;
use crate::batch::commands::solve::Solve;
use crate::batch::commands::training_set::TrainingSet;
use crate::batch::options::common::CommonOptions;
use crate::batch::options::filters::{Filters, unscored_motifs};
use crate::batch::options::weights::WeightOptions;
use crate::batch::results::listing::Listing;
use crate::batch::runner::context::{Context, Observer};
use crate::batch::runner::notice::Notice;
use crate::batch::runner::run::{RecordCommand, Runner, Setup};
use crate::batch::runner::tally::Tally;
use crate::error::{Error, OptionError};
use crate::input::{Input, RawRecord, ReadOptions, Source};
use crate::report::{Format, Writer};
use crate::scoring::Profile;

/// A command with its options.
///
/// It holds no input and claims no threads or memory. Those come from [`Inputs`] and [`Context`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// Lists every key of each problem, and says whether it is sound.
    Solve(Solve),
    /// Scores the beauty of each problem.
    Score(Score),
    /// Says in a few sentences why each record is beautiful, or is not.
    Explain(Explain),
    /// Lists a collection best first.
    Rank(Rank),
    /// Finds the forced mates in games.
    Mine(Mine),
    /// Searches for new problems.
    Compose(Compose),
    /// Suggests better settings of each problem.
    Improve(Improve),
    /// Finds the nearest problems in a collection.
    Similar(Similar),
    /// Learns weights from examples.
    Fit(Fit),
}

/// What a [`Command`] reads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inputs {
    /// The problems or games. `compose` and `fit` do not read them.
    pub records: Input,
    /// The collection that `similar` looks in, or whose like `compose` leaves out.
    pub known: Option<Input>,
    /// What `fit` learns from.
    pub examples: Option<TrainingSet>,
}

impl From<Input> for Inputs {
    fn from(records: Input) -> Inputs {
        Inputs {
            records,
            known: None,
            examples: None,
        }
    }
}

impl Inputs {
    /// No input at all, which is enough for `compose`.
    pub fn none() -> Inputs {
        Input::new([])
            .expect("there is no file to be missing")
            .into()
    }

    fn examples(&self) -> Result<&TrainingSet, Error> {
        let missing = || Error::Settings("there are no examples to learn from".into());
        self.examples.as_ref().ok_or_else(missing)
    }

    fn known(&self) -> Result<&Input, Error> {
        let missing = || Error::Settings("there is no collection to look in".into());
        self.known.as_ref().ok_or_else(missing)
    }
}

impl Command {
    /// The command with this name. It must know all of the options.
    pub fn from_options(name: &str, mut options: OptionMap) -> Result<Command, Error> {
        let command = Command::take_from(name, &mut options)?;
        options.expect_empty()?;
        Ok(command)
    }

    /// The names of the options of the command with this name.
    pub fn option_names(name: &str) -> Result<Vec<&'static str>, Error> {
        let mut options = OptionMap::default();
        Command::take_from(name, &mut options)?;
        Ok(options.names_asked_for().to_vec())
    }

    /// Builds the command of this name, and removes the options that it uses from the map.
    fn take_from(name: &str, options: &mut OptionMap) -> Result<Command, Error> {
        Ok(match name {
            "solve" => Command::Solve(options.take()?),
            "score" => Command::Score(options.take()?),
            "explain" => Command::Explain(options.take()?),
            "rank" => Command::Rank(options.take()?),
            "mine" => Command::Mine(options.take()?),
            "compose" => Command::Compose(options.take()?),
            "improve" => Command::Improve(options.take()?),
            "similar" => Command::Similar(options.take()?),
            "fit" => Command::Fit(options.take()?),
            _ => {
                let name = crate::text::excerpt(name);
                return Err(Error::Settings(format!("there is no command `{name}`")));
            }
        })
    }

    /// The kind of list that it gives. For `fit`, that is what its examples are read as.
    pub fn listing(&self) -> Listing {
        match self {
            Command::Solve(_) | Command::Similar(_) => Listing::Solutions,
            Command::Score(_) | Command::Explain(_) | Command::Improve(_) | Command::Fit(_) => {
                Listing::Scores
            }
            Command::Rank(_) | Command::Compose(_) => Listing::Ranking,
            Command::Mine(_) => Listing::GameMates,
        }
    }

    /// The options that every command has.
    pub fn common_mut(&mut self) -> &mut CommonOptions {
        match self {
            Command::Solve(command) => &mut command.common,
            Command::Score(command) => &mut command.common,
            Command::Explain(command) => &mut command.common,
            Command::Rank(command) => &mut command.common,
            Command::Mine(command) => &mut command.common,
            Command::Compose(command) => &mut command.common,
            Command::Improve(command) => &mut command.common,
            Command::Similar(command) => &mut command.common,
            Command::Fit(command) => &mut command.common,
        }
    }

    /// The options that choose its weights, if it scores.
    pub fn weights_mut(&mut self) -> Option<&mut WeightOptions> {
        match self {
            Command::Solve(_) | Command::Similar(_) => None,
            Command::Score(command) => Some(&mut command.profile),
            Command::Explain(command) => Some(&mut command.profile),
            Command::Rank(command) => Some(&mut command.profile),
            Command::Mine(command) => Some(&mut command.profile),
            Command::Compose(command) => Some(&mut command.profile),
            Command::Improve(command) => Some(&mut command.profile),
            Command::Fit(command) => Some(&mut command.profile),
        }
    }

    /// Checks the options and loads the weights, which it returns and keeps. Running does both if
    /// this was not called, but a front end will want to refuse a request before it starts work.
    pub fn prepare(
        &mut self,
        inputs: &Inputs,
        observer: &dyn Observer,
    ) -> Result<Arc<Profile>, Error> {
        let profile = self.setup(inputs)?.profile;
        if let Some(weights) = self.weights_mut() {
            weights.keep_loaded(profile.clone(), observer);
        }
        Ok(profile)
    }

    /// How its options say that input is read.
    pub fn read_options(&self, inputs: &Inputs) -> Result<ReadOptions, Error> {
        Ok(self.setup(inputs)?.reading)
    }

    pub(crate) fn setup(&self, inputs: &Inputs) -> Result<Setup, Error> {
        match self {
            Command::Solve(command) => command.setup(),
            Command::Score(command) => command.setup(),
            Command::Explain(command) => command.setup(),
            Command::Rank(command) => command.setup(),
            Command::Mine(command) => command.setup(),
            Command::Compose(command) => command.setup(),
            Command::Improve(command) => command.setup(),
            Command::Similar(command) => command.setup(),
            Command::Fit(command) => command.setup(inputs.examples()?),
        }
    }

    /// Refuses a format that cannot show what this command finds.
    pub fn check_format(&self, writer: &Writer) -> Result<(), Error> {
        write::check_shows_column(writer)?;
        match self {
            Command::Solve(solve) => write::check_shows_tree(solve.depth(), writer),
            Command::Similar(similar) if similar.pattern.is_none() => {
                write::check_text_or_json("what is similar", writer)
            }
            Command::Explain(_) => write::check_text_or_json("an explanation", writer),
            Command::Mine(mine) if mine.annotate && writer.format != Format::Pgn => {
                Err(OptionError::invalid("annotate", "it needs the format pgn").into())
            }
            _ => Ok(()),
        }
    }

    /// Runs the command and writes its results.
    ///
    /// A ranking, a choice of the best and a page are written best first. Other entries are written
    /// as they are found, in the order of the input. `fit` writes its weights as TOML.
    pub fn write(
        &self,
        inputs: &Inputs,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        context: &Context,
    ) -> Result<Tally, Error> {
        self.check_format(writer)?;
        match self {
            Command::Compose(compose) => {
                let detail = write::detail_for(self.listing(), writer);
                let results = compose.run_with_detail(inputs.known.as_ref(), context, detail)?;
                write::write_results(results, writer, out, context.observer)
            }
            Command::Similar(similar) if similar.pattern.is_some() => {
                let collection = inputs.known.as_ref().unwrap_or(&inputs.records);
                let results = similar.find_pattern(collection, context)?;
                write::write_results(results, writer, out, context.observer)
            }
            Command::Similar(similar) => {
                let results = similar.run(&inputs.records, inputs.known()?, context)?;
                write::write_results(results.map(Into::into), writer, out, context.observer)
            }
            Command::Fit(fit) => {
                let report = fit.run(inputs.examples()?, context)?;
                out.write_all(report.result?.profile.to_toml().as_bytes())?;
                Ok(report.tally)
            }
            _ => {
                let command = self.as_record_command()?;
                let setup = command.setup()?;
                let doubts = self.doubts_about_filters(&setup, &inputs.records)?;
                let runner = Runner::new(setup, context.clone())?;
                let tally = write::write_entries(runner, command, &inputs.records, writer, out)?;
                self.tell_doubts(&doubts, &tally, context.observer);
                Ok(tally)
            }
        }
    }

    /// Writes the entries of some records in their order, with no header and no choice of the best.
    /// A cluster does this with each part of an input, and then ranks what all have written.
    pub fn write_records(
        &self,
        records: Vec<RawRecord>,
        writer: &Writer,
        out: &mut (dyn Write + Send),
        context: &Context,
    ) -> Result<Tally, Error> {
        let command = self.as_record_command()?;
        let runner = Runner::new(command.setup()?, context.clone())?;
        write::write_items(&runner, command, &mut records.into_iter(), writer, out)
    }

    pub(crate) fn as_record_command(&self) -> Result<&dyn RecordCommand, Error> {
        match self {
            Command::Solve(command) => Ok(command),
            Command::Score(command) => Ok(command),
            Command::Explain(command) => Ok(command),
            Command::Rank(command) => Ok(command),
            Command::Mine(command) => Ok(command),
            Command::Improve(command) => Ok(command),
            Command::Compose(_) | Command::Similar(_) | Command::Fit(_) => Err(Error::Settings(
                "this command does not answer records one by one".into(),
            )),
        }
    }

    fn filters(&self) -> Option<&Filters> {
        match self {
            Command::Rank(command) => Some(&command.filters),
            Command::Mine(command) => Some(&command.filters),
            _ => None,
        }
    }

    /// The likely reasons if nothing passes the filters. A motif that can never be found is an error.
    pub(crate) fn doubts_about_filters(
        &self,
        setup: &Setup,
        input: &Input,
    ) -> Result<Vec<Notice>, Error> {
        let Some(filters) = self.filters() else {
            return Ok(Vec::new());
        };
        // The output of an earlier run brings the motifs of its own weights.
        let may_merge = matches!(self, Command::Rank(rank) if rank.keeps_other_scores())
            && input.sources().iter().any(may_be_json);
        let mut doubts = Vec::new();
        let profile = &setup.profile;
        let mut named = [&filters.motif[..], &filters.without].concat();
        named.extend(
            setup
                .condition
                .iter()
                .flat_map(|condition| condition.priced_motifs()),
        );
        for motif in unscored_motifs(&named, profile)? {
            let profile = profile.name().to_owned();
            let motif = motif.to_owned();
            if !may_merge {
                return Err(Error::UnscoredMotif { profile, motif });
            }
            doubts.push(Notice::UnscoredMotif { profile, motif });
        }
        let asks_for_outcome = filters.played || !filters.outcome.is_empty();
        if asks_for_outcome && !self.listing().is_of_games() {
            doubts.push(Notice::NoGameOutcomes);
        } else if !filters.player.is_empty() {
            doubts.push(Notice::PlayerNotFound);
        }
        Ok(doubts)
    }

    /// Tells those doubts about the filters which the result of a run bears out.
    pub(crate) fn tell_doubts(&self, doubts: &[Notice], tally: &Tally, observer: &dyn Observer) {
        // A motif that is never found makes `without` keep everything, and the others nothing.
        let excludes = self
            .filters()
            .is_some_and(|filters| !filters.without.is_empty());
        let is_in_doubt = |doubt: &&Notice| {
            tally.selected == 0 || (excludes && matches!(doubt, Notice::UnscoredMotif { .. }))
        };
        for doubt in doubts.iter().filter(is_in_doubt) {
            observer.notice(doubt);
        }
    }
}

/// Whether a source may hold krasa's JSON, as far as that can be told without reading a file.
fn may_be_json(source: &Source) -> bool {
    match source {
        Source::File(path) => path.to_string_lossy().contains(".json"),
        Source::Text(text) => text.trim_start().starts_with('{'),
        Source::Bytes(name, bytes) => {
            name.contains(".json") || bytes.trim_ascii_start().starts_with(b"{")
        }
        Source::Hosted(file) => file.name.contains(".json"),
        Source::Stdin => true,
    }
}

impl<'de> Deserialize<'de> for Command {
    /// Reads an object whose field `command` is the name, and whose other fields are the options.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Command, D::Error> {
        let mut options = OptionMap::deserialize(deserializer)?;
        let command = match options.remove("command") {
            Some(serde_json::Value::String(name)) => Command::from_options(&name, options),
            _ => Err(OptionError::invalid("command", "it must name a command").into()),
        };
        command.map_err(serde::de::Error::custom)
    }
}
