// The built-in `grimshaw`, for two-movers, as a script: a theme that tests its cause.
fn about() {
    #{
        description: "Two defenders on unlike lines shut each other off on one square.",
        terms: #{ points: "for each square in the solution", "virtual": "if it lies only in other play" },
        weights: #{ points: 12, "virtual": 2, theme: true },
        hits: ["3K4/bpQ5/2P5/p2N2p1/k7/3B4/PP6/8"],
        misses: ["kbK5/pp6/1P6/8/8/8/8/R7"],
    }
}

// Whether every mate after `defence` would fail if the man on `victim` could pass it.
fn shuts_off(phase, defence, victim) {
    let square = defence.to;
    let is_just_taken = defence.answers.all(|mate| mate.to == square && mate.checkers == [square]);
    if is_just_taken || (defence.dual && phase.stage != "solution") { return false; }
    defence.answers.all(|mate| {
        let beyond = mate.after.without(square).reach(victim).filter(|to| square in between(victim, to));
        mate.after.color(victim) == mate.defender && beyond.some(|to| mate.position.moved(victim, to) != ())
    })
}

fn on_problem(problem) {
    let found = [];
    for phase in problem.phases.filter(|phase| phase.thematic && problem.moves == 2) {
        let quiet = phase.defences.filter(|defence| defence.capture == "");
        for a in quiet.filter(|a| is_orthogonal(a.from, a.to)) {
            for b in quiet.filter(|b| b.to == a.to && !is_orthogonal(b.from, b.to)) {
                if found.some(|finding| finding.squares == a.to) { continue; }
                if !shuts_off(phase, a, b.from) || !shuts_off(phase, b, a.from) { continue; }
                let text = `${phase}, ${a} and ${b} shut each other off on ${a.to}`;
                let finding = #{ text: text, squares: a.to, arrows: [a, b], variations: [a, b] };
                if phase.stage == "solution" { found.push(finding + #{ points: 1 }); }
                else if found.is_empty() { return finding + #{ "virtual": 1 }; }
            }
        }
    }
    found
}
