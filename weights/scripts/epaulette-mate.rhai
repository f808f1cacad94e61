fn about() {
    #{
        description: "A queen mates from two squares away, and the king's own men stand at its shoulders.",
        terms: #{ points: "for the mate", rooks: "if both those men are rooks" },
        example: "3rkr2/8/8/8/8/1Q6/8/4K3 w",
        mate: 1,
    }
}

fn on_line(line) {
    let board = line.board;
    let queen = line.mate.to;
    let across = file(queen) - file(line.king);
    let along = rank(queen) - rank(line.king);
    if line.mate.role != "queen" || distance(queen, line.king) != 2 || across * along != 0 {
        return;
    }
    let left = offset(line.king, along / 2, across / 2);
    let right = offset(line.king, -along / 2, -across / 2);
    if queen in line.mate.checkers && board.color(left) == line.defender && board.color(right) == line.defender {
        #{
            points: 1,
            rooks: board.role(left) == "rook" && board.role(right) == "rook",
            text: `the king on ${line.king} is mated between its epaulettes on ${left} and ${right}`,
            squares: [left, right],
            arrows: [[queen, line.king]],
        }
    }
}
