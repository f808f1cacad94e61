//! The commands and their flags.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use krasa::compose::Force;
use krasa::input::{Charset, InputFormat};
use krasa::report::Format;
use krasa::shakmaty::{Bitboard, Square};
use krasa::solver::{Ending, Solver};
use krasa::task::{Letters, Stipulation};
use krasa::{GameOutcome, MAX_MATE};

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

/// Proves forced mates in chess and explains how beautiful they are.
///
/// Without a command, krasa is a UCI engine.
#[derive(Parser)]
#[command(name = "krasa", version, after_help = examples(""))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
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
    },
    /// Learn a weights file from examples, starting from --weights
    #[command(after_help = examples("fit"))]
    Fit(Box<Examples>),
    /// List the registered motifs, or explain one with its weights and an example
    #[command(after_help = examples("motifs"))]
    Motifs {
        id: Option<String>,
        #[command(flatten)]
        taste: Taste,
        #[arg(long, value_enum, default_value_t)]
        format: MotifFormat,
    },
    /// Print a profile as a complete, commented TOML file, ready to edit
    #[command(after_help = examples("weights"))]
    Weights {
        /// A built-in profile or a TOML file
        #[arg(conflicts_with = "weights")]
        profile: Option<PathBuf>,
        #[command(flatten)]
        taste: Taste,
        /// Write to this file, replacing it if it exists
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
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

// The commands that give outcomes.
#[derive(Subcommand)]
pub enum Work {
    /// Prove the mate and print its beauty report
    #[command(after_help = examples("score"))]
    Score {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        taste: Taste,
        /// Report this line, in SAN or UCI, as the main line; best play completes it
        #[arg(long, value_name = "MOVES")]
        line: Option<String>,
    },
    /// Solve each problem, list every key and say whether it is sound, without scoring
    #[command(after_help = examples("solve"))]
    Solve {
        #[command(flatten)]
        batch: Batch,
        /// Add the full solution: threats, variations, tries and set play
        #[arg(long)]
        tree: bool,
        /// Like --tree, and fold nothing: show every try, and the defences that do not meet the threat
        #[arg(long, alias = "all-defenses")]
        all_defences: bool,
        /// Stop at the first proof. This reaches long mates, but finds no other keys or shorter mates
        #[arg(long, conflicts_with_all = ["tree", "all_defences"])]
        first: bool,
        /// Write only the records that are unsound or unsettled
        #[arg(long, conflicts_with = "first")]
        unsound: bool,
    },
    /// Score a collection and list it best first
    #[command(after_help = examples("rank"))]
    Rank {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        taste: Taste,
        #[command(flatten)]
        filters: Filters,
    },
    /// Find and score the forced mates in played games
    #[command(after_help = examples("mine"))]
    Mine {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        taste: Taste,
        #[command(flatten)]
        filters: Filters,
        /// Score each game's finishing combination from its first move, along the game's own line
        #[arg(long)]
        whole: bool,
    },
    /// Search for new problems with a stipulation and motifs [default: mate in 2, problemist weights]
    #[command(after_help = examples("compose"))]
    Compose(Commission),
    /// Suggest sound and better settings within a few edits [default: problemist weights]
    #[command(after_help = examples("improve"))]
    Improve {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        taste: Taste,
        #[command(flatten)]
        search: Search,
        /// Let the key change, and with it all the play
        #[arg(long)]
        any_key: bool,
        /// Keep the key, but let its variations change
        #[arg(long)]
        any_play: bool,
        /// Leave these squares as they are, such as a1,b6
        #[arg(long, value_name = "SQUARES", value_parser = squares)]
        keep: Vec<Bitboard>,
    },
    /// Find the nearest problems in your collections, with the reason
    #[command(after_help = examples("similar"))]
    Similar {
        #[command(flatten)]
        batch: Batch,
        /// The collections to look in
        #[arg(long = "in", value_name = "FILE", num_args = 1.., required = true)]
        known: Vec<OsString>,
        /// Show the K nearest for each [default: 10]
        #[arg(long, value_name = "K")]
        top: Option<NonZeroUsize>,
    },
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum MotifFormat {
    #[default]
    Text,
    Json,
    Markdown,
}

#[derive(Args)]
pub struct Batch {
    /// A FEN or a list of men, a file (EPD, PGN, puzzle CSV, Olive, Popeye or krasa's JSON; also .gz or .zst), or - for standard input
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub files: Files,
    /// Take only every Nth record, starting with the Ith (from 1)
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Files {
    /// text, json, csv, epd, pgn, html, svg or latex [default: by the extension of --output, else text]
    #[arg(long)]
    pub format: Option<Format>,
    /// Write to this file, which is replaced only when the run has finished
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The letters for men in printed solutions: english, S (for the knight), german and others
    #[arg(
        long,
        value_name = "LANGUAGE",
        default_value = "english",
        help_heading = "Writing"
    )]
    pub letters: Letters,
    /// Start with a byte-order mark, which Excel needs to show letters such as š
    #[arg(long, help_heading = "Writing")]
    pub bom: bool,
    /// Give each of the records' own fields a column in CSV, or with =A,B just those
    #[arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',', help_heading = "Writing")]
    pub fields: Option<Vec<String>>,
    /// Add the raw amount of each term to CSV and JSON
    #[arg(long, help_heading = "Writing")]
    pub amounts: bool,
    /// Make the HTML page a puzzle, which gives nothing away until asked
    #[arg(long, help_heading = "Writing")]
    pub puzzle: bool,
}

#[derive(Args)]
pub struct Effort {
    /// Mate in at most this many moves [default: the record's own; for `mine`, 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_MATE)))]
    pub mate: Option<u32>,
    /// Another stipulation, such as h#2, h#2.5, s#3, r#2, =2, h=3 or hs#3
    #[arg(long, value_name = "S", conflicts_with = "mate")]
    pub stipulation: Option<Stipulation>,
    /// The longest mate looked for where no stipulation is given
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=i64::from(MAX_MATE)))]
    pub max_mate: u32,
    /// Add a twin to each record, in Popeye's words, such as "move a1 a2"; repeatable
    #[arg(long, value_name = "CHANGE", help_heading = "Reading")]
    pub twin: Vec<String>,
    /// Also solve each record with the parts of the two sides exchanged
    #[arg(long, help_heading = "Reading")]
    pub duplex: bool,
    /// The intended number of solutions [default: the record's own, else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "Reading")]
    pub solutions: Option<u32>,
    /// The language of the letters in moves, such as french [default: English, German and figurines]
    #[arg(long, value_name = "LANGUAGE", help_heading = "Reading")]
    pub input_letters: Option<Letters>,
    /// epd, pgn, csv, olv, popeye or json [default: recognised from the first lines]
    #[arg(long, value_name = "FORMAT", help_heading = "Reading")]
    pub input_format: Option<InputFormat>,
    /// The encoding of input without a byte-order mark, such as latin1 or windows-1251
    #[arg(long, default_value = "utf-8", help_heading = "Reading")]
    pub encoding: Charset,
    /// Threads [default: all cores]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    pub threads: Option<u16>,
    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = NonZeroUsize::new(Solver::DEFAULT_HASH).unwrap(), help_heading = "Limits")]
    pub hash: NonZeroUsize,
    /// The time for each position, after which it is `unknown`; inf for no limit
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = seconds, help_heading = "Limits")]
    pub time: f64,
    /// The most lines of a solution, beyond which its score is `unknown` [default: 1000000 where lines are taken one by one, else no limit]
    #[arg(long, value_name = "L", value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    pub max_lines: Option<u32>,
    /// Neither build nor read endgame tables
    #[arg(long, help_heading = "Limits")]
    pub no_tables: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Searching")]
