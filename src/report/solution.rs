//! The solution as problemists write it.

use indexmap::IndexMap;
use shakmaty::{Chess, Move, Position, Role};

use super::style::{FAINT, HEADING, WARNING, paint};
use crate::batch::results::answer::Answer;
use crate::scoring::phase::{self, Phase};
use crate::solver::{Analysis, Attack, Defence};
use crate::task::Letters;
use crate::task::{notation, position};
use crate::text;

const MAX_DUALS_LISTED: usize = 30;

pub fn text(answer: &Answer, letters: Letters) -> String {
    let mut text = String::new();
    for (section, lines) in sections(answer, letters) {
        text += &format!("\n{}\n", paint(HEADING, section.title()));
        text.extend(lines.iter().map(|line| format!("  {line}\n")));
    }
    text
}

/// A part of a printed solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    SetPlay,
    Tries,
    Solution,
    Duals,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Section::SetPlay => "Set play",
            Section::Tries => "Tries",
            Section::Solution => "Solution",
            Section::Duals => "Duals",
        }
    }
}

/// The lines of the set play, the tries, the solution and the duals.
pub fn sections(answer: &Answer, letters: Letters) -> Vec<(Section, Vec<String>)> {
    let (Some(start), Some(stipulation)) = (answer.position(), answer.stipulation()) else {
        return Vec::new();
    };
    let printer = Printer {
        moves: stipulation.moves(),
        letters,
        is_unfolded: answer.is_unfolded,
    };
    let analysis = answer
        .analysis
        .as_ref()
        .or(answer.tree.as_ref().and_then(|tree| tree.analysis.as_ref()));
    let mut sections = analysis
        .map(|analysis| printer.phases(start, analysis))
        .unwrap_or_default();
    let analysis = analysis.or(answer
        .verdict
        .as_ref()
        .and_then(|verdict| verdict.play.as_ref()));
    sections.extend(analysis.map(|analysis| (Section::Duals, duals(start, analysis, letters))));
    sections.retain(|(_, lines)| !lines.is_empty());
    sections
}

/// Those in the thematic play come first: the play of full length, nearest the key.
fn duals(start: &Chess, analysis: &Analysis, letters: Letters) -> Vec<String> {
    let (phases, mut duals) = (Phase::all(start, analysis), Vec::new());
    for phase in phases.iter().filter(|phase| phase.is_actual()) {
        let Some(attack) = phase.attack() else {
            continue;
        };
        let is_full = |length: u32| {
            phase.number() as u32 + length
                == analysis.keys.iter().map(Attack::length).max().unwrap_or(0)
        };
        let is_threat = phase.line().contains(&None);
        for defence in phase
            .defences()
            .iter()
            .filter(|defence| phase.is_dual(defence))
        {
            duals.push((
                is_threat || !is_full(defence.mate_in),
                phase,
                phase.variation_name(defence),
            ));
        }
        if phase.has_dual_threat() {
            let threats = attack
                .threats
                .iter()
                .map(|threat| phase.threat_name(threat));
            duals.push((true, phase, format!("the threats {}", text::list(threats))));
        }
    }
    duals.sort_by_key(|(is_minor, ..)| *is_minor);
    let rest = duals
        .len()
        .checked_sub(MAX_DUALS_LISTED)
        .filter(|&rest| rest > 0);
    let line = |(is_minor, phase, play): &(bool, &Phase, String)| {
        let kind = if *is_minor { "by-play" } else { "thematic" };
        format!(
            "{kind}: {}",
            notation::in_letters(&format!("{}, {play}", phase.name()), letters)
        )
    };
    duals
        .iter()
        .take(MAX_DUALS_LISTED)
        .map(line)
        .chain(rest.map(|rest| format!("and {rest} more")))
        .collect()
}

