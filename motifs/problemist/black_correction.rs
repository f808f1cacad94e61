//! Finds black correction. A random move of a defender allows one answer, just because the man has
//! left its square. A correction by the same man prevents that answer, but allows another.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Chess, Position, Square};
use krasa::solver::{Attack, Defence};
use krasa::task::Genre;
use krasa::text;

use super::common::what_if::{same_move, without};
use super::common::{
    Answer, Shown, Variation, group_by_answer, is_just_taken, log_scale, new_answer, origin,
    thematic_phases, variation_count,
};

struct BlackCorrection;
krasa::register_motif!(BlackCorrection);

impl Motif for BlackCorrection {
    fn about(&self) -> About {
        let description = "A random move of a defending piece allows an answer through its mere \
                           departure. A better move of that piece prevents that answer, but \
                           makes a new error where it arrives. That allows another answer, \
                           which would fail if the piece were simply gone, and which does more \
                           than take it.";
        About::new("black-correction", Scope::Problem, description)
            .family(Family::Variations)
            .term(
                "points",
                "each time the number of corrections with answers of their own, plus one, doubles",
            )
            .term("virtual", "if it lies only in a try or the set play")
            .term_title("virtual", "Black correction outside the solution")
            .genres(Genre::FORCED)
            .example("8/8/8/6Q1/4R3/2K2p2/5k2/5b2 w", 2)
            .hit(
                "8/8/8/6Q1/4R3/2K2p2/5k2/5b2 w",
                "Re1 Bg2 Qh4#",
                "After 1.Re1, Black's bishop on f1 errs at random, as in 1...Be2 2.Qg1#, and \
                 corrects with 1...Bg2 2.Qh4#.",
            )
            .miss("5k2/P7/4Kn2/8/7R/8/8/7Q w", "Rg4 Nxg4 Qh8#")
            .miss("5k2/8/4Kn2/8/7R/8/8/7Q w", "Rg4 Nh5 Qa8#")
            .miss("k7/2B5/1Kp1PP2/2p1Q3/1p6/3r4/BP5p/R6q w", "Qd5 b3 Bb1#")
            .miss("8/2R2r2/K1NB4/P2PP3/p1kP4/q7/1PB1N1Q1/8 w", "Qf1 Qa1 Ne7#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut by_phase: Vec<Vec<CorrectionPlay>> = Vec::new();
        for phase in thematic_phases(problem).filter(|phase| phase.number() <= 2) {
            // The solution comes first. Another phase counts only if that has no correction.
            if !phase.is_actual() && !by_phase.is_empty() {
                break;
            }
            let defenders = phase.position().us() & !phase.board().kings() & !phase.board().pawns();
            let plays = defenders
                .into_iter()
                .filter_map(|defender| correction_play(problem, phase, defender));
            by_phase.extend(Some(plays.collect::<Vec<_>>()).filter(|plays| !plays.is_empty()));
        }
        // Reversed, so that the first of equals is named.
        let Some(richest) = by_phase
            .iter()
            .rev()
            .max_by_key(|plays| correction_count(plays))
        else {
            return;
        };
        let mut finding = if richest[0].phase.is_actual() {
            found
                .finding()
                .amount("points", log_scale(correction_count(richest)))
        } else {
            found.finding().count("virtual")
        };
        for play in by_phase.iter().flatten().filter(|play| play.is_clear) {
            finding = finding.shown_after(play.phase, play.corrections.iter().copied());
        }
        let named = richest.iter().rev().max_by_key(|play| play.count());
        finding.note(|| describe_corrections(named.unwrap_or(&richest[0])));
    }
}

/// A random move of one defender, and its corrections.
struct CorrectionPlay<'a> {
    phase: &'a Phase<'a>,
    random: &'a Defence,
    /// Never empty.
    corrections: Vec<&'a Defence>,
    /// Whether no move with another answer could as well be called the random one.
    is_clear: bool,
}

impl CorrectionPlay<'_> {
    /// How many different answers the corrections get.
    fn count(&self) -> usize {
        variation_count(self.corrections.iter().copied())
    }
}

