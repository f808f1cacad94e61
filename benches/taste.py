"""Measures profiles against editors' choices and awards, and motifs against other people's labels."""

import argparse
import statistics
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import chess
import collection
from collection import scored
from common import Row, krasa

KEYWORDS = {
    "Black correction": ["black-correction"],
    "Flight giving key": ["flight-giving-key"],
    "Active sacrifice": ["sacrificial-key"],
    "Changed mates": ["changed-mates"],
    "Defences on same square": ["corrections"],
    "Transferred mates": ["transferred-mates"],
    "Switchback": ["switchback"],
    "Rudenko": ["rudenko"],
    "Grimshaw": ["grimshaw"],
    "Model mates": ["model-mate"],
    "B2": ["isayev"],
    "Mutate": ["mutate"],
    "Cooked": ["cook"],
    "Battery play": ["battery"],
    "King Y-flight": ["y-flight"],
    "Novotny": ["novotny"],
    "Checking key": ["checking-key"],
    "Flight taking key": ["flight-taking-key"],
    "Block": ["zugzwang"],
    "Barnes": ["barnes"],
    "Fleck": ["fleck"],
    "Zagoruiko": ["zagoruiko"],
    "Vladimirov": ["vladimirov"],
    "King star flight": ["star-flight"],
    "Half-pin": ["half-pin"],
    "Cross-checks": ["cross-check"],
    "Somov (B1)": ["somov"],
    "Selfblock": ["self-block"],
    "Reciprocal": ["reciprocal-change"],
    "Bristol": ["bristol"],
    "Selfpinning": ["pin-mate", "paradoxical-key"],
    "Pseudo Le Grand": ["pseudo-le-grand"],
    "Plachutta": ["plachutta"],
    "Levman": ["levman"],
    "Indirect unpinning": ["unpin"],
}
FAMOUS = {
    "Loyd's Steinitz Gambit": "4r1b1/1p4B1/pN2pR2/RB2k3/1P2N2p/2p3b1/n2P1p1r/5K1n",
    "Loyd's Excelsior": "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k",
    "Loyd's Organ Pipes": "2brrb2/p7/p7/7Q/1p1kpPp1/1P1pN1P1/3K4/8",
    "Loyd's Love Chase": "5N1k/5Ppp/8/8/2Q3p1/8/8/b6K",
    "Mansfield's Goethart": "1R6/Kbrn4/8/5B2/N7/2p5/P1q5/rkN2R1Q",
    "Yarosh's Babson": "Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6",
    "a textbook mate": "8/8/8/8/6K1/8/R7/6k1",
}
PATTERNS = {
    "backRankMate": "back-rank-mate",
    "anastasiaMate": "anastasia-mate",
    "arabianMate": "arabian-mate",
    "bodenMate": "boden-mate",
    "doubleBishopMate": "double-bishop-mate",
    "dovetailMate": "dovetail-mate",
    "hookMate": "hook-mate",
    "smotheredMate": "smothered-mate",
}
DEVICES = {
    "doubleCheck": "double-check",
    "attraction": "attraction",
    "deflection": "deflection",
    "clearance": "clearance",
    "quietMove": "quiet-move",
}


def auc(groups: list[tuple[list[Row], list[Row]]], value: Callable[[Row], float]) -> float:
    """The share of pairs, within each group, in which the first kind is valued higher."""
    right = 0
    for better, worse in groups:
        values = sorted(map(value, worse))
        right += sum(bisect_left(values, value(row)) + bisect_right(values, value(row)) for row in better)
    return right / 2 / sum(len(better) * len(worse) for better, worse in groups)


