"""Selects problems and puzzles from public files, for the other benchmarks.

As a program, it prints the directmates of some lengths as EPD.
"""

import argparse
import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

import chess
from common import Row, krasa

LENGTHS = (2, 3, 4, 5)
# How many Lichess puzzles are taken for each length of mate. None stands for those that do not mate.
PUZZLE_COUNTS = {2: 2000, 3: 10000, 4: 1000, 5: 300, None: 2000}


def read(files: Iterable[Path], *flags: str) -> list[Row]:
    """The records as krasa reads them. It is given no time to solve them."""
    return krasa("solve", *files, "--time=0.001", *flags)[1]


def parts(files: Iterable[Path], *flags: str) -> list[tuple[str, str]]:
    """The FEN and the stipulation of each different diagram and twin, with the usual side to move."""
    found = set()
    for row in read(files, *flags):
        for part in [row, *row.get("twins", [])]:
            if part.get("fen") and part.get("stipulation"):
                board = chess.Board(part["fen"])
                black_starts = re.fullmatch(r"(ser-)?h[#=]\d+", part["stipulation"])
                is_usual = (board.turn == chess.BLACK) == bool(black_starts)
                found.add(((board if is_usual else board.mirror()).fen(), part["stipulation"]))
    return sorted(found)


def directmates(files: Iterable[Path], lengths: Iterable[int] = LENGTHS) -> str:
    """The different directmates without twins, as EPD. c0 is the composer, c1 the award and c2 the keywords."""
    wanted = set(lengths)
    lines = {}
    for row in read(files):
        if row["fen"] and row["mate"] in wanted and not row.get("twins"):
            fields = row["meta"]
            award = fields.get("distinction") or fields.get("award") or "none"
            values = [fields.get("authors", ""), award, fields.get("keywords", "")]
            opcodes = " ".join(f'c{index} "{plain(value)}";' for index, value in enumerate(values))
            position = chess.Board(row["fen"]).epd()
            lines[position] = f"{position} dm {row['mate']}; {opcodes}\n"
    return "".join(lines.values())


def plain(text: str) -> str:
    """The text as it can stand in an EPD string."""
    return " ".join(text.replace('"', "'").replace("\\", "/").split())


def puzzles(files: Iterable[Path], lengths: Iterable[int | None] = LENGTHS) -> list[dict[str, str]]:
    """The first puzzles of each length from Lichess's CSV, which may be the whole database."""
    room = {length: PUZZLE_COUNTS[length] for length in lengths}
    chosen = []
    for path in files:
        with path.open(newline="") as file:
            for puzzle in csv.DictReader(file):
                is_mate = "mate" in puzzle["Themes"].split()
                length = len(puzzle["Moves"].split()) // 2 if is_mate else None
                if room.get(length, 0) > 0:
                    room[length] -= 1
                    chosen.append(puzzle)
    return chosen


def as_csv(rows: list[dict[str, str]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def scored(records: str, *flags: str) -> list[Row]:
    """Those of the records that get a score."""
    return [row for row in krasa("score", "-", *flags, text=records)[1] if "score" in row]


def add_problems(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--problems", type=Path, nargs="+", required=True, help="collections, such as Olive files")


def add_puzzles(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--puzzles", type=Path, nargs="+", required=True, help="Lichess's puzzles, as CSV")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_problems(parser)
    parser.add_argument("--mate", type=int, nargs="+", default=LENGTHS, help="the lengths to take")
    options = parser.parse_args()
    print(directmates(options.problems, options.mate), end="")


if __name__ == "__main__":
    main()
