"""Writes weights/percentiles.json: the scores that cut problems and puzzles into hundredths."""

import argparse
import json
import statistics
from pathlib import Path

import collection
from common import Row

PROFILES = ("classic", "problemist", "tactics")
# A length with fewer scores than this gets no percentiles.
MIN_SCORES = 30


def table(rows: list[Row]) -> str:
    """The cuts for each stipulation, one to a line."""
    lines = []
    for stipulation in sorted({row["stipulation"] for row in rows}):
        scores = [row["score"] for row in rows if row["stipulation"] == stipulation]
        if len(scores) < MIN_SCORES:
            continue
        cuts = [round(cut, 2) for cut in statistics.quantiles(scores, n=100, method="inclusive")]
        lines.append(f'      "{stipulation}": {json.dumps(cuts)}')
    return "{\n" + ",\n".join(lines) + "\n    }"


def sound(records: str, profile: str) -> list[Row]:
    return [row for row in collection.scored(records, f"--weights={profile}") if row["sound"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_problems(parser)
    collection.add_puzzles(parser)
    options = parser.parse_args()
    composed = collection.directmates(options.problems)
    played = collection.as_csv(collection.puzzles(options.puzzles))
    profiles = []
    for name in PROFILES:
        problems = sound(composed, name)
        puzzles = sound(played, name)
        tables = f'    "problems": {table(problems)},\n    "puzzles": {table(puzzles)}'
        profiles.append(f'  "{problems[0]["weights"]}": {{\n{tables}\n  }}')
    (Path(__file__).parent.parent / "weights/percentiles.json").write_text("{\n" + ",\n".join(profiles) + "\n}\n")


if __name__ == "__main__":
    main()
