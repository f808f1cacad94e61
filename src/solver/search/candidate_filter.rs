//! Forward pruning by a null move, for mates in two: one reply refutes a whole set of attacks.
//!
//! The reply is played first, as if the attacker had passed. Each check that he could then give
//! fails for some reason: a flight, a parry, or a man of his own in the way. An attack stays a
//! candidate if it might mend all that is wrong with one check, or spoil the reply. The reply
//! refutes every other attack.
//!
//! Every estimate errs on the attacker's side, so no mate is lost. Two of his men may move, so his
//! lines are followed through his own men.

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};
use shakmaty::{Bitboard, File, Rank, Square};

use crate::solver::bitboards::{
    at_most_two, bishop_rays, bit, lowest, only_if, pawn_attacks, pawn_pushes, rank, rook_rays,
};
use crate::solver::board::king_zone::{
    AttackCounts, BISHOP, ByKind, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks_of, covering_squares,
    guarding_squares,
};
use crate::solver::board::movegen::{MoveList, MoveSink};
use crate::solver::board::{ATTACKER, Board, DEFENDER, MoveKind, PackedMove};

const NOWHERE: Bitboard = Bitboard::EMPTY;
const ANYWHERE: Bitboard = Bitboard::FULL;
/// Where the defender's king may get a check from castling.
const CASTLING_LINES: Bitboard =
    Bitboard(rank(Rank::First).0 | Bitboard::from_file(File::D).0 | Bitboard::from_file(File::F).0);

/// What is known of one of the attacker's men.
#[derive(Clone, Copy, Default)]
struct PieceInfo {
    attacks: Bitboard,
    /// Where it could go if the attacker's other men were away.
    xray_moves: Bitboard,
    /// The squares by the king that other men may guard once it has left.
    uncovers: Bitboard,
    /// The targets of its moves that stay candidates.
    candidates: Bitboard,
}

/// The result of the last analysis, by the squares of the attacker's men. It is not cleared, so the
/// other squares hold what earlier positions left.
pub struct CandidateFilter {
    pieces: [PieceInfo; 64],
    kinds: [u8; 64],
}

impl Default for CandidateFilter {
    fn default() -> CandidateFilter {
        CandidateFilter {
            pieces: [PieceInfo::default(); 64],
            kinds: [0; 64],
        }
    }
}

impl CandidateFilter {
    /// Works out which attacks this reply may fail to refute. It returns false if the reply is
    /// illegal, or if en passant or castling makes it too hard to say. Neither side may be in check.
    #[inline(never)]
    pub fn analyse(&mut self, before: &Board, reply: PackedMove) -> bool {
        let Some(board) = &before.try_play::<DEFENDER>(reply) else {
            return false;
        };
        let may_castle = board.castling.intersects(board.men[ATTACKER]);
        let may_castle_with_check = may_castle && CASTLING_LINES.contains(board.king[DEFENDER]);
        if board.en_passant.is_some() || may_castle_with_check {
            return false;
        }
        let mut analysis = ReplyAnalysis::new(board, self);
        analysis.keep_moves_that_spoil(reply);
        analysis.keep_for_batteries();
        analysis.keep_for_piece_checks::<KNIGHT>();
        analysis.keep_for_piece_checks::<BISHOP>();
        analysis.keep_for_piece_checks::<ROOK>();
        analysis.keep_for_piece_checks::<QUEEN>();
        analysis.keep_for_pawn_checks();
        let by_kind = analysis.candidates;
        for square in board.men[ATTACKER] {
            let kind = usize::from(self.kinds[square as usize]);
            self.pieces[square as usize].candidates |= by_kind[kind];
        }
        // The reply may have captured a man, who could have moved away first.
        self.pieces[reply.to() as usize].candidates = ANYWHERE;
        true
    }

    /// Lists the candidates that the last analysis left, and returns the number of all legal attacks.
    #[inline(always)]
    pub fn list(&self, board: &Board, candidates: &mut MoveList) -> u32 {
        let mut sink = CandidateSink {
            pieces: &self.pieces,
            candidates,
            legal_count: 0,
        };
        board.generate::<ATTACKER>(&mut sink);
        sink.legal_count
    }
}

/// Counts all moves, and keeps the candidates. Promotions, castling and en passant are always kept.
struct CandidateSink<'a> {
    pieces: &'a [PieceInfo; 64],
    candidates: &'a mut MoveList,
    legal_count: u32,
}

