"""What `train --extend` gains on a domain from a few of its questions, and what it does to other questions."""

import argparse
import random
from statistics import fmean

from qa_front import Analyzer
from qa_front.classification.card import ExtensionCard
from qa_front.classification.extension import Extension
from qa_front.reading import Reading
from tools import corpus
from tools.measuring.own_labels import calibration_error


def scored(analyzer: Analyzer, pairs: list[tuple[corpus.Row, Reading]]) -> tuple[float, float, float]:
    """Accuracy, calibration error, and the share of answers with a confidence of 0.9 or more."""
    decisions = analyzer.classifier.decide([reading for _, reading in pairs])
    right = [d.labels[0] in row.label.split("|") for d, (row, _) in zip(decisions, pairs, strict=True)]
    confidences = [decision.probabilities[0] for decision in decisions]
    return 100 * fmean(right), calibration_error(right, confidences), 100 * fmean(c >= 0.9 for c in confidences)


def main(examples: int, draws: int) -> None:
    shipped = Analyzer()

    def read(rows: list[corpus.Row]) -> list[tuple[corpus.Row, Reading]]:
        return list(zip(rows, shipped.reader.read_all([row.question for row in rows]), strict=True))

    dev = read([row for row in corpus.labelled(corpus.data_path("labelled/dev.tsv")) if row.label != "-"])
    print("dev.tsv before: {:.1f}, calibration error {:.1f}, {:.0f}% at 0.9 or more".format(*scored(shipped, dev)))
    for domain in ("shop_desk", "devops_desk"):
        pairs, results = read(corpus.labelled(corpus.OWN_DATA / f"{domain}.tsv")), []
        for draw in range(draws):
            random.Random(draw).shuffle(pairs)
            card = ExtensionCard(examples=[(row.question, row.label) for row, _ in pairs[:examples]])
            extended, others = Analyzer.from_parts([], Extension(card)), pairs[examples:]
            results.append((scored(shipped, others)[0], *scored(extended, others)[:2], *scored(extended, dev)))
        before, after, error, on_dev, dev_error, sure = map(fmean, zip(*results, strict=True))
        saved, worst = (after - before) / (100 - before), min(result[3] for result in results)
        print(
            f"{domain}: {before:.1f} -> {after:.1f}, {saved:.0%} fewer errors, calibration error {error:.1f}; "
            f"dev {on_dev:.1f} (worst {worst:.1f}), calibration error {dev_error:.1f}, {sure:.0f}% at 0.9 or more",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=50)
    parser.add_argument("--draws", type=int, default=20)
    main(**vars(parser.parse_args()))
