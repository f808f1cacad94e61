fn about() {
    #{
        description: "A rook mates from the next square, guarded by a queen two squares away on its diagonal. The two shut the king in a box of three by three.",
        example: "4k3/7R/1Q6/8/8/8/8/3RK3 w",
        mate: 1,
    }
}

fn on_line(line) {
    let board = line.board;
    for rook in line.mate.checkers {
        if board.role(rook) != "rook" || distance(rook, line.king) != 1 {
            continue;
        }
        for queen in board.attackers(rook, line.attacker) {
            let is_diagonal = file(queen) != file(rook) && rank(queen) != rank(rook);
            if board.role(queen) == "queen" && is_diagonal && distance(queen, rook) == 2
                && distance(queen, line.king) == 2 {
                return #{
                    points: 1,
                    text: `the rook on ${rook} and the queen on ${queen} shut the king in a kill box`,
                    arrows: [[rook, line.king], [queen, rook]],
                };
            }
        }
    }
}
