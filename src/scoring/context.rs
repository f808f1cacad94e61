//! What motifs are shown: a problem, one of its lines, one ply of a line.

use std::cell::{OnceCell, RefCell};

use shakmaty::{Board, ByRole, Chess, Color, Move, Position, Role, Square};

use super::alignment::{self, Alignment};
use super::phase::{self, Phase};
use super::picture::MatePicture;
use crate::engine::Analyser;
use crate::error::Error;
use crate::play::{PieceValues, Play};
use crate::solver::{Analysis, Attack, Defence, Explorer, Oracle, Solver, Uniqueness};
use crate::task::notation::{self, Numbering};

/// A position with its solution.
#[derive(Debug)]
pub struct Problem<'a> {
    solution: &'a Explorer,
    piece_values: ByRole<f64>,
    phases: Box<dyn PhaseCache + 'a>,
    /// The index of each phase, by the line that leads to it.
    #[cfg(feature = "scripts")]
    phase_indices: OnceCell<std::collections::HashMap<Vec<Option<Move>>, usize>>,
    mates: OnceCell<Vec<MatePicture>>,
    /// A limit that a motif ran into. The evaluation ends with this error.
    pub(super) failure: RefCell<Option<Error>>,
    /// How many plies at the start of the line motifs must not look at. Where lines are scored
    /// together, those plies are just one of several ways to reach the rest.
    pub(super) hidden_plies: usize,
    pub(super) open_play: Option<OpenPlay<'a>>,
}

/// What there is to know and to ask about a combination or a study.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenPlay<'a> {
    pub play: &'a Play,
    pub analyser: &'a Analyser<'a>,
}

/// Hides the lifetime in a cell of phases, so that a `Problem` can be lent for a shorter one.
trait PhaseCache: std::fmt::Debug + Send {
    fn get(&self) -> &[Phase<'_>];
}

/// The phases of a solution, listed when they are first asked for.
#[derive(Debug)]
struct LazyPhases<'a> {
    solution: &'a Explorer,
    phases: OnceCell<Vec<Phase<'a>>>,
}

impl PhaseCache for LazyPhases<'_> {
    fn get(&self) -> &[Phase<'_>] {
        self.phases.get_or_init(|| match self.solution.analysis() {
            Ok(analysis) => {
                Phase::all(self.solution.position(), numbering(self.solution), analysis)
            }
            Err(_) => Vec::new(),
        })
    }
}

impl<'a> Problem<'a> {
    /// Wraps a solution for the motifs. Its phases and mates are worked out only when first asked
    /// for.
    pub(super) fn new(solution: &'a Explorer, piece_values: ByRole<f64>) -> Problem<'a> {
        let phases = Box::new(LazyPhases {
            solution,
            phases: OnceCell::new(),
        });
        Problem {
            solution,
            piece_values,
            phases,
            #[cfg(feature = "scripts")]
            phase_indices: OnceCell::new(),
            mates: OnceCell::new(),
            failure: RefCell::new(None),
            hidden_plies: 0,
            open_play: None,
        }
    }

    /// The position, the stipulation and the keys.
    pub fn solution(&self) -> &'a Explorer {
        self.solution
    }

