//! The solution tree. Lines that reach one position with as many moves left share what follows.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Chess, Move, Position, Square};

use super::node_index::VertexIndex;
use crate::error::Limit;
use crate::solver::bitboards::{bit, only_if};
use crate::solver::board::movegen::{MAX_MOVES, MoveList};
use crate::solver::board::{ATTACKER, Board, DEFENDER, PackedMove};
use crate::solver::search::context::SearchContext;
use crate::solver::search::rules::Rules;
use crate::solver::search::state::Search;
use crate::solver::search::table::Key;
use crate::task::Stipulation;
use crate::task::notation;

/// A move with the moves that can follow it.
#[derive(Clone, Debug)]
pub struct MoveTree {
    pub played: Move,
    pub replies: Vec<MoveTree>,
}

impl MoveTree {
    /// Joins lines into trees by their common beginnings. Lines that start alike must be neighbours.
    pub fn of_lines(lines: &[impl AsRef<[Move]>]) -> Vec<MoveTree> {
        let lines: Vec<&[Move]> = lines
            .iter()
            .map(AsRef::as_ref)
            .filter(|line| !line.is_empty())
            .collect();
        let move_tree = |alike: &[&[Move]]| {
            let rests: Vec<&[Move]> = alike.iter().map(|line| &line[1..]).collect();
            MoveTree {
                played: alike[0][0],
                replies: MoveTree::of_lines(&rests),
            }
        };
        lines.chunk_by(|a, b| a[0] == b[0]).map(move_tree).collect()
    }
}

/// So many vertices take about 1.5 GB, with their edges and their index.
const MAX_VERTICES: u32 = 12_000_000;
const MAX_EDGES: usize = 60_000_000;
/// All lines end in this vertex.
const END: u32 = 0;
/// An attack that beats so many of the likeliest defences will probably beat all.
const LIKELY_DEFENCES: usize = 3;

/// A position with a number of moves left. The tree is really a directed acyclic graph of these.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vertex {
    first_edge: u32,
    edge_count: u16,
    /// The plies from here to the farthest mate.
    pub height: u8,
    /// The plies from here to mate with best play.
    best: u8,
    /// The number of lines from here to mate.
    lines: u64,
    /// Lines from here that are `height` plies long.
    pub longest_lines: u64,
    /// A Bloom filter of the moves in those lines. See [`move_filter_bit`].
    pub move_filter: u64,
    /// The squares on which the defender might capture in those lines.
    pub capture_squares: Bitboard,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub mv: PackedMove,
    /// Whether it begins one of the longest lines from its vertex.
    pub is_longest: bool,
    pub to: u32,
}

/// The bit that stands for a move between two squares in a Bloom filter. Several moves share it.
pub(crate) fn move_filter_bit(from: Square, to: Square) -> u64 {
    1 << ((u32::from(from) << 6 | u32::from(to)).wrapping_mul(0x9e37_79b9) >> 26)
}

/// Lines of play that run from the position to mate.
#[derive(Debug)]
pub struct Tree {
    position: Chess,
    /// Each comes after all that it leads to, so the root is the last.
    pub(crate) vertices: Vec<Vertex>,
    edges: Vec<Edge>,
}

/// A position in a [`Tree`].
#[derive(Clone, Debug)]
pub struct Node<'a> {
    tree: &'a Tree,
    vertex: &'a Vertex,
    position: Chess,
}

