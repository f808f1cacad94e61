//! Finds the Rukhlis theme: two mates are changed, and the old ones pass to other defences.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope};
use krasa::task::Genre;
use krasa::text;

use super::common::{Change, PhaseTable, Shown, Variation, thematic_tables};

struct Rukhlis;
krasa::register_motif!(Rukhlis);

impl Motif for Rukhlis {
    fn about(&self) -> About {
        let description = "Two defences get new answers after the key. Their old answers, from \
                           the set play or a try, now follow two other defences.";
        About::new("rukhlis", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term("points", "for the theme")
            .includes(&["changed-mates", "transferred-mates"])
            .genres(Genre::FORCED)
            .example("B7/1R5q/3Q4/4BPPp/2P1k2K/4P3/2P1pp2/1rb2b2 w", 2)
            .hit(
                "B7/1R5q/3Q4/4BPPp/2P1k2K/4P3/2P1pp2/1rb2b2 w",
                "Bg7 Kxe3 Re7#",
                "Two answers are changed and transferred: after the try 1.Bb2?, 1...Kxe3 2.Rb3# \
                 and 1...Kxf5 2.Rb5#; but after 1.Bg7, 1...Kxe3 2.Re7#, 1...Kxf5 2.Rf7#, 1...Kf3 \
                 2.Rb3# and 1...Bxe3 2.Rb5#.",
            )
            .miss("kNK5/1p6/1R6/8/8/8/8/8 w", "Nc6 bxc6 Ra6#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = thematic_tables(problem);
        let Some((actual, others)) = tables.split_first() else {
            return;
        };
        let mut showings = Vec::new();
        for other in others {
            let changes = changed_and_transferred(actual, other);
            showings.extend(different_pair(&changes).map(|pair| (other, pair, changes)));
        }
        let Some(&(other, [(first, first_transfer), (second, second_transfer)], _)) =
            showings.first()
        else {
            return;
        };
        let all = showings.iter().flat_map(|(.., changes)| changes);
        let defences = all.flat_map(|(change, transfer)| [change.new.defence, transfer.defence]);
        let finding = found.finding().count("points");
        finding.shown_after(actual.phase, defences).note(|| {
            let new = [first.new, second.new, first_transfer, second_transfer]
                .map(|variation| variation.defence);
            Note::new(format!(
                "two answers are changed and transferred: {} and {}; but {}, {}",
                other.describe(first.old.defence),
                other.phase.variation_name(second.old.defence),
                actual.phase.name(),
                text::list(new.map(|defence| actual.phase.variation_name(defence)))
            ))
            .gist("Rukhlis")
            .squares(new.map(|defence| defence.played.to()))
        });
    }
}

/// A changed answer, with the variation of the solution to which the old answer has passed.
type Transferred<'a> = (Change<'a>, Variation<'a>);

fn changed_and_transferred<'a>(
    actual: &PhaseTable<'a>,
    other: &PhaseTable<'a>,
) -> Vec<Transferred<'a>> {
    let mut transferred = Vec::new();
    for change in actual.changes_from(other) {
        let is_transfer = |new: &&Variation| {
            let old = other.variation_after(new.defence.played);
            new.answer == change.old.answer && old.is_none_or(|old| old.answer != new.answer)
        };
        let transfers = actual.variations.iter().filter(is_transfer);
        transferred.extend(transfers.map(|&transfer| (change, transfer)));
    }
    transferred
}

/// Two of them in which four different answers take part.
fn different_pair<'a>(all: &[Transferred<'a>]) -> Option<[Transferred<'a>; 2]> {
    for &first in all {
        for &second in all {
            let answers = [first.0.old.answer, first.0.new.answer];
            if !answers.contains(&second.0.old.answer) && !answers.contains(&second.0.new.answer) {
                return Some([first, second]);
            }
        }
    }
    None
}
