use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage, owned_man};
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role, attacks};
use krasa::solver::Attack;

use super::common::{origin, plays, route};

struct Roman;
krasa::register_motif!(Roman);

impl Motif for Roman {
    fn about(&self) -> About {
        let description = "A plan fails at once to one defence by a piece. So that piece is first decoyed. From its \
            new square it can still parry the plan in the same way, but only at a new cost.";
        About::new("roman", Scope::Problem, description)
            .term("points", "for the theme")
            .example("8/5p2/1p1K1p2/p2N3b/2Nk1r2/pPp1R3/3r3n/b5Q1 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tries = problem
            .phases()
            .iter()
            .filter(|phase| phase.stage() == Stage::Try);
        for play in plays(problem).filter(|play| !play.attack.threats.is_empty()) {
            let Some(decoy) = play
                .reply
                .map(|reply| reply.played)
                .filter(|m| !matches!(m.role(), Role::Pawn | Role::King))
            else {
                continue;
            };
            let (plan, home) = (play.attack, play.phase.home_of(origin(decoy)));
            let failure = tries.clone().find_map(|phase| {
                let (tried, refutation) = phase
                    .attack()
                    .and_then(|tried| Some((tried, tried.refutation?)))?;
                let threat = tried.threats.iter().find(|old| {
                    plan.threats
                        .iter()
                        .any(|new| route(new.played) == route(old.played))
                })?;
                let is_parry = origin(refutation) == home
                    && !refutation.is_capture()
                    && refutation.to() != decoy.to();
                let guarded = guarded_by(&tried.after, refutation, threat);
                let is_like = |parry: Move| {
                    origin(parry) == decoy.to()
                        && !parry.is_capture()
                        && guarded.intersects(guarded_by(&plan.after, parry, threat))
                };
                let parries_again = || {
                    plan.variations
                        .iter()
                        .any(|defence| is_like(defence.played))
                };
                (route(tried.played) == route(plan.played) && is_parry && parries_again())
                    .then_some((phase, refutation))
            });
            if let Some((tried, refutation)) = failure {
                return found.finding().count("points").note(|| {
                    let (parry, man) = (
                        tried.defence_name(refutation),
                        owned_man(problem.board(), home),
                    );
                    Note::new(format!(
                        "{} comes {parry}, so {man} is decoyed first: {}",
                        tried.name(),
                        play.name()
                    ))
                    .gist("Roman")
                    .arrows(origin(decoy), [decoy.to()])
                    .shown_by(play.shown_by())
                });
            }
        }
    }
}

/// The squares of a threat's move and check that a parry takes or guards.
fn guarded_by(position: &Chess, parry: Move, threat: &Attack) -> Bitboard {
    let (board, to) = (position.board(), threat.played.to());
    let check = board
        .king_of(position.turn())
        .map_or(Bitboard::EMPTY, |king| attacks::between(to, king));
    let reach = attacks::attacks(
        parry.to(),
        parry.role().of(position.turn()),
        board.occupied().without(origin(parry)),
    );
    let path = attacks::between(origin(threat.played), to);
    (reach & check.with(to))
        | if path.contains(parry.to()) {
            path
        } else {
            Bitboard::EMPTY
        }
}
