"""Picks the messages most worth labelling: unsure, frequent, and unlike each other."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from qa_front.classification.linear import Floats
from qa_front.summary.clustering import centrality, members_of

# Both were chosen on banking77's training and dev files.
_LEAST_DOUBT = 0.1  # a model can be sure and wrong, above all about labels that it has yet to learn
_DOUBT_OVER_CENTRALITY = 0.2


def pick(vectors: Floats, smoothed: Floats, copies: Floats, confidences: Floats, count: int) -> list[int]:
    """Positions, the most useful first.

    K-means divides the messages into `count` groups, which are smaller where messages are frequent or unsure. Each
    group gives one that is typical of it, and leans to the unsure.
    """
    doubts = 1 - confidences
    weights = copies * (doubts + _LEAST_DOUBT)
    if len(vectors) <= count:
        return [int(position) for position in np.argsort(-weights, kind="stable")]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # of equal vectors; one of them will do
        groups = members_of(KMeans(count, n_init=1, random_state=0).fit_predict(smoothed, sample_weight=weights))
    groups.sort(key=lambda group: -weights[group].sum())
    return [
        int(group[np.argmax(centrality(vectors[group], weights[group]) + _DOUBT_OVER_CENTRALITY * doubts[group])])
        for group in groups
    ]
