//! Finds a man that attacks two or more enemy men at once.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Reach, Scope, men, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role, Square};
use krasa::task::Aim;

use super::super::combination::common::{Turn, hangs, turns, wins_within};

struct Fork;
krasa::register_motif!(Fork);

impl Motif for Fork {
    fn about(&self) -> About {
        About::new(
            "fork",
            Scope::Ply,
            "The moved man attacks two or more enemy men. When strict, and in games and studies, \
             the threats must be real and one of them must win material.",
        )
        .family(Family::Tactics)
        .role_terms("forker", &Role::ALL, "if a {} forks")
        .role_terms("target", &Role::ALL, "for each {} attacked")
        .term("extra-target", "for each target after the second")
        .term_title("forker", "Fork by a {}")
        .term_title("target", "Fork of a {}")
        .term_title("extra-target", "Further target of a fork")
        .aims(Aim::MATE_OR_OPEN)
        .reach(Reach::Ply)
        .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
        .hit(
            "kNK5/1p6/1R6/8/8/8/8/8 w",
            "Nc6 bxc6 Ra6#",
            "White's rook on a6 gives check, and also attacks the pawn on c6.",
        )
        .hit(
            "r3k3/8/8/1N6/8/8/6PP/4K3 w",
            "+: Nc7+ Kd7 Nxa8",
            "White's knight on c7 forks the rook on a8 and the king on e8.",
        )
        .hit(
            "6k1/p4p2/2p3p1/1pN2b2/1P1q3p/P3r1PP/5QBK/5R2 b",
            "+: hxg3+ Qxg3 Rxg3",
            "Black's pawn on g3 forks the queen on f2 and the king on h2.",
        )
        .miss("kBK5/1p6/1R6/8/8/8/8/8 w", "Rb1 b5 Ra1#")
        .miss(
            "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w",
            "+: Qd8+ Bxd8 Re8#",
        )
        .miss("r3k3/8/3b4/1N6/8/8/6PP/4K3 w", "+: Nc7+ Bxc7 g3")
        .miss(
            "5n1k/r4pp1/7p/2Q1P2P/8/q7/3B2P1/2R3K1 w",
            "+: Qxa3 Rxa3 Rc8 Kh7 Rxf8",
        )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if !found.is_strict() && ply.problem().play().is_none() {
            report_fork(ply, enemies_attacked(ply), found);
        }
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let is_open_play = line.last().problem().play().is_some();
        if is_open_play && !line.last().after().is_checkmate() {
            find_winning_forks(line, found);
        } else if is_open_play || found.is_strict() {
            find_forks_before_mate(line, found);
        }
    }
}

/// On the way to mate, a fork counts only if a man that cannot be taken gives check, and then takes
/// a piece that it attacked too. A piece that merely stands on the mating square is no target.
fn find_forks_before_mate(line: &Line, found: &mut Findings) {
    for [attack, _, next] in turns(line).into_iter().filter_map(Turn::complete) {
        let position = attack.after();
        let board = position.board();
        let target = next.to();
        let is_safe_check = position.checkers().contains(attack.to())
            && position
                .capture_moves()
                .iter()
                .all(|capture| capture.to() != attack.to());
        let takes_target = next.from() == attack.to()
            && next
                .played()
                .capture()
                .is_some_and(|role| role != Role::Pawn)
            && enemies_attacked(&attack).contains(target)
            && board.piece_at(target) == next.before().board().piece_at(target);
        if is_safe_check && takes_target && !next.after().is_checkmate() {
            let king = board.kings() & position.us();
            report_fork(&attack, king.with(target), found);
        }
    }
}

/// In a combination or a study, a fork counts if two of its threats are real, the forker cannot
/// just be taken, and material then falls.
fn find_winning_forks(line: &Line, found: &mut Findings) {
    for Turn {
        attack,
        reply,
        next,
    } in turns(line)
    {
        let problem = attack.problem();
        let board = attack.after().board();
        let is_threatened = |&square: &Square| {
            let role = board.role_at(square).unwrap_or(Role::King);
            let is_greater = problem.value(role) > problem.value(attack.role());
            role == Role::King
                || is_greater
                || (role != Role::Pawn && hangs(problem, board, square))
        };
        let targets: Bitboard = enemies_attacked(&attack)
            .into_iter()
            .filter(is_threatened)
            .collect();
        // A forker may be given up, if one target must take it and another falls.
        let captor = reply
            .filter(|reply| reply.to() == attack.to())
            .map(|reply| reply.from());
        let is_trade = problem.values().gain(attack.played()) >= problem.value(attack.role());
        let is_sacrificed = !is_trade && captor.is_some_and(|captor| targets.contains(captor));
        let is_safe = problem
            .values()
            .best_exchange(attack.after(), Some(attack.to()))
            <= 0.0
            && captor.is_none();
        let prizes = targets & !Bitboard::from_iter(captor);
        // The defender may save both targets at another price.
        let wins_elsewhere =
            is_safe && next.is_some_and(|next| problem.values().gain(next.played()) > 0.0);
        // A greater man that takes the guarded forker is the prize himself.
        let wins_captor = next.is_some_and(|next| {
            let gain = problem.values().gain(next.played());
            next.to() == attack.to() && gain > problem.value(attack.role())
        });
        let wins = wins_elsewhere || wins_within(line, &attack, prizes, 2);
        let works = ((is_safe || is_sacrificed) && wins) || (captor.is_some() && wins_captor);
        if targets.more_than_one() && works && attack.is_needed() {
            report_fork(&attack, targets, found);
        }
    }
}

/// The enemy men that the moved man attacks.
fn enemies_attacked(ply: &Ply) -> Bitboard {
    let board = ply.after().board();
    board.attacks_from(ply.to()) & board.by_color(!ply.mover())
}

/// Whether a player would call it a fork at a glance: two of the targets outrank the moved man.
fn looks_like_fork(ply: &Ply, targets: Bitboard) -> bool {
    let problem = ply.problem();
    let board = ply.after().board();
    let roles = targets
        .into_iter()
        .filter_map(|square| board.role_at(square));
    let is_greater = |&role: &Role| problem.value(role) > problem.value(ply.role());
    roles.filter(is_greater).count() >= 2
}

/// Reports a finding if the moved man has two or more targets.
fn report_fork(ply: &Ply, targets: Bitboard, found: &mut Findings) {
    let board = ply.after().board();
    let forker = ply.to();
    if !targets.more_than_one() {
        return;
    }
    let is_tested = found.is_strict() || ply.problem().play().is_some();
    let mut finding = found.finding().at(ply).count_role("forker", ply.role());
    for target in targets {
        if let Some(role) = board.role_at(target) {
            finding = finding.count_role("target", role);
        }
    }
    let extra_targets = targets.count() - 2;
    finding
        .amount("extra-target", extra_targets as f64)
        .note(|| {
            let forking_man = owned_man(board, forker);
            let others = targets & !board.kings();
            let text = if is_tested || looks_like_fork(ply, targets) {
                format!("{forking_man} forks {}", men(board, targets))
            } else if others == targets {
                format!("{forking_man} attacks {} at once", men(board, targets))
            } else {
                format!(
                    "{forking_man} gives check, and also attacks {}",
                    men(board, others)
                )
            };
            Note::new(text).arrows(forker, targets)
        });
}
