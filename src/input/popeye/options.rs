//! Parses what follows the command `Option`.

use shakmaty::Bitboard;

use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::statement::Statement;
use crate::input::warning::Warning;
use crate::text;

/// What an option of Popeye's means to krasa.
#[derive(Clone, Copy)]
enum Effect {
    /// It changes what Popeye prints, or how it goes about its work.
    Ignored,
    /// It makes Popeye pass over solutions. krasa finds them all.
    Shortcut,
    /// It changes the rules in a way that krasa does not have.
    Unsupported,
    SetPlay,
    WhiteToPlay,
    Duplex,
    HalfDuplex,
    EnPassant,
    NoCastling,
}

const OPTIONS: &Vocabulary<Effect> = &[
    (Effect::SetPlay, ["SetPlay", "Satzspiel"]),
    (Effect::WhiteToPlay, ["WhiteToPlay", "WeissBeginnt"]),
    (Effect::Duplex, ["Duplex", "Duplex"]),
    (Effect::HalfDuplex, ["HalfDuplex", "HalbDuplex"]),
    (Effect::EnPassant, ["EnPassant", "EnPassant"]),
    (Effect::NoCastling, ["NoCastling", "KeineRochade"]),
    (Effect::Ignored, ["Beep", "Pieps"]),
    (Effect::Ignored, ["Defence", "Widerlegung"]),
    (Effect::Ignored, ["GoalIsEnd", "ZielIstEnde"]),
    (Effect::Ignored, ["Intelligent", "Intelligent"]),
    (Effect::Ignored, ["MatesIn1", "MattsIn1"]),
    (Effect::Ignored, ["MaxTime", "MaxZeit"]),
    (Effect::Ignored, ["MoveNumbers", "Zugnummern"]),
    (Effect::Ignored, ["MultiSolutions", "MehrereLoesungen"]),
    (Effect::Ignored, ["NoBoard", "OhneBrett"]),
    (Effect::Ignored, ["NoShortVariations", "OhneKurzVarianten"]),
    (Effect::Ignored, ["NoSymmetry", "KeineSymmetrie"]),
    (Effect::Ignored, ["NoThreat", "OhneDrohung"]),
    (Effect::Ignored, ["Search", "Suchen"]),
    (Effect::Ignored, ["SuppressGrid", "OhneGitter"]),
    (
        Effect::Ignored,
        ["TrivialTriesAvoid", "TrivialeFehlversucheUnterdruecken"],
    ),
    (Effect::Ignored, ["Try", "Verfuehrung"]),
    (Effect::Ignored, ["Variations", "Varianten"]),
    (Effect::Ignored, ["WriteGrid", "ZeichneGitter"]),
    (
        Effect::Shortcut,
        ["KeepMatingPiece", "HalteMattsetzendenStein"],
    ),
    (Effect::Shortcut, ["MaxFlightsquares", "MaxFluchtFelder"]),
    (Effect::Shortcut, ["MaxSolutions", "MaxLoesungen"]),
    (Effect::Shortcut, ["NonTrivial", "NichtTrivial"]),
    (Effect::Shortcut, ["StartMoveNumber", "StartZugnummer"]),
    (
        Effect::Shortcut,
        ["StopOnShortSolutions", "StopNachKurzloesungen"],
    ),
    (Effect::Shortcut, ["Threat", "Drohung"]),
    (Effect::Shortcut, ["UpToMoveNumber", "BisZugnummer"]),
    (
        Effect::Unsupported,
        [
            "CastlingMutuallyExclusive",
            "RochadenGegenseitigAusschliessend",
        ],
    ),
    (Effect::Unsupported, ["LastCapture", "LetzterSchlag"]),
    (Effect::Unsupported, ["NoBk", "OhneSk"]),
    (Effect::Unsupported, ["NoWk", "OhneWk"]),
    (Effect::Unsupported, ["NullMoves", "NullZuege"]),
    (Effect::Unsupported, ["PostKeyPlay", "NachSchluessel"]),
    (Effect::Unsupported, ["Quodlibet", "Quodlibet"]),
    (
        Effect::Unsupported,
        ["UnpublishedOption", "NichtPublizierteOption"],
    ),
];

/// Applies options to `statement`, up to the first word that is not an option.
pub fn parse_options(
    words: &mut Words,
    statement: &mut Statement,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    loop {
        let name = text::excerpt(words.peek().unwrap_or(""));
        match words.next_keyword(OPTIONS) {
            None => return Ok(()),
            Some(Effect::Ignored) => {}
            Some(Effect::Shortcut) => warnings.push(Warning::OptionNotUsed(name)),
            Some(Effect::Unsupported) => {
                return Err(Error::Unsupported(format!(
                    "krasa lacks the option `{name}`"
                )));
            }
            Some(Effect::SetPlay) => statement.set_play = true,
            Some(Effect::WhiteToPlay) => statement.white_to_play = true,
            Some(Effect::Duplex) => statement.duplex = true,
            Some(Effect::HalfDuplex) => statement.half_duplex = true,
            Some(Effect::NoCastling) => {
                statement.no_castling = Bitboard::from_iter(words.expect_squares()?)
            }
            Some(Effect::EnPassant) => match words.expect_squares()?[..] {
                // The square that the pawn passed stands alone, or between its origin and
                // destination.
                [passed] | [_, passed, _] => statement.en_passant = Some(passed),
                _ => {
                    let cause = "`EnPassant` needs the three squares of one pawn, as in g7g6g5";
                    return Err(Error::Input(cause.into()));
                }
            },
        }
        // No option that krasa applies has numbers as arguments, so any are skipped.
        let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || ":-".contains(c));
        while words.next_if(is_number).is_some() {}
    }
}

/// Applies one item of Olive's list of options. Olive keeps fairy conditions in the same list,
/// so any word that is not an option is taken for one of those.
pub fn parse_olive_option(
    text: &str,
    statement: &mut Statement,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    let mut words = Words::new(text, Language::English);
    parse_options(&mut words, statement, warnings)?;
    match words.next() {
        Some(_) => Err(Error::Unsupported(format!(
            "`{}` is not orthodox chess",
            text::excerpt(text)
        ))),
        None => Ok(()),
    }
}
