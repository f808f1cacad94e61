"""Times krasa beside Popeye on the short problems of each genre, one thread each, and compares their answers."""

import argparse
from collections import defaultdict

import collection
from popeye_play import Problem, by_krasa, by_popeye

# Longer problems are for long_play.py, which gives each a limit of time.
MAX_MOVES = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popeye", help="its binary")
    collection.add_problems(parser)
    options = parser.parse_args()
    genres: dict[str, list[Problem]] = defaultdict(list)
    for fen, stipulation in collection.parts(options.problems):
        problem = Problem(fen, stipulation)
        if problem.genre() != "#" and problem.moves() <= MAX_MOVES:
            genres[problem.genre()].append(problem)
    for genre, problems in genres.items():
        our_time, ours = by_krasa(problems)
        their_time, theirs = by_popeye(options.popeye, problems, "")
        differing = [problem for problem, a, b in zip(problems, ours, theirs, strict=True) if a != b]
        for problem in differing:
            print("differs:", problem.epd(), end="")
        times = f"{our_time:.2f} s against {their_time:.1f} s: {their_time / our_time:.0f} times"
        print(f"{genre}: {len(problems)} problems, {len(differing)} differ, {times}", flush=True)


if __name__ == "__main__":
    main()
