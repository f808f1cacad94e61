//! Learns weights from examples, by logistic regression on pairs of which one is liked better.

use indexmap::IndexMap;

use super::profile::Profile;

/// On each side of the comparisons.
const MIN_EXAMPLES: usize = 10;
const MAX_PAIRS: usize = 200_000;
const FOLDS: u64 = 5;
/// Few examples are split into folds several times over, to steady the estimate.
const REPEATS: u64 = 5;
const MANY_EXAMPLES: usize = 5000;
const STEPS: usize = 500;
/// The least of its starting weight that a term keeps when it may not change sign.
const LEAST_SHARE: f64 = 0.2;
/// Neighbours say little of a theme or a kind of key that they seldom change, so those keep more.
const LEAST_PROPORTIONAL_SHARE: f64 = 0.5;
/// The least spread, in log odds, of the weights that caution draws toward. Were it zero, examples
/// that contradict the starting weights would overturn them whatever the caution.
const LEAST_SPREAD: f64 = 0.1;
/// Without this, a term seen in a few of one problem's lines would get a huge weight.
const LEAST_UNIT: f64 = 0.25;

/// In points: how far a tiny weight may stray where the others stray by their own size.
const LEAST_LEEWAY: f64 = 0.5;

pub struct Example {
    /// The amount of each term of each enabled motif.
    amounts: Vec<f64>,
    rating: f64,
    group: Vec<String>,
    /// Equal positions fall into the same fold.
    checksum: u64,
    /// Each kind of worse example has the same say, however rare it is.
    pub kind: usize,
}

impl Example {
    pub fn new(amounts: Vec<f64>, fen: &str, rating: f64, group: Vec<String>) -> Example {
        let checksum = fen
            .bytes()
            .fold(0, |sum, byte| scrambled(sum ^ u64::from(byte)));
        Example {
            amounts,
            rating,
            group,
            checksum,
            kind: 0,
        }
    }
}

/// How far a fit may go from the weights that it starts with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FitMethod {
    /// How strongly the weights are held to the starting profile: 10.
    pub caution: f64,
    /// Whether every weight must keep its sign.
    pub keep_signs: bool,
    /// Whether each weight may stray only in proportion to its size, and one of 0 stays so.
    pub(crate) is_proportional: bool,
}

impl Default for FitMethod {
    fn default() -> FitMethod {
        FitMethod {
            caution: 10.0,
            keep_signs: false,
            is_proportional: false,
        }
    }
}

/// Weights that were learned, and how well they do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitResult {
    /// The starting profile with the new weights.
    pub profile: Profile,
    /// How many examples there were.
    pub examples: usize,
    /// How many pairs of them were compared.
    pub pairs: usize,
    /// The share of held-out pairs that are put in the right order.
    pub auc: f64,
    /// The same share for the starting weights.
    pub starting_auc: f64,
}

/// The indices of a better and a worse example.
type Pair = (usize, usize);