    /// The diagram.
    pub fn board(&self) -> &'a Board {
        self.solution.position().board()
    }

    /// The side that starts. In a directmate it is the side that mates.
    pub fn attacker(&self) -> Color {
        self.solution.attacker()
    }

    /// Threats, variations, tries and set play, worked out once for all motifs.
    /// On `None` just return: a limit was reached, and the evaluation ends with that error.
    pub fn analysis(&self) -> Option<&'a Analysis> {
        self.ok_or_record_failure(self.solution.analysis())
    }

    /// Like `Result::ok`, but keeps the error so that the evaluation can end with it.
    pub(super) fn ok_or_record_failure<T>(&self, result: Result<T, Error>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.failure.replace(Some(error));
                None
            }
        }
    }

    /// Every turn of the defender's: in the solution, then after the tries, then in the set play.
    pub fn phases(&self) -> &[Phase<'_>] {
        self.analysis().map_or(&[], |_| self.phases.get())
    }

    /// The index among [`Problem::phases`] of the one that this line leads to.
    #[cfg(feature = "scripts")]
    pub(super) fn phase_index(&self, line: &[Option<Move>]) -> Option<usize> {
        let lines = || self.phases().iter().map(|phase| phase.line().to_vec());
        let indices = self
            .phase_indices
            .get_or_init(|| lines().zip(0..).collect());
        indices.get(line).copied()
    }

    /// The mates of the solution and its threats. In help play, that of each line in order.
    pub fn mates(&self) -> &[MatePicture] {
        self.mates.get_or_init(|| {
            if let Some(lines) = self.solution.only_lines() {
                let end = |line: &Vec<Move>| notation::end_of(self.solution.position(), line);
                let ends = lines.iter().map(end);
                let mates = ends.filter(|end| end.legal_moves().is_empty());
                return mates.map(|end| MatePicture::of(&end)).collect();
            }
            let mut mates = Vec::new();
            if let Some(analysis) = self.analysis() {
                collect_mates(&analysis.keys, &mut mates);
            }
            mates
        })
    }

    /// Whether this first move solves the same task in another position, such as the diagram
    /// without one man. `None` is a limit, as for [`Problem::analysis`], or in a combination or a
    /// study that nothing can tell.
    pub fn works_in(&self, position: &Chess, key: Move) -> Option<bool> {
        if !position.is_legal(key) {
            return Some(false);
        }
        if self.open_play.is_some() {
            return self.succeeds_in(&notation::after(position, key));
        }
        let moves = self.solution.moves() as u8;
        let wins = self.solution.oracle().wins(position, key, moves);
        self.ok_or_record_failure(wins.map_err(Error::from))
    }

    /// Whether the attacker, who is to move in `position`, reaches the aim of forced play within so
    /// many moves. `None` is a limit, as for [`Problem::analysis`], or play that is not forced.
    pub fn wins_in(&self, position: &Chess, moves: u32) -> Option<bool> {
        let wins = self.forced_play()?.has_win(position, self.limited(moves));
        self.ok_or_record_failure(wins.map_err(Error::from))
    }

    /// Like [`Problem::wins_in`], if he starts with this legal move, which counts as one of them.
    pub fn wins_with(&self, position: &Chess, attack: Move, moves: u32) -> Option<bool> {
        let wins = self
            .forced_play()?
            .wins(position, attack, self.limited(moves));
        self.ok_or_record_failure(wins.map_err(Error::from))
    }

    /// What answers questions about the play, unless the defender helps or the aim is open.
    pub(super) fn forced_play(&self) -> Option<Oracle<'a>> {
        let stipulation = self.solution.stipulation();
        let is_forced = !stipulation.is_open() && !stipulation.genre().is_help();
        is_forced.then(|| self.solution.oracle())
    }

    /// So many moves, but no more than are stipulated.
    fn limited(&self, moves: u32) -> u8 {
        moves.min(self.solution.moves()) as u8
    }

    /// The play after a first move that [works in](Problem::works_in) another position.
    pub fn play_in(&self, position: &Chess, key: Move) -> Option<Attack> {
        if self.open_play.is_some() {
            return None;
        }
        let play = self.solution.analyst(false).key(position, key);
        self.ok_or_record_failure(play.map_err(Error::from))
    }

    /// The answers to the defences that ignore an attack's threat, without the play after them.
    pub fn idle_play(&self, attack: &Attack) -> Option<Vec<Defence>> {
        let mut analyst = self.solution.analyst(false);
        let idle = attack.idle.iter().zip(&attack.idle_lengths);
        let defences =
            idle.map(|(&played, &length)| Ok(analyst.defence(&attack.after, played, length, 0)?));
        self.ok_or_record_failure(defences.collect())
    }

    /// How many solutions the same task has in another position. The search ends at the second.
    pub fn test(&self, position: &Chess) -> Option<Uniqueness> {
        let solver = Solver::of(self.solution);
        self.ok_or_record_failure(solver.uniqueness(position, self.solution.stipulation()))
    }

    /// The notation of a line from the diagram, such as "1.Ra6 bxa6 2.b7#".
    pub fn line_name(&self, line: &[Move]) -> String {
        numbering(self.solution).line(self.solution.position(), line, 0)
    }

    /// The sound parts of help play that come before this one, if it is a twin with their stipulation.
    pub fn earlier_parts(&self) -> Vec<Problem<'a>> {
        let parts = self.solution.earlier_parts.iter();
        parts
            .map(|part| Problem::new(part, self.piece_values))
            .collect()
    }

    /// The profile's value of a man. The king's is infinite.
    pub fn value(&self, role: Role) -> f64 {
        *self.piece_values.get(role)
    }

    /// The profile's values, with what can be counted from them.
    pub fn values(&self) -> PieceValues {
        PieceValues(self.piece_values)
    }
}

fn numbering(solution: &Explorer) -> Numbering {
    Numbering::new(solution.position(), solution.stipulation())
}

/// Adds the final position of every variation and threat that starts with one of these attacks.
fn collect_mates(attacks: &[Attack], mates: &mut Vec<MatePicture>) {
    for attack in attacks {
        if attack.variations.is_empty() && attack.idle.is_empty() {
            mates.push(MatePicture::of(&attack.after));
        }
        for defence in &attack.variations {
            // In a selfmate it is the defence that mates.
            if defence.mate_in == 0 {
                mates.push(MatePicture::of(&defence.after));
            }
            collect_mates(&defence.continuations, mates);
        }
        collect_mates(&attack.threats, mates);
    }
}

/// One ply on the walk's stack, with caches of what motifs work out about it.
#[derive(Debug)]
pub(super) struct Frame {
    played: Move,
    after: Chess,
    /// In a series, the position after the other side's pass.
    before: OnceCell<Box<Chess>>,
    new_alignments: OnceCell<Vec<Alignment>>,
    picture: OnceCell<Box<MatePicture>>,
}

impl Frame {
    pub fn played(&self) -> Move {
        self.played
    }

    pub fn after(&self) -> &Chess {
        &self.after
    }

