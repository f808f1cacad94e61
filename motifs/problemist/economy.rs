use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{
    Bitboard, Board, Chess, Color, EnPassantMode, Position, PositionError, Role, Square,
};
use krasa::solver::{Analysis, Attack, Uniqueness};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{follow_ups, minor_duals, origin, route};

struct Economy;
krasa::register_motif!(Economy);

impl Motif for Economy {
    fn about(&self) -> About {
        let description = "Every man should work. Each is taken off in turn, and the problem is solved again to see \
            what he was there for.";
        About::new("economy", Scope::Problem, description)
            .term("spared", "for each man fewer than the 32 of a full set")
            .term("pawn", "for each of the attacker's pawns")
            .role_terms("attacking", &Role::ALL[1..5], "for each {} of the attacker's")
            .role_terms("defending", &Role::ALL[1..5], "for each {} of the defender's")
            .term("useless", "for each man that can go without changing the key or the play")
            .term("useless-piece", "besides, if he is not a pawn")
            .term("cook-stopper", "for each man who only keeps out a second key")
            .term("plug", "for each defending piece that is needed, but never moves or takes part in a mate")
            .term("idle-piece", "for each of the attacker's pieces that neither moves in the solution nor takes part in a mate")
            .term("working-piece", "for each of his other pieces")
            .term("working-king", "if his king moves or takes part in a mate")
            .term("promoted", "for each man beyond those of a full set")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/N7 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let (board, solution) = (problem.board(), problem.solution());
        let is_helped = solution.stipulation().genre().is_help();
        let side = if is_helped {
            problem
                .mates()
                .first()
                .map_or(problem.attacker(), |mate| !mate.mated())
        } else {
            problem.attacker()
        };
        let (own, pieces, working) = (
            board.by_color(side),
            !board.pawns() & !board.kings(),
            working_men(problem),
        );
        let Some(duties) = Duties::of(problem, working) else {
            return;
        };

        let mut finding = found
            .finding()
            .amount("spared", 32.0 - board.occupied().count() as f64);
        for (square, piece) in board.iter().filter(|(square, _)| pieces.contains(*square)) {
            finding = finding.count_role(
                if own.contains(square) {
                    "attacking"
                } else {
                    "defending"
                },
                piece.role,
            );
        }
        (finding.amount("pawn", (own & board.pawns()).count() as f64))
            .amount("working-piece", (own & pieces & working).count() as f64)
            .count_if("working-king", (own & board.kings()).intersects(working))
            .note(|| {
                Note::new(format!("the position has {} men", board.occupied().count())).gist("")
            });

        let (idle, needed) = (
            own & pieces & !working,
            !(duties.useless | duties.cook_stoppers),
        );
        for (term, who, lead, ending, gist) in [
            (
                "useless",
                duties.useless,
                "",
                " can go without changing the key or the play",
                "useless force",
            ),
            (
                "cook-stopper",
                duties.cook_stoppers,
                "to keep out a second key is the only work of ",
                "",
                "",
            ),
            (
                "plug",
                board.by_color(!side) & pieces & needed & !working,
                "there is only passive work for ",
                "",
                "",
            ),
            (
                "idle-piece",
                idle,
                "in the play there is no work for ",
                "",
                "idle force",
            ),
        ] {
            if who.any() {
                let pieces = if term == "useless" {
                    (who & pieces).count()
                } else {
                    0
                };
                let note = || {
                    Note::new(format!("{lead}{}{ending}", men(board, who)))
                        .gist(gist)
                        .squares(who)
                };
                found
                    .finding()
                    .amount(term, who.count() as f64)
                    .amount("useless-piece", pieces as f64)
                    .note(note);
            }
        }
        for (side, surplus) in Color::ALL
            .map(|side| (side, promoted(board, side)))
            .into_iter()
            .filter(|(_, surplus)| *surplus > 0)
        {
            let note = || {
                Note::new(format!(
                    "{} has {}",
                    text::side(side),
                    text::counted(surplus, "promoted piece")
                ))
                .gist("promoted force")
            };
            found
                .finding()
                .amount("promoted", surplus as f64)
                .note(note);
        }
    }
}

fn promoted(board: &Board, side: Color) -> usize {
    let bishops = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES]
        .map(|squares| (board.bishops() & squares, 1));
    let kinds = [
        (board.queens(), 1),
        (board.rooks(), 2),
        (board.knights(), 2),
    ]
    .into_iter()
    .chain(bishops);
    kinds
        .map(|(men, usual)| (men & board.by_color(side)).count().saturating_sub(usual))
        .sum()
}

/// The men that move in the solution, or stand where they take part in one of its mates.
fn working_men(problem: &Problem) -> Bitboard {
    let solution = problem.solution();
    let actual = problem.phases().iter().filter(|phase| phase.is_actual());
    let later = actual.flat_map(|phase| {
        follow_ups(phase)
            .map(|(_, next)| next.played)
            .chain(phase.defences().iter().map(|d| d.played))
    });
    let moves = solution
        .keys()
        .iter()
        .chain(solution.help_lines().iter().flatten())
        .copied()
        .chain(later);
    // A castling move names its rook as its target.
    let moved = moves.flat_map(|played| {
        [
            origin(played),
            if played.is_castle() {
                played.to()
            } else {
                origin(played)
            },
        ]
    });
    let standing = problem.mates().iter().flat_map(|mate| {
        mate.participants()
            .into_iter()
            .filter(|&square| mate.board().piece_at(square) == problem.board().piece_at(square))
    });
    moved.chain(standing).collect()
}

