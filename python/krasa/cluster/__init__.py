"""Mines and ranks on a Dask cluster. As a command: `python -m krasa.cluster mine FILE... [flags]`.

This process reads the input once and cuts it into parts. A worker gets only the parts that it works on.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from pathlib import Path

from .. import _native
from .._inputs import Given, Many, One, given
from .._results import Result
from .._running import Notice, Options, command, lines, to_options, warn_of

try:
    from distributed import Client, KilledWorker, LocalCluster, as_completed
except ImportError as error:
    raise ImportError("krasa.cluster needs Dask: install krasa with its extra, as in './python[dask]'") from error

__all__ = ["mine", "rank"]

_PART_SIZE = 2000
_FOLDER = "krasa-parts"
# For each thread of the cluster, so that none waits for its next part.
_PARTS_UNDER_WAY = 2
# How often a part that fails is tried again. Dask counts the deaths of workers by itself.
_RETRIES = 2


def _shortlist(options: Options) -> Options:
    """The options that choose the best entries, which must be applied again when parts are merged."""
    return {name: options[name] for name in ("top", "variety") if name in options}


def _best(inputs: list[Given], options: Options, tell: Callable[[Notice], object]) -> Iterator[bytes]:
    """Merges entries that have been scored, best first."""
    return lines(command("rank", _shortlist(options)).write(inputs), tell)


def _work(name: str, options: Options, version: str, weights: str, part: bytes) -> tuple[list[bytes], list[Notice]]:
    """One part's entries and notices. This runs on a worker, with one thread unless the options name more.

    `weights` is the whole profile with its scripts, so the worker needs none of the user's files.
    """
    if version != _native.VERSION:
        raise ValueError("a worker has another version of krasa")
    notices: list[Notice] = []
    with tempfile.TemporaryDirectory() as folder:
        own_options: Options = {"threads": "1", **options}
        if "weights" in options:
            path = Path(folder, "weights.toml")
            path.write_text(weights, encoding="utf-8")
            own_options["weights"] = str(path)
        entries = list(lines(command(name, own_options).write_part(part), notices.append))
    if entries and _shortlist(options):
        entries = list(_best([{"data": b"\n".join(entries)}], options, notices.append))
    return entries, notices


def _save_part(path: Path, entries: list[bytes], notices: list[Notice]) -> None:
    """Writes a part's files. It counts as done once the file of its entries has been renamed."""
    if notices:
        path.with_suffix(".notices").write_text(json.dumps(notices))
    unfinished = path.with_suffix(f".{os.getpid()}")
    with unfinished.open("wb") as file:
        file.writelines(entry + b"\n" for entry in entries)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def _local_inputs(source: One | Many) -> list[Given]:
    """The inputs, none of which may be a URL such as `s3://bucket/games.pgn`."""
    inputs = given(source)
    for item in inputs:
        location = str(item.get("path", item.get("text", "")))
        if re.match(r"[A-Za-z][\w+.-]+:/", location) and not os.path.exists(location):
            raise ValueError(f"cannot open {location}: only local files are read; download it, or mount its store")
    return inputs


def _spread(name: str, source: One | Many, options: Options, where: str | None, folder: Path, size: int) -> list[Path]:
    """Works on the parts that the folder lacks, and returns the files of all of them."""
    if size < 1:
        raise ValueError("a part has at least one record")
    job = command(name, options)
    if options.get("annotate"):
        raise ValueError("a cluster gives entries, not games: annotate with `krasa mine`, and `--shard` if need be")
    parts = job.cut(_local_inputs(source), size)
    setup = (_native.VERSION, job.weights)
    paths = []
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        local = {"host": "127.0.0.1", "threads_per_worker": 1, "dashboard_address": None}
        address = where or stack.enter_context(LocalCluster(**local))  # type: ignore[no-untyped-call]
        client = stack.enter_context(Client(address, set_as_default=False))  # type: ignore[no-untyped-call]
        under_way = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
        files: dict[object, Path] = {}

        def keep_until(count: int) -> None:
            while len(files) > count:
                future = next(under_way)
                try:
                    entries, notices = future.result()
                except (KilledWorker, CancelledError) as error:
                    cause = "workers kept dying on one part, or the cluster was lost"
                    raise OSError(f"{cause}; the same command goes on from what is in {folder}") from error
                _save_part(files.pop(future.key), entries, notices)

        for part in parts:
            # A file is named by all that its content depends on, so a changed run never takes it for its own.
            digest = hashlib.sha256(json.dumps([name, options, "".join(setup)]).encode() + part).hexdigest()[:32]
            paths.append(folder / f"{digest}.jsonl")
            if not paths[-1].exists():
                future = client.submit(_work, name, options, *setup, part, key=f"{name}-{digest}", retries=_RETRIES)
                files[future.key] = paths[-1]
                under_way.add(future)  # type: ignore[no-untyped-call]
                keep_until(_PARTS_UNDER_WAY * max(1, sum(client.nthreads().values())))
        keep_until(0)
    return paths


def _gather(name: str, paths: list[Path], options: Options, tell: Callable[[Notice], object]) -> Iterator[bytes]:
    """Tells the notices of the finished parts, and gives their entries as one run would."""
    for noted in filter(Path.exists, (path.with_suffix(".notices") for path in paths)):
        for notice in json.loads(noted.read_text()):
            tell(Notice(*notice))
    if name == "rank" or _shortlist(options):
        yield from _best([{"path": str(path)} for path in paths if path.stat().st_size], options, tell)
    else:
        for path in paths:
            yield from path.read_bytes().splitlines()


def mine(
    source: One | Many,
    /,
    scheduler: str | None = None,
    *,
    parts: str | os.PathLike[str] = _FOLDER,
    part_size: int = _PART_SIZE,
    **keywords: object,
) -> Iterator[Result]:
    """Like `krasa.mine`. With no scheduler's address it starts a local cluster. Finished parts stay in `parts`."""
    options = to_options(keywords)
    paths = _spread("mine", source, options, scheduler, Path(parts), part_size)
    return map(Result, _gather("mine", paths, options, warn_of))


def rank(
    source: One | Many,
    /,
    scheduler: str | None = None,
    *,
    parts: str | os.PathLike[str] = _FOLDER,
    part_size: int = _PART_SIZE,
    **keywords: object,
) -> list[Result]:
    """Like `krasa.rank`, in the way of `mine`."""
    options = to_options(keywords)
    paths = _spread("rank", source, options, scheduler, Path(parts), part_size)
    return list(map(Result, _gather("rank", paths, options, warn_of)))
