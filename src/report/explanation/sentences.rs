//! Chooses the few findings that say most about an entry, and words its score.

use shakmaty::Position;

use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::batch::results::kind::{Kind, Standard};
use crate::scoring::family::Family;
use crate::scoring::note::men;
use crate::scoring::picture::MatePicture;
use crate::scoring::{Finding, Profile, Subject};
use crate::task::{Letters, notation};
use crate::text;

/// The findings that are told. The sentence about the score comes after them.
const MAX_FINDINGS: usize = 3;
/// A flaw takes the place of a merit only if it costs this share of what the merits earn.
const SERIOUS_FLAW: f64 = 0.1;
/// A sentence that starts with one of these words can follow other words in lower case.
const PLAIN_OPENINGS: [&str; 11] = [
    "A", "After", "An", "Before", "Both", "Each", "In", "It", "No", "The", "There",
];

/// One finding, with the part that it was found in.
#[derive(Clone, Copy)]
struct Point<'a> {
    part: &'a Answer,
    finding: &'a Finding,
    family: Family,
    is_commonplace: bool,
}

/// At most four sentences: the chief merits, the chief flaw, and the score. What has no score has
/// none.
pub fn of(entry: &Entry, standard: &Standard) -> Vec<String> {
    let Some(score) = score_sentence(entry, standard) else {
        return Vec::new();
    };
    let (mut merits, flaws) = merits_and_flaws(entry, &standard.profile);
    let earned: f64 = merits.iter().map(|merit| merit.finding.points).sum();
    let is_serious = |flaw: &Point| -flaw.finding.points >= SERIOUS_FLAW * earned;
    let has_serious_flaw = flaws.first().is_some_and(is_serious);
    merits.truncate(MAX_FINDINGS - usize::from(has_serious_flaw));
    // A problem is told from its theme, and play from a game in the order of its moves.
    if !entry.answer.is_composition() {
        merits.sort_by_key(|merit| merit.ply().unwrap_or(usize::MAX));
    }
    let mut sentences: Vec<String> = merits.iter().map(Point::as_merit).collect();
    let names_mate = merits
        .iter()
        .any(|merit| merit.family == Family::NamedMates);
    if merits.len() < MAX_FINDINGS - 1 && !names_mate && !entry.answer.is_composition() {
        sentences.extend(how_it_mates(&entry.answer));
    }
    if merits.is_empty() {
        sentences.push("Nothing in it stands out as beautiful.".into());
    }
    let room_for_flaws = MAX_FINDINGS - sentences.len();
    for (index, flaw) in flaws.iter().take(room_for_flaws).enumerate() {
        let sentence = flaw.sentence();
        sentences.push(match (index, merits.is_empty()) {
            (0, false) => format!("On the other hand, {}", continued(&sentence)),
            _ => sentence,
        });
    }
    sentences.push(score);
    sentences
}

/// Which men give the mate at the end of the main line, if it ends in one.
fn how_it_mates(answer: &Answer) -> Option<String> {
    let end = notation::end_of(answer.position()?, answer.line());
    if !end.is_checkmate() {
        return None;
    }
    let picture = MatePicture::of(&end);
    let checkers = men(end.board(), picture.checkers());
    let helpers = picture.participants() & end.them() & !picture.checkers();
    let help = if helpers.is_empty() {
        " alone".into()
    } else {
        format!(", with the help of {}", men(end.board(), helpers))
    };
    // The solution may have other lines, with other mates.
    let line = answer.format_line(answer.line(), Letters::ENGLISH);
    Some(format!("In {line}, the mate is given by {checkers}{help}."))
}

/// The findings that speak for the entry and those that speak against it, the most telling first.
fn merits_and_flaws<'a>(entry: &'a Entry, profile: &Profile) -> (Vec<Point<'a>>, Vec<Point<'a>>) {
    let mut points = Vec::new();
    for part in entry.parts() {
        // A finding with an empty gist is a mere count, such as that of the men.
        let is_telling = |finding: &&Finding| finding.gist.as_deref() != Some("");
        for finding in part.findings().iter().filter(is_telling) {
            let about = profile.about(&finding.motif).ok();
            points.push(Point {
                part,
                finding,
                family: about.map_or(Family::Other, |about| about.family),
                is_commonplace: about.is_some_and(|about| about.is_commonplace),
            });
        }
    }
    points.sort_by(|a, b| {
        let by_size = b.finding.points.abs().total_cmp(&a.finding.points.abs());
        a.rank().cmp(&b.rank()).then(by_size)
    });
    let (mut merits, mut flaws): (Vec<Point>, Vec<Point>) = (Vec::new(), Vec::new());
    for point in points {
        let list = match point.finding.points {
            earned if earned > 0.0 => &mut merits,
            earned if earned < 0.0 => &mut flaws,
            _ => continue,
        };
        if !list.iter().any(|earlier| earlier.overlaps(&point)) {
            list.push(point);
        }
    }
    (merits, flaws)
}

