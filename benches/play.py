"""Measures `brilliancy` against annotators' marks and Lichess's themes, and counts the studies that are read."""

import argparse
import random
from collections import Counter
from pathlib import Path

import chess.pgn
import collection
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
# The unmarked moves that are taken from each game, after its opening.
PLAIN_MOVES = 3
OPENING_PLIES = 16


def marked_games(files: list[Path]) -> list[chess.pgn.Game]:
    """The different games, from the usual start, that have a move marked `!!`."""
    games = {}
    for path in files:
        with path.open(encoding="latin1") as file:
            while game := chess.pgn.read_game(file):
                has_mark = any(chess.pgn.NAG_BRILLIANT_MOVE in node.nags for node in game.mainline())
                if has_mark and not game.errors and "FEN" not in game.headers and all(game.mainline_moves()):
                    games[tuple(game.mainline_moves())] = game
    return list(games.values())


def scored_moves(nodes: list[chess.pgn.ChildNode], engine: str) -> list[Row]:
    records = "".join(f"{node.parent.board().epd()} bm {node.san()};\n" for node in nodes)
    return collection.scored(records, "--weights=brilliancy", f"--engine={engine}")


def report_marks(games: list[chess.pgn.Game], engine: str) -> None:
    """Holds the marked moves against a few unmarked ones, by the same player in the same game."""
    chance = random.Random(1)
    brilliant, good, plain = [], [], []
    for game in games:
        nodes = list(game.mainline())
        marked = [node for node in nodes if chess.pgn.NAG_BRILLIANT_MOVE in node.nags]
        own = [node for node in nodes[OPENING_PLIES:] if node.turn() == marked[0].turn()]
        unmarked = [node for node in own if not node.nags]
        brilliant += marked
        good += [node for node in own if chess.pgn.NAG_GOOD_MOVE in node.nags]
        plain += chance.sample(unmarked, min(PLAIN_MOVES, len(unmarked)))
    worse = scored_moves(plain, engine)
    for mark, nodes in [("!!", brilliant), ("!", good)]:
        better = scored_moves(nodes, engine)
        share = auc([(better, worse)], lambda row: row["score"])
        refuted = sum(any(line["kind"] == "refutation" for line in row["variations"]) for row in better)
        print(f"{len(better)} moves marked {mark} over {len(worse)} plain ones: AUC {share:.3f}; {refuted} refuted")


def brilliant_moves(games: list[chess.pgn.Game]) -> list[tuple[int, int]]:
    """The game and the ply of each move that is marked `!!`."""
    nodes = [(number, node) for number, game in enumerate(games, 1) for node in game.mainline()]
    return [(number, node.ply() - 1) for number, node in nodes if chess.pgn.NAG_BRILLIANT_MOVE in node.nags]


def played_moves(entry: Row) -> list[tuple[int, int]]:
    """The game and the ply of each move that the player made in an entry's main line."""
    if not entry["played"]:
        return []
    return [(entry["game"], entry["ply"] + index) for index in range(0, len(entry["main_line"]), 2)]


def report_mining(games: list[chess.pgn.Game], engine: str) -> None:
    bare = [game.accept(chess.pgn.StringExporter(comments=False, variations=False)) for game in games]
    flags = ["--weights=brilliancy", f"--engine={engine}", f"--top={len(games)}"]
    seconds, entries = krasa("mine", "-", *flags, text="\n\n".join(bare))
    print(f"{len(games)} games: {seconds / len(games):.2f} s a game on all cores")
    marked = brilliant_moves(games)
    first_moves = {(entry["game"], entry["ply"]) for entry in entries}
    all_moves = {move for entry in entries for move in played_moves(entry)}
    print(f"of {len(marked)} brilliant moves, the best {len(entries)} entries", end=" ")
    print(f"hold {len(all_moves.intersection(marked))} and start with {len(first_moves.intersection(marked))}")


def report_tactics(files: list[Path]) -> None:
    rows = collection.scored(collection.as_csv(collection.puzzles(files, [None])), "--weights=brilliancy")
    for theme, motif in THEMES.items():
        tagged = [row for row in rows if theme in row["meta"]["Themes"].split()]
        recall = sum(motif in row["motifs"] for row in tagged) / len(tagged)
        rate = sum(motif in row["motifs"] for row in rows) / len(tagged)
        print(f"{theme}: recalls {recall:.2f} of {len(tagged)}, and fires {rate:.2f} times as often as the tag")


def report_studies(files: list[Path]) -> None:
    seconds, rows = krasa("score", *files, "--weights=study", "--no-tables")
    scored = [row for row in rows if row.get("score") is not None]
    print(f"{len(scored)} of {len(rows)} studies are scored in {seconds:.0f} s:", Counter(r["status"] for r in rows))
    for row in rows:
        if row.get("score") is None:
            print("   ", row["id"], row["message"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--annotated", type=Path, nargs="+", help="games with their annotators' marks")
    parser.add_argument("--puzzles", type=Path, nargs="+", help="Lichess's puzzles, as CSV")
    parser.add_argument("--studies", type=Path, nargs="+", help="collections of studies")
    parser.add_argument("--engine", default="stockfish")
    options = parser.parse_args()
    if options.annotated:
        games = marked_games(options.annotated)
        report_marks(games, options.engine)
        report_mining(games, options.engine)
    if options.puzzles:
        report_tactics(options.puzzles)
    if options.studies:
        report_studies(options.studies)


if __name__ == "__main__":
    main()
