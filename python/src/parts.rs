//! Runs of records that one machine cuts from the input, and another works on.

use std::sync::Mutex;

use krasa::input::{Input, RawRecord, ReadOptions};
use pyo3::prelude::*;

/// An iterator over the parts of an input, each of `size` records as JSON.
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
