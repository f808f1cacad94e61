//! The solution as problemists see it: threats, variations, tries and set play.

use shakmaty::{Chess, Color, File, Move, Position, Square};

use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::{Limit, Search, Solution};
use crate::{notation, position};

/// An analysis keeps a position for each move, so it has a lower limit than a tree.
const MAX_LINES: u32 = 100_000;

/// All the phases of a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The keys, each followed to mate.
    pub keys: Vec<Attack>,
    /// The first moves that exactly one defence refutes, each followed for one more move.
    pub tries: Vec<Attack>,
    /// The defences that have an answer ready if the defender moves first.
    pub set_play: Vec<Defence>,
}

/// A move of the attacker's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attack {
    /// The move.
    pub played: Move,
    /// The position after it.
    pub after: Chess,
    /// The quickest mates that would follow if the defender could pass.
    pub threats: Vec<Attack>,
    /// The defences that meet the threat: they stop at least one of its moves, and are not
    /// mated sooner than it would mate. Where nothing is threatened, every defence.
    pub variations: Vec<Defence>,
    /// The defences that do not meet the threat.
    pub idle: Vec<Move>,
    /// The defence that refutes a try.
    pub refutation: Option<Move>,
    /// The play after some or all of the idle defences.
    pub(crate) idle_play: Vec<Defence>,
    /// Whether all of that play was asked for.
    pub(crate) is_unfolded: bool,
}

/// A move of the defender's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defence {
    /// The move.
    pub played: Move,
    /// The position after it.
    pub after: Chess,
    /// How many more moves the attacker needs.
    pub mate_in: u32,
    /// Every move that mates that quickly. More than one is a dual.
    pub continuations: Vec<Attack>,
}

impl Attack {
    /// Whether the move neither checks nor threatens, so that only the duty to move loses.
    pub fn is_zugzwang(&self) -> bool {
        self.threats.is_empty() && !self.after.is_check() && !self.variations.is_empty()
    }
}

/// Which of the defences that ignore a threat are followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Idle {
    /// One, which stands for the threat in the scored variations.
    Sample,
    All,
}

pub struct Threat {
    length: u8,
    attacks: Vec<Step>,
}

