"""Trains and tests any of the methods, to set them side by side."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from qa_front.analysis import coarse_of
from qa_front.errors import InputError
from qa_front.reading import Reading
from qa_front.training import learners
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe

# The thesis's runs, with entropy weights beside them: it names both kinds, and binary ones give its figures.
THESIS = [
    Recipe("libsvm-linear", (features,), weighting, "space")
    for weighting in ("binary", "entropy")
    for features in ("unigrams", "bigrams")
]


class Labelled(NamedTuple):
    readings: Sequence[Reading]
    labels: Sequence[str]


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
    classes = [coarse_of(label) for label in training.labels]
    if recipe.classifier == "rules":
        rules = RulesAlone(training)
        trained = time.perf_counter()
        fine = [rules.label(reading) for reading in test]
    else:
        space = TermSpace(recipe, *training)
        if not space.terms:
            raise InputError(f"no training question has any of the features {', '.join(recipe.groups)}")
        learner = (CoarseThenFine if recipe.taxonomy == "coarse-then-fine" else Flat)(
            recipe, space.matrix, training.labels
        )
        trained = time.perf_counter()
        fine = learner.predict(space.transform(test))
    finished = time.perf_counter()
    coarse = (
        Flat(recipe, space.matrix, classes).predict(space.transform(test)) if own_coarse else list(map(coarse_of, fine))
    )
    coarse_right = np.mean([guess in map(coarse_of, labels) for guess, labels in zip(coarse, accepted, strict=True)])
    fine_right = np.mean([guess in labels for guess, labels in zip(fine, accepted, strict=True)])
    return Outcome(recipe, len(classes), float(coarse_right), float(fine_right), trained - started, finished - trained)


class Flat:
    def __init__(self, recipe: Recipe, matrix: Any, labels: Sequence[str]) -> None:
        self._only = labels[0]
        self._learner = learners.fit(recipe, matrix, labels) if len(set(labels)) > 1 else None

    def predict(self, matrix: Any) -> list[str]:
        return [self._only] * matrix.shape[0] if self._learner is None else list(self._learner.predict(matrix))


class CoarseThenFine:
    def __init__(self, recipe: Recipe, matrix: Any, labels: Sequence[str]) -> None:
        classes, fine = np.array([coarse_of(label) for label in labels]), np.array(labels)
        self._coarse = Flat(recipe, matrix, classes.tolist())
        self._fine = {
            name: Flat(recipe, matrix[classes == name], fine[classes == name].tolist()) for name in set(classes)
        }

    def predict(self, matrix: Any) -> list[str]:
        classes = np.array(self._coarse.predict(matrix), object)
        labels = classes.copy()
        for name in set(classes):
            labels[classes == name] = self._fine[name].predict(matrix[classes == name])
        return list(labels)


class RulesAlone:
    """The strongest pattern, or else the focus's label, or else the commonest label of the question phrase."""

    def __init__(self, training: Labelled) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for reading, label in zip(*training, strict=True):
            self._counts[_question_phrase(reading)][label] += 1
        self._all = Counter(training.labels)

    def label(self, reading: Reading) -> str:
        proposed = [pattern.rule.label for pattern in reading.fired]
        if reading.focus_label and reading.names_kind:
            proposed.append(reading.focus_label.label)
        fallback = (self._counts.get(_question_phrase(reading)) or self._all).most_common(1)[0][0]
        return next((label for label in proposed if label in self._all), None) or fallback


def _question_phrase(reading: Reading) -> str:
    words, wh = reading.question.lower, reading.wh
    return "" if wh is None else " ".join(words[wh : wh + 1 + (words[wh] == "how")])
