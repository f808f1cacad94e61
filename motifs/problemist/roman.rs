//! Finds the Roman theme: a defender is decoyed so that its parry of the main plan now has a
//! drawback.

use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage, owned_man};
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role, attacks};
use krasa::solver::Attack;

use super::common::{dual_free_continuations, origin, route};

struct Roman;
krasa::register_motif!(Roman);

impl Motif for Roman {
    fn about(&self) -> About {
        let description = "A plan fails at once to one defence by a piece. So that piece is \
                           first decoyed. From its new square it can still parry the plan in the \
                           same way, but only at a new cost.";
        About::new("roman", Scope::Problem, description)
            .term("points", "for the theme")
            .example("8/5p2/1p1K1p2/p2N3b/2Nk1r2/pPp1R3/3r3n/b5Q1 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        for plan in dual_free_continuations(problem) {
            let Some(decoy) = plan.defence.map(|defence| defence.played) else {
                continue;
            };
            if plan.attack.threats.is_empty() || matches!(decoy.role(), Role::Pawn | Role::King) {
                continue;
            }
            let home = plan.phase.home_of(origin(decoy));
            for phase in problem.phases() {
                if phase.stage() == Stage::Try
                    && let Some(tried) = phase.attack()
                    && let Some(refutation) = tried.refutation
                    && origin(refutation) == home
                    && is_parry_replaced(tried, refutation, decoy, plan.attack)
                {
                    found.finding().count("points").note(|| {
                        let parry = phase.defence_name(refutation);
                        let defender = owned_man(problem.board(), home);
                        let text = format!(
                            "{} comes {parry}, so {defender} is decoyed first: {}",
                            phase.name(),
                            plan.name()
                        );
                        Note::new(text)
                            .gist("Roman")
                            .arrows(origin(decoy), [decoy.to()])
                            .shown_by(plan.line())
                    });
                    return;
                }
            }
        }
    }
}

/// Whether `plan` repeats the try's move and threat, and the decoyed piece still parries that
/// threat as the refutation did: without a capture, and on some of the same squares.
fn is_parry_replaced(tried: &Attack, refutation: Move, decoy: Move, plan: &Attack) -> bool {
    if route(tried.played) != route(plan.played)
        || refutation.is_capture()
        || refutation.to() == decoy.to()
    {
        return false;
    }
    let is_repeated = |old: &&Attack| {
        plan.threats
            .iter()
            .any(|new| route(new.played) == route(old.played))
    };
    let Some(threat) = tried.threats.iter().find(is_repeated) else {
        return false;
    };
    let parried = parried_squares(&tried.after, refutation, threat);
    plan.variations.iter().any(|defence| {
        let parry = defence.played;
        origin(parry) == decoy.to()
            && !parry.is_capture()
            && parried.intersects(parried_squares(&plan.after, parry, threat))
    })
}

/// The squares on which a parry stops a threat: those of the threatened check that it guards, and
/// the path of the threatened move if it blocks that.
fn parried_squares(position: &Chess, parry: Move, threat: &Attack) -> Bitboard {
    let board = position.board();
    let defender = position.turn();
    let target = threat.played.to();
    let check_line = board
        .king_of(defender)
        .map_or(Bitboard::EMPTY, |king| attacks::between(target, king));
    let occupied = board.occupied().without(origin(parry));
    let guarded = attacks::attacks(parry.to(), parry.role().of(defender), occupied);
    let mut squares = guarded & check_line.with(target);
    let path = attacks::between(origin(threat.played), target);
    if path.contains(parry.to()) {
        squares |= path;
    }
    squares
}
