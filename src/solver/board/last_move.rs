//! Static detection of a stalemate in one and of a selfmate in one, without a list of moves.
//!
//! Either needs a move that takes away the defender's harmless moves. A man who has one is stopped
//! only by a check, a capture, a pin or, if he is a pawn, a block. One move seldom does that to two
//! men, and it must guard the king's flights as well. The few moves that might do all this are
//! played and verified.

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};
use shakmaty::{Bitboard, Rank};

use super::king_zone::{
    BISHOP, ByKind, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks_of, guarding_squares,
};
use super::movegen::MoveList;
use super::packed_move::{MoveKind, PackedMove};
use super::position::Board;
use crate::solver::bitboards::{
    ATTACKER, DEFENDER, bit, lowest, only_if, pawn_attacks, pawn_pushes, rank,
};

impl Board {
    /// Whether the attacker, to move, can give stalemate.
    #[inline(never)]
    pub fn has_stalemate_in_one(&self) -> bool {
        let stopping = self.squares_that_stop(self.men_with_step(|_| Bitboard::FULL));
        if stopping.is_empty() && !self.has_rare_moves() {
            return false;
        }
        let guarding = guarding_squares(self.king[DEFENDER], self.flights_that_no_line_reaches());
        let targets = guarding.map(|squares| squares & stopping);
        self.has_move_to(&targets, Bitboard::EMPTY, Board::is_stalemate)
    }

    /// Whether the attacker, to move, can force the defender to mate him with the next move.
    #[inline(never)]
    pub fn has_selfmate_in_one(&self) -> bool {
        let own_king = self.king[ATTACKER];
        let king = self.king[DEFENDER];
        let battery_lines = self.battery_lines();
        let stopping = self.squares_that_stop(self.men_with_quiet_step(battery_lines));
        let flights = only_if(
            !battery_lines.contains(king),
            self.flights_that_no_line_reaches(),
        );
        let mut targets = guarding_squares(king, flights);
        let diagonal_checks = bishop_attacks(king, self.occupied());
        let straight_checks = rook_attacks(king, self.occupied());
        targets[KNIGHT] &= stopping | knight_attacks(king);
        targets[BISHOP] &= stopping | diagonal_checks;
        targets[ROOK] &= stopping | straight_checks;
        targets[QUEEN] &= stopping | diagonal_checks | straight_checks;
        targets[PAWN] &= stopping | pawn_attacks(DEFENDER, bit(king));
        // On another square, the attacker's king turns other moves into checks.
        let any_move = self.slider_blockers(DEFENDER) | bit(own_king);
        self.has_move_to(&targets, any_move, Board::is_forced_to_mate)
    }

