//! What a run has to tell its user besides its results.

use std::fmt;

use crate::batch::results::answer::TwinName;
use crate::error::{Error, Remedy};
use crate::input::Warning;
use crate::status::Status;
use crate::text;

/// How many missing shards, or labels that were seen, a message names.
pub const MAX_SHARDS_NAMED: usize = 20;
const MAX_LABELS_NAMED: usize = 10;

/// Something that the user of a run should hear.
///
/// Its `Display` gives the place and the cause, and names no option. A front end adds its own
/// heading and advice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// Something in a record was mended or left out.
    Input {
        /// The file and the line.
        place: String,
        /// What was done.
        warning: Warning,
    },
    /// A record has no answer, or is solved but has no score.
    Unanswered {
        /// The file and the line.
        place: String,
        /// What became of the record.
        status: Status,
        /// Why.
        error: Error,
    },
    /// A problem has been composed that is better than all before it.
    #[non_exhaustive]
    BestSoFar {
        /// Its position.
        fen: String,
        /// Its twins.
        twins: Vec<TwinName>,
        /// How many solutions each part has.
        solutions: usize,
        /// Its score.
        score: f64,
        /// For the workbench alone. A lower tier is better, whatever the score.
        #[doc(hidden)]
        tier: usize,
    },
    /// No problem has been composed, and this setting came nearest.
    #[non_exhaustive]
    NearestSetting {
        /// Its position.
        fen: String,
        /// Its twins.
        twins: Vec<TwinName>,
        /// How many solutions each part should have.
        solutions: usize,
        /// A phrase for each thing that is wrong with it.
        faults: Vec<String>,
    },
    /// A script that is being tried has printed a line.
    Printed {
        /// The file and the line of the record.
        place: String,
        /// What it printed.
        text: String,
    },
    /// A ranking holds scores from different weights.
    MixedWeights,
    /// The format has room for only some of the entries.
    PageFull {
        /// How many it holds.
        shown: usize,
        /// How many there are.
        total: usize,
    },
    /// The format of the output has no place for something that records have.
    NotWritten {
        /// What is left out.
        what: &'static str,
        /// Of how many records.
        count: usize,
        /// The place of the first.
        example: String,
    },
    /// These shards are not among the merged files. The list stops after the 21st.
    ShardsMissing(Vec<Shard>),
    /// This shard is among the merged files more than once.
    ShardRepeated(Shard),
    /// This shard lacks some of its entries.
    ShardCutShort(Shard),
    /// A fit could not use some records, for want of a rating or a field.
    RecordsLeftOut {
        /// How many.
        count: usize,
        /// The place of the first, and what it lacks.
        example: String,
    },
    /// No record has a label that a fit was told to like or dislike.
    LabelNotFound {
        /// The word that was given.
        label: String,
        /// The labels that the records have.
        seen: Vec<String>,
    },
    /// A motif was switched on, but all its weights are 0.
    ZeroWeights {
        /// The motif's id.
        motif: String,
    },
    /// Nothing passed the filters, which ask for a motif that the profile does not score.
    UnscoredMotif {
        /// The profile's name.
        profile: String,
        /// The motif's id.
        motif: String,
    },
    /// Nothing passed the filters, which ask for a game's outcome of records that may not have one.
    NoGameOutcomes,
    /// Nothing passed the filters, which ask for a player.
    PlayerNotFound,
}

/// One of several equal parts of an input: every `of`th record, starting with number `part`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part it is, from 1.
    pub part: u64,
    /// How many parts there are.
    pub of: u64,
}

impl Shard {
    /// The one shard that is the whole input.
    pub(crate) const WHOLE: Shard = Shard { part: 1, of: 1 };

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.part)
    }

    /// Whether the record with this index, counted from 0, belongs to it.
    pub(crate) fn contains(self, index: u64) -> bool {
        index % self.of == self.part - 1
    }
}

impl std::str::FromStr for Shard {
    type Err = Error;

