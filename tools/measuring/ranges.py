"""How often ranges are right, missed and wrong, and how long they take to find.

python -m tools.measuring.ranges score
python -m tools.measuring.ranges sample QUESTIONS.tsv
python -m tools.measuring.ranges time QUESTIONS.tsv [--duckling PYTHON]
"""

import csv
import json
import math
import random
import re
import subprocess
import time
from collections import Counter
from datetime import date
from pathlib import Path

import typer

from qa_front import Analyzer
from qa_front.ranges.finder import ConstraintFinder

SETS = sorted((Path(__file__).parent.parent / "data" / "ranges").glob("*.jsonl"))
TODAY = date(2026, 3, 18)
# CONSTRAINTS.md accepts a day more or less for these.
ROLLING = re.compile(r"\b(past|previous|preceding|coming|(last|next) (\d+|\w+ \w+s\b)|within)", re.IGNORECASE)
# Run by the Python that has pyduckling-native-phihos. It prints the least CPU time of three passes, for each question.
DUCKLING = """
import json, sys, time
import duckling as d
zones = d.load_time_zones("/usr/share/zoneinfo")
locale = d.parse_locale("EN_US", d.default_locale_lang(d.parse_lang("EN")))
context = d.Context(d.parse_ref_time(zones, "UTC", 1773835200), locale)
kinds = d.parse_dimensions("time number amount-of-money distance duration quantity temperature volume".split())
questions, times = json.load(sys.stdin), []
for _ in range(3):
    start = time.process_time()
    for question in questions:
        d.parse(question, context, kinds, False)
    times.append(time.process_time() - start)
print(min(times) / len(questions))
"""

app = typer.Typer(help=__doc__)


def read_rows(path):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [row | {"today": date.fromisoformat(row["today"])} for row in rows]


def verdict(row, found):
    """`wrong` gives a range that the question does not state; `missed` only leaves one out."""
    slack = bool(ROLLING.search(row["question"]))

    def same_end(a, b):
        if a is None or b is None:
            return a is b
        if isinstance(b, str):
            return abs(date.fromisoformat(a) - date.fromisoformat(b)).days <= slack
        return math.isclose(a, b, rel_tol=1e-3)

    def same(gold, one):
        if gold["kind"] != one.kind or not (same_end(gold["low"], one.low) and same_end(gold["high"], one.high)):
            return False
        return one.kind == "date" or None not in (one.low, one.high) or one.inclusive == gold["inclusive"]

    if not all(any(same(gold, one) for gold in row["want"] + row["may"]) for one in found):
        return "wrong"
    return "right" if all(any(same(gold, one) for one in found) for gold in row["want"]) else "missed"


def shuffled_questions(path, seed):
    with path.open(encoding="utf-8", newline="") as file:
        questions = [row["question"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    questions = questions[1::2]  # the other half was read while the grammar was written
    random.Random(seed).shuffle(questions)
    return questions


@app.command()
def score(failures: bool = False):
    """Percentages for each set in tools/data/ranges."""
    analyzer = Analyzer(encoder=False)
    for path in SETS:
        rows, counts = read_rows(path), Counter()
        for row in rows:
            found = analyzer.analyze(row["question"], today=row["today"]).hints.constraints
            counts[result := verdict(row, found)] += 1
            if failures and result != "right":
                print(result, row["question"], row["want"], found, sep="\t")
        print(path.stem, *(f"{name} {100 * counts[name] / len(rows):.1f}" for name in ("right", "missed", "wrong")))


@app.command()
def sample(questions: Path, size: int = 200, seed: int = 0):
    """Ranges from real questions, to be read."""
    shown = 0
    for analysis in Analyzer(encoder=False).analyze_many(shuffled_questions(questions, seed), today=TODAY):
        for one in analysis.hints.constraints:
            shown += 1
            print(shown, analysis.question, one.text, one.low, one.high, one.unit, one.about, sep="\t")
            if shown == size:
                return


@app.command("time")
def time_it(questions: Path, duckling: Path | None = None):
    """Microseconds of CPU for a question, on the dev set and on real questions with no range."""
    analyzer = Analyzer(encoder=False)
    finder = ConstraintFinder(analyzer.rules.word_lists)
    real = analyzer.reader.read_all(shuffled_questions(questions, 0)[:2000])
    groups = {
        "dev": [row["question"] for row in read_rows(SETS[0])],
        "no range": [reading.raw for reading in real if not finder.find(reading, TODAY)],
    }
    for name, texts in groups.items():
        parsing, finding = [], []
        for _ in range(3):
            start = time.process_time()
            readings = analyzer.reader.read_all(texts)
            parsed = time.process_time()
            for reading in readings:
                finder.find(reading, TODAY)
            parsing.append((parsed - start) / len(texts))
            finding.append((time.process_time() - parsed) / len(texts))
        print(f"{name}: ranges {1e6 * min(finding):.0f}, the shared parse {1e6 * min(parsing):.0f}")
        if duckling:
            run = subprocess.run(
                [duckling, "-c", DUCKLING], input=json.dumps(texts), text=True, stdout=subprocess.PIPE, check=True
            )
            print(f"{name}: Duckling {1e6 * float(run.stdout):.0f}")


if __name__ == "__main__":
    app()
