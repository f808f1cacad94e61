//! Finds a position in which whoever is to move fails.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope};
use krasa::play::{Variation, VariationKind};
use krasa::shakmaty::{Board, Chess, Position};
use krasa::task::Aim;
use krasa::text;

const MAX_FURTHER: usize = 2;

struct MutualZugzwang;
krasa::register_motif!(MutualZugzwang);

impl Motif for MutualZugzwang {
    fn about(&self) -> About {
        let description = "The attacker succeeds only because the defender is to move, and would \
                           fail if he were to move himself. The tables or the engine must say so, \
                           or one of the author's tries must reach it with the wrong side to move.";
        About::new("mutual-zugzwang", Scope::Line, description)
            .family(Family::Studies)
            .term("points", "for the first")
            .term("further", "for each of up to two more")
            .term("try", "if a try reaches it with the attacker to move")
            .term_title("further", "Further mutual zugzwang")
            .term_title("try", "Mutual zugzwang in a try")
            .aims(Aim::OPEN)
            .example_play(
                "3k4/8/4P3/3K4/8/8/8/8 w",
                "+",
                "1.Kd6 (1.Ke5? Ke7 2.Kd5 Ke8 3.Kd6 Kd8) Ke8 2.e7",
            )
            .hit(
                "3k4/8/4P3/3K4/8/8/8/8 w",
                "+: 1.Kd6 (1.Ke5? Ke7 2.Kd5 Ke8 3.Kd6 Kd8) Ke8 2.e7",
                "After 1.Kd6 it is mutual zugzwang: White would fail if he were to move, as he is \
                 after 1.Ke5?",
            )
            .miss("4k3/8/3K4/4P3/8/8/8/8 w", "+: Ke6 Kd8 Kf7")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mut seen: Vec<&Board> = Vec::new();
        for attack in line.plies().step_by(2) {
            let problem = attack.problem();
            let position = attack.after();
            let Ok(passed) = position.clone().swap_turn() else {
                continue;
            };
            if seen.len() > MAX_FURTHER || seen.contains(&position.board()) || passed.is_game_over()
            {
                continue;
            }
            let wrong_way = try_reaching(problem, &passed);
            let is_mutual = match problem.succeeds_in(&passed) {
                Some(false) if wrong_way.is_none() => problem.succeeds_in(position) == Some(true),
                Some(true) => false,
                _ => wrong_way.is_some(),
            };
            if !is_mutual {
                continue;
            }
            let finding = found.finding().at(&attack).count(if seen.is_empty() {
                "points"
            } else {
                "further"
            });
            seen.push(position.board());
            finding.count_if("try", wrong_way.is_some()).note(|| {
                let mut text = format!(
                    "after {} it is mutual zugzwang: {} would fail if he were to move",
                    attack.name(),
                    text::side(attack.mover())
                );
                if let Some(variation) = wrong_way {
                    text += &format!(", as he is after {}?", first_move_name(problem, variation));
                }
                Note::new(text)
                    .gist("mutual zugzwang")
                    .squares([attack.to()])
            });
        }
    }
}

/// The author's try that comes to this position.
fn try_reaching<'a>(problem: &Problem<'a>, wanted: &Chess) -> Option<&'a Variation> {
    let mut tries = problem.play()?.variations_of(VariationKind::Try);
    tries.find(|variation| {
        let mut position = problem.solution().position().clone();
        let mut plies = variation.moves.iter().enumerate();
        plies.any(|(index, &played)| {
            position.play_unchecked(played);
            index > variation.branch
                && position.turn() == wanted.turn()
                && position.board() == wanted.board()
        })
    })
}

fn first_move_name(problem: &Problem, variation: &Variation) -> String {
    let position = problem.position_after(&variation.moves[..variation.branch]);
    problem.moves_name(&position, &variation.own_moves()[..1])
}