    pub fn new(played: Move, after: Chess) -> Frame {
        Frame {
            played,
            after,
            before: OnceCell::new(),
            new_alignments: OnceCell::new(),
            picture: OnceCell::new(),
        }
    }
}

/// One move of either side, with the moves that led to it.
#[derive(Clone, Copy, Debug)]
pub struct Ply<'a> {
    pub(super) problem: &'a Problem<'a>,
    /// Never empty: this ply is the last.
    pub(super) frames: &'a [Frame],
}

impl<'a> Ply<'a> {
    fn frame(&self) -> &'a Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The problem that this ply belongs to.
    pub fn problem(&self) -> &'a Problem<'a> {
        self.problem
    }

    /// The place in the line: 1 for the key, 2 for the defence, and so on.
    pub fn number(&self) -> usize {
        self.frames.len()
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.frame().played
    }

    /// The side that moves.
    pub fn mover(&self) -> Color {
        !self.after().turn()
    }

    /// How many more moves the stipulation gives the attacker after this ply.
    pub fn moves_left(&self) -> u32 {
        self.problem
            .solution
            .stipulation()
            .moves_left_after(self.number())
    }

    /// Whether the attacker moves.
    pub fn is_attack(&self) -> bool {
        self.mover() == self.problem.attacker()
    }

    /// The square that the moved man leaves. In castling that man is the king.
    pub fn from(&self) -> Square {
        notation::origin(self.played())
    }

    /// The square that the moved man lands on. In castling that man is the king.
    pub fn to(&self) -> Square {
        notation::destination(self.played())
    }

    /// The kind of the moved man, after any promotion.
    pub fn role(&self) -> Role {
        self.played().promotion().unwrap_or(self.played().role())
    }

    /// The position before the move. In a series-mover too, the side that moves is to move in it.
    pub fn before(&self) -> &'a Chess {
        let Some(previous) = self.previous() else {
            return self.problem.solution.position();
        };
        if previous.mover() != self.mover() {
            return previous.after();
        }
        let pass = || Box::new(notation::before(previous.after(), self.played()));
        self.frame().before.get_or_init(pass)
    }

    /// The position after the move.
    pub fn after(&self) -> &'a Chess {
        &self.frame().after
    }

    /// The ply before this one.
    pub fn previous(&self) -> Option<Ply<'a>> {
        let frames = &self.frames[..self.frames.len() - 1];
        (!frames.is_empty()).then_some(Ply { frames, ..*self })
    }

    /// Whether the move puts a man on this square: the moved man, or the rook in castling.
    pub fn lands_on(&self, square: Square) -> bool {
        let rook = self
            .played()
            .castling_side()
            .map(|side| side.rook_to(self.mover()));
        square == self.to() || Some(square) == rook
    }

    /// The latest move of the man that stood on `square` before this ply, if it has moved.
    pub fn last_move_of(&self, square: Square) -> Option<Ply<'a>> {
        let earlier = std::iter::successors(self.previous(), Ply::previous);
        earlier
            .take_while(|ply| ply.number() > self.problem.hidden_plies)
            .find(|ply| ply.lands_on(square))
    }

    /// The square in the diagram of the man that stands on `square` after this ply.
    pub fn home_of(&self, square: Square) -> Square {
        self.frames.iter().rev().fold(square, |square, frame| {
            phase::square_before(frame.played, square)
        })
    }

    /// The move's notation, such as "1.Ra6" or "1...bxa6", numbered as in the rest of the report.
    pub fn name(&self) -> String {
        numbering(self.problem.solution).line(self.before(), &[self.played()], self.number() - 1)
    }

    /// The alignments, of either colour's sliders, that were not there before the move.
    pub fn new_alignments(&self) -> &'a [Alignment] {
        let find = || alignment::new_alignments(self.before().board(), self.after().board());
        self.frame().new_alignments.get_or_init(find)
    }
}

/// A line of play from the key to mate, or to the end of a combination or a study.
#[derive(Debug)]
pub struct Line<'a> {
    pub(super) mate: Ply<'a>,
}

impl<'a> Line<'a> {
    /// The mating ply.
    pub fn mate(&self) -> Ply<'a> {
        self.mate
    }

    /// The last ply. It is [`Line::mate`] under a name that suits a line which need not end in one.
    pub fn last(&self) -> Ply<'a> {
        self.mate
    }

    /// All the plies, the key first.
    pub fn plies(&self) -> impl Iterator<Item = Ply<'a>> + use<'a> {
        let mate = self.mate;
        (1..=mate.number()).map(move |number| Ply {
            frames: &mate.frames[..number],
            ..mate
        })
    }

    /// The board at the end.
    pub fn board(&self) -> &'a Board {
        self.mate.after().board()
    }

    /// The mate, worked out once for all motifs.
    pub fn picture(&self) -> &'a MatePicture {
        self.mate
            .frame()
            .picture
            .get_or_init(|| Box::new(MatePicture::of(self.mate.after())))
    }

    /// The square of the mated king.
    pub fn king(&self) -> Square {
        self.board()
            .king_of(!self.mate.mover())
            .expect("each side has a king")
    }
}
