"""The commands, as functions.

Each keyword is an option of the command, and `None` leaves it at krasa's default. Other keywords go to `**more`:
type checkers refuse them, and at run time krasa takes an option's other spellings and refuses the rest.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Concatenate, NoReturn, ParamSpec, Protocol, TypeAlias, cast, overload

from ._inputs import Many, One, given, is_one
from ._results import Fit, Result
from ._running import Notice, Options, command, lines, to_options, warn, warn_of

if TYPE_CHECKING:
    import pandas

Words: TypeAlias = str | Iterable[str]
Weights: TypeAlias = str | os.PathLike[str]
Program: TypeAlias = str | os.PathLike[str]
Changes: TypeAlias = Mapping[str, float | bool | str] | Words

_Keywords = ParamSpec("_Keywords")
# The arguments that are inputs, and not options.
_INPUTS = {"source", "known", "liked", "disliked", "published"}


class _OneOrMany(Protocol[_Keywords]):
    """A function that gives a result for one position, and an iterator for a file or a list."""

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, source: One, /, *args: _Keywords.args, **kwargs: _Keywords.kwargs
    ) -> Result: ...
    @overload
    def __call__(self, source: Many, /, *args: _Keywords.args, **kwargs: _Keywords.kwargs) -> Iterator[Result]: ...


def _one_or_many(
    function: Callable[Concatenate[One | Many, _Keywords], Result | Iterator[Result]],
) -> _OneOrMany[_Keywords]:
    """Tells type checkers which result goes with which source. It does nothing at run time."""
    return cast("_OneOrMany[_Keywords]", function)


def _options(arguments: dict[str, Any]) -> Options:
    """The options among a function's arguments, which are its `locals()` before it sets any."""
    keywords = {name.removesuffix("_"): value for name, value in arguments.items() if name not in _INPUTS}
    more = keywords.pop("more")
    return to_options(keywords | more)


def _warn_of_warnings(notice: Notice) -> None:
    """Passes over records with no answer, since each result says why for itself."""
    if notice.kind == "warning":
        warn_of(notice)


def _answer(name: str, source: One | Many, options: Options) -> Result | Iterator[Result]:
    """Runs a command that gives a result for each record. A single record that is faulty is an error."""
    run = command(name, options).write(given(source))
    if not is_one(source):
        return map(Result, lines(run, _warn_of_warnings))
    results = [Result(line) for line in islice(lines(run, lambda _: None), 2)]
    if len(results) != 1:
        raise ValueError("this text has several records: put it in a list" if results else "there is no record")
    (result,) = results
    if result.status == "error":
        raise ValueError(result.message)
    for warning in result.warnings or []:
        warn(warning)
    return result


