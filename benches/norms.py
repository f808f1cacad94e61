"""Writes weights/norms.json, which `fit --liked` compares with."""

import argparse
import json
from pathlib import Path
from statistics import fmean

import collection
from common import Row, krasa

PROFILES = ["every-motif", "problemist", "tactics"]
# The lengths of mate that each population is made of.
LENGTHS = {"2": [2], "3": [3], "4": [4, 5]}
# The motifs of material, which tell a played mate from a composed one whatever its themes are.
TELLING = ["economy", "mop-up", "win-with-less-material"]
# The amounts of a term are summed up by the means of so many equal parts.
PARTS = 3


def norm(amounts: list[float]) -> list[float]:
    """The share of the amounts that are not 0, and then the mean of each part of those."""
    present = sorted(amount for amount in amounts if amount)
    size = len(present)
    parts = [present[size * part // PARTS : size * (part + 1) // PARTS] for part in range(PARTS)]
    means = [float(f"{fmean(part):.3g}") for part in parts if part]
    return [float(f"{size / len(amounts):.2g}"), *(means if len(set(means)) > 1 else means[:1])]


def population(rows: list[Row]) -> dict[str, list[float]]:
    amounts = [row["amounts"] for row in rows if "amounts" in row]
    found = [term for term in amounts[0] if any(row[term] for row in amounts)]
    return {term: norm([row[term] for row in amounts]) for term in found}


def measure(records: dict[str, dict[str, str]], profile: str) -> str:
    """The norms under one profile as JSON, with a line for each population. `records` are by kind and length."""
    kinds = []
    for kind, by_length in records.items():
        populations = []
        for name, text in by_length.items():
            rows = collection.scored(text, "--weights", profile, "--amounts")
            populations.append(f'"{name}":' + json.dumps(population(rows), separators=(",", ":")))
        kinds.append(f'"{kind}":{{\n' + ",\n".join(populations) + "}")
    _, motifs = krasa("motifs", "--weights", profile)
    ids = [motif["id"] for motif in motifs if profile in motif["profiles"]]
    fields = [f'"profile":"{profile}"', f'"motifs":{json.dumps(ids)}', f'"telling":{json.dumps(TELLING)}']
    return "{" + ",\n".join([*fields, '"kinds":{\n' + ",\n".join(kinds) + "}"]) + "}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    collection.add_problems(parser)
    collection.add_puzzles(parser)
    options = parser.parse_args()
    records: dict[str, dict[str, str]] = {"played": {}, "composed": {}}
    for name, lengths in LENGTHS.items():
        records["played"][name] = collection.as_csv(collection.puzzles(options.puzzles, lengths))
        records["composed"][name] = collection.directmates(options.problems, lengths)
    tables = [measure(records, profile) for profile in PROFILES]
    (Path(__file__).parent.parent / "weights/norms.json").write_text("[" + ",\n".join(tables) + "]\n")


if __name__ == "__main__":
    main()
