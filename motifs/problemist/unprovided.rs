use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage, flights};
use krasa::shakmaty::{Bitboard, Move, Position, Square};

struct Unprovided;
krasa::register_motif!(Unprovided);

impl Motif for Unprovided {
    fn about(&self) -> About {
        let description = "In the diagram the defender has a check or a flight with no answer \
                           ready, which gives the key away.";
        About::new("unprovided", Scope::Problem, description)
            .term("check", "if he has such a check")
            .term("flight", "for each such flight")
            .example("8/5P1k/5K2/8/8/8/8/8 w", 2)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(analysis) = problem
            .analysis()
            .filter(|_| problem.solution().moves() > 1)
        else {
            return;
        };
        let (board, defender) = (problem.board(), !problem.attacker());
        let is_set = |from: Square, to: Square| {
            analysis
                .set_play
                .iter()
                .any(|d| (d.played.from(), d.played.to()) == (Some(from), to))
        };
        let (Some(king), Some(target)) = (board.king_of(defender), board.king_of(!defender)) else {
            return;
        };
        let open: Bitboard = flights(board, defender)
            .into_iter()
            .filter(|&to| !is_set(king, to))
            .collect();
        let Some(set) = problem
            .phases()
            .last()
            .filter(|phase| phase.stage() == Stage::SetPlay)
        else {
            return;
        };
        let passed = set.position();
        let checks = |played: &Move| {
            passed
                .clone()
                .play(*played)
                .is_ok_and(|after| after.is_check())
        };
        let check = passed
            .legal_moves()
            .into_iter()
            .filter(|m| m.from().is_some_and(|from| !is_set(from, m.to())))
            .find(checks);
        if let Some(check) = check {
            found.finding().count("check").note(|| {
                Note::new(format!(
                    "no answer is set for the check {}",
                    set.defence_name(check)
                ))
                .gist("an unprovided check")
                .squares([check.to(), target])
            });
        }
        if open.any() {
            found
                .finding()
                .amount("flight", open.count() as f64)
                .note(|| {
                    Note::new(format!(
                        "no answer is set for the king's flight to {}",
                        krasa::text::list(open)
                    ))
                    .gist("an unprovided flight")
                    .arrows(king, open)
                });
        }
    }
}
