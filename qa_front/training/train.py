"""Trains a model, choosing its recipe and calibrating it by cross-validation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from qa_front.analysis import coarse_of
from qa_front.classification.card import TrainedCard
from qa_front.classification.linear import Floats
from qa_front.classification.trained_model import TrainedModel, in_scope
from qa_front.errors import InputError
from qa_front.training import kernel_ridge
from qa_front.training.labelled import Labelled
from qa_front.training.learners import linear_weights
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe, Savable

Progress = Callable[[float], object]  # is told each share of the work as it gets done

_LARGE = 20_000  # from this many questions on, a term that only one of them has is not worth its memory
_BATCH = 500  # rows that are scored at once
_UNFAMILIAR = 0.05  # the share of held-out examples that lose some confidence for being unlike the rest
_OUT_OF_THE_RACE = 3  # standard errors behind the leader, after which a recipe is tried on no further fold
_CROSS_VALIDATING = 0.85  # about its share of the work
_EXAMPLES_A_STEP = 10  # that let calibration's factor rise by 1: a handful of lucky answers must not make a model sure
_CLEARLY_BETTER = 1  # standard errors, by which a recipe must beat the first to replace it


class Trial(NamedTuple):
    """What a recipe made of each example while that was held out."""

    scores: Floats
    familiarity: Floats
    is_right: NDArray[np.float64]  # 1 or 0; NaN in the folds that it was not tried on


class Trained(NamedTuple):
    model: TrainedModel
    predicted: list[str]  # for each example, while it was held out
    winner: str
    accuracies: dict[str, float]  # of each recipe that was tried


def train(recipe: Recipe, data: Labelled, advance: Progress = lambda share: None) -> Trained:
    if recipe.classifier not in get_args(Savable):
        raise InputError(f"only {', '.join(get_args(Savable))} can be saved; try `qa-front compare`")
    names = sorted(set(data.labels))
    if len(names) < 2:
        raise InputError("training needs at least two different labels")
    right, candidates = np.searchsorted(names, data.labels), recipe.candidates
    trials = _cross_validate(candidates, data, lambda share: advance(_CROSS_VALIDATING * share))
    first, *_ = finishers = [name for name, trial in trials.items() if not np.isnan(trial.is_right).any()]
    best = max(finishers, key=lambda name: trials[name].is_right.sum())
    winner = best if _lead(trials[best], trials[first]) > _CLEARLY_BETTER else first
    scores, familiarity, _ = trials[winner]
    least = round(float(np.quantile(familiarity, _UNFAMILIAR).clip(min=0)), 4)
    [factor] = calibrate([scores], right, in_scope(familiarity, least) if least else 1)
    factor = min(factor, 1 + len(data) / _EXAMPLES_A_STEP)
    model = uncalibrated(candidates[winner], data)
    advance(1 - _CROSS_VALIDATING)
    return Trained(
        replace(model, card=model.card.model_copy(update={"temperature": 1 / factor, "least_familiarity": least})),
        [names[column] for column in scores.argmax(axis=1)],
        winner,
        {name: float(np.nanmean(trial.is_right)) for name, trial in trials.items()},
    )


def _cross_validate(recipes: Mapping[str, Recipe], data: Labelled, advance: Progress) -> dict[str, Trial]:
    names, folds, count = sorted(set(data.labels)), data.folds(), len(data)
    right = np.searchsorted(names, data.labels)
    trials = {  # a fold may lack a rare label
        name: Trial(np.full((count, len(names)), -np.inf, "f"), np.zeros(count, "f"), np.full(count, np.nan))
        for name in recipes
    }
    racing = list(recipes)
    for kept, held in folds:
        for name in racing:
            model, (scores, familiarity, is_right) = uncalibrated(recipes[name], data.rows(kept)), trials[name]
            for rows in (held[start : start + _BATCH] for start in range(0, len(held), _BATCH)):
                readings = data.rows(rows).readings
                scores[np.ix_(np.array(rows), np.searchsorted(names, model.card.labels))] = model.scores(
                    readings, data.meanings
                )
                familiarity[rows] = model.familiarity(readings, data.meanings)
            is_right[held] = scores[held].argmax(axis=1) == right[held]
            advance(1 / len(folds) / len(racing))
        racing = [n for n in racing if all(_lead(trials[other], trials[n]) < _OUT_OF_THE_RACE for other in racing)]
    return trials


def _lead(one: Trial, other: Trial) -> float:
    """In standard errors, by McNemar's test."""
    differences = one.is_right - other.is_right
    return float(np.nansum(differences) / np.sqrt(max(np.nansum(differences**2), 1)))


def uncalibrated(recipe: Recipe, given: Labelled) -> TrainedModel:
    data, space = term_space(recipe, given)
    tasks, kernel = tasks_of(recipe, data.labels), None
    if recipe.classifier == "kernel-ridge":
        kernel, weights = kernel_ridge.solve(recipe, data.meanings(data.readings), space.matrix, tasks)
        bias = np.zeros(weights.shape[1], np.float32)
    else:
        weights, bias = map(np.hstack, zip(*(linear_weights(recipe, space.matrix, t) for t in tasks), strict=True))
    card = TrainedCard(
        lang=recipe.lang,
        classifier=recipe.classifier,
        features=recipe.groups,
        tokens=recipe.tokens,
        subword_tokenizer=space.subword_tokenizer,
        stop_words=data.word_list(recipe.stop_words),
        weighting=recipe.weighting,
        labels=tuple(sorted(set(data.labels))),
        classes=tuple(name for task in tasks[1:] for name in sorted(set(task))),
    )
    return TrainedModel(card, space.rows, weights, bias, space.term_weights, kernel, np.unique(given.digests()))


def term_space(recipe: Recipe, data: Labelled) -> tuple[Labelled, TermSpace]:
    """The examples with those that the recipe adds to them, and their terms."""
    min_count = 1 if len(data) < _LARGE else 2
    if recipe.classifier == "kernel-ridge":
        data = data.with_label_names()
    if recipe.lang != "en":
        data = data.with_unaccented_copies()
    space = TermSpace(recipe, data.readings, data.labels, min_count, data.word_list(recipe.stop_words))
    if not space.terms:
        raise InputError(f"no training question has any of the features {', '.join(recipe.groups)}")
    return data, space


def tasks_of(recipe: Recipe, labels: Sequence[str]) -> list[Sequence[str]]:
    """What is to be learnt of each example: its label and, for coarse-then-fine, its class."""
    classes = [coarse_of(label) for label in labels]
    return [labels] if recipe.taxonomy == "flat" or classes == list(labels) else [labels, classes]


def calibrate(opinions: Sequence[Floats], right: Any, in_scope: Floats | float = 1) -> list[float]:
    """The factors by which held-out scores, added up, give a top probability that is as often right as it says.

    `in_scope` is what each row's probabilities will be multiplied by.
    """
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
        top = (in_scope * np.exp(log_probabilities(shares + scale).max(axis=1))).clip(1e-12, 1 - 1e-12)
        return float(-(targets * np.log(top) + (1 - targets) * np.log1p(-top)).mean())

    scale = optimize.minimize_scalar(loss, bounds=(-4, 3)).x
    return [round(factor, 4) for factor in np.exp(shares + scale).tolist()]
