//! One proved mate, with a line of play that shows it.

use shakmaty::{Chess, Color, Move, Position};

use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};
use crate::solver::search::context::SearchContext;
use crate::solver::search::depth_first::Search;
use crate::solver::search::rules::Rules;
use crate::solver::search::table::{Bounds, Key};

/// A mate that holds against every defence. There may be other keys, and shorter mates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The attacker mates in at most this many moves.
    pub moves: u32,
    /// A line of that length, which ends in mate.
    pub line: Vec<Move>,
}

/// The search would have to exhaust every ending of every length to learn this.
pub fn is_hopeless(position: &Chess, attacker: Color) -> bool {
    let has_bare_king = |side| !position.board().by_color(side).more_than_one();
    Color::ALL.into_iter().any(has_bare_king) && position.has_insufficient_material(attacker)
}

pub(crate) fn find(
    means: &SearchContext,
    position: &Chess,
    attacker: Color,
    moves: u8,
) -> Result<Option<Proof>, Limit> {
    if is_hopeless(position, attacker) {
        return Ok(None);
    }
    let (board, attacks) = (Board::new(position, attacker), position.turn() == attacker);
    let mut search = means.search(Rules::DIRECTMATE, moves);
    let found = if attacks {
        search.prove_together::<ATTACKER>(&board, moves)
    } else {
        search.prove_together::<DEFENDER>(&board, moves)
    };
    let Some(moves) = found? else { return Ok(None) };
    let steps = (search.line(&board, attacks, moves)).or_else(|_| {
        means
            .with_grace()
            .search(Rules::DIRECTMATE, moves)
            .line(&board, attacks, moves)
    })?;
    let line = Step::to_line(&steps, position, attacker);
    Ok(Some(Proof {
        moves: (steps.len() + usize::from(attacks)) as u32 / 2,
        line,
    }))
}

impl Search<'_> {
    fn line(&mut self, board: &Board, attacks: bool, moves: u8) -> Result<Vec<Step>, Limit> {
        let mut line = if attacks {
            self.attacking_line(board, moves)
        } else {
            self.defending_line(board, moves)
        }?;
        line.reverse();
        Ok(line)
    }

    /// A line, last move first, whose length is itself a proved bound for the position.
    fn attacking_line(&mut self, board: &Board, moves: u8) -> Result<Vec<Step>, Limit> {
        let mut attacks = board.steps::<ATTACKER>();
        if let Some(&mate) = attacks.iter().find(|&&attack| board.mates_with(attack)) {
            return Ok(vec![mate]);
        }
        let moves = if self.attacker_wins(board, 2)? {
            2
        } else {
            moves
        };
        let known = |attack: &Step| {
            self.table
                .bounds(Key::new(&board.play::<ATTACKER>(*attack), DEFENDER))
        };
        attacks.sort_by_cached_key(|attack| known(attack).mate_within);
        for attack in attacks {
            let next = board.play::<ATTACKER>(attack);
            if let Some(length) = self.prove::<DEFENDER>(&next, moves - 1)? {
                let mut line = self.defending_line(&next, length)?;
                line.push(attack);
                return Ok(line);
            }
        }
        unreachable!("a proved mate has a first move")
    }

    /// A defence's bound can shrink when its line is followed. Then another may be the longest.
    fn defending_line(&mut self, board: &Board, moves: u8) -> Result<Vec<Step>, Limit> {
        let mut defences = Vec::new();
        for defence in board.steps::<DEFENDER>() {
            let length = self.prove::<ATTACKER>(&board.play::<DEFENDER>(defence), moves)?;
            defences.push((length.expect("a proved mate meets every defence"), defence));
        }
        let mut longest = Vec::new();
        defences.sort_by_key(|(length, _)| std::cmp::Reverse(*length));
        for (length, defence) in defences {
            if usize::from(length) * 2 > longest.len() {
                let mut line = self.attacking_line(&board.play::<DEFENDER>(defence), length)?;
                line.push(defence);
                longest = if line.len() > longest.len() {
                    line
                } else {
                    longest
                };
            }
        }
        let mate_within = (longest.len() / 2) as u8;
        self.table.store(
            Key::new(board, DEFENDER),
            Bounds {
                mate_within,
                ..Bounds::UNKNOWN
            },
        );
        Ok(longest)
    }
}
