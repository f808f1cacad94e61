//! Builds the positions to solve from a diagram and what its record states: twins and duplex too.

use shakmaty::{Bitboard, File};

use super::options::ReadOptions;
use super::record::{Content, Intent, Part, Twin};
use super::statement::Statement;
use super::twinning::{DUPLEX_LABEL, TwinLabel, Twinning};
use super::warning::{Warning, position_with_warnings};
use super::{own_solution, popeye};
use crate::error::Error;
use crate::scoring::Subject;
use crate::task::{Diagram, Genre, Stipulation};

const MAX_TWINS: usize = 100;

/// Builds the content of a problem, with what the user's `options` add or replace.
///
/// It fails if the first position does. Any other twin that cannot be made holds its own error.
pub fn build(
    mut diagram: Diagram,
    mut statement: Statement,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Result<Content, Error> {
    apply_options(&mut statement, options);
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

    let builder = PartBuilder {
        statement: &statement,
        options,
    };
    let mut twins = builder.build_all(&diagram, warnings).into_iter();
    let Some(first) = twins.next() else {
        return Err(Error::Input("a zero position needs twins".into()));
    };
    Ok(Content {
        twins: twins.collect(),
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
    statement.solutions = options.solutions.or(statement.solutions);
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
struct Setting {
    /// The diagram, or the reason why the twin cannot be made.
    diagram: Result<Diagram, Error>,
    stipulation: Option<Stipulation>,
}

impl Setting {
    /// The setting of the twin that follows this one. `original` is the record's own diagram.
    fn next(self, twinning: &Result<Twinning, Error>, original: &Diagram) -> Setting {
        let twinning = match twinning {
            Ok(twinning) => twinning,
            Err(error) => {
                return Setting {
                    diagram: Err(error.clone()),
                    ..self
                };
            }
        };
        let start = if twinning.is_continued {
            self.diagram
        } else {
            Ok(original.clone())
        };
        Setting {
            diagram: start.and_then(|diagram| twinning.apply(diagram)),
            stipulation: twinning.stipulation.or(self.stipulation),
        }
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
        let mut setting = Setting {
            diagram: Ok(diagram.clone()),
            stipulation: statement.stipulation,
        };
        let mut twins = Vec::new();
        for (index, twinning) in unchanged.iter().chain(&statement.twins).enumerate() {
            let label = TwinLabel(index);
            setting = setting.next(twinning, diagram);
            let changes_nothing = twinning.as_ref().is_ok_and(Twinning::changes_nothing);
            if label != TwinLabel::FIRST && changes_nothing && setting.diagram.is_ok() {
                warnings.push(Warning::TwinWithoutChange(label.to_string()));
            }
            // Only part a gives warnings, since the twins would repeat them.
            let mut ignored = Vec::new();
            let warnings = if label == TwinLabel::FIRST {
                &mut *warnings
            } else {
                &mut ignored
            };
            twins.push(Twin {
                label: label.to_string(),
                change: twinning
                    .as_ref()
                    .map(Twinning::describe)
                    .unwrap_or_default(),
                is_duplex: false,
                part: if statement.half_duplex {
                    self.exchanged_part(&setting)
                } else {
                    self.usual_part(&setting, Some(label), warnings)
                },
            });
            if statement.duplex {
                twins.push(self.duplex_twin(&setting, label, warnings));
            }
        }
        twins
    }

    /// The second part of a duplex, for the twin with this label.
    fn duplex_twin(
        &self,
        setting: &Setting,
        label: TwinLabel,
        warnings: &mut Vec<Warning>,
    ) -> Twin {
        let label = if self.statement.twins.is_empty() {
            DUPLEX_LABEL.into()
        } else {
            format!("{label} {DUPLEX_LABEL}")
        };
        // In a half duplex, it is the first part that has the roles exchanged.
        let part = if self.statement.half_duplex {
            self.usual_part(setting, None, warnings)
        } else {
            self.exchanged_part(setting)
        };
        Twin {
            label,
            change: String::new(),
            is_duplex: true,
            part,
        }
    }

    /// The part in which the sides have their usual roles, with the record's solution for `label`.
    fn usual_part(
        &self,
        setting: &Setting,
        label: Option<TwinLabel>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Part, Error> {
        let mut part = self.part_without_solution(setting, Roles::Usual, warnings)?;
        own_solution::add(&mut part, self.statement, label, self.options, warnings);
        Ok(part)
    }

    /// The part in which the sides have exchanged their roles. It gives no warnings.
    fn exchanged_part(&self, setting: &Setting) -> Result<Part, Error> {
        self.part_without_solution(setting, Roles::Exchanged, &mut Vec::new())
    }

    /// The position and stipulation of one part, with no moves or keys yet. The side to move
    /// follows from the stipulation, the roles and the option `WhiteToPlay`.
    fn part_without_solution(
        &self,
        setting: &Setting,
        roles: Roles,
        warnings: &mut Vec<Warning>,
    ) -> Result<Part, Error> {
        let diagram = setting.diagram.as_ref().map_err(Error::clone)?;
        let mut stipulation = setting.stipulation;
        let mut first = match roles {
            Roles::Usual => diagram.first_to_move(stipulation),
            Roles::Exchanged => !diagram.first_to_move(stipulation),
        };
        if self.statement.white_to_play
            && let Some(shorter) = stipulation.and_then(without_first_ply)
        {
            stipulation = Some(shorter);
            first = !first;
        }
        Ok(Part {
            position: position_with_warnings(diagram, first, warnings)?,
            stipulation,
            moves: Vec::new(),
            intent: Intent {
                keys: Vec::new(),
                solutions: self.statement.solutions,
                set_play: self.statement.set_play,
            },
            written: None,
            last_capture: None,
        })
    }
}

/// Whether the sides play the roles that the record gives them, or each other's as in a duplex.
#[derive(Clone, Copy)]
enum Roles {
    Usual,
    Exchanged,
}

/// The same help play without its first ply: `h#1.5` for `h#2`.
///
/// It is `None` for other genres, for a length that has a half already, and for `hs#1`.
fn without_first_ply(stipulation: Stipulation) -> Option<Stipulation> {
    let plies = stipulation.plies();
    let has_whole_moves = stipulation.genre().is_help() && plies.is_multiple_of(2);
    let is_long_enough = stipulation.genre() == Genre::Help || plies > 2;
    (has_whole_moves && is_long_enough).then(|| stipulation.with_plies(plies as u8 - 1))
}
