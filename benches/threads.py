"""Measures how many long mates are solved in full, and what a second thread gains on one problem."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median

import collection
import long_play
from common import Row, krasa

# A problem counts as hard if one thread takes between so many seconds.
HARD_SECONDS = (0.5, 6)


def run(*arguments: object, threads: int = 1, text: str) -> tuple[float, list[Row]]:
    return krasa(*arguments, f"--threads={threads}", text=text)


def settled(rows: list[Row]) -> int:
    return sum(row["status"] != "unknown" for row in rows)


def long_mates(file: Path, shortest: int, longest: int, every: int) -> list[str]:
    rows = collection.read([file], f"--shard=1/{every}")
    return [f"{row['fen']} dm {row['mate']};\n" for row in rows if shortest <= (row["mate"] or 0) <= longest]


def all_keys(problems: list[str]) -> None:
    rows = run("solve", "-", "--time=2", text="".join(problems))[1]
    print(f"every key in 2 s: {settled(rows)} of {len(problems)}")


def first_proof_on_two_threads(problems: list[str]) -> None:
    """A search's time is partly luck, so neither run alone decides which problems count."""
    times = []
    for problem in problems:
        words = "solve", "-", "--first", "--no-tables", "--time=6"
        (alone, first), (paired, second) = (run(*words, threads=count, text=problem) for count in (1, 2))
        if alone * paired > 1 and settled(first + second):
            times.append((alone, paired))
    ratios = sorted(alone / paired for alone, paired in times)
    alone, paired = map(sum, zip(*times, strict=True))
    print(f"--first on {len(times)} mates that take over a second, on two threads: {alone / paired:.2f}x in all")
    print(f"each: from {ratios[0]:.2f}x to {ratios[-1]:.2f}x, median {median(ratios):.2f}x")


def all_keys_on_two_threads(problems: list[str]) -> None:
    """The problems are chosen by their time on one thread, and then timed anew."""
    words = "solve", "-", "--no-tables"
    totals: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for problem in problems:
        seconds, rows = run(*words, f"--time={HARD_SECONDS[1]}", text=problem)
        if seconds >= HARD_SECONDS[0] and settled(rows):
            alone, paired = (run(*words, threads=count, text=problem)[0] for count in (1, 2))
            for genre in (rows[0]["stipulation"].rstrip("0123456789."), "all"):
                totals[genre].append((alone, paired))
    for genre, times in totals.items():
        alone, paired = map(sum, zip(*times, strict=True))
        print(f"{genre}: {len(times)} problems, {alone:.1f} s -> {paired:.1f} s: {alone / paired:.2f}x in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["keys", "threads", "first-threads"])
    parser.add_argument("mates", type=Path, help="long mates, such as matetrack.epd")
    parser.add_argument("--problems", type=Path, nargs="+", default=[], help="for `threads`: more long problems")
    parser.add_argument("--every", type=int, default=31, help="take every Nth of the long mates")
    options = parser.parse_args()
    if options.part == "keys":
        all_keys(long_mates(options.mates, 6, 12, options.every))
    elif options.part == "threads":
        others = long_play.long_problems(options.problems) if options.problems else []
        mates = long_mates(options.mates, 6, 12, options.every)
        all_keys_on_two_threads(mates + [problem.epd() for problem in others])
    else:
        first_proof_on_two_threads(long_mates(options.mates, 8, 30, options.every))


if __name__ == "__main__":
    main()
