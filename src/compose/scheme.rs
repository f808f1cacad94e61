//! What a setting must keep: some men, some lines of play, and its twins.

use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, Move, Piece, Position, PositionError};
use shakmaty::{Role, Setup, Square, attacks};

use super::{legality, pseudo_legal};
use crate::task::{Change, Stipulation, notation, rooks_at_home};

/// The idea of a problem. `compose` reads one from the user, and `improve` from a record.
#[derive(Clone, Debug)]
pub struct Scheme {
    /// The men that stay where they are. Either king may be missing.
    pub men: Board,
    /// The squares that stay empty.
    pub empty: Bitboard,
    /// The kinds of men that may not be added.
    pub forbidden: Vec<Piece>,
    /// The diagram, and then its twins.
    pub parts: Vec<SchemePart>,
    /// Whether all its men may be shifted together.
    pub may_shift: bool,
    pub tolerance: Tolerance,
}

/// The oddities of a problem that is being improved, which its new settings may share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    /// Whether the side that starts may be in check.
    pub check: bool,
    /// Whether the position need not look as if it came from a game.
    pub unreachable: bool,
    /// The rooks at home that may not castle.
    pub no_castling: Bitboard,
}

/// The diagram or one of its twins.
#[derive(Clone, Debug)]
pub struct SchemePart {
    pub stipulation: Stipulation,
    /// The side that starts.
    pub turn: Color,
    /// What makes it of the diagram. With `None`, the search moves a man of its own choice.
    pub changes: Option<Vec<Change>>,
    /// How many solutions it has. The search finds those that the lines do not give.
    pub solutions: usize,
    pub lines: Vec<Line>,
}

/// One line of play, or its first moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// `None` is a pass: before a threat, or at the start of set play.
    pub moves: Vec<Option<Move>>,
    /// Whether its first move must fail to just one defence. A line of two plies names that defence.
    pub is_try: bool,
    /// Whether its last move is marked as the mate.
    pub ends_in_mate: bool,
    /// Whether its first move must threaten nothing.
    pub is_waiting: bool,
}

impl Line {
    /// Whether it belongs to the solution, and not to a try or the set play.
    pub fn is_actual(&self) -> bool {
        !self.is_try && self.moves[0].is_some()
    }
}

impl SchemePart {
    /// A diagram with one solution, whatever that is.
    pub fn new(stipulation: Stipulation) -> SchemePart {
        SchemePart {
            stipulation,
            turn: stipulation.usual_first(),
            changes: Some(Vec::new()),
            solutions: 1,
            lines: Vec::new(),
        }
    }

    /// The side whose king is mated or stalemated.
    pub fn doomed_side(&self) -> Color {
        !self.stipulation.finisher(self.turn)
    }

    /// How many different solutions its lines give: keys, or lines of help play.
    pub fn given_solutions(&self) -> usize {
        let actual = self.lines.iter().filter(|line| line.is_actual());
        let mut solutions: Vec<&[Option<Move>]> = Vec::new();
        for line in actual {
            let is_help = self.stipulation.genre().is_help();
            let solution = &line.moves[..if is_help { line.moves.len() } else { 1 }];
            if !solutions.contains(&solution) {
                solutions.push(solution);
            }
        }
        solutions.len()
    }

    /// The board of this part, unless a man that a change needs is missing.
    pub fn board(&self, diagram: &Board) -> Option<Board> {
        Change::apply_all(self.changes.as_deref().unwrap_or_default(), diagram).ok()
    }
}

impl Scheme {
    /// Any problem with this stipulation and one solution.
    pub fn new(stipulation: Stipulation) -> Scheme {
        Scheme {
            men: Board::empty(),
            empty: Bitboard::EMPTY,
            forbidden: Vec::new(),
            parts: vec![SchemePart::new(stipulation)],
            may_shift: false,
            tolerance: Tolerance::default(),
        }
    }

    /// A scheme that keeps these squares of a position as they are. It has no parts yet.
    pub fn around(position: &Chess, kept: Bitboard) -> Scheme {
        let men = position.board().iter();
        Scheme {
            men: men.filter(|&(square, _)| kept.contains(square)).collect(),
            empty: kept & !position.board().occupied(),
            forbidden: Vec::new(),
            parts: Vec::new(),
            may_shift: kept.is_empty(),
            tolerance: Tolerance::default(),
        }
    }

    /// Lets its settings share the oddities of this position.
    pub fn tolerate(&mut self, position: &Chess) {
        let board = position.board();
        self.tolerance.check |= position.is_check();
        self.tolerance.unreachable |= !legality::seems_reachable(board, position.turn());
        self.tolerance.no_castling |= rooks_at_home(board) & !position.castles().castling_rights();
    }

