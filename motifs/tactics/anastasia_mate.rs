use krasa::motif::{About, Findings, Line, Motif, Note, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role, Square, attacks};

use super::common::checker;

struct AnastasiaMate;
krasa::register_motif!(AnastasiaMate);

impl Motif for AnastasiaMate {
    fn about(&self) -> About {
        let description = "A rook or queen mates along the a- or h-file. The king's own \
                           man stands beside it, and a knight takes the two squares next to \
                           that.";
        About::new("anastasia-mate", Scope::Line, description)
            .term("points", "for the mate")
            .example("8/4N1pk/8/8/8/3R4/8/K7 w", 1)
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let (board, king, mate) = (line.board(), line.king(), line.mate().after());
        let Some(checker) = checker(line, &[Role::Rook, Role::Queen]) else {
            return;
        };
        let field = attacks::king_attacks(king);
        let inner = field & !attacks::ray(checker, king);
        let wall = inner & attacks::rook_attacks(king, Bitboard::EMPTY) & mate.us();
        let covers = |knight: &Square| (inner & !wall).is_subset(attacks::knight_attacks(*knight));
        if field.count() == 5
            && checker.file() == king.file()
            && inner.count() == 3
            && wall.any()
            && let Some(knight) = (board.knights() & mate.them()).into_iter().find(covers)
        {
            found.finding().count("points").note(|| {
                let (mater, helper) = (owned_man(board, checker), man(board, knight));
                Note::new(format!(
                    "{mater} gives Anastasia's mate, while {helper} takes the flights"
                ))
                .arrows(checker, [king])
                .arrows(knight, inner & !wall)
            });
        }
    }
}
