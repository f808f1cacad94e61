"""Measures how often a profile prefers a published problem to a sound position that differs by one man."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import chess
import collection
from common import Row, krasa

PROFILES = ("problemist-prior", "problemist")
# How many edits of each kind are tried on a problem. Most of them ruin it.
ATTEMPTS = 20
# The most pieces of each kind that a side has without a promotion.
UNPROMOTED = {chess.PAWN: 8, chess.KNIGHT: 2, chess.BISHOP: 2, chess.ROOK: 2, chess.QUEEN: 1}


def edits(board: chess.Board, chance: random.Random) -> Iterator[tuple[str, chess.Board]]:
    """Random positions with one man added, removed, moved or replaced."""
    men = board.piece_map()
    pieces = [square for square, man in men.items() if man.piece_type != chess.KING]
    empty = list(~chess.SquareSet(board.occupied))
    for _ in range(ATTEMPTS):
        square = chance.choice(pieces)
        target = chance.choice(empty)
        role = chance.choice(list(UNPROMOTED))
        others = {other: man for other, man in men.items() if other != square}
        layouts = {
            "added": men | {target: chess.Piece(role, chance.choice(chess.COLORS))},
            "removed": others,
            "moved": others | {target: men[square]},
            "replaced": others | {square: chess.Piece(role, men[square].color)},
        }
        for kind, layout in layouts.items():
            edited = board.copy()
            edited.set_piece_map(layout)
            edited.castling_rights = edited.clean_castling_rights()
            if layout != men and is_presentable(edited):
                yield kind, edited


def is_presentable(board: chess.Board) -> bool:
    """Whether it is legal at a glance, with no check and no promoted force."""
    counts = [(len(board.pieces(role, side)), most) for role, most in UNPROMOTED.items() for side in chess.COLORS]
    return board.is_valid() and not board.is_check() and all(count <= most for count, most in counts)


def records(positions: list[str], moves: int) -> str:
    return "".join(f"{position} dm {moves};\n" for position in positions)


def sound(records: str) -> list[Row]:
    return [row for row in krasa("solve", "-", text=records)[1] if row.get("sound")]


def measure(problems: list[Row], moves: int, chance: random.Random) -> None:
    """Prints the share of pairs that the published problem wins. Each problem counts once for each kind of edit."""
    pairs = {
        (row["fen"], kind, edited.fen()) for row in problems for kind, edited in edits(chess.Board(row["fen"]), chance)
    }
    neighbours = {row["fen"] for row in sound(records(sorted({fen for _, _, fen in pairs}), moves))}
    positions = sorted(neighbours | {row["fen"] for row in problems})
    for profile in PROFILES:
        rows = collection.scored(records(positions, moves), f"--weights={profile}")
        scores = {row["fen"]: row["score"] for row in rows}
        wins: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for original, kind, edited in pairs:
            if original in scores and edited in scores:
                lead = round(scores[original] - scores[edited], 6)
                wins[kind][original].append(0.5 if lead == 0 else float(lead > 0))
        shares = {kind: fmean(map(fmean, wins[kind].values())) for kind in sorted(wins)}
        listed = ", ".join(f"{kind} {share:.2f}" for kind, share in shares.items())
        print(f"{len(problems)} mates in {moves}, {profile}: {listed}; mean {fmean(shares.values()):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_problems(parser)
    parser.add_argument("--count", type=int, default=400, help="problems of each length")
    options = parser.parse_args()
    chance = random.Random(1)
    for moves in (2, 3):
        problems = sound(collection.directmates(options.problems, [moves]))
        measure(chance.sample(problems, min(options.count, len(problems))), moves, chance)


if __name__ == "__main__":
    main()
