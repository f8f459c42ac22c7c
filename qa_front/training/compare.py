"""Trains and tests any of the methods, to set them side by side."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from qa_front.analysis import coarse_of
from qa_front.batching import BATCH_SIZE
from qa_front.classification.linear import Floats
from qa_front.classification.trained_model import coarse_then_fine
from qa_front.reading import Reading
from qa_front.training import learners, train
from qa_front.training.labelled import Labelled
from qa_front.training.recipe import Recipe, Savable

# The thesis's runs, with entropy weights beside them: it names both kinds, and binary ones give its figures.
THESIS = [
    Recipe("libsvm-linear", (features,), weighting, "space")
    for weighting in ("binary", "entropy")
    for features in ("unigrams", "bigrams")
]


class Outcome(NamedTuple):
    recipe: Recipe
    size: int
    coarse: float
    fine: float
    train_seconds: float
    test_seconds: float


def run(
    recipe: Recipe,
    training: Labelled,
    test: Sequence[Reading],
    accepted: Sequence[Sequence[str]],
    *,
    own_coarse: bool = False,
) -> Outcome:
    """With `own_coarse`, the coarse figure comes from a classifier of coarse classes, as in the thesis."""
    started = time.perf_counter()
    predict = _predictor(recipe, training)
    trained = time.perf_counter()
    fine = predict(test)
    finished = time.perf_counter()
    coarse = list(map(coarse_of, fine))
    if own_coarse:
        coarse = _predictor(recipe, replace(training, labels=list(map(coarse_of, training.labels))))(test)
    coarse_right = np.mean([guess in map(coarse_of, labels) for guess, labels in zip(coarse, accepted, strict=True)])
    fine_right = np.mean([guess in labels for guess, labels in zip(fine, accepted, strict=True)])
    return Outcome(recipe, len(training), float(coarse_right), float(fine_right), trained - started, finished - trained)


def _predictor(recipe: Recipe, training: Labelled) -> Callable[[Sequence[Reading]], list[str]]:
    if recipe.classifier == "rules":
        rules = RulesAlone(training)
        return lambda readings: list(map(rules.label, readings))
    labels, scores = sorted(set(training.labels)), _scorer(recipe, training)
    return lambda readings: [
        labels[column]
        for start in range(0, len(readings), BATCH_SIZE)
        for column in scores(readings[start : start + BATCH_SIZE]).argmax(axis=1)
    ]


def _scorer(recipe: Recipe, training: Labelled) -> Callable[[Sequence[Reading]], Floats]:
    """Where `train` can save the method, this is the very model that it would save."""
    if recipe.classifier == "auto":
        return train.train(recipe, training).model.scores
    if recipe.classifier in get_args(Savable):
        return train.uncalibrated(recipe, training).scores
    data, space = train.term_space(recipe, training)
    tasks = train.tasks_of(recipe, data.labels)
    scorers = [learners.scorer(recipe, space.matrix, task) for task in tasks]
    labels, *classes = (sorted(set(task)) for task in tasks)

    def scores(readings: Sequence[Reading]) -> Floats:
        matrix = space.transform(readings)
        return coarse_then_fine(
            np.hstack([scorer(matrix) for scorer in scorers]), labels, classes[0] if classes else ()
        )

    return scores


class RulesAlone:
    """The strongest pattern, or else the focus's label, or else the commonest label of the question phrase."""

    def __init__(self, training: Labelled) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for reading, label in zip(training.readings, training.labels, strict=True):
            self._counts[_question_phrase(reading)][label] += 1
        self._all = Counter(training.labels)

    def label(self, reading: Reading) -> str:
        proposed = [pattern.rule.label for pattern in reading.fired if not pattern.rule.like]
        if reading.focus_label and reading.names_kind:
            proposed.append(reading.focus_label.label)
        fallback = (self._counts.get(_question_phrase(reading)) or self._all).most_common(1)[0][0]
        return next((label for label in proposed if label in self._all), None) or fallback


def _question_phrase(reading: Reading) -> str:
    words, wh = reading.question.lower, reading.wh
    return "" if wh is None else " ".join(words[wh : wh + 1 + (words[wh] == "how")])
