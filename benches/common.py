"""What the benchmarks share. They need python-chess and a release build."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

Row = dict[str, Any]
KRASA = os.environ.get("KRASA", str(Path(__file__).parent.parent / "target/release/krasa"))


def timed(command: list[str], text: str | None = None) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return time.perf_counter() - start, done.stdout


def krasa(*arguments: object, text: str | None = None) -> tuple[float, list[Row]]:
    """The seconds that a command takes, and its JSON."""
    seconds, output = timed([KRASA, *map(str, arguments), "--format", "json"], text)
    return seconds, [json.loads(line) for line in output.splitlines()]
