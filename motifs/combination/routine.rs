//! Finds a first move that a player makes without thinking.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::{Position, Role};
use krasa::task::Aim;

use super::common::{hangs, stops_promotion};

struct Routine;
krasa::register_motif!(Routine);

impl Motif for Routine {
    fn about(&self) -> About {
        let description = "The first move only does what the position asks for.";
        About::new("routine", Scope::Ply, description)
            .title("Routine move")
            .family(Family::Combinations)
            .term("evasion", "if it answers a check")
            .term(
                "capture",
                "if it takes material, or makes a queen, at no cost",
            )
            .term(
                "rescue",
                "if it saves a man that was about to be lost, or takes a pawn about to promote",
            )
            .term_title("evasion", "Answer to a check")
            .term_title("capture", "Free capture")
            .term_title("rescue", "Rescue of a man")
            .aims(Aim::OPEN)
            .example_play("4k3/8/8/3r4/8/8/6B1/4K2R w", "+", "Bxd5 Ke7")
            .hit(
                "4k3/8/8/3r4/8/8/6B1/4K2R w",
                "+: Bxd5 Ke7",
                "1.Bxd5 takes what is there to be had.",
            )
            .hit(
                "8/3P4/4K3/5R2/6p1/8/6k1/3r4 b",
                "=: Rxd7 Kxd7 g3",
                "1...Rxd7 stops a pawn that is about to promote.",
            )
            .miss("4k3/8/4p3/3n4/8/8/6B1/4K2R w", "+: Bxd5 exd5 Kd2")
            .miss("8/p2P2k1/7p/6q1/8/3Q2P1/P3p1KP/8 b", "+: e1=N+ Kf1 Nxd3")
            .miss(
                "r4rk1/ppp1p2p/3p2p1/3P4/2P2q2/2N4b/PP2Q2P/R3R1KB b",
                "+: Qd4+ Qe3 Rf1+",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let values = ply.problem().values();
        let promotion = ply.played().promotion();
        if ply.number() != 1 || promotion.is_some_and(|role| role != Role::Queen) {
            return;
        }
        let is_offer = values.en_prise(ply.before(), ply.played()).is_some();
        if is_offer && !stops_promotion(ply) {
            return;
        }
        let gain = values.gain(ply.played());
        let loss = values.best_exchange(ply.after(), None);
        let was_threatened = || {
            let passed = ply.before().clone().swap_turn();
            passed.is_ok_and(|passed| values.best_exchange(&passed, None) > 0.0)
        };
        let is_quiet = !ply.after().is_check() && gain == 0.0;
        let is_free = gain > loss && !is_gambit(ply);
        let (term, deed) = if ply.before().is_check() {
            ("evasion", "answers a check")
        } else if is_free && ply.played().is_capture() {
            ("capture", "takes what is there to be had")
        } else if is_free {
            ("capture", "makes a queen at no cost")
        } else if stops_promotion(ply) {
            ("rescue", "stops a pawn that is about to promote")
        } else if gain == loss && is_quiet && was_threatened() {
            ("rescue", "meets a plain threat")
        } else {
            return;
        };
        found
            .finding()
            .count(term)
            .note(|| Note::new(format!("{} {deed}", ply.name())).gist("a routine move"));
    }
}

/// Whether a move that gains material only does so by calculation: it gives a greater man than it
/// takes, or its check postpones the loss of a greater one.
fn is_gambit(ply: &Ply) -> bool {
    let problem = ply.problem();
    let board = ply.after().board();
    let gain = problem.values().gain(ply.played());
    let is_greater = |square| {
        board
            .role_at(square)
            .is_some_and(|role| problem.value(role) > gain)
    };
    let at_stake = if ply.after().is_check() {
        ply.after().them() & !board.kings()
    } else {
        ply.to().into()
    };
    at_stake
        .into_iter()
        .any(|square| is_greater(square) && hangs(problem, board, square))
}
