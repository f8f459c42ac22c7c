"""A linear model over a reading's terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from qa_front.classification.features import Featurizer
from qa_front.reading import Reading

Weighting = Literal["binary", "count", "tfidf", "entropy"]
Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class LinearModel:
    featurizer: Featurizer
    rows: dict[str, int]  # each term's row of the weights, in order
    weights: Floats
    bias: Floats
    weighting: Weighting = "binary"
    term_weights: Floats | None = None  # IDF or entropy

    def scores(self, readings: Sequence[Reading]) -> Floats:
        sums = np.empty((len(readings), len(self.bias)), np.float32)
        for row, terms in enumerate(self.featurizer.terms_of_each(readings)):
            rows, values = vectorize(terms, self.rows, self.weighting, self.term_weights)
            weights = self.weights.take(rows, axis=0)
            np.add.reduce(weights if values is None else weights * values[:, None], 0, np.float32, sums[row])
        return sums + self.bias

    def contributions(self, reading: Reading, column: int) -> dict[str, float]:
        """What each term adds to a column's score."""
        terms = self.featurizer.terms(reading)
        rows, values = vectorize(terms, self.rows, self.weighting, self.term_weights)
        shares = self.weights[rows, column] * (1 if values is None else values)
        by_row = dict(zip(rows, shares.tolist(), strict=True))
        return {term: by_row[self.rows[term]] for term in terms if term in self.rows}


def numbered(terms: Sequence[str]) -> dict[str, int]:
    return dict(zip(terms, range(len(terms)), strict=True))


def vectorize(
    terms: Iterable[str], rows: dict[str, int], weighting: Weighting, term_weights: Floats | None
) -> tuple[list[int], Floats | None]:
    """The known terms' rows, and their values; None where all are 1."""
    if weighting == "binary":
        present = dict.fromkeys(map(rows.get, terms))
        present.pop(None, None)
        return list(present), None  # type: ignore[arg-type]
    counts = Counter(rows[term] for term in terms if term in rows)
    values = np.array(list(counts.values()), np.float32)
    if weighting != "count" and term_weights is not None:
        values *= term_weights[list(counts)]
    if weighting == "tfidf":
        values /= np.linalg.norm(values) or 1
    return list(counts), values


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities
