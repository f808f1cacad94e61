//! One proved mate, with a line of play that shows it.

use shakmaty::{Chess, Color, Move, Position};

use crate::error::Limit;
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::solver::search::context::SearchContext;
use crate::solver::search::rules::Rules;
use crate::solver::search::state::Search;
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

/// Whether one side has a bare king and the attacker has too little to mate. The search would have
/// to exhaust every ending of every length to learn this.
pub fn is_hopeless(position: &Chess, attacker: Color) -> bool {
    let has_bare_king = |side| !position.board().by_color(side).more_than_one();
    Color::ALL.into_iter().any(has_bare_king) && position.has_insufficient_material(attacker)
}

/// Proves a mate within `moves` by proof-number search, and reads its line from the table.
pub(crate) fn find(
    context: &SearchContext,
    position: &Chess,
    attacker: Color,
    moves: u8,
) -> Result<Option<Proof>, Limit> {
    if is_hopeless(position, attacker) {
        return Ok(None);
    }
    let board = Board::new(position, attacker);
    let attacker_starts = position.turn() == attacker;
    let mut search = context.search(Rules::DIRECTMATE, moves);
    let length = if attacker_starts {
        search.in_parallel(&|search| search.prove::<ATTACKER>(&board, moves))?
    } else {
        search.in_parallel(&|search| search.prove::<DEFENDER>(&board, moves))?
    };
    let Some(length) = length else {
        return Ok(None);
    };
    let line = match search.principal_variation(&board, attacker_starts, length) {
        Ok(line) => line,
        // A finished proof is not given up for a limit that is reached while its line is read.
        Err(_) => context
            .with_grace()
            .search(Rules::DIRECTMATE, length)
            .principal_variation(&board, attacker_starts, length)?,
    };
    Ok(Some(Proof {
        moves: (line.len() + usize::from(attacker_starts)) as u32 / 2,
        line: PackedMove::to_line(&line, position, attacker),
    }))
}

impl Search<'_> {
    /// A line to mate from a position that is proved to have a mate within `moves`.
    fn principal_variation(
        &mut self,
        board: &Board,
        attacker_starts: bool,
        moves: u8,
    ) -> Result<Vec<PackedMove>, Limit> {
        let mut line = if attacker_starts {
            self.attacking_line(board, moves)?
        } else {
            self.defending_line(board, moves)?
        };
        line.reverse();
        Ok(line)
    }

    /// A line with the attacker to move, last move first. Its length is itself a proved bound.
    fn attacking_line(&mut self, board: &Board, moves: u8) -> Result<Vec<PackedMove>, Limit> {
        let mut attacks = board.legal_moves::<ATTACKER>();
        if let Some(&mate) = attacks.iter().find(|&&attack| board.mates_with(attack)) {
            return Ok(vec![mate]);
        }
        let moves = if self.attacker_wins(board, 2)? {
            2
        } else {
            moves
        };
        let known = |attack: &PackedMove| {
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

    /// The longest line with the defender to move, last move first. A defence's bound can shrink
    /// when its line is followed, and then another may be the longest.
    fn defending_line(&mut self, board: &Board, moves: u8) -> Result<Vec<PackedMove>, Limit> {
        let mut defences = Vec::new();
        for defence in board.legal_moves::<DEFENDER>() {
            let length = self.prove::<ATTACKER>(&board.play::<DEFENDER>(defence), moves)?;
            defences.push((length.expect("a proved mate meets every defence"), defence));
        }
        let mut longest = Vec::new();
        defences.sort_by_key(|(length, _)| std::cmp::Reverse(*length));
        for (length, defence) in defences {
            if usize::from(length) * 2 > longest.len() {
                let mut line = self.attacking_line(&board.play::<DEFENDER>(defence), length)?;
                line.push(defence);
                if line.len() > longest.len() {
                    longest = line;
                }
            }
        }
        let length = (longest.len() / 2) as u8;
        self.table
            .store(Key::new(board, DEFENDER), Bounds::mate(length));
        Ok(longest)
    }
}
