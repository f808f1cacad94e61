//! Finds black correction. A random move of a defender allows one answer, just because the man has
//! left its square. A correction by the same man prevents that answer, but allows another.

use std::cmp::Reverse;

use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Chess, EnPassantMode, Move, Position, PositionError, Square};
use krasa::solver::{Attack, Defence};
use krasa::task::Genre;
use krasa::text;

use super::common::{
    Answer, Variation, log_scale, new_answer, origin, route, solution_line, thematic_phases,
};

struct BlackCorrection;
krasa::register_motif!(BlackCorrection);

impl Motif for BlackCorrection {
    fn about(&self) -> About {
        let description = "A random move by a defender allows an answer through his mere \
                           departure. A better move of his prevents that answer, but allows \
                           another.";
        About::new("black-correction", Scope::Problem, description)
            .term(
                "points",
                "each time the number of corrections with answers of their own, plus one, doubles",
            )
            .term("virtual", "if it lies only in a try or the set play")
            .genres(Genre::FORCED)
            .example("5k2/8/4Kn2/8/7R/8/8/7Q w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for phase in thematic_phases(problem).filter(|phase| phase.number() <= 2) {
            let defenders = phase.position().us() & !phase.board().kings();
            let plays: Vec<CorrectionPlay> = defenders
                .into_iter()
                .filter_map(|defender| correction_play(phase, defender))
                .collect();
            // Reversed, so that the first of equals is chosen.
            let Some(richest) = plays.iter().rev().max_by_key(|play| play.corrections.len()) else {
                continue;
            };
            let finding = if phase.is_actual() {
                let correction_count = plays.iter().map(|play| play.corrections.len()).sum();
                found
                    .finding()
                    .amount("points", log_scale(correction_count))
            } else {
                found.finding().count("virtual")
            };
            finding.note(|| describe_corrections(phase, richest));
            return;
        }
    }
}

/// A random move of one defender, and its corrections.
struct CorrectionPlay<'a> {
    random: &'a Defence,
    /// One for each further answer. Never empty.
    corrections: Vec<&'a Defence>,
}

/// A note that names the random move and its corrections, with an arrow for each correction.
fn describe_corrections(phase: &Phase, play: &CorrectionPlay) -> Note {
    let square = origin(play.random.played);
    let defender = owned_man(phase.board(), square);
    let random = phase.variation_name(play.random);
    let corrections = play.corrections.iter();
    let names = text::list(
        corrections
            .clone()
            .map(|defence| phase.variation_name(defence)),
    );
    let text = format!(
        "{}, {defender} errs at random, as in {random}, and corrects with {names}",
        phase.name()
    );
    Note::new(text)
        .arrows(square, corrections.map(|defence| defence.played.to()))
        .shown_by(solution_line(phase, Some(play.corrections[0])))
}

/// The random move and the corrections of the man on `defender`, if it has both.
fn correction_play<'a>(phase: &Phase<'a>, defender: Square) -> Option<CorrectionPlay<'a>> {
    let defences: Vec<&Defence> = phase
        .defences()
        .iter()
        .filter(|defence| origin(defence.played) == defender)
        .collect();
    let variations: Vec<Variation> = defences
        .iter()
        .filter_map(|&defence| {
            let answer = new_answer(phase, defence)?;
            Some(Variation { defence, answer })
        })
        .collect();
    let random = random_move(phase, &defences, &variations)?;

    let mut corrections: Vec<Variation> = Vec::new();
    for variation in variations {
        let corrects = variation.answer != random.answer
            && variation.defence.mate_in >= random.defence.mate_in;
        let is_known = corrections.iter().any(|known| {
            known.answer == variation.answer || known.defence.is_answered_like(variation.defence)
        });
        if corrects && !is_known {
            corrections.push(variation);
        }
    }
    if corrections.is_empty() {
        return None;
    }
    Some(CorrectionPlay {
        random: random.defence,
        corrections: corrections
            .iter()
            .map(|variation| variation.defence)
            .collect(),
    })
}

/// The variation that best stands for a random move of one man. `defences` are all that man's
/// defences, and `variations` those of them with one new answer.
fn random_move<'a>(
    phase: &Phase,
    defences: &[&Defence],
    variations: &[Variation<'a>],
) -> Option<Variation<'a>> {
    // How many of the man's defences allow an answer.
    let frequency = |answer: Answer| {
        let is_answer = |next: &Attack| Answer::new(phase, next.played) == answer;
        defences
            .iter()
            .filter(|defence| defence.continuations.iter().any(is_answer))
            .count()
    };
    let mut candidates = variations.to_vec();
    // An answer that every defence allows is never corrected.
    candidates.retain(|variation| frequency(variation.answer) < defences.len());
    candidates.sort_by_key(|&Variation { defence, answer }| {
        let is_forcing = defence.played.is_capture() || defence.after.is_check();
        (Reverse(frequency(answer)), is_forcing)
    });
    candidates
        .into_iter()
        .find(|&Variation { defence, answer }| {
            let defender = origin(defence.played);
            let attack = &defence.continuations[0];
            if attack.after.is_checkmate() {
                return mates_without(phase, defender, attack.played);
            }
            // An answer that does not mate at once must follow at least half of the man's moves.
            let mut moves = phase.position().legal_moves();
            moves.retain(|played| origin(*played) == defender);
            frequency(answer) > 1 && 2 * frequency(answer) >= moves.len()
        })
}

/// Whether `answer` would mate if the man on `defender` were lifted off the board.
fn mates_without(phase: &Phase, defender: Square, answer: Move) -> bool {
    let mut setup = phase.position().to_setup(EnPassantMode::Legal);
    setup.board.discard_piece_at(defender);
    setup.castling_rights.discard(defender);
    setup.swap_turn();
    let position = setup
        .position::<Chess>(phase.position().castles().mode())
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check);
    let Ok(position) = position else {
        return false;
    };
    let mates = |played| {
        position
            .clone()
            .play(played)
            .is_ok_and(|after| after.is_checkmate())
    };
    position
        .legal_moves()
        .into_iter()
        .any(|played| route(played) == route(answer) && mates(played))
}
