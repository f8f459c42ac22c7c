"""Adapts the shipped model to a user's examples: a question inherits the corrections of the examples that it resembles.

This is kernel ridge regression on the shipped model's errors. It is solved on loading, from the examples themselves,
so an extension stays valid when a new release changes the shipped model.
"""

import numpy as np

from qa_front.classification.linear import Floats

MAX_EXAMPLES = 2_000  # loading takes about a millisecond for each
_RIDGE = 0.3
_GAIN = 1.75


class Extension:
    def __init__(self, meanings: Floats, probabilities: Floats, right: list[int]) -> None:
        """Takes each example's vector from the encoder, its shipped probabilities, and the column of its label."""
        self._meanings = meanings
        errors = np.eye(probabilities.shape[1])[right] - probabilities
        likeness = np.maximum(meanings @ meanings.T, 0) + _RIDGE * np.eye(len(right))
        self._corrections = (_GAIN * np.linalg.lstsq(likeness, errors)[0]).astype(np.float32)

    def pulls(self, meaning: Floats) -> Floats:
        """What each example adds to the probability of each label."""
        pulls: Floats = np.maximum(self._meanings @ meaning, 0)[:, None] * self._corrections
        return pulls

    def correct(self, meaning: Floats, probabilities: Floats) -> Floats:
        corrected = np.maximum(probabilities + self.pulls(meaning).sum(axis=0), 0)
        shares: Floats = corrected / corrected.sum()
        return shares
