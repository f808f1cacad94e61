//! Measures economy of force: how many men there are, and which of them have no work.

use krasa::motif::{About, Family, Findings, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{
    Bitboard, Board, Chess, Color, EnPassantMode, Move, Position, PositionError, Square,
};
use krasa::solver::{Analysis, Attack, Defence, Uniqueness};
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{
    PROMOTION_ROLES, Route, continuations, mating_side, minor_dual_count, origin, route,
    solution_phases,
};

/// The number of men at the start of a game.
const FULL_SET: f64 = 32.0;

/// In problems up to this length, a man that prevents a minor dual is not useless.
const MINOR_DUAL_MAX_MOVES: u32 = 2;

struct Economy;
krasa::register_motif!(Economy);

impl Motif for Economy {
    fn about(&self) -> About {
        let description = "Every man should work. Each is taken off in turn, and the problem is \
                           solved again to see what he was there for.";
        About::new("economy", Scope::Problem, description)
            .family(Family::Construction)
            .term("spared", "for each man fewer than the 32 of a full set")
            .term("pawn", "for each of the attacker's pawns")
            .role_terms(
                "attacking",
                &PROMOTION_ROLES,
                "for each {} of the attacker's",
            )
            .role_terms(
                "defending",
                &PROMOTION_ROLES,
                "for each {} of the defender's",
            )
            .term(
                "useless",
                "for each man that can go without changing the key or the play",
            )
            .term("useless-piece", "besides, if he is not a pawn")
            .term(
                "cook-stopper",
                "for each man who only keeps out a second key",
            )
            .term(
                "plug",
                "for each defending piece that is needed, but never moves or takes part in a mate",
            )
            .term(
                "idle-piece",
                "for each of the attacker's pieces that neither moves in the solution nor takes \
                 part in a mate",
            )
            .term("working-piece", "for each of his other pieces")
            .term("working-king", "if his king moves or takes part in a mate")
            .term("promoted", "for each man beyond those of a full set")
            .term_title("spared", "Few men")
            .term_title("pawn", "Attacking pawn")
            .term_title("attacking", "Attacking {}")
            .term_title("defending", "Defending {}")
            .term_title("useless", "Useless man")
            .term_title("useless-piece", "Useless piece")
            .term_title("cook-stopper", "Cook-stopper")
            .term_title("plug", "Plug")
            .term_title("idle-piece", "Idle piece")
            .term_title("working-piece", "Working piece")
            .term_title("working-king", "Working king")
            .term_title("promoted", "Promoted force")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/5P1k/5K2/8/8/8/8/N7 w", 2)
            .hit(
                "8/5P1k/5K2/8/8/8/8/N7 w",
                "f8=R Kh6 Rh8#",
                "The position has 4 men.",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let side = mating_side(problem);
        let mut working = working_men(problem);
        let Some(mut removable) = removable_men(problem, working) else {
            return;
        };
        let board = problem.board();
        let genre = problem.solution().stipulation().genre();
        if matches!(genre, Genre::Selfmate | Genre::Reflex | Genre::SemiReflex) {
            // The attacker gives no mate here. His men work by leaving the defender no other move.
            let spare = removable.useless | removable.cook_stoppers;
            working |= board.by_color(side) & !board.kings() & !spare;
        }
        if genre.is_series() {
            // A series is made long and unique by the men that stand in its way. That is their work.
            working |= !board.kings() & !removable.useless;
            removable.cook_stoppers = Bitboard::EMPTY;
        }
        report_material(board, side, working, found);
        report_underused_men(board, side, working, &removable, found);
        report_promoted_force(board, found);
    }
}

/// The queens, rooks, bishops and knights of both sides.
fn officers(board: &Board) -> Bitboard {
    board.occupied() & !board.pawns() & !board.kings()
}

/// Reports the men on the board by kind, and how many of the attacking `side`'s work.
fn report_material(board: &Board, side: Color, working: Bitboard, found: &mut Findings) {
    let own = board.by_color(side);
    let officers = officers(board);
    let man_count = board.occupied().count();
    let mut finding = found
        .finding()
        .amount("spared", FULL_SET - man_count as f64);
    for (square, piece) in board.iter() {
        if officers.contains(square) {
            let group = if piece.color == side {
                "attacking"
            } else {
                "defending"
            };
            finding = finding.count_role(group, piece.role);
        }
    }
    finding
        .amount("pawn", (own & board.pawns()).count() as f64)
        .amount("working-piece", (own & officers & working).count() as f64)
        .count_if("working-king", (own & board.kings()).intersects(working))
        .note(|| Note::new(format!("the position has {man_count} men")).gist(""));
}

/// Reports the useless men, the cook-stoppers, the defender's plugs and the attacker's idle pieces.
fn report_underused_men(
    board: &Board,
    side: Color,
    working: Bitboard,
    removable: &RemovableMen,
    found: &mut Findings,
) {
    let RemovableMen {
        useless,
        cook_stoppers,
    } = *removable;
    let passive = officers(board) & !working;
    let plugs = passive & board.by_color(!side) & !useless & !cook_stoppers;
    let idle = passive & board.by_color(side);
    // Each of these findings lists "useless-piece", even where its amount is 0.
    let mut report =
        |term, squares: Bitboard, useless_pieces: usize, gist, sentence: fn(String) -> String| {
            if squares.any() {
                found
                    .finding()
                    .amount(term, squares.count() as f64)
                    .amount("useless-piece", useless_pieces as f64)
                    .note(|| {
                        Note::new(sentence(men(board, squares)))
                            .gist(gist)
                            .squares(squares)
                    });
            }
        };
    let useless_pieces = (useless & officers(board)).count();
    report("useless", useless, useless_pieces, "useless force", |men| {
        format!("{men} can go without changing the key or the play")
    });
    report("cook-stopper", cook_stoppers, 0, "", |men| {
        format!("to keep out a second key is the only work of {men}")
    });
    report("plug", plugs, 0, "", |men| {
        format!("there is only passive work for {men}")
    });
    report("idle-piece", idle, 0, "idle force", |men| {
        format!("in the play there is no work for {men}")
    });
}

fn report_promoted_force(board: &Board, found: &mut Findings) {
    for side in Color::ALL {
        let count = promoted_count(board, side);
        if count > 0 {
            found.finding().amount("promoted", count as f64).note(|| {
                let pieces = text::counted(count, "promoted piece");
                Note::new(format!("{} has {pieces}", text::side(side))).gist("promoted force")
            });
        }
    }
}

/// How many pieces of `side` must be promoted pawns, since a full set has no more of their kind.
fn promoted_count(board: &Board, side: Color) -> usize {
    let surplus = |kind: Bitboard, in_full_set: usize| {
        (kind & board.by_color(side))
            .count()
            .saturating_sub(in_full_set)
    };
    surplus(board.queens(), 1)
        + surplus(board.rooks(), 2)
        + surplus(board.knights(), 2)
        + surplus(board.bishops() & Bitboard::LIGHT_SQUARES, 1)
        + surplus(board.bishops() & Bitboard::DARK_SQUARES, 1)
}

/// The men that move in the solution, or stand where they take part in one of its mates.
fn working_men(problem: &Problem) -> Bitboard {
    let solution = problem.solution();
    let mut moves = solution.keys().to_vec();
    moves.extend(solution.help_lines().iter().flatten());
    for phase in solution_phases(problem) {
        moves.extend(continuations(phase).map(|next| next.attack.played));
        moves.extend(phase.defences().iter().map(|defence| defence.played));
    }

    let is_series = solution.stipulation().genre().is_series();
    let mut working = Bitboard::EMPTY;
    for played in moves {
        working.add(origin(played));
        // A castling move names its rook as its target. In a series, a man is there to be captured.
        if played.is_castle() || (is_series && played.is_capture()) {
            working.add(played.to());
        }
    }
    for mate in problem.mates() {
        for square in mate.participants() {
            if mate.board().piece_at(square) == problem.board().piece_at(square) {
                working.add(square);
            }
        }
    }
    working
}

/// The men without which the key and its play stay the same.
#[derive(Default)]
struct RemovableMen {
    /// Without one of these, the problem is still sound and keeps its tries and set play.
    useless: Bitboard,
    /// Without one of these, the problem has a second or a shorter solution.
    cook_stoppers: Bitboard,
}

/// Takes each man off in turn and solves again. In a cooked problem no man is tested.
/// `None` if a limit was reached.
fn removable_men(problem: &Problem, working: Bitboard) -> Option<RemovableMen> {
    let solution = problem.solution();
    let mut removable = RemovableMen::default();
    let key = *solution.keys().first()?;
    if solution.count() != 1 {
        return Some(removable);
    }
    let analysis = problem.analysis()?;
    // Help play has no analysed key.
    let key_play = analysis.keys.first();
    let minor_duals = match key_play {
        Some(play) => minor_dual_count(problem, play, MINOR_DUAL_MAX_MOVES)?,
        None => 0,
    };
    let board = problem.board();
    for square in (board.occupied() & !board.kings()).without(origin(key)) {
        let Some(lighter) = without_man(solution.position(), square) else {
            continue;
        };
        let mut first_moves = lighter.legal_moves().into_iter();
        let Some(lighter_key) = first_moves.find(|&other| route(other) == route(key)) else {
            continue;
        };
        let is_same_play = match key_play {
            Some(play) => {
                if !problem.works_in(&lighter, lighter_key)? {
                    continue;
                }
                let lighter_play = problem.play_in(&lighter, lighter_key)?;
                keeps_play(play, &lighter_play)
                    && minor_dual_count(problem, &lighter_play, MINOR_DUAL_MAX_MOVES)?
                        <= minor_duals
            }
            None => !working.contains(square),
        };
        if !is_same_play {
            continue;
        }
        match problem.test(&lighter)? {
            Uniqueness::Unique(other) if other.shortest() == solution.shortest() => {
                if keeps_tries_and_set_play(analysis, other.analysis().ok()?, square) {
                    removable.useless.add(square);
                }
            }
            Uniqueness::Unsolvable => {}
            _ => removable.cook_stoppers.add(square),
        }
    }
    Some(removable)
}

/// The position without the man on `square`, unless that is illegal or uncovers a check.
fn without_man(position: &Chess, square: Square) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.board.discard_piece_at(square);
    setup.castling_rights.discard(square);
    let lighter = setup
        .position::<Chess>(position.castles().mode())
        .or_else(PositionError::ignore_too_much_material)
        .ok()?;
    (position.is_check() || !lighter.is_check()).then_some(lighter)
}

/// Whether, without the man on `removed`, every plausible try still has its refutation and every
/// dual-free set answer is still set and free of duals.
fn keeps_tries_and_set_play(original: &Analysis, lighter: &Analysis, removed: Square) -> bool {
    let is_plausible = |tried: &&Attack| {
        let is_capture_by_removed = |refutation: Move| {
            origin(refutation) == removed && refutation.to() == tried.played.to()
        };
        !tried.after.is_check()
            && !tried.played.is_capture()
            && origin(tried.played) != removed
            && tried
                .refutation
                .is_some_and(|refutation| !is_capture_by_removed(refutation))
    };
    let is_kept = |tried: &Attack| {
        lighter.tries.iter().any(|other| {
            route(other.played) == route(tried.played)
                && other.refutation.map(route) == tried.refutation.map(route)
        })
    };
    let lighter_answers = dual_free_set_answers(lighter);
    original.tries.iter().filter(is_plausible).all(is_kept)
        && dual_free_set_answers(original)
            .iter()
            .all(|answer| lighter_answers.contains(answer))
}

fn dual_free_set_answers(analysis: &Analysis) -> Vec<Route> {
    analysis
        .set_play
        .iter()
        .filter(|defence| defence.continuations.len() == 1)
        .map(|defence| route(defence.continuations[0].played))
        .collect()
}

/// Whether an attack in the lighter position adds no threat and no dual, and loses no dual-free
/// variation, at this move or later.
fn keeps_play(original: &Attack, lighter: &Attack) -> bool {
    let old_threats = routes(&original.threats);
    let new_threats = routes(&lighter.threats);
    let keeps_threats = old_threats.is_empty() == new_threats.is_empty()
        && new_threats
            .iter()
            .all(|threat| old_threats.contains(threat));

    let old = AnswerSets::of(original);
    let new = AnswerSets::of(lighter);
    let keeps_variations = old
        .dual_free
        .iter()
        .all(|answers| new.dual_free.contains(answers) || *answers == new_threats);
    let is_old_dual = |dual: &Vec<Route>| {
        old.duals
            .iter()
            .any(|old_dual| dual.iter().all(|answer| old_dual.contains(answer)))
    };
    let adds_no_dual = new.duals.len() <= old.duals.len() && new.duals.iter().all(is_old_dual);

    keeps_threats
        && keeps_variations
        && adds_no_dual
        && original
            .variations
            .iter()
            .all(|defence| keeps_later_play(defence, lighter))
}

/// Whether the play after a defence is kept in the lighter position. There is nothing to keep if
/// the answer ends the play or has a dual, or if the move no longer defends.
fn keeps_later_play(defence: &Defence, lighter: &Attack) -> bool {
    if defence.mate_in < 2 || defence.continuations.len() > 1 {
        return true;
    }
    let same_defence = lighter
        .variations
        .iter()
        .find(|other| route(other.played) == route(defence.played));
    same_defence.is_none_or(|same| {
        let mut answers = defence.continuations.iter().zip(&same.continuations);
        answers.all(|(old, new)| keeps_play(old, new))
    })
}

/// The answers to each defence against one attack. A choice of promotions is no dual here.
struct AnswerSets {
    duals: Vec<Vec<Route>>,
    dual_free: Vec<Vec<Route>>,
}

impl AnswerSets {
    fn of(attack: &Attack) -> AnswerSets {
        let is_dual = |answers: &Vec<Route>| {
            answers
                .iter()
                .any(|answer| answer.from != answers[0].from || answer.to != answers[0].to)
        };
        let (duals, dual_free) = attack
            .variations
            .iter()
            .map(|defence| routes(&defence.continuations))
            .partition(is_dual);
        AnswerSets { duals, dual_free }
    }
}

fn routes(attacks: &[Attack]) -> Vec<Route> {
    attacks.iter().map(|attack| route(attack.played)).collect()
}
