// The built-in `banny` as a script: a theme that compares the tries with the solution.
fn about() {
    #{
        description: "Two tries fail to two defences. After the key, each allows the other try's move.",
        family: "Changed play",
        weights: #{ points: 20, theme: true },
        hits: ["k7/b5R1/1p3Q2/1p6/1K6/1P6/6b1/8"],
        misses: ["8/8/8/8/1BB5/NN6/krQ5/7K"],
    }
}

fn on_problem(problem) {
    if problem.keys.len() != 1 { return; }
    // Each try whose refutation, played after the key, gets one new answer of full length.
    let refuted = [];
    for tried in problem.tries.filter(|tried| tried.thematic) {
        let defence = problem.solution.defence(tried.refutations[0]);
        if defence == () || defence.answer == () || defence.mate_in < problem.moves - 1 { continue; }
        if defence.answer !in problem.solution.threats {
            refuted.push(#{ move: tried.first_move, defence: defence, answer: defence.answer });
        }
    }
    for a in refuted {
        let b = refuted.find(|b| a.move != b.move && a.answer == b.move && b.answer == a.move);
        if b != () {
            return #{
                points: 1,
                text: `${a.move}? fails to ${a.defence} and ${b.move}? to ${b.defence}, but after the key `
                    + `${a.defence} allows ${a.answer} and ${b.defence} allows ${b.answer}`,
                variations: [a.defence, b.defence],
            };
        }
    }
}
