//! `Option`.

use shakmaty::Bitboard;

use super::words::{Language, Vocabulary, Words};
use crate::error::Error;
use crate::input::statement::Terms;
use crate::input::warning::Warning;
use crate::text;

#[derive(Clone, Copy)]
enum Effect {
    /// It changes what Popeye prints, or how it goes about its work.
    Harmless,
    /// It makes Popeye pass over solutions. krasa finds them all.
    Shortcut,
    /// It changes the rules.
    Lacking,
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
    (Effect::Harmless, ["Beep", "Pieps"]),
    (Effect::Harmless, ["Defence", "Widerlegung"]),
    (Effect::Harmless, ["GoalIsEnd", "ZielIstEnde"]),
    (Effect::Harmless, ["Intelligent", "Intelligent"]),
    (Effect::Harmless, ["MatesIn1", "MattsIn1"]),
    (Effect::Harmless, ["MaxTime", "MaxZeit"]),
    (Effect::Harmless, ["MoveNumbers", "Zugnummern"]),
    (Effect::Harmless, ["MultiSolutions", "MehrereLoesungen"]),
    (Effect::Harmless, ["NoBoard", "OhneBrett"]),
    (Effect::Harmless, ["NoShortVariations", "OhneKurzVarianten"]),
    (Effect::Harmless, ["NoSymmetry", "KeineSymmetrie"]),
    (Effect::Harmless, ["NoThreat", "OhneDrohung"]),
    (Effect::Harmless, ["Search", "Suchen"]),
    (Effect::Harmless, ["SuppressGrid", "OhneGitter"]),
    (
        Effect::Harmless,
        ["TrivialTriesAvoid", "TrivialeFehlversucheUnterdruecken"],
    ),
    (Effect::Harmless, ["Try", "Verfuehrung"]),
    (Effect::Harmless, ["Variations", "Varianten"]),
    (Effect::Harmless, ["WriteGrid", "ZeichneGitter"]),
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
        Effect::Lacking,
        [
            "CastlingMutuallyExclusive",
            "RochadenGegenseitigAusschliessend",
        ],
    ),
    (Effect::Lacking, ["LastCapture", "LetzterSchlag"]),
    (Effect::Lacking, ["NoBk", "OhneSk"]),
    (Effect::Lacking, ["NoWk", "OhneWk"]),
    (Effect::Lacking, ["NullMoves", "NullZuege"]),
    (Effect::Lacking, ["PostKeyPlay", "NachSchluessel"]),
    (Effect::Lacking, ["Quodlibet", "Quodlibet"]),
    (
        Effect::Lacking,
        ["UnpublishedOption", "NichtPublizierteOption"],
    ),
];

/// Reads options for as long as the words are such.
pub fn options(
    words: &mut Words,
    terms: &mut Terms,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    loop {
        let name = text::excerpt({ *words }.next().unwrap_or(""));
        match words.keyword(OPTIONS) {
            None => return Ok(()),
            Some(Effect::Harmless) => {}
            Some(Effect::Shortcut) => warnings.push(Warning::OptionNotUsed(name)),
            Some(Effect::Lacking) => {
                return Err(Error::Unsupported(format!(
                    "krasa lacks the option `{name}`"
                )));
            }
            Some(Effect::SetPlay) => terms.set_play = true,
            Some(Effect::WhiteToPlay) => terms.white_to_play = true,
            Some(Effect::Duplex) => terms.duplex = true,
            Some(Effect::HalfDuplex) => terms.half_duplex = true,
            Some(Effect::NoCastling) => terms.no_castling = Bitboard::from_iter(words.squares()?),
            Some(Effect::EnPassant) => match words.squares()?[..] {
                [passed] | [_, passed, _] => terms.en_passant = Some(passed),
                _ => {
                    let cause = "`EnPassant` needs the three squares of one pawn, as in g7g6g5";
                    return Err(Error::Input(cause.into()));
                }
            },
        }
        let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || ":-".contains(c));
        while words.take(|word| is_number(word).then_some(())).is_some() {}
    }
}

/// An item of Olive's list, where fairy conditions stand among the options.
pub fn read_options(
    text: &str,
    terms: &mut Terms,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    let mut words = Words {
        rest: text,
        language: Language::English,
    };
    options(&mut words, terms, warnings)?;
    match words.next() {
        Some(_) => Err(Error::Unsupported(format!(
            "`{}` is not orthodox chess",
            text::excerpt(text)
        ))),
        None => Ok(()),
    }
}
