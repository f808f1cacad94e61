//! The solution tree, stored flat in preorder at twelve bytes a move.

use shakmaty::{Chess, Color, Move, Position};

use super::board::{ATTACKER, Board, DEFENDER, Step};
use super::means::Means;
use super::rules::Rules;
use super::search::Search;
use crate::error::Limit;
use crate::task::notation;
use crate::task::stipulation::Stipulation;

/// A move with the moves that can follow it.
#[derive(Clone, Debug)]
pub struct Fork {
    pub played: Move,
    pub replies: Vec<Fork>,
}

impl Fork {
    /// Lines that start alike must be neighbours.
    pub fn of_lines(lines: &[impl AsRef<[Move]>]) -> Vec<Fork> {
        let lines: Vec<&[Move]> =
            lines.iter().map(AsRef::as_ref).filter(|line| !line.is_empty()).collect();
        let fork = |alike: &[&[Move]]| {
            let rests: Vec<&[Move]> = alike.iter().map(|line| &line[1..]).collect();
            Fork { played: alike[0][0], replies: Fork::of_lines(&rests) }
        };
        lines.chunk_by(|a, b| a[0] == b[0]).map(fork).collect()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    step: Step,
    /// Plies from here to the farthest mate, and to mate with best play.
    height: u8,
    best: u8,
    /// Slots in this subtree, itself included.
    size: u32,
    /// Lines from here that are `height` plies long.
    longest_lines: u32,
}

/// Lines of play that run from the position to mate.
#[derive(Debug)]
pub struct Tree {
    position: Chess,
    slots: Vec<Slot>,
    lines: u32,
}

/// A position in a [`Tree`].
#[derive(Clone, Debug)]
pub struct Node<'a> {
    slots: &'a [Slot],
    position: Chess,
    attacker: Color,
}

impl Tree {
    /// The position that was solved.
    pub fn root(&self) -> Node<'_> {
        Node { slots: &self.slots, position: self.position.clone(), attacker: self.position.turn() }
    }

    /// How many lines there are.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    pub(super) fn whole(
        means: &Means,
        position: &Chess,
        stipulation: Stipulation,
        keys: &[Move],
    ) -> Result<Tree, Limit> {
        let (moves, board) = (stipulation.moves() as u8, Board::new(position, position.turn()));
        let mut search = means.search(Rules::of(stipulation), moves);
        let keys: Vec<Step> =
            keys.iter().map(|&key| Step::from_move(key, position.turn())).collect();
        Builder::build(position, means.max_lines, |tree| {
            tree.add_attacks(&mut search, &board, &keys, moves)
        })
    }

    pub(super) fn of_forks(
        position: &Chess,
        forks: &[Fork],
        max_lines: u32,
    ) -> Result<Tree, Limit> {
        Builder::build(position, max_lines, |tree| tree.add_forks(forks, ATTACKER, position.turn()))
    }
}

impl<'a> Node<'a> {
    /// The position here.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The moves from here, each with where it leads. A mate has none.
    pub fn children(&self) -> impl Iterator<Item = (Move, Node<'a>)> + use<'a> {
        let (mut rest, position, attacker) =
            (&self.slots[1..], self.position.clone(), self.attacker);
        std::iter::from_fn(move || {
            let slots = rest.split_off(..rest.first()?.size as usize)?;
            let played = slots[0].step.to_move(&position, attacker);
            Some((played, Node { slots, position: notation::after(&position, played), attacker }))
        })
    }

    /// The plies from here to mate, if the attacker hurries and the defender holds out.
    pub fn plies_to_mate(&self) -> u32 {
        self.slots[0].best.into()
    }

    /// How many lines pass through here.
    pub fn lines(&self) -> usize {
        self.slots.iter().filter(|slot| slot.size == 1).count()
    }

    pub(crate) fn height(&self) -> usize {
        self.slots[0].height.into()
    }

    pub(crate) fn longest_lines(&self) -> u32 {
        self.slots[0].longest_lines
    }
}

struct Builder {
    slots: Vec<Slot>,
    lines: u32,
    max_lines: u32,
}

impl Builder {
    fn build(
        position: &Chess,
        max_lines: u32,
        add_keys: impl FnOnce(&mut Builder) -> Result<(), Limit>,
    ) -> Result<Tree, Limit> {
        let mut tree = Builder { slots: Vec::new(), lines: 0, max_lines };
        tree.add(Step::NONE, DEFENDER, add_keys)?;
        Ok(Tree { position: position.clone(), slots: tree.slots, lines: tree.lines })
    }

    /// Adds a move by `side`, then what follows it.
    fn add(
        &mut self,
        step: Step,
        side: usize,
        add_children: impl FnOnce(&mut Builder) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let index = self.slots.len();
        self.slots.push(Slot::default());
        add_children(self)?;
        let too_large = Limit::Lines(self.max_lines);
        let size = u32::try_from(self.slots.len() - index).map_err(|_| too_large)?;
        let mut slot = Slot { step, size, longest_lines: 1, ..Slot::default() };
        if size == 1 {
            self.lines =
                self.lines.checked_add(1).filter(|&n| n <= self.max_lines).ok_or(too_large)?;
        }
        let mut next = index + 1;
        while let Some(child) = self.slots.get(next) {
            if child.height + 1 > slot.height {
                (slot.height, slot.longest_lines) = (child.height + 1, child.longest_lines);
            } else if child.height + 1 == slot.height {
                slot.longest_lines += child.longest_lines;
            }
            let choose = if side == ATTACKER || slot.best == 0 { u8::max } else { u8::min };
            slot.best = choose(slot.best, child.best + 1);
            next += child.size as usize;
        }
        self.slots[index] = slot;
        Ok(())
    }

    fn add_attacks(
        &mut self,
        search: &mut Search,
        board: &Board,
        attacks: &[Step],
        moves: u8,
    ) -> Result<(), Limit> {
        for &attack in attacks {
            self.add(attack, ATTACKER, |tree| {
                if moves == 1 && !search.rules.is_reversed() {
                    return Ok(());
                }
                let board = board.play::<ATTACKER>(attack);
                for defence in search.allowed_defences(&board) {
                    let board = board.play::<DEFENDER>(defence);
                    let attacks = search.winning_attacks(&board, moves - 1)?;
                    tree.add(defence, DEFENDER, |tree| {
                        tree.add_attacks(search, &board, &attacks, moves - 1)
                    })?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn add_forks(&mut self, forks: &[Fork], side: usize, attacker: Color) -> Result<(), Limit> {
        forks.iter().try_for_each(|fork| {
            let step = Step::from_move(fork.played, attacker);
            self.add(step, side, |tree| tree.add_forks(&fork.replies, 1 - side, attacker))
        })
    }
}
