"""`train` with its defaults, beside TF-IDF with an SVM and MiniLM with logistic regression.

    python -m tools.measuring.own_labels [--test] [intents] [unknown] [uiuc] [vietnamese]

Without --test, it scores on data that may steer choices: banking77's dev file, and a tenth of the other training files.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from qa_front import Analyzer
from qa_front.analysis import coarse_of
from qa_front.classification.sentence_encoder import sentence_encoder
from qa_front.files.labelled import Examples
from qa_front.text.normalization import digest
from qa_front.training.labelled import without_accents
from qa_front.training.training_set import TrainingSet
from tools import corpus

Rows = list[corpus.Row]
Answers = list[tuple[str, float]]  # a label and its confidence
System = Callable[[Sequence[str]], Answers]


def ours(rows: Rows, lang: str = "en") -> System:
    started = time.process_time()
    trained = TrainingSet(Examples([r.question for r in rows], [[r.label] for r in rows], []), lang=lang).train()
    tried = ", ".join(f"{name} {100 * share:.1f}" for name, share in trained.accuracies.items())
    print(f"  {len(rows):,} examples in {time.process_time() - started:.0f} s of CPU: {trained.winner} ({tried})")
    analyzer = Analyzer.from_parts([], trained.model)
    return lambda texts: [(analysis.label or "-", analysis.confidence) for analysis in analyzer.analyze_many(texts)]


@cache
def embedded(text: str) -> np.ndarray:
    return sentence_encoder().encode([text])[0]


def minilm(rows: Rows) -> System:
    encoder = FunctionTransformer(lambda texts: np.array(list(map(embedded, texts))))
    model = make_pipeline(encoder, LogisticRegression(C=100, max_iter=1_000))
    model.fit([row.question for row in rows], [row.label for row in rows])
    return lambda texts: list(zip(model.predict(texts), model.predict_proba(texts).max(axis=1), strict=True))


def tfidf(rows: Rows) -> System:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(words, letters), LinearSVC())
    model.fit([row.question for row in rows], [row.label for row in rows])
    return lambda texts: [(label, np.nan) for label in model.predict(texts)]  # it gives no confidence


def calibration_error(right: Sequence[bool], confidences: Sequence[float]) -> float:
    """Over ten bins, in points."""
    bins = np.minimum(10 * np.nan_to_num(confidences), 9).astype(int)
    return 100 * np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(right)


def report(name: str, system: System, rows: Rows) -> None:
    labels, confidences = zip(*system([row.question for row in rows]), strict=True)
    right = [label == row.label for label, row in zip(labels, rows, strict=True)]
    coarse = fmean(coarse_of(label) == coarse_of(row.label) for label, row in zip(labels, rows, strict=True))
    accuracy = f"{100 * coarse:.1f} / " * (":" in rows[0].label) + f"{100 * fmean(right):.1f}"
    error, mean = calibration_error(right, confidences), 100 * fmean(confidences)
    print(f"{name}: {accuracy}; mean confidence {mean:.1f}, calibration error {error:.1f}", flush=True)


def banking(part: str) -> Rows:
    return corpus.labelled(corpus.data_path(f"intents/banking77_{part}.tsv"))


def a_tenth_held_out(rows: Rows) -> tuple[Rows, Rows]:
    return [row for row in rows if digest(row.question) % 10], [row for row in rows if not digest(row.question) % 10]


def intents(test: bool) -> None:
    for size in ("5", "10", "all"):
        for make in (ours, minilm, tfidf):
            report(f"banking77 {size}, {make.__name__}", make(banking(size)), banking("test" if test else "dev"))


def unknown(test: bool) -> None:
    """Confidence on the intents that were left out of training, and on questions about other things."""
    rows, others = banking("test" if test else "dev"), [row.question for row in corpus.uiuc()[:500]]
    for count in (3, 15, 58):
        known = set(random.Random(corpus.SEED).sample(sorted({row.label for row in rows}), count))
        inside, outside = ([row.question for row in rows if (row.label in known) == side] for side in (True, False))
        for make in (ours, minilm):
            system = make([row for row in banking("10") if row.label in known])
            kept, left_out, far = (np.array([c for _, c in system(texts)]) for texts in (inside, outside, others))
            area = roc_auc_score([1] * len(kept) + [0] * len(left_out), [*kept, *left_out])
            shares = " / ".join(f"{100 * fmean(part >= 0.5):.1f}" for part in (kept, left_out, far))
            print(
                f"{count} intents, {make.__name__}: known / left out / off topic at 0.5 or more {shares}; "
                f"mean {kept.mean():.2f} / {left_out.mean():.2f} / {far.mean():.2f}; AUROC {area:.3f}",
                flush=True,
            )


def uiuc(test: bool) -> None:
    training, held = (corpus.uiuc(), corpus.uiuc("TREC_10")) if test else a_tenth_held_out(corpus.uiuc())
    for make in (ours, minilm, tfidf):
        report(f"UIUC, {make.__name__}", make(training), held)


def vietnamese(test: bool) -> None:
    rows = corpus.labelled(corpus.data_path("vietnamese/train.tsv"))
    training, held = (
        (rows, corpus.labelled(corpus.data_path("vietnamese/test.tsv"))) if test else a_tenth_held_out(rows)
    )
    system = ours(training, "vi")
    report("Vietnamese", system, held)
    report("without accents", system, [row._replace(question=without_accents(row.question)) for row in held])


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (intents, unknown, uiuc, vietnamese)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--test", action="store_true")
    arguments = parser.parse_args()
    for chosen in arguments.names or measures:
        measures[chosen](arguments.test)
