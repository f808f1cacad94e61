//! The objects that a script holds, and the positions that they refer to.

use std::sync::Arc;

use rhai::{Dynamic, Map};
use shakmaty::{Chess, Move, Position, Square};

use crate::scoring::context::{Ply, Problem};
use crate::scoring::phase::square_before;
use crate::scoring::picture::MatePicture;
use crate::scoring::script::current::ScriptResult;
use crate::task::{notation, position};

/// The most moves and edits that may lead from the diagram to a position.
const MAX_DEPTH: usize = 600;

/// A position, with the way from the diagram to it.
#[derive(Debug)]
pub struct Node {
    pub position: Chess,
    parent: Option<(Arc<Node>, Edge)>,
    depth: usize,
}

/// What leads from one position to the next.
#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Move(Move),
    Pass,
    /// A man is carried from one square to another, against the rules.
    Carry(Square, Square),
    /// Men are taken off the board or put on it.
    Edit,
}

impl Node {
    pub fn diagram(problem: &Problem) -> Arc<Node> {
        Arc::new(Node {
            position: problem.solution().position().clone(),
            parent: None,
            depth: 0,
        })
    }

    /// The end of a line of legal moves from the diagram, in which `None` is a pass.
    pub fn after_line(problem: &Problem, line: &[Option<Move>]) -> ScriptResult<Arc<Node>> {
        let mut node = Node::diagram(problem);
        for step in line {
            node = match step {
                Some(played) => node.play(*played)?,
                None => node.pass()?.ok_or("a side that is in check cannot pass")?,
            };
        }
        Ok(node)
    }

    pub fn child(self: &Arc<Node>, edge: Edge, position: Chess) -> ScriptResult<Arc<Node>> {
        if self.depth == MAX_DEPTH {
            return Err(format!("a position may lie {MAX_DEPTH} moves deep at most").into());
        }
        Ok(Arc::new(Node {
            position,
            parent: Some((self.clone(), edge)),
            depth: self.depth + 1,
        }))
    }

    pub fn play(self: &Arc<Node>, played: Move) -> ScriptResult<Arc<Node>> {
        self.child(Edge::Move(played), notation::after(&self.position, played))
    }

    /// The other side is to move, unless the side to move is in check.
    pub fn pass(self: &Arc<Node>) -> ScriptResult<Option<Arc<Node>>> {
        let passed = position::after_pass(&self.position);
        passed
            .map(|passed| self.child(Edge::Pass, passed))
            .transpose()
    }

    /// Each earlier position with what led on from it, the latest first.
    fn ancestors(&self) -> impl Iterator<Item = &(Arc<Node>, Edge)> {
        std::iter::successors(self.parent.as_ref(), |(node, _)| node.parent.as_ref())
    }

    /// The moves that led here, the latest first.
    pub fn earlier_moves(&self) -> impl Iterator<Item = Played> {
        self.ancestors().filter_map(|(node, edge)| match edge {
            Edge::Move(played) => Some(Played::new(node, *played)),
            _ => None,
        })
    }

    /// How many turns have gone by since the diagram.
    pub fn plies(&self) -> usize {
        let turns = self
            .ancestors()
            .filter(|(_, edge)| !matches!(edge, Edge::Edit));
        turns.count()
    }

    /// The moves and passes from the diagram, unless the board was changed on the way.
    pub fn line(&self) -> Option<Vec<Option<Move>>> {
        let mut line = Vec::new();
        for (_, edge) in self.ancestors() {
            line.push(match edge {
                Edge::Move(played) => Some(*played),
                Edge::Pass => None,
                Edge::Carry(..) | Edge::Edit => return None,
            });
        }
        line.reverse();
        Some(line)
    }

    /// The square in the diagram of the man that now stands on `square`.
    pub fn home_of(&self, square: Square) -> Square {
        self.ancestors()
            .fold(square, |square, (_, edge)| match *edge {
                Edge::Move(played) => square_before(played, square),
                Edge::Carry(from, to) if to == square => from,
                _ => square,
            })
    }

    /// The square on which the man now stands that stood on `home` in the diagram.
    pub fn square_of(&self, home: Square) -> Option<Square> {
        let mut men = self.position.board().occupied().into_iter();
        men.find(|&square| self.home_of(square) == home)
    }
}

/// A move, with the position that it is played in.
#[derive(Clone, Debug)]
pub struct Played {
    pub before: Arc<Node>,
    pub played: Move,
}

