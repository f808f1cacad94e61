"""Compares krasa's series-movers with Popeye's, on generated positions and on Popeye's own examples."""

import argparse
import random
from pathlib import Path

import chess
import collection
from popeye_play import Answer, Problem, by_krasa, by_popeye

# The longest series of each kind. Selfmates take Popeye longest.
KINDS = {"ser-#": 6, "ser-=": 6, "ser-h#": 6, "ser-h=": 6, "ser-s#": 4}
BOARDS_PER_ROUND = 200
MAX_LINES = 500
MAX_PLAIN_HELP_LENGTH = 4
EXAMPLE_SECONDS = 60


def random_man(rng: random.Random) -> chess.Piece:
    return chess.Piece.from_symbol(rng.choice("PPPpppNnBbRrQq"))


def random_board(kind: str, rng: random.Random) -> chess.Board | None:
    """Few men near the doomed king, at times with the right to castle or to capture en passant."""
    board = chess.Board.empty()
    board.turn = not kind.startswith("ser-h")
    doomed = kind == "ser-s#"
    for color, home, corners in ((chess.WHITE, chess.E1, (0, 7)), (chess.BLACK, chess.E8, (56, 63))):
        if rng.random() < 0.15:
            board.set_piece_at(home, chess.Piece(chess.KING, color))
            board.set_piece_at(rng.choice(corners), chess.Piece(chess.ROOK, color))
        else:
            board.set_piece_at(rng.choice(chess.SQUARES), chess.Piece(chess.KING, color))
    king = board.king(doomed)
    if king is None:
        return None
    near = [square for square in chess.SQUARES if chess.square_distance(square, king) <= 3]
    for _ in range(rng.randint(2, 6)):
        square = rng.choice(near if rng.random() < 0.7 else chess.SQUARES)
        if not board.piece_at(square):
            board.set_piece_at(square, random_man(rng))
    board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    # The other side has just moved, with a double step if it has one.
    board.turn = not board.turn
    moves = list(board.legal_moves) if board.is_valid() else []
    if not moves:
        return None
    pawn_moves = [move for move in moves if board.piece_type_at(move.from_square) == chess.PAWN]
    double_steps = [move for move in pawn_moves if abs(move.from_square - move.to_square) == 16]
    board.push(rng.choice(double_steps or moves))
    return board


def shortest_or_unsolvable(boards: list[chess.Board], kind: str) -> tuple[list[Problem], list[Problem]]:
    """Each board at the least length that solves it, and the others at a length that Popeye soon settles."""
    longest = KINDS[kind]
    solvable = []
    for length in range(1, longest + 1):
        problems = [Problem(board.fen(), f"{kind}{length}") for board in boards]
        answers = by_krasa(problems, f"--max-lines={MAX_LINES}")[1]
        solvable += [problem for problem, answer in zip(problems, answers, strict=True) if answer]
        boards = [board for board, answer in zip(boards, answers, strict=True) if answer == []]
    return solvable, [Problem(board.fen(), f"{kind}{longest - 1}") for board in boards]


def with_one_change(problem: Problem, rng: random.Random) -> chess.Board | None:
    """Its board with a man moved or replaced, and at times mirrored."""
    board = chess.Board(problem.fen)
    board.ep_square = None
    man = board.remove_piece_at(rng.choice(list(board.piece_map())))
    board.set_piece_at(rng.choice(chess.SQUARES), man if rng.random() < 0.7 else random_man(rng))
    if rng.random() < 0.3:
        board.apply_transform(chess.flip_horizontal)
    board.castling_rights = board.clean_castling_rights()
    return board if board.is_valid() else None


