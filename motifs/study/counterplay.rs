//! Finds the ideas of the defender, by which both sides play.

use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Move, Position, Role};
use krasa::task::Aim;

use super::super::combination::common::{after, hangs};
use super::stalemate_trick::forced_stalemate;

/// More offers than this are the same idea again.
const MAX_OFFERS: usize = 3;

struct Counterplay;
krasa::register_motif!(Counterplay);

impl Motif for Counterplay {
    fn about(&self) -> About {
        let description = "The defender fights back in the main line: he offers a piece that he \
                           could have kept, or plays for stalemate.";
        About::new("counterplay", Scope::Line, description)
            .term("offer", "for each piece that he offers, up to three")
            .term(
                "stalemate",
                "for the first move after which a capture or a new queen would stalemate him",
            )
            .aims(Aim::OPEN)
            .example_play("8/2P5/8/8/8/3r4/2K5/k7 w", "+", "EX")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let defences = || line.plies().filter(|ply| !ply.is_attack());
        let mut offered = Bitboard::EMPTY;
        for defence in defences() {
            let problem = defence.problem();
            let offer = problem.values().offer(defence.before(), defence.played());
            let is_piece_moved_there = offer.is_some_and(|offer| {
                offer.size > problem.value(Role::Pawn) && offer.square == defence.to()
            });
            // A piece that is lost on every square, or is put in the way of a check, is not offered.
            let had_choice = !defence.before().is_check()
                && !hangs(problem, defence.before().board(), defence.from());
            if is_piece_moved_there
                && had_choice
                && offered.count() < MAX_OFFERS
                && offered.insert(defence.home_of(defence.to()))
            {
                found.finding().at(&defence).count("offer").note(|| {
                    Note::new(format!(
                        "{} offers {}",
                        defence.name(),
                        owned_man(defence.after().board(), defence.to())
                    ))
                    .gist("play by both sides")
                    .squares([defence.to()])
                });
            }
        }
        if let Some((defence, trap)) =
            defences().find_map(|defence| Some((defence, stalemate_trap(&defence)?)))
        {
            found.finding().at(&defence).count("stalemate").note(|| {
                let line = defence.problem().moves_name(defence.after(), &trap);
                Note::new(format!(
                    "{} sets a trap: {line} would be stalemate",
                    defence.name()
                ))
                .gist("play by both sides")
                .squares([defence.to()])
            });
        }
    }
}

/// The line in which the attacker, who must win, takes a piece or a queen and stalemates the defender.
fn stalemate_trap(defence: &Ply) -> Option<Vec<Move>> {
    let problem = defence.problem();
    if problem.solution().stipulation().aim() != Aim::Win {
        return None;
    }
    let mut tempting = defence.after().legal_moves();
    tempting.retain(|played| played.promotion().is_none_or(|role| role == Role::Queen));
    tempting.retain(|played| problem.values().gain(*played) > problem.value(Role::Pawn));
    tempting.into_iter().find_map(|played| {
        let trick = forced_stalemate(&after(defence.after(), played))?;
        Some([&[played], &trick[..]].concat())
    })
}
