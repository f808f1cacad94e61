//! The options that give `compose` a scheme.

use serde::Deserialize;
use shakmaty::{Bitboard, Color, Piece, Role};

use super::common::CommonOptions;
use super::values;
use crate::compose::{Line, Scheme, SchemePart, line_reader};
use crate::error::{Error, OptionError};
use crate::input::popeye;
use crate::input::twinning::TwinLabel;
use crate::task::{Change, Diagram, Letters, Stipulation};
use crate::text;

/// The most parts of a problem that is composed, and the most solutions of each.
const MAX_PARTS: u8 = 8;
const MAX_SOLUTIONS: u32 = 8;
const MAX_LINES: usize = 100;

/// The men and the play that a new problem must have.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(next_help_heading = "The scheme"))]
pub struct SchemeOptions {
    /// The men that stay, as a FEN or a list such as "White Qd1 Black Kd5 Rd8"; kings may be missing
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEN"))]
    pub from: Option<String>,
    /// A line that they must play, such as "1.Qe2 Rd6 2.Qe4#"; or a threat, a try or set play; repeatable
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "LINE", allow_hyphen_values = true)
    )]
    pub play: Vec<String>,
    /// Squares that stay empty and kinds of men that are not added, such as a1,Q,p; capitals are White's
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    pub forbid: Vec<String>,
    /// Let the scheme stand anywhere on the board
    #[cfg_attr(feature = "cli", arg(long))]
    pub shift: bool,
    /// So many parts, the diagram included; a twin that --twin does not give moves one man
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub parts: Option<u8>,
}

impl SchemeOptions {
    /// The scheme in each place where it may stand. `common` gives its twins and their solutions. A
    /// part for which it gives none has `usual_solutions`, or as many as it has lines for.
    pub(crate) fn placements(
        &self,
        stipulation: Stipulation,
        common: &CommonOptions,
        usual_solutions: usize,
    ) -> Result<Vec<Scheme>, Error> {
        self.validate(common)?;
        let mut scheme = Scheme::new(stipulation);
        if let Some(text) = &self.from {
            let diagram = read_men(text).map_err(|cause| OptionError::invalid("from", cause))?;
            scheme.parts[0].turn = diagram.first_to_move(Some(stipulation));
            scheme.men = diagram.setup.board;
        }
        (scheme.empty, scheme.forbidden) = parse_forbidden(&self.forbid)?;
        if let Some(square) = (scheme.empty & scheme.men.occupied()).first() {
            let cause = format!("one of the scheme's men stands on {square}");
            return Err(OptionError::invalid("forbid", cause).into());
        }
        let stated_solutions = add_twins(common, &mut scheme)?;
        let lines: Vec<(usize, &str)> = self
            .play
            .iter()
            .map(|text| line_reader::split_off_part(text))
            .collect();
        let named_parts = lines.iter().map(|(part, _)| part + 1).max().unwrap_or(1);
        let part_count = self
            .parts
            .map_or(named_parts.min(MAX_PARTS.into()), usize::from);
        while scheme.parts.len() < part_count {
            scheme.parts.push(SchemePart {
                changes: None,
                ..scheme.parts[0].clone()
            });
        }
        if common.duplex {
            scheme.parts.push(SchemePart {
                turn: !scheme.parts[0].turn,
                ..scheme.parts[0].clone()
            });
        }
        for (written, (part, text)) in self.play.iter().zip(lines) {
            add_line(text, part, common.input_letters, &mut scheme).map_err(|cause| {
                OptionError::invalid("play", format!("in `{}`, {cause}", text::excerpt(written)))
            })?;
        }
        let usual_solutions = if scheme.parts.len() > 1 {
            1
        } else {
            usual_solutions
        };
        for (index, part) in scheme.parts.iter_mut().enumerate() {
            let stated = stated_solutions
                .get(index)
                .copied()
                .flatten()
                .or(common.solutions);
            part.solutions = solution_count(part, stated, usual_solutions)?;
        }
        scheme.keep_paths_empty(&scheme.men.clone());
        scheme.may_shift = self.shift;
        Ok(scheme.placements())
    }

    fn validate(&self, common: &CommonOptions) -> Result<(), OptionError> {
        OptionError::check_range("parts", self.parts, 1..=MAX_PARTS)?;
        OptionError::check_range("solutions", common.solutions, 1..=MAX_SOLUTIONS)?;
        let has_twins = !common.twin.is_empty();
        if common.twin.len() >= self.parts.unwrap_or(MAX_PARTS).into() {
            let parts = self.parts.unwrap_or(MAX_PARTS);
            let cause = format!(
                "with the diagram, these twins make more than {}",
                text::counted(parts, "part")
            );
            return Err(OptionError::invalid("twin", cause));
        }
        if self.play.len() > MAX_LINES {
            return Err(OptionError::invalid(
                "play",
                format!("a scheme has at most {MAX_LINES} lines"),
            ));
        }
        if self.from.is_none() && !self.play.is_empty() {
            return Err(OptionError::invalid(
                "play",
                "the men that play it must be given",
            ));
        }
        match () {
            _ if self.shift && has_twins => Err(OptionError::Conflict("shift", "twin")),
            _ if common.duplex && has_twins => Err(OptionError::Conflict("duplex", "twin")),
            _ if common.duplex && self.parts.is_some() => {
                Err(OptionError::Conflict("duplex", "parts"))
            }
            _ => Ok(()),
        }
    }
}

