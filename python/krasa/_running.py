"""Builds a command from keywords, and reads its output as lines."""

from __future__ import annotations

import json
import os
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from ._native import Command, Run

# A puzzle file can skip millions of records.
_MAX_NOTICES = 100
# After the first few reads, output gathers for a moment: to wake for each result costs a tenth of the speed.
_READS_WITHOUT_PAUSE = 8
_PAUSE_SECONDS = 0.01
_NOT_FOR_PYTHON = {"format", "output", "bom", "help"}

Options: TypeAlias = dict[str, bool | str | list[bool | str]]


class KrasaWarning(UserWarning):
    """What the command line would print on stderr."""


class Notice(NamedTuple):
    """Something that a run has to tell. A record is "faulty" if it cannot be read."""

    kind: Literal["warning", "faulty", "unanswered"]
    heading: str
    text: str

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}"


def _plain(value: object) -> bool | str:
    """krasa reads a number or a path from its text."""
    return value if isinstance(value, bool) else str(value)


def to_options(keywords: Mapping[str, object]) -> Options:
    """The keywords that are set, as JSON can hold them. A dict becomes a list of `key=value`."""
    options: Options = {}
    for name, value in keywords.items():
        if name in _NOT_FOR_PYTHON:
            raise ValueError(f"`{name}` is for the command line: in Python the results are objects")
        if value is None or value is False:
            continue
        if isinstance(value, Mapping):
            options[name] = [f"{key}={json.dumps(v) if isinstance(v, bool) else v}" for key, v in value.items()]
        elif isinstance(value, Iterable) and not isinstance(value, str | os.PathLike):
            options[name] = [_plain(item) for item in value if item is not None]
        else:
            options[name] = _plain(value)
    return options


def command(name: str, options: Options, output_format: str = "json") -> Command:
    """The command with this name, set to write this format."""
    return Command(name, json.dumps({**options, "format": output_format}))


def warn(text: str) -> None:
    warnings.warn(text, KrasaWarning, stacklevel=4)


def warn_of(notice: Notice) -> None:
    """Gives a notice as a `KrasaWarning`."""
    warn(notice.text if notice.kind == "warning" else str(notice))


def lines(run: Run, tell: Callable[[Notice], object] = warn_of, must_answer: bool = False) -> Generator[bytes]:
    """The lines of a run's output. Its notices go to `tell`, and the work stops with the generator.

    With `must_answer`, an input that is faulty throughout is an error.
    """
    unfinished_line = b""
    first_fault = ""
    notice_count = 0
    read_count = 0
    has_ended = False
    try:
        while not has_ended:
            read_count += 1
            if read_count > _READS_WITHOUT_PAUSE:
                time.sleep(_PAUSE_SECONDS)
            update = run.read()
            has_ended = update["has_ended"]
            notices = [Notice(**fields) for fields in update["notices"]]
            first_fault = first_fault or next((notice.text for notice in notices if notice.kind == "faulty"), "")
            if must_answer and update["all_failed"]:
                raise ValueError(first_fault)
            for notice in notices:
                notice_count += 1
                if notice_count <= _MAX_NOTICES:
                    tell(notice)
            *whole_lines, unfinished_line = (unfinished_line + update["output"]).split(b"\n")
            yield from whole_lines
        if notice_count > _MAX_NOTICES:
            tell(Notice("unanswered", "note", f"{notice_count - _MAX_NOTICES} more notices were left out"))
    finally:
        run.stop()
