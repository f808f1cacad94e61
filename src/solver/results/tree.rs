//! The solution tree. Lines that reach one position with as many moves left share what follows.

use arrayvec::ArrayVec;
use shakmaty::{Chess, Move, Position};

use super::node_index::Index;
use crate::error::Limit;
use crate::solver::bits::{self, bit};
use crate::solver::board::movegen::{MAX_MOVES, Steps};
use crate::solver::board::{ATTACKER, Board, DEFENDER, Step};
use crate::solver::search::context::SearchContext;
use crate::solver::search::depth_first::Search;
use crate::solver::search::rules::Rules;
use crate::solver::search::table::Key;
use crate::task::Stipulation;
use crate::task::notation;

/// A move with the moves that can follow it.
#[derive(Clone, Debug)]
pub struct Fork {
    pub played: Move,
    pub replies: Vec<Fork>,
}

impl Fork {
    /// Lines that start alike must be neighbours.
    pub fn of_lines(lines: &[impl AsRef<[Move]>]) -> Vec<Fork> {
        let lines: Vec<&[Move]> = lines
            .iter()
            .map(AsRef::as_ref)
            .filter(|line| !line.is_empty())
            .collect();
        let fork = |alike: &[&[Move]]| {
            let rests: Vec<&[Move]> = alike.iter().map(|line| &line[1..]).collect();
            Fork {
                played: alike[0][0],
                replies: Fork::of_lines(&rests),
            }
        };
        lines.chunk_by(|a, b| a[0] == b[0]).map(fork).collect()
    }
}

/// With their moves and their index, they take about 1.5 GB.
const MAX_PLACES: u32 = 12_000_000;
const MAX_EDGES: usize = 60_000_000;
/// All lines end in this place.
const END: u32 = 0;
/// An attack that withstands so many is worth building on.
const LIKELY_DEFENCES: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    first_edge: u32,
    edges: u16,
    /// Plies from here to the farthest mate, and to mate with best play.
    pub height: u8,
    best: u8,
    lines: u64,
    /// Lines from here that are `height` plies long.
    pub longest_lines: u64,
    /// In those lines: a bit for the route of each move, and where the defender might capture.
    pub routes: u64,
    pub landings: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub step: Step,
    pub is_longest: bool,
    pub to: u32,
}

/// Several routes share each bit.
pub(crate) fn route_bit(from: u8, to: u8) -> u64 {
    1 << ((u32::from(from) << 6 | u32::from(to)).wrapping_mul(0x9e37_79b9) >> 26)
}

/// The square of the man that the defender's step takes, if it takes one.
pub(crate) fn prey(step: Step) -> u8 {
    if step.kind() == Step::EN_PASSANT {
        bits::first(bits::ahead(ATTACKER, bit(step.to())))
    } else {
        step.to()
    }
}

/// Lines of play that run from the position to mate.
#[derive(Debug)]
pub struct Tree {
    position: Chess,
    /// Each comes after all that it leads to, so the root is the last.
    pub(crate) places: Vec<Place>,
    edges: Vec<Edge>,
}

/// A position in a [`Tree`].
#[derive(Clone, Debug)]
pub struct Node<'a> {
    tree: &'a Tree,
    place: &'a Place,
    position: Chess,
}

impl Tree {
    /// The position that was solved.
    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            place: &self.places[self.places.len() - 1],
            position: self.position.clone(),
        }
    }

    /// How many lines there are, or `u32::MAX` if there are more.
    pub fn lines(&self) -> u32 {
        self.root().line_count().try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn edges_of(&self, place: &Place) -> &[Edge] {
        &self.edges[place.first_edge as usize..][..place.edges.into()]
    }

    pub(crate) fn whole(
        means: &SearchContext,
        position: &Chess,
        stipulation: Stipulation,
        keys: &[Move],
    ) -> Result<Tree, Limit> {
        let (moves, board) = (
            stipulation.moves() as u8,
            Board::new(position, position.turn()),
        );
        let (mut search, mut builder) = (
            means.search(Rules::of(stipulation), moves),
            Builder::new(position, means.max_lines),
        );
        let keys: Vec<Step> = keys
            .iter()
            .map(|&key| Step::from_move(key, position.turn()))
            .collect();
        builder.add_attacks(&mut search, &board, &keys, moves)?;
        Ok(builder.tree)
    }

    pub(crate) fn of_forks(
        position: &Chess,
        forks: &[Fork],
        max_lines: u32,
    ) -> Result<Tree, Limit> {
        let mut builder = Builder::new(position, max_lines);
        builder.add_forks(forks, ATTACKER)?;
        Ok(builder.tree)
    }
}

