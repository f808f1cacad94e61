"""Solves a problem of any orthodox stipulation with krasa and with Popeye, in a form that can be compared."""

import json
import re
import resource
import subprocess
from dataclasses import dataclass

import chess
from common import KRASA, Row

MOVE = re.compile(r"0-0-0|0-0|[a-h][1-8][-*][a-h][1-8](?:=[QRBS])?")

# Every line of help play or of a series, or every key of forced play, in UCI notation.
Answer = list[str]


@dataclass(frozen=True)
class Problem:
    """The side that usually starts is to move."""

    fen: str
    stipulation: str

    @staticmethod
    def of_diagram(men: str, stipulation: str) -> "Problem":
        """As in print, a side may castle wherever its king and rook are at home."""
        black_starts = re.fullmatch(r"(ser-)?h[#=]\d+", stipulation)
        board = chess.Board(f"{men} {'b' if black_starts else 'w'} KQkq - 0 1")
        return Problem(board.fen(), stipulation)

    def genre(self) -> str:
        """The stipulation without its number."""
        return self.stipulation.rstrip("0123456789.")

    def moves(self) -> float:
        return float(self.stipulation.removeprefix(self.genre()))

    def has_lines(self) -> bool:
        return self.stipulation.startswith(("h", "ser-"))

    def epd(self) -> str:
        return f"{chess.Board(self.fen).epd()} {self.stipulation}\n"

    def for_popeye(self, options: str) -> str:
        board = chess.Board(self.fen)
        lost = chess.SquareSet(chess.BB_CORNERS & ~board.clean_castling_rights())
        if lost:
            options += " NoCastling " + "".join(map(chess.square_name, lost))
        if board.ep_square is not None:
            step = 8 if board.turn == chess.WHITE else -8
            options += " EnPassant " + "".join(chess.square_name(board.ep_square + s) for s in (step, 0, -step))
        men = board.board_fen().translate(str.maketrans("Nn", "Ss"))
        return f"Forsyth {men}\nStipulation {self.stipulation}\nOption NoBoard {options}\n"

    def mover(self, index: int, length: int) -> chess.Color:
        """The side that makes a move of a line with so many plies."""
        first = chess.Board(self.fen).turn
        if not self.stipulation.startswith("ser-"):
            return first if index % 2 == 0 else not first
        is_reply = self.stipulation[4] in "hs" and index == length - 1
        return first != is_reply

    def read_popeye(self, output: str) -> Answer:
        if self.has_lines():
            lines = [MOVE.findall(line) for line in re.findall(r"(?m)^\s*1\..*", output)]
        else:
            lines = [MOVE.findall(line)[:1] for line in re.findall(r"(?m)^\s*1\.[^.].* !", output)]
        return sorted({" ".join(self.uci(move, i, len(line)) for i, move in enumerate(line)) for line in lines})

    def uci(self, move: str, index: int, length: int) -> str:
        if move.startswith("0"):
            rank = "1" if self.mover(index, length) == chess.WHITE else "8"
            return f"e{rank}{'g' if move == '0-0' else 'c'}{rank}"
        return re.sub(r"[-*=]", "", move).replace("S", "N").lower()

    def read_krasa(self, row: Row) -> Answer | None:
        if row["status"] not in ("solved", "mate", "no-solution", "no-mate"):
            return None
        return sorted(row.get("solutions" if self.has_lines() else "keys") or [])


def processor_time(command: list[str], text: str, limit: float | None) -> tuple[float, str | None]:
    """The seconds that a program computes, and its output unless it runs past the limit."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    try:
        output = subprocess.run(command, input=text, capture_output=True, text=True, timeout=limit, check=False).stdout
    except subprocess.TimeoutExpired:
        output = None
    return spent() - before, output


def by_popeye(
    binary: str, problems: list[Problem], options: str, limit: float | None = None
) -> tuple[float, list[Answer | None]]:
    """All in one run. If that takes longer than the limit, none has an answer."""
    text = "NextProblem\n".join(problem.for_popeye(options) for problem in problems)
    seconds, output = processor_time([binary, "-maxmem", "256M"], f"BeginProblem\n{text}EndProblem\n", limit)
    if output is None:
        return seconds, [None] * len(problems)
    parts = output.split("solution finished")[:-1]
    return seconds, [problem.read_popeye(part) for problem, part in zip(problems, parts, strict=True)]


def by_krasa(problems: list[Problem], *flags: str) -> tuple[float, list[Answer | None]]:
    """All in one run, on one thread."""
    command = [KRASA, "solve", "-", "--threads=1", "--format=json", *flags]
    seconds, output = processor_time(command, "".join(problem.epd() for problem in problems), None)
    rows = map(json.loads, (output or "").splitlines())
    return seconds, [problem.read_krasa(row) for problem, row in zip(problems, rows, strict=True)]
