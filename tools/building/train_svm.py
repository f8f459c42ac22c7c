"""Trains the shipped SVM on labelled and teacher-labelled messages, and calibrates it together with the encoder."""

import json
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np

from qa_front.analysis import FORMS, NEEDS
from qa_front.classification.encoder import shipped_encoder
from qa_front.classification.features import Featurizer
from qa_front.classification.linear import LinearModel, numbered, softmax
from qa_front.classification.message_features import MARK_TERM
from qa_front.classification.shipped_model import (
    ASKS,
    WEIGHT_STEP,
    Factors,
    ShippedCard,
    ShippedModel,
    task_columns,
    thresholds,
)
from qa_front.reading import Reading
from qa_front.text.normalization import digest
from qa_front.training.learners import linear_weights
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe
from qa_front.training.train import calibrate
from tools import corpus
from tools.building.noise import Noise

FEATURES = "unigrams bigrams edges patterns tags shapes head hypernyms clusters syntax context clauses parts mark"
RECIPE = Recipe(features=tuple(FEATURES.split()), cost=0.055)
TASKS = (corpus.labels(), FORMS, NEEDS, ASKS)
NOISY_ONE_IN = 8
CLOSE_CALLS = (0.95, 0.98)  # on the calibration texts and the dev files, higher ones gain next to nothing
WEAKEST_TERM = 0.05  # weaker terms change no decision, and are most of the file


def targets(rows: Sequence[corpus.Row], readings: Sequence[Reading]) -> np.ndarray:
    """For each row and task, the number of the right value; -1 where it is unknown or does not matter."""
    given = (
        (row.label, row.form, row.need, corpus.one_or_several(row) if reading.question.parts else "")
        for row, reading in zip(rows, readings, strict=True)
    )
    return np.array([[task.index(v) if v in task else -1 for task, v in zip(TASKS, row, strict=True)] for row in given])


def train(rows: Sequence[corpus.Row], readings: Sequence[Reading]) -> LinearModel:
    right = targets(rows, readings)
    space = TermSpace(RECIPE, readings, [row.label for row in rows], min_count=2)
    blind = space.matrix.multiply([not term.startswith(MARK_TERM) for term in space.terms]).tocsr()
    blind.eliminate_zeros()
    fitted = [
        linear_weights(RECIPE, (space.matrix if task else blind)[column >= 0], column[column >= 0].tolist())
        for task, column in enumerate(right.T)
    ]
    weights, bias = map(np.hstack, zip(*fitted, strict=True))
    weights = np.round(weights / WEIGHT_STEP) * WEIGHT_STEP
    # A built-in vote keeps its row however little it weighs: the row is how the classifier knows that it was learnt.
    strongest = abs(weights).max(axis=1)
    kept = [i for i, term in enumerate(space.terms) if strongest[i] > WEAKEST_TERM or term.startswith("pattern=")]
    counts = space.matrix.getnnz(axis=0)
    kept.sort(key=lambda i: -counts[i])  # the commonest terms together, where the processor's cache can hold them
    return LinearModel(Featurizer(RECIPE.groups), numbered([space.terms[i] for i in kept]), weights[kept], bias)


def calibrated(svm: LinearModel) -> ShippedCard:
    rows = corpus.split().calibration
    readings = list(corpus.read(rows))
    scores, second = svm.scores(readings), shipped_encoder().logits([reading.question for reading in readings])
    factors = []
    for task, right in zip(task_columns(TASKS[0])[:-1], targets(rows, readings).T, strict=False):
        known = right >= 0
        [alone] = calibrate([scores[known, task]], right[known])
        is_close = softmax(alone * scores[:, task]).max(axis=1) < thresholds(CLOSE_CALLS, readings)
        fused = known & is_close if task.start == 0 else known
        of_svm, of_encoder = calibrate([scores[fused, task], second[fused, task]], right[fused])
        factors.append(Factors(alone=alone, svm=of_svm, encoder=of_encoder))
    # Too few of these texts ask several things to fit that task's factors, so it takes the form's.
    return ShippedCard(features=RECIPE.groups, labels=TASKS[0], factors=[*factors, factors[1]], close_calls=CLOSE_CALLS)


def record_terms(svm: LinearModel) -> None:
    """For the test that fails when the features drift from these weights."""
    rows = random.Random(corpus.SEED).sample(corpus.written(), 300)
    sums = (crc32("|".join(svm.featurizer.terms(reading)).encode()) for reading in corpus.read(rows))
    lines = [json.dumps([checksum, row.question]) + "\n" for checksum, row in zip(sums, rows, strict=True)]
    (corpus.ROOT / "tests" / "fixtures" / "shipped_terms.jsonl").write_text("".join(lines))


def main() -> None:
    folder = corpus.SHIPPED / "svm"
    if "--calibrate-only" in sys.argv:
        model = ShippedModel.load(folder)
        model = replace(model, card=calibrated(model.svm))
    else:
        rows = corpus.split().training + corpus.teacher_labelled()
        noisy = list(map(Noise().add, random.Random(corpus.SEED).sample(rows, len(rows) // NOISY_ONE_IN)))
        svm = train(rows + noisy, list(corpus.read(rows + noisy)))
        record_terms(svm)
        model = ShippedModel(calibrated(svm), svm, np.unique(np.array([digest(r.question) for r in rows], np.uint64)))
    model.save(folder)
    print(f"{len(model.svm.rows):,} terms; {model.card.factors}")


if __name__ == "__main__":
    main()
