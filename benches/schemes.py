"""Strips published two-movers to their schemes, and counts how many `compose` sets again."""

import argparse
import random

import chess
import collection
from common import Row, krasa

MAX_MEN = 16


def scheme_lines(row: Row) -> list[list[str]]:
    """The key with each of two variations that have one mate each, in UCI notation."""
    [key] = row["tree"]["keys"]
    by_mate = {}
    for defence in key.get("variations", []):
        if len(defence["continuations"]) == 1:
            mate = defence["continuations"][0]["move"]
            by_mate[mate] = [key["move"], defence["move"], mate]
    return list(by_mate.values())[:2]


def scheme_men(board: chess.Board, lines: list[list[str]]) -> str:
    """The black king, and the men who move or are taken in the lines."""
    moves = [chess.Move.from_uci(move) for line in lines for move in line]
    squares = {board.king(chess.BLACK)} | {move.from_square for move in moves} | {move.to_square for move in moves}
    men = chess.BaseBoard(None)
    men.set_piece_map({square: man for square, man in board.piece_map().items() if square in squares})
    return men.board_fen()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_problems(parser)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=10, help="for each scheme")
    options = parser.parse_args()
    rows = krasa("solve", "-", "--tree", text=collection.directmates(options.problems, [2]))[1]
    tasks = []
    for row in filter(lambda row: row.get("sound"), rows):
        board = chess.Board(row["fen"])
        lines = scheme_lines(row)
        if len(lines) == 2 and len(board.piece_map()) <= MAX_MEN and not board.castling_rights:
            tasks.append((board, lines))
    limits = [f"--max-men={MAX_MEN}", f"--seconds={options.seconds}", "--top=1"]
    found = light = 0
    for board, lines in random.Random(1).sample(tasks, options.count):
        play = [f"--play={' '.join(line)}" for line in lines]
        for setting in krasa("compose", "--mate=2", "--from", scheme_men(board, lines), *play, *limits)[1]:
            found += 1
            light += len(chess.Board(setting["fen"]).piece_map()) <= len(board.piece_map())
    print(f"{found} of {options.count} schemes are set again, {light} with no more men than the composer used")


if __name__ == "__main__":
    main()
