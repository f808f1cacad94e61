"""Measures `brilliancy` against annotators' marks and Lichess's themes, and counts the studies that are read."""

import argparse
from collections import Counter
from pathlib import Path

from common import Row, krasa
from taste import auc

THEMES = {
    "fork": "fork",
    "pin": "pin",
    "skewer": "skewer",
    "discoveredAttack": "discovered-attack",
    "sacrifice": "sacrifice",
    "attraction": "attraction",
    "deflection": "deflection",
    "trappedPiece": "trapped-piece",
    "intermezzo": "zwischenzug",
}
PARTS = ("marks", "mining", "tactics", "studies")


def report_marks(data: Path, engine: str) -> None:
    _, rows = krasa("score", data / "marked-moves.epd", "--weights=brilliancy", f"--engine={engine}")
    plain = [row for row in rows if row["meta"]["c1"] == "plain"]
    for mark in ("brilliant", "good"):
        marked = [row for row in rows if row["meta"]["c1"] == mark]
        share = auc([(marked, plain)], lambda row: row["score"])
        print(f"{len(marked)} {mark} moves over {len(plain)} plain ones: AUC {share:.3f}")


def brilliant_moves(data: Path) -> list[tuple[int, int]]:
    """The game and the ply of each move that is marked `!!`."""
    _, rows = krasa("solve", data / "marked-moves.epd", "--max-mate=1")
    fields = [row["meta"] for row in rows if row["meta"]["c1"] == "brilliant"]
    return [(int(field["game"]), int(field["ply"])) for field in fields]


def played_moves(entry: Row) -> list[tuple[int, int]]:
    """The game and the ply of each move that the player made in an entry's main line."""
    if not entry["played"]:
        return []
    return [(entry["game"], entry["ply"] + index) for index in range(0, len(entry["main_line"]), 2)]


def report_mining(data: Path, engine: str) -> None:
    path = data / "files/marked-games.pgn"
    games = path.read_text(encoding="utf-8").count("[Event ")
    flags = ["--weights=brilliancy", f"--engine={engine}", f"--top={games}", "--threads=1"]
    seconds, entries = krasa("mine", path, *flags)
    print(f"{games} games: {seconds / games:.2f} s a game on one thread")
    marked = brilliant_moves(data)
    first_moves = {(entry["game"], entry["ply"]) for entry in entries}
    all_moves = {move for entry in entries for move in played_moves(entry)}
    print(f"of {len(marked)} brilliant moves, the best {len(entries)} entries", end=" ")
    print(f"hold {len(all_moves.intersection(marked))} and start with {len(first_moves.intersection(marked))}")


def report_tactics(data: Path) -> None:
    _, rows = krasa("score", data / "lichess-tactics.csv", "--weights=brilliancy")
    for theme, motif in THEMES.items():
        tagged = [row for row in rows if theme in row["meta"]["Themes"].split()]
        recall = sum(motif in row["motifs"] for row in tagged) / len(tagged)
        rate = sum(motif in row["motifs"] for row in rows) / len(tagged)
        print(f"{theme}: recalls {recall:.2f} of {len(tagged)}, and fires {rate:.2f} times as often as the tag")


def report_studies(data: Path) -> None:
    seconds, rows = krasa("score", data / "studies.olv", "--weights=study")
    scored = [row for row in rows if row.get("score") is not None]
    print(f"{len(scored)} of {len(rows)} studies are scored in {seconds:.0f} s:", Counter(r["status"] for r in rows))
    for row in rows:
        if row.get("score") is None:
            print("   ", row["id"], row["message"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with marked-moves.epd, studies.olv and the rest")
    parser.add_argument("--engine", default="stockfish")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    if "marks" in options.only:
        report_marks(options.data, options.engine)
    if "mining" in options.only:
        report_mining(options.data, options.engine)
    if "tactics" in options.only:
        report_tactics(options.data)
    if "studies" in options.only:
        report_studies(options.data)


if __name__ == "__main__":
    main()
