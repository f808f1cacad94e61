"""Measures how time and memory grow with the input, and what a second thread gains.

Each time is the mean of several alternating rounds, so that a busy spell falls on both sides of a ratio.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

from common import KRASA, krasa

ROUNDS = 5
MATE_IN_ONE = "k7/8/1K6/8/8/8/8/7R w - - dm 1;"


def cost(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak megabytes, by GNU time."""
    command = ["time", "--format=%e %M", KRASA, *map(str, arguments)]
    seconds, kilobytes = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


def by_threads(problem: str) -> tuple[float, float]:
    """The seconds that solving takes on one thread, and on two."""
    seconds, answers = zip(*(krasa("solve", problem, "--threads", threads) for threads in (1, 2) * ROUNDS), strict=True)
    assert all(answer == answers[0] for answer in answers), problem
    return fmean(seconds[::2]), fmean(seconds[1::2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("puzzles", "games", "hard_problems"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    for command, file in (("rank", options.puzzles), ("mine", options.games)):
        with tempfile.NamedTemporaryFile() as tenfold:
            tenfold.write(file.read_bytes() * 10)
            tenfold.flush()
            runs = [(file, 1), (file, 2), (tenfold.name, 2)]
            rounds = [
                [cost(command, path, "--top", 100, "--threads", threads) for path, threads in runs]
                for _ in range(ROUNDS)
            ]
            one, two, large = (list(map(fmean, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True))
        print(f"{command}: {one[0]:.2f} s on one thread, {one[0] / two[0]:.2f}x as fast on two")
        print(f"  ten times the input: {large[0] / two[0]:.1f}x the time, {two[1]:.0f} MB -> {large[1]:.0f} MB")
    problems = options.hard_problems.read_text().splitlines()
    times = sorted(map(by_threads, problems), key=sum, reverse=True)
    alone, paired = map(sum, zip(*times, strict=True))
    start = by_threads(MATE_IN_ONE)[0] * len(problems)
    print(f"one position at a time: {alone:.2f} s, {alone / paired:.2f}x as fast on two threads")
    print(f"  without the {start:.2f} s of starting the program: {(alone - start) / (paired - start):.2f}x")
    alone, paired = map(sum, zip(*times[:10], strict=True))
    print(f"  the ten hardest: {alone:.2f} s, {alone / paired:.2f}x")


if __name__ == "__main__":
    main()
