//! The bridge to Python. Commands and flags go in, and JSON comes out.

mod parts;
mod running;

use std::ffi::OsString;
use std::path::PathBuf;

use krasa::input::{Input, Source};
use krasa::{Error, Request};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use running::Run;

fn refusal(error: Error) -> PyErr {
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

fn input(given: Vec<Given>) -> PyResult<Input> {
    let source = |given| match given {
        Given::Text { text } => Source::Text(text),
        Given::Bytes { data } => Source::Bytes("bytes".into(), (*data).into()),
        Given::File { path } => Source::File(path),
    };
    Input::new(given.into_iter().map(source)).map_err(refusal)
}

/// A command with its flags, which have been checked.
#[pyclass(frozen)]
struct Command(Request);

#[pymethods]
impl Command {
    #[new]
    fn new(name: &str, flags: Vec<String>) -> PyResult<Command> {
        Request::parse(name, &flags).map(Command).map_err(refusal)
    }

    /// Its whole profile, as TOML.
    #[getter]
    fn weights(&self) -> String {
        self.0.job.profile.to_toml()
    }

    /// Gives what the command would print.
    fn write(&self, given: Vec<Given>) -> PyResult<Run> {
        let input = input(given)?;
        Run::start(&self.0, move |request, out, notes| {
            request.write(&input, out, notes)
        })
    }

    /// Gives one object of JSON, with the weights as TOML.
    fn fit(
        &self,
        rated: Vec<(Vec<Given>, Option<f64>)>,
        published: Option<Vec<Given>>,
    ) -> PyResult<Run> {
        let mut lessons = self.0.lessons.clone().unwrap_or_default();
        lessons.collections = rated
            .into_iter()
            .map(|(given, rating)| Ok((input(given)?, rating)))
            .collect::<PyResult<_>>()?;
        lessons.published = published.map(input).transpose()?;
        Run::start(&self.0, move |request, out, notes| {
            let (fitted, tally) = request.job.fit(&lessons, notes)?;
            let krasa::scoring::FitResult {
                profile,
                examples,
                pairs,
                auc,
                starting_auc,
                ..
            } = fitted?;
            let toml = profile.to_toml();
            writeln!(
                out,
                "{}",
                serde_json::json!({ "toml": toml, "examples": examples, "pairs": pairs, "auc": auc, "starting_auc": starting_auc })
            )?;
            Ok(tally)
        })
    }

    /// Cuts the input into parts of so many records, without working on them.
    fn cut(&self, given: Vec<Given>, size: usize) -> PyResult<parts::Parts> {
        Ok(parts::Parts::new(&input(given)?, &self.0.job.reading, size))
    }

    /// Gives the entries of one part, in the order of the input.
    fn write_part(&self, part: PyBackedBytes) -> PyResult<Run> {
        Run::start(&self.0, move |request, out, notes| {
            parts::write(request, &part, out, notes)
        })
    }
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
    module.add_function(wrap_pyfunction!(names_file, module)?)
}
