//! Tries a script that comes as text. It runs in the same sandbox as one from a file.

use std::io::Write;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::batch::options::weights::CLASSIC;
use crate::command::{Context, Tally, TryMotif};
use crate::error::{Error, OptionError};
use crate::files::MAX_SMALL_FILE_BYTES;
use crate::input::Input;
use crate::report::html;
use crate::scoring::{Catalogue, Profile};
use crate::text;

/// The id of the script's motif, which messages show as its file's name.
const ID: &str = "your-script";
const MAX_EXAMPLES: usize = 24;
/// A trial follows each keystroke, so no position may hold it up for long.
const SECONDS_PER_POSITION: f64 = 5.0;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptTrial {
    script: String,
    /// The moves to look along, if not the whole solution.
    line: Option<String>,
}

impl ScriptTrial {
    /// Writes as JSON what the script finds in the input, and how its own hits and misses fare.
    pub fn write(
        &self,
        input: &Input,
        out: &mut dyn Write,
        context: &Context,
    ) -> Result<Tally, Error> {
        if self.script.len() > MAX_SMALL_FILE_BYTES {
            return Err(OptionError::invalid("script", "it is over 1 MiB").into());
        }
        let mut profile = Profile::load(CLASSIC)?;
        profile
            .add_script_text(ID, &self.script)
            .map_err(Error::Weights)?;
        let cases = Catalogue::new(&profile)?.test(Some(ID))?.to_json();
        let cases: Vec<Value> = cases.lines().filter_map(|case| case.parse().ok()).collect();

        let mut trial = TryMotif::new(ID);
        trial.line.clone_from(&self.line);
        trial.top = Some(MAX_EXAMPLES);
        trial.common.time = SECONDS_PER_POSITION;
        trial.profile = profile.into();
        let report = trial.run(input, context)?;
        let result = json!({
            "tried": report.tried,
            "found": report.found,
            "cases": cases,
            "entries": html::trial::entries(&report),
        });
        out.write_all(text::to_json(&result).as_bytes())?;
        Ok(report.tally)
    }
}
