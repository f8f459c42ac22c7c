"""Whether every row and character survives the installed `qa-front classify`.

    python -m tools.measuring.round_trip FILE.tsv...

Each file, which has no quoting, is saved as CSV with line breaks added inside its cells.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

_BREAK_SHARE = 0.1  # of spaces; most messages then get a break


def with_breaks(cell: str, chance: random.Random) -> str:
    breaks = ("\n", "\r\n", ",\n", "\n\n", "\r")
    return "".join(chance.choice(breaks) if c == " " and chance.random() < _BREAK_SHARE else c for c in cell)


def measure(source: Path, saved: Path) -> str:
    chance = random.Random(0)
    header, *lines = (line.split("\t") for line in source.read_text("utf-8").removesuffix("\n").split("\n"))
    rows = [[with_breaks(cell, chance) for cell in line] for line in lines]
    with saved.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    done = subprocess.run(["qa-front", "classify", "-i", saved, "--format", "jsonl"], stdout=subprocess.PIPE)
    results = map(json.loads, done.stdout.splitlines())
    back = [[result.get(f"input_{name}", result[name]) for name in header] for result in results]
    intact = sum(before == after for before, after in zip(rows, back, strict=False))
    return f"{source.name}: {len(rows):,} rows in, {len(back):,} out, {intact:,} intact, status {done.returncode}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:]:
            print(measure(Path(name), Path(folder, "saved.csv")))