    pub fn diagram(&self) -> &SchemePart {
        &self.parts[0]
    }

    pub fn has_lines(&self) -> bool {
        self.parts.iter().any(|part| !part.lines.is_empty())
    }

    /// The squares on which a search may put a man.
    pub fn open_squares(&self, board: &Board) -> Bitboard {
        !board.occupied() & !self.empty
    }

    /// The men that a search may move, replace or remove.
    pub fn free_men(&self, board: &Board) -> Bitboard {
        board.occupied() & !self.men.occupied()
    }

    /// The man on this square, if he is one of the [`Scheme::free_men`].
    pub fn free_man_on(&self, board: &Board, square: Square) -> Option<Piece> {
        let is_free = self.free_men(board).contains(square);
        board.piece_at(square).filter(|_| is_free)
    }

    /// Whether a man may stand on this square.
    pub fn has_room_for(&self, piece: Piece, square: Square) -> bool {
        let is_misplaced_pawn = piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(square);
        !is_misplaced_pawn && !self.empty.contains(square)
    }

    /// Whether a search may add this man on this square.
    pub fn allows(&self, piece: Piece, square: Square) -> bool {
        self.has_room_for(piece, square) && !self.forbidden.contains(&piece)
    }

    /// Keeps empty the squares that the lines cross or land on, and those to which a twin takes a
    /// man, where `board` has none. A quiet move so stays quiet.
    pub fn keep_paths_empty(&mut self, board: &Board) {
        let mut needed = Bitboard::EMPTY;
        for part in &self.parts {
            for &change in part.changes.iter().flatten() {
                if let Change::Move(_, square) | Change::Add(_, square) = change {
                    needed.add(square);
                }
            }
            // A man of the diagram stands elsewhere in a twin that is turned or shifted.
            if part
                .changes
                .iter()
                .flatten()
                .any(|change| change.moves_every_man())
            {
                continue;
            }
            for &played in part.lines.iter().flat_map(|line| &line.moves).flatten() {
                needed |= attacks::between(notation::origin(played), played.to()).with(played.to());
            }
        }
        self.empty |= needed & !board.occupied();
    }

    /// The position of a part with these men, if it is legal.
    pub fn position(&self, board: Board, turn: Color) -> Option<Chess> {
        let setup = Setup {
            castling_rights: rooks_at_home(&board) & !self.tolerance.no_castling,
            board,
            turn,
            ..Setup::empty()
        };
        let position = setup.position::<Chess>(CastlingMode::Standard);
        position
            .or_else(PositionError::ignore_too_much_material)
            .ok()
    }

    /// Whether a position looks as if it came from a game, where that is asked for.
    pub fn is_reachable(&self, position: &Chess) -> bool {
        self.tolerance.unreachable || legality::seems_reachable(position.board(), position.turn())
    }

    /// The scheme shifted or mirrored, unless a man or a move would leave the board or a move would
    /// change its kind. `board` holds the men that the lines are played with.
    pub fn transformed(&self, change: Change, board: &Board) -> Option<Scheme> {
        let start = change.apply(board).ok()?;
        if start.pawns().intersects(Bitboard::BACKRANKS) {
            return None;
        }
        let mut scheme = self.clone();
        scheme.men = change.apply(&self.men).ok()?;
        let empty = self.empty.into_iter();
        scheme.empty = empty.filter_map(|square| change.image(square)).collect();
        for line in scheme.parts.iter_mut().flat_map(|part| &mut part.lines) {
            let mut board = start.clone();
            let mut previous = None;
            for played in &mut line.moves {
                if let Some(old) = *played {
                    let from = change.image(notation::origin(old))?;
                    let to = change.image(old.to())?;
                    let moves = pseudo_legal::moves(&board, board.color_at(from)?, previous);
                    let new = moves.into_iter().find(|new| {
                        (new.from(), new.to(), new.promotion()) == (Some(from), to, old.promotion())
                    })?;
                    pseudo_legal::play(&mut board, new);
                    *played = Some(new);
                }
                previous = *played;
            }
        }
        Some(scheme)
    }

    /// The scheme in each place where it may stand, starting with where it does.
    pub fn placements(&self) -> Vec<Scheme> {
        let Some(anchor) = self.men.occupied().first().filter(|_| self.may_shift) else {
            return vec![self.clone()];
        };
        let mut targets = Square::ALL;
        targets.sort_by_key(|&target| target.distance(anchor));
        let place = |target| self.transformed(Change::Shift(anchor, target), &self.men);
        targets.into_iter().filter_map(place).collect()
    }
}
