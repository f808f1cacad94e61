//! Finds a king that walks a diagonal towards two goals at once.

use krasa::motif::{About, Family, Findings, Line, Motif, Note, Ply, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Board, Color, Position, Rank, Role, Square};
use krasa::task::Aim;
use krasa::text;

struct RetiManoeuvre;
krasa::register_motif!(RetiManoeuvre);

impl Motif for RetiManoeuvre {
    fn about(&self) -> About {
        let description = "The king is too far to catch a passed pawn. It walks a diagonal that \
                           brings it nearer both to that pawn's path and to its own passed pawn.";
        About::new("reti-manoeuvre", Scope::Line, description)
            .title("Réti manoeuvre")
            .family(Family::Studies)
            .term("points", "for the manoeuvre")
            .term("steps", "for each diagonal step")
            .term_title("steps", "Length of a Réti manoeuvre")
            .aims(Aim::OPEN)
            .example_play(
                "7K/8/k1P5/7p/8/8/8/8 w",
                "=",
                "Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6 h2 c7",
            )
            .hit(
                "7K/8/k1P5/7p/8/8/8/8 w",
                "=: Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6 h2 c7",
                "Réti's manoeuvre: by g7, f6 and e5, White's king on h8 chases the pawn on h5, \
                 which it cannot catch directly, and at the same time nears its own pawn on c6.",
            )
            .miss("7K/8/k7/7p/8/8/8/8 w", "=: Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6 h2")
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let attacks: Vec<Ply> = line.plies().step_by(2).collect();
        for (index, first) in attacks.iter().enumerate() {
            let Some((runner, own)) = two_goals(first) else {
                continue;
            };
            let goal = promotion_square(runner, !first.mover());
            let steps = attacks[index..]
                .iter()
                .take_while(|ply| serves_both(ply, goal, own))
                .count();
            // A single step may be chance.
            if steps < 2 || !first.is_sound() {
                continue;
            }
            let finding = found.finding().at(first).count("points");
            return finding.amount("steps", steps as f64).note(|| {
                let board = first.before().board();
                let path = text::list(attacks[index..index + steps].iter().map(Ply::to));
                let king = owned_man(board, first.from());
                let pawn = man(board, runner);
                let text = format!(
                    "Réti's manoeuvre: by {path}, {king} chases {pawn}, which it cannot catch \
                     directly, and at the same time nears its own pawn on {own}"
                );
                Note::new(text)
                    .gist("Réti's manoeuvre")
                    .arrows(first.from(), [attacks[index + steps - 1].to()])
                    .squares([runner, own])
            });
        }
    }
}

/// An enemy passed pawn that the king cannot catch and a passed pawn of its own, if this move is a
/// step towards both.
fn two_goals(ply: &Ply) -> Option<(Square, Square)> {
    let board = ply.before().board();
    let side = ply.mover();
    let is_out_of_reach = |&pawn: &Square| {
        let goal = promotion_square(pawn, !side);
        let has_double_step = (!side).relative_rank(pawn.rank()) == Rank::Second;
        let moves = pawn.distance(goal) - u32::from(has_double_step);
        ply.from().distance(goal) > moves + 1
    };
    let runners = passed_pawns(board, !side)
        .into_iter()
        .filter(is_out_of_reach);
    let mut pairs = runners.flat_map(|runner| {
        passed_pawns(board, side)
            .into_iter()
            .map(move |own| (runner, own))
    });
    pairs.find(|&(runner, own)| serves_both(ply, promotion_square(runner, !side), own))
}

/// Whether the king steps diagonally, nearer both to `goal` and to the file of its own pawn, and
/// not straight towards the file of `goal`.
fn serves_both(ply: &Ply, goal: Square, own: Square) -> bool {
    let from = ply.from();
    let to = ply.to();
    let files_to = |square: Square, other: Square| square.file().distance(other.file());
    ply.role() == Role::King
        && from.file() != to.file()
        && from.rank() != to.rank()
        && to.distance(goal) < from.distance(goal)
        && files_to(to, own) < files_to(from, own)
        && files_to(to, goal) > files_to(from, goal)
}

fn promotion_square(pawn: Square, side: Color) -> Square {
    Square::from_coords(pawn.file(), (!side).backrank())
}

/// The pawns of a side that no enemy pawn can stop or take.
fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let enemies = board.pawns() & board.by_color(!side);
    let is_passed = |&pawn: &Square| {
        let is_in_way = |enemy: Square| {
            enemy.file().distance(pawn.file()) <= 1
                && side.relative_rank(enemy.rank()) > side.relative_rank(pawn.rank())
        };
        !enemies.into_iter().any(is_in_way)
    };
    (board.pawns() & board.by_color(side))
        .into_iter()
        .filter(is_passed)
        .collect()
}