impl MoveSink for CandidateSink<'_> {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard) {
        self.legal_count += targets.count() as u32;
        let kept = targets & self.pieces[from as usize].candidates;
        self.candidates.add_piece_moves(from, kept);
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, delta: i32, kind: MoveKind) {
        for to in targets {
            let mv = PackedMove::of_pawn(to, delta, kind);
            self.legal_count += 1;
            if (self.pieces[mv.from() as usize].candidates | rank(Rank::Eighth)).contains(to) {
                self.candidates.push(mv);
            }
        }
    }

    #[inline(always)]
    fn add_move(&mut self, mv: PackedMove) {
        self.legal_count += 1;
        self.candidates.push(mv);
    }
}

/// The work on one reply. Its board has the reply played and no attack yet.
///
/// Each method whose name starts with `keep` marks some of the attacker's first moves as candidates.
struct ReplyAnalysis<'a> {
    board: &'a Board,
    filter: &'a mut CandidateFilter,
    /// The attacker's men, and the defender's.
    own: Bitboard,
    enemies: Bitboard,
    /// The defender's king.
    king: Square,
    /// The attacker's men of each kind.
    men: ByKind,
    /// From where each kind may give check. For the king, that is the defender's king ring.
    check_squares: ByKind,
    /// Where any man of each kind may go.
    targets: ByKind,
    /// Where a move of any man of each kind is a candidate.
    candidates: ByKind,
    guards: AttackCounts,
    /// What the attacker's sliders attack through his own men.
    xrays: AttackCounts,
    /// The men who uncover a square by the king if they move, and those squares.
    uncovering_men: Bitboard,
    uncovered_squares: Bitboard,
    /// The defenders that no slider can pin from where it stands.
    unpinned: Bitboard,
    /// The sliders that have no defender between them and the king.
    rear_pieces: Bitboard,
    /// Where the mating move must land. That is anywhere, unless the reply gives check.
    allowed: Bitboard,
}

