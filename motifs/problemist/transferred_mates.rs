//! Finds a mate that answers one defence in one phase, and a different defence in another.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, Stage};
use krasa::shakmaty::Position;
use krasa::solver::{Attack, Defence};
use krasa::task::Genre;

use super::common::{
    Answer, PhaseTable, Shown, Variation, log_scale, quiet_tables, route, threats_of,
};

/// In the earlier phase, a transferred mate may be one of so many answers to its defence.
const MAX_DUAL_ANSWERS: usize = 2;

struct TransferredMates;
krasa::register_motif!(TransferredMates);

impl Motif for TransferredMates {
    fn about(&self) -> About {
        let description = "A mate, or a continuation, that follows one defence in the set play \
                           or after a try without check follows a different defence in another \
                           phase, and is the threat in neither. In the other phase each of the \
                           two defences is impossible, gets other answers, or no longer parries \
                           the threat.";
        About::new("transferred-mates", Scope::Problem, description)
            .family(Family::ChangedPlay)
            .term(
                "points",
                "each time the number transferred to the solution from one phase, plus one, \
                 doubles",
            )
            .term(
                "virtual",
                "if mates are transferred only between other phases, or from a crude try",
            )
            .term_title("virtual", "Mates transferred outside the solution")
            .genres(Genre::FORCED)
            .example("kNK5/1p6/1R6/8/8/8/8/8 w", 2)
            .hit(
                "kNK5/1p6/1R6/8/8/8/8/8 w",
                "Nc6 bxc6 Ra6#",
                "One answer passes to another defence: after the try 1.Na6?, 1...bxa6 2.Rxa6#; \
                 but after 1.Nc6, 1...bxc6 2.Ra6#.",
            )
            .miss("kNK5/1p6/1Rp5/8/8/8/8/8 w", "Nxc6 bxc6 Ra6#")
            .miss(
                "3Q2b1/pp1P2bR/r2kr3/n1p1R3/3N2B1/6B1/8/5K2 w",
                "Qe8 Rf6+ Rf5#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = quiet_tables(problem);
        let solution = problem.solution();
        let is_two_mover = solution.moves() == 2 && solution.stipulation().genre() == Genre::Direct;
        let comparisons = comparisons(&tables, is_two_mover);
        // Actual transfers come before virtual ones. Reversed, so that the first of equals is
        // named.
        let rank = |comparison: &&Comparison| (comparison.is_actual(), comparison.transfers.len());
        let Some(best) = comparisons.iter().rev().max_by_key(rank) else {
            return;
        };
        let mut finding = if best.is_actual() {
            found
                .finding()
                .amount("points", log_scale(best.transfers.len()))
        } else {
            found.finding().count("virtual")
        };
        for comparison in comparisons
            .iter()
            .filter(|comparison| comparison.is_actual())
        {
            for transfer in &comparison.transfers {
                let actual = comparison.later;
                finding = finding.shown_after(actual.phase, actual.defences_with(transfer.answer));
            }
        }
        finding.note(|| {
            let Transfer { from, to, .. } = best.transfers[0];
            let text = format!(
                "one answer passes to another defence: {}; but {}",
                best.earlier.describe(from),
                best.later.describe(to)
            );
            Note::new(text).squares([from.played.to(), to.played.to()])
        });
    }
}

/// The two defences that one answer follows: `from` in the earlier phase, `to` in the later.
#[derive(Clone, Copy)]
struct Transfer<'a> {
    from: &'a Defence,
    to: &'a Defence,
    answer: Answer,
}

/// Two phases, and the answers that are transferred between them.
struct Comparison<'a> {
    earlier: &'a PhaseTable<'a>,
    later: &'a PhaseTable<'a>,
    transfers: Vec<Transfer<'a>>,
}

impl Comparison<'_> {
    /// Whether the answers pass from a thematic phase to the solution.
    fn is_actual(&self) -> bool {
        self.later.phase.is_actual() && self.earlier.phase.is_thematic()
    }
}

/// Each pair of phases between which an answer is transferred.
fn comparisons<'a>(tables: &'a [PhaseTable<'a>], is_two_mover: bool) -> Vec<Comparison<'a>> {
    let mut comparisons = Vec::new();
    for later in tables {
        if later.phase.stage() == Stage::SetPlay {
            continue;
        }
        // The first table is the key's. The tries have no order among themselves, so each is
        // compared with all the others.
        for earlier in &tables[1..] {
            if std::ptr::eq(earlier, later) {
                continue;
            }
            let transfers = transfers(earlier, later, is_two_mover);
            if !transfers.is_empty() {
                comparisons.push(Comparison {
                    earlier,
                    later,
                    transfers,
                });
            }
        }
    }
    comparisons
}

/// One transfer for each answer that follows one defence only in the earlier phase, and another
/// only in the later.
fn transfers<'a>(
    earlier: &PhaseTable<'a>,
    later: &PhaseTable<'a>,
    is_two_mover: bool,
) -> Vec<Transfer<'a>> {
    let mut lost = earlier.variations.clone();
    if is_two_mover {
        lost.extend(tolerated_duals(earlier.phase));
    }
    lost.retain(|variation| !allows(later.phase, variation));

    let mut transfers = Vec::new();
    for new in &later.variations {
        let is_same = |old: &&Variation| old.answer == new.answer && has_same_purpose(old, new);
        if !allows(earlier.phase, new)
            && !earlier.threats.contains(&new.answer)
            && !later.threats.contains(&new.answer)
            && let Some(old) = lost.iter().find(is_same)
        {
            transfers.push(Transfer {
                from: old.defence,
                to: new.defence,
                answer: new.answer,
            });
            lost.retain(|old| old.answer != new.answer);
        }
    }
    transfers
}

/// Whether an answer does the same in two variations. Short of mate, the same move against a king
/// on another square is a coincidence.
fn has_same_purpose(old: &Variation, new: &Variation) -> bool {
    let king = |variation: &Variation| {
        let position = &variation.defence.after;
        position.board().king_of(!position.turn())
    };
    new.defence.continuations[0].after.is_checkmate() || king(old) == king(new)
}

/// Whether the same defence allows the same answer in this phase too, with or without a dual.
fn allows(phase: &Phase, variation: &Variation) -> bool {
    let mut same_defence = phase
        .defences()
        .iter()
        .filter(|defence| route(defence.played) == route(variation.defence.played));
    same_defence.any(|defence| {
        defence
            .continuations
            .iter()
            .any(|answer| Answer::new(phase, answer.played) == variation.answer)
    })
}

/// Each answer to the defences of a thematic phase that have a dual, but only a small one.
fn tolerated_duals<'a>(phase: &Phase<'a>) -> Vec<Variation<'a>> {
    let mut variations = Vec::new();
    for defence in phase.defences() {
        let is_threat = |answer: &Attack| {
            let mut threats = threats_of(phase).iter();
            threats.any(|threat| route(threat.played) == route(answer.played))
        };
        if phase.is_thematic()
            && !defence.continuations.iter().any(is_threat)
            && phase.is_dual(defence)
            && defence.continuations.len() <= MAX_DUAL_ANSWERS
        {
            for attack in &defence.continuations {
                let answer = Answer::new(phase, attack.played);
                variations.push(Variation { defence, answer });
            }
        }
    }
    variations
}
