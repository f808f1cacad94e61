//! Stand-ins for ordinary mates, for a fit that is given only liked examples.
//!
//! The norms say how often each term is found in played and in composed mates, and in what amounts.
//! A stand-in draws each of its amounts from them by itself.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::examples::Example;
use crate::rng::Rng;
use crate::scoring::profile::{Profile, WeightedMotif};
use crate::task::Stipulation;

/// The kinds of mate that have norms.
pub const KINDS: [&str; 2] = ["played", "composed"];
/// How many stand-ins are drawn for each length of mate.
const STAND_IN_COUNT: usize = 400;
/// Longer mates share the norms of this length.
const LONGEST: u32 = 4;
/// No term is taken to be rarer than this, or more certain.
const MIN_SHARE: f64 = 0.05;

/// The norms under one built-in profile.
#[derive(Deserialize)]
struct Norms {
    profile: String,
    /// The motifs that were measured.
    motifs: BTreeSet<String>,
    /// Those by which a played mate is told from a composed one.
    telling: BTreeSet<String>,
    /// By the kind of mate, such as "played", and then by its length.
    kinds: BTreeMap<String, BTreeMap<String, Population>>,
}

/// For each term that is found: the share of the mates that have it, and then its mean amount in
/// each of some equal parts of those mates.
type Population = BTreeMap<String, Vec<f64>>;

/// The group of the examples that a mate of this stipulation is compared with, if it has norms.
pub fn group_of(stipulation: Stipulation) -> Option<String> {
    let has_norms = stipulation.is_directmate() && stipulation.moves() > 1;
    has_norms.then(|| stipulation.moves().min(LONGEST).to_string())
}

/// Adds stand-ins with this rating to the liked examples, which are grouped by [`group_of`]. They
/// stand for the `kind` of mate that is given, or else for the one that the examples resemble, and
/// that kind is returned.
pub fn add_stand_ins(
    profile: &Profile,
    examples: &mut Vec<Example>,
    rating: f64,
    kind: Option<&str>,
) -> Result<String, String> {
    let (norms, names) = nearest_norms(profile)?;
    let kind = kind.unwrap_or_else(|| likeliest_kind(&norms, profile, examples));
    let lengths = &norms.kinds[kind];

    // A term without norms cannot be compared, so nothing is learned of it.
    for example in examples.iter_mut() {
        for (amount, _) in example
            .amounts
            .iter_mut()
            .zip(&names)
            .filter(|(_, name)| name.is_none())
        {
            *amount = 0.0;
        }
    }
    let groups: BTreeSet<Vec<String>> = examples
        .iter()
        .map(|example| example.group.clone())
        .collect();
    let mut rng = Rng::new(0);
    for group in groups {
        let population = &lengths[&group[0]];
        for number in 0..STAND_IN_COUNT {
            let norm_of = |name: &Option<String>| population.get(name.as_ref()?);
            let amounts = names
                .iter()
                .map(|name| norm_of(name).map_or(0.0, |norm| draw(norm, &mut rng)));
            examples.push(Example::new(
                amounts.collect(),
                &number.to_string(),
                rating,
                group.clone(),
            ));
        }
    }
    Ok(kind.to_owned())
}

/// The norms that suit most of the profile's terms, with the name of each term that they suit.
fn nearest_norms(profile: &Profile) -> Result<(Norms, Vec<Option<String>>), String> {
    let all: Vec<Norms> = serde_json::from_str(include_str!("../../../weights/norms.json"))
        .expect("the norms are valid");
    let mut candidates = Vec::new();
    for norms in all {
        let measured = Profile::load(&norms.profile).map_err(|error| error.to_string())?;
        let is_measured = |weighted: &WeightedMotif| {
            let is_alike = |other: &WeightedMotif| {
                other.about.id == weighted.about.id && other.settings() == weighted.settings()
            };
            norms.motifs.contains(&weighted.about.id) && measured.enabled().any(is_alike)
        };
        let names = profile
            .terms()
            .map(|term| is_measured(term.motif).then(|| term.name()));
        let names: Vec<Option<String>> = names.collect();
        if measured.measures_like(profile) && names.iter().any(Option::is_some) {
            candidates.push((norms, names));
        }
    }
    let nearest = candidates
        .into_iter()
        .max_by_key(|(_, names)| names.iter().flatten().count());
    nearest.ok_or_else(|| {
        format!(
            "there are no norms for the {} weights; give a collection to compare with",
            profile.name()
        )
    })
}

impl Profile {
    /// Whether a motif with the same table has the same amounts under both.
    fn measures_like(&self, other: &Profile) -> bool {
        self.scored_play == other.scored_play
            && self.repeat == other.repeat
            && self.reads_short_lines == other.reads_short_lines
            && self.subject == other.subject
    }
}

/// The kind of mate that best explains which terms the examples have. Only the motifs of its
/// material are asked: by its themes, a beautiful mate from a game looks composed.
fn likeliest_kind<'a>(norms: &'a Norms, profile: &Profile, examples: &[Example]) -> &'a str {
    let mut telling = Vec::new();
    for (index, term) in profile.terms().enumerate() {
        if norms.telling.contains(&term.motif.about.id) {
            telling.push((index, term.name()));
        }
    }
    let log_likelihood = |lengths: &BTreeMap<String, Population>| {
        let mut sum = 0.0;
        for example in examples {
            for (index, name) in &telling {
                let share = lengths[&example.group[0]]
                    .get(name)
                    .map_or(0.0, |norm| norm[0]);
                let share = share.clamp(MIN_SHARE, 1.0 - MIN_SHARE);
                let chance = if example.amounts[*index] == 0.0 {
                    1.0 - share
                } else {
                    share
                };
                sum += chance.ln();
            }
        }
        sum
    };
    let kinds = norms.kinds.iter();
    let likeliest = kinds.max_by(|(_, a), (_, b)| log_likelihood(a).total_cmp(&log_likelihood(b)));
    likeliest.expect("there are norms").0
}

fn draw(norm: &[f64], rng: &mut Rng) -> f64 {
    let (&share, amounts) = norm.split_first().expect("a norm has its share");
    if rng.next_f64() < share {
        amounts[rng.below(amounts.len())]
    } else {
        0.0
    }
}