@_one_or_many
def solve(
    source: One | Many,
    /,
    *,
    tree: bool = False,
    all_defences: bool = False,
    column: bool = False,
    first: bool = False,
    unsound: bool = False,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Result | Iterator[Result]:
    """Finds every key. A position gives a result; a path or a list gives an iterator of them."""
    return _answer("solve", source, _options(locals()))


@_one_or_many
def score(
    source: One | Many,
    /,
    *,
    line: str | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Result | Iterator[Result]:
    """Like `solve`, with the score and its findings."""
    return _answer("score", source, _options(locals()))


@_one_or_many
def explain(
    source: One | Many,
    /,
    *,
    line: str | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Result | Iterator[Result]:
    """Like `score` by the weights that suit each record, with its `column` and its `explanation`."""
    return _answer("explain", source, _options(locals()))


@_one_or_many
def improve(
    source: One | Many,
    /,
    *,
    any_key: bool = False,
    any_play: bool = False,
    keep: Words | None = None,
    motif: Words | None = None,
    forbid: Words | None = None,
    seconds: float | None = None,
    candidates: int | None = None,
    seed: int | None = None,
    top: int | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Result | Iterator[Result]:
    """Like `score`, with `suggestions` of sound and better settings."""
    return _answer("improve", source, _options(locals()))


def rank(
    source: One | Many,
    /,
    *,
    top: int | None = None,
    min_score: float | None = None,
    motif: Words | None = None,
    without: Words | None = None,
    where: str | None = None,
    played: bool = False,
    outcome: Words | None = None,
    player: Words | None = None,
    one_key: bool = False,
    variety: int | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> list[Result]:
    """The records that have a score, best first."""
    run = command("rank", _options(locals())).write(given(source))
    return list(map(Result, lines(run, must_answer=True)))


def mine(
    source: One | Many,
    /,
    *,
    whole: bool = False,
    every_mate: bool = False,
    top: int | None = None,
    min_score: float | None = None,
    motif: Words | None = None,
    without: Words | None = None,
    where: str | None = None,
    played: bool = False,
    outcome: Words | None = None,
    player: Words | None = None,
    one_key: bool = False,
    variety: int | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Iterator[Result]:
    """The mates or, under `brilliancy`, the combinations in games: in their order, or with `top` the best first."""
    run = command("mine", _options(locals())).write(given(source))
    return map(Result, lines(run, must_answer=True))


def annotate(
    source: One | Many,
    /,
    *,
    whole: bool = False,
    every_mate: bool = False,
    min_score: float | None = None,
    motif: Words | None = None,
    without: Words | None = None,
    where: str | None = None,
    played: bool = False,
    outcome: Words | None = None,
    player: Words | None = None,
    one_key: bool = False,
    weights: Weights | None = None,
    set: Changes | None = None,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> str:
    """The games as PGN, with marks, variations and comments added. The weights are `brilliancy` by default."""
    job = command("mine", {**_options(locals()), "annotate": True}, "pgn")
    return b"\n".join(lines(job.write(given(source)), must_answer=True)).decode() + "\n"


def compose(
    *,
    motif: Words | None = None,
    max_men: int | None = None,
    min_men: int | None = None,
    men: str | None = None,
    promoted: bool = False,
    from_: str | None = None,
    play: Words | None = None,
    forbid: Words | None = None,
    shift: bool = False,
    parts: int | None = None,
    known: One | Many | None = None,
    seconds: float | None = None,
    candidates: int | None = None,
    seed: int | None = None,
    top: int | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    amounts: bool = False,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> list[Result]:
    """New problems, best first. Those that are like a `known` problem are left out.

    `from_` is the command line's `--from`. If nothing is found, a warning gives the nearest setting.
    """
    run = command("compose", _options(locals())).write([], None if known is None else given(known))
    return list(map(Result, lines(run)))


def fit(
    source: One | Many | None = None,
    /,
    *,
    liked: One | Many | None = None,
    disliked: One | Many | None = None,
    published: One | Many | None = None,
    label: str | None = None,
    liked_values: Words | None = None,
    disliked_values: Words | None = None,
    group: Words | None = None,
    norms: str | None = None,
    caution: float | None = None,
    keep_signs: bool = False,
    weights: Weights | None = None,
    set: Changes | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> Fit:
    """Learns weights from a source rated by `label`, from `liked` ones, or from `published` problems.

    Liked records are compared with the `disliked` ones or the source, or else with the norms of ordinary mates.
    """
    learner = command("fit", _options(locals()))
    examples = [None if inputs is None else given(inputs) for inputs in (source, liked, disliked, published)]
    (line,) = lines(learner.fit(*examples))
    return Fit(**json.loads(line))


def terms(
    source: One | Many,
    /,
    *,
    line: str | None = None,
    weights: Weights | None = None,
    set: Changes | None = None,
    shard: str | None = None,
    mate: int | None = None,
    stipulation: str | None = None,
    max_mate: int | None = None,
    twin: Words | None = None,
    duplex: bool = False,
    solutions: int | None = None,
    input_letters: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    time: float | str | None = None,
    max_lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    no_tables: bool = False,
    engine: Program | None = None,
    engine_nodes: int | None = None,
    engine_option: Changes | None = None,
    **more: NoReturn,
) -> pandas.DataFrame:
    """A row for each record that has a score: its `id`, `fen` and `score`, and the raw amount of each term."""
    run = command("score", {**_options(locals()), "amounts": True}).write(given(source))
    import pandas

    scored = (row for row in map(json.loads, lines(run, must_answer=True)) if "score" in row)
    rows = {row["index"]: {key: row[key] for key in ("id", "fen", "score")} | row["amounts"] for row in scored}
    return pandas.DataFrame.from_dict(rows, orient="index").fillna(0.0)
