//! One random walk through sound problems, which grows choosier as it goes (simulated annealing).
//!
//! It first looks for the motifs of the brief, and heeds only them, the duals and the number of
//! variations, which is quick. Once it has them it polishes by the whole profile.

use std::sync::Arc;

use shakmaty::{Bitboard, Board, Chess, Color, Piece, Position, Role, Square};

use super::brief::ComposeSpec;
use super::edit::{self, Edit};
use super::{legality, neighbours, play};
use crate::error::{Error, Limit};
use crate::rng::Rng;
use crate::scoring::Profile;
use crate::scoring::Worker;
use crate::solver::Solver;
use crate::task::notation;
use crate::task::{Limits, Task};

/// The positions that one walk tries.
pub const LENGTH: u64 = 50_000;
const POLISH: u64 = 6_000;
/// A hunt ends after this many positions that are no better than its best.
const PATIENCE: u64 = 10_000;
/// A position that takes more is passed over. Nodes, not seconds, so that a seed repeats.
const MAX_LINES: u32 = 3_000;
// How a hunt weighs what it meets, in variations.
const PER_MOTIF: f64 = 6.0;
const PER_POINT: f64 = 0.5;
const PER_DUAL: f64 = 0.6;
const PER_MAN: f64 = 0.12;
const HUNTING_HEAT: f64 = 0.45;
/// The heat of polishing falls from this share of a typical step's change of score.
const POLISHING_HEAT: f64 = 0.35;

/// A problem that meets the brief.
#[derive(Clone, Debug)]
pub struct Find {
    pub position: Chess,
    pub score: f64,
    pub key: shakmaty::Move,
    pub content: Vec<play::Arrival>,
}

#[derive(Clone)]
struct Sighting {
    find: Find,
    missing: usize,
    /// What the motifs of the brief earn.
    points: f64,
    duals: usize,
}

impl Sighting {
    fn is_wanted(&self) -> bool {
        self.missing == 0 && self.duals == 0
    }

    fn promise(&self) -> f64 {
        let men = self.find.position.board().occupied().count() as f64;
        self.find.content.len() as f64 + PER_POINT * self.points.max(0.0)
            - PER_MOTIF * self.missing as f64
            - PER_DUAL * self.duals as f64
            - PER_MAN * men
    }
}

pub struct Walker<'a> {
    brief: &'a ComposeSpec,
    /// With only the motifs of the brief, and with all.
    hunter: Worker,
    judge: Worker,
    rng: Rng,
    /// A checking key is easy to find and hard to polish away, so most hunts pass it over.
    shuns_checks: bool,
    length: u64,
    left: u64,
}

