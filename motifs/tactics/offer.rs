//! Finds material that the attacker leaves to be won, and that the defender declines.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, owned_man};
use krasa::shakmaty::{Bitboard, File, Position, Role, Square};

use super::material::{captured_value, net_capture_gain};

struct Offer;
krasa::register_motif!(Offer);

impl Motif for Offer {
    fn about(&self) -> About {
        let description = "The attacker leaves a piece, or puts a pawn, where the defender \
                           could win it, and in this line it is not taken.";
        About::new("offer", Scope::Line, description)
            .family(Family::Tactics)
            .term(
                "points",
                "for each point of material that was there to be won",
            )
            .example("5rk1/p3Qppp/1p3n2/4N3/r7/8/q4PPP/2R1R1K1 w", 4)
            .hit(
                "5rk1/p3Qppp/1p3n2/4N3/r7/8/q4PPP/2R1R1K1 w",
                "Qxf8+ Kxf8 Nd7+ Kg8 Rc8+ Ne8 Rexe8#",
                "2.Nd7+ leaves White's knight on d7 to be taken.",
            )
            .miss("6K1/1p6/P5pk/r6p/1R5P/8/8/8 w", "Rxb7 g5 Rb6#")
            .miss(
                "4rr2/1p5R/3p1p2/p2Bp3/P2bPkP1/1P5R/1P2K3/8 w",
                "Rg7 b5 Rf3#",
            )
            .miss("r7/r6p/6p1/Pp1k4/1p1pR3/3P4/2P3PP/4R1K1 w", "Re6 b3 R1e5#")
            .miss("6K1/8/P5pk/r6p/1R5P/8/8/8 w", "Rb7 g5 Rb6#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        // Men are told apart by their squares in the diagram. Each is reported once at most, and
        // not at all if the line captures it.
        let mut excluded = captured_attackers(line);
        for defence in line.plies().filter(|ply| !ply.is_attack()) {
            let Some(attack) = defence.previous() else {
                continue;
            };
            if let Some(Hanging { square, loss }) = largest_offer(&attack, excluded)
                && loss > 0.0
            {
                excluded.add(attack.home_of(square));
                found.finding().at(&attack).amount("points", loss).note(|| {
                    let offered = owned_man(attack.after().board(), square);
                    Note::new(format!("{} leaves {offered} to be taken", attack.name()))
                        .squares([square])
                });
            }
        }
    }
}

/// A man of the attacker's that the defender can capture.
struct Hanging {
    square: Square,
    /// What the attacker would lose, less what the last move captured.
    loss: f64,
}

/// The diagram squares of the men that the defender captures in this line.
fn captured_attackers(line: &Line) -> Bitboard {
    let mut homes = Bitboard::EMPTY;
    for ply in line.plies() {
        if !ply.is_attack()
            && ply.played().is_capture()
            && let Some(attack) = ply.previous()
        {
            homes.add(attack.home_of(ply.to()));
        }
    }
    homes
}

/// The man whose capture after `attack` would cost most, other than those from `excluded`.
fn largest_offer(attack: &Ply, excluded: Bitboard) -> Option<Hanging> {
    let problem = attack.problem();
    let gained = captured_value(problem, attack.played());
    let offers = attack
        .after()
        .capture_moves()
        .into_iter()
        .filter_map(|capture| {
            let square = capture.to();
            let home = attack.home_of(square);
            let is_stray_pawn = capture.capture() == Some(Role::Pawn) && square != attack.to();
            if excluded.contains(home) || is_stray_pawn {
                return None;
            }
            let loss = net_capture_gain(problem, attack.after(), capture, home) - gained;
            Some(Hanging { square, loss })
        });
    // Of equal offers, prefer the man that has just moved. Then go by the square as the attacker
    // sees it from his king's wing, so that both colours and a mirrored position choose alike.
    let king = attack.after().board().king_of(attack.mover());
    let is_on_queenside = king.is_some_and(|king| king.file() < File::E);
    let tie_break = |offer: &Hanging| {
        let square = offer.square;
        let relative_square = attack.mover().fold_wb(square, square.flip_vertical());
        let on_wing = if is_on_queenside {
            relative_square.flip_horizontal()
        } else {
            relative_square
        };
        (square == attack.to(), on_wing)
    };
    offers.max_by(|a, b| {
        a.loss
            .total_cmp(&b.loss)
            .then(tie_break(a).cmp(&tie_break(b)))
    })
}
