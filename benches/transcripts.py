"""Replays transcripts of the dark chess tournaments' client, and counts the commands that krasa refuses.

    python3 benches/transcripts.py FOLDER

FOLDER is `boards` in github.com/Splend1d/darkchess. In a transcript, a line that starts with `>>` is
the answer of the engine that played. The clocks are shortened, so that a move takes a millisecond.
"""

import re
import sys
from pathlib import Path

from common import KRASA, timed


def refusals(transcript: Path) -> list[str]:
    """The commands of one transcript that get no answer or a refusal."""
    lines = transcript.read_text().splitlines()
    commands = [line for line in lines if line.strip() and not line.startswith(">>")]
    hurried = [re.sub(r"(time_\w+( [a-z]+)?) \d+", r"\1 50", command) for command in commands]
    _, output = timed([KRASA, "banqi", "mgtp", "--no-tables"], "\n".join(hurried) + "\n")
    answers = output.splitlines()
    answers += [""] * (len(commands) - len(answers))
    pairs = zip(commands, answers, strict=True)
    return [f"{command}: {answer}" for command, answer in pairs if answer.split()[:1] != ["=" + command.split()[0]]]


def main() -> int:
    transcripts = sorted(Path(sys.argv[1]).rglob("*.command"))
    refused = [f"{transcript}: {refusal}" for transcript in transcripts for refusal in refusals(transcript)]
    print(*refused, f"{len(transcripts)} transcripts, {len(refused)} commands refused", sep="\n")
    return int(bool(refused) or not transcripts)


if __name__ == "__main__":
    sys.exit(main())
