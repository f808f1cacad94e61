use krasa::motif::{About, Findings, MatePicture, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Move, Position, Square};
use krasa::task::Genre;

use super::common::solutions;

struct ExchangeOfFunctions;
krasa::register_motif!(ExchangeOfFunctions);

#[derive(Clone, Copy, PartialEq)]
enum Function {
    Mates,
    Supports,
    IsCaptured,
}

impl Motif for ExchangeOfFunctions {
    fn about(&self) -> About {
        let description = "Two pieces exchange their parts between two solutions of help play: one mates while the \
            other supports the mate or is captured.";
        About::new("exchange-of-functions", Scope::Problem, description)
            .term("points", "for the exchange")
            .term(
                "zilahi",
                "if each is captured in the solution in which the other mates",
            )
            .genres(Genre::HELPED)
            .example_of("4B3/3r1N2/4k3/3n1N2/4K3/8/8/8 b", "h#2")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let (lines, board) = (solutions(problem), problem.board());
        let Some(side) = problem.mates().first().map(|mate| !mate.mated()) else {
            return;
        };
        let pieces = board.by_color(side) & !board.kings();
        let pairs = lines
            .iter()
            .enumerate()
            .flat_map(|(index, one)| lines[..index].iter().map(move |other| [*other, *one]));
        let exchanges = pairs.flat_map(|lines| {
            pieces
                .into_iter()
                .flat_map(move |a| pieces.into_iter().map(move |b| (lines, a, b)))
        });
        let exchanges = exchanges.filter_map(|(lines, a, b)| {
            let parts = |man| lines.map(|line| function(problem, line, man));
            let [
                Some(Function::Mates),
                Some(other @ (Function::Supports | Function::IsCaptured)),
            ] = parts(a)
            else {
                return None;
            };
            (parts(b) == [Some(other), Some(Function::Mates)]).then_some((
                other == Function::IsCaptured,
                lines,
                Bitboard::from(a).with(b),
            ))
        });
        if let Some((is_zilahi, [one, other], pair)) = exchanges.max_by_key(|exchange| exchange.0) {
            found
                .finding()
                .count("points")
                .count_if("zilahi", is_zilahi)
                .note(|| {
                    let (one, other) = (problem.line_name(one), problem.line_name(other));
                    Note::new(format!(
                        "{} exchange their parts between {one} and {other}",
                        men(board, pair)
                    ))
                    .squares(pair)
                });
        }
    }
}

fn function(problem: &Problem, line: &[Move], mut square: Square) -> Option<Function> {
    let mut position = problem.solution().position().clone();
    for &played in line {
        if played.from() == Some(square) {
            square = played.to();
        } else if played.to() == square && played.is_capture() {
            return Some(Function::IsCaptured);
        }
        position.play_unchecked(played);
    }
    let mate = MatePicture::of(&position);
    let supports = mate
        .participants()
        .contains(square)
        .then_some(Function::Supports);
    mate.checkers()
        .contains(square)
        .then_some(Function::Mates)
        .or(supports)
}
