//! Finds Anastasia's mate: a rook or queen on the edge file, with a knight taking the flights.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Reach, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Position, Role, Square, attacks};

use super::common::direct_checker;

struct AnastasiaMate;
krasa::register_motif!(AnastasiaMate);

impl Motif for AnastasiaMate {
    fn about(&self) -> About {
        let description = "A rook or queen mates along the a- or h-file. The king's own man \
                           stands beside it, and a knight takes the two squares next to that.";
        About::new("anastasia-mate", Scope::Line, description)
            .title("Anastasia's mate")
            .family(Family::NamedMates)
            .term("points", "for the mate")
            .reach(Reach::Ply)
            .example("8/4N1pk/8/8/8/3R4/8/K7 w", 1)
            .hit(
                "8/4N1pk/8/8/8/3R4/8/K7 w",
                "Rh3#",
                "White's rook on h3 gives Anastasia's mate, while the knight on e7 takes the \
                 flights.",
            )
            .miss("8/5Bpk/8/8/8/3R4/8/K7 w", "Rh3#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let Some(checker) = direct_checker(line, &[Role::Rook, Role::Queen]) else {
            return;
        };
        let board = line.board();
        let king = line.king();
        let position = line.mate().after();
        let king_field = attacks::king_attacks(king);
        let off_check_line = king_field & !attacks::ray(checker, king);
        let is_along_edge_file =
            king_field.count() == 5 && checker.file() == king.file() && off_check_line.count() == 3;
        let blocker = off_check_line & attacks::rook_attacks(king, Bitboard::EMPTY) & position.us();
        if !is_along_edge_file || blocker.is_empty() {
            return;
        }
        let flights = off_check_line & !blocker;
        let knights = board.knights() & position.them();
        let guards_flights = |&knight: &Square| flights.is_subset(attacks::knight_attacks(knight));
        if let Some(knight) = knights.into_iter().find(guards_flights) {
            found.finding().count("points").note(|| {
                let mater = owned_man(board, checker);
                let guard = man(board, knight);
                Note::new(format!(
                    "{mater} gives Anastasia's mate, while {guard} takes the flights"
                ))
                .arrows(checker, [king])
                .arrows(knight, flights)
            });
        }
    }
}
