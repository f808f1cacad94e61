use krasa::motif::{About, Findings, Motif, Note, Problem, Scope, Stage, owned_man};
use krasa::shakmaty::Role;

use super::common::{origin, plays, route};

struct Roman;
krasa::register_motif!(Roman);

impl Motif for Roman {
    fn about(&self) -> About {
        let description = "A plan fails at once to one defence by a piece. So that piece is first decoyed. From its \
            new square it can still parry the plan, but only at a new cost.";
        About::new("roman", Scope::Problem, description).term("points", "for the theme").example("@@", 4)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let tries = problem.phases().iter().filter(|phase| phase.stage() == Stage::Try);
        for play in plays(problem).filter(|play| !play.attack.threats.is_empty()) {
            let Some(decoy) = play.reply.map(|reply| reply.played).filter(|m| !matches!(m.role(), Role::Pawn | Role::King)) else { continue };
            let (plan, home) = (play.attack, play.phase.home_of(origin(decoy)));
            let parries_again = plan.variations.iter().any(|d| origin(d.played) == decoy.to() && d.played.to() != plan.played.to());
            let failure = tries.clone().find_map(|phase| {
                let (tried, refutation) = phase.attack().and_then(|tried| Some((tried, tried.refutation?)))?;
                let is_same_threat = tried.threats.iter().any(|old| plan.threats.iter().any(|new| route(new.played) == route(old.played)));
                let is_parry = origin(refutation) == home && refutation.to() != tried.played.to();
                (route(tried.played) == route(plan.played) && is_same_threat && is_parry).then_some((phase, refutation))
            });
            if let Some((tried, refutation)) = failure.filter(|_| parries_again) {
                return found.finding().count("points").note(|| {
                    let (parry, man) = (tried.defence_name(refutation), owned_man(problem.board(), home));
                    Note::new(format!("{} comes {parry}, so {man} is decoyed first: {}", tried.name(), play.name()))
                        .gist("Roman")
                        .arrows(origin(decoy), [decoy.to()])
                        .shown_by(play.shown_by())
                });
            }
        }
    }
}