impl Search<'_> {
    /// What the attacker would do within `moves` if the defender could pass.
    pub fn threat(&mut self, board: &Board, moves: u8) -> Result<Option<Threat>, Limit> {
        if board.checkers::<DEFENDER>() != 0 {
            return Ok(None);
        }
        let Some(length) = self.shortest(&board.pass(), moves)? else { return Ok(None) };
        Ok(Some(Threat { length, attacks: self.winning_attacks(&board.pass(), length)? }))
    }

    /// Whether the defence that led to `board`, and is mated in `length`, meets the threat.
    pub fn meets(
        &mut self,
        threat: Option<&Threat>,
        board: &Board,
        length: Option<u8>,
    ) -> Result<bool, Limit> {
        let (Some(threat), Some(length)) = (threat, length) else { return Ok(true) };
        if length != threat.length {
            return Ok(length > threat.length);
        }
        let legal = board.steps::<ATTACKER>();
        for attack in &threat.attacks {
            if !legal.contains(attack) || !self.attack_wins(board, *attack, length)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

struct Analyst<'a> {
    search: Search<'a>,
    attacker: Color,
    idle: Idle,
    lines: u32,
    max_lines: u32,
}

pub fn analyse(solution: &Solution, idle: Idle) -> Result<Analysis, Limit> {
    let (position, moves, attacker) = (solution.position(), solution.moves, solution.attacker());
    let max_lines = solution.solver.max_lines.min(MAX_LINES);
    let search = solution.solver.search(moves);
    let mut analyst = Analyst { search, attacker, idle, lines: 0, max_lines };
    let keys = solution.keys().iter().map(|&key| analyst.attack(position, key, moves, moves));
    let keys = keys.collect::<Result<_, _>>()?;
    let (mut tries, mut set_play) = (Vec::new(), Vec::new());
    if moves > 1 {
        for played in position.legal_moves() {
            if !solution.keys().contains(&played) && analyst.is_try(position, played, moves)? {
                tries.push(analyst.attack(position, played, moves, 1)?);
            }
        }
        if let Some(passed) = position::after_pass(position) {
            for played in passed.legal_moves() {
                let after = notation::after(&passed, played);
                if let Some(length) = analyst.search.shortest(&analyst.board(&after), moves - 1)? {
                    set_play.push(analyst.defence(&passed, played, length, 0)?);
                }
            }
        }
    }
    Ok(Analysis { keys, tries, set_play })
}

/// Highest for the defence that disturbs the threat least: a quiet move far from the king.
/// Mirrored positions choose mirrored moves, so that they score the same.
fn plainness(position: &Chess, played: Move) -> impl Ord + use<> {
    let king = position.board().king_of(position.turn()).expect("each side has a king");
    let place = |square: Square| {
        let file =
            if king.file() < File::E { square.file() } else { square.file().flip_horizontal() };
        (file, position.turn().relative_rank(square.rank()))
    };
    let (from, to) = (notation::origin(played), played.to());
    let distance = king.distance(from).min(king.distance(to));
    (!played.is_capture(), distance, place(from), place(to), played.promotion())
}

impl Analyst<'_> {
    fn board(&self, position: &Chess) -> Board {
        Board::new(position, self.attacker)
    }

    fn is_try(&mut self, position: &Chess, played: Move, moves: u8) -> Result<bool, Limit> {
        let attack = Step::from_move(played, self.attacker);
        let board = self.board(position).play::<ATTACKER>(attack);
        let mut refutations = 0;
        for defence in self.search.defences(&board, attack, moves - 1) {
            if !self.search.attacker_wins(&board.play::<DEFENDER>(defence), moves - 1)? {
                refutations += 1;
                if refutations > 1 {
                    break;
                }
            }
        }
        Ok(refutations == 1)
    }

    /// A move that mates in `moves` (but for a try's refutation), followed for `depth` moves.
    fn attack(
        &mut self,
        before: &Chess,
        played: Move,
        moves: u8,
        depth: u8,
    ) -> Result<Attack, Limit> {
        let mut attack = Attack {
            played,
            after: notation::after(before, played),
            threats: Vec::new(),
            variations: Vec::new(),
            idle: Vec::new(),
            refutation: None,
            idle_play: Vec::new(),
            is_unfolded: self.idle == Idle::All,
        };
        if moves == 1 || depth == 0 || attack.after.is_checkmate() {
            self.lines += 1;
            let within_limit = self.lines <= self.max_lines;
            return within_limit.then_some(attack).ok_or(Limit::Lines(self.max_lines));
        }
        let threat = self.search.threat(&self.board(&attack.after), moves - 1)?;
        if let (Some(threat), Some(passed)) = (&threat, position::after_pass(&attack.after)) {
            attack.threats = self.attacks(&passed, &threat.attacks, threat.length, depth - 1)?;
        }
        let (board, mut idle) = (self.board(&attack.after), Vec::new());
        for step in board.steps::<DEFENDER>() {
            let (played, next) =
                (step.to_move(&attack.after, self.attacker), board.play::<DEFENDER>(step));
            let Some(length) = self.search.shortest(&next, moves - 1)? else {
                attack.refutation = Some(played);
                continue;
            };
            if self.search.meets(threat.as_ref(), &next, Some(length))? {
                attack.variations.push(self.defence(&attack.after, played, length, depth - 1)?);
            } else {
                attack.idle.push(played);
                idle.push((played, length));
            }
        }
        if self.idle == Idle::Sample {
            let plainest = idle
                .iter()
                .copied()
                .max_by_key(|&(played, length)| (length, plainness(&attack.after, played)));
            // One that is mated sooner than the threat would mate is needed only if all are.
            let is_needed = |&(_, length): &(Move, u8)| {
                attack.variations.is_empty() || threat.is_some_and(|threat| threat.length == length)
            };
            idle = plainest.filter(is_needed).into_iter().collect();
        }
        for (played, length) in idle {
            attack.idle_play.push(self.defence(&attack.after, played, length, depth - 1)?);
        }
        Ok(attack)
    }

    fn defence(
        &mut self,
        before: &Chess,
        played: Move,
        length: u8,
        depth: u8,
    ) -> Result<Defence, Limit> {
        let after = notation::after(before, played);
        let attacks = self.search.winning_attacks(&self.board(&after), length)?;
        let continuations = self.attacks(&after, &attacks, length, depth)?;
        Ok(Defence { played, after, mate_in: length.into(), continuations })
    }

    fn attacks(
        &mut self,
        position: &Chess,
        steps: &[Step],
        moves: u8,
        depth: u8,
    ) -> Result<Vec<Attack>, Limit> {
        let attacker = self.attacker;
        let played = steps.iter().map(|step| step.to_move(position, attacker));
        played.map(|played| self.attack(position, played, moves, depth)).collect()
    }
}
