//! The commands of the command line. The flags of those that work on records are the fields of the
//! library's structs, and only files and other arguments of its own are declared here.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};
use krasa::command::{
    CommonOptions, Compose, Explain, Fit, Improve, Mine, Rank, Resources, Score, Similar, Solve,
    WeightOptions,
};
use krasa::report::{Format, Writer};
use krasa::solver::Ending;

const EXAMPLES: &str = include_str!("../../docs/examples.txt");

/// The examples of one command, or with an empty name the first of each.
fn examples(command: &str) -> String {
    let groups = EXAMPLES.split("\n\n").map(|group| group.lines());
    let lines: Vec<&str> = match command {
        "" => groups.filter_map(|mut group| group.next()).collect(),
        _ => groups
            .flatten()
            .filter(|line| line.split(' ').nth(1) == Some(command))
            .collect(),
    };
    format!("Examples:\n  {}", lines.join("\n  "))
}

/// Finds the beauty in chess problems, studies and games, and explains it.
///
/// Without a command, krasa is a UCI engine.
#[derive(Parser)]
#[command(name = "krasa", version, after_help = examples(""))]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,
}

#[derive(Subcommand)]
pub enum Action {
    #[command(flatten)]
    Work(Box<Work>),
    /// Open the workbench in a browser: edit, test, improve and compose problems, and play
    #[cfg(feature = "serve")]
    Serve {
        /// The port on 127.0.0.1; 0 takes any that is free
        #[arg(long, value_name = "P", default_value_t = 7464)]
        port: u16,
        /// Print the address, but open no browser
        #[arg(long)]
        no_open: bool,
        /// Offer this weights file beside the built-in profiles
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        #[command(flatten)]
        engine: krasa::command::EngineOptions,
    },
    /// List the motifs, explain one, run its tests, or show what it finds
    #[command(after_help = examples("motifs"))]
    Motifs(Box<MotifsArguments>),
    /// Print a profile as a TOML file to edit, compare it with another, or show what its motifs contribute
    #[command(after_help = examples("weights"))]
    Weights(Box<WeightsArguments>),
    /// Build endgame tables ahead of need. Long searches build those of up to four men themselves
    #[command(after_help = examples("tables"))]
    Tables {
        /// Endings such as KQKR or KRBKR
        #[arg(required_unless_present = "men")]
        endings: Vec<Ending>,
        /// All endings of up to so many men. Four take 0.3 GB, and five 86 GB
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=5))]
        men: Option<u8>,
        /// Threads [default: all cores]
        #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
    },
    /// Play Chinese dark chess, or look up its endings
    #[cfg(feature = "banqi")]
    #[command(subcommand, after_help = examples("banqi"))]
    Banqi(super::banqi::arguments::Command),
    /// Speak UCI, as a chess GUI expects
    Uci,
    /// Run a fixed set of searches, and print their node count and speed
    Bench,
    /// Print a completion script for a shell
    #[command(after_help = examples("completions"))]
    Completions { shell: clap_complete::Shell },
}

// The commands that the library has as a `Command`.
#[derive(Subcommand)]
pub enum Work {
    /// Show the board and the solution, and say why it is beautiful or not [default: the weights that suit it]
    #[command(after_help = examples("explain"))]
    Explain(OnRecords<Explain>),
    /// Print the beauty report of a problem, a combination or a study
    #[command(after_help = examples("score"))]
    Score(OnRecords<Score>),
    /// Solve each problem, list every key and say whether it is sound, without scoring
    #[command(after_help = examples("solve"))]
    Solve(OnRecords<Solve>),
    /// Score a collection and list it best first
    #[command(after_help = examples("rank"))]
    Rank(OnRecords<Rank>),
    /// Find and score the forced mates in played games, or with --weights brilliancy their combinations
    #[command(after_help = examples("mine"))]
    Mine(OnRecords<Mine>),
    /// Search for new problems with a stipulation and motifs [default: mate in 2, problemist weights]
    #[command(after_help = examples("compose"))]
    Compose(ComposeArguments),
    /// Suggest sound and better settings within a few edits [default: problemist weights]
    #[command(after_help = examples("improve"))]
    Improve(OnRecords<Improve>),
    /// Find the nearest problems in your collections, with the reason
    #[command(after_help = examples("similar"))]
    Similar(SimilarArguments),
    /// Learn a weights file from examples [default: classic with every other motif at 0]
    #[command(after_help = examples("fit"))]
    Fit(FitArguments),
}

