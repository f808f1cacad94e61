"""The rules of dark chess, written apart from the engine's so that they can referee its games."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

# From the general down to the soldier. Red has the capitals.
ORDER = "GAERHCS"
MEN = list("GAAEERRHHCCSSSSS" + "gaaeerrhhccsssss")
SQUARES = [(file, rank) for rank in range(4) for file in range(8)]
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

Square = tuple[int, int]


def square_name(square: Square) -> str:
    return f"{'abcdefgh'[square[0]]}{square[1]}"


def captures_by_step(man: str, victim: str) -> bool:
    man, victim = man.upper(), victim.upper()
    if {man, victim} == {"G", "S"}:
        return man == "S"
    return man != "C" and ORDER.index(man) <= ORDER.index(victim)


class Game:
    """A position, with the deal that the players do not see."""

    def __init__(self, deal: list[str]) -> None:
        self.men = dict(zip(SQUARES, deal, strict=True))
        self.face_down = set(SQUARES)
        # It is None until the first flip has given out the colours.
        self.is_reds_turn: bool | None = None

    def is_enemy(self, square: Square) -> bool:
        is_shown = square in self.men and square not in self.face_down
        return is_shown and self.men[square].isupper() != self.is_reds_turn

    def targets(self, start: Square) -> Iterator[Square]:
        """Where the face-up man on this square can go."""
        man = self.men[start]
        for files, ranks in DIRECTIONS:
            beyond = [(start[0] + files * steps, start[1] + ranks * steps) for steps in range(1, 8)]
            line = [square for square in beyond if square in SQUARES]
            if not line:
                continue
            step = line[0]
            if step not in self.men or (self.is_enemy(step) and captures_by_step(man, self.men[step])):
                yield step
            occupied = [square for square in line if square in self.men]
            if man.upper() == "C" and len(occupied) >= 2 and self.is_enemy(occupied[1]):
                yield occupied[1]

    def legal_turns(self) -> dict[str, tuple[Square, Square]]:
        """Each turn by its name. A flip goes from a square to itself."""
        turns = [(square, square) for square in self.face_down]
        for square in self.men:
            if square not in self.face_down and not self.is_enemy(square):
                turns += [(square, target) for target in self.targets(square)]
        return {square_name(start) + square_name(end): (start, end) for start, end in turns}

    def play(self, start: Square, end: Square) -> bool:
        """Makes a turn, and says whether it was quiet: neither a flip nor a capture."""
        is_quiet = end not in self.men
        if self.is_reds_turn is None:
            self.is_reds_turn = self.men[start].isupper()
        self.face_down.discard(start)
        self.men[end] = self.men.pop(start)
        self.is_reds_turn = not self.is_reds_turn
        return is_quiet

    def fen(self) -> str:
        rows = []
        for rank in reversed(range(4)):
            squares = [(file, rank) for file in range(8)]
            shown = ["X" if square in self.face_down else self.men.get(square) for square in squares]
            runs = [(man, len(list(run))) for man, run in groupby(shown)]
            rows.append("".join(man * length if man else str(length) for man, length in runs))
        hidden = Counter(self.men[square] for square in self.face_down)
        pool = "".join(f"{man}{hidden[man]}" for man in ORDER + ORDER.lower() if hidden[man])
        turn = {None: "-", True: "r", False: "b"}[self.is_reds_turn]
        return f"{'/'.join(rows)} {turn} {pool or '-'} 0 1"
