"""The part of a trained model that goes by meaning: each example adds to the scores of the messages near it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qa_front.classification.linear import Floats

_GAMMA = 2  # from 1.5 to 3 do alike on banking77's dev file
_NOISE = 0.15  # about the spread of the scores of labels that have nothing to do with a message
_SHORTEST = 1e-3  # a vector that lies at the centre has no direction from it


def rbf(vectors: NDArray[Any], examples: NDArray[Any]) -> NDArray[Any]:
    """The Gaussian kernel of two sets of unit vectors."""
    kernel: NDArray[Any] = vectors @ examples.T
    kernel -= 1
    kernel *= _GAMMA
    np.exp(kernel, out=kernel)
    return kernel


def centred(vectors: NDArray[Any], centre: Floats) -> NDArray[Any]:
    """Unit vectors without what all the examples have in common, such as being about a bank."""
    offsets: NDArray[Any] = vectors - centre
    offsets /= np.linalg.norm(offsets, axis=1, keepdims=True).clip(min=_SHORTEST)
    return offsets


def log_shares(scores: Floats) -> Floats:
    """Ridge regression estimates each label's share, give or take some noise, and a softmax wants its logarithm."""
    logarithms: Floats = np.log(np.logaddexp(0, (scores / _NOISE).clip(min=-50)))
    return logarithms


@dataclass(frozen=True, eq=False)
class KernelModel:
    examples: Floats  # their meanings
    coefficients: Floats  # a row for each example, and a column for each score

    # In single precision, a product's last digits depend on the size of the batch.
    @cached_property
    def _exact(self) -> tuple[NDArray[np.float64], Floats, NDArray[np.float64], NDArray[np.float64]]:
        examples, centre = self.examples.astype(float), self.examples.mean(axis=0)
        return examples, centre, centred(examples, centre), self.coefficients.astype(float)

    def scores(self, meanings: Floats) -> Floats:
        _, centre, directions, coefficients = self._exact
        scores: Floats = (rbf(centred(meanings.astype(float), centre), directions) @ coefficients).astype(np.float32)
        return scores

    def nearest(self, meanings: Floats) -> Floats:
        """The cosine to the nearest example."""
        cosines: Floats = (meanings @ self._exact[0].T).max(axis=1).astype(np.float32)
        return cosines
