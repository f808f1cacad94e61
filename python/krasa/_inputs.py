"""From Python's objects to krasa's inputs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import groupby
from typing import Any, Protocol, TypeAlias, cast

from ._native import names_file


class Text(str):
    """A string that is never taken for a file's name. Use it for text from strangers."""

    __slots__ = ()


class Board(Protocol):
    """A `chess.Board`."""

    def board_fen(self) -> str: ...


class Game(Protocol):
    """A `chess.pgn.Game`."""

    def mainline_moves(self) -> object: ...


One: TypeAlias = str | Board | Game
Many: TypeAlias = bytes | os.PathLike[str] | Iterable[One | bytes | os.PathLike[str]]
Given: TypeAlias = dict[str, str | bytes]


def _is_path(item: object) -> bool:
    if isinstance(item, str) and not isinstance(item, Text):
        is_prose = "\n" in item or item.lstrip().startswith(("[", "{", "1.")) or not item.strip()
        return os.path.exists(item) or (not is_prose and names_file(item))
    return isinstance(item, os.PathLike)


def _kind(item: object) -> str:
    kinds = {
        "board": hasattr(item, "board_fen"),
        "game": hasattr(item, "mainline_moves"),
        "path": _is_path(item),
        "text": isinstance(item, str),
        "data": isinstance(item, bytes),
    }
    return next((kind for kind, holds in kinds.items() if holds), "other")


def is_one(source: object) -> bool:
    return _kind(source) in ("board", "game", "text")


def _fen(board: Any) -> str:
    if board.uci_variant != "chess":
        raise ValueError(f"krasa does not play {board.uci_variant}")
    return str(board.fen(shredder=board.chess960))


def given(source: One | Many) -> list[Given]:
    """Boards that follow each other become one text, as do games, so that they are numbered."""
    is_list = _kind(source) == "other" and isinstance(source, Iterable)
    inputs: list[Given] = []
    for kind, items in groupby(cast(Iterable[Any], source if is_list else [source]), _kind):
        if kind == "board":
            inputs.append({"text": "\n".join(map(_fen, items))})
        elif kind == "game":
            inputs.append({"text": "\n\n".join(map(str, items))})
        elif kind == "other":
            raise ValueError(f"an input is text, a path, a board or a game, and not {type(next(items)).__name__}")
        else:
            inputs += [{kind: os.fspath(item)} for item in items]
    return inputs