impl Point<'_> {
    /// What comes before the points in choosing findings, the least first. A player remembers a
    /// named mate, whatever it earns.
    fn rank(&self) -> (bool, bool) {
        (self.is_commonplace, self.family != Family::NamedMates)
    }

    /// Whether two findings would say much the same: they are of one motif, or about one move.
    /// That a move is quiet adds to whatever else is said of it.
    fn overlaps(&self, other: &Point) -> bool {
        let is_same_move = std::ptr::eq(self.part, other.part)
            && self.ply().is_some()
            && self.ply() == other.ply();
        (is_same_move && !other.is_commonplace) || self.finding.motif == other.finding.motif
    }

    /// The ply that it is about.
    fn ply(&self) -> Option<usize> {
        let is_about_key = self.family == Family::Key;
        self.finding.ply.or(is_about_key.then_some(1))
    }

    /// Its sentence, with the name of its theme if that is a term of the art and is not in it.
    fn as_merit(&self) -> String {
        use Family::{ChangedPlay, LinePlay, MatePictures, NamedMates, Variations};
        let sentence = self.sentence();
        let gist = self.finding.gist.as_deref();
        let title = text::one_line(gist.unwrap_or(self.part.motif_title(self.finding)));
        let has_term = matches!(
            self.family,
            ChangedPlay | LinePlay | MatePictures | NamedMates | Variations
        );
        let is_named = sentence.to_lowercase().contains(&title.to_lowercase());
        match sentence.strip_suffix('.') {
            Some(words) if has_term && !is_named && !self.is_commonplace => {
                format!("{words} ({title}).")
            }
            _ => sentence,
        }
    }

    /// Its sentence, with the twin and the move that it is about if those are not plain.
    fn sentence(&self) -> String {
        let mut sentence = text::one_line(&self.finding.text);
        if let Some(rest) = self
            .after_key()
            .and_then(|words| sentence.strip_prefix(&words))
        {
            sentence = text::capitalised(rest.to_owned());
        }
        if let Some(line) = self.unnamed_line() {
            // A sentence such as "A model mate: it is pure" starts with the name of what is found.
            sentence = match sentence.split_once(": ") {
                Some((name, _)) if name.starts_with("A ") || name.starts_with("An ") => {
                    format!("{line} is {}", continued(&sentence))
                }
                Some((name, _)) if !name.starts_with("The ") => sentence,
                _ => format!("After {line}, {}", continued(&sentence)),
            };
        }
        if let Some(label) = self.part.twin_label() {
            sentence = format!("In {}), {}", text::one_line(label), continued(&sentence));
        }
        sentence
    }

    /// Such as "After 1.Qf1, ", which goes without saying where that is the only key.
    fn after_key(&self) -> Option<String> {
        let keys = &self.part.solution.keys;
        let is_plain = keys.len() == 1 && self.part.play.is_none();
        let key = self.part.format_line(keys.get(..1)?, Letters::ENGLISH);
        is_plain.then(|| format!("After {key}, "))
    }

    /// The moves up to the finding's ply, unless its sentence has a numbered move of its own. Of a
    /// game or a study, whose main line is printed whole, it is just that ply.
    fn unnamed_line(&self) -> Option<String> {
        let start = self.part.position()?;
        let line = self.part.line().get(..self.finding.ply?)?;
        let is_numbered_move = |word: &str| {
            let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.len() < word.len() && rest.starts_with('.') && rest.len() > 1
        };
        if self.finding.text.split(' ').any(is_numbered_move) {
            return None;
        }
        if self.part.play.is_none() {
            return Some(self.part.format_line(line, Letters::ENGLISH));
        }
        let (before, played) = notation::replay(start, line).last()?;
        Some(notation::san_line(&before, &[played]))
    }
}

/// A sentence as it reads after other words. A name at its start keeps its capital letter.
fn continued(sentence: &str) -> String {
    match sentence.split_once(' ') {
        Some((first, rest)) if PLAIN_OPENINGS.contains(&first) => {
            format!("{} {rest}", first.to_lowercase())
        }
        _ => sentence.to_owned(),
    }
}

/// What it was taken for, its score and the weights, and how that compares.
fn score_sentence(entry: &Entry, standard: &Standard) -> Option<String> {
    let scored: Vec<&Answer> = entry
        .parts()
        .filter(|part| part.evaluation.is_some())
        .collect();
    if scored.is_empty() {
        return None;
    }
    let score_of = |part: &&Answer| {
        let score = part.score().unwrap_or_default();
        match part.twin_label() {
            Some(label) => format!("{score:.1} in {})", text::one_line(label)),
            None => format!("{score:.1}"),
        }
    };
    let scores = text::list(scored.iter().map(score_of));
    let opening = match standard.kind {
        Some(Kind::Problem) => "As a composed problem, it",
        Some(Kind::Study) => "As an endgame study, it",
        Some(Kind::GameMate) => "As a mate from a game, it",
        Some(Kind::GamePosition) => "As play from a game, it",
        None => "It",
    };
    let name = text::one_line(standard.profile.name());
    let mut sentence = format!("{opening} scores {scores} by the {name} weights");
    if let [only] = scored[..] {
        sentence.extend(comparison(only, standard));
    }
    Some(sentence + ".")
}

/// The words that say whether a score is high, where there is something to compare it with.
fn comparison(answer: &Answer, standard: &Standard) -> Option<String> {
    let evaluation = answer.evaluation.as_ref()?;
    if let Some(percentile) = evaluation.percentile {
        return Some(format!(", {}", evaluation.peers.standing(percentile)));
    }
    if standard.profile.subject != Subject::Games {
        return None;
    }
    let threshold = standard.profile.mining_threshold;
    let mut words = format!(", where a notable combination has {threshold} or more");
    if standard.other_moments > 0 {
        let count = standard.other_moments + 1;
        words += &format!(", and is the best of {count} in this game");
    }
    Some(words)
}