impl Tree {
    /// The position that was solved.
    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            vertex: &self.vertices[self.vertices.len() - 1],
            position: self.position.clone(),
        }
    }

    /// How many lines there are, or `u32::MAX` if there are more.
    pub fn lines(&self) -> u32 {
        self.root().line_count().try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn edges_of(&self, vertex: &Vertex) -> &[Edge] {
        &self.edges[vertex.first_edge as usize..][..vertex.edge_count.into()]
    }

    /// Searches for all the play after these keys.
    pub(crate) fn whole(
        context: &SearchContext,
        position: &Chess,
        stipulation: Stipulation,
        keys: &[Move],
    ) -> Result<Tree, Limit> {
        let moves = stipulation.moves() as u8;
        let board = Board::new(position, position.turn());
        let mut search = context.search(Rules::of(stipulation), moves);
        let mut builder = Builder::new(position, context.max_lines);
        let keys: Vec<PackedMove> = keys
            .iter()
            .map(|&key| PackedMove::from_move(key, position.turn()))
            .collect();
        builder.add_attacks(&mut search, &board, &keys, moves)?;
        Ok(builder.tree)
    }

    /// The tree of just these moves, with no search.
    pub(crate) fn of_move_trees(
        position: &Chess,
        move_trees: &[MoveTree],
        max_lines: u32,
    ) -> Result<Tree, Limit> {
        let mut builder = Builder::new(position, max_lines);
        builder.add_move_trees(move_trees, ATTACKER)?;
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
        let tree = self.tree;
        let position = self.position.clone();
        tree.edges_of(self.vertex).iter().map(move |edge| {
            let played = edge.mv.to_move(&position, tree.position.turn());
            (
                played,
                Node {
                    tree,
                    vertex: &tree.vertices[edge.to as usize],
                    position: notation::after(&position, played),
                },
            )
        })
    }

    /// The plies from here to mate, if the attacker hurries and the defender holds out.
    pub fn plies_to_mate(&self) -> u32 {
        self.vertex.best.into()
    }

    /// How many lines pass through here.
    pub fn lines(&self) -> usize {
        self.vertex.lines.try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn line_count(&self) -> u64 {
        self.vertex.lines
    }

    /// The plies from here to the farthest mate.
    pub(crate) fn height(&self) -> usize {
        self.vertex.height.into()
    }

    /// How many lines from here go to a farthest mate.
    pub(crate) fn longest_lines(&self) -> u64 {
        self.vertex.longest_lines
    }
}

type Keys = ArrayVec<Key, MAX_MOVES>;

struct Builder {
    tree: Tree,
    /// The moves of the vertices that are still being built.
    pending: Vec<Edge>,
    /// The vertices that are finished, by their position and the moves left.
    known: VertexIndex,
    max_lines: u32,
}

impl Builder {
    /// Starts a tree that has only the vertex at which lines end.
    fn new(position: &Chess, max_lines: u32) -> Builder {
        let end = Vertex {
            lines: 1,
            longest_lines: 1,
            ..Vertex::default()
        };
        let tree = Tree {
            position: position.clone(),
            vertices: vec![end],
            edges: Vec::new(),
        };
        Builder {
            tree,
            pending: Vec::new(),
            known: VertexIndex::new(),
            max_lines,
        }
    }

    /// Adds a move to the vertex that is being built.
    fn add(&mut self, mv: PackedMove, to: u32) {
        self.pending.push(Edge {
            mv,
            is_longest: false,
            to,
        });
    }

    /// Makes a vertex of the pending moves from `start` on, which are those of `side`.
    fn finish_vertex(&mut self, start: usize, side: usize) -> Result<u32, Limit> {
        let Tree {
            vertices, edges, ..
        } = &mut self.tree;
        let pending = &self.pending[start..];
        let Some(child_height) = pending
            .iter()
            .map(|edge| vertices[edge.to as usize].height)
            .max()
        else {
            return Ok(END);
        };
        let mut vertex = Vertex {
            first_edge: edges.len() as u32,
            edge_count: pending.len() as u16,
            height: child_height + 1,
            best: if side == ATTACKER { u8::MAX } else { 0 },
            ..Vertex::default()
        };
        for Edge { mv, to, .. } in self.pending.drain(start..) {
            let next = &vertices[to as usize];
            vertex.best = if side == ATTACKER {
                vertex.best.min(next.best + 1)
            } else {
                vertex.best.max(next.best + 1)
            };
            vertex.lines = vertex
                .lines
                .checked_add(next.lines)
                .ok_or(Limit::Lines(u32::MAX))?;
            if next.height == child_height {
                vertex.longest_lines += next.longest_lines;
                vertex.move_filter |= next.move_filter | move_filter_bit(mv.from(), mv.to());
                vertex.capture_squares |=
                    next.capture_squares | only_if(side == DEFENDER, bit(mv.captured_square()));
            }
            edges.push(Edge {
                mv,
                is_longest: next.height == child_height,
                to,
            });
        }
        if self.max_lines < u32::MAX && vertex.lines > u64::from(self.max_lines) {
            return Err(Limit::Lines(self.max_lines));
        } else if vertices.len() >= MAX_VERTICES as usize || edges.len() > MAX_EDGES {
            return Err(Limit::Positions((vertices.len() as u32).min(MAX_VERTICES)));
        }
        vertices.push(vertex);
        Ok(vertices.len() as u32 - 1)
    }

    /// Lists the keys of the positions after these moves of `SIDE`, and prefetches their slots.
    #[inline(always)]
    fn prefetch_children<const SIDE: usize>(
        &self,
        board: &Board,
        move_list: &[PackedMove],
        moves: u8,
        keys: &mut Keys,
    ) {
        for &mv in move_list {
            let key = Key::new(&board.play::<SIDE>(mv), SIDE | usize::from(moves) << 1);
            self.known.prefetch(key);
            keys.push(key);
        }
    }

    /// The vertex with the attacker to move and so many moves left, unless he has no mate in one.
    fn attackers_vertex(
        &mut self,
        search: &mut Search,
        board: &Board,
        moves: u8,
    ) -> Result<Option<u32>, Limit> {
        search.count_node()?;
        match moves {
            1 if search.rules == Rules::DIRECTMATE => match &board.mates_in_one()[..] {
                [] => return Ok(None),
                mates => self.add_attacks(search, board, mates, moves),
            },
            // Listing the mates proves them, so these attacks need no search of their builder.
            2 if search.rules == Rules::DIRECTMATE => {
                let mut attacks = MoveList::new();
                search.list_candidates(board, &mut attacks);
                self.add_attacks(search, board, &attacks, moves)
            }
            _ => {
                let attacks = search.winning_attacks(board, moves)?;
                self.add_attacks(search, board, &attacks, moves)
            }
        }
        .map(Some)
    }

    /// The vertex with the defender to move after `attack`, unless he can avoid a mate in one.
    fn defenders_vertex(
        &mut self,
        search: &mut Search,
        board: &Board,
        attack: PackedMove,
        moves: u8,
    ) -> Result<Option<u32>, Limit> {
        search.count_node()?;
        let is_unproved = moves == 1 && search.rules == Rules::DIRECTMATE;
        if is_unproved && !search.likeliest_defences_lose(board, attack, LIKELY_DEFENCES) {
            return Ok(None);
        }
        let start = self.pending.len();
        let defences = search.allowed_defences(board);
        let mut keys = Keys::new();
        self.prefetch_children::<DEFENDER>(board, &defences, moves, &mut keys);
        for (&defence, &key) in defences.iter().zip(&keys) {
            let next = |builder: &mut Builder| {
                builder.attackers_vertex(search, &board.play::<DEFENDER>(defence), moves)
            };
            let Some(to) = self.get_or_build(key, next)? else {
                search.killers.remember_defence(moves, attack, defence);
                self.pending.truncate(start);
                return Ok(None);
            };
            self.add(defence, to);
        }
        self.finish_vertex(start, DEFENDER).map(Some)
    }

    /// Makes the vertex of those of these attacks that succeed.
    fn add_attacks(
        &mut self,
        search: &mut Search,
        board: &Board,
        attacks: &[PackedMove],
        moves: u8,
    ) -> Result<u32, Limit> {
        let start = self.pending.len();
        if moves == 1 && !search.rules.defender_moves_last() {
            for &attack in attacks {
                self.add(attack, END);
            }
            return self.finish_vertex(start, ATTACKER);
        }
        let mut keys = Keys::new();
        self.prefetch_children::<ATTACKER>(board, attacks, moves.saturating_sub(1), &mut keys);
        for (&attack, &key) in attacks.iter().zip(&keys) {
            let next = |builder: &mut Builder| {
                builder.defenders_vertex(search, &board.play::<ATTACKER>(attack), attack, moves - 1)
            };
            if let Some(to) = self.get_or_build(key, next)? {
                self.add(attack, to);
            }
        }
        self.finish_vertex(start, ATTACKER)
    }

    /// The vertex with this key, which is built only if it does not exist yet.
    #[inline(always)]
    fn get_or_build(
        &mut self,
        key: Key,
        build: impl FnOnce(&mut Builder) -> Result<Option<u32>, Limit>,
    ) -> Result<Option<u32>, Limit> {
        match self.known.get(key) {
            None => Ok(build(self)?.inspect(|&vertex| self.known.insert(key, vertex))),
            known => Ok(known),
        }
    }

    /// Makes the vertex of these moves of `side`, with all that follows them.
    fn add_move_trees(&mut self, move_trees: &[MoveTree], side: usize) -> Result<u32, Limit> {
        let start = self.pending.len();
        for move_tree in move_trees {
            let to = self.add_move_trees(&move_tree.replies, 1 - side)?;
            self.add(
                PackedMove::from_move(move_tree.played, self.tree.position.turn()),
                to,
            );
        }
        self.finish_vertex(start, side)
    }
}
