"""What `train --extend` gains on a domain from 50 of its questions, and what it loses on dev.tsv."""

import random
from statistics import fmean

from qa_front import Analyzer
from qa_front.files.labelled import Examples
from qa_front.training.training_set import TrainingSet
from tools import corpus

EXAMPLES = 50
DRAWS = 20


def accuracy(analyzer: Analyzer, rows: list[dict[str, str]]) -> float:
    pairs = zip(analyzer.analyze_many(row["question"] for row in rows), rows, strict=True)
    return 100 * fmean((analysis.label or "-") in row["label"].split("|") for analysis, row in pairs)


def main() -> None:
    dev = [row for row in corpus.read_tsv(corpus.data_path("labelled/dev.tsv")) if row["label"] != "-"]
    shipped = Analyzer()
    print(f"dev.tsv before: {accuracy(shipped, dev):.1f}")
    for domain in ("shop_desk", "devops_desk"):
        rows = corpus.read_tsv(corpus.OWN_DATA / f"{domain}.tsv")
        results = []
        for draw in range(DRAWS):
            random.Random(draw).shuffle(rows)
            given, others = rows[:EXAMPLES], rows[EXAMPLES:]
            examples = Examples([row["question"] for row in given], [[row["label"]] for row in given], [])
            extended = Analyzer.from_parts([], TrainingSet(examples).extend()[0])
            results.append((accuracy(shipped, others), accuracy(extended, others), accuracy(extended, dev)))
        before, after, on_dev = map(fmean, zip(*results, strict=True))
        saved, worst = (after - before) / (100 - before), min(result[2] for result in results)
        print(
            f"{domain}: {before:.1f} -> {after:.1f}, {saved:.0%} fewer errors; dev {on_dev:.1f} (worst {worst:.1f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
