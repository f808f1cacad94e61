//! The bridge to Python. A command's name and its options as JSON go in, and JSON comes out.

mod parts;
mod running;

use std::ffi::OsString;
use std::path::PathBuf;

use krasa::Error;
use krasa::command::{self, Inputs, OptionMap, Resources, TrainingSet};
use krasa::input::{Input, RawRecord, Source};
use krasa::report::Writer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use running::Run;

fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// One input, by the name of its Python field.
#[derive(FromPyObject)]
enum Given {
    Text {
        #[pyo3(item)]
        text: String,
    },
    Bytes {
        #[pyo3(item)]
        data: PyBackedBytes,
    },
    File {
        #[pyo3(item)]
        path: PathBuf,
    },
}

fn open(given: Vec<Given>) -> PyResult<Input> {
    let source = |given| match given {
        Given::Text { text } => Source::Text(text),
        Given::Bytes { data } => Source::Bytes("bytes".into(), (*data).into()),
        Given::File { path } => Source::File(path),
    };
    Input::new(given.into_iter().map(source)).map_err(value_error)
}

/// A command with its options, its format and its share of the machine.
#[pyclass(frozen)]
#[derive(Clone)]
struct Command {
    command: command::Command,
    writer: Writer,
    resources: Resources,
}

impl Command {
    fn from_options(name: &str, mut options: OptionMap) -> Result<Command, Error> {
        let writer = options.take()?;
        let resources: Resources = options.take()?;
        resources.validate()?;
        Ok(Command {
            command: command::Command::from_options(name, options)?,
            writer,
            resources,
        })
    }

    /// A copy whose options have been checked, and whose weights are loaded.
    fn prepared(&self, inputs: &Inputs) -> PyResult<Command> {
        let mut copy = self.clone();
        copy.command.prepare(inputs, &()).map_err(value_error)?;
        Ok(copy)
    }
}

#[pymethods]
impl Command {
    /// `options` is an object of JSON.
    #[new]
    fn new(name: &str, options: &str) -> PyResult<Command> {
        let options = serde_json::from_str(options)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Command::from_options(name, options).map_err(value_error)
    }

    /// Its whole profile, as TOML.
    #[getter]
    fn weights(&self) -> PyResult<String> {
        let profile = self.command.clone().prepare(&Inputs::none(), &());
        Ok(profile.map_err(value_error)?.to_toml())
    }

    /// Starts the command. Its output is what the command line would print.
    #[pyo3(signature = (records, known = None))]
    fn write(&self, records: Vec<Given>, known: Option<Vec<Given>>) -> PyResult<Run> {
        let mut inputs = Inputs::from(open(records)?);
        inputs.known = known.map(open).transpose()?;
        let Command {
            command,
            writer,
            resources,
        } = self.prepared(&inputs)?;
        Run::start(resources, move |out, context| {
            command.write(&inputs, &writer, out, context)
        })
    }

    /// Starts a fit. Its output is one object of JSON, with the weights as TOML.
    fn fit(
        &self,
        labelled: Option<Vec<Given>>,
        liked: Option<Vec<Given>>,
        disliked: Option<Vec<Given>>,
        published: Option<Vec<Given>>,
    ) -> PyResult<Run> {
        let command::Command::Fit(fit) = self.command.clone() else {
            return Err(PyValueError::new_err("this command is not `fit`"));
        };
        let examples = TrainingSet::from_inputs(
            labelled.map(open).transpose()?,
            liked.map(open).transpose()?,
            disliked.map(open).transpose()?,
            published.map(open).transpose()?,
        );
        let examples = examples.map_err(value_error)?;
        Run::start(self.resources.clone(), move |out, context| {
            let report = fit.run(&examples, context)?;
            let lessons = report.to_text();
            let fitted = report.result?;
            let object = serde_json::json!({
                "toml": fitted.profile.to_toml(),
                "examples": fitted.examples,
                "pairs": fitted.pairs,
                "auc": fitted.auc,
                "starting_auc": fitted.starting_auc,
                "caution": fitted.caution,
                "lessons": lessons,
            });
            writeln!(out, "{object}")?;
            Ok(report.tally)
        })
    }

    /// Cuts the input into parts of so many records, without working on them.
    fn cut(&self, records: Vec<Given>, size: usize) -> PyResult<parts::Parts> {
        let inputs = Inputs::from(open(records)?);
        let reading = self.command.read_options(&inputs).map_err(value_error)?;
        Ok(parts::Parts::new(&inputs.records, &reading, size))
    }

    /// Starts the command on one part. Its output is the entries, in the order of the input.
    fn write_part(&self, part: PyBackedBytes) -> PyResult<Run> {
        let Command {
            command,
            writer,
            resources,
        } = self.clone();
        Run::start(resources, move |out, context| {
            let records: Vec<RawRecord> = serde_json::from_slice(&part).map_err(|error| {
                Error::Input(format!("this part was cut by another version: {error}"))
            })?;
            command.write_records(records, &writer, out, context)
        })
    }
}

/// The names of a command's options, with those of its writer and its resources.
#[pyfunction]
fn option_names(command: &str) -> PyResult<Vec<&'static str>> {
    let all_names = || -> Result<_, Error> {
        let mut shared = OptionMap::default();
        shared.take::<Writer>()?;
        shared.take::<Resources>()?;
        let mut names = command::Command::option_names(command)?;
        names.extend(shared.names_asked_for());
        Ok(names)
    };
    all_names().map_err(value_error)
}

/// Whether the command line would take this word for a file's name.
#[pyfunction]
fn names_file(word: OsString) -> bool {
    matches!(Source::from_arguments(&[word])[..], [Source::File(_)])
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Command>()?;
    module.add_class::<Run>()?;
    module.add_function(wrap_pyfunction!(option_names, module)?)?;
    module.add_function(wrap_pyfunction!(names_file, module)?)
}
