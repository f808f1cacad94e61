//! Finds a slider that pins an enemy man to a more valuable one.

use krasa::motif::{
    About, Alignment, Family, Findings, Line, MatePicture, Motif, Note, Ply, Reach, Scope, man,
    owned_man,
};
use krasa::shakmaty::{Bitboard, Board, Color, Position, Role, Square, attacks};
use krasa::task::Aim;

use super::super::combination::common::{Turn, hangs, turns, wins_within};

struct Pin;
krasa::register_motif!(Pin);

impl Motif for Pin {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly lines up with two enemy men, and the \
                           one in front is worth less. Walking into a pin counts too.";
        About::new("pin", Scope::Ply, description)
            .family(Family::Tactics)
            .role_terms("rear", &Role::ALL, "if a {} stands behind")
            .term_title("rear", "Pin against a {}")
            .aims(Aim::MATE_OR_OPEN)
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
            .hit(
                "1k6/4r3/1K6/8/6R1/8/8/8 w",
                "Rg8+ Re8 Rxe8#",
                "White's rook on g8 pins the rook on e8 to the king on b8.",
            )
            .hit(
                "4k3/8/3p4/4n3/8/8/5PPP/4R1K1 w",
                "+: f4 Kd7 fxe5",
                "After 1.f4, Black's knight on e5 is pinned to the king on e8, and cannot get \
                 away.",
            )
            .miss("1k6/4r3/1K4N1/8/6R1/8/8/8 w", "Nxe7 Ka8 Rg8#")
            .miss("4k3/8/3p4/4n3/8/8/5PPP/3R2K1 w", "+: Re1 Kd7 f4")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() || ply.problem().play().is_some() {
            return;
        }
        let board = ply.after().board();
        let problem = ply.problem();
        for alignment in ply.new_alignments() {
            let Alignment {
                slider,
                front,
                rear,
                ..
            } = *alignment;
            let owner = slider.piece.color;
            let are_enemies = front.piece.color != owner && rear.piece.color != owner;
            if are_enemies && problem.value(front.piece.role) < problem.value(rear.piece.role) {
                let finding = found.finding().by(owner);
                finding.count_role("rear", rear.piece.role).note(|| {
                    let pinner = owned_man(board, slider.square);
                    let pinned = man(board, front.square);
                    let behind = man(board, rear.square);
                    Note::new(format!("{pinner} pins {pinned} to {behind}"))
                        .squares([slider.square, front.square])
                        .arrows(slider.square, [rear.square])
                });
            }
        }
    }

    /// When strict, a pin counts only if it keeps a defender from parrying a check, and only once
    /// for each square.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.last().problem().play().is_some() {
            return find_working_pins(line, found);
        }
        if !found.is_strict() {
            return;
        }
        let mut counted = Bitboard::EMPTY;
        for ply in line.plies() {
            if !ply.is_attack() || !ply.after().is_check() {
                continue;
            }
            let picture = MatePicture::of(ply.after());
            let board = ply.after().board();
            for &(pinned, pinner) in picture.needed_pins() {
                if !counted.insert(pinned) {
                    continue;
                }
                let finding = found.finding().at(&ply);
                finding.count_role("rear", Role::King).note(|| {
                    let text = format!(
                        "{} cannot parry {}, for {} pins it",
                        owned_man(board, pinned),
                        ply.name(),
                        man(board, pinner)
                    );
                    Note::new(text)
                        .squares([pinned])
                        .arrows(pinner, [picture.king()])
                });
            }
        }
    }
}