#[derive(Args)]
pub struct MotifsArguments {
    /// A motif's id, or the path of a .rhai script
    pub id: Option<String>,
    /// Run the hits and misses that each motif declares, or that this one does
    #[arg(long, conflicts_with = "on")]
    pub test: bool,
    /// With --on: look only along these moves, which need not mate
    #[arg(long, value_name = "MOVES", requires_all = ["on", "id"])]
    pub line: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    pub format: MotifFormat,
    #[command(flatten)]
    pub input: SurveyInput,
    #[command(flatten)]
    pub weights: WeightOptions,
}

#[derive(Args)]
#[command(group = ArgGroup::new("report").args(["diff", "on"]).multiple(true))]
pub struct WeightsArguments {
    /// A built-in profile or a TOML file
    #[arg(conflicts_with = "weights")]
    pub profile: Option<PathBuf>,
    /// List what changes from it to this profile, to which --set then applies; with --on, also what rises and falls
    #[arg(long, value_name = "NAME|FILE")]
    pub diff: Option<PathBuf>,
    /// With --diff or --on [default: text]
    #[arg(long, value_enum, requires = "report")]
    pub format: Option<SurveyFormat>,
    /// Write to this file, replacing it if it exists
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub input: SurveyInput,
    #[command(flatten)]
    pub weights: WeightOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SurveyFormat {
    Text,
    Json,
}

// The input of a command that gives one report on all of it.
#[derive(Args)]
pub struct SurveyInput {
    /// Report on these positions or collections
    #[arg(long, value_name = "INPUT", num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    pub on: Vec<OsString>,
    /// With --on: how many entries each list shows [default: 5]
    #[arg(long, value_name = "K", requires = "on")]
    pub top: Option<usize>,
    #[command(flatten)]
    pub common: CommonOptions,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum MotifFormat {
    #[default]
    Text,
    Json,
    Markdown,
}

// The arguments of a command that reads records and writes entries.
#[derive(Args)]
pub struct OnRecords<Options: Args> {
    /// A FEN or a list of men, a file (EPD, PGN, puzzle CSV, Olive, Popeye or krasa's JSON; also .gz or .zst), or - for standard input
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub output: OutputArguments,
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
pub struct OutputArguments {
    /// text, json, csv, epd, pgn, html, svg, latex or olv [default: by the extension of --output, else text]
    #[arg(long)]
    pub format: Option<Format>,
    /// Write to this file, which is replaced only when the run has finished
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub writer: Writer,
}

#[derive(Args)]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("pattern")))]
pub struct SimilarArguments {
    /// The collections to look in
    #[arg(long = "in", value_name = "FILE", num_args = 1.., required_unless_present = "pattern")]
    pub known: Vec<OsString>,
    #[command(flatten)]
    pub arguments: OnRecords<Similar>,
}

#[derive(Args)]
pub struct ComposeArguments {
    /// Leave out what is similar to a problem in this file; repeatable
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub known: Vec<OsString>,
    #[command(flatten)]
    pub output: OutputArguments,
    #[command(flatten)]
    pub options: Compose,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
pub struct FitArguments {
    /// Records with a label or rating field; or with --liked, the collection to compare them with
    #[arg(value_name = "INPUT", required_unless_present_any = ["liked", "published"])]
    pub inputs: Vec<OsString>,
    /// Learn with no labels: each of these problems should outscore its sound one-man edits.
    /// The fit starts from the problemist-prior weights, and keeps their signs
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    pub published: Vec<OsString>,
    /// Collections that should score higher. Alone, they are compared with the norms of ordinary mates
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    pub liked: Vec<OsString>,
    /// Collections that should score lower; any liked positions in them are passed over
    #[arg(long, value_name = "INPUT", num_args = 1.., alias = "less-liked", visible_alias = "against")]
    pub disliked: Vec<OsString>,
    /// Write the weights to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub options: Fit,
    #[command(flatten)]
    pub resources: Resources,
}