#[derive(Default)]
struct Duties {
    useless: Bitboard,
    cook_stoppers: Bitboard,
}

impl Duties {
    /// `None` if a limit was reached. In a cooked problem nobody's duty is clear.
    fn of(problem: &Problem, working: Bitboard) -> Option<Duties> {
        let (solution, mut duties) = (problem.solution(), Duties::default());
        let (1, &key) = (solution.count(), solution.keys().first()?) else {
            return Some(duties);
        };
        let play = problem.analysis()?.keys.first();
        let minor = play.map_or(Some(0), |play| minor_duals(problem, play, 2))?;
        for square in (problem.board().occupied() & !problem.board().kings()).without(origin(key)) {
            let Some(lighter) = without(solution.position(), square) else {
                continue;
            };
            let Some(key) = lighter
                .legal_moves()
                .into_iter()
                .find(|&other| route(other) == route(key))
            else {
                continue;
            };
            let is_same_play = match play {
                Some(_) if !problem.works_in(&lighter, key)? => continue,
                Some(play) => {
                    let light = problem.play_in(&lighter, key)?;
                    is_alike(play, &light) && minor_duals(problem, &light, 2)? <= minor
                }
                None if working.contains(square) => continue,
                None => true,
            };
            if !is_same_play {
                continue;
            }
            match problem.test(&lighter)? {
                Uniqueness::Unique(other)
                    if other.shortest() == solution.shortest()
                        && keeps_phases(problem.analysis()?, other.analysis().ok()?, square) =>
                {
                    duties.useless.add(square)
                }
                Uniqueness::Unique(other) if other.shortest() == solution.shortest() => {}
                Uniqueness::Unsolvable => {}
                _ => duties.cook_stoppers.add(square),
            }
        }
        Some(duties)
    }
}

/// Whether every try still has its one refutation, and every set answer is still set and alone.
fn keeps_phases(heavy: &Analysis, light: &Analysis, gone: Square) -> bool {
    let refuted = |tried: &Attack| (route(tried.played), tried.refutation.map(route));
    let is_plausible = |tried: &&Attack| {
        !tried.after.is_check()
            && !tried.played.is_capture()
            && origin(tried.played) != gone
            && tried
                .refutation
                .is_some_and(|by| origin(by) != gone || by.to() != tried.played.to())
    };
    let is_set = |answer: &Attack| {
        light.set_play.iter().any(|d| matches!(&d.continuations[..], [only] if route(only.played) == route(answer.played)))
    };
    heavy.tries.iter().filter(is_plausible).all(|tried| {
        light
            .tries
            .iter()
            .any(|other| refuted(other) == refuted(tried))
    }) && heavy
        .set_play
        .iter()
        .filter(|d| d.continuations.len() == 1)
        .all(|d| is_set(&d.continuations[0]))
}

fn without(position: &Chess, square: Square) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.board.discard_piece_at(square);
    setup.castling_rights.discard(square);
    let lighter = setup
        .position::<Chess>(position.castles().mode())
        .or_else(PositionError::ignore_too_much_material)
        .ok()?;
    (position.is_check() || !lighter.is_check()).then_some(lighter)
}

/// Whether the lighter setting has the same threats, loses no variation that is free of duals, and adds no dual.
fn is_alike(heavy: &Attack, light: &Attack) -> bool {
    let routes = |attacks: &[Attack]| {
        attacks
            .iter()
            .map(|attack| route(attack.played))
            .collect::<Vec<_>>()
    };
    let answers = |attack: &Attack, are_duals: bool| {
        let mut all: Vec<_> = attack
            .variations
            .iter()
            .map(|defence| routes(&defence.continuations))
            .collect();
        all.retain(|answers| {
            answers
                .iter()
                .any(|answer| answer.1 != answers[0].1 || answer.0 != answers[0].0)
                == are_duals
        });
        all
    };
    let (kept, old_duals) = (answers(light, false), answers(heavy, true));
    let goes_on_alike = |defence: &krasa::solver::Defence| {
        let same = light
            .variations
            .iter()
            .find(|other| route(other.played) == route(defence.played));
        let pairs = same
            .into_iter()
            .flat_map(|same| defence.continuations.iter().zip(&same.continuations));
        defence.mate_in < 2
            || defence.continuations.len() > 1
            || pairs.into_iter().all(|(old, new)| is_alike(old, new))
    };
    routes(&light.threats)
        .iter()
        .all(|threat| routes(&heavy.threats).contains(threat))
        && heavy.threats.is_empty() == light.threats.is_empty()
        && answers(heavy, false)
            .iter()
            .all(|answer| kept.contains(answer) || *answer == routes(&light.threats))
        && answers(light, true).iter().all(|dual| {
            old_duals
                .iter()
                .any(|old| dual.iter().all(|answer| old.contains(answer)))
        })
        && answers(light, true).len() <= old_duals.len()
        && heavy.variations.iter().all(goes_on_alike)
}
