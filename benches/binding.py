"""Times the Python package beside the command line, and a local cluster on ten times its input."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from common import KRASA, timed

ROUNDS = 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles")
    parser.add_argument("games", type=Path)
    options = parser.parse_args()
    script = "import krasa, sys; print(sum(result.score or 0 for result in krasa.score(sys.argv[1])))"
    commands = [KRASA, "score", options.puzzles, "--format=json"], [sys.executable, "-c", script, options.puzzles]
    line, python = map(fmean, zip(*([timed(command)[0] for command in commands] for _ in range(ROUNDS)), strict=True))
    print(f"score: {line:.2f} s from the command line, {python:.2f} s from Python, {python / line:.2f}x")
    for copies in (3, 30):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "games.pgn").write_bytes((options.games.read_bytes() + b"\n") * copies)
            cluster = [sys.executable, "-m", "krasa.cluster", "mine", "games.pgn", "--top=100", "--part-size=200"]
            words = ["time", "--format=%e s, %M kB in the largest process", *cluster]
            done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True)
        print(f"cluster, {copies} copies: {done.stderr.splitlines()[-1]}")


if __name__ == "__main__":
    main()
