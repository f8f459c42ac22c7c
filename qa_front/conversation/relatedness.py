"""Whether two sets of words are about the same kind of thing, going by the encoders' word vectors."""

from collections.abc import Collection
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from qa_front.classification.word_pieces import word_pieces

_BOUNDS = (0.1, 0.15, 0.2, 0.3)  # cosines
_MOST_WORDS = 12
_MOST_PIECES = 8
_SOME_WORDS = range(2000, 30_000, 20)  # rows of the table, past its marks and single letters


def relatedness(own: Collection[str], terms: Collection[str]) -> list[str]:
    """Features for the closest pair of words."""
    if not own or not terms:
        return ["nothing to relate"]
    closest = float((_vectors(frozenset(own)) @ _vectors(frozenset(terms)).T).max())
    return [f"related {'over' if closest > bound else 'under'} {bound}" for bound in _BOUNDS]


@lru_cache(maxsize=1000)
def _vectors(words: frozenset[str]) -> NDArray[np.float32]:
    return np.array([_vector(word) for word in sorted(words)[:_MOST_WORDS]])


@lru_cache(maxsize=4000)
def _vector(word: str) -> NDArray[np.float32]:
    pieces = word_pieces()
    vector = (pieces.vectors(pieces.ids(word, _MOST_PIECES)[1:-1]) - _centre()).sum(axis=0)
    unit: NDArray[np.float32] = vector / (np.linalg.norm(vector) or 1)
    return unit


@cache
def _centre() -> NDArray[np.float32]:
    """What all words share, which would make any two look alike."""
    centre: NDArray[np.float32] = word_pieces().vectors(_SOME_WORDS).mean(axis=0)
    return centre
