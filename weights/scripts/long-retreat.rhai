// A motif of one ply, with two terms, and with the cases that `--test` runs.
fn about() {
    #{
        description: "The key takes a piece at least three squares further from the enemy king.",
        family: "The key",
        terms: #{ points: "for the key", length: "for each square of distance that it adds" },
        weights: #{ points: 3, length: 0.5 },
        hits: [#{ position: "8/1p3p2/b3p3/1p6/4p1NB/6N1/8/2K1k3", line: "Be7", text: "from h4 to e7" }],
        misses: ["kbK5/pp6/1P6/8/8/8/8/R7"],
    }
}

fn on_ply(ply) {
    let king = ply.after.king(ply.defender);
    let added = distance(ply.to, king) - distance(ply.from, king);
    if ply.number == 1 && added >= 3 {
        let text = `the ${ply.role} retreats from ${ply.from} to ${ply.to}`;
        #{ points: 1, length: added, text: text, arrows: [ply] }
    }
}