impl Played {
    /// The move in a position, in which in a series-mover the other side may have to pass first.
    pub fn new(position: &Arc<Node>, played: Move) -> Played {
        let mut before = position.clone();
        if notation::is_out_of_turn(&position.position, played) {
            before = Arc::new(Node {
                position: notation::before(&position.position, played),
                parent: position.parent.clone(),
                depth: position.depth,
            });
        }
        Played { before, played }
    }

    pub fn of_ply(ply: &Ply) -> ScriptResult<Played> {
        let before = match ply.previous() {
            Some(previous) => Played::of_ply(&previous)?.after()?,
            None => Node::diagram(ply.problem()),
        };
        Ok(Played::new(&before, ply.played()))
    }

    pub fn after(&self) -> ScriptResult<Arc<Node>> {
        self.before.play(self.played)
    }

    /// The moves and passes from the diagram, up to and with this move.
    pub fn line(&self) -> Option<Vec<Option<Move>>> {
        let mut line = self.before.line()?;
        line.push(Some(self.played));
        Some(line)
    }

    /// The square in the diagram of the man that moves.
    pub fn home(&self) -> Square {
        self.before.home_of(notation::origin(self.played))
    }
}

/// Problemists call two moves the same if one man arrives on one square, in whichever phase.
impl PartialEq for Played {
    fn eq(&self, other: &Played) -> bool {
        self.played.to() == other.played.to()
            && self.played.promotion() == other.played.promotion()
            && self.home() == other.home()
    }
}

/// What an object stands for.
#[derive(Clone, Debug)]
pub enum View {
    Problem,
    /// A line, by its last move.
    Line(Played),
    Move(Played),
    Position(Arc<Node>),
    /// A phase, by its index among those of the problem.
    Phase(usize),
    Picture(Arc<MatePicture>),
}

impl View {
    /// What messages call it.
    pub fn noun(&self) -> &'static str {
        match self {
            View::Problem => "a problem",
            View::Line(_) => "a line",
            View::Move(_) => "a move",
            View::Position(_) => "a position",
            View::Phase(_) => "a phase",
            View::Picture(_) => "a picture",
        }
    }

    /// Whether they are equal, and for moves also played in the same place.
    pub fn is_identical(&self, other: &View) -> bool {
        match (self, other) {
            (View::Move(a), View::Move(b)) => {
                a.played == b.played && a.before.position == b.before.position
            }
            _ => self == other,
        }
    }
}

impl PartialEq for View {
    fn eq(&self, other: &View) -> bool {
        match (self, other) {
            (View::Problem, View::Problem) => true,
            (View::Line(a), View::Line(b)) => a.line() == b.line(),
            (View::Move(a), View::Move(b)) => a == b,
            (View::Position(a), View::Position(b)) => a.position == b.position,
            (View::Phase(a), View::Phase(b)) => a == b,
            (View::Picture(a), View::Picture(b)) => a.board() == b.board(),
            _ => false,
        }
    }
}

/// A value with fields, which a script can treat as a map.
#[derive(Clone, Debug)]
pub struct Object {
    pub view: View,
    /// The fields that the script has set itself.
    pub assigned: Map,
}

impl Object {
    pub fn as_move(&self) -> ScriptResult<&Played> {
        match &self.view {
            View::Move(played) => Ok(played),
            other => Err(format!("a move is needed here, and not {}", other.noun()).into()),
        }
    }

    pub fn as_position(&self) -> ScriptResult<&Arc<Node>> {
        match &self.view {
            View::Position(node) => Ok(node),
            other => {
                let noun = other.noun();
                Err(format!("a position is needed here, and not {noun}; add `.position`").into())
            }
        }
    }
}

impl From<View> for Dynamic {
    fn from(view: View) -> Dynamic {
        Dynamic::from(Object {
            view,
            assigned: Map::new(),
        })
    }
}

/// The value of a view, or `()` if there is none.
pub fn or_unit(view: Option<View>) -> Dynamic {
    view.map_or(Dynamic::UNIT, Into::into)
}

/// An array of these moves, all played in one position.
pub fn moves_from(node: &Arc<Node>, moves: impl IntoIterator<Item = Move>) -> Dynamic {
    let to_value = |played| View::Move(Played::new(node, played)).into();
    Dynamic::from_array(moves.into_iter().map(to_value).collect())
}

/// The name of a field, and how its value is worked out.
pub type Field<T> = (&'static str, fn(&T, &Problem) -> ScriptResult);
