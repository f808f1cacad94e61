//! Parts of a depth-first walk, so that the same tree can be walked a part at a time.

/// The nodes from one place in the walk to the end of a subtree. The default is the whole tree.
#[derive(Clone, Default)]
pub struct Span {
    /// The path to the first node: at each depth, the number of the child that is taken, from 1.
    start: Vec<u32>,
    /// So many steps of that path lead to the subtree.
    subtree_depth: usize,
}

/// Follows a walk, and keeps it within a span.
pub struct Cursor {
    span: Span,
    /// Whether the walk is still on its way down to the start of the span.
    is_before_start: bool,
    /// For each node on the current path, how many of its children have been met.
    children_met: Vec<u32>,
}

impl Cursor {
    pub fn new(span: Span) -> Cursor {
        Cursor {
            is_before_start: !span.start.is_empty(),
            span,
            children_met: vec![0],
        }
    }

    /// Meets the next child of the current node. It goes there and returns true, unless the child is
    /// outside the span.
    #[inline]
    pub fn enter(&mut self) -> bool {
        let depth = self.children_met.len() - 1;
        self.children_met[depth] += 1;
        let child = self.children_met[depth];
        let start = &self.span.start;
        if depth < self.span.subtree_depth && child != start[depth] {
            return false;
        }
        if self.is_before_start {
            if child < start[depth] {
                return false;
            }
            self.is_before_start = child == start[depth] && depth + 1 < start.len();
        }
        self.children_met.push(0);
        true
    }

    #[inline]
    pub fn leave(&mut self) {
        self.children_met.pop();
    }

    /// What is left of the span, from the node that was entered last. It is cut in two, so that two
    /// threads can take it: the rest of the subtree's child that holds this node, and its later children.
    pub fn rest(&self) -> [Span; 2] {
        let path = &self.children_met[..self.children_met.len() - 1];
        let depth = self.span.subtree_depth;
        let mut next_child = path[..=depth].to_vec();
        next_child[depth] += 1;
        [
            Span {
                start: path.to_vec(),
                subtree_depth: depth + 1,
            },
            Span {
                start: next_child,
                subtree_depth: depth,
            },
        ]
    }
}
