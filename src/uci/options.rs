//! The engine's options.

use std::ops::RangeInclusive;
use std::sync::Arc;

use krasa::player::{PieceSquares, SearchParams};
use krasa::scoring::Profile;
use krasa::solver::Solver;
use krasa::{Error, MAX_MATE, text};

const HASH: RangeInclusive<usize> = 1..=1 << 20;
const THREADS: RangeInclusive<usize> = 1..=256;
const MULTI_PV: RangeInclusive<usize> = 1..=256;
const MATE_LENGTH: RangeInclusive<usize> = 1..=MAX_MATE as usize;
const DEFAULT_MATE_LENGTH: usize = 3;
const DEFAULT_WEIGHTS: &str = "classic";
const DEFAULT_REPORT: &str = "eval.txt";
/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

#[derive(Clone)]
pub struct Options {
    /// The part of each request that options set.
    pub params: SearchParams,
    pub threads: usize,
    pub chess960: bool,
    pub report_file: String,
    /// Rises with each `ucinewgame`.
    pub game_number: u64,
    /// Kept even if it cannot be read, so that it is tried again once it has been mended.
    weights: String,
}

impl Options {
    /// The defaults of the UCI options, with the hash table allocated and the weights loaded.
    pub fn new() -> Result<Options, Error> {
        let mut params = SearchParams::new(
            Solver::with_hash(Solver::DEFAULT_HASH)?,
            Arc::new(Profile::load(DEFAULT_WEIGHTS)?),
        );
        params.mate_length = DEFAULT_MATE_LENGTH as u32;
        params.coaches = true;
        Ok(Options {
            params,
            threads: 1,
            chess960: false,
            report_file: DEFAULT_REPORT.into(),
            game_number: 0,
            weights: DEFAULT_WEIGHTS.into(),
        })
    }

    /// The `option` lines that answer `uci`.
    pub fn declarations() -> String {
        let spin = |default: usize, range: RangeInclusive<usize>| {
            format!(
                "spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        let options = [
            ("Hash", spin(Solver::DEFAULT_HASH, HASH)),
            ("Threads", spin(1, THREADS)),
            ("MultiPV", spin(1, MULTI_PV)),
            ("Ponder", "check default false".into()),
            ("UCI_Chess960", "check default false".into()),
            ("Weights", format!("string default {DEFAULT_WEIGHTS}")),
            ("MateLength", spin(DEFAULT_MATE_LENGTH, MATE_LENGTH)),
            ("Coach", "check default true".into()),
            ("ReportFile", format!("string default {DEFAULT_REPORT}")),
            ("PieceSquares", format!("string default {EMPTY}")),
        ];
        options
            .iter()
            .map(|(name, kind)| format!("option name {name} type {kind}\n"))
            .collect()
    }

    /// Sets an option by its name. A value that is refused leaves it as it was.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let refusal = |wanted: &str| {
            format!(
                "{} must be {wanted}, not `{}`",
                text::excerpt(name),
                text::excerpt(value)
            )
        };
        let number = |range: RangeInclusive<usize>| {
            let wanted = format!("{} to {}", range.start(), range.end());
            value
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .ok_or_else(|| refusal(&wanted))
        };
        let flag = || {
            value
                .to_lowercase()
                .parse::<bool>()
                .map_err(|_| refusal("true or false"))
        };
        let path = if value == EMPTY {
            ""
        } else {
            value.trim_matches('"')
        };
        match &*name.to_lowercase() {
            "hash" => {
                self.params.solver =
                    Solver::with_hash(number(HASH)?).map_err(|error| error.to_string())?
            }
            "threads" => self.threads = number(THREADS)?,
            "multipv" => self.params.lines = number(MULTI_PV)?,
            "ponder" => drop(flag()?),
            "uci_chess960" => self.chess960 = flag()?,
            "matelength" => self.params.mate_length = number(MATE_LENGTH)? as u32,
            "coach" => self.params.coaches = flag()?,
            "reportfile" => self.report_file = path.into(),
            "piecesquares" if path.is_empty() => self.params.tables = Arc::default(),
            "piecesquares" => {
                self.params.tables =
                    Arc::new(PieceSquares::load(path.as_ref()).map_err(|error| error.to_string())?)
            }
            "weights" => {
                self.weights = if path.is_empty() {
                    DEFAULT_WEIGHTS
                } else {
                    path
                }
                .into();
                self.load_weights()?;
            }
            _ => return Err(format!("there is no option `{}`", text::excerpt(name))),
        }
        Ok(())
    }

    /// Starts a new game, and reads the weights again in case their file has changed.
    pub fn begin_game(&mut self) -> Result<(), String> {
        self.game_number += 1;
        self.load_weights()
    }

    fn load_weights(&mut self) -> Result<(), String> {
        let kept = |error| format!("{error}; the {} weights stay", self.params.profile.name());
        self.params.profile = Arc::new(Profile::load(&self.weights).map_err(kept)?);
        Ok(())
    }
}
