//! Keeps a search to the moves after which one of some pictures can still be reached.

use shakmaty::Bitboard;

use super::distance::Distances;
use super::lines::Guide;
use super::men::{MAX_MEN, ManSet, Men};
use super::picture::{Picture, Slack};
use crate::solver::bitboards::only_if;
use crate::solver::board::king_zone::PAWN;
use crate::solver::board::movegen::MoveList;
use crate::solver::board::{Board, MoveKind, PackedMove};
use crate::solver::search::table::Key;

/// A picture that can still be reached.
#[derive(Clone, Copy)]
struct Candidate {
    picture: u32,
    slack: Slack,
}

/// A position on the path of the search.
struct Frame {
    men: Men,
    /// Where its candidates start on the stack.
    first_candidate: usize,
}

pub struct PictureGuide<'a> {
    pictures: &'a [Picture],
    /// Stands for these pictures in the keys of positions.
    pictures_key: Key,
    distances: &'static Distances,
    frames: Vec<Frame>,
    /// A stack with the candidates of each frame.
    candidates: Vec<Candidate>,
    /// The bounds that have been worked out since the search last asked.
    work: u64,
}

impl<'a> PictureGuide<'a> {
    /// A guide for play that starts with these men and has so many moves for each side. No other
    /// set of pictures may have the same key.
    pub fn new(pictures: &'a [Picture], pictures_key: Key, men: &Men, moves: [i32; 2]) -> Self {
        let distances = Distances::get();
        let moves = men.moves_besides_castling(moves);
        let candidate = |(picture, index): (&Picture, u32)| {
            let slack = picture.slack(men, moves, distances)?;
            Some(Candidate {
                picture: index,
                slack,
            })
        };
        PictureGuide {
            pictures,
            pictures_key,
            distances,
            frames: vec![Frame {
                men: *men,
                first_candidate: 0,
            }],
            candidates: pictures.iter().zip(0..).filter_map(candidate).collect(),
            work: 0,
        }
    }

    #[inline]
    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// Where a man of `SIDE` may move for the sake of one candidate. It is a quick test that lets
    /// through more than [`Picture::slack`] does.
    #[inline]
    fn targets<const SIDE: usize>(&self, candidate: Candidate, men: &Men, man: usize) -> Bitboard {
        let picture = &self.pictures[candidate.picture as usize];
        let spare = i32::from(candidate.slack.moves[SIDE]);
        let is_busy = candidate.slack.busy.contains(man);
        if is_busy || !picture.placed.contains(man) {
            return only_if(is_busy || spare > 0, Bitboard::FULL);
        }
        let from = men.placements[man];
        let goal = picture.goals[man];
        if from.kind() == PAWN {
            return only_if(from != goal, Bitboard::FULL);
        }
        let moves = self.distances.between(from, goal) + spare;
        self.distances.reach(goal, goal.kind(), moves - 1)
    }
}

impl Guide for PictureGuide<'_> {
    #[inline]
    fn narrow<const SIDE: usize>(&mut self, moves: &mut MoveList) {
        let Frame {
            men,
            first_candidate,
        } = self.frame();
        let mut targets = [Bitboard::EMPTY; MAX_MEN];
        let mut free = ManSet::EMPTY;
        for &candidate in &self.candidates[*first_candidate..] {
            let placed = self.pictures[candidate.picture as usize].placed;
            free |= candidate.slack.busy;
            if candidate.slack.moves[SIDE] > 0 {
                free |= !placed;
            }
            for man in placed & men.of_side[SIDE] & !free {
                targets[man] |= self.targets::<SIDE>(candidate, men, man);
            }
        }
        moves.retain(|mv| {
            if mv.kind() == MoveKind::Castle {
                return men.castling[SIDE] == Some(*mv);
            }
            let man = men.on(mv.from());
            free.contains(man) || targets[man].contains(mv.to())
        });
    }

    #[inline]
    fn enter<const SIDE: usize>(
        &mut self,
        board: &Board,
        mv: PackedMove,
        next: &Board,
        moves: [i32; 2],
    ) -> bool {
        let Frame {
            men: men_before,
            first_candidate,
        } = *self.frame();
        let mut men = men_before;
        men.play::<SIDE>(board, mv);
        let mut castlings = men.castling.iter().flatten();
        if castlings.any(|castle| !next.castling.contains(castle.to())) {
            return false;
        }
        let moves = men.moves_besides_castling(moves);
        let man = men_before.on(mv.from());
        let is_castling = mv.kind() == MoveKind::Castle;
        let end = self.candidates.len();
        for index in first_candidate..end {
            let candidate = self.candidates[index];
            if is_castling
                || self
                    .targets::<SIDE>(candidate, &men_before, man)
                    .contains(mv.to())
            {
                self.work += 1;
                let picture = &self.pictures[candidate.picture as usize];
                if let Some(slack) = picture.slack(&men, moves, self.distances) {
                    self.candidates.push(Candidate { slack, ..candidate });
                }
            }
        }
        if self.candidates.len() == end {
            return false;
        }
        self.frames.push(Frame {
            men,
            first_candidate: end,
        });
        true
    }

    #[inline]
    fn leave(&mut self) {
        self.candidates.truncate(self.frame().first_candidate);
        self.frames.pop();
    }

    /// A position is a dead end only for these pictures, and only with each man where he is now.
    #[inline]
    fn key(&self, of_board: Key) -> Key {
        let placements = self.frame().men.placements.map(|placement| placement.0);
        of_board ^ Key::of_words(bytemuck::cast(placements)) ^ self.pictures_key
    }

    #[inline]
    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
