use krasa::motif::{About, Findings, Motif, Note, Phase, Problem, Scope, owned_man};
use krasa::shakmaty::{Chess, EnPassantMode, Position, PositionError, Square};
use krasa::solver::Defence;
use krasa::task::Genre;
use krasa::text;

use super::common::{Answer, doublings, origin, route, shown_by, sole_answer};

struct BlackCorrection;
krasa::register_motif!(BlackCorrection);

impl Motif for BlackCorrection {
    fn about(&self) -> About {
        let description = "A random move by a defender allows an answer through his mere departure. A better move \
            of his prevents that answer, but allows another.";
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
        for phase in problem
            .phases()
            .iter()
            .filter(|phase| phase.is_thematic() && phase.number() <= 2)
        {
            let men = phase.position().us() & !phase.board().kings();
            let all: Vec<_> = men
                .into_iter()
                .filter_map(|man| corrections(phase, man))
                .collect();
            let Some((random, better)) = all.iter().rev().max_by_key(|(_, better)| better.len())
            else {
                continue;
            };
            let count = all.iter().map(|(_, better)| better.len()).sum();
            let (term, amount) = if phase.is_actual() {
                ("points", doublings(count))
            } else {
                ("virtual", 1.0)
            };
            return found.finding().amount(term, amount).note(|| {
                let (man, list) = (
                    origin(random.played),
                    text::list(better.iter().map(|d| phase.variation_name(d))),
                );
                let (who, random) = (owned_man(phase.board(), man), phase.variation_name(random));
                Note::new(format!(
                    "{}, {who} errs at random, as in {random}, and corrects with {list}",
                    phase.name()
                ))
                .arrows(man, better.iter().map(|defence| defence.played.to()))
                .shown_by(shown_by(phase, Some(better[0])))
            });
        }
    }
}

/// A random move of this man's, and a correction for each further answer.
fn corrections<'a>(phase: &Phase<'a>, man: Square) -> Option<(&'a Defence, Vec<&'a Defence>)> {
    let own: Vec<&Defence> = phase
        .defences()
        .iter()
        .filter(|defence| origin(defence.played) == man)
        .collect();
    let allows = |defence: &Defence, answer: Answer| {
        defence
            .continuations
            .iter()
            .any(|next| Answer::new(phase, next.played) == answer)
    };
    let share = |answer: Answer| own.iter().filter(|defence| allows(defence, answer)).count();
    let threats = phase.attack().map_or(&[][..], |attack| &attack.threats);
    let is_threat = |answer: Answer| {
        threats
            .iter()
            .any(|threat| Answer::new(phase, threat.played) == answer)
    };
    let answered = own
        .iter()
        .filter_map(|&d| Some((d, sole_answer(phase, &d.continuations)?)))
        .filter(|&(_, answer)| !is_threat(answer));
    let mut random = answered
        .clone()
        .filter(|&(_, answer)| share(answer) < own.len())
        .collect::<Vec<_>>();
    random.sort_by_key(|&(defence, answer)| {
        (
            std::cmp::Reverse(share(answer)),
            defence.played.is_capture() || defence.after.is_check(),
        )
    });
    let is_random = |&(defence, answer): &(&Defence, Answer)| match defence.continuations[0]
        .after
        .is_checkmate()
    {
        true => mates_without(phase, man, defence),
        false => {
            share(answer) > 1
                && 2 * share(answer)
                    >= phase
                        .position()
                        .legal_moves()
                        .iter()
                        .filter(|m| origin(**m) == man)
                        .count()
        }
    };
    let (random, error) = random.into_iter().find(is_random)?;
    let mut better: Vec<(&Defence, Answer)> = Vec::new();
    for (defence, answer) in
        answered.filter(|&(defence, answer)| answer != error && defence.mate_in >= random.mate_in)
    {
        let is_new = !better
            .iter()
            .any(|other| other.1 == answer || other.0.is_answered_like(defence));
        better.extend(is_new.then_some((defence, answer)));
    }
    (!better.is_empty()).then(|| {
        (
            random,
            better.into_iter().map(|(defence, _)| defence).collect(),
        )
    })
}

/// Whether the answer to a defence would mate if the man had left the board altogether.
fn mates_without(phase: &Phase, man: Square, defence: &Defence) -> bool {
    let mut setup = phase.position().to_setup(EnPassantMode::Legal);
    setup.board.discard_piece_at(man);
    setup.castling_rights.discard(man);
    setup.swap_turn();
    let lifted = setup.position::<Chess>(phase.position().castles().mode());
    let Ok(lifted) = lifted
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
    else {
        return false;
    };
    let answer = defence.continuations[0].played;
    let mut alike = lifted
        .legal_moves()
        .into_iter()
        .filter(|m| route(*m) == route(answer));
    alike.any(|played| {
        lifted
            .clone()
            .play(played)
            .is_ok_and(|after| after.is_checkmate())
    })
}
