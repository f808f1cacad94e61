//! Finds the Le Grand theme: the threat and the answer to one defence swap between a try and the
//! solution.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Chess, Move, Position};
use krasa::task::Genre;

use super::common::{Answer, Change, PhaseTable, Shown, Variation, route, thematic_tables};

struct LeGrand;
krasa::register_motif!(LeGrand);

impl Motif for LeGrand {
    fn about(&self) -> About {
        let description = "A try threatens one mate and meets a defence with another. After the \
                           key the two mates have changed places, and the defence is the same.";
        About::new("le-grand", Scope::Problem, description)
            .title("Le Grand")
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .includes(&["changed-mates", "pseudo-le-grand"])
            .genres(Genre::FORCED)
            .example("q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w", 3)
            .hit(
                "q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/3B1P1R/8 w",
                "f3 Bxa5 Qe5+ fxe5 Ne7#",
                "Threat and answer change places: after the try 1.Bf4?, 1...Bxa5 2.Qe4+; but \
                 after 1.f3, 1...Bxa5 2.Qe5+.",
            )
            .miss(
                "q1NbR3/1b2QK2/r2r1pp1/Np1k1p2/1Pp5/2P5/5P1R/2B5 w",
                "f3 Bxe7 Bf4 Rxa5 Nxe7#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let mut swaps = Vec::new();
        for other in others {
            let swaps_with_threat = |change: &Change| {
                Some(change.new.answer) == other.threat && Some(change.old.answer) == actual.threat
            };
            let changes = actual.changes_from(other).into_iter();
            swaps.extend(
                changes
                    .filter(swaps_with_threat)
                    .map(|change| (other, change)),
            );
        }
        let Some(&(other, Change { old, new })) = swaps.first() else {
            return;
        };
        let defences = swaps.iter().map(|(_, change)| change.new.defence);
        let finding = found.finding().count("points");
        finding.shown_after(actual.phase, defences).note(|| {
            let text = format!(
                "threat and answer change places: {}; but {}",
                other.describe(old.defence),
                actual.describe(new.defence)
            );
            Note::new(text)
                .gist("Le Grand")
                .squares([new.defence.played.to()])
        });
    }

    /// A try must have another threat. Each phase must then answer a defence with the other's threat.
    fn nearness(&self, problem: &Problem) -> f64 {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return 0.0;
        };
        let has_other_threat = |other: &&PhaseTable| {
            other.threat.is_some() && actual.threat.is_some() && other.threat != actual.threat
        };
        let tries = others.iter().filter(has_other_threat);
        let steps =
            tries.map(|tried| 1.0 + steps_of_swap(actual, tried).max(steps_of_swap(tried, actual)));
        steps.fold(0.0, f64::max) / 10.0
    }
}

/// How far the best defence goes towards the theme, of those that a phase answers with the threat of the
/// `other`. That is three steps. It should defend there too, and be answered with this phase's threat.
fn steps_of_swap(table: &PhaseTable, other: &PhaseTable) -> f64 {
    let steps = |variation: &Variation| {
        let mut position = other.phase.position().clone();
        let mut moves = position.legal_moves().into_iter();
        let Some(defence) = moves.find(|&played| route(played) == route(variation.defence.played))
        else {
            return 3.0;
        };
        let is_idle = other
            .phase
            .attack()
            .is_some_and(|attack| attack.idle.contains(&defence));
        position.play_unchecked(defence);
        let mut moves = position.legal_moves().into_iter();
        let answer = moves.find(|&played| Some(Answer::new(other.phase, played)) == table.threat);
        let steps_of_answer = answer.map_or(0.0, |answer| steps_to_mate(position, answer));
        3.0 + f64::from(!is_idle) * 2.0 + steps_of_answer
    };
    let variations = table.variations.iter();
    let with_threat = variations.filter(|variation| Some(variation.answer) == other.threat);
    with_threat.map(steps).fold(0.0, f64::max)
}

/// 4 for a mate, and less for a check the more replies it leaves.
fn steps_to_mate(mut position: Chess, played: Move) -> f64 {
    position.play_unchecked(played);
    if !position.is_check() {
        return 0.5;
    }
    1.0 + 3.0 / (1.0 + position.legal_moves().len() as f64)
}
