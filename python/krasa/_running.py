"""Turns keywords into flags, and a command's output into lines."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping

from ._native import Command, Run

# A puzzle file can skip millions of records.
_NOTICES_TOLD = 100
# After the first few reads, output gathers for so many seconds: to wake for each result costs a tenth of the speed.
_PROMPT_READS, _PAUSE = 8, 0.01
_NOT_FOR_PYTHON = {"format", "output", "bom", "help"}


class KrasaWarning(UserWarning):
    """What the command line would print on stderr."""


def flags(options: Mapping[str, object]) -> list[str]:
    """`True` is a bare flag, a list repeats it, and a dict gives `key=value` for each entry."""
    words = []
    for name, value in options.items():
        if name in _NOT_FOR_PYTHON:
            raise ValueError(f"`{name}` is for the command line: in Python the results are objects")
        if isinstance(value, Mapping):
            value = [f"{key}={str(v).lower() if isinstance(v, bool) else v}" for key, v in value.items()]
        is_list = isinstance(value, Iterable) and not isinstance(value, str | os.PathLike)
        for item in value if isinstance(value, Iterable) and is_list else [value]:
            if item is not None and item is not False:
                words.append(f"--{name.replace('_', '-')}" + ("" if item is True else f"={item}"))
    return words


def command(name: str, words: list[str]) -> Command:
    return Command(name, [*words, "--format=json"])


def warn(notice: str) -> None:
    warnings.warn(notice.removeprefix("warning: "), KrasaWarning, stacklevel=3)


def lines(run: Run, tell: Callable[[str], object] = warn, must_answer: bool = False) -> Generator[bytes]:
    """With `must_answer`, an input that is faulty throughout is an error. The work stops with the generator."""
    rest, is_in_vain, told, first_fault, reads = b"", None, 0, "", 0
    try:
        while is_in_vain is None:
            if (reads := reads + 1) > _PROMPT_READS:
                time.sleep(_PAUSE)
            output, notices, is_in_vain = run.read()
            first_fault = first_fault or next((text for text in notices if text.startswith("error: ")), "")
            if must_answer and is_in_vain:
                raise ValueError(first_fault.removeprefix("error: "))
            for notice in notices:
                told += 1
                if told <= _NOTICES_TOLD:
                    tell(notice)
            *whole, rest = (rest + output).split(b"\n")
            yield from whole
        if told > _NOTICES_TOLD:
            tell(f"{told - _NOTICES_TOLD} more notices were left out")
    finally:
        run.stop()
