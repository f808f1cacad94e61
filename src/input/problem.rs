//! Builds the positions to solve from a diagram and what its record states: twins and duplex too.

use std::sync::Arc;

use shakmaty::{Bitboard, File};

use super::options::ReadOptions;
use super::posed::{Posed, ZeroPosition};
use super::record::{Content, Intent, Metadata, Part, Twin};
use super::statement::{SolutionCount, Statement};
use super::twinning::{DUPLEX_LABEL, FailedTwin, MAX_TWINS, TwinLabel, Twinning};
use super::warning::{Warning, position_with_warnings};
use super::{own_solution, popeye};
use crate::error::Error;
use crate::scoring::Subject;
use crate::task::{Diagram, PositionWarning, Stipulation};

/// Builds the content of a problem, with what the user's `options` add or replace.
///
/// It fails if the first position does, and `metadata` then keeps the problem as it was posed. Any
/// other twin that cannot be made holds its own error.
pub fn build(
    diagram: Diagram,
    mut statement: Statement,
    options: &ReadOptions,
    metadata: &mut Metadata,
) -> Result<Content, Error> {
    apply_options(&mut statement, options);
    let content = build_parts(diagram.clone(), &statement, options, &mut metadata.warnings);
    if content.is_err() {
        metadata.original.posed = Some(Arc::new(Posed::new(&diagram, &statement)));
    } else if let [Ok(first), _, ..] = &statement.twins[..]
        && statement.is_zero_position
        && !first.changes_nothing()
    {
        metadata.original.zero_position = Some(Arc::new(ZeroPosition {
            board: diagram.setup.board,
            change: first.describe(),
        }));
    }
    content
}

fn build_parts(
    mut diagram: Diagram,
    statement: &Statement,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Content, Error> {
    if let Some(error) = &statement.refusal {
        return Err(error.clone());
    }
    if let Some(open) = statement
        .stipulation
        .filter(|stipulation| stipulation.is_open())
        && options.subject == Subject::Problems
    {
        return Err(open.not_a_problem());
    }
    if statement.twins.len() > MAX_TWINS {
        return Err(Error::Input(format!(
            "there are more than {MAX_TWINS} twins"
        )));
    }
    diagram.setup.castling_rights &= !rooks_barred_from_castling(statement.no_castling);
    diagram.setup.ep_square = statement.en_passant.or(diagram.setup.ep_square);

    let builder = PartBuilder { statement, options };
    let mut parts = builder.build_all(&diagram, warnings).into_iter();
    let Some(first) = parts.next() else {
        return Err(Error::Input("a zero position needs twins".into()));
    };
    let mut twins: Vec<Twin> = parts.collect();
    for twin in &mut twins {
        twin.warnings
            .retain(|warning| !first.warnings.contains(warning));
    }
    warnings.extend(first.warnings);
    Ok(Content {
        twins,
        ..Content::problem(first.part?)
    })
}

fn apply_options(statement: &mut Statement, options: &ReadOptions) {
    let extra_twins = options
        .twins
        .iter()
        .map(|twin| popeye::parse_lone_twin(twin));
    statement.twins.extend(extra_twins);
    statement.stipulation = options.stipulation.or(statement.stipulation);
    if options.subject == Subject::Studies {
        statement.stipulation.get_or_insert(Stipulation::WIN);
    }
    if let Some(count) = options.solutions {
        statement.solutions = Some(SolutionCount::Exactly(count));
        for twin in statement.twins.iter_mut().flatten() {
            twin.solutions = None;
        }
    }
    statement.duplex |= options.duplex;
}

/// The squares whose rooks may not castle. Naming a king's square bars its whole rank.
fn rooks_barred_from_castling(named: Bitboard) -> Bitboard {
    let mut barred = named;
    for king in named & Bitboard::from_file(File::E) {
        barred |= Bitboard::from_rank(king.rank());
    }
    barred
}

/// The diagram and the stipulation of one twin.
#[derive(Clone)]
struct Setting {
    diagram: Diagram,
    stipulation: Option<Stipulation>,
    solutions: Option<SolutionCount>,
}

impl Setting {
    /// The setting of a twin of this diagram. A continued one starts from the `previous` twin, and
    /// fails if that does.
    fn twin(
        &self,
        twinning: &Result<Twinning, FailedTwin>,
        previous: Result<Setting, Error>,
    ) -> Result<Setting, Error> {
        let twinning = twinning.as_ref().map_err(|failed| failed.error.clone())?;
        let start = if twinning.is_continued {
            previous?
        } else {
            self.clone()
        };
        Ok(Setting {
            diagram: twinning.apply(start.diagram)?,
            stipulation: twinning.stipulation.or(start.stipulation),
            solutions: twinning
                .solutions
                .map(SolutionCount::Exactly)
                .or(self.solutions),
        })
    }
}

/// Builds the parts of one problem.
struct PartBuilder<'a> {
    statement: &'a Statement,
    options: &'a ReadOptions,
}

