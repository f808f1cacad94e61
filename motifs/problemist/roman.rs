//! Finds the Roman theme: a defender is decoyed so that its parry of the main plan now has a
//! drawback.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, Stage, owned_man};
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role, Square, attacks};
use krasa::solver::{Attack, Defence};

use super::common::{
    Shown, continuations, group_alike, origin, route, sole_answer, thematic_solution_phases,
};

struct Roman;
krasa::register_motif!(Roman);

impl Motif for Roman {
    fn about(&self) -> About {
        let description = "A plan fails at once to one defence by a piece. So that piece is \
                           first decoyed. From its new square it can still parry the plan in \
                           the same way, on a square that it could not reach before, but only \
                           at a new cost.";
        About::new("roman", Scope::Problem, description)
            .family(Family::LinePlay)
            .term("points", "for each piece that is decoyed")
            .example("4N3/bp2p2p/1k6/RBNP4/1P1p1pbK/P1p3P1/2qr1pPP/2n2n2 w", 4)
            .hit(
                "4N3/bp2p2p/1k6/RBNP4/1P1p1pbK/P1p3P1/2qr1pPP/2n2n2 w",
                "h3 Qd1 Ba4 Qe2 Bd7 Bxd7 Nxd7#",
                "After the try 1.Ba4? comes 1...Qd3, so Black's queen on c2 is decoyed first: \
                 after 1.h3, 1...Qd1 2.Ba4.",
            )
            .miss(
                "8/5p2/1p1K1p2/p2N3b/2Nk1r2/pPp1R3/3r1n1n/b5Q1 w",
                "Qxf2 Rdxf2 Nxa3 Be2 Nc2#",
            )
            .miss(
                "8/2P2p2/1p1K1p2/P1pN3b/2Nk1r2/1Pp1R3/3r3n/b5Q1 w",
                "Qf2 Bf3 Na3 Be2 Qxf4#",
            )
            .miss(
                "1b6/3n1N2/r6R/3P1k1P/pR4pK/2BqpPPp/BQ6/n2brN2 w",
                "Qe2 Qxe2 Rd6 Rxd6 Rf4#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut decoys = Vec::new();
        for plan in thematic_solution_phases(problem).flat_map(continuations) {
            if let Some(defence) = plan.defence
                && sole_answer(plan.phase, plan.choices()).is_some()
                && let Some(tried) = refuted_plan(problem, plan.phase, defence.played, plan.attack)
            {
                let home = plan.phase.home_of(origin(defence.played));
                decoys.push(Decoy {
                    home,
                    phase: plan.phase,
                    defence,
                    tried,
                });
            }
        }
        for alike in group_alike(decoys, |a, b| a.home == b.home) {
            let mut finding = found.finding().count("points");
            for decoy in &alike {
                finding = finding.shown_after(decoy.phase, [decoy.defence]);
            }
            finding.note(|| describe_roman(problem, &alike[0]));
        }
    }
}

struct Decoy<'a> {
    /// Where the decoyed piece stands in the diagram.
    home: Square,
    phase: &'a Phase<'a>,
    defence: &'a Defence,
    /// The try that plays the plan too early, and its refutation.
    tried: (&'a Phase<'a>, Move),
}

fn describe_roman(problem: &Problem, decoy: &Decoy) -> Note {
    let (tried, refutation) = decoy.tried;
    let text = format!(
        "{} comes {}, so {} is decoyed first: {}, {}",
        tried.name(),
        tried.defence_name(refutation),
        owned_man(problem.board(), decoy.home),
        decoy.phase.name(),
        decoy.phase.variation_name(decoy.defence)
    );
    let played = decoy.defence.played;
    Note::new(text)
        .gist("Roman")
        .arrows(origin(played), [played.to()])
}

/// The try that plays `plan` at once, and the move by which the piece that is decoyed refutes it.
fn refuted_plan<'a>(
    problem: &'a Problem,
    phase: &Phase,
    decoy: Move,
    plan: &Attack,
) -> Option<(&'a Phase<'a>, Move)> {
    if plan.threats.is_empty() || matches!(decoy.role(), Role::Pawn | Role::King) {
        return None;
    }
    let home = phase.home_of(origin(decoy));
    let mut tries = problem
        .phases()
        .iter()
        .filter(|other| other.stage() == Stage::Try);
    tries.find_map(|other| {
        let tried = other.attack()?;
        let refutation = tried
            .refutation
            .filter(|&refutation| origin(refutation) == home)?;
        is_parry_replaced(tried, refutation, decoy, plan).then_some((other, refutation))
    })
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
    let old_reach = tried.after.board().attacks_from(origin(refutation));
    plan.variations.iter().any(|defence| {
        let parry = defence.played;
        let leaves_threat = defence.continuations.iter().any(|answer| {
            plan.threats
                .iter()
                .any(|threat| route(threat.played) == route(answer.played))
        });
        origin(parry) == decoy.to()
            && !old_reach.contains(parry.to())
            && !leaves_threat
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
