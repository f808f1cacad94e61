//! The killer and countermove heuristics: a move that has just worked is tried first next time.
//!
//! Nothing here can change a result, only its cost.

use crate::solver::board::PackedMove;

/// Searches with more moves left than this share one set of killers.
const DEPTHS: usize = 8;

/// The moves that worked most recently.
pub struct Killers {
    /// The last attack that won, by the number of moves left.
    attacks: [PackedMove; DEPTHS],
    /// The last defence that refuted, by the number of moves left.
    defences: [PackedMove; DEPTHS],
    /// The last refutation of each attack: one move from mate, and further away.
    counter_moves: [[PackedMove; PackedMove::BUTTERFLY_SIZE]; 2],
    /// The last reply with which the candidate filter refuted a set of attacks.
    filter_reply: PackedMove,
}

/// The two defences that are tried before any move is generated.
#[derive(Clone, Copy, Default)]
pub struct LikelyDefences {
    /// The last refutation of this same attack.
    pub counter_move: PackedMove,
    /// The last refutation of any attack at this depth.
    pub killer: PackedMove,
}

impl Default for Killers {
    fn default() -> Killers {
        Killers {
            attacks: [PackedMove::NONE; DEPTHS],
            defences: [PackedMove::NONE; DEPTHS],
            counter_moves: [[PackedMove::NONE; PackedMove::BUTTERFLY_SIZE]; 2],
            filter_reply: PackedMove::NONE,
        }
    }
}

#[inline]
fn depth_index(moves: u8) -> usize {
    usize::from(moves).min(DEPTHS - 1)
}

impl Killers {
    /// The last attack that won with so many moves left.
    #[inline]
    pub fn attack(&self, moves: u8) -> PackedMove {
        self.attacks[depth_index(moves)]
    }

    #[inline]
    pub fn remember_attack(&mut self, moves: u8, attack: PackedMove) {
        self.attacks[depth_index(moves)] = attack;
    }

    /// The likeliest refutations of an attack after which so many moves are left.
    #[inline]
    pub fn defences(&self, moves: u8, attack: PackedMove) -> LikelyDefences {
        LikelyDefences {
            counter_move: self.counter_moves[usize::from(moves > 1)][attack.butterfly_index()],
            killer: self.defences[depth_index(moves)],
        }
    }

    #[inline]
    pub fn remember_defence(&mut self, moves: u8, attack: PackedMove, defence: PackedMove) {
        self.counter_moves[usize::from(moves > 1)][attack.butterfly_index()] = defence;
        self.defences[depth_index(moves)] = defence;
    }

    /// Remembers a way out of check one move from mate. It is only a countermove, since it is
    /// seldom even legal after another attack.
    #[inline]
    pub fn remember_evasion(&mut self, attack: PackedMove, evasion: PackedMove) {
        self.counter_moves[0][attack.butterfly_index()] = evasion;
    }

    /// The replies that the candidate filter tries first.
    #[inline]
    pub fn filter_replies(&self) -> [PackedMove; 2] {
        [self.filter_reply, self.defences[1]]
    }

    #[inline]
    pub fn remember_filter_reply(&mut self, reply: PackedMove) {
        self.filter_reply = reply;
        self.defences[1] = reply;
    }

    /// Remembers the move by which the defender avoided giving a selfmate.
    #[inline]
    pub fn remember_last_defence(&mut self, defence: PackedMove) {
        self.defences[0] = defence;
    }
}
