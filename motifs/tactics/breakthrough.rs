//! Measures how well the king was sheltered, and whether the mate cost material.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{File, Rank, attacks};

use super::super::combination::common::lead;

struct Breakthrough;
krasa::register_motif!(Breakthrough);

impl Motif for Breakthrough {
    fn about(&self) -> About {
        let description = "The mate comes against the odds: the king seems safe at home among \
                           his men, or the attacker ends with less material than he began with.";
        About::new("breakthrough", Scope::Line, description)
            .family(Family::Combinations)
            .term(
                "shelter",
                "for each of the defender's men beside his king, if there are two or more and it \
                 stands on his first rank, or on a wing of the second",
            )
            .term(
                "invested",
                "if the attacker's lead is smaller just before the mate than in the diagram",
            )
            .term_title("shelter", "Men who shelter the king")
            .term_title("invested", "Material spent on a breakthrough")
            .example("r1b2rk1/pp3Npp/8/2p5/3Pp1P1/1Q6/PP4KP/8 w", 3)
            .hit(
                "6k1/7p/6p1/1p3p2/2p2R2/Q1P1q1P1/6PP/7K b",
                "Qe1+ Rf1 Qxf1#",
                "The king is sheltered by the pawn on g2 and the pawn on h2.",
            )
            .miss("k7/8/1K6/8/8/8/8/7R w", "Rh8#")
            .miss(
                "6k1/pR2p2p/q5p1/3P1p2/6b1/5N2/5PPP/B2B2K1 w",
                "Rb8+ Qc8 Rxc8+ Kf7 Ng5#",
            )
            .miss(
                "4R3/5ppk/qN1p3p/3Np3/P2n4/4B2P/1PPK1P2/8 b",
                "Qe2+ Kc3 Qxc2+ Kb4 Qc5#",
            )
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let board = problem.board();
        let defender = !problem.attacker();
        let Some(king) = board.king_of(defender) else {
            return;
        };
        let shelter = attacks::king_attacks(king) & board.by_color(defender);
        let is_at_home = match defender.relative_rank(king.rank()) {
            Rank::First => true,
            Rank::Second => !matches!(king.file(), File::D | File::E),
            _ => false,
        };
        if is_at_home && shelter.more_than_one() {
            let note = || {
                Note::new(format!("the king is sheltered by {}", men(board, shelter)))
                    .gist("")
                    .squares(shelter)
            };
            found
                .finding()
                .amount("shelter", shelter.count() as f64)
                .note(note);
        }
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mate = line.mate();
        let problem = mate.problem();
        let initial_lead = lead(problem, problem.solution().position());
        let final_lead = lead(problem, mate.before());
        if final_lead < initial_lead {
            found.finding().count("invested").note(|| {
                let cost = initial_lead - final_lead;
                Note::new(format!(
                    "before {}, the attack has cost {cost} in material",
                    mate.name()
                ))
                .gist("")
            });
        }
    }
}
