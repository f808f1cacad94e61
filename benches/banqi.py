"""Plays a match of dark chess, and gives the first engine's score with its confidence interval."""

import argparse
import random
import shlex
import statistics
import subprocess
from collections import Counter

from banqi_rules import MEN, Game

MAX_QUIET_PLIES = 40
REPETITIONS = 3
# The factor from a standard error to an interval of 95%.
Z_95 = 1.96


class Engine:
    """A program that speaks UCI for dark chess."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.ask("uci", "uciok")

    def ask(self, commands: str, answer: str) -> list[str]:
        """Sends commands, and gives the words of the first line that starts with the answer."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(commands + "\n")
        self.process.stdin.flush()
        for line in self.process.stdout:
            if line.startswith(answer):
                return line.split()
        raise EOFError(f"{self.process.args!r} has ended")


def play(players: list[Engine], deal: list[str], milliseconds: int) -> float:
    """The points of the player who starts. An illegal move ends the match."""
    for player in players:
        player.ask("ucinewgame\nisready", "readyok")
    game = Game(deal)
    # An engine is given the position after the last flip or capture, and the quiet moves since.
    anchor = game.fen()
    quiet_moves: list[str] = []
    visits = Counter([anchor])
    mover = 0
    while turns := game.legal_turns():
        if len(quiet_moves) >= MAX_QUIET_PLIES or visits[game.fen()] >= REPETITIONS:
            return 0.5
        moves = f" moves {' '.join(quiet_moves)}" if quiet_moves else ""
        move = players[mover].ask(f"position fen {anchor}{moves}\ngo movetime {milliseconds}", "bestmove")[1]
        if move not in turns:
            raise ValueError(f"{move} is illegal in {game.fen()}")
        if game.play(*turns[move]):
            quiet_moves.append(move)
        else:
            anchor = game.fen()
            quiet_moves = []
        visits[game.fen()] += 1
        mover = 1 - mover
    return 0.0 if mover == 0 else 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, help="two commands that speak UCI")
    for name, default in [("deals", 100), ("milliseconds", 50), ("seed", 1)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    first, second = map(Engine, options.engines)
    chance = random.Random(options.seed)
    results = []
    for _ in range(options.deals):
        deal = chance.sample(MEN, len(MEN))
        starting = play([first, second], deal, options.milliseconds)
        following = 1 - play([second, first], deal, options.milliseconds)
        results.append((starting, following))
    for engine in (first, second):
        engine.process.communicate("quit\n")
    # The two games of a deal are one sample.
    samples = list(map(statistics.fmean, results))
    margin = Z_95 * statistics.stdev(samples) / len(samples) ** 0.5
    counts = Counter(points for pair in results for points in pair)
    print(f"{statistics.fmean(samples):.3f} ± {margin:.3f}: {counts[1]} won, {counts[0.5]} drawn, {counts[0]} lost")


if __name__ == "__main__":
    main()
