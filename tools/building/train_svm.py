"""Trains the shipped SVM on labelled and teacher-labelled messages, and calibrates it together with the encoders."""

import json
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat
from zlib import crc32

import numpy as np

from qa_front.analysis import FORMS, NEEDS, NO_LABEL
from qa_front.classification.encoder import ENCODERS
from qa_front.classification.features import Featurizer
from qa_front.classification.linear import softmax
from qa_front.classification.message_features import MARK_TERM
from qa_front.classification.shipped_model import ARRAYS, ASKS, CARD, ShippedCard, Step, shipped_model, task_columns
from qa_front.classification.shipped_svm import WEIGHT_UNIT, ShippedSVM
from qa_front.classification.term_index import TermIndex
from qa_front.reading import Reading
from qa_front.text.normalization import digest
from qa_front.training.learners import linear_weights
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe
from qa_front.training.train import calibrate
from tools import corpus
from tools.building.noise import Noise

FEATURES = "unigrams bigrams edges patterns tags shapes head hypernyms clusters syntax context clauses parts mark"
RECIPE = Recipe(features=tuple(FEATURES.split()), cost=0.035)
TASKS = (corpus.labels(), FORMS, NEEDS, ASKS)
NOISY_ONE_IN = 8
REAL_MESSAGE_WEIGHT = 2  # else the many model-written ones set the tone
# For each step. On the calibration texts and the dev files, higher ones gain next to nothing.
CLOSE_CALLS = (0.85, 0.98), (0.55, 0.7), (0, 0)
WEAKEST_TERM = 0.05  # weaker terms change no decision, and are most of the file


def targets(rows: Sequence[corpus.Row], readings: Sequence[Reading]) -> np.ndarray:
    """For each row and task, the number of the right value; -1 where it is unknown or does not matter."""
    given = (
        (row.label, row.form, row.need, corpus.one_or_several(row) if reading.question.parts else "")
        for row, reading in zip(rows, readings, strict=True)
    )
    return np.array([[task.index(v) if v in task else -1 for task, v in zip(TASKS, row, strict=True)] for row in given])


def label_or_kind(row: corpus.Row) -> int:
    """The number of the label or, for a message that asks nothing, of its need, counted on after the labels."""
    labels = TASKS[0]
    if row.label != NO_LABEL or row.form == "yes_no":
        return labels.index(row.label)
    return len(labels) + NEEDS.index(row.need or "none")


def with_kinds_last(columns: np.ndarray) -> np.ndarray:
    labels, kinds, others = np.split(columns, np.cumsum([len(TASKS[0]), len(NEEDS)]), axis=-1)
    return np.hstack([labels, others, kinds])


def train(rows: Sequence[corpus.Row], readings: Sequence[Reading]) -> tuple[ShippedSVM, list[str]]:
    """Also gives the term of each row of the weights."""
    _, *right = targets(rows, readings).T
    space = TermSpace(RECIPE, readings, [row.label for row in rows], min_count=2)
    blind = space.matrix.multiply([not term.startswith(MARK_TERM) for term in space.terms]).tocsr()
    blind.eliminate_zeros()
    importance = np.array([REAL_MESSAGE_WEIGHT if row.source in corpus.MESSAGE_SOURCES else 1 for row in rows])
    fitted = [
        linear_weights(RECIPE, matrix[column >= 0], column[column >= 0].tolist(), sample_weight=importance[column >= 0])
        for matrix, column in [(blind, np.array(list(map(label_or_kind, rows)))), *zip(repeat(space.matrix), right)]
    ]
    weights, bias = (with_kinds_last(np.hstack(parts)) for parts in zip(*fitted, strict=True))
    weights = np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    # A built-in vote keeps its row however little it weighs: the row is how the classifier knows that it was learnt.
    strongest = abs(weights).max(axis=1) * WEIGHT_UNIT
    kept = [i for i, term in enumerate(space.terms) if strongest[i] > WEAKEST_TERM or term.startswith("pattern=")]
    counts = space.matrix.getnnz(axis=0)
    kept.sort(key=lambda i: -counts[i])  # the commonest terms together, where the processor's cache can hold them
    terms = [space.terms[i] for i in kept]
    return ShippedSVM(Featurizer(RECIPE.groups), TermIndex(terms), weights[kept], bias), terms


def calibrated(svm: ShippedSVM) -> ShippedCard:
    """Each step's factors for the label are fitted on the texts whose label the steps before it left in doubt."""
    rows = corpus.split().calibration
    readings = [reading.without_asides() for reading in corpus.read(rows)]
    scores = [svm.scores(readings), *(each.logits([reading.question for reading in readings]) for each in ENCODERS)]
    tasks, right = task_columns(TASKS[0]), targets(rows, readings).T
    is_close, steps = np.ones(len(rows), bool), []
    for close_calls in CLOSE_CALLS:
        opinions = scores[: len(steps) + 1]
        used = is_close, right[1] >= 0, right[2] >= 0
        fitted = [calibrate([o[kept, tasks[t]] for o in opinions], right[t, kept]) for t, kept in enumerate(used)]
        # Too few of these texts ask several things to fit that task's factors, so it takes the form's.
        steps.append(Step(factors=np.array([*fitted, fitted[1]]).T.tolist(), close_calls=close_calls))
        labels = softmax(sum(factor * o[:, tasks[0]] for factor, o in zip(fitted[0], opinions, strict=True)))
        is_close = is_close & (labels.max(axis=1) < [close_calls[not reading.is_plain] for reading in readings])
    return ShippedCard(features=RECIPE.groups, labels=TASKS[0], steps=steps)


def record_terms(svm: ShippedSVM) -> None:
    """For the test that fails when the features drift from these weights."""
    rows = random.Random(corpus.SEED).sample(corpus.written(), 300)
    sums = (crc32("|".join(svm.featurizer.terms(reading)).encode()) for reading in corpus.read(rows))
    lines = [json.dumps([checksum, row.question]) + "\n" for checksum, row in zip(sums, rows, strict=True)]
    (corpus.ROOT / "tests" / "fixtures" / "shipped_terms.jsonl").write_text("".join(lines))


def save_weights() -> None:
    rows = corpus.split().training + corpus.teacher_labelled()
    noisy = list(map(Noise().add, random.Random(corpus.SEED).sample(rows, len(rows) // NOISY_ONE_IN)))
    svm, terms = train(rows + noisy, list(corpus.read(rows + noisy)))
    record_terms(svm)
    np.savez_compressed(
        ARRAYS,
        terms=np.frombuffer(json.dumps(terms).encode(), np.uint8),
        weights=svm.weights,
        bias=svm.bias,
        trained_on=np.unique(np.array([digest(row.question) for row in rows], np.uint64)),
    )


def main() -> None:
    if "--calibrate-only" not in sys.argv:
        save_weights()
    svm = replace(shipped_model().svm, featurizer=Featurizer(RECIPE.groups))
    card = calibrated(svm)
    CARD.write_text(card.model_dump_json(indent=1))
    print(f"{len(svm.weights):,} terms; {card.steps}")


if __name__ == "__main__":
    main()
