//! The keys of an entry that state its problem: the men, the stipulation, options and twins.

use indexmap::IndexMap;
use shakmaty::{Bitboard, Color, Position, Role};

use crate::batch::results::answer::Answer;
use crate::input::posed::Posed;
use crate::input::statement::{SolutionCount, Statement};
use crate::input::twinning::TwinLabel;
use crate::input::yaml::Yaml;
use crate::input::{Fields, popeye};
use crate::task::{Letters, Stipulation, rooks_at_home};
use crate::text;

/// The value of `algebraic`. It is `None` if there is no diagram, or if its fairy men are named in
/// another language.
pub fn men(answer: &Answer) -> Option<Yaml> {
    let board = answer.printed_board()?;
    let mut sides: IndexMap<String, Vec<String>> = IndexMap::new();
    // Problemists list the men from the king down.
    let men_of = |color| Role::ALL.into_iter().rev().map(move |role| role.of(color));
    for piece in Color::ALL.into_iter().flat_map(men_of) {
        for square in board.by_piece(piece) {
            let letter = Letters::PROBLEMIST.letter(piece.role);
            sides
                .entry(piece.color.to_string())
                .or_default()
                .push(format!("{letter}{square}"));
        }
    }
    if let Some(posed) = &answer.origin.record.original.posed {
        if !posed.english && !posed.fairy_men.is_empty() {
            return None;
        }
        for man in &posed.fairy_men {
            sides
                .entry(man.side.clone())
                .or_default()
                .push(format!("{}{}", man.name, man.square));
        }
    }
    let men = Yaml::map(sides.into_iter().map(|(side, men)| (side, Yaml::list(men))));
    (!men.is_empty()).then_some(men)
}

/// The keys for a problem that krasa does not solve.
pub fn of_posed(posed: &Posed, fields: &Fields) -> Vec<(&'static str, Yaml)> {
    let mut options = printing_options(fields);
    options.extend(posed.options.iter().chain(&posed.conditions).cloned());
    let twins = posed
        .twins
        .iter()
        .map(|(label, change)| (label, twin_text(change)));
    let count = posed.intended.map(|count| count.to_string());
    vec![
        ("stipulation", Yaml::Text(posed.stipulation.clone())),
        ("options", Yaml::list(options)),
        ("twins", Yaml::map(twins)),
        ("intended-solutions", Yaml::Plain(count.unwrap_or_default())),
    ]
}

/// The keys that give these parts. The value of one that is not needed is empty.
pub fn of_parts(parts: &[&Answer]) -> Vec<(&'static str, Yaml)> {
    let first = parts[0];
    let mut options = printing_options(&first.origin.record.fields);
    options.extend(rules(parts).options());
    // A combination states nothing, and its first side is taken to win.
    let stipulation = first.stipulation().unwrap_or(Stipulation::WIN);
    vec![
        ("stipulation", Yaml::Text(stipulation.to_string())),
        ("options", Yaml::list(options)),
        ("twins", twins(parts)),
        (
            "intended-solutions",
            Yaml::Plain(intended_count(parts).unwrap_or_default()),
        ),
    ]
}

/// Those of an Olive entry's options that change nothing for krasa, such as `Defence 1`.
fn printing_options(fields: &Fields) -> Vec<String> {
    let changes_nothing = |option: &&str| {
        let mut statement = Statement::default();
        popeye::parse_olive_option(option, &mut statement, &mut Vec::new());
        !option.is_empty() && statement.refusal.is_none() && statement.options().is_empty()
    };
    let options = fields.get_exact("options").unwrap_or("").split("; ");
    options.filter(changes_nothing).map(str::to_owned).collect()
}

/// The options that say who starts and what he may do, which a FEN says by itself.
fn rules(parts: &[&Answer]) -> Statement {
    let first = parts[0];
    let usual_first = first
        .stipulation()
        .map_or(Color::White, Stipulation::usual_first);
    let positions = || parts.iter().filter_map(|part| part.position());
    let mut no_castling = Bitboard::EMPTY;
    for position in positions() {
        no_castling |= rooks_at_home(position.board()) & !position.castles().castling_rights();
    }
    Statement {
        set_play: first.stated.intent.set_play,
        duplex: parts.iter().any(|part| part.is_duplex()),
        half_duplex: first
            .position()
            .is_some_and(|start| start.turn() != usual_first),
        no_castling,
        en_passant: positions().find_map(Position::legal_ep_square),
        ..Statement::default()
    }
}

/// Each twin by its label. One whose stipulation is not that of its starting point states its own.
fn twins(parts: &[&Answer]) -> Yaml {
    let diagram_stipulation = parts[0].stipulation();
    let mut previous_stipulation = diagram_stipulation;
    let mut twins = Vec::new();
    for (index, part) in parts.iter().filter(|part| !part.is_duplex()).enumerate() {
        let mut change = part.change().to_owned();
        if index == 0 && change.is_empty() {
            continue;
        }
        if let (Ok(mut twinning), Some(_)) = (popeye::parse_lone_twin(&change), part.position()) {
            let inherited = if twinning.is_continued {
                previous_stipulation
            } else {
                diagram_stipulation
            };
            // Olive drops a twin that has no text.
            let is_needed = part.stipulation() != inherited || twinning.changes.is_empty();
            twinning.stipulation = part.stipulation().filter(|_| is_needed);
            change = twinning.describe();
        }
        previous_stipulation = part.stipulation();
        twins.push((TwinLabel(index).to_string(), twin_text(&change)));
    }
    Yaml::map(twins)
}

fn twin_text(change: &str) -> Yaml {
    Yaml::Text(text::capitalised(change.into()))
}

/// The number of solutions, if it is above 1 and all the parts intend it.
fn intended_count(parts: &[&Answer]) -> Option<String> {
    let count = parts[0].stated.intent.solutions?;
    let mut solved = parts.iter().filter(|part| part.position().is_some());
    let is_shared = solved.all(|part| part.stated.intent.solutions == Some(count));
    (is_shared && matches!(count, SolutionCount::Exactly(2..))).then(|| count.to_string())
}
