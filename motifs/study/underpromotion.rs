//! Finds a promotion to less than a queen, and says why a queen would not do.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope};
use krasa::shakmaty::{Move, Position, Role};
use krasa::task::Aim;
use krasa::text;

use super::super::combination::common::after;
use super::super::combination::stalemate_trick::forced_stalemate;

struct Underpromotion;
krasa::register_motif!(Underpromotion);

impl Motif for Underpromotion {
    fn about(&self) -> About {
        let description = "A pawn becomes less than a queen. If the engine or the tables find \
                           that a queen does as well, or the new piece is taken at once just as a \
                           queen would be, it does not count.";
        About::new("underpromotion", Scope::Ply, description)
            .family(Family::Studies)
            .role_terms(
                "to",
                &[Role::Knight, Role::Bishop, Role::Rook],
                "if the attacker promotes to a {}",
            )
            .term("stalemate", "if a queen would allow stalemate")
            .term("defender", "if it is the defender who underpromotes")
            .term_title("to", "Underpromotion to a {}")
            .term_title("stalemate", "Underpromotion against stalemate")
            .term_title("defender", "Underpromotion by the defender")
            .aims(Aim::OPEN)
            .example_play("8/5P1k/5K2/8/8/8/8/8 w", "+", "f8=R Kh6 Rh8#")
            .hit(
                "8/5P1k/5K2/8/8/8/8/8 w",
                "+: f8=R Kh6 Rh8#",
                "1.f8=R promotes to a rook, since 1.f8=Q would be stalemate.",
            )
            .hit(
                "3n4/6k1/6P1/1KP5/8/8/8/3b4 w",
                "=: c6 Bg4 c7 Nb7 c8=N Bxc8 Kb6",
                "3.c8=N promotes to a knight.",
            )
            .miss("r2q2k1/4Pppp/8/8/8/8/5PPP/3R2K1 w", "+: exd8=B Rxd8 Rxd8#")
            .miss("8/5P1k/8/5K2/8/8/8/8 w", "+: Kf6 Kh6 f8=Q+")
            .miss(
                "3r2Q1/4kP2/p4p1p/1p1qp2B/8/8/PPP5/5RK1 b",
                "+: Rxg8+ fxg8=R Qxg8+",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(role) = ply.played().promotion().filter(|&role| role != Role::Queen) else {
            return;
        };
        let problem = ply.problem();
        let is_queening = |other: &Move| {
            other.from() == Some(ply.from())
                && other.to() == ply.to()
                && other.promotion() == Some(Role::Queen)
        };
        let Some(queening) = ply.before().legal_moves().into_iter().find(is_queening) else {
            return;
        };
        let note = |reason: String| {
            Note::new(format!(
                "{} promotes to a {}{reason}",
                ply.name(),
                text::role(role)
            ))
            .gist("an underpromotion")
            .squares([ply.to()])
        };
        let reply = problem
            .play()
            .and_then(|play| play.main_line.get(ply.number()));
        let is_taken = reply.is_some_and(|reply| reply.to() == ply.to());
        if !ply.is_attack() {
            if is_taken {
                return;
            }
            return found
                .finding()
                .count("defender")
                .note(|| note(String::new()));
        }
        let with_queen = after(ply.before(), queening);
        let mates_anyway = ply.after().is_checkmate() && with_queen.is_checkmate();
        if mates_anyway || problem.succeeds_in(&with_queen) == Some(true) {
            return;
        }
        let wants_win = problem.solution().stipulation().aim() == Aim::Win;
        let trick = forced_stalemate(&with_queen).filter(|_| wants_win);
        // A queen has every move of a rook or a bishop, so she too would have to be taken.
        let is_like_queen = is_taken && role != Role::Knight && trick.is_none();
        if is_like_queen && problem.succeeds_in(ply.after()) != Some(true) {
            return;
        }
        let finding = found.finding().count_role("to", role);
        finding.count_if("stalemate", trick.is_some()).note(|| {
            note(trick.map_or(String::new(), |trick| {
                let line = problem.moves_name(ply.before(), &[&[queening], &trick[..]].concat());
                format!(", since {line} would be stalemate")
            }))
        });
    }
}
