"""Measures compose, improve and similar. Popeye confirms what is composed."""

import argparse
import random
import re
import tempfile
from pathlib import Path

import chess
import popeye
from common import Row, krasa

MOTIFS = ["model-mate", "star-flight", "grimshaw", "novotny", "albino", "battery", "changed-mates", "zugzwang"]


def record(board: chess.Board, row: Row, name: str = "") -> str:
    return f'{board.epd()} dm {row["mate"]}; bm {row["keys"][0]}; id "{name}";\n'


def solved(lines: list[str]) -> list[Row]:
    return krasa("solve", "-", "--input-format=epd", text="".join(lines))[1]


def compose(binary: str, seconds: float) -> None:
    for motif in MOTIFS:
        rows = krasa("compose", "--mate=2", f"--motif={motif}", "--max-men=14", f"--seconds={seconds}")[1]
        if not rows:
            print(f"{motif}: none")
            continue
        answers = popeye.solve(binary, rows, "Variation")[1]
        agreed = sum(popeye.keys(answer, row) == set(row["keys"]) for answer, row in zip(answers, rows))
        duals = sum(bool(re.search(r"1\.\.\..*\n +2\..*\n +2\.", answer)) for answer in answers)
        print(
            f"{motif}: {len(rows)} found, Popeye confirms {agreed}, with duals {duals}; best {rows[0]['score']:.1f} {rows[0]['fen']}"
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
    parser.add_argument("data", type=Path, help="a folder with composed-N.epd")
    parser.add_argument("popeye", help="its binary")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--count", type=int, default=100, help="problems to cook")
    options, chance = parser.parse_args(), random.Random(1)
    rows = [row for row in krasa("solve", *sorted(options.data.glob("composed-*.epd")))[1] if row.get("keys")]
    similar(rows, chance)
    improve(
        [row for row in rows if row["mate"] == row["shortest"] == 2 and len(row["keys"]) == 1], options.count, chance
    )
    compose(options.popeye, options.seconds)


if __name__ == "__main__":
    main()
