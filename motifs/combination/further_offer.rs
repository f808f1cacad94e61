//! Finds the offers with which a combination goes on after its first move.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role};
use krasa::task::Aim;

/// More offers than this add nothing to the effect.
const MAX_OFFERS: usize = 3;

struct FurtherOffer;
krasa::register_motif!(FurtherOffer);

impl Motif for FurtherOffer {
    fn about(&self) -> About {
        let description = "After his first move, the attacker offers a piece, taken or not, for \
                           which he gets nothing as good at once.";
        About::new("further-offer", Scope::Line, description)
            .family(Family::Combinations)
            .term("points", "for each piece, up to three")
            .term("size", "for each point of material that is offered")
            .term_title("size", "Size of a further offer")
            .aims(Aim::OPEN)
            .example_play(
                "2rr2k1/1b3ppp/pb2p3/1p2P3/1P2BPnq/P1N3P1/1B2Q2P/R4R1K b",
                "+",
                "Rxc3 gxh4 Rd2 Qxd2 Bxe4+ Qg2 Rh3",
            )
            .hit(
                "2rr2k1/1b3ppp/pb2p3/1p2P3/1P2BPnq/P1N3P1/1B2Q2P/R4R1K b",
                "+: Rxc3 gxh4 Rd2 Qxd2 Bxe4+ Qg2 Rh3",
                "2...Rd2 offers Black's rook on d2.",
            )
            .miss(
                "2rr2k1/1b3ppp/pb2p3/1p2P3/1P2BPnq/P1N3P1/1B2Q2P/R4R1K b",
                "+: Rxc3 Bxc3 Bxe4+ Qxe4 Qxh2#",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        // The men that have been offered, by their squares in the diagram.
        let mut offered = Bitboard::EMPTY;
        let mut count = 0;
        for attack in line.plies().step_by(2) {
            let problem = attack.problem();
            let offer = problem.values().offer(attack.before(), attack.played());
            let Some(offer) = offer.filter(|offer| offer.size > problem.value(Role::Pawn)) else {
                continue;
            };
            let is_new = offered.insert(attack.home_of(offer.square));
            // A way out of check that leaves a man hanging is no offer.
            let is_free = attack.number() > 1 && !attack.before().is_check();
            if !is_new || !is_free || count == MAX_OFFERS || !attack.is_sound() {
                continue;
            }
            count += 1;
            let finding = found.finding().at(&attack).count("points");
            finding.amount("size", offer.size).note(|| {
                let man = owned_man(attack.after().board(), offer.square);
                Note::new(format!("{} offers {man}", attack.name()))
                    .gist("a further offer")
                    .squares([offer.square])
            });
        }
    }
}
