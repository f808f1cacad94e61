//! Chooses the set play and the tries that a column prints: those that bear on the solution.

use std::cmp::Reverse;

use shakmaty::Move;

use super::variation::{Printer, only_answer, only_one, thematic_defences};
use crate::scoring::phase;
use crate::solver::{Analysis, Attack, Defence};
use crate::task::{notation, position};

/// In a longer problem some continuation nearly always changes, so one change is no theme there.
const MIN_CHANGES_IN_LONGER_PLAY: usize = 2;

/// A line for the set play, if the key changes it, and one for each of at most `room` tries.
pub fn lines(printer: &Printer, analysis: &Analysis, key: &Attack, room: usize) -> Vec<String> {
    let solution = Solution {
        key,
        defences: thematic_defences(key),
        set_play: &analysis.set_play,
    };
    let mut lines = Vec::new();
    let changed = solution.changes_in(&analysis.set_play, |_| true);
    if let Some(passed) = position::after_pass(printer.start)
        && !changed.is_empty()
    {
        let variations = printer.short_variations(&passed, &changed);
        lines.push(format!("Set: {}", variations.join(", ")));
    }

    let mut tries: Vec<Try> = analysis
        .tries
        .iter()
        .filter(|attack| phase::is_thematic(printer.start, attack))
        .filter_map(|attack| solution.thematic_try(attack))
        .collect();
    tries.sort_by_key(|tried| Reverse(tried.links));
    let mut shown: Vec<Try> = Vec::new();
    for tried in tries {
        // Tries that fail to the same defence are told apart only by the mates that they change.
        let is_repetition = |earlier: &Try| {
            is_same_move(earlier.refutation, tried.refutation) && !tried.adds_to(earlier)
        };
        if shown.len() < room && !shown.iter().any(is_repetition) {
            shown.push(tried);
        }
    }
    lines.extend(shown.iter().map(|tried| tried.line(printer)));
    lines
}

/// A try that bears on the solution.
struct Try<'a> {
    attack: &'a Attack,
    refutation: Move,
    /// Its variations that are worth printing.
    changed: Vec<&'a Defence>,
    /// In how many ways it bears on the solution.
    links: usize,
}

impl Try<'_> {
    /// Whether it changes a mate in a way that the other try does not.
    fn adds_to(&self, other: &Try) -> bool {
        self.changed.iter().any(|defence| {
            let theirs = answer_to(other.changed.iter().copied(), defence.played);
            let answers = only_answer(defence).zip(theirs);
            answers.is_none_or(|(own, theirs)| !is_same_arrival(own.played, theirs))
        })
    }

    /// Such as `1.Qb5? threat 2.Qe2#, 1...Bd6 2.Qb3#, but 1...d6!`.
    fn line(&self, printer: &Printer) -> String {
        let after = &self.attack.after;
        let mut parts = vec![printer.first_move(self.attack, "?")];
        parts.extend(printer.short_variations(after, &self.changed));
        let label = printer.numbering.defence(1);
        let refutation = printer.san(after, self.refutation);
        parts.push(format!("but {label}{refutation}!"));
        parts.join(", ")
    }
}

/// The play that the other phases are compared with.
struct Solution<'a> {
    key: &'a Attack,
    defences: Vec<&'a Defence>,
    set_play: &'a [Defence],
}

impl<'a> Solution<'a> {
    /// The try with what links it to the solution, if anything does.
    fn thematic_try(&self, attack: &'a Attack) -> Option<Try<'a>> {
        let refutation = attack.refutation?;
        // Neither the try's own threat nor an answer that was set already is a change of its making.
        let is_new = |defence: &Defence| {
            let threats = attack.threats.iter().map(|threat| threat.played);
            let mut known = threats.chain(answer_to(self.set_play.iter(), defence.played));
            only_answer(defence)
                .is_some_and(|own| !known.any(|known| is_same_arrival(own.played, known)))
        };
        let changed = self.changes_in(&attack.variations, is_new);

        let threat = only_one(&attack.threats).map(|threat| threat.played);
        let key_threat = only_one(&self.key.threats).map(|threat| threat.played);
        let has_same_plan = match threat.zip(key_threat) {
            Some((own, of_key)) => is_same_arrival(own, of_key),
            None => attack.is_zugzwang() && self.key.is_zugzwang(),
        };
        let is_wrong_square = has_same_plan && attack.played.from() == self.key.played.from();
        let answer_to_refutation = answer_to(self.defences.iter().copied(), refutation);
        let is_paradox = answer_to_refutation
            .zip(threat)
            .is_some_and(|(answer, threat)| is_same_arrival(answer, threat));
        let threats_return = attack.threats.len() > 1
            && threat.is_none()
            && attack.threats.iter().all(|own| self.plays(own.played));
        let ways = [
            is_wrong_square,
            is_paradox,
            threats_return,
            self.plays(attack.played),
        ];
        let links = changed.len() + ways.into_iter().filter(|&holds| holds).count();
        (links > 0).then_some(Try {
            attack,
            refutation,
            changed,
            links,
        })
    }

    /// The wanted defences of another phase that get another answer in the solution.
    fn changes_in(
        &self,
        defences: &'a [Defence],
        is_wanted: impl Fn(&Defence) -> bool,
    ) -> Vec<&'a Defence> {
        let length = self.key.length();
        let is_changed = |defence: &&Defence| {
            let actual = answer_to(self.defences.iter().copied(), defence.played);
            let answers = only_answer(defence).zip(actual);
            defence.mate_in + 1 == length
                && answers.is_some_and(|(own, actual)| !is_same_arrival(own.played, actual))
                && is_wanted(defence)
        };
        let changed: Vec<&Defence> = defences.iter().filter(is_changed).collect();
        if length > 2 && changed.len() < MIN_CHANGES_IN_LONGER_PLAY {
            return Vec::new();
        }
        changed
    }

    /// Whether this move answers one of the solution's defences.
    fn plays(&self, played: Move) -> bool {
        let mut answers = self.defences.iter().copied().filter_map(only_answer);
        answers.any(|answer| is_same_arrival(answer.played, played))
    }
}

/// The only answer that this defence gets in a phase.
fn answer_to<'a>(mut phase: impl Iterator<Item = &'a Defence>, played: Move) -> Option<Move> {
    let defence = phase.find(|defence| is_same_move(defence.played, played))?;
    Some(only_answer(defence)?.played)
}

/// Whether two moves from different phases are the same, with or without a capture.
fn is_same_move(one: Move, other: Move) -> bool {
    one.from() == other.from() && is_same_arrival(one, other)
}

/// Whether the same kind of man arrives on the same square, wherever he comes from.
fn is_same_arrival(one: Move, other: Move) -> bool {
    let arrival = |played: Move| {
        let role = played.promotion().unwrap_or(played.role());
        (role, notation::destination(played))
    };
    arrival(one) == arrival(other)
}
