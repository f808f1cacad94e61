//! Visits the longest lines of a tree by dynamic programming, at a cost that follows its positions
//! and not its lines.
//!
//! Each move is visited once, at the end of one of the lines that reach it, with the number of
//! lines that it stands for as its weight. So is each pair of a move and a later one that captures
//! the same man or brings him back.

use shakmaty::{Bitboard, Square};

use super::tree::{self, Edge, Tree, Vertex};
use crate::solver::bitboards::bit;
use crate::solver::board::{MoveKind, PackedMove};

/// Why a line is visited. In each case `ends` says whether its last move ends the play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEvent {
    /// For its last move.
    Move { ends: bool },
    /// Because that move brings a man back. The line stands for the others only from the ply with
    /// the index `since`.
    Return { ends: bool, since: usize },
    /// Because that move is the defender's, and captures a man who has moved.
    Capture { ends: bool },
}

/// A man who has just moved, and whose next move or capture is looked for.
#[derive(Clone, Copy)]
struct TrackedMan {
    /// Where he came from, and where he stands.
    origin: Square,
    square: Square,
    /// Whether his capture is of interest.
    reports_capture: bool,
    /// See [`LineEvent::Return`].
    since: usize,
}

impl TrackedMan {
    /// The same man after he has gone back to his origin.
    fn returned(self, since: usize) -> TrackedMan {
        TrackedMan {
            origin: self.square,
            square: self.origin,
            reports_capture: false,
            since,
        }
    }
}

/// A line after the tracked man's move, in a breadth-first queue.
#[derive(Clone, Copy)]
struct Continuation {
    /// Its last move.
    edge: Edge,
    /// The index in the queue of the line without that move.
    parent: usize,
    /// Its plies after the man's move.
    depth: usize,
    weight: f64,
}

struct Traversal<'a, Visitor> {
    tree: &'a Tree,
    visitor: Visitor,
    tracks_men: bool,
    /// For each vertex, how many lines reach it. It is 0 once the vertex has been visited.
    path_counts: Vec<f64>,
    line: Vec<PackedMove>,
    queue: Vec<Continuation>,
    /// For each vertex, where in the queue it was put last.
    queue_index: Vec<u32>,
}

impl Tree {
    /// Calls `visitor` with each line, the reason and the weight. A negative weight takes back part
    /// of an earlier one. Returns and captures are reported only with `tracks_men`.
    pub(crate) fn visit_longest_lines<E>(
        &self,
        tracks_men: bool,
        visitor: impl FnMut(&[PackedMove], LineEvent, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let root = self.vertices.len() - 1;
        let mut path_counts = vec![0.0; self.vertices.len()];
        path_counts[root] = 1.0;
        for (index, vertex) in self.vertices.iter().enumerate().rev() {
            for edge in self.longest_edges(vertex) {
                path_counts[edge.to as usize] += path_counts[index];
            }
        }
        let mut traversal = Traversal {
            tree: self,
            visitor,
            tracks_men,
            queue_index: vec![0; path_counts.len()],
            path_counts,
            line: Vec::new(),
            queue: Vec::new(),
        };
        traversal.visit(root)
    }

    /// The moves from a vertex that begin its longest lines.
    fn longest_edges(&self, vertex: &Vertex) -> impl Iterator<Item = Edge> {
        self.edges_of(vertex)
            .iter()
            .copied()
            .filter(|edge| edge.is_longest)
    }

    fn target(&self, edge: Edge) -> &Vertex {
        &self.vertices[edge.to as usize]
    }
}

impl<E, Visitor: FnMut(&[PackedMove], LineEvent, f64) -> Result<(), E>> Traversal<'_, Visitor> {
    /// Visits the moves from a vertex, and from every vertex below it that has not been visited.
    fn visit(&mut self, index: usize) -> Result<(), E> {
        let tree = self.tree;
        let weight = std::mem::take(&mut self.path_counts[index]);
        let vertex = &tree.vertices[index];
        let ends = vertex.height == 1;
        for edge in tree.longest_edges(vertex) {
            self.line.push(edge.mv);
            self.report(LineEvent::Move { ends }, edge, weight)?;
            if !ends && self.tracks_men {
                self.track_moved_men(edge, weight)?;
            }
            if !ends && self.path_counts[edge.to as usize] != 0.0 {
                self.visit(edge.to as usize)?;
            }
            self.line.pop();
        }
        Ok(())
    }

    /// Calls the visitor with the current line, which ends in `edge` and is reached in `weight` ways.
    fn report(&mut self, event: LineEvent, edge: Edge, weight: f64) -> Result<(), E> {
        let lines_after = self.tree.target(edge).longest_lines as f64;
        (self.visitor)(&self.line, event, weight * lines_after)
    }

