//! The real variations: the defences that meet a threat, and the threat once.

use shakmaty::{Chess, File, Move, Position, Square};

use crate::error::Error;
use crate::solver::Explorer;
use crate::solver::Fork;
use crate::solver::{Analyst, Attack, Defence};
use crate::task::notation;

/// Which lines of play are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoredPlay {
    All,
    Variations,
}

pub fn of(solution: &Explorer) -> Result<Vec<Fork>, Error> {
    match solution.only_lines() {
        Some(lines) => Ok(Fork::of_lines(lines)),
        None => forks(&solution.analysis()?.keys, &mut solution.analyst(false)),
    }
}

/// The same for attacks that have been analysed. Those that are unfolded keep all their play.
pub fn forks(attacks: &[Attack], analyst: &mut Analyst) -> Result<Vec<Fork>, Error> {
    let mut all = Vec::new();
    for attack in attacks {
        let sample = stand_in(attack).filter(|_| attack.idle_play.is_empty());
        let sample =
            sample.map(|(played, length)| analyst.defence(&attack.after, played, length, length));
        let sample: Option<Defence> = sample.transpose()?;
        let mut replies = Vec::new();
        for defence in attack
            .variations
            .iter()
            .chain(&attack.idle_play)
            .chain(&sample)
        {
            replies.push(Fork {
                played: defence.played,
                replies: forks(&defence.continuations, analyst)?,
            });
        }
        all.push(Fork {
            played: attack.played,
            replies,
        });
    }
    Ok(all)
}

/// The idle defence that stands for the threat.
fn stand_in(attack: &Attack) -> Option<(Move, u8)> {
    let idle = attack
        .idle
        .iter()
        .copied()
        .zip(attack.idle_lengths.iter().copied());
    let plainest = idle.max_by_key(|&(played, length)| (length, plainness(&attack.after, played)));
    // One that is mated sooner than the threat would mate is needed only if all are.
    plainest.filter(|&(_, length)| attack.variations.is_empty() || length == attack.threat_length)
}

/// Highest for the defence that disturbs the threat least: a quiet move far from the king.
/// Mirrored positions choose mirrored moves, so that they score the same.
fn plainness(position: &Chess, played: Move) -> impl Ord + use<> {
    let king = position
        .board()
        .king_of(position.turn())
        .expect("each side has a king");
    let place = |square: Square| {
        let file = if king.file() < File::E {
            square.file()
        } else {
            square.file().flip_horizontal()
        };
        (file, position.turn().relative_rank(square.rank()))
    };
    let (from, to) = (notation::origin(played), played.to());
    let distance = king.distance(from).min(king.distance(to));
    (
        !played.is_capture(),
        distance,
        place(from),
        place(to),
        played.promotion(),
    )
}