/// Reads the men of a scheme, and refuses those that no legal position could hold.
fn read_men(text: &str) -> Result<Diagram, String> {
    let diagram = Diagram::parse(text).map_err(|error| error.to_string())?;
    let board = &diagram.setup.board;
    if let Some(square) = (board.pawns() & Bitboard::BACKRANKS).first() {
        return Err(format!("a pawn cannot stand on {square}"));
    }
    for side in Color::ALL {
        if board.by_piece(side.king()).more_than_one() {
            return Err(format!("{} has more than one king", text::side(side)));
        }
        // A check from afar can be closed by a man that is added.
        if let Some(king) = board.king_of(side)
            && let Some(from) = board.attacks_to(king, !side, Bitboard::FULL).first()
        {
            return Err(format!(
                "the man on {from} would check the king on {king} in any setting"
            ));
        }
    }
    Ok(diagram)
}

/// The squares and the kinds of men that these lists forbid.
pub(crate) fn parse_forbidden(lists: &[String]) -> Result<(Bitboard, Vec<Piece>), OptionError> {
    let mut squares = Bitboard::EMPTY;
    let mut kinds = Vec::new();
    let items = lists.iter().flat_map(|list| list.split([',', ' ']));
    for item in items.filter(|item| !item.is_empty()) {
        match (parse_piece(item), values::parse_squares(item)) {
            (Some(piece), _) => kinds.push(piece),
            (None, Ok(more)) => squares |= more,
            (None, Err(_)) => {
                let item = text::excerpt(item);
                let cause = format!(
                    "`{item}` is neither a square nor one of the letters Q, R, B, S, N and P"
                );
                return Err(OptionError::invalid("forbid", cause));
            }
        }
    }
    Ok((squares, kinds))
}

/// The man that a single letter stands for, if he is not a king.
fn parse_piece(letter: &str) -> Option<Piece> {
    let letter: char = letter.replace('S', "N").replace('s', "n").parse().ok()?;
    Piece::from_char(letter).filter(|piece| piece.role != Role::King)
}

/// Adds the twins that are given. Returns the number of solutions that each part states.
fn add_twins(common: &CommonOptions, scheme: &mut Scheme) -> Result<Vec<Option<u32>>, OptionError> {
    let mut solutions = vec![None];
    for text in &common.twin {
        let invalid = |error: Error| OptionError::invalid("twin", error.to_string());
        let twinning = popeye::parse_lone_twin(text).map_err(|failed| invalid(failed.error))?;
        OptionError::check_range("twin", twinning.solutions, 1..=MAX_SOLUTIONS)?;
        let start = if twinning.is_continued {
            scheme.parts.len() - 1
        } else {
            0
        };
        let mut part = scheme.parts[start].clone();
        let changes = part.changes.get_or_insert_default();
        changes.extend(twinning.changes);
        Change::apply_all(changes, &scheme.men).map_err(|error| {
            OptionError::invalid(
                "twin",
                format!("{error}; each man that a twin changes must be given"),
            )
        })?;
        if let Some(stipulation) = twinning.stipulation {
            part.stipulation = stipulation;
            part.turn = stipulation.usual_first();
        }
        scheme.parts.push(part);
        solutions.push(twinning.solutions);
    }
    Ok(solutions)
}

/// Reads a text, and adds its lines to a part. An error gives the cause.
fn add_line(
    text: &str,
    index: usize,
    letters: Option<Letters>,
    scheme: &mut Scheme,
) -> Result<(), String> {
    let part = scheme.parts.get_mut(index);
    let part = part.ok_or_else(|| format!("there is no part {})", TwinLabel(index)))?;
    let men = part.board(&scheme.men).expect("the twins have been tried");
    for line in line_reader::read(text, &men, part, letters)? {
        let is_marked_otherwise =
            |old: &Line| old.moves[0] == line.moves[0] && old.is_try != line.is_try;
        if part.lines.iter().any(is_marked_otherwise) {
            return Err("the first move is a try in one line and a key in another; mark it `?` in all or in none".into());
        }
        let is_refutation = |line: &Line| line.is_try && line.moves.len() == 2;
        let contradicts = |old: &Line| {
            let shares_defence = old.moves.get(1) == line.moves.get(1);
            let is_at_odds = match (is_refutation(old), is_refutation(&line)) {
                (true, true) => !shares_defence,
                (false, false) => false,
                _ => shares_defence,
            };
            old.moves[0] == line.moves[0] && is_at_odds
        };
        if part.lines.iter().any(contradicts) {
            return Err("a try must have one refutation, which has no answer".into());
        }
        if !part.lines.contains(&line) {
            part.lines.push(line);
        }
    }
    Ok(())
}

/// How many solutions a part is to have.
fn solution_count(
    part: &SchemePart,
    stated: Option<u32>,
    usual: usize,
) -> Result<usize, OptionError> {
    let given = part.given_solutions();
    let is_help_play = part.stipulation.genre().is_help();
    let count = match stated {
        Some(stated) => stated as usize,
        None if is_help_play => given.max(usual),
        None => 1,
    };
    if given <= count {
        return Ok(count);
    }
    let wanted = text::counted(count, "solution");
    let advice = if is_help_play {
        ""
    } else {
        "; mark each try with `?`"
    };
    Err(OptionError::invalid(
        "play",
        format!("the lines give {given} solutions, where {wanted} should be{advice}"),
    ))
}
