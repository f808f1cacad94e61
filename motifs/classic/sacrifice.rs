use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::{Position, Square};

struct Sacrifice;
krasa::register_motif!(Sacrifice);

impl Motif for Sacrifice {
    fn about(&self) -> About {
        let description = "The defender captures a man that the attacker has moved, and it is \
                           worth more than what it last captured. Found on the capturing ply.";
        About::new("sacrifice", Scope::Ply, description)
            .term("points", "for each point of material given up")
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let Some(victim) = ply.played().capture().filter(|_| !ply.is_attack()) else { return };
        let rank = if ply.played().is_en_passant() { ply.from().rank() } else { ply.to().rank() };
        let square = Square::from_coords(ply.to().file(), rank);
        let Some(offer) = ply.last_move_of(square) else { return };
        let problem = ply.problem();
        let loss =
            problem.value(victim) - offer.played().capture().map_or(0.0, |r| problem.value(r));
        if loss > 0.0 {
            found.finding().by(problem.attacker()).amount("points", loss).note(|| {
                let board = ply.before().board();
                let (offered, taker) = (owned_man(board, square), man(board, ply.from()));
                Note::new(format!("{offered} is sacrificed to {taker}"))
                    .squares([square, ply.from()])
            });
        }
    }
}
