//! Finds a mate that answers one defence in one phase, and a different defence in another.

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, Stage};
use krasa::shakmaty::Position;
use krasa::solver::Defence;
use krasa::task::Genre;

use super::common::{Answer, PhaseTable, Variation, log_scale, phase_tables, solution_line};

/// In the earlier phase, a transferred mate may be one of so many answers to its defence.
const MAX_DUAL_ANSWERS: usize = 2;

struct TransferredMates;
krasa::register_motif!(TransferredMates);

impl Motif for TransferredMates {
    fn about(&self) -> About {
        let description = "A mate that follows one defence in the set play or after a try \
                           without check follows a different defence in another phase.";
        About::new("transferred-mates", Scope::Problem, description)
            .term(
                "points",
                "each time the number transferred to the solution from one phase, plus one, \
                 doubles",
            )
            .term(
                "virtual",
                "if mates are transferred only between other phases, or from a crude try",
            )
            .genres(Genre::FORCED)
            .example("kNK5/1p6/1R6/8/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tables = phase_tables(problem, |phase| {
            phase.is_actual() || !phase.position().is_check()
        });
        let Some(best) = best_comparison(&tables) else {
            return;
        };
        let finding = if best.is_actual() {
            found
                .finding()
                .amount("points", log_scale(best.transfers.len()))
        } else {
            found.finding().count("virtual")
        };
        finding.note(|| {
            let Transfer { from, to } = best.transfers[0];
            let text = format!(
                "one answer passes to another defence: {}; but {}",
                best.earlier.describe(from),
                best.later.describe(to)
            );
            Note::new(text)
                .squares([from.played.to(), to.played.to()])
                .shown_by(solution_line(best.later.phase, Some(to)))
        });
    }
}

/// The two defences that one answer follows: `from` in the earlier phase, `to` in the later.
#[derive(Clone, Copy)]
struct Transfer<'a> {
    from: &'a Defence,
    to: &'a Defence,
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

/// The first pair of phases with most transfers. Actual transfers come before virtual ones.
fn best_comparison<'a>(tables: &'a [PhaseTable<'a>]) -> Option<Comparison<'a>> {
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
            let transfers = transfers(earlier, later);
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
        .into_iter()
        .rev()
        .max_by_key(|comparison| (comparison.is_actual(), comparison.transfers.len()))
}

/// One transfer for each answer that follows one defence only in the earlier phase, and another
/// only in the later.
fn transfers<'a>(earlier: &PhaseTable<'a>, later: &PhaseTable<'a>) -> Vec<Transfer<'a>> {
    let mut lost = earlier.variations.clone();
    lost.extend(tolerated_duals(earlier.phase));
    lost.retain(|variation| !has_variation(later, variation));

    let mut transfers = Vec::new();
    for new in &later.variations {
        if !has_variation(earlier, new)
            && let Some(old) = lost.iter().find(|old| old.answer == new.answer)
        {
            transfers.push(Transfer {
                from: old.defence,
                to: new.defence,
            });
            lost.retain(|old| old.answer != new.answer);
        }
    }
    transfers
}

/// Whether the table gives the same answer to the same defence.
fn has_variation(table: &PhaseTable, variation: &Variation) -> bool {
    table
        .variation_after(variation.defence.played)
        .is_some_and(|own| own.answer == variation.answer)
}

/// Each answer to the defences of a thematic phase that have a dual, but only a small one.
fn tolerated_duals<'a>(phase: &Phase<'a>) -> Vec<Variation<'a>> {
    let mut variations = Vec::new();
    for defence in phase.defences() {
        if phase.is_thematic()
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
