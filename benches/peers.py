"""Times krasa beside other solvers on one file, one thread each, and compares their answers."""

import argparse
import time

import chess
import chess.engine
import popeye
from common import KRASA, Row, krasa


def first_mates(binary: str, rows: list[Row], limit: float) -> tuple[float, int]:
    with chess.engine.SimpleEngine.popen_uci(binary, timeout=None) as engine:
        engine.configure({name: False for name in ["Coach"] if name in engine.options})
        start, solved = time.perf_counter(), 0
        for row in rows:
            # Some engines print lines that are not whole, so only the score is read.
            info = engine.analyse(
                chess.Board(row["fen"]),
                chess.engine.Limit(mate=row["mate"], time=limit),
                info=chess.engine.INFO_SCORE,
            )
            moves = info["score"].relative.mate() if "score" in info else None
            solved += 0 < (moves or 0) <= row["mate"]
        return time.perf_counter() - start, solved


def compare_trees(binary: str, rows: list[Row], epd: str) -> None:
    differing = 0
    answers = popeye.solve(binary, rows, "Variation Defence 1")[1]
    for row, answer in zip(krasa("solve", "-", "--tree", text=epd)[1], answers, strict=True):
        if "tree" not in row:
            continue
        ours = {
            first["move"]: (
                {threat["move"] for threat in first.get("threats", [])},
                first.get("refutation", {}).get("move"),
            )
            for first in row["tree"]["keys"] + row["tree"]["tries"]
        }
        if ours != (theirs := popeye.phases(answer, row)):
            differing += 1
            print(row["fen"], [(m, ours.get(m), theirs.get(m)) for m in ours | theirs if ours.get(m) != theirs.get(m)])
    print(f"threats, tries or refutations differ in {differing} problems")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--every", type=int, default=1, help="take every Nth record")
    parser.add_argument("--popeye", help="the path of Popeye")
    parser.add_argument("--uci", action="append", default=[], help="the path of an engine")
    parser.add_argument("--limit", type=float, default=1.0, help="seconds a position for engines")
    parser.add_argument("--long", action="store_true", help="only `go mate`, for krasa too")
    parser.add_argument("--score", action="append", default=[], help="also time these weights")
    parser.add_argument("--trees", action="store_true", help="compare tries with Popeye's")
    options = parser.parse_args()
    rows = krasa("solve", options.file, "--shard", f"1/{options.every}", "--time", "0.001")[1]
    rows = [row for row in rows if row["mate"]]
    epd = "".join(f"{row['fen']} dm {row['mate']};\n" for row in rows)
    if options.trees:
        return compare_trees(options.popeye, rows, epd)
    if not options.long:
        own, answers = krasa("solve", "-", "--threads", 1, text=epd)
        print(f"krasa solve: {own:.3f} s for {len(rows)} positions")
        scoring = {name: krasa("score", "-", "--threads", 1, "--weights", name, text=epd)[0] for name in options.score}
        if options.popeye:
            seconds, texts = popeye.solve(options.popeye, rows)
            pairs = zip(answers, texts, strict=True)
            differing = sum(set(row["keys"]) != popeye.keys(text, row) for row, text in pairs)
            print(f"Popeye: {seconds:.3f} s, {seconds / own:.1f}x; key sets that differ: {differing}")
            for name, spent in scoring.items():
                print(f"krasa score, {name}: {spent:.3f} s, {seconds / spent:.1f}x")
    for binary in [KRASA] * options.long + options.uci:
        seconds, solved = first_mates(binary, rows, options.limit)
        ratio = "" if options.long else f", {seconds / own:.1f}x"
        print(f"{binary}: {seconds:.3f} s{ratio}; {solved} of {len(rows)} solved", flush=True)


if __name__ == "__main__":
    main()
