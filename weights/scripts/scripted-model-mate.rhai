// The built-in `model-mate` as a script: a motif with two hooks, which reads the picture of a mate.
fn about() {
    #{
        description: "A pure mate in which all the mating side's pieces take part.",
        family: "Mate pictures",
        terms: #{ points: "for the mate", different: "for each different one, up to the moves plus two" },
        weights: #{ points: 4, different: 1 },
        hits: [#{ position: "8/5P1k/5K2/8/8/8/8/8", line: "f8=R Kh6 Rh8#" }],
        misses: [#{ position: "8/5P1k/5K2/8/8/8/8/N7", line: "f8=R Kh6 Rh8#" }],
    }
}

fn is_model(picture) {
    let board = picture.board;
    let men = board.men(opponent(picture.mated));
    let pieces = men.filter(|square| board.role(square) !in ["king", "pawn"]);
    picture.pure && pieces.all(|square| square in picture.participants)
}

fn on_line(line) {
    if is_model(line.picture) {
        #{ points: 1, text: `${line.mate} is a model mate`, squares: neighbours(line.king) }
    }
}

// Two mates are the same if the king and the checkers stand on the same squares.
fn on_problem(problem) {
    let models = problem.all_mates.filter(|mate| is_model(mate));
    let kinds = models.map(|mate| `${mate.king} ${mate.checkers}`);
    kinds.sort();
    kinds.dedup();
    if kinds.len() > 0 {
        #{ different: min(kinds.len(), problem.moves + 2), text: `different model mates: ${kinds.len()}` }
    }
}
