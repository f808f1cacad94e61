//! Finds a piece that is attacked, has no safe square, and is lost.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Problem, Scope, owned_man, pins};
use krasa::shakmaty::{Bitboard, Chess, Move, Position, Role, Square};
use krasa::task::Aim;
use krasa::text;

use super::common::{Turn, after, hangs, threatens_mate, turns, wins_within};

struct TrappedPiece;
krasa::register_motif!(TrappedPiece);

impl Motif for TrappedPiece {
    fn about(&self) -> About {
        let description = "A piece is attacked and has no safe square, though it is not pinned \
                           and its king faces neither check nor a threat of mate. The attacker \
                           then wins it.";
        About::new("trapped-piece", Scope::Line, description)
            .family(Family::Tactics)
            .role_terms(
                "trapped",
                &[Role::Knight, Role::Bishop, Role::Rook, Role::Queen],
                "if it is a {}",
            )
            .term_title("trapped", "Trapped {}")
            .aims(Aim::OPEN)
            .example_play("8/8/PRbb4/3k4/1p5P/5p2/2P2P2/6K1 b", "+", "Kc5 Rb7 Bxb7")
            .hit(
                "8/8/PRbb4/3k4/1p5P/5p2/2P2P2/6K1 b",
                "+: Kc5 Rb7 Bxb7",
                "After 1...Kc5, White's rook on b6 has no safe square.",
            )
            .miss("8/8/PRb5/3k4/1p5P/5p2/2P2P2/6K1 b", "+: Kc5 Rb7 Bxb7")
            .miss(
                "r4bk1/1q3p2/2bppPP1/8/1p1BP3/1p3P2/PPP5/2KR3R w",
                "g7 Bxg7 Rdg1 Kf8 Rxg7 Ke8 Rh8+ Kd7 Rxf7#",
            )
            .miss(
                "r1b3k1/p1q2ppp/2p2P2/3pp2Q/1P6/P7/2P3PP/R4n1K w",
                "+: Qg5 Ng3+ hxg3 Kf8 Qxg7+ Ke8 Qg8+ Kd7 Qxf7+ Kd6 Qf8+ Ke6 Qe8+ Kxf6 Rf1+ Bf5 \
                 Qxa8",
            )
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let mut reported = Bitboard::EMPTY;
        for Turn { attack, .. } in turns(line) {
            let board = attack.after().board();
            for square in attack.after().us() & !board.pawns() & !board.kings() {
                let Some(role) = board.role_at(square) else {
                    continue;
                };
                if is_trapped(attack.problem(), attack.after(), square)
                    && wins_within(line, &attack, square.into(), 2)
                    && !threatens_mate(&attack)
                    && attack.is_sound()
                    && reported.insert(attack.home_of(square))
                {
                    found
                        .finding()
                        .at(&attack)
                        .count_role("trapped", role)
                        .note(|| {
                            Note::new(format!(
                                "after {}, {} has no safe square",
                                attack.name(),
                                owned_man(board, square)
                            ))
                            .gist(format!("a trapped {}", text::role(role)))
                            .squares([square])
                        });
                }
            }
        }
    }
}

/// Whether a piece of the side to move hangs where it stands and wherever it can go, and can take
/// nothing that is worth as much.
fn is_trapped(problem: &Problem, position: &Chess, square: Square) -> bool {
    let board = position.board();
    let is_pinned = pins(board, position.turn())
        .iter()
        .any(|&(pinned, _)| pinned == square);
    if position.is_check() || is_pinned || !hangs(problem, board, square) {
        return false;
    }
    let escapes = |played: Move| {
        let is_fair_trade = problem.values().gain(played) >= problem.value(played.role());
        is_fair_trade || !hangs(problem, after(position, played).board(), played.to())
    };
    let mut moves = position.legal_moves().into_iter();
    !moves.any(|played| played.from() == Some(square) && escapes(played))
}
