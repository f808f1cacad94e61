"""What the commands give."""

from __future__ import annotations

import html
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._native import Command
from ._running import lines


class Result:
    """One object of krasa's JSON, with its fields as attributes. A field that it lacks is `None`."""

    __slots__ = ("_fields", "_line")

    id: str
    index: int | None
    fen: str | None
    legal: bool | None
    posed: dict[str, Any] | None
    zero_position: str | None
    stipulation: str | None
    status: str
    message: str | None
    mate: int | None
    shortest: int | None
    keys: list[str]
    solutions: list[str] | None
    set_play: list[str] | None
    sound: bool | None
    faults: list[str] | None
    intended: int | None
    any_count: bool | None
    asks_set_play: bool | None
    own_keys: list[str] | None
    own_line: list[str] | None
    wrong_keys: dict[str, list[str]] | None
    complete: bool | None
    pv: list[str] | None
    tree: dict[str, Any] | None
    explanation: dict[str, Any] | None
    column: list[str] | None
    evidence: str | None
    engine: str | None
    engine_nodes: int | None
    line: list[str] | None
    assessment: str | None
    variations: list[dict[str, Any]] | None
    last_capture: str | None
    score: float | None
    percentile: int | None
    percentile_among: str | None
    summary: str | None
    idea: str | None
    motifs: dict[str, float] | None
    amounts: dict[str, float] | None
    findings: list[dict[str, Any]] | None
    main_line: list[str] | None
    main_line_score: float | None
    lines: int | None
    scored_lines: int | None
    weights: str | None
    game: int | None
    ply: int | None
    played: bool | None
    outcome: str | None
    lead_up: str | None
    continuation: str | None
    whole: bool | None
    suggestions: list[dict[str, Any]] | None
    twin: str | None
    change: str | None
    duplex: bool | None
    meta: dict[str, Any]
    warnings: list[str] | None
    shard: dict[str, Any] | None

    def __init__(self, line: bytes) -> None:
        self._line = line
        self._fields: dict[str, Any] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The fields that it has."""
        if self._fields is None:
            self._fields = json.loads(self._line)
        return self._fields

    def to_json(self) -> str:
        """The line that the command would print."""
        return self._line.decode()

    @property
    def twins(self) -> list[Result]:
        """The further parts of the problem."""
        return [Result(json.dumps(twin).encode()) for twin in self.to_dict().get("twins", [])]

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Result.__annotations__:
                raise AttributeError(f"a result has no field {name!r}")
            return self.to_dict().get(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Result.__annotations__]

    def __reduce__(self) -> tuple[type[Result], tuple[bytes]]:
        return Result, (self._line,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._line == other._line

    def __hash__(self) -> int:
        return hash(self._line)

    def __repr__(self) -> str:
        shown = ("fen", "stipulation", "status", "message", "keys", "score")
        return f"Result({', '.join(f'{name}={self.to_dict()[name]!r}' for name in shown if name in self.to_dict())})"

    def _repr_svg_(self) -> str | None:
        # Only the diagram is wanted, so the problem gets no time to speak of.
        options = {"format": "svg", "time": 0.05, "no_tables": True}
        run = Command("solve", json.dumps(options)).write([{"data": self._line}])
        return b"\n".join(lines(run, tell=lambda _: None)).decode() if self.fen else None

    def _repr_html_(self) -> str:
        facts = [self.status, " ".join(self.keys), self.score is not None and f"score {self.score:.2f}", self.summary]
        caption = html.escape(" · ".join(str(fact) for fact in [*facts, self.message] if fact))
        return f"<figure>{self._repr_svg_() or ''}<figcaption>{caption}</figcaption></figure>"


@dataclass(frozen=True)
class Fit:
    """Learned weights. `auc` is the share of held-out pairs that they put in the right order.

    `lessons` says in words what was learned, and names the records that now score best.
    """

    toml: str = field(repr=False)
    examples: int
    pairs: int
    auc: float
    starting_auc: float
    caution: float = 0.0
    lessons: str = field(default="", repr=False)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes the weights file, and returns its path, to be given as `weights`."""
        Path(path).write_text(self.toml, encoding="utf-8")
        return Path(path)
