"""A model that a user trained on their own labels: weights of terms and, as a rule, a kernel over meanings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from qa_front.analysis import coarse_of
from qa_front.classification.card import TrainedCard
from qa_front.classification.features import Featurizer
from qa_front.classification.kernel import KernelModel, log_shares
from qa_front.classification.linear import Floats, LinearModel, softmax
from qa_front.classification.meaning import Meanings, meanings
from qa_front.reading import Reading

_STEEPNESS = 4  # at 84% of the least familiarity, confidence is halved


@dataclass(frozen=True, eq=False)
class TrainedModel:
    card: TrainedCard
    rows: dict[str, int]  # each term's row of the weights, in order
    weights: Floats
    bias: Floats
    term_weights: Floats | None  # IDF or entropy
    kernel: KernelModel | None
    trained_on: NDArray[np.uint64]  # digests of the questions, so that `evaluate` can warn of overlap

    @cached_property
    def linear(self) -> LinearModel:
        card = self.card
        featurizer = Featurizer(card.features, card.tokens, card.subword_tokenizer, card.stop_words)
        return LinearModel(featurizer, self.rows, self.weights, self.bias, card.weighting, self.term_weights)

    def scores(self, readings: Sequence[Reading], encode: Meanings = meanings) -> Floats:
        """A column for each label."""
        scores = self.linear.scores(readings)
        if self.kernel:
            scores = log_shares(scores + self.kernel.scores(encode(readings)))
        return coarse_then_fine(scores, self.card.labels, self.card.classes)

    def probabilities(self, readings: Sequence[Reading]) -> Floats:
        """Of each label, given that the message has one of them."""
        return softmax(self.scores(readings) / self.card.temperature)

    def familiarity(self, readings: Sequence[Reading], encode: Meanings = meanings) -> Floats:
        """The cosine to the nearest example or, for a model without meanings, the share of terms that it knows."""
        if self.kernel:
            return self.kernel.nearest(encode(readings))
        terms = map(self.linear.featurizer.terms, readings)
        return np.array([sum(map(self.rows.__contains__, own)) / max(len(own), 1) for own in terms], np.float32)

    def in_scope(self, readings: Sequence[Reading]) -> Floats:
        """The probability that each message has any of the labels."""
        if not self.card.least_familiarity:
            return np.ones(len(readings), np.float32)
        return in_scope(self.familiarity(readings), self.card.least_familiarity)


def in_scope(familiarity: Floats, least: float) -> Floats:
    shares: Floats = (familiarity / least).clip(0, 1) ** _STEEPNESS
    return shares


def coarse_then_fine(scores: Floats, labels: Sequence[str], classes: Sequence[str]) -> Floats:
    """From the columns of the labels and then of any classes: a class's best label takes its score, and leads it."""
    fine = scores[:, : len(labels)].copy()
    for column, name in enumerate(classes, start=len(labels)):
        members = [i for i, label in enumerate(labels) if coarse_of(label) == name]
        fine[:, members] += scores[:, [column]] - fine[:, members].max(axis=1, keepdims=True)
    return fine