/// In a combination or a study, a pin counts if the pinned man is won, or cannot take a man that it
/// otherwise would. Each pinned man counts once.
fn find_working_pins(line: &Line, found: &mut Findings) {
    let mut counted = Bitboard::EMPTY;
    for Turn { attack, reply, .. } in turns(line) {
        let board = attack.after().board();
        for pin in pins_to_king_or_queen(board, attack.mover()) {
            let home = attack.home_of(pin.pinned);
            let Some(rear) = board.role_at(pin.rear).filter(|_| !counted.contains(home)) else {
                continue;
            };
            // A man that is pinned to the queen may take all the same.
            let takes = |square: &Square| {
                reply.is_some_and(|reply| reply.from() == pin.pinned && reply.to() == *square)
            };
            let immune = immune_man(&attack, pin).filter(|square| !takes(square));
            let works = immune.is_some() || wins_pinned_man(line, &attack, pin);
            if !works || !attack.is_needed() {
                continue;
            }
            counted.add(home);
            found
                .finding()
                .at(&attack)
                .count_role("rear", rear)
                .note(|| {
                    let pinned = owned_man(board, pin.pinned);
                    let behind = man(board, pin.rear);
                    let effect = match immune {
                        Some(square) => format!("cannot well take {}", man(board, square)),
                        None => "cannot get away".into(),
                    };
                    Note::new(format!(
                        "after {}, {pinned} is pinned to {behind}, and {effect}",
                        attack.name()
                    ))
                    .squares([pin.pinned])
                    .arrows(pin.pinner, [pin.rear])
                });
        }
    }
}

/// The squares of a pin.
#[derive(Clone, Copy)]
struct PinLine {
    pinner: Square,
    pinned: Square,
    rear: Square,
}

/// The pins by the sliders of `side`: to the king, or by a lesser piece to the queen.
fn pins_to_king_or_queen(board: &Board, side: Color) -> Vec<PinLine> {
    let enemies = board.by_color(!side);
    let mut pins = Vec::new();
    for rear in enemies & (board.kings() | board.queens()) {
        let mut snipers = board.attacks_to(rear, side, Bitboard::EMPTY) & board.sliders();
        let mut pinnable = enemies & !board.kings();
        if board.queens().contains(rear) {
            snipers &= !board.queens();
            pinnable &= !board.queens();
        }
        for pinner in snipers {
            let blockers = attacks::between(pinner, rear) & board.occupied();
            if let Some(pinned) = blockers
                .single_square()
                .filter(|&man| pinnable.contains(man))
            {
                pins.push(PinLine {
                    pinner,
                    pinned,
                    rear,
                });
            }
        }
    }
    pins
}

/// A man of the attacker's that hangs to the pinned man, who cannot take it. The move must have made
/// that so, or rely on it: at the start of the line, by leaving a piece where it is.
fn immune_man(attack: &Ply, pin: PinLine) -> Option<Square> {
    let board = attack.after().board();
    let off_line = board.attacks_from(pin.pinned) & !attacks::ray(pin.pinner, pin.rear);
    let targets = off_line & board.by_color(attack.mover()) & !board.kings();
    let pins_before = pins_to_king_or_queen(attack.before().board(), attack.mover());
    let is_new_pin = !pins_before.iter().any(|old| old.pinned == pin.pinned);
    targets.into_iter().find(|&square| {
        let is_left = attack.number() == 1 && !board.pawns().contains(square);
        (square == attack.to() || is_new_pin || is_left) && hangs(attack.problem(), board, square)
    })
}

/// Whether the pinned man hangs or is attacked more often than it is guarded, and is then taken. It
/// must not be able to trade itself for the pinner, and a pawn must be attacked by another man too.
fn wins_pinned_man(line: &Line, attack: &Ply, pin: PinLine) -> bool {
    let problem = attack.problem();
    let board = attack.after().board();
    let value = |square| {
        board
            .role_at(square)
            .map_or(0.0, |role| problem.value(role))
    };
    let attackers = board.attacks_to(pin.pinned, attack.mover(), board.occupied());
    let guards = board.attacks_to(pin.pinned, !attack.mover(), board.occupied());
    let can_trade = board.attacks_from(pin.pinned).contains(pin.pinner)
        && value(pin.pinner) >= value(pin.pinned);
    let is_idle_pawn = board.pawns().contains(pin.pinned) && !attackers.more_than_one();
    let is_in_danger = hangs(problem, board, pin.pinned) || attackers.count() > guards.count();
    is_in_danger && !can_trade && !is_idle_pawn && wins_within(line, attack, pin.pinned.into(), 2)
}
