"""Gives generated inputs to Popeye and to krasa, and compares their answers for every twin.

    python3 benches/popeye_inputs.py POPEYE [--count 5000] [--seed 0]

POPEYE is the program `py` of github.com/thomas-maeder/popeye. An input agrees if the keys of forced play, and
the lines and set play of help play, are the same. Where they are not, krasa must have named a cause, or Popeye
must have complained or failed, and agree once the input is put otherwise. Any other input is printed.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import chess
from common import Row, krasa
from popeye_generator import Generator

# The solutions of one twin. Each is its moves, such as ("a1a6",) or ("e7e8n", "0-0").
Solutions = set[tuple[str, ...]]

MOVE = re.compile(r"0-0-0|0-0|([a-h][1-8])[-*]([a-h][1-8])(?:=([A-Z]))?")
# The letter of a promotion in UCI notation, by its letter in English, German and French.
PROMOTIONS = dict(zip("SBRQLTDCF", "nbrqbrqnb", strict=True))
PROBLEM_END = re.compile(
    r"(?m)^(?:solution finished|Partial solution|Loesung beendet|Partielle Loes|solution term|solution part).*"
)
INPUT_ERROR = re.compile(r"input-error|Eingabe-Fehler|erreur d'entree")
MISSING_KING = re.compile(r"need a king|fehlt ein weisser|il faut un roi")
GOAL_IS_END = re.compile(r" (GoalIsEnd|ZielIstEnde|ButEstFin)")
# These warnings are about the position or the verdict, and excuse no other answer.
NO_CAUSES = ("cannot arise in a game", "promoted force", "states no number", "given this check")
SILENT = "DIFFER IN SILENCE"
NO_ANSWER = "Popeye fails on every form"
POPEYE_SECONDS = 5


def run_popeye(binary: str, text: str) -> tuple[str, str]:
    """What Popeye prints, and its complaints. It raises `SubprocessError` if Popeye crashes or does not end."""
    command = [binary, "-maxmem", "8M"]
    done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=POPEYE_SECONDS, check=True)
    return done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def popeye_solutions(twin: str, is_help: bool) -> Solutions:
    lines = re.findall(r"(?m)^ +1\..*" if is_help else r"(?m)^ +1\.[^.].* !", twin)
    return {
        tuple(move[1] + move[2] + PROMOTIONS.get(move[3], "") if move[1] else move[0] for move in MOVE.finditer(line))
        for line in lines
    } - {()}


def popeye_twins(problem: str) -> list[str]:
    """The output for each twin of one problem."""
    return re.split(r"(?m)^\+?[a-z]\) ", problem)[1:] or [problem]


def krasa_solutions(part: Row) -> Solutions:
    def moves(line: str, passes_first: bool) -> tuple[str, ...]:
        if not re.search("e1[cg]1|e8[cg]8", line):
            return tuple(line.split())
        board = chess.Board(part["fen"])
        board.turn ^= passes_first
        words = []
        for move in map(chess.Move.from_uci, line.split()):
            castling = "0-0" if board.is_kingside_castling(move) else "0-0-0"
            words.append(castling if board.is_castling(move) else move.uci())
            board.push(move)
        return tuple(words)

    lines = part.get("solutions") or part["keys"]
    solutions = {moves(line, False) for line in lines}
    return solutions | {moves(line, True) for line in part.get("set_play", [])}


def krasa_twins(row: Row) -> list[list[Row]]:
    """The parts of each twin: one, or two in a duplex."""
    twins = [[row]]
    for part in row.get("twins", []):
        if part.get("duplex"):
            twins[-1].append(part)
        else:
            twins.append([part])
    return twins


def causes(row: Row, parts: list[Row]) -> list[str]:
    """What krasa said that would explain another answer for these parts of a problem."""
    warnings = [warning for part in [row, *parts] for warning in part.get("warnings", [])]
    refusals = [part["message"] for part in parts if part["status"] in ("skipped", "error")]
    return refusals + [warning for warning in warnings if not any(words in warning for words in NO_CAUSES)]


def first_cause(rows: list[Row]) -> str | None:
    return next((cause for row in rows for cause in causes(row, [row, *row.get("twins", [])])), None)


def differences(rows: list[Row], output: str) -> list[str | None]:
    """For each twin with another answer, the cause that krasa named, if any."""
    problems = PROBLEM_END.split(output)[:-1]
    found = [first_cause(rows)] if len(problems) > len(rows) else []
    for row, problem in zip(rows, problems + [""] * len(rows), strict=False):
        ours, theirs = krasa_twins(row), popeye_twins(problem)
        if not problem or len(ours) != len(theirs):
            # Popeye stops at the first word that it cannot place, which may be in an earlier problem.
            found.append(first_cause(rows[: rows.index(row) + 1]))
            continue
        for parts, twin in zip(ours, theirs, strict=True):
            answered = [part for part in parts if part["fen"]]
            solutions = set().union(*map(krasa_solutions, answered))
            if not answered or solutions != popeye_solutions(twin, "solutions" in answered[0]):
                found.append(next(iter(causes(row, parts)), None))
    return found


def compare(popeye: str, generator: Generator, text: str, rows: list[Row]) -> tuple[str, list[str | None]]:
    """The outcome for one input, with the cause of each difference."""
    try:
        output, complaints = run_popeye(popeye, text)
        found = differences(rows, output)
    except subprocess.SubprocessError:
        if cause := first_cause(rows):
            return "Popeye fails, and krasa names a cause", [cause]
        again = compare_again(popeye, generator.in_full(), rows, "Popeye fails, and agrees once all is spelt out")
        return compare_without_goal_is_end(popeye, generator, rows) if again[0] == NO_ANSWER else again
    if None not in found:
        return "krasa names a cause" if found else "agree", found
    if INPUT_ERROR.search(complaints):
        return compare_again(popeye, generator.in_full(), rows, "Popeye complains, and agrees once all is spelt out")
    if MISSING_KING.search(complaints):
        return compare_without_goal_is_end(popeye, generator, rows)
    return SILENT, found


def compare_without_goal_is_end(popeye: str, generator: Generator, rows: list[Row]) -> tuple[str, list[str | None]]:
    """With this option, Popeye can crash or lose a king in the set play of a selfmate or a reflexmate."""
    plain = GOAL_IS_END.sub("", generator.in_full())
    return compare_again(popeye, plain, rows, "Popeye goes wrong, and agrees without GoalIsEnd")


def compare_again(popeye: str, text: str, rows: list[Row], outcome: str) -> tuple[str, list[str | None]]:
    """This outcome, if Popeye agrees on another text for the same input."""
    try:
        found = differences(rows, run_popeye(popeye, text)[0])
    except subprocess.SubprocessError:
        return NO_ANSWER, []
    if None in found:
        return SILENT, found
    if found:
        return f"{outcome}, except where krasa names a cause", found
    return outcome, found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popeye")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    generators = {seed: Generator(seed) for seed in range(arguments.seed, arguments.seed + arguments.count)}
    texts = {seed: generator.as_typed() for seed, generator in generators.items()}
    rows: dict[int, list[Row]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for seed, text in texts.items():
            Path(folder, str(seed)).write_bytes(text.encode())
        for row in krasa("solve", "--no-tables", *Path(folder).iterdir())[1]:
            rows[int(Path(row["id"].rpartition(":")[0]).name)].append(row)

    outcomes: Counter[str] = Counter()
    named: Counter[str] = Counter()
    for seed, text in texts.items():
        outcome, found = compare(arguments.popeye, generators[seed], text, rows[seed])
        if outcome == SILENT:
            print(f"Seed {seed}:\n{text}")
        outcomes[outcome] += 1
        named.update({re.sub(r"`[^`]*`|\b[a-h][1-8]\b|White|Black", "_", cause) for cause in found if cause})

    parts = [part for group in rows.values() for row in group for twin in krasa_twins(row) for part in twin]
    print(f"{len(parts)} positions, of which {sum(bool(part['keys']) for part in parts)} have a solution")
    for tally in (outcomes, named):
        print(*(f"{count:6}  {name}" for name, count in tally.most_common()), "", sep="\n")
    return int(SILENT in outcomes)


if __name__ == "__main__":
    sys.exit(main())
