//! Finds a slider that attacks an enemy man with one of no greater value behind it.

use krasa::motif::{
    About, Alignment, Family, Findings, Line, Motif, Note, Ply, Reach, Scope, man, owned_man,
};
use krasa::shakmaty::{Position, Role};
use krasa::task::Aim;

use super::super::combination::common::{Turn, turns};

const ROLES_BUT_KING: [Role; 5] = [
    Role::Pawn,
    Role::Knight,
    Role::Bishop,
    Role::Rook,
    Role::Queen,
];

struct Skewer;
krasa::register_motif!(Skewer);

impl Motif for Skewer {
    fn about(&self) -> About {
        let description = "A queen, rook or bishop newly lines up with two enemy men, and the \
                           one in front is worth at least as much as the one behind. When \
                           strict, and in games and studies, the piece behind must then be won, \
                           and not just stand on the mating square.";
        About::new("skewer", Scope::Ply, description)
            .family(Family::Tactics)
            .term("front.king", "if the king stands in front")
            .role_terms("rear", &ROLES_BUT_KING, "otherwise, if a {} stands behind")
            .term_title("front", "Skewer of the {}")
            .term_title("rear", "Skewer with a {} behind")
            .aims(Aim::MATE_OR_OPEN)
            .reach(Reach::Ply)
            .example("rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w", 3)
            .hit(
                "1r6/8/R7/8/1p4P1/5k1K/7P/8 b",
                "Rh8+ Rh6 Rxh6#",
                "Black's rook on h8 attacks the king on h3, with the pawn on h2 behind it.",
            )
            .hit(
                "8/8/8/3k3q/8/8/6P1/R5K1 w",
                "+: Ra5+ Ke4 Rxh5",
                "White's rook on a5 skewers the king on d5 and, behind it, the queen on h5.",
            )
            .miss("1r6/8/R7/8/1p4P1/5k1K/8/8 b", "Rh8+ Rh6 Rxh6#")
            .miss("8/8/8/3k3q/8/8/6P1/R5K1 w", "+: Ra5+ Ke4 Ra4+ Ke3")
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        if found.is_strict() || ply.problem().play().is_some() {
            return;
        }
        for alignment in ply.new_alignments() {
            report_if_skewer(ply, alignment, found);
        }
    }

    /// When strict, a skewer counts only if it drives the king off and the slider then captures
    /// the man behind.
    fn on_line(&self, line: &Line, found: &mut Findings) {
        if line.last().problem().play().is_some() {
            return find_winning_skewers(line, found);
        }
        if !found.is_strict() {
            return;
        }
        let plies: Vec<Ply> = line.plies().collect();
        for [attack, _, next_attack] in plies.array_windows().step_by(2) {
            for alignment in attack.new_alignments() {
                let captures_rear = next_attack.from() == alignment.slider.square
                    && next_attack.to() == alignment.rear.square
                    && next_attack.played().is_capture();
                // A man that stands on the mating square is a bystander.
                if alignment.front.piece.role == Role::King
                    && !next_attack.after().is_checkmate()
                    && captures_rear
                    && wins_piece(next_attack)
                {
                    report_if_skewer(attack, alignment, found);
                }
            }
        }
    }
}

/// In a combination or a study, a skewer counts if the man in front steps aside and the one behind
/// is then won.
fn find_winning_skewers(line: &Line, found: &mut Findings) {
    for [attack, reply, next] in turns(line).into_iter().filter_map(Turn::complete) {
        let is_cashed = |alignment: &&Alignment| {
            alignment.slider.square == next.from()
                && alignment.front.square == reply.from()
                && alignment.rear.square == next.to()
                && wins_piece(&next)
                && reply.to() != next.to()
        };
        if let Some(alignment) = attack.new_alignments().iter().find(is_cashed)
            && attack.is_needed()
        {
            report_if_skewer(&attack, alignment, found);
        }
    }
}

/// Whether a move takes a piece, and is still ahead once the recaptures on that square are over.
fn wins_piece(capture: &Ply) -> bool {
    let values = capture.problem().values();
    let loss = values.best_exchange(capture.after(), Some(capture.to()));
    capture.played().capture() != Some(Role::Pawn) && values.gain(capture.played()) > loss
}

/// Reports the alignment if both men are the slider's enemies and the rear one is worth no more.
fn report_if_skewer(ply: &Ply, alignment: &Alignment, found: &mut Findings) {
    let Alignment {
        slider,
        front,
        rear,
        ..
    } = *alignment;
    let problem = ply.problem();
    let owner = slider.piece.color;
    let are_enemies = front.piece.color != owner && rear.piece.color != owner;
    if !are_enemies || problem.value(front.piece.role) < problem.value(rear.piece.role) {
        return;
    }
    let is_tested = found.is_strict() || problem.play().is_some();
    let exposes_piece = front.piece.role == Role::King && rear.piece.role != Role::Pawn;
    let finding = found.finding().at(ply).by(owner);
    let finding = match front.piece.role {
        Role::King => finding.count("front.king"),
        _ => finding.count_role("rear", rear.piece.role),
    };
    finding.note(|| {
        let board = ply.after().board();
        let attacker = owned_man(board, slider.square);
        let first = man(board, front.square);
        let second = man(board, rear.square);
        // Where the man behind need not fall, a player would not call it a skewer.
        let text = if is_tested || exposes_piece {
            format!("{attacker} skewers {first} and, behind it, {second}")
        } else {
            format!("{attacker} attacks {first}, with {second} behind it")
        };
        Note::new(text)
            .squares([slider.square, front.square])
            .arrows(slider.square, [rear.square])
    });
}
