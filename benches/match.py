"""Plays fast games against a UCI engine that is limited to an Elo rating."""

import argparse
import random
import time
from collections import Counter

import chess
import chess.engine
from common import KRASA

CLOCK, INCREMENT = 1.0, 0.02


def play(ours: chess.engine.SimpleEngine, theirs: chess.engine.SimpleEngine, number: int) -> str:
    """Each random opening of two plies is played with both colours."""
    board, chance, side = chess.Board(), random.Random(number // 2), number % 2 == 0
    for _ in range(2):
        board.push(chance.choice(list(board.legal_moves)))
    clocks = {True: CLOCK, False: CLOCK}
    while not (outcome := board.outcome(claim_draw=board.is_repetition() or board.is_fifty_moves())):
        limit = chess.engine.Limit(
            white_clock=clocks[True], black_clock=clocks[False], white_inc=INCREMENT, black_inc=INCREMENT
        )
        start = time.perf_counter()
        # python-chess raises an error for an illegal move or a crash.
        move = (ours if board.turn == side else theirs).play(board, limit, game=number).move
        left = clocks[board.turn] - (time.perf_counter() - start)
        if move is None or (left < 0 and board.turn == side):
            return "forfeit"
        clocks[board.turn] = max(left, 0) + INCREMENT
        board.push(move)
    return {side: "win", not side: "loss", None: "draw"}[outcome.winner]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--elo", type=int, default=1600)
    options = parser.parse_args()
    start = chess.engine.SimpleEngine.popen_uci
    with start(KRASA) as ours, start(options.opponent) as theirs:
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": options.elo})
        print(dict(Counter(play(ours, theirs, number) for number in range(options.games))))


if __name__ == "__main__":
    main()
