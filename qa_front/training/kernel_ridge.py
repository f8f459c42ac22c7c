"""Kernel ridge regression on meanings and terms together, with one column of targets for each label."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse

from qa_front.classification.kernel import KernelModel, centred, rbf
from qa_front.classification.linear import Floats
from qa_front.training.recipe import Recipe

_RIDGE = 0.05  # on banking77's dev file, from 0.03 to 0.1 do alike
_JITTER = 1e-4  # of the diagonal; keeps the system solvable in single precision, however high the cost
_COSTS = {"tfidf": 0.1}  # of the terms' kernel beside the meanings', by the same file
_OTHER_COST = 0.01  # rows that are not of unit length
_LARGEST_SYSTEM = 10_000  # examples; their kernel takes 400 MB
_BLOCK = 500  # rows of the terms' kernel that are held at once


def solve(
    recipe: Recipe, meanings: Floats, terms: sparse.csr_matrix, tasks: Sequence[Sequence[str]]
) -> tuple[KernelModel, Floats]:
    """The kernel over meanings, and the terms' weights, with a column for each sorted label of each task.

    A larger set is dealt into parts whose solutions are averaged, so that time grows only in step with its size.
    """
    examples = meanings.astype(np.float16).astype(np.float32)  # as they will be saved
    directions, terms = centred(examples, examples.mean(axis=0)), terms.astype(np.float32)
    cost = recipe.cost or _COSTS.get(recipe.weighting, _OTHER_COST)
    targets = np.hstack([_targets(task) for task in tasks])
    coefficients = np.empty_like(targets)
    parts, by_label = math.ceil(len(examples) / _LARGEST_SYSTEM), np.argsort(tasks[0], kind="stable")
    for rows in (by_label[part::parts] for part in range(parts)):
        kernel, own_terms = rbf(directions[rows], directions[rows]), terms[rows]
        for start in range(0, len(rows), _BLOCK):  # only the triangle that the solver reads
            end = start + _BLOCK
            kernel[start:end, :end] += cost * (own_terms[start:end] @ own_terms[:end].T).toarray()
        kernel[np.diag_indices(len(rows))] += _RIDGE + _JITTER * kernel.diagonal()
        factor = linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        coefficients[rows] = linalg.cho_solve(factor, targets[rows], check_finite=False) / parts
    return KernelModel(examples, coefficients), cost * (terms.T @ coefficients)


def _targets(labels: Sequence[str]) -> Floats:
    """2 apart, as an SVM's are, and 0 on average, so that a message far from all examples favours no label."""
    right = np.equal.outer(labels, np.unique(labels))
    targets: Floats = (2 * (right - 1 / right.shape[1])).astype(np.float32)
    return targets
