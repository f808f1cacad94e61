//! A problem as a record states it, and the positions that follow from that.

use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square};

use super::prose;
use super::reading::ReadOptions;
use super::record::{Content, Intent, Part, Twin};
use super::stored::DUPLEX_LABEL;
use super::warning::{Warning, position_with_warnings};
use crate::error::Error;
use crate::task::Change;
use crate::task::Diagram;
use crate::task::MoveReader;
use crate::task::{Genre, Stipulation};

pub const MAX_TWINS: usize = 100;

/// What makes one twin.
#[derive(Clone, Debug, Default)]
pub struct Twinning {
    /// Whether it starts from the twin before it, and not from the diagram.
    pub is_continued: bool,
    pub changes: Vec<Change>,
    /// It holds for the later twins too.
    pub stipulation: Option<Stipulation>,
}

/// What a record says besides its men.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub stipulation: Option<Stipulation>,
    pub twins: Vec<Result<Twinning, Error>>,
    /// The diagram itself is not solved: the first twin is part a.
    pub is_zero_position: bool,
    pub duplex: bool,
    /// Only the other side's part of a duplex is solved.
    pub half_duplex: bool,
    /// Help play loses its first ply.
    pub white_to_play: bool,
    pub set_play: bool,
    pub no_castling: Bitboard,
    pub en_passant: Option<Square>,
    pub solutions: Option<u32>,
    /// The record's own solution: one line, alternative keys, or free text.
    pub line: Option<String>,
    pub keys: Option<String>,
    pub prose: Option<String>,
}

