"""Sets problems to Popeye and reads its answers."""

import re

import chess
from common import Row, timed


def problem(row: Row, options: str) -> str:
    board = chess.Board(row["fen"])
    if board.turn == chess.BLACK:
        board.apply_mirror()
    lost = chess.SquareSet(chess.BB_CORNERS & ~board.clean_castling_rights())
    if lost:
        options += " NoCastling " + "".join(map(chess.square_name, lost))
    if board.ep_square is not None:
        options += " EnPassant " + "".join(chess.square_name(board.ep_square + s) for s in (8, 0, -8))
    men = board.board_fen().translate(str.maketrans("Nn", "Ss"))
    return f"Forsyth {men}\nStipulation #{row['mate']}\nOption NoBoard {options}\n"


def solve(binary: str, rows: list[Row], options: str = "") -> tuple[float, list[str]]:
    problems = "NextProblem\n".join(problem(row, options) for row in rows)
    seconds, output = timed([binary, "-maxmem", "256M"], f"BeginProblem\n{problems}EndProblem\n")
    return seconds, output.split("solution finished")[:-1]


def uci(move: str, row: Row, by_attacker: bool = True) -> str:
    """One of Popeye's moves, on the board as krasa was given it."""
    home = "1" if by_attacker else "8"
    move = {"0-0": f"e{home}-g{home}", "0-0-0": f"e{home}-c{home}"}.get(move, move)
    text = "".join(re.findall(r"[a-h][1-8]|(?<==)\w", move)).lower().replace("s", "n")
    return text if " w " in row["fen"] else text.translate(str.maketrans("12345678", "87654321"))


def keys(answer: str, row: Row) -> set[str]:
    return {uci(move, row) for move in re.findall(r"(?m)^ +1\.([^.\s]+) .*!", answer)}


def phases(answer: str, row: Row) -> dict[str, tuple[set[str], str | None]]:
    """The threats and the refutation of each key and try of a mate in two."""
    found = {}
    for first, rest in re.findall(r"(?ms)^ +1\.([^.\s]+)(.*?)(?=^ +1\.[^.]|\Z)", answer):
        play, _, refutation = rest.partition("but")
        threats = re.findall(r"2\.(\S+)", play.split("1...")[0])
        refuted = re.search(r"1\.\.\.(\S+)", refutation)
        found[uci(first, row)] = (
            {uci(threat, row) for threat in threats},
            uci(refuted[1], row, by_attacker=False) if refuted else None,
        )
    return found