fn correction_count(plays: &[CorrectionPlay]) -> usize {
    plays.iter().map(CorrectionPlay::count).sum()
}

/// A note that names the random move and its corrections, with an arrow for each correction.
fn describe_corrections(play: &CorrectionPlay) -> Note {
    let phase = play.phase;
    let square = origin(play.random.played);
    let defender = owned_man(phase.board(), square);
    let random = phase.variation_name(play.random);
    let variations = group_by_answer(&play.corrections);
    let corrections = variations.iter().map(|alike| alike[0]);
    let names = text::list(
        corrections
            .clone()
            .map(|defence| phase.variation_name(defence)),
    );
    let text = format!(
        "{}, {defender} errs at random, as in {random}, and corrects with {names}",
        phase.name()
    );
    Note::new(text).arrows(square, corrections.map(|defence| defence.played.to()))
}

/// The random move and the corrections of the man on `defender`, if it has both. Of several random
/// moves it is the one whose answer follows most of his moves.
fn correction_play<'a>(
    problem: &Problem,
    phase: &'a Phase<'a>,
    defender: Square,
) -> Option<CorrectionPlay<'a>> {
    let defences = phase
        .defences()
        .iter()
        .filter(|defence| origin(defence.played) == defender);
    let with_answer = |defence| {
        Some(Variation {
            defence,
            answer: new_answer(phase, defence)?,
        })
    };
    let variations: Vec<Variation> = defences.clone().filter_map(with_answer).collect();
    let frequency = |answer: Answer| {
        let is_answer = |next: &Attack| Answer::new(phase, next.played) == answer;
        defences
            .clone()
            .filter(|defence| defence.continuations.iter().any(is_answer))
            .count()
    };
    let works_in = |position: &Chess, variation: &Variation| {
        let Variation { defence, .. } = variation;
        let answer = same_move(position, defence.continuations[0].played);
        answer.is_some_and(|answer| {
            problem.wins_with(position, answer, defence.mate_in) == Some(true)
        })
    };
    // An answer that works with the man lifted off the board owes nothing to where he goes.
    let lifted = without(phase.board(), defender, problem.attacker())?;
    let passed = phase.position().clone().swap_turn().ok();
    let needs_only_departure = |variation: &Variation| {
        works_in(&lifted, variation)
            && !passed
                .as_ref()
                .is_some_and(|passed| works_in(passed, variation))
    };
    if variations
        .iter()
        .all(|variation| variation.answer == variations[0].answer)
    {
        return None;
    }
    let mut plays = Vec::new();
    for &random in &variations {
        let corrections = variations
            .iter()
            .filter(|&other| corrects(*other, random) && !works_in(&lifted, other));
        let corrections: Vec<&Defence> = corrections.map(|variation| variation.defence).collect();
        let is_check = random.defence.after.is_check();
        let is_quiet = !random.defence.played.is_capture() && !is_check && !random.takes_defender();
        let is_random = (frequency(random.answer) >= 2 || is_quiet)
            && !(is_check && random.takes_defender())
            && needs_only_departure(&random);
        if !corrections.is_empty() && is_random {
            let play = CorrectionPlay {
                phase,
                random: random.defence,
                corrections,
                is_clear: true,
            };
            plays.push((
                (frequency(random.answer), play.count(), is_quiet),
                random.answer,
                play,
            ));
        }
    }
    let best_rank = plays.iter().map(|&(rank, ..)| rank).max()?;
    plays.retain(|&(rank, ..)| rank == best_rank);
    let is_clear = plays.iter().all(|(_, answer, _)| *answer == plays[0].1);
    let (.., best) = plays.swap_remove(0);
    Some(CorrectionPlay { is_clear, ..best })
}

/// Whether a move prevents the answer to a random move of the same man, and allows one that is
/// worth the name.
fn corrects(correction: Variation, random: Variation) -> bool {
    correction.answer != random.answer
        && correction.defence.mate_in >= random.defence.mate_in
        && !is_just_taken(correction.defence)
}
