use krasa::motif::{About, Findings, Motif, Note, Ply, Scope, man};
use krasa::shakmaty::Position;

struct CheckingKey;
krasa::register_motif!(CheckingKey);

impl Motif for CheckingKey {
    fn about(&self) -> About {
        let description = "The key gives check, which leaves the defender little to think \
                           about.";
        About::new("checking-key", Scope::Ply, description)
            .term("points", "for the key")
            .example("EXAMPLE", 0)
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if ply.number() == 1 && ply.after().is_check() {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "the key, by {}, gives check",
                    man(ply.after().board(), ply.to())
                ))
                .arrows(ply.from(), [ply.to()])
            });
        }
    }
}
