"""The command `python -m krasa.cluster`."""

import argparse
import sys
from pathlib import Path

from . import _FOLDER, _PART_SIZE, _gather, _spread


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m krasa.cluster",
        description="Mines or ranks on Dask, and prints JSON. Other flags, after the files, are those of krasa.",
        allow_abbrev=False,
    )
    parser.add_argument("command", choices=["mine", "rank"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="without it, a local cluster is started")
    parser.add_argument("--parts", metavar="FOLDER", type=Path, default=_FOLDER, help="where finished parts are kept")
    parser.add_argument("--part-size", metavar="N", type=int, default=_PART_SIZE, help="the records of a part")
    options, words = parser.parse_known_args()
    try:
        if any(word.split("=")[0] in ("-o", "--output", "--format") for word in words):
            raise ValueError("this prints JSON; give that to `krasa rank` for another format")
        paths = _spread(options.command, options.files, words, options.scheduler, options.parts, options.part_size)
        for line in _gather(options.command, paths, words, lambda notice: print(notice, file=sys.stderr)):
            sys.stdout.buffer.write(line + b"\n")
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"interrupted; the same command goes on from what is in {options.parts}", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
