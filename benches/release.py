"""Times krasa beside an earlier release of itself, on one thread, and compares their answers."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

from common import KRASA, Row, timed

ROUNDS = 9
# A problem counts as hard if one thread takes between so many seconds.
HARD_SECONDS = (0.5, 6)
RUNS = [
    ("solve", "composed-3.epd"),
    ("solve", "composed-4.epd"),
    ("score", "composed-3.epd"),
    ("score", "composed-4.epd"),
    ("mine", "files/lichess_db_1000k.pgn"),
]


def run(binary: str, *arguments: object, threads: int = 1, text: str | None = None) -> tuple[float, list[Row]]:
    seconds, output = timed([binary, *map(str, arguments), "--format=json", f"--threads={threads}"], text)
    return seconds, [json.loads(line) for line in output.splitlines()]


def differences(earlier: list[Row], later: list[Row]) -> int:
    """Among the records that both have settled."""

    def answer(row: Row) -> tuple[object, ...]:
        return row["status"], row.get("keys"), row.get("shortest"), round(row.get("score") or 0, 6)

    pairs = zip(earlier, later, strict=True)
    return sum(answer(a) != answer(b) for a, b in pairs if "unknown" not in (a["status"], b["status"]))


def settled(rows: list[Row]) -> int:
    return sum(row["status"] != "unknown" for row in rows)


def short_mates(earlier: str, data: Path) -> None:
    for command, file in RUNS:
        # With one limit, both give up on the same solutions.
        words = command, data / file, "--max-lines=1000000"
        rounds = [[run(binary, *words) for binary in (earlier, KRASA)] for _ in range(ROUNDS)]
        before, now = (fmean(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
        differing = differences(rounds[0][0][1], rounds[0][1][1])
        print(f"{command} {file}: {before:.2f} s -> {now:.2f} s, {before / now:.2f}x; {differing} differ", flush=True)


def long_problems(data: Path, shortest: int, longest: int, every: int) -> list[str]:
    rows = run(KRASA, "solve", data / "matetrack.epd", "--time=0.001", f"--shard=1/{every}")[1]
    return [f"{row['fen']} dm {row['mate']};\n" for row in rows if shortest <= (row["mate"] or 0) <= longest]


def all_keys(earlier: str, problems: list[str]) -> None:
    before, now = (run(binary, "solve", "-", "--time=2", text="".join(problems))[1] for binary in (earlier, KRASA))
    print(
        f"all keys in 2 s, of {len(problems)}: {settled(before)} -> {settled(now)}; {differences(before, now)} differ"
    )


def first_proof_on_two_threads(problems: list[str]) -> None:
    """A search's time is partly luck, so neither run alone decides which problems count."""
    times = []
    for problem in problems:
        words = "solve", "-", "--first", "--no-tables", "--time=6"
        (alone, first), (paired, second) = (run(KRASA, *words, threads=count, text=problem) for count in (1, 2))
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
        seconds, rows = run(KRASA, *words, f"--time={HARD_SECONDS[1]}", text=problem)
        if seconds >= HARD_SECONDS[0] and settled(rows):
            alone, paired = (run(KRASA, *words, threads=count, text=problem)[0] for count in (1, 2))
            for genre in (rows[0]["stipulation"].rstrip("0123456789."), "all"):
                totals[genre].append((alone, paired))
    for genre, times in totals.items():
        alone, paired = map(sum, zip(*times, strict=True))
        print(f"{genre}: {len(times)} problems, {alone:.1f} s -> {paired:.1f} s: {alone / paired:.2f}x in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["short", "keys", "threads", "first-threads"])
    parser.add_argument("data", type=Path, help="the folder of the corpus")
    parser.add_argument("earlier", nargs="?", help="the earlier binary")
    parser.add_argument("--every", type=int, default=31, help="take every Nth record of matetrack.epd")
    options = parser.parse_args()
    if options.part == "short":
        short_mates(options.earlier, options.data)
    elif options.part == "keys":
        all_keys(options.earlier, long_problems(options.data, 6, 12, options.every))
    elif options.part == "threads":
        long_play = (options.data / "long-play.txt").read_text().splitlines()
        all_keys_on_two_threads(long_problems(options.data, 6, 12, options.every) + long_play)
    else:
        first_proof_on_two_threads(long_problems(options.data, 8, 30, options.every))


if __name__ == "__main__":
    main()