fn label(labels: &[(&str, bool)]) -> String {
    let labels: Vec<&str> = labels
        .iter()
        .filter(|(_, holds)| *holds)
        .map(|(label, _)| *label)
        .collect();
    if labels.is_empty() {
        String::new()
    } else {
        format!("  {}", paint(WARNING, format!("[{}]", labels.join(", "))))
    }
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

pub fn is_followed(attack: &Attack) -> bool {
    !attack.variations.is_empty() || !attack.idle.is_empty()
}

struct Printer {
    moves: u32,
    letters: Letters,
    is_unfolded: bool,
}

impl Printer {
    fn san(&self, before: &Chess, played: Move) -> String {
        notation::in_letters(&notation::san(before, played), self.letters)
    }

    fn phases(&self, start: &Chess, analysis: &Analysis) -> Vec<(Section, Vec<String>)> {
        let set_play = position::after_pass(start)
            .map(|passed| self.defences(&passed, None, &analysis.set_play, 1));
        let (shown, folded): (Vec<&Attack>, Vec<&Attack>) = analysis
            .tries
            .iter()
            .partition(|tried| self.is_unfolded || phase::is_thematic(start, tried));
        let mut tries: Vec<String> = shown
            .iter()
            .flat_map(|tried| self.attack(start, tried, 1, "?", Vec::new()))
            .collect();
        let brief = |tried: &&Attack| {
            Some(format!(
                "1.{}? {}!",
                self.san(start, tried.played),
                self.san(&tried.after, tried.refutation?)
            ))
        };
        if !folded.is_empty() {
            tries.push(paint(
                FAINT,
                format!(
                    "(crude: {})",
                    folded
                        .iter()
                        .filter_map(brief)
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            ));
        }
        let keys = analysis.keys.iter().flat_map(|key| {
            self.attack(
                start,
                key,
                1,
                "!",
                vec![
                    ("cook", analysis.keys.len() > 1),
                    ("short mate", key.length() < self.moves),
                ],
            )
        });
        vec![
            (Section::SetPlay, set_play.unwrap_or_default()),
            (Section::Tries, tries),
            (Section::Solution, keys.collect()),
        ]
    }

    /// Alternatives on one line if none is followed further, else one below the other.
    fn attacks(&self, before: &Chess, options: &[Attack], number: u32) -> Vec<String> {
        if options.iter().any(is_followed) {
            return options
                .iter()
                .flat_map(|option| self.attack(before, option, number, "", Vec::new()))
                .collect();
        }
        let names: Vec<_> = options
            .iter()
            .map(|option| self.san(before, option.played))
            .collect();
        if names.is_empty() {
            Vec::new()
        } else {
            vec![format!("{number}.{}", names.join("/"))]
        }
    }

    fn attack(
        &self,
        before: &Chess,
        attack: &Attack,
        number: u32,
        mark: &str,
        mut labels: Vec<(&str, bool)>,
    ) -> Vec<String> {
        let (mut head, mut body) = (
            format!("{number}.{}{mark}", self.san(before, attack.played)),
            Vec::new(),
        );
        if let Some(passed) =
            position::after_pass(&attack.after).filter(|_| !attack.threats.is_empty())
        {
            match &self.attacks(&passed, &attack.threats, number + 1)[..] {
                [line] => head += &format!(" threat: {line}"),
                lines => {
                    head += " threat:";
                    body.extend(indented(lines.to_vec()));
                }
            }
        } else if attack.is_zugzwang() && number < self.moves {
            head += " zugzwang";
        }
        let mut defences = self.defences(&attack.after, Some(attack), &attack.variations, number);
        // The last move of a selfmate follows on the line of the move that forces it.
        if mark.is_empty() && attack.length() == 1 && defences.len() == 1 {
            head += &format!(
                " {}",
                defences
                    .remove(0)
                    .split_once("...")
                    .map_or("", |(_, names)| names)
            );
        }
        body.extend(defences);
        let idle = text::counted(attack.idle.len(), "idle defence");
        if !attack.idle_play.is_empty() {
            body.push(paint(FAINT, format!("{idle}:")));
            body.extend(self.defences(&attack.after, Some(attack), &attack.idle_play, number));
        } else if let [only] = attack.idle[..] {
            body.push(paint(
                FAINT,
                format!("({idle}: {number}...{})", self.san(&attack.after, only)),
            ));
        } else if !attack.idle.is_empty() {
            body.push(paint(FAINT, format!("({idle})")));
        }
        body.extend(
            attack
                .refutation
                .map(|played| format!("but {number}...{}!", self.san(&attack.after, played))),
        );
        labels.push((
            "dual",
            attack.refutation.is_none() && phase::has_dual_threat(attack),
        ));
        [head + &*label(&labels)]
            .into_iter()
            .chain(indented(body))
            .collect()
    }

    /// Defences that get the same answer share an entry.
    fn defences(
        &self,
        before: &Chess,
        attack: Option<&Attack>,
        defences: &[Defence],
        number: u32,
    ) -> Vec<String> {
        let mut groups: IndexMap<(Vec<String>, String), Vec<Move>> = IndexMap::new();
        for defence in defences {
            let is_short = number + defence.mate_in < self.moves
                && attack.is_none_or(|attack| attack.length() > 1);
            let labels = label(&[
                ("dual", phase::is_dual(attack, defence)),
                ("short mate", is_short),
            ]);
            groups
                .entry((
                    self.attacks(&defence.after, &defence.continuations, number + 1),
                    labels,
                ))
                .or_default()
                .push(defence.played);
        }
        let listed = defences
            .iter()
            .map(|defence| defence.played)
            .chain(attack.and_then(|attack| attack.refutation));
        let listed: Vec<Move> = listed.collect();
        let entry = |((answer, label), moves): ((Vec<String>, String), Vec<Move>)| {
            let head = format!(
                "{number}...{}",
                self.names(before, &moves, &listed).join("/")
            );
            match &answer[..] {
                [line] => vec![format!("{head} {line}{label}")],
                _ => [head + &*label]
                    .into_iter()
                    .chain(indented(answer))
                    .collect(),
            }
        };
        groups.into_iter().flat_map(entry).collect()
    }

    /// `B~` stands for most of a piece's moves, if the rest are `listed` with answers of their own.
    fn names(&self, before: &Chess, moves: &[Move], listed: &[Move]) -> Vec<String> {
        let (legal, mut names) = (before.legal_moves(), Vec::new());
        for &played in moves {
            let own = |moves: &[Move]| {
                moves
                    .iter()
                    .filter(|other| other.from() == played.from())
                    .count()
            };
            let (alike, all, role) = (own(moves), own(&legal), played.role());
            let has_twin = before
                .board()
                .by_piece(role.of(before.turn()))
                .more_than_one();
            let square = if has_twin {
                notation::origin(played).to_string()
            } else {
                String::new()
            };
            let is_random = !self.is_unfolded
                && role != Role::Pawn
                && alike > 2
                && 2 * alike > all
                && own(listed) == all;
            let name = if is_random {
                format!("{}{square}~", self.letters.letter(role))
            } else {
                self.san(before, played)
            };
            names.extend(Some(name).filter(|name| !names.contains(name)));
        }
        names
    }
}
