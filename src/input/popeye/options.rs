//! Parses what follows the command `Option`.

use shakmaty::{Bitboard, Square};

use super::words::{self, Language, Vocabulary, Words};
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
    /// It is a shortcut if a number follows it, and otherwise ignored.
    ShortcutWithNumber,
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
    (Effect::SetPlay, ["SetPlay", "Satzspiel", "Apparent"]),
    (
        Effect::WhiteToPlay,
        ["WhiteToPlay", "WeissBeginnt", "ApparentSeul"],
    ),
    (Effect::Duplex, ["Duplex", "Duplex", "Duplex"]),
    (
        Effect::HalfDuplex,
        ["HalfDuplex", "HalbDuplex", "DemiDuplex"],
    ),
    (Effect::EnPassant, ["EnPassant", "EnPassant", "EnPassant"]),
    (
        Effect::NoCastling,
        ["NoCastling", "KeineRochade", "SansRoquer"],
    ),
    (Effect::Ignored, ["Beep", "Pieps", "Bip"]),
    (Effect::Ignored, ["Defence", "Widerlegung", "Defense"]),
    (Effect::Ignored, ["GoalIsEnd", "ZielIstEnde", "ButEstFin"]),
    (
        Effect::ShortcutWithNumber,
        ["Intelligent", "Intelligent", "Intelligent"],
    ),
    (Effect::Ignored, ["MatesIn1", "MattsIn1", "MatsEn1"]),
    (Effect::Ignored, ["MaxTime", "MaxZeit", "MaxTemps"]),
    (Effect::Ignored, ["MoveNumbers", "Zugnummern", "Trace"]),
    (
        Effect::Ignored,
        ["MultiSolutions", "MehrereLoesungen", "MultiSolutions"],
    ),
    (Effect::Ignored, ["NoBoard", "OhneBrett", "SansEchiquier"]),
    (
        Effect::Ignored,
        [
            "NoShortVariations",
            "OhneKurzVarianten",
            "SansVariantesCourtes",
        ],
    ),
    (
        Effect::Ignored,
        ["NoSymmetry", "KeineSymmetrie", "NonSymetrique"],
    ),
    (Effect::Ignored, ["NoThreat", "OhneDrohung", "SansMenace"]),
    (Effect::Ignored, ["Search", "Suchen", "Search"]),
    (
        Effect::Ignored,
        ["SuppressGrid", "OhneGitter", "SansGrille"],
    ),
    (
        Effect::Ignored,
        [
            "TrivialTriesAvoid",
            "TrivialeFehlversucheUnterdruecken",
            "TrivialEssaiSupprimer",
        ],
    ),
    (Effect::Ignored, ["Try", "Verfuehrung", "Essais"]),
    (Effect::Ignored, ["Variations", "Varianten", "Variantes"]),
    (
        Effect::Ignored,
        ["WriteGrid", "ZeichneGitter", "AjouteGrille"],
    ),
    (
        Effect::Shortcut,
        [
            "KeepMatingPiece",
            "HalteMattsetzendenStein",
            "RetiensPieceMatante",
        ],
    ),
    (
        Effect::Shortcut,
        ["MaxFlightsquares", "MaxFluchtFelder", "MaxCasesFuites"],
    ),
    (
        Effect::Shortcut,
        ["MaxSolutions", "MaxLoesungen", "MaxSolutions"],
    ),
    (
        Effect::Shortcut,
        ["NonTrivial", "NichtTrivial", "NonTrivial"],
    ),
    (
        Effect::Shortcut,
        ["StartMoveNumber", "StartZugnummer", "EnRoute"],
    ),
    (
        Effect::Shortcut,
        [
            "StopOnShortSolutions",
            "StopNachKurzloesungen",
            "FinApresSolutionsCourtes",
        ],
    ),
    (Effect::Shortcut, ["Threat", "Drohung", "Menace"]),
    (
        Effect::Shortcut,
        ["UpToMoveNumber", "BisZugnummer", "JusquAuCoup"],
    ),
    (
        Effect::Unsupported,
        [
            "CastlingMutuallyExclusive",
            "RochadenGegenseitigAusschliessend",
            "RoquesMutuellementExclusifs",
        ],
    ),
    (Effect::Unsupported, ["NoBk", "OhneSk", "SansRN"]),
    (Effect::Unsupported, ["NoWk", "OhneWk", "SansRB"]),
    (
        Effect::Unsupported,
        ["NullMoves", "NullZuege", "CoupsVides"],
    ),
    (
        Effect::Unsupported,
        ["PostKeyPlay", "NachSchluessel", "ApresCle"],
    ),
    (Effect::Unsupported, ["Quodlibet", "Quodlibet", "Quodlibet"]),
    (
        Effect::Ignored,
        [
            "UnpublishedOption",
            "NichtPublizierteOption",
            "OptionNonPubliee",
        ],
    ),
];

