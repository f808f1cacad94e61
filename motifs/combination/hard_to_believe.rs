//! Measures why a player would not even consider the first move.

use krasa::motif::{About, Family, Findings, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::{Move, Position, Role, Square};
use krasa::task::Aim;

use super::common::{captor_with_gain, glance, stops_promotion};

/// At first glance a move must lose this many centipawns to be rejected.
const REJECTED_CENTIPAWNS: i32 = 120;
/// An engine overlooks a move that in a moment seems to lose this many.
const OVERLOOKED_CENTIPAWNS: i32 = 30;
/// Beyond so many pawns, one mistake looks like another.
const MAX_APPARENT_LOSS: f64 = 3.0;

struct HardToBelieve;
krasa::register_motif!(HardToBelieve);

impl Motif for HardToBelieve {
    fn about(&self) -> About {
        let description = "The first move looks like a mistake: it leaves material to be taken, \
                           puts a man where he can be won, or is rejected by a shallow search.";
        About::new("hard-to-believe", Scope::Ply, description)
            .family(Family::Combinations)
            .term("pawn", "if it leaves no more than a pawn to be won")
            .term("piece", "if it leaves more")
            .term(
                "size",
                "for each point of material that it leaves to be won",
            )
            .term(
                "exposed",
                "if the moved man himself can be won, by the count of captures on his square",
            )
            .term(
                "rejected",
                "if a search of two plies finds that it loses more than a pawn",
            )
            .term(
                "overlooked",
                "if the engine prefers another move after 200 nodes",
            )
            .term(
                "apparent-loss",
                "for each pawn, up to three, by which it then underrates it",
            )
            .term(
                "quiet",
                "if it offers a piece or is rejected, and neither checks nor captures",
            )
            .term("backward", "if such a move is a retreat")
            .term_title("pawn", "Pawn left to be won")
            .term_title("piece", "Piece left to be won")
            .term_title("size", "Material left to be won")
            .term_title("exposed", "Move into capture")
            .term_title("rejected", "Move that seems to lose material")
            .term_title("overlooked", "Move that the engine overlooks")
            .term_title("apparent-loss", "Apparent loss")
            .term_title("quiet", "Quiet offer")
            .term_title("backward", "Backward offer")
            .aims(Aim::OPEN)
            .example_play(
                "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b",
                "+",
                "Qg3 Qxg3 Ne2+ Kh1 Nxg3+",
            )
            .hit(
                "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b",
                "+: Qg3 Qxg3 Ne2+ Kh1 Nxg3+",
                "1...Qg3 offers Black's queen on g3.",
            )
            .hit(
                "8/3P4/4K3/5R2/6p1/8/6k1/3r4 b",
                "=: Rxd7 Kxd7 g3",
                "A search of two plies rejects 1...Rxd7.",
            )
            .miss("4k3/8/8/3r4/8/8/6B1/4K2R w", "+: Bxd5 Ke7")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() != 1 {
            return;
        }
        let offers_piece = !stops_promotion(ply) && report_offer(ply, found);
        let is_rejected = report_rejection(ply, found);
        if offers_piece || is_rejected {
            report_manner(ply, found);
        }
    }
}

/// Reports what the move leaves to be won, or puts under attack. It returns whether more than a
/// pawn can be won.
fn report_offer(ply: &Ply, found: &mut Findings) -> bool {
    let problem = ply.problem();
    let board = ply.after().board();
    let captor = captor_with_gain(ply);
    let Some(offer) = problem.values().en_prise(ply.before(), ply.played()) else {
        if let Some(attacker) = captor {
            found.finding().count("exposed").note(|| {
                Note::new(format!(
                    "{} goes where {} can win it",
                    ply.name(),
                    man(board, attacker)
                ))
                .gist("")
                .arrows(attacker, [ply.to()])
            });
        }
        return false;
    };
    let is_piece = offer.size > problem.value(Role::Pawn);
    found
        .finding()
        .count(if is_piece { "piece" } else { "pawn" })
        .amount("size", offer.size)
        .count_if("exposed", captor.is_some())
        .note(|| {
            let offered = match board.piece_at(offer.square) {
                Some(_) => owned_man(board, offer.square),
                None => "a pawn en passant".into(),
            };
            Note::new(format!("{} offers {offered}", ply.name()))
                .gist("an offer")
                .arrows(ply.from(), [ply.to()])
                .squares([offer.square])
        });
    is_piece
}

/// Reports what shallow searches think of the move. It returns whether that of two plies rejects
/// it.
fn report_rejection(ply: &Ply, found: &mut Findings) -> bool {
    let problem = ply.problem();
    let position = ply.before();
    let all = position.legal_moves();
    let loss = glance(ply, &all).zip(glance(ply, &[ply.played()]));
    let is_rejected = loss.is_some_and(|(best, own)| best - own >= REJECTED_CENTIPAWNS);
    if is_rejected {
        found.finding().count("rejected").note(|| {
            Note::new(format!("a search of two plies rejects {}", ply.name()))
                .gist("a move that looks wrong")
        });
    }
    if let Some((preferred, loss)) = misjudgement(ply) {
        let pawns = (f64::from(loss) / 100.0).min(MAX_APPARENT_LOSS);
        let finding = found.finding().count("overlooked");
        finding.amount("apparent-loss", pawns).note(|| {
            let preferred = problem.moves_name(position, &[preferred]);
            Note::new(format!(
                "at first the engine prefers {preferred} to {}",
                ply.name()
            ))
            .gist("a move that looks wrong")
        });
    }
    is_rejected
}

/// The move that the engine prefers in a moment, and by how many centipawns it then underrates this
/// one beside what a full search finds.
fn misjudgement(ply: &Ply) -> Option<(Move, i32)> {
    let problem = ply.problem();
    let best = problem.in_a_moment(ply.before(), &ply.before().legal_moves())?;
    if best.line[0] == ply.played() {
        return None;
    }
    let own = problem.in_a_moment(ply.before(), &[ply.played()])?;
    let choice = ply.choice()?;
    let real_loss = (choice.other.centipawns() - choice.played.centipawns()).max(0);
    let error = best.score.centipawns() - own.score.centipawns() - real_loss;
    (error >= OVERLOOKED_CENTIPAWNS).then_some((best.line[0], error))
}

/// Reports a move that forces nothing, or that goes backward. A way out of check is neither.
fn report_manner(ply: &Ply, found: &mut Findings) {
    let rank = |square: Square| ply.mover().relative_rank(square.rank());
    let is_quiet = !ply.after().is_check() && ply.problem().values().gain(ply.played()) == 0.0;
    let is_backward = rank(ply.to()) < rank(ply.from());
    let manner = match (is_quiet, is_backward) {
        _ if ply.before().is_check() => return,
        (true, true) => "a quiet retreat",
        (true, false) => "a quiet move",
        (false, true) => "a backward move",
        (false, false) => return,
    };
    let finding = found.finding().count_if("quiet", is_quiet);
    finding
        .count_if("backward", is_backward)
        .note(|| Note::new(format!("{} is {manner}", ply.name())).gist(manner));
}
