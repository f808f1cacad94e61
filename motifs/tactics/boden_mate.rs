use krasa::motif::{About, Findings, Line, Motif, Note, Scope, men};

struct BodenMate;
krasa::register_motif!(BodenMate);

impl Motif for BodenMate {
    fn about(&self) -> About {
        let description = "Two bishops mate on diagonals that cross, and no other man bears on \
                           the king or beside it.";
        About::new("boden-mate", Scope::Line, description)
            .term("points", "for the mate")
            .example("EXAMPLE", 0)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        if let Some(pair) = super::common::BishopPair::of(line)
            && pair.cross
        {
            found.finding().count("points").note(|| {
                Note::new(format!(
                    "{} give Boden's mate on crossing diagonals",
                    men(line.board(), pair.bishops)
                ))
                .arrows(pair.checker, [line.king()])
                .squares(pair.bishops)
            });
        }
    }
}
