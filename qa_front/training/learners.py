"""scikit-learn's classifiers, under our names."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC

from qa_front.classification.linear import Floats
from qa_front.training.recipe import Recipe


def trained_learner(recipe: Recipe, matrix: sparse.csr_matrix, labels: Sequence[str], **fit_options: Any) -> Any:
    # Rows of unit length need a higher cost than rows of ones, and so do the few terms of a question without a parse.
    unit = recipe.weighting == "tfidf"
    if recipe.classifier == "svm":
        learner = LinearSVC(
            C=recipe.cost or (3 if unit else 0.1 if recipe.lang == "en" else 0.2), dual=True, tol=0.01, random_state=0
        )
    elif recipe.classifier == "logistic":
        learner = LogisticRegression(C=recipe.cost or (100 if unit else 3), solver="newton-cg", tol=0.001)
    elif recipe.classifier == "naive-bayes":
        learner = MultinomialNB(alpha=recipe.smoothing)
    elif recipe.classifier == "knn":  # each neighbour votes with its cosine similarity
        neighbours = min(recipe.neighbours, len(labels))
        learner = KNeighborsClassifier(neighbours, metric="cosine", weights=lambda distance: 1.000001 - distance)
    elif recipe.classifier == "libsvm-linear":
        learner = SVC(kernel="linear", C=recipe.cost or 1)
    else:
        kernel = recipe.classifier.removeprefix("svm-")
        learner = SVC(
            kernel=kernel, C=recipe.cost or (2 if kernel == "sigmoid" else 10), degree=2, coef0=float(kernel == "poly")
        )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # cross-validation reports how good the result is
        warnings.filterwarnings("ignore", "The number of unique classes")  # rare classes are expected
        warnings.filterwarnings("ignore", "'C' was deprecated")  # its successor needs 1.10, and so Python 3.12
        return learner.fit(matrix, labels, **fit_options)


def scorer(recipe: Recipe, matrix: sparse.csr_matrix, labels: Sequence[str]) -> Callable[[sparse.csr_matrix], Floats]:
    """For k-NN and LIBSVM, which have no weights to save: gives a column of scores for each label, in sorted order."""
    if len(set(labels)) == 1:
        return lambda rows: np.zeros((rows.shape[0], 1), np.float32)
    learner = trained_learner(recipe, matrix, labels)
    if isinstance(learner, KNeighborsClassifier):
        return lambda rows: learner.predict_proba(rows).astype(np.float32)

    def votes(rows: sparse.csr_matrix) -> Floats:
        """Of one label against another, in whole numbers, so that a tie goes to the first label as in LIBSVM."""
        first, second = np.triu_indices(len(learner.classes_), 1)
        margins = learner.decision_function(rows)
        winners = np.where(margins > 0, first, second) if margins.ndim == 2 else (margins[:, None] > 0).astype(int)
        return np.array([np.bincount(row, minlength=len(learner.classes_)) for row in winners], np.float32)

    learner.decision_function_shape = "ovo"
    return votes


def linear_weights(
    recipe: Recipe, matrix: sparse.csr_matrix, labels: Sequence[str], **fit_options: Any
) -> tuple[Floats, Floats]:
    """A column of weights and a bias for each label, in sorted order."""
    if len(set(labels)) == 1:
        return np.zeros((matrix.shape[1], 1), np.float32), np.zeros(1, np.float32)
    learner = trained_learner(recipe, matrix, labels, **fit_options)
    if isinstance(learner, MultinomialNB):
        # Centred on each term, which changes no decision, and keeps the differences through 16-bit storage.
        weights, bias = learner.feature_log_prob_ - learner.feature_log_prob_.mean(axis=0), learner.class_log_prior_
    elif len(learner.classes_) == 2:
        weights, bias = np.vstack([-learner.coef_, learner.coef_]), np.hstack([-learner.intercept_, learner.intercept_])
    else:
        weights, bias = learner.coef_, learner.intercept_
    return np.ascontiguousarray(weights.T, np.float32), bias.astype(np.float32)