impl<'a> Node<'a> {
    /// The position here.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The moves from here, each with where it leads. A mate has none.
    pub fn children(&self) -> impl Iterator<Item = (Move, Node<'a>)> + use<'a> {
        let (tree, position) = (self.tree, self.position.clone());
        tree.edges_of(self.place).iter().map(move |edge| {
            let played = edge.step.to_move(&position, tree.position.turn());
            (
                played,
                Node {
                    tree,
                    place: &tree.places[edge.to as usize],
                    position: notation::after(&position, played),
                },
            )
        })
    }

    /// The plies from here to mate, if the attacker hurries and the defender holds out.
    pub fn plies_to_mate(&self) -> u32 {
        self.place.best.into()
    }

    /// How many lines pass through here.
    pub fn lines(&self) -> usize {
        self.place.lines.try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn line_count(&self) -> u64 {
        self.place.lines
    }

    pub(crate) fn height(&self) -> usize {
        self.place.height.into()
    }

    pub(crate) fn longest_lines(&self) -> u64 {
        self.place.longest_lines
    }
}

type Keys = ArrayVec<Key, MAX_MOVES>;

struct Builder {
    tree: Tree,
    /// The moves of the places that are still being built.
    pending: Vec<Edge>,
    known: Index,
    max_lines: u32,
}

impl Builder {
    fn new(position: &Chess, max_lines: u32) -> Builder {
        let end = Place {
            lines: 1,
            longest_lines: 1,
            ..Place::default()
        };
        let tree = Tree {
            position: position.clone(),
            places: vec![end],
            edges: Vec::new(),
        };
        Builder {
            tree,
            pending: Vec::new(),
            known: Index::new(),
            max_lines,
        }
    }

    fn add(&mut self, step: Step, to: u32) {
        self.pending.push(Edge {
            step,
            is_longest: false,
            to,
        });
    }

    /// Makes a place of the pending moves from `start` on, which are those of `side`.
    fn close(&mut self, start: usize, side: usize) -> Result<u32, Limit> {
        let (Tree { places, edges, .. }, pending) = (&mut self.tree, &self.pending[start..]);
        let Some(below) = pending
            .iter()
            .map(|edge| places[edge.to as usize].height)
            .max()
        else {
            return Ok(END);
        };
        let (first_edge, best) = (
            edges.len() as u32,
            if side == ATTACKER { u8::MAX } else { 0 },
        );
        let mut place = Place {
            first_edge,
            edges: pending.len() as u16,
            height: below + 1,
            best,
            ..Place::default()
        };
        for Edge { step, to, .. } in self.pending.drain(start..) {
            let next = &places[to as usize];
            place.best = if side == ATTACKER {
                place.best.min(next.best + 1)
            } else {
                place.best.max(next.best + 1)
            };
            place.lines = place
                .lines
                .checked_add(next.lines)
                .ok_or(Limit::Lines(u32::MAX))?;
            if next.height == below {
                place.longest_lines += next.longest_lines;
                place.routes |= next.routes | route_bit(step.from(), step.to());
                place.landings |= next.landings | bits::when(side == DEFENDER, bit(prey(step)));
            }
            edges.push(Edge {
                step,
                is_longest: next.height == below,
                to,
            });
        }
        if self.max_lines < u32::MAX && place.lines > self.max_lines.into() {
            return Err(Limit::Lines(self.max_lines));
        } else if places.len() >= MAX_PLACES as usize || edges.len() > MAX_EDGES {
            return Err(Limit::Positions((places.len() as u32).min(MAX_PLACES)));
        }
        places.push(place);
        Ok(places.len() as u32 - 1)
    }

    /// Lists the keys of the positions after these moves of `SIDE`, and sends for their slots.
    #[inline(always)]
    fn look_ahead<const SIDE: usize>(
        &self,
        board: &Board,
        steps: &[Step],
        moves: u8,
        keys: &mut Keys,
    ) {
        for &step in steps {
            let key = Key::new(&board.play::<SIDE>(step), SIDE | usize::from(moves) << 1);
            self.known.prefetch(key);
            keys.push(key);
        }
    }

    /// The place with the attacker to move and so many moves left, unless he has no mate in one.
    fn attackers_place(
        &mut self,
        search: &mut Search,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u32>, Limit> {
        search.poll()?;
        match moves {
            1 if search.rules == Rules::DIRECTMATE => match &board.mates_in_one()[..] {
                [] => return Ok(None),
                mates => self.add_attacks(search, board, mates, moves),
            },
            // Listing the mates proves them, so these attacks need no search of their own.
            2 if search.rules == Rules::DIRECTMATE => {
                let mut attacks = Steps::new();
                search.list_unrefuted(board, &mut attacks);
                self.add_attacks(search, board, &attacks, moves)
            }
            _ => {
                let attacks = search.winning_attacks(board, moves)?;
                self.add_attacks(search, board, &attacks, moves)
            }
        }
        .map(Some)
    }

    /// The place with the defender to move after `attack`, unless he can avoid a mate in one.
    fn defenders_place(
        &mut self,
        search: &mut Search,
        board: &Board,
        attack: Step,
        moves: u8,
    ) -> Result<Option<u32>, Limit> {
        search.poll()?;
        let is_unproved = moves == 1 && search.rules == Rules::DIRECTMATE;
        if is_unproved && !search.withstands(board, attack, LIKELY_DEFENCES) {
            return Ok(None);
        }
        let (start, defences) = (self.pending.len(), search.allowed_defences(board));
        let mut keys = Keys::new();
        self.look_ahead::<DEFENDER>(board, &defences, moves, &mut keys);
        for (&defence, &key) in defences.iter().zip(&keys) {
            let next = |own: &mut Builder| {
                own.attackers_place(search, &board.play::<DEFENDER>(defence), moves)
            };
            let Some(to) = self.shared(key, next)? else {
                search.hints.remember_defence(moves, attack, defence);
                self.pending.truncate(start);
                return Ok(None);
            };
            self.add(defence, to);
        }
        self.close(start, DEFENDER).map(Some)
    }

    fn add_attacks(
        &mut self,
        search: &mut Search,
        board: &Board,
        attacks: &[Step],
        moves: u8,
    ) -> Result<u32, Limit> {
        let start = self.pending.len();
        if moves == 1 && !search.rules.is_reversed() {
            attacks.iter().for_each(|&attack| self.add(attack, END));
            return self.close(start, ATTACKER);
        }
        let mut keys = Keys::new();
        self.look_ahead::<ATTACKER>(board, attacks, moves.saturating_sub(1), &mut keys);
        for (&attack, &key) in attacks.iter().zip(&keys) {
            let next = |own: &mut Builder| {
                own.defenders_place(search, &board.play::<ATTACKER>(attack), attack, moves - 1)
            };
            if let Some(to) = self.shared(key, next)? {
                self.add(attack, to);
            }
        }
        self.close(start, ATTACKER)
    }

    #[inline(always)]
    fn shared(
        &mut self,
        key: Key,
        build: impl FnOnce(&mut Builder) -> Result<Option<u32>, Limit>,
    ) -> Result<Option<u32>, Limit> {
        match self.known.get(key) {
            None => Ok(build(self)?.inspect(|&place| self.known.insert(key, place))),
            known => Ok(known),
        }
    }

    fn add_forks(&mut self, forks: &[Fork], side: usize) -> Result<u32, Limit> {
        let start = self.pending.len();
        for fork in forks {
            let to = self.add_forks(&fork.replies, 1 - side)?;
            self.add(Step::from_move(fork.played, self.tree.position.turn()), to);
        }
        self.close(start, side)
    }
}