    /// Parses text such as `2/8`.
    fn from_str(text: &str) -> Result<Shard, Error> {
        let parse = || {
            let (part, of) = text.split_once('/')?;
            Some(Shard {
                part: part.parse().ok()?,
                of: of.parse().ok()?,
            })
        };
        parse()
            .filter(|shard| shard.is_valid())
            .ok_or_else(|| Error::Settings("write it as I/N, with I from 1 to N".into()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.of)
    }
}

impl Notice {
    /// The words that a log puts before it, such as "warning" or "skipped".
    pub fn heading(&self) -> &'static str {
        match self {
            Notice::Unanswered {
                status: Status::Solved,
                ..
            } => "no score",
            Notice::Unanswered { status, .. } => status.name(),
            Notice::BestSoFar { .. } => "best so far",
            Notice::NearestSetting { .. } => "nearest setting",
            Notice::Printed { .. } => "printed",
            _ => "warning",
        }
    }

    /// What the user could state about the input to cure this, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Notice::Input { warning, .. } => warning.remedy(),
            Notice::Unanswered { error, .. } => error.remedy(),
            _ => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Input { place, warning } => write!(f, "{place}: {warning}"),
            Notice::Unanswered { place, error, .. } => write!(f, "{place}: {error}"),
            Notice::BestSoFar { fen, score, .. } => write!(f, "{score:.2}  {fen}"),
            Notice::NearestSetting { fen, twins, faults, .. } => {
                let twins: String = twins.iter().map(|twin| format!(", {twin}")).collect();
                write!(f, "{fen}{twins}, but {}", faults.join("; "))
            }
            Notice::Printed { place, text } => write!(f, "{place}: {text}"),
            Notice::MixedWeights => f.write_str("these were scored with different weights"),
            Notice::PageFull { shown, total } => {
                write!(f, "this format holds the best {shown} of the {total}")
            }
            Notice::NotWritten { what, count: 1, example } => {
                write!(f, "{example}: this format leaves out {what}")
            }
            Notice::NotWritten { what, count, example } => {
                let others = text::counted(count - 1, "other record");
                write!(f, "{example} and {others}: this format leaves out {what}")
            }
            Notice::ShardsMissing(shards) => match &shards[..] {
                [shard] => write!(f, "shard {shard} is missing, or found nothing"),
                _ => {
                    let names = shards.iter().map(Shard::to_string).collect();
                    let list = short_list(names, MAX_SHARDS_NAMED, "more");
                    write!(f, "shards {list} are missing, or found nothing")
                }
            },
            Notice::ShardRepeated(shard) => {
                write!(f, "shard {shard} is given twice; its entries count once")
            }
            Notice::ShardCutShort(shard) => write!(f, "shard {shard} is cut short"),
            Notice::RecordsLeftOut { count, example } => {
                let records = text::counted(*count, "record");
                write!(f, "{records} left out, such as {example}")
            }
            Notice::LabelNotFound { label, seen } => {
                let quote = |seen: &String| format!("`{}`", text::excerpt(seen));
                let list = short_list(seen.iter().map(quote).collect(), MAX_LABELS_NAMED, "others");
                write!(f, "no record has the label `{label}`; the labels are {list}")
            }
            Notice::ZeroWeights { motif } => write!(f, "all the weights of `{motif}` are 0"),
            Notice::UnscoredMotif { profile, motif } => {
                write!(f, "the {profile} weights do not score `{motif}`")
            }
            Notice::NoGameOutcomes => {
                f.write_str("only the mates that were mined from games have an outcome")
            }
            Notice::PlayerNotFound => f.write_str(
                "nothing was kept for that player; if you expected something, check that each word of the name is in the White or Black tag",
            ),
        }
    }
}

/// Lists the first `max` items, and the word `rest` in place of any others.
fn short_list(mut items: Vec<String>, max: usize, rest: &str) -> String {
    if items.len() > max {
        items.truncate(max);
        items.push(rest.into());
    }
    text::list(items)
}
