"""Times krasa beside Popeye on long problems, one thread each, and compares their answers.

Popeye has its intelligent mode for help play.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import collection
from popeye_play import Problem, by_krasa, by_popeye

MIN_MOVES = 4
GENRES = ("h#", "h=", "s#")


@dataclass
class Result:
    """Each program's seconds, or None if it did not settle the problem."""

    ours: float | None
    theirs: float | None
    differs: bool


def long_problems(files: list[Path]) -> list[Problem]:
    problems = [Problem(fen, stipulation) for fen, stipulation in collection.parts(files)]
    return [problem for problem in problems if problem.genre() in GENRES and problem.moves() >= MIN_MOVES]


def measure(popeye: str, problem: Problem, limit: float) -> Result:
    our_time, [ours] = by_krasa([problem], f"--time={limit}")
    options = "Intelligent" if problem.stipulation.startswith(("h#", "h=")) else ""
    their_time, [theirs] = by_popeye(popeye, [problem], options, limit)
    differs = None not in (ours, theirs) and ours != theirs
    if differs:
        print("differs:", problem.epd(), end="")
    return Result(None if ours is None else our_time, None if theirs is None else their_time, differs)


def summary(results: list[Result], limit: float) -> str:
    """A problem that only Popeye settles counts with the whole limit for krasa."""
    settled = [(result.ours or limit, result.theirs) for result in results if result.theirs is not None]
    our_time = sum(ours for ours, _ in settled)
    their_time = sum(theirs for _, theirs in settled)
    missed = sum(result.ours is None and result.theirs is not None for result in results)
    only_ours = sum(result.ours is not None and result.theirs is None for result in results)
    return (
        f"Popeye settles {len(settled)} of {len(results)} in {their_time:.1f} s; "
        f"krasa misses {missed} of them, takes {our_time:.2f} s, is ahead on {sum(a < b for a, b in settled)}, "
        f"and settles {only_ours} of the other {len(results) - len(settled)}; "
        f"{sum(result.differs for result in results)} differ"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popeye", help="its binary")
    collection.add_problems(parser)
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    genres: dict[str, list[Result]] = defaultdict(list)
    for problem in long_problems(options.problems):
        genres[problem.genre()].append(measure(options.popeye, problem, options.seconds))
    genres["all"] = [result for results in genres.values() for result in results]
    for genre, results in genres.items():
        print(f"{genre}: {summary(results, options.seconds)}")


if __name__ == "__main__":
    main()
