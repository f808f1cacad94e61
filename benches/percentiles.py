"""Writes weights/percentiles.json: the scores that cut problems and puzzles into hundredths."""

import argparse
import json
import statistics
from pathlib import Path

from common import Row, krasa

PROFILES = ("classic", "problemist", "tactics")


def table(rows: list[Row]) -> str:
    """The cuts for each stipulation, one to a line."""
    lines = []
    for stipulation in sorted({row["stipulation"] for row in rows}):
        scores = [row["score"] for row in rows if row["stipulation"] == stipulation]
        cuts = [round(cut, 2) for cut in statistics.quantiles(scores, n=100, method="inclusive")]
        lines.append(f'      "{stipulation}": {json.dumps(cuts)}')
    return "{\n" + ",\n".join(lines) + "\n    }"


def scored(files: list[Path], profile: str) -> list[Row]:
    """The sound records of these files."""
    _, rows = krasa("score", *files, "--weights", profile)
    return [row for row in rows if "score" in row and row["sound"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=Path, nargs="+", required=True, help="published directmates")
    parser.add_argument("--puzzles", type=Path, nargs="+", required=True, help="Lichess puzzles that end in mate")
    arguments = parser.parse_args()
    profiles = []
    for name in PROFILES:
        problems = scored(arguments.problems, name)
        puzzles = scored(arguments.puzzles, name)
        tables = f'    "problems": {table(problems)},\n    "puzzles": {table(puzzles)}'
        profiles.append(f'  "{problems[0]["weights"]}": {{\n{tables}\n  }}')
    (Path(__file__).parent.parent / "weights/percentiles.json").write_text("{\n" + ",\n".join(profiles) + "\n}\n")


if __name__ == "__main__":
    main()