impl<'a> Walker<'a> {
    pub fn new(
        brief: &'a ComposeSpec,
        solver: &Solver,
        profile: &Arc<Profile>,
        seed: u64,
        length: u64,
    ) -> Walker<'a> {
        let mut required = (**profile).clone();
        required
            .motifs
            .retain(|priced| brief.motifs.contains(&priced.about.id));
        let (hunter, judge) = (
            Worker::new(solver.clone(), required),
            Worker::new(solver.clone(), profile.clone()),
        );
        Walker {
            brief,
            hunter,
            judge,
            rng: Rng::new(seed),
            shuns_checks: !(seed >> 32).is_multiple_of(4),
            length,
            left: length,
        }
    }

    /// The best problem of the walk. A limit of time ends it early with what it has.
    /// With a start, it only polishes that further.
    pub fn walk(mut self, start: Option<&Find>) -> Result<Option<Find>, Error> {
        let mut best = None;
        let start = start.map_or_else(
            || self.hunt().map(|found| found.map(|found| found.find)),
            |start| Ok(Some(start.clone())),
        );
        match start.and_then(|found| found.map_or(Ok(()), |found| self.polish(found, &mut best))) {
            Ok(()) | Err(Error::Limit(_)) => Ok(best),
            Err(error) => Err(error),
        }
    }

    fn hunt(&mut self) -> Result<Option<Sighting>, Error> {
        let (mut current, mut best) = (None::<Sighting>, None::<Sighting>);
        let mut reserve = 0;
        while self.left > reserve {
            let board = match &current {
                Some(current) => self.varied(current.find.position.board()),
                None => self.fresh(),
            };
            let Some(next) = self.look(board, false)? else {
                continue;
            };
            if next.is_wanted()
                && best
                    .as_ref()
                    .is_none_or(|best| next.promise() > best.promise())
            {
                reserve = POLISH
                    .min(self.left / 2)
                    .max(self.left.saturating_sub(PATIENCE));
                best = Some(next.clone());
            }
            let bar = self.rng.next_f64().ln() * HUNTING_HEAT;
            if current
                .as_ref()
                .is_none_or(|current| bar < next.promise() - current.promise())
            {
                current = Some(next);
            }
        }
        // What is found at the last moment is polished too.
        self.left = self.left.max(POLISH.min(self.length / 3));
        Ok(best)
    }

    fn polish(&mut self, found: Find, best: &mut Option<Find>) -> Result<(), Error> {
        let Some(mut current) = self.look(found.position.board().clone(), true)? else {
            return Ok(());
        };
        *best = self.stripped(current.find.clone())?;
        let (steps, mut typical, mut record) = (self.left.min(POLISH), 0.0, current.find.score);
        for step in 0..steps {
            let board = self.varied(current.find.position.board());
            let Some(next) = self.look(board, true)?.filter(Sighting::is_wanted) else {
                continue;
            };
            let gain = next.find.score - current.find.score;
            typical += (gain.abs() - typical) / 16.0;
            if self.rng.next_f64().ln()
                * typical
                * POLISHING_HEAT
                * (1.0 - step as f64 / steps as f64)
                > gain
            {
                continue;
            } else if next.find.score > record || best.is_none() {
                record = next.find.score;
                let stripped = self.stripped(next.find.clone())?;
                *best = [best.take(), stripped]
                    .into_iter()
                    .flatten()
                    .max_by(|a, b| a.score.total_cmp(&b.score));
            }
            current = next;
        }
        Ok(())
    }

    /// Without each man that can go: the key stays, and so do the motifs and the variations.
    /// With a given force, a problem that has such a man is none.
    fn stripped(&mut self, mut find: Find) -> Result<Option<Find>, Error> {
        'again: loop {
            let board = find.position.board().clone();
            for square in board.occupied() & !board.kings() {
                let mut lighter = board.clone();
                lighter.discard_piece_at(square);
                let Some(other) = self
                    .look(lighter, true)?
                    .filter(Sighting::is_wanted)
                    .map(|other| other.find)
                else {
                    continue;
                };
                let is_same_key =
                    (other.key.from(), other.key.to()) == (find.key.from(), find.key.to());
                if is_same_key
                    && (other.content.len() >= find.content.len() || other.score >= find.score)
                {
                    find = other;
                    if self.brief.force.is_some() {
                        return Ok(None);
                    }
                    continue 'again;
                }
            }
            return Ok(Some(find));
        }
    }

    fn look(&mut self, board: Board, scores: bool) -> Result<Option<Sighting>, Error> {
        self.left = self.left.saturating_sub(1);
        let (brief, first) = (self.brief, self.brief.stipulation.usual_first());
        let is_allowed = (brief.force.is_some() || board.occupied().count() <= brief.max_men)
            && !board.pawns().intersects(Bitboard::BACKRANKS);
        let legal = |position: &Chess| {
            legality::is_plain(
                position.board(),
                first,
                brief.allows_promoted || brief.force.is_some(),
            )
        };
        let Some(position) = is_allowed
            .then(|| edit::setting(board, first, brief.allows_promoted || brief.force.is_some()))
            .flatten()
            .filter(legal)
        else {
            return Ok(None);
        };
        let limits = Limits {
            time: None,
            max_lines: MAX_LINES,
            ..Limits::default()
        };
        match self.examine(
            Task {
                limits,
                ..Task::new(position, Some(brief.stipulation))
            },
            scores,
        ) {
            Err(Error::Limit(Limit::Lines(_))) => Ok(None),
            other => other,
        }
    }

    fn examine(&mut self, task: Task, scores: bool) -> Result<Option<Sighting>, Error> {
        self.hunter.check_limits()?;
        let Some(solution) = neighbours::sound(&self.hunter, &task)? else {
            return Ok(None);
        };
        if self.shuns_checks
            && !scores
            && notation::after(&task.position, solution.keys()[0]).is_check()
        {
            return Ok(None);
        }
        let duals = play::duals(&solution)?;
        if scores && duals > 0 {
            return Ok(None);
        }
        let (points, missing) = if self.brief.motifs.is_empty() {
            (0.0, 0)
        } else {
            self.hunter.survey(&solution)?
        };
        let score = if scores && missing == 0 {
            self.judge.score(&solution)?
        } else {
            0.0
        };
        let find = Find {
            position: task.position,
            score,
            key: solution.keys()[0],
            content: play::content(&solution)?,
        };
        Ok(Some(Sighting {
            find,
            missing,
            points,
            duals,
        }))
    }

    /// The side whose king is to be mated or stalemated.
    fn victim(&self) -> Color {
        !self
            .brief
            .stipulation
            .finisher(self.brief.stipulation.usual_first())
    }

    /// An empty square, as a rule near the doomed king.
    fn spot(&mut self, board: &Board) -> Square {
        let (king, reach) = (
            board.king_of(self.victim()),
            [1, 2, 2, 3, 7, 7][self.rng.below(6)],
        );
        let near = (!board.occupied())
            .into_iter()
            .filter(|square| king.is_none_or(|king| square.distance(king) <= reach));
        self.rng
            .choose_square(near.collect())
            .or_else(|| self.rng.choose_square(!board.occupied()))
            .expect("the board has room")
    }

    fn man(&mut self, color: Color) -> Piece {
        Role::ALL[[0, 0, 0, 1, 1, 2, 2, 3, 3, 4][self.rng.below(10)]].of(color)
    }

    fn fresh(&mut self) -> Board {
        let victim = self.victim();
        let mut men = match &self.brief.force {
            Some(force) => force.0.clone(),
            None => {
                let others = (1 + self.rng.below(8)).min(self.brief.max_men - 2);
                let strong =
                    self.brief.stipulation.usual_first() ^ self.brief.stipulation.genre().is_help();
                let sides: Vec<Color> = (0..others)
                    .map(|_| strong ^ (self.rng.below(3) == 0))
                    .collect();
                Color::ALL
                    .map(Color::king)
                    .into_iter()
                    .chain(sides.into_iter().map(|side| self.man(side)))
                    .collect()
            }
        };
        men.sort_by_key(|&piece| piece != victim.king());
        let mut board = Board::empty();
        for piece in men {
            let is_cornered = board.occupied().is_empty() && self.rng.below(2) == 0;
            let square = self
                .rng
                .choose_square(Bitboard::BACKRANKS)
                .filter(|_| is_cornered)
                .unwrap_or_else(|| self.spot(&board));
            board.set_piece_at(square, piece);
        }
        board
    }

    fn varied(&mut self, board: &Board) -> Board {
        let mut board = board.clone();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.rng.below(6)] {
            let kind = if self.brief.force.is_some() {
                2
            } else {
                [0, 0, 1, 2, 2, 2, 3][self.rng.below(7)]
            };
            match Edit::random(kind, &board, &mut self.rng) {
                _ if self.rng.below(40) == 0 => {
                    let shift = edit::SHIFTS[self.rng.below(4)];
                    board = shift.apply(&board).unwrap_or(board);
                }
                Some(Edit::Add(piece, _)) => {
                    Edit::Add(self.man(piece.color), self.spot(&board)).apply(&mut board)
                }
                Some(Edit::Move(piece, from, _)) => {
                    let step = self
                        .rng
                        .choose_square(shakmaty::attacks::king_attacks(from) & !board.occupied());
                    let to = step
                        .filter(|_| self.rng.below(3) == 0)
                        .unwrap_or_else(|| self.spot(&board));
                    Edit::Move(piece, from, to).apply(&mut board);
                }
                Some(edit) => edit.apply(&mut board),
                None => {}
            }
        }
        board
    }
}
