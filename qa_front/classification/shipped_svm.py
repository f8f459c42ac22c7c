"""The shipped SVM, which scores "no label" kind by kind."""

from collections.abc import Sequence

import numpy as np

from qa_front.analysis import NEEDS
from qa_front.classification.linear import Floats, LinearModel
from qa_front.reading import Reading

WEIGHT_UNIT = 1 / 64  # the weights are bytes
_NO_LABEL = 0  # its column, as "-" sorts first
_KINDS = np.array([_NO_LABEL, *range(-len(NEEDS), 0)])
_SHARPNESS = 3  # about what turns the scores into logits


class ShippedSVM(LinearModel):
    """Messages with no label are too unlike each other for one hyperplane to part them from the rest.

    So the weights of "no label" stand for yes/no questions alone, and each need has a column more, after all others.
    """

    def scores(self, readings: Sequence[Reading]) -> Floats:
        scores = super().scores(readings)
        scores[:, _NO_LABEL] = np.logaddexp.reduce(_SHARPNESS * scores.take(_KINDS, axis=1), axis=1) / _SHARPNESS
        return scores[:, : -len(NEEDS)]

    def contributions(self, reading: Reading, column: int) -> dict[str, float]:
        if column == _NO_LABEL:
            column = _KINDS[super().scores([reading])[0, _KINDS].argmax()]
        return super().contributions(reading, column)
