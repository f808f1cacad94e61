"""Prints findings of each motif, chosen at random, for a reader to check against the motif's definition."""

import argparse
import random
from collections import defaultdict

import chess
import collection
from common import Row, krasa

PROFILES = ("problemist", "tactics", "brilliancy", "study")
# A problem that takes longer is left out.
SECONDS = 1


def scored(options: argparse.Namespace, profile: str) -> list[Row]:
    """The scored records that suit a profile."""
    weights = f"--weights={profile}"
    if profile in ("tactics", "brilliancy"):
        lengths = collection.LENGTHS if profile == "tactics" else (None, 4, 5)
        return collection.scored(collection.as_csv(collection.puzzles(options.puzzles, lengths)), weights)
    rows = krasa("score", *options.problems, weights, f"--time={SECONDS}")[1]
    is_study = profile == "study"
    return [row for row in rows if "score" in row and (row["stipulation"] in ("+", "=")) == is_study]


def with_motif_shown(row: Row, profile: str, motif: Row) -> Row:
    """The record with a main line that shows the motif. High weights draw the main line there."""
    if any(finding["motif"] == motif["id"] for finding in row["findings"]):
        return row
    weights = [f"--set={motif['id']}.{term['key']}=1000" for term in motif["terms"]]
    return krasa("score", row["fen"], "--stipulation", row["stipulation"], "--weights", profile, *weights)[1][0]


def line_name(fen: str, moves: list[str]) -> str:
    board = chess.Board(fen)
    return " ".join(board.san_and_push(board.parse_uci(move)) for move in moves)


def print_hit(number: int, profile: str, row: Row, finding: Row) -> None:
    print(f"{number}. [{profile}] {row['fen']}  {row.get('stipulation', '')}")
    print(f"   main line: {line_name(row['fen'], row['main_line'])}")
    place = f"at ply {finding['ply']}" if finding["ply"] else "in the whole"
    print(f"   found {place}: {finding['text']}")


def print_sample(motif: Row, hits: dict[str, list[Row]], size: int, seed: int) -> None:
    """Takes hits from each profile in turn, so that a small collection is not drowned by a large one."""
    rng = random.Random(f"{seed} {motif['id']}")
    queue = [
        (turn, profile, row) for profile, rows in hits.items() for turn, row in enumerate(rng.sample(rows, len(rows)))
    ]
    print(f"\n## {motif['id']}, found in {len(queue)} records\n{motif['description']}")
    for term in motif["terms"]:
        print(f"   {term['key']}: {term['meaning']}")
    printed = 0
    for _, profile, row in sorted(queue, key=lambda hit: hit[:2]):
        shown = with_motif_shown(row, profile, motif)
        findings = [finding for finding in shown.get("findings", []) if finding["motif"] == motif["id"]]
        if findings:
            printed += 1
            print_hit(printed, profile, shown, rng.choice(findings))
        if printed == size:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("motifs", nargs="*", help="the ids to sample; all of them if none is given")
    collection.add_problems(parser)
    collection.add_puzzles(parser)
    parser.add_argument("--size", type=int, default=20, help="hits for each motif")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    motifs = [motif for motif in krasa("motifs")[1] if motif["id"] in options.motifs or not options.motifs]
    hits: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for profile in PROFILES:
        if any(profile in motif["profiles"] for motif in motifs):
            for row in scored(options, profile):
                for found in row["motifs"]:
                    hits[found][profile].append(row)
    for motif in motifs:
        print_sample(motif, hits[motif["id"]], options.size, options.seed)


if __name__ == "__main__":
    main()
