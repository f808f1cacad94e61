//! Runs of records that one machine cuts from the input, and another works on.

use std::io::Write;
use std::sync::Mutex;

use krasa::input::{Input, RawRecord, ReadOptions};
use krasa::{Error, Observer, Request, Tally};
use pyo3::prelude::*;

#[pyclass(frozen)]
pub struct Parts {
    records: Mutex<Box<dyn Iterator<Item = RawRecord> + Send>>,
    size: usize,
}

impl Parts {
    pub fn new(input: &Input, reading: &ReadOptions, size: usize) -> Parts {
        Parts {
            records: Mutex::new(Box::new(input.records(reading))),
            size,
        }
    }
}

#[pymethods]
impl Parts {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, python: Python) -> Option<Vec<u8>> {
        python.detach(|| {
            let part: Vec<RawRecord> = self.records.lock().ok()?.by_ref().take(self.size).collect();
            (!part.is_empty()).then(|| serde_json::to_vec(&part).expect("records are plain data"))
        })
    }
}

pub fn write(
    request: &Request,
    part: &[u8],
    out: &mut (dyn Write + Send),
    observer: &dyn Observer,
) -> Result<Tally, Error> {
    let Request { job, writer, .. } = request;
    let records: Vec<RawRecord> = serde_json::from_slice(part)
        .map_err(|error| Error::Input(format!("this part was cut by another version: {error}")))?;
    let entry = |outcome| writer.write(&[outcome], job.goal, &job.profile);
    job.run_on(records.into_iter(), observer, entry, |entry| {
        Ok(out.write_all(entry.as_bytes())?)
    })
}
