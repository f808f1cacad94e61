"""The commands, as functions."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, overload

from ._inputs import Many, One, given, is_one
from ._native import Command
from ._results import Fit, Result
from ._running import command, flags, lines, warn

if TYPE_CHECKING:
    import pandas


def _answer(name: str, source: One | Many, options: dict[str, object]) -> Result | Iterator[Result]:
    run = command(name, flags(options)).write(given(source))
    if not is_one(source):
        # Each result says for itself why it has no answer.
        return map(Result, lines(run, lambda notice: warn(notice) if notice.startswith("warning") else None))
    results = [Result(line) for line in islice(lines(run, lambda _: None), 2)]
    if len(results) != 1:
        raise ValueError("this text has several records: put it in a list" if results else "there is no record")
    if results[0].status == "error":
        raise ValueError(results[0].message)
    for warning in results[0].warnings or []:
        warn(warning)
    return results[0]


@overload
def solve(source: One, /, **options: object) -> Result: ...  # type: ignore[overload-overlap]
@overload
def solve(source: Many, /, **options: object) -> Iterator[Result]: ...
def solve(source: One | Many, /, **options: object) -> Result | Iterator[Result]:
    """Finds every key. A position gives a result; a path or a list gives an iterator of them."""
    return _answer("solve", source, options)


@overload
def score(source: One, /, **options: object) -> Result: ...  # type: ignore[overload-overlap]
@overload
def score(source: Many, /, **options: object) -> Iterator[Result]: ...
def score(source: One | Many, /, **options: object) -> Result | Iterator[Result]:
    """Like `solve`, with the score and its findings."""
    return _answer("score", source, options)


@overload
def improve(source: One, /, **options: object) -> Result: ...  # type: ignore[overload-overlap]
@overload
def improve(source: Many, /, **options: object) -> Iterator[Result]: ...
def improve(source: One | Many, /, **options: object) -> Result | Iterator[Result]:
    """Like `score`, with `suggestions` of sound and better settings."""
    return _answer("improve", source, options)


def rank(source: One | Many, /, **options: object) -> list[Result]:
    """The records that have a score, best first."""
    return list(map(Result, lines(command("rank", flags(options)).write(given(source)), must_answer=True)))


def mine(source: One | Many, /, **options: object) -> Iterator[Result]:
    """The mates in games: in their order, or with `top` the best first."""
    return map(Result, lines(command("mine", flags(options)).write(given(source)), must_answer=True))


def compose(**options: object) -> list[Result]:
    """New problems, best first."""
    return list(map(Result, lines(command("compose", flags(options)).write([]))))


def fit(
    source: One | Many | None = None,
    /,
    *,
    liked: One | Many | None = None,
    disliked: One | Many | None = None,
    published: One | Many | None = None,
    **options: object,
) -> Fit:
    """Learns weights from a source rated by `label`, from `liked` and `disliked`, or from `published` problems."""
    roles = {"-": source, "--liked=-": liked, "--disliked=-": disliked, "--published=-": published}
    learner = Command("fit", [word for word, inputs in roles.items() if inputs is not None] + flags(options))
    ratings = [(source, None), (liked, 1.0), (disliked, 0.0)]
    rated = [(given(inputs), rating) for inputs, rating in ratings if inputs is not None]
    (line,) = lines(learner.fit(rated, None if published is None else given(published)))
    return Fit(**json.loads(line))


def terms(source: One | Many, /, **options: object) -> pandas.DataFrame:
    """A row for each record that has a score: its `id`, `fen` and `score`, and the raw amount of each term."""
    import pandas

    run = command("score", flags({**options, "amounts": True})).write(given(source))
    scored = (row for row in map(json.loads, lines(run, must_answer=True)) if "score" in row)
    rows = {row["index"]: {key: row[key] for key in ("id", "fen", "score")} | row["amounts"] for row in scored}
    return pandas.DataFrame.from_dict(rows, orient="index").fillna(0.0)
