//! Turns an entry back into the setting that the workbench's editor holds.

use shakmaty::{Chess, Color, EnPassantMode, Position};

use super::olive::is_restated;
use crate::batch::results::answer::Answer;
use crate::batch::results::entry::Entry;
use crate::input::posed::Posed;
use crate::input::setting::Setting;
use crate::input::statement::SolutionCount;
use crate::input::twinning::TwinLabel;
use crate::input::{Provenance, Warning};
use crate::task::{Letters, Stipulation, notation, position, rooks_at_home};

/// The value of a switch that is on.
const ON: &str = "on";
/// The profile for play that has no stipulation and need not end in mate.
const WEIGHTS_OF_COMBINATION: &str = "brilliancy";

fn switch(is_on: bool) -> String {
    if is_on { ON.into() } else { String::new() }
}

/// The setting of an entry, unless it has no diagram.
pub fn of_entry(entry: &Entry) -> Option<Setting> {
    let answer = &entry.answer;
    let mut setting = with_details(&answer.origin.record);
    setting.board = answer.printed_board()?.to_string();
    match (answer.position(), &answer.origin.record.original.posed) {
        (Some(start), _) => {
            add_rights(&mut setting, start, answer.stipulation());
            add_parts(&mut setting, entry);
            add_intent(&mut setting, answer, start);
        }
        (None, Some(posed)) => add_posed(&mut setting, posed),
        (None, None) => {}
    }
    Some(setting)
}

/// A setting with nothing but the title and the fields of a record.
fn with_details(record: &Provenance) -> Setting {
    let title = record.own_name();
    let mut fields = record.fields.clone();
    fields.0.retain(|name, value| !is_restated(name, value));
    let mut setting = Setting {
        title: title
            .map(str::to_owned)
            .or(fields.players())
            .unwrap_or_default(),
        ..Setting::default()
    };
    for (name, detail) in setting.details_mut() {
        *detail = fields.remove(name).unwrap_or_default();
    }
    if setting.source.is_empty() {
        setting.source = fields.remove("c0").unwrap_or_default();
    }
    setting.fields = fields;
    setting
}

/// Adds whose turn it is and who may castle, where the conventions would say otherwise.
fn add_rights(setting: &mut Setting, start: &Chess, stipulation: Option<Stipulation>) {
    let usual_first = stipulation.map_or(Color::White, Stipulation::usual_first);
    if start.turn() != usual_first {
        setting.turn = start.turn().char().into();
    }
    if start.castles().castling_rights() != rooks_at_home(start.board()) {
        let fen = position::write_fen(start);
        setting.castling = fen
            .split(' ')
            .nth(position::CASTLING_FIELD)
            .unwrap_or("-")
            .into();
    }
    if let Some(passed) = start.ep_square(EnPassantMode::Legal) {
        setting.passed = passed.to_string();
    }
}

fn add_parts(setting: &mut Setting, entry: &Entry) {
    let is_zero_position = entry.answer.origin.record.original.zero_position.is_some();
    let twins = entry.parts().skip(usize::from(!is_zero_position));
    let changes: Vec<&str> = twins
        .filter(|twin| !twin.is_duplex())
        .map(Answer::change)
        .collect();
    setting.twins = changes.join("\n");
    setting.zero = switch(is_zero_position);
    setting.duplex = switch(entry.twins.iter().any(Answer::is_duplex));
}

/// Adds the stipulation, and what the record says of its solution.
fn add_intent(setting: &mut Setting, answer: &Answer, start: &Chess) {
    let intent = &answer.stated.intent;
    if let Some(stipulation) = answer.stipulation() {
        let star = if intent.set_play { "*" } else { "" };
        setting.stipulation = format!("{stipulation}{star}");
    }
    if let Some(count) = intent
        .solutions
        .filter(|&count| count != SolutionCount::Exactly(1))
    {
        setting.solutions = count.to_string();
    }
    // The text of such a study starts a move before its position does.
    let mut warnings = answer.origin.warnings.iter();
    if warnings.any(|warning| matches!(warning, Warning::DefenderStarts(_))) {
        setting.solution.clear();
    }
    let line = match &answer.play {
        Some(play) => &play.main_line,
        None => &answer.stated.line,
    };
    let ends_in_mate = notation::end_of(start, line).is_checkmate();
    if answer.stipulation().is_none() && line.len() > 1 && !ends_in_mate {
        setting.weights = WEIGHTS_OF_COMBINATION.into();
    }
    if !setting.solution.is_empty() {
        return;
    }
    if line.len() > 1 {
        setting.solution = answer.format_line(line, Letters::ENGLISH);
    } else {
        let keys = intent.keys.iter().map(|&key| notation::san(start, key));
        setting.key = keys.collect::<Vec<_>>().join(" ");
    }
}

/// Adds what is known of a problem that has no position to solve.
fn add_posed(setting: &mut Setting, posed: &Posed) {
    let changes: Vec<&str> = posed.twins.values().map(String::as_str).collect();
    setting.stipulation.clone_from(&posed.stipulation);
    setting.twins = changes.join("\n");
    setting.zero = switch(posed.twins.contains_key(&TwinLabel::FIRST.to_string()));
    setting.duplex = switch(posed.has_option("Duplex"));
    setting.solutions = posed
        .intended
        .map(|count| count.to_string())
        .unwrap_or_default();
}
