//! The commands of dark chess, and their flags.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use krasa::Error;
use krasa::banqi::{Game, Position, SearchParams, Values};

#[derive(Subcommand)]
pub enum Command {
    /// Play a game against the engine
    Play(Match),
    /// Speak the UCI dialect of dark chess engines
    Uci(Settings),
    /// Speak MGTP, the protocol of the computer tournaments
    Mgtp(Settings),
    /// Give the exact value and the best line of up to five men, at most one of them face down
    Probe {
        /// BOARD TURN POOL, such as "G7/8/8/6aX r S1"
        #[arg(required = true)]
        position: Vec<String>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
    /// Build endgame tables ahead of need. The engine builds those of up to four men itself
    Tables {
        /// All endings of up to so many men
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
        men: u8,
        /// Threads [default: all cores]
        #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
    },
    /// Print the engine's values as commented TOML, ready to edit
    Values,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct Match {
    /// Let the engine move first
    #[arg(long)]
    pub second: bool,
    /// Show the men as Chinese characters
    #[arg(long)]
    pub chinese: bool,
    /// The engine's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub movetime: u32,
    /// The same seed gives the same deal [default: any]
    #[arg(long, value_name = "X")]
    pub seed: Option<u64>,
    /// Start from this position
    #[arg(long, value_name = "POSITION")]
    pub position: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Settings {
    /// So many plies with no capture or flip draw [default: 40, and 60 for mgtp]
    #[arg(long = "quiet-plies", value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub stated_quiet_plies: Option<u32>,
    /// An edited copy of what `krasa banqi values` prints
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// Play without endgame tables
    #[arg(long)]
    pub no_tables: bool,
}

impl Settings {
    pub fn values(&self) -> Result<Values, Error> {
        self.values
            .as_deref()
            .map_or_else(|| Ok(Values::default()), Values::load)
    }

    pub fn quiet_plies(&self) -> u32 {
        self.stated_quiet_plies
            .unwrap_or(Game::default().quiet_plies)
    }

    pub fn game(&self, position: Position) -> Game {
        let mut game = Game::new(position);
        game.quiet_plies = self.quiet_plies();
        game
    }

    pub fn search_params(&self) -> SearchParams {
        let mut params = SearchParams::new(None);
        params.shuns_tables = self.no_tables;
        params
    }
}
