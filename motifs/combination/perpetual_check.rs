//! Finds a draw by checks that the king cannot escape.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope};
use krasa::shakmaty::{Move, Position};
use krasa::task::Aim;
use krasa::text;

use super::common::{after, lead};

struct PerpetualCheck;
krasa::register_motif!(PerpetualCheck);

impl Motif for PerpetualCheck {
    fn about(&self) -> About {
        let description = "The attacker, who plays for a draw, checks with every move until a \
                           position comes again, or must come again.";
        About::new("perpetual-check", Scope::Line, description)
            .family(Family::Combinations)
            .term("points", "for the draw")
            .term(
                "deficit",
                "for each point of material that he is behind then",
            )
            .term_title("deficit", "Material deficit in a perpetual check")
            .aims(&[Aim::Draw])
            .example_play(
                "6k1/6p1/8/8/8/1r6/q5PP/4Q2K w",
                "=",
                "Qe8+ Kh7 Qh5+ Kg8 Qe8+",
            )
            .hit(
                "6k1/6p1/8/8/8/1r6/q5PP/4Q2K w",
                "=: Qe8+ Kh7 Qh5+ Kg8 Qe8+",
                "From 1.Qe8+ on, White gives perpetual check.",
            )
            .miss("6k1/6p1/8/8/8/1r6/q5PP/4Q2K w", "=: Qe8+ Kh7 Qe1 Kg8 Qe8+")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let attacks: Vec<Ply> = line.plies().step_by(2).collect();
        let last_run = attacks
            .rsplit(|ply| !ply.after().is_check())
            .next()
            .unwrap_or_default();
        let [first, .., last] = last_run else {
            return;
        };
        let goes_back = |reply: Move| {
            let next = after(last.after(), reply);
            last_run
                .iter()
                .any(|earlier| earlier.before().board() == next.board())
        };
        let repeats = last_run[..last_run.len() - 1]
            .iter()
            .any(|earlier| earlier.after().board() == last.after().board());
        let replies = last.after().legal_moves();
        let must_repeat = !replies.is_empty() && replies.into_iter().all(goes_back);
        let has_repeated = line.last().number() > last.number() && goes_back(line.last().played());
        let problem = last.problem();
        let escapes = || problem.succeeds_in(last.after()) == Some(false);
        if (repeats || must_repeat || has_repeated) && !escapes() {
            let deficit = (-lead(problem, last.after())).max(0.0);
            let finding = found.finding().at(first).count("points");
            finding.amount("deficit", deficit).note(|| {
                Note::new(format!(
                    "from {} on, {} gives perpetual check",
                    first.name(),
                    text::side(first.mover())
                ))
                .gist("perpetual check")
                .squares(last_run.iter().map(Ply::to))
            });
        }
    }
}