def generate(kind: str, count: int, rng: random.Random) -> list[Problem]:
    """Two in three have a solution, and the short ones a move to spare.

    Few random boards have one, so half of those that are tried are changes to boards that do.
    """
    solvable: list[Problem] = []
    unsolvable: list[Problem] = []
    while len(solvable) < 2 * count // 3 or len(unsolvable) < count // 3 + 1:
        boards = [
            with_one_change(rng.choice(solvable), rng) if solvable and rng.random() < 0.5 else random_board(kind, rng)
            for _ in range(BOARDS_PER_ROUND)
        ]
        solved, unsolved = shortest_or_unsolvable([board for board in boards if board], kind)
        solvable = list(dict.fromkeys(solvable + solved))
        unsolvable = list(dict.fromkeys(unsolvable + unsolved))
    problems = solvable[: 2 * count // 3]
    for index, problem in enumerate(problems):
        length = int(problem.stipulation.removeprefix(kind))
        if length < 3:
            problems[index] = Problem(problem.fen, f"{kind}{length + 1}")
    return (problems + unsolvable)[:count]


def count_differences(problems: list[Problem], ours: list[Answer | None], theirs: list[Answer | None]) -> int:
    differing = [problem for problem, a, b in zip(problems, ours, theirs, strict=True) if b is not None and a != b]
    for problem in differing:
        print("differs:", problem.epd(), end="")
    return len(differing)


def is_for_plain_search(problem: Problem) -> bool:
    """Whether Popeye's plain search settles it soon enough. Longer series help play takes it seconds."""
    return not problem.stipulation.startswith("ser-h") or int(problem.stipulation[6:]) <= MAX_PLAIN_HELP_LENGTH


def popeye_answers(popeye: str, problems: list[Problem]) -> tuple[float, list[Answer | None]]:
    """The answers of its plain search where that is quick, and the time of its quicker mode."""
    seconds = 0.0
    answers: dict[Problem, Answer | None] = {}
    for options, is_plain in (("", True), ("Intelligent", False)):
        group = [problem for problem in problems if is_for_plain_search(problem) == is_plain]
        if group:
            spent, found = by_popeye(popeye, group, options)
            seconds += spent
            answers.update(zip(group, found, strict=True))
    if not problems[0].stipulation.startswith("ser-s"):
        seconds = min(seconds, by_popeye(popeye, problems, "Intelligent", seconds)[0])
    return seconds, [answers[problem] for problem in problems]


def compare_generated(popeye: str, count: int) -> None:
    rng = random.Random(1)
    for kind in KINDS:
        problems = generate(kind, count // len(KINDS), rng)
        our_time, ours = by_krasa(problems)
        their_time, theirs = popeye_answers(popeye, problems)
        print(
            f"{kind}: {len(problems)} positions, {sum(map(bool, theirs))} with a solution, "
            f"{count_differences(problems, ours, theirs)} differ; "
            f"{our_time:.2f} s against {their_time:.1f} s: {their_time / our_time:.0f} times",
            flush=True,
        )


def examples(folder: Path) -> list[Problem]:
    """The series-movers among Popeye's input files that krasa takes for orthodox, twins included."""
    files = [file for file in sorted(folder.rglob("*.inp")) if b"ser-" in file.read_bytes().lower()]
    parts = collection.parts(files, "--encoding=latin1")
    return [Problem(fen, stipulation) for fen, stipulation in parts if stipulation.startswith("ser-")]


def compare_examples(popeye: str, folder: Path) -> None:
    """Popeye's time for each is that of its quicker mode, without the time that it takes to start."""
    problems = examples(folder)
    our_time, ours = by_krasa(problems)
    start = min(by_popeye(popeye, [Problem.of_diagram("k7/8/8/8/8/8/8/K7", "ser-#1")], "")[0] for _ in range(5))
    their_time = 0.0
    theirs = []
    for problem in problems:
        seconds, [answer] = by_popeye(popeye, [problem], "Intelligent", EXAMPLE_SECONDS)
        plain_seconds, [plain_answer] = by_popeye(popeye, [problem], "", seconds + 0.1)
        their_time += min(seconds, plain_seconds) - start
        theirs.append(answer if plain_answer is None else plain_answer)
    print(
        f"examples: {len(problems)}, of which Popeye settles {sum(answer is not None for answer in theirs)}; "
        f"{count_differences(problems, ours, theirs)} differ; "
        f"{our_time:.2f} s against {their_time:.1f} s: {their_time / our_time:.0f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popeye", help="its binary")
    parser.add_argument("--count", type=int, default=5000, help="how many positions to generate")
    parser.add_argument("--examples", type=Path, help="the folder of Popeye's source")
    options = parser.parse_args()
    if options.examples:
        compare_examples(options.popeye, options.examples)
    if options.count:
        compare_generated(options.popeye, options.count)


if __name__ == "__main__":
    main()