impl<'a> ReplyAnalysis<'a> {
    /// Works out the attacker's guards, checking squares and batteries, and which defenders he
    /// cannot pin.
    #[inline(always)]
    fn new(board: &'a Board, filter: &'a mut CandidateFilter) -> ReplyAnalysis<'a> {
        let [own, enemies] = board.men;
        let king = board.king[DEFENDER];
        let bishop_checks = bishop_attacks(king, enemies);
        let rook_checks = rook_attacks(king, enemies);
        let mut analysis = ReplyAnalysis {
            board,
            filter,
            own,
            enemies,
            king,
            men: [
                own & board.knights,
                own & board.diagonal & !board.straight,
                own & board.straight & !board.diagonal,
                own & board.diagonal & board.straight,
                own & board.pawns,
                own & bit(board.king[ATTACKER]),
            ],
            check_squares: [
                knight_attacks(king),
                bishop_checks,
                rook_checks,
                bishop_checks | rook_checks,
                pawn_attacks(DEFENDER, bit(king)),
                king_attacks(king),
            ],
            targets: [NOWHERE; 6],
            candidates: [NOWHERE; 6],
            guards: AttackCounts::default(),
            xrays: AttackCounts::default(),
            uncovering_men: NOWHERE,
            uncovered_squares: NOWHERE,
            unpinned: enemies & !bit(king),
            rear_pieces: NOWHERE,
            allowed: ANYWHERE,
        };
        analysis.add_men::<KNIGHT>();
        analysis.add_men::<PAWN>();
        analysis.add_men::<KING>();
        let masked_sliders =
            analysis.add_men::<BISHOP>() | analysis.add_men::<ROOK>() | analysis.add_men::<QUEEN>();
        for slider in masked_sliders {
            analysis.find_uncovering_men(slider);
        }
        for sniper in board.snipers(DEFENDER) {
            let defenders_between = between(king, sniper) & enemies;
            analysis.unpinned &= !only_if(!defenders_between.more_than_one(), defenders_between);
            analysis.rear_pieces |= only_if(defenders_between.is_empty(), bit(sniper));
        }
        analysis
    }

    #[inline(always)]
    fn piece(&mut self, square: Square) -> &mut PieceInfo {
        &mut self.filter.pieces[square as usize]
    }

    #[inline(always)]
    fn kind(&self, square: Square) -> usize {
        self.filter.kinds[square as usize].into()
    }

    #[inline(always)]
    fn king_ring(&self) -> Bitboard {
        self.check_squares[KING]
    }

    /// Works out the attacks and moves of the men of one kind. It returns the sliders among them
    /// that only their own men keep from guarding some square by the king.
    #[inline(always)]
    fn add_men<const KIND: usize>(&mut self) -> Bitboard {
        let mut masked = NOWHERE;
        for from in self.men[KIND] {
            let attacks = attacks_of(KIND, from, self.own | self.enemies);
            let mut xray_moves = attacks_of(KIND, from, self.enemies);
            if KIND == PAWN {
                let pushed = pawn_pushes(ATTACKER, bit(from)) & !self.enemies;
                let pushed_twice =
                    pawn_pushes(ATTACKER, pushed & rank(Rank::Third)) & !self.enemies;
                xray_moves = (attacks & self.enemies) | pushed | pushed_twice;
            } else if matches!(KIND, BISHOP | ROOK | QUEEN) {
                self.xrays.add(xray_moves);
                masked |= only_if(
                    (xray_moves & !attacks).intersects(self.king_ring()),
                    bit(from),
                );
            }
            self.guards.add(attacks);
            self.targets[KIND] |= !self.own & if KIND == PAWN { xray_moves } else { attacks };
            *self.piece(from) = PieceInfo {
                attacks,
                xray_moves,
                uncovers: NOWHERE,
                candidates: NOWHERE,
            };
            self.filter.kinds[from as usize] = KIND as u8;
        }
        masked
    }

    /// Notes the men that keep this slider from a square by the king, where two moves could clear
    /// the line.
    #[inline(always)]
    fn find_uncovering_men(&mut self, slider: Square) {
        let info = *self.piece(slider);
        for flight in info.xray_moves & !info.attacks & self.king_ring() {
            let blockers = between(slider, flight) & self.own;
            if at_most_two(blockers) {
                for blocker in blockers {
                    self.piece(blocker).uncovers |= bit(flight);
                }
                self.uncovering_men |= blockers;
                self.uncovered_squares |= bit(flight);
            }
        }
    }

    /// Keeps the attacks that may make the reply illegal, or change too much to be followed: they
    /// meet its check beforehand, aim at the king, or capture a man on a line that matters.
    #[inline(always)]
    fn keep_moves_that_spoil(&mut self, reply: PackedMove) {
        let to = reply.to();
        let mut spoiling = bit(reply.from()) | bit(to) | between(reply.from(), to);
        let own_king = self.board.king[ATTACKER];
        let checkers = self.board.checkers::<ATTACKER>();
        if checkers.any() {
            self.allowed = checkers | between(lowest(checkers), own_king);
            spoiling |= self.allowed;
            self.piece(own_king).candidates = ANYWHERE;
        }
        // An attack comes first, and so may cross the square that the reply has closed.
        let beyond_reply = only_if(
            self.xrays.once.contains(to),
            bishop_rays(to) | rook_rays(to),
        );
        self.targets[PAWN] |= pawn_pushes(ATTACKER, bit(to));
        for kind in KNIGHT..=KING {
            let mut lines_of_others = self.xrays.once;
            if matches!(kind, BISHOP | ROOK | QUEEN) {
                self.targets[kind] |= beyond_reply;
                lines_of_others &= self.xrays.twice | beyond_reply;
            }
            let captures = self.enemies & (lines_of_others | self.check_squares[QUEEN]);
            self.candidates[kind] = spoiling | self.check_squares[kind] | captures;
        }
        // A pawn that comes near may capture en passant.
        self.candidates[PAWN] |= only_if(reply.kind() == MoveKind::DoublePush, king_attacks(to));
    }

    /// Keeps every move of a battery's or a half-battery's front pieces, and the moves that prepare
    /// a battery's mate.
    #[inline(always)]
    fn keep_for_batteries(&mut self) {
        for rear_piece in self.rear_pieces {
            let front_pieces = between(self.king, rear_piece) & self.own;
            if at_most_two(front_pieces) {
                for front_piece in front_pieces {
                    self.piece(front_piece).candidates = ANYWHERE;
                }
                if !front_pieces.more_than_one() {
                    self.keep_for_discoveries(rear_piece, lowest(front_pieces));
                }
            }
        }
    }

    /// Keeps the moves that prepare a mate by which the man on `from` uncovers `rear_piece`.
    #[inline(always)]
    fn keep_for_discoveries(&mut self, rear_piece: Square, from: Square) {
        let kind = self.kind(from);
        let guarded = self.guarded_without(from) | ray(self.king, rear_piece);
        let spoiling = self.squares_that_spoil_a_parry(rear_piece);
        let allowed = self.allowed | only_if(kind == KING, ANYWHERE);
        for to in self.piece(from).xray_moves & allowed {
            let obstacles = (between(from, to) | bit(to)) & self.own;
            // Nothing is assumed of a new piece, a double check, or a move that spoils the parry itself.
            let promotes = kind == PAWN && to.rank() == Rank::Eighth;
            let flights = only_if(!promotes, self.flights_after(kind, to, guarded));
            let may_have_no_parry = promotes || (self.check_squares[kind] | spoiling).contains(to);
            let useful = spoiling | only_if(may_have_no_parry, ANYWHERE);
            self.keep_preparing_moves(obstacles, flights, |_| useful);
        }
    }

    /// Keeps the moves that prepare a direct mate by a piece of this kind.
    #[inline(always)]
    fn keep_for_piece_checks<const KIND: usize>(&mut self) {
        let king_ring = self.king_ring();
        let checks = self.check_squares[KIND] & self.allowed;
        for from in self.men[KIND] {
            let guarded = self.guarded_without(from);
            let other_men = self.own ^ bit(from);
            // The same piece may make both moves, by way of a square that attacks the mating one.
            let flights = king_ring & !self.enemies & !guarded;
            let mating_squares =
                covering_squares(self.king, flights)[KIND] & (guarded | !king_ring);
            for to in checks & mating_squares & !self.own {
                let first_stops = attacks_of(KIND, to, self.enemies | other_men);
                if first_stops.intersects(self.still_pruned(KIND))
                    && !between(to, self.king).intersects(other_men)
                {
                    // If the check can be parried, the piece must capture the parrying man on its way.
                    let spoiling = self.squares_that_spoil_a_parry(to);
                    let useful = if spoiling == ANYWHERE {
                        ANYWHERE
                    } else {
                        spoiling & self.enemies
                    };
                    self.piece(from).candidates |= first_stops & useful;
                }
            }
            for to in checks & self.piece(from).xray_moves {
                self.keep_for_check::<KIND>(from, to, guarded);
            }
        }
    }

    /// Keeps the moves that prepare a direct mate by a pawn or by a promotion.
    #[inline(always)]
    fn keep_for_pawn_checks(&mut self) {
        let checks = self.check_squares[PAWN];
        let one_move_away =
            rank(Rank::Seventh) | checks.shift(-8) | pawn_attacks(DEFENDER, checks & self.enemies);
        self.candidates[PAWN] |= one_move_away;
        for from in self.men[PAWN] & (one_move_away | checks.shift(-16)) {
            let guarded = self.guarded_without(from);
            let targets = self.piece(from).xray_moves & self.allowed;
            let promotions = targets & rank(Rank::Eighth);
            for to in targets & checks {
                self.keep_for_check::<PAWN>(from, to, guarded);
            }
            for to in promotions & self.check_squares[KNIGHT] {
                self.keep_for_check::<KNIGHT>(from, to, guarded);
            }
            for to in promotions & self.check_squares[QUEEN] {
                self.keep_for_check::<QUEEN>(from, to, guarded);
            }
        }
    }

    /// Keeps the moves of other men that may turn one check into a mate. Without the checking man,
    /// the attacker has `guarded`.
    #[inline(always)]
    fn keep_for_check<const KIND: usize>(&mut self, from: Square, to: Square, guarded: Bitboard) {
        let path = between(from, to) | bit(to) | between(to, self.king);
        let obstacles = path & self.own & !bit(from);
        let flights = self.flights_after(KIND, to, guarded);
        self.keep_preparing_moves(obstacles, flights, |analysis| {
            analysis.squares_that_spoil_a_parry(to)
        });
    }

    /// Keeps each move that may do all that a check needs: clear its `obstacles`, guard its
    /// `flights`, and land where it spoils the parry. Those squares are worked out only if needed.
    #[inline(always)]
    fn keep_preparing_moves(
        &mut self,
        obstacles: Bitboard,
        flights: Bitboard,
        spoiling: impl Fn(&ReplyAnalysis) -> Bitboard,
    ) {
        if obstacles.more_than_one() {
            return;
        }
        let uncovering_men = only_if(
            flights.intersects(self.uncovered_squares),
            self.uncovering_men,
        );
        // These men do part of the work just by leaving.
        let leaving_men = if obstacles.any() {
            obstacles
        } else {
            uncovering_men
        };
        for from in leaving_men {
            let info = *self.piece(from);
            let kind = self.kind(from);
            let targets = guarding_squares(self.king, flights & !info.uncovers)[kind];
            if targets.intersects(self.still_pruned(kind) & !info.candidates) {
                let useful = targets & spoiling(self);
                self.piece(from).candidates |= useful;
            }
        }
        if obstacles.any() {
            return;
        }
        let targets = guarding_squares(self.king, flights);
        let mut new_targets = NOWHERE;
        for (kind, &of_kind) in targets.iter().enumerate() {
            new_targets |= of_kind & self.still_pruned(kind);
        }
        if new_targets.any() {
            let spoiling = spoiling(self);
            for (candidates, of_kind) in self.candidates.iter_mut().zip(targets) {
                *candidates |= of_kind & spoiling;
            }
        }
    }

    /// The targets of this kind's moves that are not yet candidates.
    #[inline(always)]
    fn still_pruned(&self, kind: usize) -> Bitboard {
        self.targets[kind] & !self.candidates[kind]
    }

    /// What the other men may guard once the man on this square has left.
    #[inline(always)]
    fn guarded_without(&mut self, square: Square) -> Bitboard {
        let info = *self.piece(square);
        self.guards.without(info.attacks) | info.uncovers
    }

    /// The king's flights after a man of this kind has moved to `to`, if the others have `guarded`.
    #[inline(always)]
    fn flights_after(&self, kind: usize, to: Square, guarded: Bitboard) -> Bitboard {
        let covered = attacks_of(kind, to, self.enemies ^ bit(self.king));
        self.king_ring() & (!self.enemies | bit(to)) & !guarded & !covered
    }

    /// Where a man must go to capture, shut off or pin one defender who parries a check from this
    /// square. Anywhere will do if there is no such defender.
    #[inline(always)]
    fn squares_that_spoil_a_parry(&self, checker: Square) -> Bitboard {
        let board = self.board;
        let defenders = self.unpinned & !bit(checker);
        let spoiling = |parrying_men: Bitboard, to: Square| {
            let from = lowest(parrying_men);
            let pinning = only_if(
                self.check_squares[QUEEN].contains(from),
                ray(self.king, from),
            );
            bit(from) | between(from, to) | pinning
        };
        let captors = board.attackers::<DEFENDER>(checker, board.occupied()) & defenders;
        if captors.any() {
            return spoiling(captors, checker);
        }
        for to in between(self.king, checker) {
            let pieces = board.attackers::<DEFENDER>(to, board.occupied()) & !board.pawns;
            let pawns = bit(to).shift(8) & board.pawns;
            let blockers = (pieces | pawns) & defenders;
            if blockers.any() {
                return spoiling(blockers, to);
            }
        }
        ANYWHERE
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Color, Position};

    use super::*;
    use crate::solver::board::scatter;

    fn mates(board: &Board) -> Vec<PackedMove> {
        let is_mate = |next: Board| {
            next.legal_moves::<DEFENDER>().is_empty() && next.is_in_check::<DEFENDER>()
        };
        let move_list = board.legal_moves::<ATTACKER>().into_iter();
        move_list
            .filter(|&mv| is_mate(board.play::<ATTACKER>(mv)))
            .collect()
    }

    #[test]
    fn an_attack_that_is_no_candidate_is_refuted() {
        let count = scatter::count(2000);
        let mut filter = CandidateFilter::default();
        let mut dropped = 0;
        let mut with_mate = 0;
        for position in scatter::positions(1, 3..23).take(count) {
            let board = Board::new(&position, Color::White);
            let listed = board.mates_in_one();
            let all = mates(&board);
            assert!(
                listed.len() == all.len() && all.iter().all(|mate| listed.contains(mate)),
                "{position:?}"
            );
            with_mate += usize::from(!all.is_empty());
            for reply in board.pass().legal_moves::<DEFENDER>() {
                if position.is_check() || !filter.analyse(&board, reply) {
                    continue;
                }
                let attacks = board.legal_moves::<ATTACKER>();
                let mut candidates = MoveList::new();
                assert_eq!(filter.list(&board, &mut candidates) as usize, attacks.len());
                for attack in attacks
                    .into_iter()
                    .filter(|attack| !candidates.contains(attack))
                {
                    let next = board.play::<ATTACKER>(attack);
                    assert!(
                        next.legal_moves::<DEFENDER>().contains(&reply)
                            && mates(&next.play::<DEFENDER>(reply)).is_empty(),
                        "{attack:?} {reply:?} {position:?}"
                    );
                    dropped += 1;
                }
            }
        }
        assert!(
            dropped > 50 * count && with_mate > count / 20,
            "{dropped} {with_mate}"
        );
    }
}
