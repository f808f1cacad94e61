"""Whether `fit` learns a planted taste.

It is given 20 puzzles with the taste and 200 without, or the 20 alone. Its weights then rank all the other puzzles.
python-chess and Lichess's themes say which puzzles have the taste, so krasa has no part in the labels.
"""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import chess
import collection
from common import KRASA, krasa

Puzzle = dict[str, str]
LIKED, OTHERS, TOP, DRAWS = 20, 200, 20, 5


def play(puzzle: Puzzle) -> tuple[chess.Board, list[chess.Move]]:
    """The position after the opponent's move, and the solution."""
    board = chess.Board(puzzle["FEN"])
    first, *solution = map(chess.Move.from_uci, puzzle["Moves"].split())
    board.push(first)
    return board, solution


def has_quiet_key(puzzle: Puzzle) -> bool:
    board, (key, *_) = play(puzzle)
    return not board.is_capture(key) and not board.gives_check(key)


def offers_queen(puzzle: Puzzle) -> bool:
    """The key is a queen's move that takes no queen, and the reply takes her."""
    board, (key, reply, *_) = play(puzzle)
    men = [board.piece_type_at(square) for square in (key.from_square, key.to_square)]
    return men[0] == chess.QUEEN and men[1] != chess.QUEEN and reply.to_square == key.to_square


def tagged(theme: str) -> Callable[[Puzzle], bool]:
    return lambda puzzle: theme in puzzle["Themes"].split()


TASTES = {
    "Quiet keys": has_quiet_key,
    "Keys that give up the queen": offers_queen,
    "Double checks": tagged("doubleCheck"),
    "Promotions": tagged("promotion"),
    "Back-rank mates": tagged("backRankMate"),
    "Smothered mates": tagged("smotheredMate"),
}


def write(path: Path, puzzles: list[Puzzle]) -> Path:
    path.write_text(collection.as_csv(puzzles), newline="")
    return path


def hits(puzzles: list[Puzzle], with_taste: set[str], seed: int, folder: Path) -> list[int]:
    """How many of the top have the taste: after a fit against the others, and after one against the norms."""
    shuffled = random.Random(seed).sample(puzzles, len(puzzles))
    liked = [puzzle for puzzle in shuffled if puzzle["PuzzleId"] in with_taste][:LIKED]
    others = [puzzle for puzzle in shuffled if puzzle["PuzzleId"] not in with_taste][:OTHERS]
    seen = {puzzle["PuzzleId"] for puzzle in liked + others}
    unseen = write(folder / "unseen.csv", [puzzle for puzzle in shuffled if puzzle["PuzzleId"] not in seen])
    weights = folder / "taste.toml"
    fit = [KRASA, "fit", "-o", str(weights), "--liked", str(write(folder / "liked.csv", liked))]
    counts = []
    for against in (["--disliked", str(write(folder / "others.csv", others))], []):
        subprocess.run(fit + against, capture_output=True, check=True)
        _, best = krasa("rank", unseen, "--weights", weights, "--top", TOP)
        counts.append(sum(row["id"] in with_taste for row in best))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_puzzles(parser)
    puzzles = collection.puzzles(parser.parse_args().puzzles, [3])
    print(f"| taste | among {len(puzzles):,} | in the top {TOP}, against {OTHERS} others | against the norms |")
    with tempfile.TemporaryDirectory() as folder:
        for name, has_taste in TASTES.items():
            with_taste = {puzzle["PuzzleId"] for puzzle in puzzles if has_taste(puzzle)}
            draws = [hits(puzzles, with_taste, seed, Path(folder)) for seed in range(DRAWS)]
            columns = [", ".join(map(str, column)) for column in zip(*draws, strict=True)]
            print(f"| {name} | {len(with_taste)} | {' | '.join(columns)} |", flush=True)


if __name__ == "__main__":
    main()
