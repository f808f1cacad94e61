//! A picture of the final position, and a lower bound on the moves that lead to it.

use shakmaty::attacks::between;
use shakmaty::{Bitboard, File, Rank};

use super::distance::{Distances, NEVER, Placement};
use super::men::{MAX_MEN, ManSet, Men};
use crate::solver::bitboards::{pawn_attacks, pawn_pushes, rank};
use crate::solver::board::king_zone::PAWN;
use crate::solver::board::{ATTACKER, DEFENDER};

/// What must be true of some men when the play ends. It says nothing of the others.
#[derive(Clone, Copy)]
pub struct Picture {
    pub goals: [Placement; MAX_MEN],
    /// The men who stand on their goals.
    pub placed: ManSet,
    /// The men who are anywhere but on their goals, or have been captured.
    pub away: ManSet,
    /// The defenders who have been captured.
    pub captured: ManSet,
    /// In a mate, one of the placed men who gives check.
    pub checker: ManSet,
}

/// How much freedom a picture leaves.
#[derive(Clone, Copy, Default)]
pub struct Slack {
    /// For each side, the moves that the bound does not account for.
    pub moves: [u8; 2],
    /// The men for whom it may count more moves than lead to a goal.
    pub busy: ManSet,
}

/// The work on one bound.
struct Bound<'a> {
    picture: &'a Picture,
    men: &'a Men,
    distances: &'a Distances,
    /// For each side, the moves that its placed men can do without.
    spare: [i32; 2],
    busy: ManSet,
}

impl Picture {
    /// The slack, unless the picture cannot be reached with so many moves for each side.
    ///
    /// Each placed man needs his distance. The other men need moves if a pawn must capture them,
    /// and if they must leave their squares or be captured where no enemy passes by.
    #[inline]
    pub fn slack(&self, men: &Men, moves: [i32; 2], distances: &Distances) -> Option<Slack> {
        let mut spare = moves;
        let mut moving_pawns = ManSet::EMPTY;
        for man in self.placed {
            let from = men.placements[man];
            spare[men.side_of(man)] -= distances.between(from, self.goals[man]);
            if from.kind() == PAWN && from != self.goals[man] {
                moving_pawns |= ManSet::of(man);
            }
        }
        let to_capture = self.captured & men.of_side[DEFENDER];
        if spare[ATTACKER] < 0 || spare[DEFENDER] < 0 || to_capture.size() > moves[ATTACKER] {
            return None;
        }
        let mut bound = Bound {
            picture: self,
            men,
            distances,
            spare,
            busy: ManSet::EMPTY,
        };
        let mut to_feed_pawns = [0; 2];
        for side in [ATTACKER, DEFENDER] {
            to_feed_pawns[1 - side] = bound.feed_pawns(side, moving_pawns & men.of_side[side]);
        }
        let to_renew_check = bound.moves_to_renew_check();
        let mut slack = Slack::default();
        for side in [ATTACKER, DEFENDER] {
            // One man may both get out of the way and feed a pawn, so these do not add up.
            let mut other_moves = bound.moves_to_clear(side).max(to_feed_pawns[side]);
            if side == ATTACKER {
                other_moves += to_renew_check;
            }
            slack.moves[side] = u8::try_from(bound.spare[side] - other_moves).ok()?;
        }
        slack.busy = bound.busy;
        Some(slack)
    }
}

