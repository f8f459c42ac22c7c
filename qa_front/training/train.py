"""Trains a linear model, and calibrates it by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from scipy import optimize, special
from sklearn.model_selection import GroupKFold

from qa_front.analysis import coarse_of
from qa_front.classification.linear import Floats
from qa_front.classification.model import Card, Model, label_scores
from qa_front.errors import InputError
from qa_front.reading import Reading
from qa_front.text.normalization import digest
from qa_front.training.learners import linear_weights
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Linear, Recipe

FOLDS = 5
_LARGE = 20_000  # from this many questions on, a term that only one of them has is not worth its memory


def digests(readings: Sequence[Reading]) -> Any:
    return np.array([digest(reading.raw) for reading in readings], np.uint64)


def fit_linear(recipe: Recipe, readings: Sequence[Reading], labels: Sequence[str]) -> Model:
    """An uncalibrated model."""
    space = TermSpace(recipe, readings, labels, min_count=1 if len(readings) < _LARGE else 2)
    if not space.terms:
        raise InputError(f"no training question has any of the features {', '.join(recipe.groups)}")
    tasks = [labels] if recipe.taxonomy == "flat" else [labels, [coarse_of(label) for label in labels]]
    weights, biases = zip(*(linear_weights(recipe, space.matrix, task) for task in tasks), strict=True)
    card = Card(
        lang=recipe.lang,
        classifier=recipe.classifier,
        features=recipe.groups,
        tokens=recipe.tokens,
        subword_tokenizer=space.subword_tokenizer,
        weighting=recipe.weighting,
        labels=tuple(sorted(set(labels))),
        classes=tuple(sorted(set(tasks[1]))) if tasks[1:] else (),
    )
    return Model(
        card, space.rows, np.hstack(weights), np.hstack(biases), space.term_weights, np.unique(digests(readings))
    )


def folds(readings: Sequence[Reading]) -> list[tuple[list[int], list[int]]]:
    """Rows to train on and rows to test on. Copies of a question stay on one side."""
    groups = digests(readings)
    count = min(FOLDS, len(set(groups)))
    if count < 2:
        raise InputError("training needs at least two different questions")
    splits = GroupKFold(count, shuffle=True, random_state=0).split(groups, groups=groups)
    return [(kept.tolist(), held.tolist()) for kept, held in splits]


def train(
    recipe: Recipe, readings: Sequence[Reading], labels: Sequence[str], step_done: Callable[[], object] = lambda: None
) -> tuple[Model, list[str]]:
    """A calibrated model, and the label that cross-validation gave to each question."""
    if recipe.classifier not in get_args(Linear):
        raise InputError(
            f"only a linear classifier can be saved ({', '.join(get_args(Linear))}); try `qa-front compare`"
        )
    if len(set(labels)) < 2:
        raise InputError("training needs at least two different labels")
    names = sorted(set(labels))
    scores = np.full((len(labels), len(names)), -np.inf, np.float32)  # a fold may lack a rare label
    for kept, held in folds(readings):
        model = fit_linear(recipe, [readings[i] for i in kept], [labels[i] for i in kept])
        columns = [names.index(label) for label in model.card.labels]
        scores[np.ix_(held, columns)] = label_scores(model.scores_of([readings[i] for i in held]), model.card)
        step_done()
    [sharpness] = calibrate([scores], np.searchsorted(names, labels))
    sharpness = min(sharpness, 1 + len(labels) / 10)  # a handful of lucky answers must not make it sure
    model = fit_linear(recipe, readings, labels)
    step_done()
    return replace(model, card=model.card.model_copy(update={"sharpness": sharpness})), [
        names[i] for i in scores.argmax(axis=1)
    ]


def calibrate(opinions: Sequence[Floats], right: Any) -> list[float]:
    """The factors by which held-out scores, added up, give a top probability that is as often right as it says."""
    stacked = np.stack(opinions).astype(float).clip(min=-1e4)
    rows = np.arange(len(right))

    def log_probabilities(log_factors: Any) -> Any:
        return special.log_softmax(np.tensordot(np.exp(log_factors), stacked, 1), axis=1)

    # First the opinions' shares, by the likelihood of the right labels; then their scale, by the top label alone.
    shares = np.zeros(len(opinions))
    if len(opinions) > 1:
        shares = optimize.minimize(lambda factors: -log_probabilities(factors)[rows, right].mean(), shares).x
    # As in Platt's method, the targets stop short of 0 and 1, so that a few answers do not prove certainty.
    doubt = 1 / (len(right) + 2)
    targets = np.where(log_probabilities(shares).argmax(axis=1) == right, 1 - doubt, doubt)

    def loss(scale: float) -> float:
        top = np.exp(log_probabilities(shares + scale).max(axis=1)).clip(max=1 - 1e-12)
        return float(-(targets * np.log(top) + (1 - targets) * np.log1p(-top)).mean())

    scale = optimize.minimize_scalar(loss, bounds=(-4, 3)).x
    return [round(factor, 4) for factor in np.exp(shares + scale).tolist()]