    /// Tracks the man who has made the line's last move, or both men if it is castling.
    fn track_moved_men(&mut self, edge: Edge, weight: f64) -> Result<(), E> {
        let since = self.line.len() - 1;
        let man = TrackedMan {
            origin: edge.mv.from(),
            square: edge.mv.to(),
            reports_capture: since.is_multiple_of(2),
            since,
        };
        if edge.mv.kind() != MoveKind::Castle {
            return self.track(edge, weight, man);
        }
        let (king_square, rook_square) = edge.mv.castling_targets();
        let king = TrackedMan {
            square: king_square,
            reports_capture: false,
            ..man
        };
        // No move ends where it began, so with this origin the rook can only be captured.
        let rook = TrackedMan {
            origin: rook_square,
            square: rook_square,
            ..man
        };
        self.track(edge, weight, king)?;
        self.track(edge, weight, rook)
    }

    /// Follows each longest line after `edge` until the man moves or is captured, and reports it if
    /// he goes back or his capture is of interest.
    fn track(&mut self, edge: Edge, weight: f64, man: TrackedMan) -> Result<(), E> {
        let tree = self.tree;
        let queue_start = self.queue.len();
        let line_length = self.line.len();
        let return_bit = tree::move_filter_bit(man.square, man.origin);
        let capture_square = if man.reports_capture {
            bit(man.square)
        } else {
            Bitboard::EMPTY
        };
        let may_have_event = |edge: Edge| {
            let vertex = tree.target(edge);
            vertex.move_filter & return_bit != 0
                || vertex.capture_squares.intersects(capture_square)
        };
        if may_have_event(edge) {
            self.queue.push(Continuation {
                edge,
                parent: queue_start,
                depth: 0,
                weight,
            });
        }
        let mut head = queue_start;
        while let Some(&Continuation {
            edge,
            depth,
            weight,
            ..
        }) = self.queue.get(head)
        {
            let vertex = tree.target(edge);
            let is_own_turn = depth % 2 == 1;
            let ends = vertex.height == 1;
            // If only one ply is to follow, it must be one in which something can happen to him.
            let goes_on =
                vertex.height > 2 || (vertex.height == 2 && (!is_own_turn || man.reports_capture));
            for edge in tree.longest_edges(vertex) {
                let moves_him = edge.mv.from() == man.square;
                let captures_him = edge.mv.captured_square() == man.square;
                if !moves_him && !captures_him {
                    if goes_on && may_have_event(edge) {
                        let longer = Continuation {
                            edge,
                            parent: head,
                            depth: depth + 1,
                            weight,
                        };
                        self.enqueue(queue_start, longer);
                    }
                } else if moves_him && edge.mv.to() == man.origin {
                    self.set_line(head, line_length, edge.mv);
                    self.report(
                        LineEvent::Return {
                            ends,
                            since: man.since,
                        },
                        edge,
                        weight,
                    )?;
                    if vertex.height > 2 {
                        // This move is also tracked by itself, as if it were no return. That count
                        // is taken back, and made again from his first move on.
                        self.track(edge, weight, man.returned(man.since))?;
                        self.track(edge, -weight, man.returned(line_length + depth))?;
                    }
                } else if captures_him && man.reports_capture {
                    self.set_line(head, line_length, edge.mv);
                    self.report(LineEvent::Capture { ends }, edge, weight)?;
                }
            }
            head += 1;
        }
        self.queue.truncate(queue_start);
        self.line.truncate(line_length);
        Ok(())
    }

    /// Adds a line to the queue, or its weight to one that reaches the same vertex. If
    /// `queue_index` has been overwritten the two go on apart, which is only slower.
    fn enqueue(&mut self, queue_start: usize, new: Continuation) {
        let index = self.queue_index[new.edge.to as usize] as usize;
        match self.queue.get_mut(index) {
            Some(old) if index > queue_start && old.edge.to == new.edge.to => {
                old.weight += new.weight
            }
            _ => {
                self.queue_index[new.edge.to as usize] = self.queue.len() as u32;
                self.queue.push(new);
            }
        }
    }

    /// Makes the current line its first `length` plies, the continuation at `index`, and `last`.
    fn set_line(&mut self, mut index: usize, length: usize, last: PackedMove) {
        let depth = self.queue[index].depth;
        self.line.truncate(length);
        self.line.resize(length + depth + 1, last);
        for ply in (length..length + depth).rev() {
            self.line[ply] = self.queue[index].edge.mv;
            index = self.queue[index].parent;
        }
    }
}
