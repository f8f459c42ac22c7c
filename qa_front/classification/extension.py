"""Adapts the shipped model to a user's examples: those of each label vote for it on the messages that are like them.

An extension holds only the examples, so it stays valid when a new release changes the shipped model.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from qa_front.classification.card import ExtensionCard
from qa_front.classification.linear import Floats
from qa_front.classification.meaning import ExampleGroup, Likeness, cosine_to_blend
from qa_front.reading import Reading
from qa_front.text.normalization import digest

MAX_EXAMPLES = 2_000  # loading takes about two milliseconds for each
# The logarithm of a vote is linear in these. They were fitted by likelihood on the two help desks in tools/data and
# banking77's dev file, with ordinary questions, which must be left alone, counting five times as much.
_BIAS = -13.05  # 0.3 below the fit, which halves the harm to ordinary questions at little cost
_PER_SIMILARITY = 18.4
_PER_AGREEMENT = 5.7
_FOR_NEW_LABEL = 1.8


@dataclass(frozen=True)
class Extension:
    card: ExtensionCard

    @property
    def trained_on(self) -> NDArray[np.uint64]:
        return np.array([digest(question) for question, _ in self.card.examples], np.uint64)


class ExampleVotes:
    def __init__(
        self, readings: Sequence[Reading], probabilities: Floats, right: Sequence[int], new: Collection[int]
    ) -> None:
        """Takes each example's shipped probabilities and the column of its label, and the columns of new labels."""
        rows = {column: np.flatnonzero(np.equal(right, column)).tolist() for column in set(right)}
        self.groups: Mapping[int, ExampleGroup] = {
            column: ExampleGroup([readings[row] for row in own]) for column, own in rows.items()
        }
        self._opinions = {column: np.sqrt(probabilities[own]) for column, own in rows.items()}  # unit vectors
        self._new = new

    def vote(self, column: int, likeness: Likeness, probabilities: Floats) -> float:
        """It grows with the likeness in meaning, and where the shipped model takes the examples as it does the message.

        So examples of "where is my parcel" correct "where is my order", but not "how heavy is my parcel".
        """
        agreement = cosine_to_blend(np.sqrt(probabilities), self._opinions[column], likeness.shares)
        evidence = _PER_SIMILARITY * likeness.similarity + _PER_AGREEMENT * agreement
        return float(np.exp(_BIAS + evidence + _FOR_NEW_LABEL * (column in self._new)))

    def added_to(self, probabilities: Floats, meaning: Floats) -> Floats:
        voted = probabilities.copy()
        for column, group in self.groups.items():
            voted[column] += self.vote(column, group.likeness(meaning), probabilities)
        shares: Floats = voted / voted.sum()
        return shares
