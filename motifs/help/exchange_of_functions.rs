//! Finds two pieces that swap their functions between two solutions, as in the Zilahi theme.

use krasa::motif::{About, Family, Findings, MatePicture, Motif, Note, Problem, Scope, men};
use krasa::shakmaty::{Bitboard, Move, Square};
use krasa::task::Genre;

use super::common::solutions;

struct ExchangeOfFunctions;
krasa::register_motif!(ExchangeOfFunctions);

/// What one of the mating side's pieces does in a solution.
#[derive(Clone, Copy, PartialEq)]
enum Function {
    Mates,
    Supports,
    IsCaptured,
}

impl Motif for ExchangeOfFunctions {
    fn about(&self) -> About {
        let description = "Two pieces exchange their parts between two solutions of help play: \
                           one mates while the other supports the mate or is captured.";
        About::new("exchange-of-functions", Scope::Problem, description)
            .family(Family::HelpPlay)
            .term("points", "for the exchange")
            .term(
                "zilahi",
                "if each is captured in the solution in which the other mates",
            )
            .term_title("zilahi", "Zilahi")
            .genres(Genre::HELPED)
            .example_of("4B3/3r1N2/4k3/3n1N2/4K3/8/8/8 b", "h#2")
            .hit(
                "4B3/3r1N2/4k3/3n1N2/4K3/8/8/8 b",
                "h#2: Nf6+ Kf4 Rd5 Ng5#",
                "The knight on f5 and the knight on f7 exchange their parts between 1.Nf6+ Kf4 \
                 2.Rd5 Ng5# and 1.Re7 Kd4 2.Nf6 Ng7#.",
            )
            .miss("4B3/3r1N2/4k3/3n1N2/8/3K4/8/8 b", "h#2: Nf6+ Kc4 Re7 Nd4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let Some(exchange) = exchanges(problem)
            .into_iter()
            .max_by_key(|exchange| exchange.is_zilahi)
        else {
            return;
        };
        let finding = found.finding().count("points");
        finding.count_if("zilahi", exchange.is_zilahi).note(|| {
            let pieces = men(problem.board(), exchange.pieces);
            let [one, other] = exchange.lines.map(|line| problem.line_name(line));
            let text = format!("{pieces} exchange their parts between {one} and {other}");
            Note::new(text).squares(exchange.pieces)
        });
    }
}

/// Two pieces that swap their functions between two solutions.
struct Exchange<'a> {
    lines: [&'a [Move]; 2],
    /// Their squares in the diagram.
    pieces: Bitboard,
    /// Whether each is captured in the solution in which the other mates.
    is_zilahi: bool,
}

/// Every exchange between any two solutions.
fn exchanges<'a>(problem: &Problem<'a>) -> Vec<Exchange<'a>> {
    let Some(mate) = problem.mates().first() else {
        return Vec::new();
    };
    let board = problem.board();
    let pieces = board.by_color(!mate.mated()) & !board.kings();
    let solutions = solutions(problem);
    let mut exchanges = Vec::new();
    for (index, &later) in solutions.iter().enumerate() {
        for &earlier in &solutions[..index] {
            let lines = [earlier, later];
            let functions = |piece| lines.map(|line| function_in(problem, line, piece));
            for first in pieces {
                let [Some(Function::Mates), Some(other)] = functions(first) else {
                    continue;
                };
                if other == Function::Mates {
                    continue;
                }
                for second in pieces {
                    if functions(second) == [Some(other), Some(Function::Mates)] {
                        exchanges.push(Exchange {
                            lines,
                            pieces: Bitboard::from(first).with(second),
                            is_zilahi: other == Function::IsCaptured,
                        });
                    }
                }
            }
        }
    }
    exchanges
}

/// What the piece that starts on `square` does in this line, if anything.
fn function_in(problem: &Problem, line: &[Move], mut square: Square) -> Option<Function> {
    for &played in line {
        if played.from() == Some(square) {
            square = played.to();
        } else if played.to() == square && played.is_capture() {
            return Some(Function::IsCaptured);
        }
    }
    let mate = MatePicture::of(&problem.position_after(line));
    if mate.checkers().contains(square) {
        Some(Function::Mates)
    } else if mate.participants().contains(square) {
        Some(Function::Supports)
    } else {
        None
    }
}