/// Applies options to `statement`, up to the first word that is not an option.
pub fn parse_options(
    words: &mut Words,
    statement: &mut Statement,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    loop {
        let start = *words;
        let name = text::excerpt(words.peek().unwrap_or(""));
        let Some(effect) = words.next_keyword(OPTIONS) else {
            return Ok(());
        };
        // No option that krasa applies has numbers as arguments, so any are skipped.
        let is_number = |word: &str| word.chars().all(|c| c.is_ascii_digit() || ":-".contains(c));
        let has_number = std::iter::from_fn(|| words.next_if(is_number)).count() > 0;
        match effect {
            Effect::Ignored => {}
            Effect::ShortcutWithNumber if !has_number => {}
            Effect::Shortcut | Effect::ShortcutWithNumber => {
                warnings.push(Warning::OptionNotUsed(name));
            }
            Effect::Unsupported => {
                words.next_parsed(words::parse_squares);
                statement.refuse(Error::Unsupported(format!(
                    "krasa lacks the option `{name}`"
                )));
                statement.conditions.push(words.taken_since(start));
            }
            Effect::SetPlay => statement.set_play = true,
            Effect::WhiteToPlay => statement.white_to_play = true,
            Effect::Duplex | Effect::HalfDuplex if statement.duplex || statement.half_duplex => {
                let text =
                    format!("`{name}` is not used: as in Popeye, only the first duplex counts");
                warnings.push(Warning::Misplaced(text));
            }
            Effect::Duplex => statement.duplex = true,
            Effect::HalfDuplex => statement.half_duplex = true,
            Effect::NoCastling => {
                if statement.no_castling.any() {
                    let text = format!("as in Popeye, a second `{name}` replaces the first");
                    warnings.push(Warning::Misplaced(text));
                }
                statement.no_castling = Bitboard::from_iter(words.expect_squares(warnings)?);
            }
            Effect::EnPassant => {
                let passed = parse_double_step(words, warnings)?;
                if let Some(first) = statement.en_passant.replace(passed)
                    && first != passed
                {
                    let text =
                        format!("one pawn moved last, so {passed} replaces {first} in `{name}`");
                    warnings.push(Warning::Misplaced(text));
                }
            }
        }
    }
}

/// Parses the three squares of a pawn's double step, and returns the one that it passed. Old
/// versions of Popeye took that square alone.
fn parse_double_step(words: &mut Words, warnings: &mut Vec<Warning>) -> Result<Square, Error> {
    let squares = words.expect_squares(warnings)?;
    let ranks: Vec<char> = squares.iter().map(|square| square.rank().char()).collect();
    let is_one_file = squares
        .iter()
        .all(|square| square.file() == squares[0].file());
    match ranks[..] {
        ['2', '3', '4'] | ['7', '6', '5'] if is_one_file => Ok(squares[1]),
        ['3' | '6'] => {
            let text = "en passant is allowed, though Popeye needs all three squares of the pawn";
            warnings.push(Warning::UnlikePopeye(text.into()));
            Ok(squares[0])
        }
        _ => Err(Error::Input(
            "`EnPassant` needs the three squares of one pawn, as in g7g6g5".into(),
        )),
    }
}

/// Applies one item of Olive's list of options. Olive keeps fairy conditions in the same list,
/// so any word that is not an option is taken for one of those.
pub fn parse_olive_option(text: &str, statement: &mut Statement, warnings: &mut Vec<Warning>) {
    let mut words = Words::new(text, Language::English);
    if let Err(error) = parse_options(&mut words, statement, warnings) {
        statement.refuse(error);
    } else if words.peek().is_some() {
        statement.add_condition(words.rest.trim());
    }
}