/// A fixed stand-in for chance, so that every run gives the same weights.
fn scrambled(number: u64) -> u64 {
    let mixed = (number ^ number >> 31)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn scores(examples: &[Example], weights: &[f64]) -> Vec<f64> {
    examples
        .iter()
        .map(|example| dot(&example.amounts, weights))
        .collect()
}

pub fn fit(start: &Profile, examples: &[Example], method: &FitMethod) -> Result<FitResult, String> {
    let pairs = pairs(examples);
    let [better, worse] = sides(&pairs, examples.len());
    if better.min(worse) < MIN_EXAMPLES {
        let is_grouped = examples.iter().any(|example| !example.group.is_empty());
        let within = if is_grouped {
            " within their groups"
        } else {
            ""
        };
        return Err(format!(
            "too little data: fitting needs {MIN_EXAMPLES} liked and {MIN_EXAMPLES} less liked \
             examples that can be compared{within}, and of the {} here those are {better} and {worse}",
            examples.len()
        ));
    }
    let prior: Vec<f64> = start
        .enabled()
        .flat_map(|priced| priced.weights.clone())
        .collect();
    let starting_scores: Vec<f64> = scores(examples, &prior)
        .iter()
        .map(|score| score.max(start.floor))
        .collect();
    let (mut right, mut right_at_start, mut tested) = (0.0, 0.0, 0);
    for (repeat, fold) in (0..if examples.len() < MANY_EXAMPLES {
        REPEATS
    } else {
        1
    })
        .flat_map(|repeat| (0..FOLDS).map(move |fold| (repeat, fold)))
    {
        let is_held_out =
            |index: usize| scrambled(scrambled(examples[index].checksum ^ repeat)) % FOLDS == fold;
        let with = |held_out: bool| -> Vec<Pair> {
            pairs
                .iter()
                .copied()
                .filter(|&(a, b)| is_held_out(a) == held_out && is_held_out(b) == held_out)
                .collect()
        };
        let test = with(true);
        right += in_order(
            &test,
            &scores(examples, &train(examples, &with(false), &prior, method)),
        );
        right_at_start += in_order(&test, &starting_scores);
        tested += test.len();
    }
    if tested == 0 {
        return Err(
            "too little data: there are too few different positions to hold a pair out for a test"
                .into(),
        );
    }
    let weights = train(examples, &pairs, &prior, method);
    let mut profile = start.clone();
    let slots = profile
        .motifs
        .iter_mut()
        .filter(|priced| priced.enabled)
        .flat_map(|priced| &mut priced.weights);
    slots
        .zip(&weights)
        .for_each(|(slot, weight)| *slot = (weight * 1000.0).round() / 1000.0 + 0.0);
    // A floor that the examples reach would tie them.
    let lowest = scores(examples, &weights)
        .into_iter()
        .fold(f64::INFINITY, f64::min);
    if lowest < profile.floor {
        profile.floor = (lowest - lowest.abs() * 10.0).floor();
    }
    Ok(FitResult {
        profile,
        examples: examples.len(),
        pairs: pairs.len(),
        auc: right / tested as f64,
        starting_auc: right_at_start / tested as f64,
    })
}

/// Every pair within a group, or an even sample where there are too many.
fn pairs(examples: &[Example]) -> Vec<Pair> {
    let mut groups: IndexMap<&[String], Vec<usize>> = IndexMap::new();
    examples
        .iter()
        .enumerate()
        .for_each(|(index, example)| groups.entry(&example.group).or_default().push(index));
    groups.values_mut().for_each(|group| {
        group.sort_by(|&a, &b| examples[a].rating.total_cmp(&examples[b].rating))
    });
    let with_worse = groups.values().flat_map(|group| {
        group.iter().map(move |&a| {
            (
                a,
                &group[..group.partition_point(|&b| examples[b].rating < examples[a].rating)],
            )
        })
    });
    let stride = with_worse
        .clone()
        .map(|(_, worse)| worse.len())
        .sum::<usize>()
        .div_ceil(MAX_PAIRS)
        .max(1);
    let sample = with_worse.flat_map(|(a, worse)| {
        worse
            .iter()
            .skip(scrambled(a as u64) as usize % stride)
            .step_by(stride)
            .map(move |&b| (a, b))
    });
    sample.collect()
}

/// How many examples appear as the better of a pair, and how many as the worse.
fn sides(pairs: &[Pair], examples: usize) -> [usize; 2] {
    let mut seen = [vec![false; examples], vec![false; examples]];
    pairs
        .iter()
        .for_each(|&(a, b)| (seen[0][a], seen[1][b]) = (true, true));
    seen.map(|side| side.into_iter().filter(|&seen| seen).count())
}

/// A tie counts half.
fn in_order(pairs: &[Pair], scores: &[f64]) -> f64 {
    pairs
        .iter()
        .map(|&(a, b)| (f64::from(scores[a] > scores[b]) + f64::from(scores[a] >= scores[b])) / 2.0)
        .sum()
}

fn spread(pairs: &[Pair], scores: &[f64]) -> f64 {
    (pairs
        .iter()
        .map(|&(a, b)| (scores[a] - scores[b]).powi(2))
        .sum::<f64>()
        / pairs.len() as f64)
        .sqrt()
}

/// Accelerated gradient descent. The weights are drawn toward a multiple of the prior, since
/// only the order of scores is known, and are finally scaled to spread scores as the prior does.
fn train(examples: &[Example], pairs: &[Pair], prior: &[f64], method: &FitMethod) -> Vec<f64> {
    // A term's unit is its typical difference where it differs at all, so rare terms move least.
    let (mut squares, mut differing) = (vec![0.0; prior.len()], vec![0.0; prior.len()]);
    for &(a, b) in pairs {
        for (term, (x, y)) in examples[a]
            .amounts
            .iter()
            .zip(&examples[b].amounts)
            .enumerate()
        {
            squares[term] += (x - y).powi(2);
            differing[term] += f64::from(x != y);
        }
    }
    let unit = |(sum, &count): (&f64, &f64)| {
        if count > 0.0 {
            (sum / count).sqrt().max(LEAST_UNIT)
        } else {
            0.0
        }
    };
    let mut units: Vec<f64> = squares.iter().zip(&differing).map(unit).collect();
    for term in (0..prior.len())
        .filter(|&term| method.is_proportional && differing[term] > 0.0)
        .collect::<Vec<_>>()
    {
        units[term] = 1.0 / (prior[term].abs() + LEAST_LEEWAY);
        differing[term] = squares[term] / units[term].powi(2);
    }
    let prior_spread = spread(pairs, &scores(examples, prior));
    let least_multiple = if prior_spread > 0.0 {
        LEAST_SPREAD / prior_spread
    } else {
        0.0
    };
    let anchor: Vec<f64> = prior
        .iter()
        .zip(&units)
        .map(|(weight, unit)| weight * unit)
        .collect();
    let in_points = |scaled: &[f64]| -> Vec<f64> {
        scaled
            .iter()
            .zip(&units)
            .map(|(value, &unit)| if unit > 0.0 { value / unit } else { 0.0 })
            .collect()
    };
    let evidence = sides(pairs, examples.len()).into_iter().min().unwrap_or(0) as f64
        / pairs.len().max(1) as f64;
    let mut counts = vec![
        0.0;
        1 + examples
            .iter()
            .map(|example| example.kind)
            .max()
            .unwrap_or(0)
    ];
    pairs
        .iter()
        .for_each(|&(_, worse)| counts[examples[worse].kind] += 1.0);
    let say: Vec<f64> = counts
        .iter()
        .map(|count| pairs.len() as f64 / count / counts.len() as f64)
        .collect();
    let least_share = if method.is_proportional {
        LEAST_PROPORTIONAL_SHARE
    } else {
        LEAST_SHARE
    };
    let step = 1.0 / (evidence * differing.iter().sum::<f64>() / 4.0 + method.caution);

    let (mut current, mut ahead) = (vec![0.0; prior.len()], vec![0.0; prior.len()]);
    for round in 0..STEPS {
        let (scores, mut pull) = (
            scores(examples, &in_points(&ahead)),
            vec![0.0; examples.len()],
        );
        for &(a, b) in pairs {
            let surprise = evidence * say[examples[b].kind] / (1.0 + (scores[a] - scores[b]).exp());
            pull[a] += surprise;
            pull[b] -= surprise;
        }
        let mut gain = vec![0.0; prior.len()];
        for (example, pull) in examples.iter().zip(pull) {
            gain.iter_mut()
                .zip(&example.amounts)
                .for_each(|(gain, amount)| *gain += pull * amount);
        }
        let multiple = (dot(&ahead, &anchor) / dot(&anchor, &anchor)).max(least_multiple);
        for (term, gain) in in_points(&gain).into_iter().enumerate() {
            let target = multiple * anchor[term];
            let mut next = ahead[term] + step * (gain - method.caution * (ahead[term] - target));
            if method.keep_signs && (next - least_share * target) * anchor[term] < 0.0 {
                next = least_share * target;
            }
            if method.is_proportional && prior[term] == 0.0 {
                next = 0.0;
            }
            ahead[term] = next + (next - current[term]) * round as f64 / (round as f64 + 3.0);
            current[term] = next;
        }
    }
    let weights = in_points(&current);
    let scale = prior_spread / spread(pairs, &scores(examples, &weights));
    let scale = if scale.is_normal() { scale } else { 1.0 };
    // The examples say nothing of a term in which they never differ.
    (0..prior.len())
        .map(|term| {
            if units[term] > 0.0 {
                weights[term] * scale
            } else {
                prior[term]
            }
        })
        .collect()
}