pub struct Search {
    /// The time for composing [default: 30], or for improving each record [default: 5]
    #[arg(long, value_name = "S", value_parser = positive)]
    pub seconds: Option<f64>,
    /// Try so many positions instead; a seed then gives the same result on any number of threads
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    pub candidates: Option<u64>,
    /// The seed of the search's chance
    #[arg(long, value_name = "X", default_value_t = 1)]
    pub seed: u64,
    /// Keep the K best problems [default: 10], or suggestions [default: 5]
    #[arg(long, value_name = "K")]
    pub top: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Commission {
    /// A motif that must be found; repeatable
    #[arg(long, value_name = "ID")]
    pub motif: Vec<String>,
    /// The most men, kings included
    #[arg(long, value_name = "M", default_value_t = 14, value_parser = value_parser!(u8).range(3..=32))]
    pub max_men: u8,
    /// Exactly these men, such as KQS-kp
    #[arg(long, value_name = "FORCE", conflicts_with = "max_men")]
    pub men: Option<Force>,
    /// Allow men beyond those of a full set
    #[arg(long)]
    pub promoted: bool,
    /// Leave out what is similar to a problem in this file; repeatable
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub known: Vec<OsString>,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub taste: Taste,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Examples {
    /// Records with a label or rating field
    #[arg(
        value_name = "INPUT",
        requires = "label",
        required_unless_present_any = ["liked", "published"],
        conflicts_with = "liked"
    )]
    pub inputs: Vec<OsString>,
    /// Learn with no labels: each of these problems should outscore its sound one-man edits.
    /// The fit starts from the problemist-prior weights, and keeps their signs
    #[arg(long, value_name = "INPUT", num_args = 1.., conflicts_with_all = ["inputs", "liked", "label", "group"])]
    pub published: Vec<OsString>,
    /// Collections that should score higher
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "disliked")]
    pub liked: Vec<OsString>,
    /// Collections that should score lower
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "liked", alias = "less-liked")]
    pub disliked: Vec<OsString>,
    /// The tag, column or opcode that rates each record; a higher number is better
    #[arg(long, value_name = "FIELD", alias = "rating", conflicts_with = "liked")]
    pub label: Option<String>,
    /// For labels that are words: those that mean liked, with commas between
    #[arg(long, value_name = "WORDS", value_delimiter = ',', requires = "label")]
    pub liked_values: Vec<String>,
    /// For labels that are words: those that mean less liked
    #[arg(long, value_name = "WORDS", value_delimiter = ',', requires = "label")]
    pub disliked_values: Vec<String>,
    /// Compare only records that agree in this field (`mate` is the stipulation); repeatable
    #[arg(long, value_name = "FIELD", value_delimiter = ',')]
    pub group: Vec<String>,
    /// How strongly the weights are held to the starting profile [default: 10; with --published, 3]
    #[arg(long, value_name = "X", value_parser = positive)]
    pub caution: Option<f64>,
    /// Let no weight change its sign
    #[arg(long)]
    pub keep_signs: bool,
    /// Write the weights to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub taste: Taste,
}

