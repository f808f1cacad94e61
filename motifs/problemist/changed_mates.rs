//! Finds defences whose answers change from the set play or a try to the solution.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, Stage};
use krasa::task::Genre;
use krasa::text;

use super::common::{Change, PhaseTable, Shown, distinct_changes, log_scale, thematic_tables};

struct ChangedMates;
krasa::register_motif!(ChangedMates);

impl Motif for ChangedMates {
    fn about(&self) -> About {
        let description = "A defence gets one answer in the set play or after a try, and another \
                           after the key; neither has a dual. The same man on the same square is \
                           the same answer. A try must change two answers, or else fail to more \
                           than a flight or the capture of its man.";
        About::new("changed-mates", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term(
                "set",
                "each time the number of answers changed from the set play, plus one, doubles",
            )
            .term(
                "tries",
                "the same for further changes, from the try that has most",
            )
            .term(
                "virtual",
                "if answers change only between tries, or from the set play to a try",
            )
            .term_title("set", "Mates changed from the set play")
            .term_title("tries", "Mates changed from a try")
            .term_title("virtual", "Mates changed outside the solution")
            .genres(Genre::FORCED)
            .example("7k/7b/5Kp1/8/8/8/8/5Q2 w", 2)
            .hit(
                "7k/7b/5Kp1/8/8/8/8/5Q2 w",
                "Qa1 Kg8 Qa8#",
                "After the try 1.Qh3?, 1...Kg8 2.Qc8#; but after 1.Qa1, 1...Kg8 2.Qa8#.",
            )
            .miss("6k1/7b/5Kp1/8/8/8/8/5Q2 w", "Qa1 Kh8 Kf7#")
            .miss("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6 bxa6 b7#")
            .miss("8/8/8/1RKR4/8/8/8/4k3 w", "Rb2 Kf1 Rd1#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        if !actual.phase.is_actual() {
            return;
        }

        let mut set_changes = Vec::new();
        if let Some(set_play) = others.last()
            && set_play.phase.stage() == Stage::SetPlay
        {
            set_changes = actual.changes_from(set_play);
            if !set_changes.is_empty() {
                let finding = found.finding().amount(
                    "set",
                    log_scale(distinct_changes(set_changes.clone()).len()),
                );
                let defences = set_changes.iter().map(|change| change.new.defence);
                finding
                    .shown_after(actual.phase, defences)
                    .note(|| describe_changes(actual, set_play));
            }
        }

        let tries = others
            .iter()
            .filter(|table| table.phase.stage() == Stage::Try);
        let further = tries.clone().map(|tried| {
            let changes = further_changes(actual, tried, &set_changes);
            (distinct_changes(changes.clone()).len(), tried, changes)
        });
        // Reversed, so that the first of equals is named.
        if let Some((count @ 1.., tried, _)) =
            further.clone().rev().max_by_key(|(count, ..)| *count)
        {
            let richest = further.filter(|(other, ..)| *other == count);
            let defences = richest
                .flat_map(|(.., changes)| changes)
                .map(|change| change.new.defence);
            let finding = found.finding().amount("tries", log_scale(count));
            finding
                .shown_after(actual.phase, defences)
                .note(|| describe_changes(actual, tried));
        } else if set_changes.is_empty() {
            let mut pairs = tries.flat_map(|tried| others.iter().map(move |other| (tried, other)));
            if let Some((tried, other)) =
                pairs.find(|(tried, other)| distinct_changes(tried.changes_from(other)).len() > 1)
            {
                found
                    .finding()
                    .count("virtual")
                    .note(|| describe_changes(tried, other));
            }
        }
    }
}

/// The answers that change from a try to the solution, beyond those changed from the set play.
/// A single change counts only if the try's refutation is subtle.
fn further_changes<'a>(
    actual: &PhaseTable<'a>,
    tried: &PhaseTable<'a>,
    set_changes: &[Change],
) -> Vec<Change<'a>> {
    let mut changes = actual.changes_from(tried);
    if distinct_changes(changes.clone()).len() <= 1 && !tried.has_subtle_refutation() {
        return Vec::new();
    }
    changes.retain(|change| !set_changes.iter().any(|set| set.has_same_answers(change)));
    changes
}

/// Lists the changed variations of both phases. There must be at least one.
fn describe_changes(later: &PhaseTable, earlier: &PhaseTable) -> Note {
    let changes = distinct_changes(later.changes_from(earlier));
    let old_names = changes
        .iter()
        .map(|change| earlier.phase.variation_name(change.old.defence));
    let new_names = changes
        .iter()
        .map(|change| later.phase.variation_name(change.new.defence));
    let text = format!(
        "{}, {}; but {}, {}",
        earlier.phase.name(),
        text::list(old_names),
        later.phase.name(),
        text::list(new_names)
    );
    let is_mate = |change: &Change| change.new.defence.mate_in == 1;
    let gist = if changes.iter().all(is_mate) {
        "changed mates"
    } else {
        "changed play"
    };
    Note::new(text)
        .gist(gist)
        .squares(changes.iter().map(|change| change.new.defence.played.to()))
}
