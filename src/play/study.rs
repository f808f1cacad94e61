//! Tests an author's solution of a study for cooks, duals and busts.
//!
//! The tables settle the positions that they hold. An engine often fails to see a study's point, so
//! it is believed only where its verdict is clear, and still is after a longer second look.

use shakmaty::{Chess, Move, Position, Role};

use super::lines::{Evidence, Play, Variation, VariationKind};
use super::lost_time::Detour;
use super::table_line;
use super::verdict::believed;
use crate::engine::{Analyser, Assessment, Effort};
use crate::error::Error;
use crate::task::{Aim, WrittenPlay, notation, position};

/// How many moves an engine may offer at one turn that only lose time, before it is asked no more.
const MAX_LOSSES_OF_TIME: usize = 3;
/// The plies that are shown of a cook, a dual or a bust.
const SHOWN_PLIES: usize = 11;

/// Tests a study. Without a written main line, the tables or the engine give one. It is `None` if
/// there is no move to test.
pub fn test(
    start: &Chess,
    aim: Aim,
    written: &WrittenPlay,
    analyser: &Analyser,
) -> Result<Option<Play>, Error> {
    let mut play = Play::new(written, analyser);
    let is_in_tables = analyser.probe(start)?.is_some();
    if is_in_tables {
        play.evidence = Evidence::Proof;
    }
    if play.main_line.len() <= 1 {
        play.main_line = completed_line(start, aim, &play.main_line, is_in_tables, analyser)?;
    }
    if play.main_line.is_empty() {
        return Ok(None);
    }
    let mut positions: Vec<Chess> = notation::replay(start, &play.main_line)
        .map(|(position, _)| position)
        .collect();
    positions.push(notation::end_of(start, &play.main_line));
    let tester = Tester {
        aim,
        analyser,
        play: &play,
        positions,
    };
    // An engine's own line cannot be tested against that engine.
    let is_testable = is_in_tables || !written.main_line.is_empty();
    let flaws = if is_testable {
        tester.flaws()?
    } else {
        Vec::new()
    };
    let first = analyser.assess_move(start, play.main_line[0], Effort::Full)?;
    play.score = first.map(|first| first.score);
    play.variations.extend(flaws);
    Ok(Some(play))
}

/// The line that starts with `given`, which is at most one move, and goes on with the best play
/// that is known.
fn completed_line(
    start: &Chess,
    aim: Aim,
    given: &[Move],
    is_in_tables: bool,
    analyser: &Analyser,
) -> Result<Vec<Move>, Error> {
    if is_in_tables {
        let line = table_line::most_exacting(start, aim, given.first().copied(), analyser)?;
        if !line.is_empty() {
            return Ok(line);
        }
    }
    let best = match given {
        [first] => analyser.assess_move(start, *first, Effort::Verify)?,
        _ => analyser.assess(start, Effort::Verify)?,
    };
    let mut line = best.map_or(given.to_vec(), |best| best.line);
    line.truncate(SHOWN_PLIES);
    Ok(line)
}

struct Tester<'a> {
    aim: Aim,
    analyser: &'a Analyser<'a>,
    play: &'a Play,
    /// The position before each move of the main line, and the one at its end.
    positions: Vec<Chess>,
}

