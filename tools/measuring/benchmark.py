"""Times us, the peer and TF-IDF on one core in one run, and plots accuracy against speed."""

import gc
import multiprocessing
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, median

from tools import corpus
from tools.measuring import systems
from tools.measuring.accuracy import hits

ROUNDS = 9
WARM_UP = 2_000  # other questions
_WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; "  # spaCy imports it if the rebuild extra is there
PUBLISHED = "Xenova/all-MiniLM-L6-v2"  # the usual export of the peer; it has no labels, so it is only timed


def one_round(make: Callable[[], systems.Classify], warm_up: list[str], questions: list[str], singles: list[str]):
    """Runs in a new process, so that no cache has seen the questions."""
    classify = make()
    classify(warm_up)
    gc.collect()  # else the full collection that loading has made due falls into some rounds and not others
    started = time.perf_counter()
    labels = list(classify(questions))
    speed, waits = len(questions) / (time.perf_counter() - started), []
    for question in singles:
        started = time.perf_counter()
        classify([question])
        waits.append(time.perf_counter() - started)
    return speed, 1000 * median(waits), labels


def start_up(code: str) -> str:
    report = "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    seconds = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        kilobytes = subprocess.check_output([sys.executable, "-c", _WITHOUT_TORCH + code + report]).split()[-1]
        seconds.append(time.perf_counter() - started)
    return f"{median(seconds):.2f} s, {int(kilobytes) / 1024:.0f} MB: {code}"


def contenders() -> dict[str, Callable[[], systems.Classify]]:
    from huggingface_hub import hf_hub_download

    labels, uiuc = corpus.labels(), corpus.uiuc()
    published = [Path(hf_hub_download(PUBLISHED, name)) for name in ("onnx/model_quantized.onnx", "tokenizer.json")]

    return {
        "qa-front": partial(systems.ours, encoder=True),
        "qa-front, no encoder": partial(systems.ours, encoder=False),
        "MiniLM on UIUC": partial(systems.trained_peer, "peer_uiuc", 8),
        "MiniLM on our labelled data": partial(systems.trained_peer, "peer_same_data", 8),
        "TF-IDF + SVM on UIUC": partial(systems.tfidf, [row.question for row in uiuc], [row.label for row in uiuc]),
        **{f"MiniLM, published export, batches of {n}": partial(systems.peer, *published, labels, n) for n in (16,)},
    }


def plot(points: dict[str, tuple[float, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for (name, point), marker in zip(points.items(), "oDs^v", strict=True):
        colour = "#1f5bc0" if name.startswith("qa-front") else "#8a93a3"
        axes.scatter(*point, s=60, marker=marker, color=colour, label=name, zorder=2)
    axes.legend()
    axes.set(xscale="log", xlabel="questions a second, on one core", ylabel="fine accuracy on dev.tsv (%)")
    axes.margins(0.16, 0.1)
    axes.grid(alpha=0.3)
    figure.savefig(corpus.ROOT / "docs" / "accuracy_and_speed.png", dpi=110)


def compare(folder: str, training: str) -> dict[str, tuple[float, float]]:
    """Prints the speeds on a dev file, and gives each system's speed and accuracy."""
    dev = corpus.labelled(corpus.data_path(f"{folder}/dev.tsv"))
    others = [row.question for row in corpus.labelled(corpus.data_path(f"{folder}/{training}"))]
    random.Random(corpus.SEED).shuffle(others)
    inputs = others[:WARM_UP], [row.question for row in dev], others[-500:]
    makers = contenders()
    results: dict[str, list] = {name: [] for name in makers}
    for _ in range(ROUNDS):
        for name, make in makers.items():
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                results[name].append(pool.apply(one_round, (make, *inputs)))
    best_peer = max(median(speed for speed, *_ in rounds) for name, rounds in results.items() if "MiniLM" in name)
    points = {}
    print(f"| {folder}/dev.tsv | Questions a second (range) | Against the fastest peer | One question, ms |")
    for name, rounds in results.items():
        speeds, waits, labels = zip(*rounds, strict=True)
        spread = f"{median(speeds):,.0f} ({min(speeds):,.0f} to {max(speeds):,.0f})"
        print(f"| {name} | {spread} | {median(speeds) / best_peer:.2f}× | {median(waits):.2f} |")
        if "published" not in name:
            _, right = hits(dev, labels[0])
            points[name] = (best_peer if "MiniLM" in name else median(speeds), 100 * fmean(right))
    return points


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    plot(compare("labelled", "public_train.tsv"))
    compare("messages", "train.tsv")
    print(start_up("import qa_front; qa_front.analyze('What is it?')"))
    print(start_up("import spacy"))


if __name__ == "__main__":
    main()