impl Terms {
    pub fn realise(
        mut self,
        mut diagram: Diagram,
        reading: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<Content, Error> {
        if self.twins.len() > MAX_TWINS {
            return Err(Error::Input(format!(
                "there are more than {MAX_TWINS} twins"
            )));
        }
        self.solutions = reading.solutions.or(self.solutions);
        let barred = |square: Square| match square.file() {
            shakmaty::File::E => Bitboard::from(square.rank()),
            _ => square.into(),
        };
        diagram.setup.castling_rights &= !self
            .no_castling
            .into_iter()
            .flat_map(barred)
            .collect::<Bitboard>();
        diagram.setup.ep_square = self.en_passant.or(diagram.setup.ep_square);

        let mut stipulation = reading.stipulation.or(self.stipulation);
        let given = (!self.is_zero_position).then(|| Ok(Twinning::default()));
        let (mut latest, mut parts) = (Ok(diagram.clone()), Vec::new());
        for (index, twinning) in given.iter().chain(&self.twins).enumerate() {
            let twinning = twinning.clone();
            latest = twinning.clone().and_then(|twinning| {
                stipulation = twinning.stipulation.or(stipulation);
                twinning.applied(if twinning.is_continued {
                    latest?
                } else {
                    diagram.clone()
                })
            });
            let (label, change) = (
                label(index),
                twinning.map(|t| t.in_words()).unwrap_or_default(),
            );
            if index > 0 && change.trim_start_matches("continued").is_empty() && latest.is_ok() {
                warnings.push(Warning::TwinWithoutChange(label.clone()));
            }
            let mut part = |is_swapped: bool, label: &str| {
                let mut ignored = Vec::new();
                let warnings = if index == 0 && !is_swapped {
                    &mut *warnings
                } else {
                    &mut ignored
                };
                let mut part = self.part(
                    latest.as_ref().map_err(Error::clone)?,
                    stipulation,
                    is_swapped,
                    warnings,
                )?;
                if !is_swapped {
                    self.add_solution(&mut part, label, reading, warnings);
                }
                Ok(part)
            };
            parts.push(Twin {
                part: part(self.half_duplex, &label),
                label: label.clone(),
                change,
                is_duplex: false,
            });
            if self.duplex || reading.duplex {
                let label = if self.twins.is_empty() {
                    DUPLEX_LABEL.into()
                } else {
                    label + " " + DUPLEX_LABEL
                };
                parts.push(Twin {
                    part: part(!self.half_duplex, ""),
                    label,
                    change: String::new(),
                    is_duplex: true,
                });
            }
        }
        let first = parts.drain(..1.min(parts.len())).next();
        let first = first
            .ok_or_else(|| Error::Input("a zero position needs twins".into()))?
            .part?;
        Ok(Content {
            twins: parts,
            ..Content::problem(first)
        })
    }

    fn part(
        &self,
        diagram: &Diagram,
        mut stipulation: Option<Stipulation>,
        is_swapped: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Part, Error> {
        let mut first = diagram.first(stipulation) ^ is_swapped;
        if self.white_to_play
            && let Some(help) = stipulation.filter(|s| s.genre().is_help() && s.plies() % 2 == 0)
            && (help.genre() == Genre::Help || help.plies() > 2)
        {
            (stipulation, first) = (Some(help.with_plies(help.plies() as u8 - 1)), !first);
        }
        let mut part = Part::new(
            position_with_warnings(diagram, first, warnings)?,
            stipulation,
            Vec::new(),
        );
        part.intent = Intent {
            keys: Vec::new(),
            solutions: self.solutions,
            set_play: self.set_play,
        };
        Ok(part)
    }

    /// What cannot be played of a record's own solution is left out, with a warning.
    fn add_solution(
        &self,
        part: &mut Part,
        label: &str,
        reading: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) {
        if let Some(text) = &self.prose {
            return add_prose(part, prose::of_twin(text, label), reading, warnings);
        } else if label != "a" {
            return;
        }
        let mut read = |text: &str| {
            let (moves, fault) = MoveReader::new(reading.letters).line(&part.position, text);
            warnings.extend(fault.map(Warning::SolutionCutShort));
            moves
        };
        let keys: Vec<Move> = self
            .keys
            .iter()
            .flat_map(|keys| keys.split_whitespace())
            .flat_map(&mut read)
            .collect();
        let only_key = || {
            if keys.len() == 1 {
                keys.clone()
            } else {
                Vec::new()
            }
        };
        part.moves = self.line.as_deref().map_or_else(only_key, read);
        part.intent.keys = if keys.is_empty() {
            part.moves.iter().take(1).copied().collect()
        } else {
            keys
        };
    }
}

fn add_prose(part: &mut Part, text: &str, reading: &ReadOptions, warnings: &mut Vec<Warning>) {
    let reader = MoveReader::new(reading.letters);
    if let Some(help) = part
        .stipulation
        .filter(|stipulation| stipulation.genre().is_help())
    {
        let lines = prose::help_lines(&part.position, text, help, reader);
        part.intent.solutions = part.intent.solutions.or(Some(lines.len().max(1) as u32));
        part.moves = lines.into_iter().next().unwrap_or_default();
    } else if let Some((key, mut reader)) = prose::key(text).zip(Some(reader))
        && let Err(fault) = reader.read(&part.position, key)
    {
        match with_en_passant(&part.position, key, reader) {
            Some(position) => {
                part.position = position;
                warnings.push(Warning::EnPassantKey);
                add_prose(part, text, reading, warnings);
            }
            None => warnings.push(Warning::UnplayableKey(
                fault.into_error(format!("`{}`, {fault}", crate::text::excerpt(key))),
            )),
        }
    } else {
        part.moves = prose::first_variation(&part.position, text, reader);
    }
    part.intent.keys = part.moves.iter().take(1).copied().collect();
}

/// The position with the right that this key needs to take en passant.
fn with_en_passant(position: &Chess, key: &str, mut reader: MoveReader) -> Option<Chess> {
    let side: Color = position.turn();
    let pawns = position.board().by_piece(Role::Pawn.of(!side));
    (pawns & side.relative_rank(shakmaty::Rank::Fifth))
        .into_iter()
        .find_map(|pawn| {
            let mut setup = position.to_setup(shakmaty::EnPassantMode::Legal);
            setup.ep_square = pawn.offset(side.fold_wb(8, -8));
            let mode = position.castles().mode();
            let position = crate::task::position::from_setup(setup, mode, &mut Vec::new()).ok()?;
            reader
                .read(&position, key)
                .is_ok_and(Move::is_en_passant)
                .then_some(position)
        })
}

/// a to z, then z1, z2 and so on.
fn label(index: usize) -> String {
    match u8::try_from(index) {
        Ok(index @ ..26) => char::from(b'a' + index).to_string(),
        _ => format!("z{}", index - 25),
    }
}

impl Twinning {
    fn applied(&self, mut diagram: Diagram) -> Result<Diagram, Error> {
        for change in &self.changes {
            diagram.setup.board = change.apply(&diagram.setup.board)?;
        }
        Ok(diagram)
    }

    fn in_words(&self) -> String {
        let words = (self
            .is_continued
            .then(|| "continued".to_owned())
            .into_iter())
        .chain(self.changes.iter().map(Change::to_string))
        .chain(
            self.stipulation
                .map(|stipulation| format!("stipulation {stipulation}")),
        );
        words.collect::<Vec<_>>().join(" ")
    }
}

/// `2`, or `2.1.1.1` as help play counts its branches.
pub fn intended_solutions(text: &str) -> Option<u32> {
    let counts = text
        .split(['.', ';', '+', ' '])
        .map_while(|count| count.parse::<u32>().ok());
    counts
        .reduce(u32::saturating_mul)
        .filter(|&count| count > 0)
}

/// "Mate in 3" or "helpmate in 2" somewhere in a title.
pub fn stipulation_in(title: &str) -> Option<Stipulation> {
    let title = title.to_lowercase();
    let (before, after) = title.split_once("mate in ")?;
    let length = after
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?
        .trim_end_matches('.');
    let before = before.trim_end_matches([' ', '-']);
    let kinds = [
        "helpself",
        "helpstale",
        "selfstale",
        "help",
        "self",
        "reflex",
        "stale",
    ];
    let kind = kinds
        .into_iter()
        .find(|kind| before.ends_with(kind))
        .unwrap_or("");
    format!("{kind}mate in {length}").parse().ok()
}
