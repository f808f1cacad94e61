"""Plays a match of dark chess, and gives the first engine's score with its confidence interval."""

import argparse
import runpy
import statistics
import time
from collections import Counter
from typing import Any


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee", help="the path of banqi_match.py")
    parser.add_argument("engines", nargs=2, help="two commands that speak UCI")
    for name, default in [("deals", 100), ("milliseconds", 50), ("seed", 1)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    match = runpy.run_path(options.referee)["match"]
    referee = match.__globals__
    play, ask = referee["play"], referee["ask"]
    points: list[float] = []
    thinking: dict[int, list[float]] = {}

    def noted_play(*arguments: Any) -> Any:
        first, how = play(*arguments)
        points.append(1 - first if len(points) % 2 else first)
        return first, how

    def timed_ask(engine: Any, text: str, until: str) -> Any:
        times, start = thinking.setdefault(engine.pid, []), time.perf_counter()
        answer = ask(engine, text, until)
        if until == "bestmove":
            times.append(1000 * (time.perf_counter() - start))
        return answer

    referee.update(play=noted_play, ask=timed_ask)
    score, results = match(*options.engines, options.deals, options.milliseconds, options.seed)
    # The two games of a deal are one sample.
    pairs = [(a + b) / 2 for a, b in zip(points[::2], points[1::2], strict=True)]
    print(f"{score:.3f} ± {1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5:.3f}", dict(Counter(results)))
    for command, times in zip(options.engines, thinking.values(), strict=True):
        late = sum(spent > options.milliseconds + 10 for spent in times)
        print(
            f"{command}: {statistics.fmean(times):.0f} ms a move, at most {max(times):.0f}; {late} of {len(times)} over 10 ms late"
        )


if __name__ == "__main__":
    main()
