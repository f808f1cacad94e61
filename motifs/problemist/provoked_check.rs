use krasa::motif::{About, Findings, Line, Motif, Note, Scope};
use krasa::shakmaty::Position;

struct ProvokedCheck;
krasa::register_motif!(ProvokedCheck);

impl Motif for ProvokedCheck {
    fn about(&self) -> About {
        let description = "The attacker lets his own king be checked on the way to mate.";
        About::new("provoked-check", Scope::Line, description)
            .term("points", "for each check")
            .example("5K1k/5Q1B/6r1/8/8/8/8/8 w", 2)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for check in line
            .plies()
            .filter(|ply| !ply.is_attack() && ply.after().is_check())
        {
            found
                .finding()
                .at(&check)
                .by(line.mate().mover())
                .count("points")
                .note(|| {
                    Note::new(format!("the attacker has allowed {}", check.name()))
                        .squares(check.after().checkers())
                });
        }
    }
}
