//! Finds a king that is driven from its home across the board.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Position, Rank, Role, Square};
use krasa::task::Aim;

/// A hunted king makes at least so many moves, and gets at least so many ranks from where it stood.
const MIN_MOVES: usize = 3;
const MIN_RANKS: u32 = 3;
/// With fewer men on the board, a king in the open is nothing unusual.
const MIN_MEN: usize = 14;

struct KingHunt;
krasa::register_motif!(KingHunt);

impl Motif for KingHunt {
    fn about(&self) -> About {
        let description = "Checks drive the defender's king at least three ranks up the board, \
                           in three moves or more, while 14 men or more are on the board.";
        About::new("king-hunt", Scope::Line, description)
            .family(Family::Combinations)
            .term("points", "for the hunt")
            .term("ranks", "for each rank that the king is driven")
            .term_title("ranks", "Length of a king hunt")
            .aims(Aim::OPEN)
            .example_play(
                "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
                "+",
                "Qxh7+ Kxh7 Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+ Kg1 Kd2#",
            )
            .hit(
                "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
                "+: Qxh7+ Kxh7 Nxf6+ Kh6 Neg4+ Kg5 h4+ Kf4 g3+ Kf3 Be2+ Kg2 Rh2+ Kg1 Kd2#",
                "1.Qxh7+ starts a hunt that drives Black's king on g8 as far as g1.",
            )
            .miss(
                "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
                "+: Qxh7+ Kxh7 Nxf6+ Kh8 Ng6#",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let is_flight =
            |ply: &Ply| !ply.is_attack() && ply.role() == Role::King && ply.before().is_check();
        let flights: Vec<Ply> = line.plies().filter(is_flight).collect();
        let Some(first) = flights.first().filter(|_| flights.len() >= MIN_MOVES) else {
            return;
        };
        let rank = |square: Square| first.mover().relative_rank(square.rank());
        let farthest = flights
            .iter()
            .map(Ply::to)
            .max_by_key(|&square| rank(square))
            .unwrap_or(first.to());
        let ranks = rank(farthest).distance(rank(first.from()));
        let leaves_home = rank(first.from()) <= Rank::Third && rank(farthest) > rank(first.from());
        let is_middlegame = first.before().board().occupied().count() >= MIN_MEN;
        let Some(check) = first.previous() else {
            return;
        };
        if leaves_home && ranks >= MIN_RANKS && is_middlegame && check.is_sound() {
            let finding = found.finding().at(&check).count("points");
            finding.amount("ranks", ranks.into()).note(|| {
                let king = owned_man(first.before().board(), first.from());
                let mut note = Note::new(format!(
                    "{} starts a hunt that drives {king} as far as {farthest}",
                    check.name()
                ))
                .gist("a king hunt");
                for flight in &flights {
                    note = note.arrows(flight.from(), [flight.to()]);
                }
                note
            });
        }
    }
}
