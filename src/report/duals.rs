//! Lists the duals of a solution: the places where the attacker has more than one way to go on.

use shakmaty::{Chess, Move};

use super::line::Line;
use crate::scoring::phase::Phase;
use crate::solver::{Analysis, Attack};
use crate::task::Letters;
use crate::task::notation::{self, Numbering};
use crate::text;

const MAX_DUALS_LISTED: usize = 30;

/// How much a dual matters. The more serious kind sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DualKind {
    /// It is in a variation of full length.
    Thematic,
    /// It is in a threat or in a shorter variation.
    ByPlay,
}

struct Dual<'a> {
    kind: DualKind,
    /// The play that leads to it.
    phase: &'a Phase<'a>,
    /// The alternatives, in English SAN.
    play: String,
    /// The defence that allows them, unless they are threats.
    defence: Option<Move>,
}

/// A line for each dual. Thematic duals come first, and within a kind those nearest the key.
pub fn lines(
    start: &Chess,
    numbering: Numbering,
    analysis: &Analysis,
    letters: Letters,
) -> Vec<Line> {
    let full_length = analysis.keys.iter().map(Attack::length).max().unwrap_or(0);
    let phases = Phase::all(start, numbering, analysis);
    let mut duals: Vec<Dual> = phases
        .iter()
        .filter(|phase| phase.is_actual())
        .flat_map(|phase| duals_in(phase, full_length))
        .collect();
    duals.sort_by_key(|dual| dual.kind);

    let mut lines = Vec::new();
    for dual in duals.iter().take(MAX_DUALS_LISTED) {
        let kind = match dual.kind {
            DualKind::Thematic => "thematic",
            DualKind::ByPlay => "by-play",
        };
        let play = format!("{}, {}", dual.phase.name(), dual.play);
        let earlier = dual.phase.line().iter().flatten().copied();
        let mut line = Line::of_text(format!("{kind}: "));
        line.push_move(
            notation::in_letters(&play, letters),
            earlier.chain(dual.defence).collect(),
        );
        lines.push(line);
    }
    if duals.len() > MAX_DUALS_LISTED {
        lines.push(Line::of_text(format!(
            "and {} more",
            duals.len() - MAX_DUALS_LISTED
        )));
    }
    lines
}

/// The duals in the variations and the threat of one phase. `full_length` is the solution's, in
/// moves.
fn duals_in<'a>(phase: &'a Phase<'a>, full_length: u32) -> Vec<Dual<'a>> {
    let Some(attack) = phase.attack() else {
        return Vec::new();
    };
    // The line to a threat has a pass in the place of a defence.
    let is_in_threat = phase.line().contains(&None);
    let mut duals = Vec::new();
    for defence in phase.defences() {
        if !phase.is_dual(defence) {
            continue;
        }
        let is_full_length = phase.number() as u32 + defence.mate_in == full_length;
        let kind = if is_full_length && !is_in_threat {
            DualKind::Thematic
        } else {
            DualKind::ByPlay
        };
        duals.push(Dual {
            kind,
            phase,
            play: phase.variation_name(defence),
            defence: Some(defence.played),
        });
    }
    if phase.has_dual_threat() {
        let threats = attack
            .threats
            .iter()
            .map(|threat| phase.threat_name(threat));
        duals.push(Dual {
            kind: DualKind::ByPlay,
            phase,
            play: format!("the threats {}", text::list(threats)),
            defence: None,
        });
    }
    duals
}