def report_auc(name: str, composed: list[Row], played: list[Row], value: Callable[[Row], float]) -> None:
    groups: dict[object, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for row in composed:
        groups[row["meta"]["c0"], row["mate"]][row["meta"]["c1"] == "none"].append(row)
    over_played = auc([([row for row in composed if row["mate"] == 3], played)], value)
    print(f"{name}: composed over played {over_played:.3f}, awards {auc(list(groups.values()), value):.3f}")


def report_agreement(puzzles: list[Row], show: int) -> None:
    for tag, motif in (PATTERNS | DEVICES).items():
        agreed, wrong = 0, []
        for row in puzzles:
            tags = row["meta"]["Themes"].split()
            is_found = any(finding["motif"] == motif for finding in row["findings"])
            # A puzzle gets at most one pattern, so another one hides this.
            is_hidden = tag in PATTERNS and any(other.endswith("Mate") for other in tags)
            agreed += is_found and tag in tags
            if is_found != (tag in tags) and not (is_found and is_hidden):
                wrong.append(("ours" if is_found else "theirs", row["fen"], " ".join(row["main_line"])))
        ours = sum(side == "ours" for side, _, _ in wrong)
        f1 = 2 * agreed / (2 * agreed + len(wrong))
        print(f"{tag}: F1 {f1:.3f} ({agreed} agreed, {ours} ours alone, {len(wrong) - ours} theirs alone)")
        for case in wrong[: show * (tag in PATTERNS or tag == "doubleCheck")]:
            print("   ", *case)


def men(row: Row) -> int:
    return sum(map(str.isalpha, row["fen"].split()[0]))


def report_soundness(composed: list[Row]) -> None:
    sound = [row for row in composed if len(row["keys"]) == 1 and row["shortest"] == row["mate"]]
    best_cooked = max(row["score"] for row in composed if len(row["keys"]) > 1)
    below = sum(row["score"] < best_cooked for row in sound)
    print(f"{len(composed)} problems are scored; {below} of the {len(sound)} sound ones are below the best cooked one")
    weight = statistics.correlation([row["score"] for row in sound], [men(row) for row in sound])
    print(f"correlation of their scores with the count of men: {weight:+.2f}")


def report_top_problems(composed: list[Row]) -> None:
    for moves in (2, 3):
        problems = [row for row in composed if row["mate"] == moves]
        top = sorted(problems, key=lambda row: -row["score"])[:50]
        waiters = sum("zugzwang" in row["motifs"] for row in top)
        variety = sum(row["motifs"].get("variety", 0) for row in top) / sum(row["score"] for row in top)
        print(f"the top 50 in {moves} moves: {waiters} waiters; variety gives {variety:.2f} of their scores")
    for name, fen in FAMOUS.items():
        row = krasa("score", fen, "--weights=problemist")[1][0]
        print(f"{name}: percentile {row['percentile']}, for {row['idea']}")


def report_top_puzzles(records: str, puzzles: list[Row]) -> None:
    top = krasa("rank", "-", "--weights=tactics", "--variety=2", "--top=30", text=records)[1]
    better = sum(row["score"] > top[-1]["score"] for row in puzzles)
    smothered = sum("smothered-mate" in row["motifs"] for row in top)
    checks = sum(chess.Board(row["fen"]).gives_check(chess.Move.from_uci(row["main_line"][0])) for row in top)
    print(f"the top 30 with --variety 2: all in the best {(better + 1) / len(puzzles):.1%}")
    print(f"{smothered} of them are smothered mates, and {len(top) - checks} keys give no check")


def report_anthology(anthology: list[Path], games: list[Path]) -> None:
    """Holds the mates that an editor chose against those that turn up in games. Each has one key."""
    chosen = krasa("rank", *anthology, "--weights=tactics", "--one-key")[1]
    ordinary = krasa("mine", *games, "--weights=tactics", "--one-key")[1]
    for moves in (2, 3):
        better, worse = (
            [row for row in rows if row["shortest"] == row["mate"] == moves] for rows in (chosen, ordinary)
        )
        share = auc([(better, worse)], lambda row: row["score"])
        print(f"tactics, mates in {moves}: {len(better)} chosen over {len(worse)} ordinary {share:.3f}")


def report_kinds(composed: list[Row], played: list[Row]) -> None:
    """How often a bare position, with White to move and no count of moves, is taken for a composition."""
    for name, rows in [("problems", composed), ("puzzles", played)]:
        boards = [(chess.Board(row["fen"]), row["mate"]) for row in rows if row["mate"] <= 3]
        bare = "".join(f"{(board if board.turn else board.mirror()).epd()} dm {moves};\n" for board, moves in boards)
        kinds = [row["percentile_among"] == "problems" for row in scored(bare, "--weights=tactics")]
        print(f"{name} taken for compositions: {statistics.mean(kinds):.3f} of {len(kinds)}")


def report_paid_tactics(puzzles: list[Row]) -> None:
    paid = [
        any(f["motif"] in ("fork", "pin", "skewer") and f["points"] > 0 for f in row["findings"]) for row in puzzles
    ]
    print(f"mates in three with a paid fork, pin or skewer: {statistics.mean(paid):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_problems(parser)
    collection.add_puzzles(parser)
    parser.add_argument("--anthology", type=Path, nargs="+", required=True, help="mates that an editor chose")
    parser.add_argument("--games", type=Path, nargs="+", required=True, help="games with ordinary mates")
    parser.add_argument("--show", type=int, default=0, help="disagreements to print for each motif")
    options = parser.parse_args()
    problems = collection.directmates(options.problems)
    played = collection.as_csv(collection.puzzles(options.puzzles, [3]))
    profiles = {name: [f"--weights={name}"] for name in ("classic", "problemist-prior", "problemist")}
    for name, flags in profiles.items():
        composed, puzzles = scored(problems, *flags), scored(played, *flags)
        report_auc(name, composed, puzzles, lambda row: row["score"])
    report_auc("men", composed, puzzles, men)
    report_soundness(composed)
    report_top_problems(composed)
    report_anthology(options.anthology, options.games)
    for keyword, motifs in KEYWORDS.items():
        tagged = [row for row in composed if keyword in row["meta"]["c2"].split("; ")]
        missed = [row for row in tagged if row["motifs"].keys().isdisjoint(motifs)]
        anywhere = sum(not row["motifs"].keys().isdisjoint(motifs) for row in composed)
        print(f"{keyword}: {len(tagged) - len(missed)} of {len(tagged)} recalled; found in {anywhere}")
        for row in missed[: options.show]:
            print("   ", row["fen"], row["mate"], *row["keys"])
    mates = collection.as_csv(collection.puzzles(options.puzzles))
    puzzles = scored(mates, "--weights=tactics")
    report_kinds(composed, puzzles)
    report_paid_tactics([row for row in puzzles if row["mate"] == 3])
    report_top_puzzles(mates, puzzles)
    report_agreement(puzzles, options.show)


if __name__ == "__main__":
    main()
