//! The men of a diagram in the notation of LaTeX's `diagram` package, which is German.

use indexmap::IndexSet;
use shakmaty::{Board, Square};

use crate::input::fairy_man::FairyMan;
use crate::input::posed::Posed;
use crate::task::Letters;

/// The grasshopper and the nightrider are always drawn as a queen and a knight upside down.
const USUAL_FIGURES: [(&str, &str); 2] = [("G", "DU"), ("N", "SU")];
/// The turned figures that stand for other fairy men, in the order in which they are handed out.
const SPARE_FIGURES: [&str; 13] = [
    "TU", "LU", "DL", "TL", "LL", "SL", "DR", "TR", "LR", "SR", "BU", "BL", "BR",
];
/// Olive's name for each side, with the package's letter.
const SIDES: [(&str, char); 3] = [("white", 'w'), ("black", 's'), ("neutral", 'n')];

/// The men, each as in `wKc8`. It is `None` if a fairy man cannot be drawn.
pub fn placements(board: &Board, posed: Option<&Posed>) -> Option<Vec<String>> {
    let mut placements = Vec::new();
    for (square, piece) in board {
        let side = piece.color.fold_wb('w', 's');
        placements.push(format!(
            "{side}{}{square}",
            Letters::GERMAN.letter(piece.role)
        ));
    }
    let mut unusual_names = IndexSet::new();
    for man in posed.iter().flat_map(|posed| &posed.fairy_men) {
        let (_, side) = SIDES.iter().find(|(name, _)| *name == man.side)?;
        let square: Square = man.square.parse().ok()?;
        let figure = match usual_figure(man).filter(|_| posed.is_some_and(|posed| posed.english)) {
            Some(figure) => figure,
            None => SPARE_FIGURES.get(unusual_names.insert_full(&man.name).0)?,
        };
        placements.push(format!("{side}{figure}{square}"));
    }
    (!placements.is_empty()).then_some(placements)
}

/// The figure for an English name that has its own. An attribute, such as `Royal`, changes none.
fn usual_figure(man: &FairyMan) -> Option<&'static str> {
    let letters = man.name.rsplit(' ').next()?;
    let orthodox = Letters::PROBLEMIST
        .role(letters)
        .map(|role| Letters::GERMAN.letter(role));
    let usual = USUAL_FIGURES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(letters));
    orthodox.or(usual.map(|&(_, figure)| figure))
}

/// How many men each side has, such as `7+5`, or `7+5+2` with neutral ones.
pub fn counts(placements: &[String]) -> String {
    let count = |(_, side): (&str, char)| {
        placements
            .iter()
            .filter(|man| man.starts_with(side))
            .count()
    };
    match SIDES.map(count) {
        [white, black, 0] => format!("{white}+{black}"),
        [white, black, neutral] => format!("{white}+{black}+{neutral}"),
    }
}

/// Names the fairy men, since their figures do not: `Ga1, Royal Qf3`.
pub fn legend(posed: &Posed) -> String {
    let names = posed
        .fairy_men
        .iter()
        .map(|man| format!("{}{}", man.name, man.square));
    names.collect::<Vec<_>>().join(", ")
}
