"""Adapts the shipped model: a small linear model whose scores are added to the shipped model's log-probabilities.

It learns from the user's examples, and from ordinary questions on which it must go on agreeing with the shipped model.
"""

import gzip
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import optimize, special

from qa_front import shipped
from qa_front.classifier import Classifier, starting_logits
from qa_front.model import Card, Floats, Model, shipped_model
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import ENGLISH_FEATURES, Recipe
from qa_front.training.train import digests, folds

_RECIPE = Recipe(features=(*ENGLISH_FEATURES, "subwords"))
_PENALTY = 0.01
_REHEARSAL_WEIGHT = 0.05
_DISTRUST = 100


def extend(
    rules: Rules, reader: Reader, readings: Sequence[Reading], labels: Sequence[str], step_done: Callable[[], object]
) -> tuple[Model, list[str]]:
    base = Classifier(shipped_model(), rules, encoder=True)
    names = list(dict.fromkeys([*base.model.card.labels, *labels]))
    ordinary = reader.read_all(gzip.decompress((shipped.DATA / "rehearsal.txt.gz").read_bytes()).decode().splitlines())
    start, rehearsed = (starting_logits(base.probabilities(part)[0], len(names)) for part in (readings, ordinary))
    right = np.array([names.index(label) for label in labels])
    space = TermSpace(_RECIPE, readings, labels)
    ordinary_matrix = space.transform(ordinary)

    def fit(rows: Sequence[int]) -> Floats:
        # A term that none of these rows has keeps a weight of 0, so nothing leaks from the held-out ones.
        used = np.flatnonzero(space.matrix[rows].getnnz(axis=0))
        weights = np.zeros((len(space.terms), len(names)), np.float32)
        weights[used] = _corrections(space.matrix[rows][:, used], start[rows], right[rows], ordinary_matrix[:, used], rehearsed)
        return weights

    predicted = np.zeros(len(labels), int)
    for kept, held in folds(readings) if len(set(digests(readings))) > 1 else ():
        predicted[held] = (start[held] + space.matrix[held] @ fit(kept)).argmax(axis=1)
        step_done()
    card = Card(features=_RECIPE.groups, labels=tuple(names), extends_shipped=True)
    bias = np.zeros(len(names), np.float32)
    model = Model(card, space.terms, fit(range(len(labels))), bias, space.term_weights, np.unique(digests(readings)))
    step_done()
    return model, [names[column] for column in predicted]


def _corrections(matrix: Any, start: Floats, right: Any, ordinary: Any, rehearsed: Floats) -> Floats:
    """Logistic regression from fixed starting scores, which scikit-learn's does not offer."""
    # Only the labels that the examples have, or that are mistaken for them, get corrections.
    columns = np.union1d(right, start.argmax(axis=1))
    # A term that is common in ordinary questions says little about this domain, so it is held nearer to 0.
    scale = (1 / (1 + np.asarray(ordinary.mean(axis=0)).T * _DISTRUST) ** 0.5).astype(np.float32)
    parts = [
        (matrix.astype(np.float32), start, np.eye(start.shape[1])[right], 1.0),
        (ordinary.astype(np.float32), rehearsed, special.softmax(rehearsed, axis=1), _REHEARSAL_WEIGHT),
    ]

    def loss(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(-1, len(columns)).astype(np.float32) * scale
        total, slope = _PENALTY * flat @ flat, 2 * _PENALTY * flat
        for rows, offsets, targets, importance in parts:
            logits = offsets.copy()
            logits[:, columns] += rows @ weights
            log_probabilities = special.log_softmax(logits, axis=1)
            total -= importance * (targets * log_probabilities).sum()
            slope += importance * (rows.T @ (np.exp(log_probabilities) - targets)[:, columns] * scale).ravel()
        return total, slope

    best = optimize.minimize(loss, np.zeros(len(scale) * len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 40})
    weights = np.zeros((len(scale), start.shape[1]), np.float32)
    weights[:, columns] = best.x.reshape(-1, len(columns)) * scale
    return weights
