"""Times krasa beside Popeye on each genre of an Olive file, on one thread."""

import argparse
import re
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from common import krasa


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", help="the folder of popeye_genres.py")
    parser.add_argument("popeye", help="its binary")
    parser.add_argument("file", type=Path)
    options = parser.parse_args()
    sys.path.append(options.tools)
    peer = import_module("popeye_genres")
    genres: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for text, entry in peer.entries(options.file):
        stipulation = str(entry["stipulation"])
        runs = [(re.sub(r"[\d.]", "", stipulation), "")]
        runs += [("h#4 and longer, intelligent", "Intelligent")] * bool(re.match("h#[4-9]", stipulation))
        for genre, option in runs:
            answer = peer.answer(options.popeye, entry, 20, option)
            genres[genre] += [(text, answer["seconds"])] if answer else []
    genres["all"] = [entry for genre, entries in genres.items() if " " not in genre for entry in entries]
    for genre, entries in genres.items():
        text = "".join(f"---\n{text}" for text, _ in entries)
        seconds, rows = krasa("solve", "-", "--input-format=olv", "--threads=1", text=text)
        theirs, unknown = sum(seconds for _, seconds in entries), sum(row["status"] == "unknown" for row in rows)
        print(
            f"{genre}: {len(rows)} problems, {unknown} unknown, {seconds:.2f} s against {theirs:.1f} s: {theirs / seconds:.1f} times"
        )


if __name__ == "__main__":
    main()
