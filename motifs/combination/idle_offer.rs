//! Finds an offer that gains nothing, such as a book draw or a trap on the back rank.

use krasa::motif::{About, Choice, Family, Findings, Motif, Note, Ply, Scope};
use krasa::play::{Evidence, Play};
use krasa::shakmaty::Role;
use krasa::task::Aim;

/// Up to this lead, in centipawns, a player has no advantage to speak of.
const LEVEL_CENTIPAWNS: i32 = 50;
/// Two moves that differ by less than this are equally good.
const SAME_CENTIPAWNS: i32 = 20;

struct IdleOffer;
krasa::register_motif!(IdleOffer);

impl Motif for IdleOffer {
    fn about(&self) -> About {
        let description = "The first move offers more than a pawn, but by the engine or the \
                           tables it brings no advantage, and another move does as well.";
        About::new("idle-offer", Scope::Ply, description)
            .family(Family::Combinations)
            .term("points", "for such a move")
            .aims(Aim::OPEN)
            .example_play("r5k1/1R3ppp/p2r4/8/7P/P7/5PP1/4R1K1 w", "=", "Ra7")
            .hit(
                "r5k1/1R3ppp/p2r4/8/7P/P7/5PP1/4R1K1 w",
                "=: Ra7",
                "1.Ra7 gains nothing: it gives +0.31, and the best other move +0.36.",
            )
            .miss(
                "5rk1/1b3p1p/p1n1p1p1/2RqP1N1/Pr1P4/5N2/5PPP/2Q2RK1 b",
                "+: Nxd4",
            )
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let problem = ply.problem();
        // The sift of a game only guesses at the other moves, and would drop a saving sacrifice.
        let is_examined = |play: &Play| play.evidence != Evidence::Line;
        if ply.number() != 1 || !problem.play().is_some_and(is_examined) {
            return;
        }
        let offer = problem.values().en_prise(ply.before(), ply.played());
        if offer.is_none_or(|offer| offer.size <= problem.value(Role::Pawn)) {
            return;
        }
        if let Some(choice) = ply.choice().filter(gains_nothing) {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} gains nothing: it gives {}, and the best other move {}",
                    ply.name(),
                    choice.played,
                    choice.other
                ))
                .gist("an offer that gains nothing")
            });
        }
    }
}

fn gains_nothing(choice: &Choice) -> bool {
    let lead = choice.played.centipawns();
    lead <= LEVEL_CENTIPAWNS && lead - choice.other.centipawns() < SAME_CENTIPAWNS
}
