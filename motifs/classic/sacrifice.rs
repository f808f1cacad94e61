use krasa::motif::{About, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Position, Square};

struct Sacrifice;
krasa::register_motif!(Sacrifice);

impl Motif for Sacrifice {
    fn about(&self) -> About {
        let description = "The defender captures a man that the attacker has moved, and it is \
                           worth more than what it last captured. Found on the capturing ply.";
        About::new("sacrifice", Scope::Ply, description)
            .term("points", "for each point of material given up")
            .reach(Reach::Offer)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() {
            return;
        }
        let Some(victim) = ply.played().capture().filter(|_| !ply.is_attack()) else {
            return;
        };
        let square = victim_square(ply);
        let Some(offer) = ply.last_move_of(square) else {
            return;
        };
        let problem = ply.problem();
        let loss =
            problem.value(victim) - offer.played().capture().map_or(0.0, |r| problem.value(r));
        if loss > 0.0 {
            found
                .finding()
                .by(problem.attacker())
                .amount("points", loss)
                .note(|| {
                    let board = ply.before().board();
                    let (offered, taker) = (owned_man(board, square), man(board, ply.from()));
                    Note::new(format!("{offered} is sacrificed to {taker}"))
                        .squares([square, ply.from()])
                });
        }
    }

    /// As a player counts: any man that is taken, at what he was worth at first, less what he had
    /// just captured and what is won back at once.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        let (problem, plies): (_, Vec<Ply>) = (
            line.mate().problem(),
            line.plies().filter(|_| found.is_strict()).collect(),
        );
        let taken = |ply: &Ply| {
            ply.played()
                .capture()
                .map_or(0.0, |role| problem.value(role))
        };
        for [offer, capture, next] in plies
            .array_windows()
            .step_by(2)
            .filter(|[_, ply, _]| ply.played().is_capture())
        {
            let square = victim_square(capture);
            let worth = problem
                .board()
                .role_at(offer.home_of(square))
                .map_or(0.0, |role| problem.value(role));
            let [gained, regained] =
                [offer, next].map(|ply| if ply.to() == square { taken(ply) } else { 0.0 });
            if worth > gained + regained {
                found
                    .finding()
                    .at(offer)
                    .amount("points", worth - gained - regained)
                    .note(|| {
                        Note::new(format!(
                            "{} gives up {}",
                            offer.name(),
                            owned_man(offer.after().board(), square)
                        ))
                        .squares([square, capture.from()])
                    });
            }
        }
    }
}

fn victim_square(capture: &Ply) -> Square {
    let rank = if capture.played().is_en_passant() {
        capture.from()
    } else {
        capture.to()
    }
    .rank();
    Square::from_coords(capture.to().file(), rank)
}