#[derive(Args, Default)]
pub struct Taste {
    /// A built-in profile (classic, problemist, tactics) or a TOML file [default: classic]
    #[arg(long, value_name = "NAME|FILE", help_heading = "Weights")]
    pub weights: Option<PathBuf>,
    /// Override one weight; repeatable
    #[arg(long, value_name = "MOTIF.KEY=VALUE", help_heading = "Weights")]
    pub set: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// Keep the K best
    #[arg(long, value_name = "K")]
    pub top: Option<usize>,
    /// Keep those that score at least this
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = finite)]
    pub min_score: Option<f64>,
    /// Keep those in which this motif is found; repeatable, and all must be found
    #[arg(long, value_name = "ID")]
    pub motif: Vec<String>,
    /// Keep the mates that were carried out in their games
    #[arg(long)]
    pub played: bool,
    /// Keep the mates that were mated, resigned, slower, unplayed, spoiled or missed; repeatable
    #[arg(long, value_name = "WORD", value_delimiter = ',', value_parser = fate)]
    pub outcome: Vec<GameOutcome>,
    /// Keep the mates that this player had; repeatable
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Keep those that have one key
    #[arg(long)]
    pub one_key: bool,
    /// Keep at most K with the same leading motif
    #[arg(long, value_name = "K")]
    pub variety: Option<NonZeroUsize>,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    numbers
        .filter(|&(i, n)| (1..=n).contains(&i))
        .ok_or("write it as I/N, with I from 1 to N")
}

fn fate(word: &str) -> Result<GameOutcome, String> {
    let words = || krasa::text::list(GameOutcome::ALL.iter().map(|fate| fate.name()));
    GameOutcome::ALL
        .iter()
        .copied()
        .find(|fate| fate.name() == word)
        .ok_or_else(|| format!("the outcomes are {}", words()))
}

fn squares(text: &str) -> Result<Bitboard, &'static str> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !b", ".contains(byte)).collect();
    letters
        .chunks(2)
        .map(|name| Square::from_ascii(name).map_err(|_| "write squares as in a1,b6"))
        .collect()
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("it must be a number above 0, or inf")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    finite(text)
        .ok()
        .filter(|&number| number > 0.0)
        .ok_or("it must be a number above 0")
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("it must be a number")
}
