fn about() {
    #{ description: "A long move.", terms: #{ "squares-crossed": "for each square" } }
}

fn on_ply(ply) {
    if ply.mover == ply.attacker && ply.after.role(ply.to) == ply.role && ply.earlier.len() == 0 {
        [#{ "squares-crossed": distance(ply.from, ply.to), text: "a long move", squares: [ply.to], arrows: [[ply.from, ply.to]] }]
    }
}
