"""Measures how time and memory grow with the input, and what a second thread gains."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from common import KRASA, krasa


def cost(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak megabytes, by GNU time."""
    command = ["time", "--format=%e %M", KRASA, *map(str, arguments)]
    seconds, kilobytes = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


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
            one, two, large = (cost(command, path, "--top", 100, "--threads", threads) for path, threads in runs)
        print(f"{command}: {one[0]:.2f} s on one thread, {one[0] / two[0]:.2f}x as fast on two")
        print(f"  ten times the input: {large[0] / two[0]:.1f}x the time, {two[1]:.0f} MB -> {large[1]:.0f} MB")
    seconds = [0.0, 0.0]
    for line in options.hard_problems.read_text().splitlines():
        results = [krasa("solve", line, "--threads", threads) for threads in (1, 2)]
        assert results[0][1] == results[1][1], line
        seconds = [total + result[0] for total, result in zip(seconds, results, strict=True)]
    print(f"one position at a time: {seconds[0]:.2f} s, {seconds[0] / seconds[1]:.2f}x as fast on two threads")


if __name__ == "__main__":
    main()
