"""Writes weights/percentiles.json: the scores that cut sound published problems into hundredths."""

import argparse
import json
import statistics
from pathlib import Path

from common import krasa


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with composed-N.epd")
    files = sorted(parser.parse_args().data.glob("composed-*.epd"))
    profiles = []
    for name in ("classic", "problemist", "tactics"):
        rows = [row for row in krasa("score", *files, "--weights", name)[1] if "score" in row and row["sound"]]
        lengths = []
        for stipulation in sorted({row["stipulation"] for row in rows}):
            scores = [row["score"] for row in rows if row["stipulation"] == stipulation]
            cuts = [round(cut, 2) for cut in statistics.quantiles(scores, n=100, method="inclusive")]
            lengths.append(f'    "{stipulation}": {json.dumps(cuts)}')
        profiles.append(f'  "{rows[0]["weights"]}": {{\n' + ",\n".join(lengths) + "\n  }")
    (Path(__file__).parent.parent / "weights/percentiles.json").write_text("{\n" + ",\n".join(profiles) + "\n}\n")


if __name__ == "__main__":
    main()
