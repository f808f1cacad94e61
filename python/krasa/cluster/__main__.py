"""The command `python -m krasa.cluster`."""

import argparse
import os
import sys
from pathlib import Path

from .._running import Options
from . import _FOLDER, _PART_SIZE, _gather, _spread


class _File(os.PathLike[str]):
    """A file's name as it was typed. `Path` would turn `s3://` into `s3:/`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __fspath__(self) -> str:
        return self._name


def _to_options(words: list[str]) -> Options:
    """Turns `--name=value`, `--name value` and a bare `--name` into options. A name may be repeated."""
    values: dict[str, list[bool | str]] = {}
    awaits_value: list[bool | str] | None = None
    for word in words:
        if word.startswith("--"):
            name, equals, value = word.removeprefix("--").partition("=")
            items = values.setdefault(name.replace("-", "_"), [])
            items.append(value if equals else True)
            awaits_value = None if equals else items
        elif awaits_value is not None:
            awaits_value[-1] = word
            awaits_value = None
        else:
            raise ValueError(f"unexpected argument `{word}`: the files come before krasa's flags")
    return dict(values)


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m krasa.cluster",
        description="Mines or ranks on Dask, and prints JSON. Other flags, after the files, are those of krasa.",
        allow_abbrev=False,
    )
    parser.add_argument("command", choices=["mine", "rank"])
    parser.add_argument("files", nargs="+", type=_File)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="without it, a local cluster is started")
    parser.add_argument("--parts", metavar="FOLDER", type=Path, default=_FOLDER, help="where finished parts are kept")
    parser.add_argument("--part-size", metavar="N", type=int, default=_PART_SIZE, help="the records of a part")
    arguments, words = parser.parse_known_args()
    try:
        if any(word.split("=")[0] in ("-o", "--output", "--format") for word in words):
            raise ValueError("this prints JSON; give that to `krasa rank` for another format")
        name = arguments.command
        options = _to_options(words)
        paths = _spread(name, arguments.files, options, arguments.scheduler, arguments.parts, arguments.part_size)
        for line in _gather(name, paths, options, lambda notice: print(notice, file=sys.stderr)):
            sys.stdout.buffer.write(line + b"\n")
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"interrupted; the same command goes on from what is in {arguments.parts}", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
