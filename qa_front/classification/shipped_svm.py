"""The shipped SVM, which scores "no label" kind by kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from qa_front.analysis import NEEDS
from qa_front.classification.features import Featurizer
from qa_front.classification.linear import Floats
from qa_front.classification.term_index import TermIndex, hashed
from qa_front.reading import Reading

WEIGHT_UNIT = 1 / 64  # the weights are bytes, so a sum is the same in whatever order they are added
_NO_LABEL = 0  # its column, as "-" sorts first
_KINDS = np.array([_NO_LABEL, *range(-len(NEEDS), 0)])
_SHARPNESS = 3  # about what turns the scores into logits


@dataclass(frozen=True, eq=False)
class ShippedSVM:
    """Messages with no label are too unlike each other for one hyperplane to part them from the rest.

    So the weights of "no label" stand for yes/no questions alone, and each need has a column more, after all others.
    """

    featurizer: Featurizer
    rows: TermIndex
    weights: NDArray[np.int8]
    bias: Floats

    def scores(self, readings: Sequence[Reading]) -> Floats:
        scores = self._by_kind(readings)
        scores[:, _NO_LABEL] = np.logaddexp.reduce(_SHARPNESS * scores.take(_KINDS, axis=1), axis=1) / _SHARPNESS
        return scores[:, : -len(NEEDS)]

    def contributions(self, reading: Reading, column: int) -> dict[str, float]:
        """What each term adds to a column's score."""
        if column == _NO_LABEL:
            column = _KINDS[self._by_kind([reading])[0, _KINDS].argmax()]
        terms = self.featurizer.terms(reading)
        rows, is_known = self.rows.find(hashed(terms))
        weights = (self.weights[rows, column] * WEIGHT_UNIT).tolist()
        return {term: weight for term, weight, known in zip(terms, weights, is_known, strict=True) if known}

    def _by_kind(self, readings: Sequence[Reading]) -> Floats:
        keys = [hashed(set(terms)) for terms in self.featurizer.terms_of_each(readings)]
        rows, is_known = self.rows.find(np.concatenate(keys))
        values, weights = is_known.astype(np.float32), self.weights.take(rows, axis=0)
        bounds = pairwise(accumulate(map(len, keys), initial=0))
        sums: Floats = np.array([values[start:end].dot(weights[start:end]) for start, end in bounds])
        return sums * WEIGHT_UNIT + self.bias
