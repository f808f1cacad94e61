"""Writes files as `.olv`, and gives them to Olive's own code.

    python3 benches/olive_files.py olive-gui FILE... [--generated 500]

The first argument is a checkout of github.com/dturevski/olive-gui, whose requirements must be installed. Every entry is loaded
as Olive opens a collection. One that came from Olive must be unchanged but for a solution that it gained. Any other
must fit Olive's schema. Each solution of krasa's must pass Olive's parser, and be playable on its board.
"""

import argparse
import copy
import importlib
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from common import KRASA, Row, timed
from popeye_generator import Generator


class Olive:
    """Olive's modules, and the libraries that they use."""

    def __init__(self, folder: Path) -> None:
        os.chdir(folder)
        sys.path.insert(0, str(folder))
        self.yaml: Any = importlib.import_module("yaml")
        self.model: Any = importlib.import_module("model")
        self.entry: Any = importlib.import_module("yacpdb.entry")
        self.validate: Any = importlib.import_module("validate")

    def open(self, entry: Row) -> Row:
        """What the window does with each document of a file."""
        opened: Row = self.model.makeSafe(self.entry.convert_v1_0_v1_1(copy.deepcopy(entry)))
        self.model.Board().fromAlgebraic(opened["algebraic"])
        self.model.createPrettyTwinsText(opened)
        return opened

    def play(self, entry: Row) -> None:
        board = self.model.Board()
        board.fromAlgebraic(entry["algebraic"])
        board.stm = board.getStmByStipulation(entry["stipulation"])
        if "HalfDuplex" in entry.get("options", []):
            board.flip()
        solution = self.validate.parser.parse(entry["solution"], debug=0)
        # Olive takes castling in the second part of a duplex for the other side's.
        if "Duplex" not in entry.get("options", []) or "0-0" not in entry["solution"]:
            solution.traverse(board, self.validate.SemanticValidationVisitor())

    def check_schema(self, entry: Row) -> None:
        """The schema is YACPDB's, which also wants what many records lack: a solution, and a full credit."""
        problem = {key: value for key, value in entry.items() if key not in ("authors", "source", "award")}
        self.validate.jsonschema.Draft7Validator(self.validate.json_schema).validate({"solution": "?", **problem})


def check(olive: Olive, written: Row, original: Row | None) -> str:
    opened = olive.open(written)
    if original is None:
        olive.check_schema(opened)
    elif {**original, "solution": original.get("solution") or written.get("solution")} != {"solution": None, **written}:
        raise ValueError("the entry has changed")
    if "solution" not in opened or (original or {}).get("solution"):
        return "load"
    olive.play(opened)
    return "load, with a solution of krasa's that Olive can play"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("olive", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--generated", type=int, default=500, help="how many inputs in Popeye's language to add")
    arguments = parser.parse_args()
    files = [file.resolve() for file in arguments.files]
    olive = Olive(arguments.olive.resolve())
    outcomes: Counter[str] = Counter()
    with tempfile.NamedTemporaryFile("w", suffix=".inp") as generated:
        generated.writelines(Generator(seed).in_full() for seed in range(arguments.generated))
        generated.flush()
        for file in [*files, Path(generated.name)]:
            _, output = timed([KRASA, "solve", str(file), "--tree", "--time=5", "--format=olv"])
            entries = list(olive.yaml.safe_load_all(output))
            originals = [None] * len(entries)
            if file.suffix == ".olv":
                # Today's Olive cannot open its own old files, which have this tag. krasa leaves it out.
                originals = list(olive.yaml.safe_load_all(file.read_text().replace("!!python/unicode ", "")))
            for entry, original in zip(entries, originals, strict=True):
                try:
                    outcomes[check(olive, entry, original)] += 1
                except Exception as error:  # noqa: BLE001 (Olive raises the bare class.)
                    print(f"{file}: {error}\n{entry}")
                    outcomes["FAIL"] += 1
    print(*(f"{count:6}  {name}" for name, count in outcomes.most_common()), sep="\n")
    return int("FAIL" in outcomes)


if __name__ == "__main__":
    sys.exit(main())