    /// Whether the defender, to move, is stalemated.
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.is_in_check::<DEFENDER>() && self.mobility::<DEFENDER>() == 0
    }

    /// Whether the defender has a move, and all his moves mate.
    #[inline(never)]
    pub fn is_forced_to_mate(&self) -> bool {
        let battery_lines = self.battery_lines();
        let has_quiet_move = if self.is_in_check::<DEFENDER>() {
            !battery_lines.contains(self.king[DEFENDER]) && self.flights(DEFENDER).any()
        } else {
            let movers = self.men_with_quiet_step(battery_lines);
            !movers.is_subset(self.slider_blockers(DEFENDER))
        };
        if has_quiet_move {
            return false;
        }
        let mut defences = MoveList::new();
        self.list_moves::<DEFENDER>(&mut defences);
        let mates = |&defence: &PackedMove| {
            let next = self.play::<DEFENDER>(defence);
            next.is_in_check::<ATTACKER>() && next.flipped().is_mate()
        };
        !defences.is_empty() && defences.iter().all(mates)
    }

    /// The squares from which a defender might uncover a check, now or after another man has left.
    #[inline(always)]
    fn battery_lines(&self) -> Bitboard {
        let mut lines = Bitboard::EMPTY;
        for sniper in self.snipers(ATTACKER) {
            lines |= between(self.king[ATTACKER], sniper);
        }
        lines
    }

    /// The defenders, the king aside, who have a step that gives no check unless the other king moves.
    #[inline(always)]
    fn men_with_quiet_step(&self, battery_lines: Bitboard) -> Bitboard {
        let king = self.king[ATTACKER];
        let without_check = |kind| match kind {
            // Of its four promotions, one gives no check.
            PAWN => !pawn_attacks(ATTACKER, bit(king)),
            _ => !attacks_of(kind, king, Bitboard::EMPTY),
        };
        self.men_with_step(without_check) & !battery_lines
    }

    /// The defenders, the king aside, who can take one step to the `targets` of their kind. They
    /// may be pinned.
    #[inline(always)]
    fn men_with_step(&self, targets: impl Fn(usize) -> Bitboard) -> Bitboard {
        let defenders = self.men[DEFENDER];
        let mut men =
            self.pawns & defenders & pawn_pushes(ATTACKER, !self.occupied() & targets(PAWN));
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN] {
            for from in self.men_of_kind(DEFENDER, kind) {
                let steps = attacks_of(kind, from, Bitboard::FULL) & !defenders;
                men |= only_if(steps.intersects(targets(kind)), bit(from));
            }
        }
        men
    }

    /// Where a move that gives no check must land to keep each of these defenders from a step.
    #[inline(always)]
    fn squares_that_stop(&self, movers: Bitboard) -> Bitboard {
        let defenders = self.men[DEFENDER];
        let king = self.king[DEFENDER];
        let snipers = self.snipers(DEFENDER);
        let mut squares = Bitboard::FULL;
        for from in movers {
            let line_of_pin = only_if(!between(king, from).intersects(defenders), ray(king, from));
            // With a sniper on that line he may be pinned already, or by any move that opens it.
            if !line_of_pin.intersects(snipers) {
                squares &= bit(from) | line_of_pin | pawn_pushes(DEFENDER, bit(from) & self.pawns);
                if squares.is_empty() {
                    break;
                }
            }
        }
        squares
    }

    /// The king's flights that only the man who moves can guard, since no other man would attack
    /// them even if the attacker's own men were out of the way.
    #[inline(always)]
    fn flights_that_no_line_reaches(&self) -> Bitboard {
        let defenders = self.men[DEFENDER];
        let king = self.king[DEFENDER];
        king_attacks(king) & !defenders & !self.attacked_by(ATTACKER, defenders ^ bit(king))
    }

    /// Whether the attacker might castle or capture en passant.
    #[inline(always)]
    fn has_rare_moves(&self) -> bool {
        self.en_passant.is_some() || self.castling.intersects(self.men[ATTACKER])
    }

    /// Whether some attack leads to a position that passes `test`. It tries the moves to the `targets`
    /// of each kind, all moves of the men in `any_move`, promotions, castling and en passant.
    #[inline(always)]
    fn has_move_to(&self, targets: &ByKind, any_move: Bitboard, test: fn(&Board) -> bool) -> bool {
        let own = self.men[ATTACKER];
        let occupied = self.occupied();
        let passes = |mv: PackedMove| {
            let next = self.play::<ATTACKER>(mv);
            !next.is_in_check::<ATTACKER>() && test(&next)
        };
        let checkers = self.checkers::<ATTACKER>();
        let evasions = checkers | between(self.king[ATTACKER], lowest(checkers));
        let allowed = evasions | only_if(checkers.is_empty(), !own);
        for kind in [QUEEN, ROOK, BISHOP, KNIGHT, KING] {
            let allowed = if kind == KING { !own } else { allowed };
            for from in self.men_of_kind(ATTACKER, kind) {
                let wanted = targets[kind] | only_if(any_move.contains(from), Bitboard::FULL);
                for to in attacks_of(kind, from, occupied) & allowed & wanted {
                    if passes(PackedMove::normal(from, to)) {
                        return true;
                    }
                }
            }
        }
        let mut moves = MoveList::new();
        if self.has_rare_moves() {
            self.list_moves::<ATTACKER>(&mut moves);
            moves.retain(|mv| matches!(mv.kind(), MoveKind::Castle | MoveKind::EnPassant));
        }
        let pawns = self.pawns & own;
        let wanted = targets[PAWN] | rank(Rank::Eighth);
        self.generate_pawn_moves::<ATTACKER>(pawns & !any_move, allowed & wanted, &mut moves);
        if pawns.intersects(any_move) {
            self.generate_pawn_moves::<ATTACKER>(pawns & any_move, allowed, &mut moves);
        }
        moves.iter().any(|&mv| passes(mv))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Color, Position};

    use crate::solver::board::{Board, scatter};
    use crate::task::notation;

    /// The positions after each legal move.
    fn children(position: &Chess) -> impl Iterator<Item = Chess> {
        let moves = position.legal_moves().into_iter();
        moves.map(|played| notation::after(position, played))
    }

    #[test]
    fn it_finds_a_stalemate_wherever_a_move_gives_one() {
        let mut with_stalemate = 0;
        for position in scatter::positions(2, 2..12).take(scatter::count(30_000)) {
            let expected = children(&position).any(|next| next.is_stalemate());
            let found = Board::new(&position, Color::White).has_stalemate_in_one();
            assert_eq!(found, expected, "{position:?}");
            with_stalemate += usize::from(found);
        }
        assert!(with_stalemate > 300, "{with_stalemate}");
    }

    #[test]
    fn it_finds_a_selfmate_wherever_a_move_forces_one() {
        let forces = |next: Chess| {
            !next.legal_moves().is_empty() && children(&next).all(|end| end.is_checkmate())
        };
        let mut with_selfmate = 0;
        for start in scatter::positions(3, 4..16).take(scatter::count(5000)) {
            // Black has the weaker force, so his king is the easier one to mate.
            for position in children(&start) {
                let expected = children(&position).any(forces);
                let found = Board::new(&position, Color::Black).has_selfmate_in_one();
                assert_eq!(found, expected, "{position:?}");
                with_selfmate += usize::from(found);
            }
        }
        assert!(with_selfmate > 30, "{with_selfmate}");
    }
}
