//! Finds the Excelsior: a pawn's whole march from its home square to promotion.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, owned_man};
use krasa::shakmaty::Rank;
use krasa::task::{Aim, Genre};

struct Excelsior;
krasa::register_motif!(Excelsior);

impl Motif for Excelsior {
    fn about(&self) -> About {
        About::new(
            "excelsior",
            Scope::Line,
            "A pawn goes all the way from its home square to promotion.",
        )
        .family(Family::Variations)
        .term(
            "points",
            "for each such pawn of the attacker's, or in help play of either side",
        )
        .includes(&["promotion"])
        .genres(Genre::ALL)
        .aims(Aim::ALL)
        .example("n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w", 5)
        .hit(
            "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w",
            "b4 Rc5+ bxc5 a2 c6 Bc7 cxb7 Bb8 bxa8=Q#",
            "White's pawn on b2 has gone all the way, to 5.bxa8=Q#.",
        )
        .miss(
            "n1rb4/1p3p1p/1p6/1R5K/8/4p1PN/1PP1R3/N6k w",
            "b4 Rxc2 Nxc2 Bc7 Rd5 Bxg3 Rd1+ Be1 Rdxe1#",
        )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let problem = line.mate().problem();
        let is_help_play = problem.solution().stipulation().genre().is_help();
        for ply in line.plies() {
            let side_counts = ply.is_attack() || is_help_play;
            if !side_counts || !ply.played().is_promotion() {
                continue;
            }
            let home = ply.home_of(ply.to());
            if ply.mover().relative_rank(home.rank()) == Rank::Second {
                found.finding().at(&ply).count("points").note(|| {
                    Note::new(format!(
                        "{} has gone all the way, to {}",
                        owned_man(problem.board(), home),
                        ply.name()
                    ))
                    .gist("Excelsior")
                    .arrows(home, [ply.to()])
                });
            }
        }
    }
}
