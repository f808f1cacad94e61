"""Measures compose, improve and similar. Popeye confirms what is composed."""

import argparse
import random
import re
import tempfile
from pathlib import Path

import chess
import collection
import popeye
from common import Row, krasa, timed

# What is asked for from nothing, and the term that shows it in the result.
TASKS = [
    ("--motif=grimshaw --motif=changed-mates", "grimshaw.points"),
    ("--motif=le-grand", "le-grand.points"),
    ("--motif=novotny", "novotny.points"),
    ("--motif=albino", "albino.points"),
    ("--mate=3 --motif=model-mate.different=3 --min-men=7", "model-mate.different"),
    ("--stipulation=h#2 --motif=matching-solutions", "matching-solutions.points"),
    ("--stipulation=s#2", "variety.answers"),
]


def record(board: chess.Board, row: Row, name: str = "") -> str:
    return f'{board.epd()} dm {row["mate"]}; bm {row["keys"][0]}; id "{name}";\n'


def solved(lines: list[str]) -> list[Row]:
    return krasa("solve", "-", "--input-format=epd", text="".join(lines))[1]


def is_confirmed(binary: str, row: Row) -> bool:
    """Whether Popeye finds the same keys or as many lines of help play, and in a two-mover no dual."""
    men = chess.Board(row["fen"]).board_fen().translate(str.maketrans("Nn", "Ss"))
    problem = f"BeginProblem\nForsyth {men}\nStipulation {row['stipulation']}\nOption NoBoard Variation\nEndProblem\n"
    answer = timed([binary, "-maxmem", "256M"], problem)[1]
    if "solutions" in row:
        lines = [re.findall(r"[a-h][1-8]", line) for line in re.findall(r"(?m)^ +1\..*", answer)]
        return sorted(lines) == sorted(re.findall(r"[a-h][1-8]", line) for line in row["solutions"])
    has_dual = row["stipulation"] == "#2" and re.search(r"1\.\.\..*\n +2\.(\w+.\w\d).*\n +2\.(?!\1)", answer)
    return popeye.keys(answer, row) == set(row["keys"]) and not has_dual


def compose(binary: str, seconds: float, seed: int) -> None:
    for flags, term in TASKS:
        rows = krasa("compose", *flags.split(), f"--seconds={seconds}", f"--seed={seed}", "--amounts")[1]
        if not rows:
            print(f"{flags}: none")
            continue
        best, agreed = rows[0], sum(is_confirmed(binary, row) for row in rows)
        print(
            f"{flags}: {len(rows)} found, Popeye confirms {agreed}; the best scores {best['score']:.1f}, "
            f"percentile {best.get('percentile')}, {term} {best['amounts'][term]:.0f}: {best['fen']}",
            flush=True,
        )


def edited(row: Row, square: int, piece: chess.Piece | None) -> chess.Board:
    board = chess.Board(row["fen"])
    board.set_piece_at(square, piece)
    board.castling_rights = board.clean_castling_rights()
    return board


def improve(sound: list[Row], count: int, chance: random.Random) -> None:
    cooked, heavy = [], []
    for row in chance.sample(sound, len(sound)):
        men = chess.Board(row["fen"]).piece_map()
        boards = [edited(row, square, None) for square in men if men[square].piece_type != chess.KING]
        lines = [record(board, row) for board in boards if board.is_valid()]
        choices = [
            line for line, it in zip(lines, solved(lines)) if row["keys"][0] in it["keys"] and len(it["keys"]) > 1
        ]
        cooked += [(chance.choice(choices), row)] if choices else []
        square = chance.choice([square for square in chess.SQUARES[8:56] if square not in men])
        board = edited(row, square, chess.Piece(chance.choice([chess.PAWN, chess.KNIGHT]), chance.random() < 0.5))
        trees = [it.get("tree", {}) for it in krasa("solve", row["fen"], board.fen(), "--mate=2", "--tree")[1]]
        if board.is_valid() and all(trees) and play(trees[0]) == play(trees[1]):
            heavy.append((record(board, row), square))
        if len(cooked) == count:
            break
    rows = krasa("improve", "-", "--input-format=epd", "--seconds=2", text="".join(line for line, _ in cooked))[1]
    mended = sum(any(it["keys"] == old["keys"] for it in row["suggestions"]) for row, (_, old) in zip(rows, cooked))
    print(f"cooked by a removal: {mended} of {len(cooked)} made sound with the same key")
    rows = krasa("improve", "-", "--input-format=epd", "--seconds=0.5", text="".join(line for line, _ in heavy))[1]
    gone = sum(
        any(chess.Board(it["fen"]).piece_at(square) is None for it in row["suggestions"])
        for row, (_, square) in zip(rows, heavy)
    )
    print(f"a man added who changes no variation: taken away in {gone} of {len(heavy)}")


def play(tree: Row) -> list[object]:
    return [(key["move"], [it["move"] for it in key.get("threats", [])], key.get("variations")) for key in tree["keys"]]


def copy(row: Row, kind: int, chance: random.Random) -> chess.Board:
    board = chess.Board(row["fen"])
    if kind == 0:
        board.apply_transform(chess.flip_horizontal)
    elif kind == 1:
        board.apply_transform(chance.choice([chess.shift_left, chess.shift_right, chess.shift_up, chess.shift_down]))
    else:
        man = (
            board.remove_piece_at(chance.choice(list(board.piece_map())))
            if chance.random() < 0.7
            else chess.Piece.from_symbol("p")
        )
        if chance.random() < 0.7:
            board.set_piece_at(chance.choice(list(~chess.SquareSet(board.occupied))), man)
    board.castling_rights, board.ep_square = 0, None
    return board


def similar(rows: list[Row], chance: random.Random) -> None:
    copies = [(copy(row, number % 3, chance), row, number) for number, row in enumerate(rows)]
    kept = [
        it
        for it in copies
        if it[0].is_valid() and (it[2] % 3 > 1 or len(it[0].piece_map()) == len(chess.Board(it[1]["fen"]).piece_map()))
    ]
    sought = "".join(record(board, row, str(number)) for board, row, number in kept)
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 10):
            collection = Path(folder) / "all.epd"
            collection.write_text(
                "".join(record(chess.Board(row["fen"]), row, str(number)) for number, row in enumerate(rows)) * times
            )
            seconds, found = krasa("similar", "-", "--input-format=epd", "--in", collection, "--top=100", text=sought)
            hits = sum(any(it["id"] == row["id"] for it in row.get("similar", [])) for row in found)
            print(f"{hits} of {len(kept)} copies found among {len(rows) * times} problems in {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popeye", help="its binary")
    collection.add_problems(parser)
    parser.add_argument("--seconds", type=float, default=60, help="for each task from nothing")
    parser.add_argument("--seed", type=int, default=1, help="of those tasks")
    parser.add_argument("--count", type=int, default=100, help="problems to cook")
    options, chance = parser.parse_args(), random.Random(1)
    rows = [row for row in solved([collection.directmates(options.problems)]) if row.get("keys")]
    similar(rows, chance)
    improve(
        [row for row in rows if row["mate"] == row["shortest"] == 2 and len(row["keys"]) == 1], options.count, chance
    )
    compose(options.popeye, options.seconds, options.seed)


if __name__ == "__main__":
    main()