impl PartBuilder<'_> {
    /// Part a and every further twin, each followed by its duplex if there is one.
    fn build_all(&self, diagram: &Diagram, warnings: &mut Vec<Warning>) -> Vec<Twin> {
        let statement = self.statement;
        let unchanged = (!statement.is_zero_position).then(|| Ok(Twinning::default()));
        let original = Setting {
            diagram: diagram.clone(),
            stipulation: statement.stipulation,
            solutions: statement.solutions,
        };
        let mut setting = Ok(original.clone());
        let mut twins = Vec::new();
        for (index, twinning) in unchanged.iter().chain(&statement.twins).enumerate() {
            let label = TwinLabel(index);
            setting = original.twin(twinning, setting);
            let changes_nothing = twinning.as_ref().is_ok_and(Twinning::changes_nothing);
            if label != TwinLabel::FIRST && changes_nothing && setting.is_ok() {
                warnings.push(Warning::TwinWithoutChange(label.to_string()));
            }
            twins.push(self.lettered_twin(&setting, label, Twinning::text_of(twinning)));
            if statement.duplex {
                twins.push(self.duplex_twin(&setting, label));
            }
        }
        twins
    }

    /// The twin with this label, with the record's solution for it.
    fn lettered_twin(
        &self,
        setting: &Result<Setting, Error>,
        label: TwinLabel,
        change: String,
    ) -> Twin {
        let mut warnings = Vec::new();
        let mut part = self.part(setting, self.statement.half_duplex, &mut warnings);
        if let Ok(part) = &mut part {
            own_solution::add(part, self.statement, label, self.options, &mut warnings);
        }
        let has_defence = |warning| matches!(warning, &Warning::DefenderStarts(_));
        if self.statement.defender_starts && part.is_ok() && !warnings.iter().any(has_defence) {
            let cause = "a study in which the defender starts needs a solution with his move";
            part = Err(Error::Unsupported(cause.into()));
        }
        Twin {
            label: label.to_string(),
            change,
            is_duplex: false,
            part,
            warnings,
        }
    }

    /// The second part of a duplex, for the twin with this label.
    fn duplex_twin(&self, setting: &Result<Setting, Error>, label: TwinLabel) -> Twin {
        let label = if self.statement.twins.is_empty() {
            DUPLEX_LABEL.into()
        } else {
            format!("{label} {DUPLEX_LABEL}")
        };
        let mut warnings = Vec::new();
        let part = self.part(setting, !self.statement.half_duplex, &mut warnings);
        // A right to take en passant belongs to one side only.
        warnings.retain(|warning| {
            *warning != Warning::Position(PositionWarning::EnPassantSquareDropped)
        });
        Twin {
            label,
            change: String::new(),
            is_duplex: true,
            part,
            warnings,
        }
    }

    /// The position and stipulation of one part, with no moves or keys yet. The side to move
    /// follows from the stipulation and the option `WhiteToPlay`, and is the other one where the
    /// sides have exchanged their roles.
    fn part(
        &self,
        setting: &Result<Setting, Error>,
        has_exchanged_roles: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Part, Error> {
        let setting = setting.as_ref().map_err(Error::clone)?;
        let mut stipulation = setting.stipulation;
        let mut first = setting.diagram.first_to_move(stipulation) ^ has_exchanged_roles;
        let help_play = stipulation.filter(|stipulation| stipulation.genre().is_help());
        if let Some(whole_moves) =
            help_play.filter(|help| !help.is_series() && help.plies().is_multiple_of(2))
            && self.statement.white_to_play
        {
            let cause = || format!("`WhiteToPlay` leaves no free move of `{whole_moves}`");
            let shorter = whole_moves.without_first_ply();
            stipulation = Some(shorter.ok_or_else(|| Error::Unsupported(cause()))?);
            first = !first;
        }
        let is_count_open = self.statement.leaves_count_open && help_play.is_some();
        let position = position_with_warnings(&setting.diagram, first, warnings)?;
        Ok(Part {
            intent: Intent {
                keys: Vec::new(),
                solutions: setting
                    .solutions
                    .or(is_count_open.then_some(SolutionCount::Any)),
                set_play: self.statement.set_play,
            },
            ..Part::new(position, stipulation, Vec::new())
        })
    }
}
