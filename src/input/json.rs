//! krasa's own JSON Lines.

use super::{Kind, Play, Record, Refusal};
use crate::entry::{Entry, Status};
use crate::position::read_fen;

pub fn parse(line: &str, record: &mut Record) -> Result<Play, Refusal> {
    let entry = serde_json::from_str(line)
        .map_err(|error| Refusal::error(format!("this is not krasa's JSON: {error}")))?;
    adopt(entry, record)
}

pub fn adopt(entry: Entry, record: &mut Record) -> Result<Play, Refusal> {
    record.id = Some(entry.id.clone()).filter(|id| !id.is_empty());
    record.meta = entry.meta.clone();
    let Some(fen) = entry.fen.as_ref().filter(|_| entry.status != Status::Skipped) else {
        let cause = entry.message.unwrap_or("the record has no `fen`".into());
        let was_skipped = entry.status == Status::Skipped;
        return Err(if was_skipped { Refusal::skipped(cause) } else { Refusal::error(cause) });
    };
    let position = read_fen(fen, false, &mut record.warnings)?;
    let play =
        Play { kind: Kind::Problem, moves: entry.line(&position), position, mate: entry.mate };
    record.answered = Some(Box::new(entry));
    Ok(play)
}
