"""Measures `qa-front summarize` through the command itself.

topics [PART]         the agreement of its topics with banking77's hidden labels, beside TF-IDF with k-means
picking SCENARIO      what `train` learns from 100 picked messages, and from 100 at random: fresh, more or extend
memory ROWS...        its peak memory and time, on logs of these sizes
"""

import contextlib
import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from qa_front.cli import app
from tools import corpus

DRAWS = 5
PICKS = 100
LOG_SIZE = 3000
DISTINCT = 8_000  # in the logs for `memory`: the analyzer remembers these, which makes a million rows cheap
NEW_EVERY = 20  # one row in so many is a message never seen before


def run(*arguments: object) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.redirect_stderr(io.StringIO()):
        app(list(map(str, arguments)), standalone_mode=False)
    return output.getvalue()


def save(name: str, rows: list[dict[str, str]], columns: tuple[str, ...] = ("question", "label")) -> str:
    """As JSON Lines, so that row i is on line i + 1."""
    Path(name).write_text("".join(json.dumps({key: row[key] for key in columns}) + "\n" for row in rows), "utf-8")
    return name


def summarize(rows: list[dict[str, str]], *options: object) -> dict:
    return json.loads(run("summarize", save("log.jsonl", rows, ("question",)), "--format", "json", *options))


def banking(part: str) -> list[dict[str, str]]:
    return corpus.read_tsv(corpus.data_path(f"intents/banking77_{part}.tsv"))


def topics(part: str = "test") -> None:
    rows = banking(part)
    labels = [row["label"] for row in rows]
    weights = TfidfVectorizer(sublinear_tf=True).fit_transform(row["question"] for row in rows)
    for name, options in (("default", ()), ("told the number", ("--topics", len(set(labels))))):
        found = summarize(rows, *options)["topics"]
        topic_of = {line - 1: topic["number"] for topic in found for line in topic["lines"]}
        ours = normalized_mutual_info_score(labels, [topic_of[row] for row in range(len(rows))])
        baseline = normalized_mutual_info_score(
            labels, KMeans(len(found), n_init=3, random_state=0).fit_predict(weights)
        )
        print(f"{name}: {len(found)} topics, NMI {ours:.3f}; TF-IDF with k-means {baseline:.3f}", flush=True)


def picking(scenario: str, part: str = "test") -> None:
    """fresh: 77 new labels, from nothing. more: the same, from 5 examples a label. extend: shop_desk, by --extend."""
    start = banking("5") if scenario == "more" else []
    if start:
        run("train", save("start.jsonl", start), "-o", "start")
    results = []
    for draw in range(DRAWS):
        chance = random.Random(draw)
        if scenario == "extend":
            rows = corpus.read_tsv(corpus.OWN_DATA / "shop_desk.tsv")
            chance.shuffle(rows)
            log, test = rows[:250], rows[250:]
        else:
            known = {row["question"] for row in start}
            log = chance.sample([row for row in banking("all") if row["question"] not in known], LOG_SIZE)
            test = banking(part)
        picks = summarize(log, "--pick", PICKS, *("--model", "start") * bool(start))["to_label"]
        accuracies = []
        for chosen in ([log[pick["line"] - 1] for pick in picks], chance.sample(log, PICKS)):
            run("train", save("train.jsonl", start + chosen), "-o", "model", *["--extend"] * (scenario == "extend"))
            result = json.loads(run("evaluate", save("test.jsonl", test), "--model", "model", "--format", "json"))
            accuracies.append(100 * result["accuracy"])
        results.append(accuracies)
        print("draw {}: picked {:.1f}, random {:.1f}".format(draw, *accuracies), flush=True)
    print("mean: picked {:.1f}, random {:.1f}".format(*map(fmean, zip(*results, strict=True))))


def memory(*sizes: str) -> None:
    usual = [row["question"] for row in banking("all")[:DISTINCT]]
    others = [row["question"] for row in corpus.read_tsv(corpus.data_path("unlabelled/questions.tsv"))]
    for size in map(int, sizes):
        chance = random.Random(0)
        with Path("log.csv").open("w", encoding="utf-8", newline="") as file:
            texts = (chance.choice(usual if row % NEW_EVERY else others) for row in range(size))
            csv.writer(file).writerows([text] for text in ("question", *texts))
        command = [sys.executable, "-m", "qa_front", "summarize", "log.csv", "--report", "report.html"]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        seconds, megabytes = usage.ru_utime + usage.ru_stime, Path("log.csv").stat().st_size / 1e6
        print(
            f"{size:,} rows ({megabytes:.0f} MB): {usage.ru_maxrss / 1000:.0f} MB, {seconds:.0f} s of CPU", flush=True
        )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        {"topics": topics, "picking": picking, "memory": memory}[sys.argv[1]](*sys.argv[2:])