impl Tester<'_> {
    /// The cook, the duals and the bust, in the order of the play. The line is gone through from
    /// its end, so that an engine knows where it leads.
    fn flaws(&self) -> Result<Vec<Variation>, Error> {
        let line = &self.play.main_line;
        let mut flaws: Vec<Variation> = Vec::new();
        let mut bust = None;
        let mut is_past_point = true;
        let mut holds_later = false;
        if line.len().is_multiple_of(2) {
            let end = self
                .analyser
                .assess(&self.positions[line.len()], Effort::Full)?;
            holds_later = self.verdict(end.as_ref()) == Some(true);
        }
        for index in (0..line.len()).step_by(2).rev() {
            let position = &self.positions[index];
            let own = self
                .analyser
                .assess_move(position, line[index], Effort::Full)?;
            let holds = self.verdict(own.as_ref());
            let is_proved = own.is_some_and(|own| own.is_proved);
            let mut is_busted = false;
            if holds == Some(false) && (is_proved || holds_later) {
                let defence = self.bust_after(index)?;
                is_busted = defence.is_some();
                bust = defence.or(bust);
            }
            holds_later = holds == Some(true);

            let Some(other) = self.other_solution(index)? else {
                is_past_point &= position.legal_moves().len() == 1;
                continue;
            };
            let kind = match index {
                _ if is_busted => VariationKind::Correction,
                0 => VariationKind::Cook,
                _ if is_past_point => VariationKind::LateDual,
                _ => VariationKind::Dual,
            };
            // Of the late duals only the first is of interest.
            flaws.retain(|flaw| flaw.kind != VariationKind::LateDual || !is_past_point);
            flaws.push(self.variation(kind, index, &other));
        }
        flaws.reverse();
        flaws.extend(bust);
        Ok(flaws)
    }

    /// Whether an assessment for the attacker reaches the aim.
    fn verdict(&self, assessment: Option<&Assessment>) -> Option<bool> {
        let assessment = assessment?;
        believed(
            self.aim,
            assessment.score,
            assessment.is_proved,
            self.analyser,
        )
    }

    fn variation(&self, kind: VariationKind, index: usize, assessment: &Assessment) -> Variation {
        let mut variation = Variation::assessed(kind, &self.play.main_line[..index], assessment);
        variation.moves.truncate(index + SHOWN_PLIES);
        variation
    }

    /// The defence that defeats the attacker's move at this index, if a second look confirms it.
    /// Where the author has an answer to that defence, the engine is first shown the answer.
    fn bust_after(&self, index: usize) -> Result<Option<Variation>, Error> {
        let position = &self.positions[index + 1];
        let Some(mut defence) = self.analyser.assess(position, Effort::Full)? else {
            return Ok(None);
        };
        if !defence.is_proved {
            let answers = self.play.branching_at(index + 1);
            for answer in answers.filter(|answer| answer.moves[index + 1] == defence.line[0]) {
                for plies in (index + 2..=answer.moves.len()).rev() {
                    let position = notation::end_of(&self.positions[0], &answer.moves[..plies]);
                    self.analyser.assess(&position, Effort::Full)?;
                }
            }
            match self
                .analyser
                .assess_move(position, defence.line[0], Effort::Verify)?
            {
                Some(verified) => defence = verified,
                None => return Ok(None),
            }
        }
        let score = defence.score.for_opponent();
        if believed(self.aim, score, defence.is_proved, self.analyser) != Some(false) {
            return Ok(None);
        }
        let mut bust = self.variation(VariationKind::Bust, index + 1, &defence);
        // If the author's own move ends the game, it is that move which the bust is about.
        bust.branch = bust.branch.min(bust.moves.len() - 1);
        Ok(Some(bust))
    }

    /// A move other than the author's at this index that also reaches the aim. One that only loses
    /// time does not count, nor does a lesser promotion where the author takes a queen.
    fn other_solution(&self, index: usize) -> Result<Option<Assessment>, Error> {
        let position = &self.positions[index];
        let own = self.play.main_line[index];
        let is_same = |other: &Move| {
            let is_same_promotion = own.promotion() == Some(Role::Queen)
                && other.from() == own.from()
                && other.to() == own.to();
            *other == own || is_same_promotion
        };
        let mut excluded: Vec<Move> = position.legal_moves().into_iter().filter(is_same).collect();
        let mut doubted = 0;
        while doubted < MAX_LOSSES_OF_TIME {
            let other = self.analyser.best_but(position, &excluded, Effort::Full)?;
            let Some(mut other) = other.filter(|other| self.verdict(Some(other)) == Some(true))
            else {
                break;
            };
            excluded.push(other.line[0]);
            if !other.is_proved {
                doubted += 1;
                if self.loses_time(index, &other.line)? {
                    continue;
                }
                match self
                    .analyser
                    .assess_move(position, other.line[0], Effort::Verify)?
                {
                    Some(verified) if self.verdict(Some(&verified)) == Some(true) => {
                        other = verified
                    }
                    _ => continue,
                }
            }
            if !self.loses_time(index, &other.line)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// Whether a line from the position at this index only comes back to the main line, later than
    /// the author gets there, or the defender can force it to.
    fn loses_time(&self, index: usize, line: &[Move]) -> Result<bool, Error> {
        let hashes: Vec<u64> = self.positions.iter().map(position::hash).collect();
        let is_late = |position: &Chess, plies: usize| {
            let hash = position::hash(position);
            hashes.iter().take(index + plies).any(|&own| own == hash)
        };
        let start = &self.positions[index];
        let mut plies = notation::replay(start, line).zip(1..);
        if plies
            .any(|((position, played), plies)| is_late(&notation::after(&position, played), plies))
        {
            return Ok(true);
        }
        let detour = Detour {
            aim: self.aim,
            analyser: self.analyser,
            is_late: &is_late,
        };
        detour.is_forced(&notation::after(start, line[0]))
    }
}
