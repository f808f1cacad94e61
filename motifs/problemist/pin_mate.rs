//! Finds a mate that a pinned defender could otherwise parry.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Scope, man, owned_man, pins};
use krasa::shakmaty::{Chess, Position, Square};
use krasa::task::{Aim, Genre};

struct PinMate;
krasa::register_motif!(PinMate);

impl Motif for PinMate {
    fn about(&self) -> About {
        let description = "The mate holds only because a defender is pinned.";
        About::new("pin-mate", Scope::Line, description)
            .title("Pin-mate")
            .family(Family::MatePictures)
            .term("points", "for each needed pin")
            .term(
                "self-pin",
                "besides, if a move of the defender's made the pin",
            )
            .term_title("self-pin", "Pin-mate after a self-pin")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("1k6/RNb5/K1R5/8/8/8/8/8 w", 2)
            .hit(
                "1k6/RNb5/K1R5/8/8/8/8/8 w",
                "Nc5 Kc8 Ra8#",
                "Black's bishop on c7 cannot help, for the rook on c6 pins it.",
            )
            .miss("1k6/RNp5/K1R5/8/8/8/8/8 w", "Nc5 Kc8 Ra8#")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        for &(pinned, pinner) in line.picture().needed_pins() {
            let finding = found.finding().count("points");
            finding
                .count_if("self-pin", is_self_pin(line, pinned))
                .note(|| {
                    Note::new(format!(
                        "{} cannot help, for {} pins it",
                        owned_man(line.board(), pinned),
                        man(line.board(), pinner)
                    ))
                    .arrows(pinner, [line.king()])
                    .squares([pinned])
                });
        }
    }
}

/// Whether the pin of the man on `square` that lasts to the end began with a move of his own side.
fn is_self_pin(line: &Line, square: Square) -> bool {
    let defender = line.picture().mated();
    let is_pinned = |position: &Chess| {
        let pins = pins(position.board(), defender);
        pins.iter().any(|&(pinned, _)| pinned == square)
    };
    let pinning = line.plies().filter(|ply| !is_pinned(ply.before())).last();
    pinning.is_some_and(|ply| ply.mover() == defender)
}