impl Bound<'_> {
    /// The moves that the enemy needs to offer these pawns of `side` the men that they must capture.
    /// A pawn that can be offered none must promote on its own file, which may cost `side` moves.
    #[inline]
    fn feed_pawns(&mut self, side: usize, pawns: ManSet) -> i32 {
        let distances = self.distances;
        let victims = self.men.but_the_king(1 - side) & !self.picture.placed;
        let mut captures = 0;
        let mut enemy_moves = 0;
        let mut detours = 0;
        for man in pawns {
            let from = self.men.placements[man];
            let goal = self.picture.goals[man];
            let detour =
                distances.without_captures(side, from, goal) - distances.between(from, goal);
            if detour == 0 {
                continue;
            }
            let squares = with_en_passant(side, self.pawn_captures(side, from, goal));
            if goal.kind() == PAWN {
                for file in files_entered(from.square().file(), goal.square().file()) {
                    captures += 1;
                    enemy_moves += self.moves_to_offer(victims, squares & file);
                }
                continue;
            }
            let offer = self.moves_to_offer(victims, squares);
            if offer > self.spare[1 - side] {
                detours += detour;
            } else if detour > self.spare[side] {
                captures += 1;
                enemy_moves += offer;
            }
        }
        self.spare[side] -= detours;
        if enemy_moves > 0 {
            self.busy |= victims;
        }
        if captures > victims.size() {
            return NEVER;
        }
        enemy_moves
    }

    /// The check must come with the last move. So a checker who stands on his goal already must
    /// leave it and come back, unless another man can uncover him.
    #[inline]
    fn moves_to_renew_check(&mut self) -> i32 {
        let Bound { picture, men, .. } = *self;
        let mut checkers = picture.checker;
        let Some(checker) = checkers.find(|&man| men.placements[man] == picture.goals[man]) else {
            return 0;
        };
        let goal = picture.goals[checker];
        let line = between(goal.square(), picture.goals[men.kings[DEFENDER]].square());
        let mut others = men.of_side[ATTACKER] & !picture.checker;
        if men.castling[ATTACKER].is_some() || others.any(|man| self.may_uncover(man, line)) {
            return 0;
        }
        self.busy |= picture.checker;
        if goal.kind() == PAWN { NEVER } else { 2 }
    }

    /// Whether an attacker's last move might open this line.
    fn may_uncover(&self, man: usize, line: Bitboard) -> bool {
        let from = self.men.placements[man];
        let goal = self.picture.goals[man];
        if from.kind() == PAWN {
            // He may also promote, or capture a man on the line en passant.
            return line.any();
        }
        if !self.picture.placed.contains(man) {
            return self.distances.to_nearest(from, line) < self.spare[ATTACKER];
        }
        let moves = self.distances.between(from, goal) + self.spare[ATTACKER];
        line.contains(from.square()) || self.distances.waypoints(from, goal, moves).intersects(line)
    }

    /// The fewest moves in which one of these men gets to one of these squares.
    fn moves_to_offer(&self, victims: ManSet, squares: Bitboard) -> i32 {
        let moves_of = |man: usize| self.distances.to_nearest(self.men.placements[man], squares);
        victims.map(moves_of).min().unwrap_or(NEVER)
    }

    /// Where a pawn of `side` may capture on its way to `goal`, until it promotes.
    fn pawn_captures(&self, side: usize, pawn: Placement, goal: Placement) -> Bitboard {
        let squares = pawn_attacks(side, self.distances.pawn_cone(side, pawn.square()));
        if goal.kind() == PAWN {
            squares & self.distances.pawn_cone(1 - side, goal.square())
        } else {
            squares
        }
    }

    /// The moves that men of `side` need to leave their squares, or to go where they are captured.
    #[inline]
    fn moves_to_clear(&mut self, side: usize) -> i32 {
        let Bound { picture, men, .. } = *self;
        let to_capture = picture.captured & men.of_side[side];
        let mut to_leave = ManSet::EMPTY;
        for man in picture.away & men.of_side[side] {
            if men.placements[man] == picture.goals[man] {
                to_leave |= ManSet::of(man);
            }
        }
        if (to_capture | to_leave).is_empty() {
            return 0;
        }
        let capture_squares = self.capture_squares(1 - side);
        let mut total = 0;
        for man in to_capture | to_leave {
            let from = men.placements[man];
            let moves = if to_capture.contains(man) {
                self.distances.to_nearest(from, capture_squares)
            } else {
                i32::from(man == men.kings[side] || !capture_squares.contains(from.square()))
            };
            if moves > 0 {
                total += moves;
                self.busy |= ManSet::of(man);
            }
        }
        total
    }

    /// Where `side` can still capture a man, and yet bring its own men to their goals.
    fn capture_squares(&self, side: usize) -> Bitboard {
        let distances = self.distances;
        let mut squares = Bitboard::EMPTY;
        for man in self.men.of_side[side] {
            let from = self.men.placements[man];
            let is_pawn = from.kind() == PAWN;
            let of_man = if self.picture.placed.contains(man) {
                let goal = self.picture.goals[man];
                self.captures_on_the_way(side, from, goal)
            } else {
                distances.captures(from, self.spare[side])
            };
            squares |= if is_pawn {
                with_en_passant(side, of_man)
            } else {
                of_man
            };
        }
        squares
    }

    /// Where a man of `side` can capture on his way to `goal`.
    fn captures_on_the_way(&self, side: usize, from: Placement, goal: Placement) -> Bitboard {
        let distances = self.distances;
        if from.kind() != PAWN {
            let moves = distances.between(from, goal) + self.spare[side];
            return distances.waypoints(from, goal, moves);
        }
        let as_pawn = self.pawn_captures(side, from, goal);
        if goal.kind() == PAWN {
            return as_pawn;
        }
        // His detour may have been taken from the spare moves already.
        let straight = distances.without_captures(side, from, goal);
        let shortest = distances.between(from, goal);
        let moves = if straight < NEVER { straight } else { shortest };
        as_pawn | distances.waypoints(from, goal, moves + self.spare[side])
    }
}

/// The files that a pawn enters on its way from one file to another.
fn files_entered(from: File, to: File) -> impl Iterator<Item = File> {
    let span = from.min(to)..=from.max(to);
    let is_entered = move |file: &File| span.contains(file) && *file != from;
    File::ALL.into_iter().filter(is_entered)
}

/// The squares of the men that a pawn of `side` may capture by landing on these.
fn with_en_passant(side: usize, landings: Bitboard) -> Bitboard {
    let sixth_rank = if side == ATTACKER {
        Rank::Sixth
    } else {
        Rank::Third
    };
    landings | pawn_pushes(1 - side, landings & rank(sixth_rank))
}
